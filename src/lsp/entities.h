// In: the outlines of a spec's files. Out: what they declare, and which of that a mention names.
#ifndef CPLUSC_LSP_ENTITIES_H
#define CPLUSC_LSP_ENTITIES_H

#include "lsp/outline.h"

// A variable or an equation belongs to one file. Anything else may be declared in several.
typedef struct {
    const Mention *first;
    GPtrArray *declarations; // of Mention
} Entity;

typedef struct {
    GPtrArray *all;
    GHashTable *by_name; // to a list of Entity
} Entities;

Entities entities_new(Pool *pool, const GPtrArray *outlines);

// What the front end would take the mention for; or NULL.
const Entity *entities_resolve(const Entities *entities, const Mention *mention);

// The same, but failing that, a name whose arguments are still being typed.
const Entity *entities_guess(const Entities *entities, const Mention *mention);

// The declaration as text, such as "at(animal) :: inertialFluent(room)". The caller frees it.
char *declaration_text(const Mention *declaration);

#endif
