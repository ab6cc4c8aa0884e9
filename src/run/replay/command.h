// What a narrative's statement asks for.
#ifndef CPLUSC_RUN_REPLAY_COMMAND_H
#define CPLUSC_RUN_REPLAY_COMMAND_H

#include "run/stepper.h"

typedef enum {
    COMMAND_EVENT,
    COMMAND_INITIALLY,
    COMMAND_OBSERVE,
    COMMAND_EXPECT,
    COMMAND_EXPECT_NONEXECUTABLE,
    COMMAND_EXPECT_EXECUTABLE,
    COMMAND_WHY,
    COMMAND_WHICH
} CommandKind;

typedef struct {
    CommandKind kind;
    char *text;      // without the keyword; a GRefString
    GArray *actions; // of an event: Fact
    Test *test;      // of a formula, other than that of `initially` or `which`; else NULL
    Stepper *stepper;
    Value *arguments; // of all the actions, if the command owns them; else NULL
} Command;

// NULL after an error. A formula is left in `condition`, in `pool`.
Command *command_read(Stepper *stepper, Pool *pool, Span statement, const Condition **condition);
void command_free(Command *command);

#endif
