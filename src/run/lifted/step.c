#include "run/lifted/step.h"

typedef struct {
    Tuple tuple;
    Value amount;
} Contribution;

static const TableSet *list_triggers(Pool *pool, const GPtrArray *tasks) {
    TableSet *triggers = POOL_MANY(pool, TableSet, tasks->len + 1);
    TableSet *next = triggers;
    FOR_EACH (const StepTask, task, tasks)
        *next++ = task->triggers ? task->triggers : EVERY_STEP;
    *next = EVERY_STEP;
    return triggers;
}

Step step_new(Program *program) {
    Pool *pool = program->schema->pool;
    Step step = {.program = program,
                 .database = program->schema->database,
                 .triggers = list_triggers(pool, program->tasks),
                 .writes = pool_array(pool, sizeof(Write)),
                 .amounts = POOL_NEW(pool, Tuples)};
    tuples_init(pool, step.amounts, 2, sizeof(Contribution));
    return step;
}

// These functions return whether the step has failed.
static bool fail_about(Step *step, const Table *table, const Entry *entry) {
    step->failure.about = entry_constant(table, entry);
    return true;
}

static bool fail_with(Step *step, Value outcome) {
    step->failure.error = value_is_error(outcome) ? outcome : VALUE_FALSE;
    return true;
}

static inline void cause(Table *table, Entry *entry, Value value, const StepTask *task) {
    entry->is_caused = true;
    entry->cause = task;
    entry_set(table, entry, VERSION_AFTER, value);
}

static bool write_head(void *context) {
    Step *step = context;
    const StepTask *task = step->task;
    Table *table = task->predicate->table;
    Value arguments[MOST_ARGUMENTS];
    Value value;
    Value outcome = instance_evaluate(&task->instance, step->database, arguments, &value);
    if (outcome != VALUE_TRUE)
        return fail_with(step, outcome);
    // Touching an entry now would lengthen a list that the plan may be going through.
    Entry *entry =
        task->kind == TASK_CAUSE ? table_touch(table, arguments) : table_entry(table, arguments);
    if (entry->is_caused)
        return entry->value[VERSION_AFTER] != value;
    if (task->kind == TASK_CAUSE)
        cause(table, entry, value, task);
    else
        g_array_append_val(step->writes, ((Write){entry, value}));
    return false;
}

// Makes the writes that the task's plan would make.
static bool project(const StepTask *task) {
    const Table *action = task->plan->first->scans->read->table;
    Table *table = task->predicate->table;
    Value value = task->instance.value->value;
    for (const Entry *occurrence = action->touched; occurrence;
         occurrence = occurrence->next_touched) {
        if (occurrence->value[VERSION_AFTER] != VALUE_TRUE)
            continue;
        Value arguments[MOST_ARGUMENTS];
        FOR_INDEX (i, table->arity)
            arguments[i] = entry_arguments(action, occurrence)[task->projection[i]];
        Entry *entry = table_touch(table, arguments);
        if (!entry->is_caused)
            cause(table, entry, value, task);
        else if (entry->value[VERSION_AFTER] != value)
            return true;
    }
    return false;
}

// Of two writes to one entry the first counts, and a later task finds the other violated.
static void flush_writes(Step *step) {
    Table *table = step->task->predicate->table;
    FOR_INDEX (i, step->writes->len) {
        Write write = AT(step->writes, Write, i);
        entry_touch(table, write.entry);
        if (!write.entry->is_caused)
            cause(table, write.entry, write.value, step->task);
    }
    step->writes->len = 0;
}

static bool note_contribution(void *context) {
    Step *step = context;
    const StepTask *task = step->task;
    Value arguments[MOST_ARGUMENTS];
    Value amount = form_evaluate(step->database, task->instance.value);
    Value outcome = instance_evaluate_constant(&task->instance, step->database, arguments);
    if (outcome != VALUE_TRUE || amount == VALUE_NONE || amount == VALUE_UNDEFINED ||
        value_is_error(amount))
        return fail_with(step, outcome == VALUE_TRUE ? amount : outcome);
    if (!value_is_integer(amount)) {
        step->database->fault_span = task->literal->value->span;
        return fail_with(step, VALUE_NOT_A_NUMBER);
    }
    Table *table = task->predicate->table;
    Entry *entry = table_touch(table, arguments);
    form_evaluate_arguments(step->database, task->action, arguments);
    Value key[] = {(Value)(uintptr_t)entry,
                   (Value)(uintptr_t)tuples_find(&task->action->table->entries, arguments)};
    Contribution *known = tuples_find(step->amounts, key);
    if (known)
        return known->amount != amount && fail_about(step, table, entry);
    ((Contribution *)tuples_add(step->amounts, key))->amount = amount;
    entry->cause = entry->is_caused ? entry->cause : task;
    entry->is_caused = true;
    g_array_append_val(step->writes, ((Write){entry, amount}));
    return false;
}

static bool add_contributions(Step *step) {
    const Predicate *predicate = step->task->predicate;
    Table *table = predicate->table;
    FOR_INDEX (i, step->writes->len) {
        Write write = AT(step->writes, Write, i);
        Value total = write.entry->value[VERSION_AFTER];
        if (total == VALUE_UNDEFINED)
            total = predicate_value(step->program->schema, predicate,
                                    entry_arguments(table, write.entry));
        total = arithmetic_apply(step->database->signature->reader.values, ARITHMETIC_ADD, total,
                                 write.value);
        if (value_is_error(total)) {
            step->database->fault_span = predicate->family->span;
            return fail_with(step, total);
        }
        entry_set(table, write.entry, VERSION_AFTER, total);
    }
    step->writes->len = 0;
    tuples_clear(step->amounts);
    for (const Entry *entry = table->touched; entry; entry = entry->next_touched) {
        if (!sort_has(predicate->family->domain, entry->value[VERSION_AFTER]))
            return fail_about(step, table, entry);
    }
    return false;
}

static void reset(Table *table) {
    for (Entry *entry = tuples_next(&table->entries, NULL); entry;
         entry = tuples_next(&table->entries, entry)) {
        if (entry->value[VERSION_AFTER] == table->base)
            continue;
        entry_touch(table, entry);
        entry_set(table, entry, VERSION_AFTER, table->base);
    }
}

static bool occurs(const Table *action, const Value *arguments) {
    const Entry *entry = tuples_find(&action->entries, arguments);
    return entry && entry->value[VERSION_AFTER] == VALUE_TRUE;
}

// The attributes of one action that occurs. They may have further arguments than it has.
static bool complete_attributes(Step *step, Table *table, const Table *action,
                                const Entry *occurrence) {
    const Family *family = table->family;
    Value arguments[MOST_ARGUMENTS];
    const Sort *const *further = family->parameters + action->arity;
    uint32_t further_count = family->arity - action->arity;
    FOR_INDEX (i, action->arity)
        arguments[i] = entry_arguments(action, occurrence)[i];
    int64_t tuples = sorts_tuple_count(further, further_count);
    for (int64_t i = 0; i < tuples; i++) {
        sorts_tuple_at(further, further_count, i, arguments + action->arity);
        if (!ground_find(step->database->signature, family, arguments).family)
            return false;
        Entry *entry = table_touch(table, arguments);
        if (entry->value[VERSION_AFTER] != VALUE_NONE)
            continue;
        step->failure.is_choice =
            !entry->is_caused && (family->domain->is_open || family->domain->size > 2);
        if (entry->is_caused || step->failure.is_choice || family->domain->size < 2)
            return fail_about(step, table, entry);
        cause(table, entry,
              sort_member(family->domain, sort_member(family->domain, 0) == VALUE_NONE),
              step->task);
    }
    return false;
}

static bool check_attributes(Step *step, Table *table) {
    const Table *action = predicate_of(step->program->schema, table->family->action)->table;
    for (const Entry *entry = table->touched; entry; entry = entry->next_touched) {
        if (entry->value[VERSION_AFTER] != VALUE_NONE &&
            !occurs(action, entry_arguments(table, entry)))
            return fail_about(step, table, entry);
    }
    for (const Entry *entry = action->touched; entry; entry = entry->next_touched) {
        if (entry->value[VERSION_AFTER] == VALUE_TRUE &&
            complete_attributes(step, table, action, entry))
            return true;
    }
    return false;
}

static bool check_named(Step *step, const Table *table) {
    FOR_INDEX (i, step->named->len) {
        const Fact *fact = &AT(step->named, Fact, i);
        if (fact->constant.family != table->family)
            continue;
        const Entry *entry = tuples_find(&table->entries, fact->constant.arguments);
        if ((entry ? entry->value[VERSION_AFTER] : table->base) != fact->value) {
            step->failure.about = fact->constant;
            return true;
        }
    }
    return false;
}

bool concurrency_counts(const Law *law, const Table *table, const Entry *entry) {
    const Family *family = table->family;
    return kind_is_proper_action(family->kind) && entry->value[VERSION_AFTER] != table->base &&
           (family->domain == table->database->signature->boolean || law->counts_valued_actions);
}

bool concurrency_excepts(const Law *law, const Table *table, const Entry *entry) {
    FOR_EACH (const Expr, pattern, law->exceptions) {
        Bindings bindings;
        bindings.bound = 0;
        if (expr_match_ground(table->database->signature, pattern, entry_constant(table, entry),
                              &bindings))
            return true;
    }
    return false;
}

// The actions that are excepted count as one together.
static bool are_concurrent(const Database *database, const Law *law) {
    uint32_t all = 0, excepted = 0;
    // Patterns are matched only in a second round, as most events have one action.
    for (uint32_t round = 0; round == 0 || (round == 1 && all > 1); round++) {
        for (const Table *table = database->touched; table; table = table->next_touched) {
            for (const Entry *entry = table->touched; table->is_action && entry;
                 entry = entry->next_touched) {
                if (concurrency_counts(law, table, entry))
                    *(round ? &excepted : &all) += !round || concurrency_excepts(law, table, entry);
            }
        }
    }
    return all - excepted + (excepted > 0) > 1;
}

static bool run_plan(Step *step, const StepTask *task, Yield *yield) {
    Value outcome = plan_run(step->database, task->plan, yield, step);
    return outcome == VALUE_TRUE || (outcome != VALUE_FALSE && fail_with(step, outcome));
}

static bool perform(Step *step, StepTask *task) {
    bool fails = false;
    step->task = task;
    switch (task->kind) {
    case TASK_RESET:
        reset(task->predicate->table);
        return false;
    case TASK_CAUSE:
        // The plan meets the same conflict, and leaves its instance in the registers.
        return (!task->projection || project(task)) && run_plan(step, task, write_head);
    case TASK_RESTORE:
        fails = run_plan(step, task, write_head);
        flush_writes(step);
        return fails;
    case TASK_CONTRIBUTE:
        return run_plan(step, task, note_contribution);
    case TASK_FORBID:
        return run_plan(step, task, NULL);
    case TASK_CHECK_SUMS:
        return add_contributions(step);
    case TASK_CHECK_ATTRIBUTES:
        return check_attributes(step, task->predicate->table);
    case TASK_CHECK_NAMED:
        return check_named(step, task->predicate->table);
    case TASK_CHECK_CONCURRENCY:
        return are_concurrent(step->database, task->literal->law) && run_plan(step, task, NULL);
    }
    g_assert_not_reached();
}

static StepOutcome failed(Step *step, StepTask *task) {
    step->failure.task = task;
    step->writes->len = 0;
    tuples_clear(step->amounts);
    return step->failure.error || step->failure.is_choice ? STEP_UNDECIDED : STEP_IMPOSSIBLE;
}

StepOutcome step_try(Step *step, const GArray *actions) {
    const Database *database = step->database;
    g_assert(!database->touched);
    step->named = actions;
    step->failure = (Failure){0};
    FOR_INDEX (i, actions->len) {
        const Fact *fact = &AT(actions, Fact, i);
        const Predicate *predicate = predicate_of(step->program->schema, fact->constant.family);
        if (!predicate->is_exogenous)
            continue;
        Entry *entry = table_touch(predicate->table, fact->constant.arguments);
        if (entry->is_caused && entry->value[VERSION_AFTER] != fact->value) {
            step->failure.about = fact->constant;
            return failed(step, NULL);
        }
        cause(predicate->table, entry, fact->value, NULL);
    }
    const GPtrArray *tasks = step->program->tasks;
    for (size_t i = 0;; i++) {
        while (!(step->triggers[i] & (database->touched_set | EVERY_STEP)))
            i++;
        if (i == tasks->len)
            return STEP_FROM_ALL;
        if (perform(step, tasks->pdata[i]))
            return failed(step, tasks->pdata[i]);
    }
}

StepOutcome step_check_state(Step *step) {
    step->failure = (Failure){0};
    FOR_EACH (StepTask, task, step->program->invariants) {
        if (run_plan(step, task, NULL))
            return failed(step, task);
    }
    return STEP_FROM_ALL;
}
