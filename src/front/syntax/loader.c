#include "front/syntax/loader.h"

#include "base/spelling.h"
#include "front/syntax/foreign.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { DEEPEST_INCLUDE = 200 };

typedef struct {
    Loader *loader;
    const char *path;
    Role role;
    Dialect dialect;
    Term *mu_statements;
    Source *source;
    Inclusion **next_inclusion;
} OpenFile;

typedef struct {
    Warning warning;
    const char *path;
    Span span;
} FileAllowance;

typedef struct {
    const Source *source; // NULL if it could not be read
    bool has_monitors;
} KnownFile;

static const struct {
    const char *word;
    StatementKind kind;
} directives[] = {
    {"sorts", STATEMENT_SORTS},         {"objects", STATEMENT_OBJECTS},
    {"variables", STATEMENT_VARIABLES}, {"constants", STATEMENT_CONSTANTS},
    {"initially", STATEMENT_INITIALLY}, {"fairness", STATEMENT_FAIRNESS},
    {"show", STATEMENT_SHOW},           {"hide", STATEMENT_SHOW},
    {"query", STATEMENT_QUESTION},      {"property", STATEMENT_QUESTION},
    {"monitor", STATEMENT_MONITOR},     {"log", STATEMENT_LOG},
    {"timer", STATEMENT_TIMER},         {"open", STATEMENT_OPEN},
    {"norm", STATEMENT_NORM},
};

Loader *loader_new(const Reader *reader) {
    Loader *loader = POOL_NEW(reader->pool, Loader);
    loader->reader = *reader;
    loader->macros = macros_new(reader->pool);
    FOR_INDEX (kind, STATEMENT_KINDS)
        loader->statements[kind] = pool_list(reader->pool);
    loader->include_folders = pool_list(reader->pool);
    loader->library_folders = pool_list(reader->pool);
    loader->allowances = pool_array(reader->pool, sizeof(FileAllowance));
    loader->files_read = pool_table(reader->pool, g_str_hash, g_str_equal);
    loader->sources = pool_list(reader->pool);
    return loader;
}

Loader *loader_fork(const Loader *loader, Pool *pool) {
    Loader *fork = POOL_COPY(pool, loader);
    fork->reader.pool = pool;
    fork->macros = macros_copy(pool, loader->macros);
    FOR_INDEX (kind, STATEMENT_KINDS)
        fork->statements[kind] = pool_list(pool);
    fork->allowances = pool_array(pool, sizeof(FileAllowance));
    fork->sources = pool_list(pool);
    fork->files_read = pool_table(pool, g_str_hash, g_str_equal);
    FOR_KEY (char, identity, loader->files_read)
        g_hash_table_insert(fork->files_read, identity,
                            g_hash_table_lookup(loader->files_read, identity));
    return fork;
}

static GBytes *text_in_place_of(const Loader *loader, const char *path) {
    g_autofree char *canonical = loader->texts ? canonical_path(path) : NULL;
    return canonical ? g_hash_table_lookup(loader->texts, canonical) : NULL;
}

void loader_override_macro(Loader *loader, const char *assignment) {
    const Reader *reader = &loader->reader;
    const Source *source = source_new(reader->pool, "-D", assignment, strlen(assignment));
    const char *equals = strchr(source->text, '=');
    if (!equals || equals == source->text) {
        report_error(reader->diagnostics, source_span(source), "expected NAME=VALUE");
        return;
    }
    int name_length = (int)(equals - source->text);
    Term *result =
        parse_term(reader, (Span){source, (uint32_t)name_length + 1, source->length, NULL});
    if (result)
        macros_override(loader->macros, reader,
                        pool_printf(reader->pool, "%.*s", name_length, source->text), result);
}

// Expands the macros in a query or monitor, but not in its keys: a macro named `label` must not
// rewrite `label :: 1`.
static Term *expand_clauses(Loader *loader, Term *term) {
    bool keyed = term_is(term, "::", 2);
    if (!keyed && !term_is_chain(term, ";"))
        return macros_expand(loader->macros, &loader->reader, term);
    for (uint32_t i = keyed; i < term->arity; i++) {
        term->arguments[i] = expand_clauses(loader, term->arguments[i]);
        if (!term->arguments[i])
            return NULL;
    }
    return term;
}

static void add_statement(const OpenFile *file, StatementKind kind, const char *word, Term *term,
                          Span span) {
    g_assert(kind < STATEMENT_KINDS && term);
    Loader *loader = file->loader;
    bool has_clauses = kind == STATEMENT_QUESTION || kind == STATEMENT_MONITOR ||
                       kind == STATEMENT_LOG || kind == STATEMENT_TIMER || kind == STATEMENT_NORM;
    term = has_clauses ? expand_clauses(loader, term)
                       : macros_expand(loader->macros, &loader->reader, term);
    loader->incomplete |= !term;
    loader->monitors_seen += kind == STATEMENT_MONITOR;
    if (!term)
        return;
    list_add(loader->statements[kind],
             POOL_INIT(loader->reader.pool, Statement, word, term, span, file->role));
}

static const Source *read_file(Loader *loader, const char *path, Role role, Span named_at,
                               bool is_library);

// The file's device and inode, as text; NULL if there is no such file.
static const char *file_identity(Pool *pool, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    return pool_printf(pool, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static char *find_in_folders(const GPtrArray *folders, const char *name) {
    FOR_EACH (const char, folder, folders) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *find_include(const OpenFile *file, const char *name, bool *is_library) {
    const Loader *loader = file->loader;
    *is_library = file->source->is_library;
    if (g_path_is_absolute(name))
        return g_strdup(name);
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *beside =
        g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (g_file_test(beside, G_FILE_TEST_EXISTS) || text_in_place_of(loader, beside))
        return g_steal_pointer(&beside);
    g_autofree char *given = find_in_folders(loader->include_folders, name);
    g_autofree char *shipped = find_in_folders(loader->library_folders, name);
    // An -I folder may be that of the library.
    *is_library =
        shipped && (!given || g_strcmp0(file_identity(loader->reader.pool, given),
                                        file_identity(loader->reader.pool, shipped)) == 0);
    return g_strdup(given ? given : shipped ? shipped : beside);
}

static void record_inclusion(OpenFile *file, const Source *included, Span span) {
    Inclusion *inclusion =
        POOL_INIT(file->loader->reader.pool, Inclusion, included, span.start, NULL);
    *file->next_inclusion = inclusion;
    file->next_inclusion = &inclusion->next;
}

// A name without quotes may be a macro for a file's name.
static const char *included_name(Loader *loader, const Term *item) {
    g_autofree char *typed = span_quote(item->span);
    const Term *name =
        *typed == '\'' ? item : macros_expand(loader->macros, &loader->reader, (Term *)item);
    return name && term_is_word(name) ? name->name : item->name;
}

static void include(OpenFile *file, const Term *item) {
    Loader *loader = file->loader;
    if (term_is(item, ":", 2)) {
        report_error_with_hint(loader->reader.diagnostics, item->span,
                               "copy the file and rename in the copy",
                               "include with renaming is not supported");
    } else if (!term_is_word(item)) {
        report_error(loader->reader.diagnostics, item->span,
                     "expected a file name in single quotes");
    } else if (loader->include_depth >= DEEPEST_INCLUDE) {
        report_error(loader->reader.diagnostics, item->span,
                     "includes are nested more than %d deep", DEEPEST_INCLUDE);
    } else {
        bool is_library = false;
        g_autofree char *path = find_include(file, included_name(loader, item), &is_library);
        loader->include_depth++;
        const Source *included = read_file(loader, path, file->role, item->span, is_library);
        loader->include_depth--;
        if (included)
            record_inclusion(file, included, item->span);
    }
}

static void define_word(Loader *loader, const char *name, Term *result) {
    Term *parts[] = {term_new(loader->reader.pool, name, result->span, 0, NULL), result};
    macros_define(loader->macros, &loader->reader,
                  term_new(loader->reader.pool, "->", result->span, 2, parts));
}

static void set_additive_bound(Loader *loader, const Term *setting) {
    g_assert(setting->arity == 2);
    if (term_is(setting, "=", 2))
        language_note(setting->span.source->language_use, FEATURE_SETTING, setting->span);
    Term *name = setting->arguments[0];
    define_word(loader, name->name, setting->arguments[1]);
    define_word(loader, term_is(name, "maxAdditive", 0) ? "maxAFValue" : "maxAdditive", name);
    define_word(loader, "minAdditive", term_new(loader->reader.pool, "-", name->span, 1, &name));
}

int64_t loader_additive_bound(Loader *loader) {
    static const char *const names[] = {"maxAdditive", "maxAFValue"};
    FOR_INDEX (i, G_N_ELEMENTS(names)) {
        Span defined = macros_find(loader->macros, names[i]);
        if (!defined.source)
            continue;
        const Term *term = macros_expand(loader->macros, &loader->reader,
                                         term_new(loader->reader.pool, names[i], defined, 0, NULL));
        int64_t bound = -1;
        if (term)
            term_integer(&loader->reader, term, names[i], &bound);
        return bound;
    }
    return -1;
}

static void report_unknown_directive(Diagnostics *diagnostics, const Term *directive) {
    static const struct {
        const char *word, *what, *hint;
    } unsupported[] = {
        {"op", " (a user-defined operator)", "write the name before its arguments"},
        {"tests", " (Prolog predicates)", "put the facts and rules in a .kb file"},
        {"nmquery", "", "use ':- query'"},
    };
    FOR_INDEX (i, G_N_ELEMENTS(unsupported)) {
        if (g_str_equal(directive->name, unsupported[i].word)) {
            report_error_with_hint(diagnostics, directive->span, unsupported[i].hint,
                                   "':- %s'%s is not supported", directive->name,
                                   unsupported[i].what);
            return;
        }
    }
    bool known = g_strv_contains(directive_words, directive->name);
    g_autofree char *hint = known ? NULL : spelling_hint(directive->name, directive_words);
    if (known && term_is_word(directive))
        report_error(diagnostics, directive->span,
                     "':- %s' is empty; expected its items before the full stop", directive->name);
    else if (hint)
        report_error_with_hint(diagnostics, directive->span, hint, "'%s' is no directive",
                               directive->name);
    else
        report_error(
            diagnostics, directive->span,
            "'%s' is no directive, and Prolog goals are not supported; expected sorts, "
            "open, objects, variables, constants, macros, include, initially, fairness, query, "
            "property, monitor, timer, norm, log, show, hide or allow, and its items",
            directive->name);
}

// Takes `NAMES`, `NAMES :: here` or `NAMES :: 'FILE'`.
static void allow(const OpenFile *file, const Term *item) {
    const Reader *reader = &file->loader->reader;
    const Term *scope = term_is(item, "::", 2) ? item->arguments[1] : NULL;
    if (scope && !term_is_word(scope)) {
        report_error(reader->diagnostics, scope->span,
                     "expected 'here', or a file name in single quotes");
        return;
    }
    g_autoptr(GPtrArray) names = term_items(scope ? item->arguments[0] : item, ",");
    FOR_EACH (const Term, name, names) {
        g_autofree char *typed = span_quote(name->span);
        Warning warning =
            warning_named(reader->diagnostics, term_is_word(name) ? name->name : typed, name->span);
        if (warning == WARNING_COUNT)
            continue;
        if (!scope || term_is(scope, "here", 0)) {
            diagnostics_allow(reader->diagnostics, warning, scope ? file->source : NULL);
            continue;
        }
        bool is_library = false;
        APPEND(file->loader->allowances, FileAllowance, warning,
               pool_adopt(reader->pool, find_include(file, scope->name, &is_library), g_free),
               scope->span);
    }
}

void loader_apply_allowances(const Loader *loader) {
    FOR_VALUE (FileAllowance, allowance, loader->allowances) {
        const char *identity = file_identity(loader->reader.pool, allowance.path);
        const KnownFile *file = identity ? g_hash_table_lookup(loader->files_read, identity) : NULL;
        if (!identity)
            report_error(loader->reader.diagnostics, allowance.span,
                         "there is no such file; expected 'here', or a file of this spec");
        else if (file && file->source)
            diagnostics_allow(loader->reader.diagnostics, allowance.warning, file->source);
    }
}

// Executes `macros`, `include` and `allow`, which affect how the rest is read. Returns false for
// any other directive.
static bool execute_directive(OpenFile *file, const Term *directive) {
    Loader *loader = file->loader;
    bool defines = term_is(directive, "macros", 1);
    bool includes = term_is(directive, "include", 1);
    if (!defines && !includes && !term_is(directive, "allow", 1))
        return false;
    g_autoptr(GPtrArray) items = term_items(directive->arguments[0], includes ? ";," : ";");
    FOR_EACH (const Term, item, items) {
        if (defines)
            macros_define(loader->macros, &loader->reader, item);
        else if (includes)
            include(file, item);
        else
            allow(file, item);
    }
    return true;
}

static void take_directive(OpenFile *file, const Term *directive, Span span) {
    FOR_INDEX (i, G_N_ELEMENTS(directives)) {
        if (term_is(directive, directives[i].word, 1)) {
            add_statement(file, directives[i].kind, directives[i].word, directive->arguments[0],
                          span);
            return;
        }
    }
    const Term *setting =
        term_is(directive, "::", 2) || term_is(directive, "=", 2) ? directive->arguments[0] : NULL;
    if (setting && (term_is(setting, "maxAdditive", 0) || term_is(setting, "maxAFValue", 0)))
        set_additive_bound(file->loader, directive);
    else if (setting && term_is(setting, "maxstep", 0) && term_is(directive, "::", 2))
        add_statement(file, STATEMENT_MAXSTEP, "maxstep", directive->arguments[1], span);
    else if (!execute_directive(file, directive)) {
        report_unknown_directive(file->loader->reader.diagnostics, setting ? setting : directive);
        file->loader->incomplete = true;
    }
}

static void take_statement(Term *statement, void *context) {
    OpenFile *file = context;
    if (!statement)
        file->loader->incomplete = true;
    else if (term_is(statement, ":-", 1))
        take_directive(file, statement->arguments[0], statement->span);
    else if (file->dialect == DIALECT_MU)
        term_append(file->loader->reader.pool, file->mu_statements, statement);
    else if (file->dialect == DIALECT_DEONTIC)
        add_statement(file, STATEMENT_QUESTION, "rule", statement, statement->span);
    else
        add_statement(file,
                      file->dialect == DIALECT_KNOWLEDGE ? STATEMENT_KNOWLEDGE : STATEMENT_LAW, "",
                      statement, statement->span);
}

static Dialect dialect_of(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".kb"))
        return DIALECT_KNOWLEDGE;
    if (g_str_has_suffix(lower, ".dr"))
        return DIALECT_DEONTIC;
    return g_str_has_suffix(lower, ".mu") ? DIALECT_MU : DIALECT_SPEC;
}

// Without a choice, a file whose name does not tell is in the language of the file that includes
// it, and one of queries or monitors in that of the spec. The library is in CCalc's.
static const Language *language_of_file(const Loader *loader, const Source *source, Role role) {
    const Language *named = language_by_ending(source->name);
    if (source->is_library || dialect_of(source->name) != DIALECT_SPEC)
        return language_of(LANGUAGE_CCALC);
    if (loader->chosen_language || named)
        return loader->chosen_language ? loader->chosen_language : named;
    if (loader->outer_language)
        return loader->outer_language;
    return role != ROLE_SPEC && loader->reader.language ? loader->reader.language
                                                        : language_of(LANGUAGE_CCALC);
}

static void parse_file(OpenFile *file) {
    Loader *loader = file->loader;
    Span iccalc = file->dialect == DIALECT_SPEC ? iccalc_program(file->source) : NO_SPAN;
    if (iccalc.source) {
        report_iccalc(loader->reader.diagnostics, iccalc);
        loader->incomplete = true;
        return;
    }
    const Language *outer = loader->outer_language;
    const Language *language = language_of_file(loader, file->source, file->role);
    file->source->language_use = POOL_INIT(loader->reader.pool, LanguageUse, .language = language,
                                           .is_spec_file = file->dialect == DIALECT_SPEC);
    if (!loader->reader.language && language != language_of(LANGUAGE_CCALC))
        loader->reader.language = language;
    loader->outer_language = language;
    parse_statements(&loader->reader, file->source, file->dialect, take_statement, file);
    loader->outer_language = outer;
}

bool loader_refuse_iccalc(const Loader *loader) {
    if (loader->statements[STATEMENT_CONSTANTS]->len +
            loader->statements[STATEMENT_KNOWLEDGE]->len >
        0)
        return false;
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_LAW]) {
        if (iccalc_declares(statement->term)) {
            report_iccalc(loader->reader.diagnostics, statement->span);
            return true;
        }
    }
    return false;
}

static void read_source(Loader *loader, Source *source, const char *path, Role role) {
    const Reader *reader = &loader->reader;
    Span start = {source, 0, 0, NULL};
    OpenFile file = {.loader = loader,
                     .path = path,
                     .role = role,
                     .dialect = dialect_of(path),
                     .source = source,
                     .next_inclusion = &source->inclusions};
    file.mu_statements = term_new(reader->pool, TERM_LIST, start, 0, NULL);
    parse_file(&file);
    if (file.dialect == DIALECT_MU)
        add_statement(&file, STATEMENT_QUESTION, "mu", file.mu_statements, start);
}

// Stops reading just past the limit, as a pipe or a device has no size to check beforehand.
GString *read_whole_file(const Reader *reader, const char *path, Span named_at) {
    Diagnostics *diagnostics = reader->diagnostics;
    g_autoptr(GString) text = g_string_new(NULL);
    size_t most = (size_t)reader->limits->of[LIMIT_FILE];
    FILE *stream = fopen(path, "rb");
    char block[BUFSIZ];
    for (size_t length = 0;
         stream && text->len <= most && (length = fread(block, 1, sizeof block, stream)) > 0;)
        g_string_append_len(text, block, (gssize)length);
    int failure = !stream || ferror(stream) ? errno : 0;
    if (stream)
        fclose(stream);
    if (failure)
        report_error(diagnostics, named_at, "cannot read '%s': %s", path, g_strerror(failure));
    else if (text->len <= most || reader_allows(reader, LIMIT_FILE, (int64_t)text->len, named_at,
                                                "%s is too large", path))
        return g_steal_pointer(&text);
    return NULL;
}

// A file is read only once. If a spec is named again as a query file, its questions get that role.
static void revisit_file(Loader *loader, const KnownFile *file, Role role) {
    loader->monitors_seen += file->has_monitors;
    if (role != ROLE_QUERIES || loader->include_depth > 0)
        return;
    FOR_EACH (Statement, statement, loader->statements[STATEMENT_QUESTION]) {
        if (statement->span.source == file->source)
            statement->role = role;
    }
}

bool loader_has_read(const Loader *loader, const char *path) {
    g_autoptr(Pool) scratch = pool_new();
    const char *identity = file_identity(scratch, path);
    return identity && g_hash_table_contains(loader->files_read, identity);
}

// NULL after an error.
static GBytes *file_text(const Loader *loader, const char *path, Span named_at) {
    GBytes *given = text_in_place_of(loader, path);
    if (given)
        return g_bytes_ref(given);
    if (loader->is_for_editor && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        report_error(loader->reader.diagnostics, named_at,
                     "cannot read '%s': it is no regular file", path);
        return NULL;
    }
    GString *text = read_whole_file(&loader->reader, path, named_at);
    return text ? g_string_free_to_bytes(text) : NULL;
}

// NULL if it cannot be read.
static const Source *read_file(Loader *loader, const char *path, Role role, Span named_at,
                               bool is_library) {
    Pool *pool = loader->reader.pool;
    const char *identity = file_identity(pool, path);
    if (!identity && text_in_place_of(loader, path))
        identity = pool_adopt(pool, canonical_path(path), g_free);
    KnownFile *file = identity ? g_hash_table_lookup(loader->files_read, identity) : NULL;
    if (file) {
        revisit_file(loader, file, role);
        return file->source;
    }
    file = POOL_NEW(pool, KnownFile);
    if (identity)
        g_hash_table_insert(loader->files_read, (char *)identity, file);
    uint32_t monitors = loader->monitors_seen;
    g_autoptr(GBytes) text = file_text(loader, path, named_at);
    loader->incomplete |= !text;
    if (!text)
        return NULL;
    Source *source = source_new(pool, path, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    list_add(loader->sources, source);
    source->is_library = is_library;
    file->source = source;
    read_source(loader, source, path, role);
    file->has_monitors = loader->monitors_seen > monitors;
    return source;
}

// A monitor file without monitors is an error, because the run would pass unchecked.
static void require_monitor(Loader *loader, const char *name, Role role, uint32_t seen_before) {
    Diagnostics *diagnostics = loader->reader.diagnostics;
    if (role == ROLE_MONITORS && loader->monitors_seen == seen_before && diagnostics->errors == 0)
        report_error(diagnostics, NO_SPAN, "%s has no monitor; expected ':- monitor ...' in it",
                     name);
}

void loader_read_text(Loader *loader, const char *name, const char *text, size_t length,
                      Role role) {
    uint32_t monitors = loader->monitors_seen;
    const Reader *reader = &loader->reader;
    if (reader_allows(reader, LIMIT_FILE, (int64_t)MIN(length, INT64_MAX), NO_SPAN,
                      "%s is too large", name))
        read_source(loader, source_new(reader->pool, name, text, length), name, role);
    require_monitor(loader, name, role, monitors);
}

void loader_read_file(Loader *loader, const char *path, Role role) {
    uint32_t monitors = loader->monitors_seen;
    read_file(loader, path, role, NO_SPAN, false);
    require_monitor(loader, path, role, monitors);
}
