#include "base/diagnostics.h"

#include "base/cancel.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_ERRORS = 20, MOST_WARNINGS = 100 };

#define WARNING_NAME(constant, name) name,
static const char *const warning_names[WARNING_COUNT + 1] = {EACH_WARNING(WARNING_NAME) NULL};

void diagnostics_init(Diagnostics *diagnostics) {
    *diagnostics =
        (Diagnostics){.allowed_in = g_hash_table_new(NULL, NULL),
                      .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .undeclared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void diagnostics_clear(Diagnostics *diagnostics) {
    g_hash_table_unref(diagnostics->allowed_in);
    g_hash_table_unref(diagnostics->reported);
    g_hash_table_unref(diagnostics->undeclared);
}

Diagnostics diagnostics_suspend(Diagnostics *diagnostics) {
    Diagnostics suspended = *diagnostics;
    diagnostics_init(diagnostics);
    return suspended;
}

void diagnostics_resume(Diagnostics *diagnostics, const Diagnostics *suspended) {
    diagnostics_clear(diagnostics);
    *diagnostics = *suspended;
}

void diagnostics_restart(Diagnostics *diagnostics) {
    if (diagnostics->errors + diagnostics->warnings > 0) {
        g_hash_table_remove_all(diagnostics->reported);
        g_hash_table_remove_all(diagnostics->undeclared);
    }
    diagnostics->errors = diagnostics->refusals = diagnostics->warnings = 0;
}

bool diagnostics_at_cap(const Diagnostics *diagnostics) {
    return diagnostics->errors > MOST_ERRORS || diagnostics->refusals > 0 || cancel_construction();
}

static_assert(WARNING_COUNT <= 32, "a file's allowances are the bits of a word");

static unsigned allowed_in(const Diagnostics *diagnostics, const Source *file) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(diagnostics->allowed_in, file));
}

bool diagnostics_want(const Diagnostics *diagnostics, Warning warning) {
    return !(allowed_in(diagnostics, NULL) >> warning & 1) &&
           diagnostics->warnings <= MOST_WARNINGS;
}

bool diagnostics_want_at(const Diagnostics *diagnostics, Warning warning, Span span) {
    unsigned allowed =
        allowed_in(diagnostics, span.source) | allowed_in(diagnostics, span_as_typed(span).source);
    return diagnostics_want(diagnostics, warning) && !(allowed >> warning & 1);
}

const char *warning_name(Warning warning) {
    g_assert(warning < WARNING_COUNT);
    return warning_names[warning];
}

Warning warning_named(Diagnostics *diagnostics, const char *name, Span span) {
    FOR_INDEX (warning, WARNING_COUNT) {
        if (g_str_equal(name, warning_names[warning]))
            return warning;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)warning_names);
    report_error(diagnostics, span, "there is no warning '%s'; expected one of %s", name, known);
    return WARNING_COUNT;
}

void diagnostics_allow(Diagnostics *diagnostics, Warning warning, const Source *file) {
    g_assert(warning < WARNING_COUNT);
    g_hash_table_insert(diagnostics->allowed_in, (Source *)file,
                        GUINT_TO_POINTER(allowed_in(diagnostics, file) | 1U << warning));
}

typedef struct {
    Diagnostics *diagnostics;
    GHashTable *allowed_in;
} Allowances;

static void restore_allowances(void *data) {
    const Allowances *kept = data;
    g_hash_table_unref(kept->diagnostics->allowed_in);
    kept->diagnostics->allowed_in = kept->allowed_in;
}

void diagnostics_scope_allowances(Diagnostics *diagnostics, Pool *pool) {
    Allowances *kept = POOL_INIT(pool, Allowances, diagnostics, g_hash_table_new(NULL, NULL));
    FOR_KEY (Source, file, diagnostics->allowed_in)
        g_hash_table_insert(kept->allowed_in, file,
                            GUINT_TO_POINTER(allowed_in(diagnostics, file)));
    pool_adopt(pool, kept, restore_allowances);
}

void diagnostics_deliver(const Diagnostics *diagnostics, Diagnostic diagnostic) {
    if (diagnostics->sink)
        diagnostics->sink(&diagnostic, diagnostics->context);
}

static char *identity_of(Diagnostic diagnostic) {
    GString *key = g_string_new(diagnostic.message);
    for (Span span = diagnostic.span; span.source;
         span = span.expansion ? span.expansion->use : NO_SPAN)
        g_string_append_printf(key, "\n%s:%" PRIu64 ":%u-%u", span.source->name,
                               span.source->lines_before, span.start, span.end);
    return g_string_free(g_string_append(key, diagnostic.hint ? diagnostic.hint : ""), FALSE);
}

// Delivers an error or warning, unless it is a repeat or over the cap. Returns whether it was
// counted.
static bool report_once(Diagnostics *diagnostics, Diagnostic diagnostic) {
    g_assert(diagnostic.severity == SEVERITY_ERROR || diagnostic.severity == SEVERITY_WARNING);
    bool is_error = diagnostic.severity == SEVERITY_ERROR;
    unsigned *count = is_error ? &diagnostics->errors : &diagnostics->warnings;
    unsigned most = is_error ? MOST_ERRORS : MOST_WARNINGS;
    diagnostics->muted = true;
    if (*count > most || !g_hash_table_add(diagnostics->reported, identity_of(diagnostic)))
        return false;
    diagnostics->muted = ++*count > most;
    g_autofree char *cap_notice = g_strdup_printf(
        "cplusc: more than %u %ss; the rest are not shown\n", most, is_error ? "error" : "warning");
    diagnostics_deliver(diagnostics, diagnostics->muted
                                         ? (Diagnostic){SEVERITY_DETAIL, .message = cap_notice}
                                         : diagnostic);
    return true;
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    report_once(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message});
}

void report_error_with_hint(Diagnostics *diagnostics, Span span, const char *hint,
                            const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    report_once(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message, .hint = hint});
}

void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...) {
    diagnostics->muted = true;
    if (!diagnostics_want_at(diagnostics, warning, span))
        return;
    FORMAT_MESSAGE(message, format);
    report_once(diagnostics, (Diagnostic){SEVERITY_WARNING, span, warning, message, NULL});
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    if (!diagnostics->muted)
        diagnostics_deliver(diagnostics, (Diagnostic){SEVERITY_NOTE, span, .message = message});
}

void report_declaration(Diagnostics *diagnostics, Span span, const char *name) {
    if (span.source)
        report_note(diagnostics, span, "'%s' is declared here", name);
}

void report_detail(Diagnostics *diagnostics, const char *lines) {
    if (!diagnostics->muted)
        diagnostics_deliver(diagnostics, (Diagnostic){SEVERITY_DETAIL, .message = lines});
}

void report_refusal(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    diagnostics->refusals +=
        report_once(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message});
}

void report_limit(Diagnostics *diagnostics, const Limits *limits, Limit limit, Span span,
                  const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    g_autofree char *advice = limit_advice(limits, limit);
    g_autofree char *whole = g_strdup_printf("%s: %s", message, advice);
    if (report_once(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = whole}))
        diagnostics->refusals += !limit_info(limit)->means_bad_input;
}
