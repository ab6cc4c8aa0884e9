// Turns laws into ground rules. laws.c, heads.c, implied_laws.c, probing.c and outside_sort.c
// implement this.
#ifndef CPLUSC_THEORY_GROUND_LAWS_H
#define CPLUSC_THEORY_GROUND_LAWS_H

#include "theory/ground/grounder.h"
#include "theory/ground/projection.h"

// A ground head, and the condition under which a law gives it. A contribution is the head of an
// `increments` or `decrements` law.
typedef struct {
    uint32_t atom;   // for a contribution: the additive constant
    uint32_t action; // for a contribution
    Value amount;
    Lit when;
    const Law *law;
} Effect;

// Stand-ins for a head whose arguments or value are outside their sort, and for its negation.
#define ATOM_OUTSIDE (NO_INDEX - 1)
#define ATOM_NOT_OUTSIDE (NO_INDEX - 2)

typedef struct {
    Theory *theory;
    Grounder *grounder;
    const Law *law;
    Projection projection; // of the law's join
    GArray *effects;
    GArray *outside_effects; // effects outside their sort, of all laws
    GArray *contributions;   // effects, of all laws
    bool indefinite;         // the current law has been reported as not definite
} LawGrounder;

LawGrounder *law_grounder_new(Pool *pool, Theory *theory);
void ground_law(LawGrounder *laws, const Law *law);

// Adds the effects of the current law's head, under the current binding.
void ground_head(LawGrounder *laws);

// Orders effects by head, and joins those from `first` on that have the same one.
void effects_merge(Circuit *circuit, GArray *effects, uint32_t first);

// The rules implied by the kind of a constant, by a .kb file, and by `noconcurrency`.
void ground_declared(LawGrounder *laws);
void ground_knowledge(LawGrounder *laws);
void ground_noconcurrency(LawGrounder *laws);

// Whether a law is a dynamic constraint that reads no fluent.
bool law_constrains_only_actions(const Law *law);

// Probes the rules from `first_rule` on, which must all come from such laws.
void probe_failed_literals(Theory *theory, uint32_t first_rule);

// Once all contributions are known: the value of each additive constant.
void ground_sums(LawGrounder *laws);

// Once all rules are known: warns of the heads that can fall outside their sort.
void warn_of_outside_sort(const LawGrounder *laws);

#endif
