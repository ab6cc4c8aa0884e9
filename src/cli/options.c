// Parses the options of a command. One table describes each, for both parsing and --help.
#include "cli/cli.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_TIMEOUT = 100000000 };

// Options that the library knows by their long names go straight to the spec.
static gboolean pass_on(const char *option, const char *value, gpointer data,
                        G_GNUC_UNUSED GError **error) {
    Invocation *invocation = data;
    const char *name = g_str_equal(option, "-D")   ? "define"
                       : g_str_equal(option, "-I") ? "include"
                                                   : option + 2;
    invocation->limits_work |= g_str_equal(name, "limit") && g_str_has_prefix(value, "work=");
    invocation->is_complete |= g_str_equal(name, "complete");
    invocation->has_log_format |= g_str_equal(name, "log-format");
    invocation->refused |=
        cplusc_spec_set(invocation->spec, name, value ? value : "yes") != CPLUSC_OK;
    return TRUE;
}

static gboolean set_format(const char *option, const char *value, gpointer data, GError **error) {
    Invocation *invocation = data;
    g_auto(GStrv) formats = g_strsplit(cplusc_formats(invocation->command->name), "|", -1);
    g_free(invocation->format);
    invocation->format = g_strdup(value);
    if (g_strv_contains((const char *const *)formats, value))
        return pass_on(option, value, data, error);
    g_autofree char *known = g_strjoinv(", ", formats);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "'%s' is no format for %s; expected one of: %s", value, invocation->command->name,
                known);
    return FALSE;
}

// Left to GLib, a second narrative would silently replace the first.
static gboolean set_once(const char *option, const char *value, gpointer data, GError **error) {
    Invocation *invocation = data;
    char **target = g_str_equal(option, "--narrative")    ? &invocation->narrative
                    : g_str_equal(option, "--log")        ? &invocation->log
                    : g_str_equal(option, "--save-state") ? &invocation->save_path
                    : g_str_equal(option, "--resume")     ? &invocation->resume_path
                                                          : &invocation->shard;
    if (*target) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s can be given only once",
                    option);
        return FALSE;
    }
    *target = g_strdup(value);
    return TRUE;
}

static gboolean set_timeout(const char *option, const char *value, gpointer data, GError **error) {
    char *end = NULL;
    double seconds = g_ascii_strtod(value, &end);
    if (*end || !(seconds > 0)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "'%s' is no value for %s; expected a number of seconds above 0", value, option);
        return FALSE;
    }
    Invocation *invocation = data;
    gint64 duration = MAX((gint64)(MIN(seconds, LONGEST_TIMEOUT) * G_USEC_PER_SEC), 1);
    if (g_str_equal(option, "--timeout-each"))
        invocation->time_each = duration;
    else
        invocation->deadline = g_get_monotonic_time() + duration;
    return TRUE;
}

// GLib takes a callback in a data pointer. Text is taken as bytes, whatever the locale.
#define CALLBACK(function) G_OPTION_ARG_CALLBACK, (__extension__(gpointer)(function))
#define SETTING G_OPTION_FLAG_FILENAME, CALLBACK(pass_on)
#define SWITCH G_OPTION_FLAG_NO_ARG, CALLBACK(pass_on)
#define LIST(target) 0, G_OPTION_ARG_FILENAME_ARRAY, &(target)
#define ONCE G_OPTION_FLAG_FILENAME, CALLBACK(set_once)

#define WITH_SPEC "check run lint graph export"

// Of GOptionEntry, ended by an empty one.
static GArray *options_of(Invocation *invocation) {
    const char *formats = cplusc_formats(invocation->command->name);
    const struct {
        const char *commands; // that take the option; NULL: all
        GOptionEntry entry;
    } options[] = {
        {"check export lint",
         {"query", 0, LIST(invocation->queries),
          "Take the queries from FILE, and not from the spec", "FILE"}},
        {"check export",
         {"label", 0, LIST(invocation->labels), "Take only the first query labelled L", "L"}},
        {"check", {"solutions", 0, SETTING, "Print up to N solutions of each query", "N|all"}},
        {"check", {"count", 0, SWITCH, "Count the solutions exactly, and print none", NULL}},
        {"check",
         {"project", 0, SWITCH, "Tell solutions apart by the shown constants alone", NULL}},
        {"check export",
         {"norms", 0, SWITCH, "Take the standard properties of the norms, and not the spec's own",
          NULL}},
        {"check",
         {"vacuous-passes", 0, SWITCH, "Let a deontic rule pass if its condition does not apply",
          NULL}},
        {"check run",
         {"why", 0, SWITCH, "List the laws that conflict, or the lemmas of a proved invariant",
          NULL}},
        {"check",
         {"engine", 0, SETTING, "Choose the engine; for a proof, sat has IC3 beside it",
          "auto|sat|bdd|ic3"}},
        {WITH_SPEC, {"solver", 0, SETTING, "Use one SAT solver only", "picosat|cadical"}},
        {"check",
         {"jobs", 0, 0, G_OPTION_ARG_INT, &invocation->jobs, "Check N queries at a time", "N"}},
        {"check", {"shard", 0, ONCE, "Check every Nth query, starting with number I", "I/N"}},
        {"run",
         {"narrative", 0, ONCE, "Read the events from FILE; - is standard input, the default",
          "FILE"}},
        {"run", {"log", 0, ONCE, "Read a log by the spec's ':- log'; - is standard input", "FILE"}},
        {"run",
         {"log-format", 0, SETTING, "The log's format, if its name does not tell",
          "csv|jsonl|xes"}},
        {"run", {"keep-going", 0, SWITCH, "Report a bad or impossible line, and go on", NULL}},
        {"run",
         {"complete", 0, SWITCH, "At the end, count a pending 'eventually' as violated", NULL}},
        {"run",
         {"only", 0, SETTING, "Print only violations and errors, or no opening state",
          "violations|changes"}},
        {"run",
         {"stepper", 0, SETTING, "How to keep the state; --stats tells what 'auto' chose",
          "auto|ground|lifted"}},
        {"run",
         {"strict", 0, SWITCH, "Exit with 1 after a forbidden act or an unmet obligation", NULL}},
        {"run", {"summary", 0, SWITCH, "End the report with totals", NULL}},
        {"run lint",
         {"monitor", 0, LIST(invocation->monitors), "Add the monitors in FILE", "FILE"}},
        {"run",
         {"no-initially", 0, SWITCH, "Start from the narrative's 'initially' lines alone", NULL}},
        {"run", {"no-repair", 0, SWITCH, "Report violations, but perform no repairs", NULL}},
        {"run", {"save-state", 0, ONCE, "At the end, save the run in FILE", "FILE"}},
        {"run", {"resume", 0, ONCE, "Continue the run that was saved in FILE", "FILE"}},
        {"graph", {"all-states", 0, SWITCH, "Take every state, not only the reachable ones", NULL}},
        {"graph", {"count", 0, SWITCH, "Only count the states and transitions", NULL}},
        {"lsp",
         {"stdio", 0, 0, G_OPTION_ARG_NONE, &invocation->uses_stdio,
          "Use standard input and output, as it always does", NULL}},
        {formats ? NULL : "",
         {"format", 0, 0, CALLBACK(set_format), "The form of the results", formats}},
        {NULL,
         {"language", 0, SETTING, "The language of the files, if their names do not tell",
          "ccalc|cplus2asp|bc|bc+"}},
        {NULL, {"define", 'D', SETTING, "Override a macro", "NAME=VALUE"}},
        {NULL, {"include", 'I', SETTING, "Also look for included files in FOLDER", "FOLDER"}},
        {WITH_SPEC,
         {"show", 0, SETTING, "Show these constants, in place of the file's choice",
          "all|PATTERN"}},
        {NULL, {"allow", 0, SETTING, "Switch off a warning", "NAME"}},
        {NULL, {"limit", 0, SETTING, "Change a limit on size or work", "NAME=N"}},
        {WITH_SPEC,
         {"timeout", 0, 0, CALLBACK(set_timeout), "Give up after so long, with exit code 3",
          "SECONDS"}},
        {"check",
         {"timeout-each", 0, 0, CALLBACK(set_timeout), "Give up each query after so long",
          "SECONDS"}},
        {WITH_SPEC,
         {"stats", 0, 0, G_OPTION_ARG_NONE, &invocation->statistics,
          "Print times and sizes to standard error", NULL}},
        {NULL,
         {"help", 'h', 0, G_OPTION_ARG_NONE, &invocation->wants_help, "Print this help", NULL}},
        {WITH_SPEC, {G_OPTION_REMAINING, 0, LIST(invocation->specs), NULL, "SPEC..."}},
    };
    GArray *entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (!options[i].commands || strstr(options[i].commands, invocation->command->name))
            g_array_append_val(entries, options[i].entry);
    }
    return entries;
}

// GLib would read --count=no as --count.
static bool switches_are_bare(const GOptionEntry *entry, char **argv) {
    for (; entry->long_name; entry++) {
        g_autofree char *valued = g_strconcat("--", entry->long_name, "=", NULL);
        if (entry->arg_description)
            continue;
        for (char **word = argv; *word; word++) {
            if (g_str_has_prefix(*word, valued))
                return !complain("--%s takes no value", entry->long_name);
        }
    }
    return true;
}

// Cplus2ASP's two queries for a state. They come last, so a file's own label wins.
static void add_built_in_queries(const Invocation *invocation) {
    for (GStrv label = invocation->labels; label && *label; label++) {
        g_autofree char *text = g_strdup_printf(":- query label :: %s; maxstep :: 0.", *label);
        if (g_str_equal(*label, "states") || g_str_equal(*label, "sat"))
            cplusc_spec_add_text(invocation->spec,
                                 invocation->queries ? CPLUSC_QUERIES : CPLUSC_SPEC, "--label",
                                 text, strlen(text));
    }
}

static void add_files(cplusc_spec *spec, cplusc_role role, GStrv paths) {
    for (; paths && *paths; paths++)
        cplusc_spec_add_file(spec, role, *paths);
}

bool invocation_parse(Invocation *invocation, const Command *command, int argc, char **argv) {
    *invocation = (Invocation){.command = command,
                               .spec = cplusc_spec_new(),
                               .jobs = 1,
                               .diagnostics = g_string_new(NULL)};
    copy_diagnostics(command->perform == command_check || command->perform == command_run
                         ? invocation->diagnostics
                         : NULL);
    cplusc_spec_on_diagnostic(invocation->spec, write_diagnostic, NULL);
    cplusc_spec_set(invocation->spec, "colour",
                    isatty(STDERR_FILENO) && !g_getenv("NO_COLOR") ? "yes" : "no");
    g_autofree char *name = g_strconcat("cplusc ", command->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new(command->name, "", "", invocation, NULL);
    g_autoptr(GArray) entries = options_of(invocation);
    g_option_group_add_entries(group, &g_array_index(entries, GOptionEntry, 0));
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, command->summary);
    // GLib's own --help exits with 0 even if it could not write.
    g_option_context_set_help_enabled(context, FALSE);
    if (!switches_are_bare(&g_array_index(entries, GOptionEntry, 0), argv))
        return false;
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return !complain("%s; see '%s --help'", error->message, name);
    if (invocation->wants_help) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        write_output(help, strlen(help), invocation);
        return true;
    }
    if (command->perform == command_lsp && argc > 1)
        return !complain("'%s' takes no file, as the editor names them; found '%s'", name, argv[1]);
    if (command->perform != command_lsp && !invocation->specs)
        return !complain("expected a spec file, as in '%s spec.cp'", name);
    // With a time limit, the default limit on work would stop the search before the time is up.
    if ((invocation->deadline || invocation->time_each) && !invocation->limits_work)
        cplusc_spec_set(invocation->spec, "limit", "work=1000000000000000");
    add_files(invocation->spec, CPLUSC_SPEC, invocation->specs);
    add_files(invocation->spec, CPLUSC_QUERIES, invocation->queries);
    add_files(invocation->spec, CPLUSC_MONITORS, invocation->monitors);
    add_built_in_queries(invocation);
    return !invocation->refused;
}

void invocation_clear(Invocation *invocation) {
    cplusc_spec_free(invocation->spec);
    copy_diagnostics(NULL);
    if (invocation->diagnostics)
        g_string_free(invocation->diagnostics, TRUE);
    GStrv lists[] = {invocation->specs, invocation->queries, invocation->labels,
                     invocation->monitors};
    char *texts[] = {invocation->format,      invocation->narrative, invocation->save_path,
                     invocation->resume_path, invocation->shard,     invocation->log};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

GArray *select_queries(const Invocation *invocation) {
    g_autoptr(GArray) selected = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t query = 0; query < cplusc_query_count(invocation->spec); query++) {
        const char *label = cplusc_query_label(invocation->spec, query);
        bool is_first = g_hash_table_add(found, (char *)label);
        if (!invocation->labels ||
            (is_first && g_strv_contains((const char *const *)invocation->labels, label)))
            g_array_append_val(selected, query);
        if (is_first)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", label);
    }
    for (GStrv label = invocation->labels; label && *label; label++) {
        if (g_hash_table_contains(found, *label))
            continue;
        complain("no query has the label '%s'; the labels are: %.500s", *label,
                 known->len ? known->str : "(none)");
        return NULL;
    }
    return g_steal_pointer(&selected);
}
