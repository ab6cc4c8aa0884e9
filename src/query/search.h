// In: a query, bounded property or invariant. Out: its shortest paths, or a proof that there are
// none, from a portfolio of the engines.
#ifndef CPLUSC_QUERY_SEARCH_H
#define CPLUSC_QUERY_SEARCH_H

#include "engine/sat.h"
#include "query/model.h"

// Variables of a query that the search chooses: each is held by an auxiliary variable of the
// system, which has one value for the whole path.
typedef struct {
    Task *task; // whose system is a copy that has those auxiliary variables
    const GPtrArray *variables;
    const GArray *of;     // of Var, by slot
    GHashTable *grounded; // from a formula to its latest circuit
} Parameters;

// A variable over steps gets a value for each step of a path of length `longest`.
Parameters *parameters_new(Task *outer, const GPtrArray *variables, uint32_t longest);
uint32_t parameter_position(const Variable *variable, Value value);
// That the parameters of `slots` have the values of `bindings`.
Lit parameters_lit(const Parameters *parameters, const Bindings *bindings, Slots slots);

typedef struct {
    Task *task;
    const Parameters *parameters; // or NULL
    GPtrArray
        *formulas; // all must hold; a free variable is a parameter, or has the grounder's binding
    Lit at_start, at_end; // about one state
    uint32_t shortest, longest;
    // For the counterexamples of an invariant, by constant: it is about one of many interchangeable
    // objects, and not one of the first few. Else NULL.
    const bool *spare;
    bool from_initial;
    bool ends_with_transition; // `at_end` is about the last transition instead
} Paths;

Paths paths_between(Task *task, Lit at_start, Lit at_end, uint32_t shortest, uint32_t longest);

// A query's solutions, or a property's counterexamples; or with `premises_only`, the paths that the
// property speaks of. `by` variables stay free. False after an error.
bool paths_of(Task *task, const Question *question, bool premises_only, Paths *paths);

// NO_LIT after an error, from either.
Lit paths_ground(const Paths *paths, const Expr *formula, uint32_t length);
Lit paths_condition(const Paths *paths, uint32_t length);

// Restates the paths as one condition for all lengths from `general->shortest` on. Returns whether
// that is exact; if not, it over-approximates the paths. After an error the condition is NO_LIT.
bool paths_in_general(const Paths *paths, PathCondition *general);

// What the truth of a formula can depend on, as its syntax shows.
enum {
    ABOUT_FIRST_STATE = 1,
    ABOUT_LAST_STATE = 2,
    ABOUT_OTHER_STEP = 4, // a numbered later state, or an action
    ABOUT_LENGTH = 8,     // maxstep as a number, a variable over steps, or a computed stamp
};
unsigned steps_mentioned(const Expr *expr);
bool has_stamp_at_end(const Expr *expr);
// A property's premises, with or without the denial of its claim.
const Expr *property_formula(Pool *pool, const Question *question, bool denies_claim);

// The variables of a property that `by` does not list.
GPtrArray *property_variables(Pool *pool, const Question *question);

typedef struct {
    uint64_t traces; // how many at most
    bool count;
    bool projects;       // paths that agree on the shown constants are one
    bool shows_progress; // it is the search that decides the question
} Request;

typedef struct {
    Outcome outcome;
    Engine engine;
    uint32_t length;
    uint32_t cleared;     // no path is shorter than this, whatever the outcome
    bool may_be_longer;   // than a shortest one
    GPtrArray *traces;    // complete, and checked against the laws
    const char *count;    // in decimal, if requested
    const char *obstacle; // why the outcome is unknown
    // The inductive invariant of a proof that there is no path of any length. NO_LIT if there is
    // none, or if it has auxiliary variables.
    Lit invariant;
} SearchResult;

// Searches of one task share a solver.
typedef struct {
    Task *task;
    Pool *pool;
    Unrolling *unrolling;
    uint32_t uses; // searches since the unrolling last grew
} Searcher;

Searcher *searcher_new(Task *task);
SearchResult search(Searcher *searcher, const Paths *paths, Request request);

#endif
