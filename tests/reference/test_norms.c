// `check --norms`, and `assuming` with the formulas that norms give.
#include "norms.h"
#include "queries.h"

enum { MOST_ENUMERATED = 150 };

// The states in which the act can be performed.
static States enabling(const World *world, const Term *act, Reading reading) {
    States states = 0;
    EACH_TRANSITION (transition, world)
        states |= event_satisfies(world->states[transition->from] | transition->event, act, reading)
                      ? BIT(transition->from)
                      : 0;
    return states;
}

// Where the obligation lacks a clause, or with OBLIGATION a transition.
static States counterexamples(World *world, const Norm *norm, int clause, Reading reading) {
    const Term *obligation = norm->clauses[OBLIGATION];
    const Term *wanted = for_some(world, ~free_variables(obligation),
                                  clause == OBLIGATION ? norm->act : norm->clauses[clause]);
    return states_where(world, obligation, reading) &
           ~(clause == OBLIGATION ? enabling : states_where)(world, wanted, reading);
}

// False if there is no such query.
static bool ask_label(Trial *trial, Method method, const char *name, const Norm *norm) {
    const char *label = format(trial->world, "%s(%s)", name, norm->family->name);
    EACH (query, cplusc_query_count(trial->spec)) {
        if (!g_str_equal(cplusc_query_label(trial->spec, (size_t)query), label))
            continue;
        ask(trial, method, (size_t)query);
        starve_query(trial, (size_t)query);
        return true;
    }
    return false;
}

static States last_state(Trial *trial) {
    Path path;
    return read_path(trial, json_array_get(json_object_get(trial->answer, "traces"), 0), &path) &&
                   require(trial, trial->world->initial & BIT(path.states[0]),
                           "the path starts anywhere")
               ? BIT(path.states[path.length])
               : 0;
}

static void check_obligation(Trial *trial, Method method, const Norm *norm, int clause) {
    static const char *const names[] = {"obliged_is_empowered", "obliged_is_permitted",
                                        "obliged_is_executable"};
    World *world = trial->world;
    bool applies = norm->clauses[OBLIGATION] && norm->clauses[clause];
    if (!require(trial, ask_label(trial, method, names[clause], norm) == applies,
                 "%s is there, or not, wrongly", names[clause]) ||
        !applies)
        return;
    unsigned variables = free_variables(norm->clauses[OBLIGATION]);
    States bad = 0;
    Reading reading = {0};
    do
        bad |= counterexamples(world, norm, clause, reading);
    while (next_binding(variables, &reading));
    bool fails = bad & reachable_from(world, world->initial);
    tally(clause == OBLIGATION ? "not executable" : "conflict", fails);
    tally(clause == OBLIGATION ? "executable" : "no conflict", !fails);
    if (require_verdict(trial, !world->initial ? "vacuous"
                               : fails         ? "fails"
                                               : "holds") &&
        fails && read_bindings(trial, variables, &reading))
        require(trial, last_state(trial) & counterexamples(world, norm, clause, reading),
                "the path is no counterexample");
}

static void check_power(Trial *trial, Method method, const Norm *norm) {
    World *world = trial->world;
    const Term *power = norm->clauses[POWER];
    if (!require(trial, ask_label(trial, method, "power_is_reachable", norm) == (power != NULL),
                 "power_is_reachable is there, or not, wrongly") ||
        !power)
        return;
    States empowered = states_where(world, for_some(world, ~0U, power), (Reading){0});
    bool holds = empowered & reachable_from(world, world->initial);
    tally("power out of reach", !holds);
    if (require_verdict(trial, !world->initial ? "vacuous" : holds ? "holds" : "fails") && holds)
        require(trial, last_state(trial) & empowered, "the path is no witness");
    require_ok(trial, holds);
}

static void examine_norms(Trial *trial) {
    Norms norms = add_norms(trial->world, false);
    trial->checks_norms = true;
    if (!pose(trial, "none.q", ""))
        return;
    set(trial, "why", "yes");
    EACH (i, norms.count) {
        Method method = methods[roll(trial->world, METHODS)];
        EACH (clause, CLAUSES)
            check_obligation(trial, method, &norms.of[i], clause);
        check_power(trial, method, &norms.of[i]);
    }
}

void norm_properties_agree(void **state) {
    (void)state;
    for_each_world(120, examine_norms);
    assert_share("conflict", 10);
    assert_share("no conflict", 20);
    assert_share("executable", 20);
    assert_share("not executable", 10);
    assert_share("power out of reach", 10);
}

static const Term *random_assumption(const Norms *norms) {
    World *world = norms->world;
    Scope scope = random_scope(world, ANYTHING, 40);
    const Term *formula = chance(world, 50) ? random_formula(world, scope, 1)
                                            : join(world, OP_IMPLIES, random_deed(world, scope),
                                                   random_atom(world, scope));
    if (norms->count == 0 || chance(world, 40))
        return formula;
    return chance(world, 50) ? random_conduct(norms)
                             : join(world, OP_OR, random_conduct(norms), formula);
}

// Returns whether that took any away.
static bool keep_transitions(World *world, const Term *assumption) {
    guint kept = 0, all = world->transitions->len;
    memset(world->first_transition, 0, sizeof world->first_transition);
    EACH (i, all) {
        Transition transition = *transition_at(world, i);
        bool holds = true;
        Reading reading = {0};
        do
            holds &= event_satisfies(world->states[transition.from] | transition.event, assumption,
                                     reading);
        while (next_binding(free_variables(assumption), &reading));
        if (holds)
            g_array_index(world->transitions, Transition, kept++) = transition;
        for (int later = transition.from + 1; later <= world->state_count; later++)
            world->first_transition[later] = (int)kept;
    }
    g_array_set_size(world->transitions, kept);
    return kept < all;
}

static void check_count(Trial *trial, const Query *query, const char *clauses) {
    int length = 0;
    double count = count_solutions(trial->world, query, &length);
    if (!pose_query(trial, query, clauses))
        return;
    set(trial, "count", "yes");
    ask(trial, methods[count > MOST_ENUMERATED ? 0 : roll(trial->world, METHODS)], 0);
    tally("solution", count > 0);
    if (require_verdict(trial, query->from_initial && !trial->world->initial ? "vacuous"
                               : count > 0                                   ? "solution"
                                                                             : "no_solution") &&
        count > 0)
        require(trial,
                ABS(number_field(trial->answer, "count") / count - 1) < 1e-14 &&
                    number_field(trial->answer, "length") == length,
                "expected %.0f solutions of length %d", count, length);
}

static bool has_attribute(const World *world) {
    bool found = false;
    EACH_FAMILY (family, world)
        found |= family->kind == ATTRIBUTE;
    return found;
}

static void examine_assumption(Trial *trial) {
    World *world = trial->world;
    Norms norms = add_norms(world, false);
    const Term *assumption = random_assumption(&norms);
    const char *text = text_of(world, assumption);
    Query queries[] = {random_query(world),
                       {.demand.starts = all_states(world),
                        .shortest = 1,
                        .longest = 1,
                        .text = ":- query maxstep :: 1"}};
    tally("fewer transitions", keep_transitions(world, assumption) && world->transitions->len > 0);
    EACH (i, G_N_ELEMENTS(queries))
        check_count(trial, &queries[i], format(world, "; assuming :: %s", text));
    // A law passes over an instance in which an attribute is none, and a question does not.
    if (has_attribute(world))
        return;
    g_string_append_printf(world->text, "always %s.\n", text);
    EACH (i, G_N_ELEMENTS(queries))
        check_count(trial, &queries[i], "");
}

void assumptions_agree(void **state) {
    (void)state;
    for_each_world(120, examine_assumption);
    assert_share("fewer transitions", 25);
    assert_share("solution", 30);
}
