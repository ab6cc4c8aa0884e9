// The JSON forms that several reports share. Each returns a new reference.
#ifndef CPLUSC_REPORT_COMMON_JSON_H
#define CPLUSC_REPORT_COMMON_JSON_H

#include "report/common/format.h"

#include <jansson.h>

json_t *json_of_value(const Values *values, Value value);

// A number, or a string if a double could not hold it.
json_t *json_of_count(const char *decimal);

json_t *json_of_state(const Description *description, const uint32_t *positions);
json_t *json_of_event(const Description *description, const uint32_t *positions);
json_t *json_of_conflict(const Conflict *conflict);

// Appends `json` on one line, and releases it.
void json_append(GString *out, json_t *json);

#endif
