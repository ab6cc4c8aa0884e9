// A compiled description with its settings, and what one question needs to work on it: a grounder,
// a budget of work, and the checks of paths.
#ifndef CPLUSC_QUERY_MODEL_H
#define CPLUSC_QUERY_MODEL_H

#include "engine/portfolio.h"
#include "theory/system.h"

typedef enum { ENGINE_AUTO, ENGINE_SAT, ENGINE_BDD, ENGINE_IC3, ENGINE_COUNT } Engine;

typedef struct {
    Engine engine;
    Solver solver;
    uint64_t solutions; // how many traces of a query to give
    bool count;
    bool why;
    bool all_states;
    bool no_repair;
    bool project;        // solutions count as different only if a shown constant differs
    bool vacuous_passes; // a deontic rule whose condition does not apply is met
    const ProgressListener *listener; // or NULL
} Settings;

typedef struct ReachableSpace ReachableSpace;

typedef struct {
    Pool *pool;
    Settings settings;
    const Theory *theory;
    const System *system;
    const Theory *unfolded;   // built by model_unfolded
    ReachableSpace *prepared; // by prepare_reachable_space, until a checker takes it
} Model;

// By Engine, and ended by NULL.
extern const char *const engine_names[];

// The theory ground without constant folding, so that every law keeps all its conditions for
// explanations. If that is too large, the ordinary theory.
const Theory *model_unfolded(Model *model);

// The model of the description with one more law, which restricts its transitions. NULL after an
// error.
Model *model_assuming(const Model *model, const Law *assumption);

// A verification task is the context of one question: the tools that turn its formulas into
// circuits over the system's variables, and its budget of work.
typedef struct {
    Pool *pool;
    Model *model;
    const Theory *theory;
    const System *system;
    Circuit *circuit;
    Diagnostics *diagnostics;
    const Limits *limits;
    Solver solver;
    Grounder *grounder;
    Fold *translator;
    Shifter *shifter;
    Work work; // of all its searches together
} Task;

Task *task_new(Pool *pool, Model *model);

// For a path of `length`, with the grounder's bindings. NO_LIT after an error.
Lit task_ground(Task *task, const Expr *formula, uint32_t length);

// A grounder, with the task's bindings, that evaluates formulas on `trace` to true or false.
Grounder *task_evaluator(Pool *pool, const Task *task, const Trace *trace);
// Of Fairness: a constraint for each binding of each directive. With `when_idle`, they are about
// the loop of a dead end. Incomplete after an error.
GArray *task_fairness(Task *task, bool when_idle);

// The states that meet every fairness constraint when no action occurs, not even a derived one.
Lit task_fair_when_idle(Task *task);

// The limit and the flag that raises it.
const char *task_advice(const Task *task, Limit limit);

typedef enum { TRACE_ACCEPTED, TRACE_INVALID, TRACE_OUT_OF_WORK } Acceptance;

// Completes a trace of variables with the other constants, and checks it against the laws. A
// mismatch is reported as an internal error; running out of work is for the caller to report.
Acceptance task_accept_trace(Task *task, Trace *trace);

// Checks a path from an engine before it is shown. Formulas are evaluated on the path's values, so
// nothing here depends on how an engine encoded them. A mismatch is reported as an internal error.

// Under the bindings of the task's grounder.
bool validate_conditions(Task *task, const Trace *trace, const GPtrArray *formulas);
bool validate_initial_state(Task *task, const Trace *trace);

typedef enum { LOOPS_ANY, LOOPS_FAIR, LOOPS_FAIR_OR_DEAD } LoopDemand;

// Checks that a lasso closes its loop or ends in a dead end, and that it is as fair as demanded.
bool validate_loop(Task *task, const Trace *trace, LoopDemand demand);
// Checks that the last state has no successor. It passes if the work runs out first.
bool validate_dead_end(Task *task, const Trace *trace);

#endif
