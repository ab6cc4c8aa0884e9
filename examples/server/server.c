// An agent server. It reads one request a line, after its time, and lets an event happen only if
// the spec's norms have nothing against it. Agents can also ask about the state, and for proofs.
//
//     cc -o server server.c $(pkg-config --cflags --libs cplusc)
//     ./server printer.cp < requests.txt
#include <cplusc.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_REQUEST = 200, ROOM_FOR_PREFIX = 32 };

static const char *const failures[] = {[CPLUSC_FAILED] = "impossible",
                                       [CPLUSC_BAD_INPUT] = "not understood",
                                       [CPLUSC_UNDECIDED] = "undecided"};

static void print_diagnostic(const char *text, size_t length, void *stream) {
    fwrite(text, 1, length, stream);
}

static void perform(cplusc_run *run, const char *event, const char *line) {
    cplusc_table *findings = cplusc_run_judge(run, event);
    cplusc_status status = cplusc_table_status(findings);
    for (size_t row = 0; row < cplusc_table_rows(findings); row++) {
        const char *reason = cplusc_table_cell(findings, row, "reason");
        printf("%s%.*s", row ? "; " : "refused: ", (int)strcspn(reason, "\n"), reason);
    }
    if (status == CPLUSC_OK)
        status = cplusc_run_step(run, line);
    if (cplusc_table_rows(findings) == 0)
        fputs(status == CPLUSC_OK ? "done" : failures[status], stdout);
    cplusc_table_free(findings);
}

static void list(cplusc_run *run, const char *formula) {
    cplusc_table *answers = cplusc_run_which(run, formula);
    cplusc_status status = cplusc_table_status(answers);
    if (cplusc_table_rows(answers) == 0)
        fputs(status == CPLUSC_OK ? "none" : failures[status], stdout);
    for (size_t row = 0; row < cplusc_table_rows(answers); row++) {
        printf("%s%s", row ? "; " : "", cplusc_table_is_certain(answers, row) ? "" : "perhaps ");
        const char *variable = NULL;
        for (size_t column = 0; (variable = cplusc_table_heading(answers, column)); column++)
            printf("%s%s=%s", column ? ", " : "", variable,
                   cplusc_table_cell(answers, row, variable));
    }
    cplusc_table_free(answers);
}

static void evaluate(cplusc_run *run, const char *formula) {
    cplusc_status status = cplusc_run_holds(run, formula);
    fputs(status == CPLUSC_OK ? "yes" : status == CPLUSC_FAILED ? "no" : failures[status], stdout);
}

static void prove(cplusc_spec *spec, const char *clauses) {
    char text[ROOM_FOR_PREFIX + LONGEST_REQUEST];
    snprintf(text, sizeof text, ":- property %s.", clauses);
    // A full stop would end the property, and let the agent add directives, such as an include.
    const char *stop = clauses;
    while ((stop = strchr(stop, '.')) && stop[1] == '.')
        stop += 2;
    cplusc_status status = stop || strstr(clauses, ":-")
                               ? CPLUSC_BAD_INPUT
                               : cplusc_spec_add_questions(spec, "request", text, strlen(text));
    cplusc_result *result =
        status == CPLUSC_OK ? cplusc_check(spec, cplusc_query_count(spec) - 1) : NULL;
    fputs(result ? cplusc_result_verdict(result)
                 : failures[status == CPLUSC_OK ? CPLUSC_BAD_INPUT : status],
          stdout);
    cplusc_result_free(result);
    cplusc_spec_remove_questions(spec);
}

// The rest of the request, if it starts with the word; else NULL.
static const char *after(const char *word, const char *request) {
    return strncmp(request, word, strlen(word)) == 0 ? request + strlen(word) : NULL;
}

static void serve(cplusc_spec *spec, cplusc_run *run, const char *line) {
    char stamp[LONGEST_REQUEST];
    snprintf(stamp, sizeof stamp, "%.*s", (int)strcspn(line, " "), line);
    const char *request = line + strlen(stamp) + strspn(line + strlen(stamp), " ");
    // The timers that are due must fire before the request is judged.
    cplusc_status status = cplusc_run_advance(run, stamp);
    if (status == CPLUSC_BAD_INPUT || status == CPLUSC_UNDECIDED)
        fputs(failures[status], stdout);
    else if (after("which ", request))
        list(run, after("which ", request));
    else if (after("holds ", request))
        evaluate(run, after("holds ", request));
    else if (after("prove ", request))
        prove(spec, after("prove ", request));
    else
        perform(run, request, line);
}

// Returns false at the end of the input. A line that does not fit, or has a carriage return before
// its end, counts as empty.
static bool read_request(char request[LONGEST_REQUEST]) {
    size_t length = 0;
    int next = 0;
    for (; (next = getchar()) != EOF && next != '\n'; length++) {
        if (length < LONGEST_REQUEST)
            request[length] = (char)next;
    }
    request[length < LONGEST_REQUEST ? length : 0] = '\0';
    char *line_break = strchr(request, '\r');
    if (line_break)
        *(line_break[1] ? request : line_break) = '\0';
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
    // No request may keep the others waiting for long.
    cplusc_spec_set(spec, "timeout", "10");

    bool is_well = run != NULL;
    char line[LONGEST_REQUEST];
    while (is_well && read_request(line)) {
        printf("%s: ", line);
        serve(spec, run, line);
        is_well = putchar('\n') != EOF && fflush(stdout) == 0;
    }

    cplusc_run_free(run);
    cplusc_spec_free(spec);
    return is_well ? CPLUSC_OK : CPLUSC_BAD_INPUT;
}
