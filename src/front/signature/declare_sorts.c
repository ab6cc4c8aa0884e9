// Sorts and their objects. A sort is filled on first use, so the order of directives does not
// matter.
#include "front/signature/declarations.h"
#include "front/signature/resolve_sort.h"
#include "front/signature/undeclared.h"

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

static Recipe *recipe_of(Filler *filler, const Sort *sort) {
    Recipe *recipe = g_hash_table_lookup(filler->recipes, sort);
    if (!recipe) {
        recipe = POOL_NEW(filler->scratch, Recipe);
        recipe->items = pool_list(filler->scratch);
        g_hash_table_insert(filler->recipes, (Sort *)sort, recipe);
    }
    return recipe;
}

// CCalc reads `a >> b, c` as `(a >> b), c`, and Cplus2ASP as `a >> (b, c)`.
static void check_commas(Diagnostics *diagnostics, const Term *term) {
    FOR_INDEX (i, term->arity) {
        const Term *item = term->arguments[i];
        if (term_is_chain(term, ",") && term_is(item, ">>", 2) && !item->bracketed)
            report_warning(diagnostics, WARNING_SUBSORT_COMMA, term->span,
                           "a comma ends '>>', so the names beyond it are no part of it; write 'a "
                           ">> (b; c)' for two subsorts, or ';' between separate sorts");
        check_commas(diagnostics, item);
    }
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
            int64_t links = (int64_t)(outermost->len - first_parent) * subsorts->len;
            if (!signature_reserve_members(filler->signature, links, item->span))
                return;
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
    if (tuples > reader->limits->of[LIMIT_SORT] - sort_size(sort)) {
        report_limit(reader->diagnostics, reader->limits, LIMIT_SORT, item->span,
                     "the sort '%s' is too large", sort->name);
        return;
    }
    if (!signature_reserve_members(filler->signature, tuples, item->span))
        return;
    uint32_t positions[MOST_ARGUMENTS] = {0};
    Value arguments[MOST_ARGUMENTS];
    const char *name = values_name(reader->values, item->name);
    for (bool more = tuples > 0; more;
         more = sorts_next_tuple(parameters, item->arity, positions)) {
        FOR_INDEX (i, item->arity)
            arguments[i] = sort_member(parameters[i], positions[i]);
        const Symbol *object = values_intern(reader->values, name, arguments, item->arity);
        // Objects made of objects can double in size from sort to sort.
        if (object->size > reader->limits->of[LIMIT_NESTING]) {
            report_limit(reader->diagnostics, reader->limits, LIMIT_NESTING, item->span,
                         "too many objects are nested in this one");
            return;
        }
        sort_add(sort, object->value);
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
    else if (filler->depth > signature->reader.limits->of[LIMIT_NESTING])
        report_limit(diagnostics, signature->reader.limits, LIMIT_NESTING, needed_at,
                     "subsorts are nested too deeply");
    if (recipe->progress != UNFILLED || filler->depth > signature->reader.limits->of[LIMIT_NESTING])
        return;
    recipe->progress = FILLING;
    filler->depth++;
    FOR_EACH (const Term, item, recipe->items) {
        int64_t number = 0;
        if (diagnostics_at_cap(diagnostics))
            break;
        if (names_members(signature, item)) {
            const Sort *members = filled_sort(filler, item);
            if (members && signature_reserve_members(signature, sort_size(members), item->span))
                sort_add_all(sort, members);
        } else if (term_is_application(item)) {
            add_named_objects(filler, sort, item);
        } else if (term_integer(&signature->reader, item, "an object", &number)) {
            sort_add(sort, value_of_integer(number));
        }
        if (sort_size(sort) > signature->reader.limits->of[LIMIT_SORT])
            report_limit(diagnostics, signature->reader.limits, LIMIT_SORT, item->span,
                         "the sort '%s' is too large", sort->name);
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
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_SORTS]) {
        check_commas(signature->reader.diagnostics, statement->term);
        read_hierarchy(&filler, statement->term, pool_list(scratch));
    }
    g_autoptr(GArray) declarations =
        declarations_of(loader, STATEMENT_OBJECTS, "hall, den :: room");
    FOR_INDEX (i, declarations->len)
        read_object(&filler, &AT(declarations, Declaration, i));
    FOR_EACH (Sort, sort, signature->sorts)
        fill(&filler, sort, sort->span);
}
