// Bounded properties and invariants, under every engine and solver.
#include "lengths.h"
#include "properties.h"
#include "temporal_trial.h"

enum { PROPERTIES = 3, MOST_ROWS = 4 };

static const char *const verdicts[] = {"holds", "fails", "vacuous"};

static int row_number(const Property *property, Reading row) {
    return (property->by ? row.values[X] : 0) + (property->by >> Y & 1 ? 2 * row.values[Y] : 0);
}

static void check_rows(Trial *trial, const Property *property, const Judgement *rows) {
    Reading row = {0};
    do {
        const char *name = property->by >> Y & 1
                               ? format(trial->world, "%d,%d", row.values[X], row.values[Y])
                               : format(trial->world, "%d", row.values[X]);
        const char *verdict = rows[row_number(property, row)].verdict;
        require(trial,
                g_str_equal(string_field(json_object_get(trial->answer, "by"), name), verdict),
                "expected the verdict %s for %s", verdict, name);
    } while (next_binding(property->by, &row));
}

// Returns the clause, which may be empty, and whether the right answer meets it.
static const char *random_expectation(World *world, const Property *property, Judgement whole,
                                      const Judgement *rows, bool *is_met) {
    if (property->by == 1U << X && chance(world, 25)) {
        int x = roll(world, 2);
        *is_met = rows[x].length >= 0 && rows[1 - x].length < 0;
        return format(world, "; expect :: fails(%d)", x);
    }
    bool is_stated = chance(world, 20);
    const char *expected = verdicts[is_stated ? roll(world, G_N_ELEMENTS(verdicts)) : 0];
    *is_met = g_str_equal(whole.verdict, expected);
    return is_stated ? format(world, "; expect :: %s", expected) : "";
}

static void check_property(Trial *trial, const Property *property) {
    World *world = trial->world;
    Reading row = {0};
    Judgement whole = judge_property(world, property, 0, row);
    Judgement rows[MOST_ROWS] = {whole, whole};
    do {
        if (property->by)
            rows[row_number(property, row)] = judge_property(world, property, property->by, row);
    } while (next_binding(property->by, &row));
    EACH (i, G_N_ELEMENTS(verdicts))
        tally(verdicts[i], g_str_equal(whole.verdict, verdicts[i]));
    tally("rows differ", !g_str_equal(rows[0].verdict, rows[1].verdict));
    tally("fails after two steps or more", whole.length >= 2);
    bool may_be_unknown =
        property->longest == FOR_EVER && (whole.length < 0 || whole.length > SHORT_LENGTH);
    bool is_met = false;
    if (!pose_property(trial, property, random_expectation(world, property, whole, rows, &is_met)))
        return;
    EACH (i, METHODS) {
        ask(trial, methods[i], 0);
        starve_query(trial, 0);
        if ((may_be_unknown && has_verdict(trial, "unknown")) ||
            !require_verdict(trial, whole.verdict))
            continue;
        require_ok(trial, is_met);
        if (property->by)
            check_rows(trial, property, rows);
        Demand demand = property->demand;
        if (whole.length >= 0 && read_bindings(trial, property->variables, &demand.bindings))
            check_trace(trial, &demand, rows[row_number(property, demand.bindings)].length);
    }
}

static void examine(Trial *trial, Property (*random_property)(World *)) {
    EACH (i, PROPERTIES) {
        Property property = random_property(trial->world);
        check_property(trial, &property);
    }
}

static void examine_bounded(Trial *trial) {
    examine(trial, random_bounded_property);
}

void bounded_properties_agree(void **state) {
    (void)state;
    for_each_world(60, examine_bounded);
    assert_share("holds", 12);
    assert_share("fails", 20);
    assert_share("vacuous", 8);
    assert_share("rows differ", 3);
}

static void examine_lengths(Trial *trial) {
    examine(trial, random_length_property);
}

void properties_about_length_agree(void **state) {
    (void)state;
    for_each_world(50, examine_lengths);
    assert_share("holds", 5);
    assert_share("fails", 20);
    assert_share("vacuous", 5);
    assert_share("fails after two steps or more", 8);
}

static void examine_invariants(Trial *trial) {
    examine(trial, random_invariant);
}

static void examine_symmetric(Trial *trial) {
    void (*const kinds[])(Trial *) = {examine_invariants, examine_fair_ctl,   examine_invariants,
                                      examine_bounded,    examine_invariants, examine_fair_ltl};
    kinds[trial->seed % G_N_ELEMENTS(kinds)](trial);
}

void symmetric_worlds_agree(void **state) {
    (void)state;
    for_each_styled_world(SYMMETRIC, 120, examine_symmetric);
    assert_share("holds", 10);
    assert_share("fails", 20);
    assert_share("rows differ", 2);
}

void invariants_agree(void **state) {
    (void)state;
    for_each_world(80, examine_invariants);
    assert_share("holds", 10);
    assert_share("fails", 20);
    assert_share("vacuous", 2);
    assert_share("fails after two steps or more", 8);
    assert_share("rows differ", 1);
    assert_starved_both_ways();
}
