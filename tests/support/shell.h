// Runs shell commands in temporary folders, as a user of the program would.
#ifndef CPLUSC_TESTS_SUPPORT_SHELL_H
#define CPLUSC_TESTS_SUPPORT_SHELL_H

#include <glib.h>

typedef struct {
    char *out;
    char *err;
    int exit_code; // 128 plus the signal, if one ended the shell
} ShellResult;

// Puts the folder of $CPLUSC first on PATH and sets $ROOT to the current folder.
void shell_prepare(void);

// Standard input is empty. Both outputs are made valid UTF-8.
ShellResult shell_run(const char *folder, const char *command);
void shell_result_clear(ShellResult *result);

// The words by which a sanitizer or GLib reported a fault in the output, or NULL.
const char *shell_crash_mark(const ShellResult *result);

char *shell_folder_new(void);
void shell_folder_free(char *folder);

#endif
