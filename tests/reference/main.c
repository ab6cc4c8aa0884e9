// Compares the library with a brute-force reading of the semantics, on seeded random descriptions.
// Only census.c sees the inside of src/. An argument such as 'replays*' picks tests by name.
#include "trial.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_and_transitions_agree),
        cmocka_unit_test(included_files_agree),
        cmocka_unit_test(stable_models_agree),
        cmocka_unit_test(graphs_agree),
        cmocka_unit_test(queries_agree),
        cmocka_unit_test(queries_about_length_agree),
        cmocka_unit_test(implied_sums_agree),
        cmocka_unit_test(proofs_of_no_plan_agree),
        cmocka_unit_test(bounded_properties_agree),
        cmocka_unit_test(properties_about_length_agree),
        cmocka_unit_test(invariants_agree),
        cmocka_unit_test(symmetric_worlds_agree),
        cmocka_unit_test(answers_agree),
        cmocka_unit_test(projections_agree),
        cmocka_unit_test(narratives_replay),
        cmocka_unit_test(assumptions_agree),
        cmocka_unit_test(norm_properties_agree),
        cmocka_unit_test(replays_agree),
        cmocka_unit_test(lifted_replays_agree),
        cmocka_unit_test(steppers_agree),
        cmocka_unit_test(open_runs_agree),
        cmocka_unit_test(ctl_agrees),
        cmocka_unit_test(fair_ctl_agrees),
        cmocka_unit_test(abstractions_agree),
        cmocka_unit_test(ltl_agrees),
        cmocka_unit_test(fair_ltl_agrees),
        cmocka_unit_test(mu_calculus_agrees),
        cmocka_unit_test(deontic_rules_agree),
        cmocka_unit_test(loosened_spaces_agree),
        cmocka_unit_test(loosened_ltl_agrees),
        cmocka_unit_test(exports_agree),
        cmocka_unit_test(all_syntax_was_generated), // by the tests above
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests_name("reference", tests, NULL, NULL);
}
