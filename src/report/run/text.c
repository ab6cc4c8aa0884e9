#include "report/common.h"
#include "report/run/run.h"

enum { TIME_WIDTH = 5, INDENT = TIME_WIDTH + 4 };

typedef struct {
    const Description *description;
    GString *out;
    bool *is_named; // by atom, while an event is being told
} Narrator;

static GString *start_line(Narrator *narrator, const RunItem *item, const char *words) {
    append_time(narrator->out, item->time, TIME_WIDTH);
    return g_string_append(g_string_append_c(g_string_append_c(narrator->out, ' '), ' '), words);
}

static void tell_start(Narrator *narrator, const View *view) {
    g_string_append(narrator->out, "initially\n");
    prose_fluents(narrator->out, narrator->description, view->shown, view->possible, false, INDENT);
}

static void mark_named(Narrator *narrator, const RunItem *item, bool mark) {
    FOR_INDEX (i, item->named->len)
        narrator->is_named[indices_at(item->named, i)] = mark;
}

// The line is repeated as typed, followed by the actions that it brought about without naming them.
static void tell_event(Narrator *narrator, const RunItem *item) {
    const Signature *signature = narrator->description->signature;
    GString *out = start_line(narrator, item, item->text);
    mark_named(narrator, item, true);
    uint32_t unnamed = 0;
    FOR_INDEX (i, item->occurrences->len) {
        Occurrence occurrence = AT(item->occurrences, Occurrence, i);
        uint32_t constant = atom_owner(signature, occurrence.atom);
        if (narrator->is_named[occurrence.atom] ||
            !action_is_listed(narrator->description, constant,
                              occurrence.atom - constant_at(signature, constant)->first_atom, true))
            continue;
        g_string_append(g_string_append(out, unnamed++ ? ", " : "   with "),
                        occurrence.certain ? "" : "?");
        atom_print(signature, occurrence.atom, out);
    }
    mark_named(narrator, item, false);
    if (item->monitor)
        g_string_append_printf(out, "   (repair, for %s)", item->monitor->label);
}

static void narrate(const RunItem *item, void *context) {
    Narrator *narrator = context;
    const Signature *signature = narrator->description->signature;
    GString *out = narrator->out;
    switch (item->kind) {
    case ITEM_START:
        tell_start(narrator, item->view);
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
    case ITEM_FAILURE:
        g_string_append(start_line(narrator, item, "FAIL: "), item->text);
        break;
    case ITEM_VERDICT:
    case ITEM_NO_REPAIR:
        append_instance(start_line(narrator, item, "monitor "), signature, item);
        g_string_append(g_string_append(out, ": "), item->kind == ITEM_VERDICT
                                                        ? monitor_verdict_name(item->verdict)
                                                        : "no repair is executable");
        break;
    default:
        return;
    }
    g_string_append_c(out, '\n');
    if (item->kind == ITEM_TRANSITION || item->kind == ITEM_OBSERVATION)
        prose_fluents(out, narrator->description, item->view->changed, item->view->possible, true,
                      INDENT);
    if (item->conflict)
        prose_conflict(out, item->conflict, INDENT);
    if (item->reasons)
        prose_reasons(out, item->reasons, INDENT);
}

RunReport run_report_text(Pool *pool, const Description *description, GString *out) {
    Narrator *narrator = POOL_NEW(pool, Narrator);
    *narrator =
        (Narrator){description, out, POOL_MANY(pool, bool, atom_count(description->signature))};
    return (RunReport){narrate, narrator};
}
