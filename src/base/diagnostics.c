#include "base/diagnostics.h"

#include <assert.h>
#include <inttypes.h>

enum {
    MOST_ERRORS = 20,
    MOST_WARNINGS = 100,
    MOST_EXPANSION_NOTES = 3,
    BYTES_AROUND_CARET = 80,
    LONGEST_MESSAGE = 600
};

typedef struct {
    const char *word, *colour;
} Severity;

static const Severity error = {"error", "\033[1;31m"};
static const Severity caution = {"warning", "\033[1;35m"};
static const Severity note = {"note", "\033[1;36m"};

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
        (Diagnostics){.limits = limits_standard(),
                      .allowed_in = g_hash_table_new(NULL, NULL),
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
    diagnostics->limits = suspended.limits;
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

bool diagnostics_saturated(const Diagnostics *diagnostics) {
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

char *diagnostic_summary(const char *rendered) {
    GString *summary = g_string_new(NULL);
    for (const char *at = rendered; *at && *at != '\n'; at++) {
        if (*at == '\033' && strchr(at, 'm'))
            at = strchr(at, 'm');
        else
            g_string_append_c(summary, *at);
    }
    return g_string_free(summary, FALSE);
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

// Control characters become spaces, so that a file cannot steer the terminal. Returns the width.
static unsigned append_printable(GString *out, const char *text, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    unsigned width = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_iscntrl(character) ? ' ' : character);
        width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

static bool ends_line(const Source *source, uint32_t at) {
    return at >= source->length || source->text[at] == '\n' || source->text[at] == '\r';
}

static void append_excerpt(GString *out, Span span, Position position) {
    const char *text = span.source->text;
    uint32_t from = span.start - MIN(span.start - position.line_start, BYTES_AROUND_CARET);
    uint32_t to = span.start;
    while (!ends_line(span.source, to) && to < span.start + BYTES_AROUND_CARET)
        to++;
    uint32_t marked_end = CLAMP(span.end, span.start, to);
    const char *lead = from > position.line_start ? "    ..." : "    ";
    g_string_append(out, lead);
    unsigned indent =
        (unsigned)strlen(lead) + append_printable(out, text + from, span.start - from);
    unsigned width = append_printable(out, text + span.start, marked_end - span.start);
    append_printable(out, text + marked_end, to - marked_end);
    g_string_append_printf(out, "%s\n%*s^", ends_line(span.source, to) ? "" : "...", (int)indent,
                           "");
    for (unsigned i = 1; i < width; i++)
        g_string_append_c(out, '~');
    g_string_append_c(out, '\n');
}

static void append_message(GString *out, bool colour, const Severity *severity, Span span,
                           const char *message) {
    Position position = {0};
    if (span.source) {
        position = span_position(span);
        g_string_append_printf(out, "%s:%" PRIu64 ":%u: ", span.source->name, position.line,
                               position.column);
    } else {
        g_string_append(out, "cplusc: ");
    }
    g_string_append_printf(out, "%s%s:%s ", colour ? severity->colour : "", severity->word,
                           colour ? "\033[0m" : "");
    size_t length = strlen(message);
    append_printable(out, message, MIN(length, LONGEST_MESSAGE));
    g_string_append(out, length > LONGEST_MESSAGE ? "...\n" : "\n");
    if (span.source)
        append_excerpt(out, span, position);
}

static GString *render(const Diagnostics *diagnostics, const Severity *severity, Span span,
                       const char *message) {
    GString *out = g_string_new(NULL);
    append_message(out, diagnostics->colour, severity, span, message);
    unsigned depth = 0;
    for (const Expansion *expansion = span.expansion; expansion;
         expansion = expansion->use.expansion) {
        if (++depth >= MOST_EXPANSION_NOTES && expansion->use.expansion)
            continue;
        g_autofree char *text = g_strdup_printf("in the macro '%s', used here", expansion->macro);
        append_message(out, diagnostics->colour, &note, expansion->use, text);
    }
    return out;
}

static void deliver(const Diagnostics *diagnostics, const char *text) {
    if (diagnostics->write)
        diagnostics->write(text, strlen(text), diagnostics->context);
}

// Says a thing once, and at most `most` things of its severity. Returns whether it was counted.
static bool announce(Diagnostics *diagnostics, const Severity *severity, Span span,
                     const char *message, unsigned *count, unsigned most) {
    diagnostics->muted = true;
    if (*count > most)
        return false;
    char *text = g_string_free(render(diagnostics, severity, span, message), FALSE);
    if (!g_hash_table_add(diagnostics->said, text))
        return false;
    diagnostics->muted = ++*count > most;
    g_autofree char *enough =
        g_strdup_printf("cplusc: more than %u %ss; the rest are not shown\n", most, severity->word);
    deliver(diagnostics, diagnostics->muted ? enough : text);
    return true;
}

#define FORMAT_MESSAGE(message, format)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *message = g_strdup_vprintf(format, arguments);                                \
    va_end(arguments)

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    announce(diagnostics, &error, span, message, &diagnostics->errors, MOST_ERRORS);
}

void report_warning(Diagnostics *diagnostics, Warning warning, Span span, const char *format, ...) {
    diagnostics->muted = true;
    if (!diagnostics_want_at(diagnostics, warning, span))
        return;
    FORMAT_MESSAGE(message, format);
    g_autofree char *named = g_strdup_printf("%s [%s]", message, warning_names[warning]);
    announce(diagnostics, &caution, span, named, &diagnostics->warnings, MOST_WARNINGS);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...) {
    if (diagnostics->muted)
        return;
    FORMAT_MESSAGE(message, format);
    g_autoptr(GString) text = render(diagnostics, &note, span, message);
    deliver(diagnostics, text->str);
}

void report_detail(Diagnostics *diagnostics, const char *lines) {
    if (!diagnostics->muted)
        deliver(diagnostics, lines);
}

void report_refusal(Diagnostics *diagnostics, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    diagnostics->refusals +=
        announce(diagnostics, &error, span, message, &diagnostics->errors, MOST_ERRORS);
}

void report_limit(Diagnostics *diagnostics, Limit limit, Span span, const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    g_autofree char *advice = limit_advice(&diagnostics->limits, limit);
    g_autofree char *whole = g_strdup_printf("%s: %s", message, advice);
    if (announce(diagnostics, &error, span, whole, &diagnostics->errors, MOST_ERRORS))
        diagnostics->refusals += !limit_info(limit)->means_bad_input;
}
