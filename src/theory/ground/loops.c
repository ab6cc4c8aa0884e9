#include "theory/ground/loops.h"

#include "base/components.h"
#include "theory/circuit.h"

static Lit folded_input(void *context, Node input, Lit own) {
    const Theory *theory = context;
    if (!is_derivation_step(input.step))
        return theory_atom(theory, input.atom, input.step);
    return input.step == STEP_DERIVED && theory->ruled_out[input.atom] ? LIT_FALSE : own;
}

// How many atoms, from its own on, an input of a reduct depends on.
static uint32_t atoms_read(const Signature *signature, Node input) {
    if (input.kind != NODE_INPUT || !is_derivation_step(input.step))
        return 0;
    return input.step == STEP_DERIVED ? 1
                                      : constant_size(signature, atom_owner(signature, input.atom));
}

// The vertices are the atoms, then the nodes of the reducts, as `cone` numbers them.
static Components dependency_graph(Pool *scratch, Theory *theory, Fold *cone) {
    uint32_t atoms = atom_count(theory->signature);
    Fold *folder = rewriter_new(scratch, theory->circuit, folded_input, theory);
    GArray *edges = pool_array(scratch, sizeof(Edge));
    FOR_ELEMENT (Rule, rule, theory->rules) {
        if (!rule->reduct)
            continue;
        rule->reduct = rule->body == LIT_FALSE ? LIT_FALSE : fold_lit(folder, rule->reduct);
        edges_add(edges, rule->atom, atoms + fold_node(cone, lit_node(rule->reduct)));
    }
    FOR_INDEX (position, cone->visited->len) {
        Node node = circuit_node(theory->circuit, indices_at(cone->visited, position));
        FOR_OPERANDS (operand, theory->circuit, node)
            edges_add(edges, atoms + position, atoms + fold_result(cone, lit_node(operand)));
        FOR_INDEX (i, atoms_read(theory->signature, node))
            edges_add(edges, atoms + position, node.atom + i);
    }
    return components_find(scratch, atoms + cone->visited->len, edges);
}

// Reports a rule whose reduct is not monotone in the atoms of its own loop.
static void check_monotone(const Theory *theory, const Rule *rule, Components graph,
                           const Fold *all, Fold *seen) {
    uint32_t first = seen->visited->len;
    fold_node(seen, lit_node(rule->reduct));
    for (uint32_t i = first; i < seen->visited->len; i++) {
        uint32_t index = indices_at(seen->visited, i);
        Node node = circuit_node(theory->circuit, index);
        if (node.kind != NODE_INPUT || node.step != STEP_NONMONOTONE ||
            graph.component[atom_count(theory->signature) + fold_result(all, index)] !=
                graph.component[rule->atom])
            continue;
        report_error_with_hint(
            theory->diagnostics, rule->law->span,
            "put that part under 'not' or after 'ifcons' if it need only be true",
            "this law is recursive through '%s' in an implication, an equivalence, a count or an "
            "upper bound, which is not supported",
            constant_at(theory->signature, atom_owner(theory->signature, node.atom))->family->name);
    }
}

static void find_loops(Pool *pool, Theory *theory) {
    g_autoptr(Pool) scratch = pool_new();
    uint32_t atoms = atom_count(theory->signature);
    Fold *cone = cone_new(scratch, theory->circuit);
    Components graph = dependency_graph(scratch, theory, cone);
    Loop **by_component = POOL_MANY(scratch, Loop *, atoms + cone->visited->len);
    FOR_INDEX (atom, atoms) {
        Loop **loop = &by_component[graph.component[atom]];
        if (!graph.cyclic[atom])
            continue;
        if (!*loop)
            list_add(theory->loops,
                     *loop = POOL_INIT(pool, Loop, pool_array(pool, sizeof(uint32_t)),
                                       pool_array(pool, sizeof(uint32_t)), NULL));
        indices_add((*loop)->atoms, atom);
    }
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->atom != ATOM_FALSE && graph.cyclic[rule->atom])
            indices_add(by_component[graph.component[rule->atom]]->rules, i);
    }
    Fold *seen = cone_new(scratch, theory->circuit);
    FOR_EACH (Loop, loop, theory->loops) {
        fold_reset(seen);
        FOR_VALUE (uint32_t, index, loop->rules) {
            const Rule *rule = &AT(theory->rules, Rule, index);
            if (!rule->reduct ||
                graph.component[atoms + fold_result(cone, lit_node(rule->reduct))] !=
                    graph.component[rule->atom])
                continue;
            loop->law = loop->law ? loop->law : rule->law;
            check_monotone(theory, rule, graph, cone, seen);
        }
        g_assert(loop->law);
    }
}

static Kind atom_kind(const Theory *theory, uint32_t atom) {
    return constant_kind(theory->signature, atom_owner(theory->signature, atom));
}

// Restates the reducts of a loop with an unknown for each of its atoms that needs a derivation.
typedef struct {
    const Theory *theory;
    const Loop *loop;
    uint32_t head_step;
    uint32_t offset; // added to the steps of a rule
} Restating;

// A simple fluent needs no cause at step 0.
static bool is_given(const Restating *restating, uint32_t atom) {
    return restating->head_step == 0 && kind_is_simple(atom_kind(restating->theory, atom));
}

// The position of an atom among the unknowns; NO_INDEX if it need only be true.
static uint32_t unknown_of(const Restating *restating, uint32_t atom) {
    guint position = 0;
    return !is_given(restating, atom) &&
                   g_array_binary_search(restating->loop->atoms, &atom, compare_indices, &position)
               ? position
               : NO_INDEX;
}

static Lit restated_input(void *context, Node input, G_GNUC_UNUSED Lit own) {
    const Restating *restating = context;
    const Theory *theory = restating->theory;
    if (!is_derivation_step(input.step))
        return theory_atom(theory, input.atom, input.step + restating->offset);
    uint32_t opened = gate_open(theory->circuit);
    bool has_unknown = false;
    FOR_INDEX (i, atoms_read(theory->signature, input)) {
        uint32_t unknown = unknown_of(restating, input.atom + i);
        has_unknown |= unknown != NO_INDEX;
        gate_add(theory->circuit, unknown == NO_INDEX
                                      ? theory_atom(theory, input.atom + i, restating->head_step)
                                      : circuit_input(theory->circuit, unknown, UNKNOWN_STEP));
    }
    Lit some = gate_close_or(theory->circuit, opened);
    return input.step == STEP_DERIVED || (input.step == STEP_VALUED && has_unknown) ? some
                                                                                    : LIT_TRUE;
}

Lit loop_is_founded(const Theory *theory, const Loop *loop, Timing timing, RuleGuard *guard,
                    void *context) {
    g_autoptr(Pool) scratch = pool_new();
    Circuit *circuit = theory->circuit;
    uint32_t step = timing == TIMING_DYNAMIC;
    Restating restatings[] = {{theory, loop, step, step}, {theory, loop, step, 0}};
    Fold *rewriters[] = {rewriter_new(scratch, circuit, restated_input, &restatings[0]),
                         rewriter_new(scratch, circuit, restated_input, &restatings[1])};
    Lit *derived = POOL_MANY(scratch, Lit, loop->atoms->len);
    FOR_VALUE (uint32_t, index, loop->rules) {
        const Rule *rule = &AT(theory->rules, Rule, index);
        uint32_t unknown = unknown_of(restatings, rule->atom);
        if (unknown == NO_INDEX || rule_head_step(rule) > step)
            continue;
        Lit fires =
            fold_lit(rewriters[rule_head_step(rule)], rule->reduct ? rule->reduct : rule->body);
        if (rule->defeasible)
            fires = circuit_and(circuit, fires, theory_atom(theory, rule->atom, step));
        fires = guard ? circuit_and(circuit, fires, guard(context, rule)) : fires;
        derived[unknown] = circuit_or(circuit, derived[unknown], fires);
    }
    if (!circuit_least_fixpoint(circuit, derived, loop->atoms->len,
                                (uint64_t)theory->limits->of[LIMIT_GATES]))
        return NO_LIT;
    uint32_t opened = gate_open(circuit);
    FOR_INDEX (i, loop->atoms->len) {
        uint32_t atom = indices_at(loop->atoms, i);
        if (!is_given(restatings, atom))
            gate_add(circuit,
                     circuit_implies(circuit, theory_atom(theory, atom, step), derived[i]));
    }
    return gate_close_and(circuit, opened);
}

// The later state of a transition is a state, so only a loop through simple fluents needs a
// constraint on transitions.
static bool needs_constraint(const Theory *theory, const Loop *loop, Timing timing) {
    FOR_VALUE (uint32_t, atom, loop->atoms) {
        Kind kind = atom_kind(theory, atom);
        if (timing == (kind_is_action(kind)   ? TIMING_ACTION
                       : kind_is_simple(kind) ? TIMING_DYNAMIC
                                              : TIMING_STATIC))
            return true;
    }
    return false;
}

void ground_loops(Pool *pool, Theory *theory) {
    if (!theory_has_reducts(theory))
        return;
    unsigned errors = theory->diagnostics->errors;
    find_loops(pool, theory);
    FOR_EACH (const Loop, loop, theory->loops) {
        for (Timing timing = TIMING_STATIC; timing <= TIMING_DYNAMIC; timing++) {
            if (theory->diagnostics->errors > errors || !needs_constraint(theory, loop, timing))
                continue;
            Lit founded = loop_is_founded(theory, loop, timing, NULL, NULL);
            if (founded == NO_LIT) {
                report_limit(theory->diagnostics, theory->limits, LIMIT_GATES, loop->law->span,
                             "the recursion through this law, over %u atoms, takes too much",
                             loop->atoms->len);
                return;
            }
            Law *law = POOL_COPY(pool, loop->law);
            law->form = LAW_FOUNDEDNESS;
            law->timing = timing;
            theory_add_rule(theory, law, ATOM_FALSE, lit_not(founded), false);
        }
    }
}
