// An agent server. It reads one request a line, such as take(ann), and asks the spec whether that
// is permitted before it lets it happen. The spec says so with a fluent per_take(ann).
//
//     cc -o server server.c $(pkg-config --cflags --libs cplusc)
//     ./server printer.cp < requests.txt
#include <cplusc.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_REQUEST = 200, ROOM_FOR_PREFIX = 32 };

static void print_diagnostic(const char *text, size_t length, void *stream) {
    fwrite(text, 1, length, stream);
}

static const char *serve(cplusc_run *run, unsigned long time, const char *request) {
    char text[ROOM_FOR_PREFIX + LONGEST_REQUEST];
    snprintf(text, sizeof text, "per_%s", request);
    const char *permitted = cplusc_run_value(run, text);
    if (!permitted)
        return "not understood";
    // Where the laws leave it open, the value is a set, and that is not good enough.
    if (strcmp(permitted, "true") != 0)
        return "refused";
    snprintf(text, sizeof text, "%lu %s", time, request);
    return cplusc_run_step(run, text) == CPLUSC_OK ? "done" : "impossible";
}

// Returns false at the end of the input. A line that does not fit counts as empty.
static bool read_request(char request[LONGEST_REQUEST]) {
    size_t length = 0;
    int next = 0;
    for (; (next = getchar()) != EOF && next != '\n'; length++) {
        if (length < LONGEST_REQUEST)
            request[length] = (char)next;
    }
    request[length < LONGEST_REQUEST ? length : 0] = '\0';
    return next != EOF || length > 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: server SPEC < REQUESTS\n", stderr);
        return CPLUSC_BAD_INPUT;
    }
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, print_diagnostic, stderr);
    cplusc_spec_add_file(spec, CPLUSC_SPEC, argv[1]);
    cplusc_run *run = cplusc_run_new(spec, "request", NULL, NULL);

    bool is_well = run != NULL;
    char request[LONGEST_REQUEST];
    for (unsigned long time = 1; is_well && read_request(request); time++)
        is_well = printf("%s: %s\n", request, serve(run, time, request)) > 0 && fflush(stdout) == 0;

    cplusc_run_free(run);
    cplusc_spec_free(spec);
    return is_well ? CPLUSC_OK : CPLUSC_BAD_INPUT;
}
