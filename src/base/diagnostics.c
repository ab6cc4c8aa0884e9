#include "base/diagnostics.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_ERRORS = 20, MOST_WARNINGS = 100 };

static const char *const warning_names[WARNING_COUNT] = {
    [WARNING_MINUS_EQUATION] = "minus-equation",
    [WARNING_NAME_COMPARISON] = "name-comparison",
    [WARNING_OUTSIDE_SORT] = "outside-sort",
    [WARNING_BEYOND_LAST_STEP] = "beyond-last-step",
    [WARNING_REDECLARED] = "redeclared",
    [WARNING_MAXSTEP_OVERRIDE] = "maxstep-override",
    [WARNING_SHADOWED_MACRO] = "shadowed-macro",
    [WARNING_SUBSORT_COMMA] = "subsort-comma",
    [WARNING_ATTRIBUTE_NONE] = "attribute-none",
    [WARNING_UNSHARED_VARIABLE] = "unshared-variable",
    [WARNING_DEAD_END] = "dead-end",
    [WARNING_UNFAIR_STATE] = "unfair-state",
    [WARNING_VACUOUS_PART] = "vacuous-part",
    [WARNING_SINGLETON_VARIABLE] = "singleton-variable",
    [WARNING_COMPARE_NONE] = "compare-none",
    [WARNING_NO_STATE] = "no-state",
    [WARNING_NO_TRANSITION] = "no-transition",
    [WARNING_NEVER_CAUSED] = "never-caused",
    [WARNING_UNUSED] = "unused",
    [WARNING_DEAD_LAW] = "dead-law",
    [WARNING_NEVER_EXECUTABLE] = "never-executable",
    [WARNING_CLASH] = "clash",
    [WARNING_OPEN_INITIAL_STATE] = "open-initial-state",
};

void diagnostics_init(Diagnostics *diagnostics) {
    *diagnostics =
        (Diagnostics){.allowed_in = g_hash_table_new(NULL, NULL),
                      .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .undeclared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void diagnostics_clear(Diagnostics *diagnostics) {
    g_hash_table_unref(diagnostics->allowed_in);
    g_hash_table_unref(diagnostics->said);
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
        g_hash_table_remove_all(diagnostics->said);
        g_hash_table_remove_all(diagnostics->undeclared);
    }
    diagnostics->errors = diagnostics->refusals = diagnostics->warnings = 0;
}

bool diagnostics_at_cap(const Diagnostics *diagnostics) {
    return diagnostics->errors > MOST_ERRORS || diagnostics->refusals > 0;
}

bool diagnostics_want(const Diagnostics *diagnostics, Warning warning) {
    return !diagnostics->allowed[warning] && diagnostics->warnings <= MOST_WARNINGS;
}

static_assert(WARNING_COUNT <= 32, "a file's allowances are the bits of a word");

static unsigned allowed_in(const Diagnostics *diagnostics, const Source *file) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(diagnostics->allowed_in, file));
}

bool diagnostics_want_at(const Diagnostics *diagnostics, Warning warning, Span span) {
    unsigned allowed =
        allowed_in(diagnostics, span.source) | allowed_in(diagnostics, span_as_typed(span).source);
    return diagnostics_want(diagnostics, warning) && !(allowed >> warning & 1);
}

const char *warning_name(Warning warning) {
    return warning_names[warning];
}

Warning warning_named(Diagnostics *diagnostics, const char *name, Span span) {
    g_autoptr(GString) known = g_string_new(NULL);
    FOR_INDEX (warning, WARNING_COUNT) {
        if (g_str_equal(name, warning_names[warning]))
            return warning;
        g_string_append_printf(known, "%s%s", warning ? ", " : "", warning_names[warning]);
    }
    report_error(diagnostics, span, "there is no warning '%s'; expected one of %s", name,
                 known->str);
    return WARNING_COUNT;
}

void diagnostics_allow(Diagnostics *diagnostics, Warning warning, const Source *file) {
    if (file)
        g_hash_table_insert(diagnostics->allowed_in, (Source *)file,
                            GUINT_TO_POINTER(allowed_in(diagnostics, file) | 1U << warning));
    else
        diagnostics->allowed[warning] = true;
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

// Reports a thing once, and only so many of its severity. Returns whether it was counted.
static bool announce(Diagnostics *diagnostics, Diagnostic diagnostic) {
    bool is_error = diagnostic.severity == SEVERITY_ERROR;
    unsigned *count = is_error ? &diagnostics->errors : &diagnostics->warnings;
    unsigned most = is_error ? MOST_ERRORS : MOST_WARNINGS;
    diagnostics->muted = true;
    if (*count > most || !g_hash_table_add(diagnostics->said, identity_of(diagnostic)))
        return false;
    diagnostics->muted = ++*count > most;
    g_autofree char *enough = g_strdup_printf("cplusc: more than %u %ss; the rest are not shown\n",
                                              most, is_error ? "error" : "warning");
    diagnostics_deliver(diagnostics, diagnostics->muted
                                         ? (Diagnostic){SEVERITY_DETAIL, .message = enough}
                                         : diagnostic);
    return true;
}

#define FORMAT_MESSAGE(message, format)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *message = g_strdup_vprintf(format, arguments);                                \
    va_end(arguments)

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    announce(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message});
}

void report_error_with_hint(Diagnostics *diagnostics, Span span, const char *hint,
                            const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    announce(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message, .hint = hint});
}

void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...) {
    diagnostics->muted = true;
    if (!diagnostics_want_at(diagnostics, warning, span))
        return;
    FORMAT_MESSAGE(message, format);
    announce(diagnostics, (Diagnostic){SEVERITY_WARNING, span, warning, message, NULL});
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    if (!diagnostics->muted)
        diagnostics_deliver(diagnostics, (Diagnostic){SEVERITY_NOTE, span, .message = message});
}

void report_detail(Diagnostics *diagnostics, const char *lines) {
    if (!diagnostics->muted)
        diagnostics_deliver(diagnostics, (Diagnostic){SEVERITY_DETAIL, .message = lines});
}

void report_refusal(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    diagnostics->refusals +=
        announce(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = message});
}

void report_limit(Diagnostics *diagnostics, const Limits *limits, Limit limit, Span span,
                  const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    g_autofree char *advice = limit_advice(limits, limit);
    g_autofree char *whole = g_strdup_printf("%s: %s", message, advice);
    if (announce(diagnostics, (Diagnostic){SEVERITY_ERROR, span, .message = whole}))
        diagnostics->refusals += !limit_info(limit)->means_bad_input;
}
