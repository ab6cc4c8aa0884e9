// Starting, stepping and saving on the ground stepper.
#include "run/ground.h"

#include "run/ground/ground.h"

enum { MOST_NAMED_FLUENTS = 12 };

uint32_t ground_variable_of(const GroundStepper *stepper, Ground constant) {
    return system_variable_of(
        stepper->model.system,
        constant_at(stepper->model.theory->signature, constant.index)->first_atom);
}

static Fact fact_of(const Signature *signature, uint32_t atom, bool certain) {
    uint32_t index = atom_owner(signature, atom);
    const Constant *constant = constant_at(signature, index);
    return (Fact){ground_at(signature, index),
                  sort_member(constant->domain, atom - constant->first_atom), certain};
}

const GArray *ground_atoms_of(GroundStepper *stepper, const GArray *facts) {
    stepper->atoms->len = 0;
    FOR_VALUE (Fact, fact, facts)
        indices_add(stepper->atoms,
                    ground_atom_index(stepper->model.theory->signature, fact.constant, fact.value));
    return stepper->atoms;
}

// `variables` are those in which the states differ.
static const char *too_many_states(const GroundStepper *stepper, const GArray *variables,
                                   const char *advice) {
    const Signature *signature = stepper->model.theory->signature;
    GString *message = g_string_append(pool_text(stepper->pool), "too many states are possible; ");
    g_string_append(message, variables->len
                                 ? advice
                                 : "give values to the attributes and open actions of this event");
    FOR_INDEX (i, MIN(variables->len, MOST_NAMED_FLUENTS))
        ground_print(
            signature,
            ground_at(signature,
                      system_variable(stepper->model.system, indices_at(variables, i)).constant),
            g_string_append(message, i ? ", " : " "));
    if (variables->len > MOST_NAMED_FLUENTS)
        g_string_append_printf(message, " and %u more", variables->len - MOST_NAMED_FLUENTS);
    g_string_append_printf(message, ": %s", task_advice(stepper->task, LIMIT_STATES));
    return message->str;
}

static const char *too_hard(const GroundStepper *stepper, const char *sought) {
    return pool_printf(stepper->pool, "%s are too hard to find: %s", sought,
                       task_advice(stepper->task, LIMIT_WORK));
}

static void assume(Stepper *interface, const Condition *condition) {
    GroundStepper *stepper = (GroundStepper *)interface;
    Lit lit = task_ground(stepper->task, condition_closure(stepper->pool, condition), 1);
    stepper->initial =
        circuit_and(stepper->task->circuit, stepper->initial, lit == NO_LIT ? LIT_FALSE : lit);
    list_add(stepper->assumptions, condition);
}

static void retract(Stepper *interface) {
    GroundStepper *stepper = (GroundStepper *)interface;
    stepper->initial = stepper->model.system->initial;
    g_ptr_array_set_size(stepper->assumptions, 0);
}

// The first states have been collected.
static void set_up(GroundStepper *stepper) {
    states_commit(stepper->states);
    stepper->successors = successors_new(stepper->pool, stepper->states,
                                         stepper->model.settings.solver, stepper->sought);
    stepper->view = view_new(stepper->pool, stepper->states);
}

static Outcome start(Stepper *interface) {
    GroundStepper *stepper = (GroundStepper *)interface;
    g_autoptr(GArray) open = indices_new();
    Work *work = &stepper->task->work;
    *work = work_allowed(stepper->task->limits); // an earlier try may have been cancelled
    Outcome outcome = initial_states_collect(stepper->states, stepper->initial,
                                             stepper->model.settings.solver, work, open);
    if (outcome == OUTCOME_FOUND)
        set_up(stepper);
    if (outcome == OUTCOME_UNKNOWN)
        interface->obstacle =
            work->stopped
                ? too_hard(stepper, "the initial states")
                : too_many_states(stepper, open, "observe, in 'initially' lines, some of");
    return outcome;
}

static StepOutcome try_event(Stepper *interface, const GArray *actions) {
    GroundStepper *stepper = (GroundStepper *)interface;
    StepOutcome outcome = successors_try(stepper->successors, ground_atoms_of(stepper, actions));
    if (outcome == STEP_UNDECIDED)
        interface->obstacle =
            stepper->successors->work.stopped
                ? too_hard(stepper, "the outcomes of this event")
                : too_many_states(stepper, stepper->states->varied, "observe some of");
    return outcome;
}

void ground_commit_states(GroundStepper *stepper) {
    states_commit(stepper->states);
    states_load_touched(stepper->states, stepper->successors->simulator);
    view_update(stepper->view, stepper->states);
    watcher_follow(stepper->watcher);
    FOR_EACH (Watcher, watcher, stepper->finder_watchers)
        watcher_follow(watcher);
}

static void commit(Stepper *interface, const Origin *cause) {
    GroundStepper *stepper = (GroundStepper *)interface;
    const Successors *successors = stepper->successors;
    ground_commit_states(stepper);
    FOR_VALUE (Setting, setting, successors->settings) {
        Origin *origin = &stepper->origins[setting.variable];
        origin_set(origin, cause);
        origin->is_open = stepper->states->column[setting.variable] > 0;
        origin->law = origin->is_open ? NULL : setting.law;
    }
    stepper->occurrences->len = 0;
    FOR_VALUE (ActionAtom, action, successors->occurrences) {
        Fact fact = fact_of(stepper->model.theory->signature, action.atom, action.certain);
        g_array_append_val(stepper->occurrences, fact);
    }
}

static const GArray *shown(Stepper *interface, bool only_changes) {
    View *view = ((GroundStepper *)interface)->view;
    return view_list(view, only_changes ? view->changed : view->shown);
}

static void get_states(Stepper *interface, Pool *pool, GArray *shared, GPtrArray *rows) {
    const States *states = ((GroundStepper *)interface)->states;
    const Signature *signature = interface->description->signature;
    FOR_INDEX (row, states->row_count)
        list_add(rows, pool_array(pool, sizeof(Fact)));
    FOR_INDEX (index, states->system->variables->len) {
        Var variable = system_variable(states->system, index);
        if (variable.lifetime == PER_EVENT)
            continue;
        if (!states->column[index]) {
            Fact fact = fact_of(signature, variable.first_atom + states->shared[index], true);
            g_array_append_val(shared, fact);
            continue;
        }
        FOR_INDEX (row, states->row_count) {
            Fact fact =
                fact_of(signature, variable.first_atom + states_position(states, row, index), true);
            g_array_append_val(rows->pdata[row], fact);
        }
    }
}

static const char *misfit(Pool *pool, const Signature *signature, const char *before,
                          Ground constant, const char *after) {
    GString *text =
        g_string_append(g_string_append(pool_text(pool), "it does not fit this spec, "), before);
    ground_print(signature, constant, text);
    return g_string_append(text, after)->str;
}

// Marks the variables that the facts give values to.
static const char *load_facts(GroundStepper *stepper, Pool *pool, const GArray *facts,
                              bool are_shared, bool *given) {
    const Signature *signature = stepper->model.theory->signature;
    FOR_VALUE (Fact, fact, facts) {
        uint32_t variable = ground_variable_of(stepper, fact.constant);
        if (variable == NO_INDEX || kind_is_action(fact.constant.family->kind))
            return misfit(pool, signature, "in which ", fact.constant,
                          " is no fluent that can vary");
        uint32_t position = sort_position(ground_domain(signature, fact.constant), fact.value);
        given[variable] = true;
        if (are_shared)
            stepper->states->shared[variable] = position;
        else
            states_differ(stepper->states, variable, position);
    }
    return NULL;
}

static const char *set_states(Stepper *interface, Pool *pool, const GArray *shared,
                              const GPtrArray *rows) {
    GroundStepper *stepper = (GroundStepper *)interface;
    const System *system = stepper->model.system;
    const Signature *signature = system->theory->signature;
    bool *given = POOL_MANY(pool, bool, system->variables->len);
    const char *fault = load_facts(stepper, pool, shared, true, given);
    GArray *open = pool_array(pool, sizeof(uint32_t));
    FOR_INDEX (index, system->variables->len) {
        if (!given[index] && system_variable(system, index).lifetime != PER_EVENT)
            indices_add(open, index);
    }
    states_begin(stepper->states);
    for (uint32_t row = 0; !fault && row < rows->len; row++) {
        fault = load_facts(stepper, pool, rows->pdata[row], false, given);
        FOR_VALUE (uint32_t, index, open) {
            if (!fault && !given[index])
                fault = misfit(pool, signature, "as it has no value for ",
                               ground_at(signature, system_variable(system, index).constant), "");
            given[index] = false;
        }
        states_end_state(stepper->states);
    }
    if (fault)
        return fault;
    set_up(stepper);
    return states_truth(stepper->states, system->state) == TRUTH_TRUE
               ? NULL
               : "it does not fit this spec, as a saved state breaks a static law";
}

static void release(void *data) {
    GroundStepper *stepper = data;
    FOR_INDEX (variable, stepper->model.system->variables->len)
        g_clear_pointer(&stepper->origins[variable].event, g_ref_string_release);
    pool_free(stepper->picked_pool);
}

Stepper *ground_stepper_new(Pool *pool, const Model *model) {
    // The circuit is copied, so that the gates of a run are freed with it and affect nothing else.
    Theory *theory = POOL_COPY(pool, model->theory);
    theory->circuit = circuit_copy(pool, theory->circuit);
    const System *system = system_new(pool, theory, true);
    if (!system)
        return NULL;
    GroundStepper *stepper = POOL_INIT(
        pool, GroundStepper,
        .interface = {.description = theory->description,
                      .assume = assume,
                      .retract = retract,
                      .start = start,
                      .try_event = try_event,
                      .commit = commit,
                      .shown = shown,
                      .get_states = get_states,
                      .set_states = set_states},
        .pool = pool, .model = {pool, model->settings, theory, system, NULL},
        .initial = system->initial, .assumptions = pool_list(pool),
        .test_pool = pool_adopt(pool, pool_new(), (GDestroyNotify)pool_free),
        .finder_watchers = pool_list(pool), .sought = pool_array(pool, sizeof(Lit)),
        .spare_tests = pool_table(pool, g_bytes_hash, g_bytes_equal),
        .states = states_new(pool, system),
        .origins = POOL_MANY(pool, Origin, system->variables->len),
        .atoms = pool_array(pool, sizeof(uint32_t)), .occurrences = pool_array(pool, sizeof(Fact)));
    stepper->interface.occurrences = stepper->occurrences;
    stepper->task = task_new(pool, &stepper->model);
    stepper->watcher = watcher_new(pool, stepper->states);
    ground_add_formulas(&stepper->interface);
    ground_add_finders(&stepper->interface);
    ground_add_explanations(&stepper->interface);
    return pool_adopt(pool, stepper, release);
}
