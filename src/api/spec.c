// The life of a spec: its inputs, and the stages from reading to completion.
#include "api/spec.h"

const char *cplusc_version(void) {
    return CPLUSC_VERSION;
}

cplusc_status cplusc_worse(cplusc_status left, cplusc_status right) {
    static const int severity[] = {
        [CPLUSC_OK] = 0, [CPLUSC_UNDECIDED] = 1, [CPLUSC_FAILED] = 2, [CPLUSC_BAD_INPUT] = 3};
    if ((unsigned)left >= G_N_ELEMENTS(severity) || (unsigned)right >= G_N_ELEMENTS(severity))
        return CPLUSC_BAD_INPUT;
    return severity[left] >= severity[right] ? left : right;
}

static void print_diagnostic(const Diagnostic *diagnostic, void *context) {
    cplusc_spec *spec = context;
    if (call_is_abandoned(spec))
        return;
    g_autofree char *text = diagnostic_render(diagnostic, spec->colour);
    output_write(text, strlen(text), &spec->output);
}

cplusc_spec *cplusc_spec_new(void) {
    Pool *pool = pool_new();
    cplusc_spec *spec = g_new(cplusc_spec, 1);
    *spec = (cplusc_spec){.pool = pool,
                          .references = 1,
                          .limits = limits_standard(),
                          .inputs = pool_list(pool),
                          .definitions = pool_list(pool),
                          .shown = pool_list(pool),
                          .include_folders = pool_list(pool),
                          .library_folders = pool_list(pool),
                          .format = FORMAT_COUNT,
                          .model = {.pool = pool, .settings = {.solutions = 1}},
                          .question_pools = pool_list(pool),
                          .stages = pool_array(pool, sizeof(Stage))};
    diagnostics_init(&spec->diagnostics);
    spec->diagnostics.sink = print_diagnostic;
    spec->diagnostics.context = spec;
    spec->diagnostics.output = &spec->output;
    return spec;
}

void cplusc_spec_free(cplusc_spec *spec) {
    if (!spec || --spec->references > 0)
        return;
    spec_drop_prepared(spec);
    cplusc_spec_remove_questions(spec);
    pool_free(spec->pool);
    g_clear_pointer(&spec->texts, g_hash_table_unref);
    diagnostics_clear(&spec->diagnostics);
    g_free(spec);
}

void spec_drop_prepared(cplusc_spec *spec) {
    if (spec->prepared)
        pool_free(g_steal_pointer(&spec->prepared)->pool);
}

void spec_hold(cplusc_spec *spec, Pool *pool) {
    spec->references++;
    pool_adopt(pool, spec, (GDestroyNotify)cplusc_spec_free);
}

typedef struct {
    Circuit *circuit;
    uint32_t size;
} Checkpoint;

static void roll_back(void *data) {
    const Checkpoint *checkpoint = data;
    g_assert(circuit_size(checkpoint->circuit) >= checkpoint->size);
    circuit_truncate(checkpoint->circuit, checkpoint->size);
}

Model *spec_borrow_model(Pool *pool, const cplusc_spec *spec) {
    g_assert(spec->progress == STAGE_COMPLETE && spec->status == CPLUSC_OK);
    Circuit *circuit = spec->model.theory->circuit;
    pool_adopt(pool, POOL_INIT(pool, Checkpoint, circuit, circuit_size(circuit)), roll_back);
    return POOL_INIT(pool, Model, pool, spec->model.settings, spec->model.theory,
                     spec->model.system, NULL, NULL);
}

Model *spec_model_for(Pool *pool, const cplusc_spec *spec, const Question *question) {
    Model *model = spec_borrow_model(pool, spec);
    return question && question->assumption ? model_assuming(model, question->assumption) : model;
}

bool spec_given(cplusc_spec *spec, const char *string, const char *what) {
    if (spec && !string)
        report_error(&spec->diagnostics, NO_SPAN, "%s is NULL", what);
    return spec && string;
}

void cplusc_spec_on_diagnostic(cplusc_spec *spec, cplusc_writer *write, void *context) {
    if (!spec)
        return;
    spec->output.write = write;
    spec->output.context = context;
}

// A rejected input makes the whole spec bad input, so that nothing is proved without it.
static Input *add_input(cplusc_spec *spec, cplusc_role role, const char *name, bool has_text) {
    if (!spec)
        return NULL;
    if (!name || !has_text || (unsigned)role > CPLUSC_MONITORS) {
        report_error(&spec->diagnostics, NO_SPAN, "an input lacks its name, its text or a role");
    } else if (spec->progress != STAGE_NEW) {
        report_error(&spec->diagnostics, NO_SPAN, "'%s' was added after the spec was loaded", name);
    } else {
        Input *input =
            POOL_INIT(spec->pool, Input, .role = role, .name = pool_printf(spec->pool, "%s", name));
        list_add(spec->inputs, input);
        return input;
    }
    spec->status = CPLUSC_BAD_INPUT;
    return NULL;
}

void cplusc_spec_add_text(cplusc_spec *spec, cplusc_role role, const char *name, const char *text,
                          size_t length) {
    Input *input = add_input(spec, role, name, text || length == 0);
    if (!input)
        return;
    input->text = memcpy(POOL_MANY(spec->pool, char, length), text ? text : "", length);
    input->length = length;
}

void cplusc_spec_add_file(cplusc_spec *spec, cplusc_role role, const char *path) {
    add_input(spec, role, path, true);
}

cplusc_status spec_error_status(const cplusc_spec *spec) {
    if (call_is_abandoned(spec))
        return CPLUSC_UNDECIDED;
    if (spec->diagnostics.errors == 0)
        return CPLUSC_OK;
    return spec->diagnostics.errors > spec->diagnostics.refusals ? CPLUSC_BAD_INPUT
                                                                 : CPLUSC_UNDECIDED;
}

void spec_record_stage(cplusc_spec *spec, const char *name, gint64 started) {
    Stage stage = {name, (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC};
    g_array_append_val(spec->stages, stage);
}

// Hands the pool of a stage to the spec, or frees it if the call is abandoned. Returns which.
static bool keep_stage(cplusc_spec *spec, Pool *pool) {
    if (call_is_abandoned(spec))
        pool_free(pool);
    else
        pool_adopt(spec->pool, pool, (GDestroyNotify)pool_free);
    return !call_is_abandoned(spec);
}

// Reading numbers the constants in their symbols, which the next reading must find unnumbered.
static void forget_constants(const Values *values) {
    FOR_INDEX (i, values->symbols->len) {
        Symbol *symbol = values->symbols->pdata[i];
        if (symbol)
            symbol->constant = NO_INDEX;
    }
}

const Description *spec_read_description(cplusc_spec *spec, bool is_lifted) {
    bool has_query_files = false;
    FOR_EACH (const Input, input, spec->inputs)
        has_query_files |= input->role == CPLUSC_QUERIES;
    Loader loader = *spec->loader;
    loader.reader.pool = pool_new();
    Description *description =
        description_read(&loader, spec->shown, has_query_files || spec->checks_norms, is_lifted);
    if (description && spec->ignores_initially)
        g_ptr_array_set_size(description->initially, 0);
    if (description && spec->checks_norms)
        add_norm_properties(description->signature, description->questions);
    if (keep_stage(spec, loader.reader.pool))
        return description;
    if (!is_lifted)
        forget_constants(loader.reader.values);
    return NULL;
}

Loader *spec_new_loader(const cplusc_spec *spec, const Reader *reader) {
    Loader *loader = loader_new(reader);
    loader->chosen_language = loader->reader.language = spec->language;
    loader->include_folders = spec->include_folders;
    g_ptr_array_extend(loader->library_folders, spec->library_folders, NULL, NULL);
    if (cplusc_shipped_specs())
        list_add(loader->library_folders, cplusc_shipped_specs());
    FOR_EACH (const char, definition, spec->definitions)
        loader_override_macro(loader, definition);
    return loader;
}

static void keep_texts(cplusc_spec *spec, const GPtrArray *sources) {
    if (!spec->texts)
        spec->texts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    FOR_EACH (const Source, source, sources)
        g_hash_table_insert(spec->texts, canonical_path(source->name),
                            g_bytes_new(source->text, source->length));
}

static void parse(cplusc_spec *spec) {
    Pool *pool = pool_new();
    diagnostics_scope_allowances(&spec->diagnostics, pool);
    Loader *loader =
        spec_new_loader(spec, &(Reader){pool, values_new(pool, spec->limits.of[LIMIT_INTEGER]),
                                        &spec->diagnostics, &spec->limits, NULL});
    loader->texts = spec->texts;
    FOR_EACH (const Input, input, spec->inputs) {
        if (input->text)
            loader_read_text(loader, input->name, input->text, input->length, (Role)input->role);
        else
            loader_read_file(loader, input->name, (Role)input->role);
    }
    if (call_is_abandoned(spec))
        keep_texts(spec, loader->sources);
    if (!keep_stage(spec, pool))
        return;
    spec->loader = loader;
    // The statements that could be parsed may have errors too.
    if (spec->diagnostics.errors > 0) {
        spec->status = spec_error_status(spec);
        spec_read_description(spec, false);
    }
}

static void ground(cplusc_spec *spec) {
    Pool *pool = pool_new();
    const Theory *theory =
        theory_ground(pool, spec->description, &spec->diagnostics, &spec->limits, true);
    spec->model.theory = keep_stage(spec, pool) ? theory : NULL;
}

static void complete(cplusc_spec *spec) {
    Pool *pool = pool_new();
    Checkpoint before = {spec->model.theory->circuit, circuit_size(spec->model.theory->circuit)};
    const System *system = system_new(pool, spec->model.theory, false);
    if (keep_stage(spec, pool))
        spec->model.system = system;
    else
        roll_back(&before);
}

cplusc_status spec_advance(cplusc_spec *spec, Progress progress) {
    static const char *const names[] = {"parsing", "reading", "grounding", "completion"};
    if (!spec)
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(spec, false);
    for (; spec->progress < progress && spec->status == CPLUSC_OK; spec->progress++) {
        gint64 started = g_get_monotonic_time();
        diagnostics_restart(&spec->diagnostics);
        if (cancel_search())
            return CPLUSC_UNDECIDED;
        if (spec->progress == STAGE_NEW)
            parse(spec);
        else if (spec->progress == STAGE_PARSED)
            spec->description = spec_read_description(spec, false);
        else if (spec->progress == STAGE_LOADED)
            ground(spec);
        else
            complete(spec);
        if (call_is_abandoned(spec))
            return CPLUSC_UNDECIDED;
        spec_record_stage(spec, names[spec->progress], started);
        spec->status = spec_error_status(spec);
        spec->warnings += spec->diagnostics.warnings;
    }
    diagnostics_restart(&spec->diagnostics);
    return spec->status;
}

cplusc_status cplusc_spec_load(cplusc_spec *spec) {
    return spec_advance(spec, STAGE_LOADED);
}
cplusc_status cplusc_spec_compile(cplusc_spec *spec) {
    return spec_advance(spec, STAGE_COMPLETE);
}

void cplusc_spec_statistics(cplusc_spec *spec, cplusc_writer *write, void *context) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (spec && (spec->model.theory || spec->choice.is_lifted))
        statistics_report(text, spec->stages, spec->choice, spec->model.theory, spec->model.system);
    write_text(write, context, text);
}
