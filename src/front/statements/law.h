// Causal laws, with the abbreviations expanded. C+ is defined by Giunchiglia, Lee, Lifschitz,
// McCain and Turner, "Nonmonotonic causal theories" (2004), section 4.2.
//
// Step 0 is the state of a static law, and the earlier state and the event of the others; step 1 is
// the later state.
#ifndef CPLUSC_FRONT_STATEMENTS_LAW_H
#define CPLUSC_FRONT_STATEMENTS_LAW_H

#include "front/resolve.h"

// A static law, an action dynamic law, or a fluent dynamic law (one with `after`).
typedef enum { TIMING_STATIC, TIMING_ACTION, TIMING_DYNAMIC } Timing;

typedef enum {
    LAW_CAUSAL,
    LAW_CONTRIBUTION, // `action increments head by amount if body`
    LAW_NOCONCURRENCY,
    LAW_DECLARED,  // implied by the kind of `family`: inertia, exogeneity, a default or a sum
    LAW_KNOWLEDGE, // what .kb files say of `family`
    // Only of ground rules: the atoms of a positive loop through this law must be derived.
    LAW_FOUNDEDNESS,
} LawForm;

typedef struct {
    LawForm form;
    Timing timing;
    uint32_t index;
    Span span; // the laws of one statement share it
    const Expr *head;
    const Expr *body;
    GPtrArray *variables;
    bool defeasible; // a default: the head, a literal, is also an implicit conjunct of the body
    bool exogenous;  // from `exogenous`, which a narrative overrides
    bool implied;    // generated from a declaration, an `iff` or a .kb file
    bool is_stable;  // it is of BC or BC+, where the `if` part must be derived
    // If its head may depend positively on itself: by family, whether that lies on such a cycle.
    // Else NULL.
    const bool *recursive_families;

    const Expr *action, *amount;
    GPtrArray *exceptions; // patterns of the actions that may be concurrent
    bool counts_valued_actions;
    const Family *family;
    GHashTable *facts; // the names of the family's true constants
} Law;

// Declares the labels of `unless`, which other laws may mention.
void declare_labels(Signature *signature, const Loader *loader);

// Appends the laws of the declarations and statements to `laws`.
void read_laws(Signature *signature, const Loader *loader, GPtrArray *laws);

Law *laws_add(GPtrArray *laws, Pool *pool, Law shape);

// The families whose atoms a law can cause.
void law_add_head_families(const Law *law, GPtrArray *families);

// The families that a law reads.
void law_add_body_families(const Law *law, GPtrArray *families);

// Sets `recursive_families`.
void laws_find_recursion(const Signature *signature, GPtrArray *laws);

// Reports each rigid constant that depends on a fluent, directly or through `unless` labels. It
// must have one value on a whole path.
void laws_check_rigid_causes(const Signature *signature, const GPtrArray *laws);

#endif
