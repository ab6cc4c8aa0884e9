// Finders on the lifted stepper. Each is a join plan. One that is asked for changes also gets delta
// plans, which are run after each step.
#include "run/lifted/lifted.h"

// A monitor keeps what it makes of a binding, so each counts as this many ground instances.
enum { BINDING_COST = 16 };

typedef struct {
    Tuple tuple;
    Truth truth;
} Pending;

struct Finder {
    const Form *formula;
    Span span;
    GPtrArray *variables, *registers; // in the same order
    GPtrArray *wanted;
    Slots given;
    JoinPlan *plan;
    JoinPlan *changes[2]; // falling and rising; NULL until they are needed
    bool is_followed;
    Tuples pending; // the bindings that have changed since the last call
};

typedef struct {
    LiftedStepper *stepper;
    Finder *finder;
    FindingVisitor *visit;
    void *context;
    Truth truth;
} Search;

static bool plan_changes(Finder *finder, Compiler *compiler) {
    FOR_INDEX (rising, 2) {
        if (!finder->changes[rising])
            finder->changes[rising] =
                compile_change(compiler, finder->formula, rising, finder->wanted);
    }
    return !compiler->obstacle.what;
}

static bool take_no_notice(G_GNUC_UNUSED void *context) {
    return false;
}

// Take `total(U) > 10`. No table bounds U, yet the formula is false of every object that nothing
// has named, and only a change to a table can make it true. The first is tested, the second
// planned.
static bool plan_by_guessing(LiftedStepper *stepper, Finder *finder, Compiler *compiler) {
    compiler->obstacle = (Obstacle){0};
    if (!plan_changes(finder, compiler))
        return false;
    compiler->planner.guessing = GUESS_OBJECTS;
    finder->plan = compile_plan(compiler, finder->formula, NULL, finder->wanted);
    if (finder->plan && stepper->is_at_spec_start)
        lifted_run(stepper, finder->plan, take_no_notice, NULL);
    return finder->plan && !stepper->interface.has_failed;
}

// A formula that is asked only once may try every object.
static Finder *compile_finder(LiftedStepper *stepper, Pool *pool, const Expr *formula,
                              const GPtrArray *variables, Slots given) {
    bool is_lasting = pool == stepper->pool;
    bool reads_actions = formula->reads & READS_ACTION;
    Compiler compiler = compiler_new(pool, stepper->schema, formula->span,
                                     is_lasting ? GUESS_NOTHING : GUESS_OBJECTS);
    Scope scope = scope_at(reads_actions ? VERSION_BEFORE : VERSION_CURRENT);
    Finder *finder =
        POOL_INIT(pool, Finder, .span = formula->span, .variables = pool_list(pool),
                  .registers = scope_add_registers(&compiler, &scope, variables, formula),
                  .wanted = pool_list(pool), .given = given);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    FOR_INDEX (i, variables->len) {
        list_add(finder->variables, variables->pdata[i]);
        list_add(given & slot_of(variables->pdata[i]) ? known : finder->wanted,
                 finder->registers->pdata[i]);
    }
    finder->formula = translate_formula(&compiler, &scope, formula);
    bool is_translated = !compiler.obstacle.what;
    finder->plan = compile_plan(&compiler, finder->formula, known, finder->wanted);
    if (!finder->plan && is_lasting && is_translated && !given && !reads_actions &&
        !plan_by_guessing(stepper, finder, &compiler))
        finder->plan = NULL;
    if (compiler.obstacle.what)
        lifted_refuse(stepper, compiler.obstacle);
    const Reader *reader = &stepper->database->signature->reader;
    if (!finder->plan ||
        finder->plan->enumerations * BINDING_COST <= (double)reader->limits->of[LIMIT_INSTANCES])
        return finder->plan ? finder : NULL;
    report_limit(reader->diagnostics, reader->limits, LIMIT_INSTANCES, formula->span,
                 "this has too many instances");
    return NULL;
}

static Finder *finder_new(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                          Slots given) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    return compile_finder(stepper, stepper->pool, formula, variables, given);
}

static void offer(const Search *search, const Value *values, Truth truth) {
    const GPtrArray *variables = search->finder->variables;
    Bindings bindings;
    bindings.bound = 0;
    FOR_INDEX (i, variables->len) {
        const Variable *variable = variables->pdata[i];
        bindings.bound |= slot_of(variable);
        bindings.of[variable->slot] = values[i];
    }
    search->visit(&bindings, truth, search->context);
}

static bool offer_solution(void *context) {
    const Search *search = context;
    Value values[SLOT_COUNT];
    if (search->stepper->database->unnamed_witness)
        return true;
    registers_read(search->finder->registers, values);
    offer(search, values, TRUTH_TRUE);
    return false;
}

static void find(Stepper *interface, Finder *finder, const Bindings *given, FindingVisitor *visit,
                 void *context) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    g_assert(given || !finder->given);
    if (!plan_is_due(stepper->database, finder->plan))
        return;
    for (uint32_t i = 0; given && i < finder->variables->len; i++) {
        const Variable *variable = finder->variables->pdata[i];
        if (finder->given & slot_of(variable))
            ((Register *)finder->registers->pdata[i])->value = given->of[variable->slot];
    }
    lifted_run(stepper, finder->plan, offer_solution,
               &(Search){stepper, finder, visit, context, TRUTH_TRUE});
}

static bool find_once(Stepper *interface, const Expr *formula, const GPtrArray *variables,
                      FindingVisitor *visit, void *context) {
    g_autoptr(Pool) scratch = pool_new();
    Finder *finder = compile_finder((LiftedStepper *)interface, scratch, formula, variables, 0);
    if (finder)
        find(interface, finder, NULL, visit, context);
    return finder && !interface->has_failed;
}

static bool note_change(void *context) {
    const Search *search = context;
    Value values[SLOT_COUNT];
    registers_read(search->finder->registers, values);
    Pending *pending = tuples_find(&search->finder->pending, values);
    pending = pending ? pending : tuples_add(&search->finder->pending, values);
    pending->truth = search->truth;
    return false;
}

void finders_follow(LiftedStepper *stepper) {
    Database *database = stepper->database;
    bool has_pending = false;
    FOR_EACH (Finder, finder, stepper->followed_finders) {
        FOR_INDEX (rising, 2) {
            if (plan_is_due(database, finder->changes[rising]))
                database_note_fault(
                    database, plan_run(database, finder->changes[rising], note_change,
                                       &(Search){.finder = finder,
                                                 .truth = rising ? TRUTH_TRUE : TRUTH_FALSE}));
        }
        has_pending |= finder->pending.count > 0;
    }
    stepper->interface.has_nothing_to_find = !has_pending;
}

static void follow(LiftedStepper *stepper, Finder *finder, FindingVisitor *visit, void *context) {
    g_assert(!finder->given);
    Compiler compiler = compiler_new(stepper->pool, stepper->schema, finder->span, GUESS_NOTHING);
    finder->is_followed = true;
    if (!plan_changes(finder, &compiler)) {
        lifted_refuse(stepper, compiler.obstacle);
        return;
    }
    tuples_init(stepper->pool, &finder->pending, finder->registers->len, sizeof(Pending));
    list_add(stepper->followed_finders, finder);
    find(&stepper->interface, finder, NULL, visit, context);
}

static void find_changes(Stepper *interface, Finder *finder, FindingVisitor *visit, void *context) {
    if (!finder->is_followed)
        follow((LiftedStepper *)interface, finder, visit, context);
    if (finder->pending.count == 0)
        return;
    for (const Pending *pending = tuples_next(&finder->pending, NULL); pending;
         pending = tuples_next(&finder->pending, pending))
        offer(&(Search){.finder = finder, .visit = visit, .context = context},
              tuple_key(&finder->pending, pending), pending->truth);
    tuples_clear(&finder->pending);
}

void finders_visit_values(const LiftedStepper *stepper, ValueVisitor *visit, void *context) {
    FOR_EACH (const Finder, finder, stepper->followed_finders) {
        const Tuples *all = &finder->pending;
        for (const Pending *pending = tuples_next(all, NULL); pending;
             pending = tuples_next(all, pending)) {
            FOR_INDEX (i, all->width)
                visit(tuple_key(all, pending)[i], context);
        }
    }
}

void lifted_add_finders(Stepper *interface) {
    interface->finder_new = finder_new;
    interface->find = find;
    interface->find_once = find_once;
    interface->find_changes = find_changes;
}
