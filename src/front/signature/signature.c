#include "front/signature/signature.h"

#include "base/cancel.h"

enum { LARGEST_SORTS_TOGETHER = 8 };

const char *kind_name(Kind kind) {
    g_assert(kind < KIND_COUNT);
    static const char *const names[KIND_COUNT] = {
        "simpleFluent", "inertialFluent",  "additiveFluent", "sdFluent", "rigid",
        "action",       "exogenousAction", "attribute",      "abAction", "additiveAction"};
    return names[kind];
}

static guint hash_name(gconstpointer key) {
    const Name *name = key;
    return g_str_hash(name->text) + name->arity;
}

static gboolean same_name(gconstpointer left_key, gconstpointer right_key) {
    const Name *left = left_key;
    const Name *right = right_key;
    return left->arity == right->arity && g_str_equal(left->text, right->text);
}

Signature *signature_new(const Reader *reader, bool is_lifted) {
    Pool *pool = reader->pool;
    Signature *signature =
        POOL_INIT(pool, Signature, .reader = *reader, .sorts = pool_list(pool),
                  .sorts_by_name = pool_table(pool, g_str_hash, g_str_equal),
                  .names = pool_list(pool), .name_table = pool_table(pool, hash_name, same_name),
                  .families = pool_list(pool), .constants = pool_array(pool, sizeof(Constant)),
                  .atom_owners = pool_array(pool, sizeof(uint32_t)),
                  .boolean = sort_new(pool, "boolean", NO_SPAN),
                  .objects = sort_new(pool, "any object", NO_SPAN), .additive_bound = -1,
                  .is_lifted = is_lifted);
    for (Value value = VALUE_FALSE; value <= VALUE_NONE; value += 2) {
        signature_enter(signature, value_symbol(reader->values, value)->name, 0, NO_SPAN)
            ->is_object = true;
        sort_add(signature->objects, value);
    }
    sort_add(signature->boolean, VALUE_FALSE);
    sort_add(signature->boolean, VALUE_TRUE);
    return signature;
}

Signature *signature_fork(const Signature *signature, Pool *pool) {
    Signature *fork = POOL_COPY(pool, signature);
    fork->reader.pool = pool;
    fork->names = pool_list(pool);
    fork->name_table = pool_table(pool, hash_name, same_name);
    FOR_EACH (const Name, name, signature->names) {
        Name *copy = POOL_COPY(pool, name);
        if (name->variables)
            g_ptr_array_extend(copy->variables = pool_list(pool), name->variables, NULL, NULL);
        g_hash_table_add(fork->name_table, copy);
        list_add(fork->names, copy);
    }
    return fork;
}

Name *signature_find(const Signature *signature, const char *text, uint32_t arity) {
    Name key = {.text = text, .arity = arity};
    return g_hash_table_lookup(signature->name_table, &key);
}

Name *signature_enter(Signature *signature, const char *text, uint32_t arity, Span span) {
    Name *name = signature_find(signature, text, arity);
    if (name)
        return name;
    name =
        POOL_INIT(signature->reader.pool, Name, .text = values_name(signature->reader.values, text),
                  .arity = arity, .span = span);
    g_hash_table_add(signature->name_table, name);
    list_add(signature->names, name);
    return name;
}

const Family *signature_family(const Signature *signature, const char *text, uint32_t arity) {
    const Name *name = signature_find(signature, text, arity);
    if (name && name->family)
        return name->family;
    const Family *first = NULL;
    FOR_INDEX (other, MOST_ARGUMENTS + 1) {
        name = signature_find(signature, text, other);
        if (name && name->family && (!first || name->family->index < first->index))
            first = name->family;
    }
    return first;
}

Sort *signature_sort(const Signature *signature, const char *name) {
    return g_hash_table_lookup(signature->sorts_by_name, name);
}

Sort *signature_enter_sort(Signature *signature, const char *name, Span span) {
    Sort *sort = signature_sort(signature, name);
    if (sort)
        return sort;
    sort = sort_new(signature->reader.pool, name, span);
    g_hash_table_insert(signature->sorts_by_name, (char *)name, sort);
    list_add(signature->sorts, sort);
    return sort;
}

bool signature_reserve_members(Signature *signature, int64_t count, Span span) {
    g_assert(count >= 0);
    Diagnostics *diagnostics = signature->reader.diagnostics;
    signature->members_made += count;
    if (signature->members_made <=
        LARGEST_SORTS_TOGETHER * signature->reader.limits->of[LIMIT_SORT])
        return true;
    if (!diagnostics_at_cap(diagnostics))
        report_limit(diagnostics, signature->reader.limits, LIMIT_SORT, span,
                     "the sorts together have over %d times the members that one may have",
                     LARGEST_SORTS_TOGETHER);
    return false;
}

static const VariableDeclaration *declared_in(const Name *name, const Source *file) {
    FOR_EACH (const VariableDeclaration, declaration, name->variables) {
        if (declaration->span.source == file)
            return declaration;
    }
    return NULL;
}

// The first declaration that would be met if `file` were read on its own.
static const VariableDeclaration *first_declared_from(const Name *name, const Source *file,
                                                      GHashTable *visited) {
    if (!g_hash_table_add(visited, (Source *)file))
        return NULL;
    const VariableDeclaration *own = declared_in(name, file);
    for (const Inclusion *inclusion = file->inclusions; inclusion; inclusion = inclusion->next) {
        if (own && own->span.start < inclusion->offset)
            break;
        const VariableDeclaration *found = first_declared_from(name, inclusion->source, visited);
        if (found)
            return found;
    }
    return own;
}

const VariableDeclaration *signature_variable(const Signature *signature, const char *text,
                                              const Source *seen_from) {
    const Name *name = signature_find(signature, text, 0);
    if (!name || !name->variables)
        return NULL;
    const VariableDeclaration *found = declared_in(name, seen_from);
    if (!found && name->variables->len > 1 && seen_from) {
        g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
        found = first_declared_from(name, seen_from, visited);
    }
    return found ? found : name->variables->pdata[0];
}

const VariableDeclaration *term_variable(const Signature *signature, const Term *term) {
    return term_is_word(term) ? signature_variable(signature, term->name, term->span.source) : NULL;
}

static const Sort *unite(Signature *signature, const Sort *sort, const Sort *other, Span span) {
    if (sort_includes(sort, other) ||
        !signature_reserve_members(signature, (int64_t)sort->members->len + other->members->len,
                                   span))
        return sort;
    Pool *pool = signature->reader.pool;
    Sort *both =
        sort_new(pool, pool_printf(pool, "%.200s or %s", sort->name, other->name), sort->span);
    sort_add_all(both, sort);
    sort_add_all(both, other);
    both->families = sort->families;
    return both;
}

Family *signature_enter_family(Signature *signature, const Term *name, Kind kind,
                               const Sort **parameters, const Sort *domain) {
    Pool *pool = signature->reader.pool;
    Name *entry = signature_enter(signature, name->name, name->arity, name->span);
    Family *family = entry->family;
    if (!family) {
        family = entry->family =
            POOL_INIT(pool, Family, .name = entry->text, .arity = name->arity,
                      .index = signature->families->len, .kind = kind, .span = name->span,
                      .parameters = POOL_MANY(pool, const Sort *, name->arity), .domain = domain,
                      .constants = pool_array(pool, sizeof(uint32_t)));
        FOR_INDEX (i, name->arity)
            family->parameters[i] = parameters[i];
        list_add(signature->families, family);
    } else if (family->kind != kind) {
        report_error(signature->reader.diagnostics, name->span,
                     "'%s' would be of kind %s here, but it is of kind %s", name->name,
                     kind_name(kind), kind_name(family->kind));
        report_declaration(signature->reader.diagnostics, family->span, name->name);
        return NULL;
    }
    // The constants are then no longer all the tuples of the parameters, with one domain.
    uint32_t differences = sort_equal(family->domain, domain) ? 0 : 2;
    FOR_INDEX (i, name->arity)
        differences += !sort_equal(family->parameters[i], parameters[i]);
    if (differences > 1)
        obstacle_note(&signature->obstacle, name->span,
                      "this constant is declared more than once, over different sorts",
                      "declare it once, over a supersort");
    FOR_INDEX (i, name->arity)
        family->parameters[i] = unite(signature, family->parameters[i], parameters[i], name->span);
    family->domain = unite(signature, family->domain, domain, name->span);
    return family;
}

void signature_add_constant(Signature *signature, Family *family, const Value *arguments,
                            const Sort *domain) {
    if (signature->is_lifted)
        return;
    Symbol *symbol =
        values_intern(signature->reader.values, family->name, arguments, family->arity);
    if (symbol->constant != NO_INDEX) {
        const Sort *earlier = constant_at(signature, symbol->constant)->domain;
        if (!sort_equal(earlier, domain))
            report_error(signature->reader.diagnostics, family->span,
                         "'%s' is declared twice, over %s and over %s; expected one domain",
                         family->name, earlier->name, domain->name);
        return;
    }
    symbol->constant = constant_count(signature);
    APPEND(signature->constants, Constant, symbol->value, family, domain, atom_count(signature),
           NO_INDEX);
    indices_add(family->constants, symbol->constant);
    FOR_INDEX (position, sort_size(domain))
        indices_add(signature->atom_owners, symbol->constant);
}

// Whether the family exists with these very sorts. That is common, as each use of an `unless` label
// declares it.
static bool is_declared(const Signature *signature, const Term *name, const Sort **parameters,
                        const Sort *domain) {
    const Name *entry = signature_find(signature, name->name, name->arity);
    bool same = entry && entry->family && entry->family->domain == domain;
    FOR_INDEX (i, name->arity)
        same = same && entry->family->parameters[i] == parameters[i];
    return same;
}

Family *signature_declare(Signature *signature, const Term *name, Kind kind,
                          const Sort **parameters, const Sort *domain) {
    g_assert(name->arity <= MOST_ARGUMENTS && domain);
    if (sort_equal(signature->boolean, domain))
        domain = signature->boolean;
    bool repeated = is_declared(signature, name, parameters, domain);
    Family *family = signature_enter_family(signature, name, kind, parameters, domain);
    int64_t tuples = sorts_tuple_count(parameters, name->arity);
    if (!family || repeated || signature->is_lifted || tuples == 0 || sort_size(domain) == 0)
        return family;
    if (tuples >
        (signature->reader.limits->of[LIMIT_ATOMS] - atom_count(signature)) / sort_size(domain)) {
        report_limit(signature->reader.diagnostics, signature->reader.limits, LIMIT_ATOMS,
                     name->span, "'%s' has too many instances and values", name->name);
        return NULL;
    }
    Value arguments[MOST_ARGUMENTS];
    for (int64_t i = 0; i < tuples && !cancel_construction(); i++) {
        sorts_tuple_at(parameters, name->arity, i, arguments);
        signature_add_constant(signature, family, arguments, domain);
    }
    return family;
}

uint32_t constant_named(const Signature *signature, Value name) {
    return value_is_integer(name) ? NO_INDEX
                                  : value_symbol(signature->reader.values, name)->constant;
}

uint32_t constant_null(const Signature *signature, uint32_t index) {
    return constant_is_boolean(signature, index)
               ? 0
               : sort_position(constant_at(signature, index)->domain, VALUE_NONE);
}

uint32_t constant_idle(const Signature *signature, uint32_t index) {
    return constant_kind(signature, index) == KIND_ADDITIVE_ACTION
               ? sort_position(constant_at(signature, index)->domain, value_of_integer(0))
               : constant_null(signature, index);
}

char *constant_text(const Signature *signature, uint32_t index) {
    g_assert(index < constant_count(signature));
    return value_text(signature->reader.values, constant_at(signature, index)->name);
}
