// A small random action description: its text, its laws in the basic forms, and the transition
// system that the definitions give when every interpretation is tried.
#ifndef REFERENCE_WORLD_H
#define REFERENCE_WORLD_H

#include "notation.h"

enum { MOST_FAMILIES = 20, MOST_STATES = 64, MOST_TRANSITIONS = 1500, MOST_FAIRNESS = 8 };

// A large world starts with this many inertial fluents that have arguments.
enum { GUARD_FAMILIES = 2 };

// A set of states, by their numbers.
typedef uint64_t States;

typedef enum { STATIC_LAW, ACTION_LAW, DYNAMIC_LAW, INCREMENT } Form;

typedef struct {
    Form form;
    const Term *head;      // atoms or `false`; for an increment, `constant=amount`
    const Term *condition; // the `if` part
    const Term *after;     // for an increment, the action
    const Term *where;
    bool is_choice; // it comes from `exogenous`
} Law;

typedef struct {
    int from, to;
    Atoms event;
    Atoms forced; // the action atoms that have a cause other than `exogenous`
} Transition;

// From FREE_STYLE on, each style has the restrictions of those before it.
typedef enum {
    SYMMETRIC, // free, but the bits are interchangeable, or told apart by a single statement
    FREE_STYLE,
    STRATIFIED, // mostly, the laws determine the successor stratum by stratum; one initial state
    LARGE,      // too large to solve, so only the text counts; `bit` may be given more members
    GUARDED,    // mostly, the bits that nothing has named do not matter, so `bit` may be open
} Style;

typedef struct {
    Style style;       // FREE_STYLE in place of SYMMETRIC
    bool is_symmetric; // what is drawn now names no bit, and does no arithmetic
    GRand *random;
    GPtrArray *memory;
    GString *text;      // it starts with `variable_declarations`
    GString *knowledge; // the .kb file
    Atoms known;        // the values that it gives
    bool has_stand_in;
    Spellings spellings;
    Family families[MOST_FAMILIES];
    int family_count;
    GArray *laws;
    Atoms exclusive; // by `noconcurrency`, an event has at most one of these
    Atoms excepted;  // or else only these

    Atoms states[MOST_STATES];
    int state_count;
    GArray *transitions; // in the order of `from`
    int first_transition[MOST_STATES + 1];
    States initial;
} World;

#define EACH_FAMILY(family, world)                                                                 \
    for (const Family *family = (world)->families;                                                 \
         family < (world)->families + (world)->family_count; family++)
#define EACH_TRANSITION_FROM(transition, world, state)                                             \
    for (const Transition *transition = transition_at(world, (world)->first_transition[state]);    \
         transition < transition_at(world, (world)->first_transition[(state) + 1]); transition++)
#define EACH_TRANSITION(transition, world)                                                         \
    for (const Transition *transition = transition_at(world, 0);                                   \
         transition < transition_at(world, (int)(world)->transitions->len); transition++)

static inline const Transition *transition_at(const World *world, int index) {
    return &g_array_index(world->transitions, Transition, index);
}

// ---- generate.c ----

extern const char variable_declarations[];

World *world_new(guint32 seed, Style style);
void world_free(World *world);

// Rewrites the text so that one object is the stand-in of an open sort, or is declared again.
void use_stand_in(World *world, bool uses);

// ---- laws.c ----

// Adds random laws for the declared constants, and a constant for each `unless` label.
void add_laws(World *world);

// ---- knowledge.c ----

// Defines a rigid Boolean family by facts and rules of the .kb file.
void add_knowledge(World *world, const Family *family);

// ---- semantics.c ----

// Finds the states and transitions. False if there are more than the reference can hold.
bool world_solve(World *world);

// -1 if it is no state.
int state_number(const World *world, Atoms atoms);
States all_states(const World *world);
States reachable_from(const World *world, States starts);
States dead_ends(const World *world);
States successors(const World *world, States from);
States states_where(const World *world, const Term *formula, Reading reading);

// The states in which the formula holds for all values of its variables.
States states_where_always(const World *world, const Term *formula);
bool event_satisfies(Atoms state_and_event, const Term *formula, Reading reading);

// Every action is false or `none`, where it can be.
Atoms idle_event(const World *world);

// The same, and every additive action is 0.
Atoms dead_end_event(const World *world);

// ---- build.c ----

// These belong to the world.
const char *format(World *world, const char *pattern, ...) G_GNUC_PRINTF(2, 3);
const char *text_of(World *world, const Term *term);
const Term *make(World *world, Term shape);
const Term *join(World *world, Op op, const Term *left, const Term *right);
const Term *quantified(World *world, Op op, Variable bound, const Term *body);
const Term *summed(World *world, Variable bound, const Term *condition, const Term *weight);
const Term *written(World *world, const char *text, const Term *meaning);
const Term *literal(World *world, int value);
const Term *variable(World *world, Variable which);

// Takes as many of the arguments as the family has.
const Term *constant(World *world, const Family *family, const Term *first, const Term *second);
const Term *plain_atom(World *world, const Family *family, int instance, int value);

// Some instance of the Boolean family is true.
const Term *some_instance(World *world, const Family *family);

Family *add_family(World *world, const char *prefix, Kind kind, const Domain *domain,
                   int instances);

// ---- random.c ----

#define KIND(kind) (1U << (kind))
enum {
    SIMPLE_FLUENTS = KIND(SIMPLE) | KIND(INERTIAL) | KIND(ADDITIVE_FLUENT),
    FLUENTS = SIMPLE_FLUENTS | KIND(DETERMINED),
    STATE = FLUENTS | KIND(RIGID),
    DEEDS = KIND(PLAIN_ACTION) | KIND(EXOGENOUS),
    ACTIONS = DEEDS | KIND(ATTRIBUTE) | KIND(ADDITIVE_ACTION) | KIND(ABNORMALITY),
    ANYTHING = STATE | ACTIONS
};

// What a random formula may mention.
typedef struct {
    unsigned kinds;
    unsigned variables;
    const Family *before; // if set, only the families declared before this one
    bool is_quantified;
    bool has_length; // `maxstep` is a number
} Scope;

int roll(World *world, int sides);
bool chance(World *world, int percent);

// -1 if the set is empty.
int random_state(World *world, States among);

// NULL if none fits. `test` may be NULL.
const Family *random_family(World *world, Scope scope, bool (*test)(const Family *));

// These have only values and variables as arguments.
const Term *random_constant(World *world, Scope scope, const Family *family);
const Term *random_atom_of(World *world, Scope scope, const Family *family);
const Term *random_atom(World *world, Scope scope);
const Term *random_deed(World *world, Scope scope);

// One in which a variable or a constant occurs, or NULL.
const Term *random_open_number(World *world, Scope scope);
const Term *random_comparison(World *world, Scope scope);
const Term *random_formula(World *world, Scope scope, int depth);

// The value that all the constants of a simple fluent start with, in a large world.
int starting_value(const Family *family);

// In a large world, that some early fluent has left its starting value; with X or Y as `which`, one
// that has that variable as an argument.
const Term *random_guard(World *world, Variable which);

// Gives each fluent its value in the state with some chance, and says nothing of the others. In a
// symmetric world, X and Y stand for the two bits.
const Term *describe_state(World *world, Atoms state, int percent);

extern const Domain booleans, bits, colours, places;

#endif
