// Grounds the laws in dependency order, with constant propagation. Static laws come first, one
// strongly connected component at a time, so that a value they fix (an entry in a table of
// distances, say) is folded into every law that reads it. Constraints on actions follow and are
// probed. The other laws come last.
#include "theory/ground.h"

#include "base/components.h"
#include "theory/ground/laws.h"
#include "theory/ground/tuning.h"

#include <stdlib.h>

typedef struct {
    Theory *theory;
    LawGrounder *grounder;
    uint32_t *causes; // by atom: how many of its static rules have a body that is not false
    bool changed;     // an atom was decided in this round
} Propagator;

static void fix(Propagator *propagator, uint32_t atom) {
    Theory *theory = propagator->theory;
    uint32_t index = atom_owner(theory->signature, atom);
    const Constant *constant = constant_at(theory->signature, index);
    if (theory->fixed[index] != NO_INDEX)
        return;
    theory->fixed[index] = atom - constant->first_atom;
    FOR_INDEX (position, sort_size(constant->domain))
        theory->ruled_out[constant->first_atom + position] = position != theory->fixed[index];
    propagator->changed = true;
}

static void ground_static_law(Propagator *propagator, const Law *law) {
    Theory *theory = propagator->theory;
    uint32_t first = theory->rules->len;
    ground_law(propagator->grounder, law);
    if (!theory->folds)
        return;
    for (uint32_t i = first; i < theory->rules->len; i++) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->atom == ATOM_FALSE)
            continue;
        propagator->causes[rule->atom]++;
        if (rule->body == LIT_TRUE && !rule->defeasible)
            fix(propagator, rule->atom);
    }
}

// An sdFluent or rigid constant can only have a value that some static law gives it.
static void rule_out_uncaused(Propagator *propagator, const Family *family) {
    Theory *theory = propagator->theory;
    if (kind_is_simple(family->kind) || kind_is_action(family->kind))
        return;
    FOR_VALUE (uint32_t, index, family->constants) {
        if (theory->fixed[index] != NO_INDEX)
            continue;
        const Constant *constant = constant_at(theory->signature, index);
        uint32_t possible = 0;
        uint32_t last = constant->first_atom;
        FOR_INDEX (position, sort_size(constant->domain)) {
            uint32_t atom = constant->first_atom + position;
            propagator->changed |= propagator->causes[atom] == 0 && !theory->ruled_out[atom];
            theory->ruled_out[atom] = propagator->causes[atom] == 0;
            possible += !theory->ruled_out[atom];
            last = theory->ruled_out[atom] ? last : atom;
        }
        // With no value possible any will do: completion then finds that there is no state.
        if (possible <= 1)
            fix(propagator, last);
    }
}

static Lit refold_input(void *theory, Node input, G_GNUC_UNUSED Lit own) {
    return theory_atom(theory, input.atom, input.step);
}

static void refold_rules(Propagator *propagator, uint32_t first) {
    Theory *theory = propagator->theory;
    g_autoptr(Pool) scratch = pool_new();
    Fold *rewriter = rewriter_new(scratch, theory->circuit, refold_input, theory);
    for (uint32_t i = first; i < theory->rules->len; i++) {
        Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->body == LIT_FALSE || rule->atom == ATOM_FALSE)
            continue;
        rule->body = fold_lit(rewriter, rule->body);
        propagator->causes[rule->atom] -= rule->body == LIT_FALSE;
        if (rule->body == LIT_TRUE && !rule->defeasible)
            fix(propagator, rule->atom);
    }
}

// Grounds one component of the dependency graph, and propagates constants in it to a fixpoint. A
// member is the index of a family, or that of a law plus the number of families.
static void ground_component(Propagator *propagator, const uint32_t *members, uint32_t count) {
    Theory *theory = propagator->theory;
    const GPtrArray *families = theory->signature->families;
    uint32_t first_rule = theory->rules->len;
    FOR_INDEX (i, count) {
        const Law *law = members[i] >= families->len
                             ? theory->description->laws->pdata[members[i] - families->len]
                             : NULL;
        if (law && law->timing == TIMING_STATIC)
            ground_static_law(propagator, law);
    }
    if (!theory->folds)
        return;
    FOR_INDEX (round, MOST_PROPAGATION_ROUNDS) {
        FOR_INDEX (i, count) {
            if (members[i] < families->len)
                rule_out_uncaused(propagator, families->pdata[members[i]]);
        }
        if (count == 1 || (round > 0 && !propagator->changed))
            break;
        propagator->changed = false;
        refold_rules(propagator, first_rule);
    }
}

static void ground_static_laws(Propagator *propagator, Pool *scratch) {
    const GPtrArray *laws = propagator->theory->description->laws;
    uint32_t family_count = propagator->theory->signature->families->len;
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_EACH (const Law, law, laws) {
        if (law->timing != TIMING_STATIC)
            continue;
        g_autoptr(GPtrArray) caused = g_ptr_array_new();
        g_autoptr(GPtrArray) read = g_ptr_array_new();
        law_add_head_families(law, caused);
        law_add_body_families(law, read);
        FOR_EACH (const Family, family, caused)
            edges_add(edges, family->index, family_count + law->index);
        FOR_EACH (const Family, family, read)
            edges_add(edges, family_count + law->index, family->index);
    }
    uint32_t total = family_count + laws->len;
    Components components = components_find(scratch, total, edges);
    for (uint32_t start = 0, end = 0; start < total; start = end) {
        end = components_end(components, start, total);
        qsort(components.order + start, end - start, sizeof(uint32_t), compare_indices);
        ground_component(propagator, components.order + start, end - start);
    }
}

Theory *theory_ground(Pool *pool, const Description *description, Diagnostics *diagnostics,
                      const Limits *limits, bool folds) {
    Signature *signature = description->signature;
    Theory *theory =
        POOL_INIT(pool, Theory, .description = description, .signature = signature,
                  .diagnostics = diagnostics, .limits = limits, .circuit = circuit_new(pool),
                  .rules = pool_array(pool, sizeof(Rule)), .loops = pool_list(pool), .folds = folds,
                  .fixed = POOL_MANY(pool, uint32_t, constant_count(signature)),
                  .ruled_out = POOL_MANY(pool, bool, atom_count(signature)),
                  .instances = POOL_MANY(pool, uint64_t, description->laws->len),
                  .contributes = POOL_MANY(pool, Lit, description->laws->len),
                  .overflows = POOL_MANY(pool, Lit, description->laws->len),
                  .increments = pool_array(pool, sizeof(Increment)),
                  .clamps = pool_array(pool, sizeof(Rule)));
    FOR_INDEX (constant, constant_count(signature))
        theory->fixed[constant] = constant_size(signature, constant) == 1 ? 0 : NO_INDEX;
    unsigned errors = diagnostics->errors;
    g_autoptr(Pool) scratch = pool_new();
    Propagator propagator = {theory, law_grounder_new(scratch, theory),
                             POOL_MANY(scratch, uint32_t, atom_count(signature)), false};
    ground_static_laws(&propagator, scratch);
    uint32_t static_rules = theory->rules->len;
    FOR_EACH (const Law, law, description->laws) {
        if (law_constrains_only_actions(law))
            ground_law(propagator.grounder, law);
    }
    if (folds)
        probe_failed_literals(theory, static_rules);
    FOR_EACH (const Law, law, description->laws) {
        if (law->timing != TIMING_STATIC && !law_constrains_only_actions(law))
            ground_law(propagator.grounder, law);
    }
    ground_sums(propagator.grounder);
    if (folds)
        warn_of_outside_sort(propagator.grounder);
    if (diagnostics->errors == errors)
        ground_loops(pool, theory);
    return diagnostics->errors > errors ? NULL : theory;
}
