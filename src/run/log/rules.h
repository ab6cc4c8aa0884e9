// Applies the rules of `:- log` to a row.
#ifndef CPLUSC_RUN_LOG_RULES_H
#define CPLUSC_RUN_LOG_RULES_H

#include "run/log/cell.h"

// An operand that a cell gives.
typedef struct {
    Value *operand;
    CellReader reader;
} OperandSource;

// A rule's event, ready to be filled in for each row.
typedef struct {
    const LogRule *rule;
    const Cell *tested; // if the `where` only asks whether this cell is a text; else NULL
    const LogOperand *text;
    GArray *actions; // of Fact; NULL for `skip`
    Value *operands; // of each action in turn: its arguments, and then its value
    OperandSource *sources;
    uint32_t source_count;
    bool is_linked; // the actions follow the operands by themselves, and exist whatever those are
} RuleEvent;

// By rule.
RuleEvent *rule_events_new(const Row *row);

// The first rule whose `where` holds. NO_INDEX after refusing the row.
uint32_t rules_choose(const RuleEvent *events, Row *row);
// Sets the actions from the operands. False after refusing the row.
bool rule_event_find(RuleEvent *event, Row *row);

// Sets the operands from the cells. False after refusing the row.
static inline bool rule_event_read(RuleEvent *event, Row *row) {
    OperandSource *end = event->sources + event->source_count;
    for (OperandSource *source = event->sources; source < end; source++) {
        if (!cell_read(&source->reader, row, source->operand))
            return false;
    }
    return true;
}

#endif
