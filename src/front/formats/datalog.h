// The least fixpoint of function-free rules, with stratified negation.
#ifndef CPLUSC_FRONT_FORMATS_DATALOG_H
#define CPLUSC_FRONT_FORMATS_DATALOG_H

#include "front/formats/clauses.h"

// `clauses` are terms: facts, and `:-`(head, body). Returns the predicates that they define.
GPtrArray *datalog_solve(const Reader *reader, const GPtrArray *clauses);

#endif
