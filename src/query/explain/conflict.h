// Explains why there is no path, by a minimal unsatisfiable subset of the conditions and laws.
#ifndef CPLUSC_QUERY_EXPLAIN_CONFLICT_H
#define CPLUSC_QUERY_EXPLAIN_CONFLICT_H

#include "query/model.h"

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

// `named` is as in Selectors. NULL if the premises can hold, or the budget of work runs out.
const Conflict *conflict_find(Pool *pool, Model *model, uint32_t length, const GArray *premises,
                              const bool *named);

// Adds a premise for each conjunct of a condition. `grounder` is the unfolded theory's.
void premises_add(GArray *premises, Grounder *grounder, const Condition *condition);

// Why a state, given by constant, has no successor.
const Conflict *conflict_of_dead_end(Inquiry *inquiry, const uint32_t *positions);
// Why a question has no path of `length`.
const Conflict *conflict_of_question(Inquiry *inquiry, const Question *question, uint32_t length);

#endif
