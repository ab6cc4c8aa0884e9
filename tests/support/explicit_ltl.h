// LTL on an explicit graph, by the method of Lichtenstein and Pnueli: a node of the product has the
// exact truth of each temporal subformula, and fair cycles are found through strongly connected
// components. It shares no code with the product, whose tableau keeps only obligations.
#ifndef CPLUSC_TESTS_SUPPORT_EXPLICIT_LTL_H
#define CPLUSC_TESTS_SUPPORT_EXPLICIT_LTL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_PARTS = 64, MOST_DEMANDS = 32 };

// An operator has the letter that the language gives it, or is one of `!`, `&`, `|` and `=`. The
// atom `p` is true on the arcs that have the bit numbered `left`.
typedef struct {
    char op;
    int left, right; // earlier parts; a unary operator has the same one twice
} Part;

typedef struct {
    Part parts[MOST_PARTS];
    int count;
} Linear;

// Returns the number of the part, which may be there already.
int linear_add(Linear *formula, char op, int left, int right);

// A path is fair if each bit that it has infinitely often in `premises`, it also has infinitely
// often in `responses`. A graph's own bits are the first MOST_DEMANDS.
typedef struct {
    int from, to;
    uint64_t atoms, premises, responses;
} Arc;

// Paths start in node 0. An arc that is there already is not added again.
typedef struct Digraph Digraph;

Digraph *digraph_new(void);
void digraph_free(Digraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Digraph, digraph_free)
void digraph_add(Digraph *graph, Arc arc);

// Of Arc; NULL if the node has none.
const GArray *digraph_arcs(const Digraph *graph, int from);

bool has_fair_path(const Digraph *graph);

// Whether the part numbered `root` has this truth at the start of some fair path.
bool has_fair_path_where(const Digraph *graph, const Linear *formula, int root, bool truth);

#endif
