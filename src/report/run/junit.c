// JUnit XML: a test case for each monitor and norm, and one for the lines of the input, if any went
// wrong or there is no other.
#include "report/check.h"
#include "report/run/run.h"

enum { MOST_LISTED = 1000 };

typedef struct {
    const char *name, *file;
    GString *first; // the message
    GString *text;
    int64_t failures, errors;
    GString *remarks; // the void acts, which fail nothing
    int64_t remark_count;
} TestCase;

typedef struct {
    const Signature *signature;
    const char *title;
    const Summary *summary;
    GString *out;
    GPtrArray *cases;
    GHashTable *by_label, *by_action;
    TestCase *input;
} Suite;

static TestCase *case_new(Pool *pool, const char *name, const char *file) {
    return POOL_INIT(pool, TestCase, name, file, pool_text(pool), pool_text(pool), 0, 0,
                     pool_text(pool), 0);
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

static void note_breach(TestCase *test, const RunItem *item, const Breach *breach) {
    bool is_void = breach->verdict == NORM_VOID;
    ++*(is_void ? &test->remark_count : breach->is_uncertain ? &test->errors : &test->failures);
    if ((is_void ? test->remark_count : test->failures + test->errors) > MOST_LISTED)
        return;
    GString *text = is_void ? test->remarks : test->text;
    append_breach(text, item, breach);
    if (!is_void && test->first->len == 0)
        g_string_append_len(test->first, text->str, (gssize)strcspn(text->str, "\n"));
    g_string_append_c(text, '\n');
}

static void append_listing(GString *out, const GString *text, int64_t count) {
    append_markup(out, text->str);
    if (count > MOST_LISTED)
        g_string_append_printf(out, "and %" G_GINT64_FORMAT " more, which --format json lists\n",
                               count - MOST_LISTED);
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
        append_listing(g_string_append(out, "\">"), test->text, count);
        g_string_append_printf(out, "</%s>\n", element);
    }
    if (test->remark_count > 0) {
        append_listing(g_string_append(out, "      <system-out>"), test->remarks,
                       test->remark_count);
        g_string_append(out, "</system-out>\n");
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
    if (!item->breaches)
        return;
    FOR_ELEMENT (const Breach, breach, item->breaches)
        note_breach(g_hash_table_lookup(suite->by_action, norm_family(breach->norm)->name), item,
                    breach);
}

// Monitors that share a label share a case, and so do the norms of one action.
static void add_case(Pool *pool, const Suite *suite, GHashTable *table, const char *name,
                     Span span) {
    if (g_hash_table_contains(table, name))
        return;
    TestCase *test =
        case_new(pool, table == suite->by_action ? pool_printf(pool, "norm %s", name) : name,
                 span.source->name);
    g_hash_table_insert(table, (char *)name, test);
    list_add(suite->cases, test);
}

RunReport run_report_junit(Pool *pool, const Description *description, const char *title,
                           const Summary *summary, GString *out) {
    Suite *suite =
        POOL_INIT(pool, Suite, description->signature, title, summary, out, pool_list(pool),
                  pool_table(pool, g_str_hash, g_str_equal),
                  pool_table(pool, g_str_hash, g_str_equal), case_new(pool, "(events)", title));
    FOR_EACH (const Monitor, monitor, description->monitors)
        add_case(pool, suite, suite->by_label, monitor->label, monitor->span);
    FOR_EACH (const Norm, norm, description->signature->norms)
        add_case(pool, suite, suite->by_action, norm_family(norm)->name, norm->span);
    return (RunReport){record, suite};
}
