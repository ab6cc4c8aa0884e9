// Builds the terms, texts and families that a world owns.
#include "world.h"

static void *keep(World *world, void *block) {
    g_ptr_array_add(world->memory, block);
    return block;
}

const char *format(World *world, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    return keep(world, text);
}

const char *text_of(World *world, const Term *term) {
    GString *text = g_string_new(NULL);
    print_term(text, term, &world->spellings);
    return keep(world, g_string_free(text, FALSE));
}

const Term *make(World *world, Term shape) {
    shape.spelling = spelling_count(shape.op) > 1 ? roll(world, spelling_count(shape.op)) : 0;
    return keep(world, g_memdup2(&shape, sizeof shape));
}

const Term *join(World *world, Op op, const Term *left, const Term *right) {
    return make(world, (Term){.op = op, .left = left, .right = right});
}

const Term *quantified(World *world, Op op, Variable bound, const Term *body) {
    return make(world, (Term){.op = op, .number = (int)bound, .left = body});
}

const Term *summed(World *world, Variable bound, const Term *condition, const Term *weight) {
    return make(world,
                (Term){.op = OP_SUM, .number = (int)bound, .left = condition, .right = weight});
}

const Term *written(World *world, const char *text, const Term *meaning) {
    return make(world, (Term){.op = OP_WRITTEN, .text = text, .left = meaning});
}

const Term *literal(World *world, int value) {
    return make(world, (Term){.op = OP_VALUE, .number = value});
}

const Term *variable(World *world, Variable which) {
    return make(world, (Term){.op = OP_VARIABLE, .number = (int)which});
}

const Term *constant(World *world, const Family *family, const Term *first, const Term *second) {
    const Term *arguments = family->instances == 4 ? join(world, OP_PAIR, first, second) : first;
    return make(world, (Term){.op = OP_CONSTANT,
                              .family = family,
                              .left = family->instances > 1 ? arguments : NULL});
}

const Term *plain_atom(World *world, const Family *family, int instance, int value) {
    const Term *first = literal(world, family->instances == 4 ? instance / 2 : instance);
    return join(world, OP_ATOM, constant(world, family, first, literal(world, instance % 2)),
                literal(world, value));
}

const Term *some_instance(World *world, const Family *family) {
    const Term *some = plain_atom(world, family, 0, YES);
    for (int instance = 1; instance < family->instances; instance++)
        some = join(world, OP_OR, some, plain_atom(world, family, instance, YES));
    return some;
}

Family *add_family(World *world, const char *prefix, Kind kind, const Domain *domain,
                   int instances) {
    g_assert(world->family_count < MOST_FAMILIES);
    Family *family = &world->families[world->family_count];
    *family = (Family){.kind = kind, .domain = domain, .instances = instances};
    if (world->family_count > 0)
        family->first_atom = family[-1].first_atom + family[-1].instances * family[-1].domain->size;
    g_assert(family->first_atom + instances * domain->size < 63);
    // Deontic rules know the messages `in` and `out` by their names.
    g_snprintf(family->name, sizeof family->name,
               instances == 4 && world->style == FREE_STYLE ? "%s" : "%s%d", prefix,
               world->family_count++);
    return family;
}
