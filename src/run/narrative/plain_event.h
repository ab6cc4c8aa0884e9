// Reads the commonest statement, such as `vote(sub1,for,2)`, without the parser. A narrative about
// many agents seldom repeats a statement, so a cache would not serve.
#ifndef CPLUSC_RUN_NARRATIVE_PLAIN_EVENT_H
#define CPLUSC_RUN_NARRATIVE_PLAIN_EVENT_H

#include "run/stepper.h"

// One Boolean action whose arguments are names and natural numbers, with no spaces. Leaves those in
// `arguments`. For any other text, and for a wrong one, the action's family is NULL.
Ground plain_event_read(const Description *description, char *text, size_t length,
                        Value *arguments);

#endif
