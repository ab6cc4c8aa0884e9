#include "temporal_trial.h"

static const char *const verdicts[] = {"holds", "fails", "vacuous"};

const char *verdict_of(bool applies, bool fails) {
    const char *verdict = verdicts[applies ? fails : 2];
    EACH (i, G_N_ELEMENTS(verdicts))
        tally(verdicts[i], g_str_equal(verdict, verdicts[i]));
    return verdict;
}

bool decide(Trial *trial, const char *name, const char *text, bool applies, bool fails) {
    const char *verdict = verdict_of(applies, fails);
    if (!pose(trial, name, text) || !ask(trial, methods[trial->seed % METHODS], 0))
        return false;
    starve_query(trial, 0);
    return require_verdict(trial, verdict);
}

bool read_witness(Trial *trial, bool is_due, Path *path) {
    const json_t *trace = json_array_get(json_object_get(trial->answer, "traces"), 0);
    if ((!trace && !is_due) || !read_path(trial, trace, path))
        return false;
    tally("lasso", path->loop >= 0 && path->loop < path->length);
    tally("path to a dead end", path->loop == path->length);
    return true;
}

void check_dead_end(Trial *trial) {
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

bool has_fair_loop(const Structure *structure, const Path *path) {
    if (path->loop == path->length)
        return fair_dead_ends(structure) & BIT(path->states[path->length]);
    unsigned premises = 0;
    unsigned responses = 0;
    for (int step = MAX(path->loop, 0); step < path->length; step++) {
        premises |= premises_met(structure, path->steps[step]);
        responses |= responses_met(structure, path->steps[step]);
    }
    return path->loop >= 0 && !(premises & ~responses);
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

static const Term *random_demand(World *world, Scope scope) {
    const Term *formula = random_by_product(world, scope);
    if (!formula)
        formula = chance(world, 50) ? random_deed(world, scope) : random_atom(world, scope);
    if (chance(world, 40))
        formula = join(world, OP_OR, formula, random_atom(world, scope));
    return chance(world, 10) ? join(world, OP_NOT, formula, NULL) : formula;
}

void add_fairness(World *world, Structure *structure) {
    EACH (i, 1 + roll(world, 4)) {
        Scope scope = {.kinds = FLUENTS, .variables = chance(world, 30) ? 1U << X : 0};
        const Term *response = random_demand(world, scope);
        const Term *premise = chance(world, 50)   ? NULL
                              : chance(world, 50) ? random_atom(world, scope)
                                                  : random_demand(world, scope);
        Structure stricter = *structure;
        structure_add_fairness(&stricter, premise, response);
        // Few cases are needed in which no path is fair.
        if (!(stricter.fair & world->initial) && chance(world, 85))
            continue;
        g_string_append_printf(world->text, ":- fairness %s%s%s.\n", text_of(world, response),
                               premise ? " if " : "", premise ? text_of(world, premise) : "");
        *structure = stricter;
    }
}

const Term *random_pattern(World *world, bool has_variables) {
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

void assert_verdicts_vary(void) {
    assert_share("holds", 20);
    assert_share("fails", 20);
    assert_share("vacuous", 2);
    assert_share("lasso", 3);
}
