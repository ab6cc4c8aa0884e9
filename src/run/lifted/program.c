#include "run/lifted/program.h"

#include "base/components.h"
#include "run/lifted/definitions.h"
#include "run/lifted/delta.h"

// A task that takes more tuples than this from sorts, in each step, is slower than a circuit.
enum { MANY_ENUMERATIONS = 10000 };

StepTask *task_of_literal(Compiler *compiler, TaskKind kind, const LiteralLaw *literal) {
    Scope scope = scope_of_law(literal->law);
    StepTask *task = POOL_INIT(compiler->pool, StepTask, .kind = kind, .literal = literal,
                               .instance = translate_literal(compiler, &scope, literal));
    Instance *instance = &task->instance;
    task->predicate = instance->head.predicate;
    task->violation = instance->body;
    if (kind == TASK_CONTRIBUTE) {
        Conditions conditions = conditions_new(compiler->pool, true);
        task->action = translate_term(compiler, &scope, literal->law->action, &conditions);
        if (conditions.formulas->len > 0)
            obstacle_note(&compiler->obstacle, literal->law->action->span,
                          "this action has a constant among its arguments",
                          "read that in the 'if' part, with a variable for its value");
        instance_add_head_registers(instance, task->action);
    } else if (task->predicate) {
        task->violation = form_and(
            compiler->pool, instance->body,
            form_not(compiler->pool, translate_atom(compiler, instance->head, instance->value)));
    }
    return task;
}

static void add_task(Program *program, Compiler *compiler, GPtrArray *tasks, StepTask *task) {
    const Limits *limits = program->schema->description->signature->reader.limits;
    if (task->plan) {
        task->triggers = task->plan->triggers;
        if (task->plan->enumerations > MANY_ENUMERATIONS)
            obstacle_note(task->plan->enumerations > (double)limits->of[LIMIT_INSTANCES]
                              ? &compiler->obstacle
                              : &compiler->drawback,
                          compiler->planner.span,
                          "this law has too many instances to try at each event",
                          "guard its variables with fluents that start false");
    }
    schema_take_obstacles(program->schema, compiler);
    if (!task->plan || !plan_is_empty(task->plan))
        list_add(tasks, task);
}

// No state violates a static law, so only a change can.
static void plan_violations(Program *program, Compiler *compiler, StepTask *task, bool is_static) {
    const GPtrArray *wanted = task->kind == TASK_RESTORE ? task->instance.head_registers : NULL;
    if (is_static)
        list_add(program->invariants, task);
    task->plan = is_static
                     ? compile_delta(compiler, delta_of(compiler->pool, task->violation, true),
                                     task->violation, wanted)
                     : compile_plan(compiler, task->violation, NULL, wanted);
}

static uint32_t column_binding(const Scan *scan, const Form *term) {
    FOR_INDEX (column, scan->read->table->arity) {
        if (form_terms_equal(scan->columns[column].term, term))
            return column;
    }
    return NO_INDEX;
}

// Whether the plan yields for each occurrence of one action, and tests nothing.
static bool yields_occurrences(const Operator *first) {
    if (first->kind != OPERATOR_SCAN || first->next->kind != OPERATOR_YIELD)
        return false;
    const Scan *scan = first->scans;
    const Table *table = scan->read->table;
    const Pattern *value = &scan->columns[table->arity];
    bool takes_all = table->is_action && table->base != VALUE_TRUE &&
                     value->kind == PATTERN_EQUAL && form_is(value->term, VALUE_TRUE);
    FOR_INDEX (column, table->arity)
        takes_all &= scan->columns[column].kind == PATTERN_BIND && !scan->columns[column].sort;
    return takes_all;
}

static const uint32_t *find_projection(const Schema *schema, const StepTask *task) {
    const Instance *instance = &task->instance;
    if (instance->may_be_outside || instance->value_may_be_outside ||
        instance->value->kind != FORM_VALUE || !yields_occurrences(task->plan->first))
        return NULL;
    uint32_t arity = task->predicate->family->arity;
    uint32_t *columns = POOL_MANY(schema->pool, uint32_t, arity);
    FOR_INDEX (i, arity) {
        columns[i] = column_binding(task->plan->first->scans, instance->head.arguments[i]);
        if (columns[i] == NO_INDEX)
            return NULL;
    }
    return columns;
}

// Where the event names the head, there is nothing to gain by looking for violations.
static StepTask *effect_task(Program *program, Compiler *compiler, const LiteralLaw *literal) {
    bool contributes = literal->law->form == LAW_CONTRIBUTION;
    StepTask *task = task_of_literal(compiler, contributes ? TASK_CONTRIBUTE : TASK_CAUSE, literal);
    bool is_static = literal->law->timing == TIMING_STATIC;
    if (contributes) {
        task->plan =
            compile_plan(compiler, task->instance.body, NULL, task->instance.head_registers);
        return task;
    }
    task->plan = is_static ? NULL
                           : plan_new(&compiler->planner, task->instance.body, NULL,
                                      task->instance.head_registers);
    if (!task->plan || task->plan->enumerations > 1 || task->plan->scans_index) {
        task->kind = TASK_RESTORE;
        plan_violations(program, compiler, task, is_static);
    } else {
        task->projection = find_projection(program->schema, task);
    }
    return task;
}

// A law that held when it was looked at may be broken by a later write.
static void add_recheck(Program *program, GPtrArray *tasks, const StepTask *restoring) {
    Schema *schema = program->schema;
    Compiler compiler = compiler_new(schema->pool, schema, restoring->literal->span, GUESS_NOTHING);
    StepTask *task = task_of_literal(&compiler, TASK_FORBID, restoring->literal);
    const Form *head = form_read(schema->pool, task->predicate->table,
                                 task->instance.head.arguments, VERSION_AFTER);
    task->plan = compile_delta(&compiler, form_touched(schema->pool, head), task->violation, NULL);
    add_task(program, &compiler, tasks, task);
}

static void add_upkeep(const Schema *schema, GPtrArray *tasks, TaskKind kind,
                       const Predicate *predicate, TableSet triggers) {
    list_add(tasks, POOL_INIT(schema->pool, StepTask, .kind = kind, .predicate = predicate,
                              .triggers = triggers));
}

static GPtrArray *tasks_of_table(Program *program, const Predicate *predicate) {
    Schema *schema = program->schema;
    const Family *family = predicate->family;
    GPtrArray *tasks = pool_list(schema->pool);
    g_autoptr(GPtrArray) restoring = g_ptr_array_new();
    g_autoptr(GPtrArray) restoring_laws = g_ptr_array_new();
    if (kind_is_simple(family->kind) && !predicate->inertia)
        add_upkeep(schema, tasks, TASK_RESET, predicate, 0);
    FOR_EACH (const LiteralLaw, literal, predicate->laws) {
        if (schema->obstacle.what)
            break;
        Compiler compiler = compiler_new(schema->pool, schema, literal->span, GUESS_NOTHING);
        StepTask *task = effect_task(program, &compiler, literal);
        add_task(program, &compiler, task->kind == TASK_RESTORE ? restoring : tasks, task);
        if (task->kind == TASK_RESTORE)
            list_add(restoring_laws, literal);
    }
    g_ptr_array_extend(tasks, restoring, NULL, NULL);
    if (literals_value(restoring_laws) == VALUE_UNDEFINED && !schema->obstacle.what) {
        FOR_EACH (const StepTask, task, restoring)
            add_recheck(program, tasks, task);
    }
    if (family->kind == KIND_ADDITIVE_FLUENT)
        add_upkeep(schema, tasks, TASK_CHECK_SUMS, predicate, predicate->table->bit);
    else if (family->kind == KIND_ATTRIBUTE)
        add_upkeep(schema, tasks, TASK_CHECK_ATTRIBUTES, predicate,
                   predicate->table->bit | predicate_of(schema, family->action)->table->bit);
    else if (kind_is_action(family->kind) && !predicate->is_exogenous)
        add_upkeep(schema, tasks, TASK_CHECK_NAMED, predicate, 0);
    return tasks;
}

// The families whose new values a task reads, other than as its head.
static GPtrArray *families_read(const StepTask *task) {
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    GPtrArray *families = g_ptr_array_new();
    if (task->kind == TASK_CHECK_ATTRIBUTES)
        list_add(families, task->predicate->family->action);
    if (!task->literal)
        return families;
    form_add_reads(task->instance.body, reads);
    form_add_reads(task->instance.value, reads);
    FOR_INDEX (i, task->predicate->family->arity)
        form_add_reads(task->instance.head.arguments[i], reads);
    FOR_EACH (const Form, read, reads) {
        if (read->version == VERSION_AFTER && !read->table->is_fixed)
            list_add(families, read->table->family);
    }
    return families;
}

static void refuse_cycles(Schema *schema, const GPtrArray *tasks, Components components) {
    FOR_EACH (const StepTask, task, tasks) {
        const Family *own = task->predicate->family;
        g_autoptr(GPtrArray) read = families_read(task);
        FOR_EACH (const Family, family, read) {
            if (task->literal &&
                components.component[family->index] == components.component[own->index])
                obstacle_note(&schema->obstacle, task->literal->span,
                              pool_printf(schema->pool,
                                          "by this law '%s' depends on itself within one step",
                                          own->name),
                              "state the effect for each action, with 'causes'");
        }
    }
}

static void add_table_tasks(Program *program) {
    Schema *schema = program->schema;
    uint32_t count = schema->description->signature->families->len;
    GPtrArray **tasks = POOL_MANY(schema->pool, GPtrArray *, count);
    g_autoptr(GArray) edges = ARRAY_OF(Edge);
    FOR_INDEX (index, count) {
        const Predicate *predicate = &schema->predicates[index];
        tasks[index] = predicate->table && !predicate->is_fixed ? tasks_of_table(program, predicate)
                                                                : pool_list(schema->pool);
        FOR_EACH (const StepTask, task, tasks[index]) {
            g_autoptr(GPtrArray) read = families_read(task);
            FOR_EACH (const Family, family, read)
                edges_add(edges, index, family->index);
        }
    }
    Components components = components_find(schema->pool, count, edges);
    program->order = components.order;
    FOR_INDEX (i, count) {
        refuse_cycles(schema, tasks[program->order[i]], components);
        g_ptr_array_extend(program->tasks, tasks[program->order[i]], NULL, NULL);
    }
}

static void add_constraint(Program *program, const LiteralLaw *literal) {
    Schema *schema = program->schema;
    Compiler compiler = compiler_new(schema->pool, schema, literal->span, GUESS_NOTHING);
    bool is_about_concurrency = literal->law->form == LAW_NOCONCURRENCY;
    StepTask *task = task_of_literal(
        &compiler, is_about_concurrency ? TASK_CHECK_CONCURRENCY : TASK_FORBID, literal);
    plan_violations(program, &compiler, task, literal->law->timing == TIMING_STATIC);
    add_task(program, &compiler, program->tasks, task);
}

// An object that nothing has named is as real here as any other, so it may be guessed.
static void add_definedness(Program *program, const Predicate *predicate) {
    Schema *schema = program->schema;
    Compiler compiler = compiler_new(schema->pool, schema, predicate->family->span, GUESS_OBJECTS);
    g_autoptr(GArray) faults = definition_faults(&compiler, predicate);
    FOR_INDEX (i, faults->len) {
        DefinitionFault fault = AT(faults, DefinitionFault, i);
        StepTask *task =
            POOL_INIT(schema->pool, StepTask, .kind = TASK_FORBID, .predicate = predicate,
                      .violation = fault.formula, .fault = fault.text);
        plan_violations(program, &compiler, task, true);
        add_task(program, &compiler, program->tasks, task);
    }
    schema_take_obstacles(schema, &compiler);
}

Program *program_new(Pool *pool, const Description *description) {
    Schema *schema = schema_new(pool, description);
    Program *program = POOL_INIT(pool, Program, .schema = schema, .tasks = pool_list(pool),
                                 .invariants = pool_list(pool));
    if (!schema->obstacle.what)
        definitions_compile(schema);
    if (!schema->obstacle.what)
        add_table_tasks(program);
    for (uint32_t i = 0; !schema->obstacle.what && i < schema->constraints->len; i++)
        add_constraint(program, schema->constraints->pdata[i]);
    for (uint32_t i = 0; !schema->obstacle.what && i < description->signature->families->len; i++) {
        if (!schema->predicates[i].table)
            add_definedness(program, &schema->predicates[i]);
    }
    return program;
}
