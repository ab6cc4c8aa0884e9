// "Nothing found", "nothing exists" and "stopped early" are different answers.
#ifndef CPLUSC_THEORY_OUTCOME_H
#define CPLUSC_THEORY_OUTCOME_H

typedef enum { OUTCOME_UNKNOWN, OUTCOME_FOUND, OUTCOME_NONE } Outcome;

#endif
