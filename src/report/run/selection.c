// The report of a run as the options have it: the format, `--only` and `--summary`.
#include "report/run.h"

typedef struct {
    const Signature *signature;
    ReportOptions options;
    RunReport report;
    Summary *summary; // NULL unless it is wanted
    GString *out, *notes;
} Selection;

Interests run_report_interests(ReportOptions options, bool is_of_log) {
    bool is_for_people = options.format != FORMAT_JSON && options.format != FORMAT_CSV;
    bool has_states = options.only != ONLY_VIOLATIONS && options.format != FORMAT_JUNIT;
    return (Interests){.opening_state = has_states && options.only == ONLY_ALL,
                       .transitions = has_states,
                       .keeps_values = options.format == FORMAT_HTML ||
                                       (has_states && options.format == FORMAT_CSV),
                       .idle_transitions = options.format != FORMAT_CSV,
                       .event_texts = is_for_people,
                       .conditions = is_for_people,
                       .reasons = is_for_people &&
                                  (is_of_log || !has_states || options.format == FORMAT_HTML)};
}

// CSV and HTML need the start even if it has no fluents, for a heading and a first column.
static bool is_selected(ReportOptions options, const RunItem *item) {
    if (options.only == ONLY_ALL)
        return true;
    if (item->kind == ITEM_START || item->kind == ITEM_RESUMPTION)
        return options.format == FORMAT_CSV || options.format == FORMAT_HTML;
    return options.only == ONLY_CHANGES || is_finding(item) || item->breaches ||
           item->kind == ITEM_FAILURE || item->kind == ITEM_REFUSAL || item->kind == ITEM_END;
}

// A table of intervals has no place for a verdict, and the exit code must not go unexplained.
static void note_finding(const Selection *selection, const RunItem *item) {
    append_place(selection->notes, span_as_typed(item->monitor->span));
    append_finding(g_string_append(selection->notes, ": note: monitor "), selection->signature,
                   item);
    g_string_append_c(selection->notes, '\n');
}

static void note_breaches(const Selection *selection, const RunItem *item) {
    FOR_ELEMENT (const Breach, breach, item->breaches) {
        if (breach->verdict == NORM_VOID)
            continue;
        append_place(selection->notes, span_as_typed(breach->norm->span));
        append_breach(g_string_append(selection->notes, ": note: "), item, breach);
        g_string_append_c(selection->notes, '\n');
    }
}

static void append_summary(const Selection *selection) {
    Format format = selection->options.format;
    if (format == FORMAT_JSON)
        summary_json(selection->out, selection->summary);
    else if (format == FORMAT_TEXT || format == FORMAT_CSV)
        summary_text(format == FORMAT_TEXT ? selection->out : selection->notes, selection->summary);
}

static void select_item(const RunItem *item, void *context) {
    const Selection *selection = context;
    ReportOptions options = selection->options;
    if (selection->summary)
        summary_record(selection->summary, item);
    if (is_selected(options, item))
        selection->report.listen(item, selection->report.context);
    bool is_table = options.format == FORMAT_CSV && options.only != ONLY_VIOLATIONS;
    if (is_table && is_finding(item))
        note_finding(selection, item);
    if (is_table && item->breaches && options.is_strict)
        note_breaches(selection, item);
    if (item->kind == ITEM_END && selection->summary)
        append_summary(selection);
}

RunReport run_report_new(Pool *pool, const Description *description, ReportOptions options,
                         const char *title, GString *out, GString *notes) {
    Summary *summary = options.has_summary || options.format == FORMAT_HTML
                           ? summary_new(pool, description)
                           : NULL;
    RunReport report;
    if (options.format == FORMAT_HTML)
        report = run_report_html(pool, description, title, summary, options.only != ONLY_VIOLATIONS,
                                 out);
    else if (options.format == FORMAT_JUNIT)
        report = run_report_junit(pool, description, title, summary, out);
    else if (options.format == FORMAT_JSON)
        report = run_report_json(pool, description, out);
    else if (options.format == FORMAT_TEXT)
        report = run_report_text(pool, description, out);
    else if (options.only == ONLY_VIOLATIONS)
        report = run_report_findings(pool, description, out);
    else
        report = run_report_csv(pool, description, out);
    return (RunReport){select_item, POOL_INIT(pool, Selection, description->signature, options,
                                              report, summary, out, notes)};
}
