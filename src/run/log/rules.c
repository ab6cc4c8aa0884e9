#include "run/log/rules.h"

static bool tests_text(const RowTest *test) {
    return test->kind == ROW_TEST_COMPARISON && test->relation == RELATION_EQUAL &&
           test->sides[1].column == NO_INDEX && test->sides[1].name;
}

static inline bool is_text(const Cell *cell, const LogOperand *text) {
    return cell->length == text->length && cell->text[0] == text->name[0] &&
           memcmp(cell->text, text->name, text->length) == 0;
}

static void lay_out_operands(RuleEvent *event, const Row *row) {
    Pool *pool = row->run->pool;
    const GArray *actions = event->rule->actions;
    uint32_t count = 0;
    FOR_VALUE (LogAction, action, actions)
        count += action.family->arity + 1;
    event->actions = g_array_set_size(pool_array(pool, sizeof(Fact)), actions->len);
    event->sources = POOL_MANY(pool, OperandSource, count);
    Value *value = event->operands = POOL_MANY(pool, Value, count);
    FOR_VALUE (LogAction, action, actions) {
        const Family *family = action.family;
        for (uint32_t place = 0; place <= family->arity; place++, value++) {
            const LogOperand *operand = &action.operands[place];
            *value = operand->value;
            if (operand->column == NO_INDEX)
                continue;
            OperandSource *source = &event->sources[event->source_count++];
            source->operand = value;
            cell_reader_init(&source->reader, row, operand,
                             place < family->arity ? family->parameters[place] : family->domain);
        }
    }
}

RuleEvent *rule_events_new(const Row *row) {
    const GArray *rules = row->mapping->rules;
    RuleEvent *events = POOL_MANY(row->run->pool, RuleEvent, rules->len);
    FOR_INDEX (i, rules->len) {
        const LogRule *rule = events[i].rule = &AT(rules, LogRule, i);
        if (rule->where && tests_text(rule->where)) {
            events[i].tested = &row->cells[rule->where->sides[0].column];
            events[i].text = &rule->where->sides[1];
        }
        if (rule->actions)
            lay_out_operands(&events[i], row);
    }
    return events;
}

static bool side_number(const Row *row, const LogOperand *side, long double *number) {
    if (side->column != NO_INDEX)
        return cell_number(&row->cells[side->column], side->factor, number);
    *number = (long double)value_integer(side->value);
    return value_is_integer(side->value);
}

static const char *side_text(const Row *row, const LogOperand *side, Pool *pool) {
    if (side->column != NO_INDEX)
        return row->cells[side->column].text;
    return side->name ? side->name
                      : pool_printf(pool, "%" G_GINT64_FORMAT, value_integer(side->value));
}

// `misfit` becomes a cell that is compared by size and is no number.
static bool compare(const Row *row, const RowTest *test, const LogOperand **misfit) {
    const LogOperand *sides = test->sides;
    if (test->relation == RELATION_BEFORE || test->relation == RELATION_NOT_AFTER) {
        g_autoptr(Pool) scratch = pool_new();
        int order = strcmp(side_text(row, &sides[0], scratch), side_text(row, &sides[1], scratch));
        return order < 0 || (order == 0 && test->relation == RELATION_NOT_AFTER);
    }
    long double numbers[2];
    FOR_INDEX (i, 2) {
        if (side_number(row, &sides[i], &numbers[i]))
            continue;
        if (test->relation == RELATION_EQUAL)
            return sides[1].column != NO_INDEX &&
                   g_str_equal(row->cells[sides[0].column].text, row->cells[sides[1].column].text);
        if (row->cells[sides[i].column].length > 0)
            *misfit = &sides[i];
        return false;
    }
    return numbers[0] == numbers[1] ? test->relation != RELATION_LESS
                                    : test->relation != RELATION_EQUAL && numbers[0] < numbers[1];
}

static bool connect(const Row *row, const RowTest *test, const LogOperand **misfit);

static bool holds(const Row *row, const RowTest *test, const LogOperand **misfit) {
    if (tests_text(test))
        return is_text(&row->cells[test->sides[0].column], &test->sides[1]);
    return (test->kind == ROW_TEST_COMPARISON ? compare : connect)(row, test, misfit);
}

static bool connect(const Row *row, const RowTest *test, const LogOperand **misfit) {
    FOR_EACH (const RowTest, part, test->parts) {
        if (holds(row, part, misfit) == (test->kind != ROW_TEST_AND))
            return test->kind == ROW_TEST_OR;
    }
    return test->kind != ROW_TEST_OR;
}

static void refuse_unmatched(Row *row, const LogOperand *misfit) {
    g_autoptr(Pool) scratch = pool_new();
    if (misfit)
        row_refuse(row, NULL, "%s is %s; expected a number, as a 'where' compares it with one",
                   misfit->name, cell_quote(&row->cells[misfit->column], scratch));
    else
        row_refuse(row, NULL, "no rule takes the row %s; expected a rule for it, or 'skip'",
                   row_cells(row, scratch));
}

uint32_t rules_choose(const RuleEvent *events, Row *row) {
    uint32_t count = row->mapping->rules->len;
    const LogOperand *misfit = NULL;
    FOR_INDEX (i, count) {
        const RuleEvent *event = &events[i];
        if (event->tested) {
            if (is_text(event->tested, event->text))
                return i;
            continue;
        }
        bool is_chosen = !event->rule->where || holds(row, event->rule->where, &misfit);
        if (misfit)
            break;
        if (is_chosen)
            return i;
    }
    refuse_unmatched(row, misfit);
    return NO_INDEX;
}

// A name that is declared twice has some of the tuples of its sorts, and not all.
static bool refuse_action(Row *row, Ground action, Value value) {
    g_autoptr(GString) text = g_string_new(NULL);
    ground_print_atom(row->run->description->signature, action, value, text);
    return row_refuse(row, text->str,
                      "there is no such action; expected arguments and a value in the declared "
                      "sorts");
}

bool rule_event_find(RuleEvent *event, Row *row) {
    const Signature *signature = row->run->description->signature;
    const Value *operands = event->operands;
    bool is_linked = signature->is_lifted;
    FOR_INDEX (i, event->actions->len) {
        const LogAction *written = &AT(event->rule->actions, LogAction, i);
        const Family *family = written->family;
        Fact *action = &AT(event->actions, Fact, i);
        *action = (Fact){ground_find(signature, family, operands), operands[family->arity], true};
        if (!action->constant.family ||
            (family->domain != signature->boolean &&
             !sort_has(ground_domain(signature, action->constant), action->value)))
            return refuse_action(row, (Ground){family, operands, NO_INDEX}, action->value);
        is_linked &= written->operands[family->arity].column == NO_INDEX;
        operands += family->arity + 1;
    }
    event->is_linked = is_linked;
    return true;
}
