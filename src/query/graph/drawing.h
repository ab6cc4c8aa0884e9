// Adds nodes and edges to a graph, and tracks which transitions are not yet drawn.
#ifndef CPLUSC_QUERY_GRAPH_DRAWING_H
#define CPLUSC_QUERY_GRAPH_DRAWING_H

#include "engine/bdd.h"
#include "query/graph/quotient.h"
#include "query/model.h"

typedef struct Drawing Drawing;

// The drawing lives as long as the space, and what it puts into `graph` as long as the task.
// `among` has all the states that will be added, or is BDD_FULL if they are not known yet.
Drawing *drawing_new(Task *task, Space *space, Bdd initial, Bdd among, Graph *graph,
                     uint32_t most_events);

// Draws these states and the transitions out of them. Returns false after an error, or once there
// are more nodes than the limit allows.
bool drawing_add(Drawing *drawing, Bdd states);

// A superset of the states in existing nodes that have a transition which is not drawn. It has no
// state that was passed to drawing_add.
Bdd drawing_undrawn(Drawing *drawing);

#endif
