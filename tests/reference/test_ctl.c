// CTL: the verdict, and that the printed path bears it out.
#include "temporal_trial.h"

typedef struct {
    const Structure *structure;
    const Path *path;
    Reading reading;
} Exhibit;

static bool is_so(const Exhibit *exhibit, const Term *formula, bool truth, int step) {
    return (satisfying(exhibit->structure, formula, exhibit->reading) >>
                exhibit->path->states[step] &
            1) == truth;
}

static bool is_fair_at(const Exhibit *exhibit, int step) {
    return exhibit->structure->fair & BIT(exhibit->path->states[step]);
}

static bool shows(const Exhibit *exhibit, const Term *formula, bool truth, int step);

static bool shows_for_ever(const Exhibit *exhibit, const Term *formula, bool truth, int step) {
    bool stays = has_fair_loop(exhibit->structure, exhibit->path);
    for (int at = MIN(step, exhibit->path->loop); stays && at <= exhibit->path->length; at++)
        stays = is_so(exhibit, formula, truth, at);
    return stays;
}

static bool shows_arrival(const Exhibit *exhibit, const Term *formula, bool truth, int step) {
    const Term *goal = formula->op >= OP_EU ? formula->right : formula->left;
    for (; step <= exhibit->path->length; step++) {
        if (formula->op == OP_AU && !is_so(exhibit, goal, false, step))
            return false;
        if (is_fair_at(exhibit, step) &&
            (formula->op == OP_AU ? is_so(exhibit, formula->left, false, step)
                                  : shows(exhibit, goal, truth, step)))
            return true;
        if (formula->op == OP_EU && !is_so(exhibit, formula->left, true, step))
            return false;
    }
    return false;
}

// Whether the path, from a step on, follows the operators as far as one path can.
static bool shows(const Exhibit *exhibit, const Term *formula, bool truth, int step) {
    const Path *path = exhibit->path;
    Op op = formula->op;
    if (!is_so(exhibit, formula, truth, step))
        return false;
    if (op == OP_NOT)
        return shows(exhibit, formula->left, !truth, step);
    if (op == (truth ? OP_DIAM : OP_BOX))
        return step < path->length && is_fair_at(exhibit, step + 1) &&
               event_satisfies(path->steps[step], formula->left, exhibit->reading) &&
               shows(exhibit, formula->right, truth, step + 1);
    if (op == (truth ? OP_EX : OP_AX)) {
        int next = step + !(dead_ends(exhibit->structure->world) & BIT(path->states[step]));
        return next <= path->length && is_fair_at(exhibit, next) &&
               shows(exhibit, formula->left, truth, next);
    }
    if (op == (truth ? OP_EG : OP_AF))
        return shows_for_ever(exhibit, formula->left, truth, step);
    if (op == OP_AU && !truth && shows_for_ever(exhibit, formula->right, false, step))
        return true;
    if (truth ? op == OP_EF || op == OP_EU : op == OP_AG || op == OP_AU)
        return shows_arrival(exhibit, formula, truth, step);
    return true;
}

static const Term *random_ctl(World *world, Scope scope, int depth) {
    static const Op connectives[] = {OP_NOT, OP_AND, OP_OR, OP_IMPLIES, OP_IFF, OP_ALL, OP_SOME};
    if (depth == 0)
        return chance(world, 70)
                   ? random_atom(world, (Scope){.kinds = FLUENTS, .variables = scope.variables})
                   : random_formula(world, scope, 1);
    Op op = chance(world, 75) ? (Op)(OP_EX + roll(world, OP_BOX - OP_EX + 1))
                              : connectives[roll(world, G_N_ELEMENTS(connectives))];
    if (op == OP_ALL || op == OP_SOME) {
        scope.variables |= 1U << X;
        return quantified(world, op, X, random_ctl(world, scope, depth - 1));
    }
    Scope actions = {.kinds = ACTIONS, .variables = scope.variables};
    const Term *left =
        op >= OP_DIAM ? random_formula(world, actions, 1) : random_ctl(world, scope, depth - 1);
    bool is_unary = op == OP_NOT || (op >= OP_EX && op <= OP_AG);
    return join(world, op, left, is_unary ? NULL : random_ctl(world, scope, roll(world, depth)));
}

static Scope random_scope(World *world) {
    return (Scope){.kinds = STATE, .variables = chance(world, 30) ? 1U << X | 1U << Y : 0};
}

static const Term *random_claim(World *world) {
    Scope scope = random_scope(world);
    const Term *formula = random_ctl(world, scope, 1 + roll(world, 3));
    while (!is_temporal(formula))
        formula = random_ctl(world, scope, 1 + roll(world, 3));
    return formula;
}

// That something is possible, which an abstraction can prove.
static const Term *random_possibility(World *world, Scope scope, int depth) {
    static const Op operators[] = {OP_EF, OP_EF, OP_EF, OP_EX, OP_EU, OP_DIAM};
    Op op = operators[roll(world, G_N_ELEMENTS(operators))];
    const Term *goal = depth > 0 && chance(world, 30) ? random_possibility(world, scope, depth - 1)
                                                      : random_ctl(world, scope, 0);
    if (op == OP_DIAM)
        return join(world, op, random_deed(world, (Scope){.variables = scope.variables}), goal);
    return op == OP_EU ? join(world, op, random_ctl(world, scope, 0), goal)
                       : join(world, op, goal, NULL);
}

static void check_ctl(Trial *trial, const Structure *structure, const Term *formula) {
    World *world = trial->world;
    States starts = world->initial & structure->fair;
    Structure unfair = structure_of(world);
    Structure weak = without_strong_fairness(structure);
    Reading reading = {0};
    bool fails = false;
    bool fails_weakly = false;
    bool fails_unfairly = false;
    do {
        fails |= (starts & ~satisfying(structure, formula, reading)) != 0;
        fails_unfairly |= (starts & ~satisfying(&unfair, formula, reading)) != 0;
        fails_weakly |= (starts & ~satisfying(&weak, formula, reading)) != 0;
    } while (next_binding(free_variables(formula), &reading));
    tally("fairness decides", fails != fails_unfairly);
    tally("strong fairness decides", fails != fails_weakly);
    const char *text =
        format(world, ":- property label :: p; ctl :: %s.\n", text_of(world, formula));
    if (!decide(trial, "ctl.q", text, starts, fails))
        return;
    check_dead_end(trial);
    Path path;
    if (!read_witness(trial, fails, &path) ||
        !read_bindings(trial, free_variables(formula), &reading))
        return;
    Exhibit exhibit = {structure, &path, reading};
    require(trial, (starts & BIT(path.states[0])) && shows(&exhibit, formula, !fails, 0),
            "the path does not show the verdict");
}

void examine_ctl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    EACH (i, QUESTIONS)
        check_ctl(trial, &structure, random_claim(trial->world));
}

void examine_fair_ctl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    add_fairness(trial->world, &structure);
    tally("fair dead end",
          (fair_dead_ends(&structure) & reachable_from(trial->world, trial->world->initial)) != 0);
    tally("unfair state", (reachable_from(trial->world, trial->world->initial & structure.fair) &
                           ~structure.fair) != 0);
    EACH (i, 2 * QUESTIONS)
        check_ctl(trial, &structure, random_claim(trial->world));
}

static void examine_possibilities(Trial *trial) {
    World *world = trial->world;
    // A system with a dead end is never abstracted.
    if (dead_ends(world))
        return;
    // The low limit also makes most constraints on states count as large.
    trial->works_backward = trial->seed % 2;
    Structure structure = structure_of(world);
    if (chance(world, 25))
        add_fairness(world, &structure);
    EACH (i, 4 * QUESTIONS) {
        Scope scope = random_scope(world);
        const Term *formula = random_possibility(world, scope, 1);
        if (chance(world, 40))
            formula = join(world, OP_IMPLIES, random_ctl(world, scope, 0), formula);
        check_ctl(trial, &structure,
                  chance(world, 70) ? join(world, OP_AG, formula, NULL) : formula);
    }
}

void abstractions_agree(void **state) {
    (void)state;
    for_each_world(200, examine_possibilities);
    for_each_styled_world(SYMMETRIC, 120, examine_possibilities);
    assert_share("holds", 10);
    assert_share("fails", 20);
}

void ctl_agrees(void **state) {
    (void)state;
    for_each_world(150, examine_ctl);
    assert_verdicts_vary();
    assert_share("path to a dead end", 0);
}

void fair_ctl_agrees(void **state) {
    (void)state;
    for_each_world(150, examine_fair_ctl);
    assert_verdicts_vary();
    assert_share("fairness decides", 1);
    assert_share("strong fairness decides", 0);
    assert_share("fair dead end", 3);
    assert_share("unfair state", 5);
}
