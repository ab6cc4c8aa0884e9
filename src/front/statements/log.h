// `:- log`: how the rows of a log become events.
#ifndef CPLUSC_FRONT_STATEMENTS_LOG_H
#define CPLUSC_FRONT_STATEMENTS_LOG_H

#include "front/statements/question.h"

typedef struct {
    const char *heading; // or key; NULL if it is known by its number
    uint32_t number;     // from 1
    const char *name;    // the first that the directive gives it
    Span span;
} LogColumn;

// A cell, or a value that the directive gives.
typedef struct {
    uint32_t column; // NO_INDEX for a value
    int64_t factor;
    const char *name; // of the cell, or the text of a value that is no integer
    uint32_t length;  // of that
    Value value;
} LogOperand;

typedef enum { ROW_TEST_COMPARISON, ROW_TEST_NOT, ROW_TEST_AND, ROW_TEST_OR } RowTestKind;

typedef struct {
    RowTestKind kind;
    GPtrArray *parts;
    RelationKind relation;
    LogOperand sides[2];
} RowTest;

typedef struct {
    const Family *family;
    LogOperand *operands; // the arguments, and then the value
} LogAction;

typedef struct {
    const RowTest *where; // NULL: any row
    GArray *actions;      // of LogAction; NULL for `skip`
} LogRule;

typedef struct {
    Span span;
    GArray *columns; // of LogColumn, each once
    uint32_t time;   // a column; NO_INDEX if the rows are numbered
    const char *time_format;
    char separator; // 0: it is to be found
    GArray *rules;  // of LogRule
} LogMapping;

// NULL if there is no `:- log`, or after an error.
const LogMapping *read_log_mapping(Signature *signature, const GPtrArray *statements);

#endif
