// Declares the sorts and their objects. The members of a sort are computed on first use, depth
// first, so the order of directives does not matter.
#include "front/signature/declarations.h"
#include "front/signature/undeclared.h"

enum { USUAL_STAND_INS = 2 };

typedef struct {
    GPtrArray *items; // terms: objects, ranges, and names of subsorts
    enum { UNVISITED, IN_PROGRESS, COMPLETE } progress;
    const Term *opened; // its item in `:- open`; or NULL
} SortDefinition;

typedef struct {
    Signature *signature;
    Pool *scratch;
    GHashTable *definitions; // by Sort
    int64_t depth;
} SortBuilder;

static SortDefinition *definition_of(SortBuilder *builder, const Sort *sort) {
    SortDefinition *definition = g_hash_table_lookup(builder->definitions, sort);
    if (!definition) {
        definition =
            POOL_INIT(builder->scratch, SortDefinition, .items = pool_list(builder->scratch));
        g_hash_table_insert(builder->definitions, (Sort *)sort, definition);
    }
    return definition;
}

// CCalc reads `a >> b, c` as `(a >> b), c`, and Cplus2ASP as `a >> (b, c)`.
static void check_commas(Diagnostics *diagnostics, const Term *term) {
    FOR_INDEX (i, term->arity) {
        const Term *item = term->arguments[i];
        check_commas(diagnostics, item);
        if (!term_is_chain(term, ",") || !term_is(item, ">>", 2) || item->bracketed)
            continue;
        report_warning(diagnostics, WARNING_SUBSORT_COMMA, term->span,
                       "a comma ends '>>', so the names beyond it are no part of it; write 'a "
                       ">> (b; c)' for two subsorts, or ';' between separate sorts; if this file "
                       "is for Cplus2ASP, give its '--language'");
        if (term->span.source->language_use &&
            diagnostics_want_at(diagnostics, WARNING_SUBSORT_COMMA, term->span))
            term->span.source->language_use->subsort_comma = term->span;
    }
}

static bool links_sorts(const Term *term) {
    return term_is(term, ">>", 2) || term_is(term, "<<", 2);
}

// Appends the sorts of `term` to the last of `groups`. Each `>>` or `<<` starts another group, and
// is added to `links`.
static void split_groups(Pool *pool, Term *term, GPtrArray *groups, GPtrArray *links) {
    if (term->bracketed || (!links_sorts(term) && !term_is_chain(term, ","))) {
        term_append(pool, groups->pdata[groups->len - 1], term);
        return;
    }
    FOR_INDEX (i, term->arity) {
        if (i > 0 && links_sorts(term)) {
            list_add(links, term);
            list_add(groups, term_new(pool, ",", term->span, 0, NULL));
        }
        split_groups(pool, term->arguments[i], groups, links);
    }
}

// Makes each of `subsorts` a subsort of each of `parents`.
static void link_sorts(SortBuilder *builder, const GPtrArray *parents, GPtrArray *subsorts,
                       Span span) {
    if (!signature_reserve_members(builder->signature, (int64_t)parents->len * subsorts->len, span))
        return;
    FOR_EACH (const Term, parent, parents)
        g_ptr_array_extend(
            definition_of(builder, signature_sort(builder->signature, parent->name))->items,
            subsorts, NULL, NULL);
}

static void read_hierarchy(SortBuilder *builder, const Term *term, GPtrArray *outermost);

// Reads groups of sorts with `>>` or `<<` between them. Each link is between its two neighbours.
static void read_chain(SortBuilder *builder, const Term *term, GPtrArray *outermost) {
    GPtrArray *groups = pool_list(builder->scratch);
    GPtrArray *links = pool_list(builder->scratch);
    Term *unbracketed = POOL_COPY(builder->scratch, term);
    unbracketed->bracketed = false;
    list_add(groups, term_new(builder->scratch, ",", term->span, 0, NULL));
    split_groups(builder->scratch, unbracketed, groups, links);
    GPtrArray *before = NULL;
    FOR_INDEX (i, groups->len) {
        const Term *group = groups->pdata[i];
        GPtrArray *sorts = pool_list(builder->scratch);
        FOR_INDEX (j, group->arity)
            read_hierarchy(builder, group->arguments[j], sorts);
        const Term *link = before ? links->pdata[i - 1] : NULL;
        if (!link)
            g_ptr_array_extend(outermost, sorts, NULL, NULL);
        else if (term_is(link, ">>", 2))
            link_sorts(builder, before, sorts, link->span);
        else
            link_sorts(builder, sorts, before, link->span);
        before = sorts;
    }
}

// Declares the sorts in `term`, and collects the outermost ones.
static void read_hierarchy(SortBuilder *builder, const Term *term, GPtrArray *outermost) {
    g_autoptr(GPtrArray) items =
        term_items(term, language_at(term->span)->follows_cplus2asp ? ";" : ";,");
    FOR_EACH (const Term, item, items) {
        if (links_sorts(item) || term_is_chain(item, ",")) {
            read_chain(builder, item, outermost);
        } else if (term_is_word(item)) {
            Sort *sort = signature_enter_sort(builder->signature, item->name, item->span);
            if (term_is(item, "boolean", 0))
                sort_add_all(sort, builder->signature->boolean);
            list_add(outermost, item);
        } else {
            report_error(builder->signature->reader.diagnostics, item->span,
                         "expected the name of a sort, or 'sort >> subsort'");
        }
    }
}

static void compute_members(SortBuilder *builder, Sort *sort, Span needed_at);

static const Sort *complete_sort(SortBuilder *builder, const Term *term) {
    const Term *base = term;
    while (adds_object(base))
        base = base->arguments[0];
    Sort *sort = term_is_word(base) ? signature_sort(builder->signature, base->name) : NULL;
    if (sort)
        compute_members(builder, sort, term->span);
    // The sort is in a cycle, which has been reported. It is incomplete, and must not be iterated.
    if (sort && definition_of(builder, sort)->progress != COMPLETE)
        return NULL;
    return resolve_sort(builder->signature, term);
}

// An argument of an object is a sort or, as in `a(buyer,b1)`, a single object.
static const Sort *object_parameter(SortBuilder *builder, const Term *term) {
    Signature *signature = builder->signature;
    const Name *name = term_is_word(term) && !signature_sort(signature, term->name)
                           ? signature_find(signature, term->name, 0)
                           : NULL;
    if (!name && term->kind != TERM_NUMBER)
        return complete_sort(builder, term);
    Sort *single = sort_new(builder->scratch, term->name, term->span);
    sort_add(single, term_value(signature->reader.values, term));
    return single;
}

static void add_named_objects(SortBuilder *builder, Sort *sort, const Term *item) {
    g_assert(item->arity <= MOST_ARGUMENTS);
    const Reader *reader = &builder->signature->reader;
    const Sort *parameters[MOST_ARGUMENTS];
    FOR_INDEX (i, item->arity) {
        parameters[i] = object_parameter(builder, item->arguments[i]);
        if (!parameters[i])
            return;
        if (parameters[i]->is_open)
            obstacle_note(&builder->signature->obstacle, item->span,
                          "these objects are made from those of an open sort",
                          "give the constants that use them an argument of the open sort");
    }
    int64_t tuples = sorts_tuple_count(parameters, item->arity);
    if (tuples > reader->limits->of[LIMIT_SORT] - sort_size(sort)) {
        report_limit(reader->diagnostics, reader->limits, LIMIT_SORT, item->span,
                     "the sort '%s' is too large", sort->name);
        return;
    }
    if (!signature_reserve_members(builder->signature, tuples, item->span))
        return;
    Value arguments[MOST_ARGUMENTS];
    const char *name = values_name(reader->values, item->name);
    for (int64_t i = 0; i < tuples; i++) {
        sorts_tuple_at(parameters, item->arity, i, arguments);
        const Symbol *object = values_intern(reader->values, name, arguments, item->arity);
        // The size is limited because compound objects can double in size from one sort to the
        // next.
        if (!reader_allows(reader, LIMIT_NESTING, object->size, item->span,
                           "too many objects are nested in this one"))
            return;
        sort_add(sort, object->value);
    }
}

// Whether the item stands for a set of objects: a range, `boolean` or a subsort.
static bool names_members(const Signature *signature, const Term *item) {
    return term_is(item, "..", 2) || term_is(item, "boolean", 0) ||
           (term_is_word(item) && signature_sort(signature, item->name));
}

static void add_subsort(Signature *signature, Sort *sort, const Sort *subsort, Span span) {
    if (!signature_reserve_members(signature, subsort->members->len, span))
        return;
    if (sort->is_open && subsort->is_open && sort->open_part != subsort->open_part)
        obstacle_note(&signature->obstacle, span,
                      pool_printf(signature->reader.pool,
                                  "a new member of %s could belong to %s or to %s", sort->name,
                                  sort->open_part->name, subsort->open_part->name),
                      "open only the supersort, and tell its members apart by a fluent");
    sort_add_all(sort, subsort);
}

// The stand-ins of `case` are `case(1)`, `case(2)` and so on, less any that it already has. Their
// name is not entered, so that it stays free for a constant.
static void add_stand_ins(Signature *signature, Sort *sort, const Term *opened) {
    const Reader *reader = &signature->reader;
    int64_t count = USUAL_STAND_INS;
    if (term_is(opened, "::", 2) &&
        !term_integer(reader, opened->arguments[1], "the number of stand-ins", &count))
        return;
    if (count < 1) {
        report_error(reader->diagnostics, opened->span, "expected at least one stand-in");
        return;
    }
    if (signature->is_lifted ||
        !reader_allows(reader, LIMIT_SORT, count, opened->span, "the sort '%s' is too large",
                       sort->name) ||
        !signature_reserve_members(signature, count, opened->span))
        return;
    const char *name = values_name(reader->values, sort->name);
    uint64_t size = sort->size + (uint64_t)count;
    sort->stand_ins = (uint32_t)count;
    for (int64_t number = 1; sort->size < size; number++)
        sort_add(sort,
                 values_intern(reader->values, name, &(Value){value_of_integer(number)}, 1)->value);
}

static void compute_members(SortBuilder *builder, Sort *sort, Span needed_at) {
    Signature *signature = builder->signature;
    Diagnostics *diagnostics = signature->reader.diagnostics;
    SortDefinition *definition = definition_of(builder, sort);
    if (definition->progress == IN_PROGRESS) {
        report_error(diagnostics, needed_at,
                     "the sort '%s' is defined in terms of itself (a cycle)", sort->name);
        return;
    }
    if (!reader_allows(&signature->reader, LIMIT_NESTING, builder->depth, needed_at,
                       "subsorts are nested too deeply") ||
        definition->progress == COMPLETE)
        return;
    definition->progress = IN_PROGRESS;
    builder->depth++;
    FOR_EACH (const Term, item, definition->items) {
        int64_t number = 0;
        if (diagnostics_at_cap(diagnostics))
            break;
        if (names_members(signature, item)) {
            const Sort *members = complete_sort(builder, item);
            if (members)
                add_subsort(signature, sort, members, item->span);
        } else if (term_is_application(item)) {
            add_named_objects(builder, sort, item);
        } else if (term_integer(&signature->reader, item, "an object", &number)) {
            sort_add(sort, value_of_integer(number));
        }
        reader_allows(&signature->reader, LIMIT_SORT, sort->members->len, item->span,
                      "the sort '%s' is too large", sort->name);
    }
    if (definition->opened)
        add_stand_ins(signature, sort, definition->opened);
    builder->depth--;
    definition->progress = COMPLETE;
    sort_add_declared(signature->objects, sort);
    Sort *part = (Sort *)sort->open_part;
    if (!part || part == sort)
        return;
    part->reserved = part->reserved ? part->reserved : sort_new(part->pool, part->name, part->span);
    sort_add_declared(part->reserved, sort);
}

// Takes `SORT` or `SORT :: STAND_INS`, where several sorts may share the number.
static void read_open(SortBuilder *builder, const Term *item) {
    Signature *signature = builder->signature;
    g_autoptr(GPtrArray) names =
        term_items(term_is(item, "::", 2) ? item->arguments[0] : item, ",");
    FOR_EACH (const Term, name, names) {
        Sort *sort = term_is_word(name) ? signature_sort(signature, name->name) : NULL;
        if (term_is(name, "boolean", 0)) {
            report_error(signature->reader.diagnostics, name->span,
                         "the sort 'boolean' cannot be open; expected a sort of your own");
        } else if (!sort && term_is_word(name)) {
            report_undeclared_sort(signature, name);
        } else if (!sort) {
            report_error(signature->reader.diagnostics, name->span,
                         "expected the name of a sort, as in ':- open case; user :: 3'");
        } else {
            SortDefinition *definition = definition_of(builder, sort);
            definition->opened =
                definition->opened && !term_is(item, "::", 2) ? definition->opened : item;
            sort->is_open = signature->is_lifted;
            sort->open_part = sort->is_open ? sort : NULL;
            signature->open_sort = signature->open_sort ? signature->open_sort : sort;
        }
    }
}

static void read_object(SortBuilder *builder, const Declaration *declaration) {
    Signature *signature = builder->signature;
    const Term *item = declaration->name;
    const Sort *sort =
        term_is_word(declaration->type) ? signature_sort(signature, declaration->type->name) : NULL;
    if (sort)
        list_add(definition_of(builder, sort)->items, item);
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
    name->has_error |= !sort;
}

void declare_sorts_and_objects(Signature *signature, const Loader *loader) {
    g_autoptr(Pool) scratch = pool_new();
    SortBuilder builder = {signature, scratch, pool_table(scratch, NULL, NULL), 0};
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_SORTS]) {
        if (!language_at(statement->span)->follows_cplus2asp)
            check_commas(signature->reader.diagnostics, statement->term);
        read_hierarchy(&builder, statement->term, pool_list(scratch));
    }
    g_autoptr(GArray) declarations =
        declarations_of(loader, STATEMENT_OBJECTS, "hall, den :: room");
    FOR_INDEX (i, declarations->len)
        read_object(&builder, &AT(declarations, Declaration, i));
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_OPEN]) {
        g_autoptr(GPtrArray) items = term_items(statement->term, ";");
        FOR_EACH (const Term, item, items)
            read_open(&builder, item);
    }
    FOR_EACH (Sort, sort, signature->sorts)
        compute_members(&builder, sort, sort->span);
}
