// The functions that check queries, and join their results into a report.

#include "api/spec.h"
#include "query/answer.h"
#include "query/temporal.h"

struct cplusc_result {
    Verdict verdict;
    cplusc_status status;
    char *text;
};

struct cplusc_report {
    Pool *pool;
    cplusc_spec *spec;
    Format format;
    cplusc_writer *write;
    void *context;
    GString *text, *errors;
    Tally tally;
    bool has_narrative, has_entry;
};

size_t cplusc_query_count(const cplusc_spec *spec) {
    return spec && spec->description ? spec->description->questions->len : 0;
}

const char *cplusc_query_label(const cplusc_spec *spec, size_t query) {
    return query < cplusc_query_count(spec)
               ? ((const Question *)spec->description->questions->pdata[query])->label
               : NULL;
}

const Question *spec_question(cplusc_spec *spec, size_t query) {
    if (query < cplusc_query_count(spec))
        return spec->description->questions->pdata[query];
    if (spec)
        report_error(&spec->diagnostics, NO_SPAN, "there is no query number %zu", query);
    return NULL;
}

// ITF has traces alone, so a verdict without one goes to the diagnostics.
static void note_verdict(cplusc_spec *spec, const Result *found) {
    g_autoptr(GString) text = g_string_new(NULL);
    check_text_entry(text, spec->description, found);
    write_text(output_write, &spec->output, text);
}

// `system` is that of the traces; NULL if there are none.
static cplusc_result *render(cplusc_spec *spec, const System *system, const Result *found) {
    Format format;
    if (!found || !spec_format(spec, "check", &format))
        return NULL;
    GString *text = g_string_new(NULL);
    static void (*const writers[])(GString *, const Description *,
                                   const Result *) = {[FORMAT_TEXT] = check_text_entry,
                                                      [FORMAT_JSON] = check_json_entry,
                                                      [FORMAT_JUNIT] = check_junit_entry,
                                                      [FORMAT_HTML] = check_html_entry,
                                                      [FORMAT_ITF] = check_itf_entry};
    if (format == FORMAT_NARRATIVE)
        check_narrative_entry(text, spec->description, system, found);
    else if (format == FORMAT_ITF && found->traces->len == 0)
        note_verdict(spec, found);
    else
        writers[format](text, spec->description, found);
    cplusc_status unmet = result_is_undecided(found) ? CPLUSC_UNDECIDED : CPLUSC_FAILED;
    cplusc_result result = {found->verdict, found->ok ? CPLUSC_OK : unmet,
                            g_string_free(text, FALSE)};
    return g_memdup2(&result, sizeof result);
}

static cplusc_result *give_up(cplusc_spec *spec, size_t query, const char *reason,
                              uint32_t cleared) {
    const Question *question = spec_question(spec, query);
    if (!question || !spec_given(spec, reason, "the reason"))
        return NULL;
    g_autoptr(Pool) pool = pool_new();
    Result *found = result_new(pool, question);
    found->engine = spec->model.settings.engine;
    found->remark = pool_adopt(pool, g_utf8_make_valid(reason, -1), g_free);
    found->cleared = cleared;
    return render(spec, NULL, found);
}

cplusc_result *cplusc_give_up(cplusc_spec *spec, size_t query, const char *reason) {
    return give_up(spec, query, reason, 0);
}

cplusc_result *cplusc_give_up_after(cplusc_spec *spec, size_t query, const char *reason,
                                    size_t length) {
    return give_up(spec, query, reason, (uint32_t)MIN(length, UINT32_MAX - 1) + 1);
}

void cplusc_spec_on_progress(cplusc_spec *spec, cplusc_progress *progress, void *context) {
    if (!spec)
        return;
    spec->on_progress = progress;
    spec->progress_context = context;
}

typedef struct {
    const cplusc_spec *spec;
    uint32_t cleared;
} CheckProgress;

// The engines of a cancelled call may have read a circuit that was left unfinished.
static void note_progress(uint32_t cleared, void *context) {
    CheckProgress *progress = context;
    if (cancel_reason())
        return;
    progress->cleared = cleared;
    if (progress->spec->on_progress)
        progress->spec->on_progress(cleared - 1, progress->spec->progress_context);
}

// Returns the limit that it replaces.
static int64_t limit_query_work(cplusc_spec *spec) {
    int64_t work = spec->limits.of[LIMIT_WORK];
    spec->limits.of[LIMIT_WORK] = spec->has_work_limit ? work : STANDARD_QUERY_WORK;
    return work;
}

static bool shares_work(const cplusc_spec *spec, size_t query) {
    return query < cplusc_query_count(spec) && spec->progress == STAGE_COMPLETE &&
           spec->status == CPLUSC_OK &&
           starts_from_reachable_space(&spec->model, spec->description->questions->pdata[query]);
}

cplusc_status cplusc_prepare(cplusc_spec *spec, const size_t *queries, size_t count) {
    if (!spec || (!queries && count > 0))
        return CPLUSC_BAD_INPUT;
    if (spec->prepared || count == 0 || !shares_work(spec, queries[0]))
        return CPLUSC_OK;
    size_t other = 1;
    while (other < count && !shares_work(spec, queries[other]))
        other++;
    if (other == count)
        return CPLUSC_OK;
    BEGIN_CALL(spec, false);
    spec->prepared = spec_borrow_model(pool_new(), spec);
    int64_t work = limit_query_work(spec);
    prepare_reachable_space(spec->prepared);
    spec->limits.of[LIMIT_WORK] = work;
    if (!call_is_abandoned(spec))
        return CPLUSC_OK;
    spec_drop_prepared(spec);
    return CPLUSC_UNDECIDED;
}

// What it returns for an abandoned call is worthless.
static cplusc_result *check(cplusc_spec *spec, size_t query, Model *prepared,
                            CheckProgress *progress) {
    cplusc_status compiled = cplusc_spec_compile(spec);
    if (compiled != CPLUSC_OK)
        return compiled == CPLUSC_UNDECIDED && spec->description
                   ? cplusc_give_up(spec, query, "the description is too large")
                   : NULL;
    const Question *question = spec_question(spec, query);
    if (!question || cancel_search())
        return NULL;
    g_autoptr(Pool) pool = pool_new();
    Model *model = prepared ? prepared : spec_model_for(pool, spec, question);
    if (!model)
        return spec_error_status(spec) == CPLUSC_UNDECIDED
                   ? cplusc_give_up(spec, query, "its assumption is too large")
                   : NULL;
    model->settings = spec->model.settings;
    model->settings.listener = &(ProgressListener){note_progress, progress};
    int64_t work = limit_query_work(spec);
    const Result *found = answer(pool, model, question);
    spec->limits.of[LIMIT_WORK] = work;
    if (call_is_abandoned(spec))
        return NULL;
    if (found)
        report_result_warnings(&spec->diagnostics, spec->description, found);

    return render(spec, model->system, found);
}

// The verdict of a cancelled check is replaced here, so it does not depend on how a stage left off.
cplusc_result *cplusc_check(cplusc_spec *spec, size_t query) {
    Model *prepared = shares_work(spec, query) ? g_steal_pointer(&spec->prepared) : NULL;
    BEGIN_CALL(spec, false);
    CheckProgress progress = {spec, 0};
    cplusc_result *result = check(spec, query, prepared, &progress);
    if (prepared)
        pool_free(prepared->pool);
    if (!call_is_abandoned(spec))
        return result;
    cplusc_result_free(result);
    if (query < cplusc_query_count(spec))
        return give_up(spec, query, cancel_reason(), progress.cleared);
    return g_memdup2(&(cplusc_result){VERDICT_UNKNOWN, CPLUSC_UNDECIDED, g_strdup("")},
                     sizeof *result);
}

void cplusc_result_free(cplusc_result *result) {
    if (result)
        g_free(result->text);
    g_free(result);
}

cplusc_status cplusc_result_status(const cplusc_result *result) {
    return result ? result->status : CPLUSC_BAD_INPUT;
}
const char *cplusc_result_verdict(const cplusc_result *result) {
    return verdict_name(result ? result->verdict : VERDICT_UNKNOWN);
}
const char *cplusc_result_text(const cplusc_result *result) {
    return result ? result->text : "";
}

cplusc_report *cplusc_report_new(cplusc_spec *spec, cplusc_writer *write, void *context) {
    Format format;
    if (!spec_format(spec, "check", &format))
        return NULL;
    Pool *pool = pool_new();
    spec_hold(spec, pool);
    cplusc_report *report = POOL_INIT(pool, cplusc_report, pool, spec, format, write, context,
                                      pool_text(pool), pool_text(pool), {0}, false, false);
    if (format == FORMAT_JSON)
        g_string_append(report->text, "{\"results\": [");
    return report;
}

// JUnit starts with the totals and HTML with any errors, so they have to wait for the end.
static bool is_document(Format format) {
    return format == FORMAT_JUNIT || format == FORMAT_HTML;
}

void cplusc_report_add(cplusc_report *report, const char *text, cplusc_status status) {
    if (!report)
        return;
    if (!text || status == CPLUSC_BAD_INPUT) {
        report->tally.has_bad_input = true;
        g_string_append(report->errors, text ? text : "");
        return;
    }
    if (report->format == FORMAT_JSON && *text)
        g_string_append(report->text, report->has_entry ? ",\n" : "\n");
    report->has_entry |= *text != '\0';
    if (report->format == FORMAT_NARRATIVE)
        check_narrative_join(report->text, text, &report->has_narrative);
    else
        g_string_append(report->text, text);
    report->tally.total++;
    report->tally.unexpected += status == CPLUSC_FAILED;
    report->tally.undecided += status == CPLUSC_UNDECIDED;
    if (!is_document(report->format))
        write_text(report->write, report->context, report->text);
}

void cplusc_report_finish(cplusc_report *report) {
    if (!report)
        return;
    const GPtrArray *inputs = report->spec->inputs;
    Tally tally = report->tally;
    GString *text = is_document(report->format) ? pool_text(report->pool) : report->text;
    if (is_document(report->format))
        (report->format == FORMAT_HTML ? check_html_document : check_junit_document)(
            text, inputs->len ? ((const Input *)inputs->pdata[0])->name : "", report->text->str,
            report->errors->str, tally);
    else if (report->format == FORMAT_JSON)
        g_string_append(text, "\n]}\n");
    else if (report->format == FORMAT_TEXT && tally.total > 1 && !tally.has_bad_input)
        check_text_closing(text, tally);
    if (tally.total > 0 || !tally.has_bad_input || is_document(report->format))
        write_text(report->write, report->context, text);
    pool_free(report->pool);
}
