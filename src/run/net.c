#include "run/net.h"

enum { WORD = 64, NAMED = 2 };

Net *net_new(Pool *pool, const System *system) {
    Net *net = POOL_NEW(pool, Net);
    *net = (Net){.system = system,
                 .pool = pool,
                 .cone = cone_new(pool, system->circuit),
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

static void link_readers(Net *net, uint32_t count) {
    const Circuit *circuit = net->system->circuit;
    FOR_INDEX (cell, count) {
        Node node = circuit_node(circuit, indices_at(net->cone->visited, cell));
        FOR_INDEX (i, node_operand_count(node))
            net->cells[fold_result(net->cone, lit_node(circuit_operand(circuit, node, i)))]
                .first_reader++;
    }
    FOR_INDEX (cell, count)
        net->cells[cell + 1].first_reader += net->cells[cell].first_reader;
    net->readers = POOL_MANY(net->pool, Lit, net->cells[count].first_reader);
    FOR_INDEX (index, count) {
        Node node = circuit_node(circuit, indices_at(net->cone->visited, index));
        Cell *cell = &net->cells[index];
        cell->at_most_one = node.kind == NODE_AT_MOST_ONE;
        cell->is_input = node.kind <= NODE_INPUT;
        FOR_INDEX (i, node_operand_count(node)) {
            Lit operand = circuit_operand(circuit, node, i);
            // The sign tells which value of the operand counts toward the tally.
            net->readers[--net->cells[fold_result(net->cone, lit_node(operand))].first_reader] =
                lit_flip(lit_of_node(index), lit_negated(operand) == cell->at_most_one);
            cell->tally += net_holds(net, operand) == cell->at_most_one;
        }
        if (node.kind == NODE_INPUT)
            net->input_cells[MIN(node.step, NAMED)][node.atom] = index;
        cell->value = !cell->is_input && cell->tally <= cell->at_most_one;
    }
}

static void make_due(Net *net, uint32_t cell) {
    net->due[cell / WORD] |= UINT64_C(1) << cell % WORD;
    net->due_words[cell / WORD / WORD] |= UINT64_C(1) << cell / WORD % WORD;
}

// An input keeps the value that it is to have in its tally.
static void set_input(Net *net, uint32_t kind, uint32_t atom, bool value) {
    uint32_t cell = net->input_cells[kind][atom];
    if (cell == 0)
        return;
    net->cells[cell].tally = !value;
    make_due(net, cell);
}

void net_start(Net *net) {
    const System *system = net->system;
    uint32_t count = net->cone->visited->len;
    net->cells = POOL_MANY(net->pool, Cell, count + 1);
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
            set_input(net, step, system_variable(system, variable).first_atom, true);
    }
}

void net_load(Net *net, uint32_t variable, uint32_t step, uint32_t position) {
    uint32_t *loaded = &net->loaded[step][variable];
    if (*loaded == position)
        return;
    uint32_t first_atom = AT(net->system->variables, Var, variable).first_atom;
    set_input(net, step, first_atom + *loaded, false);
    set_input(net, step, first_atom + position, true);
    *loaded = position;
}

void net_name(Net *net, uint32_t atom, bool named) {
    set_input(net, NAMED, atom, named);
}

static void update(Net *net, uint32_t index) {
    Cell *cell = &net->cells[index];
    bool value = cell->tally <= cell->at_most_one;
    if (value == cell->value)
        return;
    cell->value = value;
    for (uint32_t i = cell->first_reader; i < cell[1].first_reader; i++) {
        Lit reader = net->readers[i];
        Cell *target = &net->cells[lit_node(reader)];
        target->tally += value != lit_negated(reader) ? 1 : UINT32_MAX;
        if ((target->tally <= target->at_most_one) != target->value)
            make_due(net, lit_node(reader));
    }
    for (uint32_t next = cell->first_watch; next;) {
        const Watch *watch = &AT(net->watches, Watch, next - 1);
        indices_add(net->flips, 2 * watch->key + (value != watch->negated));
        next = watch->next;
    }
}

// A gate's readers come after it, so one sweep settles everything.
void net_propagate(Net *net) {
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
