// LTL: the verdict of each engine, and that the printed path is a counterexample.
#include "lbt.h"
#include "temporal_trial.h"

#include <string.h>

// The explicit product doubles with each.
enum { MOST_OPERATORS = 6 };

// A formula under one binding, with its quantifiers written out.
typedef struct {
    const Structure *structure;
    Linear linear;
    int root;
    struct {
        const Term *formula;
        Reading reading;
    } atoms[MOST_PARTS];
    int atom_count;
} Claim;

static char letter_of(Op op) {
    return op >= OP_NEXT                  ? "XFGYOHURWS"[op - OP_NEXT]
           : op == OP_IFF                 ? '='
           : op == OP_AND || op == OP_ALL ? '&'
                                          : '|';
}

static int add_part(Claim *claim, const Term *formula, Reading reading) {
    Linear *linear = &claim->linear;
    if (!is_temporal(formula)) {
        claim->atoms[claim->atom_count].formula = formula;
        claim->atoms[claim->atom_count].reading = reading;
        return linear_add(linear, 'p', claim->atom_count++, 0);
    }
    Reading other = reading;
    if (is_binder(formula)) {
        reading.values[formula->number] = 0;
        other.values[formula->number] = 1;
    }
    const Term *second = is_binder(formula) ? formula->left : formula->right;
    int left = add_part(claim, formula->left, reading);
    if (formula->op == OP_NOT || formula->op == OP_IMPLIES)
        left = linear_add(linear, '!', left, left);
    return formula->op == OP_NOT ? left
                                 : linear_add(linear, letter_of(formula->op), left,
                                              second ? add_part(claim, second, other) : left);
}

static Claim claim_of(const Structure *structure, const Term *formula, Reading reading) {
    Claim claim = {.structure = structure};
    claim.root = add_part(&claim, formula, reading);
    return claim;
}

static void add_arc(Digraph *graph, const Claim *claim, int from, int to, Atoms step) {
    Arc arc = {from, to, 0, premises_met(claim->structure, step),
               responses_met(claim->structure, step)};
    EACH (i, claim->atom_count)
        arc.atoms |=
            event_satisfies(step, claim->atoms[i].formula, claim->atoms[i].reading) ? BIT(i) : 0;
    digraph_add(graph, arc);
}

// Gives the node `from` the moves of a state. State s is the node `offset` + s.
static void add_moves(Digraph *graph, const Claim *claim, int from, int state, int offset) {
    const World *world = claim->structure->world;
    EACH_TRANSITION_FROM (transition, world, state)
        add_arc(graph, claim, from, offset + transition->to,
                world->states[state] | transition->event);
    if (dead_ends(world) & BIT(state))
        add_arc(graph, claim, from, offset + state, world->states[state] | dead_end_event(world));
}

// The paths that follow `prefix`, or with NULL all those from the initial states.
static Digraph *graph_of(const Claim *claim, const Path *prefix) {
    const World *world = claim->structure->world;
    Digraph *graph = digraph_new();
    int length = prefix ? prefix->length : 0;
    bool closes = prefix && prefix->loop >= 0 && prefix->loop < length;
    EACH (step, length)
        add_arc(graph, claim, step, closes && step + 1 == length ? prefix->loop : step + 1,
                prefix->steps[step]);
    EACH (state, world->state_count) {
        add_moves(graph, claim, length + 1 + state, state, length + 1);
        if (prefix ? state == prefix->states[length] : world->initial >> state & 1)
            add_moves(graph, claim, length, state, length + 1);
    }
    return graph;
}

static bool is_refuted(Trial *trial, const Claim *claim, bool asks_lbt) {
    g_autoptr(Digraph) graph = graph_of(claim, NULL);
    bool fails = has_fair_path_where(graph, &claim->linear, claim->root, false);
    if (!asks_lbt)
        return fails;
    Opinion second = lbt_judge(graph, &claim->linear, claim->root);
    require(trial, second != (fails ? IT_HOLDS : IT_FAILS), "lbt and the reference disagree");
    tally("judged by lbt", second != NO_OPINION);
    tally("past", has_past(&claim->linear));
    return fails;
}

static const Term *random_ltl(World *world, Scope scope, int depth) {
    static const Op connectives[] = {OP_NOT, OP_AND, OP_OR, OP_IMPLIES, OP_IFF, OP_ALL, OP_SOME};
    static const Op future[] = {OP_NEXT,     OP_FINALLY, OP_FINALLY, OP_GLOBALLY,
                                OP_GLOBALLY, OP_UNTIL,   OP_RELEASE, OP_WEAK_UNTIL};
    static const Op past[] = {OP_YESTERDAY, OP_YESTERDAY, OP_ONCE, OP_HISTORICALLY, OP_SINCE};
    if (depth == 0) {
        Scope fluents = {.kinds = FLUENTS, .variables = scope.variables};
        return chance(world, 50)   ? random_atom(world, fluents)
               : chance(world, 50) ? random_deed(world, fluents)
                                   : random_formula(world, scope, 1);
    }
    Op op = chance(world, 30)   ? connectives[roll(world, G_N_ELEMENTS(connectives))]
            : chance(world, 25) ? past[roll(world, G_N_ELEMENTS(past))]
                                : future[roll(world, G_N_ELEMENTS(future))];
    if (op == OP_ALL || op == OP_SOME) {
        scope.variables |= 1U << X;
        return quantified(world, op, X, random_ltl(world, scope, depth - 1));
    }
    if (op == OP_NOT || (op >= OP_NEXT && op < OP_UNTIL))
        return join(world, op, random_ltl(world, scope, depth - 1), NULL);
    const Term *deep = random_ltl(world, scope, depth - 1);
    const Term *other = random_ltl(world, scope, roll(world, depth));
    return chance(world, 50) ? join(world, op, deep, other) : join(world, op, other, deep);
}

// The temporal operators, once the quantifiers are written out.
static int count_operators(const Term *formula) {
    if (!is_temporal(formula))
        return 0;
    return (formula->op >= OP_NEXT) + count_operators(formula->right) +
           count_operators(formula->left) * (is_binder(formula) ? 2 : 1);
}

static const Term *random_property(World *world) {
    Scope scope = {.kinds = ANYTHING, .variables = chance(world, 35) ? 1U << X | 1U << Y : 0};
    for (;;) {
        const Term *formula = random_ltl(world, scope, 1 + roll(world, 4));
        // The past is trivial at the first step, and fairness matters most to G(F(...)).
        if (chance(world, 20))
            formula = join(world, OP_FINALLY, formula, NULL);
        if (chance(world, 35))
            formula = join(world, OP_GLOBALLY, formula, NULL);
        if (count_operators(formula) > 0 && count_operators(formula) <= MOST_OPERATORS)
            return formula;
    }
}

// Every fair path that the trace stands for must refute the formula, and there must be one.
static void check_counterexample(Trial *trial, const Structure *structure, const Term *formula) {
    Path path;
    Reading reading = {0};
    if (!read_witness(trial, true, &path) ||
        !read_bindings(trial, free_variables(formula), &reading))
        return;
    tally("finite path", path.loop < 0);
    Claim claim = claim_of(structure, formula, reading);
    g_autoptr(Digraph) graph = graph_of(&claim, &path);
    require(trial, trial->world->initial & BIT(path.states[0]), "the path does not start right");
    require(trial, has_fair_path(graph), "the path is not fair, or has no fair continuation");
    require(trial, !has_fair_path_where(graph, &claim.linear, claim.root, true),
            "the path does not refute the formula");
}

// Bit v is set if the formula fails for some binding in which X is v.
static unsigned failures_of(Trial *trial, const Structure *structure, const Term *formula,
                            bool asks_lbt) {
    unsigned failures = 0;
    Reading reading = {0};
    do {
        Claim claim = claim_of(structure, formula, reading);
        failures |= (unsigned)is_refuted(trial, &claim, asks_lbt) << reading.values[X];
    } while (next_binding(free_variables(formula), &reading));
    return failures;
}

static void check_rows(Trial *trial, unsigned failures) {
    const json_t *rows = json_object_get(trial->answer, "by");
    EACH (value, 2)
        require(trial,
                g_str_equal(string_field(rows, value ? "1" : "0"),
                            failures >> value & 1 ? "fails" : "holds"),
                "the row for X=%d is wrong", value);
}

static void check_ltl(Trial *trial, const Structure *structure) {
    World *world = trial->world;
    const Term *formula = random_property(world);
    bool has_rows = (free_variables(formula) >> X & 1) && chance(world, 50);
    if (!pose(trial, "ltl.q",
              format(world, ":- property label :: p; %sltl :: %s.\n", has_rows ? "by :: X; " : "",
                     text_of(world, formula))))
        return;
    bool applies = world->initial & structure->fair;
    unsigned failures = failures_of(trial, structure, formula, true);
    if (applies && !failures && structure->fairness_count > 0) {
        Structure unfair = structure_of(world);
        Structure weak = without_strong_fairness(structure);
        tally("fairness decides", failures_of(trial, &unfair, formula, false));
        tally("strong fairness decides", failures_of(trial, &weak, formula, false));
    }
    const char *verdict = verdict_of(applies, failures);
    // `auto`, and each engine with one of the solvers.
    for (int method = 0; method < METHODS; method += method ? 2 : 1 + (int)(trial->seed % 2)) {
        if (trial->works_backward && !g_str_equal(methods[method].engine, "bdd"))
            continue;
        if (!ask(trial, methods[method], 0) || !require_verdict(trial, verdict))
            return;
        starve_query(trial, 0);
        check_dead_end(trial);
        if (has_rows && applies)
            check_rows(trial, failures);
        if (failures)
            check_counterexample(trial, structure, formula);
    }
}

static void examine_ltl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    EACH (i, QUESTIONS)
        check_ltl(trial, &structure);
}

void examine_fair_ltl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    add_fairness(trial->world, &structure);
    EACH (i, QUESTIONS)
        check_ltl(trial, &structure);
}

static void assert_ltl_varies(void) {
    assert_verdicts_vary();
    assert_starved_both_ways();
    assert_share("finite path", 20);
    assert_share("path to a dead end", 2);
    assert_share("judged by lbt", 30);
    assert_share("past", 20);
}

void ltl_agrees(void **state) {
    (void)state;
    for_each_world(60, examine_ltl);
    assert_ltl_varies();
}

void fair_ltl_agrees(void **state) {
    (void)state;
    for_each_world(100, examine_fair_ltl);
    assert_ltl_varies();
    assert_share("fairness decides", 3);
    assert_share("strong fairness decides", 1);
}
