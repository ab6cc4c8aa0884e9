// Constants, terms and formulas as the reference sees them: trees that are printed for the product
// and evaluated directly, with no grounding and no simplification.
#ifndef REFERENCE_TERM_H
#define REFERENCE_TERM_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// The count, which is often random, is worked out once.
#define EACH(index, count)                                                                         \
    for (int index = 0, index##_end = (int)(count); index < index##_end; index++)
#define BIT(number) (UINT64_C(1) << (number))

// An interpretation is the set of the atoms that it satisfies. The last bit is the head `false`.
typedef uint64_t Atoms;
#define FALSITY BIT(63)

// A value is a number, or one of these. Those from BLUE to DOOR_1 are in the order of terms.
enum { NO = 1 << 28, YES, NONE, BLUE, GREEN, HALL, RED, DOOR_0, DOOR_1, UNDEFINED };

typedef struct {
    const char *text;
    int size;
    int values[4];
} Domain;

typedef enum {
    SIMPLE,
    INERTIAL,
    ADDITIVE_FLUENT,
    DETERMINED,
    RIGID,
    PLAIN_ACTION,
    EXOGENOUS,
    ATTRIBUTE,
    ADDITIVE_ACTION,
    ABNORMALITY
} Kind;

// One constant, or the two or four that have one or two arguments of 0 or 1.
typedef struct Family {
    char name[16];
    Kind kind;
    const Domain *domain;
    int instances;
    int first_atom;
    const struct Family *action; // of an attribute
} Family;

typedef enum { X, Y, N, STEP, ACTION_STEP, VARIABLES } Variable;

typedef enum {
    OP_VALUE,
    OP_VARIABLE,
    OP_MAXSTEP,
    OP_CONSTANT,
    OP_PAIR, // of arguments
    OP_DOOR,
    OP_WRITTEN, // its own text, which means the left operand
    OP_NEGATE,
    OP_PLUS,
    OP_MINUS,
    OP_TIMES,
    OP_MIN,
    OP_MAX,
    OP_DISTANCE,
    OP_GCD,
    OP_MOD,
    OP_REM,
    OP_QUOTIENT,
    OP_DIVIDE, // only as a side of an equation, as there are no fractions here
    OP_COUNT,
    OP_SUM, // of the right operand, where the left one holds
    OP_AT,  // the right operand, at the step that the left one gives
    OP_TRUE,
    OP_FALSE,
    OP_ATOM,
    OP_NOT_ATOM,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_LEAST,
    OP_GREATER,
    OP_AT_MOST,
    OP_SAME,
    OP_BEFORE,
    OP_NOT_AFTER,
    OP_AFTER,
    OP_NOT_BEFORE,
    OP_NOT,
    OP_AND,
    OP_OR,
    OP_IMPLIES,
    OP_IFF,
    OP_ALL,
    OP_SOME,
    OP_EX,
    OP_AX,
    OP_EF,
    OP_AF,
    OP_EG,
    OP_AG,
    OP_EU,
    OP_AU,
    OP_DIAM,
    OP_BOX,
    OP_MU_NAME,
    OP_MU_AND,
    OP_MU_OR,
    OP_MU_LIST,
    OP_MU_NOT_LIST,
    OP_MU_COMMA,
    OP_NEXT,
    OP_FINALLY,
    OP_GLOBALLY,
    OP_YESTERDAY,
    OP_ONCE,
    OP_HISTORICALLY,
    OP_UNTIL,
    OP_RELEASE,
    OP_WEAK_UNTIL,
    OP_SINCE,
    OPS
} Op;

typedef struct Term {
    Op op;
    int number; // a value, a variable or an equation
    const Family *family;
    const struct Term *left, *right;
    int spelling; // which of the operator's notations
    const char *text;
} Term;

// Where a term is read.
typedef struct {
    const Atoms *path; // for each step, the state and the event that leaves it
    int length;
    int step;
    int values[VARIABLES];
    bool met_none; // an attribute without a value stood as an operand
} Reading;

bool is_action(const Family *family);
bool is_boolean(const Family *family);
bool is_numeric(const Family *family);
bool is_label(const Family *family); // of `unless`

// Empty if the value is outside the domain.
Atoms atom_of(const Family *family, int instance, int value);
Atoms atoms_of_constant(const Family *family, int instance);
Atoms atoms_of_family(const Family *family);

// UNDEFINED if the interpretation does not cover the constant.
int value_in(Atoms atoms, const Family *family, int instance);

const char *variable_name(Variable variable);
int variable_range(Variable variable, int length);
bool is_binder(const Term *term);
unsigned free_variables(const Term *term);

// At length 0, a variable over `astep` has no value.
bool has_binding(unsigned variables, int length);

// Steps through the bindings of a set of variables, from all zero. False after the last.
bool next_binding(unsigned variables, Reading *reading);

int evaluate(const Term *term, Reading *reading);

// As a property reads it: only the comparison with an attribute that is `none` is false.
bool holds(const Term *formula, Reading reading);

// As a law or a query reads it: such an attribute makes the whole formula false.
bool holds_as_a_whole(const Term *formula, Reading reading);

#endif
