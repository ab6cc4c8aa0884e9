// What a narrative's statement asks for.
#ifndef CPLUSC_RUN_COMMAND_H
#define CPLUSC_RUN_COMMAND_H

#include "query/model.h"
#include "theory/circuit.h"

typedef enum {
    COMMAND_EVENT,
    COMMAND_INITIALLY,
    COMMAND_OBSERVE,
    COMMAND_EXPECT,
    COMMAND_EXPECT_NONEXECUTABLE,
    COMMAND_EXPECT_EXECUTABLE,
    COMMAND_WHY
} CommandKind;

typedef struct {
    CommandKind kind;
    char *text;          // without the keyword; a GRefString
    GArray *atoms;       // of an event: the values that it gives to actions
    Subcircuit *formula; // over the system's variables; NULL for an event
} Command;

// NULL after an error. A formula is left in `condition`, in `pool`.
Command *command_read(Inquiry *inquiry, Pool *pool, Span statement, const Condition **condition);
void command_free(Command *command);

#endif
