// A run as a page: its items become the columns and notes of a timeline.
#include "base/clock.h"
#include "report/page.h"
#include "report/run/run.h"

typedef struct {
    const Description *description;
    const char *title;
    const Summary *summary;
    bool has_events;
    GString *out;

    Timeline *timeline;
    bool has_start;
    int64_t time;     // of the last column; BEFORE_ALL_TIME for the start
    GString *failure; // the text of the last item, if that is a failure
} RunPage;

static void add_column(RunPage *page, const RunItem *item, TimelineColumn column) {
    g_autoptr(GString) time = g_string_new(NULL);
    page->time = item->time;
    time_print(time, item->time, item->on_clock, 0);
    column.time = time->str;
    timeline_add_column(page->timeline, column);
}

static void add_state(RunPage *page, const RunItem *item, TimelineColumn column) {
    add_column(page, item, column);
    FOR_ELEMENT (const FluentValues, fluent, item->fluents)
        timeline_set_fluent(page->timeline, fluent);
}

static void add_transition(RunPage *page, const RunItem *item) {
    g_autoptr(GString) triggered = g_string_new(NULL);
    append_triggered(triggered, page->description, item, "");
    const char *kind = item->monitor ? "repair" : item->by_timer ? "timer" : NULL;
    add_state(page, item,
              (TimelineColumn){.kind = kind,
                               .text = item->text,
                               .actions = item->occurrences,
                               .triggered = triggered->str,
                               .repair_of = item->monitor ? item->monitor->label : NULL,
                               .line = kind ? 0 : item->line});
}

// What is said between two events has a column of its own.
static void reach_time(RunPage *page, const RunItem *item) {
    if (page->time != item->time)
        add_column(page, item,
                   (TimelineColumn){.kind = "gap",
                                    .text = page->has_events ? "time passes" : "events not shown"});
}

// With the item's explanation as its detail.
static void add_note(const RunPage *page, const RunItem *item, TimelineNote note) {
    g_autoptr(GString) detail = g_string_new(NULL);
    if (item->conflict)
        prose_conflict(detail, item->conflict, 0);
    if (item->reasons)
        prose_reasons(detail, item->reasons, 0);
    if (item->kind == ITEM_ANSWERS)
        append_answers(detail, page->description->signature, item, 0);
    note.detail = detail->str;
    timeline_add_note(page->timeline, note);
}

static void append_line(GString *out, int64_t line) {
    if (line)
        g_string_append_printf(out, ", line %" G_GINT64_FORMAT, line);
}

static void add_verdict(RunPage *page, const RunItem *item) {
    bool is_verdict = item->kind == ITEM_VERDICT;
    const char *verdict = is_verdict ? monitor_verdict_name(item->verdict) : "unrepaired";
    g_autofree char *rule = g_strconcat("monitor ", item->monitor->label, NULL);
    g_autoptr(GString) row = g_string_new("monitor ");
    append_instance(row, page->description->signature, item);
    g_autoptr(GString) text = g_string_new(row->str);
    g_string_append_printf(text, ": %s", is_verdict ? verdict : "no repair is executable");
    append_line(text, item->line);
    reach_time(page, item);
    add_note(page, item,
             (TimelineNote){verdict, rule, text->str, .row = row->str,
                            .variables = item->monitor->variables, .bindings = item->bindings,
                            .count = item->monitor->instance_variables});
}

static void add_breach(const RunPage *page, const RunItem *item, const Breach *breach) {
    g_autofree char *rule = g_strconcat("norm ", norm_family(breach->norm)->name, NULL);
    g_auto(GStrv) parts = g_strsplit(breach->text, "\n", 2);
    g_autoptr(GString) text = g_string_new(parts[0]);
    append_line(text, item->line);
    timeline_add_note(page->timeline,
                      (TimelineNote){norm_verdict_name(breach->verdict), rule, text->str, parts[1],
                                     .is_uncertain = breach->is_uncertain, .act = breach->act,
                                     .bindings = &breach->agent, .count = 1});
}

// For breaches that come without their transition: an act that did not occur, or that `--only`
// left out.
static void add_act(RunPage *page, const RunItem *item) {
    const Breach *first = &AT(item->breaches, Breach, 0);
    g_autoptr(GString) acts = g_string_new(first->act);
    for (const Breach *next = first + 1; next < first + item->breaches->len; next++) {
        if (!g_str_equal(next->act, next[-1].act))
            g_string_append(g_string_append(acts, ", "), next->act);
    }
    add_column(page, item,
               (TimelineColumn){.kind = first->verdict == NORM_UNMET ? "deadline" : NULL,
                                .text = acts->str});
}

static void add_failure(RunPage *page, const RunItem *item) {
    g_string_assign(page->failure, item->text);
    // A refusal has its place in its text.
    if (item->place.source)
        append_place(g_string_append(page->failure, ", at "), item->place);
    add_column(page, item, (TimelineColumn){.kind = "failure", .text = item->text});
    add_note(page, item,
             (TimelineNote){"failed", "failures", page->failure->str, .act = item->text});
}

static void add_answer(RunPage *page, const RunItem *item) {
    g_autofree char *text =
        g_strconcat(item->kind == ITEM_ANSWER ? "why " : "which ", item->text, NULL);
    reach_time(page, item);
    add_note(page, item, (TimelineNote){"answered", "questions", text, .act = item->text});
}

// NULL if the run reached the end of its input.
static const char *stop_reason(const RunPage *page, const RunItem *end) {
    if (!end->is_cut_short)
        return NULL;
    return end->text ? end->text : page->failure->len > 0 ? page->failure->str : "an error";
}

static void add_stop(RunPage *page, const RunItem *end, const char *reason) {
    add_column(page, end, (TimelineColumn){.kind = "stop", .text = "the run stopped"});
    timeline_add_note(page->timeline, (TimelineNote){"stopped", "failures", .text = reason});
}

static void append_page(RunPage *page, const RunItem *end) {
    const char *reason = stop_reason(page, end);
    g_autoptr(GString) text = g_string_new(NULL);
    if (reason) {
        add_stop(page, end, reason);
        time_print(g_string_append(text, "The run stopped at time "), end->time, end->on_clock, 0);
        g_string_append_printf(text, ": %s\n", reason);
    }
    summary_text(text, page->summary);
    page_open(page->out, page->title);
    page_append_fallback(page->out, text->str);
    summary_json(g_string_truncate(text, 0), page->summary);
    page_append_data(page->out, "totals", text->str);
    timeline_append_json(g_string_truncate(text, 0), page->timeline);
    page_append_data(page->out, "run", text->str);
    page_close(page->out);
}

static void record(const RunItem *item, void *context) {
    RunPage *page = context;
    // The first column is the start, even if a bad line is reported before it.
    if (!page->has_start)
        timeline_add_column(
            page->timeline,
            (TimelineColumn){"start", "",
                             .text = item->kind == ITEM_RESUMPTION ? "as saved" : "initially"});
    page->has_start = true;
    if (item->kind != ITEM_END)
        g_string_truncate(page->failure, 0);
    switch (item->kind) {
    case ITEM_START:
    case ITEM_RESUMPTION:
        FOR_ELEMENT (const FluentValues, fluent, item->fluents)
            timeline_set_opening_fluent(page->timeline, fluent);
        break;
    case ITEM_TRANSITION:
        add_transition(page, item);
        break;
    case ITEM_OBSERVATION:
        add_state(page, item, (TimelineColumn){.kind = "observation", .text = item->text});
        break;
    case ITEM_EXPECTATION:
        break;
    case ITEM_ANSWER:
    case ITEM_ANSWERS:
        add_answer(page, item);
        break;
    case ITEM_BREACHES:
        add_act(page, item);
        break;
    case ITEM_VERDICT:
    case ITEM_NO_REPAIR:
        add_verdict(page, item);
        break;
    case ITEM_FAILURE:
    case ITEM_REFUSAL:
        add_failure(page, item);
        break;
    case ITEM_END:
        append_page(page, item);
        break;
    }
    for (uint32_t i = 0; item->breaches && i < item->breaches->len; i++)
        add_breach(page, item, &AT(item->breaches, Breach, i));
}

RunReport run_report_html(Pool *pool, const Description *description, const char *title,
                          const Summary *summary, bool has_events, GString *out) {
    g_assert(summary);
    return (RunReport){record, POOL_INIT(pool, RunPage, description, title, summary, has_events,
                                         out, timeline_new(pool, description->signature),
                                         .time = BEFORE_ALL_TIME, .failure = pool_text(pool))};
}
