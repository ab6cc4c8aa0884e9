// A second opinion on LTL: the program lbt translates a formula to a generalised Büchi automaton.
#ifndef REFERENCE_LBT_H
#define REFERENCE_LBT_H

#include "support/explicit_ltl.h"

bool has_past(const Linear *formula);

typedef enum { NO_OPINION, IT_HOLDS, IT_FAILS } Opinion;

// Whether the part `root` holds on every fair path of the graph. There is no opinion on a formula
// with the past, on one whose automaton is very large, or on the few that crash lbt.
Opinion lbt_judge(const Digraph *graph, const Linear *formula, int root);

#endif
