#include "run/agenda.h"
#include "run/saved.h"
#include "run/saved_format.h"

#include <stdlib.h>

char *statement_digest(Span span) {
    g_autofree char *text = span_text(span_as_typed(span));
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autofree char *joined = g_strjoinv("", words);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
}

// Each name has its length before it, so that different terms never give the same text.
static void append_term(GString *out, const Term *term) {
    if (term->kind == TERM_NAME)
        g_string_append_printf(out, "%zu:%s/%u ", strlen(term->name), term->name, term->arity);
    else
        g_string_append_printf(out, "%" G_GINT64_FORMAT " ", term->number);
    FOR_INDEX (i, term->arity)
        append_term(out, term->arguments[i]);
}

// A quantifier's variable is not among the monitor's own.
static void add_quantified(const Expr *expr, GPtrArray *variables) {
    if (expr->kind == EXPR_EXISTS || expr->kind == EXPR_COUNT)
        list_add(variables, expr->variable);
    FOR_INDEX (i, expr->count)
        add_quantified(expr->arguments[i], variables);
}

char *monitor_digest(const Signature *signature, const Monitor *monitor) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_term(text, monitor->term);
    g_autoptr(GPtrArray) variables = g_ptr_array_copy(monitor->variables, NULL, NULL);
    add_quantified(monitor->context, variables);
    add_quantified(monitor->formula, variables);
    FOR_EACH (const Variable, variable, variables) {
        g_string_append_c(text, '\n');
        FOR_INDEX (position, sort_size(variable->sort))
            value_print(signature->reader.values, sort_member(variable->sort, position),
                        g_string_append_c(text, ' '));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

static json_t *taken_string(char *text) {
    json_t *string = json_string(text);
    g_free(text);
    return string;
}

static json_t *saved_value(const Run *run, uint32_t variable, uint32_t position) {
    const Signature *signature = run->model.theory->signature;
    return taken_string(value_text(
        signature->reader.values,
        sort_member(
            constant_at(signature, system_variable(run->model.system, variable).constant)->domain,
            position)));
}

static void save_fluents(const Run *run, json_t *saved) {
    const States *states = run->states;
    json_t *shared = json_object();
    json_t *origins = json_object();
    json_t *rows = json_array();
    FOR_INDEX (row, states->row_count)
        json_array_append_new(rows, json_object());
    FOR_INDEX (variable, states->system->variables->len) {
        if (system_variable(states->system, variable).lifetime == PER_EVENT)
            continue;
        g_autofree char *name = constant_text(run->model.theory->signature,
                                              system_variable(states->system, variable).constant);
        FOR_INDEX (row, states->column[variable] ? states->row_count : 1)
            json_object_set_new(states->column[variable] ? json_array_get(rows, row) : shared, name,
                                saved_value(run, variable, states_position(states, row, variable)));
        const Origin *origin = &run->origins[variable];
        if (origin->event)
            json_object_set_new(
                origins, name,
                json_pack("{sIsssbso*}", "time", (json_int_t)origin->time, "event", origin->event,
                          "open", origin->is_open, "law",
                          origin->law ? taken_string(statement_digest(origin->law->span)) : NULL));
    }
    json_object_set_new(saved, "shared", shared);
    json_object_set_new(saved, "states", rows);
    json_object_set_new(saved, "origins", origins);
}

static json_t *saved_bindings(const Run *run, const Monitor *monitor, const Bindings *bindings) {
    json_t *saved = json_object();
    FOR_EACH (const Variable, variable, monitor->variables) {
        if (bindings->bound & slot_of(variable))
            json_object_set_new(saved, variable->name,
                                taken_string(value_text(run->model.theory->signature->reader.values,
                                                        bindings->of[variable->slot])));
    }
    return saved;
}

// A completed match matters only to the partial ones that began before its end.
static json_t *saved_completions(const Run *run) {
    const Watchers *watchers = run->watchers;
    json_t *completions = json_array();
    g_autofree int64_t *oldest = g_new(int64_t, watchers->monitors->len + 1); // by monitor
    FOR_INDEX (position, watchers->monitors->len)
        oldest[position] = INT64_MAX;
    for (const GList *link = watchers->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        oldest[partial->position] = MIN(oldest[partial->position], partial->since);
    }
    FOR_EACH (const Subject, subject, watchers->known) {
        Bindings bindings = subject_bindings(subject);
        if (oldest[subject->position] <= subject->may_have_matched)
            json_array_append_new(
                completions, json_pack("{sisosIsI}", "monitor", (int)subject->position, "bindings",
                                       saved_bindings(run, subject->monitor, &bindings), "matched",
                                       (json_int_t)subject->matched, "may_have_matched",
                                       (json_int_t)subject->may_have_matched));
    }
    return completions;
}

static json_t *saved_instance(const Run *run, const Instance *instance) {
    Bindings bindings = subject_bindings(instance->subject);
    return json_pack(
        "{sisosIsIsIsIsIsbsbsbsbsbsb}", "monitor", (int)instance->subject->position, "bindings",
        saved_bindings(run, instance->subject->monitor, &bindings), "start",
        (json_int_t)instance->start, "next_look",
        (json_int_t)agenda_next_look(run->watchers, instance), "expected_awaits",
        (json_int_t)instance->expected_awaits, "broken_awaits", (json_int_t)instance->broken_awaits,
        "broken_may_await", (json_int_t)instance->broken_may_await, "unconfirmed",
        instance->unconfirmed, "armed", instance->armed, "overdue", instance->overdue, "doubtful",
        instance->doubtful, "wavered", instance->wavered, "by_repair", instance->by_repair);
}

static void save_monitors(const Run *run, json_t *saved) {
    const Watchers *watchers = run->watchers;
    json_t *monitors = json_array();
    json_t *instances = json_array();
    json_t *partials = json_array();
    FOR_EACH (const Monitor, monitor, watchers->monitors)
        json_array_append_new(
            monitors,
            json_pack("{sssoso}", "label", monitor->label, "digest",
                      taken_string(statement_digest(monitor->span)), "expanded",
                      taken_string(monitor_digest(run->model.theory->signature, monitor))));
    g_autoptr(GArray) live = ARRAY_OF(Member);
    for (const GList *link = watchers->instances.head; link; link = link->next)
        members_add(live, link->data, MONITOR_PENDING);
    members_sort(live);
    FOR_INDEX (i, live->len)
        json_array_append_new(instances, saved_instance(run, AT(live, Member, i).instance));
    for (const GList *link = watchers->partials.head; link; link = link->next) {
        const Partial *partial = link->data;
        json_array_append_new(
            partials, json_pack("{sisosisIsb}", "monitor", (int)partial->position, "bindings",
                                saved_bindings(run, watchers->monitors->pdata[partial->position],
                                               &partial->bindings),
                                "step", (int)partial->step, "since", (json_int_t)partial->since,
                                "doubtful", partial->doubtful));
    }
    json_object_set_new(saved, "monitors", monitors);
    json_object_set_new(saved, "instances", instances);
    json_object_set_new(saved, "matches", partials);
    json_object_set_new(saved, "completions", saved_completions(run));
    json_object_set_new(saved, "events", json_integer(watchers->events));
}

char *run_save(const Run *run) {
    json_t *saved =
        json_pack("{sssisosb}", "format", SAVED_FORMAT, "version", SAVED_VERSION, "time",
                  run->time == BEFORE_ALL_TIME ? json_null() : json_integer(run->time),
                  "time_has_passed", run->time_has_passed);
    save_fluents(run, saved);
    save_monitors(run, saved);
    char *text = json_dumps(saved, JSON_INDENT(1));
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    json_decref(saved);
    return line;
}
