// Evaluates forms and runs plans. Arithmetic that goes wrong gives an error value, which counts
// only if no other conjunct is false, so the order of a plan's tests does not show.
#include "run/lifted/plan.h"

#include "base/cancel.h"

typedef struct {
    Database *database;
    Yield *yield;
    void *context;
    Value fault;             // VALUE_FALSE if there has been none
    const Register *guessed; // one that now stands for an object that nothing has named
} Execution;

static inline bool is_proper(Value value) {
    return value_is_integer(value) || value < VALUE_UNDEFINED || value > VALUE_OVERFLOW;
}

static inline Value evaluate_all(Database *database, const Form *const *forms, uint32_t count,
                                 Value *values) {
    FOR_INDEX (i, count) {
        values[i] = form_value_of(database, forms[i]);
        if (!is_proper(values[i]))
            return values[i];
    }
    return VALUE_TRUE;
}

Value form_evaluate_arguments(Database *database, const Form *form, Value *arguments) {
    return evaluate_all(database, form->arguments, form->count, arguments);
}

__attribute__((always_inline)) static inline Value read_key(Database *database, const Form *read,
                                                            uint32_t arity) {
    Value key[SLOT_COUNT];
    Value outcome = evaluate_all(database, read->arguments, arity, key);
    if (outcome != VALUE_TRUE)
        return outcome;
    const Table *table = read->table;
    const Entry *entry = tuples_search(&table->entries, key, arity, tuple_hash(key, arity));
    if (entry)
        return entry->value[database->versions[read->version]];
    return read->may_be_outside && !family_takes(table->family, key) ? VALUE_UNDEFINED
                                                                     : table->base;
}

// With a constant arity the compiler unrolls the loops over the key.
static Value read_table(Database *database, const Form *read) {
    return read->count == 1   ? read_key(database, read, 1)
           : read->count == 2 ? read_key(database, read, 2)
                              : read_key(database, read, read->count);
}

static Value is_touched(Database *database, const Form *read) {
    Value key[SLOT_COUNT];
    const Entry *entry = read->table->touched && evaluate_all(database, read->arguments,
                                                              read->count, key) == VALUE_TRUE
                             ? tuples_find(&read->table->entries, key)
                             : NULL;
    return entry && entry->is_touched ? VALUE_TRUE : VALUE_FALSE;
}

static Value make_object(Database *database, const Form *object) {
    Value arguments[MOST_ARGUMENTS];
    Value outcome = evaluate_all(database, object->arguments, object->count, arguments);
    return outcome == VALUE_TRUE ? values_intern(database->signature->reader.values, object->name,
                                                 arguments, object->count)
                                       ->value
                                 : outcome;
}

// Notes the place if this form is where the error arose.
static Value located(Database *database, const Form *form, Value result, Value left, Value right) {
    if (value_is_error(result) && !value_is_error(left) && !value_is_error(right))
        database->fault_span = form->span;
    return result;
}

static const Bucket *find_bucket(Execution *execution, const Scan *scan) {
    Value key[SLOT_COUNT + 1];
    Value outcome = evaluate_all(execution->database, scan->key, scan->index->buckets.width, key);
    if (value_is_error(outcome))
        execution->fault = outcome;
    return outcome == VALUE_TRUE ? index_find(scan->read->table, scan->index, key) : NULL;
}

typedef struct {
    Database *database;
    const Form *sum;
    Value total;
} Summation;

static bool add_to_sum(void *context) {
    Summation *summation = context;
    const Register *weight = summation->sum->variable;
    Value addend = weight ? weight->value : value_of_integer(1);
    if (addend == VALUE_NONE)
        return false;
    summation->total = value_is_integer(addend)
                           ? arithmetic_apply(summation->database->signature->reader.values,
                                              ARITHMETIC_ADD, summation->total, addend)
                           : VALUE_NOT_A_NUMBER;
    return value_is_error(located(summation->database, summation->sum, summation->total, 0, 0));
}

// A count of a whole bucket is kept up to date by the index.
static Value evaluate_sum(Database *database, const Form *sum) {
    const Operator *first = sum->plan->first;
    if (!sum->variable && !sum->plan->may_repeat && first->kind == OPERATOR_SCAN &&
        first->next->kind == OPERATOR_YIELD && first->scans->index && first->scans->takes_all) {
        Execution execution = {.database = database};
        const Bucket *bucket = find_bucket(&execution, first->scans);
        Version version = database->versions[first->scans->read->version];
        return execution.fault ? execution.fault
                               : value_of_integer(bucket ? bucket->count[version] : 0);
    }
    Summation summation = {database, sum, value_of_integer(0)};
    Value outcome = plan_run_distinct(database, sum->plan, add_to_sum, &summation);
    return value_is_error(outcome) ? outcome : summation.total;
}

// Most tests are equations or their negations, which this decides without the general recursion.
static inline Value evaluate_test(Database *database, const Form *test) {
    bool is_negated = test->kind == FORM_NOT;
    const Form *atom = is_negated ? test->arguments[0] : test;
    if (!form_is_equation(atom) || atom->arguments[0]->kind != FORM_READ || atom->is_costly)
        return form_evaluate(database, test);
    Value left = read_table(database, atom->arguments[0]);
    Value right = form_value_of(database, atom->arguments[1]);
    if (!is_proper(left) || !is_proper(right))
        return form_evaluate(database, test);
    return (left == right) != is_negated ? VALUE_TRUE : VALUE_FALSE;
}

static Value evaluate_conjunction(Database *database, const Form *conjunction) {
    Value truth = VALUE_TRUE;
    for (uint32_t i = 0; i < conjunction->count && truth != VALUE_FALSE; i++) {
        Value part = form_evaluate(database, conjunction->arguments[i]);
        truth = part == VALUE_TRUE ? truth : part;
    }
    return truth;
}

static Value evaluate_binary(Database *database, const Form *form) {
    Value left = form_value_of(database, form->arguments[0]);
    Value right = form_value_of(database, form->arguments[form->count - 1]);
    if (form_is_equation(form) && is_proper(left) && is_proper(right))
        return left == right ? VALUE_TRUE : VALUE_FALSE;
    Values *values = database->signature->reader.values;
    return located(database, form,
                   form->kind == FORM_COMPARISON
                       ? relation_apply(values, form->relation, left, right)
                       : arithmetic_apply(values, form->operation, left, right),
                   left, right);
}

Value form_evaluate(Database *database, const Form *form) {
    Value inner = VALUE_UNDEFINED;
    switch (form->kind) {
    case FORM_VALUE:
        return form->value;
    case FORM_REGISTER:
        return form->variable->value;
    case FORM_OBJECT:
        return make_object(database, form);
    case FORM_READ:
        return read_table(database, form);
    case FORM_SUM:
        return evaluate_sum(database, form);
    case FORM_ARITHMETIC:
    case FORM_COMPARISON:
        return evaluate_binary(database, form);
    case FORM_MEMBER:
        inner = form_value_of(database, form->arguments[0]);
        if (!form->sort)
            return inner == VALUE_UNDEFINED ? VALUE_FALSE : VALUE_TRUE;
        if (value_is_error(inner))
            return inner;
        return sort_has(form->sort, inner) ? VALUE_TRUE : VALUE_FALSE;
    case FORM_TOUCHED:
        return is_touched(database, form->arguments[0]);
    case FORM_NOT:
        inner = form_evaluate(database, form->arguments[0]);
        return inner <= VALUE_TRUE ? VALUE_TRUE - inner : inner;
    case FORM_AND:
        return evaluate_conjunction(database, form);
    case FORM_EXISTS:
        return plan_run(database, form->plan, NULL, NULL);
    }
    g_assert_not_reached();
}

static bool matches_compound(Execution *execution, const Pattern *pattern, Value value);

static inline bool matches(Execution *execution, const Pattern *pattern, Value value) {
    if (pattern->kind == PATTERN_BIND) {
        pattern->term->variable->value = value;
        return !pattern->sort || sort_has(pattern->sort, value);
    }
    if (pattern->kind == PATTERN_EQUAL && pattern->term->kind == FORM_VALUE &&
        !value_is_error(pattern->term->value))
        return pattern->term->value == value;
    return pattern->kind == PATTERN_ANY || matches_compound(execution, pattern, value);
}

static bool matches_compound(Execution *execution, const Pattern *pattern, Value value) {
    Values *values = execution->database->signature->reader.values;
    if (pattern->kind == PATTERN_OBJECT) {
        const Symbol *symbol = value_is_integer(value) ? NULL : value_symbol(values, value);
        bool all =
            symbol && symbol->name == pattern->term->name && symbol->arity == pattern->term->count;
        for (uint32_t i = 0; all && i < symbol->arity; i++)
            all = matches(execution, &pattern->parts[i], symbol->arguments[i]);
        return all;
    }
    Value own = form_value_of(execution->database, pattern->term);
    if (value_is_error(own))
        execution->fault = own;
    if (pattern->kind == PATTERN_EQUAL)
        return own == value;
    own = arithmetic_apply(values, pattern->subtracts ? ARITHMETIC_SUBTRACT : ARITHMETIC_ADD, value,
                           own);
    return is_proper(own) && matches(execution, pattern->parts, own);
}

static bool execute(Execution *execution, const Operator *step, Value doubt);

static inline bool matches_entry(Execution *execution, const Scan *scan, const Entry *entry,
                                 Value value) {
    const Table *table = scan->read->table;
    FOR_INDEX (i, table->arity) {
        if (!matches(execution, &scan->columns[i], entry_arguments(table, entry)[i]))
            return false;
    }
    return matches(execution, &scan->columns[table->arity], value);
}

static bool scan_touched(Execution *execution, const Operator *step, Value doubt) {
    const Scan *scan = step->scans;
    const Table *table = scan->read->table;
    for (const Entry *entry = table->touched; entry; entry = entry->next_touched) {
        Value value = entry->value[VERSION_AFTER];
        if ((scan->takes_base || value != table->base) &&
            matches_entry(execution, scan, entry, value) && execute(execution, step->next, doubt))
            return true;
    }
    return false;
}

static bool scan_shortest(Execution *execution, const Operator *step, Value doubt) {
    const Scan *scan = NULL;
    const Bucket *shortest = NULL;
    Version version = VERSION_AFTER;
    FOR_INDEX (i, step->count) {
        const Bucket *bucket = find_bucket(execution, &step->scans[i]);
        Version own = execution->database->versions[step->scans[i].read->version];
        if (!bucket)
            return false;
        if (shortest && shortest->count[version] <= bucket->count[own])
            continue;
        scan = &step->scans[i];
        shortest = bucket;
        version = own;
    }
    for (const Link *link = shortest ? shortest->first : NULL; link; link = link->next) {
        // The entries of a bucket are scattered in memory.
        if (link->next) {
            __builtin_prefetch(link->next->entry);
            __builtin_prefetch(link->next->next);
            if (cancel_construction())
                return true;
        }
        if (link->entry->value[version] == link->value &&
            matches_entry(execution, scan, link->entry, link->value) &&
            execute(execution, step->next, doubt))
            return true;
    }
    return false;
}

static bool enumerate(Execution *execution, const Operator *step, const Sort *sort, uint32_t count,
                      Value doubt) {
    FOR_INDEX (position, count) {
        if (cancel_construction() ||
            (matches(execution, &step->pattern, sort_member(sort, position)) &&
             execute(execution, step->next, doubt)))
            return true;
    }
    return false;
}

typedef struct {
    const Operator *guess;
    Sort *found;
} Naming;

static void add_named(Value value, const Naming *naming) {
    if (sort_has(naming->guess->sort, value) &&
        sort_position(naming->guess->sort, value) >= naming->guess->count)
        sort_add(naming->found, value);
}

// The objects that stand where the guess's open sort belongs, and not those of other sorts.
static void add_all_named(const Table *table, Naming *naming) {
    const Family *family = table->family;
    FOR_INDEX (column, table->arity + 1) {
        bool is_value = column == table->arity;
        const Sort *sort = is_value ? family->domain : family->parameters[column];
        if (sort->open_part != naming->guess->sort->open_part)
            continue;
        for (const Entry *entry = tuples_next(&table->entries, NULL); entry;
             entry = tuples_next(&table->entries, entry)) {
            FOR_INDEX (version, is_value ? 2U : 1U)
                add_named(is_value ? entry->value[version] : entry_arguments(table, entry)[column],
                          naming);
        }
    }
}

static bool guess(Execution *execution, const Operator *step, Value doubt) {
    if (enumerate(execution, step, step->sort, step->count, doubt))
        return true;
    g_autoptr(Pool) scratch = pool_new();
    Sort *named = sort_new(scratch, step->sort->name, NO_SPAN);
    FOR_EACH (const Table, table, execution->database->tables) {
        if (table->family)
            add_all_named(table, &(Naming){step, named});
    }
    if (enumerate(execution, step, named, sort_size(named), doubt))
        return true;
    const Register *outer = execution->guessed;
    execution->guessed = step->pattern.term->variable;
    bool stops = enumerate(execution, step, step->made_up, sort_size(step->made_up), doubt);
    execution->guessed = outer;
    return stops;
}

static bool unite(Execution *execution, const Operator *step, Value doubt) {
    FOR_INDEX (i, step->count) {
        if (execute(execution, step->branches[i], doubt))
            return true;
    }
    return false;
}

static bool yield_solution(Execution *execution, Value doubt) {
    if (doubt) {
        execution->fault = doubt;
        return false;
    }
    if (execution->guessed)
        execution->database->unnamed_witness = execution->guessed;
    return !execution->yield || execution->yield(execution->context);
}

static bool yield_once(Execution *execution, const Operator *step, Value doubt) {
    Execution inner = {.database = execution->database};
    bool found = execute(&inner, step->next, VALUE_FALSE);
    return (found || inner.fault) && yield_solution(execution, found ? doubt : inner.fault);
}

// `doubt` is the error of a test that has been passed over, or VALUE_FALSE. Returns whether to
// stop.
static bool execute(Execution *execution, const Operator *step, Value doubt) {
    for (; step->kind == OPERATOR_TEST || step->kind == OPERATOR_MATCH; step = step->next) {
        bool is_test = step->kind == OPERATOR_TEST;
        Value value = is_test ? evaluate_test(execution->database, step->form)
                              : form_value_of(execution->database, step->form);
        if (is_test) {
            if (value == VALUE_FALSE)
                return false;
            doubt = value == VALUE_TRUE ? doubt : value;
        } else if (!is_proper(value) || !matches(execution, &step->pattern, value)) {
            execution->fault = value_is_error(value) ? value : execution->fault;
            return false;
        }
    }
    switch (step->kind) {
    case OPERATOR_SCAN:
        return (step->scans->index ? scan_shortest : scan_touched)(execution, step, doubt);
    case OPERATOR_ENUMERATE:
        return enumerate(execution, step, step->sort, step->count, doubt);
    case OPERATOR_GUESS:
        return guess(execution, step, doubt);
    case OPERATOR_UNION:
        return unite(execution, step, doubt);
    case OPERATOR_ONCE:
        return yield_once(execution, step, doubt);
    default:
        return yield_solution(execution, doubt);
    }
}

const char *fault_words(Value error) {
    g_assert(value_is_error(error));
    return error == VALUE_ZERO_DIVISOR ? "division by zero"
           : error == VALUE_OVERFLOW   ? "arithmetic overflows"
                                       : "an operand is no integer";
}

void database_note_fault(const Database *database, Value outcome) {
    if (!value_is_error(outcome))
        return;
    const Reader *reader = &database->signature->reader;
    report_arithmetic_error(reader->diagnostics, reader->limits, database->fault_span, outcome);
    *database->has_failed = true;
}

Value plan_run(Database *database, const JoinPlan *plan, Yield *yield, void *context) {
    Execution execution = {database, yield, context, VALUE_FALSE, NULL};
    return execute(&execution, plan->first, VALUE_FALSE) ? VALUE_TRUE : execution.fault;
}

typedef struct {
    JoinPlan *plan;
    Yield *yield;
    void *context;
} Distinct;

static bool yield_if_new(void *context) {
    const Distinct *distinct = context;
    Value key[SLOT_COUNT + 1];
    registers_read(distinct->plan->wanted, key);
    if (tuples_find(distinct->plan->seen, key))
        return false;
    tuples_add(distinct->plan->seen, key);
    return distinct->yield(distinct->context);
}

Value plan_run_distinct(Database *database, JoinPlan *plan, Yield *yield, void *context) {
    g_assert(plan->wanted->len <= SLOT_COUNT + 1);
    if (!plan->may_repeat)
        return plan_run(database, plan, yield, context);
    if (!plan->seen) {
        plan->seen = POOL_NEW(plan->pool, Tuples);
        tuples_init(plan->pool, plan->seen, plan->wanted->len, sizeof(Tuple));
    }
    Value outcome = plan_run(database, plan, yield_if_new, &(Distinct){plan, yield, context});
    tuples_clear(plan->seen);
    return outcome;
}
