#include "cli/workers.h"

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

cplusc_status command_check(Invocation *invocation) {
    cplusc_spec *spec = invocation->spec;
    if (invocation->jobs < 1)
        return complain("expected a number from 1 up for --jobs");
    cplusc_status status = cplusc_spec_load(spec);
    if (status != CPLUSC_OK)
        return status;
    g_autoptr(GArray) queries = select_queries(invocation);
    if (!queries)
        return CPLUSC_BAD_INPUT;
    if (queries->len == 0)
        return cplusc_spec_compile(spec) == CPLUSC_BAD_INPUT
                   ? CPLUSC_BAD_INPUT
                   : complain("there is nothing to check: no query or property was found");
    if (invocation->shard && !keep_shard(invocation->shard, queries))
        return CPLUSC_BAD_INPUT;
    cplusc_report *report = cplusc_report_new(spec, write_output, invocation);
    if (!report)
        return CPLUSC_BAD_INPUT;
    g_autoptr(GString) last_words = invocation->deadline ? all_unknown(spec, queries) : NULL;
    deadline_enforce(invocation->deadline, last_words ? last_words->str : NULL);
    status = cplusc_spec_compile(spec);
    deadline_lift();
    if (status == CPLUSC_BAD_INPUT)
        cplusc_report_add(report, "", status);
    else
        status = check_in_workers(invocation, queries, report);
    cplusc_report_finish(report);
    return status;
}
