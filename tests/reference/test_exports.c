// The DIMACS of a query or property goes to the picosat program, and its AIGER to ABC.
#include "properties.h"
#include "queries.h"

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

static void submit(Trial *trial, const Judge *judge, bool has_solution, bool may_refuse) {
    g_autoptr(GString) text = g_string_new(NULL);
    set(trial, "format", judge->format);
    bool is_written = cplusc_export(trial->spec, 0, collect, text) == CPLUSC_OK;
    tally("written", is_written);
    if (!is_written && may_refuse && strstr(trial->diagnostics->str, "expected a finite maxstep"))
        return;
    if (!require(trial, is_written, "there is no export as %s", judge->format))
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

static void submit_all(Trial *trial, bool has_solution, bool is_bounded, bool may_refuse) {
    tally("solution", has_solution);
    tally("no solution", !has_solution);
    tally("bounded", is_bounded);
    if (is_bounded)
        submit(trial, &picosat, has_solution, false);
    submit(trial, &abc, has_solution, may_refuse);
}

static void export_query(Trial *trial, Query query) {
    int length = 0;
    bool has_solution = count_solutions(trial->world, &query, &length) > 0;
    if (pose_query(trial, &query, ""))
        submit_all(trial, has_solution, query.longest != FOR_EVER, query.may_be_unknown);
}

static void export_property(Trial *trial, Property property) {
    bool fails = judge_property(trial->world, &property, 0, (Reading){0}).length >= 0;
    bool is_endless = property.longest == FOR_EVER;
    if (pose_property(trial, &property, ""))
        submit_all(trial, fails, !is_endless && !property.is_invariant, is_endless);
}

static void examine(Trial *trial) {
    static Query (*const queries[])(World *) = {random_query,        random_query,
                                                random_length_query, random_length_query,
                                                random_length_query, random_unsolvable_query};
    static Property (*const properties[])(World *) = {random_bounded_property,
                                                      random_length_property, random_invariant};
    World *world = trial->world;
    if (chance(world, 75))
        export_query(trial, queries[roll(world, G_N_ELEMENTS(queries))](world));
    else
        export_property(trial, properties[roll(world, G_N_ELEMENTS(properties))](world));
}

void exports_agree(void **state) {
    (void)state;
    for_each_world(50, examine);
    assert_share("solution", 20);
    assert_share("no solution", 20);
    assert_share("bounded", 30);
    assert_share("written", 60);
}
