// Chooses the stepper for a run. The lifted one is tried first, as that costs little.
#include "api/spec.h"
#include "run/ground.h"
#include "run/lifted.h"

static bool has_open_sort(const cplusc_spec *spec) {
    return spec->loader->statements[STATEMENT_OPEN]->len > 0;
}

// Which errors count is known only once the stepper is chosen, so the first reading is silent.
static void read_lifted(cplusc_spec *spec) {
    gint64 started = g_get_monotonic_time();
    Diagnostics real = diagnostics_suspend(&spec->diagnostics);
    spec->lifted = spec_read_description(spec, true);
    spec->owes_diagnostics =
        !spec->lifted || (spec->diagnostics.warnings > 0 && spec->progress == STAGE_PARSED);
    diagnostics_resume(&spec->diagnostics, &real);
    spec_record_stage(spec, "reading", started);
}

static bool is_within_ground_limits(const Signature *signature) {
    const Limits *limits = signature->reader.limits;
    double atoms = 0;
    FOR_EACH (const Family, family, signature->families)
        atoms += (double)sorts_tuple_count(family->parameters, family->arity) *
                 (double)family->domain->size;
    bool fits = atoms <= (double)limits->of[LIMIT_ATOMS];
    FOR_EACH (const Sort, sort, signature->sorts)
        fits &= sort->size <= (uint64_t)limits->of[LIMIT_SORT];
    return fits;
}

static void keep_reason(cplusc_spec *spec, Obstacle reason) {
    spec->choice.reason =
        (Obstacle){reason.span, pool_printf(spec->pool, "%s", reason.what),
                   reason.remedy ? pool_printf(spec->pool, "%s", reason.remedy) : NULL};
}

// NULL if the ground stepper is to be used, or with `is_required` after an error.
static Stepper *try_lifted(cplusc_spec *spec, Pool *pool, bool is_required) {
    if (!spec->lifted)
        read_lifted(spec);
    g_autoptr(Pool) own = pool_new();
    Obstacle obstacle = {NO_SPAN, "the spec needs its constants listed", NULL};
    Obstacle drawback = {0};
    Stepper *stepper =
        spec->lifted ? lifted_stepper_new(own, spec->lifted, &obstacle, &drawback) : NULL;
    if (!is_required &&
        (!stepper || (drawback.what && is_within_ground_limits(spec->lifted->signature)))) {
        keep_reason(spec, stepper ? drawback : obstacle);
        return NULL;
    }
    if (spec->owes_diagnostics)
        spec_read_description(spec, true);
    spec->owes_diagnostics = false;
    if (!stepper && spec->lifted) {
        report_obstacle(&spec->diagnostics, obstacle);
        if (spec->lifted->signature->open_sort)
            report_note(&spec->diagnostics, spec->lifted->signature->open_sort->span,
                        "a run needs this because '%s' is open",
                        spec->lifted->signature->open_sort->name);
    }
    pool_adopt(pool, g_steal_pointer(&own), (GDestroyNotify)pool_free);
    return stepper;
}

static Stepper *new_ground(cplusc_spec *spec, Pool *pool) {
    Obstacle reason = spec->choice.reason;
    bool was_fine = spec->status == CPLUSC_OK;
    if (spec_advance(spec, STAGE_GROUND) == CPLUSC_OK)
        return ground_stepper_new(pool, &spec->model);
    if (was_fine && spec->status == CPLUSC_UNDECIDED && reason.span.source)
        report_note(&spec->diagnostics, reason.span, "the run needs grounding because %s; %s",
                    reason.what, reason.remedy ? reason.remedy : "--stepper lifted does without");
    return NULL;
}

Stepper *spec_new_stepper(cplusc_spec *spec, Pool *pool) {
    // A spec that is too large to prove may still be run.
    if (spec_advance(spec, STAGE_PARSED) != CPLUSC_OK &&
        (spec->status != CPLUSC_UNDECIDED || spec->progress <= STAGE_PARSED))
        return NULL;
    bool is_required = has_open_sort(spec) || spec->stepper == STEPPER_LIFTED;
    if (is_required && spec->stepper == STEPPER_GROUND) {
        report_error(&spec->diagnostics,
                     ((const Statement *)spec->loader->statements[STATEMENT_OPEN]->pdata[0])->span,
                     "only the lifted stepper runs a spec with an open sort; expected no "
                     "'--stepper ground'");
        return NULL;
    }
    spec->choice = (StepperChoice){.is_made = true, .is_forced = spec->stepper != STEPPER_AUTO};
    Stepper *stepper = spec->stepper == STEPPER_GROUND ? NULL : try_lifted(spec, pool, is_required);
    spec->choice.is_lifted = stepper || is_required;
    return spec->choice.is_lifted ? stepper : new_ground(spec, pool);
}
