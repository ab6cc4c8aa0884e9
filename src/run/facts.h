// The fluents that a formula names outright, for short reasons.
#ifndef CPLUSC_RUN_FACTS_H
#define CPLUSC_RUN_FACTS_H

#include "run/stepper.h"

enum { MOST_FACTS = 4 };

// The first few. The fluents point into the struct, so it is not to be copied.
typedef struct {
    Ground fluents[MOST_FACTS];
    Value arguments[MOST_FACTS][MOST_ARGUMENTS];
    uint32_t count;
    bool has_others;
    const Expr *total; // the formula's first count or sum; or NULL
} Facts;

void facts_init(Facts *facts);
void facts_add(Facts *facts, const Signature *signature, const Expr *expr,
               const Bindings *bindings);

// Whether the law's head is about the fluent, once these bindings are made.
bool law_bind_head(const Signature *signature, const Law *law, Ground fluent, Bindings *bindings);

// Prints `c=1`, or `c=1 or c=2` if the possible states differ.
void fluent_print(Stepper *stepper, Ground fluent, GString *out);

#endif
