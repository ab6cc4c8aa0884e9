#include "run/monitor/interval.h"

enum { DAY = 24 * 60 * 60 };

typedef struct {
    int64_t opens, closes;
} Interval;

static int64_t floor_quotient(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

// The first of the interval's periodic copies that does not close before `time`.
static Interval copy_at(Interval interval, int64_t period, int64_t time) {
    int64_t shift = -floor_quotient(interval.closes - time, period) * period;
    return (Interval){interval.opens + shift, interval.closes + shift};
}

static Interval first_interval(const Monitors *monitors, const Monitor *monitor, int64_t start,
                               int64_t from, int64_t to) {
    if (monitor->period == 0)
        return (Interval){start + from, to == FOR_EVER ? FOR_EVER : start + to};
    to = to == FOR_EVER ? from + monitor->period - 1 : MIN(to, from + monitor->period);
    if (!monitors->outset.on_clock)
        return (Interval){start + from, start + to};
    int64_t midnight = floor_quotient(start, DAY) * DAY;
    return copy_at((Interval){midnight + from, midnight + to}, monitor->period, start);
}

bool interval_is_open(const Monitors *monitors, const Monitor *monitor, int64_t time) {
    Interval interval =
        first_interval(monitors, monitor, monitors->outset.time, monitor->from, monitor->to);
    if (monitor->period > 0 && time > interval.closes)
        interval = copy_at(interval, monitor->period, time);
    return time >= interval.opens && time <= interval.closes;
}

int64_t interval_look_after(const Instance *instance, int64_t time) {
    int64_t every = monitor_of(instance)->every;
    return instance->next_look > time
               ? instance->next_look
               : instance->next_look + ((time - instance->next_look) / every + 1) * every;
}

// The short way, for an end that is plain or is one fluent with one value. Else VALUE_UNDEFINED.
static Value simple_end(const Monitors *monitors, const Expr *end, const Bindings *bindings) {
    Values *values = monitors->signature->reader.values;
    if (end->kind != EXPR_CONSTANT || !(kind_reads(end->family->kind) & READS_FLUENT))
        return end->reads ? VALUE_UNDEFINED : plain_value(values, end, bindings);
    Value arguments[MOST_ARGUMENTS];
    FOR_INDEX (i, end->count)
        arguments[i] = plain_value(values, end->arguments[i], bindings);
    Ground fluent = ground_find(monitors->signature, end->family, arguments);
    g_autoptr(GArray) possible = ARRAY_OF(Value);
    if (fluent.family)
        monitors->stepper->values_of(monitors->stepper, fluent, possible);
    return possible->len == 1 ? AT(possible, Value, 0) : VALUE_UNDEFINED;
}

// The least and the greatest value of an end in the possible states. False after an error.
static bool read_end(Monitors *monitors, const BoundMonitor *bound, const Expr *end,
                     int64_t *range) {
    Stepper *stepper = monitors->stepper;
    Bindings bindings = binding_key_spread(&bound->key);
    Value value = simple_end(monitors, end, &bindings);
    bool is_plain = value != VALUE_UNDEFINED;
    range[0] = INT64_MAX;
    range[1] = 0;
    FOR_INDEX (state, is_plain ? 1 : stepper->state_count(stepper)) {
        if (!is_plain) {
            stepper->pick_state(stepper, state, monitors->truth);
            value = stepper->evaluate(stepper, end, &bindings);
        }
        if (!value_is_integer(value) || value_integer(value) < 0 ||
            value_integer(value) > LATEST_TIME / 2) {
            g_autoptr(GString) text = g_string_new(NULL);
            expr_print(monitors->signature, end, &bindings, text);
            report_error(monitors->signature->reader.diagnostics, end->span,
                         "an instance of '%s' starts where %s is no integer from 0 up; expected a "
                         "'context ::' that rules this out",
                         bound->plan->monitor->label, text->str);
            return false;
        }
        range[0] = MIN(range[0], value_integer(value));
        range[1] = MAX(range[1], value_integer(value));
    }
    return true;
}

// Where the states disagree, it takes the ends that make a violation likeliest, which is then
// uncertain.
static bool read_ends(Monitors *monitors, Instance *instance, int64_t *from, int64_t *to) {
    const Monitor *monitor = monitor_of(instance);
    int64_t froms[2], tos[2] = {FOR_EVER, FOR_EVER};
    if (!read_end(monitors, instance->bound, monitor->ends[0], froms) ||
        (monitor->to != FOR_EVER && !read_end(monitors, instance->bound, monitor->ends[1], tos)))
        return false;
    bool eventually = monitor->mode == MONITOR_EVENTUALLY;
    *from = froms[eventually];
    *to = tos[!eventually];
    instance->doubtful |= froms[0] != froms[1] || tos[0] != tos[1];
    return true;
}

void interval_open(Monitors *monitors, Instance *instance) {
    const Monitor *monitor = monitor_of(instance);
    int64_t from = monitor->from, to = monitor->to;
    if (monitor->ends[0] && !read_ends(monitors, instance, &from, &to))
        monitors->has_failed = instance->ended = true;
    Interval interval = first_interval(monitors, monitor, instance->start, from, to);
    instance->opens = instance->next_look = interval.opens;
    instance->deadline = interval.closes;
    instance->next_look = interval_look_after(instance, instance->start - 1);
}

void interval_reopen(Instance *instance, int64_t time) {
    int64_t done = MAX(time, instance->deadline);
    Interval interval = copy_at((Interval){instance->opens, instance->deadline},
                                monitor_of(instance)->period, done + 1);
    instance->opens = instance->next_look = interval.opens;
    instance->deadline = interval.closes;
    instance->next_look = interval_look_after(instance, done);
    instance->overdue = instance->was_open = instance->was_violated = instance->is_failing = false;
}
