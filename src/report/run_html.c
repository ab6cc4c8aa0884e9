// A timeline as one page: a column for each event, and a row for each shown fluent. Constants of a
// family that have the same history share a row.
#include "report/grouping.h"
#include "report/prose.h"
#include "report/run.h"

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

// From a column on, the values that a constant may have.
typedef struct {
    uint32_t column;
    const char *text; // interned
    const char *look;
} Stretch;

typedef struct {
    uint32_t column;
    MonitorVerdict verdict;
} Mark;

typedef struct {
    Pool *pool;
    const Signature *signature;
    const char *title;
    GString *out, *heads, *times, *notes;
    GStringChunk *texts;
    GArray **histories;   // by constant
    GPtrArray *instances; // the names of monitors with their values
    GHashTable *marks;    // by such a name
    uint32_t columns;
    int64_t time; // of the last column
} Timeline;

static void add_column(Timeline *timeline, const char *look, const char *prefix, const char *text,
                       int64_t time) {
    g_string_append_printf(timeline->heads, "<th class=\"%s\" title=\"", look);
    append_markup(timeline->heads, text);
    g_string_append_printf(timeline->heads, "\"><span>%s", prefix);
    timeline->time = timeline->columns > 0 ? time : INT64_MIN;
    append_markup(timeline->heads, text);
    g_string_append(timeline->heads, "</span></th>");
    if (timeline->columns++ == 0)
        g_string_append(timeline->times, "<th></th>");
    else
        g_string_append_printf(timeline->times, "<th>%" G_GINT64_FORMAT "</th>", time);
}

static void note_value(Timeline *timeline, const View *view, uint32_t index) {
    static const char *const colours[VALUE_COLOURS] = {"v0", "v1", "v2", "v3", "v4"};
    const Constant *constant = constant_at(timeline->signature, index);
    uint32_t count = 0;
    uint32_t last = 0;
    FOR_INDEX (position, sort_size(constant->domain)) {
        count += view->possible[constant->first_atom + position];
        last = view->possible[constant->first_atom + position] ? position : last;
    }
    g_autoptr(GString) text = g_string_new(count > 1 ? "? " : "");
    bool boolean = constant_is_boolean(timeline->signature, index);
    if (!boolean)
        prose_values(text, timeline->signature, index, view->possible + constant->first_atom);
    const char *look = last == constant_rest(timeline->signature, index) ? "off"
                       : boolean                                         ? "on"
                                 : colours[last % VALUE_COLOURS];
    Stretch stretch = {timeline->columns - 1,
                       g_string_chunk_insert_const(timeline->texts, text->str),
                       count > 1 ? "open" : look};
    timeline->histories[index] = timeline->histories[index]
                                     ? timeline->histories[index]
                                     : pool_array(timeline->pool, sizeof(Stretch));
    g_array_append_val(timeline->histories[index], stretch);
}

static char *history_cells(const Timeline *timeline, const GArray *history) {
    GString *cells = g_string_new(NULL);
    FOR_INDEX (i, history->len) {
        Stretch stretch = AT(history, Stretch, i);
        uint32_t end =
            i + 1 < history->len ? AT(history, Stretch, i + 1).column : timeline->columns;
        const char *meaning = g_str_equal(stretch.look, "on")   ? "true"
                              : g_str_equal(stretch.text, "? ") ? "uncertain: true or false"
                              : *stretch.text                   ? stretch.text
                                                                : "false";
        // Browsers cap a cell's span.
        for (uint32_t column = stretch.column; column < end; column += WIDEST_CELL) {
            g_string_append_printf(cells, "<td colspan=\"%u\" class=\"%s\" title=\"",
                                   MIN(end - column, WIDEST_CELL), stretch.look);
            append_markup(cells, meaning);
            append_markup(g_string_append(cells, "\">"), stretch.text);
            g_string_append(cells, "</td>");
        }
    }
    return g_string_free(cells, FALSE);
}

static void append_row(const Timeline *timeline, const char *names, const char *heading,
                       const char *cells, bool first) {
    g_string_append_printf(timeline->out, "<tr%s data-names=\"", first ? " class=\"first\"" : "");
    append_markup(timeline->out, names);
    append_markup(g_string_append(timeline->out, "\"><th>"), heading);
    g_string_append_printf(timeline->out, "</th>%s</tr>\n", cells);
}

static void append_family(const Timeline *timeline, const Family *family, bool changing) {
    g_autoptr(Pool) scratch = pool_new();
    GHashTable *by_cells = pool_table(scratch, g_str_hash, g_str_equal);
    GPtrArray *rows = pool_list(scratch);
    FOR_INDEX (i, family->constants->len) {
        const GArray *history = timeline->histories[indices_at(family->constants, i)];
        if (!history || (history->len > 1) != changing ||
            (!changing && family->arity > 0 && g_str_equal(AT(history, Stretch, 0).look, "off")))
            continue;
        char *cells = pool_adopt(scratch, history_cells(timeline, history), g_free);
        if (!g_hash_table_contains(by_cells, cells)) {
            g_hash_table_insert(by_cells, cells, pool_array(scratch, sizeof(uint32_t)));
            list_add(rows, cells);
        }
        indices_add(g_hash_table_lookup(by_cells, cells), indices_at(family->constants, i));
    }
    FOR_EACH (const char, cells, rows) {
        const GArray *alike = g_hash_table_lookup(by_cells, cells);
        g_autoptr(GString) names = g_string_new(NULL);
        FOR_INDEX (i, alike->len)
            value_print(timeline->signature->reader.values,
                        constant_at(timeline->signature, indices_at(alike, i))->name,
                        g_string_append_c(names, ' '));
        g_autoptr(GPtrArray) words = group_constants(timeline->signature, alike);
        list_add(words, NULL);
        g_autofree char *heading = g_strjoinv(" ", (char **)words->pdata);
        append_row(timeline, names->str, heading, cells, cells == rows->pdata[0]);
    }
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

static void append_marks(const Timeline *timeline, const char *instance) {
    const GArray *marks = g_hash_table_lookup(timeline->marks, instance);
    g_autoptr(GString) cells = g_string_new(NULL);
    g_autoptr(GString) names = g_string_append(g_string_new("monitor "), instance);
    for (uint32_t i = 0, column = 0; i < marks->len;) {
        Mark mark = AT(marks, Mark, i);
        for (; column < mark.column; column += WIDEST_CELL)
            g_string_append_printf(cells, "<td colspan=\"%u\"></td>",
                                   MIN(mark.column - column, WIDEST_CELL));
        i = append_mark_cell(cells, marks, i);
        column = mark.column + 1;
    }
    append_row(timeline, names->str, names->str, cells->str, false);
}

static void append_key(const Timeline *timeline) {
    g_string_append(timeline->out,
                    "<span class=\"key on\">true</span><span class=\"key off\">false or none</span>"
                    "<span class=\"key open\">? uncertain</span>");
    for (MonitorVerdict verdict = 0; timeline->instances->len > 0 && verdict < MONITOR_UNCERTAIN;
         verdict++)
        g_string_append_printf(timeline->out, "<span class=\"key %s\">%s %s</span>",
                               monitor_verdict_name(verdict), verdict_sign(verdict),
                               monitor_verdict_name(verdict));
}

static void append_page(const Timeline *timeline) {
    GString *out = timeline->out;
    append_markup(
        g_string_append(
            out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>"),
        timeline->title);
    g_string_append_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    append_markup(out, timeline->title);
    g_string_append(
        out, "</h1>\n<p><input id=\"filter\" type=\"search\" placeholder=\"Filter rows by name\" "
             "aria-label=\"Filter rows by name\">\n");
    append_key(timeline);
    g_string_append_printf(
        out,
        "</p>\n<p>Each column is the state after its event. Rows that are false or none "
        "throughout are left out.</p>\n<ul>%s</ul>\n"
        "<table>\n<thead>\n<tr><th>event</th>%s</tr>\n<tr "
        "class=\"times\"><th>time</th>%s</tr>\n</thead>\n<tbody>\n",
        timeline->notes->str, timeline->heads->str, timeline->times->str);
    FOR_EACH (const char, instance, timeline->instances)
        append_marks(timeline, instance);
    FOR_EACH (const Family, family, timeline->signature->families)
        append_family(timeline, family, true);
    size_t changing_end = out->len;
    FOR_EACH (const Family, family, timeline->signature->families)
        append_family(timeline, family, false);
    if (out->len > changing_end)
        g_string_insert(
            out, (gssize)changing_end,
            "<tr class=\"section\" data-names=\"\"><th>Unchanged throughout</th></tr>\n");
    g_string_append_printf(out, "</tbody>\n</table>\n<script>\n%s</script>\n</body>\n</html>\n",
                           script);
}

// A verdict between two events has a column of its own.
static void note_verdict(Timeline *timeline, const Happening *happening) {
    if (happening->time != timeline->time)
        add_column(timeline, "observed", "", "time passes", happening->time);
    g_autoptr(GString) text = g_string_new(NULL);
    append_instance(text, timeline->signature, happening);
    char *instance = g_string_chunk_insert_const(timeline->texts, text->str);
    if (!g_hash_table_contains(timeline->marks, instance)) {
        g_hash_table_insert(timeline->marks, instance, pool_array(timeline->pool, sizeof(Mark)));
        list_add(timeline->instances, instance);
    }
    Mark mark = {timeline->columns - 1, happening->verdict};
    g_array_append_val(g_hash_table_lookup(timeline->marks, instance), mark);
}

static void record(const Happening *happening, void *context) {
    Timeline *timeline = context;
    if (happening->kind == HAPPENING_START || happening->kind == HAPPENING_RESUMPTION) {
        add_column(timeline, "observed", "", "initially", happening->time);
        FOR_INDEX (i, happening->view->shown->len)
            note_value(timeline, happening->view, indices_at(happening->view->shown, i));
    } else if (happening->kind == HAPPENING_TRANSITION ||
               happening->kind == HAPPENING_OBSERVATION) {
        bool observed = happening->kind == HAPPENING_OBSERVATION;
        add_column(timeline,
                   observed             ? "observed"
                   : happening->monitor ? "repair"
                                        : "event",
                   observed             ? "observe "
                   : happening->monitor ? "repair: "
                                        : "",
                   happening->text, happening->time);
        FOR_INDEX (i, happening->view->changed->len)
            note_value(timeline, happening->view, indices_at(happening->view->changed, i));
    } else if (happening->kind == HAPPENING_VERDICT) {
        note_verdict(timeline, happening);
    } else if (happening->kind == HAPPENING_FAILURE || happening->kind == HAPPENING_REFUSAL) {
        g_string_append_printf(timeline->notes,
                               "<li><span class=\"key failure\">at %" G_GINT64_FORMAT "</span>",
                               happening->time);
        append_markup(timeline->notes, happening->text);
        g_string_append(timeline->notes, "</li>");
    } else if (happening->kind == HAPPENING_ANSWER) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_append_printf(text, "%" G_GINT64_FORMAT ": why %s\n", happening->time,
                               happening->text);
        prose_reasons(text, happening->reasons, 2);
        append_markup(g_string_append(timeline->notes, "<li><pre>"), text->str);
        g_string_append(timeline->notes, "</pre></li>");
    } else if (happening->kind == HAPPENING_END) {
        append_page(timeline);
    }
}

RunReport run_report_html(Pool *pool, const Description *description, const char *title,
                          GString *out) {
    Timeline *timeline = POOL_NEW(pool, Timeline);
    *timeline =
        (Timeline){pool,
                   description->signature,
                   title,
                   out,
                   pool_text(pool),
                   pool_text(pool),
                   pool_text(pool),
                   pool_adopt(pool, g_string_chunk_new(4096), (GDestroyNotify)g_string_chunk_free),
                   POOL_MANY(pool, GArray *, constant_count(description->signature)),
                   pool_list(pool),
                   pool_table(pool, NULL, NULL),
                   0,
                   0};
    return (RunReport){record, timeline};
}
