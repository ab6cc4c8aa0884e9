// Bounded properties and invariants, under every engine and solver.
#include "questions.h"

enum { QUESTIONS = 3 };

// A bounded property's last condition denies its claim. An invariant has only that condition.
typedef struct {
    Demand demand;
    int length;
    unsigned variables;
    bool by_x;
} Property;

typedef struct {
    const char *verdict;
    int length; // of the shortest counterexample
} Judgement;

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

// With `x` at -1, for all its values together.
static Judgement judge(const World *world, const Property *property, int x) {
    Judgement judgement = {"vacuous", -1};
    Demand demand = property->demand;
    demand.bindings.values[X] = MAX(x, 0);
    do {
        Demand premises = demand;
        premises.count--;
        int length = property->length == FOR_EVER ? distance_to_violation(world, &demand)
                     : count_paths(world, &demand, property->length) > 0 ? property->length
                                                                         : -1;
        if (length >= 0 && (judgement.length < 0 || length < judgement.length))
            judgement = (Judgement){"fails", length};
        if (judgement.length < 0 && count_paths(world, &premises, MAX(property->length, 0)) > 0)
            judgement.verdict = "holds";
    } while (next_binding(property->variables & ~(x < 0 ? 0U : 1U << X), &demand.bindings));
    return judgement;
}

static void check_property(Trial *trial, const Property *property, const char *text) {
    World *world = trial->world;
    Judgement whole = judge(world, property, -1);
    Judgement rows[2] = {whole, whole};
    EACH (x, property->by_x ? 2 : 0)
        rows[x] = judge(world, property, x);
    static const char *const verdicts[] = {"holds", "fails", "vacuous"};
    EACH (i, G_N_ELEMENTS(verdicts))
        tally(verdicts[i], g_str_equal(whole.verdict, verdicts[i]));
    tally("rows differ", !g_str_equal(rows[0].verdict, rows[1].verdict));
    tally("fails after two steps or more", whole.length >= 2);
    if (!pose(trial, "property.q",
              format(world, "%s%s.\n", text, property->by_x ? ";\n   by :: X" : "")))
        return;
    EACH (i, METHODS) {
        const json_t *by = json_object_get(ask(trial, methods[i], 0), "by");
        starve_query(trial, 0);
        EACH (x, property->by_x ? 2 : 0) {
            const char *row = string_field(by, x ? "1" : "0");
            require(trial, g_str_equal(row, rows[x].verdict), "expected the verdict %s for X=%d",
                    rows[x].verdict, x);
        }
        Demand demand = property->demand;
        if (require_verdict(trial, whole.verdict) && whole.length >= 0 &&
            read_bindings(trial, property->variables, &demand.bindings))
            check_trace(trial, &demand, rows[demand.bindings.values[X]].length);
    }
}

static void note_variables(World *world, Property *property) {
    EACH (i, property->demand.count)
        property->variables |= free_variables(property->demand.conditions[i]);
    property->by_x = (property->variables >> X & 1) && chance(world, 70);
}

static void examine_bounded(Trial *trial) {
    World *world = trial->world;
    EACH (question, QUESTIONS) {
        Property property = {.demand.is_property = true, .length = roll(world, 4)};
        Demand *demand = &property.demand;
        const char *from = add_start(world, demand);
        EACH (i, 1 + roll(world, 2)) {
            int step = roll(world, property.length + 1);
            Scope scope = random_scope(world, step < property.length ? ANYTHING : STATE, 70);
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
        const Term *claim =
            join(world, OP_OR, atom,
                 has_length ? random_formula(world, rest, 1) : random_atom(world, rest));
        add_condition(demand, join(world, OP_NOT, stamped(world, property.length, claim), NULL));
        note_variables(world, &property);
        const char *length = has_length ? format(world, "; maxstep :: %d", property.length) : "";
        check_property(trial, &property,
                       format(world, ":- property label :: p%s%s%s;\n   then %d: %s", length, from,
                              premises, property.length, text_of(world, claim)));
    }
}

void bounded_properties_agree(void **state) {
    (void)state;
    for_each_world(80, examine_bounded);
    assert_share("holds", 12);
    assert_share("fails", 20);
    assert_share("vacuous", 8);
    assert_share("rows differ", 3);
}

static void examine_invariants(Trial *trial) {
    World *world = trial->world;
    EACH (question, QUESTIONS) {
        Property property = {.demand = {.is_property = true, .starts = world->initial},
                             .length = FOR_EVER};
        const Term *bad = random_goal(world, world->initial);
        if (chance(world, 30)) {
            const Term *is_zero = join(world, OP_LESS, variable(world, X), literal(world, 1));
            const Term *other = join(world, OP_OR, is_zero, random_goal(world, world->initial));
            bad = join(world, OP_AND, join(world, OP_IMPLIES, is_zero, bad), other);
        }
        const Term *claim = join(world, OP_NOT, bad, NULL);
        if (chance(world, 30))
            claim = join(world, OP_OR, claim,
                         random_formula(world, random_scope(world, STATE, 100), 1));
        add_condition(&property.demand,
                      join(world, OP_AT, last_step(world), join(world, OP_NOT, claim, NULL)));
        note_variables(world, &property);
        check_property(
            trial, &property,
            format(world, ":- property label :: p; invariant :: %s", text_of(world, claim)));
    }
}

void invariants_agree(void **state) {
    (void)state;
    for_each_world(80, examine_invariants);
    assert_share("holds", 10);
    assert_share("fails", 20);
    assert_share("vacuous", 2);
    assert_share("fails after two steps or more", 8);
    assert_share("rows differ", 1);
    assert_starved_both_ways();
}
