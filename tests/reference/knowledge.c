// Random facts and rules of a .kb file. Unlike causal laws, the rules cannot support each other.
#include "world.h"

// A body, as a tree. It is read here as it stands, with no multiplying out and no join.
typedef struct Body Body;
struct Body {
    enum { ANY_ATOM, BOTH, EITHER, NOT } kind;
    const char *text;
    Atoms atoms; // of ANY_ATOM: it holds if one of these does
    const Body *left, *right;
};

static const char *predicate(World *world, const Family *family, int instance) {
    return text_of(world, plain_atom(world, family, instance, YES));
}

static const Body *new_body(World *world, Body body) {
    Body *copy = g_memdup2(&body, sizeof body);
    g_ptr_array_add(world->memory, copy);
    return copy;
}

static const Body *any_atom(World *world, const char *text, Atoms atoms) {
    return new_body(world, (Body){.kind = ANY_ATOM, .text = text, .atoms = atoms});
}

// The goals are shuffled, as their order must not matter.
static const char *in_any_order(World *world, const char *one, const char *other) {
    bool swapped = chance(world, 50);
    return format(world, "(%s, %s)", swapped ? other : one, swapped ? one : other);
}

// A goal about a family of one argument, with variables that no other goal has.
static const Body *goal_with_variables(World *world, const Family *family) {
    const unsigned id = world->memory->len;
    const char *atom = format(world, "%s(Who%u)", family->name, id);
    const int instance = roll(world, 2);
    Atoms atoms = atom_of(family, instance, YES);
    const char *choice;
    switch (roll(world, 5)) {
    case 0:
        choice = format(world, "Who%u %s", id, instance ? "> 0" : "< 1");
        break;
    case 1:
        choice = format(world, "Who%u is (%d + 3) mod 2", id, 1 - instance);
        break;
    case 2:
        choice = in_any_order(world, format(world, "Twice%u is 2 * Who%u", id, id),
                              format(world, "\\+ Twice%u = %d", id, 2 - 2 * instance));
        break;
    case 3:
        choice = in_any_order(world, format(world, "member(Next%u, [%d, 7])", id, instance + 1),
                              format(world, "Who%u is Next%u - 1", id, id));
        break;
    default:
        choice = format(world, "member(Who%u, [1, red, 0])", id);
        atoms |= atom_of(family, 1 - instance, YES);
    }
    return any_atom(world, in_any_order(world, atom, choice), atoms);
}

static const Body *random_goal(World *world, const Family *family) {
    if (family->instances == 2 && chance(world, 60))
        return goal_with_variables(world, family);
    int instance = roll(world, family->instances);
    return any_atom(world, predicate(world, family, instance), atom_of(family, instance, YES));
}

// Only a family before `own` is known, and only that is negated, so the negation is stratified.
static const Body *random_body(World *world, const Family *own, int depth) {
    const Family *first = world->families;
    const bool can_negate = world->known & atoms_of_family(first);
    if (depth == 0 || chance(world, 30))
        return random_goal(world, can_negate && chance(world, 40) ? first : own);
    if (can_negate && chance(world, 40)) {
        const Body *negated = random_body(world, first, depth - 1);
        return new_body(world,
                        (Body){NOT, format(world, "(\\+ %s)", negated->text), .left = negated});
    }
    const Body *left = random_body(world, own, depth - 1);
    const Body *right = random_body(world, own, depth - 1);
    const bool either = chance(world, 60);
    return new_body(world,
                    (Body){either ? EITHER : BOTH,
                           format(world, "(%s%s %s)", left->text, either ? " ;" : ",", right->text),
                           .left = left, .right = right});
}

static bool body_holds(const Body *body, Atoms truths) {
    switch (body->kind) {
    case ANY_ATOM:
        return (body->atoms & truths) != 0;
    case BOTH:
        return body_holds(body->left, truths) && body_holds(body->right, truths);
    case EITHER:
        return body_holds(body->left, truths) || body_holds(body->right, truths);
    case NOT:
        return !body_holds(body->left, truths);
    }
    g_assert_not_reached();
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
    g_autofree const Body **bodies = g_new(const Body *, instances);
    EACH (head, instances) {
        bodies[head] = random_body(world, family, 3);
        g_string_append_printf(world->knowledge, "%s :- %s.\n", predicate(world, family, head),
                               bodies[head]->text);
    }
    // Each round short of the least fixpoint derives an instance.
    EACH (round, instances) {
        EACH (head, instances)
            derived |=
                body_holds(bodies[head], world->known | derived) ? atom_of(family, head, YES) : 0;
    }
    EACH (instance, instances) {
        int value = derived & atom_of(family, instance, YES) ? YES : NO;
        Law fact = {.form = STATIC_LAW, .head = plain_atom(world, family, instance, value)};
        g_array_append_val(world->laws, fact);
        world->known |= atom_of(family, instance, value);
    }
}
