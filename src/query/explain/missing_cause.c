// Describes a conflict that comes from universal causation: whatever is true must have a cause, and
// no law gives this constant's value one. The text suggests the likely remedy.
#include "query/explain.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NAMED_VALUES = 4, MOST_NAMED_LAWS = 3 };

static const char *missing_word(Kind kind, bool in_transition) {
    if (kind == KIND_SIMPLE_FLUENT && in_transition)
        return "inertial";
    return kind == KIND_ACTION || kind == KIND_RIGID ? "exogenous' or 'default" : "default";
}

// A default, inertia and exogeneity are all defeasible rules.
static bool has_default(const Theory *theory, uint32_t constant) {
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->defeasible && atom_owner(theory->signature, rule->atom) == constant)
            return true;
    }
    return false;
}

static bool has_atom(const GArray *atoms, uint32_t atom) {
    return atoms->len > 0 && bsearch(&atom, atoms->data, atoms->len, sizeof atom, compare_indices);
}

// Cites the laws that can cause one of the atoms, but do not fire here.
static void append_causing_laws(GString *out, const Theory *theory, const GArray *atoms) {
    g_autoptr(GPtrArray) laws = g_ptr_array_new();
    for (uint32_t i = 0; i < theory->rules->len && laws->len <= MOST_NAMED_LAWS; i++) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (!rule->law->implied && has_atom(atoms, rule->atom) &&
            !g_ptr_array_find(laws, rule->law, NULL))
            list_add(laws, rule->law);
    }
    FOR_INDEX (i, MIN(laws->len, MOST_NAMED_LAWS)) {
        Span span = span_as_typed(((const Law *)laws->pdata[i])->span);
        g_string_append_printf(out, "%s%s:%" PRIu64, i ? ", " : " (see ", span.source->name,
                               span_position(span).line);
    }
    if (laws->len > 0)
        g_string_append(out, laws->len > MOST_NAMED_LAWS ? ", ...)" : ")");
}

static void append_subject(GString *out, const Signature *signature, MissingCause missing,
                           bool every_value) {
    g_autofree char *name = constant_text(signature, missing.constant);
    if (every_value || missing.atoms->len > MOST_NAMED_VALUES) {
        g_string_append_printf(out, "a value for %s%s", name, every_value ? "" : " that would do");
        return;
    }
    FOR_INDEX (i, missing.atoms->len) {
        g_string_append(out, i ? " or " : "");
        atom_print(signature, indices_at(missing.atoms, i), out);
    }
    g_string_append(out, " here");
}

const char *missing_cause_text(Pool *pool, const Theory *theory, MissingCause missing) {
    g_assert(missing.atoms->len <= constant_size(theory->signature, missing.constant));
    const Signature *signature = theory->signature;
    const Family *family = constant_at(signature, missing.constant)->family;
    bool every_value = missing.atoms->len == constant_size(signature, missing.constant);
    GString *text = g_string_append(pool_text(pool), "nothing causes ");
    append_subject(text, signature, missing, every_value);
    if (kind_is_additive(family->kind))
        g_string_append(text, every_value ? ", as its sum falls outside its domain" : "");
    else if (missing.in_narrative && family->kind == KIND_EXOGENOUS_ACTION)
        g_string_append(text, " (the line does not name it)");
    else if (every_value || !has_default(theory, missing.constant))
        g_string_append_printf(text, " (is '%s' missing?)",
                               missing_word(family->kind, missing.in_transition));
    else
        append_causing_laws(text, theory, missing.atoms);
    if (missing.alike > 0)
        g_string_append_printf(text, "; likewise %u more of '%s'", missing.alike, family->name);
    return text->str;
}
