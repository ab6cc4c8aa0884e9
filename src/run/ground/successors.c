#include "run/ground/successors.h"
#include "run/ground/tuning.h"

// An action is active when it occurs, and a fluent when it changes.
static void add_watch(Successors *successors, uint32_t index) {
    const System *system = successors->system;
    const Signature *signature = system->theory->signature;
    const Constant *constant = constant_at(signature, index);
    const Lit *outcome = successors->next_state->outcome + constant->first_atom;
    bool is_action = kind_is_action(constant->family->kind);
    if (!is_action && system_variable_of(system, constant->first_atom) == NO_INDEX)
        return;
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (position, sort_size(constant->domain)) {
        simulator_add_root(successors->simulator, outcome[position]);
        if (!is_action)
            gate_add(system->circuit,
                     circuit_and(system->circuit, outcome[position],
                                 lit_not(system->meaning[constant->first_atom + position])));
        const GPtrArray *causes = successors->next_state->causes[constant->first_atom + position];
        if (!causes)
            continue;
        FOR_EACH (const Cause, cause, causes)
            simulator_add_root(successors->simulator, cause->fires);
    }
    if (is_action)
        gate_add(system->circuit, constant_null(signature, index) == NO_INDEX
                                      ? LIT_TRUE
                                      : lit_not(outcome[constant_null(signature, index)]));
    simulator_add_watch(successors->simulator, gate_close_or(system->circuit, opened), index);
}

static Lit sought_input(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const Successors *successors = context;
    const Signature *signature = successors->system->theory->signature;
    return kind_is_action(constant_kind(signature, atom_owner(signature, input.atom)))
               ? successors->next_state->outcome[input.atom]
               : successors->system->meaning[input.atom];
}

// A sought formula is active when it holds.
static void watch_sought(Successors *successors, const GArray *sought) {
    g_autoptr(Pool) scratch = pool_new();
    Fold *rewriter = rewriter_new(scratch, successors->system->circuit, sought_input, successors);
    FOR_INDEX (i, sought->len)
        simulator_add_watch(successors->simulator, fold_lit(rewriter, indices_at(sought, i)),
                            constant_count(successors->system->theory->signature) + i);
}

Successors *successors_new(Pool *pool, States *states, Solver solver, const GArray *sought) {
    const System *system = states->system;
    const Signature *signature = system->theory->signature;
    Successors *successors = POOL_INIT(
        pool, Successors, .pool = pool, .system = system, .states = states,
        .next_state = next_state_new(pool, system), .simulator = system_simulator(pool, system),
        .solver = solver, .named = pool_array(pool, sizeof(uint32_t)),
        .given = POOL_MANY(pool, uint32_t, constant_count(signature)),
        .active = pool_array(pool, sizeof(uint32_t)),
        .active_place = POOL_MANY(pool, uint32_t, constant_count(signature) + sought->len),
        .found = pool_array(pool, sizeof(uint32_t)),
        .found_counts = POOL_MANY(pool, uint64_t, sought->len),
        .occurrence_counts = POOL_MANY(pool, uint64_t, atom_count(signature)),
        .occurrences = pool_array(pool, sizeof(ActionAtom)),
        .settings = pool_array(pool, sizeof(Setting)),
        .setting_place = POOL_MANY(pool, uint32_t, system->variables->len));
    FOR_INDEX (index, constant_count(signature))
        add_watch(successors, index);
    watch_sought(successors, sought);
    simulator_add_root(successors->simulator, successors->next_state->valid);
    FOR_VALUE (OpenPart, part, successors->next_state->open) {
        if (!part.options)
            continue;
        FOR_INDEX (position, system_variable(system, part.variable).size)
            simulator_add_root(successors->simulator, part.options[position]);
    }
    simulator_start(successors->simulator, states->shared);
    return successors;
}

static void settle(Successors *successors) {
    GArray *active = successors->active;
    simulator_propagate(successors->simulator);
    FOR_VALUE (uint32_t, flip, successors->simulator->flips) {
        uint32_t *place = &successors->active_place[flip / 2];
        if (flip % 2) {
            indices_add(active, flip / 2);
            *place = active->len;
        } else {
            uint32_t moved = AT(active, uint32_t, *place - 1) = indices_at(active, active->len - 1);
            successors->active_place[moved] = *place;
            active->len--;
        }
    }
    successors->simulator->flips->len = 0;
}

static void note_setting(Successors *successors, uint32_t variable, uint32_t atom) {
    const GPtrArray *causes = successors->next_state->causes[atom];
    Setting setting = {variable, NULL};
    for (uint32_t i = 0; causes && i < causes->len && !setting.law; i++) {
        const Cause *cause = causes->pdata[i];
        setting.law = simulator_holds(successors->simulator, cause->fires) ? cause->law : NULL;
    }
    if (!successors->setting_place[variable])
        successors->setting_place[variable] =
            g_array_append_val(successors->settings, setting)->len;
    Setting *known = &AT(successors->settings, Setting, successors->setting_place[variable] - 1);
    known->law = known->law == setting.law ? setting.law : NULL;
}

// Records the transition that the simulator now holds, if it is one.
static void successors_record(Successors *successors, uint32_t row) {
    const Signature *signature = successors->system->theory->signature;
    const Lit *outcome = successors->next_state->outcome;
    States *states = successors->states;
    settle(successors);
    bool valid = simulator_holds(successors->simulator, successors->next_state->valid);
    // The simulator takes each named atom as true, even two values of one action.
    FOR_VALUE (uint32_t, atom, successors->named) {
        uint32_t owner = atom_owner(signature, atom);
        valid = valid && simulator_holds(successors->simulator, outcome[atom]) &&
                successors->given[owner] == atom - constant_at(signature, owner)->first_atom + 1;
    }
    if (!valid)
        return;
    states_differ_as_row(states, row);
    FOR_VALUE (uint32_t, key, successors->active) {
        if (key >= constant_count(signature)) {
            uint32_t sought = key - constant_count(signature);
            if (successors->found_counts[sought]++ == 0)
                indices_add(successors->found, sought);
            continue;
        }
        const Constant *constant = constant_at(signature, key);
        // What the event names holds, so its value need not be looked for.
        uint32_t atom = constant->first_atom + MAX(successors->given[key], 1) - 1;
        while (!simulator_holds(successors->simulator, outcome[atom]))
            atom++;
        ActionAtom occurrence = {atom, false};
        if (!kind_is_action(constant->family->kind)) {
            states_differ(states, system_variable_of(successors->system, atom),
                          atom - constant->first_atom);
            note_setting(successors, system_variable_of(successors->system, atom), atom);
        } else if (successors->occurrence_counts[atom]++ == 0) {
            g_array_append_val(successors->occurrences, occurrence);
        }
    }
    states_end_state(states);
    successors->search_budget += BUDGET_PER_TRANSITION;
    int64_t most = successors->system->theory->limits->of[LIMIT_STATES];
    successors->transitions++;
    successors->too_open =
        ++successors->effort > (uint64_t)most * EFFORT_PER_STATE || !states_fit(states, 2);
}

// Backtracking search over the open parts, which tries each value that satisfies the completion.
static void search(Successors *successors, uint32_t row, uint32_t depth) {
    if (depth == successors->next_state->open->len) {
        successors->search_budget--;
        successors_record(successors, row);
        return;
    }
    const OpenPart *part = &AT(successors->next_state->open, OpenPart, depth);
    const Var *variable = &AT(successors->system->variables, Var, part->variable);
    uint32_t given = successors->given[variable->constant];
    bool any = false;
    settle(successors);
    for (uint32_t position = 0;
         position < variable->size && successors->search_budget > 0 && !successors->too_open;
         position++) {
        if ((given && position != given - 1) ||
            !simulator_holds(successors->simulator, part->options[position]))
            continue;
        simulator_load(successors->simulator, part->variable, part->step, position);
        search(successors, row, depth + 1);
        any = true;
    }
    successors->search_budget -= !any;
}

static void forget_last_step(Successors *successors) {
    FOR_VALUE (ActionAtom, action, successors->occurrences)
        successors->occurrence_counts[action.atom] = 0;
    FOR_VALUE (Setting, setting, successors->settings)
        successors->setting_place[setting.variable] = 0;
    FOR_VALUE (uint32_t, sought, successors->found)
        successors->found_counts[sought] = 0;
    successors->occurrences->len = successors->settings->len = successors->found->len = 0;
    successors->transitions = successors->effort = 0;
    successors->too_open = false;
    successors->work = work_allowed(successors->system->theory->limits);
    states_begin(successors->states);
}

static void name_actions(Successors *successors, const GArray *atoms, bool named) {
    const Signature *signature = successors->system->theory->signature;
    FOR_VALUE (uint32_t, atom, atoms) {
        uint32_t constant = atom_owner(signature, atom);
        successors->given[constant] =
            named ? atom - constant_at(signature, constant)->first_atom + 1 : 0;
    }
}

typedef struct {
    Successors *successors;
    uint32_t row, models;
} Models;

static bool record_model(void *context) {
    Models *found = context;
    Successors *successors = found->successors;
    // Each outcome costs as much as the open part is large, however little it changes.
    successors->effort += found->models++ == 0 ? 0 : successors->next_state->open->len;
    successors_record(successors, found->row);
    return !successors->too_open;
}

static void solve(Successors *successors, uint32_t row) {
    if (!successors->residual)
        successors->residual =
            residual_new(successors->pool, successors->system, successors->next_state,
                         successors->simulator, successors->solver);
    residual_solve(successors->residual, successors->named, &successors->work, record_model,
                   &(Models){successors, row, 0});
    successors->too_open |= successors->work.stopped;
}

// Returns the number of states that have a successor.
static uint32_t step_rows(Successors *successors, bool by_solver) {
    uint32_t moving = 0;
    forget_last_step(successors);
    successors->search_budget = SEARCH_BUDGET;
    for (uint32_t row = 0; row < successors->states->row_count && !successors->too_open; row++) {
        uint64_t before = successors->transitions;
        states_load_row(successors->states, row, successors->simulator);
        successors->search_budget += BUDGET_PER_TRANSITION;
        if (by_solver)
            solve(successors, row);
        else
            search(successors, row, 0);
        if (successors->search_budget <= 0)
            return step_rows(successors, true);
        moving += successors->transitions > before;
    }
    return moving;
}

// An action that occurs in only some transitions has its null value in the others.
static void finish_occurrences(Successors *successors) {
    const Signature *signature = successors->system->theory->signature;
    GArray *occurrences = successors->occurrences;
    for (uint32_t i = occurrences->len; i-- > 0;) {
        uint32_t atom = AT(occurrences, ActionAtom, i).atom;
        if ((AT(occurrences, ActionAtom, i).certain =
                 successors->occurrence_counts[atom] == successors->transitions))
            continue;
        uint32_t index = atom_owner(signature, atom);
        uint32_t first_atom = constant_at(signature, index)->first_atom;
        uint64_t resting = successors->transitions;
        FOR_INDEX (position, constant_size(signature, index))
            resting -= successors->occurrence_counts[first_atom + position];
        if (resting == 0)
            continue;
        ActionAtom rest = {first_atom + constant_null(signature, index), false};
        successors->occurrence_counts[rest.atom] = resting;
        g_array_append_val(occurrences, rest);
    }
    if (occurrences->len > 1)
        g_array_sort(occurrences, compare_indices);
}

StepOutcome successors_try(Successors *successors, const GArray *atoms) {
    name_actions(successors, successors->named, false);
    successors->named->len = 0;
    FOR_VALUE (uint32_t, atom, atoms)
        indices_add(successors->named, atom);
    name_actions(successors, successors->named, true);
    simulator_name(successors->simulator, atoms);
    uint32_t moving = step_rows(successors, successors->next_state->has_cycle ||
                                                successors->next_state->open->len > DEEPEST_SEARCH);
    if (successors->too_open || !states_fit(successors->states, 1))
        return STEP_UNDECIDED;
    finish_occurrences(successors);
    if (moving == 0)
        return STEP_IMPOSSIBLE;
    return moving == successors->states->row_count ? STEP_FROM_ALL : STEP_FROM_SOME;
}
