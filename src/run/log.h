// In: the bytes of a log, as they arrive, and the spec's `:- log`. Out: the events that drive a
// run.
//
//     bytes -> gzip -> csv, jsonl or xes -> row of cells -> rules -> (store, for a file) -> run
#ifndef CPLUSC_RUN_LOG_H
#define CPLUSC_RUN_LOG_H

#include "run/replay.h"

typedef enum { LOG_CSV, LOG_JSONL, LOG_XES, LOG_FORMAT_COUNT } LogFormat;

// By the ending of a file's name; LOG_FORMAT_COUNT if that does not tell.
LogFormat log_format_of(const char *name);

typedef struct Log Log;

// The rows of a stream are performed as they come. Others wait for the end, to be put in order.
// NULL after an error.
Log *log_new(Run *run, const char *name, LogFormat format, bool is_stream);
void log_feed(Log *log, const char *bytes, size_t length);
// There are no more bytes. Later calls do nothing.
void log_end(Log *log);
// After the end: performs up to `most` of the rows that wait, and returns how many are left.
size_t log_perform(Log *log, size_t most);

#endif
