// Finds unused and uncaused constants, from the syntax alone.
#include "query/lint/checks.h"

static void add_pattern_families(const Signature *signature, const GArray *steps, GPtrArray *read) {
    FOR_VALUE (PatternStep, step, steps) {
        const Expr *action = step.action;
        if (action->kind == EXPR_ANY)
            continue;
        Bindings bindings = {0};
        g_autoptr(GArray) candidates = pattern_candidates(signature, action, &bindings);
        FOR_VALUE (uint32_t, index, candidates) {
            const Constant *candidate = constant_at(signature, index);
            bindings.bound = 0;
            if (expr_match(signature, action, candidate->name, &bindings)) {
                list_add(read, candidate->family);
                break;
            }
        }
    }
}

// A simple fluent in `initially` is being given its first value, which does not count as a read.
static void add_fixed_families(const Expr *formula, GPtrArray *read) {
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    expr_add_families(formula, mentioned);
    FOR_EACH (const Family, family, mentioned) {
        if (!kind_is_simple(family->kind))
            list_add(read, family);
    }
}

static GPtrArray *families_read(Pool *pool, const Description *description) {
    GPtrArray *read = pool_list(pool);
    FOR_EACH (const Law, law, description->laws)
        law_add_body_families(law, read);
    FOR_EACH (const Condition, condition, description->initially)
        add_fixed_families(condition->formula, read);
    FOR_EACH (const FairnessDirective, fairness, description->fairness) {
        expr_add_families(fairness->premise, read);
        expr_add_families(fairness->response, read);
    }
    FOR_EACH (const Question, question, description->questions) {
        FOR_EACH (const Condition, condition, question->conditions)
            expr_add_families(condition->formula, read);
        if (question->claim)
            expr_add_families(question->claim, read);
    }
    FOR_EACH (const Monitor, monitor, description->monitors) {
        expr_add_families(monitor->formula, read);
        expr_add_families(monitor->context, read);
        if (monitor->ends[0]) {
            expr_add_families(monitor->ends[0], read);
            expr_add_families(monitor->ends[1], read);
        }
        const EventPattern *patterns[] = {monitor->after, monitor->expected, monitor->broken_by};
        FOR_INDEX (i, G_N_ELEMENTS(patterns)) {
            if (patterns[i])
                add_pattern_families(description->signature, patterns[i]->steps, read);
        }
        add_pattern_families(description->signature, monitor->on_violation, read);
        add_pattern_families(description->signature, monitor->on_broken, read);
    }
    return read;
}

void lint_constants(const Description *description, Diagnostics *diagnostics) {
    g_autoptr(Pool) pool = pool_new();
    const Signature *signature = description->signature;
    const GPtrArray *read_families = families_read(pool, description);
    bool *read = POOL_MANY(pool, bool, signature->families->len);
    FOR_EACH (const Family, family, read_families)
        read[family->index] = true;
    const bool *caused = families_caused(pool, description);
    FOR_INDEX (index, constant_count(signature)) {
        const Constant *constant = constant_at(signature, index);
        if (constant->action != NO_INDEX && read[constant->family->index])
            read[constant_at(signature, constant->action)->family->index] = true;
    }
    FOR_EACH (const Family, family, signature->families) {
        if (family->is_label || family->is_knowledge || family->constants->len == 0 ||
            span_is_in_library(family->span))
            continue;
        bool is_caused = caused[family->index];
        bool is_shown = false;
        FOR_VALUE (uint32_t, index, family->constants)
            is_shown |= description->display.shown[index];
        bool needs_cause = family->kind != KIND_EXOGENOUS_ACTION &&
                           family->kind != KIND_ATTRIBUTE && sort_size(family->domain) > 1;
        if (!read[family->index] && (!is_caused || !is_shown))
            report_warning(diagnostics, WARNING_UNUSED, family->span,
                           is_caused ? "nothing reads or shows '%s'"
                                     : "no law causes or reads '%s'",
                           family->name);
        else if (needs_cause && !is_caused)
            report_warning(diagnostics, WARNING_NEVER_CAUSED, family->span, "no law causes '%s'",
                           family->name);
    }
}
