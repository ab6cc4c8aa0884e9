// The checks of lint that have files of their own. lint.c calls them.
#ifndef CPLUSC_QUERY_LINT_CHECKS_H
#define CPLUSC_QUERY_LINT_CHECKS_H

#include "query/result.h"
#include "query/symmetry.h"

// Warns of variables that a law uses only once.
void lint_singletons(const Description *description, Diagnostics *diagnostics);

// Warns of order comparisons that can meet `none`.
void lint_formulas(Task *task);

// Warns of constants that nothing reads, or that no law causes.
void lint_constants(const Description *description, Diagnostics *diagnostics);

// Warns of laws that can cause different values at once, in a state (length 0) or a transition (1).
void lint_clashes(Model *model, const Symmetry *symmetry, uint32_t length, Work *work);

// Warns of C+ laws that can support each other, with nothing else to cause them.
void lint_positive_loops(Model *model, Work *work);

// A rule's head, and its body over the inputs of the theory.
typedef struct {
    uint32_t atom;
    Lit body;
} GroundRule;

// The condition is exact provided that each constant has one value. `rules` is reordered.
Lit disagreement_among(const Theory *theory, GArray *rules);

#endif
