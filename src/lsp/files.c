#include "lsp/files.h"

#include <sys/stat.h>

// The root of a workspace may be a whole home folder.
enum { MOST_ENTRIES = 20000 };

static bool has_ending(const char *path, const char *const *endings) {
    const char *ending = strrchr(path, '.');
    return ending && g_strv_contains(endings, ending);
}

bool is_spec_name(const char *path) {
    return has_ending(path, (const char *const[]){".cp", ".bc", ".bc+", NULL});
}

bool is_source_name(const char *path) {
    return is_spec_name(path) || role_of_file(path) != ROLE_SPEC || g_str_has_suffix(path, ".kb");
}

GBytes *file_contents(const Reading *reading, const char *path) {
    GBytes *open = g_hash_table_lookup(reading->texts, path);
    if (open)
        return g_bytes_ref(open);
    struct stat status;
    char *text = NULL;
    gsize length = 0;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   status.st_size <= reading->limits.of[LIMIT_FILE] &&
                   g_file_get_contents(path, &text, &length, NULL)
               ? g_bytes_new_take(text, length)
               : NULL;
}

bool file_contains(const Reading *reading, const char *path, const char *text) {
    g_autoptr(GBytes) contents = file_contents(reading, path);
    return contents && g_bytes_get_size(contents) > 0 &&
           g_strstr_len(g_bytes_get_data(contents, NULL), (gssize)g_bytes_get_size(contents), text);
}

// Adds the last part of each path that ends with a quote.
static void add_quoted_names(GHashTable *names, GBytes *contents) {
    gsize length = 0;
    const char *text = g_bytes_get_data(contents, &length);
    for (size_t at = 0, start = 0; at < length; at++) {
        if (text[at] == '\'' && at > start)
            g_hash_table_add(names, g_strndup(text + start, at - start));
        if (text[at] == '\'' || text[at] == '/' || text[at] == '\n')
            start = at + 1;
    }
}

uint32_t put_outermost_first(const Reading *reading, GPtrArray *files) {
    g_autoptr(GHashTable) quoted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, file, files) {
        g_autoptr(GBytes) contents = file_contents(reading, file);
        if (contents)
            add_quoted_names(quoted, contents);
    }
    uint32_t count = 0;
    FOR_INDEX (i, files->len) {
        if (!g_hash_table_contains(quoted, strrchr(files->pdata[i], '/') + 1))
            g_ptr_array_insert(files, (gint)count++, g_ptr_array_steal_index(files, i));
    }
    return count;
}

// Breadth first, so that the bound cuts off the deepest folders.
static GPtrArray *list_folders(Pool *pool, const char *top, bool is_recursive) {
    GPtrArray *files = pool_list(pool);
    GPtrArray *folders = pool_list(pool);
    uint32_t entries = 0;
    list_add(folders, top);
    FOR_INDEX (i, folders->len) {
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, NULL);
        for (const char *name = NULL;
             folder && entries++ < MOST_ENTRIES && (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            struct stat status;
            if (*name == '.')
                continue;
            if (is_source_name(name))
                list_add(files, pool_adopt(pool, canonical_path(path), g_free));
            else if (is_recursive && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
                list_add(folders, pool_adopt(pool, g_steal_pointer(&path), g_free));
        }
    }
    return files;
}

GPtrArray *source_files(Pool *pool, const Reading *reading, const char *folder, bool is_recursive) {
    GPtrArray *files = list_folders(pool, folder, is_recursive);
    GPtrArray *others = pool_list(pool);
    FOR_KEY (const char, path, reading->texts) {
        if (!g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
            list_add(others, path);
    }
    g_ptr_array_sort(files, compare_strings);
    g_ptr_array_sort(others, compare_strings);
    g_ptr_array_extend(files, others, NULL, NULL);
    return files;
}
