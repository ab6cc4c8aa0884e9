// The scheduler gives the next turn to the engine that has spent the least work.
#include "engine/portfolio.h"

#include "base/cancel.h"

#include <pthread.h>

// A turn is a fixed share of the work that its engine has spent, and at least about 2 ms. Longer
// turns mean fewer switches, each of which empties the processor's caches.
enum { LEAST_TURN = 20000, TURN_DIVISOR = 8 };

typedef struct Portfolio Portfolio;

typedef struct {
    Work work; // first, so that yield_turn can cast it to the Coroutine
    Portfolio *portfolio;
    Competitor competitor;
    GThread *thread;
    bool finished, won;
} Coroutine;

// ThreadSanitizer understands POSIX locks, and not GLib's.
struct Portfolio {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    const Coroutine *running; // NULL: the scheduler
    Cancellation *cancellation;
};

static void pass_turn(Portfolio *portfolio, const Coroutine *to) {
    pthread_mutex_lock(&portfolio->mutex);
    portfolio->running = to;
    pthread_cond_broadcast(&portfolio->changed);
    pthread_mutex_unlock(&portfolio->mutex);
}

static void await_turn(Portfolio *portfolio, const Coroutine *own) {
    pthread_mutex_lock(&portfolio->mutex);
    while (portfolio->running != own)
        pthread_cond_wait(&portfolio->changed, &portfolio->mutex);
    pthread_mutex_unlock(&portfolio->mutex);
}

static void yield_turn(Work *work) {
    Coroutine *coroutine = (Coroutine *)work;
    pass_turn(coroutine->portfolio, NULL);
    await_turn(coroutine->portfolio, coroutine);
}

static gpointer run_coroutine(gpointer data) {
    Coroutine *coroutine = data;
    cancellation_install(coroutine->portfolio->cancellation);
    await_turn(coroutine->portfolio, coroutine);
    coroutine->won = coroutine->competitor.run(&coroutine->work, coroutine->competitor.context);
    coroutine->finished = true;
    pass_turn(coroutine->portfolio, NULL);
    return NULL;
}

static void give_turn(Portfolio *portfolio, Coroutine *coroutine) {
    g_assert(!coroutine->finished);
    if (!coroutine->thread)
        coroutine->thread = g_thread_new("engine", run_coroutine, coroutine);
    pass_turn(portfolio, coroutine);
    await_turn(portfolio, NULL);
}

static uint64_t weighted_work(const Coroutine *coroutine) {
    return coroutine->work.spent / (1 + coroutine->work.bonus);
}

static Coroutine *furthest_behind(Coroutine *coroutines, uint32_t count) {
    Coroutine *last = NULL;
    FOR_INDEX (i, count) {
        if (!coroutines[i].finished &&
            (!last || weighted_work(&coroutines[i]) < weighted_work(last)))
            last = &coroutines[i];
    }
    return last;
}

uint32_t portfolio_run(const Competitor *competitors, uint32_t count, Work *whole,
                       const ProgressListener *listener) {
    g_assert(count > 0);
    Portfolio portfolio = {.cancellation = cancellation_current()};
    pthread_mutex_init(&portfolio.mutex, NULL);
    pthread_cond_init(&portfolio.changed, NULL);
    g_autofree Coroutine *coroutines = g_new0(Coroutine, count);
    FOR_INDEX (i, count)
        coroutines[i] = (Coroutine){.work = {.spent = competitors[i].handicap, .yield = yield_turn},
                                    .portfolio = &portfolio,
                                    .competitor = competitors[i]};
    uint32_t winner = NO_INDEX;
    while (winner == NO_INDEX && !whole->stopped) {
        Coroutine *coroutine = furthest_behind(coroutines, count);
        if (!coroutine)
            break;
        uint64_t turn = MAX(LEAST_TURN, (coroutine->work.spent - coroutine->competitor.handicap) /
                                            TURN_DIVISOR);
        uint64_t before = coroutine->work.done;
        coroutine->work.allowance =
            coroutine->work.spent + MIN(turn, whole->allowance - whole->spent);
        give_turn(&portfolio, coroutine);
        work_spend(whole, coroutine->work.done - before);
        if (listener && coroutine->work.cleared > whole->cleared)
            listener->notify(coroutine->work.cleared, listener->context);
        work_note_cleared(whole, coroutine->work.cleared);
        winner = coroutine->won ? (uint32_t)(coroutine - coroutines) : NO_INDEX;
    }
    // Each loser gets one more turn, in which it sees `stopped` and frees what it holds.
    FOR_INDEX (i, count) {
        coroutines[i].work.stopped = true;
        if (coroutines[i].thread && !coroutines[i].finished)
            give_turn(&portfolio, &coroutines[i]);
        if (coroutines[i].thread)
            g_thread_join(coroutines[i].thread);
    }
    pthread_cond_destroy(&portfolio.changed);
    pthread_mutex_destroy(&portfolio.mutex);
    return winner;
}
