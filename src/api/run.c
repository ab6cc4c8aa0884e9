#include "report/run.h"

#include "api/replace.h"
#include "api/spec.h"
#include "report/common.h"

#include "run/log.h"
#include "run/narrative.h"
#include "run/saved.h"

enum { REPORT_BLOCK = 1 << 16 };

struct cplusc_run {
    Pool *pool;
    cplusc_spec *spec;
    Run *run;
    Narrative *narrative;
    Log *log; // if it is there, it takes the input
    const char *name;
    ReportOptions options;
    RunReport report;
    GString *text, *notes, *value;
    cplusc_writer *write;
    void *context;

    cplusc_status status; // of the lines before the current one
    gint64 started;
    const char *interruption; // what the report says if the run is ended before its input
    bool has_input;
    bool finished;
    bool suspended; // it was finished with its monitors left open
};

// A diagnostic must not overtake the report of the lines before it.
static void listen(const RunItem *item, void *context) {
    cplusc_run *run = context;
    run->report.listen(item, run->report.context);
    if (run->text->len >= REPORT_BLOCK || item->kind == ITEM_FAILURE ||
        item->kind == ITEM_REFUSAL || item->kind == ITEM_END)
        write_text(run->write, run->context, run->text);
    if (run->notes->len > 0)
        write_text(output_write, &run->spec->output, run->notes);
}

cplusc_run *cplusc_run_new(cplusc_spec *spec, const char *name, cplusc_writer *write,
                           void *context) {
    Format format;
    if (!spec_format(spec, "run", &format) || !spec_given(spec, name, "the narrative's name"))
        return NULL;
    Pool *pool = pool_new();
    spec_hold(spec, pool);
    Stepper *stepper = spec_new_stepper(spec, pool);
    gint64 started = g_get_monotonic_time();
    cplusc_run *run = POOL_NEW(pool, cplusc_run);
    *run = (cplusc_run){.pool = pool,
                        .spec = spec,
                        .name = pool_printf(pool, "%s", name),
                        .options = {format, spec->only, spec->has_summary, spec->is_strict},
                        .notes = pool_text(pool),
                        .text = pool_text(pool),
                        .value = pool_text(pool),
                        .interruption = "it was interrupted",
                        .write = write,
                        .context = context};
    if (stepper) {
        run->report = run_report_new(pool, stepper->description, run->options,
                                     pool_adopt(pool, g_filename_display_basename(name), g_free),
                                     run->text, run->notes);
        run->run =
            run_new(pool, stepper, !spec->model.settings.no_repair, write ? listen : NULL, run);
    }
    if (!run->run) {
        spec->status = cplusc_worse(spec->status, spec_error_status(spec));
        pool_free(pool);
        return NULL;
    }
    run->run->is_strict = spec->is_strict;
    run->run->keeps_going = spec->keeps_going;
    run->run->interests = write ? run_report_interests(run->options, false) : (Interests){0};
    run->narrative = narrative_new(run->run, name);
    spec_record_stage(spec, "completion", started);
    run->started = g_get_monotonic_time();
    return run;
}

void cplusc_run_free(cplusc_run *run) {
    pool_free(run ? run->pool : NULL);
}

// How the lines since the last call went.
static cplusc_status take_status(cplusc_run *handle) {
    Run *run = handle->run;
    cplusc_status status = run->refused     ? CPLUSC_BAD_INPUT
                           : run->missed    ? CPLUSC_FAILED
                           : run->undecided ? CPLUSC_UNDECIDED
                                            : CPLUSC_OK;
    run->refused = run->missed = run->undecided = false;
    handle->status = cplusc_worse(handle->status, status);
    write_text(handle->write, handle->context, handle->text);
    return status;
}

cplusc_status cplusc_run_use_log(cplusc_run *run, bool is_stream) {
    if (!run)
        return CPLUSC_BAD_INPUT;
    cplusc_spec *spec = run->spec;
    LogFormat format = spec->log_format ? spec->log_format - 1 : log_format_of(run->name);
    diagnostics_restart(&spec->diagnostics);
    if (run->has_input || run->log || run->finished)
        report_error(&spec->diagnostics, NO_SPAN, "a log must be a run's only input");
    else if (format == LOG_FORMAT_COUNT && !is_stream)
        report_error(&spec->diagnostics, NO_SPAN,
                     "the name '%s' does not tell its format; expected the ending .csv, .jsonl or "
                     ".xes, or --log-format",
                     run->name);
    else
        run->log =
            log_new(run->run, run->name, format == LOG_FORMAT_COUNT ? LOG_CSV : format, is_stream);
    if (run->log && run->write)
        run->run->interests = run_report_interests(run->options, true);
    return spec_error_status(spec);
}

size_t cplusc_run_play_log(cplusc_run *run, size_t most) {
    if (!run || !run->log || run->finished)
        return 0;
    log_end(run->log);
    size_t left = log_perform(run->log, most);
    take_status(run);
    return left;
}

static void feed(cplusc_run *run, const char *bytes, size_t length, bool forgiving) {
    run->has_input = true;
    if (run->log)
        log_feed(run->log, bytes, length);
    else
        narrative_feed(run->narrative, bytes, length, forgiving);
}

cplusc_status cplusc_run_step(cplusc_run *run, const char *line) {
    if (!run || !spec_given(run->spec, line, "the line") || run->finished || run->run->stopped)
        return CPLUSC_BAD_INPUT;
    feed(run, line, strlen(line), true);
    if (!g_str_has_suffix(line, "\n"))
        feed(run, "\n", 1, true);
    return take_status(run);
}

bool cplusc_run_feed(cplusc_run *run, const char *bytes, size_t length, bool will_wait) {
    if (!run || run->finished || (length > 0 && !spec_given(run->spec, bytes, "the narrative")))
        return false;
    if (length > 0)
        feed(run, bytes, length, run->spec->is_prompt);
    if (will_wait)
        narrative_pause(run->narrative);
    take_status(run);
    return !run->run->stopped;
}

const char *cplusc_run_value(cplusc_run *run, const char *fluent) {
    if (!run || !spec_given(run->spec, fluent, "the fluent"))
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    const Signature *signature = run->run->description->signature;
    const Source *source = source_new(scratch, "fluent", fluent, strlen(fluent));
    Span place = {source, 0, source->length, NULL};
    diagnostics_restart(&run->spec->diagnostics);
    const Term *term =
        parse_term(&(Reader){scratch, signature->reader.values, &run->spec->diagnostics,
                             &run->spec->limits, signature->reader.language},
                   place);
    Ground constant = ground_named(signature, term ? term_value(signature->reader.values, term)
                                                   : VALUE_UNDEFINED);
    if (!constant.family || kind_is_action(constant.family->kind)) {
        if (term)
            report_error(&run->spec->diagnostics, place, "there is no such fluent");
        return NULL;
    }
    if (!run->run->started && !run_start(run->run, NO_SPAN))
        return NULL;
    GArray *values = pool_array(scratch, sizeof(Value));
    run->run->stepper->values_of(run->run->stepper, constant, values);
    prose_values(g_string_truncate(run->value, 0), signature,
                 &(FluentValues){constant, values->len, AT(values, Value, 0),
                                 .all = (const Value *)values->data});
    return run->value->str;
}

cplusc_status cplusc_run_resume(cplusc_run *run, const char *path) {
    if (!run || !spec_given(run->spec, path, "the path"))
        return CPLUSC_BAD_INPUT;
    Diagnostics *diagnostics = &run->spec->diagnostics;
    diagnostics_restart(diagnostics);
    if (run->finished || run->run->started || run->run->stopped || run->run->assumptions->len > 0) {
        report_error(diagnostics, NO_SPAN, "a run can only be resumed before its first line");
        return CPLUSC_BAD_INPUT;
    }
    g_autoptr(GString) text =
        read_whole_file(&run->run->description->signature->reader, path, NO_SPAN);
    if (text)
        run_resume(run->run, path, text->str, text->len);
    else
        run->run->refused = run->run->stopped = true;
    return take_status(run);
}

// Without `text`, only tries whether it could be written.
static cplusc_status write_state(cplusc_run *run, const char *path, const char *text) {
    g_autofree char *obstacle = loader_has_read(run->spec->loader, path)
                                    ? g_strdup("it is an input of this run; expected another file")
                                : text ? replace_file(path, text)
                                       : replace_obstacle(path);
    if (!obstacle)
        return CPLUSC_OK;
    diagnostics_restart(&run->spec->diagnostics);
    report_error(&run->spec->diagnostics, NO_SPAN, "cannot save the state in '%s': %s", path,
                 obstacle);
    return CPLUSC_BAD_INPUT;
}

cplusc_status cplusc_run_can_save(cplusc_run *run, const char *path) {
    return run && spec_given(run->spec, path, "the path") ? write_state(run, path, NULL)
                                                          : CPLUSC_BAD_INPUT;
}

cplusc_status cplusc_run_save(cplusc_run *run, const char *path) {
    if (!run || !spec_given(run->spec, path, "the path"))
        return CPLUSC_BAD_INPUT;
    if (!run->suspended) {
        diagnostics_restart(&run->spec->diagnostics);
        report_error(&run->spec->diagnostics, NO_SPAN, "only a suspended run can be saved");
        return CPLUSC_BAD_INPUT;
    }
    g_autofree char *text = run->run->started ? run_save(run->run) : NULL;
    return text ? write_state(run, path, text) : CPLUSC_OK;
}

// The report is written whole before the state, which must never be ahead of it.
static cplusc_status end_run(cplusc_run *run, bool is_complete, bool suspends,
                             const char *save_path) {
    if (!run || run->finished)
        return run ? run->status : CPLUSC_BAD_INPUT;
    if (is_complete && run->log)
        cplusc_run_play_log(run, SIZE_MAX);
    else if (is_complete)
        narrative_end(run->narrative, run->spec->is_prompt);
    run->run->is_complete = is_complete && run->spec->is_complete;
    run->run->is_interrupted = !is_complete;
    if (!is_complete && !run->run->stopped)
        run->run->stop_reason = run->interruption;
    run->finished = true;
    run->suspended = suspends;
    run_finish(run->run, !suspends);
    take_status(run);
    if (save_path)
        run->status = cplusc_worse(run->status, cplusc_run_save(run, save_path));
    spec_record_stage(run->spec, "replay", run->started);
    return run->status;
}

void cplusc_run_set_stop_reason(cplusc_run *run, const char *reason) {
    if (run && spec_given(run->spec, reason, "the reason"))
        run->interruption = pool_printf(run->pool, "%s", reason);
}

cplusc_status cplusc_run_suspend(cplusc_run *run, bool is_complete) {
    return end_run(run, is_complete, true, NULL);
}

cplusc_status cplusc_run_interrupt(cplusc_run *run, const char *save_path) {
    return end_run(run, false, save_path != NULL, save_path);
}

cplusc_status cplusc_run_finish(cplusc_run *run, const char *save_path) {
    return end_run(run, true, save_path != NULL, save_path);
}
