// Quick fixes. The front end's hints are text, so each kind is recognised by its wording.
#include "lsp/features.h"
#include "lsp/problems.h"

typedef enum {
    EDIT_NAME,         // replaces the name that the problem starts with
    EDIT_TOKEN,        // replaces all that it covers
    EDIT_AFTER_LAST,   // inserts after the token before it
    EDIT_GAP,          // replaces the space before it
    EDIT_STATEMENT,    // inserts at the start of its statement
    EDIT_NEW_LINE,     // inserts a line before its statement
    EDIT_ITEM_ON_LINE, // ends the item on the line before
} EditKind;

// `\1` stands for what the pattern captured.
static const struct {
    const char *pattern, *title, *text;
    EditKind kind;
} fixes[] = {
    {"did you mean '(.+?)'\\?", "Change to '\\1'", "\\1", EDIT_NAME},
    {"(?:add|such as): (:- .*\\.)$", "Add '\\1'", "\\1\n", EDIT_NEW_LINE},
    {"(?:expected|write) '([^']+)' for \"", "Change to '\\1'", "\\1", EDIT_TOKEN},
    {"a comment starts with '%'", "Change to '%'", "%", EDIT_TOKEN},
    {"is a ';' missing", "Add ';'", ";", EDIT_AFTER_LAST},
    {"is a full stop missing|or a full stop after the last|a full stop(, found ':-'|, but the text "
     "ends)",
     "Add a full stop", ".", EDIT_AFTER_LAST},
    {"write ';' between the items", "Add ';'", ";", EDIT_ITEM_ON_LINE},
    {"write no space between|with no space before them", "Remove the space", "", EDIT_GAP},
    {"a directive starts with ':-'", "Add ':-'", ":- ", EDIT_STATEMENT},
};

static Span point(const Outline *outline, uint32_t offset) {
    return (Span){outline->source, offset, offset, NULL};
}

// NO_SPAN if the edit has no place here.
static Span place_of_edit(const Outline *outline, Span problem, EditKind kind) {
    const Lexeme *own = outline_lexeme_before(outline, problem.start + 1);
    const Lexeme *last = outline_lexeme_before(outline, problem.start);
    const Section *section = outline_section_before(outline, problem.start + 1);
    if (kind == EDIT_TOKEN)
        return problem;
    if (!own || !section)
        return NO_SPAN;
    if (kind == EDIT_STATEMENT || kind == EDIT_NEW_LINE)
        return point(outline, section->span.start);
    if (kind == EDIT_NAME) {
        own += lexeme_is(own, "(") && own->end < problem.end;
        return own->kind == LEXEME_MARK ? NO_SPAN
                                        : (Span){outline->source, own->start, own->end, NULL};
    }
    while (kind == EDIT_ITEM_ON_LINE && !own->starts_line)
        own--;
    last = kind == EDIT_ITEM_ON_LINE ? outline_lexeme_before(outline, own->start) : last;
    if (!last || (kind == EDIT_ITEM_ON_LINE && own->start <= section->span.start))
        return NO_SPAN;
    if (kind == EDIT_ITEM_ON_LINE && lexeme_is(last, ","))
        return (Span){outline->source, last->start, last->end, NULL};
    return (Span){outline->source, last->end, kind == EDIT_GAP ? problem.start : last->end, NULL};
}

static json_t *code_action(const Inquiry *inquiry, const Problem *problem, const char *title,
                           Span place, const char *text) {
    return json_pack("{so ss s[o] s{s{s[o]}}}", "title", json_of_text(title), "kind", "quickfix",
                     "diagnostics",
                     json_of_problem(inquiry->workspace, inquiry->analysis, problem,
                                     span_as_typed(problem->diagnostic.span)),
                     "edit", "changes", inquiry->document->uri, text_edit(place, text));
}

static void add_fixes(const Inquiry *inquiry, const Problem *problem, json_t *actions) {
    const Diagnostic *diagnostic = &problem->diagnostic;
    g_autofree char *wording = g_strjoin("; ", diagnostic->message, diagnostic->hint, NULL);
    FOR_INDEX (i, G_N_ELEMENTS(fixes)) {
        g_autoptr(GRegex) pattern = g_regex_new(fixes[i].pattern, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        // Text that a macro put here is corrected in the macro.
        Span span =
            fixes[i].kind == EDIT_NEW_LINE ? span_as_typed(diagnostic->span) : diagnostic->span;
        if (span.source != inquiry->outline->source || !g_regex_match(pattern, wording, 0, &match))
            continue;
        Span place = place_of_edit(inquiry->outline, span, fixes[i].kind);
        g_autofree char *title = g_match_info_expand_references(match, fixes[i].title, NULL);
        g_autofree char *text = g_match_info_expand_references(match, fixes[i].text, NULL);
        g_autoptr(GString) name = g_string_new(NULL);
        name_print(text, name);
        if (place.source)
            json_array_append_new(actions,
                                  code_action(inquiry, problem, title, place,
                                              fixes[i].kind == EDIT_NAME ? name->str : text));
    }
}

static void add_allowance(const Inquiry *inquiry, const Problem *problem, json_t *actions) {
    const char *warning = warning_name(problem->diagnostic.name);
    Span place =
        place_of_edit(inquiry->outline, span_as_typed(problem->diagnostic.span), EDIT_NEW_LINE);
    if (place.source)
        json_array_append_new(
            actions,
            code_action(inquiry, problem,
                        pool_printf(inquiry->pool, "Allow '%s' in this file", warning), place,
                        pool_printf(inquiry->pool, ":- allow %s :: here.\n", warning)));
}

json_t *lsp_code_actions(Inquiry *inquiry) {
    json_t *actions = json_array();
    FOR_ELEMENT (const Problem, problem, inquiry->analysis->problems) {
        Span typed = span_as_typed(problem->diagnostic.span);
        // Editors offer fixes on the whole line of a problem.
        if (typed.source != inquiry->outline->source ||
            span_position(point(inquiry->outline, inquiry->end)).line < span_position(typed).line ||
            span_position(point(inquiry->outline, inquiry->start)).line >
                span_position(point(inquiry->outline, typed.end)).line)
            continue;
        add_fixes(inquiry, problem, actions);
        if (problem->diagnostic.severity == SEVERITY_WARNING)
            add_allowance(inquiry, problem, actions);
    }
    return actions;
}
