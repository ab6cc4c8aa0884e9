// A static BDD variable order, computed from the laws. There is no dynamic reordering.
#ifndef CPLUSC_ENGINE_BDD_VARIABLE_ORDER_H
#define CPLUSC_ENGINE_BDD_VARIABLE_ORDER_H

#include "engine/bdd/partition.h"

// The variables that are not split, from the top of the order down.
GArray *order_variables(Pool *pool, const System *system, const Partition *partition, Work *work);

#endif
