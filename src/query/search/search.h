// Finds the shortest paths that meet a condition, by whichever engine gets there first.
#ifndef CPLUSC_QUERY_SEARCH_SEARCH_H
#define CPLUSC_QUERY_SEARCH_SEARCH_H

#include "engine/sat.h"
#include "query/search/paths.h"

typedef struct {
    uint64_t traces; // how many at most
    bool count;
} Request;

typedef struct {
    Outcome outcome;
    Engine engine;
    uint32_t length;
    GPtrArray *traces;    // complete, and checked against the laws
    const char *count;    // in decimal, if wished for
    const char *obstacle; // why the outcome is unknown
    Lit invariant; // if it showed that no path has any length; NO_LIT if it is about more than the
                   // system's variables
} SearchResult;

// Searches of one inquiry share a solver.
typedef struct {
    Inquiry *inquiry;
    Pool *pool;
    Unrolling *unrolling;
    uint32_t uses; // of it at its present length
} Searcher;

Searcher *searcher_new(Inquiry *inquiry);
SearchResult search(Searcher *searcher, const Paths *paths, Request request);

#endif
