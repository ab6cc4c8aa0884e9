// The services that look at a whole description.
#include "api/spec.h"
#include "query/lint.h"
#include "report/check.h"
#include "report/export.h"

typedef struct {
    Circuit *circuit;
    uint32_t size;
} Checkpoint;

static void roll_back(void *data) {
    const Checkpoint *checkpoint = data;
    circuit_truncate(checkpoint->circuit, checkpoint->size);
}

// What is added to the model goes with `pool`, so that no later answer depends on it.
static Model *borrow_model(Pool *pool, const cplusc_spec *spec) {
    Checkpoint *checkpoint = POOL_NEW(pool, Checkpoint);
    Circuit *circuit = spec->model.theory->circuit;
    *checkpoint = (Checkpoint){circuit, circuit_size(circuit)};
    pool_adopt(pool, checkpoint, roll_back);
    Model *model = POOL_NEW(pool, Model);
    *model = spec->model;
    model->pool = pool;
    return model;
}

cplusc_status cplusc_lint(cplusc_spec *spec) {
    cplusc_status status = cplusc_spec_compile(spec);
    if (status != CPLUSC_OK)
        return status;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    report_result_warnings(&spec->diagnostics, spec->description,
                           lint(pool, borrow_model(pool, spec)));
    spec_record_stage(spec, "lint", started);
    return cplusc_worse(spec_trouble(spec), spec->warnings + spec->diagnostics.warnings > 0
                                                ? CPLUSC_FAILED
                                                : CPLUSC_OK);
}

cplusc_status cplusc_graph(cplusc_spec *spec, cplusc_writer *write, void *context) {
    Format format;
    if (!spec_format(spec, "graph", (const Format[]){FORMAT_DOT, FORMAT_JSON, FORMAT_COUNT},
                     &format))
        return CPLUSC_BAD_INPUT;
    cplusc_status status = cplusc_spec_compile(spec);
    if (status != CPLUSC_OK)
        return status;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    bool only_counts = spec->model.settings.count;
    const Graph *graph = graph_find(pool, borrow_model(pool, spec),
                                    only_counts            ? 0
                                    : format == FORMAT_DOT ? DOT_EVENTS_PER_EDGE
                                                           : JSON_EVENTS_PER_EDGE);
    GString *text = pool_text(pool);
    if (graph)
        graph_report(text, spec->description, graph, format, only_counts);
    write_text(write, context, text);
    spec_record_stage(spec, "exploring", started);
    return spec_trouble(spec);
}

cplusc_status cplusc_export(cplusc_spec *spec, size_t query, cplusc_writer *write, void *context) {
    Format format;
    if (!spec_format(spec, "export",
                     (const Format[]){FORMAT_DIMACS, FORMAT_AIGER, FORMAT_SMV, FORMAT_COUNT},
                     &format))
        return CPLUSC_BAD_INPUT;
    cplusc_status status = cplusc_spec_compile(spec);
    if (status != CPLUSC_OK)
        return status;
    const Question *question = query == CPLUSC_NO_QUERY ? NULL : spec_question(spec, query);
    if (query != CPLUSC_NO_QUERY && !question)
        return CPLUSC_BAD_INPUT;
    gint64 started = g_get_monotonic_time();
    g_autoptr(Pool) pool = pool_new();
    GString *text = pool_text(pool);
    if ((format == FORMAT_DIMACS ? export_dimacs
         : format == FORMAT_AIGER
             ? export_aiger
             : export_smv)(text, inquiry_new(pool, borrow_model(pool, spec)), question))
        write_text(write, context, text);
    spec_record_stage(spec, "encoding", started);
    return spec_trouble(spec);
}
