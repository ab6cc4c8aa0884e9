#include "run/lifted/definitions.h"

#include "base/components.h"

enum { MOST_MATERIALISED = 100000 };

typedef struct {
    Schema *schema;
    Table *table;
    Instance instance;
    bool clashes;
} Filling;

static void set_fixed(Table *table, Entry *entry, Value value) {
    entry->is_kept = true;
    FOR_INDEX (version, 2)
        entry_set(table, entry, version, value);
}

static bool fill_entry(void *context) {
    Filling *filling = context;
    Value arguments[MOST_ARGUMENTS];
    Value value = VALUE_UNDEFINED;
    if (instance_evaluate(&filling->instance, filling->schema->database, arguments, &value) !=
        VALUE_TRUE)
        return filling->clashes = true;
    Entry *entry = table_entry(filling->table, arguments);
    filling->clashes = entry->is_kept && entry->value[VERSION_AFTER] != value;
    set_fixed(filling->table, entry, value);
    return filling->clashes;
}

// Whatever goes wrong here is met again, and reported, when the family is left as a definition.
static bool fill_by_law(Schema *schema, Table *table, const LiteralLaw *literal) {
    Compiler compiler = compiler_new(schema->pool, schema, literal->span, GUESS_NOTHING);
    Scope scope = scope_at(VERSION_AFTER);
    Filling filling = {schema, table, translate_literal(&compiler, &scope, literal), false};
    const JoinPlan *plan =
        compile_plan(&compiler, filling.instance.body, NULL, filling.instance.head_registers);
    return plan && plan->enumerations <= MOST_MATERIALISED &&
           plan_run(schema->database, plan, fill_entry, &filling) == VALUE_FALSE;
}

static void materialise(Schema *schema, Predicate *predicate) {
    const Family *family = predicate->family;
    Table *table = table_new(schema->database, family, family->arity, predicate->fallback);
    GHashTableIter facts;
    if (predicate->facts)
        g_hash_table_iter_init(&facts, predicate->facts);
    for (gpointer name; predicate->facts && g_hash_table_iter_next(&facts, &name, NULL);) {
        const Symbol *fact = value_symbol(schema->description->signature->reader.values,
                                          (Value)GPOINTER_TO_SIZE(name));
        set_fixed(table, table_entry(table, fact->arguments), VALUE_TRUE);
    }
    bool is_filled = predicate->defaults->len == 0;
    for (uint32_t i = 0; is_filled && i < predicate->laws->len; i++)
        is_filled = fill_by_law(schema, table, predicate->laws->pdata[i]);
    if (predicate->fallback == VALUE_UNDEFINED)
        is_filled &=
            !family_has_open_parameter(family) &&
            (int64_t)table->entries.count == sorts_tuple_count(family->parameters, family->arity);
    table->is_fixed = true;
    predicate->table = is_filled ? table : NULL;
    if (!is_filled)
        table_clear(table);
}

static Components order_by_laws(Pool *pool, const Description *description, GArray *edges) {
    FOR_EACH (const Law, law, description->laws) {
        g_autoptr(GPtrArray) caused = g_ptr_array_new();
        g_autoptr(GPtrArray) read = g_ptr_array_new();
        if (law->timing != TIMING_STATIC || law->form != LAW_CAUSAL)
            continue;
        law_add_head_families(law, caused);
        law_add_body_families(law, read);
        FOR_EACH (const Family, head, caused) {
            FOR_EACH (const Family, family, read)
                edges_add(edges, head->index, family->index);
        }
    }
    return components_find(pool, description->signature->families->len, edges);
}

// A family is fixed unless it depends on one that has a table already.
static void find_fixed(Schema *schema, const GArray *edges) {
    FOR_INDEX (i, schema->description->signature->families->len)
        schema->predicates[i].is_fixed = !schema->predicates[i].table;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        FOR_INDEX (i, edges->len) {
            Predicate *reader = &schema->predicates[AT(edges, Edge, i).from];
            if (reader->is_fixed && !schema->predicates[AT(edges, Edge, i).to].is_fixed)
                has_spread = !(reader->is_fixed = false);
        }
    }
}

static void plan_lookup(Schema *schema, Predicate *predicate) {
    const Family *family = predicate->family;
    Pool *pool = schema->pool;
    Compiler compiler = compiler_new(pool, schema, family->span, GUESS_NOTHING);
    predicate->arguments = pool_list(pool);
    Reference reference =
        reference_to_any(&compiler, predicate, VERSION_CURRENT, predicate->arguments);
    GPtrArray *wanted = pool_list(pool);
    const Form *value = form_truth(true);
    if (family->domain != schema->description->signature->boolean) {
        predicate->value = register_new(pool, family->name, family->domain, family->span);
        list_add(wanted, predicate->value);
        value = form_register(pool, predicate->value);
    }
    predicate->lookup = compile_plan(&compiler, translate_atom(&compiler, reference, value),
                                     predicate->arguments, wanted);
    // A law that only causes `false` is not part of that plan, but may be circular or unguarded.
    if (!predicate->table)
        compile_plan(&compiler, translate_causes(&compiler, predicate->laws, reference, NULL),
                     predicate->arguments, NULL);
    if (predicate->facts)
        obstacle_note(&compiler.obstacle, family->span, "both a .kb file and laws define this",
                      "keep to one of the two");
    schema_take_obstacles(schema, &compiler);
}

void definitions_compile(Schema *schema) {
    g_autoptr(Pool) scratch = pool_new();
    GArray *edges = pool_array(scratch, sizeof(Edge));
    Components components = order_by_laws(scratch, schema->description, edges);
    find_fixed(schema, edges);
    FOR_INDEX (i, edges->len)
        components.cyclic[AT(edges, Edge, i).from] |=
            AT(edges, Edge, i).from == AT(edges, Edge, i).to;
    uint32_t count = schema->description->signature->families->len;
    FOR_INDEX (i, count) {
        Predicate *predicate = &schema->predicates[components.order[i]];
        if (predicate->is_fixed && !components.cyclic[components.order[i]])
            materialise(schema, predicate);
    }
    for (uint32_t i = 0; i < count && !schema->obstacle.what; i++) {
        if (!predicate_is_stored(&schema->predicates[components.order[i]]))
            plan_lookup(schema, &schema->predicates[components.order[i]]);
    }
}

static void add_fault(GArray *faults, const Form *formula, const char *text) {
    DefinitionFault fault = {formula, text};
    if (!form_is(formula, VALUE_FALSE))
        g_array_append_val(faults, fault);
}

static const Form *two_values(Compiler *compiler, const Predicate *predicate) {
    Pool *pool = compiler->pool;
    const GPtrArray *laws = predicate->laws;
    const Family *family = predicate->family;
    if (laws->len == 0 || literals_value(laws) != VALUE_UNDEFINED ||
        (laws->len == 1 && literal_is_functional(laws->pdata[0])))
        return form_truth(false);
    Reference reference = reference_to_any(compiler, predicate, VERSION_AFTER, pool_list(pool));
    const Form *values[2];
    FOR_INDEX (i, 2)
        values[i] = family->domain == compiler->schema->description->signature->boolean
                        ? form_truth(i)
                        : form_register(
                              pool, register_new(pool, family->name, family->domain, family->span));
    return form_and(pool,
                    form_and(pool, translate_causes(compiler, laws, reference, values[0]),
                             translate_causes(compiler, laws, reference, values[1])),
                    form_not(pool, form_equal(pool, values[0], values[1])));
}

static const Form *no_value(Compiler *compiler, const Predicate *predicate) {
    Pool *pool = compiler->pool;
    const Family *family = predicate->family;
    if (predicate->fallback != VALUE_UNDEFINED)
        return form_truth(false);
    Reference reference = reference_to_any(compiler, predicate, VERSION_AFTER, pool_list(pool));
    GPtrArray *value = pool_list(pool);
    list_add(value, register_new(pool, family->name, family->domain, family->span));
    const Form *by_default = form_exists(pool, value,
                                         translate_causes(compiler, predicate->defaults, reference,
                                                          form_register(pool, value->pdata[0])));
    return form_not(
        pool,
        form_or(pool, translate_causes(compiler, predicate->laws, reference, NULL), by_default));
}

GArray *definition_faults(Compiler *compiler, const Predicate *predicate) {
    Pool *pool = compiler->pool;
    GArray *faults = ARRAY_OF(DefinitionFault);
    const char *name = predicate->family->name;
    FOR_EACH (const LiteralLaw, literal, predicate->laws) {
        Scope scope = scope_at(VERSION_AFTER);
        Instance instance = translate_literal(compiler, &scope, literal);
        const Form *is_inside =
            form_and(pool, translate_existence(compiler, instance.head),
                     form_member(pool, instance.value, predicate->family->domain));
        add_fault(faults,
                  form_and(pool, form_citing(pool, instance.body, literal->law),
                           form_not(pool, is_inside)),
                  pool_printf(pool, "a law takes '%s' outside its sorts", name));
    }
    add_fault(faults, two_values(compiler, predicate),
              pool_printf(pool, "'%s' can have only one value", name));
    add_fault(faults, no_value(compiler, predicate),
              pool_printf(pool, "'%s' needs a value, but no law causes one", name));
    return faults;
}
