#include "front/syntax/foreign.h"

#define ICCALC_PREDICATE "(fc|sdfc|rc|ac|[a-z_]+_constant)"

// The offset after the white space and comments at `at`.
static uint32_t after_layout(Span block, uint32_t at) {
    const char *text = block.source->text;
    for (bool in_comment = false; at < block.end; at++) {
        in_comment = text[at] == '%' || (in_comment && text[at] != '\n' && text[at] != '\r');
        if (!in_comment && !g_ascii_isspace(text[at]))
            break;
    }
    return at;
}

bool asp_only_hides(Span block) {
    const char *text = block.source->text;
    for (uint32_t at = after_layout(block, block.start); at < block.end;
         at = after_layout(block, at + 1)) {
        if (!g_str_has_prefix(text + at, "#hide") || g_ascii_isalnum(text[at + strlen("#hide")]))
            return false;
        // Two stops are a range.
        while (at < block.end && (text[at] != '.' || text[at + 1] == '.'))
            at = after_layout(block, at + (text[at] == '.' ? 2 : 1));
        if (at >= block.end)
            return false;
    }
    return true;
}

static Span find(const Source *source, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (!g_regex_match_full(regex, source->text, source->length, 0, 0, &match, NULL))
        return NO_SPAN;
    g_match_info_fetch_pos(match, 0, &start, &end);
    return (Span){source, (uint32_t)start, (uint32_t)end, NULL};
}

Span iccalc_program(const Source *source) {
    // Most files are ruled out without the cost of a regular expression.
    if (strstr(source->text, ":- constants") ||
        (!strstr(source->text, "fc(") && !strstr(source->text, "_constant(")))
        return NO_SPAN;
    g_autofree char *code = span_text(source_span(source));
    bool has_clauses = g_regex_match_simple("\\w\\)* *:-( |[a-z])|:- *(multifile|dynamic)\\b", code,
                                            G_REGEX_RAW, 0);
    return has_clauses && !g_regex_match_simple(":- *constants", code, G_REGEX_RAW, 0)
               ? find(source, "^" ICCALC_PREDICATE "(?=\\(.*(:-|\\)\\.))")
               : NO_SPAN;
}

bool iccalc_declares(const Term *fact) {
    return fact->arity == 1 &&
           g_regex_match_simple("^" ICCALC_PREDICATE "$", fact->name, G_REGEX_RAW, 0);
}

void report_iccalc(Diagnostics *diagnostics, Span span) {
    report_error_with_hint(diagnostics, span,
                           "declare the constants with ':- constants', and give each variable a "
                           "sort with ':- variables'",
                           "this looks like a file for iCCalc, which declares constants in Prolog, "
                           "and no '--language' reads those");
}
