// What is left of the transition once the state and the event are known: the gates that the open
// part feeds. Only these go to the solver.
#include "run/stepper.h"
#include "theory/solver.h"

struct Residue {
    GArray *conditions; // the conjuncts of validity that the open part feeds
    GArray *settled;    // the others
    GArray *frontier;   // the nodes that it does not feed, but that a gate which it feeds reads
    Fold *is_fed;
    Fold *rewriter;
    bool *is_open[2]; // by step and variable
    const System *system;
};

static uint32_t find_fed(Fold *fold, uint32_t index, Node node) {
    Residue *residue = fold->context;
    (void)index;
    if (node.kind == NODE_INPUT)
        return node.step != NAMED_STEP &&
               residue->is_open[node.step][system_variable_of(residue->system, node.atom)];
    bool fed = false;
    FOR_INDEX (i, node_operand_count(node))
        fed |= fold_result(fold, lit_node(circuit_operand(fold->circuit, node, i)));
    FOR_INDEX (i, fed ? node_operand_count(node) : 0) {
        uint32_t operand = lit_node(circuit_operand(fold->circuit, node, i));
        if (!fold_result(fold, operand))
            indices_add(residue->frontier, operand);
    }
    return fed;
}

static Residue *residue_new(const Stepper *stepper) {
    Pool *pool = stepper->pool;
    const System *system = stepper->system;
    Residue *residue = POOL_NEW(pool, Residue);
    *residue = (Residue){pool_array(pool, sizeof(Lit)),
                         pool_array(pool, sizeof(Lit)),
                         pool_array(pool, sizeof(uint32_t)),
                         fold_new(pool, system->circuit, find_fed, residue),
                         rewriter_new(pool, system->circuit, keep_input, NULL),
                         {POOL_MANY(pool, bool, system->variables->len),
                          POOL_MANY(pool, bool, system->variables->len)},
                         system};
    FOR_INDEX (i, stepper->machine->open->len) {
        OpenPart part = AT(stepper->machine->open, OpenPart, i);
        residue->is_open[part.step][part.variable] = true;
    }
    g_autoptr(GArray) conjuncts = indices_new();
    circuit_add_conjuncts(system->circuit, stepper->machine->valid, conjuncts);
    FOR_INDEX (i, conjuncts->len) {
        Lit conjunct = indices_at(conjuncts, i);
        indices_add(fold_node(residue->is_fed, lit_node(conjunct)) ? residue->conditions
                                                                   : residue->settled,
                    conjunct);
    }
    return residue;
}

// The condition on the open part, in the state and event that the net holds.
static Lit residual_condition(const Stepper *stepper) {
    Residue *residue = stepper->residue;
    Circuit *circuit = stepper->system->circuit;
    g_autoptr(GArray) conditions = g_array_copy(residue->conditions);
    bool possible = true;
    FOR_INDEX (i, stepper->named->len) {
        Lit named = stepper->machine->outcome[indices_at(stepper->named, i)];
        if (fold_node(residue->is_fed, lit_node(named)))
            indices_add(conditions, named);
        else
            possible &= simulator_holds(stepper->simulator, named);
    }
    FOR_INDEX (i, residue->settled->len)
        possible = possible && simulator_holds(stepper->simulator, indices_at(residue->settled, i));
    if (!possible)
        return LIT_FALSE;
    fold_reset(residue->rewriter);
    FOR_INDEX (i, residue->frontier->len) {
        uint32_t node = indices_at(residue->frontier, i);
        fold_set(residue->rewriter, node,
                 simulator_holds(stepper->simulator, lit_of_node(node)) ? LIT_TRUE : LIT_FALSE);
    }
    FOR_INDEX (i, conditions->len)
        AT(conditions, Lit, i) = fold_lit(residue->rewriter, indices_at(conditions, i));
    return circuit_all(circuit, conditions);
}

// Loads the model into the net, and rules it out.
static void take_model(Stepper *stepper, Encoder *encoder) {
    g_autoptr(GArray) other = indices_new();
    FOR_INDEX (i, stepper->machine->open->len) {
        OpenPart part = AT(stepper->machine->open, OpenPart, i);
        const Lit *values =
            stepper->machine->outcome + system_variable(stepper->system, part.variable).first_atom;
        uint32_t position = 0;
        while (!encoder_holds(encoder, values[position]))
            position++;
        simulator_load(stepper->simulator, part.variable, part.step, position);
        indices_add(other, lit_not(encode(encoder, values[position])));
    }
    encoder_add_clause(encoder, other);
}

void residue_solve(Stepper *stepper, uint32_t row) {
    Circuit *circuit = stepper->system->circuit;
    stepper->residue = stepper->residue ? stepper->residue : residue_new(stepper);
    simulator_propagate(stepper->simulator);
    uint32_t size = circuit_size(circuit);
    Lit condition = residual_condition(stepper);
    if (condition != LIT_FALSE) {
        g_autoptr(Pool) scratch = pool_new();
        Encoder *encoder = encoder_new(scratch, circuit, stepper->solver);
        FOR_INDEX (i, stepper->machine->open->len) {
            Var variable =
                system_variable(stepper->system, AT(stepper->machine->open, OpenPart, i).variable);
            g_autoptr(GArray) values = g_array_append_vals(
                indices_new(), stepper->machine->outcome + variable.first_atom, variable.size);
            encoder_require_one(encoder, values);
        }
        encoder_require(encoder, LIT_TRUE, condition);
        for (bool first = true;
             !stepper->too_open && sat_solve(encoder->sat, &stepper->work) == OUTCOME_FOUND;
             first = false) {
            // Each outcome costs as much as the open part is large, however little it changes.
            stepper->effort += first ? 0 : stepper->machine->open->len;
            take_model(stepper, encoder);
            stepper_record(stepper, row);
        }
        stepper->too_open |= stepper->work.stopped;
    }
    circuit_truncate(circuit, size);
}
