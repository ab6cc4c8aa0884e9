// The transition relation, solved for the next state as far as the laws allow. What they determine
// is a function of the state and, in a narrative, the named actions; the rest is the open part.
#ifndef CPLUSC_THEORY_NEXT_STATE_H
#define CPLUSC_THEORY_NEXT_STATE_H

#include "theory/system.h"

typedef struct {
    uint32_t variable;
    uint32_t step; // 0 for an action, 1 for a fluent
    Lit *options;  // by position: the value is explained, given the earlier open parts; NULL in a
                   // cycle
} OpenPart;

typedef struct {
    Lit *outcome; // by atom: it holds in the event, or of a fluent in the next state
    GArray *open; // of OpenPart, in dependency order
    bool has_cycle;
    Lit valid;
    GPtrArray **causes; // by atom of a simple fluent: Cause; NULL if there is none
} NextState;

// A law that can set a fluent, and when it does.
typedef struct {
    const Law *law;
    Lit fires;
} Cause;

NextState *next_state_new(Pool *pool, const System *system);

// The rules that give each variable its value in the event or the next state.
typedef struct {
    const Choice *choices; // by variable; of size 0 for a rigid one
    Components components; // each variable comes after those whose new values its rules read
} NextRules;

NextRules next_rules(Pool *pool, const System *system);

// A rewriter that puts `by_atom` in place of the event and the next state.
Fold *next_state_rewriter(Pool *pool, const System *system, const Lit *by_atom);

#endif
