#include "lsp/analysis.h"

#include "base/cancel.h"
#include "query/lint.h"

// Up to these sizes, listing every constant takes no time that a typist would notice.
enum { QUICK_SORT = 20000, QUICK_ATOMS = 100000 };
enum { MOST_SECONDS = 2 };

typedef enum { READ_NAMES, READ_QUICKLY, READ_LIFTED, READ_FULLY } Method;

Role role_of_file(const char *path) {
    if (g_str_has_suffix(path, ".monitors"))
        return ROLE_MONITORS;
    return g_str_has_suffix(path, ".q") || g_str_has_suffix(path, ".mu") ||
                   g_str_has_suffix(path, ".dr")
               ? ROLE_QUERIES
               : ROLE_SPEC;
}

const Source *included_file(const Mention *mention) {
    const Inclusion *inclusion = mention->span.source->inclusions;
    while (inclusion && inclusion->offset != mention->span.start)
        inclusion = inclusion->next;
    return inclusion ? inclusion->source : NULL;
}

static void collect(const Diagnostic *diagnostic, void *context) {
    Analysis *analysis = context;
    GArray *problems = analysis->problems;
    if (cancel_reason() || diagnostic->severity == SEVERITY_DETAIL)
        return;
    Diagnostic copy = *diagnostic;
    copy.message = pool_adopt(analysis->pool, g_utf8_make_valid(diagnostic->message, -1), g_free);
    copy.hint = diagnostic->hint
                    ? pool_adopt(analysis->pool, g_utf8_make_valid(diagnostic->hint, -1), g_free)
                    : NULL;
    if (copy.severity != SEVERITY_NOTE)
        APPEND(problems, Problem, copy, pool_array(analysis->pool, sizeof(Diagnostic)));
    else if (problems->len > 0)
        g_array_append_val(AT(problems, Problem, problems->len - 1).notes, copy);
}

// Reads a file as an `:- include` beside `includer` would.
static void include(Loader *loader, const char *includer, const char *name) {
    g_autofree char *folder = g_path_get_dirname(includer);
    g_autofree char *place = g_build_filename(folder, "include", NULL);
    g_autoptr(GString) directive = g_string_new(":- include ");
    name_print(name, directive);
    g_string_append_c(directive, '.');
    loader_read_text(loader, place, directive->str, directive->len, ROLE_SPEC);
}

// A syntax error loses a whole directive, and with it the names of the files that it includes.
static void recover_includes(Analysis *analysis, const Outline *outline) {
    FOR_ELEMENT (const Mention, mention, outline->mentions) {
        if (mention->kind != MENTION_FILE || included_file(mention))
            continue;
        Diagnostics shown = diagnostics_suspend(&analysis->diagnostics);
        include(analysis->loader, outline->source->name, mention->name);
        diagnostics_resume(&analysis->diagnostics, &shown);
    }
}

static void load(Analysis *analysis, const GPtrArray *specs, const char *path) {
    Loader *loader = analysis->loader;
    FOR_EACH (const char, spec, specs) {
        if (g_path_is_absolute(spec))
            loader_read_file(loader, spec, ROLE_SPEC);
        else
            include(loader, path, spec);
    }
    loader_read_file(loader, path, role_of_file(path));
    FOR_INDEX (i, loader->sources->len) {
        const Source *source = loader->sources->pdata[i];
        const Outline *outline = outline_new(analysis->pool, source);
        char *canonical = pool_adopt(analysis->pool, canonical_path(source->name), g_free);
        list_add(analysis->outlines, outline);
        g_hash_table_insert(analysis->by_path, canonical, (Outline *)outline);
        g_hash_table_insert(analysis->paths, (Source *)source, canonical);
        if (loader->incomplete)
            recover_includes(analysis, outline);
    }
    analysis->entities = entities_new(analysis->pool, analysis->outlines);
}

static void read_description(Analysis *analysis, bool is_lifted) {
    Diagnostics *diagnostics = &analysis->diagnostics;
    bool hides_errors = analysis->loader->incomplete;
    Diagnostics shown = hides_errors ? diagnostics_suspend(diagnostics) : (Diagnostics){0};
    analysis->description =
        description_read(analysis->loader, pool_list(analysis->pool), false, is_lifted);
    analysis->is_too_large = diagnostics->refusals > 0;
    if (hides_errors) {
        analysis->hidden_errors = diagnostics->errors;
        diagnostics_resume(diagnostics, &shown);
    } else if (analysis->description && diagnostics->errors == 0 && !is_lifted &&
               !cancel_reason()) {
        lint_syntax(analysis->description, diagnostics);
    }
}

static Analysis *analyse(const Reading *reading, const GPtrArray *specs, const char *path,
                         Method method) {
    Pool *pool = pool_new();
    Analysis *analysis = POOL_INIT(
        pool, Analysis, .pool = pool, .limits = reading->limits, .outlines = pool_list(pool),
        .by_path = pool_table(pool, g_str_hash, g_str_equal), .paths = pool_table(pool, NULL, NULL),
        .problems = pool_array(pool, sizeof(Problem)));
    int64_t *limits = analysis->limits.of;
    if (method == READ_QUICKLY) {
        limits[LIMIT_SORT] = MIN(limits[LIMIT_SORT], QUICK_SORT);
        limits[LIMIT_ATOMS] = MIN(limits[LIMIT_ATOMS], QUICK_ATOMS);
    }
    diagnostics_init(&analysis->diagnostics);
    pool_adopt(pool, &analysis->diagnostics, (GDestroyNotify)diagnostics_clear);
    analysis->diagnostics.sink = collect;
    analysis->diagnostics.context = analysis;

    Cancellation cancellation = {.deadline =
                                     g_get_monotonic_time() + MOST_SECONDS * G_TIME_SPAN_SECOND};
    Cancellation *outer = cancellation_install(&cancellation);
    analysis->loader =
        reading->new_loader(&(Reader){pool, values_new(pool, limits[LIMIT_INTEGER]),
                                      &analysis->diagnostics, &analysis->limits, NULL},
                            reading->context);
    analysis->loader->texts = reading->texts;
    analysis->loader->is_for_editor = true;
    load(analysis, specs, path);
    if (method != READ_NAMES)
        read_description(analysis, method == READ_LIFTED);
    cancellation_install(outer);
    if (cancellation.reason) {
        analysis->description = NULL;
        analysis->is_too_large = false;
        collect(&(Diagnostic){SEVERITY_ERROR,
                              .message = "this spec takes too long to check while it is typed",
                              .hint = "'cplusc lint' checks all of it"},
                analysis);
    }
    return analysis;
}

Analysis *analysis_of_names(const Reading *reading, const GPtrArray *specs, const char *path) {
    return analyse(reading, specs, path, READ_NAMES);
}

// A large spec is read as for a run, which lists no constants. That reading lacks some forms, so
// its errors count only if the spec is also too large to prove.
Analysis *analysis_new(const Reading *reading, const GPtrArray *specs, const char *path) {
    g_autoptr(Analysis) quick = analyse(reading, specs, path, READ_QUICKLY);
    if (!quick->is_too_large)
        return g_steal_pointer(&quick);
    g_autoptr(Analysis) lifted = analyse(reading, specs, path, READ_LIFTED);
    if (lifted->diagnostics.errors == 0 || lifted->loader->incomplete)
        return g_steal_pointer(&lifted);
    g_autoptr(Analysis) full = analyse(reading, specs, path, READ_FULLY);
    return full->is_too_large ? g_steal_pointer(&lifted) : g_steal_pointer(&full);
}

void analysis_free(Analysis *analysis) {
    pool_free(analysis ? analysis->pool : NULL);
}
