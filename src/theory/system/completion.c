// Builds the transition system by literal completion, one constant at a time (Giunchiglia, Lee,
// Lifschitz, McCain and Turner, "Nonmonotonic causal theories", 2004).

#include "theory/system.h"

#include "base/cancel.h"

// By atom: the disjunction of the bodies of its strict rules, and of its defeasible ones.
typedef struct {
    Lit *strict, *weak;
} Bodies;

typedef struct {
    System *system;
    const Theory *theory;
    const Signature *signature;
    Circuit *circuit;
    Pool *scratch;
    bool for_narratives;
    Bodies same_step, next_step; // of static and action laws; of dynamic laws
    Fold *translator;
    GArray *state_checks, *event_checks, *state_completions, *event_completions;
    GArray *values, *guards; // scratch space for the current constant
} Builder;

static Lit *resized(GArray *lits, uint32_t count) {
    return &AT(g_array_set_size(lits, count), Lit, 0);
}

// The condition that the line of a narrative gives the action of `atom` this value. The null value
// counts as named when no other value is.
static Lit named(const Builder *builder, uint32_t atom) {
    g_assert(builder->for_narratives);
    uint32_t index = atom_owner(builder->signature, atom);
    const Constant *constant = constant_at(builder->signature, index);
    uint32_t null_atom = constant->first_atom + constant_null(builder->signature, index);
    if (atom != null_atom)
        return circuit_input(builder->circuit, atom, NAMED_STEP);
    uint32_t opened = gate_open(builder->circuit);
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (constant->first_atom + position != null_atom)
            gate_add(builder->circuit, lit_not(named(builder, constant->first_atom + position)));
    }
    return gate_close_and(builder->circuit, opened);
}

// A rule whose head is ruled out acts as a constraint on its body.
static bool is_constraint(const Theory *theory, const Rule *rule) {
    return rule->atom == ATOM_FALSE || theory->ruled_out[rule->atom];
}

static void gather_bodies(Builder *builder) {
    uint32_t atoms = atom_count(builder->signature);
    builder->same_step =
        (Bodies){POOL_MANY(builder->scratch, Lit, atoms), POOL_MANY(builder->scratch, Lit, atoms)};
    builder->next_step =
        (Bodies){POOL_MANY(builder->scratch, Lit, atoms), POOL_MANY(builder->scratch, Lit, atoms)};
    FOR_ELEMENT (const Rule, rule, builder->theory->rules) {
        if (is_constraint(builder->theory, rule) || cancel_construction())
            continue;
        const Bodies *bodies =
            rule->law->timing == TIMING_DYNAMIC ? &builder->next_step : &builder->same_step;
        Lit *gathered = rule->defeasible ? &bodies->weak[rule->atom] : &bodies->strict[rule->atom];
        bool overridden = builder->for_narratives && rule_is_exogeneity(builder->theory, rule);
        *gathered = circuit_or(
            builder->circuit, *gathered,
            overridden ? circuit_and(builder->circuit, rule->body, named(builder, rule->atom))
                       : rule->body);
    }
}

static bool is_definable(const Builder *builder, uint32_t constant) {
    return !kind_is_simple(constant_kind(builder->signature, constant)) &&
           builder->theory->fixed[constant] == NO_INDEX;
}

static uint32_t input_constant(const void *signature, Node input) {
    return input.step == NAMED_STEP ? NO_INDEX : atom_owner(signature, input.atom);
}

static Components order_definitions(const Builder *builder) {
    uint32_t constants = constant_count(builder->signature);
    g_autofree Choice *choices = g_new0(Choice, constants + 1);
    FOR_INDEX (index, constants) {
        uint32_t first = constant_at(builder->signature, index)->first_atom;
        if (is_definable(builder, index))
            choices[index] =
                (Choice){constant_size(builder->signature, index),
                         builder->same_step.strict + first, builder->same_step.weak + first};
    }
    return choices_order(builder->scratch, builder->circuit, choices, constants, input_constant,
                         builder->signature);
}

static Choice translate_choice(Builder *builder, const Constant *constant, const Bodies *bodies) {
    System *system = builder->system;
    FOR_INDEX (position, sort_size(constant->domain)) {
        uint32_t atom = constant->first_atom + position;
        system->strict[atom] = fold_lit(builder->translator, bodies->strict[atom]);
        system->weak[atom] = fold_lit(builder->translator, bodies->weak[atom]);
    }
    return (Choice){sort_size(constant->domain), system->strict + constant->first_atom,
                    system->weak + constant->first_atom};
}

static const Lit *values_at(Builder *builder, uint32_t index, uint32_t step) {
    const Constant *constant = constant_at(builder->signature, index);
    Lit *values = resized(builder->values, sort_size(constant->domain));
    bool fixed = builder->theory->fixed[index] != NO_INDEX;
    FOR_INDEX (position, sort_size(constant->domain))
        values[position] = (fixed ? theory_atom : theory_input)(
            builder->theory, constant->first_atom + position, step);
    return values;
}

static const Lit *naming_guards(Builder *builder, uint32_t index) {
    const Constant *constant = constant_at(builder->signature, index);
    if (!builder->for_narratives || !kind_is_action(constant->family->kind) ||
        constant_null(builder->signature, index) == NO_INDEX)
        return NULL;
    Lit *guards = resized(builder->guards, sort_size(constant->domain));
    FOR_INDEX (position, sort_size(constant->domain))
        guards[position] = named(builder, constant->first_atom + position);
    return guards;
}

static void make_variable(Builder *builder, uint32_t index) {
    const Constant *constant = constant_at(builder->signature, index);
    if (builder->theory->fixed[index] == NO_INDEX)
        system_add_variable(builder->system, index, sort_size(constant->domain));
    FOR_INDEX (position, sort_size(constant->domain))
        builder->system->meaning[constant->first_atom + position] =
            theory_atom(builder->theory, constant->first_atom + position, 0);
}

// Completes an sdFluent, a rigid constant or an action. It becomes a gate if its rules determine it
// without a cycle, and otherwise a variable.
static void complete_definition(Builder *builder, uint32_t index) {
    const Constant *constant = constant_at(builder->signature, index);
    bool is_action = kind_is_action(constant->family->kind);
    bool fixed = builder->theory->fixed[index] != NO_INDEX;
    bool undecided = !fixed && !builder->system->cyclic[index];
    GArray *checks = is_action ? builder->event_checks : builder->state_checks;
    Choice choice = translate_choice(builder, constant, &builder->same_step);
    if (undecided &&
        choice_is_determined(builder->circuit, choice, naming_guards(builder, index))) {
        Lit *meaning = builder->system->meaning + constant->first_atom;
        indices_add(checks, choice_options(builder->circuit, choice, meaning));
        if (choice.size == 2)
            meaning[0] = lit_not(meaning[1]);
        return;
    }
    if (undecided)
        make_variable(builder, index);
    GArray *completions = is_action ? builder->event_completions : builder->state_completions;
    indices_add(fixed ? checks : completions,
                choice_completion(builder->circuit, choice, values_at(builder, index, 0)));
}

// A simple fluent needs no cause at step 0, where its static rules are only constraints. At step 1
// both its static and its dynamic rules can cause its value.
static void complete_simple_fluent(Builder *builder, uint32_t index, Shifter *shifter) {
    g_assert(kind_is_simple(constant_kind(builder->signature, index)));
    System *system = builder->system;
    Circuit *circuit = builder->circuit;
    const Constant *constant = constant_at(builder->signature, index);
    Choice choice = translate_choice(builder, constant, &builder->next_step);
    FOR_INDEX (position, choice.size) {
        uint32_t atom = constant->first_atom + position;
        Lit forced = system->forced[atom] =
            fold_lit(builder->translator, builder->same_step.strict[atom]);
        indices_add(builder->state_checks, circuit_implies(circuit, forced, system->meaning[atom]));
        system->strict[atom] = circuit_or(circuit, system->strict[atom], shift(shifter, forced, 1));
        system->weak[atom] = circuit_or(
            circuit, system->weak[atom],
            shift(shifter, fold_lit(builder->translator, builder->same_step.weak[atom]), 1));
    }
    const Lit *later = values_at(builder, index, 1);
    Lit update = choice_completion(circuit, choice, later);
    if (builder->theory->fixed[index] != NO_INDEX) {
        indices_add(builder->event_checks, update);
        return;
    }
    Lit *forced_later = resized(builder->guards, choice.size);
    FOR_INDEX (position, choice.size)
        forced_later[position] = shift(shifter, system->forced[constant->first_atom + position], 1);
    Var *variable = &AT(system->variables, Var, system_variable_of(system, constant->first_atom));
    variable->update = update;
    variable->frame = choice_completion(
        circuit, (Choice){choice.size, forced_later, system->meaning + constant->first_atom},
        later);
}

static bool ground_initial_states(Builder *builder) {
    Grounder *grounder = grounder_new(builder->scratch, builder->theory);
    FOR_EACH (const Condition, condition, builder->theory->description->initially) {
        grounder_restart(grounder, condition->span);
        Lit lit = ground_checked(grounder, condition_closure(builder->scratch, condition));
        if (lit == NO_LIT)
            return false;
        builder->system->initial = circuit_and(builder->circuit, builder->system->initial,
                                               fold_lit(builder->translator, lit));
    }
    return true;
}

static void complete_constants(Builder *builder) {
    System *system = builder->system;
    uint32_t constants = constant_count(builder->signature);
    Components components = order_definitions(builder);
    FOR_INDEX (index, constants) {
        system->cyclic[index] = components.cyclic[index];
        if (!is_definable(builder, index) || system->cyclic[index])
            make_variable(builder, index);
    }
    FOR_INDEX (i, constants) {
        if (is_definable(builder, components.order[i]) && !cancel_construction())
            complete_definition(builder, components.order[i]);
    }
    // The remaining constants may read any atom, so they wait until all have their `meaning`.
    Shifter *shifter = shifter_new(builder->scratch, system);
    for (uint32_t index = 0; index < constants && !cancel_construction(); index++) {
        if (kind_is_simple(constant_kind(builder->signature, index)))
            complete_simple_fluent(builder, index, shifter);
        else if (!is_definable(builder, index))
            complete_definition(builder, index);
    }
}

static Lit naming_guard(void *builder, const Rule *rule) {
    return rule_is_exogeneity(((const Builder *)builder)->theory, rule) ? named(builder, rule->atom)
                                                                        : LIT_TRUE;
}

// In a narrative, an exogenous action that is not named cannot start a derivation.
static bool require_named_support(Builder *builder) {
    const Theory *theory = builder->theory;
    FOR_EACH (const Loop, loop, theory->loops) {
        if (loop->law->timing != TIMING_ACTION)
            continue;
        Lit founded = loop_is_founded(theory, loop, TIMING_ACTION, naming_guard, builder);
        if (founded == NO_LIT) {
            report_limit(theory->diagnostics, theory->limits, LIMIT_GATES, loop->law->span,
                         "the recursion through this law takes too much");
            return false;
        }
        indices_add(builder->event_checks, fold_lit(builder->translator, founded));
    }
    return true;
}

System *system_new(Pool *pool, const Theory *theory, bool for_narratives) {
    const Signature *signature = theory->signature;
    Circuit *circuit = theory->circuit;
    uint32_t atoms = atom_count(signature);
    System *system =
        POOL_INIT(pool, System, .theory = theory, .circuit = circuit,
                  .variables = pool_array(pool, sizeof(Var)),
                  .atom_variables = pool_array(pool, sizeof(uint32_t)),
                  .meaning = POOL_MANY(pool, Lit, atoms), .strict = POOL_MANY(pool, Lit, atoms),
                  .weak = POOL_MANY(pool, Lit, atoms), .forced = POOL_MANY(pool, Lit, atoms),
                  .cyclic = POOL_MANY(pool, bool, constant_count(signature)), .initial = LIT_TRUE);
    FOR_INDEX (atom, atoms)
        indices_add(system->atom_variables, NO_INDEX);
    g_autoptr(Pool) scratch = pool_new();
    Builder builder = {.system = system,
                       .theory = theory,
                       .signature = signature,
                       .circuit = circuit,
                       .scratch = scratch,
                       .for_narratives = for_narratives,
                       .translator = translator_new(scratch, system)};
    GArray **lists[] = {
        &builder.state_checks,      &builder.event_checks, &builder.state_completions,
        &builder.event_completions, &builder.values,       &builder.guards};
    FOR_INDEX (i, G_N_ELEMENTS(lists))
        *lists[i] = pool_array(scratch, sizeof(Lit));
    gather_bodies(&builder);
    complete_constants(&builder);
    if (cancel_construction() || (for_narratives && !require_named_support(&builder)))
        return NULL;
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (is_constraint(theory, rule) && !rule->defeasible)
            indices_add(rule->law->timing == TIMING_STATIC ? builder.state_checks
                                                           : builder.event_checks,
                        lit_not(fold_lit(builder.translator, rule->body)));
    }
    system->state_checks = circuit_all(circuit, builder.state_checks);
    system->event_checks = circuit_all(circuit, builder.event_checks);
    system->state =
        circuit_and(circuit, system->state_checks, circuit_all(circuit, builder.state_completions));
    system->constraints = system->law_constraints =
        circuit_and(circuit, system->event_checks, circuit_all(circuit, builder.event_completions));
    return ground_initial_states(&builder) ? system : NULL;
}
