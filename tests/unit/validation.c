// The checks of proofs and paths must refuse wrong ones, which no engine gives them.
#include "unit/units.h"

#include "api/spec.h"
#include "engine/sat.h"
#include "query/model.h"

enum { COUNTER, UP };

// The counter starts at 1. It can rise to 3, which is a dead end.
static Task *counter(Pool *pool) {
    static const char text[] = ":- constants n :: inertialFluent(0..3); up :: exogenousAction.\n"
                               "up causes n=n+1 if n<3.  always n<3.\n"
                               ":- initially n=1.  :- fairness up.\n";
    cplusc_spec *spec = pool_adopt(pool, cplusc_spec_new(), (GDestroyNotify)cplusc_spec_free);
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "counter.cp", text, strlen(text));
    assert_int_equal(cplusc_spec_compile(spec), CPLUSC_OK);
    return task_new(pool, &spec->model);
}

// That the counter has one of the values whose bits are set.
static Lit among(const Task *task, uint32_t values) {
    Lit lit = LIT_FALSE;
    FOR_INDEX (value, 4) {
        if (values >> value & 1)
            lit = circuit_or(task->circuit, lit, task->system->meaning[value]);
    }
    return lit;
}

static void only_an_inductive_invariant_is_certified(void **state) {
    (void)state;
    FOR_INDEX (values, 16) {
        g_autoptr(Pool) pool = pool_new();
        Task *task = counter(pool);
        Reachability problem = {task->system, task->system->initial, among(task, 1), UNBOUNDED};
        Outcome outcome = certify_invariant(problem, among(task, values), SOLVER_AUTO, &task->work);
        bool is_proof = values == 14;
        assert_int_equal(outcome, is_proof ? OUTCOME_NONE : OUTCOME_UNKNOWN);
        assert_int_equal(task->diagnostics->errors, !is_proof);
    }
}

static void wrong_paths_are_refused(void **state) {
    static const struct {
        uint32_t first, last, loop;
        LoopDemand demand;
        bool is_valid;
    } rows[] = {
        {1, 1, 0, LOOPS_ANY, true},          {2, 3, NO_INDEX, LOOPS_ANY, false}, // not initial
        {1, 2, 0, LOOPS_ANY, false},                                             // does not return
        {1, 1, 0, LOOPS_FAIR, false},                                            // nobody acts
        {1, 2, 1, LOOPS_ANY, false},                                             // is no dead end
        {1, 3, 1, LOOPS_FAIR_OR_DEAD, true}, {1, 3, 1, LOOPS_FAIR, false},
    };
    (void)state;
    FOR_INDEX (i, G_N_ELEMENTS(rows)) {
        g_autoptr(Pool) pool = pool_new();
        Task *task = counter(pool);
        Trace *trace = trace_new(pool, task->model->theory->signature, 1);
        trace_step(trace, 0)[COUNTER] = rows[i].first;
        trace_step(trace, 0)[UP] = rows[i].first != rows[i].last;
        trace_step(trace, 1)[COUNTER] = rows[i].last;
        trace->loop = rows[i].loop;
        bool is_valid =
            validate_initial_state(task, trace) && validate_loop(task, trace, rows[i].demand);
        assert_int_equal(is_valid, rows[i].is_valid);
        assert_int_equal(task->diagnostics->errors, !is_valid);
    }
}

int test_validation(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_an_inductive_invariant_is_certified),
                                       cmocka_unit_test(wrong_paths_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
