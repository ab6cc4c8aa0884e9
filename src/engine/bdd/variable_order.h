// A static BDD variable order, computed from the laws. There is no dynamic reordering.
#ifndef CPLUSC_ENGINE_BDD_VARIABLE_ORDER_H
#define CPLUSC_ENGINE_BDD_VARIABLE_ORDER_H

#include "engine/bdd/partition.h"

// The variables that are not split, from the top of the order down.
GArray *order_variables(Pool *pool, const System *system, const Partition *partition, Work *work);

// The fluents, in ascending order, that go below all else with their bits of equal weight adjacent.
// These are the wide numbers, if they are few: comparing or adding them then takes a BDD that is
// linear in their bits, and not in their values. The caller frees the array.
GArray *interleaved_numbers(const System *system);

#endif
