#include "run/monitor/agenda.h"

int64_t instance_deadline(const Instance *instance) {
    const Monitor *monitor = instance->bound->monitor;
    return monitor->to == FOR_EVER ? FOR_EVER : instance->start + monitor->to;
}

static int64_t look_after(const Instance *instance, int64_t time) {
    int64_t every = instance->bound->monitor->every;
    return instance->next_look > time
               ? instance->next_look
               : instance->next_look + ((time - instance->next_look) / every + 1) * every;
}

int64_t agenda_next_look(const Monitors *monitors, const Instance *instance) {
    return instance->is_suspended ? look_after(instance, monitors->looked) : instance->next_look;
}

static int compare_alarms(gconstpointer left, gconstpointer right, gpointer unused) {
    int64_t first = ((const Instance *)left)->alarm_time;
    int64_t second = ((const Instance *)right)->alarm_time;
    (void)unused;
    return (first > second) - (first < second);
}

static void set_alarm(Monitors *monitors, Instance *instance, int64_t time) {
    instance->alarm_time = time;
    if (time != FOR_EVER)
        instance->alarm =
            g_sequence_insert_sorted(monitors->alarms, instance, compare_alarms, NULL);
}

void agenda_remove(Monitors *monitors, Instance *instance) {
    BoundMonitor *bound = instance->bound;
    instance->next_look = agenda_next_look(monitors, instance);
    instance->is_suspended = false;
    g_clear_pointer(&instance->alarm, g_sequence_remove);
    bool was_waiting = instance->suspension.queue != NULL;
    wait_cancel(&instance->suspension);
    if (was_waiting && bound->suspended[0].length + bound->suspended[1].length == 0)
        monitors->stepper->watch(monitors->stepper, bound->rule, NULL);
}

void agenda_add(Monitors *monitors, Instance *instance) {
    agenda_remove(monitors, instance);
    int64_t time = MIN(instance->next_look, instance_deadline(instance));
    if (instance->unconfirmed)
        time = instance->start;
    else if (instance->overdue)
        time = MAX(monitors->time, instance->start);
    set_alarm(monitors, instance, time);
}

// Whether a look that finds this truth has any effect.
static bool has_effect(const BoundMonitor *bound, bool was_open, Truth truth) {
    if (truth == TRUTH_OPEN)
        return !was_open;
    return (truth == TRUTH_TRUE) == (bound->monitor->mode == MONITOR_EVENTUALLY);
}

void agenda_defer(Monitors *monitors, Instance *instance) {
    BoundMonitor *bound = instance->bound;
    instance->next_look = look_after(instance, monitors->looked);
    bool looks = !instance->overdue && instance->next_look <= instance_deadline(instance) &&
                 (instance->armed || bound->monitor->mode == MONITOR_EVENTUALLY);
    if (looks && has_effect(bound, instance->was_open, rule_truth(monitors, bound))) {
        agenda_add(monitors, instance);
        return;
    }
    instance->is_suspended = true;
    set_alarm(monitors, instance, instance->overdue ? FOR_EVER : instance_deadline(instance));
    if (looks) {
        wait_join(&instance->suspension, &bound->suspended[instance->was_open]);
        monitors->stepper->watch(monitors->stepper, bound->rule, bound);
    }
}

static void resume_suspended(void *owner, Truth truth, void *monitors) {
    BoundMonitor *bound = owner;
    FOR_INDEX (was_open, 2) {
        while (bound->suspended[was_open].head && has_effect(bound, was_open, truth))
            agenda_add(monitors, bound->suspended[was_open].head->data);
    }
}

static Instance *earliest(const Monitors *monitors) {
    GSequenceIter *first = g_sequence_get_begin_iter(monitors->alarms);
    return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

int64_t agenda_take_due(Monitors *monitors, int64_t until, GPtrArray *due) {
    monitors->stepper->visit_changes(monitors->stepper, resume_suspended, monitors);
    Instance *instance = earliest(monitors);
    int64_t time = instance ? instance->alarm_time : FOR_EVER;
    monitors->looked = MAX(monitors->looked, MIN(time - 1, until));
    g_ptr_array_set_size(due, 0);
    for (; instance && instance->alarm_time == time && time <= until;
         instance = earliest(monitors)) {
        agenda_remove(monitors, instance);
        list_add(due, instance);
    }
    return time;
}
