// Chooses the visible fluents of a may or must abstraction, a whole family at a time.
#include "theory/approximation/parts.h"

// A family is small if it has no more fluents and no more bits than these. In a small system, where
// refining is cheap, the bits are fewer: one for so much of system_size.
enum { SMALL_FAMILY = 3, SMALL_FAMILY_BITS = 16, SIZE_PER_SMALL_BIT = 1000 };

typedef struct {
    uint32_t fluents, bits;
    bool is_visible;
} FamilySize;

// The auxiliary variables are one more family.
static FamilySize *family_of(const System *system, FamilySize *families, uint32_t variable) {
    uint32_t constant = system_variable(system, variable).constant;
    const Signature *signature = system->theory->signature;
    return &families[constant == NO_INDEX ? signature->families->len
                                          : constant_at(signature, constant)->family->index];
}

static bool is_fluent(const System *system, uint32_t variable) {
    return system_variable(system, variable).lifetime != PER_EVENT;
}

// `needed` has what must be visible. Of `read` only the next values must, which static laws read.
static bool mark_families(const System *system, FamilySize *families, const Fold *needed,
                          const Fold *read) {
    uint32_t small_bits = MIN(SMALL_FAMILY_BITS, system_size(system) / SIZE_PER_SMALL_BIT);
    bool has_marked = false;
    const Fold *cones[] = {needed, read};
    FOR_INDEX (i, G_N_ELEMENTS(cones)) {
        FOR_VALUE (uint32_t, index, cones[i]->visited) {
            Node node = circuit_node(system->circuit, index);
            if (node.kind != NODE_INPUT ||
                !is_fluent(system, system_variable_of(system, node.atom)))
                continue;
            FamilySize *family = family_of(system, families, system_variable_of(system, node.atom));
            bool is_small = family->fluents <= SMALL_FAMILY && family->bits <= small_bits;
            if (!family->is_visible && (cones[i] == needed || node.step > 0 || is_small))
                family->is_visible = has_marked = true;
        }
    }
    return has_marked;
}

static uint32_t smallest_invisible(const System *system, FamilySize *families, const Fold *read) {
    g_autoptr(GArray) candidates = system_variables_read(system, read, ANY_STEP);
    uint32_t smallest = NO_INDEX;
    FOR_VALUE (uint32_t, index, candidates) {
        const FamilySize *family = family_of(system, families, index);
        if (is_fluent(system, index) && !family->is_visible &&
            (smallest == NO_INDEX || family->bits < family_of(system, families, smallest)->bits))
            smallest = index;
    }
    return smallest;
}

uint32_t choose_visible(const System *system, const GArray *seeds, bool *visible) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t count = system->variables->len;
    FamilySize *families =
        POOL_MANY(scratch, FamilySize, system->theory->signature->families->len + 1);
    FOR_INDEX (index, count) {
        FamilySize *family = family_of(system, families, index);
        family->fluents++;
        family->bits += g_bit_storage(system_variable(system, index).size - 1);
        family->is_visible |= visible[index] || system_variable(system, index).constant == NO_INDEX;
    }
    Fold *needed = cone_new(scratch, system->circuit);
    Fold *read = cone_new(scratch, system->circuit);
    add_to_cone(needed, own_constraints(system));
    FOR_VALUE (Lit, seed, seeds)
        add_to_cone(needed, seed);
    do {
        FOR_INDEX (index, count) {
            visible[index] = family_of(system, families, index)->is_visible;
            if (!visible[index])
                continue;
            Var variable = system_variable(system, index);
            add_to_cone(variable.constant == NO_INDEX ? needed : read, variable.update);
            add_to_cone(needed, definition_of(system, variable));
            for (uint32_t i = 0; variable.frame != NO_LIT && i < variable.size; i++)
                add_to_cone(needed, system->forced[variable.first_atom + i]);
        }
    } while (mark_families(system, families, needed, read));

    uint32_t smallest = smallest_invisible(system, families, read);
    // A constraint on events can keep an action from being sure to occur.
    add_to_cone(read, system->constraints);
    return smallest != NO_INDEX ? smallest : smallest_invisible(system, families, read);
}
