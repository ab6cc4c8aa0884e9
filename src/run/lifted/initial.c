// The literals of `initially` and the static laws are applied without regard to conflicts. Once
// they are seen to fix every fluent, the result is the only candidate, and all conditions are
// tested on it.
#include "run/lifted/initial.h"

enum { MOST_ENUMERATIONS = 20000000 };

typedef struct {
    Program *program;
    Schema *schema;
    Start start;
    const StepTask *task;
    GArray *writes; // of Fact, whose constants own their arguments
    Pool *scratch;
} Starter;

static bool is_going(const Starter *starter) {
    return starter->start.outcome == OUTCOME_FOUND;
}

static void give_up(Starter *starter, Obstacle obstacle, bool is_spec_fault) {
    if (is_going(starter))
        starter->start = (Start){OUTCOME_UNKNOWN, obstacle, is_spec_fault, NULL, NULL};
}

// Returns whether it had a solution that stopped it.
static bool run(Starter *starter, Compiler *compiler, const Form *formula, const GPtrArray *wanted,
                Yield *yield) {
    const JoinPlan *plan = compile_plan(compiler, formula, NULL, wanted);
    if (plan && plan->enumerations > MOST_ENUMERATIONS)
        obstacle_note(&compiler->obstacle, compiler->planner.span,
                      "this has too many instances to try at the start",
                      "give all the constants of a family one initial value");
    Value outcome = compiler->obstacle.what
                        ? VALUE_FALSE
                        : plan_run(starter->schema->database, plan, yield, starter);
    if (value_is_error(outcome))
        obstacle_note(&compiler->obstacle, starter->schema->database->fault_span,
                      fault_words(outcome), "rule that out by a condition");
    if (compiler->obstacle.what)
        give_up(starter, compiler->obstacle, true);
    return outcome == VALUE_TRUE;
}

static bool note_write(void *context) {
    Starter *starter = context;
    Value arguments[MOST_ARGUMENTS];
    Fact fact = {{starter->task->predicate->family, arguments, NO_INDEX}, VALUE_UNDEFINED, true};
    if (instance_evaluate(&starter->task->instance, starter->schema->database, arguments,
                          &fact.value) != VALUE_TRUE)
        return false;
    fact.constant = ground_keep(starter->scratch, fact.constant);
    g_array_append_val(starter->writes, fact);
    return false;
}

static void apply(Starter *starter, const LiteralLaw *literal) {
    Compiler compiler =
        compiler_new(starter->schema->pool, starter->schema, literal->span, GUESS_NOTHING);
    starter->task = task_of_literal(&compiler, TASK_RESTORE, literal);
    Table *table = starter->task->predicate->table;
    run(starter, &compiler, starter->task->violation, starter->task->instance.head_registers,
        note_write);
    FOR_INDEX (i, starter->writes->len) {
        Fact fact = AT(starter->writes, Fact, i);
        Entry *entry = table_touch(table, fact.constant.arguments);
        if (entry->is_caused)
            continue;
        // It is kept so that a saved run can tell when it has gone back to the base value.
        entry->is_caused = entry->is_kept = true;
        entry->cause = starter->task;
        entry_set(table, entry, VERSION_AFTER, fact.value);
    }
    starter->writes->len = 0;
}

static void require_determined(Starter *starter, const Predicate *predicate,
                               const GPtrArray *literals, bool by_spec) {
    const Family *family = predicate->family;
    Pool *pool = starter->schema->pool;
    Compiler compiler = compiler_new(pool, starter->schema, family->span, GUESS_OBJECTS);
    GPtrArray *arguments = pool_list(pool);
    Reference reference = reference_to_any(&compiler, predicate, VERSION_AFTER, arguments);
    const Form *is_open = form_not(pool, translate_causes(&compiler, literals, reference, NULL));
    if (!run(starter, &compiler, is_open, arguments, NULL))
        return;
    Value values[MOST_ARGUMENTS];
    FOR_INDEX (i, arguments->len)
        values[i] = ((const Register *)arguments->pdata[i])->value;
    GString *what = g_string_append(pool_text(pool), "'initially' does not fix ");
    ground_print(starter->schema->description->signature, (Ground){family, values, NO_INDEX}, what);
    give_up(
        starter,
        (Obstacle){family->span, what->str,
                   pool_printf(pool, "give every '%s' a value in ':- initially'", family->name)},
        by_spec);
}

// What no declaration names can only be set by the spec's own `initially`.
static void set_family(Starter *starter, const Predicate *predicate) {
    bool by_spec = family_has_open_parameter(predicate->family) || predicate->reads_initial;
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    FOR_EACH (const LiteralLaw, literal, by_spec ? predicate->initial : starter->start.literals) {
        if (literal->constant->family == predicate->family)
            list_add(literals, literal);
    }
    FOR_EACH (const LiteralLaw, literal, predicate->laws) {
        if (!by_spec && literal->law->timing == TIMING_STATIC)
            list_add(literals, literal);
    }
    const Sort *domain = predicate->family->domain;
    if (domain->size == 1 && !domain->is_open)
        return;
    require_determined(starter, predicate, literals, by_spec);
    for (uint32_t i = 0; is_going(starter) && !predicate->reads_initial && i < literals->len; i++)
        apply(starter, literals->pdata[i]);
}

static void test(Starter *starter, Compiler *compiler, StepTask *task) {
    if (!is_going(starter) || !run(starter, compiler, task->violation, NULL, NULL))
        return;
    starter->start.outcome = OUTCOME_NONE;
    starter->start.violated = task;
}

static void test_conditions(Starter *starter, const GPtrArray *conditions) {
    Pool *pool = starter->schema->pool;
    FOR_EACH (const Condition, condition, conditions) {
        g_autoptr(GPtrArray) conjuncts = expr_conjuncts(condition->formula);
        FOR_EACH (const Expr, conjunct, conjuncts) {
            Compiler compiler = compiler_new(pool, starter->schema, conjunct->span, GUESS_OBJECTS);
            const LiteralLaw *denial = POOL_INIT(pool, LiteralLaw, .span = conjunct->span,
                                                 .variables = condition->variables,
                                                 .body = expr_not(pool, conjunct, conjunct->span));
            if (literal_has_instances(denial))
                test(starter, &compiler, task_of_literal(&compiler, TASK_FORBID, denial));
        }
    }
}

Start initial_state_find(Program *program, const GPtrArray *assumptions) {
    Schema *schema = program->schema;
    const Signature *signature = schema->description->signature;
    g_autoptr(Pool) scratch = pool_new();
    Starter starter = {.program = program,
                       .schema = schema,
                       .start = {.outcome = OUTCOME_FOUND, .literals = pool_list(schema->pool)},
                       .writes = pool_array(scratch, sizeof(Fact)),
                       .scratch = scratch};
    FOR_INDEX (i, signature->families->len) {
        g_ptr_array_extend(starter.start.literals, schema->predicates[i].initial, NULL, NULL);
        if (kind_is_simple(schema->predicates[i].family->kind))
            table_clear(schema->predicates[i].table);
    }
    FOR_EACH (const Condition, condition, assumptions)
        literals_of_condition(schema->pool, signature, condition, starter.start.literals);
    // A fault of the spec is reported before one that a narrative could mend.
    FOR_INDEX (round, 2) {
        for (uint32_t i = 0; is_going(&starter) && i < signature->families->len; i++) {
            const Predicate *predicate = &schema->predicates[program->order[i]];
            if (kind_is_simple(predicate->family->kind) &&
                !family_has_no_constants(predicate->family) &&
                family_has_open_parameter(predicate->family) == (round == 0))
                set_family(&starter, predicate);
        }
    }
    test_conditions(&starter, schema->description->initially);
    test_conditions(&starter, assumptions);
    FOR_EACH (StepTask, task, program->invariants) {
        Compiler compiler = compiler_new(schema->pool, schema, task_span(task), GUESS_OBJECTS);
        test(&starter, &compiler, task);
    }
    return starter.start;
}
