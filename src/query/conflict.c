// Deletion-based: each suspect is let go if the rest still conflict. Conditions are tried first,
// with every law in force, so that a fault in the laws is not blamed on a query that reveals it.
#include "query/conflict.h"

#include "query/lack.h"
#include "query/switches.h"

enum { EXPLAINING_WORK = 40000000 };

typedef struct {
    CulpritKind kind;
    Span span;
    const char *text;
    uint32_t constant;
    Lit guard;
    bool cleared;
} Suspect;

typedef struct {
    Pool *pool;
    const Theory *theory;
    Sat *sat;
    GArray *suspects;
    uint32_t *of_law, *of_constant; // a suspect's position, plus one
    const uint32_t *leaders;        // by law: the first law of its statement
    Lit *demands; // by atom: the switch for "it holds only if caused"; false if there is none
    Work work;
} Inquest;

static uint32_t add_suspect(Inquest *inquest, Suspect suspect) {
    suspect.guard = sat_variable(inquest->sat);
    g_array_append_val(inquest->suspects, suspect);
    return inquest->suspects->len;
}

static const uint32_t *find_leaders(Pool *pool, const GPtrArray *laws) {
    uint32_t *leaders = POOL_MANY(pool, uint32_t, laws->len);
    for (uint32_t i = 1; i < laws->len; i++) {
        const Law *earlier = laws->pdata[i - 1];
        const Law *law = laws->pdata[i];
        leaders[i] = memcmp(&earlier->span, &law->span, sizeof(Span)) == 0 ? leaders[i - 1] : i;
    }
    return leaders;
}

static Lit law_switch(void *context, const Rule *rule, uint32_t step) {
    Inquest *inquest = context;
    uint32_t first = inquest->leaders[rule->law->index];
    (void)step;
    if (!inquest->of_law[first]) {
        const Law *law = rule->law;
        const char *text = pool_adopt(inquest->pool, span_quote(span_as_typed(law->span)), g_free);
        if (law->form == LAW_DECLARED)
            text = pool_printf(inquest->pool, "%s :: %s", text, kind_name(law->family->kind));
        inquest->of_law[first] =
            add_suspect(inquest, (Suspect){.kind = CULPRIT_LAW, .span = law->span, .text = text});
    }
    return AT(inquest->suspects, Suspect, inquest->of_law[first] - 1).guard;
}

static Lit cause_switch(void *context, uint32_t atom, uint32_t step) {
    Inquest *inquest = context;
    const Signature *signature = inquest->theory->signature;
    uint32_t constant = atom_owner(signature, atom);
    (void)step;
    if (!inquest->of_constant[constant])
        inquest->of_constant[constant] =
            add_suspect(inquest, (Suspect){.kind = CULPRIT_NO_CAUSE,
                                           .span = constant_at(signature, constant)->family->span,
                                           .constant = constant});
    if (!inquest->demands[atom])
        inquest->demands[atom] = sat_variable(inquest->sat);
    return inquest->demands[atom];
}

// Assumes what is still suspected. A constant's demands for a cause are one suspect, but for
// `spared`.
static Outcome solve(Inquest *inquest, uint32_t spared) {
    const Signature *signature = inquest->theory->signature;
    if (inquest->work.stopped)
        return OUTCOME_UNKNOWN;
    FOR_INDEX (i, inquest->suspects->len) {
        const Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (suspect->cleared)
            continue;
        const Constant *constant = suspect->kind == CULPRIT_NO_CAUSE && spared != NO_INDEX
                                       ? constant_at(signature, suspect->constant)
                                       : NULL;
        if (!constant)
            sat_assume(inquest->sat, suspect->guard);
        FOR_INDEX (position, constant ? sort_size(constant->domain) : 0) {
            uint32_t atom = constant->first_atom + position;
            if (atom != spared && inquest->demands[atom])
                sat_assume(inquest->sat, inquest->demands[atom]);
        }
    }
    return sat_solve(inquest->sat, &inquest->work);
}

static void clear_uninvolved(Inquest *inquest, bool only_premises) {
    FOR_INDEX (i, inquest->suspects->len) {
        Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (!suspect->cleared && (!only_premises || suspect->kind == CULPRIT_PREMISE))
            suspect->cleared = !sat_failed(inquest->sat, suspect->guard);
    }
}

static void try_clearing(Inquest *inquest, CulpritKind kind) {
    for (uint32_t i = inquest->suspects->len; i-- > 0;) {
        Suspect *suspect = &AT(inquest->suspects, Suspect, i);
        if (suspect->kind != kind || suspect->cleared)
            continue;
        suspect->cleared = true;
        if (solve(inquest, NO_INDEX) == OUTCOME_NONE)
            clear_uninvolved(inquest, kind == CULPRIT_PREMISE);
        else
            suspect->cleared = false;
    }
}

static const Family *family_of(const Inquest *inquest, const Suspect *suspect) {
    return suspect->kind == CULPRIT_NO_CAUSE
               ? constant_at(inquest->theory->signature, suspect->constant)->family
               : NULL;
}

// The constants of a family that are still suspected.
static GPtrArray *suspects_of(const Inquest *inquest, const Family *family) {
    GPtrArray *members = g_ptr_array_new();
    FOR_INDEX (i, family->constants->len) {
        uint32_t place = inquest->of_constant[indices_at(family->constants, i)];
        if (place && !AT(inquest->suspects, Suspect, place - 1).cleared)
            list_add(members, &AT(inquest->suspects, Suspect, place - 1));
    }
    return members;
}

static void set_cleared(const GPtrArray *suspects, bool cleared) {
    FOR_EACH (Suspect, suspect, suspects)
        suspect->cleared = cleared;
}

static void clear_uninvolved_families(Inquest *inquest) {
    FOR_EACH (const Family, family, inquest->theory->signature->families) {
        g_autoptr(GPtrArray) members = suspects_of(inquest, family);
        bool involved = false;
        FOR_EACH (const Suspect, member, members)
            involved |= sat_failed(inquest->sat, member->guard);
        set_cleared(members, !involved);
    }
}

// Whole families go first. A solver's own reason may draw on ten of them where one would do.
static void try_clearing_families(Inquest *inquest) {
    clear_uninvolved_families(inquest);
    FOR_EACH (const Family, family, inquest->theory->signature->families) {
        g_autoptr(GPtrArray) members = suspects_of(inquest, family);
        set_cleared(members, true);
        if (members->len > 0 && solve(inquest, NO_INDEX) == OUTCOME_NONE)
            clear_uninvolved_families(inquest);
        else
            set_cleared(members, false);
    }
}

static GArray *atoms_lacking_a_cause(Inquest *inquest, uint32_t index) {
    const Constant *constant = constant_at(inquest->theory->signature, index);
    GArray *atoms = indices_new();
    FOR_INDEX (position, sort_size(constant->domain)) {
        uint32_t atom = constant->first_atom + position;
        if (inquest->demands[atom] && solve(inquest, atom) != OUTCOME_NONE)
            indices_add(atoms, atom);
        else
            inquest->demands[atom] = LIT_FALSE;
    }
    return atoms;
}

// A family's first suspect speaks for the others, for which the text is NULL.
static const char *describe(Inquest *inquest, const Suspect *suspect, Lack lack) {
    const Family *family = family_of(inquest, suspect);
    if (!family)
        return suspect->text;
    g_autoptr(GPtrArray) members = suspects_of(inquest, family);
    if (members->pdata[0] != suspect)
        return NULL;
    g_autoptr(GArray) atoms = atoms_lacking_a_cause(inquest, suspect->constant);
    lack.constant = suspect->constant;
    lack.atoms = atoms;
    lack.alike = members->len - 1;
    return lack_text(inquest->pool, inquest->theory, lack);
}

static const Conflict *conclude(Inquest *inquest, uint32_t length, bool in_narrative) {
    Conflict *conflict = POOL_NEW(inquest->pool, Conflict);
    *conflict =
        (Conflict){length, pool_array(inquest->pool, sizeof(Culprit)), !inquest->work.stopped};
    Lack lack = {.in_transition = length > 0, .in_narrative = in_narrative};
    for (CulpritKind kind = CULPRIT_PREMISE; kind <= CULPRIT_NO_CAUSE; kind++) {
        FOR_INDEX (i, inquest->suspects->len) {
            const Suspect *suspect = &AT(inquest->suspects, Suspect, i);
            if (suspect->cleared || suspect->kind != kind)
                continue;
            Culprit culprit = {kind, span_as_typed(suspect->span),
                               describe(inquest, suspect, lack)};
            if (culprit.text)
                g_array_append_val(conflict->culprits, culprit);
        }
    }
    return conflict;
}

const Conflict *conflict_find(Pool *pool, Model *model, uint32_t length, const GArray *premises,
                              const bool *named) {
    const Theory *theory = model_unfolded(model);
    const Signature *signature = theory->signature;
    if ((length + 1) * (int64_t)(theory->rules->len + atom_count(signature)) >
        theory->diagnostics->limits.of[LIMIT_GATES])
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    Laid *laid = laid_new(scratch, theory, model->settings.solver, length);
    Inquest inquest = {pool,
                       theory,
                       laid->encoder->sat,
                       pool_array(scratch, sizeof(Suspect)),
                       POOL_MANY(scratch, uint32_t, theory->description->laws->len),
                       POOL_MANY(scratch, uint32_t, constant_count(signature)),
                       find_leaders(scratch, theory->description->laws),
                       POOL_MANY(scratch, Lit, atom_count(signature)),
                       {.allowance = EXPLAINING_WORK}};
    FOR_INDEX (i, premises->len) {
        Premise premise = AT(premises, Premise, i);
        add_suspect(&inquest,
                    (Suspect){.kind = CULPRIT_PREMISE, .span = premise.span, .text = premise.text});
        encoder_require(laid->encoder, AT(inquest.suspects, Suspect, i).guard, premise.lit);
    }
    laid_add_rules(laid, length, &(Switches){law_switch, cause_switch, &inquest, named});
    FOR_INDEX (atom, atom_count(signature)) {
        if (inquest.demands[atom])
            SAT_CLAUSE(inquest.sat,
                       lit_not(AT(inquest.suspects, Suspect,
                                  inquest.of_constant[atom_owner(signature, atom)] - 1)
                                   .guard),
                       inquest.demands[atom]);
    }
    if (solve(&inquest, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    clear_uninvolved(&inquest, true);
    try_clearing(&inquest, CULPRIT_PREMISE);
    bool premises_minimal = !inquest.work.stopped;
    inquest.work = (Work){.allowance = EXPLAINING_WORK};
    if (solve(&inquest, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    try_clearing_families(&inquest);
    if (solve(&inquest, NO_INDEX) == OUTCOME_NONE)
        clear_uninvolved(&inquest, false);
    try_clearing(&inquest, CULPRIT_NO_CAUSE);
    try_clearing(&inquest, CULPRIT_LAW);
    inquest.work.stopped |= !premises_minimal;
    return conclude(&inquest, length, named != NULL);
}
