#include "run/narrative/narrative.h"

#include "run/narrative/line.h"
#include "run/narrative/plain_event.h"
#include "run/narrative/title.h"

// Logs repeat their statements, so each is read once. The cache is bounded to keep memory constant.
enum { MOST_CACHED = 1 << 13, LONGEST_CACHED = 120, MOST_CACHED_BYTES = 1 << 20 };

struct Narrative {
    Run *run;
    Source source; // the current line
    GString *text;
    bool after_carriage_return;
    bool forgiving;
    bool leaves_open; // a bare stamp does not close its time point
    GHashTable *commands;
    size_t cached_bytes; // of their formulas
    GArray *plain_event; // of one Fact

    // Before the first stamped line, what is not understood may yet turn out to be a title.
    bool in_preamble;
    GPtrArray *doubt; // the diagnostics of each such line that would be reported; or NULL
    Pool *doubt_pool;
    bool doubt_is_stamped;
    Line opening_date; // a date by itself may be a title too
};

static void drop_doubt(void *data) {
    Narrative *narrative = data;
    narrative->doubt = NULL;
    narrative->opening_date.stamped = false;
    g_clear_pointer(&narrative->doubt_pool, pool_free);
}

Narrative *narrative_new(Run *run, const char *name) {
    Pool *pool = run->pool;
    Narrative *narrative = POOL_NEW(pool, Narrative);
    *narrative =
        (Narrative){.run = run,
                    .source = *source_new(pool, name, "", 0),
                    .text = pool_text(pool),
                    .in_preamble = true,
                    .plain_event = g_array_set_size(pool_array(pool, sizeof(Fact)), 1),
                    .commands = pool_adopt(pool,
                                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                                 (GDestroyNotify)command_free),
                                           (GDestroyNotify)g_hash_table_unref)};
    return pool_adopt(pool, narrative, drop_doubt);
}

static void deliver(const Narrative *narrative, const GPtrArray *held) {
    FOR_EACH (const Diagnostic, diagnostic, held)
        diagnostics_deliver(narrative->run->diagnostics, *diagnostic);
}

static void refuse(Narrative *narrative, const GPtrArray *held) {
    run_refuse(narrative->run, held, 0, narrative->run->diagnostics->refusals > 0);
}

// Returns whether the run can go on.
static bool reach(Run *run, Line line, Span place) {
    run->on_clock |= line.on_clock;
    if (run_start(run, place) && line.stamped)
        run_advance(run, line.time);
    return !run->stopped;
}

// Takes over `pool`, which has the diagnostics.
static void add_doubt(Narrative *narrative, Line line, GPtrArray *held, Pool *pool) {
    if (!narrative->doubt) {
        narrative->doubt_pool = pool_new();
        narrative->doubt = pool_list(narrative->doubt_pool);
        narrative->doubt_is_stamped = line.stamped;
    }
    pool_adopt(narrative->doubt_pool, pool, (GDestroyNotify)pool_free);
    list_add(narrative->doubt, held);
}

// Returns whether the run can go on.
static bool settle_doubt(Narrative *narrative) {
    for (uint32_t i = 0; narrative->doubt && i < narrative->doubt->len; i++)
        refuse(narrative, narrative->doubt->pdata[i]);
    if (narrative->opening_date.stamped &&
        reach(narrative->run, narrative->opening_date, NO_SPAN)) {
        narrative->in_preamble = false;
        run_close_time_point(narrative->run);
    }
    drop_doubt(narrative);
    return !narrative->run->stopped;
}

typedef struct {
    Pool *pool;
    GPtrArray *diagnostics;
} Capture;

static void capture(const Diagnostic *diagnostic, void *context) {
    Capture *held = context;
    Diagnostic *copy = POOL_NEW(held->pool, Diagnostic);
    *copy = *diagnostic;
    copy->message = pool_adopt(held->pool, g_strdup(diagnostic->message), g_free);
    copy->hint = pool_adopt(held->pool, g_strdup(diagnostic->hint), g_free);
    list_add(held->diagnostics, copy);
}

static bool is_in_order(const Narrative *narrative, Line line, const Source *source,
                        const Command *command) {
    Run *run = narrative->run;
    Diagnostics *diagnostics = run->diagnostics;
    Span stamp = {source, line.stamp_start, line.stamp_start + 1, NULL};
    Span statement = {source, line.start, line.end, NULL};
    CommandKind kind = command ? command->kind : COMMAND_WHY;
    g_autoptr(Pool) scratch = pool_new();
    if (line.stamped && run->time != BEFORE_ALL_TIME && line.on_clock != run->on_clock)
        report_error(diagnostics, stamp, "%s", mixed_times_message(run->on_clock));
    else if (line.stamped && line.time < run->time)
        report_error(diagnostics, stamp, "time goes back here; expected a stamp of %s or %s",
                     time_text(scratch, run->time, run->on_clock),
                     run->on_clock ? "later" : "more");
    else if (kind == COMMAND_INITIALLY && run->started)
        report_error(diagnostics, statement,
                     "expected 'initially' lines before all others, and none in a resumed run");
    else if (kind == COMMAND_EVENT && !line.stamped)
        report_error(diagnostics, statement, "expected a time before this event");
    else if (kind == COMMAND_EVENT && run_is_past(run, line.time))
        report_error(diagnostics, stamp,
                     "this time has passed, and the monitors have seen it; expected a later stamp");
    else
        return true;
    return false;
}

static bool starts_with_keyword(const char *text) {
    for (const char *const *keyword = statement_keywords; *keyword; keyword++) {
        if (g_str_has_prefix(text, *keyword))
            return true;
    }
    return false;
}

static bool may_be_title(const Narrative *narrative, Line line) {
    return narrative->in_preamble && !narrative->forgiving && line.kind != LINE_WRONG_HEADING &&
           is_title(narrative->run->description->signature, narrative->text->str, line.stamped);
}

static void report_not_understood(const Narrative *narrative, Line line, Span statement) {
    Diagnostics *diagnostics = narrative->run->diagnostics;
    bool as_title = may_be_title(narrative, line);
    const char *keyword = as_title ? NULL : mistyped_keyword(narrative->text->str + line.start);
    if (keyword)
        report_error(diagnostics, statement, "this line is not understood; did you mean '%s'?",
                     keyword);
    else
        report_error(diagnostics, statement,
                     "this line is not understood; expected a time and an event, as in '5 "
                     "go(home)' (%s)",
                     as_title ? "a title needs a 'Time Action' heading under it"
                              : "a comment starts with '%'");
}

static Command *read_statement(Narrative *narrative, Line line, const Source *source, Pool *pool,
                               const Condition **condition) {
    Diagnostics *diagnostics = narrative->run->diagnostics;
    Span statement = {source, line.start, line.end, NULL};
    if (line.kind == LINE_FAULTY)
        report_error(diagnostics, statement, "%s", line.fault);
    else if (line.kind == LINE_WRONG_HEADING)
        report_error(diagnostics, statement,
                     "expected only two columns, first the time and then the action");
    else if (line.kind == LINE_HEADING)
        report_error(diagnostics, statement, "expected the heading before the first stamped line");
    else if (!line.stamped && !starts_with_keyword(source->text + line.start))
        report_not_understood(narrative, line, statement);
    else if (line.end > line.start)
        return command_read(narrative->run->stepper, pool, statement, condition);
    return NULL;
}

// Returns false as run_perform does.
static bool perform(Narrative *narrative, Line line, const Command *command,
                    const Condition *condition) {
    Run *run = narrative->run;
    Span place = {&narrative->source, line.start, line.end, NULL};
    if (narrative->in_preamble && line.stamped && !settle_doubt(narrative))
        return true;
    narrative->in_preamble &= !line.stamped;
    if (command && command->kind == COMMAND_INITIALLY) {
        run_assume(run, command, condition);
        return true;
    }
    if (!reach(run, line, place))
        return true;
    run->rows += command && command->kind == COMMAND_EVENT;
    if (command)
        return run_perform(run, command, place, condition);
    if (!narrative->leaves_open)
        run_close_time_point(run);
    return true;
}

static void forget_commands(Narrative *narrative) {
    g_hash_table_remove_all(narrative->commands);
    narrative->cached_bytes = 0;
}

static void remember(Narrative *narrative, Line line, Command *command) {
    if (command->kind == COMMAND_INITIALLY || command->kind == COMMAND_WHY ||
        command->kind == COMMAND_WHICH || line.end - line.start > LONGEST_CACHED) {
        command_free(command);
        return;
    }
    if (g_hash_table_size(narrative->commands) >= MOST_CACHED ||
        narrative->cached_bytes >= MOST_CACHED_BYTES)
        forget_commands(narrative);
    narrative->cached_bytes += command->test ? command->stepper->test_size(command->test) : 0;
    g_hash_table_insert(narrative->commands,
                        g_strndup(narrative->text->str + line.start, line.end - line.start),
                        command);
}

static void read_and_perform(Narrative *narrative, Line line) {
    Run *run = narrative->run;
    Diagnostics *diagnostics = run->diagnostics;
    Diagnostics outer = *diagnostics;
    g_autoptr(Pool) pool = pool_new();
    Capture held = {pool, pool_list(pool)};
    const Condition *condition = NULL;
    diagnostics->sink = capture;
    diagnostics->context = &held;
    // An `initially` line, or a doubtful title, may be quoted long after it was read.
    Source *source =
        source_new(pool, narrative->source.name, narrative->source.text, narrative->source.length);
    source->lines_before = narrative->source.lines_before;
    // An `initially` line keeps its names for good.
    Values *values = run->description->signature->reader.values;
    values->owner = run->started && run->stepper->visit_values ? run : NULL;
    Command *command = read_statement(narrative, line, source, pool, &condition);
    values->owner = NULL;
    bool understood = diagnostics->errors == 0 && is_in_order(narrative, line, source, command);
    diagnostics->sink = outer.sink;
    diagnostics->context = outer.context;
    if (understood) {
        deliver(narrative, held.diagnostics);
        perform(narrative, line, command, condition);
        if (command && command->kind == COMMAND_INITIALLY)
            pool_adopt(run->pool, g_steal_pointer(&pool), (GDestroyNotify)pool_free);
    } else if (!may_be_title(narrative, line)) {
        refuse(narrative, held.diagnostics);
    } else if (!narrative->doubt || run->keeps_going) {
        add_doubt(narrative, line, held.diagnostics, g_steal_pointer(&pool));
    }
    if (command)
        remember(narrative, line, command);
}

static bool perform_plain(Narrative *narrative, Line line) {
    Run *run = narrative->run;
    Values *values = run->description->signature->reader.values;
    char *text = narrative->text->str + line.start;
    Value arguments[MOST_ARGUMENTS];
    values->owner = run;
    Ground action = plain_event_read(run->description, text, line.end - line.start, arguments);
    values->owner = NULL;
    if (!action.family)
        return false;
    AT(narrative->plain_event, Fact, 0) = (Fact){action, VALUE_TRUE, true};
    g_autoptr(GRefString) event = g_ref_string_new_len(text, line.end - line.start);
    return perform(
        narrative, line,
        &(Command){.kind = COMMAND_EVENT, .text = event, .actions = narrative->plain_event}, NULL);
}

// The short way, for a well-ordered line whose statement has been read before, or is plain.
static bool perform_cached(Narrative *narrative, Line line) {
    const Run *run = narrative->run;
    if (line.kind != LINE_STATEMENT || !line.stamped || line.time < run->time ||
        line.on_clock != run->on_clock || (line.time == run->time && run->time_has_passed))
        return false;
    char *text = narrative->text->str;
    char after = text[line.end];
    text[line.end] = '\0';
    const Command *command = g_hash_table_lookup(narrative->commands, text + line.start);
    text[line.end] = after;
    if (command)
        return perform(narrative, line, command, NULL);
    return run->description->signature->is_lifted && perform_plain(narrative, line);
}

static bool may_be_opening_date(const Narrative *narrative, Line line) {
    return line.on_clock && line.start == line.end && narrative->in_preamble &&
           !narrative->forgiving && narrative->run->time == BEFORE_ALL_TIME;
}

static void take_line(Narrative *narrative) {
    Run *run = narrative->run;
    GString *text = narrative->text;
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF"))
        g_string_erase(text, 0, 3);
    narrative->source.text = text->str;
    narrative->source.length = (uint32_t)text->len;
    diagnostics_restart(run->diagnostics);
    Line line = line_split(text->str, narrative->source.length);
    if (narrative->opening_date.stamped && line.stamped)
        settle_doubt(narrative);
    if (line.kind == LINE_HEADING && narrative->in_preamble)
        drop_doubt(narrative);
    else if (may_be_opening_date(narrative, line))
        narrative->opening_date = line;
    else if (line.kind != LINE_BLANK && !run->stopped && !perform_cached(narrative, line))
        read_and_perform(narrative, line);
    if (narrative->forgiving && run->stopped) {
        run->stopped = false;
        if (!run->started)
            run_retract(run);
    }
    if (run_collect_names(run))
        forget_commands(narrative);
    narrative->source.lines_before++;
    g_string_truncate(text, 0);
}

static const char *find_byte(const char *start, const char *end, char byte) {
    const char *found = memchr(start, byte, (size_t)(end - start));
    return found ? found : end;
}

void narrative_feed(Narrative *narrative, const char *bytes, size_t length, bool forgiving) {
    Run *run = narrative->run;
    narrative->forgiving = forgiving;
    Diagnostics *diagnostics = run->diagnostics;
    const char *end = bytes + length;
    for (const char *newline = NULL; bytes < end && !run->stopped;) {
        bytes += narrative->after_carriage_return && *bytes == '\n';
        newline = newline && newline >= bytes ? newline : find_byte(bytes, end, '\n');
        const char *stop = find_byte(bytes, newline, '\r');
        g_string_append_len(narrative->text, bytes, stop - bytes);
        narrative->after_carriage_return = stop < end && *stop == '\r';
        if (narrative->text->len > (size_t)run->limits->of[LIMIT_FILE]) {
            report_limit(diagnostics, run->limits, LIMIT_FILE, NO_SPAN,
                         "line %" G_GUINT64_FORMAT " of %s is too long",
                         narrative->source.lines_before + 1, narrative->source.name);
            run->undecided = run->stopped = true;
            run->stop_reason = "the next line is too long";
        } else if (stop < end) {
            take_line(narrative);
        }
        bytes = stop + (stop < end);
    }
}

bool narrative_advance(Narrative *narrative, const char *stamp) {
    g_autofree char *text = g_strconcat(stamp, "\n", NULL);
    size_t length = strcspn(text, "\r\n");
    if (stamp[length] || length > (size_t)narrative->run->limits->of[LIMIT_FILE] ||
        narrative->text->len > 0)
        return false;
    Line line = line_split(stamp, (uint32_t)length);
    if (line.kind != LINE_STATEMENT || !line.stamped || line.start != line.end)
        return false;
    narrative->leaves_open = true;
    narrative_feed(narrative, text, length + 1, true);
    narrative->leaves_open = false;
    return true;
}

void narrative_pause(Narrative *narrative) {
    if (narrative->doubt_is_stamped || narrative->opening_date.stamped)
        settle_doubt(narrative);
}

void narrative_end(Narrative *narrative, bool forgiving) {
    if (narrative->text->len > 0)
        narrative_feed(narrative, "\n", 1, forgiving);
    if (!narrative->run->stopped)
        settle_doubt(narrative);
}
