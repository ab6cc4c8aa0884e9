// Finds the families of fluents that account for most nodes of a BDD. A family is all the instances
// of one declared constant.
#include "engine/bdd/space.h"

// Auxiliary variables go into an extra family, which is never chosen.
static uint32_t family_of(const Space *space, uint32_t index) {
    const Signature *signature = space->system->theory->signature;
    uint32_t constant = system_variable(space->system, index).constant;
    return constant == NO_INDEX ? signature->families->len
                                : constant_at(signature, constant)->family->index;
}

static Bdd family_cube(Space *space, uint32_t family) {
    g_autoptr(GArray) bits = indices_new();
    FOR_VALUE (uint32_t, variable, space->order) {
        if (family_of(space, variable) == family)
            space_add_bits(space, variable, 0, bits);
    }
    return space_cube_of(space, bits);
}

GArray *heaviest_families(Space *space, Bdd set, uint32_t most) {
    uint32_t count = space->system->theory->signature->families->len;
    g_autofree uint32_t *by_bit = dd_profile(space->diagrams, set);
    g_autofree uint32_t *weights = g_new0(uint32_t, count + 1);
    FOR_VALUE (uint32_t, variable, space->order) {
        g_autoptr(GArray) bits = indices_new();
        space_add_bits(space, variable, 0, bits);
        FOR_VALUE (uint32_t, bit, bits)
            weights[family_of(space, variable)] += by_bit[bit];
    }
    GArray *cubes = ARRAY_OF(Bdd);
    while (cubes->len < most) {
        uint32_t heaviest = 0;
        FOR_INDEX (family, count)
            heaviest = weights[family] > weights[heaviest] ? family : heaviest;
        if (weights[heaviest] == 0)
            break;
        weights[heaviest] = 0;
        Bdd cube = family_cube(space, heaviest);
        g_array_append_val(cubes, cube);
    }
    return cubes;
}
