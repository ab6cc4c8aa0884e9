// The states and transitions of random BC+ descriptions, against the definition of a stable model
// and against clingo.
#include "stable.h"
#include "trial.h"

#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <cmocka.h>

enum { USUAL_SEEDS = 40 };

static GHashTable *paths_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool are_same(GHashTable *paths, GHashTable *expected) {
    g_autoptr(GList) keys = g_hash_table_get_keys(paths);
    for (const GList *key = keys; key; key = key->next) {
        if (!g_hash_table_contains(expected, key->data))
            return false;
    }
    return g_hash_table_size(paths) == g_hash_table_size(expected);
}

static void add_clingo_paths(const Program *program, int length, GHashTable *paths) {
    g_autofree char *path = NULL;
    g_autofree char *asp = stable_in_asp(program, length);
    g_autofree char *out = NULL;
    close(g_file_open_tmp("stable-XXXXXX.lp", &path, NULL));
    assert_true(g_file_set_contents_full(path, asp, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    // With its preprocessing of equivalences, clingo 5.4.1 gives an extra model for seed 102.
    char *command[] = {"clingo", "0", "--eq=0", "-V0", "-Wnone", path, NULL};
    assert_true(
        g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, NULL, NULL));
    g_unlink(path);
    assert_non_null(strstr(out, "SATISFIABLE"));
    g_auto(GStrv) lines = g_strsplit(out, "\n", -1);
    for (char **line = lines; *line && **line == 'h'; line++) {
        char digits[2 * STABLE_CONSTANTS] = "";
        for (const char *atom = *line; atom; atom = strchr(atom + 1, 'h'))
            digits[(atom[6] - '0') * STABLE_CONSTANTS + atom[2] - '0'] = atom[4];
        g_hash_table_add(paths, g_strdup(digits));
    }
}

static void add_trace(const json_t *trace, int length, GHashTable *paths) {
    char digits[2 * STABLE_CONSTANTS] = "";
    EACH (place, length * STABLE_CONSTANTS + STABLE_FLUENTS) {
        int constant = place % STABLE_CONSTANTS;
        const json_t *steps =
            json_object_get(trace, constant < STABLE_FLUENTS ? "states" : "actions");
        const json_t *value = json_object_get(
            json_array_get(steps, (size_t)(place / STABLE_CONSTANTS)), stable_names[constant]);
        digits[place] = (char)('0' + json_is_true(value) + json_integer_value(value));
    }
    g_hash_table_add(paths, g_strdup(digits));
}

// Returns false if the product refuses a recursion through an implication.
static bool add_product_paths(const Program *program, int length, Method method,
                              GHashTable *paths) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) errors = g_string_new(NULL);
    g_autofree char *text =
        g_strdup_printf("%s:- query maxstep :: %d.\n", program->text->str, length);
    const char *const settings[][2] = {{"language", "bc+"},
                                       {"format", "json"},
                                       {"solutions", "all"},
                                       {"engine", method.engine},
                                       {"solver", method.solver}};
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, collect, errors);
    EACH (i, G_N_ELEMENTS(settings))
        cplusc_spec_set(spec, settings[i][0], settings[i][1]);
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "random", text, strlen(text));
    cplusc_status status = cplusc_spec_compile(spec);
    if (status == CPLUSC_OK) {
        cplusc_result *result = cplusc_check(spec, 0);
        status = cplusc_result_status(result);
        collect(cplusc_result_text(result), strlen(cplusc_result_text(result)), out);
        cplusc_result_free(result);
    }
    cplusc_spec_free(spec);
    if (program->has_implication && strstr(errors->str, "this law is recursive through"))
        return false;
    if (status != CPLUSC_OK)
        fail_msg("%s%s", text, errors->str);
    json_t *answer = json_loads(out->str, JSON_DISABLE_EOF_CHECK, NULL);
    const json_t *traces = json_object_get(answer, "traces");
    EACH (i, json_array_size(traces))
        add_trace(json_array_get(traces, (size_t)i), length, paths);
    assert_int_equal(json_array_size(traces), g_hash_table_size(paths));
    json_decref(answer);
    return true;
}

// Returns whether the product was compared on paths that completion gets wrong.
static bool compare(const Program *program, guint32 seed, int length) {
    g_autoptr(GHashTable) stable = paths_new();
    g_autoptr(GHashTable) supported = paths_new();
    g_autoptr(GHashTable) by_clingo = paths_new();
    stable_paths(program, length, false, stable);
    stable_paths(program, length, true, supported);
    EACH (i, 3) {
        g_autoptr(GHashTable) found = paths_new();
        Method method = methods[(seed * 3 + (guint32)i) % METHODS];
        if (!add_product_paths(program, length, method, found))
            return false;
        if (!are_same(found, stable))
            fail_msg("seed %u, length %d, %s: %u paths for %u\n%s", seed, length, method.engine,
                     g_hash_table_size(found), g_hash_table_size(stable), program->text->str);
    }
    add_clingo_paths(program, length, by_clingo);
    if (!are_same(by_clingo, stable))
        fail_msg("seed %u, length %d: clingo disagrees\n%s", seed, length, program->text->str);
    return !are_same(supported, stable);
}

static guint32 setting(const char *name, guint32 usual) {
    return g_getenv(name) ? (guint32)g_ascii_strtoull(g_getenv(name), NULL, 10) : usual;
}

void stable_models_agree(void **state) {
    (void)state;
    guint32 seeds = setting("REFERENCE_SEEDS", USUAL_SEEDS);
    guint32 telling = 0;
    for (guint32 i = 0; i < seeds; i++) {
        guint32 seed = setting("REFERENCE_FIRST_SEED", 1) + i;
        Program *program = stable_new(seed);
        bool in_states = compare(program, seed, 0);
        telling += compare(program, seed, 1) || in_states;
        stable_free(program);
    }
    print_message("completion is wrong for %u of %u descriptions\n", telling, seeds);
    assert_true(seeds < USUAL_SEEDS || telling >= seeds / 4);
}
