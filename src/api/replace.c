#include "api/replace.h"

#include <errno.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

// Unlike realpath, this also follows a link to a file that is yet to be made.
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *target = g_strdup(path);
    char *link = NULL;
    for (int i = 0; i < MOST_LINKS && (link = g_file_read_link(target, NULL)); i++) {
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL);
        g_free(link);
    }
    return target;
}

char *replace_obstacle(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || !*path)
            return g_strdup(g_strerror(errno));
    } else if (!S_ISREG(old.st_mode)) {
        return g_strdup(S_ISDIR(old.st_mode) ? g_strerror(EISDIR) : "it is not a regular file");
    }
    // replace_file has GLib write a temporary file of such a name, and rename it.
    g_autofree char *target = follow_links(path);
    g_autofree char *trial = g_strconcat(target, ".XXXXXX", NULL);
    int descriptor = g_mkstemp(trial);
    if (descriptor < 0)
        return g_strdup(g_strerror(errno));
    close(descriptor);
    unlink(trial);
    return NULL;
}

char *replace_file(const char *path, const char *text) {
    char *obstacle = replace_obstacle(path);
    if (obstacle)
        return obstacle;
    g_autofree char *target = follow_links(path);
    struct stat old;
    int mode = stat(target, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(target, text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                             &error);
    return error ? g_strdup(error->message) : NULL;
}
