#include "norms.h"

enum { NOT_IN_FORCE = -1, REPORTED = G_MAXINT };

const Term *for_some(World *world, unsigned variables, const Term *formula) {
    EACH (which, VARIABLES) {
        if ((variables & free_variables(formula)) >> which & 1)
            formula = quantified(world, OP_SOME, (Variable)which, formula);
    }
    return formula;
}

static const Term *random_argument(World *world, Variable which) {
    return chance(world, 85) ? variable(world, which) : literal(world, roll(world, 2));
}

// NULL if the family's only values mean that nobody acts.
static const Term *random_act(World *world, const Family *family) {
    int value =
        is_boolean(family) ? YES : family->domain->values[roll(world, family->domain->size)];
    const Term *first = random_argument(world, X);
    return value == NONE || value == NO
               ? NULL
               : join(world, OP_ATOM, constant(world, family, first, random_argument(world, Y)),
                      literal(world, value));
}

// Some clauses have a variable that the act lacks.
static const Term *add_clause(World *world, const Norm *norm, const char *key) {
    unsigned of_act = free_variables(norm->act);
    bool has_another = world->style != GUARDED && chance(world, 20);
    Scope scope = {.kinds = STATE, .variables = of_act | (has_another ? 1U << Y : 0)};
    const Term *formula =
        chance(world, 50) ? random_atom(world, scope) : random_formula(world, scope, 1);
    g_string_append_printf(world->text, "; %s :: %s", key, text_of(world, formula));
    return for_some(world, ~of_act, formula);
}

Norms add_norms(World *world, bool has_deadlines) {
    static const char *const keys[] = {"power", "permission", "obligation"};
    Norms norms = {.world = world};
    EACH_FAMILY (family, world) {
        const Term *act =
            (DEEDS & KIND(family->kind)) && norms.count < MOST_NORMS && chance(world, 85)
                ? random_act(world, family)
                : NULL;
        if (!act)
            continue;
        Norm *norm = &norms.of[norms.count++];
        *norm = (Norm){.family = family,
                       .act = act,
                       .agent = free_variables(act) & 1U << X ? variable(world, X)
                                                              : literal(world, roll(world, 2))};
        g_string_append_printf(world->text, ":- norm act :: %s; by :: %s", text_of(world, act),
                               text_of(world, norm->agent));
        EACH (clause, CLAUSES)
            norm->clauses[clause] =
                chance(world, 75) ? add_clause(world, norm, keys[clause]) : NULL;
        norm->within = has_deadlines && norm->clauses[OBLIGATION] ? 1 + roll(world, 5) : 0;
        g_string_append(world->text,
                        norm->within ? format(world, "; within :: %d.\n", norm->within) : ".\n");
        EACH (i, 2 * NORM_BINDINGS)
            norm->due[i / 2][i % 2] = NOT_IN_FORCE;
    }
    return norms;
}

const Term *random_conduct(const Norms *norms) {
    World *world = norms->world;
    bool is_acts = chance(world, 40);
    const Term *agent = !is_acts && chance(world, 50) ? NULL
                        : chance(world, 40)           ? variable(world, N)
                                                      : literal(world, roll(world, 2));
    const Term *some = join(world, OP_FALSE, NULL, NULL);
    EACH (i, norms->count) {
        const Norm *norm = &norms->of[i];
        if (!is_acts && !norm->clauses[PERMISSION])
            continue;
        const Term *done =
            agent ? join(world, OP_AND, norm->act, join(world, OP_EQUAL, norm->agent, agent))
                  : norm->act;
        if (!is_acts)
            done = join(world, OP_AND, done, join(world, OP_NOT, norm->clauses[PERMISSION], NULL));
        some = join(world, OP_OR, some, for_some(world, free_variables(norm->act), done));
    }
    return written(world,
                   format(world, "%s%s", is_acts ? "acts" : "compliant",
                          agent ? format(world, "(%s)", text_of(world, agent)) : ""),
                   is_acts ? some : join(world, OP_NOT, some, NULL));
}

const char *breach_text(World *world, int time, const char *act, int agent, const char *verdict,
                        bool is_uncertain) {
    return format(world, "%d %s by %d %s%s", time, act, agent, verdict, is_uncertain ? "?" : "");
}

// A variable outside `known` is printed by its name.
static const char *argument_text(World *world, const Term *term, unsigned known, Reading reading) {
    return free_variables(term) & ~known ? text_of(world, term)
                                         : format(world, "%d", evaluate(term, &reading));
}

static void expect_breach(Norms *norms, const Norm *norm, unsigned known, Reading reading, int time,
                          const char *verdict, bool is_uncertain) {
    World *world = norms->world;
    const Term *arguments = norm->act->left->left;
    const char *act = norm->family->name;
    if (norm->family->instances == 4)
        act = format(world, "%s(%s,%s)", act, argument_text(world, arguments->left, known, reading),
                     argument_text(world, arguments->right, known, reading));
    else if (norm->family->instances == 2)
        act = format(world, "%s(%s)", act, argument_text(world, arguments, known, reading));
    if (!is_boolean(norm->family))
        act = format(world, "%s=%s", act, text_of(world, norm->act->right));
    int agent = free_variables(norm->agent) & ~known ? -1 : evaluate(norm->agent, &reading);
    g_ptr_array_add(norms->expected,
                    (char *)breach_text(world, time, act, agent, verdict, is_uncertain));
}

static int count_satisfying(const World *world, const GPtrArray *transitions, const Term *formula,
                            Reading reading) {
    int count = 0;
    EACH (i, transitions->len) {
        const Transition *transition = transitions->pdata[i];
        count +=
            event_satisfies(world->states[transition->from] | transition->event, formula, reading);
    }
    return count;
}

static int *due_of(Norm *norm, Reading reading) {
    unsigned known = free_variables(norm->clauses[OBLIGATION]);
    return norm->due[(known & 1U << X ? 2 * reading.values[X] : 0) +
                     (known & 1U << Y ? reading.values[Y] : 0)];
}

void naive_judge(Norms *norms, const GPtrArray *transitions, int time) {
    World *world = norms->world;
    for (Norm *norm = norms->of; norm < norms->of + norms->count; norm++) {
        Reading reading = {0};
        do {
            EACH (clause, OBLIGATION) {
                int count =
                    !norm->clauses[clause]
                        ? 0
                        : count_satisfying(world, transitions,
                                           join(world, OP_AND, norm->act,
                                                join(world, OP_NOT, norm->clauses[clause], NULL)),
                                           reading);
                if (count > 0)
                    expect_breach(norms, norm, ~0U, reading, time,
                                  clause == POWER ? "void" : "forbidden",
                                  count < (int)transitions->len);
            }
            // An act that may have occurred leaves it uncertain whether the obligation is met.
            int count = norm->within ? count_satisfying(world, transitions, norm->act, reading) : 0;
            for (int in_doubt = 0; count > 0 && in_doubt <= (count == (int)transitions->len);
                 in_doubt++)
                due_of(norm, reading)[in_doubt] = NOT_IN_FORCE;
        } while (next_binding(free_variables(norm->act), &reading));
    }
}

void naive_follow(Norms *norms, States possible, int time) {
    for (Norm *norm = norms->of; norm < norms->of + norms->count; norm++) {
        if (!norm->within)
            continue;
        Reading reading = {0};
        do {
            States obliged =
                possible & states_where(norms->world, norm->clauses[OBLIGATION], reading);
            EACH (in_doubt, 2) {
                int *due = &due_of(norm, reading)[in_doubt];
                if (in_doubt ? !obliged : obliged != possible)
                    *due = NOT_IN_FORCE;
                else if (*due == NOT_IN_FORCE)
                    *due = time + norm->within;
            }
        } while (next_binding(free_variables(norm->clauses[OBLIGATION]), &reading));
    }
}

void naive_pass(Norms *norms, int time) {
    for (Norm *norm = norms->of; norm < norms->of + norms->count; norm++) {
        if (!norm->within)
            continue;
        unsigned known = free_variables(norm->clauses[OBLIGATION]);
        Reading reading = {0};
        do {
            int *due = due_of(norm, reading);
            bool is_one = due[0] == due[1];
            EACH (in_doubt, 2) {
                if (due[in_doubt] == NOT_IN_FORCE || due[in_doubt] >= time)
                    continue;
                if (!in_doubt || !is_one)
                    expect_breach(norms, norm, known, reading, due[in_doubt], "unmet", in_doubt);
                due[in_doubt] = REPORTED;
            }
        } while (next_binding(known, &reading));
    }
}
