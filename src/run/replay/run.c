#include "run/replay/run.h"

#include "base/cancel.h"
#include "run/replay/which.h"

static void announce(Run *run, RunItem *item) {
    item->time = run->time == BEFORE_ALL_TIME ? 0 : run->time;
    item->outset = run->outset;
    item->on_clock = run->on_clock && run->time != BEFORE_ALL_TIME;
    if (run->listener)
        run->listener(item, run->listener_context);
}

static void run_announce(Run *run, RunItem item) {
    announce(run, &item);
}

static void take_judgement(const Judgement *judgement, void *context) {
    Run *run = context;
    run->time = MAX(run->time, judgement->time);
    bool is_explained = run->interests.reasons && judgement->verdict == MONITOR_VIOLATED;
    g_autoptr(Pool) scratch = is_explained ? pool_new() : NULL;
    const GArray *reasons =
        is_explained ? why_violated(scratch, run->description->signature, judgement->monitor,
                                    judgement->bindings, judgement->reason)
                     : NULL;
    run_announce(run, (RunItem){.kind = ITEM_VERDICT,
                                .reasons = reasons,
                                .monitor = judgement->monitor,
                                .verdict = judgement->verdict,
                                .bindings = judgement->bindings,
                                .line = judgement->line});
    run->missed |= judgement->verdict == MONITOR_VIOLATED;
    run->undecided |= judgement->verdict == MONITOR_UNCERTAIN;
}

Run *run_new(Pool *pool, Stepper *stepper, bool makes_repairs, Listener *listener, void *context) {
    const Reader *reader = &stepper->description->signature->reader;
    Run *run = POOL_NEW(pool, Run);
    *run = (Run){.pool = pool,
                 .description = stepper->description,
                 .diagnostics = reader->diagnostics,
                 .limits = reader->limits,
                 .stepper = stepper,
                 .monitors = monitors_new(pool, stepper, take_judgement, run),
                 .timers = timers_new(pool, stepper, stepper->description->timers,
                                      (TimerNames){"timers", "spells", "timer"}),
                 .norms = norms_new(pool, stepper),
                 .assumptions = pool_list(pool),
                 .outset = BEFORE_ALL_TIME,
                 .makes_repairs = makes_repairs,
                 .listener = listener,
                 .listener_context = context,
                 .row_text = pool_text(pool),
                 .timer_event = pool_array(pool, sizeof(Fact)),
                 .announced = BEFORE_ALL_TIME,
                 .time = BEFORE_ALL_TIME};
    run_own_names(run);
    if (!run->monitors || !run->timers || !run->norms)
        return NULL;
    run->heeds_time = run->description->timers->len > 0 || norms_have_deadlines(run->norms) ||
                      monitors_heed_time(run->monitors);
    return run;
}

void run_assume(Run *run, const Command *command, const Condition *condition) {
    run->stepper->assume(run->stepper, condition);
    list_add(run->assumptions, pool_printf(run->pool, "%s", command->text));
}

void run_retract(Run *run) {
    g_assert(!run->started);
    run->stepper->retract(run->stepper);
    g_ptr_array_set_size(run->assumptions, 0);
}

Outset run_outset(const Run *run) {
    return (Outset){run->outset, run->on_clock, run->interests.reasons};
}

// Reports a line that went wrong, to the listener and to the diagnostics.
static void fail(Run *run, RunItem item) {
    item.kind = ITEM_FAILURE;
    run_announce(run, item);
    report_error(run->diagnostics, item.place, "%s", item.text);
}

static void stop_as_impossible(Run *run, RunItem item) {
    fail(run, item);
    run->missed = run->stopped = true;
}

void run_refuse(Run *run, const GPtrArray *diagnostics, int64_t line, bool is_at_limit) {
    g_autofree char *text = diagnostic_render(diagnostics->pdata[0], false);
    g_autofree char *message = diagnostic_summary(text);
    run_announce(run, (RunItem){.kind = ITEM_REFUSAL, .text = message, .line = line});
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        diagnostics_deliver(run->diagnostics, *diagnostic);
    *(is_at_limit ? &run->undecided : &run->refused) = true;
    run->stopped |= is_at_limit || !run->keeps_going;
}

const char *mixed_times_message(bool on_clock) {
    return on_clock ? "the times before this one are dates; expected a date here too"
                    : "the times before this one are integers; expected an integer here too";
}

static void stop_as_undecided(Run *run, Span place) {
    fail(run, (RunItem){.text = run->stepper->obstacle, .place = place});
    run->undecided = run->stopped = true;
}

bool run_stop_if_cancelled(Run *run) {
    if (!cancel_search())
        return false;
    if (!run->stopped)
        fail(run, (RunItem){.text = cancel_reason()});
    run->undecided = run->stopped = true;
    return true;
}

static void stop_if_monitors_failed(Run *run) {
    if (!monitors_have_failed(run->monitors) && !run->stepper->has_failed)
        return;
    *(run->diagnostics->refusals > 0 ? &run->undecided : &run->refused) = true;
    run->stopped = true;
    run->stop_reason = "a rule could not be evaluated; the diagnostics say why";
}

static void explain_no_start(Run *run, Span place) {
    g_autoptr(Pool) scratch = pool_new();
    RunItem item = {.text = "there is no initial state",
                    .place = place,
                    .conflict = run->stepper->explain_start(run->stepper, scratch)};
    for (uint32_t i = 0; item.conflict && i < item.conflict->parts->len; i++) {
        ConflictPart part = AT(item.conflict->parts, ConflictPart, i);
        item.place = i == 0 || part.kind == CONFLICT_PREMISE ? part.span : item.place;
    }
    stop_as_impossible(run, item);
}

void run_announce_state(Run *run, RunItemKind kind) {
    run_announce(run, (RunItem){.kind = kind,
                                .fluents = run->interests.opening_state
                                               ? run->stepper->shown(run->stepper, false)
                                               : pool_array(run->pool, sizeof(FluentValues))});
}

bool run_start(Run *run, Span place) {
    if (run->started || run->stopped)
        return !run->stopped;
    Outcome outcome = run->stepper->start(run->stepper);
    if (outcome == OUTCOME_NONE)
        explain_no_start(run, place);
    if (outcome == OUTCOME_UNKNOWN)
        stop_as_undecided(run, place);
    if (outcome != OUTCOME_FOUND)
        return false;
    run->started = true;
    run_announce_state(run, ITEM_START);
    return true;
}

static void follow(Run *run, int64_t time) {
    timers_follow(run->timers, time, run->line);
    norms_follow(run->norms, time, run->line);
}

void run_follow(Run *run) {
    if (run->outset != BEFORE_ALL_TIME)
        follow(run, run->time == BEFORE_ALL_TIME ? run->outset : run->time);
}

// Only the first stamp tells whether the run is on a clock.
static void set_outset(Run *run, int64_t first_stamp) {
    if (run->outset != BEFORE_ALL_TIME)
        return;
    run->outset = run->on_clock ? first_stamp : 0;
    timers_follow(run->timers, run->outset, 0);
    norms_follow(run->norms, run->outset, 0);
    monitors_start(run->monitors, run_outset(run));
    stop_if_monitors_failed(run);
}

static const char *row_text(Run *run, const GArray *actions) {
    if (run->interests.event_texts)
        event_print(run->description->signature, actions, g_string_truncate(run->row_text, 0));
    return run->row_text->str;
}

// Returns them, or NULL if there are none.
static const GArray *count_breaches(Run *run, const GArray *breaches) {
    FOR_ELEMENT (const Breach, breach, breaches) {
        if (run->is_strict && breach->verdict != NORM_VOID)
            *(breach->is_uncertain ? &run->undecided : &run->missed) = true;
    }
    return breaches->len > 0 ? breaches : NULL;
}

// The event for an Origin, with why it was forbidden, as a GRefString. NULL if it was not.
static char *forbidden_event(Run *run, const char *event, const GArray *named,
                             const GArray *breaches) {
    GString *text = g_string_assign(run->row_text, event ? event : "");
    if (!event)
        event_print(run->description->signature, named, text);
    size_t length = text->len;
    FOR_ELEMENT (const Breach, breach, breaches) {
        if (breach->verdict == NORM_FORBIDDEN)
            g_string_append(g_string_append_c(text, '\n'), breach->text);
    }
    return text->len > length ? g_ref_string_new(text->str) : NULL;
}

// Makes the transition that the stepper last found. `event` is a GRefString, or NULL for the row at
// `run->line`.
static void commit(Run *run, char *event, const GArray *named, const Monitor *repair_of,
                   bool by_timer) {
    Stepper *stepper = run->stepper;
    bool is_monitored = run->description->monitors->len > 0;
    if (is_monitored)
        monitors_preview(run->monitors, named, run->time, repair_of ? 0 : run->line,
                         repair_of != NULL);
    const GArray *breaches = run->description->signature->norms->len > 0
                                 ? count_breaches(run, norms_judge(run->norms, run->time, run->line,
                                                                   run->interests.conditions))
                                 : NULL;
    g_autoptr(GRefString) forbidden =
        breaches ? forbidden_event(run, event, named, breaches) : NULL;
    stepper->commit(stepper, &(Origin){.event = forbidden ? forbidden : event,
                                       .line = event ? 0 : run->line,
                                       .time = run->time,
                                       .on_clock = run->on_clock});
    const GArray *changes = run->interests.transitions ? stepper->shown(stepper, true) : NULL;
    if (changes && (changes->len > 0 || breaches || run->interests.idle_transitions ||
                    run->time != run->announced)) {
        run->announced = run->time;
        announce(run, &(RunItem){.kind = ITEM_TRANSITION,
                                 .text = event ? event : row_text(run, named),
                                 .fluents = changes,
                                 .occurrences = stepper->occurrences,
                                 .named = named,
                                 .by_timer = by_timer,
                                 .breaches = breaches,
                                 .line = run->line,
                                 .monitor = repair_of});
    } else if (breaches) {
        run_announce(run,
                     (RunItem){.kind = ITEM_BREACHES, .breaches = breaches, .line = run->line});
    }
    if (!stepper->has_nothing_to_find)
        follow(run, run->time);
    if (is_monitored)
        monitors_see(run->monitors);
    stop_if_monitors_failed(run);
}

// The actions, as a GRefString.
static char *event_text(const Run *run, const GArray *actions) {
    event_print(run->description->signature, actions, g_string_truncate(run->row_text, 0));
    return g_ref_string_new(run->row_text->str);
}

typedef struct {
    Run *run;
    const Monitor *monitor;
} Attempt;

// A repair is the run's own act, not news from outside, so it must be executable in every possible
// state: it may not narrow them. Returns whether the search for a repair is over.
static bool try_repair(const GArray *actions, void *context) {
    const Attempt *attempt = context;
    Run *run = attempt->run;
    StepOutcome outcome = run->stepper->try_event(run->stepper, actions);
    if (outcome == STEP_UNDECIDED)
        stop_as_undecided(run, attempt->monitor->span);
    if (outcome != STEP_FROM_ALL)
        return run->stopped;
    g_autoptr(GRefString) event = event_text(run, actions);
    commit(run, event, actions, attempt->monitor, false);
    return true;
}

static void perform_repair(Run *run, const Repair *repair) {
    if (repair->is_endless) {
        g_autofree char *advice = limit_advice(run->limits, LIMIT_REPAIRS);
        g_autofree char *message =
            g_strdup_printf("the repairs of '%s' trigger each other without end: %s",
                            repair->monitor->label, advice);
        stop_as_impossible(run, (RunItem){.text = message, .place = repair->monitor->span});
        return;
    }
    if (repair_visit_events(run->description->signature, repair, try_repair,
                            &(Attempt){run, repair->monitor}))
        return;
    run_announce(run, (RunItem){.kind = ITEM_NO_REPAIR,
                                .monitor = repair->monitor,
                                .bindings = repair->bindings.of});
}

static void perform_repairs(Run *run) {
    for (Repair repair; monitors_take_repair(run->monitors, &repair);) {
        if (run->makes_repairs && !run->stopped)
            perform_repair(run, &repair);
    }
}

// It changes nothing, and the run goes on.
static void miss_timer(Run *run, const Timer *timer, const GArray *actions, StepOutcome outcome) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GRefString) event = event_text(run, actions);
    bool is_impossible = outcome == STEP_IMPOSSIBLE;
    fail(run, (RunItem){.text = pool_printf(
                            scratch, "the timer's action %s is due at %s, but is %s", event,
                            time_text(scratch, run->time, run->on_clock),
                            is_impossible ? "not executable"
                                          : "executable in only some of the possible states"),
                        .place = timer->span,
                        .conflict = is_impossible ? run->stepper->explain_event(
                                                        run->stepper, scratch, actions, timer->span)
                                                  : NULL});
    *(is_impossible ? &run->missed : &run->undecided) = true;
}

// Like a repair, it may not narrow the states.
static void fire_timer(Run *run) {
    int64_t line = 0;
    BindingKey key = timers_take(run->timers, &line);
    const Timer *timer = run->description->timers->pdata[key.position];
    Bindings bindings = binding_key_spread(&key);
    Value arguments[MOST_ARGUMENTS];
    Fact action = {plain_constant(run->description->signature, timer->action, &bindings, arguments),
                   VALUE_TRUE, true};
    if (!action.constant.family)
        return;
    const GArray *actions = g_array_append_val(g_array_set_size(run->timer_event, 0), action);
    StepOutcome outcome = run->stepper->try_event(run->stepper, actions);
    if (outcome == STEP_UNDECIDED) {
        stop_as_undecided(run, timer->span);
    } else if (outcome == STEP_FROM_ALL) {
        g_autoptr(GRefString) event = event_text(run, actions);
        run->line = line;
        commit(run, event, actions, NULL, true);
        run->line = 0;
        perform_repairs(run);
    } else {
        miss_timer(run, timer, actions, outcome);
    }
}

static void miss_deadline(Run *run) {
    RunItem item = {.kind = ITEM_BREACHES};
    item.breaches = count_breaches(run, norms_take_unmet(run->norms, &item.line));
    if (item.breaches)
        announce(run, &item);
}

// Closes the time points up to and including `time`: at each, the timers fire, deadlines pass, and
// then the monitors look. A repair may start a timer or cancel one, so the next is looked up again
// after each.
static void pass(Run *run, int64_t time) {
    for (uint32_t turn = 1; !run->stopped; turn++) {
        if (turn % TURNS_PER_POLL == 0 && run_stop_if_cancelled(run))
            return;
        int64_t timer_due = timers_next(run->timers);
        int64_t due = MIN(timer_due, norms_next_deadline(run->norms));
        bool wants_repairs = monitors_pass(run->monitors, MIN(due - 1, time), &run->time);
        stop_if_monitors_failed(run);
        if (wants_repairs) {
            perform_repairs(run);
        } else if (due <= time && !run->stopped) {
            run->time = due;
            (due == timer_due ? fire_timer : miss_deadline)(run);
        } else {
            return;
        }
    }
}

static void miss_executability(Run *run, const Command *command, Span place, StepOutcome outcome) {
    g_autoptr(Pool) scratch = pool_new();
    const char *finding = outcome == STEP_FROM_SOME
                              ? "executable in only some of the possible states"
                          : outcome == STEP_FROM_ALL ? "executable"
                                                     : "not executable";
    RunItem item = {
        .text = command->kind == COMMAND_EVENT
                    ? pool_printf(scratch, "impossible event: %s", command->text)
                    : pool_printf(scratch, "expectation missed: %s is %s", command->text, finding),
        .place = place};
    if (outcome == STEP_IMPOSSIBLE)
        item.conflict = run->stepper->explain_event(run->stepper, scratch, command->actions, place);
    fail(run, item);
    run->missed = true;
    run->stopped |= command->kind == COMMAND_EVENT && !run->keeps_going;
}

static void perform_event(Run *run, const Command *command, Span place) {
    StepOutcome outcome = run->stepper->try_event(run->stepper, command->actions);
    bool wants_executable = command->kind == COMMAND_EXPECT_EXECUTABLE;
    if (outcome == STEP_UNDECIDED) {
        stop_as_undecided(run, place);
    } else if (command->kind == COMMAND_EVENT && outcome != STEP_IMPOSSIBLE) {
        commit(run, command->text, command->actions, NULL, false);
        perform_repairs(run);
    } else if (command->kind != COMMAND_EVENT &&
               outcome == (wants_executable ? STEP_FROM_ALL : STEP_IMPOSSIBLE)) {
        g_autofree char *text =
            g_strconcat(wants_executable ? "executable " : "nonexecutable ", command->text, NULL);
        run_announce(run, (RunItem){.kind = ITEM_EXPECTATION, .text = text});
    } else {
        miss_executability(run, command, place, outcome);
    }
}

bool run_perform_row(Run *run, const GArray *actions) {
    g_assert(run->started && run->line > 0);
    StepOutcome outcome = run->stepper->try_event(run->stepper, actions);
    if (outcome == STEP_IMPOSSIBLE || outcome == STEP_UNDECIDED)
        return false;
    commit(run, NULL, actions, NULL, false);
    perform_repairs(run);
    return true;
}

static void explain_formula(Run *run, const Command *command, Span place,
                            const Condition *condition) {
    g_autoptr(Pool) scratch = pool_new();
    RunItem item = {.reasons = why(scratch, run->stepper, condition_closure(scratch, condition),
                                   command->test)};
    if (command->kind == COMMAND_WHY) {
        run_announce(
            run, (RunItem){.kind = ITEM_ANSWER, .text = command->text, .reasons = item.reasons});
        return;
    }
    bool is_open = run->stepper->truth(run->stepper, command->test) == TRUTH_OPEN;
    item.place = place;
    item.text =
        command->kind == COMMAND_OBSERVE
            ? pool_printf(scratch, "impossible observation: %s holds in no possible state",
                          command->text)
            : pool_printf(scratch, "expectation missed: %s %s", command->text,
                          is_open ? "holds in only some of the possible states" : "does not hold");
    fail(run, item);
    run->missed = true;
    run->stopped |= command->kind == COMMAND_OBSERVE && !run->keeps_going;
}

static void take_observation(Run *run, const Command *command) {
    run_announce(run, (RunItem){.kind = ITEM_OBSERVATION,
                                .text = command->text,
                                .fluents = run->stepper->shown(run->stepper, true)});
    run_follow(run);
}

// The stepper has reported why.
static void refuse_formula(Run *run) {
    run->stepper->has_failed = false;
    run_announce(run, (RunItem){.kind = ITEM_REFUSAL, .text = "this formula cannot be evaluated"});
    run->refused = true;
    run->stopped |= !run->keeps_going;
}

static void list_answers(Run *run, const Command *command, const Condition *condition) {
    g_autoptr(Pool) scratch = pool_new();
    Answers answers;
    if (which(scratch, run->stepper, condition, &answers))
        run_announce(run, (RunItem){.kind = ITEM_ANSWERS,
                                    .text = command->text,
                                    .variables = condition->variables,
                                    .answers = answers.certain,
                                    .possible = answers.possible});
    else
        refuse_formula(run);
}

bool run_perform(Run *run, const Command *command, Span place, const Condition *condition) {
    Stepper *stepper = run->stepper;
    g_assert(run->started && command->kind != COMMAND_INITIALLY);
    Truth truth = command->test ? stepper->truth(stepper, command->test) : TRUTH_OPEN;
    if (command->kind == COMMAND_WHICH)
        list_answers(run, command, condition);
    else if (!command->test)
        perform_event(run, command, place);
    else if (stepper->has_failed)
        refuse_formula(run);
    else if (command->kind == COMMAND_EXPECT && truth == TRUTH_TRUE)
        run_announce(run, (RunItem){.kind = ITEM_EXPECTATION, .text = command->text});
    else if (command->kind == COMMAND_OBSERVE && stepper->observe(stepper, command->test))
        take_observation(run, command);
    else if (condition)
        explain_formula(run, command, place, condition);
    else
        return false;
    return true;
}

void run_advance(Run *run, int64_t time) {
    g_assert(time >= run->time);
    if (time == run->time)
        return;
    set_outset(run, time);
    if (run->heeds_time)
        pass(run, time - 1);
    run->time = run->stopped ? run->time : time;
    run->time_has_passed = false;
}

bool run_is_past(const Run *run, int64_t time) {
    return time == run->time && run->time_has_passed &&
           (run->description->monitors->len > 0 || run->heeds_time);
}

void run_close_time_point(Run *run) {
    pass(run, run->time);
    run->time_has_passed = true;
}

void run_finish(Run *run, bool for_good) {
    if (run_start(run, NO_SPAN) && for_good) {
        run->time = run->time == BEFORE_ALL_TIME ? 0 : run->time;
        set_outset(run, run->time);
        pass(run, run->time);
        if (!run->stopped)
            monitors_end(run->monitors, run->time, run->is_complete);
        stop_if_monitors_failed(run);
    }
    run_announce(run, (RunItem){.kind = ITEM_END,
                                .text = run->stop_reason,
                                .rows = run->rows,
                                .skipped = run->skipped,
                                .is_cut_short = run->stopped || run->is_interrupted});
}
