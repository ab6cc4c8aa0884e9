// Checks a path directly against the ground rules: every rule that fires must hold, and every value
// must be caused. Under stable models it must also be derived, which is tested here by forward
// chaining, and not by the constraints of loops.c.
#include "theory/ground/trace.h"

Trace *trace_new(Pool *pool, const Signature *signature, uint32_t length) {
    return POOL_INIT(pool, Trace, length, NO_INDEX, constant_count(signature),
                     POOL_MANY(pool, uint32_t, ((size_t)length + 1) * constant_count(signature)));
}

uint32_t trace_position(const void *trace, uint32_t constant, uint32_t step) {
    return trace_step(trace, step)[constant];
}

// Successive steps differ little, so the rules are simulated, and only those that fire are visited.
typedef struct {
    const Theory *theory;
    Simulator *simulator;  // it watches the body of each rule
    GHashTable *firing[3]; // by Timing: the indices of the rules whose bodies hold
    GArray *derivation_inputs;
    bool *caused;  // by constant
    bool *derived; // by atom; NULL if no rule has a reduct
} PathChecker;

static bool atom_holds(const Signature *signature, const uint32_t *positions, uint32_t atom) {
    uint32_t constant = atom_owner(signature, atom);
    return constant_atom(signature, constant, positions[constant]) == atom;
}

static bool is_derived(const PathChecker *checker, Node input) {
    const Signature *signature = checker->theory->signature;
    if (input.step != STEP_VALUED)
        return input.step == STEP_NONMONOTONE || checker->derived[input.atom];
    return memchr(checker->derived + input.atom, true,
                  constant_size(signature, atom_owner(signature, input.atom))) != NULL;
}

// Evaluates the rules, with the inputs of step 0 from `earlier` and those of step 1 from `later`.
static void evaluate(PathChecker *checker, const uint32_t *earlier, const uint32_t *later) {
    Simulator *simulator = checker->simulator;
    FOR_INDEX (constant, constant_count(checker->theory->signature)) {
        simulator_load(simulator, constant, 0, earlier[constant]);
        simulator_load(simulator, constant, 1, later[constant]);
    }
    FOR_VALUE (uint32_t, input, checker->derivation_inputs)
        simulator_set(simulator, input,
                      is_derived(checker, circuit_node(checker->theory->circuit, input)));
    simulator_propagate(simulator);
    FOR_VALUE (uint32_t, flip, simulator->flips) {
        GHashTable *firing =
            checker->firing[AT(checker->theory->rules, Rule, flip / 2).law->timing];
        if (flip & 1)
            g_hash_table_add(firing, GUINT_TO_POINTER(flip / 2));
        else
            g_hash_table_remove(firing, GUINT_TO_POINTER(flip / 2));
    }
    simulator->flips->len = 0;
}

// Marks the heads of the rules that fire. Returns false if one of them does not hold.
static bool fire(PathChecker *checker, Timing timing, const uint32_t *head_step) {
    const Theory *theory = checker->theory;
    GHashTableIter firing;
    g_hash_table_iter_init(&firing, checker->firing[timing]);
    for (gpointer index = NULL; g_hash_table_iter_next(&firing, &index, NULL);) {
        const Rule *rule = &AT(theory->rules, Rule, GPOINTER_TO_UINT(index));
        bool holds =
            rule->atom != ATOM_FALSE && atom_holds(theory->signature, head_step, rule->atom);
        if (!holds && !rule->defeasible)
            return false;
        if (holds)
            checker->caused[atom_owner(theory->signature, rule->atom)] = true;
    }
    return true;
}

// Derives the heads, true at `now`, of the rules that fire. Returns whether one is new.
static bool derive(PathChecker *checker, Timing timing, const uint32_t *now) {
    bool has_grown = false;
    FOR_ELEMENT (const Rule, rule, checker->theory->rules) {
        if (rule->law->timing == timing && rule->atom != ATOM_FALSE &&
            !checker->derived[rule->atom] &&
            simulator_holds(checker->simulator, rule->reduct ? rule->reduct : rule->body) &&
            atom_holds(checker->theory->signature, now, rule->atom))
            has_grown = checker->derived[rule->atom] = true;
    }
    return has_grown;
}

static bool step_is_founded(PathChecker *checker, const uint32_t *before, const uint32_t *now,
                            bool has_event) {
    const Signature *signature = checker->theory->signature;
    memset(checker->derived, 0, atom_count(signature));
    FOR_INDEX (index, constant_count(signature)) {
        if (!before && kind_is_simple(constant_kind(signature, index)))
            checker->derived[constant_atom(signature, index, now[index])] = true;
    }
    for (bool has_grown = true; has_grown;) {
        evaluate(checker, now, now);
        has_grown = derive(checker, TIMING_STATIC, now);
        has_grown |= has_event && derive(checker, TIMING_ACTION, now);
        if (before)
            evaluate(checker, before, now);
        has_grown |= before && derive(checker, TIMING_DYNAMIC, now);
    }
    FOR_INDEX (index, constant_count(signature)) {
        if ((has_event || !kind_is_action(constant_kind(signature, index))) &&
            !checker->derived[constant_atom(signature, index, now[index])])
            return false;
    }
    return true;
}

// `before` is the previous step, if there is one.
static bool step_is_valid(PathChecker *checker, const uint32_t *before, const uint32_t *now,
                          bool has_event) {
    const Signature *signature = checker->theory->signature;
    memset(checker->caused, 0, constant_count(signature));
    if (before) {
        evaluate(checker, before, now);
        if (!fire(checker, TIMING_DYNAMIC, now))
            return false;
    }
    evaluate(checker, now, now);
    if (!fire(checker, TIMING_STATIC, now) || (has_event && !fire(checker, TIMING_ACTION, now)))
        return false;
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        Kind kind = constant->family->kind;
        if (kind_is_action(kind) && !has_event)
            continue;
        bool exempt = kind_is_simple(kind) && !before;
        if (!exempt && !checker->caused[index])
            return false;
        if (checker->theory->ruled_out[constant->first_atom + now[index]] ||
            (kind == KIND_RIGID && before && before[index] != now[index]))
            return false;
    }
    return !checker->derived || step_is_founded(checker, before, now, has_event);
}

static PathChecker checker_at(Pool *pool, const Theory *theory, const uint32_t *first_step) {
    const Signature *signature = theory->signature;
    GArray *first_atoms = pool_array(pool, sizeof(uint32_t));
    FOR_INDEX (constant, constant_count(signature))
        indices_add(first_atoms, constant_at(signature, constant)->first_atom);
    Simulator *simulator = simulator_new(pool, theory->circuit, first_atoms, atom_count(signature));
    FOR_INDEX (index, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, index);
        if (rule->law->form == LAW_FOUNDEDNESS)
            continue;
        simulator_add_watch(simulator, rule->body, index);
        simulator_add_root(simulator, rule->reduct);
    }
    GArray *derivation_inputs = pool_array(pool, sizeof(uint32_t));
    FOR_VALUE (uint32_t, index, simulator->cone->visited) {
        Node node = circuit_node(theory->circuit, index);
        if (node.kind == NODE_INPUT && is_derivation_step(node.step))
            indices_add(derivation_inputs, index);
    }
    simulator_start(simulator, first_step);
    return (PathChecker){
        theory,
        simulator,
        {pool_table(pool, NULL, NULL), pool_table(pool, NULL, NULL), pool_table(pool, NULL, NULL)},
        derivation_inputs,
        POOL_MANY(pool, bool, constant_count(signature)),
        theory_has_reducts(theory) ? POOL_MANY(pool, bool, atom_count(signature)) : NULL};
}

bool trace_is_valid(const Theory *theory, const Trace *trace) {
    g_assert(trace->width == constant_count(theory->signature));
    FOR_INDEX (step, trace->length + 1) {
        FOR_INDEX (constant, trace->width) {
            if (trace_step(trace, step)[constant] >= constant_size(theory->signature, constant))
                return false;
        }
    }
    g_autoptr(Pool) scratch = pool_new();
    PathChecker checker = checker_at(scratch, theory, trace_step(trace, 0));
    FOR_INDEX (step, trace->length + 1) {
        if (!step_is_valid(&checker, step ? trace_step(trace, step - 1) : NULL,
                           trace_step(trace, step), step < trace->length))
            return false;
    }
    return true;
}
