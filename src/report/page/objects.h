// The agents, cases and other objects that a reader can follow, each with a number.
#ifndef CPLUSC_REPORT_PAGE_OBJECTS_H
#define CPLUSC_REPORT_PAGE_OBJECTS_H

#include "report/common.h"

typedef struct Objects Objects;

Objects *objects_new(Pool *pool, const Signature *signature);

// These add to `numbers`, a JSON array. An integer is an object only in a sort with a name, and
// that name tells person 5 from motion 5. `sort` may be NULL.
void objects_add(Objects *objects, json_t *numbers, const Sort *sort, Value value);
void objects_add_arguments(Objects *objects, json_t *numbers, Ground constant);

// A new reference to the objects, by number.
json_t *objects_json(const Objects *objects);

#endif
