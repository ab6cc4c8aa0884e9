// Tseitin's encoding, with one exception: a required gate that has a single use gets no variable.
// It is distributed into clauses, so `a | (b & c)` gives `a | b` and `a | c`.
#include "theory/solver.h"

#include "theory/solver/tuning.h"

void encoder_add_clause(Encoder *encoder, const GArray *lits) {
    sat_clause(encoder->sat, (const Lit *)lits->data, lits->len);
}

static void add_literal(Encoder *encoder, Lit lit) {
    REFILL(encoder->clause, &encoder->clause_room, Lit, lit);
}

// What follows from a variable's being true.
typedef struct {
    uint32_t group; // the others of this group are false; 0: it has none
    Lit implied;    // LIT_FALSE: nothing
} Facts;

static Facts facts_of(const Encoder *encoder, Lit lit) {
    return !lit_negated(lit) && lit_node(lit) < encoder->facts->len
               ? AT(encoder->facts, Facts, lit_node(lit))
               : (Facts){0};
}

static Facts *facts_to_set(Encoder *encoder, Lit variable) {
    g_assert(!lit_negated(variable));
    if (lit_node(variable) >= encoder->facts->len)
        g_array_set_size(encoder->facts, lit_node(variable) + 1);
    return &AT(encoder->facts, Facts, lit_node(variable));
}

// Drops from a short conjunction what another of its literals implies. Returns how many are left,
// or NO_INDEX if two exclude each other.
static uint32_t shorten(const Encoder *encoder, Lit *lits, uint32_t count) {
    for (uint32_t i = 0; i < count && count <= MOST_SHORTENED; i++) {
        Lit premise = lits[i];
        Facts facts = facts_of(encoder, premise);
        if (!facts.group && !facts.implied)
            continue;
        FOR_INDEX (j, count) {
            bool is_rival = facts.group && lit_node(lits[j]) != lit_node(premise) &&
                            facts_of(encoder, lit_of_node(lit_node(lits[j]))).group == facts.group;
            if (is_rival && !lit_negated(lits[j]))
                return NO_INDEX;
            if (is_rival || (facts.implied && lits[j] == facts.implied))
                lits[j] = LIT_TRUE;
        }
    }
    uint32_t kept = 0;
    FOR_INDEX (i, count) {
        if (lits[i] == LIT_FALSE)
            return NO_INDEX;
        if (lits[i] != LIT_TRUE)
            lits[kept++] = lits[i];
    }
    return kept;
}

// A clause denies a conjunction.
static void add_shortened_clause(Encoder *encoder, const GArray *clause) {
    if (clause->len > MOST_SHORTENED) {
        encoder_add_clause(encoder, clause);
        return;
    }
    Lit lits[MOST_SHORTENED];
    FOR_INDEX (i, clause->len)
        lits[i] = lit_not(indices_at(clause, i));
    uint32_t count = shorten(encoder, lits, clause->len);
    if (count == NO_INDEX)
        return;
    FOR_INDEX (i, count)
        lits[i] ^= 1;
    sat_clause(encoder->sat, lits, count);
}

static void define_and(Sat *sat, Lit gate, GArray *operands) {
    FOR_INDEX (i, operands->len) {
        SAT_CLAUSE(sat, lit_not(gate), indices_at(operands, i));
        AT(operands, Lit, i) ^= 1;
    }
    indices_add(operands, gate);
    sat_clause(sat, (const Lit *)operands->data, operands->len);
}

static Lit new_and(Sat *sat, Lit left, Lit right) {
    Lit gate = sat_variable(sat);
    SAT_CLAUSE(sat, lit_not(gate), left);
    SAT_CLAUSE(sat, lit_not(gate), right);
    SAT_CLAUSE(sat, gate, lit_not(left), lit_not(right));
    return gate;
}

// Replaces each operand by the condition that it and an earlier one are not both true. Their
// conjunction is the at-most-one gate.
static void reduce_at_most_one(Sat *sat, GArray *operands) {
    Lit none_yet = LIT_TRUE;
    FOR_INDEX (i, operands->len) {
        Lit operand = indices_at(operands, i);
        AT(operands, Lit, i) = lit_not(new_and(sat, lit_not(none_yet), operand));
        none_yet = new_and(sat, none_yet, lit_not(operand));
    }
}

static uint32_t encode_node(Fold *fold, G_GNUC_UNUSED uint32_t index, Node node) {
    Encoder *encoder = fold->context;
    if (node.kind == NODE_FALSE)
        return LIT_FALSE;
    if (node.kind == NODE_INPUT)
        return sat_variable(encoder->sat);
    GArray *operands = encoder->operands;
    operands->len = 0;
    FOR_OPERANDS (operand, encoder->circuit, node)
        REFILL(operands, &encoder->operand_room, Lit, encode(encoder, operand));
    if (node.kind == NODE_AT_MOST_ONE)
        reduce_at_most_one(encoder->sat, operands);
    uint32_t count = shorten(encoder, (Lit *)operands->data, operands->len);
    if (count == NO_INDEX || count <= 1)
        return count == 1 ? indices_at(operands, 0) : lit_flip(LIT_TRUE, count == NO_INDEX);
    operands->len = count;
    Lit gate = sat_variable(encoder->sat);
    define_and(encoder->sat, gate, operands);
    return gate;
}

Encoder *encoder_new(Pool *pool, Circuit *circuit, Solver solver) {
    Encoder *encoder = POOL_NEW(pool, Encoder);
    *encoder = (Encoder){sat_new(pool, solver),
                         circuit,
                         fold_new(pool, circuit, encode_node, encoder),
                         cone_new(pool, circuit),
                         pool_array(pool, sizeof(Lit)),
                         pool_array(pool, sizeof(Lit)),
                         pool_adopt_array(pool, g_array_new(FALSE, TRUE, sizeof(Facts))),
                         0,
                         0,
                         0};
    return encoder;
}

// Chen's product encoding ("A new SAT encoding of the at-most-one constraint", 2010): the literals
// form a grid, with at most one row and at most one column in use.
static void add_at_most_one(Sat *sat, Lit guard, const Lit *lits, uint32_t count) {
    if (count <= MOST_PAIRWISE) {
        FOR_INDEX (i, count) {
            FOR_INDEX (j, i)
                SAT_CLAUSE(sat, lit_not(guard), lit_not(lits[i]), lit_not(lits[j]));
        }
        return;
    }
    uint32_t columns = 1;
    while (columns * columns < count)
        columns++;
    uint32_t rows = (count + columns - 1) / columns;
    g_autofree Lit *lines = g_new(Lit, rows + columns);
    FOR_INDEX (i, rows + columns)
        lines[i] = sat_variable(sat);
    FOR_INDEX (i, count) {
        SAT_CLAUSE(sat, lit_not(lits[i]), lines[i / columns]);
        SAT_CLAUSE(sat, lit_not(lits[i]), lines[rows + i % columns]);
    }
    add_at_most_one(sat, guard, lines, rows);
    add_at_most_one(sat, guard, lines + rows, columns);
}

void encoder_require_one(Encoder *encoder, const GArray *lits) {
    g_autofree Lit *encoded = g_new(Lit, lits->len);
    FOR_INDEX (i, lits->len)
        encoded[i] = encode(encoder, indices_at(lits, i));
    sat_clause(encoder->sat, encoded, lits->len);
    add_at_most_one(encoder->sat, LIT_TRUE, encoded, lits->len);
    encoder->groups++;
    FOR_INDEX (i, lits->len) {
        if (!lit_negated(encoded[i]) && !lit_is_constant(encoded[i]))
            facts_to_set(encoder, encoded[i])->group = encoder->groups;
    }
}

void encoder_require_implication(Encoder *encoder, Lit premise, Lit consequence) {
    SAT_CLAUSE(encoder->sat, lit_not(premise), consequence);
    if (!lit_negated(premise) && !lit_is_constant(premise) &&
        lit_node(premise) != lit_node(consequence))
        facts_to_set(encoder, premise)->implied = consequence;
}

// Sets `uses` to 1, or to 2 for more, for each conjunction under `roots` that has no variable yet.
static void count_uses(Encoder *encoder, const GArray *roots) {
    g_autoptr(GArray) stack = g_array_copy((GArray *)roots);
    fold_reset(encoder->uses);
    while (stack->len > 0) {
        uint32_t index = lit_node(indices_at(stack, --stack->len));
        Node node = circuit_node(encoder->circuit, index);
        if (node.kind != NODE_AND || fold_result(encoder->gates, index) != NO_INDEX)
            continue;
        uint32_t uses = fold_result(encoder->uses, index);
        if (uses != 2)
            fold_set(encoder->uses, index, uses == NO_INDEX ? 1 : 2);
        if (uses != NO_INDEX)
            continue;
        FOR_OPERANDS (operand, encoder->circuit, node)
            indices_add(stack, operand);
    }
}

static bool has_one_use(const Encoder *encoder, Lit lit) {
    return fold_result(encoder->uses, lit_node(lit)) == 1;
}

// Adds the disjuncts of `lit` to the clause, except for one conjunction, which is returned in
// `distributed`.
static void add_disjuncts(Encoder *encoder, Lit lit, uint32_t depth, Lit *distributed) {
    Node node = circuit_node(encoder->circuit, lit_node(lit));
    bool opens = depth < DEEPEST_DISTRIBUTION && node.kind == NODE_AND &&
                 (depth == 0 || has_one_use(encoder, lit));
    if (opens && lit_negated(lit)) {
        FOR_OPERANDS (operand, encoder->circuit, node)
            add_disjuncts(encoder, lit_not(operand), depth + 1, distributed);
    } else if (opens && *distributed == NO_LIT) {
        *distributed = lit;
    } else {
        add_literal(encoder, encode(encoder, lit));
    }
}

// Adds clauses for the disjunction of `encoder->clause` and `lit`.
static void finish_clause(Encoder *encoder, Lit lit, uint32_t depth) {
    uint32_t prefix = encoder->clause->len;
    Lit distributed = NO_LIT;
    add_disjuncts(encoder, lit, depth, &distributed);
    if (distributed != NO_LIT && encoder->clause->len <= LONGEST_SHARED_PREFIX + 1) {
        Node node = circuit_node(encoder->circuit, lit_node(distributed));
        FOR_OPERANDS (operand, encoder->circuit, node)
            finish_clause(encoder, operand, depth + 1);
    } else {
        if (distributed != NO_LIT)
            add_literal(encoder, encode(encoder, distributed));
        add_shortened_clause(encoder, encoder->clause);
    }
    encoder->clause->len = prefix;
}

void encoder_require(Encoder *encoder, Lit guard, Lit lit) {
    g_assert(guard != NO_LIT && lit != NO_LIT);
    g_autoptr(GArray) conjuncts = circuit_conjuncts(encoder->circuit, lit);
    count_uses(encoder, conjuncts);
    FOR_VALUE (Lit, conjunct, conjuncts) {
        Node node = circuit_node(encoder->circuit, lit_node(conjunct));
        encoder->clause->len = 0;
        if (node.kind == NODE_AT_MOST_ONE && !lit_negated(conjunct)) {
            FOR_OPERANDS (operand, encoder->circuit, node)
                add_literal(encoder, encode(encoder, operand));
            add_at_most_one(encoder->sat, guard, (const Lit *)encoder->clause->data, node.count);
        } else {
            add_literal(encoder, lit_not(guard));
            finish_clause(encoder, conjunct, 0);
        }
    }
}

bool encoder_holds(Encoder *encoder, Lit lit) {
    uint32_t encoded = fold_result(encoder->gates, lit_node(lit));
    return encoded == NO_INDEX ? lit_negated(lit)
                               : sat_holds(encoder->sat, lit_flip(encoded, lit_negated(lit)));
}
