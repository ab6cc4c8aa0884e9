#include "lsp/spec_choice.h"

// NULL if the file cannot be read.
static const Outline *outline_of(Pool *pool, const Reading *reading, const char *path) {
    g_autoptr(GBytes) text = file_contents(reading, path);
    return text ? outline_new(pool, source_new(pool, path, g_bytes_get_data(text, NULL),
                                               g_bytes_get_size(text)))
                : NULL;
}

static bool exists(const Reading *reading, const char *path) {
    return g_hash_table_contains(reading->texts, path) || g_file_test(path, G_FILE_TEST_EXISTS);
}

static GPtrArray *locate_all(const Reading *reading, const char *folder, char **names) {
    GPtrArray *specs = g_ptr_array_new_with_free_func(g_free);
    for (; *names; names++) {
        g_autofree char *beside = g_canonicalize_filename(*names, folder);
        list_add(specs, g_strdup(exists(reading, beside) ? beside : *names));
    }
    return specs;
}

GPtrArray *specs_named(const Reading *reading, const char *path) {
    g_autoptr(Pool) pool = pool_new();
    const Outline *outline =
        file_contains(reading, path, "spec:") ? outline_of(pool, reading, path) : NULL;
    if (!outline)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    FOR_VALUE (Span, span, outline->comments) {
        const char *comment =
            pool_printf(pool, "%.*s", (int)(span.end - span.start), span.source->text + span.start);
        const char *words = comment + strspn(comment, "% \t");
        g_auto(GStrv) names = NULL;
        if (g_str_has_prefix(words, "spec:") &&
            g_shell_parse_argv(words + strlen("spec:"), NULL, &names, NULL))
            return locate_all(reading, folder, names);
    }
    return NULL;
}

bool is_supplement(const Reading *reading, const char *path) {
    if (is_source_name(path) && !is_spec_name(path))
        return true;
    g_autoptr(Pool) pool = pool_new();
    const Outline *outline = outline_of(pool, reading, path);
    if (!outline)
        return false;
    FOR_ELEMENT (const Section, section, outline->sections) {
        if (g_strv_contains((const char *const[]){"sorts", "constants", "include", NULL},
                            section->directive))
            return false;
    }
    return true;
}

typedef struct {
    const Reading *reading;
    const char *path;
    const char *knowledge; // a .kb file that goes with it; or NULL
    GPtrArray *best;
    uint64_t least_faults;
} Contest;

// `spec` may be NULL, for the file alone. A warning matters only to a spec's own parts.
static void try_spec(Contest *contest, const char *spec, bool must_include) {
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func(g_free);
    if (spec)
        list_add(specs, g_strdup(spec));
    if (spec && contest->knowledge)
        list_add(specs, g_strdup(contest->knowledge));
    if (must_include) {
        g_autoptr(Analysis) names = analysis_of_names(contest->reading, specs, spec);
        if (!analysis_outline(names, contest->path))
            return;
    }
    g_autoptr(Analysis) analysis = analysis_new(contest->reading, specs, contest->path);
    uint64_t faults = (uint64_t)(analysis->diagnostics.errors + analysis->hidden_errors) << 32;
    FOR_ELEMENT (const Problem, problem, analysis->problems)
        faults += role_of_file(contest->path) == ROLE_SPEC &&
                  problem->diagnostic.severity == SEVERITY_WARNING &&
                  g_strcmp0(analysis_path(analysis, span_as_typed(problem->diagnostic.span).source),
                            contest->path) == 0;
    if (faults >= contest->least_faults)
        return;
    contest->least_faults = faults;
    g_ptr_array_unref(contest->best);
    contest->best = g_steal_pointer(&specs);
}

const char *namesake_of(Pool *pool, const Reading *reading, const char *path, const char *ending) {
    const char *dot = strrchr(strrchr(path, '/'), '.');
    const char *other =
        pool_printf(pool, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, ending);
    return exists(reading, other) && !g_str_equal(other, path) ? other : NULL;
}

GPtrArray *specs_guessed(const Reading *reading, const char *path) {
    g_assert(g_path_is_absolute(path));
    g_autoptr(Pool) pool = pool_new();
    const char *folder = pool_adopt(pool, g_path_get_dirname(path), g_free);
    GPtrArray *files = source_files(pool, reading, folder, false);
    uint32_t outermost = put_outermost_first(reading, files);
    guint place = 0;
    bool must_include = !is_supplement(reading, path);
    const char *namesake = must_include ? NULL : namesake_of(pool, reading, path, ".cp");
    const char *knowledge =
        role_of_file(path) == ROLE_QUERIES ? namesake_of(pool, reading, path, ".kb") : NULL;
    Contest contest = {reading, path, knowledge, g_ptr_array_new(), UINT64_MAX};
    if (must_include && g_ptr_array_find_with_equal_func(files, path, g_str_equal, &place) &&
        place < outermost)
        return contest.best;
    if (is_spec_name(path) || !is_source_name(path))
        try_spec(&contest, NULL, false);
    if (namesake && contest.least_faults > 0)
        try_spec(&contest, namesake, false);
    FOR_EACH (const char, file, files) {
        if (contest.least_faults > 0 && is_spec_name(file) && g_strcmp0(file, namesake) != 0 &&
            !g_str_equal(file, path))
            try_spec(&contest, file, must_include);
    }
    return contest.best;
}
