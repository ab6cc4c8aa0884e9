// Finds a positive loop of C+ laws that can support itself. The laws are ground again as if they
// were of BC+, and a solver looks for a model of the completion that is not stable.
#include "query/lint/checks.h"

enum { MOST_SHOWN = 12 };

// The theory in which every `if` part must be derived; NULL if that changes nothing, or is too
// large.
static Theory *stable_theory(Pool *pool, const Theory *theory) {
    Description *description = POOL_COPY(pool, theory->description);
    description->laws = pool_list(pool);
    bool has_recursion = false;
    FOR_EACH (const Law, law, theory->description->laws) {
        has_recursion |= law->recursive_families && !law->is_stable;
        laws_add(description->laws, pool, *law)->is_stable = true;
    }
    if (!has_recursion)
        return NULL;
    Diagnostics suspended = diagnostics_suspend(theory->diagnostics);
    Theory *stable = theory_ground(pool, description, theory->diagnostics, theory->limits, true);
    diagnostics_resume(theory->diagnostics, &suspended);
    return stable && stable->loops->len > 0 ? stable : NULL;
}

static void append_step(GString *out, const Signature *signature, const Trace *trace, uint32_t step,
                        bool of_actions) {
    uint32_t shown = 0;
    FOR_INDEX (constant, constant_count(signature)) {
        uint32_t position = trace_step(trace, step)[constant];
        if (kind_is_action(constant_kind(signature, constant)) != of_actions ||
            (of_actions && position == constant_null(signature, constant)) || shown++ > MOST_SHOWN)
            continue;
        g_string_append(out, shown > 1 ? ", " : "");
        if (shown > MOST_SHOWN)
            g_string_append(out, "...");
        else
            atom_print(signature, constant_atom(signature, constant, position), out);
    }
    g_string_append(out, shown ? "" : "nothing");
}

static void report_loop(const System *system, const Law *law, Trace *trace) {
    const Signature *signature = system->theory->signature;
    g_autoptr(GString) example = g_string_new("the state ");
    system_complete_trace(system, trace);
    append_step(example, signature, trace, trace->length * (law->timing == TIMING_DYNAMIC), false);
    if (law->timing != TIMING_STATIC)
        append_step(
            g_string_append(example, law->timing == TIMING_DYNAMIC ? ", after " : ", with "),
            signature, trace, 0, true);
    if (law->timing == TIMING_DYNAMIC)
        append_step(g_string_append(example, " in "), signature, trace, 0, false);
    report_warning(
        system->theory->diagnostics, WARNING_POSITIVE_LOOP, law->span,
        "a loop through this law can support itself, as in %s; under '--language bc+' it "
        "cannot",
        example->str);
}

void lint_positive_loops(Model *model, Work *work) {
    if (!diagnostics_want(model->theory->diagnostics, WARNING_POSITIVE_LOOP))
        return;
    g_autoptr(Pool) pool = pool_new();
    Theory *theory = stable_theory(pool, model->theory);
    if (!theory)
        return;
    const GPtrArray *laws = model->theory->description->laws;
    GArray *all = theory->rules;
    GArray *suspects = pool_array(pool, sizeof(Rule));
    theory->rules = pool_array(pool, sizeof(Rule));
    FOR_VALUE (Rule, rule, all) {
        bool is_added = rule.law->form == LAW_FOUNDEDNESS &&
                        !((const Law *)laws->pdata[rule.law->index])->is_stable;
        g_array_append_val(is_added ? suspects : theory->rules, rule);
    }
    const System *system = suspects->len > 0 ? system_new(pool, theory, false) : NULL;
    if (!system)
        return;
    Fold *translator = translator_new(pool, system);
    Unrolling *unrolling = unrolling_new(pool, system, model->settings.solver);
    bool *is_reported = POOL_MANY(pool, bool, laws->len);
    FOR_INDEX (length, 2) {
        if (length > 0)
            unrolling_extend(unrolling);
        FOR_VALUE (Rule, rule, suspects) {
            if ((rule.law->timing != TIMING_STATIC) != length || is_reported[rule.law->index] ||
                span_is_in_library(rule.law->span) || work->stopped ||
                encoder_solve(unrolling->encoder, fold_lit(translator, rule.body), work) !=
                    OUTCOME_FOUND)
                continue;
            is_reported[rule.law->index] = true;
            report_loop(system, rule.law, unrolling_trace(unrolling, pool));
        }
    }
}
