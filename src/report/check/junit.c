// JUnit XML as Jenkins and GitLab read it. Times are left out, so that the same input gives the
// same file.
#include "report/check.h"

// Numbers repeated labels, because GitLab keeps only one of the cases that share a name.
static char *case_name(const Description *description, const Question *question) {
    uint32_t number = 1;
    FOR_EACH (const Question, earlier, description->questions) {
        if (earlier == question)
            break;
        number += g_str_equal(earlier->label, question->label);
    }
    return number == 1 ? g_strdup(question->label)
                       : g_strdup_printf("%s (%u)", question->label, number);
}

void check_junit_entry(GString *out, const Description *description, const Result *result) {
    g_autofree char *name = case_name(description, result->question);
    junit_open_case(out, name, result->question->span.source->name);
    const char *element = result->ok                    ? "system-out"
                          : result_is_undecided(result) ? "error"
                                                        : "failure";
    g_string_append_printf(out, "      <%s", element);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!result->ok) {
        check_text_verdict(text, description, result);
        g_string_append_printf(out, " type=\"%s\" message=\"", verdict_name(result->verdict));
        append_markup(out, text->str);
        g_string_append_c(out, '"');
    }
    check_text_entry(g_string_truncate(text, 0), description, result);
    append_markup(g_string_append_c(out, '>'), text->str);
    g_string_append_printf(out, "</%s>\n    </testcase>\n", element);
}

// The message is the first error, which warnings may precede.
static void append_bad_input(GString *out, const char *suite, const char *errors) {
    g_auto(GStrv) lines = g_strsplit(errors, "\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *message = NULL;
    for (GStrv line = lines; *line; line++) {
        g_autofree char *plain = diagnostic_summary(*line);
        g_string_append_printf(text, "%s%s", line == lines ? "" : "\n", plain);
        if (!message && *plain != ' ' && strstr(plain, ": error: "))
            message = g_steal_pointer(&plain);
    }
    junit_open_case(out, "(bad input)", suite);
    append_markup(g_string_append(out, "      <error type=\"bad_input\" message=\""),
                  message ? message : "a query could not be checked");
    append_markup(g_string_append(out, "\">"), text->str);
    g_string_append(out, "</error>\n    </testcase>\n");
}

void check_junit_document(GString *out, const char *suite, const char *entries, const char *errors,
                          Tally tally) {
    g_autofree char *counts = g_strdup_printf("tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                                              tally.total + tally.has_bad_input, tally.unexpected,
                                              tally.undecided + tally.has_bad_input);
    g_string_append_printf(
        out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite name=\"",
        counts);
    append_markup(out, suite);
    g_string_append_printf(out, "\" %s skipped=\"0\">\n%s", counts, entries);
    // Otherwise a report that lacks a query would look like a pass.
    if (tally.has_bad_input)
        append_bad_input(out, suite, errors);
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
