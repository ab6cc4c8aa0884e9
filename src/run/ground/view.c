#include "run/ground/view.h"

View *view_new(Pool *pool, const States *states) {
    const System *system = states->system;
    const Signature *signature = system->theory->signature;
    View *view = POOL_INIT(
        pool, View, signature, system->meaning, system_simulator(pool, system),
        pool_array(pool, sizeof(uint32_t)), POOL_MANY(pool, bool, atom_count(signature)),
        pool_array(pool, sizeof(uint32_t)), pool_array(pool, sizeof(uint32_t)),
        pool_array(pool, sizeof(uint32_t)), POOL_MANY(pool, bool, constant_count(signature)),
        POOL_MANY(pool, bool, atom_count(signature)), pool_array(pool, sizeof(FluentValues)),
        pool_array(pool, sizeof(Value)), POOL_MANY(pool, Value, constant_count(signature)));
    FOR_INDEX (index, constant_count(signature)) {
        if (!fluent_is_shown(system->theory->description, index))
            continue;
        uint32_t first = constant_at(signature, index)->first_atom;
        indices_add(view->shown, index);
        FOR_INDEX (position, constant_size(signature, index))
            simulator_add_watch(view->simulator, system->meaning[first + position],
                                first + position);
    }
    simulator_start(view->simulator, states->shared);
    view_update(view, states);
    return view;
}

static void consider(View *view, uint32_t constant) {
    if (!view->is_candidate[constant])
        indices_add(view->candidates, constant);
    view->is_candidate[constant] = true;
}

static void reconsider(View *view, uint32_t index) {
    const Constant *constant = constant_at(view->signature, index);
    uint32_t possibilities = 0, formerly = 0;
    bool changed = false;
    for (uint32_t atom = constant->first_atom;
         atom < constant->first_atom + sort_size(constant->domain); atom++) {
        bool possible = view->varies[atom] || simulator_holds(view->simulator, view->meaning[atom]);
        changed |= possible != view->possible[atom];
        if (view->possible[atom])
            view->former[index] = formerly++
                                      ? VALUE_UNDEFINED
                                      : sort_member(constant->domain, atom - constant->first_atom);
        view->possible[atom] = possible;
        view->varies[atom] = false;
        possibilities += possible;
    }
    view->is_candidate[index] = false;
    if (changed)
        indices_add(view->changed, index);
    if (possibilities > 1)
        indices_add(view->unsure, index);
}

// An atom is possible if it holds in the last state, or changes on the way from the first.
void view_update(View *view, const States *states) {
    GArray *flips = view->simulator->flips;
    FOR_VALUE (uint32_t, index, view->unsure)
        consider(view, index);
    states_load_touched(states, view->simulator);
    FOR_INDEX (row, states->row_count) {
        states_load_row(states, row, view->simulator);
        simulator_propagate(view->simulator);
        FOR_VALUE (uint32_t, flip, flips) {
            uint32_t atom = flip / 2;
            consider(view, atom_owner(view->signature, atom));
            view->varies[atom] |= row > 0;
        }
        flips->len = 0;
    }
    view->changed->len = view->unsure->len = 0;
    if (view->candidates->len > 1)
        g_array_sort(view->candidates, compare_indices);
    FOR_VALUE (uint32_t, index, view->candidates)
        reconsider(view, index);
    view->candidates->len = 0;
}

const GArray *view_list(View *view, const GArray *constants) {
    g_array_set_size(view->listed, constants->len);
    view->values->len = 0;
    FOR_INDEX (i, constants->len) {
        const Constant *constant = constant_at(view->signature, indices_at(constants, i));
        FluentValues *fluent = &AT(view->listed, FluentValues, i);
        *fluent = (FluentValues){.constant = ground_at(view->signature, indices_at(constants, i)),
                                 .former = view->former[indices_at(constants, i)]};
        FOR_INDEX (position, sort_size(constant->domain)) {
            if (!view->possible[constant->first_atom + position])
                continue;
            Value value = sort_member(constant->domain, position);
            if (fluent->count == 1)
                g_array_append_val(view->values, fluent->first);
            if (fluent->count++ == 0)
                fluent->first = value;
            else
                g_array_append_val(view->values, value);
        }
    }
    // Only now does the array of values stay where it is.
    for (uint32_t i = 0, next = 0; next < view->values->len; i++) {
        FluentValues *fluent = &AT(view->listed, FluentValues, i);
        fluent->all = &AT(view->values, Value, next);
        next += fluent->count > 1 ? fluent->count : 0;
    }
    return view->listed;
}
