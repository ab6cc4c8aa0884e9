// In: results of questions. Out: text, JSON, JUnit, HTML, narratives or ITF, their warnings, and
// statistics.
#ifndef CPLUSC_REPORT_CHECK_H
#define CPLUSC_REPORT_CHECK_H

#include "report/common.h"

// The reports of `check`. Each result is rendered on its own, so that it can come from another
// process; a report joins those entries.

typedef struct {
    uint32_t total, unexpected, undecided;
    bool has_bad_input; // some query has no entry
} Tally;

// The verdict, its scope and what was expected, in a few words.
void check_text_verdict(GString *out, const Description *description, const Result *result);
void check_text_entry(GString *out, const Description *description, const Result *result);
void check_text_closing(GString *out, Tally tally);

void check_json_entry(GString *out, const Description *description, const Result *result);

void check_junit_entry(GString *out, const Description *description, const Result *result);

// The verdict as a comment, and each trace as a narrative that `run` replays. Only one can be
// replayed, so any others are comments too. `system` may be NULL if there is no trace.
void check_narrative_entry(GString *out, const Description *description, const System *system,
                           const Result *result);
// Appends an entry to a report. `has_narrative` says whether the report has one already.
void check_narrative_join(GString *out, const char *entry, bool *has_narrative);

// A page with the verdicts and a timeline for each trace. `errors` are as for JUnit.
void check_html_entry(GString *out, const Description *description, const Result *result);
void check_html_document(GString *out, const char *title, const char *entries, const char *errors,
                         Tally tally);

// Each trace on a line, in Apalache's Informal Trace Format.
void check_itf_entry(GString *out, const Description *description, const Result *result);

// `errors` are the diagnostics of the bad input, if there was any.
void check_junit_document(GString *out, const char *suite, const char *entries, const char *errors,
                          Tally tally);

// What `--stats` prints.

typedef struct {
    const char *name;
    double seconds;
} Stage;

typedef struct {
    bool is_made, is_lifted, is_forced;
    Obstacle reason; // for the ground stepper
} StepperChoice;

// `stages` is an array of Stage. `system` may be NULL.
void statistics_report(GString *out, const GArray *stages, StepperChoice choice,
                       const Theory *theory, const System *system);

// The warnings that come with a result, each with its path and notes.

void report_result_warnings(Diagnostics *diagnostics, const Description *description,
                            const Result *result);

#endif
