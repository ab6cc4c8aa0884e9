// `cplusc export`: writes one query, or the system alone, for another tool.
#include "cli/cli.h"

cplusc_status command_export(Invocation *invocation) {
    if (!invocation->format) {
        g_autoptr(GString) known = g_string_new(cplusc_formats("export"));
        g_string_replace(known, "|", ", ", 0);
        const char *last = strrchr(known->str, ',');
        return complain("expected --format %.*s or%s", (int)(last - known->str), known->str,
                        last + 1);
    }
    cplusc_status status = cplusc_spec_load(invocation->spec);
    if (status != CPLUSC_OK)
        return status;
    g_autoptr(GArray) queries = select_queries(invocation);
    if (!queries)
        return CPLUSC_BAD_INPUT;
    if (queries->len == 0 && invocation->queries)
        return complain("there is nothing to export: no query or property was found");
    if (queries->len > 1)
        return complain("there are %u queries, and a file holds one; expected --label to pick it",
                        queries->len);
    return cplusc_export(invocation->spec,
                         queries->len ? g_array_index(queries, size_t, 0) : CPLUSC_NO_QUERY,
                         write_output, invocation);
}
