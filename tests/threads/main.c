// Two threads use a spec each, and must get what one thread gets. `make test-threads` runs this
// under ThreadSanitizer.
#include "cplusc.h"
#include "support/testing.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

enum { THREADS = 2, ROUNDS = 3 };

static const char row[] =
    ":- variables I :: 1..n. :- constants on(1..n) :: inertialFluent; step :: exogenousAction."
    ":- initially -on(I). step causes on(1). step causes on(I+1) if on(I) where I < n. always "
    "-on(n)."
    ":- monitor label :: soon; eventually :: on(n); within :: 0..2."
    ":- property label :: temporal; ctl :: AG(-on(n))."
    ":- property label :: ordered; invariant :: on(n) ->> on(1)."
    ":- query label :: plan; from :: initial; maxstep :: 0..infinity; maxstep: on(n).";

typedef struct {
    const char *definition;
    GString *transcript;
    pthread_barrier_t *start; // NULL for one thread alone
} Client;

static void collect(const char *text, size_t length, void *out) {
    g_string_append_len(out, text, (gssize)length);
}

static void use_everything(const char *definition, GString *out) {
    static const char *const methods[][2] = {
        {"auto", "picosat"}, {"bdd", "picosat"}, {"ic3", "cadical"}};
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, collect, out);
    cplusc_spec_set(spec, "define", definition);
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "row.cp", row, strlen(row));
    cplusc_lint(spec);
    cplusc_graph(spec, collect, out);
    cplusc_spec_set(spec, "format", "smv");
    cplusc_export(spec, 0, collect, out);
    cplusc_spec_set(spec, "format", "json");
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        cplusc_spec_set(spec, "engine", methods[i][0]);
        cplusc_spec_set(spec, "solver", methods[i][1]);
        for (size_t query = 0; query < cplusc_query_count(spec); query++) {
            cplusc_result *result = cplusc_check(spec, query);
            g_string_append(out, cplusc_result_text(result));
            cplusc_result_free(result);
        }
    }
    cplusc_run *run = cplusc_run_new(spec, "events", collect, out);
    cplusc_run_step(run, "1 step");
    cplusc_run_step(run, "5 why on(1)");
    cplusc_run_finish(run, NULL);
    cplusc_run_free(run);
    cplusc_spec_free(spec);
}

static void *serve(void *data) {
    const Client *client = data;
    if (client->start)
        pthread_barrier_wait(client->start);
    for (int round = 0; round < ROUNDS; round++)
        use_everything(client->definition, client->transcript);
    return NULL;
}

// The threads come first, so that they also meet whatever is set up on first use.
static void two_specs_on_two_threads(void **state) {
    (void)state;
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    Client clients[THREADS] = {{"n=6", g_string_new(NULL), &start},
                               {"n=9", g_string_new(NULL), &start}};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, serve, &clients[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    pthread_barrier_destroy(&start);
    for (int i = 0; i < THREADS; i++) {
        g_autoptr(GString) together = clients[i].transcript;
        g_autoptr(GString) alone = g_string_new(NULL);
        serve(&(Client){clients[i].definition, alone, NULL});
        assert_string_equal(together->str, alone->str);
        assert_true(strstr(alone->str, "\"fails\"") && strstr(alone->str, "\"holds\"") &&
                    strstr(alone->str, "\"violated\""));
    }
}

// Thirty pigeons in twenty-nine holes, which no engine finishes.
static const char pigeons[] =
    ":- variables P, Q :: 1..30; H :: 1..29. :- constants at(1..30) :: inertialFluent(1..29)."
    " constraint -(at(P)=H & at(Q)=H) where P < Q. :- property ctl :: AG(false).";

static void *check_first(void *spec) {
    return cplusc_check(spec, 0);
}

// With two such checks, one has the BDDs and the other waits for them.
static void another_thread_cancels(void **state) {
    (void)state;
    cplusc_spec *specs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        specs[i] = cplusc_spec_new();
        cplusc_spec_set(specs[i], "limit", "work=1000000000000000");
        cplusc_spec_add_text(specs[i], CPLUSC_SPEC, "pigeons.cp", pigeons, strlen(pigeons));
        assert_int_equal(cplusc_spec_compile(specs[i]), CPLUSC_OK);
        assert_int_equal(pthread_create(&threads[i], NULL, check_first, specs[i]), 0);
        g_usleep(G_USEC_PER_SEC / 2);
    }
    for (int i = THREADS; i-- > 0;) {
        void *result = NULL;
        cplusc_spec_set_cancelled(specs[i], true);
        pthread_join(threads[i], &result);
        assert_int_equal(cplusc_result_status(result), CPLUSC_UNDECIDED);
        assert_non_null(strstr(cplusc_result_text(result), "the call was cancelled"));
        cplusc_result_free(result);
        cplusc_spec_free(specs[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_specs_on_two_threads),
                                       cmocka_unit_test(another_thread_cancels)};
    return cmocka_run_group_tests_name("threads", tests, NULL, NULL);
}
