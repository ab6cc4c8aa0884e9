// Results as a page: the verdicts, and a timeline for each path.
#include "report/check.h"
#include "report/page.h"

static void add_step(Timeline *timeline, const Description *description, const Trace *trace,
                     uint32_t step) {
    const Signature *signature = description->signature;
    const uint32_t *now = trace_step(trace, step);
    const uint32_t *before = step > 0 ? trace_step(trace, step - 1) : NULL;
    g_autoptr(GString) event = g_string_new(before ? NULL : "the first state");
    g_autoptr(GArray) actions = ARRAY_OF(Fact);
    if (before)
        prose_event(event, description, before, ", ");
    FOR_INDEX (index, before ? constant_count(signature) : 0) {
        if (action_is_listed(description, index, before[index], true))
            APPEND(actions, Fact, ground_at(signature, index),
                   sort_member(constant_at(signature, index)->domain, before[index]), true);
    }
    g_autofree char *time = g_strdup_printf("%u", step);
    timeline_add_column(
        timeline, (TimelineColumn){before ? NULL : "start", time, event->str, .actions = actions});
    FOR_INDEX (index, constant_count(signature)) {
        if (fluent_is_shown(description, index) && (!before || before[index] != now[index]))
            timeline_set_fluent(
                timeline,
                &(FluentValues){ground_at(signature, index), 1,
                                sort_member(constant_at(signature, index)->domain, now[index]),
                                .all = NULL});
    }
}

static void note_loop(Timeline *timeline, const Trace *trace, uint32_t step) {
    if (trace->loop == NO_INDEX || step < trace->loop)
        return;
    g_autofree char *again =
        g_strdup_printf("this is state %u again, and the loop goes on for ever", trace->loop);
    const char *text = trace->loop == trace->length ? "this is a dead end, which loops on itself"
                       : step == trace->length      ? again
                       : step == trace->loop        ? "the loop starts here"
                                                    : "this state is in the loop";
    timeline_add_note(timeline, (TimelineNote){"loop", "loop", .text = text});
}

// Adds an item to the JSON array that is open at the end of `out`.
static void append_path(GString *out, const Description *description, const char *title,
                        const Trace *trace) {
    g_autoptr(Pool) scratch = pool_new();
    Timeline *timeline = timeline_new(scratch, description->signature);
    FOR_INDEX (step, trace->length + 1) {
        add_step(timeline, description, trace, step);
        note_loop(timeline, trace, step);
    }
    g_string_append(out, out->str[out->len - 1] == '[' ? "" : ", ");
    json_append(g_string_append(out, "{\"title\": "), json_of_text(title));
    timeline_append_json(g_string_append(out, ", \"timeline\": "), timeline);
    g_string_append_c(out, '}');
}

static void append_paths(GString *out, const Description *description, const Result *result) {
    g_autoptr(GString) title = g_string_new(NULL);
    FOR_INDEX (i, result->traces->len) {
        if (result->verdict == VERDICT_SOLUTION) {
            g_string_printf(title, "solution %u", i + 1);
        } else {
            g_string_assign(title, result->verdict == VERDICT_HOLDS ? "witness" : "counterexample");
            prose_bindings(title, description->signature->reader.values, result->bindings);
        }
        append_path(out, description, title->str, result->traces->pdata[i]);
    }
    FOR_EACH (const ResultWarning, warning, result->warnings) {
        if (warning->path)
            append_path(out, description, "the warning's path", warning->path);
    }
}

// The text report without its first line and its paths, and then the warnings.
static json_t *json_of_detail(const Description *description, const Result *result) {
    g_autoptr(GPtrArray) no_traces = g_ptr_array_new();
    Result rest = *result;
    rest.traces = no_traces;
    g_autoptr(GString) text = g_string_new(NULL);
    check_text_entry(text, description, &rest);
    g_string_erase(text, 0, (gssize)strcspn(text->str, "\n") + 1);
    FOR_EACH (const ResultWarning, warning, result->warnings)
        g_string_append_printf(text, "      warning: %s\n", warning->message);
    return json_of_text(text->str);
}

void check_html_entry(GString *out, const Description *description, const Result *result) {
    g_autoptr(GString) text = g_string_new(NULL);
    check_text_entry(text, description, result);
    page_append_fallback(out, text->str);

    check_text_verdict(g_string_truncate(text, 0), description, result);
    const char *status = result->ok ? "ok" : result_is_undecided(result) ? "undecided" : "failed";
    json_t *verdict =
        json_pack("{sosssoso}", "label", json_of_text(result->question->label), "status", status,
                  "text", json_of_text(text->str), "detail", json_of_detail(description, result));
    json_append(g_string_assign(text, "{\"verdict\": "), verdict);
    append_paths(g_string_append(text, ", \"paths\": ["), description, result);
    page_append_data(out, "result", g_string_append(text, "]}")->str);
}

// Otherwise a page that lacks a query would look like a pass.
static void append_bad_input(GString *out, const char *errors) {
    g_auto(GStrv) lines = g_strsplit(errors, "\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (GStrv line = lines; *line; line++) {
        g_autofree char *plain = diagnostic_summary(*line);
        g_string_append_printf(text, "%s\n", plain);
    }
    page_append_fallback(out, text->str);
    json_t *entry =
        json_pack("{s{ssssssso}s[]}", "verdict", "label", "bad input", "status", "error", "text",
                  "not everything was checked", "detail", json_of_text(text->str), "paths");
    json_append(g_string_truncate(text, 0), entry);
    page_append_data(out, "result", text->str);
}

void check_html_document(GString *out, const char *title, const char *entries, const char *errors,
                         Tally tally) {
    page_open(out, title);
    if (tally.has_bad_input)
        append_bad_input(out, errors);
    g_string_append(out, entries);
    page_close(out);
}
