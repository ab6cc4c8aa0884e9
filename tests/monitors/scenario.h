// Random monitors and narratives over one small domain, as data and as text.
#ifndef CPLUSC_TESTS_MONITORS_SCENARIO_H
#define CPLUSC_TESTS_MONITORS_SCENARIO_H

#include <glib.h>
#include <stdbool.h>

// Each item can be up, and marked. A marked item cannot be lowered. `toss` may or may not bring
// about `mark`, and is the only source of uncertainty.
typedef enum { RAISE, LOWER, MARK, UNMARK, TOSS, ACTION_KINDS } ActionKind;
enum { ITEMS = 3, MOST_RULES = 3, MOST_LINES = 24, MOST_NODES = 15, MOST_REPAIRS = 2 };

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
    bool of_mark, negated;
    int item;
} Literal;

// A disjunction; with no literals, true.
typedef struct {
    int count;
    Literal literals[2];
} Clause;

typedef struct {
    int count;
    Action options[MOST_REPAIRS];
} Repairs;

typedef enum { ALWAYS, EVENTUALLY, NEVER } Mode;

typedef struct {
    Mode mode;
    bool has_variable;
    Clause formula, context;
    int from, to, every;
    Pattern after, expected, broken_by;
    Repairs on_violation, on_broken;
} Rule;

typedef struct {
    int time;
    bool is_bare; // only a stamp
    Event event;
} Line;

typedef struct {
    int rule_count, line_count;
    Rule rules[MOST_RULES];
    Line lines[MOST_LINES];
} Scenario;

Scenario scenario_new(GRand *random, bool with_tosses);

// The caller frees each.
char *scenario_spec(const Scenario *scenario);
char *scenario_narrative(const Scenario *scenario);

const char *action_name(ActionKind kind);

#endif
