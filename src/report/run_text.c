#include "report/prose.h"
#include "report/run.h"

enum { TIME_WIDTH = 5, INDENT = TIME_WIDTH + 4 };

typedef struct {
    const Description *description;
    GString *out;
    bool *is_named; // by atom, while an event is being told
} Narrator;

static GString *start_line(Narrator *narrator, const Happening *happening, const char *words) {
    append_time(narrator->out, happening->time, TIME_WIDTH);
    return g_string_append(g_string_append_c(g_string_append_c(narrator->out, ' '), ' '), words);
}

static void tell_start(Narrator *narrator, const View *view) {
    g_string_append(narrator->out, "initially\n");
    prose_fluents(narrator->out, narrator->description, view->shown, view->possible, false, INDENT);
}

static void mark_named(Narrator *narrator, const Happening *happening, bool mark) {
    FOR_INDEX (i, happening->named->len)
        narrator->is_named[indices_at(happening->named, i)] = mark;
}

// The line is repeated as typed, followed by the actions that it brought about without naming them.
static void tell_event(Narrator *narrator, const Happening *happening) {
    const Signature *signature = narrator->description->signature;
    GString *out = start_line(narrator, happening, happening->text);
    mark_named(narrator, happening, true);
    uint32_t unnamed = 0;
    FOR_INDEX (i, happening->occurrences->len) {
        Occurrence occurrence = AT(happening->occurrences, Occurrence, i);
        uint32_t constant = atom_owner(signature, occurrence.atom);
        if (narrator->is_named[occurrence.atom] ||
            !action_is_listed(narrator->description, constant,
                              occurrence.atom - constant_at(signature, constant)->first_atom, true))
            continue;
        g_string_append(g_string_append(out, unnamed++ ? ", " : "   with "),
                        occurrence.certain ? "" : "?");
        atom_print(signature, occurrence.atom, out);
    }
    mark_named(narrator, happening, false);
    if (happening->monitor)
        g_string_append_printf(out, "   (repair, for %s)", happening->monitor->label);
}

static void narrate(const Happening *happening, void *context) {
    Narrator *narrator = context;
    const Signature *signature = narrator->description->signature;
    GString *out = narrator->out;
    switch (happening->kind) {
    case HAPPENING_START:
        tell_start(narrator, happening->view);
        return;
    case HAPPENING_TRANSITION:
        tell_event(narrator, happening);
        break;
    case HAPPENING_OBSERVATION:
        g_string_append(start_line(narrator, happening, "observe "), happening->text);
        break;
    case HAPPENING_EXPECTATION:
        g_string_append(start_line(narrator, happening, "ok: "), happening->text);
        break;
    case HAPPENING_ANSWER:
        g_string_append(start_line(narrator, happening, "why "), happening->text);
        break;
    case HAPPENING_FAILURE:
        g_string_append(start_line(narrator, happening, "FAIL: "), happening->text);
        break;
    case HAPPENING_VERDICT:
    case HAPPENING_NO_REPAIR:
        append_instance(start_line(narrator, happening, "monitor "), signature, happening);
        g_string_append(g_string_append(out, ": "), happening->kind == HAPPENING_VERDICT
                                                        ? monitor_verdict_name(happening->verdict)
                                                        : "no repair is executable");
        break;
    default:
        return;
    }
    g_string_append_c(out, '\n');
    if (happening->kind == HAPPENING_TRANSITION || happening->kind == HAPPENING_OBSERVATION)
        prose_fluents(out, narrator->description, happening->view->changed,
                      happening->view->possible, true, INDENT);
    if (happening->conflict)
        prose_conflict(out, happening->conflict, INDENT);
    if (happening->reasons)
        prose_reasons(out, happening->reasons, INDENT);
}

RunReport run_report_text(Pool *pool, const Description *description, GString *out) {
    Narrator *narrator = POOL_NEW(pool, Narrator);
    *narrator =
        (Narrator){description, out, POOL_MANY(pool, bool, atom_count(description->signature))};
    return (RunReport){narrate, narrator};
}
