// Asks again with too little work or too few rounds, so that the engines are stopped at all sorts
// of points. What they then say must be the same, or unknown.
#include "trial.h"

#include <string.h>

enum { MOST_WORK_BITS = 17, MOST_ROUNDS = 3 };

static cplusc_spec *starved_spec(Trial *trial, GString *diagnostics) {
    // The world's own dice would change the questions that follow.
    g_autoptr(GRand) dice = g_rand_new_with_seed(trial->seed + g_str_hash(trial->output->str) +
                                                 g_str_hash(trial->method.solver));
    int bits = g_rand_int_range(dice, 1, MOST_WORK_BITS);
    const char *limit =
        g_rand_int_range(dice, 0, 4) == 0
            ? format(trial->world, "rounds=%d", g_rand_int_range(dice, 1, MOST_ROUNDS + 1))
            : format(trial->world, "work=%d", g_rand_int_range(dice, 1 << bits, 2 << bits));
    cplusc_spec *spec = trial_spec(trial, diagnostics);
    require(trial, cplusc_spec_set(spec, "limit", limit) == CPLUSC_OK, "cannot set %s", limit);
    cplusc_spec_set(spec, "engine", trial->method.engine);
    cplusc_spec_set(spec, "solver", trial->method.solver);
    return spec;
}

static bool is_same_or_unknown(const json_t *starved, const json_t *fed) {
    return json_equal(starved, fed) || g_strcmp0(json_string_value(starved), "unknown") == 0;
}

void starve_query(Trial *trial, size_t query) {
    g_autoptr(GString) diagnostics = g_string_new(NULL);
    cplusc_spec *spec = starved_spec(trial, diagnostics);
    cplusc_result *result = cplusc_check(spec, query);
    const char *text = result ? cplusc_result_text(result) : "";
    json_t *answer = json_loads(text, 0, NULL);
    bool agrees = is_same_or_unknown(json_object_get(answer, "verdict"),
                                     json_object_get(trial->answer, "verdict"));
    const char *row;
    json_t *verdict;
    json_object_foreach (json_object_get(answer, "by"), row, verdict)
        agrees &=
            is_same_or_unknown(verdict, json_object_get(json_object_get(trial->answer, "by"), row));
    bool gave_up = g_str_equal(string_field(answer, "verdict"), "unknown");
    require(trial, agrees && (!gave_up || strstr(text, "=N raises it")),
            "at a limit the answer is: %s\n%s", text, diagnostics->str);
    tally("starved, and unknown", gave_up);
    tally("starved, and decided", !gave_up);
    json_decref(answer);
    cplusc_result_free(result);
    cplusc_spec_free(spec);
}

bool starve_graph(Trial *trial) {
    g_autoptr(GString) diagnostics = g_string_new(NULL);
    g_autoptr(GString) output = g_string_new(NULL);
    cplusc_spec *spec = starved_spec(trial, diagnostics);
    bool gave_up = cplusc_graph(spec, collect, output) == CPLUSC_UNDECIDED;
    json_decref(trial->answer);
    trial->answer = json_loads(output->str, 0, NULL);
    require(trial,
            gave_up ? output->len == 0 && strstr(diagnostics->str, "=N raises it")
                    : trial->answer != NULL,
            "at a limit the graph is: %s\n%s", output->str, diagnostics->str);
    tally("starved, and unknown", gave_up);
    tally("starved, and decided", !gave_up);
    cplusc_spec_free(spec);
    return !gave_up;
}

void assert_starved_both_ways(void) {
    assert_share("starved, and unknown", 10);
    assert_share("starved, and decided", 10);
}
