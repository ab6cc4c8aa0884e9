// Chooses the command, and turns its status into the exit code.
#include "cli/cli.h"

#include <locale.h>
#include <signal.h>

static const Command commands[] = {
    {"check", "Answer queries and prove properties", command_check},
    {"run", "Replay a narrative or a log of events, with monitors", command_run},
    {"lint", "Look for modelling mistakes", command_lint},
    {"graph", "Draw or count the transition system", command_graph},
    {"export", "Write a query as DIMACS, AIGER or SMV", command_export},
    {"lsp", "Serve an editor by the Language Server Protocol", command_lsp},
};

static GString *usage(void) {
    GString *text = g_string_new("Usage: cplusc COMMAND SPEC... [OPTION...]\n\nChecks and runs "
                                 "descriptions in the action language C+.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-8s%s\n", commands[i].name, commands[i].summary);
    return g_string_append(
        text, "\n'cplusc COMMAND --help' lists a command's options; 'cplusc --version' prints the "
              "version.\n"
              "Exit codes: 0 as expected, 1 something fails, 2 bad input, 3 undecided.\n");
}

static cplusc_status perform(Invocation *invocation, const Command *command, int argc,
                             char **argv) {
    if (!invocation_parse(invocation, command, argc, argv)) {
        report_unchecked(invocation);
        return CPLUSC_BAD_INPUT;
    }
    if (invocation->wants_help)
        return CPLUSC_OK;
    // `check` has a report to write at the deadline, and sets it itself.
    if (command->perform != command_check)
        deadline_enforce(invocation->deadline, NULL);
    cplusc_status status = command->perform(invocation);
    deadline_lift();
    if (invocation->statistics)
        cplusc_spec_statistics(invocation->spec, write_diagnostic, NULL);
    return status;
}

static cplusc_status dispatch(Invocation *invocation, int argc, char **argv) {
    g_autoptr(GString) text = usage();
    if (argc < 2) {
        write_diagnostic(text->str, text->len, NULL);
        return CPLUSC_BAD_INPUT;
    }
    bool wants_help = g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, argv[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(argv[1], commands[i].name))
            return perform(invocation, &commands[i], argc - 1, argv + 1);
        if (wants_help && g_strcmp0(argv[2], commands[i].name) == 0)
            return perform(invocation, &commands[i], 2, (char *[]){argv[2], "--help", NULL});
    }
    if (g_str_equal(argv[1], "--version"))
        g_string_printf(text, "cplusc %s\n", cplusc_version());
    else if (!wants_help)
        return complain("there is no command '%s'; expected check, run, lint, graph, export or lsp",
                        argv[1]);
    write_output(text->str, text->len, invocation);
    return CPLUSC_OK;
}

// CaDiCaL takes options from the environment, and some make it print to standard output.
static void drop_solver_variables(void) {
    g_auto(GStrv) names = g_listenv();
    for (GStrv name = names; *name; name++) {
        if (g_str_has_prefix(*name, "CADICAL"))
            g_unsetenv(*name);
    }
}

int main(int argc, char **argv) {
    // GLib prints its help in the locale's encoding.
    setlocale(LC_CTYPE, "C.UTF-8");
    drop_solver_variables();
    // A closed pipe or a file size limit then makes `write` fail, and is reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // A parent may have left SIGCHLD ignored, and then waitpid would lose the workers' statuses.
    signal(SIGCHLD, SIG_DFL);
    Invocation invocation = {0};
    cplusc_status status = dispatch(&invocation, argc, argv);
    if (invocation.output_error)
        status = complain("cannot write the output: %s", g_strerror(invocation.output_error));
    int interruption = invocation.interruption;
    invocation_clear(&invocation);
    return interruption ? 128 + interruption : (int)status;
}
