// Questions about the state of a run. They leave it as it is, and add nothing to its report.
#include "api/run.h"
#include "api/table.h"
#include "report/common.h"

// Finds the initial states if need be.
static cplusc_status prepare(cplusc_run *handle) {
    Run *run = handle->run;
    diagnostics_restart(run->diagnostics);
    if (run->started)
        return CPLUSC_OK;
    bool was_stopped = run->stopped;
    if (run_start(run, NO_SPAN))
        return CPLUSC_OK;
    run->stopped = was_stopped || !cancel_reason();
    return run_take_status(handle) == CPLUSC_UNDECIDED ? CPLUSC_UNDECIDED : CPLUSC_BAD_INPUT;
}

// While `is_reading`, new names belong to the run, which frees them unless it comes to hold them.
static void own_new_names(Run *run, bool is_reading) {
    run->description->signature->reader.values->owner =
        is_reading && run->stepper->visit_values ? run : NULL;
}

// NULL after an error.
static Term *parse_text(const Run *run, Pool *pool, const char *name, const char *text) {
    Reader reader = run->description->signature->reader;
    reader.pool = pool;
    size_t length = strlen(text);
    if (!reader_allows(&reader, LIMIT_FILE, (int64_t)length, NO_SPAN, "the %s is too long", name))
        return NULL;
    return parse_term(&reader, source_span(source_new(pool, name, text, length)));
}

const char *cplusc_run_value(cplusc_run *run, const char *fluent) {
    if (!run || !spec_given(run->spec, fluent, "the fluent"))
        return NULL;
    BEGIN_CALL(run->spec, true);
    g_autoptr(Pool) scratch = pool_new();
    const Signature *signature = run->run->description->signature;
    diagnostics_restart(&run->spec->diagnostics);
    own_new_names(run->run, true);
    const Term *term = parse_text(run->run, scratch, "fluent", fluent);
    Value name = term ? term_value(signature->reader.values, term) : VALUE_UNDEFINED;
    own_new_names(run->run, false);
    Ground constant = ground_named(signature, name);
    if (!constant.family || kind_is_action(constant.family->kind)) {
        if (term)
            report_error(&run->spec->diagnostics, source_span(term->span.source),
                         "there is no such fluent");
        return NULL;
    }
    if (prepare(run) != CPLUSC_OK)
        return NULL;
    GArray *values = pool_array(scratch, sizeof(Value));
    run->run->stepper->values_of(run->run->stepper, constant, values);
    prose_values(g_string_truncate(run->value, 0), signature,
                 &(FluentValues){constant, values->len, AT(values, Value, 0),
                                 .all = (const Value *)values->data});
    return run->value->str;
}

// From here on the call builds nothing that the run keeps, so it may be cancelled anywhere. NULL
// after an error.
static const Condition *read_formula(cplusc_run *handle, Pool *pool, const char *text) {
    Run *run = handle->run;
    Signature *signature = run->description->signature;
    Reader reader = signature->reader;
    reader.pool = pool;
    handle->spec->call->cancellation.keeps_state = false;
    if (cancel_search())
        return NULL;
    own_new_names(run, true);
    Term *term = parse_text(run, pool, "formula", text);
    term = term ? macros_expand(run->description->macros, &reader, term) : NULL;
    const Condition *condition =
        term ? read_condition(signature, pool, term, NESTING_LOCAL, false) : NULL;
    own_new_names(run, false);
    return condition;
}

// Whether the question was read and evaluated. A failure is not the run's.
static cplusc_status conclude(cplusc_run *handle) {
    handle->run->stepper->has_failed = false;
    return spec_error_status(handle->spec);
}

cplusc_status cplusc_run_holds(cplusc_run *run, const char *formula) {
    if (!run || !spec_given(run->spec, formula, "the formula"))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(run->spec, true);
    cplusc_status status = prepare(run);
    if (status != CPLUSC_OK)
        return status;
    g_autoptr(Pool) pool = pool_new();
    Stepper *stepper = run->run->stepper;
    const Condition *condition = read_formula(run, pool, formula);
    Test *test = condition ? stepper->test_new(stepper, condition_closure(pool, condition),
                                               &(Bindings){0}, false)
                           : NULL;
    Truth truth = test ? stepper->truth(stepper, test) : TRUTH_OPEN;
    if (test)
        stepper->test_free(stepper, test);
    static const cplusc_status statuses[] = {
        [TRUTH_TRUE] = CPLUSC_OK, [TRUTH_FALSE] = CPLUSC_FAILED, [TRUTH_OPEN] = CPLUSC_UNDECIDED};
    status = conclude(run);
    return status == CPLUSC_OK ? statuses[truth] : status;
}

// The table for a question that got no answer.
static cplusc_table *unanswered(cplusc_status status) {
    g_assert(status == CPLUSC_UNDECIDED || status == CPLUSC_BAD_INPUT);
    return status == CPLUSC_UNDECIDED ? text_table_new(status) : NULL;
}

static void add_answers(cplusc_table *table, const Values *values, const GPtrArray *answers,
                        bool are_certain) {
    for (uint32_t row = 0; row < answers->len && !cancel_construction(); row++) {
        text_table_add_row(table, are_certain);
        FOR_INDEX (slot, table->headings->len)
            list_add(table->cells, value_text(values, ((const Value *)answers->pdata[row])[slot]));
    }
}

cplusc_table *cplusc_run_which(cplusc_run *run, const char *formula) {
    if (!run || !spec_given(run->spec, formula, "the formula"))
        return NULL;
    BEGIN_CALL(run->spec, true);
    cplusc_status status = prepare(run);
    if (status != CPLUSC_OK)
        return unanswered(status);
    g_autoptr(Pool) pool = pool_new();
    const Condition *condition = read_formula(run, pool, formula);
    Answers answers;
    cplusc_table *table = NULL;
    if (condition && which(pool, run->run->stepper, condition, &answers)) {
        const Values *values = run->run->description->signature->reader.values;
        table = text_table_new(CPLUSC_OK);
        FOR_EACH (const Variable, variable, condition->variables)
            list_add(table->headings, g_strdup(variable->name));
        add_answers(table, values, answers.certain, true);
        add_answers(table, values, answers.possible, false);
    }
    status = conclude(run);
    if (status == CPLUSC_OK)
        return table;
    cplusc_table_free(table);
    return unanswered(status);
}

static void add_finding(cplusc_table *table, bool is_certain, const char *act, const char *agent,
                        const char *verdict, const char *reason) {
    const char *cells[] = {act, agent, verdict, reason};
    text_table_add_row(table, is_certain);
    FOR_INDEX (i, G_N_ELEMENTS(cells))
        list_add(table->cells, g_strdup(cells[i]));
    table->status = cplusc_worse(table->status, is_certain ? CPLUSC_FAILED : CPLUSC_UNDECIDED);
}

static void judge_event(cplusc_table *table, Run *run, const Command *event, StepOutcome outcome) {
    if (outcome != STEP_FROM_ALL) {
        bool is_certain = outcome == STEP_IMPOSSIBLE;
        g_autofree char *reason = g_strdup_printf(
            "%s is %s", event->text,
            is_certain ? "not executable" : "executable in only some of the possible states");
        add_finding(table, is_certain, event->text, "", "impossible", reason);
    }
    if (outcome == STEP_IMPOSSIBLE)
        return;
    const GArray *breaches = norms_preview(run->norms, true);
    FOR_ELEMENT (const Breach, breach, breaches) {
        g_autofree char *agent =
            value_text(run->description->signature->reader.values, breach->agent);
        add_finding(table, !breach->is_uncertain, breach->act, agent,
                    norm_verdict_name(breach->verdict), breach->text);
    }
}

// NULL after an error.
static Command *read_event(Run *run, Pool *pool, const char *text) {
    size_t length = strlen(text);
    if (!reader_allows(&run->description->signature->reader, LIMIT_FILE, (int64_t)length, NO_SPAN,
                       "the event is too long"))
        return NULL;
    Span place = source_span(source_new(pool, "event", text, length));
    const Condition *condition = NULL;
    own_new_names(run, true);
    Command *command = command_read(run->stepper, pool, place, &condition);
    own_new_names(run, false);
    if (command && command->kind != COMMAND_EVENT) {
        report_error(run->diagnostics, place, "expected an event, as in 'go(home)'");
        g_clear_pointer(&command, command_free);
    }
    return command;
}

cplusc_table *cplusc_run_judge(cplusc_run *run, const char *event) {
    if (!run || !spec_given(run->spec, event, "the event"))
        return NULL;
    BEGIN_CALL(run->spec, true);
    cplusc_status status = prepare(run);
    if (status != CPLUSC_OK)
        return unanswered(status);
    g_autoptr(Pool) pool = pool_new();
    Stepper *stepper = run->run->stepper;
    Command *command = read_event(run->run, pool, event);
    if (!command)
        return unanswered(conclude(run));
    pool_adopt(pool, command, (GDestroyNotify)command_free);
    cplusc_table *table = text_table_new(CPLUSC_OK);
    for (const char *const *heading = (const char *const[]){"act", "by", "verdict", "reason", NULL};
         *heading; heading++)
        list_add(table->headings, g_strdup(*heading));
    StepOutcome outcome =
        cancel_search() ? STEP_UNDECIDED : stepper->try_event(stepper, command->actions);
    if (outcome == STEP_UNDECIDED)
        report_refusal(&run->spec->diagnostics, NO_SPAN, "%s",
                       cancel_reason() ? cancel_reason() : stepper->obstacle);
    else
        judge_event(table, run->run, command, outcome);
    status = conclude(run);
    if (status == CPLUSC_OK)
        return table;
    cplusc_table_free(table);
    return unanswered(status);
}
