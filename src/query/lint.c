#include "query/lint.h"

#include "engine/unrolling.h"
#include "front/match.h"
#include "front/monitor.h"
#include "query/conflict.h"
#include "query/switches.h"

enum { MOST_NAMED = 8, MOST_EXPLAINED = 2 };

typedef struct {
    Pool *pool;
    Model *model;
    const Description *description;
    const Signature *signature;
    Diagnostics *diagnostics;
    Fold *translator;
    Work work;
    GPtrArray *stuck; // the families of actions that are never executable
} Linter;

static bool is_possible(Linter *linter, Encoder *encoder, Lit lit) {
    sat_assume(encoder->sat, encode(encoder, lit));
    return sat_solve(encoder->sat, &linter->work) != OUTCOME_NONE;
}

static void note_culprits(Linter *linter, const Conflict *conflict) {
    FOR_INDEX (i, conflict ? conflict->culprits->len : 0) {
        Culprit culprit = AT(conflict->culprits, Culprit, i);
        if (culprit.span.source)
            report_note(linter->diagnostics, culprit.span, "%s",
                        culprit.kind == CULPRIT_NO_CAUSE ? culprit.text
                                                         : "this is part of the conflict");
    }
}

static void warn_of_conflict(Linter *linter, Warning warning, const char *message, uint32_t length,
                             bool from_initial) {
    if (linter->diagnostics->allowed[warning])
        return;
    Question *question = question_new(linter->pool, QUESTION_QUERY, "", NO_SPAN);
    question->from_initial = from_initial;
    const Conflict *conflict =
        conflict_of_question(inquiry_new(linter->pool, linter->model), question, length);
    uint32_t count = conflict ? conflict->culprits->len : 0;
    report_warning(linter->diagnostics, warning,
                   count ? AT(conflict->culprits, Culprit, 0).span : NO_SPAN, "%s", message);
    note_culprits(linter, conflict);
}

static void add_pattern_families(const Linter *linter, const GArray *steps, GPtrArray *read) {
    FOR_INDEX (i, steps ? steps->len : 0) {
        FOR_INDEX (constant, constant_count(linter->signature)) {
            Bindings bindings = {0};
            const Constant *candidate = constant_at(linter->signature, constant);
            if (!expr_match(linter->signature, AT(steps, PatternStep, i).action, candidate->name,
                            &bindings) ||
                AT(steps, PatternStep, i).action->kind == EXPR_ANY)
                continue;
            list_add(read, candidate->family);
            break;
        }
    }
}

// Giving a simple fluent its first value is no use of it.
static void add_fixed_families(const Expr *formula, GPtrArray *read) {
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    expr_add_families(formula, mentioned);
    FOR_EACH (const Family, family, mentioned) {
        if (!kind_is_simple(family->kind))
            list_add(read, family);
    }
}

static GPtrArray *families_read(const Linter *linter) {
    const Description *description = linter->description;
    GPtrArray *read = pool_list(linter->pool);
    FOR_EACH (const Law, law, description->laws)
        law_add_body_families(law, read);
    FOR_EACH (const Condition, condition, description->initially)
        add_fixed_families(condition->formula, read);
    FOR_EACH (const Condition, condition, description->fairness)
        expr_add_families(condition->formula, read);
    FOR_EACH (const Question, question, description->questions) {
        FOR_EACH (const Condition, condition, question->conditions)
            expr_add_families(condition->formula, read);
        if (question->claim)
            expr_add_families(question->claim, read);
    }
    FOR_EACH (const Monitor, monitor, description->monitors) {
        expr_add_families(monitor->formula, read);
        expr_add_families(monitor->context, read);
        const EventPattern *patterns[] = {monitor->after, monitor->expected, monitor->broken_by};
        FOR_INDEX (i, G_N_ELEMENTS(patterns))
            add_pattern_families(linter, patterns[i] ? patterns[i]->steps : NULL, read);
        add_pattern_families(linter, monitor->on_violation, read);
        add_pattern_families(linter, monitor->on_broken, read);
    }
    return read;
}

static void check_constants(Linter *linter) {
    GPtrArray *read = families_read(linter);
    GPtrArray *caused = pool_list(linter->pool);
    FOR_EACH (const Law, law, linter->description->laws) {
        if (law->form != LAW_DECLARED)
            law_add_head_families(law, caused);
    }
    FOR_INDEX (index, constant_count(linter->signature)) {
        const Constant *constant = constant_at(linter->signature, index);
        if (constant->action != NO_INDEX && g_ptr_array_find(read, constant->family, NULL))
            list_add(read, constant_at(linter->signature, constant->action)->family);
    }
    FOR_EACH (const Family, family, linter->signature->families) {
        if (family->is_label || family->is_knowledge || family->constants->len == 0)
            continue;
        bool is_caused = g_ptr_array_find(caused, family, NULL);
        bool is_shown = false;
        FOR_INDEX (i, family->constants->len)
            is_shown |= linter->description->display.shown[indices_at(family->constants, i)];
        bool needs_cause = family->kind != KIND_EXOGENOUS_ACTION &&
                           family->kind != KIND_ATTRIBUTE && sort_size(family->domain) > 1;
        if (!g_ptr_array_find(read, family, NULL) && (!is_caused || !is_shown))
            report_warning(linter->diagnostics, WARNING_UNUSED, family->span,
                           is_caused ? "nothing reads or shows '%s'"
                                     : "no law causes or reads '%s'",
                           family->name);
        else if (needs_cause && !is_caused)
            report_warning(linter->diagnostics, WARNING_NEVER_CAUSED, family->span,
                           "no law causes '%s'", family->name);
    }
}

// By law: that one of its rules fires, over atoms.
static Lit *firing_conditions(Pool *pool, const Theory *theory) {
    Lit *fires = POOL_MANY(pool, Lit, theory->description->laws->len);
    FOR_EACH (const Law, law, theory->description->laws)
        fires[law->index] = theory->contributes[law->index];
    FOR_INDEX (i, theory->rules->len) {
        const Rule *rule = &AT(theory->rules, Rule, i);
        Lit head =
            rule->defeasible ? theory_atom(theory, rule->atom, rule_head_step(rule)) : LIT_TRUE;
        fires[rule->law->index] = circuit_or(theory->circuit, fires[rule->law->index],
                                             circuit_and(theory->circuit, rule->body, head));
    }
    return fires;
}

// Such a law is dead only as a consequence of what has been reported.
static bool reads_stuck_action(const Linter *linter, const Law *law) {
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    law_add_body_families(law, read);
    FOR_EACH (const Family, family, read) {
        if (g_ptr_array_find(linter->stuck, family, NULL))
            return true;
    }
    return false;
}

// A constraint never fires, by design; it is dead if its body contradicts itself.
static void check_laws(Linter *linter, Unrolling *unrolling, bool static_ones) {
    const Lit *fires = firing_conditions(linter->pool, linter->model->theory);
    Laid *bare = laid_new(linter->pool, linter->model->theory, linter->model->settings.solver, 1);
    const Lit *unfolded_fires = NULL;
    FOR_EACH (const Law, law, linter->description->laws) {
        if (law->implied || law->form == LAW_NOCONCURRENCY ||
            (law->timing == TIMING_STATIC) != static_ones || reads_stuck_action(linter, law))
            continue;
        bool is_constraint = !(law->head->reads & READS_CONSTANT);
        if (is_constraint ? is_possible(linter, bare->encoder, fires[law->index])
                          : is_possible(linter, unrolling->encoder,
                                        fold_lit(linter->translator, fires[law->index])))
            continue;
        // One that the fixed constants satisfy has done its job.
        if (is_constraint && fires[law->index] == LIT_FALSE) {
            if (model_unfolded(linter->model)->folds)
                continue;
            unfolded_fires = unfolded_fires
                                 ? unfolded_fires
                                 : firing_conditions(linter->pool, model_unfolded(linter->model));
            if (unfolded_fires[law->index] != LIT_FALSE)
                continue;
        }
        report_warning(linter->diagnostics, WARNING_DEAD_LAW, law->span,
                       "this law can never fire: no %s meets its conditions",
                       static_ones ? "state" : "transition");
    }
}

// That one of the family's actions occurs, over the atoms of `theory`.
static Lit occurrence(const Theory *theory, const Family *family) {
    uint32_t opened = gate_open(theory->circuit);
    FOR_INDEX (i, family->constants->len) {
        uint32_t index = indices_at(family->constants, i);
        uint32_t rest = constant_rest(theory->signature, index);
        uint32_t first = constant_at(theory->signature, index)->first_atom;
        gate_add(theory->circuit,
                 rest == NO_INDEX ? LIT_TRUE : lit_not(theory_atom(theory, first + rest, 0)));
    }
    return gate_close_or(theory->circuit, opened);
}

static void check_actions(Linter *linter, Unrolling *unrolling) {
    if (linter->diagnostics->allowed[WARNING_NEVER_EXECUTABLE])
        return;
    FOR_EACH (const Family, family, linter->signature->families) {
        if (!kind_is_deed(family->kind) || family->constants->len == 0 ||
            is_possible(linter, unrolling->encoder,
                        fold_lit(linter->translator, occurrence(linter->model->theory, family))))
            continue;
        list_add(linter->stuck, family);
        report_warning(linter->diagnostics, WARNING_NEVER_EXECUTABLE, family->span,
                       "the action '%s' is never executable", family->name);
        // Where many are stuck, one slip is usually behind them all.
        if (linter->stuck->len > MOST_EXPLAINED)
            continue;
        g_autoptr(GArray) premises = ARRAY_OF(Premise);
        Premise premise = {NO_SPAN, family->name,
                           occurrence(model_unfolded(linter->model), family)};
        g_array_append_val(premises, premise);
        note_culprits(linter, conflict_find(linter->pool, linter->model, 1, premises, NULL));
    }
}

// Each further initial state that is found differs from the first in a variable not yet named.
static void check_initial_states(Linter *linter, Unrolling *states) {
    const System *system = linter->model->system;
    if (!is_possible(linter, states->encoder, system->initial)) {
        warn_of_conflict(linter, WARNING_NO_STATE, "there is no initial state", 0, true);
        return;
    }
    const Trace *first = unrolling_trace(states, linter->pool);
    bool *open = POOL_MANY(linter->pool, bool, system->variables->len);
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t count = 0; count <= MOST_NAMED;) {
        uint32_t opened = gate_open(system->circuit);
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (!open[i] && variable.lifetime != PER_EVENT)
                gate_add(system->circuit, lit_not(var_lit(system, variable,
                                                          first->positions[variable.constant], 0)));
        }
        if (!is_possible(linter, states->encoder,
                         circuit_and(system->circuit, system->initial,
                                     gate_close_or(system->circuit, opened))))
            break;
        FOR_INDEX (i, system->variables->len) {
            Var variable = system_variable(system, i);
            if (open[i] || variable.lifetime == PER_EVENT ||
                unrolling_position(states, variable, 0) == first->positions[variable.constant])
                continue;
            open[i] = true;
            g_autofree char *name = constant_text(linter->signature, variable.constant);
            if (++count <= MOST_NAMED + 1)
                g_string_append_printf(names, "%s%s", count > 1 ? ", " : "",
                                       count > MOST_NAMED ? "..." : name);
        }
    }
    if (names->len > 0)
        report_warning(linter->diagnostics, WARNING_OPEN_INITIAL_STATE,
                       ((const Condition *)linter->description->initially->pdata[0])->span,
                       "the initial state is left open: no value is settled for %s", names->str);
}

void lint(Model *model) {
    g_autoptr(Pool) pool = pool_new();
    const Theory *theory = model->theory;
    Linter linter = {pool,
                     model,
                     theory->description,
                     theory->signature,
                     theory->diagnostics,
                     translator_new(pool, model->system),
                     UNLIMITED_WORK,
                     pool_list(pool)};
    check_constants(&linter);
    Unrolling *unrolling = unrolling_new(pool, model->system, model->settings.solver);
    if (!is_possible(&linter, unrolling->encoder, LIT_TRUE)) {
        warn_of_conflict(&linter, WARNING_NO_STATE, "the description has no state", 0, false);
        return;
    }
    if (theory->description->initially->len > 0)
        check_initial_states(&linter, unrolling);
    check_laws(&linter, unrolling, true);
    lint_clashes(model, 0);
    lint_clashes(model, 1);
    unrolling_extend(unrolling);
    if (!is_possible(&linter, unrolling->encoder, LIT_TRUE)) {
        warn_of_conflict(&linter, WARNING_NO_TRANSITION, "the description has no transition", 1,
                         false);
        return;
    }
    check_actions(&linter, unrolling);
    check_laws(&linter, unrolling, false);
}
