// Traces as narratives.
#include "report/check.h"
#include "theory/next_state.h"

enum { LINE_WIDTH = 100 };

typedef struct {
    GString *out;
    const System *system;
    const Trace *trace;
    bool *is_exogenous; // by constant: an action that does not occur unless it is named
    bool *is_open;      // by constant: the laws may leave its next value open
} Narration;

static void append_comment(GString *out, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line && (line[1] || **line); line++)
        g_string_append_printf(out, "%s%s\n", **line == '%' ? "" : "% ", *line);
}

// The fluents that the first state has, or that a later one has anew or by choice.
static void append_state(const Narration *narration, uint32_t step, const char *opening) {
    GString *out = narration->out;
    const uint32_t *now = trace_step(narration->trace, step);
    size_t line_start = out->len;
    FOR_VALUE (Var, variable, narration->system->variables) {
        uint32_t constant = variable.constant;
        if (variable.lifetime == PER_EVENT ||
            (step > 0 && !narration->is_open[constant] &&
             now[constant] == trace_step(narration->trace, step - 1)[constant]))
            continue;
        g_autofree char *atom =
            atom_text(narration->system->theory->signature, variable.first_atom + now[constant]);
        if (out->len > line_start && out->len - line_start + strlen(atom) + 3 > LINE_WIDTH)
            line_start = g_string_append_c(out, '\n')->len;
        g_string_append(g_string_append(out, out->len == line_start ? opening : " & "), atom);
    }
    if (out->len > line_start)
        g_string_append_c(out, '\n');
}

// The actions that the laws derive are left to them.
static void append_event(const Narration *narration, uint32_t step) {
    const Signature *signature = narration->system->theory->signature;
    GString *out = narration->out;
    size_t start = out->len;
    FOR_VALUE (Var, variable, narration->system->variables) {
        uint32_t position = trace_step(narration->trace, step)[variable.constant];
        if (variable.lifetime == PER_EVENT &&
            (position != constant_null(signature, variable.constant) ||
             !narration->is_exogenous[variable.constant]))
            atom_print(signature, variable.first_atom + position,
                       g_string_append(out, out->len > start ? ", " : ""));
    }
    g_string_append(out, out->len > start ? "\n" : "true\n");
}

static bool starts_initially(const System *system, const Trace *trace) {
    g_autoptr(Pool) scratch = pool_new();
    Moment first = {.positions = trace_step(trace, 0)};
    return fold_lit(moment_evaluator(scratch, system, &first), system->initial) == LIT_TRUE;
}

static void append_trace(const Narration *narration) {
    GString *out = narration->out;
    const Trace *trace = narration->trace;
    // If time passed, a timer could fire between the events.
    bool has_timers = narration->system->theory->description->timers->len > 0;
    if (!starts_initially(narration->system, trace))
        append_comment(
            out, "The first state is not one of ':- initially'; replay this with --no-initially.");
    append_state(narration, 0, "initially ");
    FOR_INDEX (step, trace->length) {
        uint32_t stamp = has_timers ? 1 : step + 1;
        if (step == trace->loop)
            append_comment(out, "The events from here on are repeated for ever.");
        g_string_append_printf(out, "%u ", stamp);
        append_event(narration, step);
        g_autofree char *opening = g_strdup_printf("%u observe ", stamp);
        append_state(narration, step + 1, opening);
    }
    if (trace->loop == trace->length)
        append_comment(out, "This is a dead end.");
}

static Narration narration_new(Pool *pool, const System *system) {
    const Theory *theory = system->theory;
    uint32_t constants = constant_count(theory->signature);
    Narration narration = {pool_text(pool), system, NULL, POOL_MANY(pool, bool, constants),
                           POOL_MANY(pool, bool, constants)};
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->atom != ATOM_FALSE && rule_is_exogeneity(theory, rule))
            narration.is_exogenous[atom_owner(theory->signature, rule->atom)] = true;
    }
    const NextState *next_state = next_state_new(pool, system);
    FOR_VALUE (OpenPart, part, next_state->open)
        narration.is_open[system_variable(system, part.variable).constant] = true;
    return narration;
}

void check_narrative_entry(GString *out, const Description *description, const System *system,
                           const Result *result) {
    g_autoptr(Pool) scratch = pool_new();
    GString *verdict = pool_text(scratch);
    Result without_traces = *result;
    without_traces.traces = pool_list(scratch);
    check_text_entry(verdict, description, &without_traces);
    if (result->bindings->len > 0)
        prose_bindings(g_string_append(verdict, "     "), description->signature->reader.values,
                       result->bindings);
    append_comment(out, verdict->str);
    if (result->traces->len == 0)
        return;
    Narration narration = narration_new(scratch, system);
    bool has_narrative = false;
    FOR_EACH (const Trace, trace, result->traces) {
        narration.trace = trace;
        g_string_truncate(narration.out, 0);
        append_trace(&narration);
        check_narrative_join(out, narration.out->str, &has_narrative);
    }
}

void check_narrative_join(GString *out, const char *entry, bool *has_narrative) {
    bool is_narrative = g_regex_match_simple("^[^%]", entry, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    if (is_narrative && *has_narrative) {
        append_comment(out, "A file replays one trace, so the next is only a comment.");
        append_comment(out, entry);
    } else {
        g_string_append(out, entry);
    }
    *has_narrative |= is_narrative;
}
