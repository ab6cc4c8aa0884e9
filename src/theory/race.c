#include "theory/race.h"

#include <pthread.h>

enum { LEAST_TURN = 20000 };

typedef struct {
    Work work; // first, so that a Work in a race is its Lane
    Contestant contestant;
    GThread *thread;
    bool finished, won;
} Lane;

// ThreadSanitizer understands POSIX locks, and not GLib's.
struct Race {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    const Lane *running; // NULL: the referee
};

static void pass_turn(Race *race, const Lane *to) {
    pthread_mutex_lock(&race->mutex);
    race->running = to;
    pthread_cond_broadcast(&race->changed);
    pthread_mutex_unlock(&race->mutex);
}

static void await_turn(Race *race, const Lane *own) {
    pthread_mutex_lock(&race->mutex);
    while (race->running != own)
        pthread_cond_wait(&race->changed, &race->mutex);
    pthread_mutex_unlock(&race->mutex);
}

bool work_spend(Work *work, uint64_t units) {
    work->done += units;
    work->spent += units * (1 + (work->spent >= work->grace ? work->surcharge : 0));
    if (work->spent <= work->allowance || work->stopped)
        return !work->stopped;
    if (work->race) {
        pass_turn(work->race, NULL);
        await_turn(work->race, (const Lane *)work);
    } else {
        work->stopped = true;
    }
    return !work->stopped;
}

static gpointer run_lane(gpointer data) {
    Lane *lane = data;
    await_turn(lane->work.race, lane);
    lane->won = lane->contestant.run(&lane->work, lane->contestant.context);
    lane->finished = true;
    pass_turn(lane->work.race, NULL);
    return NULL;
}

static void give_turn(Race *race, Lane *lane) {
    if (!lane->thread)
        lane->thread = g_thread_new("engine", run_lane, lane);
    pass_turn(race, lane);
    await_turn(race, NULL);
}

static Lane *furthest_behind(Lane *lanes, uint32_t count) {
    Lane *last = NULL;
    FOR_INDEX (i, count) {
        if (!lanes[i].finished && (!last || lanes[i].work.spent < last->work.spent))
            last = &lanes[i];
    }
    return last;
}

uint32_t race(const Contestant *contestants, uint32_t count, Work *whole) {
    Race race = {.running = NULL};
    pthread_mutex_init(&race.mutex, NULL);
    pthread_cond_init(&race.changed, NULL);
    g_autofree Lane *lanes = g_new0(Lane, count);
    FOR_INDEX (i, count)
        lanes[i] = (Lane){.work = {.spent = contestants[i].handicap, .race = &race},
                          .contestant = contestants[i]};
    uint32_t winner = NO_INDEX;
    for (Lane *lane;
         winner == NO_INDEX && !whole->stopped && (lane = furthest_behind(lanes, count));) {
        // Turns grow with the work done, as each switch costs the processor its caches.
        uint64_t turn = MAX(LEAST_TURN, lane->work.spent / 8);
        uint64_t before = lane->work.done;
        lane->work.allowance = lane->work.spent + MIN(turn, whole->allowance - whole->spent);
        give_turn(&race, lane);
        work_spend(whole, lane->work.done - before);
        winner = lane->won ? (uint32_t)(lane - lanes) : NO_INDEX;
    }
    FOR_INDEX (i, count) {
        lanes[i].work.stopped = true;
        if (lanes[i].thread && !lanes[i].finished)
            give_turn(&race, &lanes[i]);
        if (lanes[i].thread)
            g_thread_join(lanes[i].thread);
    }
    pthread_cond_destroy(&race.changed);
    pthread_mutex_destroy(&race.mutex);
    return winner;
}
