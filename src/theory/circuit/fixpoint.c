// Linear equations, in which no conjunction has two operands with unknowns, are solved by Gaussian
// elimination (Tarjan, "Fast algorithms for solving path problems", 1981). That takes at most cubic
// size, which systems with the same coefficients share. Any others are iterated from false, with a
// round for each unknown.
#include "theory/circuit/fixpoint.h"

// A linear form is a list of these, sorted by unknown: the disjunction of `factor & x(unknown)`.
typedef struct {
    uint32_t unknown; // NO_INDEX in the constant term
    Lit factor;
} Summand;

// The result of a node is one of these, or stands for a form of the node or of its negation.
enum { HAS_NO_UNKNOWN, IS_NONLINEAR, FIRST_FORM };

typedef struct {
    Pool *pool;
    Circuit *circuit;
    GPtrArray *forms;
} Linearizer;

static void add_scaled(Circuit *circuit, GArray *sum, const GArray *form, Lit factor) {
    FOR_VALUE (Summand, summand, form)
        APPEND(sum, Summand, summand.unknown, circuit_and(circuit, factor, summand.factor));
}

// Sorts the summands, and joins those of one unknown.
static GArray *merged(Circuit *circuit, GArray *form) {
    g_array_sort(form, compare_indices); // by `unknown`, the first member
    uint32_t kept = 0;
    for (uint32_t i = 0; i < form->len;) {
        uint32_t unknown = AT(form, Summand, i).unknown;
        uint32_t opened = gate_open(circuit);
        for (; i < form->len && AT(form, Summand, i).unknown == unknown; i++)
            gate_add(circuit, AT(form, Summand, i).factor);
        Lit factor = gate_close_or(circuit, opened);
        if (factor != LIT_FALSE)
            AT(form, Summand, kept++) = (Summand){unknown, factor};
    }
    return g_array_set_size(form, kept);
}

// NULL unless `lit` has unknowns and is linear in them.
static GArray *form_of(Fold *fold, Lit lit) {
    uint32_t result = fold_node(fold, lit_node(lit));
    return result >= FIRST_FORM && (result & 1) == lit_negated(lit)
               ? ((Linearizer *)fold->context)->forms->pdata[(result - FIRST_FORM) / 2]
               : NULL;
}

static uint32_t linearize_node(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    Linearizer *linearizer = fold->context;
    Circuit *circuit = fold->circuit;
    bool is_unknown = node.kind == NODE_INPUT && node.step == UNKNOWN_STEP;
    uint32_t dependent = 0, factors = 0, disjuncts = 0;
    FOR_OPERANDS (operand, circuit, node) {
        dependent += fold_result(fold, lit_node(operand)) != HAS_NO_UNKNOWN;
        factors += form_of(fold, operand) != NULL;
        disjuncts += form_of(fold, lit_not(operand)) != NULL;
    }
    if (!is_unknown && dependent == 0)
        return HAS_NO_UNKNOWN;
    bool is_product = is_unknown || (dependent == 1 && factors == 1);
    if (node.kind == NODE_AT_MOST_ONE || (!is_product && disjuncts < dependent))
        return IS_NONLINEAR;
    uint32_t opened = gate_open(circuit);
    FOR_OPERANDS (operand, circuit, node) {
        if (fold_result(fold, lit_node(operand)) == HAS_NO_UNKNOWN)
            gate_add(circuit, operand);
    }
    Lit rest = gate_close_and(circuit, opened);
    GArray *form = pool_array(linearizer->pool, sizeof(Summand));
    if (is_unknown || !is_product)
        APPEND(form, Summand, is_unknown ? node.atom : NO_INDEX, lit_flip(rest, !is_unknown));
    FOR_OPERANDS (operand, circuit, node) {
        const GArray *part = form_of(fold, lit_flip(operand, !is_product));
        if (part)
            add_scaled(circuit, form, part, is_product ? rest : LIT_TRUE);
    }
    list_add(linearizer->forms, merged(circuit, form));
    return FIRST_FORM + 2 * (linearizer->forms->len - 1) + !is_product;
}

// The form of each side; NULL if one is not linear.
static GArray **linear_forms(Pool *pool, Circuit *circuit, const Lit *sides, uint32_t count) {
    Linearizer linearizer = {pool, circuit, pool_list(pool)};
    Fold *fold = fold_new(pool, circuit, linearize_node, &linearizer);
    GArray **rows = POOL_MANY(pool, GArray *, count);
    FOR_INDEX (i, count) {
        rows[i] = pool_array(pool, sizeof(Summand));
        if (form_of(fold, sides[i]))
            add_scaled(circuit, rows[i], form_of(fold, sides[i]), LIT_TRUE);
        else if (fold_result(fold, lit_node(sides[i])) == HAS_NO_UNKNOWN)
            APPEND(rows[i], Summand, NO_INDEX, sides[i]);
        else
            return NULL;
    }
    return rows;
}

// Each row loses the unknowns before its own, by substitution, and then its own: the least solution
// of `x = a & x | b` is b.
static bool eliminate(Circuit *circuit, GArray **rows, Lit *solution, uint32_t count,
                      uint64_t most_gates) {
    FOR_INDEX (i, count) {
        while (rows[i]->len > 0 && AT(rows[i], Summand, 0).unknown <= i) {
            Summand first = AT(rows[i], Summand, 0);
            g_array_remove_index(rows[i], 0);
            if (first.unknown < i)
                add_scaled(circuit, rows[i], rows[first.unknown], first.factor);
            merged(circuit, rows[i]);
            if (circuit_size(circuit) > most_gates)
                return false;
        }
    }
    for (uint32_t i = count; i-- > 0;) {
        uint32_t opened = gate_open(circuit);
        FOR_VALUE (Summand, summand, rows[i])
            gate_add(circuit, circuit_and(circuit, summand.factor,
                                          summand.unknown == NO_INDEX ? LIT_TRUE
                                                                      : solution[summand.unknown]));
        solution[i] = gate_close_or(circuit, opened);
    }
    return true;
}

static Lit approximated_input(void *values, Node input, Lit own) {
    return input.step == UNKNOWN_STEP ? ((const Lit *)values)[input.atom] : own;
}

static bool iterate(Pool *pool, Circuit *circuit, Lit *sides, uint32_t count, uint64_t most_gates) {
    Lit *values = POOL_MANY(pool, Lit, count);
    Fold *rewriter = rewriter_new(pool, circuit, approximated_input, values);
    bool has_changed = true;
    for (uint32_t round = 0; round < count && has_changed; round++) {
        has_changed = false;
        fold_reset(rewriter);
        g_autofree Lit *next = g_new(Lit, count);
        FOR_INDEX (i, count) {
            next[i] = fold_lit(rewriter, sides[i]);
            has_changed |= next[i] != values[i];
        }
        memcpy(values, next, count * sizeof(Lit));
        if (circuit_size(circuit) > most_gates)
            return false;
    }
    memcpy(sides, values, count * sizeof(Lit));
    return true;
}

bool circuit_least_fixpoint(Circuit *circuit, Lit *sides, uint32_t count, uint64_t most_gates) {
    g_autoptr(Pool) scratch = pool_new();
    GArray **rows = linear_forms(scratch, circuit, sides, count);
    return rows ? eliminate(circuit, rows, sides, count, most_gates)
                : iterate(scratch, circuit, sides, count, most_gates);
}
