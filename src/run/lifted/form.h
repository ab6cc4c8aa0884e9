// Terms and formulas over tables: the relational calculus into which laws are translated. The
// constructors simplify as they go.
#ifndef CPLUSC_RUN_LIFTED_FORM_H
#define CPLUSC_RUN_LIFTED_FORM_H

#include "run/lifted/table.h"

// A variable, with the place where a running plan keeps its value. No plan runs within itself.
typedef struct Register {
    const char *name;
    const Sort *sort; // NULL: any
    Span span;
    Value value;
    bool is_bound; // at the point that the planner has reached
} Register;

typedef enum {
    // Terms.
    FORM_VALUE, // also a formula, if it is true or false
    FORM_REGISTER,
    FORM_OBJECT,
    FORM_READ, // of a table; undefined outside the parameters' sorts
    FORM_ARITHMETIC,
    FORM_SUM, // of `variable`, or else of 1, over the values of `registers` that satisfy a formula
    // Formulas.
    FORM_COMPARISON,
    FORM_MEMBER,  // of `sort`; without one, that the term is defined
    FORM_TOUCHED, // this step has written to what its argument reads
    FORM_NOT,
    FORM_AND,
    FORM_EXISTS,
} FormKind;

typedef struct JoinPlan JoinPlan;

typedef struct Form Form;
struct Form {
    FormKind kind;
    uint32_t count;
    const Form **arguments;
    uint32_t size; // in nodes; saturates
    Version version;
    bool may_be_outside; // a read's arguments

    bool is_costly; // it has a quantifier or a sum
    union {
        Value value;
        Register *variable;
        const char *name;
        Table *table;
        Arithmetic operation;
        RelationKind relation;
        const Sort *sort;
    };
    const GPtrArray *registers; // those that it binds
    JoinPlan *plan;             // for those; set by the planner
    const Law *law;             // that it is an instance of, for explanations; or NULL
    Span span;
};

// A formula beyond this size is not served.
enum { LARGEST_FORM = 200000 };

Register *register_new(Pool *pool, const char *name, const Sort *sort, Span span);
void registers_read(const GPtrArray *registers, Value *values);

const Form *form_value(Pool *pool, Value value);
const Form *form_truth(bool truth);
const Form *form_register(Pool *pool, Register *variable);
const Form *form_object(Pool *pool, Values *values, const char *name, const Form *const *arguments,
                        uint32_t count);
const Form *form_read(Pool *pool, Table *table, const Form *const *arguments, Version version);
const Form *form_compare(Pool *pool, const Values *values, RelationKind relation, const Form *left,
                         const Form *right, Span span);
const Form *form_equal(Pool *pool, const Form *left, const Form *right);
// `right` is NULL for a unary operation.
const Form *form_arithmetic(Pool *pool, Values *values, Arithmetic operation, const Form *left,
                            const Form *right, Span span);
const Form *form_member(Pool *pool, const Form *term, const Sort *sort);
const Form *form_touched(Pool *pool, const Form *read);
const Form *form_not(Pool *pool, const Form *formula);
const Form *form_all(Pool *pool, const GPtrArray *formulas);
const Form *form_any(Pool *pool, const GPtrArray *formulas);
const Form *form_and(Pool *pool, const Form *left, const Form *right);
const Form *form_or(Pool *pool, const Form *left, const Form *right);
// The same formula, marked as an instance of the law, which may be NULL.
const Form *form_citing(Pool *pool, const Form *formula, const Law *law);
const Form *form_exists(Pool *pool, const GPtrArray *registers, const Form *formula);
// Copies `shape` and `arguments`, as they are.
Form *form_new(Pool *pool, Form shape, const Form *const *arguments, uint32_t count);

static inline bool form_is(const Form *form, Value value) {
    return form->kind == FORM_VALUE && form->value == value;
}
static inline bool form_is_equation(const Form *form) {
    return form->kind == FORM_COMPARISON && form->relation == RELATION_EQUAL;
}
static inline bool form_is_disjunction(const Form *form) {
    return form->kind == FORM_NOT && form->arguments[0]->kind == FORM_AND;
}

// A sort that has every defined value of the term; NULL if none is known.
const Sort *form_sort(const Form *term);
bool form_terms_equal(const Form *left, const Form *right);

// The body of a quantifier, with new registers in place of those that it binds.
const Form *form_open(Pool *pool, const Form *quantifier);
// The same form, about another version of the fluents.
const Form *form_at(Pool *pool, const Form *form, Version version);

// Adds each FORM_READ in `form`.
void form_add_reads(const Form *form, GPtrArray *reads);

#endif
