// Finds the specs that come with cplusc. No file records the prefix, so that it can be moved.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr1
#include "api/spec.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

static char *folder;

// The file that has this code: the shared library, or the program that it was linked into.
static char *own_file(void) {
    Dl_info symbol;
    struct link_map *object = NULL;
    bool is_shared =
        dladdr1(&folder, &symbol, (void **)&object, RTLD_DL_LINKMAP) && *object->l_name;
    return canonical_path(is_shared ? object->l_name : "/proc/self/exe");
}

static void try_folder(const char *base, const char *place) {
    g_autofree char *path = g_canonicalize_filename(place, base);
    if (!folder && g_file_test(path, G_FILE_TEST_IS_DIR))
        folder = g_steal_pointer(&path);
}

static void find_folder(void) {
    g_autofree char *file = own_file();
    g_autofree char *beside = g_path_get_dirname(file);
    try_folder(beside, "../share/cplusc/specs");
    try_folder(beside, "../specs");
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        if (g_path_is_absolute(*data))
            try_folder(*data, "cplusc/specs");
    }
}

const char *cplusc_shipped_specs(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_folder);
    return folder;
}
