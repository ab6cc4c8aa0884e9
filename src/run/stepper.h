// What a run needs of whatever keeps its state. In: events, as ground actions. Out: the actions
// that occurred, the fluents that changed, and the truth of formulas. Nothing above this interface
// knows how the state is kept. Where the laws leave a choice, the state is a set of possible
// states.
#ifndef CPLUSC_RUN_STEPPER_H
#define CPLUSC_RUN_STEPPER_H

#include "base/clock.h"
#include "query/explain.h"

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_OPEN } Truth; // open: true in only some states

typedef enum { STEP_IMPOSSIBLE, STEP_FROM_SOME, STEP_FROM_ALL, STEP_UNDECIDED } StepOutcome;

// A value of a constant. For an action it is `certain` if it has that value in every transition.
typedef struct {
    Ground constant;
    Value value;
    bool certain;
} Fact;

// The event that last changed a simple fluent.
typedef struct {
    // A GRefString; NULL for a row of a log, unless it was forbidden. Any lines after the first say
    // why the event was forbidden.
    char *event;
    int64_t line; // of a log; else 0. With neither, the value is the initial one
    int64_t time;
    const Law *law; // NULL if not known
    bool is_open;   // the event left several values possible
    bool on_clock;  // `time` is clock time
} Origin;

// A formula with values for its free variables, in the stepper's own form.
typedef struct Test Test;

typedef struct Finder Finder; // a formula with free variables, in the stepper's own form
typedef void FindingVisitor(const Bindings *bindings, Truth truth, void *context);

typedef void TruthVisitor(void *owner, Truth truth, void *context);
typedef void ValueVisitor(Value value, void *context);

typedef struct Stepper Stepper;
struct Stepper {
    const Description *description;
    const char *obstacle; // why the last call was undecided
    bool has_failed;      // a formula could not be evaluated, and an error has been reported
    // After a step, as arrays of Fact in the order of their constants: the actions that occurred.
    const GArray *occurrences;
    bool has_nothing_to_find; // after a commit: find_changes would visit nothing, for any finder

    // Starting and stepping.

    // Adds to `:- initially`. The condition must outlive the stepper, and have made a test.
    void (*assume)(Stepper *stepper, const Condition *condition);
    // Forgets all such conditions.
    void (*retract)(Stepper *stepper);
    // OUTCOME_NONE if there is no initial state.
    Outcome (*start)(Stepper *stepper);
    // Finds the successors under an event, an array of Fact. The state stays as it is.
    StepOutcome (*try_event)(Stepper *stepper, const GArray *actions);
    // Moves to the successors that were last found. `cause` has the event, or its line, and time.
    void (*commit)(Stepper *stepper, const Origin *cause);
    // Keeps the states in which the test holds, unless there is none.
    bool (*observe)(Stepper *stepper, Test *test);
    // The shown fluents, as an array of FluentValues in order: all, or those that last changed.
    const GArray *(*shown)(Stepper *stepper, bool only_changes);

    // Visits all that the stepper holds, but for its tests. NULL if it can hold no undeclared name.
    void (*visit_values)(const Stepper *stepper, ValueVisitor *visit, void *context);

    // Formulas about the state.

    // NULL after an error. Only a lasting test can be watched; another takes less room.
    Test *(*test_new)(Stepper *stepper, const Expr *formula, const Bindings *bindings,
                      bool is_lasting);
    void (*test_free)(Stepper *stepper, Test *test);
    // Roughly, in bytes.
    size_t (*test_size)(const Test *test);
    Truth (*truth)(Stepper *stepper, Test *test);
    // With an owner, the test is watched from now on; with NULL, no longer.
    void (*watch)(Stepper *stepper, Test *test, void *owner);
    // Visits at least the watched tests whose truth is not as at the last such call.
    void (*visit_changes)(Stepper *stepper, TruthVisitor *visit, void *context);
    // Adds to `values` those that a fluent has in some state.
    void (*values_of)(Stepper *stepper, Ground fluent, GArray *values);

    // Formulas with free variables. A visitor may call test_new, test_free and truth, but not find
    // or find_changes.

    // Lasts as long as the stepper; NULL after an error. `given` are the slots that `find` will be
    // given; it binds the others of `variables`.
    Finder *(*finder_new)(Stepper *stepper, const Expr *formula, const GPtrArray *variables,
                          Slots given);
    // Visits once, in any order, each binding that satisfies the formula in some state. A formula
    // that reads actions is asked between `try_event` and `commit`, and speaks of that transition,
    // with its fluents in the state before.
    void (*find)(Stepper *stepper, Finder *finder, const Bindings *given, FindingVisitor *visit,
                 void *context);
    // For a formula about the state, with nothing given. Visits, in any order and perhaps more than
    // once, at least the bindings whose truth is not as at the last such call (before the first,
    // all were false), with their truth now.
    void (*find_changes)(Stepper *stepper, Finder *finder, FindingVisitor *visit, void *context);

    // Like `find` with nothing given, for a formula about the state that is asked only once. False
    // after an error.
    bool (*find_once)(Stepper *stepper, const Expr *formula, const GPtrArray *variables,
                      FindingVisitor *visit, void *context);

    // Explanations. `pick_state` chooses the one state that `evaluate` and `solve` speak of.

    uint32_t (*state_count)(const Stepper *stepper);
    bool (*pick_state)(Stepper *stepper, uint32_t state,
                       Test *test); // returns the test's truth there
    // Of a term, or VALUE_TRUE or VALUE_FALSE of a formula.
    Value (*evaluate)(Stepper *stepper, const Expr *expr, const Bindings *bindings);
    // Extends `bindings` by the first values of `variables` that satisfy the formula, if any do.
    bool (*solve)(Stepper *stepper, const Expr *formula, const GPtrArray *variables,
                  Bindings *bindings);
    // Whether the laws give the constant one value in every state.
    bool (*is_fixed)(const Stepper *stepper, Ground constant);
    // NULL unless it is a fluent that is kept, as opposed to worked out.
    Origin *(*origin)(Stepper *stepper, Ground fluent);
    // Why there is no initial state, and why the last event was impossible. NULL if not found.
    const Conflict *(*explain_start)(Stepper *stepper, Pool *pool);
    const Conflict *(*explain_event)(Stepper *stepper, Pool *pool, const GArray *actions,
                                     Span place);

    // Saving. `shared` has the facts of all the states, and `rows` an array of the others for each.

    void (*get_states)(Stepper *stepper, Pool *pool, GArray *shared, GPtrArray *rows);
    // In place of `start`. Returns NULL, or why the states do not fit the spec.
    const char *(*set_states)(Stepper *stepper, Pool *pool, const GArray *shared,
                              const GPtrArray *rows);
};

static inline bool origin_is_initial(const Origin *origin) {
    return !origin->event && origin->line == 0;
}

// Copies `cause`, with a reference of its own to the event.
void origin_set(Origin *origin, const Origin *cause);

// Such as ", set at time 5 by go".
const char *origin_words(Pool *pool, const Origin *origin);

// Prints an array of Fact as a narrative would have it.
void event_print(const Signature *signature, const GArray *actions, GString *out);

// Of a value, a bound variable, or an object or arithmetic on those.
Value plain_value(Values *values, const Expr *term, const Bindings *bindings);
// The constant that a reference with such arguments names, if any. `arguments` receives their
// values.
Ground plain_constant(const Signature *signature, const Expr *reference, const Bindings *bindings,
                      Value *arguments);

#endif
