// Reads a narrative as it arrives, in pieces of any size, and drives a run with it.
#ifndef CPLUSC_RUN_NARRATIVE_NARRATIVE_H
#define CPLUSC_RUN_NARRATIVE_NARRATIVE_H

#include "run/replay.h"

typedef struct Narrative Narrative;

Narrative *narrative_new(Run *run, const char *name);

// With `forgiving`, as at a prompt, a mistake is reported and the run goes on.
void narrative_feed(Narrative *narrative, const char *bytes, size_t length, bool forgiving);

// Lets time pass up to a stamp, which events may then still have. False if it is no bare stamp, or
// a line has been fed only in part.
bool narrative_advance(Narrative *narrative, const char *stamp);

// No more input is at hand for now, so nothing may be left unanswered.
void narrative_pause(Narrative *narrative);

// Takes a last line that has no line break.
void narrative_end(Narrative *narrative, bool forgiving);

#endif
