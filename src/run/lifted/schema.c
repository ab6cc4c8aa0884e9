#include "run/lifted/schema.h"

// A family with no more constants than this is saved whole, and remembers what set each.
enum { MOST_LISTED = 10000 };

bool family_has_open_parameter(const Family *family) {
    bool any = false;
    FOR_INDEX (i, family->arity)
        any |= family->parameters[i]->is_open;
    return any;
}

void family_visit_constants(const Family *family, ConstantVisitor *visit, void *context) {
    Value arguments[MOST_ARGUMENTS];
    int64_t tuples = sorts_tuple_count(family->parameters, family->arity);
    for (int64_t i = 0; i < tuples; i++) {
        sorts_tuple_at(family->parameters, family->arity, i, arguments);
        if (visit((Ground){family, arguments, NO_INDEX}, context))
            return;
    }
}

bool family_has_no_constants(const Family *family) {
    bool any = false;
    FOR_INDEX (i, family->arity)
        any |= family->parameters[i]->size == 0 && !family->parameters[i]->is_open;
    return any;
}

static Value null_value(const Schema *schema, const Family *family) {
    return ground_null(schema->description->signature, (Ground){family, NULL, NO_INDEX});
}

static bool has_all_values(const LiteralLaw *literal) {
    const Expr *value = literal->value;
    return value->kind == EXPR_VARIABLE && !(value->free & literal->constant->free) &&
           sort_includes(value->variable->sort, literal->constant->family->domain);
}

// `default c=V after c=V`, for all of a family.
static bool is_inertia(const LiteralLaw *literal) {
    g_autoptr(GPtrArray) conjuncts = expr_conjuncts(literal->body);
    const Expr *earlier = conjuncts->len == 1 ? conjuncts->pdata[0] : NULL;
    if (literal->law->timing != TIMING_DYNAMIC || !earlier || earlier->kind != EXPR_ATOM ||
        !has_all_values(literal) || !literal_has_all_constants(literal))
        return false;
    const Expr *constant = earlier->arguments[0];
    bool same = constant->kind == EXPR_CONSTANT && constant->family == literal->constant->family &&
                constant->stamp->value == value_of_integer(0) &&
                expr_equal(earlier->arguments[1], literal->value);
    for (uint32_t i = 0; same && i < constant->count; i++)
        same = expr_equal(constant->arguments[i], literal->constant->arguments[i]);
    return same;
}

static void add_literal(Schema *schema, LiteralLaw *literal) {
    if (!literal->constant) {
        list_add(schema->constraints, literal);
        return;
    }
    const Family *family = literal->constant->family;
    Predicate *predicate = predicate_of(schema, family);
    if (!literal->law->defeasible)
        list_add(predicate->laws, literal);
    else if (is_inertia(literal))
        predicate->inertia = literal->law;
    else if (literal->law->exogenous && kind_is_action(family->kind) && literal_covers(literal) &&
             has_all_values(literal))
        predicate->is_exogenous = true;
    else if (predicate->fallback == VALUE_UNDEFINED && literal_covers(literal) &&
             sort_has(family->domain, literal_value(literal)))
        predicate->fallback = literal_value(literal);
    else
        list_add(predicate->defaults, literal);
}

static void add_declaration(Predicate *predicate, const Law *law, Pool *pool) {
    const Family *family = law->family;
    *predicate = (Predicate){
        .family = family,
        .declaration = law,
        .inertia = family->kind == KIND_INERTIAL_FLUENT || family->kind == KIND_ADDITIVE_FLUENT
                       ? law
                       : NULL,
        .laws = pool_list(pool),
        .defaults = pool_list(pool),
        .initial = pool_list(pool),
        .fallback = VALUE_UNDEFINED,
        .is_exogenous = family->kind == KIND_EXOGENOUS_ACTION || family->kind == KIND_ATTRIBUTE};
    if (family->false_by_default || (family->domain->size == 1 && !family->domain->is_open))
        predicate->fallback = sort_member(family->domain, 0);
    else if (family->is_knowledge)
        predicate->fallback = VALUE_FALSE;
}

static void add_laws(Schema *schema) {
    const Description *description = schema->description;
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    FOR_EACH (const Law, law, description->laws) {
        if (law->form == LAW_DECLARED)
            add_declaration(predicate_of(schema, law->family), law, schema->pool);
    }
    FOR_EACH (const Law, law, description->laws) {
        if (law->is_stable && law->recursive_families)
            obstacle_note(
                &schema->obstacle, law->span, "this law is recursive",
                "keep the relation in an inertial fluent, and state each action's effect on it");
        if (law->form == LAW_KNOWLEDGE)
            predicate_of(schema, law->family)->facts = law->facts;
        else if (law->form != LAW_DECLARED &&
                 !literals_of_law(schema->pool, description->signature, law, literals))
            obstacle_note(&schema->obstacle, law->head->span,
                          "this head is no conjunction of literals",
                          "write a law for each literal, or use 'constraint'");
    }
    FOR_EACH (LiteralLaw, literal, literals)
        add_literal(schema, literal);
    g_ptr_array_set_size(literals, 0);
    FOR_EACH (const Condition, condition, description->initially)
        literals_of_condition(schema->pool, description->signature, condition, literals);
    FOR_EACH (const LiteralLaw, literal, literals)
        list_add(predicate_of(schema, literal->constant->family)->initial, literal);
}

static void note_choice(Schema *schema, Span span, const Family *family) {
    obstacle_note(
        &schema->obstacle, span,
        pool_printf(schema->pool, "this leaves a choice of values for '%s'", family->name),
        "let an action of the event make the choice, and cause the value from that");
}

// A default that gives the fallback again says nothing new.
static void refuse_other_defaults(Schema *schema, Predicate *predicate) {
    FOR_EACH (const LiteralLaw, literal, predicate->defaults) {
        if (predicate->fallback == VALUE_UNDEFINED || literal_value(literal) != predicate->fallback)
            note_choice(schema, literal->span, predicate->family);
    }
    g_ptr_array_set_size(predicate->defaults, 0);
}

static void refuse_family(Schema *schema, const Family *family, const char *fault,
                          const char *remedy) {
    obstacle_note(&schema->obstacle, family->span,
                  pool_printf(schema->pool, "'%s' %s", family->name, fault), remedy);
}

static void check_action(Schema *schema, Predicate *predicate) {
    const Family *family = predicate->family;
    Value null = null_value(schema, family);
    if (family->kind == KIND_ADDITIVE_ACTION)
        refuse_family(schema, family, "is an additiveAction", "use an additiveFluent, or 'sum'");
    if (null == VALUE_UNDEFINED)
        refuse_family(schema, family, "has a value in every event", "add '+none' to its domain");
    if (predicate->fallback == VALUE_UNDEFINED && predicate->is_exogenous)
        predicate->fallback = null;
    refuse_other_defaults(schema, predicate);
    if (predicate->fallback != null)
        refuse_family(schema, family, "does not rest by default",
                      "declare it exogenousAction, or give it the default 'false' or 'none'");
    if (family->kind == KIND_ATTRIBUTE)
        obstacle_note(&schema->drawback, family->span,
                      pool_printf(schema->pool, "an event may leave '%s' open", family->name),
                      NULL);
}

static void check_simple_fluent(Schema *schema, Predicate *predicate) {
    const Family *family = predicate->family;
    refuse_other_defaults(schema, predicate);
    if (predicate->inertia && predicate->fallback != VALUE_UNDEFINED &&
        (family->domain->size > 1 || family->domain->is_open))
        refuse_family(schema, family, "is inertial and also has a default, which leaves a choice",
                      "keep one of the two");
    if (!predicate->inertia && predicate->fallback == VALUE_UNDEFINED)
        refuse_family(schema, family, "is neither inertial nor has a default for all its constants",
                      "declare it inertialFluent, or give it such a default");
    FOR_EACH (const LiteralLaw, literal, predicate->laws) {
        if (family->kind == KIND_ADDITIVE_FLUENT && literal->law->form != LAW_CONTRIBUTION)
            obstacle_note(&schema->obstacle, literal->span, "this law causes an additive fluent",
                          "use 'increments' or 'decrements'");
    }
}

static void check_definition(Schema *schema, Predicate *predicate) {
    GPtrArray *defaults = predicate->defaults;
    if (predicate->fallback != VALUE_UNDEFINED)
        refuse_other_defaults(schema, predicate);
    else if (defaults->len > 0 && literals_value(defaults) == VALUE_UNDEFINED &&
             (defaults->len > 1 || !literal_is_functional(defaults->pdata[0])))
        note_choice(schema, ((const LiteralLaw *)defaults->pdata[defaults->len - 1])->span,
                    predicate->family);
}

// Whether it speaks of more constants than can be listed.
static bool is_general(const LiteralLaw *literal) {
    Slots ranging = literal->constant->free & ~literal_determined(literal, 0);
    FOR_EACH (const Variable, variable, literal->variables) {
        if ((ranging & slot_of(variable)) &&
            (variable->sort->is_open || variable->sort->size > MOST_LISTED))
            return true;
    }
    return false;
}

// The value that most constants start with, so that they need no entries.
static Value choose_base(const Schema *schema, Predicate *predicate) {
    if (!predicate->inertia)
        return predicate->fallback;
    g_autoptr(GPtrArray) general = g_ptr_array_new();
    FOR_EACH (const LiteralLaw, literal, predicate->initial) {
        if (literal_covers(literal) && sort_has(predicate->family->domain, literal_value(literal)))
            return literal_value(literal);
        if (is_general(literal))
            list_add(general, literal);
    }
    if (general->len == 0)
        return null_value(schema, predicate->family);
    predicate->reads_initial = literals_value(general) == VALUE_UNDEFINED;
    return literals_value(general);
}

static void add_table(Schema *schema, Predicate *predicate) {
    const Family *family = predicate->family;
    bool is_kept = kind_is_action(family->kind) || kind_is_simple(family->kind);
    if (family_has_no_constants(family)) {
        predicate->table = table_new(schema->database, family, family->arity, VALUE_UNDEFINED);
        return;
    }
    if (family->domain->size == 0 && !family->domain->is_open)
        refuse_family(schema, family, "has no values", "give its domain a member");
    (kind_is_action(family->kind) ? check_action
     : is_kept                    ? check_simple_fluent
                                  : check_definition)(schema, predicate);
    if (!is_kept)
        return;
    predicate->table =
        table_new(schema->database, family, family->arity, choose_base(schema, predicate));
    predicate->table->keeps_origins =
        kind_is_simple(family->kind) && !family_has_open_parameter(family) &&
        sorts_tuple_count(family->parameters, family->arity) <= MOST_LISTED;
}

Schema *schema_new(Pool *pool, const Description *description) {
    const Signature *signature = description->signature;
    g_assert(signature->is_lifted);
    Schema *schema = POOL_INIT(pool, Schema, .pool = pool, .description = description,
                               .database = database_new(pool, signature),
                               .predicates = POOL_MANY(pool, Predicate, signature->families->len),
                               .constraints = pool_list(pool), .obstacle = signature->obstacle);
    if (schema->obstacle.what)
        return schema;
    add_laws(schema);
    FOR_INDEX (i, signature->families->len)
        add_table(schema, &schema->predicates[i]);
    return schema;
}

Value predicate_value(const Schema *schema, const Predicate *predicate, const Value *arguments) {
    Database *database = schema->database;
    if (predicate_is_stored(predicate)) {
        const Entry *entry = tuples_find(&predicate->table->entries, arguments);
        return entry ? entry->value[database->versions[VERSION_CURRENT]] : predicate->table->base;
    }
    FOR_INDEX (i, predicate->arguments->len)
        ((Register *)predicate->arguments->pdata[i])->value = arguments[i];
    Value found = plan_run(database, predicate->lookup, NULL, NULL);
    if (!predicate->value || value_is_error(found))
        return found;
    return found == VALUE_TRUE ? predicate->value->value : VALUE_UNDEFINED;
}
