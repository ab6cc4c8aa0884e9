#include "front/syntax/macros.h"

// This many failed matches count as one term against the macro limit.
enum { FAILED_MATCHES_PER_TERM = 16 };
// The check for shadowing looks at this many earlier patterns at most, to stay linear.
enum { MOST_COMPARED = 256 };

typedef struct {
    const Term *pattern;
    Term *result;
    Term *guard;
    uint32_t position; // in its group
    bool used;         // a file used or defined this name
} Macro;

// The macros of one name, in order of definition.
typedef struct {
    GPtrArray *all;
    GPtrArray *general; // those with a placeholder or a guard
} MacroGroup;

struct Macros {
    Pool *pool;
    GHashTable *by_name; // to MacroGroup
    GHashTable *exact;   // by pattern: the macros with no placeholder or guard
    GPtrArray *overrides, *definitions;
    int64_t terms_made;
};

typedef struct {
    int64_t placeholder;
    Term *term;
} Binding;

typedef struct {
    Macros *macros;
    const Reader *reader;
    int64_t *terms_made;
    const Term *use; // of the innermost macro whose result is being expanded; or NULL
    bool failed;
} Expander;

// One attempt to apply a macro to a term.
typedef struct {
    Expander *expander;
    GArray *bindings;
    const Expansion *expansion;
    uint32_t depth;
} Application;

Macros *macros_new(Pool *pool) {
    return POOL_INIT(
        pool, Macros, .pool = pool, .by_name = pool_table(pool, g_str_hash, g_str_equal),
        .exact = term_table(pool), .overrides = pool_list(pool), .definitions = pool_list(pool));
}

static bool has_placeholder(const Term *term) {
    FOR_INDEX (i, term->arity) {
        if (has_placeholder(term->arguments[i]))
            return true;
    }
    return term->kind == TERM_PLACEHOLDER;
}

static Macro *add_macro(Macros *macros, const Term *pattern, Term *result, Term *guard) {
    g_assert(pattern->kind == TERM_NAME && result);
    MacroGroup *group = g_hash_table_lookup(macros->by_name, pattern->name);
    if (group) {
        // If there is a -D override it is the first of the group, and a file now defines its name.
        ((Macro *)group->all->pdata[0])->used = true;
    } else {
        group =
            POOL_INIT(macros->pool, MacroGroup, pool_list(macros->pool), pool_list(macros->pool));
        g_hash_table_insert(macros->by_name, (char *)pattern->name, group);
    }
    Macro *macro = POOL_INIT(macros->pool, Macro, pattern, result, guard, group->all->len, false);
    list_add(group->all, macro);
    if (guard || has_placeholder(pattern))
        list_add(group->general, macro);
    else if (!g_hash_table_contains(macros->exact, pattern))
        g_hash_table_insert(macros->exact, (Term *)pattern, macro);
    return macro;
}

Macros *macros_copy(Pool *pool, const Macros *original) {
    Macros *copy = macros_new(pool);
    FOR_EACH (const Macro, macro, original->overrides)
        add_macro(copy, macro->pattern, macro->result, macro->guard);
    FOR_EACH (const Macro, macro, original->definitions)
        add_macro(copy, macro->pattern, macro->result, macro->guard);
    return copy;
}

void macros_define(Macros *macros, const Reader *reader, const Term *definition) {
    bool guarded = term_is(definition, "where", 2);
    const Term *rule = guarded ? definition->arguments[0] : definition;
    if (!term_is(rule, "->", 2) || rule->arguments[0]->kind != TERM_NAME) {
        report_error(reader->diagnostics, rule->span,
                     "expected a macro, as in 'size -> 4' or 'near(#1,#2) -> abs(#1 - #2) < 2'");
        return;
    }
    list_add(macros->definitions, add_macro(macros, rule->arguments[0], rule->arguments[1],
                                            guarded ? definition->arguments[1] : NULL));
}

void macros_override(Macros *macros, const Reader *reader, const char *name, Term *result) {
    FOR_EACH (Macro, earlier, macros->overrides) {
        if (g_str_equal(earlier->pattern->name, name)) {
            earlier->result = result;
            return;
        }
    }
    list_add(macros->overrides,
             add_macro(macros, term_new(reader->pool, name, result->span, 0, NULL), result, NULL));
}

bool macros_have(const Macros *macros, const char *name) {
    return g_hash_table_contains(macros->by_name, name);
}

Span macros_find(const Macros *macros, const char *name) {
    const MacroGroup *group = g_hash_table_lookup(macros->by_name, name);
    if (!group)
        return NO_SPAN;
    FOR_EACH (const Macro, macro, group->all) {
        if (macro->pattern->arity == 0)
            return macro->pattern->span;
    }
    return NO_SPAN;
}

static Term *bound_term(const Application *application, int64_t placeholder) {
    FOR_VALUE (Binding, binding, application->bindings) {
        if (binding.placeholder == placeholder)
            return binding.term;
    }
    return NULL;
}

static bool match(Application *application, const Term *pattern, Term *term) {
    if (pattern->kind == TERM_PLACEHOLDER) {
        const Term *earlier = bound_term(application, pattern->number);
        Binding binding = {pattern->number, term};
        if (!earlier)
            g_array_append_val(application->bindings, binding);
        return !earlier || term_equal(earlier, term);
    }
    if (!term_same_root(pattern, term))
        return false;
    FOR_INDEX (i, pattern->arity) {
        if (!match(application, pattern->arguments[i], term->arguments[i]))
            return false;
    }
    return true;
}

static bool same_guard(const Macro *macro, const Macro *other) {
    return macro->guard && other->guard && term_equal(macro->guard, other->guard) &&
           term_equal(macro->pattern, other->pattern);
}

// An earlier macro that matches every term that this one matches; or NULL.
static const Macro *find_shadowing(const Macros *macros, const Macro *macro) {
    const MacroGroup *group = g_hash_table_lookup(macros->by_name, macro->pattern->name);
    const Macro *exact = g_hash_table_lookup(macros->exact, macro->pattern);
    if (exact && exact->position < macro->position)
        return exact;
    g_autoptr(GArray) bindings = ARRAY_OF(Binding);
    FOR_INDEX (i, MIN(group->general->len, MOST_COMPARED)) {
        const Macro *earlier = group->general->pdata[i];
        if (earlier->position >= macro->position)
            break;
        Application application = {.bindings = g_array_set_size(bindings, 0)};
        if (earlier->guard ? same_guard(earlier, macro)
                           : match(&application, earlier->pattern, (Term *)macro->pattern))
            return earlier;
    }
    return NULL;
}

// There is no warning for an identical definition, for an override by -D, or for an override that
// comes before the include of the file with the default.
static void check_shadowing(const Macros *macros, const Macro *macro, Diagnostics *diagnostics) {
    const Macro *earlier = find_shadowing(macros, macro);
    if (!earlier || g_ptr_array_find(macros->overrides, earlier, NULL) ||
        (term_equal(earlier->pattern, macro->pattern) &&
         term_equal(earlier->result, macro->result)))
        return;
    const Source *file = macro->pattern->span.source;
    if (earlier->pattern->span.source != file &&
        (file->is_library || source_includes(earlier->pattern->span.source, file)))
        return;
    report_warning(diagnostics, WARNING_SHADOWED_MACRO, macro->pattern->span,
                   "this definition of '%s' can never apply, as the first that matches wins",
                   macro->pattern->name);
    report_note(diagnostics, earlier->pattern->span, "this one comes first");
}

void macros_check(const Macros *macros, Diagnostics *diagnostics) {
    FOR_EACH (const Macro, macro, macros->overrides) {
        if (!macro->used)
            report_error(diagnostics, NO_SPAN,
                         "-D %s has no effect: no file defines or uses that macro",
                         macro->pattern->name);
    }
    FOR_EACH (const Macro, macro, macros->definitions)
        check_shadowing(macros, macro, diagnostics);
}

static Term *copy_without_arguments(Expander *expander, const Term *term) {
    Term *copy = term_new(expander->reader->pool, term->name, term->span, 0, NULL);
    copy->kind = term->kind;
    copy->number = term->number;
    copy->bracketed = term->bracketed;
    return copy;
}

static Term *instantiate(Application *application, const Term *text) {
    Expander *expander = application->expander;
    Term *argument = text->kind == TERM_PLACEHOLDER ? bound_term(application, text->number) : NULL;
    if (argument)
        return argument;
    Term *copy = copy_without_arguments(expander, text);
    copy->span.expansion = application->expansion;
    ++*expander->terms_made;
    FOR_INDEX (i, text->arity)
        term_append(expander->reader->pool, copy, instantiate(application, text->arguments[i]));
    return copy;
}

static Term *expand(Expander *expander, Term *term, uint32_t depth);

static Term *guard_operand(Application *application, const Term *text) {
    return expand(application->expander, instantiate(application, text), application->depth + 1);
}

static bool guard_fails(Application *application, const Term *guard, const char *message) {
    Span span = guard->span;
    span.expansion = application->expansion;
    if (!application->expander->failed)
        report_error(application->expander->reader->diagnostics, span, "%s", message);
    application->expander->failed = true;
    return false;
}

static bool comparison_holds(Application *application, const Term *guard,
                             const Comparison *comparison) {
    g_assert(guard->arity == 2);
    const Reader *reader = application->expander->reader;
    const Term *target = guard->arguments[0];
    Term *right = guard_operand(application, guard->arguments[1]);
    bool evaluates = term_is(guard, "is", 2);
    if (target->kind == TERM_PLACEHOLDER && !bound_term(application, target->number) &&
        (evaluates || term_is(guard, "=", 2))) {
        Value value = term_value(reader->values, right);
        if (evaluates && !value_is_integer(value))
            return guard_fails(application, guard, "expected an integer on the right of 'is'");
        return match(application, target,
                     evaluates ? term_number(reader->pool, value_integer(value), right->span)
                               : right);
    }
    Term *left = guard_operand(application, target);
    Value sides[] = {term_value(reader->values, left), term_value(reader->values, right)};
    Value truth = relation_apply(reader->values, comparison->relation, sides[comparison->swapped],
                                 sides[!comparison->swapped]);
    if (value_is_error(truth) && comparison->relation == RELATION_EQUAL)
        return term_equal(left, right) != comparison->negated;
    if (value_is_error(truth))
        return guard_fails(application, guard,
                           "a macro's guard is tested where the macro is used, so it needs "
                           "numbers, not variables or constants");
    return (truth == VALUE_TRUE) != comparison->negated;
}

static bool guard_holds(Application *application, const Term *guard) {
    bool all = term_is_chain(guard, ",") || term_is_chain(guard, "&");
    if (all || term_is_chain(guard, ";") || term_is_chain(guard, "++")) {
        FOR_INDEX (i, guard->arity) {
            if (guard_holds(application, guard->arguments[i]) != all)
                return !all;
        }
        return all;
    }
    if (term_is(guard, "not", 1) || term_is(guard, "-", 1))
        return !guard_holds(application, guard->arguments[0]);
    if (term_is(guard, "true", 0) || term_is(guard, "false", 0))
        return term_is(guard, "true", 0);
    if (term_is(guard, "integer", 1) || term_is(guard, "number", 1))
        return guard_operand(application, guard->arguments[0])->kind == TERM_NUMBER;
    if (term_is(guard, "atom", 1))
        return term_is_word(guard_operand(application, guard->arguments[0]));
    const Comparison *comparison = guard->arity == 2 ? comparison_named(guard->name) : NULL;
    if (comparison)
        return comparison_holds(application, guard, comparison);
    return guard_fails(application, guard,
                       "Prolog goals are not supported in a macro's guard; expected a comparison, "
                       "'is', integer(...) or atom(...)");
}

// NULL if the macro does not apply.
static Term *apply(Application *application, Macro *macro, Term *term) {
    g_array_set_size(application->bindings, 0);
    if (!match(application, macro->pattern, term))
        return NULL;
    application->expansion =
        POOL_INIT(application->expander->reader->pool, Expansion, term->name, term->span);
    if (macro->guard && !guard_holds(application, macro->guard))
        return NULL;
    macro->used = true;
    return instantiate(application, macro->result);
}

// NULL if no macro applies.
static Term *rewrite(Expander *expander, Term *term, uint32_t depth) {
    const MacroGroup *group = g_hash_table_lookup(expander->macros->by_name, term->name);
    if (!group)
        return NULL;
    g_autoptr(GArray) bindings = ARRAY_OF(Binding);
    Application application = {expander, bindings, NULL, depth};
    Macro *exact = g_hash_table_lookup(expander->macros->exact, term);
    Term *result = NULL;
    for (uint32_t i = 0; !result && !expander->failed && i < group->general->len; i++) {
        Macro *macro = group->general->pdata[i];
        if (exact && exact->position < macro->position)
            break;
        *expander->terms_made += (i + 1) % FAILED_MATCHES_PER_TERM == 0;
        result = apply(&application, macro, term);
    }
    return result || !exact ? result : apply(&application, exact, term);
}

static bool within_limits(Expander *expander, const Term *term, uint32_t depth) {
    bool too_deep = depth + term->depth > expander->reader->limits->of[LIMIT_NESTING];
    int64_t made = MAX(*expander->terms_made, term->span.expansion ? term->size : 0);
    if (!expander->failed && (too_deep || made > expander->reader->limits->of[LIMIT_MACRO])) {
        const Term *use = expander->use ? expander->use : term;
        report_limit(expander->reader->diagnostics, expander->reader->limits,
                     too_deep ? LIMIT_NESTING : LIMIT_MACRO, span_as_typed(use->span),
                     "expanding the macro '%s' does not end, or gives too much text",
                     use == term && term->span.expansion ? term->span.expansion->macro : use->name);
        expander->failed = true;
    }
    return !expander->failed;
}

static Term *expand_result(Expander *expander, const Term *use, Term *result, uint32_t depth) {
    const Term *outer = expander->use;
    expander->use = use;
    result = expand(expander, result, depth + 1);
    expander->use = outer;
    return result;
}

// A copy of the term with its arguments expanded; NULL if none of them changes.
static Term *expand_arguments(Expander *expander, const Term *term, uint32_t depth) {
    Pool *pool = expander->reader->pool;
    Term *copy = NULL;
    for (uint32_t i = 0; i < term->arity && !expander->failed; i++) {
        Term *argument = expand(expander, term->arguments[i], depth + 1);
        if (!copy && argument != term->arguments[i]) {
            copy = copy_without_arguments(expander, term);
            FOR_INDEX (j, i)
                term_append(pool, copy, term->arguments[j]);
        }
        if (copy)
            term_append(pool, copy, argument);
    }
    return expander->failed ? NULL : copy;
}

static Term *expand(Expander *expander, Term *term, uint32_t depth) {
    // A macro that repeats an argument shares it, so visits are counted and not only new terms.
    *expander->terms_made += term->span.expansion || expander->use;
    if (!within_limits(expander, term, depth))
        return term;
    Term *result = rewrite(expander, term, depth);
    Term *changed = result ? NULL : expand_arguments(expander, term, depth);
    if (changed)
        result = rewrite(expander, changed, depth);
    if (result)
        return expand_result(expander, term, result, depth);
    return changed ? changed : term;
}

Term *macros_expand(Macros *macros, const Reader *reader, Term *term) {
    if (g_hash_table_size(macros->by_name) == 0)
        return term;
    // Each narrative line has its own pool and its own count of terms, as a narrative can be
    // endless.
    int64_t made_for_line = 0;
    Expander expander = {macros, reader,
                         reader->pool == macros->pool ? &macros->terms_made : &made_for_line, NULL,
                         false};
    term = expand(&expander, term, 0);
    return expander.failed ? NULL : term;
}
