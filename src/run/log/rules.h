// Applies the rules of `:- log` to a row.
#ifndef CPLUSC_RUN_LOG_RULES_H
#define CPLUSC_RUN_LOG_RULES_H

#include "run/log/row.h"

// A rule's event, ready to be filled in for each row.
typedef struct {
    GArray *actions; // of Fact; NULL for `skip`
    Value *operands; // of each action in turn: its arguments, and then its value
    uint32_t operand_count;
    const LogRule *rule;
    bool is_linked; // the actions refer to the operands, and exist whatever the cells give
} RuleEvent;

// By rule.
RuleEvent *rule_events_new(Pool *pool, const LogMapping *mapping);

// The first rule whose `where` holds. NO_INDEX after refusing the row.
uint32_t rules_choose(Row *row);
// Sets the operands from the cells. False after refusing the row.
bool rule_event_read(RuleEvent *event, Row *row);
// Sets the actions from the operands. False after refusing the row.
bool rule_event_find(RuleEvent *event, Row *row);

#endif
