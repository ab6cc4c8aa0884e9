// Grounds the laws in dependency order, so that what the static laws fix is known to the laws that
// read it.
#include "theory/ground/theory.h"

#include "base/components.h"
#include "theory/circuit.h"
#include "theory/ground/laws.h"
#include "theory/ground/probing.h"

#include <stdlib.h>

// Folding is only a saving, so a long recursive definition need not be followed to its end.
enum { MOST_SETTLING_ROUNDS = 64 };

Lit theory_input(const Theory *theory, uint32_t atom, uint32_t step) {
    const Constant *constant = constant_at(theory->signature, atom_owner(theory->signature, atom));
    uint32_t size = sort_size(constant->domain);
    if (size == 1)
        return LIT_TRUE;
    bool negated = size == 2 && atom == constant->first_atom;
    return lit_flip(circuit_input(theory->circuit, atom + negated,
                                  constant->family->kind == KIND_RIGID ? 0 : step),
                    negated);
}

Lit theory_atom(const Theory *theory, uint32_t atom, uint32_t step) {
    if (theory->ruled_out[atom])
        return LIT_FALSE;
    return theory->fixed[atom_owner(theory->signature, atom)] != NO_INDEX
               ? LIT_TRUE
               : theory_input(theory, atom, step);
}

void theory_add_rule(Theory *theory, const Law *law, uint32_t atom, Lit body, bool defeasible) {
    Rule rule = {law, atom, body, defeasible};
    if (body != LIT_FALSE)
        g_array_append_val(theory->rules, rule);
}

bool rule_is_exogeneity(const Theory *theory, const Rule *rule) {
    if (!rule->defeasible || rule->law->timing != TIMING_ACTION)
        return false;
    uint32_t constant = atom_owner(theory->signature, rule->atom);
    Kind kind = constant_kind(theory->signature, constant);
    bool exogenous = rule->law->form == LAW_DECLARED
                         ? kind == KIND_EXOGENOUS_ACTION
                         : rule->law->exogenous && kind != KIND_ATTRIBUTE;
    return exogenous && constant_null(theory->signature, constant) != NO_INDEX;
}

typedef struct {
    Theory *theory;
    LawGrounder *grounder;
    uint32_t *causes; // by atom: its rules that can still fire
    bool learnt;
} Settler;

static void fix(Settler *settler, uint32_t atom) {
    Theory *theory = settler->theory;
    uint32_t index = atom_owner(theory->signature, atom);
    const Constant *constant = constant_at(theory->signature, index);
    if (theory->fixed[index] != NO_INDEX)
        return;
    theory->fixed[index] = atom - constant->first_atom;
    FOR_INDEX (position, sort_size(constant->domain))
        theory->ruled_out[constant->first_atom + position] = position != theory->fixed[index];
    settler->learnt = true;
}

static void ground_static_law(Settler *settler, const Law *law) {
    Theory *theory = settler->theory;
    uint32_t first = theory->rules->len;
    ground_law(settler->grounder, law);
    for (uint32_t i = first; theory->folds && i < theory->rules->len; i++) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->atom == ATOM_FALSE)
            continue;
        settler->causes[rule->atom]++;
        if (rule->body == LIT_TRUE && !rule->defeasible)
            fix(settler, rule->atom);
    }
}

// An sdFluent or rigid constant can only have a value that some static law gives it.
static void rule_out_uncaused(Settler *settler, const Family *family) {
    Theory *theory = settler->theory;
    FOR_INDEX (i, kind_is_simple(family->kind) || kind_is_action(family->kind)
                      ? 0
                      : family->constants->len) {
        uint32_t index = indices_at(family->constants, i);
        const Constant *constant = constant_at(theory->signature, index);
        uint32_t possible = 0;
        uint32_t last = constant->first_atom;
        FOR_INDEX (position, theory->fixed[index] == NO_INDEX ? sort_size(constant->domain) : 0) {
            uint32_t atom = constant->first_atom + position;
            settler->learnt |= settler->causes[atom] == 0 && !theory->ruled_out[atom];
            theory->ruled_out[atom] = settler->causes[atom] == 0;
            possible += !theory->ruled_out[atom];
            last = theory->ruled_out[atom] ? last : atom;
        }
        // With no value possible any will do: completion then finds that there is no state.
        if (possible <= 1)
            fix(settler, last);
    }
}

static Lit refold_input(void *theory, Node input, Lit own) {
    (void)own;
    return theory_atom(theory, input.atom, input.step);
}

static void refold_rules(Settler *settler, uint32_t first) {
    Theory *theory = settler->theory;
    g_autoptr(Pool) scratch = pool_new();
    Fold *rewriter = rewriter_new(scratch, theory->circuit, refold_input, theory);
    for (uint32_t i = first; i < theory->rules->len; i++) {
        Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->body == LIT_FALSE || rule->atom == ATOM_FALSE)
            continue;
        rule->body = fold_lit(rewriter, rule->body);
        settler->causes[rule->atom] -= rule->body == LIT_FALSE;
        if (rule->body == LIT_TRUE && !rule->defeasible)
            fix(settler, rule->atom);
    }
}

// `members` are families, and after them laws, that depend on each other.
static void ground_group(Settler *settler, const uint32_t *members, uint32_t count) {
    Theory *theory = settler->theory;
    const GPtrArray *families = theory->signature->families;
    uint32_t first_rule = theory->rules->len;
    FOR_INDEX (i, count) {
        const Law *law = members[i] >= families->len
                             ? theory->description->laws->pdata[members[i] - families->len]
                             : NULL;
        if (law && law->timing == TIMING_STATIC)
            ground_static_law(settler, law);
    }
    FOR_INDEX (round, theory->folds ? MOST_SETTLING_ROUNDS : 0) {
        FOR_INDEX (i, count) {
            if (members[i] < families->len)
                rule_out_uncaused(settler, families->pdata[members[i]]);
        }
        if (count == 1 || (round > 0 && !settler->learnt))
            break;
        settler->learnt = false;
        refold_rules(settler, first_rule);
    }
}

static void ground_static_laws(Settler *settler, Pool *scratch) {
    const GPtrArray *laws = settler->theory->description->laws;
    uint32_t family_count = settler->theory->signature->families->len;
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
    Components groups = components_find(scratch, total, edges);
    for (uint32_t start = 0, end = 0; start < total; start = end) {
        end = components_end(groups, start, total);
        qsort(groups.order + start, end - start, sizeof(uint32_t), compare_indices);
        ground_group(settler, groups.order + start, end - start);
    }
}

Theory *theory_ground(Pool *pool, const Description *description, Diagnostics *diagnostics,
                      const Limits *limits, bool folds) {
    Signature *signature = description->signature;
    Theory *theory = POOL_NEW(pool, Theory);
    *theory = (Theory){.pool = pool,
                       .description = description,
                       .signature = signature,
                       .diagnostics = diagnostics,
                       .limits = limits,
                       .circuit = circuit_new(pool),
                       .rules = pool_array(pool, sizeof(Rule)),
                       .folds = folds,
                       .fixed = POOL_MANY(pool, uint32_t, constant_count(signature)),
                       .ruled_out = POOL_MANY(pool, bool, atom_count(signature)),
                       .instances = POOL_MANY(pool, uint64_t, description->laws->len),
                       .contributes = POOL_MANY(pool, Lit, description->laws->len),
                       .overflows = POOL_MANY(pool, Lit, description->laws->len),
                       .clamps = pool_array(pool, sizeof(Rule))};
    FOR_INDEX (constant, constant_count(signature))
        theory->fixed[constant] = constant_size(signature, constant) == 1 ? 0 : NO_INDEX;
    unsigned errors = diagnostics->errors;
    g_autoptr(Pool) scratch = pool_new();
    Settler settler = {theory, law_grounder_new(scratch, theory),
                       POOL_MANY(scratch, uint32_t, atom_count(signature)), false};
    ground_static_laws(&settler, scratch);
    uint32_t static_rules = theory->rules->len;
    FOR_EACH (const Law, law, description->laws) {
        if (law_constrains_only_actions(law))
            ground_law(settler.grounder, law);
    }
    if (folds)
        probe_failed_literals(theory, static_rules);
    FOR_EACH (const Law, law, description->laws) {
        if (law->timing != TIMING_STATIC && !law_constrains_only_actions(law))
            ground_law(settler.grounder, law);
    }
    ground_sums(settler.grounder);
    if (folds)
        warn_of_outside_sort(settler.grounder);
    return diagnostics->errors > errors ? NULL : theory;
}
