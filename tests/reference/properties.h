// Random bounded properties and invariants, and their verdicts.
#ifndef REFERENCE_PROPERTIES_H
#define REFERENCE_PROPERTIES_H

#include "questions.h"

// The last condition denies the claim. An invariant has only that condition.
typedef struct {
    Demand demand;
    bool is_invariant;
    int shortest, longest; // of a bounded property
    unsigned variables;
    unsigned by;      // none, X, or X and Y
    const char *text; // without its full stop
} Property;

typedef struct {
    const char *verdict;
    int length; // of the shortest counterexample, or -1
} Judgement;

Property random_bounded_property(World *world);

// It has `maxstep` or a step variable as a number, and perhaps a range of lengths.
Property random_length_property(World *world);
Property random_invariant(World *world);

// The variables of `fixed` have their values in `row`.
Judgement judge_property(const World *world, const Property *property, unsigned fixed, Reading row);

// Sets the trial's length limit to suit the property. `clauses` are added to it.
bool pose_property(Trial *trial, const Property *property, const char *clauses);

#endif
