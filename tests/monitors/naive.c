#include "naive.h"

enum { LONGEST_HISTORY = 63, MOST_INSTANCES = (LONGEST_HISTORY + 1) * MOST_RULES * ITEMS };

typedef struct {
    int rule, item, start;
    int first_event; // the first that came after its start
    bool in_context, overdue, ended;
} Instance;

typedef struct {
    const Instance *instance;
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
    Due due[MOST_INSTANCES];
    int due_count;
} World;

static bool fits(Action action, int value, int item) {
    return action.item == ANY_ITEM || item == (action.item == THE_VARIABLE ? value : action.item);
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
        bool occurs = kind == ANY_EVENT;
        for (int item = 0; item < ITEMS; item++)
            occurs |=
                fits(action, value, item) && (world->history[i] & event_of(action.kind, item));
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

static bool holds(const World *world, Clause clause, int value) {
    bool any = clause.count == 0;
    for (int i = 0; i < clause.count; i++) {
        Literal literal = clause.literals[i];
        int item = literal.item == THE_VARIABLE ? value : literal.item;
        any |= (literal.of_mark ? world->marked : world->up)[item] != literal.negated;
    }
    return any;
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
    say(world, instance, verdict);
    instance->ended = true;
    if (repairs.count > 0 && world->with_repairs)
        world->due[world->due_count++] = (Due){instance, repairs};
}

static bool lives(const World *world, Instance *instance) {
    instance->ended |=
        !instance->in_context && !holds(world, rule_of(world, instance)->context, instance->item);
    instance->in_context = true;
    return !instance->ended;
}

static void start_instances(World *world) {
    for (int index = 0; index < world->scenario->rule_count; index++) {
        const Rule *rule = &world->scenario->rules[index];
        for (int item = 0; item < (rule->has_variable ? ITEMS : 1); item++) {
            if (world->events == 0
                    ? rule->after.nodes[0].kind != NO_PATTERN
                    : !ends_now(world, &rule->after, item, world->unused_from[index][item]))
                continue;
            world->unused_from[index][item] = world->events;
            world->instances[world->instance_count++] = (Instance){
                .rule = index, .item = item, .start = world->time, .first_event = world->events};
        }
    }
}

static bool is_executable(const World *world, Event event) {
    bool executable = true;
    for (int item = 0; item < ITEMS; item++)
        executable &= !(event & event_of(LOWER, item) && world->marked[item]);
    return executable;
}

static void happen(World *world, Event event) {
    for (int item = 0; item < ITEMS; item++) {
        world->up[item] =
            (world->up[item] || event & event_of(RAISE, item)) && !(event & event_of(LOWER, item));
        world->marked[item] = (world->marked[item] || event & event_of(MARK, item)) &&
                              !(event & event_of(UNMARK, item));
    }
    world->history[world->events++] = event;
    world->gave_up = world->events == LONGEST_HISTORY;
    for (int i = 0; i < world->instance_count; i++) {
        Instance *instance = &world->instances[i];
        const Rule *rule = rule_of(world, instance);
        if (!instance->ended &&
            ends_now(world, &rule->broken_by, instance->item, instance->first_event) &&
            lives(world, instance))
            conclude(world, instance, "broken", rule->on_broken);
    }
    start_instances(world);
}

static void repair(World *world, Due due) {
    for (int i = 0; i < due.repairs.count * ITEMS; i++) {
        Action option = due.repairs.options[i / ITEMS];
        Event event = event_of(option.kind, i % ITEMS);
        if (!fits(option, due.instance->item, i % ITEMS) || !is_executable(world, event))
            continue;
        g_string_append_printf(world->out, "%d m%d repair %s(%d)\n", world->time,
                               due.instance->rule, action_name(option.kind), i % ITEMS);
        happen(world, event);
        return;
    }
    say(world, due.instance, "unrepaired");
}

// Returns whether any was due.
static bool repair_all(World *world) {
    for (int i = 0; i < world->due_count && !world->gave_up; i++)
        repair(world, world->due[i]);
    bool any = world->due_count > 0;
    world->due_count = 0;
    return any;
}

static void look(World *world, Instance *instance) {
    const Rule *rule = rule_of(world, instance);
    int age = world->time - instance->start;
    bool looks = age >= rule->from && age <= rule->to && (age - rule->from) % rule->every == 0;
    bool good = holds(world, rule->formula, instance->item) != (rule->mode == NEVER);
    bool counts = rule->expected.nodes[0].kind == NO_PATTERN ||
                  ends_from(world, &rule->expected, instance->item, instance->first_event);
    if (rule->mode == EVENTUALLY && looks && good && !instance->overdue) {
        conclude(world, instance, "satisfied", (Repairs){0});
        return;
    }
    instance->overdue = rule->mode == EVENTUALLY && age >= rule->to;
    if (counts && (rule->mode == EVENTUALLY ? instance->overdue : looks && !good))
        conclude(world, instance, "violated", rule->on_violation);
}

static void close_time_point(World *world) {
    do {
        for (int i = 0; i < world->instance_count; i++) {
            if (lives(world, &world->instances[i]))
                look(world, &world->instances[i]);
        }
    } while (repair_all(world) && !world->gave_up);
    for (int i = 0; i < world->instance_count && !world->gave_up; i++) {
        Instance *instance = &world->instances[i];
        const Rule *rule = rule_of(world, instance);
        if (!instance->ended && rule->mode != EVENTUALLY &&
            world->time == instance->start + rule->to)
            conclude(world, instance, "satisfied", (Repairs){0});
    }
}

bool naive_evaluate(const Scenario *scenario, bool with_repairs, GString *out) {
    g_autofree World *world = g_new0(World, 1);
    world->scenario = scenario;
    world->with_repairs = with_repairs;
    world->out = out;
    start_instances(world);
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
        if (!world->instances[i].ended)
            say(world, &world->instances[i], "pending");
    }
    return !world->gave_up;
}
