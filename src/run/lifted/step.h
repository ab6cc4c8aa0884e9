// Does a program's tasks for one event, which leaves the successor in the tables' later version.
#ifndef CPLUSC_RUN_LIFTED_STEP_H
#define CPLUSC_RUN_LIFTED_STEP_H

#include "run/lifted/program.h"

typedef struct {
    Entry *entry;
    Value value;
} Write;

// Why a step has no successor, or no single one. The task's registers still have their values.
typedef struct {
    StepTask *task; // NULL if the event contradicts itself
    Ground about;   // the constant that is at fault, if any
    Value error;    // of arithmetic; or VALUE_FALSE
    bool is_choice;
} Failure;

typedef struct {
    Program *program;
    Database *database;
    // By task, and EVERY_STEP after the last. Most tasks are passed over, which this makes fast.
    const TableSet *triggers;
    const GArray *named; // of Fact
    StepTask *task;
    GArray *writes;  // that wait for a plan to end, as it may be scanning their table
    Tuples *amounts; // what each action has contributed to each additive constant
    Failure failure;
} Step;

Step step_new(Program *program);

// The database must be settled.
StepOutcome step_try(Step *step, const GArray *actions);
// Whether the static laws still hold, after fluents have been set outright.
StepOutcome step_check_state(Step *step);

// Whether a `noconcurrency` law counts the entry as an action that occurs, and whether it excepts
// it.
bool concurrency_counts(const Law *law, const Table *table, const Entry *entry);
bool concurrency_excepts(const Law *law, const Table *table, const Entry *entry);

#endif
