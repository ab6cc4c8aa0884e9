// A law statement taken apart: `core if G ifcons K after H unless L where C`.
#ifndef CPLUSC_FRONT_STATEMENTS_LAW_PARTS_H
#define CPLUSC_FRONT_STATEMENTS_LAW_PARTS_H

#include "front/syntax.h"

typedef struct {
    const Term *core;
    const Term *condition, *consistent, *after, *label, *where; // each may be NULL
    const char *joiner; // before the condition: `if`, `iff` or `except`
} LawParts;

static inline const Term *law_take_part(const Term **term, const char *word) {
    if (!term_is(*term, word, 2))
        return NULL;
    const Term *part = (*term)->arguments[1];
    *term = (*term)->arguments[0];
    return part;
}

static inline LawParts law_parts(const Term *term) {
    LawParts parts = {.where = law_take_part(&term, "where")};
    parts.label = law_take_part(&term, "unless");
    parts.after = law_take_part(&term, "after");
    parts.consistent = law_take_part(&term, "ifcons");
    parts.joiner = term_is(term, "iff", 2) || term_is(term, "except", 2) ? term->name : "if";
    parts.condition = law_take_part(&term, parts.joiner);
    parts.core = term;
    return parts;
}

#endif
