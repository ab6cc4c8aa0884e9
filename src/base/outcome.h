// "Nothing found", "nothing exists" and "stopped early" are different answers.
#ifndef CPLUSC_BASE_OUTCOME_H
#define CPLUSC_BASE_OUTCOME_H

typedef enum { OUTCOME_UNKNOWN, OUTCOME_FOUND, OUTCOME_NONE } Outcome;

#endif
