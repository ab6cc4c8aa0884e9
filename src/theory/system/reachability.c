// Places each conjunct of a path condition in the initial states, the transitions or the target.
#include "theory/system.h"

typedef struct {
    const System *system;
    GArray *ranges;
} RangeTable;

static uint32_t find_range(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    RangeTable *table = fold->context;
    StepRange range = {NO_INDEX, 0};
    if (node.kind == NODE_INPUT) {
        Lifetime lifetime = system_owner(table->system, node.atom).lifetime;
        if (lifetime != PER_PATH)
            range = (StepRange){node.step, node.step + (lifetime == PER_EVENT)};
    }
    FOR_OPERANDS (operand, fold->circuit, node) {
        StepRange part = AT(table->ranges, StepRange, fold_result(fold, lit_node(operand)));
        range = (StepRange){MIN(range.first, part.first), MAX(range.last, part.last)};
    }
    g_array_append_val(table->ranges, range);
    return table->ranges->len - 1;
}

Fold *step_ranges_new(Pool *pool, const System *system) {
    RangeTable *table = POOL_INIT(pool, RangeTable, system, pool_array(pool, sizeof(StepRange)));
    return fold_new(pool, system->circuit, find_range, table);
}

StepRange step_range(Fold *ranges, Lit lit) {
    uint32_t position = fold_node(ranges, lit_node(lit));
    return AT(((RangeTable *)ranges->context)->ranges, StepRange, position);
}

typedef struct {
    System *system;
    Circuit *circuit;
    PathCondition paths;
    Fold *ranges, *latched;
    Shifter *shifter;
    Var clock;
    GArray *initial, *constraints, *target;
} Reduction;

static Lit at_time(const Reduction *reduction, uint32_t step) {
    return var_lit(reduction->system, reduction->clock, step, 0);
}

// The clock counts up to the least length, and stays there.
static void add_clock(Reduction *reduction) {
    uint32_t last = reduction->paths.shortest;
    reduction->clock = system_add_variable(reduction->system, NO_INDEX, last + 1);
    indices_add(reduction->initial, at_time(reduction, 0));
    indices_add(reduction->target, at_time(reduction, last));
    FOR_INDEX (step, last + 1)
        indices_add(
            reduction->constraints,
            circuit_implies(reduction->circuit, at_time(reduction, step),
                            var_lit(reduction->system, reduction->clock, MIN(step + 1, last), 1)));
}

// A latch that takes `value` in the transitions where `when` holds.
static Lit add_latch(Reduction *reduction, Lit when, Lit value) {
    Circuit *circuit = reduction->circuit;
    Flag latch = system_add_flag(reduction->system);
    Lit taken = circuit_and(circuit, when, value);
    Lit next = circuit_or(circuit, taken, circuit_and(circuit, lit_not(when), latch.now));
    indices_add(reduction->initial, lit_not(latch.now));
    indices_add(reduction->constraints, circuit_iff(circuit, latch.next, next));
    return latch.now;
}

// Whether a formula is about a single state or transition.
static bool is_local(StepRange range) {
    return range.first == NO_INDEX || range.last - range.first <= 1;
}

// Stores the truth of a local formula in latches. Returns the literal that has it in the last
// state.
static Lit latch_local(Reduction *reduction, Lit lit) {
    PathCondition paths = reduction->paths;
    StepRange range = step_range(reduction->ranges, lit);
    g_assert(is_local(range));
    if (range.first == NO_INDEX)
        return lit;
    lit = shift(reduction->shifter, lit, -(int64_t)range.first);
    if (range.first < paths.length - paths.tail)
        return add_latch(reduction, at_time(reduction, range.first), lit);
    for (uint32_t step = range.first; step < paths.length; step++)
        lit = add_latch(reduction, LIT_TRUE, lit);
    return lit;
}

// Rewrites a formula about the whole path as one about the last state. Its maximal local
// subformulas get latches, and the gates above them are rebuilt.
static Lit at_last_state(Reduction *reduction, Lit lit) {
    g_autoptr(GArray) stack = indices_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    indices_add(stack, lit);
    while (stack->len > 0) {
        uint32_t node = lit_node(indices_at(stack, --stack->len));
        if (is_local(step_range(reduction->ranges, lit_of_node(node))) &&
            fold_result(reduction->latched, node) == NO_INDEX)
            fold_set(reduction->latched, node, latch_local(reduction, lit_of_node(node)));
        if (fold_result(reduction->latched, node) != NO_INDEX ||
            !g_hash_table_add(seen, GUINT_TO_POINTER(node)))
            continue;
        Node gate = circuit_node(reduction->circuit, node);
        FOR_OPERANDS (operand, reduction->circuit, gate)
            indices_add(stack, operand);
    }
    return fold_lit(reduction->latched, lit);
}

static void place_conjunct(Reduction *reduction, Lit conjunct) {
    StepRange range = step_range(reduction->ranges, conjunct);
    if (range.last == 0) {
        indices_add(reduction->initial, conjunct);
    } else if (is_local(range) && range.first < reduction->paths.length - reduction->paths.tail) {
        Lit now = shift(reduction->shifter, conjunct, -(int64_t)range.first);
        indices_add(reduction->constraints,
                    circuit_implies(reduction->circuit, at_time(reduction, range.first), now));
    } else {
        indices_add(reduction->target, at_last_state(reduction, conjunct));
    }
}

Reachability reachability_of(Pool *pool, const System *system, PathCondition paths) {
    g_assert(paths.condition != NO_LIT && paths.tail <= paths.length);
    g_autoptr(Pool) scratch = pool_new();
    Circuit *circuit = system->circuit;
    System *extended = system_copy(pool, system);
    Reduction reduction = {.system = extended,
                           .circuit = circuit,
                           .paths = paths,
                           .ranges = step_ranges_new(scratch, system),
                           .latched = rewriter_new(scratch, circuit, keep_input, NULL),
                           .shifter = shifter_new(scratch, system),
                           .initial = pool_array(scratch, sizeof(Lit)),
                           .constraints = pool_array(scratch, sizeof(Lit)),
                           .target = pool_array(scratch, sizeof(Lit))};
    if (paths.shortest > 0)
        add_clock(&reduction);
    g_autoptr(GArray) conjuncts = circuit_conjuncts(circuit, paths.condition);
    FOR_VALUE (Lit, conjunct, conjuncts)
        place_conjunct(&reduction, conjunct);
    indices_add(reduction.constraints, paths.every_transition);
    extended->constraints =
        circuit_and(circuit, system->constraints, circuit_all(circuit, reduction.constraints));
    Lit initial = circuit_all(circuit, reduction.initial);
    return (Reachability){extended, initial, circuit_all(circuit, reduction.target), paths.longest};
}

// Adds a step counter that allows no transition after `longest` steps.
static void add_step_limit(System *system, Reachability *problem) {
    Circuit *circuit = system->circuit;
    Var timer = system_add_variable(system, NO_INDEX, problem->longest + 2);
    problem->initial = circuit_and(circuit, problem->initial, var_lit(system, timer, 0, 0));
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (step, problem->longest)
        gate_add(circuit, circuit_and(circuit, var_lit(system, timer, step, 0),
                                      var_lit(system, timer, step + 1, 1)));
    system->constraints = circuit_and(circuit, system->constraints, gate_close_or(circuit, opened));
}

Reachability reachability_of_any(Pool *pool, const System *system, const GArray *conditions) {
    g_assert(conditions->len > 0);
    Circuit *circuit = system->circuit;
    System *joint = system_copy(pool, system);
    // The selector is chosen initially and never changes. It says which condition a path is for.
    Var selector =
        conditions->len > 1 ? system_add_variable(joint, NO_INDEX, conditions->len) : (Var){0};
    Reachability any = {.initial = LIT_FALSE, .target = LIT_FALSE, .longest = UNBOUNDED};
    Lit constraints = system->constraints;
    FOR_INDEX (i, conditions->len) {
        joint->constraints = LIT_TRUE;
        Reachability one = reachability_of(pool, joint, AT(conditions, PathCondition, i));
        joint = (System *)one.system;
        if (one.longest != UNBOUNDED)
            add_step_limit(joint, &one);
        Lit chosen[2];
        FOR_INDEX (step, 2)
            chosen[step] = selector.size ? var_lit(joint, selector, i, step) : LIT_TRUE;
        any.initial =
            circuit_or(circuit, any.initial, circuit_and(circuit, chosen[0], one.initial));
        any.target = circuit_or(circuit, any.target, circuit_and(circuit, chosen[0], one.target));
        constraints =
            circuit_and(circuit, constraints,
                        circuit_implies(circuit, chosen[0],
                                        circuit_and(circuit, chosen[1], joint->constraints)));
    }
    joint->constraints = constraints;
    any.system = joint;
    return any;
}
