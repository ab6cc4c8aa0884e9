// Large specs are checked in a loosened space, which small ones would never reach.
#include "temporal_trial.h"

static void examine_backward(Trial *trial) {
    void (*const kinds[])(Trial *) = {examine_equations, examine_rules, examine_fair_ctl,
                                      examine_ctl};
    trial->works_backward = true;
    kinds[trial->seed % G_N_ELEMENTS(kinds)](trial);
}

static void examine_ltl_backward(Trial *trial) {
    trial->works_backward = true;
    examine_fair_ltl(trial);
}

void loosened_ltl_agrees(void **state) {
    (void)state;
    for_each_world(50, examine_ltl_backward);
    assert_share("holds", 20);
    assert_share("fails", 20);
}

void loosened_spaces_agree(void **state) {
    (void)state;
    for_each_world(400, examine_backward);
    assert_share("holds", 20);
    assert_share("fails", 20);
    assert_starved_both_ways();
}
