// Sorts the laws by the family that they cause, and decides how each family is kept: in a table, or
// worked out from its definition when it is read.
#ifndef CPLUSC_RUN_LIFTED_SCHEMA_H
#define CPLUSC_RUN_LIFTED_SCHEMA_H

#include "run/lifted/literals.h"
#include "run/lifted/plan.h"

typedef struct {
    const Family *family;
    const Law *declaration;
    const Law *inertia;  // that makes it keep its value; or NULL
    GHashTable *facts;   // from .kb files; or NULL
    GPtrArray *laws;     // of LiteralLaw, as the next two: those that are no defaults
    GPtrArray *defaults; // but for the one that gives `fallback`
    GPtrArray *initial;  // from the spec's `initially`
    Value fallback;      // of every constant that has no other cause; or VALUE_UNDEFINED
    bool is_exogenous;

    Table *table; // NULL if it is defined, and worked out when it is read
    // No one value is right for all that is not in the table, so `initial` is read there.
    bool reads_initial;
    bool is_fixed; // it has the same values in every state

    // Unless the table has all the values: finds `value`, given `arguments`.
    JoinPlan *lookup;
    GPtrArray *arguments;
    Register *value;
} Predicate;

typedef struct {
    Pool *pool;
    const Description *description;
    Database *database;
    Predicate *predicates;  // by family
    GPtrArray *constraints; // of LiteralLaw, with the head `false`
    Obstacle obstacle;      // why the lifted stepper cannot serve the description
    Obstacle drawback;      // why the ground one would serve it better
} Schema;

// Makes the tables of simple fluents and actions.
Schema *schema_new(Pool *pool, const Description *description);

static inline Predicate *predicate_of(const Schema *schema, const Family *family) {
    return &schema->predicates[family->index];
}
static inline bool predicate_is_stored(const Predicate *predicate) {
    return predicate->table && !predicate->reads_initial;
}

bool family_has_open_parameter(const Family *family);
bool family_has_no_constants(const Family *family);

typedef bool ConstantVisitor(Ground constant, void *context);
// Visits those whose arguments are declared, in order, until the visitor returns true.
void family_visit_constants(const Family *family, ConstantVisitor *visit, void *context);

// The value of a constant in the run's state, or an error value.
Value predicate_value(const Schema *schema, const Predicate *predicate, const Value *arguments);

#endif
