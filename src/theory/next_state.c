#include "theory/next_state.h"

typedef struct {
    Pool *pool;
    const System *system;
    NextState *next_state;
    Fold *solved; // puts functions in place of what the laws determine
    GArray *conditions;
} Elimination;

static uint32_t unknown_step(Var variable) {
    return variable.lifetime == PER_STATE;
}

// The variable, if the input is about the event or the next state.
static uint32_t unknown_of(const void *context, Node input) {
    const System *system = context;
    uint32_t index = input.step == NAMED_STEP ? NO_INDEX : system_variable_of(system, input.atom);
    if (index == NO_INDEX)
        return NO_INDEX;
    Var variable = system_variable(system, index);
    return variable.lifetime != PER_PATH && input.step == unknown_step(variable) ? index : NO_INDEX;
}

typedef struct {
    const System *system;
    const Lit *by_atom;
} Solution;

static Lit solved_input(void *context, Node input, Lit own) {
    const Solution *solution = context;
    return unknown_of(solution->system, input) == NO_INDEX ? own : solution->by_atom[input.atom];
}

Fold *next_state_rewriter(Pool *pool, const System *system, const Lit *by_atom) {
    return rewriter_new(pool, system->circuit, solved_input,
                        POOL_INIT(pool, Solution, system, by_atom));
}

static void solve_variable(Elimination *elimination, uint32_t index, Choice given, bool cyclic) {
    const System *system = elimination->system;
    Circuit *circuit = system->circuit;
    Var variable = system_variable(system, index);
    g_autofree Lit *lits = g_new(Lit, 3 * (size_t)variable.size);
    Lit *guards = lits + 2 * (size_t)variable.size;
    FOR_INDEX (i, variable.size) {
        lits[i] = fold_lit(elimination->solved, given.strict[i]);
        lits[variable.size + i] = fold_lit(elimination->solved, given.weak[i]);
        guards[i] = var_lit(system, variable, i, 0);
    }
    Choice choice = {variable.size, lits, lits + variable.size};
    Lit *outcome = elimination->next_state->outcome + variable.first_atom;
    if (!cyclic &&
        choice_is_determined(circuit, choice, variable.lifetime == PER_STATE ? guards : NULL)) {
        indices_add(elimination->conditions, choice_options(circuit, choice, outcome));
        if (variable.size == 2)
            outcome[0] = lit_not(outcome[1]);
        return;
    }
    OpenPart part = {index, unknown_step(variable),
                     cyclic ? NULL : POOL_MANY(elimination->pool, Lit, variable.size)};
    if (part.options)
        choice_options(circuit, choice, part.options);
    indices_add(elimination->conditions, choice_completion(circuit, choice, outcome));
    g_array_append_val(elimination->next_state->open, part);
    elimination->next_state->has_cycle |= cyclic;
}

NextRules next_rules(Pool *pool, const System *system) {
    Shifter *shifter = shifter_new(pool, system);
    Choice *choices = POOL_MANY(pool, Choice, system->variables->len);
    FOR_INDEX (index, system->variables->len) {
        Var variable = system_variable(system, index);
        if (variable.lifetime == PER_PATH)
            continue;
        bool is_static =
            constant_kind(system->theory->signature, variable.constant) == KIND_SD_FLUENT;
        Lit *bodies = POOL_MANY(pool, Lit, 2 * (size_t)variable.size);
        FOR_INDEX (i, variable.size) {
            bodies[i] = shift(shifter, system->strict[variable.first_atom + i], is_static);
            bodies[variable.size + i] =
                shift(shifter, system->weak[variable.first_atom + i], is_static);
        }
        choices[index] = (Choice){variable.size, bodies, bodies + variable.size};
    }
    return (NextRules){choices, choices_order(pool, system->circuit, choices,
                                              system->variables->len, unknown_of, system)};
}

static void find_causes(Elimination *elimination, Pool *scratch, Shifter *shifter) {
    const Theory *theory = elimination->system->theory;
    Fold *translator = translator_new(scratch, elimination->system);
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->atom == ATOM_FALSE ||
            system_variable_of(elimination->system, rule->atom) == NO_INDEX)
            continue;
        Kind kind = constant_kind(theory->signature, atom_owner(theory->signature, rule->atom));
        if (!kind_is_simple(kind) || (rule->defeasible && rule->law->form == LAW_DECLARED))
            continue;
        Cause *cause =
            POOL_INIT(elimination->pool, Cause, rule->law,
                      fold_lit(elimination->solved, shift(shifter, fold_lit(translator, rule->body),
                                                          !rule_head_step(rule))));
        GPtrArray **causes = &elimination->next_state->causes[rule->atom];
        *causes = *causes ? *causes : pool_list(elimination->pool);
        list_add(*causes, cause);
    }
}

NextState *next_state_new(Pool *pool, const System *system) {
    g_autoptr(Pool) scratch = pool_new();
    const Signature *signature = system->theory->signature;
    uint32_t count = system->variables->len;
    NextState *next_state =
        POOL_INIT(pool, NextState, .outcome = POOL_MANY(pool, Lit, atom_count(signature)),
                  .open = pool_array(pool, sizeof(OpenPart)),
                  .causes = POOL_MANY(pool, GPtrArray *, atom_count(signature)));
    Elimination elimination = {pool, system, next_state, NULL, pool_array(scratch, sizeof(Lit))};
    elimination.solved = next_state_rewriter(scratch, system, next_state->outcome);
    Shifter *shifter = shifter_new(scratch, system);
    NextRules rules = next_rules(scratch, system);
    FOR_INDEX (index, count) {
        Var variable = system_variable(system, index);
        FOR_INDEX (i, variable.size)
            next_state->outcome[variable.first_atom + i] =
                var_lit(system, variable, i, unknown_step(variable));
    }
    FOR_INDEX (i, count) {
        uint32_t index = rules.components.order[i];
        if (rules.choices[index].size > 0)
            solve_variable(&elimination, index, rules.choices[index],
                           rules.components.cyclic[index]);
    }
    FOR_INDEX (atom, atom_count(signature)) {
        if (kind_is_action(constant_kind(signature, atom_owner(signature, atom))))
            next_state->outcome[atom] = fold_lit(elimination.solved, system->meaning[atom]);
    }
    indices_add(elimination.conditions, fold_lit(elimination.solved, system->event_checks));
    indices_add(elimination.conditions,
                fold_lit(elimination.solved, shift(shifter, system->state_checks, 1)));
    next_state->valid = circuit_all(system->circuit, elimination.conditions);
    find_causes(&elimination, scratch, shifter);
    return next_state;
}
