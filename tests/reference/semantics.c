// The transition system of a definite description, by trying every interpretation:
//   s is a state            when  s  = T_static(s) + Simple(s)
//   (s,e,s') is a transition when  s' = T_static(s') + E(s,e,s'),
// and e is exactly what the action dynamic laws cause in s and e. A head `false`, or an atom
// outside its domain, adds FALSITY, which no interpretation has.
#include "world.h"

// A law with values for its variables.
typedef struct {
    const Law *law;
    Reading reading;
    States allows; // of a fluent dynamic law: the states that satisfy its `if` part
} Instance;

typedef struct {
    World *world;
    GArray *instances;
    Atoms static_effects[MOST_STATES];
} Solver;

#define EACH_INSTANCE(instance, solver)                                                            \
    for (Instance *instance = &g_array_index((solver)->instances, Instance, 0);                    \
         instance < &g_array_index((solver)->instances, Instance, (solver)->instances->len);       \
         instance++)

static Atoms atoms_of_kinds(const World *world, unsigned kinds) {
    Atoms atoms = 0;
    EACH_FAMILY (family, world)
        atoms |= kinds & KIND(family->kind) ? atoms_of_family(family) : 0;
    return atoms;
}

static GArray *interpretations(const World *world, unsigned kinds) {
    GArray *all = g_array_new(FALSE, TRUE, sizeof(Atoms));
    g_array_set_size(all, 1);
    EACH_FAMILY (family, world) {
        EACH (instance, kinds & KIND(family->kind) ? family->instances : 0) {
            guint known = all->len;
            EACH (position, family->domain->size) {
                EACH (i, known) {
                    Atoms longer = g_array_index(all, Atoms, i) |
                                   atom_of(family, instance, family->domain->values[position]);
                    g_array_append_val(all, longer);
                }
            }
            g_array_remove_range(all, 0, known);
        }
    }
    return all;
}

static Reading at(Reading reading, const Atoms *atoms) {
    reading.path = atoms;
    return reading;
}

static bool fires(const Term *body, const Instance *instance, Atoms atoms) {
    return !body || holds_as_a_whole(body, at(instance->reading, &atoms));
}

static int instance_of(const Term *subject, Reading *reading) {
    return subject->left ? evaluate(subject->left, reading) : 0;
}

// Each conjunct of a head is a rule of its own. A constant inside it belongs to that rule's body,
// so an attribute that is `none` stops the rule.
static Atoms head_atoms(const Term *head, Reading reading) {
    if (head->op == OP_AND)
        return head_atoms(head->left, reading) | head_atoms(head->right, reading);
    if (head->op == OP_FALSE)
        return FALSITY;
    int instance = instance_of(head->left, &reading);
    Atoms atom = atom_of(head->left->family, instance, evaluate(head->right, &reading));
    return reading.met_none ? 0 : atom ? atom : FALSITY;
}

static Atoms effect(const Instance *instance, Atoms atoms) {
    return head_atoms(instance->law->head, at(instance->reading, &atoms));
}

static Atoms same_step_effects(const Solver *solver, Form form, Atoms atoms, bool with_choices) {
    Atoms caused = 0;
    EACH_INSTANCE (instance, solver) {
        const Law *law = instance->law;
        if (law->form == form && (with_choices || !law->is_choice) &&
            fires(law->condition, instance, atoms))
            caused |= effect(instance, atoms);
    }
    return caused;
}

// What the sums cause. An action contributes one amount, so two different ones are a contradiction.
static Atoms additive_effects(const Solver *solver, Kind kind, Atoms atoms) {
    Atoms caused = 0;
    EACH_FAMILY (family, solver->world) {
        if (family->kind != kind)
            continue;
        int amounts[64] = {0};
        int total = kind == ADDITIVE_FLUENT ? value_in(atoms, family, 0) : 0;
        EACH_INSTANCE (instance, solver) {
            const Law *law = instance->law;
            if (law->form != INCREMENT || law->head->left->family != family ||
                !fires(law->after, instance, atoms) || !fires(law->condition, instance, atoms))
                continue;
            int amount = evaluate(law->head->right, &instance->reading);
            int *earlier = &amounts[law->after->left->family->first_atom +
                                    instance_of(law->after->left, &instance->reading)];
            caused |= *earlier && *earlier != amount ? FALSITY : 0;
            total += *earlier ? 0 : amount;
            *earlier = amount;
        }
        caused |= atom_of(family, 0, total);
    }
    return caused;
}

static bool is_too_concurrent(const World *world, Atoms event) {
    Atoms done = event & world->exclusive;
    return (done & (done - 1)) && (done & ~world->excepted);
}

static void add_transitions(const Solver *solver, int from, Atoms event) {
    World *world = solver->world;
    Atoms before = world->states[from] | event;
    if (is_too_concurrent(world, event))
        return;
    Atoms sums = additive_effects(solver, ADDITIVE_ACTION, before);
    if ((same_step_effects(solver, ACTION_LAW, before, true) | sums) != event)
        return;
    Atoms effects[MOST_STATES] = {0};
    EACH_INSTANCE (instance, solver) {
        if (instance->law->form != DYNAMIC_LAW || !fires(instance->law->after, instance, before))
            continue;
        Atoms caused = effect(instance, before);
        EACH (to, world->state_count)
            effects[to] |= instance->allows & BIT(to) ? caused : 0;
    }
    Atoms regardless = additive_effects(solver, ADDITIVE_FLUENT, before) |
                       (before & atoms_of_kinds(world, KIND(RIGID)));
    Atoms forced = same_step_effects(solver, ACTION_LAW, before, false) | sums;
    EACH (to, world->state_count) {
        Transition transition = {from, to, event, forced};
        if ((solver->static_effects[to] | effects[to] | regardless) == world->states[to])
            g_array_append_val(world->transitions, transition);
    }
}

static bool find_states(Solver *solver) {
    World *world = solver->world;
    g_autoptr(GArray) candidates = interpretations(world, STATE);
    Atoms simple = atoms_of_kinds(world, SIMPLE_FLUENTS);
    world->state_count = 0;
    EACH (i, candidates->len) {
        Atoms state = g_array_index(candidates, Atoms, i);
        Atoms caused = same_step_effects(solver, STATIC_LAW, state, true);
        if ((caused | (state & simple)) != state)
            continue;
        if (world->state_count == MOST_STATES)
            return false;
        EACH_INSTANCE (instance, solver) {
            if (instance->law->form == DYNAMIC_LAW &&
                fires(instance->law->condition, instance, state))
                instance->allows |= BIT(world->state_count);
        }
        solver->static_effects[world->state_count] = caused;
        world->states[world->state_count++] = state;
    }
    return true;
}

bool world_solve(World *world) {
    g_autoptr(GArray) instances = g_array_new(FALSE, FALSE, sizeof(Instance));
    EACH (i, world->laws->len) {
        const Law *law = &g_array_index(world->laws, Law, i);
        unsigned variables = free_variables(law->head) | free_variables(law->condition) |
                             free_variables(law->after) | free_variables(law->where);
        Instance instance = {.law = law};
        do {
            if (!law->where || holds(law->where, instance.reading))
                g_array_append_val(instances, instance);
        } while (next_binding(variables, &instance.reading));
    }
    Solver solver = {.world = world, .instances = instances};
    if (!find_states(&solver))
        return false;
    g_autoptr(GArray) events = interpretations(world, ACTIONS);
    g_array_set_size(world->transitions, 0);
    EACH (from, world->state_count) {
        EACH (i, events->len)
            add_transitions(&solver, from, g_array_index(events, Atoms, i));
        world->first_transition[from + 1] = (int)world->transitions->len;
        if (world->transitions->len > MOST_TRANSITIONS)
            return false;
    }
    return true;
}

int state_number(const World *world, Atoms atoms) {
    EACH (state, world->state_count) {
        if (world->states[state] == atoms)
            return state;
    }
    return -1;
}

States all_states(const World *world) {
    return world->state_count == MOST_STATES ? ~(States)0 : BIT(world->state_count) - 1;
}

States dead_ends(const World *world) {
    States dead = all_states(world);
    EACH_TRANSITION (transition, world)
        dead &= ~BIT(transition->from);
    return dead;
}

States successors(const World *world, States from) {
    States next = 0;
    EACH_TRANSITION (transition, world)
        next |= from & BIT(transition->from) ? BIT(transition->to) : 0;
    return next;
}

bool event_satisfies(Atoms state_and_event, const Term *formula, Reading reading) {
    return holds(formula, at(reading, &state_and_event));
}

States states_where(const World *world, const Term *formula, Reading reading) {
    States found = 0;
    EACH (state, world->state_count)
        found |= event_satisfies(world->states[state], formula, reading) ? BIT(state) : 0;
    return found;
}

States states_where_always(const World *world, const Term *formula) {
    States found = all_states(world);
    Reading reading = {0};
    do
        found &= states_where(world, formula, reading);
    while (next_binding(free_variables(formula), &reading));
    return found;
}

Atoms idle_event(const World *world) {
    Atoms idle = 0;
    EACH_FAMILY (family, world) {
        EACH (instance, is_action(family) ? family->instances : 0)
            idle |= atom_of(family, instance, NO) | atom_of(family, instance, NONE);
    }
    return idle;
}

Atoms dead_end_event(const World *world) {
    Atoms event = idle_event(world);
    EACH_FAMILY (family, world)
        event |= family->kind == ADDITIVE_ACTION ? atom_of(family, 0, 0) : 0;
    return event;
}

States reachable_from(const World *world, States starts) {
    States reachable = starts;
    EACH (i, world->state_count)
        reachable |= successors(world, reachable);
    return reachable;
}
