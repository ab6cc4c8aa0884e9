// The names and words that can stand at the cursor. The editor filters them by what has been typed.
#include "lsp/features.h"
#include "lsp/files.h"
#include "lsp/keywords.h"

// LSP's CompletionItemKind.
enum {
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_PROPERTY = 10,
    ITEM_KEYWORD = 14,
    ITEM_FILE = 17,
    ITEM_FOLDER = 19,
    ITEM_MEMBER = 20,
    ITEM_CONSTANT = 21
};

typedef struct {
    const Inquiry *inquiry;
    Span typed; // what an item replaces
    json_t *items;
} Proposals;

static void propose(const Proposals *proposals, const char *label, int kind, const char *detail) {
    json_array_append_new(proposals->items,
                          json_pack("{so si so* so}", "label", json_of_text(label), "kind", kind,
                                    "detail", detail ? json_of_text(detail) : NULL, "textEdit",
                                    text_edit(proposals->typed, label)));
}

static void propose_words(const Proposals *proposals, const char *const *words, int kind) {
    for (; *words; words++)
        propose(proposals, *words, kind, NULL);
}

// Of the variables or equations of one name, only that which this file would get.
static bool is_visible(const Inquiry *inquiry, const Entity *entity) {
    const Mention *first = entity->first;
    return (first->kind != MENTION_VARIABLE && first->kind != MENTION_EQUATION) ||
           entities_resolve(&inquiry->analysis->entities,
                            &(Mention){MENTION_IN_FORMULA, first->name,
                                       .span = {.source = inquiry->outline->source}}) == entity;
}

static void propose_entities(const Proposals *proposals, bool wants_sorts) {
    static const int kinds[] = {
        [MENTION_MACRO] = ITEM_CONSTANT,    [MENTION_SORT] = ITEM_CLASS,
        [MENTION_VARIABLE] = ITEM_VARIABLE, [MENTION_EQUATION] = ITEM_PROPERTY,
        [MENTION_CONSTANT] = ITEM_FIELD,    [MENTION_OBJECT] = ITEM_MEMBER};
    FOR_EACH (const Entity, entity, proposals->inquiry->analysis->entities.all) {
        const Mention *first = entity->first;
        bool is_being_typed =
            first == proposals->inquiry->mention && entity->declarations->len == 1;
        if (is_being_typed || !is_visible(proposals->inquiry, entity) ||
            (first->kind != MENTION_MACRO && (first->kind == MENTION_SORT) != wants_sorts))
            continue;
        g_autofree char *name = span_text(first->span);
        g_autofree char *detail = declaration_text(first);
        propose(proposals, name, kinds[first->kind], detail);
    }
}

static void propose_files_in(const Proposals *proposals, const char *base, const char *subfolder) {
    g_autofree char *folder = g_build_filename(base, subfolder, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (*name != '.' && (is_folder || is_source_name(name)) &&
            !g_str_equal(path, proposals->inquiry->document->path))
            propose(proposals, name, is_folder ? ITEM_FOLDER : ITEM_FILE, NULL);
    }
}

// `quote` has the cursor. The part after its last slash is completed.
static void propose_files(Proposals *proposals, const Lexeme *quote) {
    const Inquiry *inquiry = proposals->inquiry;
    const char *text = inquiry->outline->source->text;
    while (proposals->typed.start > quote->start + 1 && text[proposals->typed.start - 1] != '/')
        proposals->typed.start--;
    g_autofree char *subfolder =
        g_strndup(text + quote->start + 1, proposals->typed.start - quote->start - 1);
    g_autofree char *beside = g_path_get_dirname(inquiry->document->path);
    propose_files_in(proposals, beside, subfolder);
    FOR_EACH (const char, folder, inquiry->analysis->loader->include_folders)
        propose_files_in(proposals, folder, subfolder);
    FOR_EACH (const char, folder, inquiry->analysis->loader->library_folders)
        propose_files_in(proposals, folder, subfolder);
}

static void propose_in_declaration(const Proposals *proposals, const char *directive,
                                   const Lexeme *before) {
    propose_entities(proposals, !lexeme_is(before, "of"));
    propose(proposals, "boolean", ITEM_KEYWORD, NULL);
    if (!lexeme_is(before, "::") || g_str_equal(directive, "objects"))
        return;
    FOR_INDEX (kind, KIND_COUNT)
        propose(proposals, kind_name(kind), ITEM_KEYWORD, NULL);
    if (g_str_equal(directive, "variables"))
        propose_words(proposals, (const char *const[]){"step", "astep", NULL}, ITEM_KEYWORD);
}

// `before` is the lexeme before the word at the cursor; NULL at the start of a statement.
static void propose_in(const Proposals *proposals, const char *directive, const Lexeme *before) {
    const char *const *keys = clause_keywords(directive);
    bool is_question = g_str_equal(directive, "query") || g_str_equal(directive, "property");
    if (before && g_strv_contains((const char *const[]){"sorts", "open", "objects", "variables",
                                                        "constants", NULL},
                                  directive)) {
        propose_in_declaration(proposals, directive, before);
        return;
    }
    if (keys && before && (lexeme_is(before, ";") || lexeme_is(before, directive))) {
        propose_words(proposals, keys, ITEM_PROPERTY);
        if (!is_question && !g_str_equal(directive, "log"))
            return;
    }
    propose_entities(proposals, false);
    propose_words(proposals, formula_keywords, ITEM_KEYWORD);
    if (g_str_equal(directive, "property"))
        propose_words(proposals, linear_keywords, ITEM_KEYWORD);
    if (is_question)
        propose_words(proposals, temporal_keywords, ITEM_KEYWORD);
    else if (!*directive)
        propose_words(proposals, before ? infix_keywords : law_keywords, ITEM_KEYWORD);
}

static bool is_in_comment(const Outline *outline, uint32_t offset) {
    FOR_VALUE (Span, comment, outline->comments) {
        if (comment.start < offset &&
            (offset < comment.end ||
             (offset == comment.end && outline->source->text[comment.start] == '%')))
            return true;
    }
    return false;
}

json_t *lsp_completion(Inquiry *inquiry) {
    const Outline *outline = inquiry->outline;
    uint32_t cursor = inquiry->start;
    Proposals proposals = {inquiry, {outline->source, cursor, cursor, NULL}, json_array()};
    const Lexeme *current = outline_lexeme_before(outline, cursor);
    if (current && current->kind == LEXEME_WORD && cursor <= current->end)
        proposals.typed.start = current->start;
    const Lexeme *before = outline_lexeme_before(outline, proposals.typed.start);
    const Section *section = outline_section_before(outline, proposals.typed.start);
    before = before && !lexeme_is(before, ".") ? before : NULL;
    const char *directive = before ? section->directive : "";
    if (is_in_comment(outline, cursor))
        return proposals.items;
    if (before && lexeme_is(before, ":-") && before->start == section->span.start) {
        propose_words(&proposals, directive_words, ITEM_KEYWORD);
    } else if (before && g_str_equal(directive, "include")) {
        bool is_open =
            before->end == before->start + 1 || outline->source->text[before->end - 1] != '\'';
        if (before->kind == LEXEME_QUOTED && cursor < before->end + is_open)
            propose_files(&proposals, before);
    } else {
        propose_in(&proposals, directive, before);
    }
    return proposals.items;
}
