// Where Cplus2ASP groups operators otherwise than the grammar does, its terms are regrouped as they
// are built: a comma binds as tightly as `&`, and an implication groups to the left.
#include "front/syntax/parser.h"

// Of the connectives that are looser than Cplus2ASP's comma: greater is looser. 0 for other terms.
static int looseness(const Term *term) {
    if (term->bracketed)
        return 0;
    return term_is(term, "<->", 2) ? 3 : term_is(term, "->>", 2) ? 2 : term_is_chain(term, "++");
}

static Span spanning(const Term *first, const Term *last) {
    Span span = first->span;
    span.end = last->span.end;
    return span;
}

static Term *with_operand(Parser *parser, const Term *term, uint32_t position, Term *operand) {
    Term *copy = parser_build(parser, term->name, term->span, NULL, NULL);
    FOR_INDEX (i, term->arity)
        term_append(parser->reader->pool, copy, i == position ? operand : term->arguments[i]);
    return parser_rename(parser, copy, copy->name,
                         spanning(copy->arguments[0], copy->arguments[copy->arity - 1]));
}

// After an error the terms may be too deep to descend.
static bool regroups(const Parser *parser) {
    return parser->use->language->follows_cplus2asp && !parser->failed;
}

Term *parser_comma(Parser *parser, Span span, Term *left, Term *right) {
    if (!regroups(parser) || looseness(left) + looseness(right) == 0)
        return parser_chain(parser, ",", span, left, right);
    if (looseness(left) > looseness(right)) {
        Term *last = left->arguments[left->arity - 1];
        return with_operand(parser, left, left->arity - 1,
                            parser_comma(parser, spanning(last, right), last, right));
    }
    Term *first = right->arguments[0];
    return with_operand(parser, right, 0, parser_comma(parser, spanning(left, first), left, first));
}

Term *parser_imply(Parser *parser, Span span, Term *left, Term *right) {
    if (!regroups(parser) || right->bracketed || !term_is(right, "->>", 2))
        return parser_build(parser, "->>", span, left, right);
    Term *first = right->arguments[0];
    return with_operand(parser, right, 0, parser_imply(parser, spanning(left, first), left, first));
}
