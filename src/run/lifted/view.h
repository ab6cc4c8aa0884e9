// Lists the shown fluents: all of them, or those that the last step changed.
#ifndef CPLUSC_RUN_LIFTED_VIEW_H
#define CPLUSC_RUN_LIFTED_VIEW_H

#include "run/lifted/schema.h"

typedef struct View View;

View *lifted_view_new(const Schema *schema);

// Both give an array of FluentValues in order, which is good until the next call.
const GArray *lifted_view_state(View *view);
const GArray *lifted_view_changes(View *view);

#endif
