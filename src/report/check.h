// The reports of `check`. Each result is rendered on its own, so that it can come from another
// process; a report is an opening, those entries and a closing.
#ifndef CPLUSC_REPORT_CHECK_H
#define CPLUSC_REPORT_CHECK_H

#include "report/format.h"

typedef struct {
    uint32_t total, missed, undecided;
} Tally;

void check_text_entry(GString *out, const Description *description, const Result *result);
void check_text_closing(GString *out, Tally tally);

void check_json_entry(GString *out, const Description *description, const Result *result);

void check_junit_opening(GString *out, const char *suite, Tally tally);
void check_junit_entry(GString *out, const Description *description, const Result *result);
void check_junit_closing(GString *out);

#endif
