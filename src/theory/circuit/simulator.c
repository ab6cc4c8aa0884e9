#include "theory/circuit/simulator.h"

enum { WORD = 64, NAMED = 2 };

Simulator *simulator_new(Pool *pool, Circuit *circuit, const GArray *first_atoms,
                         uint32_t atom_count) {
    Simulator *simulator = POOL_INIT(pool, Simulator, .pool = pool, .first_atoms = first_atoms,
                                     .atom_count = atom_count, .cone = cone_new(pool, circuit),
                                     .named = pool_array(pool, sizeof(uint32_t)),
                                     .watches = pool_array(pool, sizeof(SimulatorWatch)),
                                     .flips = pool_array(pool, sizeof(uint32_t)));
    // SimulatorCell 0 is the constant, so 0 can mean "no cell" for an input.
    simulator_add_root(simulator, LIT_FALSE);
    return simulator;
}

void simulator_add_root(Simulator *simulator, Lit lit) {
    fold_node(simulator->cone, lit_node(lit));
}

// Until the simulator is started, `next` is the cell that is watched.
void simulator_add_watch(Simulator *simulator, Lit lit, uint32_t key) {
    APPEND(simulator->watches, SimulatorWatch, key, fold_node(simulator->cone, lit_node(lit)),
           lit_negated(lit));
}

// The end of the run in which a gate is listed as a reader of its operand.
static uint32_t *reader_run(Simulator *simulator, Node gate, Lit operand) {
    return &simulator->cells[fold_result(simulator->cone, lit_node(operand))]
                .first_reader[lit_negated(operand) == (gate.kind == NODE_AT_MOST_ONE)];
}

// The position of the operand that guards a gate, or NO_INDEX.
static uint32_t find_guard(const Circuit *circuit, Node gate) {
    if (gate.kind != NODE_AND)
        return NO_INDEX;
    FOR_INDEX (i, gate.count) {
        Lit operand = circuit_operand(circuit, gate, i);
        Node input = circuit_node(circuit, lit_node(operand));
        if (!lit_negated(operand) && input.kind == NODE_INPUT && input.step == NAMED_STEP)
            return i;
    }
    return NO_INDEX;
}

static void link_readers(Simulator *simulator, uint32_t count) {
    const Circuit *circuit = simulator->cone->circuit;
    FOR_INDEX (cell, count) {
        Node node = circuit_node(circuit, indices_at(simulator->cone->visited, cell));
        uint32_t guard = find_guard(circuit, node);
        FOR_INDEX (i, node_operand_count(node))
            *reader_run(simulator, node, circuit_operand(circuit, node, i)) +=
                guard == NO_INDEX || guard == i;
    }
    uint32_t total = 0;
    FOR_INDEX (run, 2 * count + 1)
        total = simulator->cells[run / 2].first_reader[run % 2] += total;
    simulator->readers = POOL_MANY(simulator->pool, uint32_t, total);
    FOR_INDEX (index, count) {
        Node node = circuit_node(circuit, indices_at(simulator->cone->visited, index));
        bool at_most_one = node.kind == NODE_AT_MOST_ONE;
        int32_t deficits = node.kind <= NODE_INPUT ? 1 : -at_most_one;
        uint32_t guard = find_guard(circuit, node);
        simulator->cells[index].is_guarded = guard != NO_INDEX;
        FOR_INDEX (i, node_operand_count(node)) {
            Lit operand = circuit_operand(circuit, node, i);
            if (guard != NO_INDEX && guard != i)
                continue;
            simulator->readers[--*reader_run(simulator, node, operand)] = index;
            deficits += simulator_holds(simulator, operand) == at_most_one;
        }
        if (node.kind == NODE_INPUT && (node.step <= 1 || node.step == NAMED_STEP))
            simulator->input_cells[MIN(node.step, NAMED)][node.atom] = index;
        simulator->deficits[index] = deficits;
        simulator->cells[index].value = deficits <= 0;
    }
}

static inline void make_due(const Simulator *simulator, uint32_t cell) {
    simulator->due[cell / WORD] |= UINT64_C(1) << cell % WORD;
    simulator->due_words[cell / WORD / WORD] |= UINT64_C(1) << cell / WORD % WORD;
}

static void set_cell(Simulator *simulator, uint32_t cell, bool value) {
    if (cell == 0)
        return;
    simulator->deficits[cell] = !value;
    make_due(simulator, cell);
}

void simulator_start(Simulator *simulator, const uint32_t *positions) {
    const GArray *first_atoms = simulator->first_atoms;
    uint32_t count = simulator->cone->visited->len;
    simulator->cells = POOL_MANY(simulator->pool, SimulatorCell, count + 1);
    simulator->deficits = POOL_MANY(simulator->pool, int32_t, count);
    simulator->due = POOL_MANY(simulator->pool, uint64_t, count / WORD + 1);
    simulator->due_word_count = count / WORD / WORD + 1;
    simulator->due_words = POOL_MANY(simulator->pool, uint64_t, simulator->due_word_count);
    FOR_INDEX (kind, NAMED + 1)
        simulator->input_cells[kind] = POOL_MANY(simulator->pool, uint32_t, simulator->atom_count);
    link_readers(simulator, count);
    FOR_INDEX (i, simulator->watches->len) {
        SimulatorWatch *watch = &AT(simulator->watches, SimulatorWatch, i);
        SimulatorCell *cell = &simulator->cells[watch->next];
        watch->next = cell->first_watch;
        cell->first_watch = i + 1;
        if (cell->value != watch->negated)
            indices_add(simulator->flips, 2 * watch->key + 1);
    }
    FOR_INDEX (step, 2) {
        simulator->loaded[step] = POOL_MANY(simulator->pool, uint32_t, first_atoms->len);
        FOR_VALUE (uint32_t, atom, first_atoms)
            set_cell(simulator, simulator->input_cells[step][atom], true);
    }
    FOR_INDEX (variable, first_atoms->len)
        simulator_load(simulator, variable, 0, positions[variable]);
}

void simulator_load(Simulator *simulator, uint32_t variable, uint32_t step, uint32_t position) {
    uint32_t *loaded = &simulator->loaded[step][variable];
    if (*loaded == position)
        return;
    uint32_t first_atom = indices_at(simulator->first_atoms, variable);
    set_cell(simulator, simulator->input_cells[step][first_atom + *loaded], false);
    set_cell(simulator, simulator->input_cells[step][first_atom + position], true);
    *loaded = position;
}

void simulator_set(Simulator *simulator, uint32_t input, bool value) {
    set_cell(simulator, fold_result(simulator->cone, input), value);
}

void simulator_name(Simulator *simulator, const GArray *atoms) {
    FOR_INDEX (i, simulator->named->len)
        set_cell(simulator, indices_at(simulator->named, i), false);
    simulator->named->len = 0;
    FOR_INDEX (i, atoms->len) {
        indices_add(simulator->named, simulator->input_cells[NAMED][indices_at(atoms, i)]);
        set_cell(simulator, indices_at(simulator->named, i), true);
    }
}

static bool operands_hold(const Simulator *simulator, uint32_t cell) {
    const Circuit *circuit = simulator->cone->circuit;
    Node gate = circuit_node(circuit, indices_at(simulator->cone->visited, cell));
    FOR_OPERANDS (operand, circuit, gate) {
        if (!simulator_holds(simulator, operand))
            return false;
    }
    return true;
}

// Only a count that crosses between 0 and 1 can change a gate.
static inline void add_deficits(const Simulator *simulator, uint32_t first, uint32_t end,
                                int32_t change) {
    int32_t *deficits = simulator->deficits;
    const uint32_t *readers = simulator->readers;
    for (size_t i = first; i < end; i++) {
        uint32_t reader = readers[i];
        if (G_UNLIKELY((deficits[reader] += change) == (change > 0)))
            make_due(simulator, reader);
    }
}

static void update(Simulator *simulator, uint32_t index) {
    SimulatorCell *cell = &simulator->cells[index];
    bool value =
        simulator->deficits[index] <= 0 && (!cell->is_guarded || operands_hold(simulator, index));
    if (value == cell->value)
        return;
    cell->value = value;
    uint32_t middle = cell->first_reader[1];
    add_deficits(simulator, cell->first_reader[0], middle, value ? 1 : -1);
    add_deficits(simulator, middle, cell[1].first_reader[0], value ? -1 : 1);
    for (uint32_t next = cell->first_watch; next;) {
        const SimulatorWatch *watch = &AT(simulator->watches, SimulatorWatch, next - 1);
        indices_add(simulator->flips, 2 * watch->key + (value != watch->negated));
        next = watch->next;
    }
}

// The cells are in topological order, so one sweep updates them all.
void simulator_propagate(Simulator *simulator) {
    uint64_t any_due = 0;
    FOR_INDEX (group, simulator->due_word_count)
        any_due |= simulator->due_words[group];
    if (!any_due)
        return;
    FOR_INDEX (i, simulator->named->len) {
        const SimulatorCell *guard = &simulator->cells[indices_at(simulator->named, i)];
        for (uint32_t at = guard->first_reader[1]; at < guard[1].first_reader[0]; at++)
            make_due(simulator, simulator->readers[at]);
    }
    FOR_INDEX (group, simulator->due_word_count) {
        while (simulator->due_words[group]) {
            uint32_t word = group * WORD + (uint32_t)__builtin_ctzll(simulator->due_words[group]);
            while (simulator->due[word]) {
                uint32_t cell = word * WORD + (uint32_t)__builtin_ctzll(simulator->due[word]);
                simulator->due[word] &= simulator->due[word] - 1;
                update(simulator, cell);
            }
            simulator->due_words[group] &= ~(UINT64_C(1) << word % WORD);
        }
    }
}
