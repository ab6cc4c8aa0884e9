// Symmetry breaking (Crawford, Ginsberg, Luks and Roy, "Symmetry-breaking predicates for search
// problems", 1996), by the fluent that the constraints on states read most.
#include "query/symmetry.h"

typedef struct {
    const System *system;
    const Symmetry *symmetry;
    const Sort *orbit;
    uint32_t rotated; // the first so many members of the orbit each take the place of the next
} Rotation;

static Value rotate_value(const Rotation *rotation, const Family *family, uint32_t place,
                          Value value) {
    if (symmetry_orbit(rotation->symmetry, family, place, value) != rotation->orbit)
        return value;
    uint32_t position = sort_position(rotation->orbit, value);
    return position < rotation->rotated
               ? sort_member(rotation->orbit, (position + 1) % rotation->rotated)
               : value;
}

static uint32_t rotate_atom(const Rotation *rotation, uint32_t atom) {
    const Signature *signature = rotation->system->theory->signature;
    const Constant *constant = constant_at(signature, atom_owner(signature, atom));
    const Family *family = constant->family;
    Ground ground = ground_at(signature, atom_owner(signature, atom));
    g_autofree Value *arguments = g_new(Value, family->arity + 1);
    FOR_INDEX (i, family->arity)
        arguments[i] = rotate_value(rotation, family, i, ground.arguments[i]);
    Value value = sort_member(constant->domain, atom - constant->first_atom);
    return ground_atom_index(signature, ground_find(signature, family, arguments),
                             rotate_value(rotation, family, family->arity, value));
}

static Lit rotate_input(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const Rotation *rotation = context;
    return theory_input(rotation->system->theory, rotate_atom(rotation, input.atom), input.step);
}

// Folding and completion have budgets and tests of syntax, which might tell the objects apart.
static bool keeps_simplifications(const Rotation *rotation) {
    const System *system = rotation->system;
    const Theory *theory = system->theory;
    FOR_INDEX (atom, atom_count(theory->signature)) {
        uint32_t image = rotate_atom(rotation, atom);
        if (theory->ruled_out[atom] != theory->ruled_out[image] ||
            (theory->fixed[atom_owner(theory->signature, atom)] == NO_INDEX) !=
                (theory->fixed[atom_owner(theory->signature, image)] == NO_INDEX) ||
            (system_variable_of(system, atom) == NO_INDEX) !=
                (system_variable_of(system, image) == NO_INDEX))
            return false;
    }
    return true;
}

// The orbit of a fluent's one interchangeable argument, if that is its first member and no value
// of the fluent is interchangeable. Else NULL.
static const Sort *orbit_to_sort(const Signature *signature, const Symmetry *symmetry,
                                 uint32_t constant) {
    Ground fluent = ground_at(signature, constant);
    const Sort *domain = constant_at(signature, constant)->domain;
    FOR_INDEX (position, sort_size(domain)) {
        if (symmetry_orbit(symmetry, fluent.family, fluent.family->arity,
                           sort_member(domain, position)))
            return NULL;
    }
    const Sort *found = NULL;
    FOR_INDEX (i, fluent.family->arity) {
        const Sort *orbit = symmetry_orbit(symmetry, fluent.family, i, fluent.arguments[i]);
        if (orbit && (found || sort_position(orbit, fluent.arguments[i]) > 0))
            return NULL;
        found = orbit ? orbit : found;
    }
    return found;
}

// By variable: how many gates of the constraints on states read it. The caller frees the counts.
static uint32_t *count_readers(const System *system) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t *readers = g_new0(uint32_t, system->variables->len + 1);
    Fold *cone = cone_new(scratch, system->circuit);
    fold_node(cone, lit_node(system->state));
    FOR_VALUE (uint32_t, index, cone->visited) {
        Node gate = circuit_node(system->circuit, index);
        FOR_OPERANDS (operand, system->circuit, gate) {
            Node node = circuit_node(system->circuit, lit_node(operand));
            if (node.kind == NODE_INPUT)
                readers[system_variable_of(system, node.atom)]++;
        }
    }
    return readers;
}

// That the variable's position is at most that of its image, and so on along the whole orbit.
static Lit sorted_by(const System *system, Var variable, Fold *rotator, uint32_t members) {
    Circuit *circuit = system->circuit;
    Lit at_least = LIT_FALSE;
    uint32_t opened = gate_open(circuit);
    for (uint32_t position = variable.size; position-- > 1;) {
        Lit own = at_least = circuit_or(circuit, at_least, var_lit(system, variable, position, 0));
        FOR_INDEX (i, members - 1) {
            Lit next = fold_lit(rotator, own);
            gate_add(circuit, circuit_implies(circuit, own, next));
            own = next;
        }
    }
    return gate_close_and(circuit, opened);
}

StateOrder *state_order_new(Pool *pool, const System *system) {
    const Symmetry *symmetry = symmetry_find(pool, system->theory->description, NULL);
    StateOrder *order = POOL_INIT(pool, StateOrder, LIT_TRUE, pool_list(pool));
    g_autofree uint32_t *readers = count_readers(system);
    const Sort *orbit = NULL;
    uint32_t chosen = NO_INDEX;
    FOR_INDEX (index, system->variables->len) {
        if (readers[index] <= (orbit ? readers[chosen] : 0))
            continue;
        const Sort *own = orbit_to_sort(system->theory->signature, symmetry,
                                        system_variable(system, index).constant);
        orbit = own ? own : orbit;
        chosen = own ? index : chosen;
    }
    if (!orbit)
        return order;
    Rotation *swap = POOL_INIT(pool, Rotation, system, symmetry, orbit, 2);
    Rotation *cycle = POOL_INIT(pool, Rotation, system, symmetry, orbit, sort_size(orbit));
    if (!keeps_simplifications(swap) || !keeps_simplifications(cycle))
        return order;
    Fold *rotator = rewriter_new(pool, system->circuit, rotate_input, cycle);
    list_add(order->generators, rotator);
    list_add(order->generators, rewriter_new(pool, system->circuit, rotate_input, swap));
    order->is_sorted =
        sorted_by(system, system_variable(system, chosen), rotator, sort_size(orbit));
    return order;
}
