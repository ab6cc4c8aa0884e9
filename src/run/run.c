#include "run/run.h"

#include "run/initial.h"
#include "run/watchers.h"

enum { MOST_NAMED_FLUENTS = 12 };

static void release_origins(void *data) {
    Run *run = data;
    FOR_INDEX (variable, run->model.system->variables->len)
        g_clear_pointer(&run->origins[variable].event, g_ref_string_release);
}

Run *run_new(Pool *pool, const Model *model, Listener *listener, void *context) {
    Run *run = POOL_NEW(pool, Run);
    *run = (Run){.pool = pool,
                 .model = *model,
                 .listener = listener,
                 .listener_context = context,
                 .initial_conditions = pool_list(pool),
                 .time = BEFORE_ALL_TIME};
    run->model.pool = pool;
    // The run's gates must not outlast it, nor bear on the spec's other runs and checks.
    Theory *theory = POOL_NEW(pool, Theory);
    *theory = *model->theory;
    theory->circuit = circuit_copy(pool, theory->circuit);
    run->model.theory = theory;
    const System *system = run->model.system = system_new(pool, theory, true);
    if (!system)
        return NULL;
    run->inquiry = inquiry_new(pool, &run->model);
    run->initial = system->initial;
    run->states = states_new(pool, system);
    run->origins = POOL_MANY(pool, Origin, system->variables->len);
    run->watchers = watchers_new(run);
    return pool_adopt(pool, run, release_origins);
}

void run_announce(Run *run, RunItem item) {
    item.time = run->time == BEFORE_ALL_TIME ? 0 : run->time;
    item.view = run->view;
    if (run->listener)
        run->listener(&item, run->listener_context);
}

void run_fail(Run *run, Span place, const char *message, const Conflict *conflict,
              const GArray *reasons) {
    run_announce(run, (RunItem){.kind = ITEM_FAILURE,
                                .text = message,
                                .place = place,
                                .conflict = conflict,
                                .reasons = reasons});
    report_error(run->inquiry->diagnostics, place, "%s", message);
}

static void stop_as_impossible(Run *run, Span place, const char *message, const Conflict *conflict,
                               const GArray *reasons) {
    run_fail(run, place, message, conflict, reasons);
    run->missed = run->stopped = true;
}

static void stop_as_too_open(Run *run, Span place, const GArray *variables, const char *advice) {
    const Signature *signature = run->model.theory->signature;
    g_autoptr(GString) message = g_string_new("too many states are possible; ");
    g_string_append(message, variables->len
                                 ? advice
                                 : "give values to the attributes and open actions of this event");
    FOR_INDEX (i, MIN(variables->len, MOST_NAMED_FLUENTS)) {
        g_string_append(message, i ? ", " : " ");
        value_print(
            signature->reader.values,
            constant_at(signature,
                        system_variable(run->model.system, indices_at(variables, i)).constant)
                ->name,
            message);
    }
    if (variables->len > MOST_NAMED_FLUENTS)
        g_string_append_printf(message, " and %u more", variables->len - MOST_NAMED_FLUENTS);
    g_autofree char *limit = limit_advice(run->inquiry->limits, LIMIT_STATES);
    g_string_append_printf(message, ": %s", limit);
    run_fail(run, place, message->str, NULL, NULL);
    run->undecided = run->stopped = true;
}

static void stop_as_too_hard(Run *run, Span place, const char *sought) {
    g_autofree char *advice = limit_advice(run->inquiry->limits, LIMIT_WORK);
    g_autofree char *message = g_strdup_printf("%s are too hard to find: %s", sought, advice);
    run_fail(run, place, message, NULL, NULL);
    run->undecided = run->stopped = true;
}

void run_set_up(Run *run) {
    states_commit(run->states);
    run->stepper = stepper_new(run->pool, run->states, run->model.settings.solver);
    run->view = view_new(run->pool, run->states);
    run->started = true;
}

static void explain_no_start(Run *run, Span place) {
    g_autoptr(Pool) scratch = pool_new();
    Question *question = question_new(scratch, QUESTION_QUERY, "", NO_SPAN);
    question->from_initial = true;
    question->conditions = run->initial_conditions;
    const Conflict *conflict = conflict_of_question(inquiry_new(scratch, &run->model), question, 0);
    FOR_INDEX (i, conflict ? conflict->parts->len : 0) {
        ConflictPart part = AT(conflict->parts, ConflictPart, i);
        place = i == 0 || part.kind == CONFLICT_PREMISE ? part.span : place;
    }
    stop_as_impossible(run, place, "there is no initial state", conflict, NULL);
}

bool run_start(Run *run, Span place) {
    if (run->started || run->stopped)
        return !run->stopped;
    g_autoptr(GArray) open = indices_new();
    Work *work = &run->inquiry->work;
    Outcome outcome =
        initial_states_collect(run->states, run->initial, run->model.settings.solver, work, open);
    if (outcome == OUTCOME_NONE)
        explain_no_start(run, place);
    else if (outcome == OUTCOME_UNKNOWN && work->stopped)
        stop_as_too_hard(run, place, "the initial states");
    else if (outcome == OUTCOME_UNKNOWN)
        stop_as_too_open(run, place, open, "observe, in 'initially' lines, some of");
    if (outcome != OUTCOME_FOUND)
        return false;
    run_set_up(run);
    run_announce(run, (RunItem){.kind = ITEM_START});
    watchers_start(run->watchers);
    return true;
}

static void commit_states(Run *run) {
    states_commit(run->states);
    states_load_touched(run->states, run->stepper->simulator);
    view_update(run->view, run->states);
    lookout_follow(run->watchers->lookout);
}

void run_commit(Run *run, char *event, const Monitor *repair_of) {
    const Stepper *stepper = run->stepper;
    commit_states(run);
    FOR_INDEX (i, stepper->settings->len) {
        Setting setting = AT(stepper->settings, Setting, i);
        Origin *origin = &run->origins[setting.variable];
        g_clear_pointer(&origin->event, g_ref_string_release);
        bool is_open = run->states->column[setting.variable] > 0;
        *origin =
            (Origin){g_ref_string_acquire(event), run->time, is_open ? NULL : setting.law, is_open};
    }
    run_announce(run, (RunItem){.kind = ITEM_TRANSITION,
                                .text = event,
                                .occurrences = stepper->occurrences,
                                .named = stepper->named,
                                .monitor = repair_of});
    watchers_see(run->watchers, stepper->occurrences);
}

static void add_state_premise(Run *run, Pool *pool, GArray *premises, uint32_t variable) {
    const Theory *unfolded = model_unfolded(&run->model);
    uint32_t atom =
        system_variable(run->model.system, variable).first_atom + run->states->shared[variable];
    const Origin *origin = &run->origins[variable];
    g_autofree char *text = atom_text(unfolded->signature, atom);
    Premise premise = {NO_SPAN, pool_printf(pool, "%s%s", text, origin_words(pool, origin)),
                       theory_input(unfolded, atom, 0)};
    g_array_append_val(premises, premise);
}

static const Conflict *event_conflict(Run *run, Pool *pool, const Command *command, Span place) {
    const Theory *unfolded = model_unfolded(&run->model);
    const States *states = run->states;
    Circuit *circuit = unfolded->circuit;
    uint32_t size = circuit_size(circuit);
    g_autoptr(GArray) premises = ARRAY_OF(Premise);
    bool *named = POOL_MANY(pool, bool, atom_count(unfolded->signature));
    FOR_INDEX (i, command->atoms->len) {
        uint32_t atom = indices_at(command->atoms, i);
        Premise premise = {place, pool_adopt(pool, atom_text(unfolded->signature, atom), g_free),
                           theory_input(unfolded, atom, 0)};
        g_array_append_val(premises, premise);
        named[atom] = true;
    }
    FOR_INDEX (variable, run->model.system->variables->len) {
        if (system_variable(run->model.system, variable).lifetime != PER_EVENT &&
            !states->column[variable])
            add_state_premise(run, pool, premises, variable);
    }
    uint32_t rows = gate_open(circuit);
    FOR_INDEX (row, states->row_count) {
        uint32_t opened = gate_open(circuit);
        FOR_INDEX (i, states->open->len)
            gate_add(
                circuit,
                theory_input(
                    unfolded,
                    system_variable(run->model.system, indices_at(states->open, i)).first_atom +
                        states_row(states, row)[i],
                    0));
        gate_add(circuit, gate_close_and(circuit, opened));
    }
    Premise uncertain = {NO_SPAN, "the values that the uncertain fluents may have",
                         gate_close_or(circuit, rows)};
    g_array_append_val(premises, uncertain);
    const Conflict *conflict = conflict_find(pool, &run->model, 1, premises, named);
    circuit_truncate(circuit, size);
    return conflict;
}

void run_stop_after_open_step(Run *run, Span place) {
    if (run->stepper->work.stopped)
        stop_as_too_hard(run, place, "the outcomes of this event");
    else
        stop_as_too_open(run, place, run->states->varied, "observe some of");
}

static void fail_event(Run *run, const Command *command, Span place, StepOutcome outcome) {
    g_autoptr(Pool) scratch = pool_new();
    if (outcome == STEP_TOO_OPEN) {
        run_stop_after_open_step(run, place);
    } else if (command->kind == COMMAND_EVENT) {
        stop_as_impossible(run, place, pool_printf(scratch, "impossible event: %s", command->text),
                           event_conflict(run, scratch, command, place), NULL);
    } else {
        const char *finding = outcome == STEP_FROM_SOME
                                  ? "executable in only some of the possible states"
                              : outcome == STEP_FROM_ALL ? "executable"
                                                         : "not executable";
        run_fail(run, place,
                 pool_printf(scratch, "expectation missed: %s is %s", command->text, finding),
                 outcome == STEP_IMPOSSIBLE ? event_conflict(run, scratch, command, place) : NULL,
                 NULL);
        run->missed = true;
    }
}

static void obey_event(Run *run, const Command *command, Span place) {
    StepOutcome outcome = stepper_try(run->stepper, command->atoms);
    if (command->kind == COMMAND_EVENT && (outcome == STEP_FROM_SOME || outcome == STEP_FROM_ALL)) {
        run_commit(run, command->text, NULL);
        watchers_begin_chain(run->watchers);
        watchers_repair(run->watchers);
    } else if (command->kind != COMMAND_EVENT &&
               outcome ==
                   (command->kind == COMMAND_EXPECT_EXECUTABLE ? STEP_FROM_ALL : STEP_IMPOSSIBLE)) {
        g_autofree char *text = g_strconcat(
            command->kind == COMMAND_EXPECT_EXECUTABLE ? "executable " : "nonexecutable ",
            command->text, NULL);
        run_announce(run, (RunItem){.kind = ITEM_EXPECTATION, .text = text});
    } else {
        fail_event(run, command, place, outcome);
    }
}

static bool observe(Run *run, const Command *command, Lit lit) {
    States *states = run->states;
    states_begin(states);
    FOR_INDEX (row, states->row_count) {
        if (!states_satisfy(states, row, lit))
            continue;
        states_differ_as_row(states, row);
        states_end_state(states);
    }
    if (states_collected(states) == 0)
        return false;
    commit_states(run);
    run_announce(run, (RunItem){.kind = ITEM_OBSERVATION, .text = command->text});
    return true;
}

static void explain_formula(Run *run, const Command *command, Span place,
                            const Condition *condition, Lit lit) {
    g_autoptr(Pool) scratch = pool_new();
    const GArray *reasons = why(scratch, run->states, run->origins, condition, lit);
    if (command->kind == COMMAND_WHY) {
        run_announce(run,
                     (RunItem){.kind = ITEM_ANSWER, .text = command->text, .reasons = reasons});
    } else if (command->kind == COMMAND_OBSERVE) {
        stop_as_impossible(run, place,
                           pool_printf(scratch,
                                       "impossible observation: %s holds in no possible state",
                                       command->text),
                           NULL, reasons);
    } else {
        const char *finding = states_truth(run->states, lit) == TRUTH_OPEN
                                  ? "holds in only some of the possible states"
                                  : "does not hold";
        run_fail(run, place,
                 pool_printf(scratch, "expectation missed: %s %s", command->text, finding), NULL,
                 reasons);
        run->missed = true;
    }
}

static bool obey_formula(Run *run, const Command *command, Span place, const Condition *condition,
                         Lit lit) {
    if (command->kind == COMMAND_EXPECT && states_truth(run->states, lit) == TRUTH_TRUE) {
        run_announce(run, (RunItem){.kind = ITEM_EXPECTATION, .text = command->text});
    } else if (command->kind != COMMAND_OBSERVE || !observe(run, command, lit)) {
        if (!condition)
            return false;
        explain_formula(run, command, place, condition, lit);
    }
    return true;
}

bool run_obey(Run *run, const Command *command, Span place, const Condition *condition) {
    if (!command->formula) {
        obey_event(run, command, place);
        return true;
    }
    Circuit *circuit = run->inquiry->circuit;
    uint32_t size = circuit_size(circuit);
    bool obeyed =
        obey_formula(run, command, place, condition, subcircuit_insert(command->formula, circuit));
    if (circuit_size(circuit) > size)
        fold_reset(run->states->evaluator);
    circuit_truncate(circuit, size);
    return obeyed;
}

void run_advance(Run *run, int64_t time) {
    if (time == run->time)
        return;
    watchers_pass(run->watchers, time - 1);
    run->time = run->stopped ? run->time : time;
    run->time_has_passed = false;
}

void run_finish(Run *run, bool for_good) {
    if (run_start(run, NO_SPAN) && for_good) {
        run->time = run->time == BEFORE_ALL_TIME ? 0 : run->time;
        watchers_pass(run->watchers, run->time);
        watchers_end(run->watchers);
    }
    run_announce(run, (RunItem){.kind = ITEM_END});
}
