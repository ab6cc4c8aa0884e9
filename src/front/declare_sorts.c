// Sorts and their objects. A sort is filled on first use, so the order of directives does not
// matter.
#include "front/declarations.h"
#include "front/undeclared.h"

enum { LARGEST_SORTS_TOGETHER = 8 };

typedef struct {
    GPtrArray *items; // terms: objects, ranges, and names of subsorts
    enum { UNFILLED, FILLING, FILLED } progress;
} Recipe;

typedef struct {
    Signature *signature;
    Pool *scratch;
    GHashTable *recipes; // by Sort
    int64_t depth;
} Filler;

GArray *declarations_of(const Loader *loader, StatementKind kind, const char *example) {
    GArray *declarations = ARRAY_OF(Declaration);
    FOR_EACH (const Statement, statement, loader->statements[kind]) {
        g_autoptr(GPtrArray) items = term_items(statement->term, ";");
        FOR_EACH (const Term, item, items) {
            if (!term_is(item, "::", 2)) {
                report_error(loader->reader.diagnostics, item->span,
                             "expected '::' in this declaration, as in '%s'", example);
                continue;
            }
            g_autoptr(GPtrArray) names = term_items(item->arguments[0], ",");
            FOR_EACH (const Term, name, names) {
                Declaration declaration = {name, item->arguments[1], statement->role};
                if (name->arity <= MOST_ARGUMENTS)
                    g_array_append_val(declarations, declaration);
                else
                    report_error(loader->reader.diagnostics, name->span,
                                 "expected at most %d arguments", MOST_ARGUMENTS);
            }
        }
    }
    return declarations;
}

// Many sorts, each within the limit, could still fill the memory. Returns whether there is room.
static bool reserve_members(Signature *signature, int64_t count, Span span) {
    Diagnostics *diagnostics = signature->reader.diagnostics;
    signature->members_made += count;
    if (signature->members_made <= LARGEST_SORTS_TOGETHER * diagnostics->limits.of[LIMIT_SORT])
        return true;
    if (!diagnostics_saturated(diagnostics))
        report_limit(diagnostics, LIMIT_SORT, span,
                     "the sorts together have over %d times the members that one may have",
                     LARGEST_SORTS_TOGETHER);
    return false;
}

static const Sort *range_sort(Signature *signature, const char *name, Span span, int64_t low,
                              int64_t high) {
    Diagnostics *diagnostics = signature->reader.diagnostics;
    if (high - low >= diagnostics->limits.of[LIMIT_SORT]) {
        report_limit(diagnostics, LIMIT_SORT, span, "the range %s is too large", name);
        return NULL;
    }
    if (!reserve_members(signature, MAX(high - low + 1, 0), span))
        return NULL;
    Sort *sort = sort_new(signature->reader.pool, name, span);
    for (int64_t member = low; member <= high; member++)
        sort_add(sort, value_of_integer(member));
    return sort;
}

static const Sort *resolve_range(Signature *signature, Span span, const Term *first,
                                 const Term *last) {
    int64_t low = 0;
    int64_t high = 0;
    if (!term_integer(&signature->reader, first, "the start of a range", &low) ||
        !term_integer(&signature->reader, last, "the end of a range", &high))
        return NULL;
    return range_sort(
        signature,
        pool_printf(signature->reader.pool, "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, low, high),
        span, low, high);
}

static const Sort *with_none(Signature *signature, const Sort *sort) {
    if (!sort || !reserve_members(signature, sort_size(sort), sort->span))
        return NULL;
    Pool *pool = signature->reader.pool;
    Sort *wider = sort_new(pool, pool_printf(pool, "%s+none", sort->name), sort->span);
    sort_add_all(wider, sort);
    sort_add(wider, VALUE_NONE);
    return wider;
}

static bool adds_none(const Term *term) {
    return term_is(term, TERM_STAR, 1) ||
           (term_is(term, "+", 2) && term_is(term->arguments[1], "none", 0));
}

bool names_kind(const Signature *signature, const Term *term, Kind *kind) {
    if (term->arity > 1 || (term->arity == 0 && signature_sort(signature, term->name)))
        return false;
    FOR_INDEX (candidate, KIND_COUNT) {
        if (g_str_equal(term->name, kind_name(candidate))) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}

static const Sort *sort_of_constants(Signature *signature, const Term *term, Kind kind) {
    const Sort *domain =
        term->arity ? resolve_sort(signature, term->arguments[0]) : signature->boolean;
    if (domain && kind == KIND_ATTRIBUTE)
        domain = with_none(signature, domain);
    if (!domain)
        return NULL;
    Pool *pool = signature->reader.pool;
    Sort *sort = sort_new(pool, term->name, term->span);
    sort->families = pool_list(pool);
    FOR_EACH (const Family, family, signature->families) {
        bool covered = family->kind == kind ||
                       (kind == KIND_ACTION && kind_is_deed(family->kind)) ||
                       (kind == KIND_SIMPLE_FLUENT && kind_is_simple(family->kind));
        uint32_t size_before = sort_size(sort);
        FOR_INDEX (i, covered ? family->constants->len : 0) {
            const Constant *constant = constant_at(signature, indices_at(family->constants, i));
            if (sort_size(constant->domain) == sort_size(domain) &&
                sort_overlap(domain, constant->domain) == sort_size(domain))
                sort_add(sort, constant->name);
        }
        if (sort_size(sort) > size_before)
            list_add(sort->families, family);
    }
    return reserve_members(signature, sort_size(sort), term->span) ? sort : NULL;
}

static const Sort *built_in_sort(Signature *signature, const Term *term) {
    if (term_is(term, "boolean", 0))
        return signature->boolean;
    if (term_is(term, "step", 0) || term_is(term, "astep", 0)) {
        Sort *sort = sort_new(signature->reader.pool, term->name, term->span);
        sort->steps = term_is(term, "step", 0) ? STEPS_OF_STATES : STEPS_OF_ACTIONS;
        return sort;
    }
    bool has_negatives = term_is(term, "additiveInteger", 0);
    int64_t bound = signature->additive_bound;
    if (!has_negatives && !term_is(term, "nnAdditiveInteger", 0) && !term_is(term, "afValue", 0))
        report_undeclared_sort(signature, term);
    else if (bound < 0)
        report_error(signature->reader.diagnostics, term->span,
                     "the sort '%s' needs a bound; expected ':- maxAdditive :: N.'", term->name);
    else
        return range_sort(signature, term->name, term->span, has_negatives ? -bound : 0, bound);
    return NULL;
}

const Sort *resolve_sort(Signature *signature, const Term *term) {
    Kind kind;
    if (adds_none(term))
        return with_none(signature, resolve_sort(signature, term->arguments[0]));
    if (term_is(term, "..", 2)) {
        const Term *last = term->arguments[1];
        const Sort *range = resolve_range(signature, term->span, term->arguments[0],
                                          adds_none(last) ? last->arguments[0] : last);
        return adds_none(last) ? with_none(signature, range) : range;
    }
    if (names_kind(signature, term, &kind))
        return sort_of_constants(signature, term, kind);
    if (term_is_word(term) && signature_sort(signature, term->name))
        return signature_sort(signature, term->name);
    if (term_is_word(term))
        return built_in_sort(signature, term);
    if (term_is_application(term))
        report_undeclared_sort(signature, term);
    else
        report_error(signature->reader.diagnostics, term->span,
                     "expected a sort, a range such as 0..9, or SORT+none");
    return NULL;
}

static Recipe *recipe_of(Filler *filler, const Sort *sort) {
    Recipe *recipe = g_hash_table_lookup(filler->recipes, sort);
    if (!recipe) {
        recipe = POOL_NEW(filler->scratch, Recipe);
        recipe->items = pool_list(filler->scratch);
        g_hash_table_insert(filler->recipes, (Sort *)sort, recipe);
    }
    return recipe;
}

// Declares the sorts in `term`, and collects the outermost ones.
static void read_hierarchy(Filler *filler, const Term *term, GPtrArray *outermost) {
    g_autoptr(GPtrArray) items = term_items(term, ";,");
    FOR_EACH (const Term, item, items) {
        if (term_is(item, ">>", 2)) {
            uint32_t first_parent = outermost->len;
            g_autoptr(GPtrArray) subsorts = g_ptr_array_new();
            read_hierarchy(filler, item->arguments[0], outermost);
            read_hierarchy(filler, item->arguments[1], subsorts);
            for (uint32_t i = first_parent; i < outermost->len; i++) {
                const Term *parent = outermost->pdata[i];
                g_ptr_array_extend(
                    recipe_of(filler, signature_sort(filler->signature, parent->name))->items,
                    subsorts, NULL, NULL);
            }
        } else if (term_is_word(item)) {
            Sort *sort = signature_enter_sort(filler->signature, item->name, item->span);
            if (term_is(item, "boolean", 0))
                sort_add_all(sort, filler->signature->boolean);
            list_add(outermost, item);
        } else {
            report_error(filler->signature->reader.diagnostics, item->span,
                         "expected the name of a sort, or 'sort >> subsort'");
        }
    }
}

static void fill(Filler *filler, Sort *sort, Span needed_at);

static const Sort *filled_sort(Filler *filler, const Term *term) {
    const Term *base = adds_none(term) ? term->arguments[0] : term;
    Sort *sort = term_is_word(base) ? signature_sort(filler->signature, base->name) : NULL;
    if (sort)
        fill(filler, sort, term->span);
    // A sort in a cycle, which has had its error, would grow while it is being read.
    if (sort && recipe_of(filler, sort)->progress != FILLED)
        return NULL;
    return resolve_sort(filler->signature, term);
}

// An argument of an object is a sort or, as in `a(buyer,b1)`, a single object.
static const Sort *object_parameter(Filler *filler, const Term *term) {
    Signature *signature = filler->signature;
    const Name *name = term_is_word(term) && !signature_sort(signature, term->name)
                           ? signature_find(signature, term->name, 0)
                           : NULL;
    if (!name && term->kind != TERM_NUMBER)
        return filled_sort(filler, term);
    Sort *single = sort_new(filler->scratch, term->name, term->span);
    sort_add(single, term_value(signature->reader.values, term));
    return single;
}

static void add_named_objects(Filler *filler, Sort *sort, const Term *item) {
    const Reader *reader = &filler->signature->reader;
    const Sort *parameters[MOST_ARGUMENTS];
    FOR_INDEX (i, item->arity) {
        parameters[i] = object_parameter(filler, item->arguments[i]);
        if (!parameters[i])
            return;
    }
    int64_t tuples = sorts_tuple_count(parameters, item->arity);
    if (tuples > reader->diagnostics->limits.of[LIMIT_SORT] - sort_size(sort)) {
        report_limit(reader->diagnostics, LIMIT_SORT, item->span, "the sort '%s' is too large",
                     sort->name);
        return;
    }
    if (!reserve_members(filler->signature, tuples, item->span))
        return;
    uint32_t positions[MOST_ARGUMENTS] = {0};
    Value arguments[MOST_ARGUMENTS];
    const char *name = values_name(reader->values, item->name);
    for (bool more = tuples > 0; more;
         more = sorts_next_tuple(parameters, item->arity, positions)) {
        FOR_INDEX (i, item->arity)
            arguments[i] = sort_member(parameters[i], positions[i]);
        sort_add(sort, values_intern(reader->values, name, arguments, item->arity)->value);
    }
}

static bool names_members(const Signature *signature, const Term *item) {
    return term_is(item, "..", 2) || term_is(item, "boolean", 0) ||
           (term_is_word(item) && signature_sort(signature, item->name));
}

static void fill(Filler *filler, Sort *sort, Span needed_at) {
    Signature *signature = filler->signature;
    Diagnostics *diagnostics = signature->reader.diagnostics;
    Recipe *recipe = recipe_of(filler, sort);
    if (recipe->progress == FILLING)
        report_error(diagnostics, needed_at,
                     "the sort '%s' is defined in terms of itself (a cycle)", sort->name);
    else if (filler->depth > diagnostics->limits.of[LIMIT_NESTING])
        report_limit(diagnostics, LIMIT_NESTING, needed_at, "subsorts are nested too deeply");
    if (recipe->progress != UNFILLED || filler->depth > diagnostics->limits.of[LIMIT_NESTING])
        return;
    recipe->progress = FILLING;
    filler->depth++;
    FOR_EACH (const Term, item, recipe->items) {
        int64_t number = 0;
        if (diagnostics_saturated(diagnostics))
            break;
        if (names_members(signature, item)) {
            const Sort *members = filled_sort(filler, item);
            if (members && reserve_members(signature, sort_size(members), item->span))
                sort_add_all(sort, members);
        } else if (term_is_application(item)) {
            add_named_objects(filler, sort, item);
        } else if (term_integer(&signature->reader, item, "an object", &number)) {
            sort_add(sort, value_of_integer(number));
        }
        if (sort_size(sort) > diagnostics->limits.of[LIMIT_SORT])
            report_limit(diagnostics, LIMIT_SORT, item->span, "the sort '%s' is too large",
                         sort->name);
    }
    filler->depth--;
    recipe->progress = FILLED;
    sort_add_all(signature->objects, sort);
}

static void read_object(Filler *filler, const Declaration *declaration) {
    Signature *signature = filler->signature;
    const Term *item = declaration->name;
    const Sort *sort =
        term_is_word(declaration->type) ? signature_sort(signature, declaration->type->name) : NULL;
    if (sort)
        list_add(recipe_of(filler, sort)->items, item);
    else if (term_is(declaration->type, "boolean", 0))
        report_error(signature->reader.diagnostics, declaration->type->span,
                     "the sort 'boolean' has only true and false; expected a sort of your own");
    else if (term_is_word(declaration->type))
        report_undeclared_sort(signature, declaration->type);
    else
        report_error(signature->reader.diagnostics, declaration->type->span,
                     "expected the name of a sort");
    if (!term_is_application(item) || names_members(signature, item))
        return;
    Name *name = signature_enter(signature, item->name, item->arity, item->span);
    name->is_object = true;
    name->faulty |= !sort;
}

void declare_sorts_and_objects(Signature *signature, const Loader *loader) {
    g_autoptr(Pool) scratch = pool_new();
    Filler filler = {signature, scratch, pool_table(scratch, NULL, NULL), 0};
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_SORTS])
        read_hierarchy(&filler, statement->term, pool_list(scratch));
    g_autoptr(GArray) declarations =
        declarations_of(loader, STATEMENT_OBJECTS, "hall, den :: room");
    FOR_INDEX (i, declarations->len)
        read_object(&filler, &AT(declarations, Declaration, i));
    FOR_EACH (Sort, sort, signature->sorts)
        fill(&filler, sort, sort->span);
}
