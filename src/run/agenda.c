#include "run/agenda.h"

int64_t instance_deadline(const Instance *instance) {
    const Monitor *monitor = instance->subject->monitor;
    return monitor->to == FOR_EVER ? FOR_EVER : instance->start + monitor->to;
}

static int64_t look_after(const Instance *instance, int64_t time) {
    int64_t every = instance->subject->monitor->every;
    return instance->next_look > time
               ? instance->next_look
               : instance->next_look + ((time - instance->next_look) / every + 1) * every;
}

int64_t agenda_next_look(const Watchers *watchers, const Instance *instance) {
    return instance->dozing ? look_after(instance, watchers->looked) : instance->next_look;
}

static int compare_alarms(gconstpointer left, gconstpointer right, gpointer unused) {
    int64_t first = ((const Instance *)left)->alarm_time;
    int64_t second = ((const Instance *)right)->alarm_time;
    (void)unused;
    return (first > second) - (first < second);
}

static void set_alarm(Watchers *watchers, Instance *instance, int64_t time) {
    instance->alarm_time = time;
    if (time != FOR_EVER)
        instance->alarm =
            g_sequence_insert_sorted(watchers->alarms, instance, compare_alarms, NULL);
}

void agenda_remove(Watchers *watchers, Instance *instance) {
    Subject *subject = instance->subject;
    instance->next_look = agenda_next_look(watchers, instance);
    instance->dozing = false;
    g_clear_pointer(&instance->alarm, g_sequence_remove);
    wait_cancel(&instance->doze);
    subject->sentry.is_wanted = subject->dozers[0].length + subject->dozers[1].length > 0;
}

void agenda_add(Watchers *watchers, Instance *instance) {
    agenda_remove(watchers, instance);
    int64_t time = MIN(instance->next_look, instance_deadline(instance));
    if (instance->unconfirmed)
        time = instance->start;
    else if (instance->overdue)
        time = MAX(watchers->run->time, instance->start);
    set_alarm(watchers, instance, time);
}

// Whether a look that finds this truth has any effect.
static bool is_telling(const Subject *subject, bool wavered, Truth truth) {
    if (truth == TRUTH_OPEN)
        return !wavered;
    return (truth == TRUTH_TRUE) == (subject->monitor->mode == MONITOR_EVENTUALLY);
}

void agenda_put_off(Watchers *watchers, Instance *instance) {
    Subject *subject = instance->subject;
    instance->next_look = look_after(instance, watchers->looked);
    bool looks = !instance->overdue && instance->next_look <= instance_deadline(instance) &&
                 (instance->armed || subject->monitor->mode == MONITOR_EVENTUALLY);
    if (looks && is_telling(subject, instance->wavered,
                            states_truth(watchers->run->states, subject->sentry.lit))) {
        agenda_add(watchers, instance);
        return;
    }
    instance->dozing = true;
    set_alarm(watchers, instance, instance->overdue ? FOR_EVER : instance_deadline(instance));
    if (looks) {
        wait_join(&instance->doze, &subject->dozers[instance->wavered]);
        lookout_post(watchers->lookout, &subject->sentry);
    }
}

static void rouse(void *owner, Truth truth, void *watchers) {
    Subject *subject = owner;
    FOR_INDEX (wavered, 2) {
        while (subject->dozers[wavered].head && is_telling(subject, wavered, truth))
            agenda_add(watchers, subject->dozers[wavered].head->data);
    }
}

static Instance *earliest(const Watchers *watchers) {
    GSequenceIter *first = g_sequence_get_begin_iter(watchers->alarms);
    return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

int64_t agenda_take_due(Watchers *watchers, int64_t until, GPtrArray *due) {
    lookout_report(watchers->lookout, rouse, watchers);
    Instance *instance = earliest(watchers);
    int64_t time = instance ? instance->alarm_time : FOR_EVER;
    watchers->looked = MAX(watchers->looked, MIN(time - 1, until));
    g_ptr_array_set_size(due, 0);
    for (; instance && instance->alarm_time == time && time <= until;
         instance = earliest(watchers)) {
        agenda_remove(watchers, instance);
        list_add(due, instance);
    }
    return time;
}
