// A query's DIMACS goes to the picosat program, and its AIGER to ABC.
#include "questions.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    const char *format, *file;
    const char *command[4];
    const char *on_solution, *on_none;
} Judge;

static const Judge picosat = {"dimacs",
                              "query.cnf",
                              {"picosat", "-n", "query.cnf", NULL},
                              "s SATISFIABLE",
                              "s UNSATISFIABLE"};
static const Judge abc = {"aiger",
                          "query.aig",
                          {"berkeley-abc", "-c", "read query.aig; pdr", NULL},
                          "was asserted in frame",
                          "Property proved"};

static void submit(Trial *trial, const Judge *judge, bool has_solution) {
    g_autoptr(GString) text = g_string_new(NULL);
    set(trial, "format", judge->format);
    if (!require(trial, cplusc_export(trial->spec, 0, collect, text) == CPLUSC_OK,
                 "there is no export as %s", judge->format))
        return;
    g_autofree char *folder = g_dir_make_tmp("cplusc-reference-XXXXXX", NULL);
    if (!require(trial, folder != NULL, "cannot make a temporary folder"))
        return;
    g_autofree char *path = g_build_filename(folder, judge->file, NULL);
    g_autofree char *said = NULL;
    bool ran = g_file_set_contents(path, text->str, (gssize)text->len, NULL) &&
               g_spawn_sync(folder, (char **)judge->command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                            &said, NULL, NULL, NULL);
    g_unlink(path);
    g_rmdir(folder);
    const char *expected = has_solution ? judge->on_solution : judge->on_none;
    g_string_assign(trial->output, ran ? said : "it could not be run");
    require(trial, strstr(trial->output->str, expected) != NULL, "expected %s to say '%s'",
            judge->command[0], expected);
}

static void examine(Trial *trial) {
    Query query = random_query(trial->world);
    int length = 0;
    bool has_solution = count_solutions(trial->world, &query, &length) > 0;
    tally("solution", has_solution);
    tally("no solution", !has_solution);
    tally("bounded", query.longest != FOR_EVER);
    if (!pose(trial, "query.q", query.text))
        return;
    if (query.longest != FOR_EVER)
        submit(trial, &picosat, has_solution);
    submit(trial, &abc, has_solution);
}

void exports_agree(void **state) {
    (void)state;
    for_each_world(50, examine);
    assert_share("solution", 20);
    assert_share("no solution", 20);
    assert_share("bounded", 30);
}
