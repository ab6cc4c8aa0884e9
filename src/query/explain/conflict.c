// Deletion-based: each suspect is let go if the rest still conflict. Conditions are tried first,
// with every law in force, so that a fault in the laws is not blamed on a query that reveals it.
#include "query/explain/conflict.h"

#include "query/explain/missing_cause.h"
#include "query/explain/selectors.h"

enum { EXPLAINING_WORK = 40000000 };

typedef struct {
    ConflictPartKind kind;
    Span span;
    const char *text;
    uint32_t constant;
    Lit guard;
    bool cleared;
} Candidate;

typedef struct {
    Pool *pool;
    const Theory *theory;
    Sat *sat;
    GArray *candidates;
    uint32_t *of_law, *of_constant; // a suspect's position, plus one
    const uint32_t *leaders;        // by law: the first law of its statement
    Lit *demands; // by atom: the switch for "it holds only if caused"; false if there is none
    Work work;
} CoreSearch;

static uint32_t add_candidate(CoreSearch *search, Candidate candidate) {
    candidate.guard = sat_variable(search->sat);
    g_array_append_val(search->candidates, candidate);
    return search->candidates->len;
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
    CoreSearch *search = context;
    uint32_t first = search->leaders[rule->law->index];
    (void)step;
    if (!search->of_law[first]) {
        const Law *law = rule->law;
        const char *text = pool_adopt(search->pool, span_quote(span_as_typed(law->span)), g_free);
        if (law->form == LAW_DECLARED)
            text = pool_printf(search->pool, "%s :: %s", text, kind_name(law->family->kind));
        search->of_law[first] = add_candidate(
            search, (Candidate){.kind = CONFLICT_LAW, .span = law->span, .text = text});
    }
    return AT(search->candidates, Candidate, search->of_law[first] - 1).guard;
}

static Lit cause_switch(void *context, uint32_t atom, uint32_t step) {
    CoreSearch *search = context;
    const Signature *signature = search->theory->signature;
    uint32_t constant = atom_owner(signature, atom);
    (void)step;
    if (!search->of_constant[constant])
        search->of_constant[constant] = add_candidate(
            search, (Candidate){.kind = CONFLICT_NO_CAUSE,
                                .span = constant_at(signature, constant)->family->span,
                                .constant = constant});
    if (!search->demands[atom])
        search->demands[atom] = sat_variable(search->sat);
    return search->demands[atom];
}

// Assumes what is still suspected. A constant's demands for a cause are one suspect, but for
// `spared`.
static Outcome solve(CoreSearch *search, uint32_t spared) {
    const Signature *signature = search->theory->signature;
    if (search->work.stopped)
        return OUTCOME_UNKNOWN;
    FOR_INDEX (i, search->candidates->len) {
        const Candidate *candidate = &AT(search->candidates, Candidate, i);
        if (candidate->cleared)
            continue;
        const Constant *constant = candidate->kind == CONFLICT_NO_CAUSE && spared != NO_INDEX
                                       ? constant_at(signature, candidate->constant)
                                       : NULL;
        if (!constant)
            sat_assume(search->sat, candidate->guard);
        FOR_INDEX (position, constant ? sort_size(constant->domain) : 0) {
            uint32_t atom = constant->first_atom + position;
            if (atom != spared && search->demands[atom])
                sat_assume(search->sat, search->demands[atom]);
        }
    }
    return sat_solve(search->sat, &search->work);
}

static void clear_uninvolved(CoreSearch *search, bool only_premises) {
    FOR_INDEX (i, search->candidates->len) {
        Candidate *candidate = &AT(search->candidates, Candidate, i);
        if (!candidate->cleared && (!only_premises || candidate->kind == CONFLICT_PREMISE))
            candidate->cleared = !sat_failed(search->sat, candidate->guard);
    }
}

static void try_clearing(CoreSearch *search, ConflictPartKind kind) {
    for (uint32_t i = search->candidates->len; i-- > 0;) {
        Candidate *candidate = &AT(search->candidates, Candidate, i);
        if (candidate->kind != kind || candidate->cleared)
            continue;
        candidate->cleared = true;
        if (solve(search, NO_INDEX) == OUTCOME_NONE)
            clear_uninvolved(search, kind == CONFLICT_PREMISE);
        else
            candidate->cleared = false;
    }
}

static const Family *family_of(const CoreSearch *search, const Candidate *candidate) {
    return candidate->kind == CONFLICT_NO_CAUSE
               ? constant_at(search->theory->signature, candidate->constant)->family
               : NULL;
}

// The constants of a family that are still suspected.
static GPtrArray *candidates_of(const CoreSearch *search, const Family *family) {
    GPtrArray *members = g_ptr_array_new();
    FOR_INDEX (i, family->constants->len) {
        uint32_t place = search->of_constant[indices_at(family->constants, i)];
        if (place && !AT(search->candidates, Candidate, place - 1).cleared)
            list_add(members, &AT(search->candidates, Candidate, place - 1));
    }
    return members;
}

static void set_cleared(const GPtrArray *candidates, bool cleared) {
    FOR_EACH (Candidate, candidate, candidates)
        candidate->cleared = cleared;
}

static void clear_uninvolved_families(CoreSearch *search) {
    FOR_EACH (const Family, family, search->theory->signature->families) {
        g_autoptr(GPtrArray) members = candidates_of(search, family);
        bool involved = false;
        FOR_EACH (const Candidate, member, members)
            involved |= sat_failed(search->sat, member->guard);
        set_cleared(members, !involved);
    }
}

// Whole families go first. A solver's own reason may draw on ten of them where one would do.
static void try_clearing_families(CoreSearch *search) {
    clear_uninvolved_families(search);
    FOR_EACH (const Family, family, search->theory->signature->families) {
        g_autoptr(GPtrArray) members = candidates_of(search, family);
        set_cleared(members, true);
        if (members->len > 0 && solve(search, NO_INDEX) == OUTCOME_NONE)
            clear_uninvolved_families(search);
        else
            set_cleared(members, false);
    }
}

static GArray *atoms_lacking_a_cause(CoreSearch *search, uint32_t index) {
    const Constant *constant = constant_at(search->theory->signature, index);
    GArray *atoms = indices_new();
    FOR_INDEX (position, sort_size(constant->domain)) {
        uint32_t atom = constant->first_atom + position;
        if (search->demands[atom] && solve(search, atom) != OUTCOME_NONE)
            indices_add(atoms, atom);
        else
            search->demands[atom] = LIT_FALSE;
    }
    return atoms;
}

// A family's first suspect speaks for the others, for which the text is NULL.
static const char *describe(CoreSearch *search, const Candidate *candidate, MissingCause lack) {
    const Family *family = family_of(search, candidate);
    if (!family)
        return candidate->text;
    g_autoptr(GPtrArray) members = candidates_of(search, family);
    if (members->pdata[0] != candidate)
        return NULL;
    g_autoptr(GArray) atoms = atoms_lacking_a_cause(search, candidate->constant);
    lack.constant = candidate->constant;
    lack.atoms = atoms;
    lack.alike = members->len - 1;
    return missing_cause_text(search->pool, search->theory, lack);
}

static const Conflict *conclude(CoreSearch *search, uint32_t length, bool in_narrative) {
    Conflict *conflict = POOL_NEW(search->pool, Conflict);
    *conflict =
        (Conflict){length, pool_array(search->pool, sizeof(ConflictPart)), !search->work.stopped};
    MissingCause lack = {.in_transition = length > 0, .in_narrative = in_narrative};
    for (ConflictPartKind kind = CONFLICT_PREMISE; kind <= CONFLICT_NO_CAUSE; kind++) {
        FOR_INDEX (i, search->candidates->len) {
            const Candidate *candidate = &AT(search->candidates, Candidate, i);
            if (candidate->cleared || candidate->kind != kind)
                continue;
            ConflictPart part = {kind, span_as_typed(candidate->span),
                                 describe(search, candidate, lack)};
            if (part.text)
                g_array_append_val(conflict->parts, part);
        }
    }
    return conflict;
}

const Conflict *conflict_find(Pool *pool, Model *model, uint32_t length, const GArray *premises,
                              const bool *named) {
    const Theory *theory = model_unfolded(model);
    const Signature *signature = theory->signature;
    if ((length + 1) * (int64_t)(theory->rules->len + atom_count(signature)) >
        theory->limits->of[LIMIT_GATES])
        return NULL;
    g_autoptr(Pool) scratch = pool_new();
    RuleEncoding *laid = rule_encoding_new(scratch, theory, model->settings.solver, length);
    CoreSearch search = {pool,
                         theory,
                         laid->encoder->sat,
                         pool_array(scratch, sizeof(Candidate)),
                         POOL_MANY(scratch, uint32_t, theory->description->laws->len),
                         POOL_MANY(scratch, uint32_t, constant_count(signature)),
                         find_leaders(scratch, theory->description->laws),
                         POOL_MANY(scratch, Lit, atom_count(signature)),
                         {.allowance = EXPLAINING_WORK}};
    FOR_INDEX (i, premises->len) {
        Premise premise = AT(premises, Premise, i);
        add_candidate(
            &search,
            (Candidate){.kind = CONFLICT_PREMISE, .span = premise.span, .text = premise.text});
        encoder_require(laid->encoder, AT(search.candidates, Candidate, i).guard, premise.lit);
    }
    rule_encoding_add_rules(laid, length, &(Selectors){law_switch, cause_switch, &search, named});
    FOR_INDEX (atom, atom_count(signature)) {
        if (search.demands[atom])
            SAT_CLAUSE(search.sat,
                       lit_not(AT(search.candidates, Candidate,
                                  search.of_constant[atom_owner(signature, atom)] - 1)
                                   .guard),
                       search.demands[atom]);
    }
    if (solve(&search, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    clear_uninvolved(&search, true);
    try_clearing(&search, CONFLICT_PREMISE);
    bool premises_minimal = !search.work.stopped;
    search.work = (Work){.allowance = EXPLAINING_WORK};
    if (solve(&search, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    try_clearing_families(&search);
    if (solve(&search, NO_INDEX) == OUTCOME_NONE)
        clear_uninvolved(&search, false);
    try_clearing(&search, CONFLICT_NO_CAUSE);
    try_clearing(&search, CONFLICT_LAW);
    search.work.stopped |= !premises_minimal;
    return conclude(&search, length, named != NULL);
}
