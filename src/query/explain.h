// In: conditions that no path meets. Out: a minimal unsatisfiable subset of those conditions and
// the laws, in the user's terms.
#ifndef CPLUSC_QUERY_EXPLAIN_H
#define CPLUSC_QUERY_EXPLAIN_H

#include "query/model.h"
#include "theory/ground.h"

typedef struct {
    Span span;
    const char *text;
    Lit lit; // over the atoms of the unfolded theory
} Premise;

typedef enum { CONFLICT_PREMISE, CONFLICT_LAW, CONFLICT_NO_CAUSE } ConflictPartKind;

typedef struct {
    ConflictPartKind kind;
    Span span;
    const char *text;
} ConflictPart;

typedef struct {
    uint32_t length;
    GArray *parts;
    bool minimal; // false if the search for a smaller set was cut short
} Conflict;

// A law as a conflict quotes it.
const char *conflict_law_text(Pool *pool, const Law *law);

// `named` is as in Selectors. NULL if the premises can hold, or the budget of work runs out.
const Conflict *conflict_find(Pool *pool, Model *model, uint32_t length, const GArray *premises,
                              const bool *named);

// Why no transition meets one condition, which has no place in the source.
const Conflict *conflict_of_premise(Task *task, const char *text, Lit lit);

// Why a state, given by constant, has no successor.
const Conflict *conflict_of_dead_end(Task *task, const uint32_t *positions);
// Why a question has no path of `length`.
const Conflict *conflict_of_question(Task *task, const Question *question, uint32_t length);

// A causal theory as clauses, with a selector literal on each rule and on each atom's need for a
// cause. These are the two halves of literal completion (McCain and Turner, "Causal theories of
// action and change", 1997): a body implies its head, and an atom implies one of its bodies.
// Explanations and lint switch parts off to see what follows.

typedef struct {
    // Each returns a literal of the solver. A rule at `step` has its head there.
    Lit (*for_rule)(void *context, const Rule *rule, uint32_t step);
    Lit (*for_cause)(void *context, uint32_t atom); // NULL: every atom needs a cause
    void *context;
    const bool *named; // for a narrative's event, by atom; else NULL
    // By constant: whether it has its rules after step 0, where there is then no static constraint.
    // NULL: all have.
    const bool *is_kept;
} Selectors;

typedef struct {
    const Theory *theory;
    Encoder *encoder;
    Fold *shifter;
    uint32_t offset;
} RuleEncoding;

// Starts with only the clauses that give each constant one value at each step of a path.
RuleEncoding *rule_encoding_new(Pool *pool, const Theory *theory, Solver solver, uint32_t length);
void rule_encoding_add_rules(RuleEncoding *encoding, uint32_t length, const Selectors *selectors);

// The body of a rule whose head stands at `step`.
Lit rule_encoding_body(RuleEncoding *encoding, const Rule *rule, uint32_t step);

typedef struct {
    uint32_t constant;
    const GArray *atoms; // ascending; each would end the conflict if it had a cause
    uint32_t alike;      // how many more constants of its family have no cause
    bool in_transition;
    bool in_narrative;
} MissingCause;

const char *missing_cause_text(Pool *pool, const Theory *theory, MissingCause missing);

#endif
