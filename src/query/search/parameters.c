// Grounds a formula whose free variables are parameters of the search.
#include "query/search.h"

Parameters *parameters_new(Task *outer, const GPtrArray *variables, uint32_t longest) {
    Pool *pool = outer->pool;
    System *system = system_copy(pool, outer->system);
    GArray *of = g_array_set_size(pool_array(pool, sizeof(Var)), SLOT_COUNT);
    FOR_EACH (const Variable, variable, variables) {
        uint32_t size =
            variable->sort->steps == STEPS_NONE ? sort_size(variable->sort) : longest + 1;
        // The engines take a variable to have at least two values.
        AT(of, Var, variable->slot) = system_add_frozen(system, MAX(size, 2));
    }
    Model *model = POOL_COPY(pool, outer->model);
    model->system = system;
    return POOL_INIT(pool, Parameters, task_new(pool, model), variables, of,
                     pool_table(pool, NULL, NULL));
}

uint32_t parameter_position(const Variable *variable, Value value) {
    return variable->sort->steps == STEPS_NONE ? sort_position(variable->sort, value)
                                               : (uint32_t)value_integer(value);
}

Lit parameters_lit(const Parameters *parameters, const Bindings *bindings, Slots slots) {
    const Task *task = parameters->task;
    uint32_t opened = gate_open(task->circuit);
    FOR_EACH (const Variable, variable, parameters->variables) {
        if (slots & slot_of(variable))
            gate_add(task->circuit,
                     var_lit(task->system, AT(parameters->of, Var, variable->slot),
                             parameter_position(variable, bindings->of[variable->slot]), 0));
    }
    return gate_close_and(task->circuit, opened);
}

typedef struct {
    const Paths *paths;
    Slots slots;
    GArray *tests, *selected; // of Lit, by binding
} Instances;

static bool add_instance(Grounder *grounder, Lit tests, void *context) {
    Instances *instances = context;
    const Paths *paths = instances->paths;
    indices_add(instances->tests, tests);
    indices_add(instances->selected,
                parameters_lit(paths->parameters, &grounder->bindings, instances->slots));
    return true;
}

static Lit ground_selected(const Paths *paths, const Expr *formula, Slots slots, uint32_t length) {
    Task *task = paths->task;
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray *variables = pool_list(scratch);
    FOR_EACH (const Variable, variable, paths->parameters->variables) {
        if (slots & slot_of(variable))
            list_add(variables, variable);
    }
    Instances instances = {paths, slots, pool_array(scratch, sizeof(Lit)),
                           pool_array(scratch, sizeof(Lit))};
    Join join = plan_join(task->pool, formula, variables, slots);
    grounder_restart(task->grounder, formula->span);
    task->grounder->maxstep = length;
    ground_join(task->grounder, &join, add_instance, &instances);
    GArray *tests = instances.tests;
    if (!grounder_check(task->grounder, (Lit *)tests->data, tests->len))
        return NO_LIT;
    FOR_INDEX (i, tests->len)
        AT(tests, Lit, i) = circuit_and(task->circuit, indices_at(instances.selected, i),
                                        fold_lit(task->translator, indices_at(tests, i)));
    return circuit_any(task->circuit, (const Lit *)tests->data, tests->len);
}

typedef struct {
    uint32_t length;
    Lit lit;
} Grounded;

// An enumeration asks for the same formulas again and again, so they are kept.
Lit paths_ground(const Paths *paths, const Expr *formula, uint32_t length) {
    const Parameters *parameters = paths->parameters;
    Slots slots = parameters ? formula->free & slots_of(parameters->variables) : 0;
    if (!slots)
        return task_ground(paths->task, formula, length);
    if (slots != formula->free)
        return ground_selected(paths, formula, slots, length);
    Grounded *kept = g_hash_table_lookup(parameters->grounded, formula);
    if (!kept || kept->length != length) {
        kept = POOL_INIT(paths->task->pool, Grounded, length,
                         ground_selected(paths, formula, slots, length));
        g_hash_table_insert(parameters->grounded, (Expr *)formula, kept);
    }
    return kept->lit;
}
