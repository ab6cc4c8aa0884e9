#include "run/net.h"

enum { WORD = 64, NAMED = 2 };

Net *net_new(Pool *pool, const System *system) {
    Net *net = POOL_NEW(pool, Net);
    *net = (Net){.system = system,
                 .pool = pool,
                 .cone = cone_new(pool, system->circuit),
                 .named = pool_array(pool, sizeof(uint32_t)),
                 .watches = pool_array(pool, sizeof(Watch)),
                 .flips = pool_array(pool, sizeof(uint32_t))};
    // Cell 0 is the constant, so 0 can mean "no cell" for an input.
    net_add_root(net, LIT_FALSE);
    return net;
}

void net_add_root(Net *net, Lit lit) {
    fold_node(net->cone, lit_node(lit));
}

// Until the net is started, `next` is the cell that is watched.
void net_add_watch(Net *net, Lit lit, uint32_t key) {
    Watch watch = {key, fold_node(net->cone, lit_node(lit)), lit_negated(lit)};
    g_array_append_val(net->watches, watch);
}

// The end of the run in which a gate is listed as a reader of its operand.
static uint32_t *reader_run(Net *net, Node gate, Lit operand) {
    return &net->cells[fold_result(net->cone, lit_node(operand))]
                .first_reader[lit_negated(operand) == (gate.kind == NODE_AT_MOST_ONE)];
}

// The position of the operand that guards a gate, or NO_INDEX.
static uint32_t find_guard(const Circuit *circuit, Node gate) {
    FOR_INDEX (i, gate.kind == NODE_AND ? gate.count : 0) {
        Lit operand = circuit_operand(circuit, gate, i);
        Node input = circuit_node(circuit, lit_node(operand));
        if (!lit_negated(operand) && input.kind == NODE_INPUT && input.step == NAMED_STEP)
            return i;
    }
    return NO_INDEX;
}

static void link_readers(Net *net, uint32_t count) {
    const Circuit *circuit = net->system->circuit;
    FOR_INDEX (cell, count) {
        Node node = circuit_node(circuit, indices_at(net->cone->visited, cell));
        uint32_t guard = find_guard(circuit, node);
        FOR_INDEX (i, node_operand_count(node))
            *reader_run(net, node, circuit_operand(circuit, node, i)) +=
                guard == NO_INDEX || guard == i;
    }
    uint32_t total = 0;
    FOR_INDEX (run, 2 * count + 1)
        total = net->cells[run / 2].first_reader[run % 2] += total;
    net->readers = POOL_MANY(net->pool, uint32_t, total);
    FOR_INDEX (index, count) {
        Node node = circuit_node(circuit, indices_at(net->cone->visited, index));
        bool at_most_one = node.kind == NODE_AT_MOST_ONE;
        int32_t spoilers = node.kind <= NODE_INPUT ? 1 : -at_most_one;
        uint32_t guard = find_guard(circuit, node);
        net->cells[index].is_guarded = guard != NO_INDEX;
        FOR_INDEX (i, node_operand_count(node)) {
            Lit operand = circuit_operand(circuit, node, i);
            if (guard != NO_INDEX && guard != i)
                continue;
            net->readers[--*reader_run(net, node, operand)] = index;
            spoilers += net_holds(net, operand) == at_most_one;
        }
        if (node.kind == NODE_INPUT)
            net->input_cells[MIN(node.step, NAMED)][node.atom] = index;
        net->spoilers[index] = spoilers;
        net->cells[index].value = spoilers <= 0;
    }
}

static inline void make_due(const Net *net, uint32_t cell) {
    net->due[cell / WORD] |= UINT64_C(1) << cell % WORD;
    net->due_words[cell / WORD / WORD] |= UINT64_C(1) << cell / WORD % WORD;
}

static void set_cell(Net *net, uint32_t cell, bool value) {
    if (cell == 0)
        return;
    net->spoilers[cell] = !value;
    make_due(net, cell);
}

void net_start(Net *net) {
    const System *system = net->system;
    uint32_t count = net->cone->visited->len;
    net->cells = POOL_MANY(net->pool, Cell, count + 1);
    net->spoilers = POOL_MANY(net->pool, int32_t, count);
    net->due = POOL_MANY(net->pool, uint64_t, count / WORD + 1);
    net->due_word_count = count / WORD / WORD + 1;
    net->due_words = POOL_MANY(net->pool, uint64_t, net->due_word_count);
    FOR_INDEX (kind, NAMED + 1)
        net->input_cells[kind] = POOL_MANY(net->pool, uint32_t, system->atom_variables->len);
    link_readers(net, count);
    FOR_INDEX (i, net->watches->len) {
        Watch *watch = &AT(net->watches, Watch, i);
        Cell *cell = &net->cells[watch->next];
        watch->next = cell->first_watch;
        cell->first_watch = i + 1;
        if (cell->value != watch->negated)
            indices_add(net->flips, 2 * watch->key + 1);
    }
    FOR_INDEX (step, 2) {
        net->loaded[step] = POOL_MANY(net->pool, uint32_t, system->variables->len);
        FOR_INDEX (variable, system->variables->len)
            set_cell(net, net->input_cells[step][system_variable(system, variable).first_atom],
                     true);
    }
}

void net_load(Net *net, uint32_t variable, uint32_t step, uint32_t position) {
    uint32_t *loaded = &net->loaded[step][variable];
    if (*loaded == position)
        return;
    uint32_t first_atom = AT(net->system->variables, Var, variable).first_atom;
    set_cell(net, net->input_cells[step][first_atom + *loaded], false);
    set_cell(net, net->input_cells[step][first_atom + position], true);
    *loaded = position;
}

void net_name(Net *net, const GArray *atoms) {
    FOR_INDEX (i, net->named->len)
        set_cell(net, indices_at(net->named, i), false);
    net->named->len = 0;
    FOR_INDEX (i, atoms->len) {
        indices_add(net->named, net->input_cells[NAMED][indices_at(atoms, i)]);
        set_cell(net, indices_at(net->named, i), true);
    }
}

static bool operands_hold(const Net *net, uint32_t cell) {
    const Circuit *circuit = net->system->circuit;
    Node gate = circuit_node(circuit, indices_at(net->cone->visited, cell));
    FOR_INDEX (i, gate.count) {
        if (!net_holds(net, circuit_operand(circuit, gate, i)))
            return false;
    }
    return true;
}

// Only a count that crosses between 0 and 1 can change a gate.
static inline void add_spoilers(const Net *net, uint32_t first, uint32_t end, int32_t change) {
    int32_t *spoilers = net->spoilers;
    const uint32_t *readers = net->readers;
    for (size_t i = first; i < end; i++) {
        uint32_t reader = readers[i];
        if (G_UNLIKELY((spoilers[reader] += change) == (change > 0)))
            make_due(net, reader);
    }
}

static void update(Net *net, uint32_t index) {
    Cell *cell = &net->cells[index];
    bool value = net->spoilers[index] <= 0 && (!cell->is_guarded || operands_hold(net, index));
    if (value == cell->value)
        return;
    cell->value = value;
    uint32_t middle = cell->first_reader[1];
    add_spoilers(net, cell->first_reader[0], middle, value ? 1 : -1);
    add_spoilers(net, middle, cell[1].first_reader[0], value ? -1 : 1);
    for (uint32_t next = cell->first_watch; next;) {
        const Watch *watch = &AT(net->watches, Watch, next - 1);
        indices_add(net->flips, 2 * watch->key + (value != watch->negated));
        next = watch->next;
    }
}

// A gate's readers come after it, so one sweep settles everything.
void net_propagate(Net *net) {
    uint64_t any_due = 0;
    FOR_INDEX (group, net->due_word_count)
        any_due |= net->due_words[group];
    FOR_INDEX (i, any_due ? net->named->len : 0) {
        const Cell *guard = &net->cells[indices_at(net->named, i)];
        for (uint32_t at = guard->first_reader[1]; at < guard[1].first_reader[0]; at++)
            make_due(net, net->readers[at]);
    }
    FOR_INDEX (group, net->due_word_count) {
        while (net->due_words[group]) {
            uint32_t word = group * WORD + (uint32_t)__builtin_ctzll(net->due_words[group]);
            while (net->due[word]) {
                uint32_t cell = word * WORD + (uint32_t)__builtin_ctzll(net->due[word]);
                net->due[word] &= net->due[word] - 1;
                update(net, cell);
            }
            net->due_words[group] &= ~(UINT64_C(1) << word % WORD);
        }
    }
}
