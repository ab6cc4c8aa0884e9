// Translates formulas into forms over tables. A defined constant is replaced by its definition,
// which is the completion of its laws.
#ifndef CPLUSC_RUN_LIFTED_TRANSLATE_H
#define CPLUSC_RUN_LIFTED_TRANSLATE_H

#include "run/lifted/planner.h"
#include "run/lifted/schema.h"

// Translates and plans one law or formula. After an obstacle its results mean nothing.
typedef struct {
    Pool *pool;
    const Schema *schema;
    Planner planner;
    const Source *passing, *kept; // a text that the forms will outlive, and its copy; or NULL
    uint32_t effort, depth;
    Obstacle obstacle;
    Obstacle drawback; // as in Schema
} Compiler;

Compiler compiler_new(Pool *pool, const Schema *schema, Span span, Guessing guessing);
// Passes on what a compiler has met.
void schema_take_obstacles(Schema *schema, const Compiler *compiler);
// As plan_new and plan_with_delta, but they note why they fail.
JoinPlan *compile_plan(Compiler *compiler, const Form *formula, const GPtrArray *given,
                       const GPtrArray *wanted);
JoinPlan *compile_delta(Compiler *compiler, const Form *delta, const Form *formula,
                        const GPtrArray *wanted);
// For the bindings at which a step has made a formula true, or without `rising` false.
JoinPlan *compile_change(Compiler *compiler, const Form *formula, bool rising,
                         const GPtrArray *wanted);

// What the variables stand for, and the versions of the fluents at steps 0 and 1.
typedef struct {
    const Form *of[SLOT_COUNT];
    Version versions[2];
} Scope;

static inline Scope scope_at(Version version) {
    return (Scope){.versions = {version, version}};
}
Scope scope_of_law(const Law *law);
// Gives a register to each of `variables` that has no form yet, and returns the registers. An error
// about one points at its first use in `formula`.
GPtrArray *scope_add_registers(Compiler *compiler, Scope *scope, const GPtrArray *variables,
                               const Expr *formula);

// What terms need in order to have their values: conditions, on further registers.
typedef struct {
    GPtrArray *registers, *formulas;
    bool is_in_head; // where a term that is undefined rules the transition out
} Conditions;

Conditions conditions_new(Pool *pool, bool is_in_head);

const Form *translate_formula(Compiler *compiler, Scope *scope, const Expr *formula);
const Form *translate_term(Compiler *compiler, Scope *scope, const Expr *term,
                           Conditions *conditions);

// A constant, with forms for its arguments.
typedef struct {
    const Predicate *predicate;
    const Form **arguments;
    Version version;
} Reference;

// Any constant of the family. Adds a new register for each argument to `registers`.
Reference reference_to_any(Compiler *compiler, const Predicate *predicate, Version version,
                           GPtrArray *registers);
// That the arguments are in the sorts of the parameters.
const Form *translate_existence(Compiler *compiler, Reference reference);
const Form *translate_atom(Compiler *compiler, Reference reference, const Form *value);
// That one of the LiteralLaws gives the constant this value, or with NULL any value.
const Form *translate_causes(Compiler *compiler, const GPtrArray *literals, Reference reference,
                             const Form *value);

// A LiteralLaw with registers for its variables.
typedef struct {
    const Form *body;
    Reference head; // without a predicate if the head is `false`
    const Form *value;
    GPtrArray *head_registers;
    bool may_be_outside, value_may_be_outside;
} Instance;

Instance translate_literal(Compiler *compiler, Scope *scope, const LiteralLaw *literal);
void instance_add_head_registers(const Instance *instance, const Form *form);

// These evaluate the head, and give VALUE_TRUE, VALUE_FALSE if it is outside its sorts, or an
// error.
Value instance_evaluate_constant(const Instance *instance, Database *database, Value *arguments);
Value instance_evaluate(const Instance *instance, Database *database, Value *arguments,
                        Value *value);

#endif
