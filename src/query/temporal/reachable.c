#include "query/temporal/reachable.h"

#include "query/temporal.h"

static void release(void *reachable) {
    g_clear_pointer(&((ReachableSpace *)reachable)->pool, pool_free);
}

static ReachableSpace *build(Model *model, Work work) {
    const System *system = model->system;
    ReachableSpace *built = pool_adopt(
        model->pool, POOL_INIT(model->pool, ReachableSpace, .pool = pool_new(), .work = work),
        release);
    Space *space = built->space =
        space_new(built->pool, system, model->settings.solver, &built->work);
    const Relation *relation = relation_of(space, LIT_TRUE);
    built->initial = space_set_within(space, system->initial, space->states);
    built->reachable = relation_bound_reach(space, relation, built->initial);
    built->dead_ends =
        dd_minus(space->diagrams, built->reachable,
                 relation_preimage(space, relation, built->reachable, built->reachable));
    return built;
}

void prepare_reachable_space(Model *model) {
    g_assert(!model->prepared);
    model->prepared = build(model, work_allowed(model->theory->limits));
    diagrams_hand_over(model->prepared->space->diagrams, &model->prepared->work, NULL);
}

const ReachableSpace *reachable_space_take(Pool *pool, Task *task) {
    g_assert(!task->model->prepared || task->work.done == 0);
    ReachableSpace *taken = task->model->prepared ? g_steal_pointer(&task->model->prepared)
                                                  : build(task->model, task->work);
    task->work = taken->work;
    diagrams_hand_over(taken->space->diagrams, &task->work, task->diagnostics->output);
    return pool_adopt(pool, taken, release);
}
