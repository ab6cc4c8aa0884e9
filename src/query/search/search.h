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
    const char *count;    // in decimal, if requested
    const char *obstacle; // why the outcome is unknown
    // The inductive invariant of a proof that there is no path of any length. NO_LIT if there is
    // none, or if it has auxiliary variables.
    Lit invariant;
} SearchResult;

// Searches of one task share a solver.
typedef struct {
    Task *task;
    Pool *pool;
    Unrolling *unrolling;
    uint32_t uses; // searches since the unrolling last grew
} Searcher;

Searcher *searcher_new(Task *task);
SearchResult search(Searcher *searcher, const Paths *paths, Request request);

#endif
