// Compiles the laws into tasks. A step does the tasks in order, so that each table is complete
// before any other reads its new values: the order is a stratification.
#ifndef CPLUSC_RUN_LIFTED_PROGRAM_H
#define CPLUSC_RUN_LIFTED_PROGRAM_H

#include "run/lifted/translate.h"

typedef enum {
    TASK_RESET,      // of a fluent that has a default in place of inertia
    TASK_CAUSE,      // writes the head for each solution of the body
    TASK_RESTORE,    // writes the head wherever the law is violated
    TASK_CONTRIBUTE, // adds to an additive fluent
    TASK_FORBID,     // a solution makes the step impossible
    TASK_CHECK_SUMS,
    TASK_CHECK_ATTRIBUTES,
    TASK_CHECK_NAMED, // an action that is not exogenous has the value that the event gives it
    TASK_CHECK_CONCURRENCY,
} TaskKind;

struct StepTask {
    TaskKind kind;
    TableSet triggers; // it has nothing to do unless one is touched; empty: not known
    JoinPlan *plan;
    const Predicate *predicate;
    const LiteralLaw *literal; // NULL unless it is one law's
    Instance instance;
    const Form *violation;
    const Form *action; // of a contribution: a read
    // Of a law that needs no join, such as `a(X,Y) causes f(Y)=v`: the action's column for each
    // argument of the head. Else NULL.
    const uint32_t *projection;
    const char *fault; // without a literal: what a violation means

    // Made for the first explanation: finds the instances whose head has `head_arguments`.
    JoinPlan *causes;
    GPtrArray *head_arguments;
};

typedef struct {
    Schema *schema;
    uint32_t *order;       // the families, each after those whose new values it depends on
    GPtrArray *tasks;      // in order
    GPtrArray *invariants; // the tasks whose violation is about one state
} Program;

// Any obstacle is in the schema.
Program *program_new(Pool *pool, const Description *description);

// A task without a plan, for a law or for a part of `initially`.
StepTask *task_of_literal(Compiler *compiler, TaskKind kind, const LiteralLaw *literal);

static inline Span task_span(const StepTask *task) {
    return task->literal ? task->literal->span : task->predicate->family->span;
}

#endif
