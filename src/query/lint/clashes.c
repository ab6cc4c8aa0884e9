// A clash leaves no state or no transition, so it cannot be seen in one. Here a constant may
// disobey its laws exactly where two of them disagree.
#include "query/explain.h"
#include "query/lint/disagreement.h"
#include "query/lint/lint.h"

typedef struct {
    Pool *pool;
    const Theory *theory;
    RuleEncoding *laid;
    uint32_t length;
    GPtrArray **rivals; // by constant: its strict rules
    Lit *excused;       // by constant
} Hunt;

static uint32_t clash_step(const Hunt *hunt, const Rule *rule) {
    return rule->law->timing == TIMING_ACTION ? 0 : hunt->length;
}

static Lit rule_switch(void *context, const Rule *rule, uint32_t step) {
    const Hunt *hunt = context;
    return rule->atom != ATOM_FALSE && step == clash_step(hunt, rule)
               ? lit_not(hunt->excused[atom_owner(hunt->theory->signature, rule->atom)])
               : LIT_TRUE;
}

static Lit cause_switch(void *context, uint32_t atom, uint32_t step) {
    (void)context;
    (void)atom;
    (void)step;
    return LIT_TRUE;
}

// Static laws alone are the business of length 0.
static void find_rivals(Hunt *hunt) {
    const Theory *theory = hunt->theory;
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        if (rule->defeasible || rule->atom == ATOM_FALSE ||
            (hunt->length == 0 && rule->law->timing != TIMING_STATIC))
            continue;
        uint32_t constant = atom_owner(theory->signature, rule->atom);
        Kind kind = constant_kind(theory->signature, constant);
        if (hunt->length > 0 && !kind_is_simple(kind) && !kind_is_action(kind))
            continue;
        if (!hunt->rivals[constant])
            hunt->rivals[constant] = pool_list(hunt->pool);
        list_add(hunt->rivals[constant], rule);
    }
}

static Lit body_of(const Hunt *hunt, const Rule *rule) {
    return rule_encoding_body(hunt->laid, rule, clash_step(hunt, rule));
}

// That rules with two different heads fire.
static Lit disagreement(const Hunt *hunt, const GPtrArray *rules) {
    g_autoptr(GArray) claims = ARRAY_OF(Claim);
    FOR_EACH (const Rule, rule, rules) {
        Claim claim = {rule->atom, body_of(hunt, rule)};
        g_array_append_val(claims, claim);
    }
    return disagreement_among(hunt->theory, claims);
}

// Lists the atoms that make `lit` what it is in the model.
static void justify(const Hunt *hunt, Lit lit, GString *example, GHashTable *seen) {
    const Signature *signature = hunt->theory->signature;
    g_autoptr(GArray) stack = indices_new();
    indices_add(stack, lit);
    while (stack->len > 0) {
        uint32_t index = lit_node(indices_at(stack, --stack->len));
        Node node = circuit_node(hunt->theory->circuit, index);
        bool holds = encoder_holds(hunt->laid->encoder, lit_of_node(index));
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(index)))
            continue;
        for (uint32_t i = node_operand_count(node); i-- > 0;) {
            Lit operand = circuit_operand(hunt->theory->circuit, node, i);
            if (node.kind == NODE_AND && !holds && encoder_holds(hunt->laid->encoder, operand))
                continue;
            indices_add(stack, operand);
            if (node.kind == NODE_AND && !holds)
                break;
        }
        bool two_valued = node.kind == NODE_INPUT &&
                          constant_size(signature, atom_owner(signature, node.atom)) == 2;
        if (node.kind != NODE_INPUT || (!holds && !two_valued))
            continue;
        g_string_append_printf(example, "%s%s", example->len ? ", " : "", node.step ? "then " : "");
        atom_print(signature, node.atom - !holds, example);
    }
}

static void report_clash(const Hunt *hunt, const Rule *first, const Rule *second) {
    if (span_is_in_library(first->law->span) && span_is_in_library(second->law->span))
        return;
    const Signature *signature = hunt->theory->signature;
    g_autoptr(GString) example = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    justify(hunt, body_of(hunt, first), example, seen);
    justify(hunt, body_of(hunt, second), example, seen);
    g_autofree char *one = atom_text(signature, first->atom);
    g_autofree char *other = atom_text(signature, second->atom);
    report_warning(hunt->theory->diagnostics, WARNING_CLASH, first->law->span,
                   "%s and %s can be caused at once, which leaves no %s; for example with %s", one,
                   other, hunt->length ? "transition" : "state",
                   example->len ? example->str : "any state");
    report_note(hunt->theory->diagnostics, second->law->span, "%s is caused here", other);
}

// Finds two rules that disagree in the model.
static bool find_pair(const Hunt *hunt, const GPtrArray *rules, const Rule **pair) {
    pair[0] = NULL;
    FOR_EACH (const Rule, rule, rules) {
        if (!encoder_holds(hunt->laid->encoder, body_of(hunt, rule)) ||
            (pair[0] && pair[0]->atom == rule->atom))
            continue;
        pair[pair[0] != NULL] = rule;
        if (pair[0] != rule)
            return true;
    }
    return false;
}

// Each pair of laws is reported once, so from now on they may not disagree on any constant.
static void forbid_pair(const Hunt *hunt, const Law *first, const Law *second) {
    Circuit *circuit = hunt->theory->circuit;
    FOR_INDEX (constant, constant_count(hunt->theory->signature)) {
        if (!hunt->rivals[constant])
            continue;
        g_autoptr(GPtrArray) rules = g_ptr_array_new();
        Lit fires[] = {LIT_FALSE, LIT_FALSE};
        FOR_EACH (const Rule, rule, hunt->rivals[constant]) {
            if (rule->law == first)
                fires[0] = circuit_or(circuit, fires[0], body_of(hunt, rule));
            if (rule->law == second)
                fires[1] = circuit_or(circuit, fires[1], body_of(hunt, rule));
            if (rule->law == first || rule->law == second)
                list_add(rules, rule);
        }
        if (rules->len > 0)
            encoder_require(hunt->laid->encoder, LIT_TRUE,
                            lit_not(circuit_and(circuit, circuit_and(circuit, fires[0], fires[1]),
                                                disagreement(hunt, rules))));
    }
}

static bool report_next(const Hunt *hunt, Work *work) {
    if (sat_solve(hunt->laid->encoder->sat, work) != OUTCOME_FOUND)
        return false;
    FOR_INDEX (constant, constant_count(hunt->theory->signature)) {
        const Rule *pair[2];
        if (!hunt->rivals[constant] || !find_pair(hunt, hunt->rivals[constant], pair))
            continue;
        if (hunt->length == 0 || pair[0]->law->timing != TIMING_STATIC ||
            pair[1]->law->timing != TIMING_STATIC)
            report_clash(hunt, pair[0], pair[1]);
        forbid_pair(hunt, pair[0]->law, pair[1]->law);
        return true;
    }
    return false;
}

void lint_clashes(Model *model, uint32_t length, Work *work) {
    const Theory *theory = model->theory;
    if (!diagnostics_want(theory->diagnostics, WARNING_CLASH))
        return;
    g_autoptr(Pool) pool = pool_new();
    uint32_t constants = constant_count(theory->signature);
    Hunt hunt = {pool,
                 theory,
                 rule_encoding_new(pool, theory, model->settings.solver, length),
                 length,
                 POOL_MANY(pool, GPtrArray *, constants),
                 POOL_MANY(pool, Lit, constants)};
    Encoder *encoder = hunt.laid->encoder;
    find_rivals(&hunt);
    g_autoptr(GArray) some = indices_new();
    FOR_INDEX (constant, constants) {
        if (hunt.rivals[constant])
            indices_add(some, hunt.excused[constant] =
                                  encode(encoder, disagreement(&hunt, hunt.rivals[constant])));
    }
    encoder_add_clause(encoder, some);
    rule_encoding_add_rules(hunt.laid, length,
                            &(Selectors){rule_switch, cause_switch, &hunt, NULL});
    while (diagnostics_want(theory->diagnostics, WARNING_CLASH) && report_next(&hunt, work)) {
    }
}
