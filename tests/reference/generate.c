// From a seed to a description: its constants, then its laws, then its initial states.
#include "world.h"

enum { SIMPLE_INTERPRETATIONS = 40, ACTION_INTERPRETATIONS = 48 };

const char variable_declarations[] =
    ":- variables X, Y :: bit; N :: 0..2; T :: step; U :: astep; D :: exogenousAction.\n";

// These give the same objects, as the stand-in takes the first number that is free.
static const char closed_doors[] = ":- objects door(1) :: door.\n";
static const char open_doors[] = ":- open door :: 1.\n";

static const Domain to_two = {"0..2", 3, {0, 1, 2}};
static const Domain to_three = {"0..3", 4, {0, 1, 2, 3}};
static const Domain around_zero = {"-1..1", 3, {-1, 0, 1}};
static const Domain additive_integers = {"additiveInteger", 3, {-1, 0, 1}};
static const Domain optional_bits = {"bit+none", 3, {0, 1, NONE}};

static const Domain *random_domain(World *world, int boolean_percent) {
    static const Domain *const others[] = {&bits,     &bits,    &to_two, &to_two,
                                           &to_three, &colours, &places, &optional_bits};
    return chance(world, boolean_percent) ? &booleans : others[roll(world, G_N_ELEMENTS(others))];
}

// Declares a constant, unless that would leave too many interpretations to try.
static Family *declare(World *world, int *room, Kind kind, const Domain *domain, int instances) {
    static const char *const spellings[][2] = {{"s", "simpleFluent"},
                                               {"f", "inertialFluent"},
                                               {"n", "additiveFluent"},
                                               {"d", "sdFluent"},
                                               {"r", ""},
                                               {"b", "action"},
                                               {"a", "exogenousAction"},
                                               {"w", "attribute"},
                                               {"t", "additiveAction"},
                                               {"e", "abAction"}};
    int size = 1;
    EACH (i, instances)
        size *= domain->size;
    if (size > *room)
        return NULL;
    *room /= size;
    if (domain == &additive_integers)
        g_string_append(world->text, ":- maxAdditive :: 1.\n");
    const char *prefix = instances < 4 ? spellings[kind][0] : chance(world, 50) ? "in" : "out";
    Family *family = add_family(world, prefix, kind, domain, instances);
    g_string_append_printf(world->text, ":- constants %s%s :: %s", family->name,
                           instances == 4   ? "(bit,bit)"
                           : instances == 2 ? "(bit)"
                                            : "",
                           spellings[kind][1]);
    if (kind == RIGID)
        g_string_append(world->text, domain->text);
    else if (domain != &booleans)
        g_string_append_printf(world->text, "(%s)", kind == ATTRIBUTE ? "bit" : domain->text);
    g_string_append(world->text, kind == ATTRIBUTE ? "" : ".\n");
    return family;
}

static void declare_some(World *world, int *room, Kind kind, int count, int boolean_percent) {
    EACH (i, count) {
        const Domain *domain = random_domain(world, boolean_percent);
        declare(world, room, kind, domain, chance(world, domain->size == 2 ? 35 : 10) ? 2 : 1);
    }
}

static void declare_fluents(World *world) {
    int room = 6;
    declare_some(world, &room, RIGID, chance(world, 40) ? 1 + roll(world, 2) : 0, 40);
    room = SIMPLE_INTERPRETATIONS;
    declare_some(world, &room, INERTIAL, 1, 50);
    if (chance(world, 25))
        declare(world, &room, ADDITIVE_FLUENT, chance(world, 70) ? &to_three : &additive_integers,
                1);
    declare_some(world, &room, SIMPLE, chance(world, 35), 60);
    declare_some(world, &room, INERTIAL, 1 + roll(world, 3), 65);
    room = 12;
    declare_some(world, &room, DETERMINED, roll(world, 3), 75);
}

static void declare_actions(World *world) {
    int room = ACTION_INTERPRETATIONS;
    const Family *first =
        declare(world, &room, EXOGENOUS, &booleans, chance(world, 10) ? 4 : 1 + chance(world, 40));
    Family *attribute = chance(world, 30)
                            ? declare(world, &room, ATTRIBUTE, &optional_bits, first->instances)
                            : NULL;
    if (attribute) {
        attribute->action = first;
        g_string_append_printf(world->text, " of %s%s.\n", first->name,
                               first->instances > 1 ? "(bit)" : "");
    }
    if (chance(world, 25))
        declare(world, &room, ADDITIVE_ACTION, chance(world, 70) ? &to_two : &around_zero, 1);
    declare_some(world, &room, PLAIN_ACTION, chance(world, 40), 80);
    declare_some(world, &room, ABNORMALITY, chance(world, 10), 100);
    declare_some(world, &room, EXOGENOUS, roll(world, 3), 80);
}

static int remotest_state(const World *world) {
    int remotest = -1;
    int greatest = -1;
    EACH (state, world->state_count) {
        int depth = 0;
        for (States reached = BIT(state), next; (next = successors(world, reached) & ~reached);
             reached |= next)
            depth++;
        remotest = depth > greatest ? state : remotest;
        greatest = MAX(greatest, depth);
    }
    return remotest;
}

// Mostly a corner of the state space, so that the rest takes several steps to reach.
static void add_initial_states(World *world) {
    world->initial = all_states(world);
    EACH (i, chance(world, 10) ? 0 : 1 + chance(world, 15)) {
        int state = chance(world, 70) ? remotest_state(world) : random_state(world, world->initial);
        const Term *formula =
            state >= 0 && i == 0 && chance(world, 85)
                ? describe_state(world, world->states[state], chance(world, 65) ? 100 : 70)
                : random_formula(world, (Scope){.kinds = STATE, .variables = 1U << X}, 1);
        g_string_append_printf(world->text, ":- initially %s.\n", text_of(world, formula));
        world->initial &= states_where_always(world, formula);
    }
}

static void describe(World *world) {
    world->family_count = 0;
    world->known = world->exclusive = world->excepted = 0;
    world->spellings = (Spellings){0};
    g_string_truncate(world->knowledge, 0);
    g_array_set_size(world->laws, 0);
    g_string_printf(world->text,
                    "%s%s:- sorts bit; colour; place >> door.\n"
                    ":- objects 0..1 :: bit; red, green, blue :: colour;\n"
                    "   hall :: place; door(0) :: door.\n%s",
                    variable_declarations, macro_definitions, closed_doors);
    declare_fluents(world);
    declare_actions(world);
    add_laws(world);
}

World *world_new(guint32 seed) {
    World *world = g_new0(World, 1);
    world->random = g_rand_new_with_seed(seed);
    world->memory = g_ptr_array_new_with_free_func(g_free);
    world->text = g_string_new(NULL);
    world->knowledge = g_string_new(NULL);
    world->laws = g_array_new(FALSE, FALSE, sizeof(Law));
    world->transitions = g_array_sized_new(FALSE, FALSE, sizeof(Transition), 1);
    // Random laws often leave nothing to do, and few such descriptions are needed.
    do
        describe(world);
    while (!world_solve(world) ||
           ((int)world->transitions->len <= world->state_count && chance(world, 65)));
    add_initial_states(world);
    return world;
}

void use_stand_in(World *world, bool uses) {
    g_string_replace(world->text, uses ? closed_doors : open_doors,
                     uses ? open_doors : closed_doors, 1);
    world->has_stand_in = uses;
}

void world_free(World *world) {
    g_rand_free(world->random);
    g_ptr_array_unref(world->memory);
    g_string_free(world->text, TRUE);
    g_string_free(world->knowledge, TRUE);
    g_array_unref(world->laws);
    g_array_unref(world->transitions);
    g_free(world);
}
