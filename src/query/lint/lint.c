#include "query/lint/lint.h"

#include "engine/sat.h"
#include "query/explain.h"
#include "query/sanity.h"

enum { MOST_NAMED = 8, MOST_EXPLAINED = 2, SMALLEST_BATCH = 64, EASY_WORK_PER_GATE = 20 };

typedef struct {
    Pool *pool;
    Model *model;
    const Description *description;
    const Signature *signature;
    Diagnostics *diagnostics;
    Fold *translator;
    Work work;
    GHashTable *stuck; // the families of actions that are never executable
} Linter;

static Outcome solve_for(Linter *linter, Encoder *encoder, Lit lit) {
    sat_assume(encoder->sat, encode(encoder, lit));
    return sat_solve(encoder->sat, &linter->work);
}

// With a bounded effort.
static bool holds_easily(Linter *linter, Encoder *encoder) {
    Work work = {.allowance = EASY_WORK_PER_GATE * (uint64_t)circuit_size(encoder->circuit)};
    Outcome outcome = sat_solve(encoder->sat, &work);
    work_spend(&linter->work, work.spent);
    return outcome == OUTCOME_FOUND;
}

static Lit first_disjunct(const Circuit *circuit, Lit lit) {
    while (lit_negated(lit) && circuit_node(circuit, lit_node(lit)).kind == NODE_AND)
        lit = lit_not(circuit_operand(circuit, circuit_node(circuit, lit_node(lit)), 0));
    return lit;
}

// One instance of a law leaves the solver far less to guess than all of them do, so that is tried
// first. Once the work has run out, all passes for possible, so that no warning is false.
static bool is_possible(Linter *linter, Encoder *encoder, Lit lit) {
    if (linter->work.stopped)
        return true;
    Lit instance = first_disjunct(encoder->circuit, lit);
    if (instance != lit) {
        sat_assume(encoder->sat, encode(encoder, instance));
        if (holds_easily(linter, encoder))
            return true;
    }
    return solve_for(linter, encoder, lit) != OUTCOME_NONE;
}

// Replaces each of `lits` that is possible by true. A call of the solver costs as much as the whole
// description, so many are first tried together.
static void find_possible(Linter *linter, Encoder *encoder, Lit *lits, uint32_t count) {
    if (count < SMALLEST_BATCH || linter->work.stopped) {
        FOR_INDEX (i, count) {
            if (!lit_is_constant(lits[i]) && is_possible(linter, encoder, lits[i]))
                lits[i] = LIT_TRUE;
        }
        return;
    }
    FOR_INDEX (i, count) {
        if (!lit_is_constant(lits[i]))
            sat_assume(encoder->sat, encode(encoder, lits[i]));
    }
    if (!holds_easily(linter, encoder)) {
        find_possible(linter, encoder, lits, count / 2);
        find_possible(linter, encoder, lits + count / 2, count - count / 2);
        return;
    }
    FOR_INDEX (i, count)
        lits[i] = lits[i] == LIT_FALSE ? LIT_FALSE : LIT_TRUE;
}

static void note_conflict(Linter *linter, const Conflict *conflict) {
    FOR_INDEX (i, conflict ? conflict->parts->len : 0) {
        ConflictPart part = AT(conflict->parts, ConflictPart, i);
        if (part.span.source)
            report_note(linter->diagnostics, part.span, "%s",
                        part.kind == CONFLICT_NO_CAUSE ? part.text
                                                       : "this is part of the conflict");
    }
}

static void warn_of_conflict(Linter *linter, Warning warning, const char *message, uint32_t length,
                             bool from_initial) {
    if (!diagnostics_want(linter->diagnostics, warning))
        return;
    Question *question = question_new(linter->pool, QUESTION_QUERY, "", NO_SPAN);
    question->from_initial = from_initial;
    const Conflict *conflict =
        conflict_of_question(inquiry_new(linter->pool, linter->model), question, length);
    uint32_t count = conflict ? conflict->parts->len : 0;
    report_warning(linter->diagnostics, warning,
                   count ? AT(conflict->parts, ConflictPart, 0).span : NO_SPAN, "%s", message);
    note_conflict(linter, conflict);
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
        if (g_hash_table_contains(linter->stuck, family))
            return true;
    }
    return false;
}

static bool is_constraint(const Law *law) {
    return !(law->head->reads & READS_CONSTANT);
}

// The laws of one sort that never fire. A constraint never does, by design; it is dead if its body
// contradicts itself, so its `encoder` knows no laws.
static void mark_dead(Linter *linter, Encoder *encoder, const GPtrArray *laws, bool constraints,
                      const Lit *fires, bool *dead) {
    g_autoptr(GArray) lits = indices_new();
    FOR_EACH (const Law, law, laws) {
        if (is_constraint(law) == constraints)
            indices_add(lits, constraints ? fires[law->index]
                                          : fold_lit(linter->translator, fires[law->index]));
    }
    find_possible(linter, encoder, (Lit *)lits->data, lits->len);
    uint32_t next = 0;
    FOR_EACH (const Law, law, laws) {
        if (is_constraint(law) == constraints)
            dead[law->index] = indices_at(lits, next++) != LIT_TRUE;
    }
}

static void check_laws(Linter *linter, Unrolling *unrolling, bool static_ones) {
    if (!diagnostics_want(linter->diagnostics, WARNING_DEAD_LAW))
        return;
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *laws = pool_list(scratch);
    FOR_EACH (const Law, law, linter->description->laws) {
        if (!law->implied && !span_is_in_library(law->span) && law->form != LAW_NOCONCURRENCY &&
            (law->timing == TIMING_STATIC) == static_ones && !reads_stuck_action(linter, law))
            list_add(laws, law);
    }
    const Lit *fires = firing_conditions(scratch, linter->model->theory);
    bool *dead = POOL_MANY(scratch, bool, linter->description->laws->len);
    RuleEncoding *bare =
        rule_encoding_new(scratch, linter->model->theory, linter->model->settings.solver, 1);
    mark_dead(linter, bare->encoder, laws, true, fires, dead);
    mark_dead(linter, unrolling->encoder, laws, false, fires, dead);
    const Lit *unfolded_fires = NULL;
    FOR_EACH (const Law, law, laws) {
        if (!dead[law->index])
            continue;
        // One that the fixed constants satisfy has done its job.
        if (is_constraint(law) && fires[law->index] == LIT_FALSE) {
            if (model_unfolded(linter->model)->folds)
                continue;
            unfolded_fires = unfolded_fires
                                 ? unfolded_fires
                                 : firing_conditions(scratch, model_unfolded(linter->model));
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
        uint32_t rest = constant_null(theory->signature, index);
        uint32_t first = constant_at(theory->signature, index)->first_atom;
        gate_add(theory->circuit,
                 rest == NO_INDEX ? LIT_TRUE : lit_not(theory_atom(theory, first + rest, 0)));
    }
    return gate_close_or(theory->circuit, opened);
}

static bool blames_user(const Conflict *conflict) {
    for (uint32_t i = 0; conflict && i < conflict->parts->len; i++) {
        Span span = AT(conflict->parts, ConflictPart, i).span;
        if (span.source && !span_is_in_library(span))
            return true;
    }
    return false;
}

// The user's own `:- initially`, if there is one.
static Span place_of_initially(const GPtrArray *initially) {
    FOR_EACH (const Condition, condition, initially) {
        if (!span_is_in_library(condition->span))
            return condition->span;
    }
    return ((const Condition *)initially->pdata[0])->span;
}

static void check_actions(Linter *linter, Unrolling *unrolling) {
    if (!diagnostics_want(linter->diagnostics, WARNING_NEVER_EXECUTABLE))
        return;
    const GPtrArray *families = linter->signature->families;
    Lit *occurs = POOL_MANY(linter->pool, Lit, families->len);
    FOR_EACH (const Family, family, families)
        occurs[family->index] =
            kind_is_proper_action(family->kind) && family->constants->len > 0
                ? fold_lit(linter->translator, occurrence(linter->model->theory, family))
                : LIT_TRUE;
    find_possible(linter, unrolling->encoder, occurs, families->len);
    uint32_t reported = 0;
    FOR_EACH (const Family, family, families) {
        if (occurs[family->index] == LIT_TRUE)
            continue;
        g_hash_table_add(linter->stuck, (Family *)family);
        // Where many are stuck, one slip is usually behind them all.
        const Conflict *conflict = NULL;
        if (reported < MOST_EXPLAINED || span_is_in_library(family->span)) {
            Premise premise = {NO_SPAN, family->name,
                               occurrence(model_unfolded(linter->model), family)};
            g_autoptr(GArray) premises = g_array_append_val(ARRAY_OF(Premise), premise);
            conflict = conflict_find(linter->pool, linter->model, 1, premises, NULL);
        }
        if (span_is_in_library(family->span) && !blames_user(conflict))
            continue;
        reported++;
        report_warning(linter->diagnostics, WARNING_NEVER_EXECUTABLE, family->span,
                       "the action '%s' is never executable", family->name);
        note_conflict(linter, conflict);
    }
}

// Each further initial state that is found differs from the first in a variable not yet named.
static void check_initial_states(Linter *linter, Unrolling *states) {
    const System *system = linter->model->system;
    Outcome some = solve_for(linter, states->encoder, system->initial);
    if (some == OUTCOME_NONE)
        warn_of_conflict(linter, WARNING_NO_STATE, "there is no initial state", 0, true);
    if (some != OUTCOME_FOUND)
        return;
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
        if (solve_for(linter, states->encoder,
                      circuit_and(system->circuit, system->initial,
                                  gate_close_or(system->circuit, opened))) != OUTCOME_FOUND)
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
                       place_of_initially(linter->description->initially),
                       "the initial state is left open: no value is settled for %s", names->str);
}

static void check_behaviour(Linter *linter) {
    Model *model = linter->model;
    Unrolling *unrolling = unrolling_new(linter->pool, model->system, model->settings.solver);
    if (!is_possible(linter, unrolling->encoder, LIT_TRUE)) {
        warn_of_conflict(linter, WARNING_NO_STATE, "the description has no state", 0, false);
        return;
    }
    if (linter->description->initially->len > 0)
        check_initial_states(linter, unrolling);
    check_laws(linter, unrolling, true);
    lint_clashes(model, 0, &linter->work);
    lint_clashes(model, 1, &linter->work);
    unrolling_extend(unrolling);
    if (!is_possible(linter, unrolling->encoder, LIT_TRUE)) {
        warn_of_conflict(linter, WARNING_NO_TRANSITION, "the description has no transition", 1,
                         false);
        return;
    }
    check_actions(linter, unrolling);
    check_laws(linter, unrolling, false);
}

const Result *lint(Pool *pool, Model *model) {
    const Theory *theory = model->theory;
    Linter linter = {pool,
                     model,
                     theory->description,
                     theory->signature,
                     theory->diagnostics,
                     translator_new(pool, model->system),
                     work_allowed(theory->limits),
                     pool_table(pool, NULL, NULL)};
    lint_constants(theory->description, theory->diagnostics);
    lint_formulas(inquiry_new(pool, model));
    check_behaviour(&linter);
    if (linter.work.stopped)
        report_limit(theory->diagnostics, theory->limits, LIMIT_WORK, NO_SPAN,
                     "not all the checks could be finished");
    Question *reachable = question_new(pool, QUESTION_INVARIANT, "", NO_SPAN);
    reachable->from_initial = true;
    Result *result = result_new(pool, reachable);
    result->longest = UNBOUNDED;
    lint_ranges(inquiry_new(pool, model), result);
    return result;
}
