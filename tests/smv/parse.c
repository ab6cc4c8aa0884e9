#include "smv.h"
#include "support/testing.h"

#include <string.h>

typedef struct {
    Smv smv;
    const char *rest;
    const char *token; // interned; empty at the end
} Parser;

static bool is_one_of(const char *word, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return g_strv_contains((const char *const *)list, word);
}

static bool is_keyword(const char *word) {
    return is_one_of(
        word, "MODULE DEFINE MDEFINE CONSTANTS VAR IVAR FROZENVAR INIT TRANS INVAR SPEC CTLSPEC "
              "LTLSPEC PSLSPEC COMPUTE NAME INVARSPEC FAIRNESS JUSTICE COMPASSION ISA ASSIGN "
              "CONSTRAINT SIMPWFF CTLWFF LTLWFF PSLWFF COMPWFF IN MIN MAX MIRROR PRED PREDICATES "
              "process array of boolean integer real word word1 bool signed unsigned extend resize "
              "sizeof uwconst swconst EX AX EF AF EG AG E F O G H X Y Z A U S V T BU EBF ABF EBG "
              "ABG case esac mod next init union in xor xnor self TRUE FALSE count");
}

static const char *advance(Parser *parser) {
    const char *taken = parser->token;
    const char *at = parser->rest + strspn(parser->rest, " \n");
    while (g_str_has_prefix(at, "--")) {
        at += strcspn(at, "\n");
        at += strspn(at, " \n");
    }
    size_t length = *at != '\0';
    if (g_ascii_isalpha(*at) || *at == '_')
        length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$#-");
    else if (g_ascii_isdigit(at[*at == '-']))
        length += strspn(at + 1, G_CSET_DIGITS);
    else if (g_str_has_prefix(at, "<->"))
        length = 3;
    else if (g_str_has_prefix(at, ":=") || g_str_has_prefix(at, "<="))
        length = 2;
    g_autofree char *token = g_strndup(at, length);
    if (g_ascii_isdigit(token[*token == '-']))
        assert_true(g_ascii_string_to_signed(token, 10, -INT32_MAX, INT32_MAX, NULL, NULL));
    parser->token = g_intern_string(token);
    parser->rest = at + length;
    return taken;
}

static bool take(Parser *parser, const char *word) {
    return g_str_equal(parser->token, word) && advance(parser);
}

static void require(Parser *parser, const char *word) {
    assert_string_equal(advance(parser), word);
}

static GPtrArray *new_list(Parser *parser, GDestroyNotify free_item) {
    GPtrArray *list = g_ptr_array_new_with_free_func(free_item);
    g_ptr_array_add(parser->smv.lists, list);
    return list;
}

static Tree *new_tree(Parser *parser, const char *word, Tree *first) {
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){g_intern_string(word), new_list(parser, NULL)};
    g_ptr_array_add(new_list(parser, g_free), tree);
    if (first)
        g_ptr_array_add(tree->operands, first);
    return tree;
}

static Tree *parse_level(Parser *parser, unsigned level);

static Tree *parse_operand(Parser *parser) {
    const char *word = advance(parser);
    if (is_one_of(word, "! AX EX AF EF AG EG X F G Y O H"))
        return new_tree(parser, word, parse_operand(parser));
    Tree *tree = NULL;
    if (g_str_equal(word, "(")) {
        tree = parse_level(parser, 0);
        // The binary operators of LTL are taken only in brackets of their own.
        if (is_one_of(parser->token, "U V S")) {
            tree = new_tree(parser, advance(parser), tree);
            g_ptr_array_add(tree->operands, parse_operand(parser));
        }
        require(parser, ")");
    } else if (is_one_of(word, "A E")) {
        require(parser, "[");
        tree = new_tree(parser, *word == 'A' ? "AU" : "EU", parse_level(parser, 0));
        require(parser, "U");
        g_ptr_array_add(tree->operands, parse_level(parser, 0));
        require(parser, "]");
    } else if (is_one_of(word, "next count")) {
        require(parser, "(");
        tree = new_tree(parser, word, parse_level(parser, 0));
        while (take(parser, ","))
            g_ptr_array_add(tree->operands, parse_level(parser, 0));
        require(parser, ")");
    }
    return tree ? tree : new_tree(parser, word, NULL);
}

static Tree *parse_level(Parser *parser, unsigned level) {
    static const char *const loosest_first[] = {"<->", "|", "&", "=", "<="};
    if (level == G_N_ELEMENTS(loosest_first))
        return parse_operand(parser);
    Tree *tree = parse_level(parser, level + 1);
    while (take(parser, loosest_first[level])) {
        tree = new_tree(parser, loosest_first[level], tree);
        g_ptr_array_add(tree->operands, parse_level(parser, level + 1));
    }
    return tree;
}

static void parse_declaration(Parser *parser, const char *section) {
    Declaration variable = {advance(parser), section, new_list(parser, NULL)};
    require(parser, ":");
    if (take(parser, "boolean")) {
        g_ptr_array_add(variable.values, (char *)g_intern_string("FALSE"));
        g_ptr_array_add(variable.values, (char *)g_intern_string("TRUE"));
    } else {
        require(parser, "{");
        do {
            assert_false(is_keyword(parser->token) ||
                         g_ptr_array_find(variable.values, parser->token, NULL));
            g_hash_table_add(parser->smv.symbols, (char *)parser->token);
            g_ptr_array_add(variable.values, (char *)advance(parser));
        } while (take(parser, ","));
        require(parser, "}");
    }
    g_array_append_val(parser->smv.variables, variable);
}

static void parse_section(Parser *parser, GHashTable *names) {
    const char *section = advance(parser);
    if (g_str_equal(section, "COMPASSION")) {
        require(parser, "(");
        Tree *pair = new_tree(parser, section, parse_level(parser, 0));
        require(parser, ",");
        g_ptr_array_add(pair->operands, parse_level(parser, 0));
        require(parser, ")");
        g_ptr_array_add(parser->smv.sections, pair);
        return;
    }
    if (is_one_of(section, "INIT INVAR TRANS FAIRNESS CTLSPEC LTLSPEC INVARSPEC")) {
        g_ptr_array_add(parser->smv.sections, new_tree(parser, section, parse_level(parser, 0)));
        return;
    }
    assert_true(is_one_of(section, "VAR FROZENVAR IVAR DEFINE"));
    do {
        assert_true(!is_keyword(parser->token) && g_hash_table_add(names, (char *)parser->token));
        if (g_str_equal(section, "DEFINE")) {
            const char *name = advance(parser);
            require(parser, ":=");
            g_hash_table_insert(parser->smv.definitions, (char *)name, parse_level(parser, 0));
        } else {
            parse_declaration(parser, section);
        }
        require(parser, ";");
    } while (*parser->token && !is_keyword(parser->token));
}

Smv smv_parse(const char *text) {
    Parser parser = {{g_array_new(FALSE, FALSE, sizeof(Declaration)), g_hash_table_new(NULL, NULL),
                      g_hash_table_new(NULL, NULL), g_ptr_array_new(),
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)},
                     text,
                     ""};
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    advance(&parser);
    require(&parser, "MODULE");
    require(&parser, "main");
    while (*parser.token)
        parse_section(&parser, names);
    g_autofree gpointer *symbols = g_hash_table_get_keys_as_array(parser.smv.symbols, NULL);
    for (gpointer *symbol = symbols; *symbol; symbol++)
        assert_false(g_hash_table_contains(names, *symbol));
    return parser.smv;
}

void smv_clear(Smv *smv) {
    g_array_unref(smv->variables);
    g_hash_table_unref(smv->definitions);
    g_hash_table_unref(smv->symbols);
    g_ptr_array_unref(smv->sections);
    g_ptr_array_unref(smv->lists);
}
