// Terms and formulas with their names resolved. Only `not`, `and`, `iff` and `exists` remain of the
// connectives.
#ifndef CPLUSC_FRONT_RESOLVE_EXPR_H
#define CPLUSC_FRONT_RESOLVE_EXPR_H

#include "front/signature.h"

typedef enum {
    // Terms.
    EXPR_VALUE,
    EXPR_VARIABLE,
    EXPR_MAXSTEP,
    EXPR_ANY,      // `_` in a pattern
    EXPR_OBJECT,   // name(arguments): an object, or a constant taken as a name
    EXPR_CONSTANT, // the value of family(arguments) at `stamp`
    EXPR_INDIRECT, // the value, at `stamp`, of the constant that the argument names
    EXPR_ARITHMETIC,
    // Of the bindings of `variable` that satisfy the first argument; one that is itself a count is
    // summed. In `sum[X | W if F]` the innermost has the weight W as a second argument.
    EXPR_COUNT,
    // Formulas.
    EXPR_ATOM, // a constant, then its value
    EXPR_COMPARISON,
    EXPR_DEFINED, // a nested constant exists and is not an attribute's `none`
    EXPR_NOT,
    EXPR_AND, // true without arguments
    EXPR_IFF,
    EXPR_EXISTS,
    EXPR_TEMPORAL,
} ExprKind;

typedef enum {
    TEMPORAL_AX,
    TEMPORAL_EX,
    TEMPORAL_AF,
    TEMPORAL_EF,
    TEMPORAL_AG,
    TEMPORAL_EG,
    TEMPORAL_AU,
    TEMPORAL_EU,
    TEMPORAL_DIAM,
    TEMPORAL_BOX,
    TEMPORAL_AVOIDS,    // some complete run has no transition that satisfies the argument
    TEMPORAL_PERFORMS,  // some run has such a transition, into the second argument
    TEMPORAL_REFERENCE, // to an equation of the mu-calculus
    // LTL.
    TEMPORAL_NEXT,
    TEMPORAL_FINALLY,
    TEMPORAL_GLOBALLY,
    TEMPORAL_UNTIL,
    TEMPORAL_RELEASE,
    TEMPORAL_WEAK_UNTIL,
    TEMPORAL_YESTERDAY,
    TEMPORAL_ONCE,
    TEMPORAL_HISTORICALLY,
    TEMPORAL_SINCE,
} Temporal;

static inline bool temporal_is_linear(Temporal temporal) {
    return temporal >= TEMPORAL_NEXT;
}

static inline bool temporal_is_past(Temporal temporal) {
    return temporal >= TEMPORAL_YESTERDAY;
}

// Whether its first argument is a formula about one transition.
static inline bool temporal_is_modality(Temporal temporal) {
    return temporal >= TEMPORAL_DIAM && temporal <= TEMPORAL_PERFORMS;
}

// What an expression depends on, apart from its variables.
enum {
    READS_RIGID = 1,
    READS_SIMPLE_FLUENT = 2,
    READS_SD_FLUENT = 4,
    READS_ACTION = 8,
    READS_PATHS = 16, // through a temporal operator
    READS_MAXSTEP = 32,
    READS_FLUENT = READS_SIMPLE_FLUENT | READS_SD_FLUENT,
    READS_CONSTANT = READS_RIGID | READS_FLUENT | READS_ACTION,
};

// How a law depends on a constant in its `if` part. Under stable models this decides whether the
// constant's value must be derived before the law can fire.
typedef enum {
    DEPENDS_ON_TRUTH,      // it need only be true: under a negation, or outside the `if` part
    DEPENDS_POSITIVELY,    // it must be derived
    DEPENDS_ON_FALSITY,    // of c in `-c`, where that is the atom `c=false`, as it is in C+
    DEPENDS_NONMONOTONELY, // in an antecedent, an equivalence, a count or an upper bound
} Dependence;

// Each variable of a statement has a slot. Free variables are numbered from 0 up, and quantified
// ones from SLOT_COUNT - 1 down.
enum { SLOT_COUNT = 64 };
typedef uint64_t Slots;

typedef struct {
    const char *name;
    const Sort *sort;
    uint32_t slot;
} Variable;

static inline Slots slot_of(const Variable *variable) {
    return (Slots)1 << variable->slot;
}

static inline Slots slots_of(const GPtrArray *variables) {
    Slots slots = 0;
    FOR_EACH (const Variable, variable, variables)
        slots |= slot_of(variable);
    return slots;
}

typedef struct Expr Expr;

typedef struct {
    const char *name;
    bool least;
    const Expr *body;
    Span span;
} Equation;

struct Expr {
    ExprKind kind;
    uint32_t count;
    const Expr **arguments;
    Slots free;
    unsigned reads;
    Dependence dependence; // of a constant
    Span span;
    const char *name;      // of an object or operator
    const Expr *stamp;     // of a constant: the step at which it is read, as in `2: p`
    const Expr *generator; // of `exists`: if set, only this term's values need be tried
    union {
        Value value;
        const Variable *variable;
        const Family *family;
        const Comparison *comparison;
        Arithmetic operation;
        Temporal temporal;
    };
    const Equation *equation;
};

// Copies `shape` and `arguments`, and works out `free` and `reads`.
Expr *expr_new(Pool *pool, Expr shape, const Expr *const *arguments, uint32_t count);

const Expr *expr_value(Pool *pool, Value value, Span span);
const Expr *expr_wild_card(Pool *pool, Span span);
const Expr *expr_variable(Pool *pool, const Variable *variable, Span span);
const Expr *expr_truth(Pool *pool, bool truth, Span span);
const Expr *expr_not(Pool *pool, const Expr *formula, Span span);
const Expr *expr_all(Pool *pool, const GPtrArray *formulas, Span span);
const Expr *expr_any(Pool *pool, const GPtrArray *formulas, Span span);
const Expr *expr_and(Pool *pool, const Expr *left, const Expr *right);
const Expr *expr_exists(Pool *pool, const Variable *variable, const Expr *body, Span span);
const Expr *expr_atom(Pool *pool, const Expr *constant, const Expr *value, Span span);
const Expr *expr_equation(Pool *pool, const Expr *left, const Expr *right, Span span);
const Expr *expr_temporal(Pool *pool, Temporal temporal, const Expr *first, const Expr *second,
                          Span span);

// `formula`, for some or for all values of each of `variables`.
const Expr *expr_for_some(Pool *pool, const GPtrArray *variables, const Expr *formula);
const Expr *expr_for_all(Pool *pool, const GPtrArray *variables, const Expr *formula);

static inline bool expr_is_order_comparison(const Expr *expr) {
    return expr->kind == EXPR_COMPARISON && (expr->comparison->relation == RELATION_LESS ||
                                             expr->comparison->relation == RELATION_AT_MOST);
}

// Whether the arguments of a constant read no other.
static inline bool expr_has_plain_arguments(const Expr *reference) {
    unsigned reads = 0;
    FOR_INDEX (i, reference->count)
        reads |= reference->arguments[i]->reads;
    return !(reads & READS_CONSTANT);
}

// Whether a term is such a constant, and not an attribute, which can lack a value.
static inline bool expr_is_plain_constant(const Expr *term) {
    return term->kind == EXPR_CONSTANT && term->family->kind != KIND_ATTRIBUTE &&
           expr_has_plain_arguments(term);
}

static inline bool expr_is_variable(const Expr *term, const Variable *variable) {
    return term->kind == EXPR_VARIABLE && term->variable == variable;
}

static inline bool expr_is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_INDIRECT;
}

// The weight of a sum, or NULL for a plain count.
static inline const Expr *expr_weight(const Expr *count) {
    while (count->arguments[0]->kind == EXPR_COUNT)
        count = count->arguments[0];
    return count->count == 2 ? count->arguments[1] : NULL;
}

unsigned kind_reads(Kind kind);

// Exact for literals. Other formulas may be called different although they are equal.
bool expr_equal(const Expr *left, const Expr *right);

// A formula that is no conjunction is its own only conjunct. The caller frees the list.
GPtrArray *expr_conjuncts(const Expr *formula);

// Adds the family of each constant that `expr` can read, once for each mention.
void expr_add_families(const Expr *expr, GPtrArray *families);

// Whether `expr` or any of its subexpressions passes the test.
bool expr_contains(const Expr *expr, bool (*test)(const Expr *part));

// An equivalent temporal formula in which arithmetic has its guards beside it. Each part without a
// temporal operator is grounded alone, so in `n>0 & 6//n=2 & EX(p)` the division needs `n>0` too.
const Expr *expr_distribute_guards(Pool *pool, const Expr *formula);

// The first constant in `expr` that is one of `reads`, or NULL.
const Expr *expr_find_constant(const Expr *expr, unsigned reads);

typedef struct {
    Slots bound;
    Value of[SLOT_COUNT];
} Bindings;

// Prints an expression as it could be typed, with values for the variables that are bound.
void expr_print(const Signature *signature, const Expr *expr, const Bindings *bindings,
                GString *out);

#endif
