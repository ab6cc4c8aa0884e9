// Finds clashes: two laws that cause different values of one constant at once. A clash leaves no
// state or transition, so the theory has no model that shows it. The search is therefore in a
// relaxed theory, where a constant's rules are switched off exactly when two of them disagree.
#include "query/lint/checks.h"

typedef struct {
    Pool *pool;
    const Theory *theory;
    RuleEncoding *encoding;
    uint32_t length;
    GPtrArray **strict_rules; // by constant; NULL if it has none
    Lit *relaxed; // by constant: the solver's literal for "its rules disagree"; NO_LIT until it is
                  // needed
} ClashSearch;

static uint32_t clash_step(const ClashSearch *search, const Rule *rule) {
    return rule->law->timing == TIMING_ACTION ? 0 : search->length;
}

// Length 0 takes the static laws; length 1 the laws of simple fluents and of actions.
static void collect_strict_rules(ClashSearch *search) {
    const Theory *theory = search->theory;
    FOR_ELEMENT (const Rule, rule, theory->rules) {
        if (rule->defeasible || rule->atom == ATOM_FALSE ||
            (search->length == 0 && rule->law->timing != TIMING_STATIC))
            continue;
        uint32_t constant = atom_owner(theory->signature, rule->atom);
        Kind kind = constant_kind(theory->signature, constant);
        if (search->length > 0 && !kind_is_simple(kind) && !kind_is_action(kind))
            continue;
        if (!search->strict_rules[constant])
            search->strict_rules[constant] = pool_list(search->pool);
        list_add(search->strict_rules[constant], rule);
    }
}

static Lit body_of(const ClashSearch *search, const Rule *rule) {
    return rule_encoding_body(search->encoding, rule, clash_step(search, rule));
}

// The condition that rules with two different heads fire.
static Lit disagreement(const ClashSearch *search, const GPtrArray *rules) {
    g_autoptr(GArray) ground_rules = ARRAY_OF(GroundRule);
    FOR_EACH (const Rule, rule, rules) {
        APPEND(ground_rules, GroundRule, rule->atom, body_of(search, rule));
    }
    return disagreement_among(search->theory, ground_rules);
}

static Lit relaxed_of(const ClashSearch *search, uint32_t constant) {
    const GPtrArray *rules = search->strict_rules[constant];
    if (search->relaxed[constant] == NO_LIT)
        search->relaxed[constant] =
            rules ? encode(search->encoding->encoder, disagreement(search, rules)) : LIT_FALSE;
    return search->relaxed[constant];
}

static Lit rule_selector(void *context, const Rule *rule, uint32_t step) {
    const ClashSearch *search = context;
    return rule->atom != ATOM_FALSE && step == clash_step(search, rule)
               ? lit_not(relaxed_of(search, atom_owner(search->theory->signature, rule->atom)))
               : LIT_TRUE;
}

static ClashSearch search_new(Pool *pool, const Model *model, uint32_t length) {
    uint32_t constants = constant_count(model->theory->signature);
    ClashSearch search = {pool,
                          model->theory,
                          rule_encoding_new(pool, model->theory, model->settings.solver, length),
                          length,
                          POOL_MANY(pool, GPtrArray *, constants),
                          POOL_MANY(pool, Lit, constants)};
    FOR_INDEX (constant, constants)
        search.relaxed[constant] = NO_LIT;
    collect_strict_rules(&search);
    return search;
}

// Lists the atoms that make `lit` what it is in the model.
static void justify(const ClashSearch *search, Lit lit, GString *example, GHashTable *seen) {
    const Signature *signature = search->theory->signature;
    g_autoptr(GArray) stack = indices_new();
    indices_add(stack, lit);
    while (stack->len > 0) {
        uint32_t index = lit_node(indices_at(stack, --stack->len));
        Node node = circuit_node(search->theory->circuit, index);
        bool holds = encoder_holds(search->encoding->encoder, lit_of_node(index));
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(index)))
            continue;
        for (uint32_t i = node_operand_count(node); i-- > 0;) {
            Lit operand = circuit_operand(search->theory->circuit, node, i);
            if (node.kind == NODE_AND && !holds &&
                encoder_holds(search->encoding->encoder, operand))
                continue;
            indices_add(stack, operand);
            if (node.kind == NODE_AND && !holds)
                break;
        }
        if (node.kind != NODE_INPUT ||
            (!holds && constant_size(signature, atom_owner(signature, node.atom)) != 2))
            continue;
        g_string_append_printf(example, "%s%s", example->len ? ", " : "", node.step ? "then " : "");
        atom_print(signature, node.atom - !holds, example);
    }
}

static void report_clash(const ClashSearch *search, const Rule *first, const Rule *second) {
    g_assert(first->atom != second->atom);
    if (span_is_in_library(first->law->span) && span_is_in_library(second->law->span))
        return;
    const Signature *signature = search->theory->signature;
    g_autoptr(GString) example = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    justify(search, body_of(search, first), example, seen);
    justify(search, body_of(search, second), example, seen);
    g_autofree char *one = atom_text(signature, first->atom);
    g_autofree char *other = atom_text(signature, second->atom);
    report_warning(search->theory->diagnostics, WARNING_CLASH, first->law->span,
                   "%s and %s can be caused at once, which leaves no %s; for example with %s", one,
                   other, search->length ? "transition" : "state",
                   example->len ? example->str : "any state");
    report_note(search->theory->diagnostics, second->law->span, "%s is caused here", other);
}

// Finds two rules that disagree in the model.
static bool find_pair(const ClashSearch *search, const GPtrArray *rules, const Rule **pair) {
    pair[0] = NULL;
    FOR_EACH (const Rule, rule, rules) {
        if (!encoder_holds(search->encoding->encoder, body_of(search, rule)))
            continue;
        pair[0] = pair[0] ? pair[0] : rule;
        pair[1] = rule;
        if (pair[0]->atom != rule->atom)
            return true;
    }
    return false;
}

// Adds a blocking constraint, so that each pair of laws is reported once for all constants.
static void forbid_pair(const ClashSearch *search, const Law *first, const Law *second) {
    Circuit *circuit = search->theory->circuit;
    FOR_INDEX (constant, constant_count(search->theory->signature)) {
        if (!search->strict_rules[constant])
            continue;
        g_autoptr(GPtrArray) rules = g_ptr_array_new();
        Lit fires[] = {LIT_FALSE, LIT_FALSE};
        FOR_EACH (const Rule, rule, search->strict_rules[constant]) {
            if (rule->law == first)
                fires[0] = circuit_or(circuit, fires[0], body_of(search, rule));
            if (rule->law == second)
                fires[1] = circuit_or(circuit, fires[1], body_of(search, rule));
            if (rule->law == first || rule->law == second)
                list_add(rules, rule);
        }
        if (rules->len > 0)
            encoder_require(search->encoding->encoder, LIT_TRUE,
                            lit_not(circuit_and(circuit, circuit_and(circuit, fires[0], fires[1]),
                                                disagreement(search, rules))));
    }
}

static bool report_next(const ClashSearch *search, Work *work) {
    if (sat_solve(search->encoding->encoder->sat, work) != OUTCOME_FOUND)
        return false;
    FOR_INDEX (constant, constant_count(search->theory->signature)) {
        const Rule *pair[2];
        if (!search->strict_rules[constant] ||
            !find_pair(search, search->strict_rules[constant], pair))
            continue;
        if (search->length == 0 || pair[0]->law->timing != TIMING_STATIC ||
            pair[1]->law->timing != TIMING_STATIC)
            report_clash(search, pair[0], pair[1]);
        forbid_pair(search, pair[0]->law, pair[1]->law);
        return true;
    }
    return false;
}

// Any two atoms of one constant have an image under the symmetry in which both are representative.
static bool is_representative(const Signature *signature, const Symmetry *symmetry, uint32_t atom) {
    uint32_t index = atom_owner(signature, atom);
    const Constant *constant = constant_at(signature, index);
    Ground ground = ground_at(signature, index);
    uint32_t arity = ground.family->arity;
    FOR_INDEX (place, arity + 1) {
        Value value = place < arity ? ground.arguments[place]
                                    : sort_member(constant->domain, atom - constant->first_atom);
        const Sort *orbit = symmetry_orbit(symmetry, ground.family, place, value);
        if (orbit && sort_position(orbit, value) > place + (place == arity))
            return false;
    }
    return true;
}

// By constant: whether `lits` read its next value, or the rules for that of another such do.
static const bool *next_values_read(const ClashSearch *search, const GArray *lits) {
    const Theory *theory = search->theory;
    bool *is_read = POOL_MANY(search->pool, bool, constant_count(theory->signature));
    Fold *cone = cone_new(search->pool, theory->circuit);
    FOR_VALUE (Lit, lit, lits)
        fold_node(cone, lit_node(lit));
    for (uint32_t seen = 0; seen < cone->visited->len;) {
        for (; seen < cone->visited->len; seen++) {
            Node node = circuit_node(theory->circuit, indices_at(cone->visited, seen));
            if (node.kind == NODE_INPUT && node.step == 1)
                is_read[atom_owner(theory->signature, node.atom)] = true;
        }
        FOR_ELEMENT (const Rule, rule, theory->rules) {
            if (rule->atom != ATOM_FALSE && is_read[atom_owner(theory->signature, rule->atom)])
                fold_node(cone, lit_node(body_of(search, rule)));
        }
    }
    return is_read;
}

// Most descriptions have no clash. That is far easier to show for one constant of each orbit at a
// time, and without the rest of the next state.
static bool may_have_clash(const Model *model, const Symmetry *symmetry, uint32_t length,
                           Work *work) {
    g_autoptr(Pool) pool = pool_new();
    ClashSearch search = search_new(pool, model, length);
    const Signature *signature = model->theory->signature;
    GArray *disagreements = pool_array(pool, sizeof(Lit));
    bool is_reduced = false;
    FOR_INDEX (constant, constant_count(signature)) {
        if (!search.strict_rules[constant])
            continue;
        g_autoptr(GPtrArray) rules = g_ptr_array_new();
        FOR_EACH (const Rule, rule, search.strict_rules[constant]) {
            if (is_representative(signature, symmetry, rule->atom))
                list_add(rules, rule);
        }
        is_reduced |= rules->len < search.strict_rules[constant]->len;
        indices_add(disagreements, disagreement(&search, rules));
    }
    if (!is_reduced)
        return true;
    rule_encoding_add_rules(search.encoding, length,
                            &(Selectors){rule_selector, .context = &search,
                                         .is_kept = next_values_read(&search, disagreements)});
    FOR_VALUE (Lit, lit, disagreements) {
        if (lit != LIT_FALSE && encoder_solve(search.encoding->encoder, lit, work) != OUTCOME_NONE)
            return true;
    }
    return false;
}

void lint_clashes(Model *model, const Symmetry *symmetry, uint32_t length, Work *work) {
    g_assert(length <= 1);
    const Theory *theory = model->theory;
    if (!diagnostics_want(theory->diagnostics, WARNING_CLASH) ||
        !may_have_clash(model, symmetry, length, work))
        return;
    g_autoptr(Pool) pool = pool_new();
    ClashSearch search = search_new(pool, model, length);
    g_autoptr(GArray) some = indices_new();
    FOR_INDEX (constant, constant_count(theory->signature)) {
        if (search.strict_rules[constant])
            indices_add(some, relaxed_of(&search, constant));
    }
    rule_encoding_add_rules(search.encoding, length,
                            &(Selectors){rule_selector, .context = &search});
    encoder_add_clause(search.encoding->encoder, some);
    while (diagnostics_want(theory->diagnostics, WARNING_CLASH) && report_next(&search, work)) {
    }
}
