// An explicit-state model checker for the part of NuSMV's language that `export` writes. It shares
// no code with the product. What NuSMV's manual forbids fails the test.
#ifndef CPLUSC_TESTS_SMV_SMV_H
#define CPLUSC_TESTS_SMV_SMV_H

#include <glib.h>
#include <stdbool.h>

// An operator as it is written, or a name or number, which has no operands. `AU` and `EU` stand
// for the bracket forms.
typedef struct Tree {
    const char *word; // interned
    GPtrArray *operands;
} Tree;

typedef struct {
    const char *name;
    const char *section; // VAR, FROZENVAR or IVAR
    GPtrArray *values;   // interned
} Declaration;

typedef struct {
    GArray *variables;       // of Declaration
    GHashTable *definitions; // of Tree, by name
    GHashTable *symbols;     // the values of all variables
    GPtrArray *sections;     // of Tree: a keyword and its formula, or the two of COMPASSION
    GPtrArray *lists;        // all that must be freed
} Smv;

Smv smv_parse(const char *text);
void smv_clear(Smv *smv);

typedef struct {
    bool holds;
    bool is_total; // every reachable state has a successor
} SmvVerdict;

// Of the file's one CTLSPEC, LTLSPEC or INVARSPEC.
SmvVerdict smv_check(const Smv *smv);

#endif
