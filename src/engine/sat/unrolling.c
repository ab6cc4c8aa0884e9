// Bounded model checking (Biere, Cimatti, Clarke and Zhu, "Symbolic model checking without BDDs",
// 1999): copies of the one transition are added to an incremental solver, a step at a time.
// Constants are propagated from step to step.
#include "engine/sat.h"

// The tuning constants of bounded search.
enum {
    // For dropping needless actions from a path. Propagation alone decides nearly all those calls.
    SIMPLIFYING_WORK = 20000000,
    // Each round of constant propagation rewrites the whole transition.
    MOST_PROPAGATION_ROUNDS = 4,
};

static Lit known_truth(const Unrolling *unrolling, Lit input) {
    Lit known = index_map_get(unrolling->known, lit_node(input));
    return known == NO_LIT ? NO_LIT : lit_flip(known, lit_negated(input));
}

static void set_known(Unrolling *unrolling, Lit input) {
    if (known_truth(unrolling, input) == NO_LIT)
        index_map_set(unrolling->known, lit_node(input), lit_flip(LIT_TRUE, lit_negated(input)));
}

static Lit instantiate_input(void *context, Node input, Lit own) {
    const Unrolling *unrolling = context;
    const System *system = unrolling->system;
    if (system_owner(system, input.atom).lifetime != PER_PATH)
        own = circuit_input(system->circuit, input.atom, input.step + unrolling->length);
    Lit known = known_truth(unrolling, own);
    return known == NO_LIT ? own : known;
}

// Counts one more value that a variable cannot have. If a single one is left, that is known.
static void record_last_value(Unrolling *unrolling, Var variable, uint32_t step) {
    const System *system = unrolling->system;
    uint32_t key = lit_node(var_lit(system, variable, 0, step));
    uint32_t excluded = index_map_get(unrolling->excluded, key) + 1;
    index_map_set(unrolling->excluded, key, excluded);
    for (uint32_t position = 0; excluded + 2 == variable.size && position < variable.size;
         position++)
        set_known(unrolling, var_lit(system, variable, position, step));
}

// Records the conjuncts of `lit` that are inputs, and not yet encoded, as known. Returns whether
// there were any.
static bool record_units(Unrolling *unrolling, Lit lit) {
    const System *system = unrolling->system;
    uint32_t before = g_hash_table_size(unrolling->known);
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, lit);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        Node node = circuit_node(system->circuit, lit_node(conjunct));
        if (node.kind != NODE_INPUT ||
            fold_result(unrolling->encoder->gates, lit_node(conjunct)) != NO_INDEX ||
            known_truth(unrolling, conjunct) != NO_LIT)
            continue;
        set_known(unrolling, conjunct);
        Var variable = system_owner(system, node.atom);
        if (variable.size == 2)
            continue;
        if (lit_negated(conjunct)) {
            record_last_value(unrolling, variable, node.step);
            continue;
        }
        FOR_INDEX (position, variable.size)
            set_known(unrolling, lit_not(var_lit(system, variable, position, node.step)));
    }
    return g_hash_table_size(unrolling->known) > before;
}

// `lit` moved to the current step and simplified. One known input can decide others, so this
// iterates.
static Lit instantiate(Unrolling *unrolling, Lit lit) {
    for (uint32_t round = 0;; round++) {
        fold_reset(unrolling->instantiator);
        Lit instance = fold_lit(unrolling->instantiator, lit);
        if (unrolling->start == LIT_TRUE || round == MOST_PROPAGATION_ROUNDS ||
            !record_units(unrolling, instance))
            return instance;
    }
}

static void encode_variables(Unrolling *unrolling, Lifetime lifetime, uint32_t step) {
    const System *system = unrolling->system;
    g_autoptr(GArray) values = indices_new();
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime != lifetime)
            continue;
        values->len = 0;
        FOR_INDEX (position, variable.size) {
            Lit value = var_lit(system, variable, position, step);
            Lit known = known_truth(unrolling, value);
            if (known != LIT_FALSE || variable.size == 2)
                indices_add(values, value);
            if (known != NO_LIT)
                fold_set(unrolling->encoder->gates, lit_node(value),
                         lit_flip(known, lit_negated(value)));
        }
        if (variable.size > 2)
            encoder_require_one(unrolling->encoder, values);
        else
            encode(unrolling->encoder, indices_at(values, 0));
    }
}

// An attribute has a value only if its action occurs. Given that in advance, the encoder leaves the
// action out of the conditions that have both.
static void tie_attributes(Unrolling *unrolling, uint32_t step) {
    const System *system = unrolling->system;
    const Signature *signature = system->theory->signature;
    Encoder *encoder = unrolling->encoder;
    FOR_VALUE (Var, variable, system->variables) {
        if (variable.lifetime != PER_EVENT ||
            constant_kind(signature, variable.constant) != KIND_ATTRIBUTE)
            continue;
        uint32_t action = system_variable_of(
            system, constant_atom(signature, constant_at(signature, variable.constant)->action, 0));
        if (action == NO_INDEX)
            continue;
        Lit occurs = encode(encoder, var_lit(system, system_variable(system, action), 1, step));
        FOR_INDEX (position, variable.size) {
            if (position != constant_null(signature, variable.constant))
                encoder_require_implication(
                    encoder, encode(encoder, var_lit(system, variable, position, step)), occurs);
        }
    }
}

Unrolling *unrolling_from(Pool *pool, const System *system, Solver solver, Lit start) {
    Unrolling *unrolling = POOL_NEW(pool, Unrolling);
    *unrolling = (Unrolling){system,
                             encoder_new(pool, system->circuit, solver),
                             shifter_new(pool, system),
                             rewriter_new(pool, system->circuit, instantiate_input, unrolling),
                             pool_table(pool, NULL, NULL),
                             pool_table(pool, NULL, NULL),
                             start,
                             NO_LIT,
                             0};
    if (start != LIT_TRUE)
        record_units(unrolling, start);
    Lit first = start == LIT_TRUE
                    ? system->state
                    : instantiate(unrolling, circuit_and(system->circuit, start, system->state));
    encode_variables(unrolling, PER_PATH, 0);
    encode_variables(unrolling, PER_STATE, 0);
    encoder_require(unrolling->encoder, LIT_TRUE, first);
    return unrolling;
}

void unrolling_extend_if(Unrolling *unrolling, Lit guard) {
    const System *system = unrolling->system;
    if (unrolling->transition == NO_LIT)
        unrolling->transition = circuit_and(system->circuit, system_transition(system),
                                            shift(unrolling->shifter, system->state, 1));
    g_assert(guard == LIT_TRUE || unrolling->start == LIT_TRUE);
    Lit step = unrolling->length == 0 && unrolling->start == LIT_TRUE
                   ? unrolling->transition
                   : instantiate(unrolling, unrolling->transition);
    encode_variables(unrolling, PER_EVENT, unrolling->length);
    tie_attributes(unrolling, unrolling->length++);
    encode_variables(unrolling, PER_STATE, unrolling->length);
    encoder_require(unrolling->encoder, guard, step);
}

Lit unrolling_guard(Unrolling *unrolling, Lit condition) {
    Lit guard = sat_variable(unrolling->encoder->sat);
    encoder_require(unrolling->encoder, guard, condition);
    return guard;
}

Outcome unrolling_solve_once(Unrolling *unrolling, Lit condition, Work *work) {
    if (condition == LIT_FALSE)
        return OUTCOME_NONE;
    Sat *sat = unrolling->encoder->sat;
    Lit guard = unrolling_guard(unrolling, condition);
    sat_assume(sat, guard);
    Outcome outcome = sat_solve(sat, work);
    SAT_CLAUSE(sat, lit_not(guard));
    return outcome;
}

uint32_t unrolling_position(Unrolling *unrolling, Var variable, uint32_t step) {
    g_assert(step <= unrolling->length);
    uint32_t position = variable.size - 1;
    while (position > 0 &&
           !encoder_holds(unrolling->encoder, var_lit(unrolling->system, variable, position, step)))
        position--;
    return position;
}

static bool exists_at(const Unrolling *unrolling, Var variable, uint32_t step) {
    return variable.constant != NO_INDEX &&
           (variable.lifetime != PER_EVENT || step < unrolling->length);
}

Trace *unrolling_trace(Unrolling *unrolling, Pool *pool) {
    const System *system = unrolling->system;
    Trace *trace = trace_new(pool, system->theory->signature, unrolling->length);
    FOR_INDEX (step, trace->length + 1) {
        FOR_VALUE (Var, variable, system->variables) {
            if (exists_at(unrolling, variable, step))
                trace_step(trace, step)[variable.constant] =
                    unrolling_position(unrolling, variable, step);
        }
    }
    return trace;
}

void unrolling_exclude(Unrolling *unrolling, Lit guard, const Trace *trace) {
    g_assert(trace->length == unrolling->length);
    const System *system = unrolling->system;
    g_autoptr(GArray) clause = indices_new();
    indices_add(clause, lit_not(guard));
    FOR_INDEX (step, trace->length + 1) {
        FOR_VALUE (Var, variable, system->variables) {
            if (!exists_at(unrolling, variable, step))
                continue;
            Lit value = var_lit(system, variable, trace_step(trace, step)[variable.constant], step);
            indices_add(clause, lit_not(encode(unrolling->encoder, value)));
        }
    }
    encoder_add_clause(unrolling->encoder, clause);
}

void unrolling_exclude_shown(Unrolling *unrolling, Lit guard, Trace *trace) {
    g_assert(trace->length == unrolling->length);
    const System *system = unrolling->system;
    const Signature *signature = system->theory->signature;
    system_complete_trace(system, trace);
    g_autoptr(GArray) clause = indices_new();
    indices_add(clause, lit_not(guard));
    FOR_INDEX (step, trace->length + 1) {
        FOR_INDEX (constant, trace->width) {
            if (!system->theory->description->display.shown[constant] ||
                (step == trace->length && kind_is_action(constant_kind(signature, constant))))
                continue;
            uint32_t atom = constant_atom(signature, constant, trace_step(trace, step)[constant]);
            Lit value = shift(unrolling->shifter, system->meaning[atom], step);
            indices_add(clause, lit_not(encode(unrolling->encoder, value)));
        }
    }
    encoder_add_clause(unrolling->encoder, clause);
}

// The solver's literals for "this action does not occur", split by whether that is so in the trace.
static void partition_actions(Unrolling *unrolling, const Trace *trace, GArray *absent,
                              GArray *present) {
    const System *system = unrolling->system;
    FOR_VALUE (Var, variable, system->variables) {
        uint32_t null_value = var_null(system, variable);
        if (null_value == NO_INDEX)
            continue;
        FOR_INDEX (step, trace->length)
            indices_add(trace_step(trace, step)[variable.constant] == null_value ? absent : present,
                        encode(unrolling->encoder, var_lit(system, variable, null_value, step)));
    }
}

Trace *unrolling_simplify(Unrolling *unrolling, Pool *pool, Lit guard, Trace *trace) {
    g_assert(trace->length == unrolling->length);
    Sat *sat = unrolling->encoder->sat;
    Work work = {.allowance = SIMPLIFYING_WORK};
    g_autoptr(GArray) absent = indices_new();
    g_autoptr(GArray) present = indices_new();
    partition_actions(unrolling, trace, absent, present);
    while (present->len > 0 && !work.stopped) {
        FOR_VALUE (Lit, lit, absent)
            SAT_CLAUSE(sat, lit_not(guard), lit);
        Lit fewer = sat_variable(sat);
        indices_add(present, lit_not(fewer));
        encoder_add_clause(unrolling->encoder, present);
        sat_assume(sat, guard);
        sat_assume(sat, fewer);
        if (sat_solve(sat, &work) != OUTCOME_FOUND)
            break;
        trace = unrolling_trace(unrolling, pool);
        absent->len = present->len = 0;
        partition_actions(unrolling, trace, absent, present);
    }
    return trace;
}
