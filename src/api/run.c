// The functions that drive a run.
#include "api/run.h"

#include "api/replace.h"
#include "run/saved.h"

// A call polls for cancellation after each piece of its input, and each batch of a sorted log.
enum { REPORT_BLOCK = 1 << 16, NARRATIVE_PIECE = 1 << 10, LOG_PIECE = 1 << 16, LOG_BATCH = 256 };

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
    BEGIN_CALL(spec, false);
    Pool *pool = pool_new();
    spec_hold(spec, pool);
    Stepper *stepper = cancel_search() ? NULL : spec_new_stepper(spec, pool);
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
    if (stepper && !call_is_abandoned(spec)) {
        run->report = run_report_new(pool, stepper->description, run->options,
                                     pool_adopt(pool, g_filename_display_basename(name), g_free),
                                     run->text, run->notes);
        run->run =
            run_new(pool, stepper, !spec->model.settings.no_repair, write ? listen : NULL, run);
    }
    if (!run->run || call_is_abandoned(spec)) {
        if (!call_is_abandoned(spec))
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

cplusc_status run_take_status(cplusc_run *handle) {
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
    BEGIN_CALL(run->spec, true);
    log_end(run->log);
    size_t left = log_perform(run->log, 0);
    for (; left > 0 && most > 0 && !cancel_search(); most -= MIN(most, LOG_BATCH))
        left = log_perform(run->log, MIN(most, LOG_BATCH));
    run_take_status(run);
    return left;
}

static void feed(cplusc_run *run, const char *bytes, size_t length, bool forgiving) {
    run->has_input = true;
    if (run->log)
        log_feed(run->log, bytes, length);
    else
        narrative_feed(run->narrative, bytes, length, forgiving);
}

// A line that comes to a cancelled call is dropped whole. As after a bad line, the run goes on.
static bool drops_line(cplusc_run *run) {
    diagnostics_restart(&run->spec->diagnostics);
    bool is_cancelled = run_stop_if_cancelled(run->run);
    run->run->stopped = false;
    return is_cancelled;
}

static bool takes_lines(cplusc_run *run, const char *line, const char *what) {
    return run && spec_given(run->spec, line, what) && !run->finished && !run->run->stopped;
}

cplusc_status cplusc_run_step(cplusc_run *run, const char *line) {
    if (!takes_lines(run, line, "the line"))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(run->spec, true);
    if (drops_line(run))
        return run_take_status(run);
    feed(run, line, strlen(line), true);
    if (!g_str_has_suffix(line, "\n"))
        feed(run, "\n", 1, true);
    return run_take_status(run);
}

cplusc_status cplusc_run_advance(cplusc_run *run, const char *stamp) {
    if (!takes_lines(run, stamp, "the stamp"))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(run->spec, true);
    if (drops_line(run))
        return run_take_status(run);
    if (!run->log && narrative_advance(run->narrative, stamp)) {
        run->has_input = true;
        return run_take_status(run);
    }
    report_error(
        &run->spec->diagnostics, NO_SPAN,
        "cannot advance to '%s'; expected a time by itself, between the lines of a narrative",
        stamp);
    return CPLUSC_BAD_INPUT;
}

bool cplusc_run_feed(cplusc_run *run, const char *bytes, size_t length, bool will_wait) {
    if (!run || run->finished || (length > 0 && !spec_given(run->spec, bytes, "the narrative")))
        return false;
    BEGIN_CALL(run->spec, true);
    size_t piece = run->log ? LOG_PIECE : NARRATIVE_PIECE;
    for (size_t done = 0; done < length && !run->run->stopped && !run_stop_if_cancelled(run->run);
         done += piece)
        feed(run, bytes + done, MIN(length - done, piece), run->spec->is_prompt);
    if (will_wait)
        narrative_pause(run->narrative);
    run_take_status(run);
    return !run->run->stopped;
}

cplusc_status cplusc_run_resume(cplusc_run *run, const char *path) {
    if (!run || !spec_given(run->spec, path, "the path"))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(run->spec, true);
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
    return run_take_status(run);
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
    BEGIN_CALL(run->spec, true);
    if (is_complete && run->log && cplusc_run_play_log(run, SIZE_MAX) > 0)
        run_stop_if_cancelled(run->run);
    else if (is_complete && !run->log)
        narrative_end(run->narrative, run->spec->is_prompt);
    run->run->is_complete = is_complete && run->spec->is_complete;
    run->run->is_interrupted = !is_complete;
    if (!is_complete && !run->run->stopped)
        run->run->stop_reason = run->interruption;
    run->finished = true;
    run->suspended = suspends;
    run_finish(run->run, !suspends);
    run_take_status(run);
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
