#include "run/log.h"

#include "run/log/cell.h"
#include "run/log/gzip.h"
#include "run/log/lookalikes.h"
#include "run/log/rules.h"
#include "run/log/store.h"

struct Log {
    Row row; // first, as the readers hand it back
    RowReader *reader;
    RuleEvent *events;
    Lookalikes *lookalikes;
    RowStore *store; // NULL if the rows are performed as they come
    bool has_bytes, has_ended;

    int64_t rows_before; // those of a resumed run, if rows are numbered
    bool knows_clock, on_clock;
    uint32_t nanoseconds; // of the latest row to be performed
};

LogFormat log_format_of(const char *name) {
    static const struct {
        const char *ending;
        LogFormat format;
    } endings[] = {{".csv", LOG_CSV},     {".tsv", LOG_CSV},      {".txt", LOG_CSV},
                   {".jsonl", LOG_JSONL}, {".ndjson", LOG_JSONL}, {".json", LOG_JSONL},
                   {".xes", LOG_XES}};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".gz"))
        lower[strlen(lower) - strlen(".gz")] = '\0';
    FOR_INDEX (i, G_N_ELEMENTS(endings)) {
        if (g_str_has_suffix(lower, endings[i].ending))
            return endings[i].format;
    }
    return LOG_FORMAT_COUNT;
}

static const char *event_text(const Log *log, const RuleEvent *event, Pool *pool) {
    GString *text = pool_text(pool);
    event_print(log->row.run->description->signature, event->actions, text);
    return text->str;
}

static bool is_in_order(Log *log, const StoredRow *stamp, const RuleEvent *event) {
    const Run *run = log->row.run;
    bool goes_back =
        row_is_earlier(stamp, &(StoredRow){.time = run->time, .nanoseconds = log->nanoseconds});
    if (!goes_back && !run_is_past(run, stamp->time))
        return true;
    g_autoptr(Pool) scratch = pool_new();
    const char *now = time_text(scratch, run->time, run->on_clock);
    if (log->store || !goes_back)
        return row_refuse(&log->row, event_text(log, event, scratch),
                          "the resumed run has reached the time %s; expected a later row", now);
    return row_refuse(&log->row, NULL,
                      "time goes back here, from %s; a pipe must be in order of time (a file is "
                      "sorted for you)",
                      now);
}

// Only an error needs the event's text and place.
static void explain_failure(Log *log, const RuleEvent *event) {
    Run *run = log->row.run;
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GRefString) text = g_ref_string_new(event_text(log, event, scratch));
    diagnostics_restart(run->diagnostics);
    run_perform(run, &(Command){.kind = COMMAND_EVENT, .text = text, .actions = event->actions},
                row_place(&log->row, scratch, text), NULL);
}

// Returns whether the run can go on.
static bool advance(Log *log, int64_t time) {
    Run *run = log->row.run;
    run->on_clock = log->on_clock;
    if (run->started || run_start(run, NO_SPAN))
        run_advance(run, time);
    return !run->stopped;
}

static void perform(Log *log, const StoredRow *stamp, RuleEvent *event) {
    Run *run = log->row.run;
    if (!(event->is_linked || rule_event_find(event, &log->row)) ||
        !is_in_order(log, stamp, event) || !advance(log, stamp->time))
        return;
    log->nanoseconds = stamp->nanoseconds;
    run->line = stamp->line;
    if (!run_perform_row(run, event->actions))
        explain_failure(log, event);
    run->line = 0;
}

static bool read_stamp(Log *log, StoredRow *stamp) {
    Row *row = &log->row;
    Instant time = {log->rows_before + row->run->rows, 0};
    bool on_clock = false;
    if (row->mapping->time != NO_INDEX && !cell_time(row, &time, &on_clock))
        return false;
    if (log->knows_clock && on_clock != log->on_clock)
        return row_refuse(row, NULL, "%s", mixed_times_message(log->on_clock));
    log->knows_clock = true;
    log->on_clock = on_clock;
    stamp->time = time.seconds;
    stamp->nanoseconds = time.nanoseconds;
    return true;
}

// Text in another encoding would fail every `where`, and be skipped without a word.
static void skip(Log *log, const LogRule *rule) {
    Row *row = &log->row;
    FOR_INDEX (i, row->mapping->columns->len) {
        if (!cell_is_text(row, i))
            return;
    }
    if (!rule->where)
        lookalikes_check(log->lookalikes, row);
    row->run->skipped++;
    // Where rows are numbered, a saved run has its count of rows in its time.
    if (row->mapping->time == NO_INDEX && !log->on_clock)
        advance(log, log->rows_before + row->run->rows);
}

static void keep(Log *log, const StoredRow *stamp, const RuleEvent *event) {
    Value *value = store_add(log->store, stamp, event->source_count)->cells;
    FOR_INDEX (i, event->source_count)
        *value++ = *event->sources[i].operand;
}

static void take_row(Row *row) {
    Log *log = (Log *)row;
    for (const Cell *cell = row->cells; cell < row->cells_end; cell++) {
        if (cell->length > LONGEST_CELL) {
            row_refuse(row, NULL, "%s is too long, at %zu bytes; expected at most %d",
                       row_column(row, (uint32_t)(cell - row->cells))->name, cell->length,
                       LONGEST_CELL);
            return;
        }
    }
    // The rows that wait to be sorted hold names too.
    if (!log->store)
        run_collect_names(row->run);
    StoredRow stamp = {.rule = rules_choose(log->events, row), .line = row->line};
    if (stamp.rule == NO_INDEX)
        return;
    RuleEvent *event = &log->events[stamp.rule];
    if (!event->actions)
        skip(log, event->rule);
    else if (!read_stamp(log, &stamp) || !rule_event_read(event, row))
        return;
    else if (log->store)
        keep(log, &stamp, event);
    else
        perform(log, &stamp, event);
}

Log *log_new(Run *run, const char *name, LogFormat format, bool is_stream) {
    static RowReader *(*const readers[LOG_FORMAT_COUNT])(Row *) = {csv_reader_new, jsonl_reader_new,
                                                                   xes_reader_new};
    const LogMapping *mapping = run->description->log;
    g_assert(format < LOG_FORMAT_COUNT);
    if (!mapping) {
        report_error(run->diagnostics, NO_SPAN,
                     "the spec has no ':- log' to say how the rows of %s become events", name);
        return NULL;
    }
    for (uint32_t i = 0; format != LOG_CSV && i < mapping->columns->len; i++) {
        if (!AT(mapping->columns, LogColumn, i).heading) {
            report_error(run->diagnostics, AT(mapping->columns, LogColumn, i).span,
                         "only CSV has numbered columns; expected a key in quotes for %s", name);
            return NULL;
        }
    }
    Log *log = POOL_NEW(run->pool, Log);
    log->row = (Row){.run = run,
                     .mapping = mapping,
                     .file = pool_printf(run->pool, "%s", name),
                     .cells = POOL_MANY(run->pool, Cell, mapping->columns->len),
                     .take = take_row};
    log->row.cells_end = log->row.cells + mapping->columns->len;
    row_clear(&log->row);
    log->reader = readers[format](&log->row);
    log->events = rule_events_new(&log->row);
    log->lookalikes = lookalikes_new(run->pool, mapping);
    log->store = is_stream || mapping->time == NO_INDEX ? NULL : store_new(run->pool);
    return log;
}

void log_feed(Log *log, const char *bytes, size_t length) {
    const Run *run = log->row.run;
    if (length == 0 || run->stopped || log->has_ended)
        return;
    if (!log->has_bytes) {
        log->has_bytes = true;
        log->knows_clock = run->time != BEFORE_ALL_TIME;
        log->on_clock = run->on_clock;
        log->rows_before = log->knows_clock ? run->time : 0;
        if (*bytes == GZIP_FIRST_BYTE)
            log->reader = gzip_reader_new(&log->row, log->reader);
    }
    log->reader->feed(log->reader, bytes, length);
}

// A misspelt key reads as an empty cell, and must not make an audit of nothing pass.
static void check_for_missing_column(Row *row) {
    if (row->run->rows == 0 || row->run->skipped < row->run->rows)
        return;
    FOR_INDEX (i, row->mapping->columns->len) {
        const LogColumn *column = row_column(row, i);
        if (!row->cells[i].was_given && column->heading) {
            row_abandon(row, "", "every row up to this last was skipped, and none has '%s'",
                        column->heading);
            return;
        }
    }
}

// A failed export looks like a quiet day.
static void warn_if_empty(const Row *row) {
    if (row->run->rows > 0)
        return;
    diagnostics_restart(row->run->diagnostics);
    report_warning(row->run->diagnostics, WARNING_EMPTY_LOG, NO_SPAN, "the log %s has no rows",
                   row->file);
}

void log_end(Log *log) {
    if (log->has_ended || log->row.run->stopped)
        return;
    log->has_ended = true;
    log->reader->end(log->reader);
    if (!log->row.run->stopped) {
        check_for_missing_column(&log->row);
        warn_if_empty(&log->row);
    }
    if (log->store)
        store_sort(log->store);
}

size_t log_perform(Log *log, size_t most) {
    const Run *run = log->row.run;
    g_assert(log->has_ended || run->stopped);
    if (!log->store)
        return 0;
    for (most = MIN(most, store_size(log->store)); most > 0 && !run->stopped; most--) {
        const StoredRow *stored = store_take(log->store);
        RuleEvent *event = &log->events[stored->rule];
        FOR_INDEX (i, event->source_count)
            *event->sources[i].operand = stored->cells[i];
        log->row.line = stored->line;
        perform(log, stored, event);
    }
    return run->stopped ? 0 : store_size(log->store);
}
