#include "front/statements/log.h"

enum { TIME, TIME_FORMAT, SEPARATOR, COLUMNS, CLAUSE_COUNT };
static const char *const keys[] = {"time", "time_format", "separator", "columns", NULL};

enum { MOST_COLUMNS = 1000, LAST_COLUMN_NUMBER = 100000 };

typedef struct {
    Resolver resolver;
    Pool *pool;
    LogMapping *mapping;
    GHashTable *cells; // of LogOperand, by local name
} MappingReader;

static bool is_quoted(const Term *term) {
    const char *text = term->span.source->text + term->span.start;
    text += strspn(text, "( ");
    return *text == '\'' || *text == '"';
}

static const LogOperand *named_cell(const MappingReader *reader, const Term *term) {
    return term_is_word(term) && !is_quoted(term) ? g_hash_table_lookup(reader->cells, term->name)
                                                  : NULL;
}

// Returns its position among the mapping's columns.
static uint32_t read_column(MappingReader *reader, const Term *term, const char *name) {
    GArray *columns = reader->mapping->columns;
    LogColumn column = {.name = name, .span = term->span};
    if (term_is_word(term) && *term->name)
        column.heading = term->name;
    else if (term->kind == TERM_NUMBER && term->number >= 1 && term->number <= LAST_COLUMN_NUMBER)
        column.number = (uint32_t)term->number;
    else
        resolver_fail(&reader->resolver, term->span,
                      "expected a column: its heading in quotes, or its number from 1 to %d",
                      LAST_COLUMN_NUMBER);
    FOR_INDEX (i, columns->len) {
        LogColumn known = AT(columns, LogColumn, i);
        if (known.number == column.number && g_strcmp0(known.heading, column.heading) == 0)
            return i;
    }
    g_array_append_val(columns, column);
    return columns->len - 1;
}

static void read_named_column(MappingReader *reader, const Term *item) {
    Resolver *resolver = &reader->resolver;
    if (!term_is(item, "=", 2) || !term_is_word(item->arguments[0])) {
        resolver_fail(resolver, item->span,
                      "expected a name and its column, as in Who='user' or Cents='amount'*100");
        return;
    }
    const char *name = item->arguments[0]->name;
    const Term *column = item->arguments[1];
    LogOperand *cell = POOL_INIT(reader->pool, LogOperand, .factor = 1, .name = name);
    if (term_is(column, "*", 2)) {
        const Term *factor = column->arguments[1];
        if (!term_integer(&resolver->signature->reader, factor, "a factor", &cell->factor))
            resolver->failed = true;
        else if (cell->factor == 0)
            resolver_fail(resolver, factor->span, "expected a factor other than 0");
        column = column->arguments[0];
    }
    cell->column = read_column(reader, column, name);
    if (!g_hash_table_insert(reader->cells, (char *)name, cell))
        resolver_fail(resolver, item->arguments[0]->span,
                      "'%s' names two columns; expected each name once", name);
}

static void read_layout(MappingReader *reader, const Term **clauses) {
    Resolver *resolver = &reader->resolver;
    LogMapping *mapping = reader->mapping;
    g_autoptr(GPtrArray) items =
        clauses[COLUMNS] ? term_items(clauses[COLUMNS], ",") : g_ptr_array_new();
    if (items->len > MOST_COLUMNS) {
        resolver_fail(resolver, mapping->span, "expected at most %d columns", MOST_COLUMNS);
        return;
    }
    FOR_EACH (const Term, item, items)
        read_named_column(reader, item);
    if (clauses[TIME]) {
        const LogOperand *cell = named_cell(reader, clauses[TIME]);
        if (cell && cell->factor != 1)
            resolver_fail(resolver, clauses[TIME]->span, "expected a column without a factor");
        mapping->time = cell ? cell->column : read_column(reader, clauses[TIME], "time");
    }
    const Term *format = clauses[TIME_FORMAT];
    if (format && (!term_is_word(format) || !strchr(format->name, '%')))
        resolver_fail(resolver, format->span, "expected a format such as '%%d/%%m/%%Y %%H:%%M'");
    else if (format && !clauses[TIME])
        resolver_fail(resolver, format->span, "expected 'time ::' as well, to name the column");
    mapping->time_format = format ? format->name : NULL;
    const Term *separator = clauses[SEPARATOR];
    if (!separator)
        return;
    const char *text = term_is(separator, "\\t", 0) ? "\t" : separator->name;
    if (!term_is_word(separator) || strlen(text) != 1 || *text == '"')
        resolver_fail(resolver, separator->span,
                      "expected one character in quotes, such as ';', or '\\t' for a tab");
    mapping->separator = *text;
}

static const Term *find_cell(const MappingReader *reader, const Term *term) {
    FOR_INDEX (i, term->arity) {
        const Term *found = find_cell(reader, term->arguments[i]);
        if (found)
            return found;
    }
    return named_cell(reader, term) ? term : NULL;
}

// Reports a term that can be no value: it has a cell inside, or looks like a cell's name.
static bool can_be_value(MappingReader *reader, const Term *term) {
    const Term *inner = find_cell(reader, term);
    if (inner)
        resolver_fail(&reader->resolver, term->span,
                      "expected '%s' by itself here; a factor goes in 'columns ::'", inner->name);
    else if (term_is_word(term) && !is_quoted(term) && g_ascii_isupper(*term->name) &&
             !sort_has(reader->resolver.signature->objects,
                       term_value(reader->resolver.signature->reader.values, term)))
        resolver_fail(&reader->resolver, term->span,
                      "'%s' is no column; expected a name from 'columns ::', or text in quotes",
                      term->name);
    else
        return true;
    return false;
}

static LogOperand constant_operand(Value value) {
    return (LogOperand){.column = NO_INDEX, .value = value};
}

static LogOperand read_side(MappingReader *reader, const Term *term, RelationKind relation) {
    const LogOperand *cell = named_cell(reader, term);
    LogOperand side = cell ? *cell : constant_operand(VALUE_UNDEFINED);
    int64_t integer = 0;
    if (cell || !can_be_value(reader, term))
        return side;
    if (term_is_word(term) && relation != RELATION_LESS && relation != RELATION_AT_MOST) {
        side.name = term->name;
        side.length = (uint32_t)strlen(term->name);
    } else if (term_integer(&reader->resolver.signature->reader, term, "an operand", &integer)) {
        side.value = value_of_integer(integer);
    } else {
        reader->resolver.failed = true;
    }
    return side;
}

static RowTest *negation(MappingReader *reader, const RowTest *test) {
    RowTest *opposite =
        POOL_INIT(reader->pool, RowTest, .kind = ROW_TEST_NOT, .parts = pool_list(reader->pool));
    list_add(opposite->parts, test);
    return opposite;
}

static const RowTest *read_test(MappingReader *reader, const Term *term) {
    if (term_is(term, "-", 1) || term_is(term, "not", 1))
        return negation(reader, read_test(reader, term->arguments[0]));
    RowTest *test = POOL_NEW(reader->pool, RowTest);
    if (term_is_chain(term, "&") || term_is_chain(term, ",") || term_is_chain(term, "++")) {
        test->kind = term_is_chain(term, "++") ? ROW_TEST_OR : ROW_TEST_AND;
        test->parts = pool_list(reader->pool);
        FOR_INDEX (i, term->arity)
            list_add(test->parts, read_test(reader, term->arguments[i]));
        return test;
    }
    const Comparison *comparison = term->arity == 2 ? comparison_named(term->name) : NULL;
    if (!comparison || !find_cell(reader, term)) {
        resolver_fail(&reader->resolver, term->span,
                      "expected a comparison with a name from 'columns ::', as in Step='Pay'");
        return test;
    }
    test->relation = comparison->relation;
    FOR_INDEX (i, 2)
        test->sides[i ^ comparison->swapped] =
            read_side(reader, term->arguments[i], test->relation);
    // Equality is symmetric, and is tested with the cell on the left.
    if (test->relation == RELATION_EQUAL && test->sides[0].column == NO_INDEX) {
        LogOperand value = test->sides[0];
        test->sides[0] = test->sides[1];
        test->sides[1] = value;
    }
    return comparison->negated ? negation(reader, test) : test;
}

static LogOperand read_argument(MappingReader *reader, const Term *term, const Sort *sort,
                                const Family *family) {
    Resolver *resolver = &reader->resolver;
    Values *values = resolver->signature->reader.values;
    const LogOperand *cell = named_cell(reader, term);
    if (cell || !can_be_value(reader, term))
        return cell ? *cell : constant_operand(VALUE_UNDEFINED);
    Value value = term_value(values, term);
    if (!sort_has(sort, value))
        value = term_value_with_durations(values, term);
    if (value_is_error(value))
        resolver_fail(resolver, term->span, "expected a name from 'columns ::', or an object");
    else
        resolver_check_sort(resolver, expr_value(reader->pool, value, term->span), sort, family);
    return constant_operand(value);
}

static void read_action(MappingReader *reader, const Term *term, GArray *actions) {
    Resolver *resolver = &reader->resolver;
    bool valued = term_is(term, "=", 2);
    bool negated = term_is(term, "-", 1);
    const Term *subject = valued || negated ? term->arguments[0] : term;
    const Name *name = signature_lookup(resolver->signature, subject);
    const Family *family = name ? name->family : NULL;
    if (!name && term_is_application(subject)) {
        resolver_undeclared(resolver, subject, WANTED_ACTION, NULL);
    } else if (name && name->has_error) {
        resolver->failed = true;
    } else if (!family || !kind_is_action(family->kind)) {
        resolver_fail(resolver, subject->span, "expected an action here, or 'skip'");
    } else if (!valued && family->domain != resolver->signature->boolean) {
        resolver_fail(resolver, term->span, "'%s' is not Boolean; expected '=' and its value",
                      family->name);
    } else {
        LogAction action = {family, POOL_MANY(reader->pool, LogOperand, family->arity + 1)};
        FOR_INDEX (i, family->arity)
            action.operands[i] =
                read_argument(reader, subject->arguments[i], family->parameters[i], family);
        action.operands[family->arity] =
            valued ? read_argument(reader, term->arguments[1], family->domain, family)
                   : constant_operand(negated ? VALUE_FALSE : VALUE_TRUE);
        g_array_append_val(actions, action);
    }
}

static void read_rule(MappingReader *reader, const Term *term) {
    GArray *rules = reader->mapping->rules;
    if (rules->len > 0 && !AT(rules, LogRule, rules->len - 1).where)
        resolver_fail(&reader->resolver, term->span,
                      "no row can reach this rule; expected a 'where' on the one before it");
    bool has_test = term_is(term, "where", 2);
    const Term *event = has_test ? term->arguments[0] : term;
    LogRule rule = {has_test ? read_test(reader, term->arguments[1]) : NULL, NULL};
    if (!term_is(event, "skip", 0)) {
        rule.actions = pool_array(reader->pool, sizeof(LogAction));
        g_autoptr(GPtrArray) items = term_items(event, ",&");
        FOR_EACH (const Term, item, items) {
            if (!term_is(item, "true", 0))
                read_action(reader, item, rule.actions);
        }
    }
    g_array_append_val(rules, rule);
}

const LogMapping *read_log_mapping(Signature *signature, const GPtrArray *statements) {
    if (statements->len == 0)
        return NULL;
    Pool *pool = signature->reader.pool;
    const Statement *statement = statements->pdata[0];
    if (statements->len > 1) {
        report_error(signature->reader.diagnostics, ((Statement *)statements->pdata[1])->span,
                     "this is a second ':- log'; expected all the rules in one");
        report_note(signature->reader.diagnostics, statement->span, "the first is here");
        return NULL;
    }
    const Term *clauses[CLAUSE_COUNT] = {NULL};
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    if (!read_clauses(&signature->reader, statement->term, keys, clauses, rules))
        return NULL;
    MappingReader reader = {resolver_new(signature, pool, NESTING_WHERE), pool,
                            POOL_INIT(pool, LogMapping, .span = statement->span, .time = NO_INDEX,
                                      .columns = pool_array(pool, sizeof(LogColumn)),
                                      .rules = pool_array(pool, sizeof(LogRule))),
                            pool_table(pool, g_str_hash, g_str_equal)};
    read_layout(&reader, clauses);
    if (reader.resolver.failed)
        return NULL;
    FOR_EACH (const Term, rule, rules)
        read_rule(&reader, rule);
    if (rules->len == 0)
        resolver_fail(&reader.resolver, statement->span,
                      "expected a rule, as in: pay(Case) where Step='Pay'");
    return reader.resolver.failed ? NULL : reader.mapping;
}
