// The least fixpoint of function-free rules, with stratified negation.
#ifndef CPLUSC_FRONT_FORMATS_DATALOG_H
#define CPLUSC_FRONT_FORMATS_DATALOG_H

#include "front/syntax.h"

typedef struct {
    const char *name;
    uint32_t arity;
    uint32_t index;
    const Term *first_head;
    GPtrArray *tuples;  // of Symbol
    GPtrArray *sources; // the head that derived each tuple
} Predicate;

// `clauses` are terms: facts, and `:-`(head, body). Returns the predicates that they define.
GPtrArray *datalog_solve(const Reader *reader, const GPtrArray *clauses);

#endif
