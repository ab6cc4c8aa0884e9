#include "run/ground/open_part.h"

struct Residual {
    GArray *conditions; // the conjuncts of validity that the open part feeds
    GArray *settled;    // the others
    GArray *frontier;   // the nodes that it does not feed, but that a gate which it feeds reads
    Fold *is_fed;
    Fold *rewriter;
    bool *is_open[2]; // by step and variable
    const System *system;
    const NextState *next_state;
    Simulator *simulator;
    Solver solver;
};

static uint32_t find_fed(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    Residual *residual = fold->context;
    if (node.kind == NODE_INPUT)
        return node.step != NAMED_STEP &&
               residual->is_open[node.step][system_variable_of(residual->system, node.atom)];
    bool fed = false;
    FOR_OPERANDS (operand, fold->circuit, node)
        fed |= fold_result(fold, lit_node(operand));
    if (!fed)
        return false;
    FOR_INDEX (i, node.count) {
        uint32_t operand = lit_node(circuit_operand(fold->circuit, node, i));
        if (!fold_result(fold, operand))
            indices_add(residual->frontier, operand);
    }
    return true;
}

Residual *residual_new(Pool *pool, const System *system, const NextState *next_state,
                       Simulator *simulator, Solver solver) {
    Residual *residual = POOL_NEW(pool, Residual);
    *residual = (Residual){pool_array(pool, sizeof(Lit)),
                           pool_array(pool, sizeof(Lit)),
                           pool_array(pool, sizeof(uint32_t)),
                           fold_new(pool, system->circuit, find_fed, residual),
                           rewriter_new(pool, system->circuit, keep_input, NULL),
                           {POOL_MANY(pool, bool, system->variables->len),
                            POOL_MANY(pool, bool, system->variables->len)},
                           system,
                           next_state,
                           simulator,
                           solver};
    FOR_VALUE (OpenPart, part, residual->next_state->open)
        residual->is_open[part.step][part.variable] = true;
    g_autoptr(GArray) conjuncts = circuit_conjuncts(system->circuit, residual->next_state->valid);
    FOR_VALUE (Lit, conjunct, conjuncts)
        indices_add(fold_node(residual->is_fed, lit_node(conjunct)) ? residual->conditions
                                                                    : residual->settled,
                    conjunct);
    return residual;
}

// The condition on the open part, in the state and event that the simulator holds.
static Lit residual_condition(Residual *residual, const GArray *atoms) {
    g_autoptr(GArray) conditions = g_array_copy(residual->conditions);
    bool possible = true;
    FOR_VALUE (uint32_t, atom, atoms) {
        Lit named = residual->next_state->outcome[atom];
        if (fold_node(residual->is_fed, lit_node(named)))
            indices_add(conditions, named);
        else
            possible &= simulator_holds(residual->simulator, named);
    }
    FOR_VALUE (Lit, condition, residual->settled)
        possible = possible && simulator_holds(residual->simulator, condition);
    if (!possible)
        return LIT_FALSE;
    fold_reset(residual->rewriter);
    FOR_VALUE (uint32_t, node, residual->frontier)
        fold_set(residual->rewriter, node,
                 simulator_holds(residual->simulator, lit_of_node(node)) ? LIT_TRUE : LIT_FALSE);
    FOR_INDEX (i, conditions->len)
        AT(conditions, Lit, i) = fold_lit(residual->rewriter, indices_at(conditions, i));
    return circuit_all(residual->system->circuit, conditions);
}

// Loads the model into the simulator, and rules it out.
static void take_model(const Residual *residual, Encoder *encoder) {
    g_autoptr(GArray) other = indices_new();
    FOR_VALUE (OpenPart, part, residual->next_state->open) {
        const Lit *values = residual->next_state->outcome +
                            system_variable(residual->system, part.variable).first_atom;
        uint32_t position = 0;
        while (!encoder_holds(encoder, values[position]))
            position++;
        simulator_load(residual->simulator, part.variable, part.step, position);
        indices_add(other, lit_not(encode(encoder, values[position])));
    }
    encoder_add_clause(encoder, other);
}

void residual_solve(Residual *residual, const GArray *named, Work *work, ModelVisitor *visit,
                    void *context) {
    Circuit *circuit = residual->system->circuit;
    simulator_propagate(residual->simulator);
    uint32_t size = circuit_size(circuit);
    Lit condition = residual_condition(residual, named);
    if (condition != LIT_FALSE) {
        g_autoptr(Pool) scratch = pool_new();
        Encoder *encoder = encoder_new(scratch, circuit, residual->solver);
        FOR_VALUE (OpenPart, part, residual->next_state->open) {
            Var variable = system_variable(residual->system, part.variable);
            g_autoptr(GArray) values = g_array_append_vals(
                indices_new(), residual->next_state->outcome + variable.first_atom, variable.size);
            encoder_require_one(encoder, values);
        }
        encoder_require(encoder, LIT_TRUE, condition);
        while (sat_solve(encoder->sat, work) == OUTCOME_FOUND) {
            take_model(residual, encoder);
            if (!visit(context))
                break;
        }
    }
    circuit_truncate(circuit, size);
}
