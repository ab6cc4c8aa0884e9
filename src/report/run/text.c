#include "base/append.h"
#include "report/run/positions.h"
#include "report/run/run.h"

enum { TIME_WIDTH = 5, INDENT = TIME_WIDTH + 4 };

typedef struct {
    const Description *description;
    GString *out;
    Positions *positions; // NULL: every shown fluent is listed
} Narrator;

static GString *start_line(Narrator *narrator, const RunItem *item, const char *words) {
    time_print(narrator->out, item->time, item->on_clock, TIME_WIDTH);
    return append_text(append_text(narrator->out, "  "), words);
}

// The line is repeated as typed, followed by the actions that it brought about without naming them.
static void tell_event(Narrator *narrator, const RunItem *item) {
    GString *out = start_line(narrator, item, item->text);
    append_triggered(out, narrator->description, item, "   with ");
    if (item->monitor)
        g_string_append_printf(out, "   (repair, for %s)", item->monitor->label);
    if (item->by_timer)
        g_string_append(out, "   (timer)");
}

static void tell_fluents(const Narrator *narrator, const GArray *fluents, bool as_changes) {
    if (narrator->positions)
        positions_prose(narrator->positions, narrator->out, fluents, as_changes, INDENT);
    else
        prose_fluents(narrator->out, narrator->description, fluents, as_changes, INDENT);
}

// Those of a transition stand under its event. Any other has a line with its time.
static void tell_breaches(Narrator *narrator, const RunItem *item) {
    FOR_ELEMENT (const Breach, breach, item->breaches) {
        size_t first = 0;
        if (item->kind == ITEM_BREACHES) {
            first = strcspn(breach->text, "\n");
            append_bytes(start_line(narrator, item, ""), breach->text, first);
            if (item->line)
                g_string_append_printf(narrator->out, ", line %" G_GINT64_FORMAT, item->line);
            g_string_append_c(narrator->out, '\n');
            first += breach->text[first] != '\0';
        }
        append_lines(narrator->out, breach->text + first, INDENT);
    }
}

static void narrate(const RunItem *item, void *context) {
    Narrator *narrator = context;
    const Signature *signature = narrator->description->signature;
    GString *out = narrator->out;
    switch (item->kind) {
    case ITEM_START:
        g_string_append(out, "initially\n");
        tell_fluents(narrator, item->fluents, false);
        return;
    case ITEM_BREACHES:
        tell_breaches(narrator, item);
        return;
    case ITEM_TRANSITION:
        tell_event(narrator, item);
        break;
    case ITEM_OBSERVATION:
        g_string_append(start_line(narrator, item, "observe "), item->text);
        break;
    case ITEM_EXPECTATION:
        g_string_append(start_line(narrator, item, "ok: "), item->text);
        break;
    case ITEM_ANSWER:
        g_string_append(start_line(narrator, item, "why "), item->text);
        break;
    case ITEM_ANSWERS:
        g_string_append(start_line(narrator, item, "which "), item->text);
        break;
    case ITEM_FAILURE:
        g_string_append(start_line(narrator, item, "FAIL: "), item->text);
        break;
    case ITEM_VERDICT:
    case ITEM_NO_REPAIR:
        append_instance(start_line(narrator, item, "monitor "), signature, item);
        g_string_append(g_string_append(out, ": "), item->kind == ITEM_VERDICT
                                                        ? monitor_verdict_name(item->verdict)
                                                        : "no repair is executable");
        if (item->line)
            g_string_append_printf(out, ", line %" G_GINT64_FORMAT, item->line);
        break;
    default:
        return;
    }
    g_string_append_c(out, '\n');
    if (item->breaches)
        tell_breaches(narrator, item);
    if (item->kind == ITEM_TRANSITION || item->kind == ITEM_OBSERVATION)
        tell_fluents(narrator, item->fluents, true);
    if (item->kind == ITEM_ANSWERS)
        append_answers(out, signature, item, INDENT);
    if (item->conflict)
        prose_conflict(out, item->conflict, INDENT);
    if (item->reasons)
        prose_reasons(out, item->reasons, INDENT);
}

RunReport run_report_text(Pool *pool, const Description *description, GString *out) {
    return (RunReport){
        narrate, POOL_INIT(pool, Narrator, description, out, positions_new(pool, description))};
}
