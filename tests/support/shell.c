#include "support/shell.h"

#include <string.h>
#include <sys/wait.h>

static const char *const CRASH_MARKS[] = {"AddressSanitizer",  "LeakSanitizer",
                                          "ThreadSanitizer",   "UndefinedBehaviorSanitizer",
                                          ": runtime error: ", "-CRITICAL **"};

void shell_prepare(void) {
    const char *named = g_getenv("CPLUSC");
    g_autofree char *program = g_canonicalize_filename(named ? named : "build/cplusc", NULL);
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE))
        g_error("%s is not a program: build it, or name it in CPLUSC", program);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *path = g_strjoin(":", folder, g_getenv("PATH"), NULL);
    g_autofree char *root = g_get_current_dir();
    g_setenv("PATH", path, TRUE);
    g_setenv("CPLUSC", program, TRUE);
    g_setenv("ROOT", root, TRUE);
}

static ShellResult spawn(const char *folder, const char **arguments) {
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                      &status, &error))
        g_error("cannot run %s: %s", arguments[0], error->message);
    return (ShellResult){
        .out = g_utf8_make_valid(out, -1),
        .err = g_utf8_make_valid(err, -1),
        .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
    };
}

ShellResult shell_run(const char *folder, const char *command) {
    return spawn(folder, (const char *[]){"sh", "-c", command, NULL});
}

const char *shell_crash_mark(const ShellResult *result) {
    // Stdout too, since a command may have joined the two.
    for (size_t i = 0; i < G_N_ELEMENTS(CRASH_MARKS); i++)
        if (strstr(result->err, CRASH_MARKS[i]) || strstr(result->out, CRASH_MARKS[i]))
            return CRASH_MARKS[i];
    return NULL;
}

void shell_result_clear(ShellResult *result) {
    g_clear_pointer(&result->out, g_free);
    g_clear_pointer(&result->err, g_free);
}

char *shell_folder_new(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("cplusc-test-XXXXXX", &error);
    if (!folder)
        g_error("%s", error->message);
    return folder;
}

void shell_folder_free(char *folder) {
    ShellResult removed = spawn(NULL, (const char *[]){"rm", "-rf", folder, NULL});
    shell_result_clear(&removed);
    g_free(folder);
}
