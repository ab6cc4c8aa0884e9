// From a seed to a description: its constants, then its laws, then its initial states.
#include "world.h"

enum { SIMPLE_INTERPRETATIONS = 40, ACTION_INTERPRETATIONS = 48 };

// These leave room for the labels of `unless`.
enum { MOST_FLUENT_ATOMS = 36, MOST_DECLARED_ATOMS = 54 };

const char variable_declarations[] =
    ":- variables X, Y :: bit; N :: 0..2; T :: step; U :: astep; D :: exogenousAction.\n";

static const char first_order_declarations[] = ":- variables X, Y :: bit; N :: 0..2.\n";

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
    const Family *last = &world->families[MAX(world->family_count, 1) - 1];
    int atoms = instances * domain->size +
                (world->family_count ? last->first_atom + last->instances * last->domain->size : 0);
    if (world->style >= LARGE
            ? atoms > (kind < PLAIN_ACTION ? MOST_FLUENT_ATOMS : MOST_DECLARED_ATOMS)
            : size > *room)
        return NULL;
    *room /= size;
    if (domain == &additive_integers)
        g_string_append(world->text, ":- maxAdditive :: 1.\n");
    const char *prefix = instances < 4 || world->style != FREE_STYLE ? spellings[kind][0]
                         : chance(world, 50)                         ? "in"
                                                                     : "out";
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
    EACH (i, world->is_symmetric && kind != RIGID ? count : 0) {
        bool has_bit = kind == INERTIAL && chance(world, 25);
        declare(world, room, kind, has_bit ? &optional_bits : &booleans,
                chance(world, has_bit ? 30 : 80) ? 2 : 1);
    }
    EACH (i, world->is_symmetric ? 0 : count) {
        const Domain *domain = random_domain(world, boolean_percent);
        declare(world, room, kind, domain, chance(world, domain->size == 2 ? 35 : 10) ? 2 : 1);
    }
}

static void declare_fluents(World *world) {
    int room = 6;
    declare_some(world, &room, RIGID, chance(world, 40) ? 1 + roll(world, 2) : 0, 40);
    room = SIMPLE_INTERPRETATIONS;
    declare_some(world, &room, INERTIAL, 1, 50);
    if (!world->is_symmetric && chance(world, 25))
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
    if (!world->is_symmetric && chance(world, 25))
        declare(world, &room, ADDITIVE_ACTION, chance(world, 70) ? &to_two : &around_zero, 1);
    declare_some(world, &room, PLAIN_ACTION, chance(world, 40), 80);
    declare_some(world, &room, ABNORMALITY, chance(world, 10), 100);
    declare_some(world, &room, EXOGENOUS, roll(world, 3), 80);
}

// Mostly with arguments, and with each kind in any place, as the order gives the strata.
static void declare_strata(World *world) {
    static const Kind kinds[] = {INERTIAL,        INERTIAL,   INERTIAL,   SIMPLE,
                                 ADDITIVE_FLUENT, DETERMINED, DETERMINED, RIGID};
    static const Domain *const guard_domains[] = {&booleans, &booleans, &optional_bits, &to_two};
    int simple_room = MOST_STATES;
    int defined_room = 16;
    if (world->style >= LARGE) {
        declare(world, &simple_room, INERTIAL,
                guard_domains[roll(world, G_N_ELEMENTS(guard_domains))], 2);
        declare(world, &simple_room, INERTIAL, &booleans, chance(world, 50) ? 4 : 2);
    } else {
        declare_some(world, &simple_room, INERTIAL, 1, 50);
    }
    EACH (i, 7) {
        Kind kind = kinds[roll(world, G_N_ELEMENTS(kinds))];
        const Domain *domain = kind == ADDITIVE_FLUENT ? &to_three : random_domain(world, 55);
        int instances = chance(world, 35) ? 1 : domain->size == 2 && chance(world, 25) ? 4 : 2;
        // The reference has no additive fluent with arguments.
        declare(world, kind >= DETERMINED ? &defined_room : &simple_room, kind, domain,
                kind == ADDITIVE_FLUENT && world->style < LARGE ? 1 : instances);
    }
}

static void declare_resting_actions(World *world) {
    int room = 2 * ACTION_INTERPRETATIONS;
    if (world->style >= LARGE)
        declare(world, &room, EXOGENOUS, &booleans, 4);
    const Family *action = declare(world, &room, EXOGENOUS, &booleans, 1 + chance(world, 70));
    Family *attribute = chance(world, 30)
                            ? declare(world, &room, ATTRIBUTE, &optional_bits, action->instances)
                            : NULL;
    if (attribute) {
        attribute->action = action;
        g_string_append_printf(world->text, " of %s%s.\n", action->name,
                               action->instances > 1 ? "(bit)" : "");
    }
    declare_some(world, &room, PLAIN_ACTION, chance(world, 40), 100);
    declare_some(world, &room, ABNORMALITY, chance(world, 10), 100);
    if (chance(world, 20))
        declare(world, &room, EXOGENOUS, &optional_bits, 1);
    declare_some(world, &room, EXOGENOUS, 1 + roll(world, 2), 100);
}

static void add_starting_values(World *world) {
    EACH_FAMILY (family, world) {
        const Term *subject = constant(world, family, variable(world, X), variable(world, Y));
        if (SIMPLE_FLUENTS & KIND(family->kind))
            g_string_append_printf(world->text, ":- initially %s.\n",
                                   text_of(world, join(world, OP_ATOM, subject,
                                                       literal(world, starting_value(family)))));
    }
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
        if (world->is_symmetric && free_variables(formula) >> Y & 1)
            formula = quantified(world, OP_SOME, X, quantified(world, OP_SOME, Y, formula));

        g_string_append_printf(world->text, ":- initially %s.\n", text_of(world, formula));
        world->initial &= states_where_always(world, formula);
    }
}

static void add_initial_state(World *world) {
    int state = chance(world, 50) ? remotest_state(world) : random_state(world, all_states(world));
    world->initial = BIT(state);
    g_string_append_printf(world->text, ":- initially %s.\n",
                           text_of(world, describe_state(world, world->states[state], 100)));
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
                    world->style == FREE_STYLE ? variable_declarations : first_order_declarations,
                    macro_definitions, closed_doors);
    (world->style == FREE_STYLE ? declare_fluents : declare_strata)(world);
    (world->style == FREE_STYLE ? declare_actions : declare_resting_actions)(world);
    add_laws(world);
}

World *world_new(guint32 seed, Style style) {
    World *world = g_new0(World, 1);
    world->is_symmetric = style == SYMMETRIC;
    world->style = style = MAX(style, FREE_STYLE);
    world->random = g_rand_new_with_seed(seed);
    world->memory = g_ptr_array_new_with_free_func(g_free);
    world->text = g_string_new(NULL);
    world->knowledge = g_string_new(NULL);
    world->laws = g_array_new(FALSE, FALSE, sizeof(Law));
    world->transitions = g_array_sized_new(FALSE, FALSE, sizeof(Transition), 1);
    if (style >= LARGE) {
        describe(world);
        add_starting_values(world);
        return world;
    }
    // Random laws often leave nothing to do, and few such descriptions are needed.
    do
        describe(world);
    while (!world_solve(world) || ((int)world->transitions->len <= world->state_count &&
                                   (style != FREE_STYLE || chance(world, 65))));
    bool is_symmetric = world->is_symmetric;
    world->is_symmetric = is_symmetric && chance(world, 65);
    (style == FREE_STYLE ? add_initial_states : add_initial_state)(world);
    world->is_symmetric = is_symmetric && chance(world, 85);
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
