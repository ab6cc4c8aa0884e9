// A copy of the gates of one formula, stored outside the circuit. A narrative can bring any number
// of different formulas. So that the circuit does not grow without bound, each is inserted only
// while it is evaluated.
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
