// Random facts and rules of a .kb file. Unlike causal laws, the rules cannot support each other.
#include "world.h"

typedef struct {
    const char *text;
    Atoms atom;
} Goal;

static const char *predicate(World *world, const Family *family, int instance) {
    return text_of(world, plain_atom(world, family, instance, YES));
}

static Goal random_own_goal(World *world, const Family *family) {
    int instance = roll(world, family->instances);
    const char *text =
        family->instances == 2 && chance(world, 50)
            ? format(world, "%s(Who), Who %s", family->name, instance ? "> 0" : "< 1")
            : predicate(world, family, instance);
    return (Goal){text, atom_of(family, instance, YES)};
}

// Only the families before this one are known, so the negation is stratified.
static Goal random_body(World *world, const Family *family) {
    const Family *first = world->families;
    if (!(world->known & atoms_of_family(first)))
        return random_own_goal(world, family);
    bool is_negated = chance(world, 60);
    return (Goal){format(world, "%s%s", is_negated ? "\\+ " : "", predicate(world, first, 0)),
                  atom_of(first, 0, is_negated ? NO : YES)};
}

void add_knowledge(World *world, const Family *family) {
    const int instances = family->instances;
    Atoms derived = 0;
    EACH (instance, instances) {
        if (!chance(world, 40))
            continue;
        derived |= atom_of(family, instance, YES);
        g_string_append_printf(world->knowledge, "%s.\n", predicate(world, family, instance));
    }
    g_autofree Atoms *bodies = g_new(Atoms, instances);
    EACH (head, instances) {
        Goal body = random_body(world, family);
        g_string_append_printf(world->knowledge, "%s :- %s.\n", predicate(world, family, head),
                               body.text);
        bodies[head] = body.atom;
    }
    // Each round short of the least fixpoint derives an instance.
    EACH (round, instances) {
        EACH (head, instances)
            derived |= (world->known | derived) & bodies[head] ? atom_of(family, head, YES) : 0;
    }
    EACH (instance, instances) {
        int value = derived & atom_of(family, instance, YES) ? YES : NO;
        Law fact = {.form = STATIC_LAW, .head = plain_atom(world, family, instance, value)};
        g_array_append_val(world->laws, fact);
        world->known |= atom_of(family, instance, value);
    }
}
