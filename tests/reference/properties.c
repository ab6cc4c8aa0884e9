#include "properties.h"

#include "lengths.h"

static void finish(World *world, Property *property, const char *text) {
    EACH (i, property->demand.count)
        property->variables |= free_variables(property->demand.conditions[i]);
    if ((property->variables >> X & 1) && chance(world, 70))
        property->by = property->variables & (chance(world, 50) ? 1U << X : 1U << X | 1U << Y);
    property->text =
        format(world, ":- property label :: p%s%s%s", text, property->by ? ";\n   by :: X" : "",
               property->by >> Y & 1 ? ", Y" : "");
}

Property random_bounded_property(World *world) {
    int last = roll(world, 4);
    Property property = {.demand.is_property = true, .shortest = last, .longest = last};
    Demand *demand = &property.demand;
    const char *from = add_start(world, demand);
    EACH (i, 1 + roll(world, 2)) {
        int step = roll(world, last + 1);
        Scope scope = random_scope(world, step < last ? ANYTHING : STATE, 70);
        add_condition(demand, chance(world, 15)
                                  ? across_steps(world, literal(world, 0), last_step(world))
                                  : stamped(world, step, random_formula(world, scope, 1)));
    }
    if (chance(world, 35)) {
        const Term *is_zero = join(world, OP_LESS, variable(world, X), literal(world, 1));
        const Term *fact = random_atom(world, (Scope){.kinds = FLUENTS});
        add_condition(demand, stamped(world, 0, join(world, OP_IFF, is_zero, fact)));
    }
    const char *premises = conditions_text(world, demand, demand->count);
    const Term *atom = random_atom(world, random_scope(world, FLUENTS, 70));
    // A comparison without constants is a guard, which may switch a stamp off. So only a
    // claim made of atoms is left to set the length.
    bool has_length = chance(world, 60);
    Scope rest = random_scope(world, STATE, 50);
    const Term *claim = join(
        world, OP_OR, atom, has_length ? random_formula(world, rest, 1) : random_atom(world, rest));
    add_condition(demand, join(world, OP_NOT, stamped(world, last, claim), NULL));
    const char *length = has_length ? format(world, "; maxstep :: %d", last) : "";
    finish(world, &property,
           format(world, "%s%s%s;\n   then %d: %s", length, from, premises, last,
                  text_of(world, claim)));
    return property;
}

Property random_length_property(World *world) {
    Property property = {.demand.is_property = true, .shortest = roll(world, 3)};
    Demand *demand = &property.demand;
    property.longest =
        is_small(world) && chance(world, 35) ? FOR_EVER : property.shortest + roll(world, 4);
    const char *from = add_start(world, demand);
    if (chance(world, 70))
        add_condition(demand, stamped(world, 0, random_atom(world, (Scope){.kinds = FLUENTS})));
    if (chance(world, 40))
        add_condition(demand, random_length_condition(world, true, property.shortest));
    const char *premises = conditions_text(world, demand, demand->count);
    const Term *claim = property.longest == property.shortest && chance(world, 30)
                            ? random_step_count(world)
                            : random_length_condition(world, true, property.shortest);
    add_condition(demand, join(world, OP_NOT, claim, NULL));
    finish(world, &property,
           format(world, "; maxstep :: %s%s%s;\n   then %s",
                  lengths_text(world, property.shortest, property.longest), from, premises,
                  text_of(world, claim)));
    return property;
}

Property random_invariant(World *world) {
    Property property = {.demand = {.is_property = true, .starts = world->initial},
                         .is_invariant = true};
    const Term *bad = random_goal(world, world->initial);
    if (chance(world, 30)) {
        const Term *is_zero = join(world, OP_LESS, variable(world, X), literal(world, 1));
        const Term *other = join(world, OP_OR, is_zero, random_goal(world, world->initial));
        bad = join(world, OP_AND, join(world, OP_IMPLIES, is_zero, bad), other);
    }
    const Term *claim = join(world, OP_NOT, bad, NULL);
    if (chance(world, 30))
        claim =
            join(world, OP_OR, claim, random_formula(world, random_scope(world, STATE, 100), 1));
    add_condition(&property.demand,
                  join(world, OP_AT, last_step(world), join(world, OP_NOT, claim, NULL)));
    finish(world, &property, format(world, "; invariant :: %s", text_of(world, claim)));
    return property;
}

static int distance_to_violation(const World *world, const Demand *demand) {
    States bad = states_where(world, demand->conditions[0]->right, demand->bindings);
    States reached = world->initial;
    EACH (distance, world->state_count) {
        if (reached & bad)
            return distance;
        reached |= successors(world, reached);
    }
    return -1;
}

static void judge_binding(const World *world, const Property *property, const Demand *demand,
                          Judgement *judgement) {
    int length = demand->bindings.length;
    int violation = property->is_invariant                   ? distance_to_violation(world, demand)
                    : count_paths(world, demand, length) > 0 ? length
                                                             : -1;
    if (violation >= 0 && (judgement->length < 0 || violation < judgement->length))
        *judgement = (Judgement){"fails", violation};
    Demand premises = *demand;
    premises.count--;
    if (g_str_equal(judgement->verdict, "vacuous") && count_paths(world, &premises, length) > 0)
        judgement->verdict = "holds";
}

Judgement judge_property(const World *world, const Property *property, unsigned fixed,
                         Reading row) {
    Judgement judgement = {"vacuous", -1};
    Demand demand = property->demand;
    int longest = property->longest == FOR_EVER ? far_length(world) : property->longest;
    for (int length = property->shortest; length <= longest && judgement.length < 0; length++) {
        demand.bindings = row;
        demand.bindings.length = length;
        do
            judge_binding(world, property, &demand, &judgement);
        while (next_binding(property->variables & ~fixed, &demand.bindings));
    }
    return judgement;
}

bool pose_property(Trial *trial, const Property *property, const char *clauses) {
    trial->length_limit = property->longest == FOR_EVER ? SHORT_LENGTH : AMPLE_LENGTH;
    return pose(trial, "property.q", format(trial->world, "%s%s.\n", property->text, clauses));
}
