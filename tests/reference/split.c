#include "split.h"

#include <glib/gstdio.h>
#include <string.h>

enum { FILES = 3 };

static const char *const file_names[FILES] = {"main.cp", "laws.cp", "declarations.cp"};

static const char rivals[] = ":- variables X, Y :: 0..0; N :: 1..2.\n";
static const char include_laws[] = ":- include 'laws.cp'.\n";
static const char include_declarations[] = ":- include 'declarations.cp'.\n";

// What the main file has before and after it includes the laws, and what the laws begin with.
static const struct {
    const char *before, *after, *preamble;
} layouts[] = {
    {rivals, "", variable_declarations}, {"", rivals, variable_declarations},
    {rivals, "", include_declarations},  {"", rivals, include_declarations},
    {variable_declarations, "", ""}, // as CCalc's files do
    {include_declarations, "", ""},
};

void with_split_files(Trial *trial, void (*examine)(Trial *trial)) {
    World *world = trial->world;
    int layout = roll(world, G_N_ELEMENTS(layouts));
    const char *texts[FILES] = {
        format(world, "%s%s%s", layouts[layout].before, include_laws, layouts[layout].after),
        format(world, "%s%s", layouts[layout].preamble,
               world->text->str + strlen(variable_declarations)),
        variable_declarations};
    g_string_truncate(world->text, 0);
    EACH (i, FILES)
        g_string_append_printf(world->text, "%% %s\n%s", file_names[i], texts[i]);
    g_autofree char *folder = g_dir_make_tmp("cplusc-reference-XXXXXX", NULL);
    if (!require(trial, folder != NULL, "cannot make a temporary folder"))
        return;
    const char *paths[FILES];
    EACH (i, FILES) {
        paths[i] = format(world, "%s/%s", folder, file_names[i]);
        require(
            trial,
            g_file_set_contents_full(paths[i], texts[i], -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL),
            "cannot write %s", paths[i]);
    }
    trial->spec_path = paths[0];
    examine(trial);
    EACH (i, FILES)
        g_unlink(paths[i]);
    g_rmdir(folder);
}
