// Queries, under every engine and solver.
#include "questions.h"

enum {
    QUESTIONS = 3,
    MOST_ENUMERATED = 150 // a SAT solver counts by listing
};

static void examine_query(Trial *trial) {
    World *world = trial->world;
    Query query = random_query(world);
    int length = 0;
    double count = count_solutions(world, &query, &length);
    tally("solution", count > 0);
    tally("no solution", count == 0);
    tally("no solution of any length", count == 0 && query.longest == FOR_EVER);
    tally("found after three lengths or more", count > 0 && length >= query.shortest + 2);
    if (!pose(trial, "query.q", query.text))
        return;
    EACH (i, METHODS) {
        set(trial, "count", "no");
        ask(trial, methods[i], 0);
        starve_query(trial, 0);
        if (!require_verdict(trial, count > 0 ? "solution" : "no_solution") || count == 0)
            continue;
        check_trace(trial, &query.demand, length);
        if (count > MOST_ENUMERATED && i > 0 && !g_str_equal(methods[i].engine, "bdd"))
            continue;
        set(trial, "count", "yes");
        double error = number_field(ask(trial, methods[i], 0), "count") / count - 1;
        require(trial, ABS(error) < 1e-14 && number_field(trial->answer, "length") == length,
                "expected %.0f solutions of length %d", count, length);
    }
}

static void examine_queries(Trial *trial) {
    EACH (i, QUESTIONS)
        examine_query(trial);
}

void queries_agree(void **state) {
    (void)state;
    for_each_world(80, examine_queries);
    assert_share("solution", 25);
    assert_share("no solution", 25);
    assert_share("no solution of any length", 5);
    assert_share("found after three lengths or more", 2);
    assert_starved_both_ways();
}
