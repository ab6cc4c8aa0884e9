// Writes to standard output and standard error.
#include "cli/cli.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

int write_fully(int descriptor, const char *text, size_t length) {
    while (length > 0) {
        ssize_t written = write(descriptor, text, length);
        // A parent can hand down a pipe that does not block.
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return errno;
        text += MAX(written, 0);
        length -= (size_t)MAX(written, 0);
    }
    return 0;
}

void write_output(const char *text, size_t length, void *context) {
    Invocation *invocation = context;
    progress_clear();
    if (!invocation->output_error)
        invocation->output_error = write_fully(STDOUT_FILENO, text, length);
}

static GString *diagnostics_copy;

void copy_diagnostics(GString *copy) {
    diagnostics_copy = copy;
}

void write_diagnostic(const char *text, size_t length, void *context) {
    (void)context;
    progress_clear();
    if (diagnostics_copy)
        write_to_string(text, length, diagnostics_copy);
    write_fully(STDERR_FILENO, text, length);
}

void write_to_string(const char *text, size_t length, void *context) {
    g_string_append_len(context, text, (gssize)length);
}

cplusc_status complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strdup_printf("cplusc: error: %s\n", message);
    write_diagnostic(line, strlen(line), NULL);
    return CPLUSC_BAD_INPUT;
}
