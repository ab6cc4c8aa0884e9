#include "run/stepper.h"

// Values tried in vain before a solver takes over, and the credit for each that succeeds.
enum { PATIENCE = 256, PATIENCE_PER_TRANSITION = 4, DEEPEST_SEARCH = 4000, EFFORT_PER_STATE = 100 };

// An action is active when it occurs, and a fluent when it changes.
static void add_watch(Stepper *stepper, uint32_t index) {
    const System *system = stepper->system;
    const Signature *signature = system->theory->signature;
    const Constant *constant = constant_at(signature, index);
    const Lit *outcome = stepper->machine->outcome + constant->first_atom;
    bool is_action = kind_is_action(constant->family->kind);
    if (!is_action && system_variable_of(system, constant->first_atom) == NO_INDEX)
        return;
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (position, sort_size(constant->domain)) {
        simulator_add_root(stepper->simulator, outcome[position]);
        if (!is_action)
            gate_add(system->circuit,
                     circuit_and(system->circuit, outcome[position],
                                 lit_not(system->meaning[constant->first_atom + position])));
        const GPtrArray *causes = stepper->machine->causes[constant->first_atom + position];
        FOR_INDEX (i, causes ? causes->len : 0)
            simulator_add_root(stepper->simulator, ((const Cause *)causes->pdata[i])->fires);
    }
    if (is_action)
        gate_add(system->circuit, constant_null(signature, index) == NO_INDEX
                                      ? LIT_TRUE
                                      : lit_not(outcome[constant_null(signature, index)]));
    simulator_add_watch(stepper->simulator, gate_close_or(system->circuit, opened), index);
}

Stepper *stepper_new(Pool *pool, States *states, Solver solver) {
    const System *system = states->system;
    const Signature *signature = system->theory->signature;
    Stepper *stepper = POOL_NEW(pool, Stepper);
    *stepper = (Stepper){.pool = pool,
                         .system = system,
                         .states = states,
                         .machine = machine_new(pool, system),
                         .simulator = simulator_new(pool, system),
                         .solver = solver,
                         .named = pool_array(pool, sizeof(uint32_t)),
                         .given = POOL_MANY(pool, uint32_t, constant_count(signature)),
                         .active = pool_array(pool, sizeof(uint32_t)),
                         .active_place = POOL_MANY(pool, uint32_t, constant_count(signature)),
                         .sightings = POOL_MANY(pool, uint64_t, atom_count(signature)),
                         .occurrences = pool_array(pool, sizeof(Occurrence)),
                         .settings = pool_array(pool, sizeof(Setting)),
                         .setting_place = POOL_MANY(pool, uint32_t, system->variables->len)};
    FOR_INDEX (index, constant_count(signature))
        add_watch(stepper, index);
    simulator_add_root(stepper->simulator, stepper->machine->valid);
    FOR_INDEX (i, stepper->machine->open->len) {
        OpenPart part = AT(stepper->machine->open, OpenPart, i);
        FOR_INDEX (position, part.options ? system_variable(system, part.variable).size : 0)
            simulator_add_root(stepper->simulator, part.options[position]);
    }
    simulator_start(stepper->simulator);
    FOR_INDEX (variable, system->variables->len)
        simulator_load(stepper->simulator, variable, 0, states->shared[variable]);
    return stepper;
}

static void settle(Stepper *stepper) {
    GArray *active = stepper->active;
    simulator_propagate(stepper->simulator);
    FOR_INDEX (i, stepper->simulator->flips->len) {
        uint32_t flip = indices_at(stepper->simulator->flips, i);
        uint32_t *place = &stepper->active_place[flip / 2];
        if (flip % 2) {
            indices_add(active, flip / 2);
            *place = active->len;
        } else {
            uint32_t moved = AT(active, uint32_t, *place - 1) = indices_at(active, active->len - 1);
            stepper->active_place[moved] = *place;
            active->len--;
        }
    }
    stepper->simulator->flips->len = 0;
}

static void note_setting(Stepper *stepper, uint32_t variable, uint32_t atom) {
    const GPtrArray *causes = stepper->machine->causes[atom];
    Setting setting = {variable, NULL};
    for (uint32_t i = 0; causes && i < causes->len && !setting.law; i++) {
        const Cause *cause = causes->pdata[i];
        setting.law = simulator_holds(stepper->simulator, cause->fires) ? cause->law : NULL;
    }
    if (!stepper->setting_place[variable])
        stepper->setting_place[variable] = g_array_append_val(stepper->settings, setting)->len;
    Setting *known = &AT(stepper->settings, Setting, stepper->setting_place[variable] - 1);
    known->law = known->law == setting.law ? setting.law : NULL;
}

void stepper_record(Stepper *stepper, uint32_t row) {
    const Signature *signature = stepper->system->theory->signature;
    const Lit *outcome = stepper->machine->outcome;
    States *states = stepper->states;
    settle(stepper);
    bool valid = simulator_holds(stepper->simulator, stepper->machine->valid);
    FOR_INDEX (i, stepper->named->len)
        valid =
            valid && simulator_holds(stepper->simulator, outcome[indices_at(stepper->named, i)]);
    if (!valid)
        return;
    states_differ_as_row(states, row);
    FOR_INDEX (i, stepper->active->len) {
        const Constant *constant = constant_at(signature, indices_at(stepper->active, i));
        // What the event names holds, so its value need not be looked for.
        uint32_t atom =
            constant->first_atom + MAX(stepper->given[indices_at(stepper->active, i)], 1) - 1;
        while (!simulator_holds(stepper->simulator, outcome[atom]))
            atom++;
        Occurrence occurrence = {atom, false};
        if (!kind_is_action(constant->family->kind)) {
            states_differ(states, system_variable_of(stepper->system, atom),
                          atom - constant->first_atom);
            note_setting(stepper, system_variable_of(stepper->system, atom), atom);
        } else if (stepper->sightings[atom]++ == 0) {
            g_array_append_val(stepper->occurrences, occurrence);
        }
    }
    states_end_state(states);
    stepper->patience += PATIENCE_PER_TRANSITION;
    int64_t most = stepper->system->theory->limits->of[LIMIT_STATES];
    stepper->transitions++;
    stepper->too_open =
        ++stepper->effort > (uint64_t)most * EFFORT_PER_STATE || !states_fit(states, 2);
}

// Tries each value that the laws explain, one open part after another.
static void search(Stepper *stepper, uint32_t row, uint32_t depth) {
    if (depth == stepper->machine->open->len) {
        stepper->patience--;
        stepper_record(stepper, row);
        return;
    }
    const OpenPart *part = &AT(stepper->machine->open, OpenPart, depth);
    const Var *variable = &AT(stepper->system->variables, Var, part->variable);
    uint32_t given = stepper->given[variable->constant];
    bool any = false;
    settle(stepper);
    for (uint32_t position = 0;
         position < variable->size && stepper->patience > 0 && !stepper->too_open; position++) {
        if ((given && position != given - 1) ||
            !simulator_holds(stepper->simulator, part->options[position]))
            continue;
        simulator_load(stepper->simulator, part->variable, part->step, position);
        search(stepper, row, depth + 1);
        any = true;
    }
    stepper->patience -= !any;
}

static void forget_last_step(Stepper *stepper) {
    FOR_INDEX (i, stepper->occurrences->len)
        stepper->sightings[AT(stepper->occurrences, Occurrence, i).atom] = 0;
    FOR_INDEX (i, stepper->settings->len)
        stepper->setting_place[AT(stepper->settings, Setting, i).variable] = 0;
    stepper->occurrences->len = stepper->settings->len = 0;
    stepper->transitions = stepper->effort = 0;
    stepper->too_open = false;
    stepper->work = work_allowed(stepper->system->theory->limits);
    states_begin(stepper->states);
}

static void name_actions(Stepper *stepper, const GArray *atoms, bool named) {
    const Signature *signature = stepper->system->theory->signature;
    FOR_INDEX (i, atoms->len) {
        uint32_t atom = indices_at(atoms, i);
        uint32_t constant = atom_owner(signature, atom);
        stepper->given[constant] =
            named ? atom - constant_at(signature, constant)->first_atom + 1 : 0;
    }
}

// Returns the number of states that have a successor.
static uint32_t step_rows(Stepper *stepper, bool by_solver) {
    uint32_t moving = 0;
    forget_last_step(stepper);
    stepper->patience = PATIENCE;
    for (uint32_t row = 0; row < stepper->states->row_count && !stepper->too_open; row++) {
        uint64_t before = stepper->transitions;
        states_load_row(stepper->states, row, stepper->simulator);
        stepper->patience += PATIENCE_PER_TRANSITION;
        if (by_solver)
            residue_solve(stepper, row);
        else
            search(stepper, row, 0);
        if (stepper->patience <= 0)
            return step_rows(stepper, true);
        moving += stepper->transitions > before;
    }
    return moving;
}

// An action that occurs in only some transitions has its resting value in the others.
static void finish_occurrences(Stepper *stepper) {
    const Signature *signature = stepper->system->theory->signature;
    GArray *occurrences = stepper->occurrences;
    for (uint32_t i = occurrences->len; i-- > 0;) {
        uint32_t atom = AT(occurrences, Occurrence, i).atom;
        if ((AT(occurrences, Occurrence, i).certain =
                 stepper->sightings[atom] == stepper->transitions))
            continue;
        uint32_t index = atom_owner(signature, atom);
        uint32_t first_atom = constant_at(signature, index)->first_atom;
        uint64_t resting = stepper->transitions;
        FOR_INDEX (position, constant_size(signature, index))
            resting -= stepper->sightings[first_atom + position];
        if (resting == 0)
            continue;
        Occurrence rest = {first_atom + constant_null(signature, index), false};
        stepper->sightings[rest.atom] = resting;
        g_array_append_val(occurrences, rest);
    }
    if (occurrences->len > 1)
        g_array_sort(occurrences, compare_indices);
}

StepOutcome stepper_try(Stepper *stepper, const GArray *atoms) {
    name_actions(stepper, stepper->named, false);
    stepper->named->len = 0;
    FOR_INDEX (i, atoms->len)
        indices_add(stepper->named, indices_at(atoms, i));
    name_actions(stepper, stepper->named, true);
    simulator_name(stepper->simulator, atoms);
    uint32_t moving = step_rows(stepper, stepper->machine->has_cycle ||
                                             stepper->machine->open->len > DEEPEST_SEARCH);
    if (stepper->too_open || !states_fit(stepper->states, 1))
        return STEP_TOO_OPEN;
    finish_occurrences(stepper);
    if (moving == 0)
        return STEP_IMPOSSIBLE;
    return moving == stepper->states->row_count ? STEP_FROM_ALL : STEP_FROM_SOME;
}
