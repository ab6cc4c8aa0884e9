#include "front/signature/undeclared.h"
#include "base/spelling.h"

static bool report_wrong_arity(const Signature *signature, const Term *term) {
    FOR_INDEX (arity, MOST_ARGUMENTS + 1) {
        const Name *name = signature_find(signature, term->name, arity);
        if (!name || name->has_error)
            continue;
        report_error(signature->reader.diagnostics, term->span,
                     "expected %u argument%s for '%s', found %u", name->arity,
                     name->arity == 1 ? "" : "s", term->name, term->arity);
        report_declaration(signature->reader.diagnostics, name->span, name->text);
        return true;
    }
    return false;
}

static const char *typed_name(Pool *pool, const char *name) {
    GString *text = pool_text(pool);
    name_print(name, text);
    return text->str;
}

// The name of a declared sort that is part of `sort`, since only those can be given objects: for
// `agent+none` it is `agent`.
static const char *declared_sort_within(Pool *pool, const Signature *signature, const Sort *sort) {
    const Sort *largest = NULL;
    FOR_EACH (const Sort, candidate, signature->sorts) {
        if (candidate == sort || (sort && g_str_has_prefix(sort->name, candidate->name) &&
                                  g_str_equal(sort->name + strlen(candidate->name), "+none")))
            return typed_name(pool, candidate->name);
        if (sort && sort_size(candidate) > (largest ? sort_size(largest) : 0) &&
            sort_includes(sort, candidate))
            largest = candidate;
    }
    return largest ? typed_name(pool, largest->name) : "SORT";
}

static const char *sort_text(Pool *pool, const Signature *signature, const Sort *sort) {
    if (!sort || signature_sort(signature, sort->name) == sort || strchr(sort->name, ' '))
        return declared_sort_within(pool, signature, sort);
    return sort->name;
}

// The sort of a variable, or the smallest that has an object.
static const Sort *sort_of_argument(const Signature *signature, const Term *argument) {
    const VariableDeclaration *variable =
        signature_variable(signature, argument->name, argument->span.source);
    if (variable)
        return variable->sort;
    const Sort *smallest = NULL;
    const Name *name = signature_lookup(signature, argument);
    if (argument->kind != TERM_NUMBER && !(name && name->is_object))
        return NULL;
    Value value = term_value(signature->reader.values, argument);
    FOR_EACH (const Sort, sort, signature->sorts) {
        if (sort_has(sort, value) && (!smallest || sort_size(sort) < sort_size(smallest)))
            smallest = sort;
    }
    return smallest;
}

static char *declaration_to_add(const Signature *signature, const Term *term, Wanted wanted,
                                const Sort *sort) {
    g_autoptr(Pool) scratch = pool_new();
    GString *declared = pool_text(scratch);
    name_print(term->name, declared);
    bool is_quoted = declared->str[0] == '\'' ||
                     (term->span.source && term->span.source->text[term->span.start] == '\'');
    FOR_INDEX (i, term->arity)
        g_string_append_printf(
            declared, "%c%s%s", i ? ',' : '(',
            sort_text(scratch, signature, sort_of_argument(signature, term->arguments[i])),
            i + 1 == term->arity ? ")" : "");
    if (wanted == WANTED_FORMULA || wanted == WANTED_ACTION)
        return g_strdup_printf(":- constants %s :: %s.", declared->str,
                               wanted == WANTED_ACTION ? "exogenousAction" : "inertialFluent");
    if (wanted == WANTED_VARIABLE ||
        (wanted == WANTED_TERM && term->arity == 0 && !is_quoted && g_ascii_isupper(term->name[0])))
        return g_strdup_printf(":- variables %s :: %s.", declared->str,
                               sort_text(scratch, signature, sort));
    return g_strdup_printf(":- objects %s :: %s.", declared->str,
                           declared_sort_within(scratch, signature, sort));
}

// Whether `key` is reported for the first time, and the error would be shown. Takes over `key`.
static bool first_mention(const Signature *signature, char *key) {
    const Diagnostics *diagnostics = signature->reader.diagnostics;
    return g_hash_table_add(diagnostics->undeclared, key) && !diagnostics_at_cap(diagnostics);
}

void report_undeclared(const Signature *signature, const Term *term, Wanted wanted,
                       const Sort *sort) {
    if (report_wrong_arity(signature, term) || !first_mention(signature, g_strdup(term->name)))
        return;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    // Of names that are equally near, a variable is the least likely to be meant.
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (uint32_t i = signature->names->len; i-- > 0;) {
        const Name *name = signature->names->pdata[i];
        bool fits = wanted == WANTED_TERM || wanted == WANTED_OBJECT ||
                    (wanted == WANTED_VARIABLE ? name->variables != NULL : name->family != NULL);
        if (fits && name->arity == term->arity)
            list_add(name->variables ? variables : candidates, name->text);
    }
    for (uint32_t i = variables->len; i-- > 0;)
        list_add(candidates, variables->pdata[i]);
    list_add(candidates, NULL);
    g_autofree char *spelling = spelling_hint(term->name, (const char *const *)candidates->pdata);
    g_autofree char *declaration = declaration_to_add(signature, term, wanted, sort);
    bool is_option = term->span.source && g_str_has_prefix(term->span.source->name, "--");
    g_autofree char *hint = NULL;
    if (is_option)
        hint = g_strdup(spelling ? spelling : "expected a constant of the spec");
    else if (spelling)
        hint = g_strdup_printf("%s If not, add: %s", spelling, declaration);
    else
        hint = g_strdup_printf("expected a declaration such as: %s", declaration);
    report_error_with_hint(signature->reader.diagnostics, term->span, hint, "'%s' is not declared",
                           term->name);
}

void report_undeclared_sort(const Signature *signature, const Term *term) {
    if (!first_mention(signature, g_strdup_printf("sort %s", term->name)))
        return;
    Diagnostics *diagnostics = signature->reader.diagnostics;
    if (g_str_equal(term->name, "externalFluent") || g_str_equal(term->name, "externalAction")) {
        report_error_with_hint(diagnostics, term->span,
                               "declare an ordinary constant, and give its values in a narrative",
                               "Cplus2ASP's '%s' is not supported", term->name);
        return;
    }
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH (const Sort, sort, signature->sorts)
        list_add(candidates, sort->name);
    FOR_INDEX (kind, KIND_COUNT)
        list_add(candidates, kind_name(kind));
    list_add(candidates, "boolean");
    list_add(candidates, NULL);
    g_autoptr(Pool) scratch = pool_new();
    g_autofree char *spelling = spelling_hint(term->name, (const char *const *)candidates->pdata);
    const char *declaration = pool_printf(scratch, "expected a declaration such as: :- sorts %s.",
                                          typed_name(scratch, term->name));
    if (spelling)
        report_error_with_hint(diagnostics, term->span, spelling,
                               "'%s' is not declared as a sort or kind", term->name);
    else
        report_error_with_hint(diagnostics, term->span, declaration,
                               "the sort '%s' is not declared", term->name);
}
