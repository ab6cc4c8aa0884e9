// The norms of a run. In: transitions and the passing of time. Out: the acts that were void or
// forbidden, with the conditions that failed, and the obligations that were not met in time.
#ifndef CPLUSC_RUN_NORM_H
#define CPLUSC_RUN_NORM_H

#include "run/bindings.h"

typedef enum { NORM_VOID, NORM_FORBIDDEN, NORM_UNMET, NORM_VERDICT_COUNT } NormVerdict;

typedef struct {
    const Norm *norm;
    NormVerdict verdict;
    bool is_uncertain; // it is so in only some of the possible states
    Value agent;       // VALUE_UNDEFINED for an obligation that anybody could have met
    const char *act;
    // The verdict in words. Each further line is a condition that failed, if reasons are wanted.
    const char *text;
} Breach;

const char *norm_verdict_name(NormVerdict verdict);

typedef struct Norms Norms;

// NULL after an error.
Norms *norms_new(Pool *pool, Stepper *stepper);

// Judges the transition between the stepper's `try_event` and `commit`. Returns an array of Breach,
// good until the next call of this or of norms_take_unmet. A forbidden act always has its reasons,
// as `why` may come back to it.
const GArray *norms_judge(Norms *norms, int64_t time, int64_t line, bool wants_reasons);
// The same for a transition that will not be made, so that no deadline changes.
const GArray *norms_preview(Norms *norms, bool wants_reasons);

// The deadlines of obligations. Each of these is like the function of `run/timer.h`.
bool norms_have_deadlines(const Norms *norms);
void norms_follow(Norms *norms, int64_t time, int64_t line);
int64_t norms_next_deadline(const Norms *norms);
// An array of one Breach, or of none if it is reported as certain too.
const GArray *norms_take_unmet(Norms *norms, int64_t *line);
void norms_visit_values(const Norms *norms, ValueVisitor *visit, void *context);
void norms_save(const Norms *norms, json_t *saved);
const char *norms_restore(Norms *norms, Pool *pool, json_t *saved, int64_t time);

#endif
