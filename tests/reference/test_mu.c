// The equations of .mu files.
#include "temporal_trial.h"

static const Term *random_state_formula(World *world) {
    if (chance(world, 10)) {
        bool truth = chance(world, 50);
        return written(world, truth ? "tt" : "ff",
                       join(world, truth ? OP_TRUE : OP_FALSE, NULL, NULL));
    }
    return chance(world, 80) ? random_atom(world, (Scope){.kinds = FLUENTS})
                             : random_formula(world, (Scope){.kinds = STATE}, 1);
}

static const Term *random_action_list(World *world) {
    const Term *list = NULL;
    EACH (i, roll(world, 3)) {
        const Term *action = random_pattern(world, true);
        list = list ? join(world, OP_MU_COMMA, list, action) : action;
    }
    return join(world, chance(world, list ? 60 : 10) ? OP_MU_LIST : OP_MU_NOT_LIST, list, NULL);
}

// It may name the equations from `first` up to `count`.
static const Term *random_definition(World *world, int first, int count, int depth) {
    if (depth == 0)
        return chance(world, 70) ? make(world, (Term){.op = OP_MU_NAME,
                                                      .number = first + roll(world, count - first)})
                                 : random_state_formula(world);
    const Term *inner = random_definition(world, first, count, depth - 1);
    if (depth % 2)
        return join(world, chance(world, 50) ? OP_DIAM : OP_BOX, random_action_list(world), inner);
    const Term *other = chance(world, 65) ? random_state_formula(world)
                                          : random_definition(world, first, count, roll(world, 2));
    return join(world, chance(world, 50) ? OP_MU_AND : OP_MU_OR, other, inner);
}

static void solve_block(Structure *structure, const Term **bodies, int first, int end, bool least) {
    for (int i = first; i < end; i++)
        structure->equations[i] = least ? 0 : all_states(structure->world);
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = first; i < end; i++) {
            States value = satisfying(structure, bodies[i], (Reading){0});
            changed |= value != structure->equations[i];
            structure->equations[i] = value;
        }
    }
}

// The equations come in blocks of one kind, and a block names only itself and later ones.
static void check_equations(Trial *trial) {
    World *world = trial->world;
    Structure structure = structure_of(world);
    const Term *bodies[MOST_EQUATIONS] = {NULL};
    const char *text = "verify([z0]).\n";
    int count = 1 + roll(world, MOST_EQUATIONS);
    for (int end = count, first = 0; end > 0; end = first) {
        bool least = chance(world, 50);
        first = roll(world, end);
        for (int i = first; i < end; i++) {
            bodies[i] =
                random_definition(world, first, count, chance(world, 70) ? 2 : roll(world, 5));
            text = format(world, "z%d %s %s.\n%s", i,
                          least ? "+=" : "-=", text_of(world, bodies[i]), text);
        }
        solve_block(&structure, bodies, first, end, least);
    }
    States failing = world->initial & ~structure.equations[0];
    Path path;
    if (decide(trial, "random.mu", text, world->initial, failing != 0) &&
        read_witness(trial, failing != 0, &path))
        require(trial, (failing ? failing : world->initial) & BIT(path.states[0]),
                "the path starts in the wrong state");
}

void examine_equations(Trial *trial) {
    // Equations speak of steps, so fairness must make no difference to them.
    Structure ignored = structure_of(trial->world);
    if (chance(trial->world, 20))
        add_fairness(trial->world, &ignored);
    EACH (i, QUESTIONS)
        check_equations(trial);
}

void mu_calculus_agrees(void **state) {
    (void)state;
    for_each_world(150, examine_equations);
    assert_verdicts_vary();
}
