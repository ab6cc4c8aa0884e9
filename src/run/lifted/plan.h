// A join plan: nested loops that find the solutions of a formula, binding its registers in turn.
#ifndef CPLUSC_RUN_LIFTED_PLAN_H
#define CPLUSC_RUN_LIFTED_PLAN_H

#include "run/lifted/form.h"

typedef enum {
    PATTERN_ANY,
    PATTERN_EQUAL,  // to `term`
    PATTERN_BIND,   // the register `term`, if the value is in `sort`; NULL: it is known to be
    PATTERN_OBJECT, // with the name of `term`, and `parts` for its arguments
    PATTERN_OFFSET, // an integer that matches `parts` once `term` is added, or with `subtracts`
                    // taken off
} PatternKind;

typedef struct Pattern {
    PatternKind kind;
    bool subtracts;
    const Form *term;
    const Sort *sort;
    struct Pattern *parts;
} Pattern;

// A loop over the entries of an index's bucket, or without an index over the touched entries.
typedef struct {
    const Form *read;
    Index *index;
    const Form **key;
    Pattern *columns; // the arguments, and then the value
    bool takes_base;  // a touched entry counts even with the base value
    bool takes_all;   // no pattern can fail
} Scan;

typedef enum {
    OPERATOR_YIELD,
    OPERATOR_TEST,      // of `form`
    OPERATOR_MATCH,     // the value of `form` against `pattern`
    OPERATOR_ENUMERATE, // the members of `sort`, against `pattern`
    // The same, then the objects of the sort that are in any table, and then `made_up`, which
    // stand for all that nothing has named.
    OPERATOR_GUESS,
    OPERATOR_SCAN,  // whichever of `scans` is shortest at the time
    OPERATOR_UNION, // of `branches`, each a whole rest of the plan
    OPERATOR_ONCE,  // yields if `next` does
} OperatorKind;

typedef struct Operator Operator;
struct Operator {
    OperatorKind kind;
    uint32_t count; // of members, scans or branches
    const Operator *next;
    const Form *form;
    Pattern pattern;
    const Sort *sort, *made_up;
    Scan *scans;
    const Operator **branches;
};

struct JoinPlan {
    const Operator *first;
    const GPtrArray *wanted; // the registers that are bound when it yields
    TableSet triggers;       // it finds nothing unless one is touched; empty: not known
    double enumerations;     // the most tuples that it takes from sorts, as opposed to tables
    bool scans_index;
    bool may_repeat; // a solution
    Tuples *seen;    // if so, and once solutions were asked to be distinct
    Pool *pool;
};

// Returns whether to stop.
typedef bool Yield(void *context);

// These give VALUE_TRUE if `yield` stopped them, or without one if there is a solution. Otherwise
// they give an error value if some arithmetic went wrong, and else VALUE_FALSE.
Value plan_run(Database *database, const JoinPlan *plan, Yield *yield, void *context);
Value plan_run_distinct(Database *database, JoinPlan *plan, Yield *yield, void *context);

static inline bool plan_is_due(const Database *database, const JoinPlan *plan) {
    return plan->triggers == 0 || (plan->triggers & database->touched_set) != 0;
}

// Whether it is known to find nothing.
static inline bool plan_is_empty(const JoinPlan *plan) {
    return plan->first->kind == OPERATOR_UNION && plan->first->count == 0;
}

// Such as "division by zero", for an error value.
const char *fault_words(Value error);
// Reports an outcome that is an error value.
void database_note_fault(const Database *database, Value outcome);

// The value of a term, or the truth of a formula, whose quantifiers have been planned.
Value form_evaluate(Database *database, const Form *form);
// The same, without a call for the commonest terms.
static inline Value form_value_of(Database *database, const Form *form) {
    if (form->kind == FORM_REGISTER)
        return form->variable->value;
    return form->kind == FORM_VALUE ? form->value : form_evaluate(database, form);
}

// Returns VALUE_TRUE, or the first argument that is undefined or an error.
Value form_evaluate_arguments(Database *database, const Form *form, Value *arguments);

#endif
