#include "naive.h"

enum { LONGEST_HISTORY = 63, MOST_INSTANCES = (LONGEST_HISTORY + 1) * MOST_RULES * ITEMS };

typedef struct {
    int rule, item, start;
    int first_event;   // the first that came after its start
    int opens, closes; // its current interval
    int not_before;    // earlier time points belong to an earlier interval
    bool in_context, overdue, ended;
    bool was_violated, is_reported; // in this interval; and has not held or been repaired since
} Instance;

// A timer for one item.
typedef struct {
    bool holds, has_fired;
    int due, serial;
} Spell;

typedef struct {
    Instance *instance;
    Repairs repairs;
} Due;

typedef struct {
    const Scenario *scenario;
    bool with_repairs, gave_up;
    GString *out;
    int time;
    bool up[ITEMS], marked[ITEMS];
    Event history[LONGEST_HISTORY];
    int events;
    int unused_from[MOST_RULES][ITEMS]; // the first event after the last match of `after`
    Instance instances[MOST_INSTANCES];
    int instance_count;
    GArray *due;
    Spell spells[MOST_TIMERS][ITEMS];
    int spell_count;
} World;

static bool fits(Action action, int value, int item) {
    return action.item == ANY_ITEM || item == (action.item == THE_VARIABLE ? value : action.item);
}

static bool occurs_in(Event event, Action action, int value) {
    bool any = false;
    for (int item = 0; item < ITEMS; item++)
        any |= fits(action, value, item) && (event & event_of(action.kind, item));
    return any;
}

// A place is a number of events. Given the places where a node may begin, returns those where it
// can end; it may pass over any events.
static guint64 match(const World *world, const Pattern *pattern, int node, int value,
                     guint64 places) {
    PatternKind kind = pattern->nodes[node].kind;
    Action action = pattern->nodes[node].action;
    if (kind == SEQUENCE)
        return match(world, pattern, 2 * node + 2, value,
                     match(world, pattern, 2 * node + 1, value, places));
    if (kind == CHOICE)
        return match(world, pattern, 2 * node + 1, value, places) |
               match(world, pattern, 2 * node + 2, value, places);
    if (kind == REPETITION) {
        guint64 more = places | match(world, pattern, 2 * node + 1, value, places);
        return more == places ? places : match(world, pattern, node, value, more);
    }
    guint64 ends = 0;
    bool begun = false;
    for (int i = 0; i < world->events; i++) {
        bool occurs = kind == ANY_EVENT || occurs_in(world->history[i], action, value);
        begun |= places >> i & 1;
        ends |= (guint64)(begun && occurs) << (i + 1);
    }
    return ends;
}

static guint64 ends_from(const World *world, const Pattern *pattern, int value, int first) {
    return pattern->nodes[0].kind == NO_PATTERN
               ? 0
               : match(world, pattern, 0, value, (guint64)1 << first);
}

static bool ends_now(const World *world, const Pattern *pattern, int value, int first) {
    return ends_from(world, pattern, value, first) >> world->events & 1;
}

static bool holds(const World *world, Clause clause, int value, Event event) {
    int true_literals = 0;
    for (int i = 0; i < clause.count; i++) {
        Literal literal = clause.literals[i];
        int item = literal.item == THE_VARIABLE ? value : literal.item;
        bool atom = literal.of_event ? occurs_in(event, (Action){literal.kind, literal.item}, value)
                                     : (literal.of_mark ? world->marked : world->up)[item];
        true_literals += atom != literal.negated;
    }
    return true_literals == clause.count || (true_literals > 0 && !clause.is_conjunction);
}

static const Rule *rule_of(const World *world, const Instance *instance) {
    return &world->scenario->rules[instance->rule];
}

static void say(World *world, const Instance *instance, const char *words) {
    g_string_append_printf(world->out, "%d m%d %c %s\n", world->time, instance->rule,
                           rule_of(world, instance)->has_variable ? '0' + instance->item : '-',
                           words);
}

static void conclude(World *world, Instance *instance, const char *verdict, Repairs repairs) {
    const Rule *rule = rule_of(world, instance);
    bool only_violations =
        world->scenario->is_open && rule->has_variable && rule->after.nodes[0].kind == NO_PATTERN;
    if (!only_violations || g_str_equal(verdict, "violated"))
        say(world, instance, verdict);
    if (repairs.count > 0 && world->with_repairs)
        g_array_append_vals(world->due, &(Due){instance, repairs}, 1);
}

static void end_interval(const World *world, Instance *instance) {
    int period = rule_of(world, instance)->period;
    instance->ended = period == 0;
    instance->not_before = MAX(world->time, instance->closes) + 1;
    while (period > 0 && instance->closes < instance->not_before) {
        instance->opens += period;
        instance->closes += period;
    }
    instance->overdue = instance->was_violated = instance->is_reported = false;
}

static void violate(World *world, Instance *instance) {
    const Rule *rule = rule_of(world, instance);
    conclude(world, instance, "violated", rule->on_violation);
    if (rule->repeats)
        instance->was_violated = instance->is_reported = true;
    else
        end_interval(world, instance);
}

static bool lives(const World *world, Instance *instance) {
    const Rule *rule = rule_of(world, instance);
    if (instance->in_context || instance->ended)
        return !instance->ended;
    instance->in_context = true;
    instance->ended = has_instances(rule) && !holds(world, rule->context, instance->item, 0);
    int length = rule->to - rule->from;
    for (int item = 0; item < ITEMS; item++)
        length += rule->is_computed && world->up[item];
    if (rule->period > 0)
        length = rule->to == UNBOUNDED ? rule->period - 1 : MIN(length, rule->period);
    instance->opens = instance->start + rule->from;
    instance->closes = instance->opens + length;
    return !instance->ended;
}

// A monitor without instances has one for each item here, which never ends.
static void start_instances(World *world) {
    for (int index = 0; index < world->scenario->rule_count; index++) {
        const Rule *rule = &world->scenario->rules[index];
        for (int item = 0; item < (rule->has_variable ? ITEMS : 1); item++) {
            if (world->events == 0
                    ? rule->after.nodes[0].kind != NO_PATTERN
                    : !ends_now(world, &rule->after, item, world->unused_from[index][item]))
                continue;
            world->unused_from[index][item] = world->events;
            Instance *instance = &world->instances[world->instance_count++];
            *instance = (Instance){
                .rule = index, .item = item, .start = world->time, .first_event = world->events};
            if (rule->context.count == 0 || is_about_events(rule))
                lives(world, instance);
        }
    }
}

static void follow_timers(World *world) {
    for (int i = 0; i < world->scenario->timer_count * ITEMS; i++) {
        const TimerRule *timer = &world->scenario->timers[i / ITEMS];
        Spell *spell = &world->spells[i / ITEMS][i % ITEMS];
        if (holds(world, timer->condition, i % ITEMS, 0) != spell->holds)
            *spell =
                (Spell){!spell->holds, false, world->time + timer->duration, world->spell_count++};
    }
}

static bool is_executable(const World *world, Event event) {
    bool executable = true;
    for (int item = 0; item < ITEMS; item++) {
        bool lowers = event & (event_of(LOWER, item) | event_of(DROP, item));
        executable &= !(lowers && (world->marked[item] || event & event_of(RAISE, item))) &&
                      !(event & event_of(MARK, item) && event & event_of(UNMARK, item));
    }
    return executable;
}

static bool counts(const World *world, const Instance *instance) {
    const Rule *rule = rule_of(world, instance);
    return rule->expected.nodes[0].kind == NO_PATTERN ||
           ends_from(world, &rule->expected, instance->item, instance->first_event);
}

static bool is_look(const World *world, const Instance *instance) {
    return world->time >= MAX(instance->opens, instance->not_before) &&
           world->time <= instance->closes &&
           (world->time - instance->opens) % rule_of(world, instance)->every == 0;
}

static bool is_good(const World *world, const Instance *instance, Event event) {
    const Rule *rule = rule_of(world, instance);
    return holds(world, rule->formula, instance->item, event) != (rule->mode == NEVER);
}

static void judge_event(World *world, Instance *instance, bool good, bool counted) {
    const Rule *rule = rule_of(world, instance);
    if (!has_instances(rule)) {
        if (!good)
            conclude(world, instance, "violated", rule->on_violation);
    } else if (rule->mode == EVENTUALLY) {
        if (good && !instance->overdue) {
            conclude(world, instance, "satisfied", (Repairs){0});
            end_interval(world, instance);
        }
    } else if (good) {
        instance->is_reported = false;
    } else if (counted && !instance->is_reported) {
        violate(world, instance);
    }
}

static void happen(World *world, Event event) {
    bool good[MOST_INSTANCES], counted[MOST_INSTANCES];
    int count = world->instance_count;
    for (int i = 0; i < count; i++) {
        const Instance *instance = &world->instances[i];
        const Rule *rule = rule_of(world, instance);
        good[i] = is_good(world, instance, event) ||
                  (!has_instances(rule) && !holds(world, rule->context, instance->item, 0));
        counted[i] = !instance->ended && counts(world, instance);
    }
    for (int item = 0; item < ITEMS; item++) {
        world->up[item] = (world->up[item] || event & event_of(RAISE, item)) &&
                          !(event & (event_of(LOWER, item) | event_of(DROP, item)));
        world->marked[item] =
            (world->marked[item] || event & (event_of(MARK, item) | event_of(FLAG, item))) &&
            !(event & event_of(UNMARK, item));
    }
    follow_timers(world);
    world->history[world->events++] = event;
    world->gave_up = world->events == LONGEST_HISTORY;
    for (int i = 0; i < count; i++) {
        Instance *instance = &world->instances[i];
        const Rule *rule = rule_of(world, instance);
        if (!instance->ended && is_about_events(rule) && is_look(world, instance))
            judge_event(world, instance, good[i], counted[i]);
        if (!instance->ended &&
            ends_now(world, &rule->broken_by, instance->item, instance->first_event) &&
            lives(world, instance)) {
            conclude(world, instance, "broken", rule->on_broken);
            instance->ended = true;
        }
    }
    start_instances(world);
}

// Returns whether it was executable. `items` are the arguments of the actions from `first` on.
static bool try_repair(World *world, Due due, int first, int count, const int *items) {
    Event event = 0;
    for (int i = 0; i < count; i++) {
        if (!fits(due.repairs.options[first + i], due.instance->item, items[i]))
            return false;
        event |= event_of(due.repairs.options[first + i].kind, items[i]);
    }
    if (!is_executable(world, event))
        return false;
    g_string_append_printf(world->out, "%d m%d repair", world->time, due.instance->rule);
    for (int action = 0; action < ACTION_KINDS * ITEMS; action++) {
        if (event >> action & 1)
            g_string_append_printf(world->out, " %s(%d)", action_name((ActionKind)(action / ITEMS)),
                                   action % ITEMS);
    }
    g_string_append_c(world->out, '\n');
    due.instance->is_reported = false;
    happen(world, event);
    return true;
}

static void repair(World *world, Due due) {
    for (int i = 0; i < (due.repairs.are_joint ? ITEMS : due.repairs.count) * ITEMS; i++) {
        if (due.repairs.are_joint ? try_repair(world, due, 0, 2, (int[]){i / ITEMS, i % ITEMS})
                                  : try_repair(world, due, i / ITEMS, 1, (int[]){i % ITEMS}))
            return;
    }
    say(world, due.instance, "unrepaired");
}

// Returns whether any was due.
static bool repair_all(World *world) {
    for (guint i = 0; i < world->due->len && !world->gave_up; i++)
        repair(world, g_array_index(world->due, Due, i));
    bool any = world->due->len > 0;
    g_array_set_size(world->due, 0);
    return any;
}

// Returns whether one was due.
static bool fire_timer(World *world) {
    Spell *first = NULL;
    Action action = {0};
    for (int i = 0; i < world->scenario->timer_count * ITEMS; i++) {
        Spell *spell = &world->spells[i / ITEMS][i % ITEMS];
        if (spell->holds && !spell->has_fired && spell->due == world->time &&
            (!first || spell->serial < first->serial)) {
            first = spell;
            action = (Action){world->scenario->timers[i / ITEMS].fires, i % ITEMS};
        }
    }
    if (!first)
        return false;
    first->has_fired = true;
    if (!is_executable(world, event_of(action.kind, action.item))) {
        g_string_append_printf(world->out, "%d error\n", world->time);
        return true;
    }
    g_string_append_printf(world->out, "%d timer %s(%d)\n", world->time, action_name(action.kind),
                           action.item);
    happen(world, event_of(action.kind, action.item));
    repair_all(world);
    return true;
}

// `violated_now` keeps one that repeats to one violation at a time point.
static void look(World *world, Instance *instance, bool *violated_now) {
    const Rule *rule = rule_of(world, instance);
    bool looks = !is_about_events(rule) && is_look(world, instance);
    bool good = is_good(world, instance, 0);
    if (rule->mode == EVENTUALLY && looks && good && !instance->overdue) {
        conclude(world, instance, "satisfied", (Repairs){0});
        end_interval(world, instance);
        return;
    }
    instance->overdue = rule->mode == EVENTUALLY && world->time >= instance->closes;
    if (counts(world, instance) &&
        (rule->mode == EVENTUALLY ? instance->overdue
                                  : looks && !good && !instance->is_reported && !*violated_now)) {
        violate(world, instance);
        *violated_now = true;
    }
}

static void close_time_point(World *world) {
    bool violated_now[MOST_INSTANCES] = {false};
    while (!world->gave_up && fire_timer(world))
        continue;
    for (bool again = !world->gave_up; again; again = repair_all(world) && !world->gave_up) {
        for (int i = 0; i < world->instance_count; i++) {
            if (lives(world, &world->instances[i]))
                look(world, &world->instances[i], &violated_now[i]);
        }
    }
    for (int i = 0; i < world->instance_count && !world->gave_up; i++) {
        Instance *instance = &world->instances[i];
        const Rule *rule = rule_of(world, instance);
        if (!is_about_events(rule) && is_look(world, instance) && is_good(world, instance, 0))
            instance->is_reported = false;
        if (instance->ended || rule->mode == EVENTUALLY || world->time != instance->closes)
            continue;
        if (has_instances(rule) && !instance->was_violated)
            conclude(world, instance, "satisfied", (Repairs){0});
        end_interval(world, instance);
    }
}

bool naive_evaluate(const Scenario *scenario, bool with_repairs, GString *out) {
    g_autofree World *world = g_new0(World, 1);
    world->scenario = scenario;
    world->with_repairs = with_repairs;
    world->out = out;
    g_autoptr(GArray) due = g_array_new(FALSE, FALSE, sizeof(Due));
    world->due = due;
    start_instances(world);
    follow_timers(world);
    for (int next = 0; !world->gave_up; world->time++) {
        for (; next < scenario->line_count && scenario->lines[next].time == world->time &&
               !world->gave_up;
             next++) {
            if (!is_executable(world, scenario->lines[next].event)) {
                g_string_append_printf(out, "%d error\n", world->time);
                return true;
            }
            if (!scenario->lines[next].is_bare)
                happen(world, scenario->lines[next].event);
            repair_all(world);
        }
        if (!world->gave_up)
            close_time_point(world);
        if (next == scenario->line_count)
            break;
    }
    for (int i = 0; i < world->instance_count && !world->gave_up; i++) {
        if (!world->instances[i].ended && has_instances(rule_of(world, &world->instances[i])))
            conclude(world, &world->instances[i], "pending", (Repairs){0});
    }
    return !world->gave_up;
}
