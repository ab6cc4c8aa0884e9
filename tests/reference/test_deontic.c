// The rules of .dr files: the verdict, and that the printed run bears it out.
#include "temporal_trial.h"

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

// The initial states that meet the condition, or none if no complete run starts in any of them.
static States applying(const Structure *structure, const Rule *rule, Reading reading) {
    const World *world = structure->world;
    States starts = world->initial;
    if (rule->condition)
        starts &= states_where(world, rule->condition, reading);
    return starts & lasting(structure, all_states(world), dead_ends(world), NULL, reading) ? starts
                                                                                           : 0;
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
    if (decide(trial, "random.dr", text, applies, fails) &&
        read_witness(trial, fails || has_run, &path) && read_bindings(trial, variables, &reading))
        require(trial,
                (applying(structure, &rule, reading) & BIT(path.states[0])) &&
                    (!has_run || run_tells(structure, &rule, reading, &path)),
                "the run does not show the verdict");
}

void examine_rules(Trial *trial) {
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
