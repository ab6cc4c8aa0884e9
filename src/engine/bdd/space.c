// Lays out the BDD variables, and converts between circuits, BDDs and states.
#include "engine/bdd/space.h"

#include "engine/bdd/tuning.h"
#include "engine/bdd/variable_order.h"
#include "engine/sat.h"

static uint32_t bit_of(Bits bits, uint32_t significance, uint32_t step) {
    return bits.first + (bits.width - 1 - significance) * bits.stride +
           (bits.stride > 1 ? step : 0);
}

Bdd space_value(Space *space, uint32_t variable, uint32_t position, uint32_t step) {
    g_assert(position < system_variable(space->system, variable).size);
    g_assert(step <= 1);
    Diagrams *diagrams = space->diagrams;
    Bits bits = space->bits[variable];
    uint32_t scope = dd_scope(diagrams);
    Bdd value = BDD_FULL;
    FOR_INDEX (i, bits.width)
        value =
            dd_and(diagrams, value, dd_literal(diagrams, bit_of(bits, i, step), position >> i & 1));
    return dd_keep(diagrams, scope, value);
}

uint32_t space_decode(const Space *space, uint32_t variable, const bool *values, uint32_t step) {
    uint32_t position = 0;
    FOR_INDEX (i, space->bits[variable].width)
        position |= (uint32_t)values[bit_of(space->bits[variable], i, step)] << i;
    return position;
}

void space_add_bits(const Space *space, uint32_t variable, uint32_t step, GArray *bits) {
    FOR_INDEX (i, space->bits[variable].width)
        indices_add(bits, bit_of(space->bits[variable], i, step));
}

bool *space_mark_bits(const Space *space, const GArray *bits) {
    bool *marked = g_new0(bool, space->diagrams->variable_count + 1);
    FOR_VALUE (uint32_t, bit, bits)
        marked[bit] = true;
    return marked;
}

bool *space_mark_events(const Space *space, const GArray *bits) {
    g_autoptr(GArray) all = bits ? g_array_copy((GArray *)bits) : indices_new();
    FOR_VALUE (uint32_t, variable, space->order) {
        if (system_variable(space->system, variable).lifetime == PER_EVENT)
            space_add_bits(space, variable, 0, all);
    }
    return space_mark_bits(space, all);
}

Bdd space_cube(Space *space, const bool *marked) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd cube = BDD_FULL;
    for (uint32_t bit = diagrams->variable_count; bit-- > 0;)
        cube = marked[bit] ? dd_and(diagrams, cube, dd_literal(diagrams, bit, true)) : cube;
    return dd_keep(diagrams, scope, cube);
}

Bdd space_cube_of(Space *space, const GArray *bits) {
    g_autofree bool *marked = space_mark_bits(space, bits);
    return space_cube(space, marked);
}

Bdd space_state(Space *space, const uint32_t *positions) {
    uint32_t scope = dd_scope(space->diagrams);
    Bdd state = BDD_FULL;
    for (uint32_t i = space->order->len; i-- > 0;) {
        uint32_t variable = indices_at(space->order, i);
        if (system_variable(space->system, variable).lifetime != PER_EVENT)
            state = dd_and(space->diagrams, state,
                           space_value(space, variable, positions[variable], 0));
    }
    return dd_keep(space->diagrams, scope, state);
}

void space_pick(Space *space, Bdd set, uint32_t *positions) {
    g_autofree bool *values = g_new(bool, space->diagrams->variable_count + 1);
    dd_least(space->diagrams, set, values);
    FOR_INDEX (variable, space->system->variables->len)
        positions[variable] = space_decode(space, variable, values, 0);
}

// Combines the operands as a balanced tree, so that no large result is combined many times.
static Bdd combine(Diagrams *diagrams, GArray *operands, Bdd (*join)(Diagrams *, Bdd, Bdd),
                   Bdd neutral) {
    uint32_t scope = dd_scope(diagrams);
    Bdd *list = (Bdd *)operands->data;
    uint32_t count = operands->len;
    for (; count > 1; count = (count + 1) / 2) {
        FOR_INDEX (i, (count + 1) / 2)
            list[i] = 2 * i + 1 < count ? join(diagrams, list[(size_t)2 * i], list[2 * i + 1])
                                        : list[(size_t)2 * i];
        dd_leave(diagrams, scope, list, (count + 1) / 2);
    }
    return count ? list[0] : neutral;
}

static Bdd lit_set(Space *space, Lit lit) {
    uint32_t set = fold_node(space->gates, lit_node(lit));
    if (space_stopped(space))
        return BDD_EMPTY;
    return lit_negated(lit) ? dd_not(space->diagrams, (Bdd)set) : (Bdd)set;
}

// BuDDy has no complement edges, so the negated operands are joined first and subtracted once.
static Bdd and_set(Space *space, Node node) {
    Diagrams *diagrams = space->diagrams;
    g_autoptr(GArray) positive = ARRAY_OF(Bdd);
    g_autoptr(GArray) negative = ARRAY_OF(Bdd);
    FOR_OPERANDS (operand, space->system->circuit, node) {
        Bdd set = (Bdd)fold_result(space->gates, lit_node(operand));
        g_array_append_val(lit_negated(operand) ? negative : positive, set);
    }
    Bdd excluded = combine(diagrams, negative, dd_or, BDD_EMPTY);
    return dd_minus(diagrams, combine(diagrams, positive, dd_and, BDD_FULL), excluded);
}

static Bdd at_most_one_set(Space *space, Node node) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd at_least[] = {BDD_EMPTY, BDD_EMPTY}; // one, and two
    for (uint32_t i = node.count; i-- > 0;) {
        Bdd operand = lit_set(space, circuit_operand(space->system->circuit, node, i));
        at_least[1] = dd_or(diagrams, at_least[1], dd_and(diagrams, at_least[0], operand));
        at_least[0] = dd_or(diagrams, at_least[0], operand);
        dd_leave(diagrams, scope, at_least, 2);
    }
    return dd_not(diagrams, at_least[1]);
}

static uint32_t node_set(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    Space *space = fold->context;
    uint32_t scope = dd_scope(space->diagrams);
    Bdd set = BDD_EMPTY;
    if (node.kind == NODE_INPUT) {
        uint32_t variable = system_variable_of(space->system, node.atom);
        g_assert(!space->partition.is_split[variable]);
        set =
            space_value(space, variable,
                        node.atom - system_variable(space->system, variable).first_atom, node.step);
    } else if (node.kind != NODE_FALSE) {
        set = node.kind == NODE_AND ? and_set(space, node) : at_most_one_set(space, node);
    }
    dd_pin(space->diagrams, set);
    dd_leave(space->diagrams, scope, NULL, 0);
    fold->abandoned = space_stopped(space);
    return (uint32_t)set;
}

// As lit_set, but a gate's BDD is held only in the caller's scope.
static Bdd passing_set(Space *space, Lit lit) {
    Node node = circuit_node(space->system->circuit, lit_node(lit));
    if (node.kind != NODE_AND)
        return lit_set(space, lit);
    FOR_OPERANDS (operand, space->system->circuit, node) {
        if (fold_node(space->gates, lit_node(operand)) == NO_INDEX)
            return BDD_EMPTY;
    }
    Bdd set = and_set(space, node);
    return lit_negated(lit) ? dd_not(space->diagrams, set) : set;
}

// Removes the atoms from `conjuncts`, and returns their conjunction. Adding them to the result one
// at a time would be quadratic.
static Bdd take_atoms(Space *space, GArray *conjuncts) {
    g_autoptr(GArray) atoms = ARRAY_OF(Bdd);
    uint32_t others = 0;
    FOR_INDEX (i, conjuncts->len) {
        Lit conjunct = indices_at(conjuncts, i);
        if (circuit_node(space->system->circuit, lit_node(conjunct)).kind != NODE_INPUT) {
            AT(conjuncts, Lit, others++) = conjunct;
            continue;
        }
        Bdd atom = lit_set(space, conjunct);
        g_array_append_val(atoms, atom);
    }
    conjuncts->len = others;
    return combine(space->diagrams, atoms, dd_and, BDD_FULL);
}

bool space_count_round(Space *space, int64_t *rounds) {
    if (!space_stopped(space) && ++*rounds > space_most_rounds(space))
        space->is_too_deep = space->diagrams->stopped = true;
    return !space_stopped(space);
}

const char *space_obstacle(Pool *pool, const Space *space) {
    if (space->diagrams->variable_count > MOST_BDD_VARIABLES)
        return pool_printf(pool, "it takes %u BDD variables, and the BDD engine has at most %d",
                           space->diagrams->variable_count, MOST_BDD_VARIABLES);
    Limit limit = space->is_too_deep               ? LIMIT_ROUNDS
                  : space->diagrams->work->stopped ? LIMIT_WORK
                                                   : LIMIT_NODES;
    return pool_adopt(pool, limit_advice(space->system->theory->limits, limit), g_free);
}

Bdd space_set(Space *space, Lit lit) {
    return space_set_within(space, lit, BDD_FULL);
}

Bdd space_set_within(Space *space, Lit lit, Bdd within) {
    Diagrams *diagrams = space->diagrams;
    g_autoptr(GArray) conjuncts = circuit_conjuncts(space->system->circuit, lit);
    uint32_t scope = dd_scope(diagrams);

    g_array_sort(conjuncts, compare_indices);
    within = dd_and(diagrams, within, take_atoms(space, conjuncts));
    for (uint32_t i = 0; i < conjuncts->len && within != BDD_EMPTY; i++) {
        Lit conjunct = indices_at(conjuncts, i);
        Bdd set = conjuncts->len > MOST_KEPT_CONJUNCTS ? passing_set(space, conjunct)
                                                       : lit_set(space, conjunct);
        within = dd_keep(diagrams, scope, dd_and(diagrams, within, set));
    }
    return within;
}

// The condition that a bit is set in the code of a variable's value.
static Lit bit_circuit(const System *system, Var variable, uint32_t significance) {
    uint32_t opened = gate_open(system->circuit);
    FOR_INDEX (position, variable.size) {
        if (position >> significance & 1)
            gate_add(system->circuit, var_lit(system, variable, position, 0));
    }
    return gate_close_or(system->circuit, opened);
}

static Lit node_circuit(Circuit *circuit, const Lit *bits, GHashTable *known, Bdd set) {

    if (set == BDD_EMPTY || set == BDD_FULL)
        return set == BDD_FULL ? LIT_TRUE : LIT_FALSE;
    if (index_map_get(known, (uint64_t)set) != NO_INDEX)
        return index_map_get(known, (uint64_t)set);
    BddNode node = dd_node(set);
    Lit low = circuit_and(circuit, lit_not(bits[node.variable]),
                          node_circuit(circuit, bits, known, node.low));
    Lit high =
        circuit_and(circuit, bits[node.variable], node_circuit(circuit, bits, known, node.high));
    Lit either = circuit_or(circuit, low, high);
    index_map_set(known, (uint64_t)set, either);
    return either;
}

Lit space_circuit(Space *space, Bdd set) {
    g_autofree Lit *lits = g_new0(Lit, space->diagrams->variable_count + 1);
    FOR_VALUE (uint32_t, index, space->order) {
        FOR_INDEX (bit, space->bits[index].width)
            lits[bit_of(space->bits[index], bit, 0)] =
                bit_circuit(space->system, system_variable(space->system, index), bit);
    }
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    return node_circuit(space->system->circuit, lits, known, set);
}

Bdd space_valid_codes(Space *space, uint32_t variable, uint32_t step) {
    Diagrams *diagrams = space->diagrams;
    uint32_t last = system_variable(space->system, variable).size - 1;
    Bdd in_range = BDD_FULL;
    FOR_INDEX (bit, space->bits[variable].width)
        in_range = (last >> bit & 1 ? dd_or : dd_and)(
            diagrams, in_range,
            dd_literal(diagrams, bit_of(space->bits[variable], bit, step), false));
    return in_range;
}

// The conjunction of space_valid_codes over the actions, or over the other variables.
static Bdd valid_codes(Space *space, bool of_events) {
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    Bdd valid = BDD_FULL;
    for (uint32_t i = space->order->len; i-- > 0;) {
        uint32_t index = indices_at(space->order, i);
        Var variable = system_variable(space->system, index);
        if ((variable.lifetime == PER_EVENT) != of_events)
            continue;
        valid =
            dd_keep(diagrams, scope, dd_and(diagrams, valid, space_valid_codes(space, index, 0)));
    }
    return valid;
}

// Leaving them out spares the work of building their BDDs.
static const System *without_redundant_constraints(Pool *pool, const System *system, Solver solver,
                                                   Work *work) {
    Work own = {.allowance = REDUNDANCY_WORK};
    System *copy = POOL_COPY(pool, system);
    copy->state = essential_constraints(system, small_constraints(system), LIT_TRUE, solver, &own);
    work_spend(work, own.spent);
    return copy;
}

// Returns the number of BDD variables.
static uint32_t lay_out_bits(Space *space) {
    g_autoptr(GArray) numbers = interleaved_numbers(space->system);
    uint32_t total = 0;
    FOR_VALUE (uint32_t, index, space->order) {
        Var variable = system_variable(space->system, index);
        Bits bits = space->bits[index] =
            (Bits){total, g_bit_storage(variable.size - 1), variable.lifetime == PER_STATE ? 2 : 1};
        if (!g_array_binary_search(numbers, &index, compare_indices, NULL))
            total += bits.width * bits.stride;
    }
    uint32_t widest = 0;
    FOR_VALUE (uint32_t, index, numbers)
        widest = MAX(widest, space->bits[index].width);
    FOR_INDEX (i, numbers->len) {
        Bits *bits = &space->bits[indices_at(numbers, i)];
        bits->stride = 2 * numbers->len;
        bits->first = total + (widest - bits->width) * bits->stride + 2 * i;
    }
    return total + widest * 2 * numbers->len;
}

Space *space_new(Pool *pool, const System *system, Solver solver, Work *work) {
    system = without_redundant_constraints(pool, system, solver, work);

    Space *space = POOL_NEW(pool, Space);
    *space = (Space){.pool = pool,
                     .system = system,
                     .solver = solver,
                     .partition = partition_transitions(pool, system, solver, work),
                     .bits = POOL_MANY(pool, Bits, system->variables->len),
                     .gates = fold_new(pool, system->circuit, node_set, space),
                     .changes = pool_table(pool, g_bytes_hash, g_bytes_equal),
                     .parts = pool_table(pool, NULL, NULL),
                     .minimised_parts = pool_table(pool, g_bytes_hash, g_bytes_equal),
                     .group_parts = pool_array(pool, sizeof(Bdd)),
                     .relations = pool_table(pool, NULL, NULL)};
    space->order = order_variables(pool, system, &space->partition, work);
    g_autoptr(GArray) current = indices_new();
    g_autoptr(GArray) next = indices_new();
    uint32_t total = lay_out_bits(space);
    FOR_VALUE (uint32_t, index, space->order) {
        Var variable = system_variable(system, index);
        *(variable.lifetime == PER_EVENT ? &space->event_width : &space->state_width) +=
            space->bits[index].width;
        if (variable.lifetime == PER_STATE) {
            space_add_bits(space, index, 0, current);
            space_add_bits(space, index, 1, next);
        }
    }
    Diagrams *diagrams = space->diagrams = diagrams_new(pool, work, total, system->theory->limits,
                                                        system->theory->diagnostics->output);
    diagrams->stopped |= work->stopped;
    space->to_current = dd_renaming(diagrams, next, current);
    space->events = valid_codes(space, true);
    space->codes = valid_codes(space, false);
    space->successor_constraint = space->states =
        space_set_within(space, system->state, space->codes);
    return space;
}
