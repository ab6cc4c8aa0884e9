// Deletion-based extraction of a minimal unsatisfiable subset (MUS). Each candidate has a selector
// literal, which is assumed while the candidate is in the set. A candidate is deleted if the rest
// are still unsatisfiable, and so are all whose selectors the solver did not need (clause-set
// refinement). See Marques-Silva and Lynce, "On improving MUS extraction algorithms" (2011).
//
// The candidates are premises, law statements, and for each constant the requirement that its value
// has a cause. Premises are deleted first, with every law in force, so that a fault in the laws is
// not attributed to a query that merely reveals it.
#include "query/explain.h"

// The budget for minimising the premises, and again for the laws.
enum { EXPLAINING_WORK = 40000000 };

typedef struct {
    ConflictPart part;
    uint32_t constant; // of CONFLICT_NO_CAUSE
    Lit selector;
    bool deleted;
} Candidate;

typedef struct {
    Pool *pool;
    const Theory *theory;
    Sat *sat;
    Pool *scratch;
    GPtrArray *candidates;
    Candidate **of_law, **of_loop, **of_constant; // NULL where there is none
    const uint32_t *first_law;                    // by law: the first law of its statement
    Lit *cause_selectors; // by atom: selects "it holds only if caused"; false if there is none
    Work work;
} MusSearch;

static Candidate *add_candidate(MusSearch *search, ConflictPartKind kind, Span span,
                                const char *text) {
    Candidate *candidate =
        POOL_INIT(search->scratch, Candidate, .part = {kind, span_as_typed(span), text},
                  .selector = sat_variable(search->sat));
    list_add(search->candidates, candidate);
    return candidate;
}

static const uint32_t *first_laws(Pool *pool, const GPtrArray *laws) {
    uint32_t *first_law = POOL_MANY(pool, uint32_t, laws->len);
    for (uint32_t i = 1; i < laws->len; i++) {
        const Law *earlier = laws->pdata[i - 1];
        const Law *law = laws->pdata[i];
        first_law[i] = memcmp(&earlier->span, &law->span, sizeof(Span)) == 0 ? first_law[i - 1] : i;
    }
    return first_law;
}

const char *conflict_law_text(Pool *pool, const Law *law) {
    const char *text = pool_adopt(pool, span_quote(span_as_typed(law->span)), g_free);
    if (law->form == LAW_FOUNDEDNESS)
        return pool_printf(pool, "a loop through this law cannot support itself: %s", text);
    return law->form == LAW_DECLARED
               ? pool_printf(pool, "%s :: %s", text, kind_name(law->family->kind))
               : text;
}

static Lit law_selector(void *context, const Rule *rule, G_GNUC_UNUSED uint32_t step) {
    MusSearch *search = context;
    uint32_t first = search->first_law[rule->law->index];
    Candidate **candidate =
        rule->law->form == LAW_FOUNDEDNESS ? &search->of_loop[first] : &search->of_law[first];
    if (!*candidate)
        *candidate = add_candidate(search, CONFLICT_LAW, rule->law->span,
                                   conflict_law_text(search->pool, rule->law));
    return (*candidate)->selector;
}

static Lit cause_selector(void *context, uint32_t atom) {
    MusSearch *search = context;
    const Signature *signature = search->theory->signature;
    uint32_t constant = atom_owner(signature, atom);
    if (!search->of_constant[constant]) {
        search->of_constant[constant] = add_candidate(
            search, CONFLICT_NO_CAUSE, constant_at(signature, constant)->family->span, NULL);
        search->of_constant[constant]->constant = constant;
    }
    if (!search->cause_selectors[atom])
        search->cause_selectors[atom] = sat_variable(search->sat);
    return search->cause_selectors[atom];
}

// Solves under the selectors of the remaining candidates. The atom `exempt`, unless it is NO_INDEX,
// needs no cause.
static Outcome solve(MusSearch *search, uint32_t exempt) {
    if (search->work.stopped)
        return OUTCOME_UNKNOWN;
    FOR_EACH (const Candidate, candidate, search->candidates) {
        if (candidate->deleted)
            continue;
        if (candidate->part.kind != CONFLICT_NO_CAUSE || exempt == NO_INDEX) {
            sat_assume(search->sat, candidate->selector);
            continue;
        }
        const Constant *constant = constant_at(search->theory->signature, candidate->constant);
        FOR_INDEX (position, sort_size(constant->domain)) {
            uint32_t atom = constant->first_atom + position;
            if (atom != exempt && search->cause_selectors[atom])
                sat_assume(search->sat, search->cause_selectors[atom]);
        }
    }
    return sat_solve(search->sat, &search->work);
}

// After an unsatisfiable call: deletes the candidates that are not in the solver's core.
static void refine(MusSearch *search, bool only_premises) {
    FOR_EACH (Candidate, candidate, search->candidates) {
        if (!candidate->deleted && (!only_premises || candidate->part.kind == CONFLICT_PREMISE))
            candidate->deleted = !sat_failed(search->sat, candidate->selector);
    }
}

static void try_deleting(MusSearch *search, ConflictPartKind kind) {
    for (uint32_t i = search->candidates->len; i-- > 0;) {
        Candidate *candidate = search->candidates->pdata[i];
        if (candidate->part.kind != kind || candidate->deleted)
            continue;
        candidate->deleted = true;
        if (solve(search, NO_INDEX) == OUTCOME_NONE)
            refine(search, kind == CONFLICT_PREMISE);
        else
            candidate->deleted = false;
    }
}

static void set_deleted(const GPtrArray *candidates, bool deleted) {
    FOR_EACH (Candidate, candidate, candidates)
        candidate->deleted = deleted;
}

// The remaining candidates for the constants of a family.
static GPtrArray *candidates_of(const MusSearch *search, const Family *family) {
    GPtrArray *members = g_ptr_array_new();
    FOR_VALUE (uint32_t, index, family->constants) {
        const Candidate *member = search->of_constant[index];
        if (member && !member->deleted)
            list_add(members, member);
    }
    return members;
}

static void refine_families(MusSearch *search) {
    FOR_EACH (const Family, family, search->theory->signature->families) {
        g_autoptr(GPtrArray) members = candidates_of(search, family);
        bool involved = false;
        FOR_EACH (const Candidate, member, members)
            involved |= sat_failed(search->sat, member->selector);
        set_deleted(members, !involved);
    }
}

// Whole families are deleted before single constants, because the solver's core may use ten
// families where one would do.
static void try_deleting_families(MusSearch *search) {
    refine_families(search);
    FOR_EACH (const Family, family, search->theory->signature->families) {
        g_autoptr(GPtrArray) members = candidates_of(search, family);
        set_deleted(members, true);
        if (members->len > 0 && solve(search, NO_INDEX) == OUTCOME_NONE)
            refine_families(search);
        else
            set_deleted(members, false);
    }
}

// The atoms of the constant that would each end the conflict if they needed no cause.
static GArray *uncaused_atoms(MusSearch *search, uint32_t index) {
    GArray *atoms = indices_new();
    FOR_INDEX (position, constant_size(search->theory->signature, index)) {
        uint32_t atom = constant_atom(search->theory->signature, index, position);
        if (search->cause_selectors[atom] && solve(search, atom) != OUTCOME_NONE)
            indices_add(atoms, atom);
        else
            search->cause_selectors[atom] = LIT_FALSE;
    }
    return atoms;
}

// The text of a candidate. A family's missing causes are described once, at its first candidate;
// for the others this is NULL.
static const char *describe(MusSearch *search, const Candidate *candidate, MissingCause missing) {
    g_assert(!candidate->deleted);
    if (candidate->part.kind != CONFLICT_NO_CAUSE)
        return candidate->part.text;
    const Family *family = constant_at(search->theory->signature, candidate->constant)->family;
    g_autoptr(GPtrArray) members = candidates_of(search, family);
    if (members->pdata[0] != candidate)
        return NULL;
    g_autoptr(GArray) atoms = uncaused_atoms(search, candidate->constant);
    missing.constant = candidate->constant;
    missing.atoms = atoms;
    missing.alike = members->len - 1;
    return missing_cause_text(search->pool, search->theory, missing);
}

static const Conflict *build_conflict(MusSearch *search, uint32_t length, bool in_narrative) {
    Conflict *conflict =
        POOL_INIT(search->pool, Conflict, length, pool_array(search->pool, sizeof(ConflictPart)),
                  !search->work.stopped);
    MissingCause missing = {.in_transition = length > 0, .in_narrative = in_narrative};
    for (ConflictPartKind kind = CONFLICT_PREMISE; kind <= CONFLICT_NO_CAUSE; kind++) {
        FOR_EACH (const Candidate, candidate, search->candidates) {
            if (candidate->deleted || candidate->part.kind != kind)
                continue;
            ConflictPart part = {kind, candidate->part.span, describe(search, candidate, missing)};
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
    RuleEncoding *encoding = rule_encoding_new(scratch, theory, model->settings.solver, length);
    const GPtrArray *laws = theory->description->laws;
    MusSearch search = {.pool = pool,
                        .theory = theory,
                        .sat = encoding->encoder->sat,
                        .scratch = scratch,
                        .candidates = pool_list(scratch),
                        .of_law = POOL_MANY(scratch, Candidate *, laws->len),
                        .of_loop = POOL_MANY(scratch, Candidate *, laws->len),
                        .of_constant = POOL_MANY(scratch, Candidate *, constant_count(signature)),
                        .first_law = first_laws(scratch, laws),
                        .cause_selectors = POOL_MANY(scratch, Lit, atom_count(signature)),
                        .work = {.allowance = EXPLAINING_WORK}};
    FOR_VALUE (Premise, premise, premises) {
        Lit selector =
            add_candidate(&search, CONFLICT_PREMISE, premise.span, premise.text)->selector;
        encoder_require(encoding->encoder, selector, premise.lit);
    }
    rule_encoding_add_rules(encoding, length,
                            &(Selectors){law_selector, cause_selector, &search, named, NULL});
    FOR_INDEX (atom, atom_count(signature)) {
        if (search.cause_selectors[atom])
            SAT_CLAUSE(search.sat,
                       lit_not(search.of_constant[atom_owner(signature, atom)]->selector),
                       search.cause_selectors[atom]);
    }
    if (solve(&search, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    refine(&search, true);
    try_deleting(&search, CONFLICT_PREMISE);
    bool premises_minimal = !search.work.stopped;
    search.work = (Work){.allowance = EXPLAINING_WORK};
    if (solve(&search, NO_INDEX) != OUTCOME_NONE)
        return NULL;
    try_deleting_families(&search);
    if (solve(&search, NO_INDEX) == OUTCOME_NONE)
        refine(&search, false);
    try_deleting(&search, CONFLICT_NO_CAUSE);
    try_deleting(&search, CONFLICT_LAW);
    search.work.stopped |= !premises_minimal;
    return build_conflict(&search, length, named != NULL);
}
