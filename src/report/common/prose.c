// States, events, changes and explanations as text, for both `check` and `run`.

#include "base/append.h"
#include "report/common.h"

enum { LINE_WIDTH = 100 };

void prose_values(GString *out, const Signature *signature, const FluentValues *fluent) {
    FOR_INDEX (i, fluent->count) {
        if (fluent->count > 1)
            g_string_append_c(out, i ? ',' : '{');
        value_print(signature->reader.values, fluent_value(fluent, i), out);
    }
    if (fluent->count > 1)
        g_string_append_c(out, '}');
}

static bool same_values(const Signature *signature, const FluentValues *left,
                        const FluentValues *right) {
    bool same = left->count == right->count && ground_domain(signature, left->constant) ==
                                                   ground_domain(signature, right->constant);
    for (uint32_t i = 0; same && i < left->count; i++)
        same = fluent_value(left, i) == fluent_value(right, i);
    return same;
}

typedef struct {
    GString *out;
    int indent;
    size_t line_start; // 0: no line is open
} Paragraph;

static void end_line(Paragraph *paragraph) {
    if (paragraph->line_start)
        g_string_append_c(paragraph->out, '\n');
    paragraph->line_start = 0;
}

static void add_word(Paragraph *paragraph, const char *prefix, const char *word,
                     const char *suffix) {
    GString *out = paragraph->out;
    if (paragraph->line_start &&
        out->len - paragraph->line_start + strlen(word) + strlen(suffix) + 5 > LINE_WIDTH)
        end_line(paragraph);
    int gap = paragraph->line_start ? 2 : paragraph->indent;
    paragraph->line_start = paragraph->line_start ? paragraph->line_start : out->len + 1;
    append_spaces(out, (size_t)gap);
    g_string_append(g_string_append(g_string_append(out, prefix), word), suffix);
}

// Of a Boolean fluent.
static const char *sign_of(const FluentValues *fluent, bool as_changes) {
    if (fluent->first == VALUE_FALSE)
        return fluent->count > 1 ? "?" : "-";
    return as_changes ? "+" : "";
}

// `alike` are the constants of one family that have the same possible values as `first`.
static void add_alike(Paragraph *paragraph, const Signature *signature, const GArray *alike,
                      const FluentValues *first, bool as_changes) {
    g_autoptr(GString) suffix = g_string_new(NULL);
    const char *prefix = "";
    if (ground_domain(signature, first->constant) != signature->boolean)
        prose_values(g_string_append_c(suffix, '='), signature, first);
    else
        prefix = sign_of(first, as_changes);
    g_autoptr(GPtrArray) words = group_constants(signature, alike);
    FOR_EACH (const char, word, words)
        add_word(paragraph, prefix, word, suffix->str);
}

static bool is_listed(const Description *description, const FluentValues *fluent) {
    FOR_INDEX (i, fluent->count) {
        if (display_lists(&description->display, fluent->constant, fluent_value(fluent, i)))
            return true;
    }
    return false;
}

// Most events change one fluent, which needs neither grouping nor wrapping.
static void append_only_change(GString *out, const Signature *signature, const FluentValues *fluent,
                               int indent) {
    bool is_boolean = ground_domain(signature, fluent->constant) == signature->boolean;
    append_spaces(out, (size_t)indent);
    if (is_boolean)
        g_string_append_c(out, *sign_of(fluent, true));
    ground_print(signature, fluent->constant, out);
    if (!is_boolean)
        prose_values(g_string_append_c(out, '='), signature, fluent);
    g_string_append_c(out, '\n');
}

void prose_fluents(GString *out, const Description *description, const GArray *fluents,
                   bool as_changes, int indent) {
    if (fluents->len == 0)
        return;
    if (fluents->len == 1 && as_changes) {
        append_only_change(out, description->signature, &AT(fluents, FluentValues, 0), indent);
        return;
    }
    Paragraph paragraph = {out, indent, 0};
    g_autofree bool *done = g_new0(bool, fluents->len);
    g_autoptr(GArray) alike = ARRAY_OF(Ground);
    FOR_INDEX (i, fluents->len) {
        const FluentValues *first = &AT(fluents, FluentValues, i);
        if (done[i] || (!as_changes && !is_listed(description, first)))
            continue;
        alike->len = 0;
        for (uint32_t j = i; j < fluents->len &&
                             AT(fluents, FluentValues, j).constant.family == first->constant.family;
             j++) {
            const FluentValues *other = &AT(fluents, FluentValues, j);
            if (done[j] || !same_values(description->signature, first, other) ||
                (!as_changes && !is_listed(description, other)))
                continue;
            done[j] = true;
            g_array_append_val(alike, other->constant);
        }
        add_alike(&paragraph, description->signature, alike, first, as_changes);
    }
    end_line(&paragraph);
}

void prose_event(GString *out, const Description *description, const uint32_t *positions,
                 const char *separator) {
    uint32_t count = 0;
    FOR_INDEX (index, constant_count(description->signature)) {
        if (!action_is_listed(description, index, positions[index], true))
            continue;
        g_string_append(out, count++ ? separator : "");
        atom_print(description->signature,
                   constant_atom(description->signature, index, positions[index]), out);
    }
    g_string_append(out, count ? "" : "(no action)");
}

static void add_state(GString *out, const Description *description, const uint32_t *before,
                      const uint32_t *now, int indent) {
    const Signature *signature = description->signature;
    g_autoptr(GArray) fluents = ARRAY_OF(FluentValues);
    FOR_INDEX (index, constant_count(signature)) {
        FluentValues fluent = {ground_at(signature, index), 1,
                               sort_member(constant_at(signature, index)->domain, now[index]),
                               .all = NULL};
        if (fluent_is_shown(description, index) && (!before || before[index] != now[index]))
            g_array_append_val(fluents, fluent);
    }
    prose_fluents(out, description, fluents, before != NULL, indent);
}

void prose_bindings(GString *out, const Values *values, const GArray *bindings) {
    FOR_INDEX (i, bindings->len) {
        g_string_append_printf(out, "%s%s=", i ? ", " : " with ", AT(bindings, NamedValue, i).name);
        value_print(values, AT(bindings, NamedValue, i).value, out);
    }
}

void prose_trace(GString *out, const Description *description, const Trace *trace, int indent) {
    int width = 1;
    for (uint32_t rest = trace->length; rest >= 10; rest /= 10)
        width++;
    g_string_append_printf(out, "%*s%*u: the first state\n", indent, "", width, 0U);
    add_state(out, description, NULL, trace_step(trace, 0), indent + width + 4);
    FOR_INDEX (step, trace->length) {
        g_string_append_printf(out, "%*s%*u: ", indent, "", width, step + 1);
        prose_event(out, description, trace_step(trace, step), ", ");
        g_string_append_c(out, '\n');
        add_state(out, description, trace_step(trace, step), trace_step(trace, step + 1),
                  indent + width + 4);
    }
    if (trace->loop == trace->length)
        g_string_append_printf(out, "%*sthis is a dead end, which loops on itself\n", indent, "");
    else if (trace->loop != NO_INDEX)
        g_string_append_printf(out, "%*sthis is state %u again, and the loop goes on for ever\n",
                               indent, "", trace->loop);
}

void prose_conflict(GString *out, const Conflict *conflict, int indent) {
    g_string_append_printf(out, "%*sthese cannot all hold in a path of length %u%s:\n", indent, "",
                           conflict->length, conflict->minimal ? "" : " (fewer may do)");
    FOR_VALUE (ConflictPart, part, conflict->parts) {
        g_string_append_printf(out, "%*s", indent + 2, "");
        if (part.span.source)
            append_place(out, part.span);
        g_string_append_printf(out, "%s: %s\n", part.span.source ? "" : "the state", part.text);
    }
}

void prose_reasons(GString *out, const GArray *reasons, int indent) {
    FOR_VALUE (Reason, reason, reasons) {
        g_string_append_printf(out, "%*s", indent + 2 * (int)reason.depth, "");
        if (reason.place.source)
            append_place(out, reason.place);
        g_string_append_printf(out, "%s%s\n", reason.place.source ? ": " : "", reason.text);
    }
}
