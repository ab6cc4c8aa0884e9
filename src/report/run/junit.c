// JUnit XML: a test case for each monitor, and one for the lines of the input, if any went wrong or
// there is no monitor.
#include "report/check.h"
#include "report/run/run.h"

enum { MOST_LISTED = 1000 };

typedef struct {
    const char *name, *file;
    GString *first; // the message
    GString *text;
    int64_t failures, errors;
} TestCase;

typedef struct {
    const Signature *signature;
    const char *title;
    const Summary *summary;
    GString *out;
    GPtrArray *cases;
    GHashTable *by_label;
    TestCase *input;
} Suite;

static TestCase *case_new(Pool *pool, const char *name, const char *file) {
    return POOL_INIT(pool, TestCase, name, file, pool_text(pool), pool_text(pool), 0, 0);
}

static void note(const Suite *suite, TestCase *test, const RunItem *item, bool is_failure) {
    ++*(is_failure ? &test->failures : &test->errors);
    if (test->failures + test->errors > MOST_LISTED)
        return;
    GString *text = test->text;
    if (item->place.source) {
        append_place(text, item->place);
        g_string_append(text, ": ");
    }
    if (item->kind == ITEM_VERDICT)
        append_finding(text, suite->signature, item);
    else
        g_string_append(text, item->text);
    if (test->first->len == 0)
        g_string_assign(test->first, text->str);
    g_string_append_c(text, '\n');
    if (item->conflict)
        prose_conflict(text, item->conflict, 2);
    if (item->reasons)
        prose_reasons(text, item->reasons, 2);
}

static void append_case(GString *out, const TestCase *test, Tally *tally) {
    int64_t count = test->failures + test->errors;
    const char *element = test->failures > 0 ? "failure" : "error";
    tally->total++;
    tally->unexpected += test->failures > 0;
    tally->undecided += test->failures == 0 && test->errors > 0;
    junit_open_case(out, test->name, test->file);
    if (count > 0) {
        g_string_append_printf(out, "      <%s message=\"", element);
        append_markup(out, test->first->str);
        if (count > 1)
            g_string_append_printf(out, ", and %" G_GINT64_FORMAT " more", count - 1);
        append_markup(g_string_append(out, "\">"), test->text->str);
        if (count > MOST_LISTED)
            g_string_append_printf(out,
                                   "and %" G_GINT64_FORMAT " more, which --format json lists\n",
                                   count - MOST_LISTED);
        g_string_append_printf(out, "</%s>\n", element);
    }
    g_string_append(out, "    </testcase>\n");
}

static void append_suite(const Suite *suite) {
    g_autoptr(GString) entries = g_string_new(NULL);
    Tally tally = {0};
    FOR_EACH (const TestCase, test, suite->cases)
        append_case(entries, test, &tally);
    if (suite->cases->len == 0 || suite->input->text->len > 0)
        append_case(entries, suite->input, &tally);
    if (suite->summary) {
        g_autoptr(GString) totals = g_string_new(NULL);
        summary_text(totals, suite->summary);
        append_markup(g_string_append(entries, "    <system-out>"), totals->str);
        g_string_append(entries, "</system-out>\n");
    }
    check_junit_document(suite->out, suite->title, entries->str, NULL, tally);
}

static void record(const RunItem *item, void *context) {
    const Suite *suite = context;
    if (is_finding(item))
        note(suite, g_hash_table_lookup(suite->by_label, item->monitor->label), item,
             item->verdict == MONITOR_VIOLATED);
    else if (item->kind == ITEM_FAILURE || item->kind == ITEM_REFUSAL)
        note(suite, suite->input, item, item->kind == ITEM_FAILURE);
    else if (item->kind == ITEM_END)
        append_suite(suite);
}

RunReport run_report_junit(Pool *pool, const Description *description, const char *title,
                           const Summary *summary, GString *out) {
    Suite *suite =
        POOL_INIT(pool, Suite, description->signature, title, summary, out, pool_list(pool),
                  pool_table(pool, g_str_hash, g_str_equal), case_new(pool, "(events)", title));
    FOR_EACH (const Monitor, monitor, description->monitors) {
        if (g_hash_table_contains(suite->by_label, monitor->label))
            continue;
        TestCase *test = case_new(pool, monitor->label, monitor->span.source->name);
        g_hash_table_insert(suite->by_label, (char *)monitor->label, test);
        list_add(suite->cases, test);
    }
    return (RunReport){record, suite};
}
