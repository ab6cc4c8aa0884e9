// Event-driven simulation of a circuit: when inputs change, only the gates with a changed operand
// are evaluated again, in topological order. Most laws need an action, and an event names few. So
// an AND that has a named action as an operand is guarded by it: the gate ignores changes of its
// other operands, and reads them only while the action is named.
#ifndef CPLUSC_THEORY_CIRCUIT_SIMULATOR_H
#define CPLUSC_THEORY_CIRCUIT_SIMULATOR_H

#include "theory/circuit/fold.h"

// In a system for narratives, an input with this step means that the line names its atom.
#define NAMED_STEP NO_INDEX

// A cell's readers are two runs: the gates that it makes false when it is true, and those that it
// makes false when it is false.
typedef struct {
    uint32_t first_reader[2];
    uint32_t first_watch;
    bool value;
    bool is_guarded;
} SimulatorCell;

typedef struct {
    uint32_t key;
    uint32_t next;
    bool negated;
} SimulatorWatch;

typedef struct {
    Pool *pool;
    const GArray *first_atoms; // by variable
    uint32_t atom_count;
    Fold *cone; // from nodes to cells
    SimulatorCell *cells;
    // By cell: the false operands of an AND, or the true ones of an AT_MOST_ONE less one. A cell is
    // to be true if this is not positive.
    int32_t *deficits;
    uint32_t *readers;
    uint64_t *due;       // a bit for each cell
    uint64_t *due_words; // a bit for each word of `due`
    uint32_t due_word_count;
    GArray *named; // the cells of the actions that are named
    GArray *watches;
    GArray *flips; // twice the key of each watch that changed, plus its new truth

    uint32_t *input_cells[3]; // by atom: at steps 0 and 1, and named
    uint32_t *loaded[2];      // by variable
} Simulator;

// Roots and watches are added first, and then the simulator is started, with the state whose
// positions, by variable, are given.
Simulator *simulator_new(Pool *pool, Circuit *circuit, const GArray *first_atoms,
                         uint32_t atom_count);
void simulator_add_root(Simulator *simulator, Lit lit);
void simulator_add_watch(Simulator *simulator, Lit lit, uint32_t key);
void simulator_start(Simulator *simulator, const uint32_t *positions);

void simulator_load(Simulator *simulator, uint32_t variable, uint32_t step, uint32_t position);

// Sets an input of a step other than 0, 1 and NAMED_STEP. Those start as false.
void simulator_set(Simulator *simulator, uint32_t input, bool value);

// Names these values of actions, in place of those that were named.
void simulator_name(Simulator *simulator, const GArray *atoms);
void simulator_propagate(Simulator *simulator);

// Of a root, or of anything that a root reads.
static inline bool simulator_holds(const Simulator *simulator, Lit lit) {
    return simulator->cells[fold_result(simulator->cone, lit_node(lit))].value != lit_negated(lit);
}

#endif
