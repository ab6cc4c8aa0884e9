#include "run/monitor/agenda.h"

#include "run/monitor/interval.h"

int64_t agenda_next_look(const Monitors *monitors, const Instance *instance) {
    return instance->is_suspended ? interval_look_after(instance, monitors->looked)
                                  : instance->next_look;
}

static Instance *alarm_at(const GPtrArray *alarms, uint32_t place) {
    return alarms->pdata[place - 1];
}

static uint32_t put_alarm(GPtrArray *alarms, uint32_t place, Instance *instance) {
    uint32_t left = instance->alarm;
    alarms->pdata[place - 1] = instance;
    instance->alarm = place;
    return left;
}

// Fills a vacant place of the heap with the instance, and moves it up or down to where it belongs.
static void sift(GPtrArray *alarms, uint32_t place, Instance *instance) {
    while (place > 1 && alarm_at(alarms, place / 2)->alarm_time > instance->alarm_time)
        place = put_alarm(alarms, place, alarm_at(alarms, place / 2));
    for (uint32_t child; (child = 2 * place) <= alarms->len;) {
        child += child < alarms->len &&
                 alarm_at(alarms, child + 1)->alarm_time < alarm_at(alarms, child)->alarm_time;
        if (alarm_at(alarms, child)->alarm_time >= instance->alarm_time)
            break;
        place = put_alarm(alarms, place, alarm_at(alarms, child));
    }
    put_alarm(alarms, place, instance);
}

static void set_alarm(Monitors *monitors, Instance *instance, int64_t time) {
    g_assert(!instance->alarm);
    instance->alarm_time = time;
    if (time == FOR_EVER)
        return;
    list_add(monitors->alarms, instance);
    sift(monitors->alarms, monitors->alarms->len, instance);
}

static void clear_alarm(GPtrArray *alarms, Instance *instance) {
    if (!instance->alarm)
        return;
    Instance *last = alarms->pdata[--alarms->len];
    if (last != instance)
        sift(alarms, instance->alarm, last);
    instance->alarm = 0;
}

void agenda_remove(Monitors *monitors, Instance *instance) {
    BoundMonitor *bound = instance->bound;
    instance->next_look = agenda_next_look(monitors, instance);
    instance->is_suspended = false;
    clear_alarm(monitors->alarms, instance);
    if (bound->plan->events || !instance->suspension.queue)
        return;
    wait_cancel(&instance->suspension);
    uint32_t waiting = 0;
    FOR_INDEX (awaited, AWAITED_COUNT)
        waiting += bound->suspended[awaited].waits.length;
    if (waiting == 0)
        monitors->stepper->watch(monitors->stepper, bound->rule, NULL);
}

void agenda_add(Monitors *monitors, Instance *instance) {
    agenda_remove(monitors, instance);
    int64_t time = instance->bound->plan->events ? instance->deadline
                                                 : MIN(instance->next_look, instance->deadline);
    if (instance->unconfirmed)
        time = instance->start;
    else if (instance->overdue)
        time = MAX(monitors->time, instance->start);
    set_alarm(monitors, instance, time);
}

// Whether a look that finds this truth has any effect.
static bool has_effect(const BoundMonitor *bound, Awaited awaited, Truth truth) {
    if (truth == TRUTH_OPEN)
        return awaited == AWAITS_ANY;
    return (truth == TRUTH_TRUE) ==
           (awaited == AWAITS_RECOVERY || bound->plan->monitor->mode == MONITOR_EVENTUALLY);
}

void agenda_defer(Monitors *monitors, Instance *instance) {
    BoundMonitor *bound = instance->bound;
    if (bound->plan->events) {
        set_alarm(monitors, instance, instance->overdue ? FOR_EVER : instance->deadline);
        return;
    }
    instance->next_look = interval_look_after(instance, monitors->looked);
    bool looks = !instance->overdue && instance->next_look <= instance->deadline &&
                 (instance->armed || monitor_of(instance)->mode == MONITOR_EVENTUALLY);
    Awaited awaited = instance->is_failing ? AWAITS_RECOVERY
                      : instance->was_open ? AWAITS_CERTAINTY
                                           : AWAITS_ANY;
    // One that exists only while its rule fails ends at the first look that finds it to hold.
    if (looks && (has_effect(bound, awaited, rule_truth(monitors, bound)) ||
                  (bound->plan->failures && rule_truth(monitors, bound) == TRUTH_TRUE))) {
        agenda_add(monitors, instance);
        return;
    }
    instance->is_suspended = true;
    set_alarm(monitors, instance, instance->overdue ? FOR_EVER : instance->deadline);
    if (looks) {
        wait_join(&instance->suspension, &bound->suspended[awaited]);
        monitors->stepper->watch(monitors->stepper, bound->rule, bound);
    }
}

static void resume_suspended(void *owner, Truth truth, void *context) {
    Monitors *monitors = context;
    BoundMonitor *bound = owner;
    FOR_INDEX (awaited, AWAITED_COUNT) {
        const GQueue *waits = &bound->suspended[awaited].waits;
        while (waits->head && has_effect(bound, awaited, truth)) {
            bound->turned_at = monitors->line;
            agenda_add(monitors, waits->head->data);
        }
    }
}

void agenda_resume(Monitors *monitors) {
    if (monitors->instances.length > 0)
        monitors->stepper->visit_changes(monitors->stepper, resume_suspended, monitors);
}

int64_t agenda_take_due(Monitors *monitors, int64_t until, GPtrArray *due) {
    const GPtrArray *alarms = monitors->alarms;
    agenda_resume(monitors);
    int64_t time = alarms->len > 0 ? alarm_at(alarms, 1)->alarm_time : FOR_EVER;
    monitors->looked = MAX(monitors->looked, MIN(time - 1, until));
    due->len = 0;
    while (time <= until && alarms->len > 0 && alarm_at(alarms, 1)->alarm_time == time) {
        list_add(due, alarm_at(alarms, 1));
        agenda_remove(monitors, alarm_at(alarms, 1));
    }
    return time;
}
