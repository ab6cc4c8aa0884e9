// Queries and properties, as stated.
#ifndef CPLUSC_FRONT_STATEMENTS_QUESTION_H
#define CPLUSC_FRONT_STATEMENTS_QUESTION_H

#include "front/statements/law.h"

typedef enum {
    QUESTION_QUERY,
    QUESTION_UNSOLVABLE, // CCalc's `maxstep :: any` with `invariant:`
    QUESTION_BOUNDED,
    QUESTION_INVARIANT,
    QUESTION_TEMPORAL,
} QuestionKind;

typedef enum {
    EXPECT_NOTHING, // a query may have any answer, and a property should hold
    EXPECT_SOLUTION,
    EXPECT_NO_SOLUTION,
    EXPECT_COUNT,
    EXPECT_FAILURE,
    EXPECT_VACUITY
} Expectation;

#define UNBOUNDED UINT32_MAX

typedef struct {
    const Expr *formula;
    const GPtrArray *variables; // free, and read universally; a property keeps them in Question
    Span span;
} Condition;

static inline const Expr *condition_closure(Pool *pool, const Condition *condition) {
    return expr_for_all(pool, condition->variables, condition->formula);
}

// What `find` asks for: the values of `variables` for which `conditions` have a solution.
typedef struct {
    GPtrArray *variables;
    GPtrArray *conditions; // their own variables follow those above
} Find;

typedef struct {
    QuestionKind kind;
    const char *label;
    Span span;
    bool has_length;
    uint32_t shortest, longest;
    bool from_initial;
    GPtrArray *conditions; // of a property: its premises
    const Expr *claim;     // the conclusions, invariant or temporal formula
    GPtrArray *variables;  // of a property
    GPtrArray *by;
    const Law *assumption; // the law that `assuming` amounts to; or NULL
    // With this, `conditions` say that it has some answer.
    const Find *find;
    const Find *implicit_find; // the query with its free variables read as under `find`; or NULL
    const Norm *executes;      // it says that this norm's obligation is executable; or NULL
    bool claims_solution;      // a query that is reported as a property, which holds if there is a
                               // solution
    bool loops_at_dead_ends;   // a dead end gets a self-loop, as CTL needs, and a warning
    bool uses_fairness;
    bool is_linear;          // the temporal formula is of LTL
    bool needs_complete_run; // a deontic rule is vacuous without one
    bool some_initial_state; // one initial state that satisfies the claim is enough

    Expectation expectation;
    int64_t expected_count;
    GArray *expected_failures; // values of the one `by` variable; NULL if not listed
} Question;

static inline bool question_is_property(const Question *question) {
    return question->kind >= QUESTION_BOUNDED;
}

Question *question_new(Pool *pool, QuestionKind kind, const char *label, Span span);

// Reads a `:- query` or `:- property`. NULL after an error.
Question *read_question(Signature *signature, const Statement *statement);

// Reads the operand of `maxstep ::`.
bool read_length(const Reader *reader, const Term *term, Question *question);

// A label as text: a name without quotes, a number, or a ground term.
const char *read_label(const Reader *reader, const Term *term);

// The `key :: value` clauses of a directive, by the position of their key in `keys`. Other items
// go to `rest`; without one they are errors.
bool read_clauses(const Reader *reader, const Term *term, const char *const *keys,
                  const Term **values, GPtrArray *rest);

#endif
