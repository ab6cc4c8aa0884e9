// Queries, bounded properties and invariants, under every engine and solver.
#include "paths.h"
#include "trial.h"

enum {
    QUESTIONS = 3,
    FOR_EVER = -1,
    MOST_ENUMERATED = 150, // a SAT solver counts by listing
    MOST_UNBOUNDED_WORK = 150000,
    LATEST_STAMP = 2
};

static const Term *stamp(World *world, int step, const Term *formula) {
    return join(world, OP_AT, literal(world, step), formula);
}

static const Term *last_step(World *world) {
    return join(world, OP_MAXSTEP, NULL, NULL);
}

static void add(Demand *demand, const Term *condition) {
    demand->conditions[demand->count++] = condition;
}

static Scope scope_of(World *world, unsigned kinds, int variable_percent) {
    return (Scope){.kinds = kinds,
                   .variables = chance(world, variable_percent) ? 1U << X | 1U << Y | 1U << N : 0};
}

// Begins with an atom that is not negated, so it is plainly false where its step does not exist.
static const Term *needing_its_step(World *world, bool action) {
    const Family *family = random_family(world, (Scope){.kinds = FLUENTS}, NULL);
    int value = family->domain->values[1 + roll(world, family->domain->size - 1)];
    const Term *atom = action ? random_deed(world, (Scope){0})
                              : plain_atom(world, family, roll(world, family->instances), value);
    if (chance(world, 60))
        return atom;
    return join(world, OP_AND, atom,
                random_formula(world, scope_of(world, action ? ANYTHING : STATE, 15), 1));
}

static const Term *across_steps(World *world, const Term *early, const Term *late) {
    Scope scope = {.kinds = FLUENTS};
    if (chance(world, 40)) {
        const Term *subject = random_constant(world, scope, random_family(world, scope, NULL));
        if (subject->family->domain->values[subject->family->domain->size - 1] != NONE)
            return join(world, chance(world, 70) ? OP_UNEQUAL : OP_EQUAL,
                        join(world, OP_AT, early, subject), join(world, OP_AT, late, subject));
    }
    const Term *first = join(world, OP_AT, early, random_atom(world, scope));
    return join(world, (Op)(OP_OR + roll(world, 3)), first,
                join(world, OP_AT, late, random_atom(world, scope)));
}

static const Term *over_steps(World *world, bool is_bounded) {
    const Term *now = variable(world, ACTION_STEP);
    const Term *fact = random_atom(world, (Scope){.kinds = FLUENTS});
    const Term *deed = random_deed(world, (Scope){.variables = 1U << X});
    switch (roll(world, is_bounded ? 4 : 3)) {
    case 0:
        return join(world, OP_AT, variable(world, STEP),
                    join(world, OP_OR, fact, random_formula(world, scope_of(world, STATE, 20), 1)));
    case 1:
        return join(world, OP_AT, now, join(world, OP_IMPLIES, deed, fact));
    case 2:
        return join(world, OP_IMPLIES, join(world, OP_AT, now, deed),
                    join(world, OP_AT, join(world, OP_PLUS, now, literal(world, 1)), fact));
    default:
        return make(world, (Term){.op = OP_SOME,
                                  .number = STEP,
                                  .left = join(world, OP_AT, variable(world, STEP), fact)});
    }
}

// Mostly a state among the last to be reached, so that plans are not all trivial.
static const Term *random_goal(World *world, States starts) {
    States reached = starts;
    States frontier = starts;
    for (States next; (next = successors(world, frontier) & ~reached) && chance(world, 90);) {
        frontier = next;
        reached |= next;
    }
    int state = random_state(world, chance(world, 75) ? frontier : all_states(world));
    return state >= 0 && chance(world, 80) ? describe_state(world, world->states[state], 90)
                                           : random_formula(world, scope_of(world, STATE, 20), 2);
}

static const char *add_start(World *world, Demand *demand) {
    demand->starts = all_states(world);
    if (chance(world, 50))
        return "";
    demand->starts = world->initial;
    return "; from :: initial";
}

static const char *conditions_text(World *world, const Demand *demand, int count) {
    const char *text = "";
    EACH(i, count) {
        const Term *condition = demand->conditions[i];
        text = condition->op == OP_AT
                   ? format(world, "%s;\n   %s: %s", text, text_of(world, condition->left),
                            text_of(world, condition->right))
                   : format(world, "%s;\n   %s", text, text_of(world, condition));
    }
    return text;
}

typedef struct {
    Demand demand;
    int shortest, longest;
    const char *text;
} Query;

static Query random_query(World *world) {
    Query query = {0};
    Demand *demand = &query.demand;
    const char *from = add_start(world, demand);
    States starts = demand->starts;
    int state = random_state(world, starts);
    if (!*from && state >= 0 && chance(world, 75)) {
        add(demand, stamp(world, 0, describe_state(world, world->states[state], 90)));
        starts = BIT(state);
    }
    int work = world->state_count * world->state_count * (int)world->transitions->len;
    query.shortest = chance(world, 50) ? 0 : roll(world, 4);
    query.longest = work < MOST_UNBOUNDED_WORK && chance(world, 45) ? FOR_EVER
                    : chance(world, 40)                             ? query.shortest
                                        : query.shortest + 1 + roll(world, 4);
    if (chance(world, 85))
        add(demand, join(world, OP_AT, last_step(world), random_goal(world, starts)));
    if (chance(world, 30))
        add(demand, stamp(world, roll(world, LATEST_STAMP + 1),
                          needing_its_step(world, chance(world, 60))));
    if (chance(world, 12))
        add(demand, join(world, OP_AT, join(world, OP_MINUS, last_step(world), literal(world, 1)),
                         needing_its_step(world, chance(world, 60))));
    if (chance(world, 25))
        add(demand,
            across_steps(world, literal(world, 0),
                         chance(world, 60) ? last_step(world)
                                           : literal(world, roll(world, query.shortest + 1))));
    if (chance(world, 30))
        add(demand, over_steps(world, query.longest != FOR_EVER && query.longest <= 4));
    const char *lengths = query.longest == FOR_EVER ? format(world, "%d..infinity", query.shortest)
                          : query.longest == query.shortest
                              ? format(world, "%d", query.shortest)
                              : format(world, "%d..%d", query.shortest, query.longest);
    query.text = format(world, ":- query maxstep :: %s%s%s.\n", lengths, from,
                        conditions_text(world, demand, demand->count));
    return query;
}

static void check_trace(Trial *trial, const Demand *demand, int length) {
    Path path;
    if (read_path(trial, json_array_get(json_object_get(trial->answer, "traces"), 0), &path))
        require(trial,
                number_field(trial->answer, "length") == length && path.length == length &&
                    path.loop < 0 && (demand->starts & BIT(path.states[0])) &&
                    path_meets(demand, path.steps, length),
                "expected a trace of length %d that meets the conditions", length);
}

static void examine_query(Trial *trial) {
    World *world = trial->world;
    Query query = random_query(world);
    // Past the fixed stamps, a shortest path repeats no state but for its last step.
    int longest = query.longest == FOR_EVER
                      ? MAX(query.shortest, LATEST_STAMP + 1) + world->state_count + 1
                      : query.longest;
    int length = query.shortest;
    double count = 0;
    while (length <= longest && (count = count_paths(world, &query.demand, length)) == 0)
        length++;
    tally("solution", count > 0);
    tally("no solution", count == 0);
    tally("no solution of any length", count == 0 && query.longest == FOR_EVER);
    tally("found after three lengths or more", count > 0 && length >= query.shortest + 2);
    if (!pose(trial, "query.q", query.text))
        return;
    EACH(i, METHODS) {
        set(trial, "count", "no");
        ask(trial, methods[i], 0);
        if (!require_verdict(trial, count > 0 ? "solution" : "no_solution") || count == 0)
            continue;
        check_trace(trial, &query.demand, length);
        if (count > MOST_ENUMERATED && i > 0 && !g_str_equal(methods[i].engine, "bdd"))
            continue;
        set(trial, "count", "yes");
        double error = number_field(ask(trial, methods[i], 0), "count") / count - 1;
        require(trial, ABS(error) < 1e-14 && number_field(trial->answer, "length") == length,
                "expected %.0f solutions of length %d", count, length);
    }
}

static void examine_queries(Trial *trial) {
    EACH(i, QUESTIONS)
    examine_query(trial);
}

void queries_agree(void **state) {
    (void)state;
    for_each_world(120, examine_queries);
    assert_share("solution", 25);
    assert_share("no solution", 25);
    assert_share("no solution of any length", 5);
    assert_share("found after three lengths or more", 5);
}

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
    EACH(distance, world->state_count) {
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
    EACH(x, property->by_x ? 2 : 0)
    rows[x] = judge(world, property, x);
    static const char *const verdicts[] = {"holds", "fails", "vacuous"};
    EACH(i, G_N_ELEMENTS(verdicts))
    tally(verdicts[i], g_str_equal(whole.verdict, verdicts[i]));
    tally("rows differ", !g_str_equal(rows[0].verdict, rows[1].verdict));
    tally("fails after two steps or more", whole.length >= 2);
    if (!pose(trial, "property.q",
              format(world, "%s%s.\n", text, property->by_x ? ";\n   by :: X" : "")))
        return;
    EACH(i, METHODS) {
        const json_t *by = json_object_get(ask(trial, methods[i], 0), "by");
        EACH(x, property->by_x ? 2 : 0) {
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
    EACH(i, property->demand.count)
    property->variables |= free_variables(property->demand.conditions[i]);
    property->by_x = (property->variables >> X & 1) && chance(world, 70);
}

static void examine_bounded(Trial *trial) {
    World *world = trial->world;
    EACH(question, QUESTIONS) {
        Property property = {.demand.is_property = true, .length = roll(world, 4)};
        Demand *demand = &property.demand;
        const char *from = add_start(world, demand);
        EACH(i, 1 + roll(world, 3)) {
            int step = roll(world, property.length + 1);
            Scope scope = scope_of(world, step < property.length ? ANYTHING : STATE, 70);
            add(demand, chance(world, 15) ? across_steps(world, literal(world, 0), last_step(world))
                                          : stamp(world, step, random_formula(world, scope, 1)));
        }
        const char *premises = conditions_text(world, demand, demand->count);
        const Term *atom = random_atom(world, scope_of(world, FLUENTS, 70));
        const Term *claim =
            join(world, OP_OR, atom, random_formula(world, scope_of(world, STATE, 50), 1));
        add(demand, join(world, OP_NOT, stamp(world, property.length, claim), NULL));
        note_variables(world, &property);
        const char *length =
            chance(world, 60) ? format(world, "; maxstep :: %d", property.length) : "";
        check_property(trial, &property,
                       format(world, ":- property label :: p%s%s%s;\n   then %d: %s", length, from,
                              premises, property.length, text_of(world, claim)));
    }
}

void bounded_properties_agree(void **state) {
    (void)state;
    for_each_world(120, examine_bounded);
    assert_share("holds", 12);
    assert_share("fails", 20);
    assert_share("vacuous", 8);
    assert_share("rows differ", 2);
}

static void examine_invariants(Trial *trial) {
    World *world = trial->world;
    EACH(question, QUESTIONS) {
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
            claim =
                join(world, OP_OR, claim, random_formula(world, scope_of(world, STATE, 100), 1));
        add(&property.demand,
            join(world, OP_AT, last_step(world), join(world, OP_NOT, claim, NULL)));
        note_variables(world, &property);
        check_property(
            trial, &property,
            format(world, ":- property label :: p; invariant :: %s", text_of(world, claim)));
    }
}

void invariants_agree(void **state) {
    (void)state;
    for_each_world(120, examine_invariants);
    assert_share("holds", 12);
    assert_share("fails", 20);
    assert_share("vacuous", 2);
    assert_share("fails after two steps or more", 8);
    assert_share("rows differ", 1);
}
