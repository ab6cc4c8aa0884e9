#include "query/linear/tableau.h"

// The tables are by Ltl, so a subformula and its negation have separate entries. A table of truths
// has circuits that imply each subformula, and equal it where the obligations are chosen well.
typedef struct {
    Pool *scratch;
    Circuit *circuit;
    const LtlFormula *formula;
    GArray *parts; // of Ltl: the subformulas that occur, operands first
    Flag *flags;
    uint32_t size; // of a table
    Flag start;    // the obligation that the whole formula holds
} Builder;

static bool is_future(LtlKind kind) {
    return kind == LTL_NEXT || kind == LTL_UNTIL;
}

static bool is_past(LtlKind kind) {
    return kind == LTL_YESTERDAY || kind == LTL_SINCE;
}

static bool is_unary(LtlKind kind) {
    return kind == LTL_NEXT || kind == LTL_YESTERDAY;
}

static GArray *find_parts(Pool *pool, const LtlFormula *formula) {
    uint32_t size = 2 * formula->nodes->len;
    bool *occurs = POOL_MANY(pool, bool, size);
    occurs[formula->root] = true;
    for (Ltl part = size; part-- > 0;) {
        LtlNode node = ltl_top(formula, part);
        if (!occurs[part] || node.kind < LTL_AND)
            continue;
        occurs[node.left] = true;
        occurs[node.right] |= !is_unary(node.kind);
    }
    GArray *parts = pool_array(pool, sizeof(Ltl));
    FOR_INDEX (part, size) {
        if (occurs[part])
            indices_add(parts, part);
    }
    return parts;
}

// What a flag stands for: the operand of X or Y, and otherwise the subformula itself.
static Ltl carried(const Builder *builder, Ltl part) {
    LtlNode node = ltl_top(builder->formula, part);
    return is_unary(node.kind) ? node.left : part;
}

// The expansion law of an operator. `adjacent` is the truth of what it carries, at the next step or
// at the previous one.
static Lit expand(const Builder *builder, Ltl part, const Lit *truths, Lit adjacent) {
    Circuit *circuit = builder->circuit;
    LtlNode node = ltl_top(builder->formula, part);
    g_assert(node.kind >= LTL_AND);
    if (is_unary(node.kind))
        return adjacent;
    Lit (*meet)(Circuit *, Lit, Lit) = ltl_is_negated(part) ? circuit_or : circuit_and;
    Lit (*join)(Circuit *, Lit, Lit) = ltl_is_negated(part) ? circuit_and : circuit_or;
    return node.kind == LTL_AND
               ? meet(circuit, truths[node.left], truths[node.right])
               : join(circuit, truths[node.right], meet(circuit, truths[node.left], adjacent));
}

// On a transition; or else in the last state of a finite path, where nothing can be assumed of the
// actions or the future.
static const Lit *truths_at_step(const Builder *builder, bool goes_on) {
    Lit *truths = POOL_MANY(builder->scratch, Lit, builder->size);
    FOR_VALUE (Ltl, part, builder->parts) {
        LtlNode node = ltl_top(builder->formula, part);
        Flag flag = builder->flags[part];
        if (!goes_on && node.kind == LTL_ACTION_ATOM)
            truths[part] = LIT_FALSE;
        else if (node.kind < LTL_AND)
            truths[part] = node.lit;
        else if (is_future(node.kind))
            truths[part] = expand(builder, part, truths, goes_on ? flag.next : LIT_FALSE);
        else
            truths[part] = expand(builder, part, truths, flag.now);
    }
    return truths;
}

static uint32_t depth_of_yesterdays(const Builder *builder) {
    uint32_t *depths = POOL_MANY(builder->scratch, uint32_t, builder->size);
    FOR_VALUE (Ltl, part, builder->parts) {
        LtlNode node = ltl_top(builder->formula, part);
        if (node.kind >= LTL_AND)
            depths[part] =
                MAX(depths[node.left], depths[node.right]) + (node.kind == LTL_YESTERDAY);
    }
    return depths[builder->formula->root];
}

// On arrival in a state that repeats for ever. After as many repeats as Y is nested deep, no truth
// changes any more. From there on, `f U g` and `f R g` are both g.
static const Lit *truths_when_idling(const Builder *builder) {
    uint32_t last = depth_of_yesterdays(builder);
    Lit **truths = POOL_MANY(builder->scratch, Lit *, last + 1);
    FOR_INDEX (step, last + 1)
        truths[step] = POOL_MANY(builder->scratch, Lit, builder->size);
    FOR_VALUE (Ltl, part, builder->parts) {
        LtlNode node = ltl_top(builder->formula, part);
        Ltl passed = carried(builder, part);
        Lit adjacent = node.kind == LTL_NEXT    ? truths[last][passed]
                       : node.kind == LTL_UNTIL ? truths[last][node.right]
                                                : builder->flags[part].now;
        FOR_INDEX (count, last + 1) {
            Lit *now = truths[is_future(node.kind) ? last - count : count];
            now[part] = node.kind < LTL_AND ? node.idle : expand(builder, part, now, adjacent);
            adjacent = now[passed];
        }
    }
    return truths[0];
}

static Lit obligations_met(const Builder *builder, const Lit *truths) {
    Circuit *circuit = builder->circuit;
    uint32_t opened = gate_open(circuit);
    gate_add(circuit, circuit_implies(circuit, builder->start.now, truths[builder->formula->root]));
    FOR_VALUE (Ltl, part, builder->parts) {
        if (is_future(ltl_top(builder->formula, part).kind))
            gate_add(circuit, circuit_implies(circuit, builder->flags[part].now,
                                              truths[carried(builder, part)]));
    }
    return gate_close_and(circuit, opened);
}

// By subformula: whether it can be needed at infinitely many steps, because it is a release or lies
// under one or under a past operator.
static const bool *find_recurrent(const Builder *builder) {
    bool *recurs = POOL_MANY(builder->scratch, bool, builder->size);
    for (uint32_t i = builder->parts->len; i-- > 0;) {
        Ltl part = indices_at(builder->parts, i);
        LtlNode node = ltl_top(builder->formula, part);
        recurs[part] |= is_past(node.kind) || (node.kind == LTL_UNTIL && ltl_is_negated(part));
        if (node.kind < LTL_AND)
            continue;
        recurs[node.left] |= recurs[part];
        recurs[node.right] |= recurs[part];
    }
    return recurs;
}

// What is true of the flags in the end, if none is set without need. The obligations that do not
// recur are over, and those of the releases that nothing can end are still there. For
// `F(p & G(q))` a loop is thus only looked for under G, and the search need not ask, of every
// state, whether it can reach p.
static Lit flags_in_the_end(const Builder *builder, const bool *recurs) {
    Circuit *circuit = builder->circuit;
    Lit *remains =
        POOL_MANY(builder->scratch, Lit, builder->size); // of a subformula that held once
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (Ltl, part, builder->parts) {
        LtlNode node = ltl_top(builder->formula, part);
        Lit flag = builder->flags[part].now;
        if (node.kind < LTL_AND || is_past(node.kind))
            remains[part] = part == LTL_FALSE ? LIT_FALSE : LIT_TRUE;
        else if (node.kind == LTL_NEXT)
            remains[part] = remains[node.left];
        else
            remains[part] = expand(builder, part, remains, ltl_is_negated(part) ? flag : LIT_FALSE);
        if (is_future(node.kind) && !recurs[part])
            gate_add(circuit, lit_not(flag));
    }
    gate_add(circuit, lit_not(builder->start.now));
    gate_add(circuit, remains[builder->formula->root]);
    return gate_close_and(circuit, opened);
}

// Returns the initial values of the flags. The weak forms of Y and S are true at the start.
static Lit add_flags(Builder *builder, System *system) {
    Circuit *circuit = builder->circuit;
    Ltl root = builder->formula->root;
    bool is_own_start = ltl_top(builder->formula, root).kind == LTL_UNTIL;
    uint32_t opened = gate_open(circuit);
    FOR_VALUE (Ltl, part, builder->parts) {
        LtlKind kind = ltl_top(builder->formula, part).kind;
        if (!is_future(kind) && !is_past(kind))
            continue;
        builder->flags[part] = system_add_flag(system);
        bool is_set = is_past(kind) ? ltl_is_negated(part) : is_own_start && part == root;
        gate_add(circuit, lit_flip(builder->flags[part].now, !is_set));
    }
    if (!is_own_start && root != LTL_TRUE) {
        builder->start = system_add_flag(system);
        gate_add(circuit, builder->start.now);
    }
    return gate_close_and(circuit, opened);
}

Tableau tableau_add(Pool *pool, System *system, const LtlFormula *formula) {
    g_autoptr(Pool) scratch = pool_new();
    Circuit *circuit = system->circuit;
    uint32_t size = 2 * formula->nodes->len;
    Builder builder = {.scratch = scratch,
                       .circuit = circuit,
                       .formula = formula,
                       .parts = find_parts(scratch, formula),
                       .flags = POOL_MANY(scratch, Flag, size),
                       .size = size,
                       .start = {LIT_FALSE, LIT_FALSE}};
    Tableau tableau = {.initial = add_flags(&builder, system),
                       .fairness = pool_array(pool, sizeof(Fairness)),
                       .is_co_safety = true};
    const bool *recurs = find_recurrent(&builder);
    tableau.finally = flags_in_the_end(&builder, recurs);
    tableau.is_fulfilled = obligations_met(&builder, truths_at_step(&builder, false));
    tableau.accepts_idling = obligations_met(&builder, truths_when_idling(&builder));
    const Lit *truths = truths_at_step(&builder, true);
    uint32_t opened = gate_open(circuit);
    gate_add(circuit, system->constraints);
    gate_add(circuit, obligations_met(&builder, truths));
    gate_add(circuit, lit_not(builder.start.next));
    FOR_VALUE (Ltl, part, builder.parts) {
        LtlNode node = ltl_top(formula, part);
        Lit next = builder.flags[part].next;
        if (is_past(node.kind))
            gate_add(circuit, circuit_iff(circuit, next, truths[carried(&builder, part)]));
        else if (node.kind == LTL_UNTIL && ltl_is_negated(part))
            tableau.is_co_safety = false;
        else if (node.kind == LTL_UNTIL && recurs[part])
            APPEND(tableau.fairness, Fairness, LIT_TRUE,
                   circuit_implies(circuit, next, truths[node.right]));
    }
    system->constraints = gate_close_and(circuit, opened);
    return tableau;
}
