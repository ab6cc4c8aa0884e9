// JUnit XML as Jenkins and Surefire know it. Times are left out, so that the same input gives the
// same file.
#include "report/check.h"

void check_junit_opening(GString *out, const char *suite, Tally tally) {
    g_autofree char *counts = g_strdup_printf("tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                                              tally.total, tally.missed, tally.undecided);
    g_string_append_printf(
        out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite name=\"",
        counts);
    append_markup(out, suite);
    g_string_append_printf(out, "\" %s skipped=\"0\">\n", counts);
}

void check_junit_entry(GString *out, const Description *description, const Result *result) {
    Span place = result->question->span;
    g_string_append(out, "    <testcase name=\"");
    append_markup(out, result->question->label);
    g_string_append(out, "\" classname=\"");
    append_markup(out, place.source->name);
    g_string_append(out, "\">\n");
    g_autoptr(GString) text = g_string_new(NULL);
    check_text_entry(text, description, result);
    const char *element = result->ok                    ? "system-out"
                          : result_is_undecided(result) ? "error"
                                                        : "failure";
    g_string_append_printf(out, "      <%s", element);
    if (!result->ok)
        g_string_append_printf(out, " type=\"%s\" message=\"%s\"", verdict_name(result->verdict),
                               verdict_name(result->verdict));
    g_string_append_c(out, '>');
    append_markup(out, text->str);
    g_string_append_printf(out, "</%s>\n    </testcase>\n", element);
}

void check_junit_closing(GString *out) {
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
