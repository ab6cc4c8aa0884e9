// The facts and rules of .kb files, read into clauses whose goals can be run from left to right.
#ifndef CPLUSC_FRONT_FORMATS_CLAUSES_H
#define CPLUSC_FRONT_FORMATS_CLAUSES_H

#include "front/syntax.h"

typedef struct {
    const char *name;
    uint32_t arity;
    uint32_t index;
    const Term *first_head;
    GPtrArray *tuples;  // of Symbol
    GPtrArray *sources; // the head that derived each tuple
} Predicate;

typedef enum {
    GOAL_ATOM,
    GOAL_COMPARISON, // `=` may give a variable its value
    GOAL_IS,
    GOAL_EARLY_IS, // a copy of a later `is`, to narrow the atoms between; it reports no error
    GOAL_MEMBER,
    GOAL_NEGATION,
} GoalKind;

typedef struct {
    GoalKind kind;
    const Term *term;
    Predicate *predicate; // of an atom
    GPtrArray *bodies;    // of a negation: arrays of Goal, none of which may succeed
} Goal;

// A rule with `;` gives a clause for each way to choose among its alternatives.
typedef struct {
    const Term *head;
    Predicate *predicate;
    GArray *goals;
} Clause;

typedef struct {
    GPtrArray *predicates, *clauses;
    int64_t steps; // spent so far, of the limit on instances
    bool failed;
} Program;

// `statements` are terms: facts, and `:-`(head, body). The predicates belong to the reader's pool,
// and the clauses to `scratch`.
Program clauses_read(const Reader *reader, Pool *scratch, const GPtrArray *statements);

// Adds to the program's steps. Past the limit it fails, with an error at the rule's head.
void program_spend(Program *program, const Reader *reader, int64_t steps, const Term *head);

bool is_prolog_variable(const Term *term);
bool has_prolog_variable(const Term *term);

// Whether `variable = value` can give the variable its value. As in Prolog, it does no arithmetic.
bool equation_binds(const Term *equation, const Term *variable, const Term *value);

#endif
