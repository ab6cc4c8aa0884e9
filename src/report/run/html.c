// A timeline as one page. Constants of a family that have the same history share a row.
#include "report/run/run.h"
#include "report/run/timeline.h"

static const char style[] =
    "body{font:13px system-ui,sans-serif;margin:16px;color:#1c2530;background:#fff}\n"
    "h1{font-size:18px;margin:0 0 6px}p{margin:6px 0}li{margin:2px 0}\n"
    "#filter{font:inherit;padding:4px 8px;width:20em;margin-right:8px}\n"
    "table{border-collapse:separate;border-spacing:0}\n"
    "th,td{padding:2px 5px;white-space:nowrap;text-align:left;font-weight:400}\n"
    "th,td{border-bottom:2px solid #fff}\n"
    "th:first-child{position:sticky;left:0;background:#fff;z-index:1;white-space:normal}\n"
    "th:first-child{min-width:26em;max-width:30em;overflow-wrap:anywhere}\n"
    "thead th{vertical-align:bottom;min-width:36px;border-left:1px solid #e3e7ec}\n"
    "thead span{writing-mode:vertical-rl;transform:rotate(180deg);max-height:15em}\n"
    "thead span{white-space:normal;overflow-wrap:anywhere;max-width:6em;overflow:hidden}\n"
    "thead{position:sticky;top:0;z-index:2;background:#fff}\n"
    "@media(max-height:700px){thead{position:static}}\n"
    ".times th{font-weight:600;background:#eef1f5}\n"
    ".repair{color:#a33a00;font-weight:600}.observed{font-style:italic}\n"
    ".first>*{border-top:1px solid #c9d0d9}.section th{font-weight:600;padding-top:14px}\n"
    "td{border-left:2px solid #fff;max-width:0;overflow:hidden;text-overflow:ellipsis}\n"
    ".on{background:#7db1e0}.off{background:#f6f7f9;color:#66717f}\n"
    ".v0{background:#d5e8d0}.v1{background:#fbe5b6}.v2{background:#e0d6f0}\n"
    ".v3{background:#cfe9ee}.v4{background:#ecdccb}\n"
    ".open{background:repeating-linear-gradient(135deg,#ffd9d2 0 5px,#fff 5px 10px)}\n"
    ".satisfied{background:#a9db9b}.violated,.failure{background:#f3a79b}\n"
    ".broken,.pending{background:#dfe3e8}.uncertain{background:#ffd9d2}\n"
    ".key{padding:1px 8px;margin-right:6px}[hidden]{display:none}\n";

// The page's address may end in #words, to open it filtered.
static const char script[] =
    "const box = document.getElementById('filter');\n"
    "function filter() {\n"
    "  const words = box.value.toLowerCase().replace(/,\\s+/g, "
    "',').split(/\\s+/).filter(Boolean);\n"
    "  for (const row of document.querySelectorAll('[data-names]')) {\n"
    "    const names = row.dataset.names.toLowerCase();\n"
    "    row.hidden = words.length > 0 && !words.some(word => names.includes(word));\n"
    "  }\n"
    "}\n"
    "box.addEventListener('input', filter);\n"
    "box.value = decodeURIComponent(location.hash.slice(1));\n"
    "filter();\n";

enum { VALUE_COLOURS = 5, WIDEST_CELL = 1000 };

typedef struct {
    Timeline *timeline;
    const char *title;
    const Summary *summary;
    GString *out;
} Page;

// The class of a stretch's cells.
static const char *look_of(const Signature *signature, Ground constant, Value value) {
    static const char *const colours[VALUE_COLOURS] = {"v0", "v1", "v2", "v3", "v4"};
    if (value == VALUE_UNDEFINED)
        return "open";
    if (value == ground_null(signature, constant))
        return "off";
    if (value == VALUE_TRUE)
        return "on";
    return colours[sort_position(ground_domain(signature, constant), value) % VALUE_COLOURS];
}

static void append_gap(GString *cells, uint32_t column, uint32_t end) {
    for (; column < end; column += WIDEST_CELL)
        g_string_append_printf(cells, "<td colspan=\"%u\"></td>", MIN(end - column, WIDEST_CELL));
}

// A fluent that the opening state left out has a history from its first change.
static bool has_changed(const History *history) {
    return history->stretches->len > 1 || AT(history->stretches, Stretch, 0).column > 0;
}

static char *history_cells(const Timeline *timeline, const History *of) {
    const GArray *history = of->stretches;
    GString *cells = g_string_new(NULL);
    append_gap(cells, 0, AT(history, Stretch, 0).column);
    FOR_INDEX (i, history->len) {
        Stretch stretch = AT(history, Stretch, i);
        uint32_t end =
            i + 1 < history->len ? AT(history, Stretch, i + 1).column : timeline->columns->len;
        const char *doubt = stretch.value == VALUE_UNDEFINED ? "? " : "";
        const char *meaning = *stretch.text                 ? stretch.text
                              : *doubt                      ? "uncertain: true or false"
                              : stretch.value == VALUE_TRUE ? "true"
                                                            : "false";
        // Browsers cap a cell's span.
        for (uint32_t column = stretch.column; column < end; column += WIDEST_CELL) {
            g_string_append_printf(cells, "<td colspan=\"%u\" class=\"%s\" title=\"",
                                   MIN(end - column, WIDEST_CELL),
                                   look_of(timeline->signature, of->constant, stretch.value));
            append_markup(g_string_append(cells, *stretch.text ? doubt : ""), meaning);
            append_markup(g_string_append(g_string_append(cells, "\">"), doubt), stretch.text);
            g_string_append(cells, "</td>");
        }
    }
    return g_string_free(cells, FALSE);
}

static void append_row(GString *out, const char *names, const char *heading, const char *cells,
                       bool first) {
    g_string_append_printf(out, "<tr%s data-names=\"", first ? " class=\"first\"" : "");
    append_markup(out, names);
    append_markup(g_string_append(out, "\"><th>"), heading);
    g_string_append_printf(out, "</th>%s</tr>\n", cells);
}

// The rows of the histories from `first` on that are of its family. Returns the link after them.
static const GList *append_family(GString *out, const Timeline *timeline, const GList *first,
                                  bool changing) {
    const Family *family = ((const History *)first->data)->constant.family;
    g_autoptr(Pool) scratch = pool_new();
    GHashTable *by_cells = pool_table(scratch, g_str_hash, g_str_equal);
    GPtrArray *rows = pool_list(scratch);
    const GList *link = first;
    for (; link && ((const History *)link->data)->constant.family == family; link = link->next) {
        const History *history = link->data;
        Value start = AT(history->stretches, Stretch, 0).value;
        if (has_changed(history) != changing ||
            (!changing && family->arity > 0 &&
             start == ground_null(timeline->signature, history->constant)))
            continue;
        char *cells = pool_adopt(scratch, history_cells(timeline, history), g_free);
        if (!g_hash_table_contains(by_cells, cells)) {
            g_hash_table_insert(by_cells, cells, pool_array(scratch, sizeof(Ground)));
            list_add(rows, cells);
        }
        g_array_append_val(g_hash_table_lookup(by_cells, cells), history->constant);
    }
    FOR_EACH (const char, cells, rows) {
        const GArray *alike = g_hash_table_lookup(by_cells, cells);
        g_autoptr(GString) names = g_string_new(NULL);
        FOR_VALUE (Ground, constant, alike)
            ground_print(timeline->signature, constant, g_string_append_c(names, ' '));
        g_autoptr(GPtrArray) words = group_constants(timeline->signature, alike);
        list_add(words, NULL);
        g_autofree char *heading = g_strjoinv(" ", (char **)words->pdata);
        append_row(out, names->str, heading, cells, cells == rows->pdata[0]);
    }
    return link;
}

static const char *verdict_sign(MonitorVerdict verdict) {
    static const char *const signs[] = {"&#10003;", "&#10007;", "&ndash;", "&hellip;", "?"};
    return signs[verdict];
}

// Verdicts that share a column share a cell, which has the colour of any violation among them.
static uint32_t append_mark_cell(GString *cells, const GArray *marks, uint32_t first) {
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) signs = g_string_new(NULL);
    Mark shown = AT(marks, Mark, first);
    uint32_t next = first;
    for (; next < marks->len && AT(marks, Mark, next).column == shown.column; next++) {
        MonitorVerdict verdict = AT(marks, Mark, next).verdict;
        g_string_append(g_string_append(words, next > first ? ", " : ""),
                        monitor_verdict_name(verdict));
        g_string_append(signs, verdict_sign(verdict));
        shown.verdict = verdict == MONITOR_VIOLATED ? verdict : shown.verdict;
    }
    g_string_append_printf(cells, "<td class=\"%s\" title=\"%s\">%s</td>",
                           monitor_verdict_name(shown.verdict), words->str, signs->str);
    return next;
}

static void append_marks(GString *out, const Timeline *timeline, const char *instance) {
    const GArray *marks = g_hash_table_lookup(timeline->marks, instance);
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GString) names = g_string_append(g_string_new("monitor "), instance);
    for (uint32_t i = 0, column = 0; i < marks->len;) {
        Mark mark = AT(marks, Mark, i);
        append_gap(cells, column, mark.column);
        i = append_mark_cell(cells, marks, i);
        column = mark.column + 1;
    }
    append_row(out, names->str, names->str, cells->str, false);
}

static void append_key(GString *out, const Timeline *timeline) {
    g_string_append(out,
                    "<span class=\"key on\">true</span><span class=\"key off\">false or none</span>"
                    "<span class=\"key open\">? uncertain</span>");
    for (MonitorVerdict verdict = 0; timeline->instances->len > 0 && verdict < MONITOR_UNCERTAIN;
         verdict++)
        g_string_append_printf(out, "<span class=\"key %s\">%s %s</span>",
                               monitor_verdict_name(verdict), verdict_sign(verdict),
                               monitor_verdict_name(verdict));
}

static void append_remarks(GString *out, const Timeline *timeline) {
    g_string_append(out, "<ul>");
    FOR_VALUE (Remark, remark, timeline->remarks) {
        g_string_append_printf(out, "<li><span class=\"key %s\">at %s</span>",
                               remark.is_failure ? "failure" : "off", remark.time);
        append_markup(out, remark.text);
        if (*remark.detail)
            append_markup(g_string_append(out, "<pre>"), remark.detail);
        g_string_append(out, *remark.detail ? "</pre></li>" : "</li>");
    }
    g_string_append(out, "</ul>\n");
}

static void append_head(GString *out, const Timeline *timeline) {
    static const struct {
        const char *look, *words;
    } kinds[] = {[COLUMN_START] = {"observed", "initially"},
                 [COLUMN_EVENT] = {"event", ""},
                 [COLUMN_REPAIR] = {"repair", "repair: "},
                 [COLUMN_TIMER] = {"observed", "timer: "},
                 [COLUMN_OBSERVATION] = {"observed", "observe "},
                 [COLUMN_GAP] = {"observed", "time passes"}};
    g_autoptr(GString) times = g_string_new(NULL);
    g_string_append(out, "<thead>\n<tr><th>event</th>");
    FOR_VALUE (Column, column, timeline->columns) {
        g_autoptr(GString) text = g_string_new(kinds[column.kind].words);
        append_markup(text, column.text);
        if (*column.verdicts)
            g_string_append_printf(text, " (%s)", column.verdicts);
        g_string_append_printf(out, "<th class=\"%s\" title=\"%s",
                               *column.verdicts ? "failure" : kinds[column.kind].look, text->str);
        append_markup(out, column.breaches);
        g_string_append_printf(out, "\"><span>%s</span></th>", text->str);
        g_string_append(times, "<th>");
        if (column.kind != COLUMN_START)
            time_print(times, column.time, timeline->on_clock, 0);
        g_string_append(times, "</th>");
    }
    g_string_append_printf(out, "</tr>\n<tr class=\"times\"><th>time</th>%s</tr>\n</thead>\n",
                           times->str);
}

static void append_body(GString *out, const Timeline *timeline) {
    g_string_append(out, "<tbody>\n");
    FOR_EACH (const char, instance, timeline->instances)
        append_marks(out, timeline, instance);
    g_autoptr(GString) unchanged = g_string_new(NULL);
    GList *histories = g_list_sort_with_data(g_hash_table_get_keys(timeline->histories),
                                             compare_grounds, (Signature *)timeline->signature);
    for (const GList *link = histories; link;
         link = append_family(unchanged, timeline, link, false))
        append_family(out, timeline, link, true);
    g_list_free(histories);
    if (unchanged->len > 0)
        g_string_append(
            out, "<tr class=\"section\" data-names=\"\"><th>Unchanged throughout</th></tr>\n");
    g_string_append_printf(out, "%s</tbody>\n", unchanged->str);
}

static void append_page(GString *out, const Timeline *timeline, const char *title,
                        const Summary *summary) {
    g_string_append(
        out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>");
    append_markup(out, title);
    g_string_append_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    append_markup(out, title);
    g_string_append(
        out, "</h1>\n<p><input id=\"filter\" type=\"search\" placeholder=\"Filter rows by name\" "
             "aria-label=\"Filter rows by name\">\n");
    append_key(out, timeline);
    g_string_append(out, "</p>\n<p>Each column is the state after its event. Rows that are false "
                         "or none throughout are left out.</p>\n");
    append_remarks(out, timeline);
    append_head(g_string_append(out, "<table>\n"), timeline);
    append_body(out, timeline);
    g_string_append(out, "</table>\n");
    if (summary) {
        g_autoptr(GString) totals = g_string_new(NULL);
        summary_text(totals, summary);
        append_markup(g_string_append(out, "<pre>"), totals->str);
        g_string_append(out, "</pre>\n");
    }
    g_string_append_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", script);
}

static void record(const RunItem *item, void *context) {
    Page *page = context;
    timeline_record(page->timeline, item);
    if (item->kind == ITEM_END)
        append_page(page->out, page->timeline, page->title, page->summary);
}

RunReport run_report_html(Pool *pool, const Description *description, const char *title,
                          const Summary *summary, GString *out) {
    return (RunReport){record, POOL_INIT(pool, Page, timeline_new(pool, description->signature),
                                         title, summary, out)};
}
