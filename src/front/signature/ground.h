// A ground constant by its parts, as in `owner(book1)`. Runs and their reports speak of constants
// in this form, which does not need all of them to be numbered.
#ifndef CPLUSC_FRONT_SIGNATURE_GROUND_H
#define CPLUSC_FRONT_SIGNATURE_GROUND_H

#include "front/signature/signature.h"

typedef struct {
    const Family *family; // NULL: there is no such constant
    const Value *arguments;
    uint32_t index; // among the signature's constants; NO_INDEX if they are not numbered
} Ground;

// The values that a fluent has in some possible state, in the order of its domain.
typedef struct {
    Ground constant;
    uint32_t count;
    Value first;
    const Value *all; // if there are several
    Value former;     // of one that has changed; VALUE_UNDEFINED if it had several
} FluentValues;

static inline Value fluent_value(const FluentValues *fluent, uint32_t position) {
    return position == 0 ? fluent->first : fluent->all[position];
}

Ground ground_at(const Signature *signature, uint32_t index);
// Whether each argument is in its parameter's sort.
bool family_takes(const Family *family, const Value *arguments);
// The result may refer to `arguments`.
Ground ground_find(const Signature *signature, const Family *family, const Value *arguments);
// The constant that a ground term names.
Ground ground_named(const Signature *signature, Value name);
// VALUE_UNDEFINED if no such term has been interned.
Value ground_name(const Signature *signature, Ground constant);
static inline const Sort *ground_domain(const Signature *signature, Ground constant) {
    return constant.index == NO_INDEX ? constant.family->domain
                                      : constant_at(signature, constant.index)->domain;
}
// `false` or `none`, the value of an action that does not occur; else VALUE_UNDEFINED.
Value ground_null(const Signature *signature, Ground constant);
// Of a numbered constant, and a value of its domain.
uint32_t ground_atom_index(const Signature *signature, Ground constant, Value value);

// A copy that owns its arguments.
Ground ground_keep(Pool *pool, Ground constant);
// For tables whose keys point to a Ground.
guint ground_hash(gconstpointer constant);
gboolean ground_equal(gconstpointer left, gconstpointer right);
// In the order of declaration. The first two point to a Ground, or to what starts with one.
int compare_grounds(gconstpointer left, gconstpointer right, gpointer signature);

static inline void ground_print(const Signature *signature, Ground constant, GString *out) {
    compound_print(signature->reader.values, constant.family->name, constant.arguments,
                   constant.family->arity, out);
}
// Prints `p`, `-p` or `c=v`.
void ground_print_atom(const Signature *signature, Ground constant, Value value, GString *out);
void atom_print(const Signature *signature, uint32_t atom, GString *out);
char *atom_text(const Signature *signature, uint32_t atom);

#endif
