// Finders on the ground stepper. A formula is ground once for each binding that could satisfy it.
// One about the state is then evaluated or watched. One about transitions is handed to the search
// for successors, which tells which of its bindings held.
#include "run/ground/ground.h"

#include "run/bindings.h"

// A monitor keeps what it makes of a binding, so each counts as this many ground instances.
enum { CANDIDATE_COST = 64 };

typedef struct {
    Watched watched;
    Value values[]; // in the order of the finder's variables
} Candidate;

struct Finder {
    const Expr *formula;
    const GPtrArray *variables;
    Slots given;
    Join join;
    GHashTable *by_given;  // the candidates for the given values that have been met
    GPtrArray *candidates; // all of them, if nothing is given or the formula reads actions
    uint32_t first_sought; // the place of the first among the stepper's `sought`
    Watcher *watcher;      // made by the first find_changes
};

typedef struct {
    Pool *pool;
    const Finder *finder;
    GPtrArray *candidates;
    GArray *lits;
} Gathering;

static bool gather(Grounder *grounder, Lit tests, void *context) {
    const Gathering *gathering = context;
    const GPtrArray *variables = gathering->finder->variables;
    Candidate *candidate =
        pool_alloc(gathering->pool, 1, sizeof(Candidate) + variables->len * sizeof(Value));
    FOR_INDEX (i, variables->len)
        candidate->values[i] = grounder->bindings.of[((const Variable *)variables->pdata[i])->slot];
    list_add(gathering->candidates, candidate);
    indices_add(gathering->lits, tests);
    return grounder_spend(grounder,
                          gathering->finder->formula->reads & READS_ACTION ? 1 : CANDIDATE_COST);
}

// NULL after an error. The literals of a formula that reads actions are left over atoms.
static GPtrArray *ground_candidates(GroundStepper *stepper, Pool *pool, const Finder *finder,
                                    const Bindings *given) {
    g_autoptr(Pool) scratch = pool_new();
    Grounder *grounder = grounder_new(scratch, stepper->model.theory);
    grounder_restart(grounder, finder->formula->span);
    grounder->bindings = *given;
    Gathering gathering = {pool, finder, pool_list(pool), pool_array(scratch, sizeof(Lit))};
    ground_join(grounder, &finder->join, gather, &gathering);
    if (grounder->exhausted ||
        !grounder_check(grounder, (Lit *)gathering.lits->data, gathering.lits->len))
        return NULL;
    FOR_INDEX (i, gathering.lits->len) {
        Lit lit = indices_at(gathering.lits, i);
        ((Candidate *)gathering.candidates->pdata[i])->watched.lit =
            finder->formula->reads & READS_ACTION ? lit : fold_lit(stepper->task->translator, lit);
    }
    return gathering.candidates;
}

static Finder *finder_new(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                          Slots given) {
    GroundStepper *stepper = (GroundStepper *)interface;
    bool reads_actions = formula->reads & READS_ACTION;
    GPtrArray *kept = pool_list(stepper->pool);
    g_autoptr(GPtrArray) ranging = g_ptr_array_new();
    FOR_EACH (const Variable, variable, variables) {
        list_add(kept, variable);
        if (reads_actions || !(given & slot_of(variable)))
            list_add(ranging, variable);
    }
    Finder *finder =
        POOL_INIT(stepper->pool, Finder, .formula = formula, .variables = kept, .given = given,
                  .join = plan_join(stepper->pool, formula, ranging, ~(Slots)0));
    if (given && !reads_actions) {
        finder->by_given = pool_table(stepper->pool, binding_key_hash, binding_key_equal);
        return finder;
    }
    finder->candidates = ground_candidates(stepper, stepper->pool, finder, &(Bindings){0});
    if (!finder->candidates)
        return NULL;
    if (reads_actions) {
        g_assert(!stepper->successors);
        finder->first_sought = stepper->sought->len;
        FOR_EACH (const Candidate, candidate, finder->candidates)
            indices_add(stepper->sought, candidate->watched.lit);
    }
    return finder;
}

// Visits the candidate, unless it disagrees with what is given.
static void offer(const Finder *finder, const Candidate *candidate, const Bindings *given,
                  Truth truth, FindingVisitor *visit, void *context) {
    g_assert(given || !finder->given);
    Bindings bindings;
    bindings.bound = finder->given;
    for (Slots rest = finder->given; rest; rest &= rest - 1)
        bindings.of[__builtin_ctzll(rest)] = given->of[__builtin_ctzll(rest)];
    FOR_INDEX (i, finder->variables->len) {
        const Variable *variable = finder->variables->pdata[i];
        if ((finder->given & slot_of(variable)) &&
            bindings.of[variable->slot] != candidate->values[i])
            return;
        bindings.bound |= slot_of(variable);
        bindings.of[variable->slot] = candidate->values[i];
    }
    visit(&bindings, truth, context);
}

static void find_in_transition(const Successors *successors, const Finder *finder,
                               const Bindings *given, FindingVisitor *visit, void *context) {
    FOR_VALUE (uint32_t, sought, successors->found) {
        if (sought >= finder->first_sought &&
            sought - finder->first_sought < finder->candidates->len)
            offer(finder, finder->candidates->pdata[sought - finder->first_sought], given,
                  successors->found_counts[sought] == successors->transitions ? TRUTH_TRUE
                                                                              : TRUTH_OPEN,
                  visit, context);
    }
}

// NULL after an error.
static const GPtrArray *candidates_for(GroundStepper *stepper, const Finder *finder,
                                       const Bindings *given) {
    if (finder->candidates)
        return finder->candidates;
    BindingKey key = {0, finder->given, given->of};
    GPtrArray *candidates = g_hash_table_lookup(finder->by_given, &key);
    if (candidates)
        return candidates;
    Bindings bindings = *given;
    bindings.bound = finder->given;
    candidates = ground_candidates(stepper, stepper->pool, finder, &bindings);
    key = binding_key_keep(key, POOL_MANY(stepper->pool, Value, g_bit_storage(finder->given)));
    if (candidates)
        g_hash_table_insert(finder->by_given, POOL_COPY(stepper->pool, &key), candidates);
    return candidates;
}

static void find(Stepper *interface, Finder *finder, const Bindings *given, FindingVisitor *visit,
                 void *context) {
    GroundStepper *stepper = (GroundStepper *)interface;
    if (finder->formula->reads & READS_ACTION) {
        find_in_transition(stepper->successors, finder, given, visit, context);
        return;
    }
    const GPtrArray *candidates = candidates_for(stepper, finder, given);
    for (uint32_t i = 0; candidates && i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        Truth truth = states_truth(stepper->states, candidate->watched.lit);
        if (truth != TRUTH_FALSE)
            offer(finder, candidate, given, truth, visit, context);
    }
}

static bool find_once(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                      FindingVisitor *visit, void *context) {
    GroundStepper *stepper = (GroundStepper *)interface;
    g_autoptr(Pool) scratch = pool_new();
    uint32_t size = circuit_size(stepper->task->circuit);
    Finder finder = {.formula = formula,
                     .variables = variables,
                     .join = plan_join(scratch, formula, variables, ~(Slots)0)};
    finder.candidates = ground_candidates(stepper, scratch, &finder, &(Bindings){0});
    if (finder.candidates)
        find(interface, &finder, NULL, visit, context);
    fold_reset(stepper->task->translator);
    fold_reset(stepper->states->evaluator);
    circuit_truncate(stepper->task->circuit, size);
    return finder.candidates != NULL;
}

typedef struct {
    const Finder *finder;
    FindingVisitor *visit;
    void *context;
} Visit;

static void offer_change(void *candidate, Truth truth, void *context) {
    const Visit *visit = context;
    offer(visit->finder, candidate, NULL, truth, visit->visit, visit->context);
}

static void find_changes(Stepper *interface, Finder *finder, FindingVisitor *visit, void *context) {
    GroundStepper *stepper = (GroundStepper *)interface;
    g_assert(!finder->given && !(finder->formula->reads & READS_ACTION));
    if (!finder->watcher) {
        finder->watcher = watcher_new(stepper->pool, stepper->states);
        list_add(stepper->finder_watchers, finder->watcher);
        FOR_EACH (Candidate, candidate, finder->candidates) {
            candidate->watched.owner = candidate;
            watcher_add(finder->watcher, &candidate->watched);
        }
        watcher_follow(finder->watcher);
    }
    watcher_report(finder->watcher, offer_change, &(Visit){finder, visit, context});
}

void ground_add_finders(Stepper *interface) {
    interface->finder_new = finder_new;
    interface->find = find;
    interface->find_once = find_once;
    interface->find_changes = find_changes;
}
