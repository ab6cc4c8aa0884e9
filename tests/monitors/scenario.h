// Random monitors and narratives over one small domain, as data and as text.
#ifndef CPLUSC_TESTS_MONITORS_SCENARIO_H
#define CPLUSC_TESTS_MONITORS_SCENARIO_H

#include <glib.h>
#include <stdbool.h>

// Each item can be up, and marked. A marked item cannot be lowered. `toss` may or may not bring
// about `mark`, and is the only source of uncertainty. Only timers `drop` and `flag`, which are
// otherwise like `lower` and `mark`.
typedef enum { RAISE, LOWER, MARK, UNMARK, TOSS, DROP, FLAG, ACTION_KINDS } ActionKind;
enum {
    ITEMS = 3,
    MOST_RULES = 3,
    MOST_TIMERS = 3,
    MOST_LINES = 24,
    MOST_NODES = 15,
    MOST_REPAIRS = 2
};

// An argument is an item, or one of these.
enum { THE_VARIABLE = -1, ANY_ITEM = -2 };
enum { UNBOUNDED = 1 << 20 };

typedef struct {
    ActionKind kind;
    int item;
} Action;

// A set of ground actions.
typedef unsigned Event;
static inline Event event_of(ActionKind kind, int item) {
    return 1U << ((int)kind * ITEMS + item);
}

typedef enum { NO_PATTERN, ONE_ACTION, ANY_EVENT, SEQUENCE, CHOICE, REPETITION } PatternKind;

// The parts of node N are nodes 2N+1 and 2N+2.
typedef struct {
    struct {
        PatternKind kind;
        Action action;
    } nodes[MOST_NODES];
} Pattern;

typedef struct {
    bool of_mark, of_event, negated;
    ActionKind kind; // of an event
    int item;
} Literal;

// With no literals, true.
typedef struct {
    int count;
    bool is_conjunction;
    Literal literals[2];
} Clause;

typedef struct {
    int count;
    bool are_joint; // they are one repair
    Action options[MOST_REPAIRS];
} Repairs;

typedef enum { ALWAYS, EVENTUALLY, NEVER } Mode;

typedef struct {
    Mode mode;
    bool has_variable;
    Clause formula, context;
    int from, to, every, period;
    bool is_computed; // the interval is longer by the number of items that are up
    bool repeats;
    Pattern after, expected, broken_by;
    Repairs on_violation, on_broken;
} Rule;

static inline bool is_about_events(const Rule *rule) {
    return rule->formula.literals[0].of_event || rule->formula.literals[1].of_event;
}

static inline bool has_instances(const Rule *rule) {
    return !is_about_events(rule) || rule->mode == EVENTUALLY ||
           rule->after.nodes[0].kind != NO_PATTERN;
}

// It has a variable, which is the argument of its action.
typedef struct {
    ActionKind fires;
    Clause condition;
    int duration;
} TimerRule;

typedef struct {
    int time;
    bool is_bare; // only a stamp
    Event event;
} Line;

typedef struct {
    bool is_open; // the items are not declared
    int rule_count, timer_count, line_count;
    TimerRule timers[MOST_TIMERS];
    Rule rules[MOST_RULES];
    Line lines[MOST_LINES];
} Scenario;

Scenario scenario_new(GRand *random, bool with_tosses);
// One whose items are not declared. Most such specs can be run.
Scenario scenario_new_open(GRand *random);

// The caller frees each.
char *scenario_spec(const Scenario *scenario);
char *scenario_narrative(const Scenario *scenario);

const char *action_name(ActionKind kind);

#endif
