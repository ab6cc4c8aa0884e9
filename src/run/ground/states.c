#include "run/ground/states.h"

uint32_t states_position(const States *states, uint32_t row, uint32_t variable) {
    return states->column[variable] ? states_row(states, row)[states->column[variable] - 1]
                                    : states->shared[variable];
}

// Formulas are evaluated in a block of rows at once, with a bit for each.
enum { BLOCK_ROWS = 30, WHOLE_BLOCK = (1 << BLOCK_ROWS) - 1 };

static uint32_t rows_with_atom(const States *states, uint32_t atom) {
    uint32_t variable = system_variable_of(states->system, atom);
    uint32_t position = atom - AT(states->system->variables, Var, variable).first_atom;
    if (!states->column[variable])
        return states->shared[variable] == position ? WHOLE_BLOCK : 0;
    uint32_t first = states->evaluated_block * BLOCK_ROWS;
    uint32_t rows = 0;
    FOR_INDEX (i, MIN(BLOCK_ROWS, states->row_count - first))
        rows |= (uint32_t)(states_position(states, first + i, variable) == position) << i;
    return rows;
}

static uint32_t evaluate(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    if (node.kind <= NODE_INPUT)
        return node.kind == NODE_INPUT ? rows_with_atom(fold->context, node.atom) : 0;
    uint32_t all = WHOLE_BLOCK, some = 0, several = 0;
    FOR_OPERANDS (operand, fold->circuit, node) {
        uint32_t rows =
            fold_result(fold, lit_node(operand)) ^ (lit_negated(operand) ? WHOLE_BLOCK : 0);
        all &= rows;
        several |= some & rows;
        some |= rows;
    }
    return node.kind == NODE_AND ? all : several ^ WHOLE_BLOCK;
}

States *states_new(Pool *pool, const System *system) {
    States *states = POOL_NEW(pool, States);
    *states = (States){.system = system,
                       .shared = POOL_MANY(pool, uint32_t, system->variables->len),
                       .open = pool_array(pool, sizeof(uint32_t)),
                       .rows = g_array_set_size(pool_array(pool, sizeof(uint32_t)), 1),
                       .touched = pool_array(pool, sizeof(uint32_t)),
                       .differences = pool_array(pool, sizeof(Assignment)),
                       .ends = pool_array(pool, sizeof(uint32_t)),
                       .varied = pool_array(pool, sizeof(uint32_t)),
                       .place = POOL_MANY(pool, uint32_t, system->variables->len),
                       .column = POOL_MANY(pool, uint32_t, system->variables->len),
                       .evaluator = fold_new(pool, system->circuit, evaluate, states)};
    return states;
}

void states_begin(States *states) {
    FOR_VALUE (uint32_t, variable, states->varied)
        states->place[variable] = 0;
    states->differences->len = states->ends->len = states->varied->len = 0;
}

void states_differ(States *states, uint32_t variable, uint32_t position) {
    APPEND(states->differences, Assignment, variable, position);
    if (!states->place[variable])
        states->place[variable] = g_array_append_val(states->varied, variable)->len;
}

void states_differ_as_row(States *states, uint32_t row) {
    FOR_INDEX (i, states->open->len)
        states_differ(states, indices_at(states->open, i), states_row(states, row)[i]);
}

void states_end_state(States *states) {
    indices_add(states->ends, states->differences->len);
}

// The collected states as rows over `variables`, sorted and without repeats.
typedef struct {
    GArray *variables;
    uint32_t *cells;
    uint32_t count;
} Table;

static int compare_rows(gconstpointer left, gconstpointer right, gpointer width) {
    FOR_INDEX (i, *(const uint32_t *)width) {
        if (((const uint32_t *)left)[i] != ((const uint32_t *)right)[i])
            return ((const uint32_t *)left)[i] < ((const uint32_t *)right)[i] ? -1 : 1;
    }
    return 0;
}

static Table tabulate(States *states) {
    // With the variables in order, the order of the rows does not depend on how they were reached.
    g_array_sort(states->varied, compare_indices);
    Table table = {g_array_copy(states->varied), NULL, 0};
    uint32_t *place = states->place;
    uint32_t width = table.variables->len;
    FOR_INDEX (i, width)
        place[indices_at(table.variables, i)] = i + 1;
    table.cells = g_new0(uint32_t, (size_t)width * states->ends->len + 1);
    uint32_t next = 0;
    FOR_INDEX (state, states->ends->len) {
        uint32_t *row = table.cells + (size_t)state * width;
        FOR_INDEX (i, width)
            row[i] = states->shared[indices_at(table.variables, i)];
        for (; next < indices_at(states->ends, state); next++)
            row[place[AT(states->differences, Assignment, next).variable] - 1] =
                AT(states->differences, Assignment, next).position;
    }
    if (width > 0)
        g_qsort_with_data(table.cells, (int)states->ends->len, width * sizeof(uint32_t),
                          compare_rows, &width);
    FOR_INDEX (state, states->ends->len) {
        uint32_t *row = table.cells + (size_t)state * width;
        if (state == 0 ||
            compare_rows(row, table.cells + (size_t)(table.count - 1) * width, &width) != 0)
            memmove(table.cells + (size_t)table.count++ * width, row, width * sizeof(uint32_t));
    }
    return table;
}

static void table_free(Table table) {
    g_array_unref(table.variables);
    g_free(table.cells);
}

static void compact(States *states) {
    Table table = tabulate(states);
    states_begin(states);
    FOR_INDEX (state, table.count) {
        FOR_INDEX (i, table.variables->len)
            states_differ(states, indices_at(table.variables, i),
                          table.cells[(size_t)state * table.variables->len + i]);
        states_end_state(states);
    }
    table_free(table);
}

// A state is a row of values, so a wide one counts as several.
bool states_allowed(const States *states, double count, uint32_t width) {
    enum { WIDTH_PER_STATE = 100 };
    double most = (double)states->system->theory->limits->of[LIMIT_STATES];
    return count <= 1 || (count <= most && count * width <= most * WIDTH_PER_STATE);
}

bool states_fit(States *states, uint32_t slack) {
    if (states_allowed(states, (double)states_collected(states) / slack, states->varied->len))
        return true;
    compact(states);
    return states_allowed(states, states_collected(states), states->varied->len);
}

static void commit_table(States *states, Table table) {
    uint32_t width = table.variables->len;
    FOR_INDEX (i, width) {
        uint32_t variable = indices_at(table.variables, i);
        bool agreed = true;
        for (uint32_t state = 1; agreed && state < table.count; state++)
            agreed = table.cells[(size_t)state * width + i] == table.cells[i];
        states->shared[variable] = table.cells[i];
        indices_add(states->touched, variable);
        if (agreed)
            continue;
        indices_add(states->open, variable);
        states->column[variable] = states->open->len;
    }
    states->row_count = table.count;
    states->rows->len = 0;
    FOR_INDEX (state, table.count) {
        FOR_INDEX (i, width) {
            if (states->column[indices_at(table.variables, i)])
                indices_add(states->rows, table.cells[(size_t)state * width + i]);
        }
    }
    table_free(table);
}

void states_commit(States *states) {
    FOR_VALUE (uint32_t, variable, states->open)
        states->column[variable] = 0;
    states->open->len = states->touched->len = 0;
    fold_reset(states->evaluator);
    if (states->ends->len > 1) {
        commit_table(states, tabulate(states));
        return;
    }
    states->row_count = 1;
    FOR_VALUE (Assignment, difference, states->differences) {
        states->shared[difference.variable] = difference.position;
        indices_add(states->touched, difference.variable);
    }
}

void states_load_row(const States *states, uint32_t row, Simulator *simulator) {
    FOR_INDEX (i, states->open->len)
        simulator_load(simulator, indices_at(states->open, i), 0, states_row(states, row)[i]);
}

void states_load_touched(const States *states, Simulator *simulator) {
    FOR_VALUE (uint32_t, variable, states->touched)
        simulator_load(simulator, variable, 0, states->shared[variable]);
}

bool states_satisfy(States *states, uint32_t row, Lit lit) {
    if (row / BLOCK_ROWS != states->evaluated_block)
        fold_reset(states->evaluator);
    states->evaluated_block = row / BLOCK_ROWS;
    return (fold_node(states->evaluator, lit_node(lit)) >> row % BLOCK_ROWS & 1) !=
           lit_negated(lit);
}

Truth states_truth(States *states, Lit lit) {
    bool first = states_satisfy(states, 0, lit);
    for (uint32_t row = 1; row < states->row_count; row++) {
        if (states_satisfy(states, row, lit) != first)
            return TRUTH_OPEN;
    }
    return first ? TRUTH_TRUE : TRUTH_FALSE;
}

Trace *states_trace(const States *states, uint32_t row, Pool *pool) {
    Trace *trace = trace_new(pool, states->system->theory->signature, 0);
    FOR_INDEX (variable, states->system->variables->len)
        trace->positions[system_variable(states->system, variable).constant] =
            states_position(states, row, variable);
    system_complete_trace(states->system, trace);
    return trace;
}
