// CTL, the mu-calculus and deontic rules: the verdict, and that the printed path bears it out.
#include "temporal.h"
#include "trial.h"

enum { QUESTIONS = 4 };

static const char *const verdicts[] = {"holds", "fails", "vacuous"};

static bool decide(Trial *trial, const char *name, const char *text, const char *verdict) {
    EACH (i, G_N_ELEMENTS(verdicts))
        tally(verdicts[i], g_str_equal(verdict, verdicts[i]));
    if (!pose(trial, name, text) || !ask(trial, methods[trial->seed % METHODS], 0))
        return false;
    starve_query(trial, 0);
    return require_verdict(trial, verdict);
}

// A failure must come with a path. Returns whether there is a sound one.
static bool read_witness(Trial *trial, bool is_due, Path *path) {
    const json_t *trace = json_array_get(json_object_get(trial->answer, "traces"), 0);
    if ((!trace && !is_due) || !read_path(trial, trace, path))
        return false;
    tally("lasso", path->loop >= 0 && path->loop < path->length);
    tally("path to a dead end", path->loop == path->length);
    return true;
}

static bool has_fair_loop(const Structure *structure, const Path *path) {
    if (path->loop == path->length)
        return fair_dead_ends(structure) & BIT(path->states[path->length]);
    unsigned met = 0;
    for (int step = MAX(path->loop, 0); step < path->length; step++)
        met |= constraints_met(structure, path->steps[step]);
    return path->loop >= 0 && met == all_constraints(structure);
}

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

static void check_dead_end(Trial *trial) {
    const World *world = trial->world;
    const json_t *trace = json_object_get(trial->answer, "dead_end");
    bool is_reachable = world->initial & reaching(world, all_states(world), dead_ends(world));
    Path path;
    require(trial, is_reachable || !trace, "no dead end is reachable");
    if (trace && read_path(trial, trace, &path))
        require(trial,
                (world->initial & BIT(path.states[0])) &&
                    (dead_ends(world) & BIT(path.states[path.length])),
                "expected a path from an initial state to a dead end");
    require(trial, trace || !is_reachable, "expected to hear of a dead end");
}

static void check_ctl(Trial *trial, const Structure *structure) {
    World *world = trial->world;
    Scope scope = {.kinds = STATE, .variables = chance(world, 30) ? 1U << X | 1U << Y : 0};
    const Term *formula = random_ctl(world, scope, 1 + roll(world, 3));
    while (!is_temporal(formula))
        formula = random_ctl(world, scope, 1 + roll(world, 3));
    States starts = world->initial & structure->fair;
    Structure unfair = structure_of(world);
    Reading reading = {0};
    bool fails = false;
    bool fails_unfairly = false;
    do {
        fails |= (starts & ~satisfying(structure, formula, reading)) != 0;
        fails_unfairly |= (starts & ~satisfying(&unfair, formula, reading)) != 0;
    } while (next_binding(free_variables(formula), &reading));
    tally("fairness decides", fails != fails_unfairly);
    const char *text =
        format(world, ":- property label :: p; ctl :: %s.\n", text_of(world, formula));
    if (!decide(trial, "ctl.q", text, verdicts[starts ? fails : 2]))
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

// In the loop at a dead end, these have a value though no action occurs.
static const Term *random_by_product(World *world, Scope scope) {
    scope.kinds = KIND(ATTRIBUTE) | KIND(ADDITIVE_ACTION) | KIND(ABNORMALITY);
    const Family *family = random_family(world, scope, NULL);
    if (!family || chance(world, 40))
        return NULL;
    if (chance(world, 40))
        return random_formula(world, scope, 0);
    return join(world, OP_ATOM, random_constant(world, scope, family),
                literal(world, value_in(dead_end_event(world), family, 0)));
}

static void add_fairness(World *world, Structure *structure) {
    EACH (i, 1 + roll(world, 3)) {
        Scope scope = {.kinds = FLUENTS, .variables = chance(world, 30) ? 1U << X : 0};
        const Term *formula = random_by_product(world, scope);
        if (!formula)
            formula = chance(world, 50) ? random_deed(world, scope) : random_atom(world, scope);
        if (chance(world, 40))
            formula = join(world, OP_OR, formula, random_atom(world, scope));
        if (chance(world, 10))
            formula = join(world, OP_NOT, formula, NULL);
        Structure stricter = *structure;
        structure_add_fairness(&stricter, formula);
        // Few cases are needed in which no path is fair.
        if (!(stricter.fair & world->initial) && chance(world, 85))
            continue;
        g_string_append_printf(world->text, ":- fairness %s.\n", text_of(world, formula));
        *structure = stricter;
    }
}

static void examine_ctl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    EACH (i, QUESTIONS)
        check_ctl(trial, &structure);
}

static void examine_fair_ctl(Trial *trial) {
    Structure structure = structure_of(trial->world);
    add_fairness(trial->world, &structure);
    tally("fair dead end",
          (fair_dead_ends(&structure) & reachable_from(trial->world, trial->world->initial)) != 0);
    tally("unfair state", (reachable_from(trial->world, trial->world->initial & structure.fair) &
                           ~structure.fair) != 0);
    EACH (i, 2 * QUESTIONS)
        check_ctl(trial, &structure);
}

static void assert_verdicts_vary(void) {
    assert_share("holds", 20);
    assert_share("fails", 20);
    assert_share("vacuous", 2);
    assert_share("lasso", 3);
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
    assert_share("fair dead end", 3);
    assert_share("unfair state", 5);
}

// Z is not declared. It has one value in the action, while each `_` stands for anything.
static const Term *random_pattern(World *world, bool has_variables) {
    const Term *action = random_deed(world, (Scope){0});
    const Family *family = action->left->family;
    if (family->instances == 1 || chance(world, 50))
        return action;
    if (family->instances == 4 && has_variables && chance(world, 60))
        return written(world, format(world, "%s(Z,Z)", family->name),
                       join(world, OP_OR, plain_atom(world, family, 0, YES),
                            plain_atom(world, family, 3, YES)));
    const char *first = has_variables && chance(world, 50) ? "Z" : "_";
    return written(
        world, format(world, "%s(%s%s)", family->name, first, family->instances == 4 ? ",_" : ""),
        some_instance(world, family));
}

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
    if (decide(trial, "random.mu", text, verdicts[world->initial ? failing != 0 : 2]) &&
        read_witness(trial, failing != 0, &path))
        require(trial, (failing ? failing : world->initial) & BIT(path.states[0]),
                "the path starts in the wrong state");
}

static void examine_equations(Trial *trial) {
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

typedef struct {
    bool can, positive;
    const Term *action, *condition;
    const char *agent;
} Rule;

// Where the run starts that makes a `can` rule hold, or a `must` rule fail.
static States telling_states(const Structure *structure, const Rule *rule, Reading reading) {
    const World *world = structure->world;
    States all = all_states(world);
    if (rule->can != rule->positive)
        return lasting(structure, all, dead_ends(world), rule->action, reading);
    States complete = rule->can ? all : lasting(structure, all, dead_ends(world), NULL, reading);
    return reaching(world, all, preceding(world, rule->action, reading, complete));
}

// As in CTL, an initial state without a complete run is left out.
static States applying(const Structure *structure, const Rule *rule, Reading reading) {
    const World *world = structure->world;
    States starts =
        world->initial & lasting(structure, all_states(world), dead_ends(world), NULL, reading);
    return rule->condition ? starts & states_where(world, rule->condition, reading) : starts;
}

static bool run_tells(const Structure *structure, const Rule *rule, Reading reading,
                      const Path *path) {
    const World *world = structure->world;
    bool occurs = false;
    EACH (step, path->length)
        occurs |= event_satisfies(path->steps[step], rule->action, reading);
    if (rule->can != rule->positive)
        return !occurs && (path->loop == path->length || has_fair_loop(structure, path));
    return occurs &&
           (rule->can || (lasting(structure, all_states(world), dead_ends(world), NULL, reading) &
                          BIT(path->states[path->length])));
}

static Rule random_rule(World *world) {
    Scope scope = {.kinds = STATE, .variables = chance(world, 40) ? 1U << X : 0};
    Rule rule = {.agent = "red"};
    rule.can = chance(world, 50);
    rule.positive = chance(world, 50);
    rule.condition = chance(world, 30) ? random_formula(world, scope, 1) : NULL;
    rule.action = random_deed(world, scope);
    const Term *subject = rule.action->left;
    if (subject->family->instances == 4 && chance(world, 60)) {
        // The second argument of `in` and `out` is the rule's agent.
        rule.agent = text_of(world, subject->left->right);
        rule.action = written(
            world,
            format(world, "%s(%s)", subject->family->name, text_of(world, subject->left->left)),
            rule.action);
    } else if (chance(world, 30)) {
        rule.action = random_pattern(world, false);
    }
    return rule;
}

static void check_rule(Trial *trial, const Structure *structure) {
    World *world = trial->world;
    Rule rule = random_rule(world);
    unsigned variables = free_variables(rule.action) | free_variables(rule.condition);
    Reading reading = {0};
    bool applies = false;
    bool fails = false;
    do {
        States starts = applying(structure, &rule, reading);
        applies |= starts != 0;
        fails |= starts && ((starts & telling_states(structure, &rule, reading)) != 0) != rule.can;
    } while (next_binding(variables, &reading));
    const char *text = format(world, "%s(rule, %s, %s, %s)%s%s.\n", rule.can ? "can" : "must",
                              rule.agent, text_of(world, rule.action), rule.positive ? "+" : "-",
                              rule.condition ? " <- " : "", text_of(world, rule.condition));
    bool has_run = applies && fails != rule.can;
    Path path;
    if (decide(trial, "random.dr", text, verdicts[applies ? fails : 2]) &&
        read_witness(trial, fails || has_run, &path) && read_bindings(trial, variables, &reading))
        require(trial,
                (applying(structure, &rule, reading) & BIT(path.states[0])) &&
                    (!has_run || run_tells(structure, &rule, reading, &path)),
                "the run does not show the verdict");
}

static void examine_rules(Trial *trial) {
    Structure structure = structure_of(trial->world);
    if (chance(trial->world, 50))
        add_fairness(trial->world, &structure);
    tally("no complete run",
          trial->world->initial && !applying(&structure, &(Rule){0}, (Reading){0}));
    EACH (i, QUESTIONS)
        check_rule(trial, &structure);
}

void deontic_rules_agree(void **state) {
    (void)state;
    for_each_world(150, examine_rules);
    assert_verdicts_vary();
    assert_share("path to a dead end", 1);
    assert_share("no complete run", 1);
}

static void examine_backward(Trial *trial) {
    void (*const kinds[])(Trial *) = {examine_equations, examine_rules, examine_fair_ctl,
                                      examine_ctl};
    trial->works_backward = true;
    kinds[trial->seed % G_N_ELEMENTS(kinds)](trial);
}

// Large specs are checked in a loosened space, which small ones would never reach.
void loosened_spaces_agree(void **state) {
    (void)state;
    for_each_world(400, examine_backward);
    assert_share("holds", 20);
    assert_share("fails", 20);
    assert_starved_both_ways();
}
