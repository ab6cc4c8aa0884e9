// The functions that work on a whole description: lint, graph and export.
#include "api/spec.h"
#include "query/lint.h"
#include "report/export.h"

static cplusc_status compile_unless_cancelled(cplusc_spec *spec) {
    cplusc_status status = cplusc_spec_compile(spec);
    return status == CPLUSC_OK && cancel_search() ? CPLUSC_UNDECIDED : status;
}

cplusc_status cplusc_lint(cplusc_spec *spec) {
    BEGIN_CALL(spec, false);
    cplusc_status status = compile_unless_cancelled(spec);
    if (status != CPLUSC_OK)
        return status;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    report_result_warnings(&spec->diagnostics, spec->description,
                           lint(pool, spec_borrow_model(pool, spec)));
    spec_record_stage(spec, "lint", started);
    bool warned = !call_is_abandoned(spec) && spec->warnings + spec->diagnostics.warnings > 0;
    return cplusc_worse(spec_error_status(spec), warned ? CPLUSC_FAILED : CPLUSC_OK);
}

cplusc_status cplusc_graph(cplusc_spec *spec, cplusc_writer *write, void *context) {
    Format format;
    if (!spec_format(spec, "graph", &format))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(spec, false);
    cplusc_status status = compile_unless_cancelled(spec);
    if (status != CPLUSC_OK)
        return status;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    bool only_counts = spec->model.settings.count;
    uint32_t events = format == FORMAT_DOT ? DOT_EVENTS_PER_EDGE : JSON_EVENTS_PER_EDGE;
    const Graph *graph = graph_find(pool, spec_borrow_model(pool, spec), only_counts ? 0 : events);
    GString *text = pool_text(pool);
    if (graph && !call_is_abandoned(spec))
        graph_report(text, spec->description, graph, format, only_counts);
    write_text(write, context, text);
    spec_record_stage(spec, "exploring", started);
    return spec_error_status(spec);
}

cplusc_status cplusc_export(cplusc_spec *spec, size_t query, cplusc_writer *write, void *context) {
    Format format;
    if (!spec_format(spec, "export", &format))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(spec, false);
    cplusc_status status = compile_unless_cancelled(spec);
    if (status != CPLUSC_OK)
        return status;
    const Question *question = query == CPLUSC_NO_QUERY ? NULL : spec_question(spec, query);
    if (query != CPLUSC_NO_QUERY && !question)
        return CPLUSC_BAD_INPUT;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    GString *text = pool_text(pool);
    static bool (*const exporters[])(GString *, Task *, const Question *) = {
        [FORMAT_DIMACS] = export_dimacs, [FORMAT_AIGER] = export_aiger, [FORMAT_SMV] = export_smv};
    Model *model = spec_model_for(pool, spec, question);
    if (model && exporters[format](text, task_new(pool, model), question) &&
        !call_is_abandoned(spec))
        write_text(write, context, text);
    spec_record_stage(spec, "encoding", started);
    return spec_error_status(spec);
}
