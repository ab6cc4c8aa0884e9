// `cplusc check`: loads the spec, selects the queries, and hands them to the workers.
#include "cli/cli.h"

// Keeps the queries numbered I, I+N, I+2N and so on, counting from 1.
static bool keep_shard(const char *shard, GArray *queries) {
    g_auto(GStrv) parts = g_strsplit(shard, "/", -1);
    guint64 count = 0;
    guint64 number = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
        return !complain("'%s' is no value for --shard; expected I/N, with I from 1 to N", shard);
    guint kept = 0;
    for (guint64 i = number - 1; i < queries->len; i += count)
        g_array_index(queries, size_t, kept++) = g_array_index(queries, size_t, i);
    g_array_set_size(queries, kept);
    return true;
}

// The report to print if time runs out before any query is started.
static GString *all_unknown(cplusc_spec *spec, const GArray *queries) {
    GString *text = g_string_new(NULL);
    cplusc_report *report = cplusc_report_new(spec, write_to_string, text);
    for (guint i = 0; i < queries->len; i++) {
        cplusc_result *result = cplusc_give_up(spec, g_array_index(queries, size_t, i), TIME_IS_UP);
        cplusc_report_add(report, cplusc_result_text(result), CPLUSC_UNDECIDED);
        cplusc_result_free(result);
    }
    cplusc_report_finish(report);
    return text;
}

// For JUnit and the page of `check`, a report with just the errors, since a CI server cannot show
// why a file is missing. Otherwise empty.
static GString *error_report(const Invocation *invocation, const char *errors) {
    GString *text = g_string_new(NULL);
    bool is_page =
        g_strcmp0(invocation->format, "html") == 0 && invocation->command->perform == command_check;
    if (g_strcmp0(invocation->format, "junit") != 0 && !is_page)
        return text;
    cplusc_report *report = cplusc_report_new(invocation->spec, write_to_string, text);
    cplusc_report_add(report, errors, CPLUSC_BAD_INPUT);
    cplusc_report_finish(report);
    return text;
}

void report_unchecked(Invocation *invocation) {
    g_autoptr(GString) text = error_report(invocation, invocation->diagnostics->str);
    write_output(text->str, text->len, invocation);
}

// NULL after an error.
static GArray *queries_to_check(const Invocation *invocation) {
    g_autoptr(GArray) queries = select_queries(invocation);
    if (queries && queries->len == 0) {
        if (cplusc_spec_compile(invocation->spec) != CPLUSC_BAD_INPUT)
            complain("there is nothing to check: no query or property was found");
        return NULL;
    }
    return queries && (!invocation->shard || keep_shard(invocation->shard, queries))
               ? g_steal_pointer(&queries)
               : NULL;
}

// A spec that is too large to compile still has queries, each of them unknown.
static cplusc_status prepare(Invocation *invocation, GArray **queries) {
    g_autoptr(GString) while_loading = error_report(invocation, "cplusc: error: " TIME_IS_UP "\n");
    g_autoptr(GString) while_compiling = NULL;
    deadline_enforce(invocation->deadline, while_loading->str);
    cplusc_status status = invocation->jobs < 1 ? complain("expected a number from 1 up for --jobs")
                                                : cplusc_spec_load(invocation->spec);
    *queries = status == CPLUSC_OK ? queries_to_check(invocation) : NULL;
    if (*queries && invocation->deadline) {
        while_compiling = all_unknown(invocation->spec, *queries);
        deadline_enforce(invocation->deadline, while_compiling->str);
    }
    if (status == CPLUSC_OK &&
        (!*queries || cplusc_spec_compile(invocation->spec) == CPLUSC_BAD_INPUT))
        status = CPLUSC_BAD_INPUT;
    deadline_lift();
    return status;
}

cplusc_status command_check(Invocation *invocation) {
    g_autoptr(GArray) queries = NULL;
    cplusc_status status = prepare(invocation, &queries);
    copy_diagnostics(NULL);
    if (status != CPLUSC_OK) {
        report_unchecked(invocation);
        return status;
    }
    cplusc_report *report = cplusc_report_new(invocation->spec, write_output, invocation);
    status = check_in_workers(invocation, queries, report);
    cplusc_report_finish(report);
    return status;
}
