// The report of `--stats`: times, sizes, and the laws with the most instances.
#include "report/check.h"

enum { LAWS_LISTED = 5, LONGEST_LAW = 70 };

static int by_instances(gconstpointer left, gconstpointer right, gpointer theory) {
    const uint64_t *instances = ((const Theory *)theory)->instances;
    uint64_t first = instances[(*(const Law *const *)left)->index];
    uint64_t second = instances[(*(const Law *const *)right)->index];
    return (first < second) - (first > second);
}

static void append_sizes(GString *out, const Theory *theory, const System *system) {
    uint32_t fixed = 0;
    uint32_t actions = 0;
    FOR_INDEX (constant, constant_count(theory->signature))
        fixed += theory->fixed[constant] != NO_INDEX;
    g_string_append_printf(
        out,
        "sizes\n  %u constants (%u fixed by the laws), %u atoms\n  %u ground rules, %u gates\n",
        constant_count(theory->signature), fixed, atom_count(theory->signature), theory->rules->len,
        circuit_size(theory->circuit));
    if (!system)
        return;
    FOR_VALUE (Var, variable, system->variables)
        actions += variable.lifetime == PER_EVENT;
    g_string_append_printf(out, "  %u state variables, %u action variables\n",
                           system->variables->len - actions, actions);
}

static void append_choice(GString *out, StepperChoice choice) {
    g_string_append_printf(out, "stepper\n  %s: ", choice.is_lifted ? "lifted" : "ground");
    if (choice.reason.span.source) {
        append_place(out, span_as_typed(choice.reason.span));
        g_string_append(out, ": ");
    }
    g_string_append_printf(out, "%s\n",
                           choice.is_forced ? "as --stepper says"
                           : choice.is_lifted
                               ? "every law helps to determine one successor, stratum by stratum"
                               : choice.reason.what);
}

void statistics_report(GString *out, const GArray *stages, StepperChoice choice,
                       const Theory *theory, const System *system) {
    g_string_append(out, "time\n");
    FOR_VALUE (Stage, stage, stages)
        g_string_append_printf(out, "  %8.3f s  %s\n", stage.seconds, stage.name);
    if (choice.is_made)
        append_choice(out, choice);
    if (!theory)
        return;
    append_sizes(out, theory, system);
    g_autoptr(GPtrArray) laws = g_ptr_array_copy(theory->description->laws, NULL, NULL);
    g_ptr_array_sort_with_data(laws, by_instances, (Theory *)theory);
    g_string_append(out, "laws with the most ground instances\n");
    FOR_INDEX (i, MIN(laws->len, LAWS_LISTED)) {
        const Law *law = laws->pdata[i];
        g_autofree char *text = span_quote(span_as_typed(law->span));
        g_autofree char *start =
            g_utf8_substring(text, 0, MIN(LONGEST_LAW, g_utf8_strlen(text, -1)));
        g_string_append_printf(out, "  %10" G_GUINT64_FORMAT "  ", theory->instances[law->index]);
        append_place(out, span_as_typed(law->span));
        g_string_append_printf(out, ": %s%s\n", start, strlen(start) < strlen(text) ? "..." : "");
    }
}
