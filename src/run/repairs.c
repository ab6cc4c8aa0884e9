// A repair is a real transition. It is the run's own act, not news from outside, so it must be
// executable in every possible state: it may not narrow them.
#include "front/resolve.h"
#include "run/watchers.h"

// Returns whether the search for a repair is over.
static bool try_atom(Watchers *watchers, const Monitor *monitor, uint32_t atom) {
    Run *run = watchers->run;
    g_autoptr(GArray) atoms = indices_new();
    indices_add(atoms, atom);
    StepOutcome outcome = stepper_try(run->stepper, atoms);
    if (outcome == STEP_TOO_OPEN)
        run_stop_after_open_step(run, monitor->span);
    if (outcome != STEP_FROM_ALL)
        return run->stopped;
    g_autofree char *text = atom_text(run->model.theory->signature, atom);
    g_autoptr(GRefString) event = g_ref_string_new(text);
    run_commit(run, event, monitor);
    return true;
}

static bool try_option(Watchers *watchers, const Subject *subject, const PatternStep *option) {
    const Signature *signature = watchers->run->model.theory->signature;
    Bindings bindings = subject_bindings(subject);
    Slots bound = bindings.bound;
    g_autoptr(GArray) candidates = pattern_candidates(signature, option->action, &bindings);
    FOR_INDEX (i, candidates->len) {
        const Constant *constant = constant_at(signature, indices_at(candidates, i));
        FOR_INDEX (position,
                   kind_is_action(constant->family->kind) ? sort_size(constant->domain) : 0) {
            bindings.bound = bound;
            if (step_matches(signature, option, constant->first_atom + position, &bindings) &&
                try_atom(watchers, subject->monitor, constant->first_atom + position))
                return true;
        }
    }
    return false;
}

static void perform(Watchers *watchers, Repair repair) {
    FOR_INDEX (i, repair.options->len) {
        if (try_option(watchers, repair.subject, &AT(repair.options, PatternStep, i)))
            return;
    }
    run_announce(watchers->run, (RunItem){.kind = ITEM_NO_REPAIR,
                                          .monitor = repair.subject->monitor,
                                          .bindings = repair.subject->values});
}

void watchers_begin_chain(Watchers *watchers) {
    watchers->chain++;
    watchers->chain_allowance = 0;
}

// What the narrative made due earns an allowance, and so does each subject once, so that a repair
// may recur periodically. Repairs that feed on repairs use it up, at once or by multiplying.
static bool is_allowed(Watchers *watchers, Repair repair, int64_t limit) {
    if (!repair.follows_repair || repair.subject->chain != watchers->chain)
        watchers->chain_allowance += limit;
    repair.subject->chain = watchers->chain;
    return watchers->chain_allowance-- > 0;
}

void watchers_repair(Watchers *watchers) {
    Run *run = watchers->run;
    const Limits *limits = run->inquiry->limits;
    watchers->repairing = true;
    for (uint32_t i = 0; i < watchers->repairs->len && !run->stopped; i++) {
        Repair repair = AT(watchers->repairs, Repair, i);
        if (is_allowed(watchers, repair, limits->of[LIMIT_REPAIRS])) {
            perform(watchers, repair);
            continue;
        }
        g_autofree char *advice = limit_advice(limits, LIMIT_REPAIRS);
        g_autofree char *message =
            g_strdup_printf("the repairs of '%s' trigger each other without end: %s",
                            repair.subject->monitor->label, advice);
        run_fail(run, repair.subject->monitor->span, message, NULL, NULL);
        run->missed = run->stopped = true;
    }
    watchers->repairing = false;
    watchers->repairs->len = 0;
}
