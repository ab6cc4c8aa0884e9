// The values of the shown fluents, column by column, and the rows that they make.
#ifndef CPLUSC_REPORT_PAGE_HISTORIES_H
#define CPLUSC_REPORT_PAGE_HISTORIES_H

#include "report/page/objects.h"

typedef struct Histories Histories;

Histories *histories_new(Pool *pool, const Signature *signature, Objects *objects);

// The fluent has these values from `column` on.
void histories_record(Histories *histories, uint32_t column, const FluentValues *fluent);

// New references. The rows refer to the values by position.
json_t *histories_rows_json(const Histories *histories);
json_t *histories_values_json(const Histories *histories);

#endif
