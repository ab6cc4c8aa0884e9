// Fills a graph with nodes and edges, and knows which transitions it does not yet show.
#ifndef CPLUSC_QUERY_GRAPH_DRAWING_H
#define CPLUSC_QUERY_GRAPH_DRAWING_H

#include "engine/bdd.h"
#include "query/graph/graph.h"

typedef struct Drawing Drawing;

// Lives as long as the space; what it puts into `graph`, as long as the inquiry. `among` has all
// the states that will be added, or is BDD_FULL while those are not known.
Drawing *drawing_new(Inquiry *inquiry, Space *space, Bdd initial, Bdd among, Graph *graph,
                     uint32_t most_events);

// Shows these states and the transitions out of them. Returns false after an error, or once there
// are more nodes than the limit allows.
bool drawing_add(Drawing *drawing, Bdd states);

// Has every state of a node that has a transition which is not shown, and none that has been added.
Bdd drawing_unseen(Drawing *drawing);

// Puts the edges in order.
void drawing_finish(Drawing *drawing);

#endif
