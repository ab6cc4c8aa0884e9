// Puts questions about one world to the library, and reads its JSON back into the reference's
// terms.
#ifndef REFERENCE_TRIAL_H
#define REFERENCE_TRIAL_H

#include "world.h"

#include <cplusc.h>
#include <jansson.h>

// Longer than any path that a test can lead to.
enum { LONGEST_PATH = 4 * MOST_STATES };

// Longer than the shortest solution of any query that can be restated for all lengths.
enum { AMPLE_LENGTH = MOST_STATES + 8 };

typedef struct {
    const char *engine, *solver;
} Method;

enum { METHODS = 7 };
extern const Method methods[METHODS];

typedef struct {
    guint32 seed;
    World *world;
    cplusc_spec *spec;
    GString *question; // the file, or the narrative so far
    GString *output, *diagnostics;
    Method method;
    json_t *answer;
    bool has_failed;
    bool is_over; // nothing more can be compared
    const char *shown;
    bool checks_norms;
    bool works_backward;   // as on a large spec, whose reachable states are too dear to find
    const char *file_name; // of the question
    const char *spec_path; // if set, it is read in place of the world's text
    int length_limit;
    int work_limit; // 0 for the default
} Trial;

typedef struct {
    int length; // in transitions, a lasso's closing one included
    int loop;   // -1 if there is none
    int states[LONGEST_PATH + 1];
    Atoms steps[LONGEST_PATH + 1];
} Path;

// Calls `examine` for the world of each seed, and fails the test if the product ever disagreed.
// REFERENCE_SEEDS replaces the number of seeds, and REFERENCE_FIRST_SEED says where to start.
void for_each_world(int seeds, void (*examine)(Trial *trial));
void for_each_styled_world(Style style, int seeds, void (*examine)(Trial *trial));

// Whether the last test tried enough seeds to have met every kind of case.
bool has_enough_seeds(void);

// Unless `agrees`, prints the message with all that is needed to repeat the trial.
bool require(Trial *trial, bool agrees, const char *pattern, ...) G_GNUC_PRINTF(3, 4);

// Counts a kind of case, so that a test can show that it has met enough of them.
void tally(const char *kind, bool occurred);
void assert_share(const char *kind, int least_percent);

// A cplusc_writer that appends to a GString.
void collect(const char *text, size_t length, void *string);

// The world and the question, not yet loaded. The caller frees it.
cplusc_spec *trial_spec(const Trial *trial, GString *diagnostics);

// Loads the world with a file of questions, whose name gives its language.
bool pose(Trial *trial, const char *name, const char *text);
void set(Trial *trial, const char *name, const char *value);

// The result belongs to the trial, until the next one.
json_t *ask(Trial *trial, Method method, size_t query);
json_t *ask_graph(Trial *trial);

// These repeat what was last asked, with limits that are often too low.
void starve_query(Trial *trial, size_t query);
bool starve_graph(Trial *trial); // whether there is a graph, which is then the trial's answer
void assert_starved_both_ways(void);

const char *string_field(const json_t *object, const char *name);

// -1 if it is absent.
double number_field(const json_t *object, const char *name);
bool has_verdict(const Trial *trial, const char *verdict);
bool require_verdict(Trial *trial, const char *verdict);

// Whether the answer must call itself as expected.
void require_ok(Trial *trial, bool is_ok);

const char *constant_name(const Family *family, int instance);

// The atoms of one constant that a JSON value, or a list of them, stands for.
Atoms read_values(const json_t *json, const Family *family, int instance);

// A state, or with `actions` an event. FALSITY marks what does not belong there.
Atoms read_atoms(World *world, const json_t *object, bool actions);

// Requires that the trace is a path of the reference's transition system.
bool read_path(Trial *trial, const json_t *trace, Path *path);

// Requires a value for each of the variables in the answer's `bindings`.
bool read_bindings(Trial *trial, unsigned variables, Reading *reading);

// How often a list of answers has these values, and nothing else, for the variables.
int times_listed(const json_t *answers, unsigned sought, Reading reading);

// The tests.
void states_and_transitions_agree(void **state);
void included_files_agree(void **state);
void stable_models_agree(void **state);
void graphs_agree(void **state);
void queries_agree(void **state);
void queries_about_length_agree(void **state);
void implied_sums_agree(void **state);
void proofs_of_no_plan_agree(void **state);
void bounded_properties_agree(void **state);
void properties_about_length_agree(void **state);
void invariants_agree(void **state);
void symmetric_worlds_agree(void **state);
void answers_agree(void **state);
void projections_agree(void **state);
void narratives_replay(void **state);
void assumptions_agree(void **state);
void norm_properties_agree(void **state);
void replays_agree(void **state);
void lifted_replays_agree(void **state);
void steppers_agree(void **state);
void open_runs_agree(void **state);
void ctl_agrees(void **state);
void fair_ctl_agrees(void **state);
void abstractions_agree(void **state);
void ltl_agrees(void **state);
void fair_ltl_agrees(void **state);
void mu_calculus_agrees(void **state);
void deontic_rules_agree(void **state);
void loosened_spaces_agree(void **state);
void loosened_ltl_agrees(void **state);
void exports_agree(void **state);
void all_syntax_was_generated(void **state);

#endif
