// What the subcommands share: their options, their output and their time limit.
#ifndef CPLUSC_CLI_CLI_H
#define CPLUSC_CLI_CLI_H

#include "cplusc.h"

#include <glib.h>

#define TIME_IS_UP "the time limit was reached; --timeout raises it"

typedef struct Invocation Invocation;

typedef struct {
    const char *name, *summary;

    cplusc_status (*perform)(Invocation *invocation);
} Command;

struct Invocation {
    const Command *command;
    cplusc_spec *spec;
    GStrv specs, queries, labels, monitors;
    bool limits_work, refused, is_complete, has_log_format;
    char *format, *narrative, *log, *save_path, *resume_path, *shard;
    int jobs;
    gboolean statistics, wants_help, uses_stdio;
    gint64 deadline;      // by g_get_monotonic_time; 0: none
    gint64 time_each;     // for a query, in microseconds; 0: no limit
    GString *diagnostics; // of `check` and `run`, until their reports start
    int output_error;
    bool run_has_started;
    int interruption; // the signal that ended a run
};

cplusc_status command_check(Invocation *invocation);
cplusc_status command_run(Invocation *invocation);
cplusc_status command_lint(Invocation *invocation);
cplusc_status command_graph(Invocation *invocation);
cplusc_status command_export(Invocation *invocation);
cplusc_status command_lsp(Invocation *invocation);

// Under --format junit, writes a report of the errors that kept the work from starting.
void report_unchecked(Invocation *invocation);

// Reads the options of a subcommand, passes the spec its settings and files, and prints any error,
// or the help if that is wanted.
bool invocation_parse(Invocation *invocation, const Command *command, int argc, char **argv);
void invocation_clear(Invocation *invocation);

// Adds the results to `report` in the order of `queries`, and returns the worst status.
cplusc_status check_in_workers(Invocation *invocation, const GArray *queries,
                               cplusc_report *report);

// The queries that --label picks, as an array of size_t. NULL after an error.
GArray *select_queries(const Invocation *invocation);

cplusc_status complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Writers. The context of the first is the Invocation, which remembers a failure; of the last, a
// GString.
void write_output(const char *text, size_t length, void *context);
void write_diagnostic(const char *text, size_t length, void *context);
void write_to_string(const char *text, size_t length, void *context);

// From now on, diagnostics are also appended to `copy`; with NULL, no longer.
void copy_diagnostics(GString *copy);

// Draws a bar on standard error, if that is a terminal and the work has lasted. `fraction` is from
// 0 to 1. Any other output clears the bar first.
void progress_show(const char *activity, double fraction);
void progress_clear(void);

// Writes all of `text` to a descriptor. Returns 0 or an errno.
int write_fully(int descriptor, const char *text, size_t length);

// Ends the process at the deadline, as undecided, after printing `final_output` (which may be NULL,
// and must stay allocated). For work that cannot be interrupted.
void deadline_enforce(gint64 deadline, const char *final_output);
void deadline_lift(void);

// Raises SIGALRM after so long; with 0, no longer.
void alarm_in(gint64 microseconds);

// For poll: the milliseconds that are left, or -1 without a deadline.
int deadline_remaining(gint64 deadline);

#endif
