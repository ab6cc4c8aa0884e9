#include "report/common/prose.h"

#include "report/common/grouping.h"

enum { LINE_WIDTH = 100 };

void prose_values(GString *out, const Signature *signature, uint32_t constant,
                  const bool *possible) {
    const Constant *owner = constant_at(signature, constant);
    size_t start = out->len;
    uint32_t count = 0;
    FOR_INDEX (position, sort_size(owner->domain)) {
        if (!possible[position])
            continue;
        g_string_append(out, count++ ? "," : "");
        value_print(signature->reader.values, sort_member(owner->domain, position), out);
    }
    if (count > 1)
        g_string_append_c(g_string_insert_c(out, (gssize)start, '{'), '}');
}

static bool same_values(const Signature *signature, uint32_t left, uint32_t right,
                        const bool *possible) {
    const Constant *first = constant_at(signature, left);
    const Constant *second = constant_at(signature, right);
    return first->domain == second->domain &&
           memcmp(possible + first->first_atom, possible + second->first_atom,
                  sort_size(first->domain)) == 0;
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
    while (gap-- > 0)
        g_string_append_c(out, ' ');
    g_string_append(g_string_append(g_string_append(out, prefix), word), suffix);
}

// `alike` are constants of one family with the same possible values.
static void add_alike(Paragraph *paragraph, const Signature *signature, const GArray *alike,
                      const bool *possible, bool as_changes) {
    uint32_t first = indices_at(alike, 0);
    const bool *values = possible + constant_at(signature, first)->first_atom;
    g_autoptr(GString) suffix = g_string_new(NULL);
    const char *prefix = "";
    if (!constant_is_boolean(signature, first))
        prose_values(g_string_append_c(suffix, '='), signature, first, values);
    else if (values[0])
        prefix = values[1] ? "?" : "-";
    else if (as_changes)
        prefix = "+";
    g_autoptr(GPtrArray) words = group_constants(signature, alike);
    FOR_EACH (const char, word, words)
        add_word(paragraph, prefix, word, suffix->str);
}

static bool is_listed(const Description *description, uint32_t index, const bool *possible) {
    const Constant *constant = constant_at(description->signature, index);
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (possible[constant->first_atom + position] &&
            description->display.listed[constant->first_atom + position])
            return true;
    }
    return false;
}

void prose_fluents(GString *out, const Description *description, const GArray *constants,
                   const bool *possible, bool as_changes, int indent) {
    if (constants->len == 0)
        return;
    const Signature *signature = description->signature;
    Paragraph paragraph = {out, indent, 0};
    g_autofree bool *done = g_new0(bool, constants->len);
    g_autoptr(GArray) alike = indices_new();
    FOR_INDEX (i, constants->len) {
        uint32_t first = indices_at(constants, i);
        const Family *family = constant_at(signature, first)->family;
        if (done[i] || (!as_changes && !is_listed(description, first, possible)))
            continue;
        alike->len = 0;
        for (uint32_t j = i; j < constants->len &&
                             constant_at(signature, indices_at(constants, j))->family == family;
             j++) {
            uint32_t other = indices_at(constants, j);
            if (done[j] || !same_values(signature, first, other, possible) ||
                (!as_changes && !is_listed(description, other, possible)))
                continue;
            done[j] = true;
            indices_add(alike, other);
        }
        add_alike(&paragraph, signature, alike, possible, as_changes);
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
                   constant_at(description->signature, index)->first_atom + positions[index], out);
    }
    g_string_append(out, count ? "" : "(no action)");
}

static void add_state(GString *out, const Description *description, const uint32_t *before,
                      const uint32_t *now, int indent) {
    const Signature *signature = description->signature;
    g_autofree bool *possible = g_new0(bool, atom_count(signature) + 1);
    g_autoptr(GArray) constants = indices_new();
    FOR_INDEX (index, constant_count(signature)) {
        possible[constant_at(signature, index)->first_atom + now[index]] = true;
        if (fluent_is_shown(description, index) && (!before || before[index] != now[index]))
            indices_add(constants, index);
    }
    prose_fluents(out, description, constants, possible, before != NULL, indent);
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
    FOR_INDEX (i, conflict->parts->len) {
        ConflictPart part = AT(conflict->parts, ConflictPart, i);
        g_string_append_printf(out, "%*s", indent + 2, "");
        if (part.span.source)
            append_place(out, part.span);
        g_string_append_printf(out, "%s: %s\n", part.span.source ? "" : "the state", part.text);
    }
}

void prose_reasons(GString *out, const GArray *reasons, int indent) {
    FOR_INDEX (i, reasons->len) {
        Reason reason = AT(reasons, Reason, i);
        g_string_append_printf(out, "%*s", indent + 2 * (int)reason.depth, "");
        if (reason.place.source)
            append_place(out, reason.place);
        g_string_append_printf(out, "%s%s\n", reason.place.source ? ": " : "", reason.text);
    }
}
