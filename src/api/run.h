// The handle of a run, which run.c drives and inspection.c reads.
#ifndef CPLUSC_API_RUN_H
#define CPLUSC_API_RUN_H

#include "api/spec.h"
#include "run/log.h"
#include "run/narrative.h"

struct cplusc_run {
    Pool *pool;
    cplusc_spec *spec;
    Run *run;
    Narrative *narrative;
    Log *log; // if it is there, it takes the input
    const char *name;
    ReportOptions options;
    RunReport report;
    GString *text, *notes, *value;
    cplusc_writer *write;
    void *context;

    cplusc_status status; // of the lines before the current one
    gint64 started;
    const char *interruption; // what the report says if the run is ended before its input
    bool has_input;
    bool finished;
    bool suspended; // it was finished with its monitors left open
};

// How the lines since the last call went. It also delivers their report.
cplusc_status run_take_status(cplusc_run *handle);

#endif
