/* libcplusc: checks and runs descriptions in the action language C+.
 *
 * The library never prints, and never exits on bad input: errors and results go to the writers that
 * you give it. Handles are freed in any order, each by its own `_free`. A NULL handle counts as bad
 * input, so you may test only the last of several calls. Strings that you pass are copied; one that
 * is returned belongs to the handle that it came from. A spec and the handles made from it must be
 * used by one thread at a time, and not from within one of their writers. A writer may use
 * other specs. Only cplusc_spec_set_cancelled may be called at any time. */
#ifndef CPLUSC_H
#define CPLUSC_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The values are the program's exit codes. */
typedef enum {
    CPLUSC_OK = 0,
    CPLUSC_FAILED = 1,    /* a property, expectation, narrative or monitor */
    CPLUSC_BAD_INPUT = 2, /* the diagnostics say what */
    CPLUSC_UNDECIDED = 3  /* a limit was reached, or the call was cancelled */
} cplusc_status;

typedef enum { CPLUSC_SPEC, CPLUSC_QUERIES, CPLUSC_MONITORS } cplusc_role;

typedef struct cplusc_spec cplusc_spec;
typedef struct cplusc_result cplusc_result;
typedef struct cplusc_report cplusc_report;
typedef struct cplusc_run cplusc_run;
typedef struct cplusc_table cplusc_table;
typedef struct cplusc_lsp cplusc_lsp;

/* Receives text, which is not ended by a zero byte. Where one is asked for, NULL discards the text.
 */
typedef void cplusc_writer(const char *text, size_t length, void *context);

const char *cplusc_version(void);

/* The folder of the specs that come with cplusc, where `:- include` looks last; NULL if there is
 * none. The string is static. */
const char *cplusc_shipped_specs(void);

/* The graver of two statuses: bad input, then failure, then undecided. */
cplusc_status cplusc_worse(cplusc_status left, cplusc_status right);

/* ---- Specs: make one, set it up, add files, then load it. ---- */

cplusc_spec *cplusc_spec_new(void);
void cplusc_spec_free(cplusc_spec *spec);

/* Each call of `write` brings whole errors, warnings or notes, with their source lines. */
void cplusc_spec_on_diagnostic(cplusc_spec *spec, cplusc_writer *write, void *context);

/* Takes the command line's options by their long names:
 *   before loading   define, include, library, show, allow, limit (each may be repeated)
 *                    language; norms, no-initially ("yes" or "no")
 *   at any time      format, engine, solver, solutions, only, log-format, stepper
 *                    timeout (the seconds that each call on the spec or its runs may take, or
 * "none") count, project, why, vacuous-passes, all-states, no-repair, colour, prompt, keep-going,
 * complete, summary, strict ("yes" or "no") */
cplusc_status cplusc_spec_set(cplusc_spec *spec, const char *name, const char *value);

/* While this flag is set, calls on the spec and its runs stop as they do at the timeout: they are
 * undecided, and the spec can be used again. Any thread, writer or signal handler may set or clear
 * it, as long as the spec or one of its runs has not been freed. */
void cplusc_spec_set_cancelled(cplusc_spec *spec, bool is_cancelled);

/* The formats of "check", "run", "graph" or "export", as in "dot|json"; the first is the default.
 * NULL for any other command. The string is static. */
const char *cplusc_formats(const char *command);

/* Nothing is read before cplusc_spec_load. If any file has the role CPLUSC_QUERIES, only such
 * files' queries count. The name's ending (.kb, .dr, .mu) gives the language. */
void cplusc_spec_add_file(cplusc_spec *spec, cplusc_role role, const char *path);
void cplusc_spec_add_text(cplusc_spec *spec, cplusc_role role, const char *name, const char *text,
                          size_t length);

cplusc_status cplusc_spec_load(cplusc_spec *spec);

/* Loads, grounds and completes. All that follows does this on first need; call it yourself to pay
 * once before forking. */
cplusc_status cplusc_spec_compile(cplusc_spec *spec);

/* The time of each stage so far, the sizes, and the laws with the most instances. */
void cplusc_spec_statistics(cplusc_spec *spec, cplusc_writer *write, void *context);

/* ---- Queries and properties, numbered from 0 in the order of their files. ---- */

size_t cplusc_query_count(const cplusc_spec *spec);

/* NULL if there is no such query. */
const char *cplusc_query_label(const cplusc_spec *spec, size_t query);

/* Loads the spec, and adds the queries and properties of a text after those that it has. The text
 * may have variables, macros and includes of its own. Nothing is compiled again. Unless the status
 * is CPLUSC_OK, nothing is added, and the spec is as it was. */
cplusc_status cplusc_spec_add_questions(cplusc_spec *spec, const char *name, const char *text,
                                        size_t length);

/* Removes all the questions that were so added. Their results stay valid. */
void cplusc_spec_remove_questions(cplusc_spec *spec);

/* NULL on bad input. If the call is cancelled, the verdict is "unknown"; and if the spec was not
 * yet loaded then, the result's text is empty. */
cplusc_result *cplusc_check(cplusc_spec *spec, size_t query);

/* For a program that forks a process for each query of a compiled spec. If the first of these
 * queries has work in common with another, such as building the transition relation, this does it
 * ahead of time. The next call that computes anything uses it up or drops it, and no result depends
 * on it. Until then no other spec in the process can use BDDs. */
cplusc_status cplusc_prepare(cplusc_spec *spec, const size_t *queries, size_t count);

/* The verdict "unknown", for a query that you gave up on. */
cplusc_result *cplusc_give_up(cplusc_spec *spec, size_t query, const char *reason);

/* Is called during cplusc_check, whenever more has been established: there is no solution, or no
 * counterexample, up to this length. It is not called for every kind of query. */
typedef void cplusc_progress(size_t length, void *context);
void cplusc_spec_on_progress(cplusc_spec *spec, cplusc_progress *progress, void *context);

/* As cplusc_give_up, and the result also states the last length of such a call. */
cplusc_result *cplusc_give_up_after(cplusc_spec *spec, size_t query, const char *reason,
                                    size_t length);

void cplusc_result_free(cplusc_result *result);
cplusc_status cplusc_result_status(const cplusc_result *result);

/* "solution", "no_solution", "holds", "fails", "vacuous" or "unknown". */
const char *cplusc_result_verdict(const cplusc_result *result);

/* The result in the spec's format: text, a JSON object or a JUnit test case. */
const char *cplusc_result_text(const cplusc_result *result);

/* Joins the texts of results, which may come from other processes, into one document. With
 * CPLUSC_BAD_INPUT, `text` is the diagnostics, which JUnit shows as an error. */
cplusc_report *cplusc_report_new(cplusc_spec *spec, cplusc_writer *write, void *context);
void cplusc_report_add(cplusc_report *report, const char *text, cplusc_status status);

/* Writes the end of the document, and frees the report. */
void cplusc_report_finish(cplusc_report *report);

/* ---- The whole description. ---- */

/* CPLUSC_FAILED if there was a warning. */
cplusc_status cplusc_lint(cplusc_spec *spec);
cplusc_status cplusc_graph(cplusc_spec *spec, cplusc_writer *write, void *context);

#define CPLUSC_NO_QUERY ((size_t)-1)
cplusc_status cplusc_export(cplusc_spec *spec, size_t query, cplusc_writer *write, void *context);

/* ---- Runs. `name` is the narrative's, for messages. ---- */

/* NULL if the spec cannot be compiled, or the call is cancelled. The report, in the spec's format,
 * goes to `write`. */
cplusc_run *cplusc_run_new(cplusc_spec *spec, const char *name, cplusc_writer *write,
                           void *context);
void cplusc_run_free(cplusc_run *run);

/* Takes one line of a narrative, such as "5 open(door)", and returns how that line went. A line
 * that is bad or impossible changes no fluent, and the run goes on. */
cplusc_status cplusc_run_step(cplusc_run *run, const char *line);

/* Lets time pass up to a stamp such as "5" or "2026-03-01T09:00", so that the timers and deadlines
 * before it take effect. Unlike after a line that is only a stamp, events may still have that time.
 */
cplusc_status cplusc_run_advance(cplusc_run *run, const char *stamp);

/* Takes a narrative in pieces of any size. Returns false once a line or a cancellation has stopped
 * the run. With `will_wait`, no more is at hand for now, and nothing is left unanswered. */
bool cplusc_run_feed(cplusc_run *run, const char *bytes, size_t length, bool will_wait);

/* Before the first line: the input is a log, which the spec's `:- log` reads. Its format is the
 * setting log-format, or else comes from the ending of the run's name. The rows of a stream are
 * performed as they are fed, and must be in order. Others are kept until the end, and sorted. */
cplusc_status cplusc_run_use_log(cplusc_run *run, bool is_stream);

/* Ends the log's input, performs up to `most` of the rows that were kept, and returns how many are
 * left. Finishing performs them all; this is for showing progress, or stopping early. */
size_t cplusc_run_play_log(cplusc_run *run, size_t most);

/* The value of a fluent such as "holder(sub1)", shown or not: "true", "3", "sub1", or "{sub1,sub2}"
 * if several are possible. NULL if there is no such fluent. Valid until the next call on the run.
 */
const char *cplusc_run_value(cplusc_run *run, const char *fluent);

/* The next three ask about the present state. They change nothing, and are not in the report; but
 * like cplusc_run_value, they end the time for `initially` lines and for resuming. */

/* CPLUSC_OK if a formula holds in every possible state, for all values of its free variables, and
 * CPLUSC_FAILED if in none. CPLUSC_UNDECIDED if in only some, or at a limit. */
cplusc_status cplusc_run_holds(cplusc_run *run, const char *formula);

/* The values for which a formula holds, with a column for each free variable. A row that is not
 * certain holds in only some of the possible states; those come last. At a limit the table is empty
 * and undecided. NULL on bad input. */
cplusc_table *cplusc_run_which(cplusc_run *run, const char *formula);

/* What would be wrong with an event such as "open(door)", if it came now: a row for each finding,
 * with the columns "act", "by", "verdict" and "reason". The verdict is "void" or "forbidden", by a
 * norm, or "impossible". The table's status is CPLUSC_OK if there is no finding, CPLUSC_FAILED if
 * one is certain, and otherwise CPLUSC_UNDECIDED, as it is at a limit. NULL on bad input. */
cplusc_table *cplusc_run_judge(cplusc_run *run, const char *event);

/* Before the first line: continues the run that was saved in a file. */
cplusc_status cplusc_run_resume(cplusc_run *run, const char *path);

/* Ends the narrative and the report, and returns how the whole run went. With a `save_path`, the
 * run is written there atomically, and open monitors are kept, not reported as pending. */
cplusc_status cplusc_run_finish(cplusc_run *run, const char *save_path);

/* The same, but a last line without its line break is not taken, as it may be incomplete. */
cplusc_status cplusc_run_interrupt(cplusc_run *run, const char *save_path);

/* What an HTML report gives as the reason, should the run be interrupted. */
void cplusc_run_set_stop_reason(cplusc_run *run, const char *reason);

/* Whether the run could be saved there now: the path can be written, and is none of the spec's
 * files. Ask before the first line. */
cplusc_status cplusc_run_can_save(cplusc_run *run, const char *path);

/* Finishing with a `save_path`, in two steps, so that you can save only if your writer delivered
 * the whole report. Unless `is_complete`, a last line without its line break is not taken. A run
 * that has no initial state writes no file. */
cplusc_status cplusc_run_suspend(cplusc_run *run, bool is_complete);
cplusc_status cplusc_run_save(cplusc_run *run, const char *path);

/* ---- Tables. Rows and columns are numbered from 0, and objects are written as in a spec. ---- */

void cplusc_table_free(cplusc_table *table);
cplusc_status cplusc_table_status(const cplusc_table *table);
size_t cplusc_table_rows(const cplusc_table *table);

/* NULL if there is no such column or row. */
const char *cplusc_table_heading(const cplusc_table *table, size_t column);
const char *cplusc_table_cell(const cplusc_table *table, size_t row, const char *heading);
bool cplusc_table_is_certain(const cplusc_table *table, size_t row);

/* ---- The language server. ---- */

/* It reads documents with the settings that `settings` has for loading, and not with its files. The
 * messages to the editor go to `write`. */
cplusc_lsp *cplusc_lsp_new(cplusc_spec *settings, cplusc_writer *write, void *context);

/* Takes the editor's bytes in pieces of any size. Returns false once it has said `exit`. */
bool cplusc_lsp_feed(cplusc_lsp *lsp, const char *bytes, size_t length);

/* For when the editor is quiet: does a little of the work that a later request would need. Returns
 * false if none is left. Calling it is optional. */
bool cplusc_lsp_prepare(cplusc_lsp *lsp);

/* Frees the server. CPLUSC_FAILED if the editor did not ask for `shutdown`. */
cplusc_status cplusc_lsp_finish(cplusc_lsp *lsp);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
