// The syntax tree. As in Prolog everything is a term, and an operator is the name of a compound.
#ifndef CPLUSC_FRONT_SYNTAX_TERM_H
#define CPLUSC_FRONT_SYNTAX_TERM_H

#include "front/syntax/arithmetic.h"
#include "front/syntax/language.h"

typedef enum { TERM_NAME, TERM_NUMBER, TERM_PLACEHOLDER } TermKind;

// The names of the bracket forms, and of a postfix star.
#define TERM_LIST "[]"
#define TERM_FOR_ALL "[/\\]"
#define TERM_FOR_SOME "[\\/]"
#define TERM_COUNT "count[]"
#define TERM_SUM "sum[]"
#define TERM_STAR "(*)"
// Of `L {X,Y | F} U`: the arguments are `X,Y`, F, L and U. A missing part is an empty list.
#define TERM_BRACES "{}"
enum { BRACES_BINDERS, BRACES_BODY, BRACES_LOWER, BRACES_UPPER, BRACES_PARTS };

typedef struct Term Term;
struct Term {
    TermKind kind;
    uint32_t arity;   // `,`, `;`, `&` and `++` take any number of operands
    const char *name; // empty for a number or placeholder
    int64_t number;
    Term **arguments;
    Span span;
    uint32_t size;  // the number of subterms, itself included; saturates
    uint16_t depth; // 0 for a leaf; saturates
    bool bracketed;
};

// What every stage of reading needs.
typedef struct {
    Pool *pool;
    Values *values;
    Diagnostics *diagnostics;
    const Limits *limits;
    const Language *language; // of the texts that are no files, such as the lines of a narrative
} Reader;

// Whether `amount` is within the limit. If not, reports that with this message.
bool reader_allows(const Reader *reader, Limit limit, int64_t amount, Span span, const char *format,
                   ...) G_GNUC_PRINTF(5, 6);

// `name` must outlive the term.
Term *term_new(Pool *pool, const char *name, Span span, uint32_t arity, Term *const *arguments);
Term *term_number(Pool *pool, int64_t number, Span span);
Term *term_append(Pool *pool, Term *term, Term *argument);

static inline bool term_is(const Term *term, const char *name, uint32_t arity) {
    return term->arity == arity && strcmp(term->name, name) == 0;
}
static inline bool term_is_word(const Term *term) {
    return term->kind == TERM_NAME && term->arity == 0 && !term_is(term, TERM_LIST, 0);
}
static inline bool term_is_chain(const Term *term, const char *separator) {
    return term->arity >= 2 && strcmp(term->name, separator) == 0;
}

// NULL if the part is missing.
static inline const Term *braces_part(const Term *braces, uint32_t part) {
    return term_is(braces->arguments[part], TERM_LIST, 0) ? NULL : braces->arguments[part];
}

// Whether it is `name` or `name(...)`, as opposed to a number, an operator or a bracket form.
bool term_is_application(const Term *term);

// Whether the two are equal apart from their arguments.
static inline bool term_same_root(const Term *left, const Term *right) {
    return left->kind == right->kind && left->number == right->number &&
           term_is(left, right->name, right->arity);
}
bool term_equal(const Term *left, const Term *right);

// A table whose keys are terms.
GHashTable *term_table(Pool *pool);

// The items of a term joined by any of the one-character `separators`, in a list that the caller
// frees.
GPtrArray *term_items(const Term *term, const char *separators);

// The value of ground arithmetic, or an error value. Names stand for themselves.
Value term_value(Values *values, const Term *term);

// The seconds in one unit of `minutes(N)`, `hours(N)` or `days(N)`; 0 for any other term.
int64_t term_duration_unit(const Term *term);
// As term_value, where those three cannot be declared names.
Value term_value_with_durations(Values *values, const Term *term);

// Evaluates a term that must be an integer. `purpose`, such as "a length", goes into the error.
bool term_integer(const Reader *reader, const Term *term, const char *purpose, int64_t *integer);

#endif
