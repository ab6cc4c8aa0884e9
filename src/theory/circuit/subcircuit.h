// The gates of one formula, kept outside the circuit. A stream may bring any number of different
// formulas, and the circuit has each only while it is evaluated.
#ifndef CPLUSC_THEORY_CIRCUIT_SUBCIRCUIT_H
#define CPLUSC_THEORY_CIRCUIT_SUBCIRCUIT_H

#include "theory/circuit/circuit.h"

typedef struct {
    uint32_t base; // the nodes below this one are the circuit's own, and must stay in it
    Lit root;
    GArray *nodes, *operands; // `nodes` starts at `base`; one that the root does not read is false
} Subcircuit;

// Copies the nodes from `base` on that `root` reads.
Subcircuit *subcircuit_extract(const Circuit *circuit, uint32_t base, Lit root);
void subcircuit_free(Subcircuit *part);

// Builds the gates again, and returns the root.
Lit subcircuit_insert(const Subcircuit *part, Circuit *circuit);

static inline size_t subcircuit_bytes(const Subcircuit *part) {
    return part->nodes->len * sizeof(Node) + part->operands->len * sizeof(Lit);
}

#endif
