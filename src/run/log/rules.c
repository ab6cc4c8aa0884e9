#include "run/log/rules.h"

#include "run/log/cell.h"

RuleEvent *rule_events_new(Pool *pool, const LogMapping *mapping) {
    RuleEvent *events = POOL_MANY(pool, RuleEvent, mapping->rules->len);
    FOR_INDEX (i, mapping->rules->len) {
        RuleEvent *event = &events[i];
        event->rule = &AT(mapping->rules, LogRule, i);
        const GArray *actions = event->rule->actions;
        if (!actions)
            continue;
        FOR_INDEX (action, actions->len)
            event->operand_count += AT(actions, LogAction, action).family->arity + 1;
        event->actions = g_array_set_size(pool_array(pool, sizeof(Fact)), actions->len);
        event->operands = POOL_MANY(pool, Value, event->operand_count + 1);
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

static inline bool holds(const Row *row, const RowTest *test, const LogOperand **misfit) {
    const LogOperand *right = &test->sides[1];
    if (test->kind != ROW_TEST_COMPARISON)
        return connect(row, test, misfit);
    if (test->relation != RELATION_EQUAL || right->column != NO_INDEX || !right->name)
        return compare(row, test, misfit);
    const Cell *cell = &row->cells[test->sides[0].column];
    return cell->length == right->length && memcmp(cell->text, right->name, right->length) == 0;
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

uint32_t rules_choose(Row *row) {
    const GArray *rules = row->mapping->rules;
    const LogOperand *misfit = NULL;
    for (uint32_t i = 0; i < rules->len && !misfit; i++) {
        const RowTest *where = AT(rules, LogRule, i).where;
        if ((!where || holds(row, where, &misfit)) && !misfit)
            return i;
    }
    refuse_unmatched(row, misfit);
    return NO_INDEX;
}

bool rule_event_read(RuleEvent *event, Row *row) {
    Value *value = event->operands;
    FOR_INDEX (i, event->actions->len) {
        const LogAction *action = &AT(event->rule->actions, LogAction, i);
        const Family *family = action->family;
        for (uint32_t place = 0; place <= family->arity; place++, value++) {
            const LogOperand *operand = &action->operands[place];
            if (operand->column == NO_INDEX)
                *value = operand->value;
            else if (!cell_value(row, operand,
                                 place < family->arity ? family->parameters[place] : family->domain,
                                 value))
                return false;
        }
    }
    return true;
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
    FOR_INDEX (i, event->actions->len) {
        const Family *family = AT(event->rule->actions, LogAction, i).family;
        Fact *action = &AT(event->actions, Fact, i);
        action->value = operands[family->arity];
        if (!event->is_linked) {
            *action = (Fact){ground_find(signature, family, operands), action->value, true};
            if (!action->constant.family ||
                (family->domain != signature->boolean &&
                 !sort_has(ground_domain(signature, action->constant), action->value)))
                return refuse_action(row, (Ground){family, operands, NO_INDEX}, action->value);
        }
        operands += family->arity + 1;
    }
    event->is_linked = signature->is_lifted;
    return true;
}
