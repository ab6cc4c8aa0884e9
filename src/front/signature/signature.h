// What a description declares: sorts, objects, variables and constants. A family is a declared name
// such as `loc(thing)`, a constant one of its ground instances, and an atom a constant with a
// value.
#ifndef CPLUSC_FRONT_SIGNATURE_SIGNATURE_H
#define CPLUSC_FRONT_SIGNATURE_SIGNATURE_H

#include "front/signature/sort.h"

typedef enum {
    KIND_SIMPLE_FLUENT,
    KIND_INERTIAL_FLUENT,
    KIND_ADDITIVE_FLUENT,
    KIND_SD_FLUENT,
    KIND_RIGID,
    KIND_ACTION,
    KIND_EXOGENOUS_ACTION,
    KIND_ATTRIBUTE,
    KIND_AB_ACTION,
    KIND_ADDITIVE_ACTION,
    KIND_COUNT
} Kind;

static inline bool kind_is_simple(Kind kind) {
    return kind <= KIND_ADDITIVE_FLUENT;
}
static inline bool kind_is_action(Kind kind) {
    return kind >= KIND_ACTION;
}
static inline bool kind_is_additive(Kind kind) {
    return kind == KIND_ADDITIVE_FLUENT || kind == KIND_ADDITIVE_ACTION;
}
// An action that an agent performs, as opposed to an attribute, an `unless` label or a sum.
static inline bool kind_is_proper_action(Kind kind) {
    return kind == KIND_ACTION || kind == KIND_EXOGENOUS_ACTION;
}
const char *kind_name(Kind kind);

typedef struct Family Family;
struct Family {
    const char *name;
    uint32_t arity;
    uint32_t index;
    Kind kind;
    Span span;
    const Sort **parameters; // these two are unions, if the name is declared more than once
    const Sort *domain;
    GArray *constants;
    const Family *action; // of an attribute
    bool false_by_default;
    bool is_label;     // declared by `unless`
    bool is_knowledge; // declared by a .kb file; false unless derived there
};

typedef struct {
    Value name;
    const Family *family;
    const Sort *domain;
    uint32_t first_atom;
    uint32_t action; // of an attribute
} Constant;

typedef struct {
    const char *name;
    const Sort *sort;
    Span span;
} VariableDeclaration;

// Everything that is declared under one name and arity.
typedef struct {
    const char *text;
    uint32_t arity;
    Span span;
    Family *family;
    bool is_object;
    GPtrArray *variables; // one for each file that declares it
    bool has_error;       // its declaration had an error, so its uses report none
} Name;

// What keeps a description from the lifted stepper.
typedef struct {
    Span span;
    const char *what; // NULL if nothing does
    const char *remedy;
} Obstacle;

// Keeps only the first.
static inline void obstacle_note(Obstacle *obstacle, Span span, const char *what,
                                 const char *remedy) {
    if (!obstacle->what)
        *obstacle = (Obstacle){span, what, remedy};
}

static inline void report_obstacle(Diagnostics *diagnostics, Obstacle obstacle) {
    report_error_with_hint(diagnostics, obstacle.span, obstacle.remedy, "%s", obstacle.what);
}

typedef struct {
    Reader reader;
    GPtrArray *sorts;
    GHashTable *sorts_by_name;
    GPtrArray *names;
    GHashTable *name_table;
    GPtrArray *families;
    GArray *constants;
    GArray *atom_owners;
    Sort *boolean; // false, then true; the domain of every Boolean constant, by address
    Sort *objects;
    GPtrArray *norms;       // of Norm; `acts` and `compliant` are formulas made from them
    int64_t members_made;   // of all sorts together
    int64_t additive_bound; // -1: none

    // For the lifted stepper, constants are not numbered, wide ranges are not listed, and open
    // sorts have no stand-ins.
    bool is_lifted;
    const Sort *open_sort; // the first that is declared; or NULL
    Obstacle obstacle;     // the first declaration that the lifted stepper cannot serve
    bool is_complete;      // the whole description has been read
} Signature;

Signature *signature_new(const Reader *reader, bool is_lifted);
// A copy in which more variables can be declared. It shares all but the names with the original.
Signature *signature_fork(const Signature *signature, Pool *pool);
Name *signature_find(const Signature *signature, const char *text, uint32_t arity);
Name *signature_enter(Signature *signature, const char *text, uint32_t arity, Span span);

static inline Name *signature_lookup(const Signature *signature, const Term *term) {
    return signature_find(signature, term->name, term->arity);
}

// The family of this name and arity, else the first of this name, else NULL.
const Family *signature_family(const Signature *signature, const char *text, uint32_t arity);

Sort *signature_sort(const Signature *signature, const char *name);
Sort *signature_enter_sort(Signature *signature, const char *name, Span span);

// Counts new members against a limit on all sorts together, which could otherwise fill the memory.
// Returns false, after an error, if there is no room.
bool signature_reserve_members(Signature *signature, int64_t count, Span span);

// A variable as seen from a file: its own declaration, else the first in the files that it
// includes, else the first of all.
const VariableDeclaration *signature_variable(const Signature *signature, const char *text,
                                              const Source *seen_from);

// The declared variable that `term` is, or NULL.
const VariableDeclaration *term_variable(const Signature *signature, const Term *term);

// Adds a family without constants, or widens its sorts if it exists. NULL after an error.
Family *signature_enter_family(Signature *signature, const Term *name, Kind kind,
                               const Sort **parameters, const Sort *domain);
void signature_add_constant(Signature *signature, Family *family, const Value *arguments,
                            const Sort *domain);

// Enters the family with a constant for each tuple of `parameters`.
Family *signature_declare(Signature *signature, const Term *name, Kind kind,
                          const Sort **parameters, const Sort *domain);

static inline uint32_t constant_count(const Signature *signature) {
    return signature->constants->len;
}
static inline uint32_t atom_count(const Signature *signature) {
    return signature->atom_owners->len;
}
static inline const Constant *constant_at(const Signature *signature, uint32_t index) {
    return &AT(signature->constants, Constant, index);
}
// The atom that gives a constant the value at `position` of its domain.
static inline uint32_t constant_atom(const Signature *signature, uint32_t index,
                                     uint32_t position) {
    return constant_at(signature, index)->first_atom + position;
}

static inline uint32_t atom_owner(const Signature *signature, uint32_t atom) {
    return indices_at(signature->atom_owners, atom);
}
static inline Kind constant_kind(const Signature *signature, uint32_t index) {
    return constant_at(signature, index)->family->kind;
}
static inline uint32_t constant_size(const Signature *signature, uint32_t index) {
    return sort_size(constant_at(signature, index)->domain);
}
static inline bool constant_is_boolean(const Signature *signature, uint32_t index) {
    return constant_at(signature, index)->domain == signature->boolean;
}

// NO_INDEX if the value names no constant.
uint32_t constant_named(const Signature *signature, Value name);

// The position of an action's null value, `false` or `none`, which it has when it does not occur.
// NO_INDEX if the domain has neither.
uint32_t constant_null(const Signature *signature, uint32_t index);

// The same, but the position of 0 for an additive action.
uint32_t constant_idle(const Signature *signature, uint32_t index);
char *constant_text(const Signature *signature, uint32_t index);

#endif
