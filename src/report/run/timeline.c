#include "report/run/timeline.h"

#include "report/run/run.h"

enum { TEXT_BLOCK = 4096 };

Timeline *timeline_new(Pool *pool, const Signature *signature) {
    return POOL_INIT(pool, Timeline, .pool = pool, .signature = signature,
                     .texts = pool_adopt(pool, g_string_chunk_new(TEXT_BLOCK),
                                         (GDestroyNotify)g_string_chunk_free),
                     .columns = pool_array(pool, sizeof(Column)),
                     .remarks = pool_array(pool, sizeof(Remark)),
                     .histories = pool_table(pool, ground_hash, ground_equal),
                     .instances = pool_list(pool), .marks = pool_table(pool, NULL, NULL));
}

// Equal texts get the same address.
static char *keep(Timeline *timeline, const char *text) {
    return g_string_chunk_insert_const(timeline->texts, text);
}

static void add_column(Timeline *timeline, ColumnKind kind, int64_t time, const char *text) {
    APPEND(timeline->columns, Column, kind, time, keep(timeline, text), "", "");
}

static void note_value(Timeline *timeline, const FluentValues *fluent) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (ground_domain(timeline->signature, fluent->constant) != timeline->signature->boolean)
        prose_values(text, timeline->signature, fluent);
    Stretch stretch = {timeline->columns->len - 1,
                       fluent->count == 1 ? fluent->first : VALUE_UNDEFINED,
                       keep(timeline, text->str)};
    History *history = g_hash_table_lookup(timeline->histories, &fluent->constant);
    if (!history) {
        history = POOL_INIT(timeline->pool, History, ground_keep(timeline->pool, fluent->constant),
                            pool_array(timeline->pool, sizeof(Stretch)));
        g_hash_table_add(timeline->histories, history);
    }
    g_array_append_val(history->stretches, stretch);
}

static void note_state(Timeline *timeline, ColumnKind kind, const RunItem *item) {
    add_column(timeline, kind, item->time, kind == COLUMN_START ? "" : item->text);
    FOR_INDEX (i, item->fluents->len)
        note_value(timeline, &AT(item->fluents, FluentValues, i));
}

// A verdict between two events has a column of its own.
static void note_verdict(Timeline *timeline, const RunItem *item) {
    Column last = AT(timeline->columns, Column, timeline->columns->len - 1);
    if (last.kind == COLUMN_START || last.time != item->time)
        add_column(timeline, COLUMN_GAP, item->time, "");
    g_autoptr(GString) text = g_string_new(NULL);
    append_instance(text, timeline->signature, item);
    char *instance = keep(timeline, text->str);
    if (!g_hash_table_contains(timeline->marks, instance)) {
        g_hash_table_insert(timeline->marks, instance, pool_array(timeline->pool, sizeof(Mark)));
        list_add(timeline->instances, instance);
    }
    APPEND(g_hash_table_lookup(timeline->marks, instance), Mark, timeline->columns->len - 1,
           item->verdict);
}

static void note_remark(Timeline *timeline, const RunItem *item, const char *text) {
    g_autoptr(GString) detail = g_string_new(NULL);
    if (item->conflict)
        prose_conflict(detail, item->conflict, 0);
    if (item->reasons)
        prose_reasons(detail, item->reasons, 0);
    if (item->kind == ITEM_ANSWERS)
        append_answers(detail, timeline->signature, item, 0);
    APPEND(timeline->remarks, Remark, item->kind != ITEM_ANSWER && item->kind != ITEM_ANSWERS,
           time_text(timeline->pool, item->time, item->on_clock), keep(timeline, text),
           keep(timeline, detail->str));
}

static void note_finding(Timeline *timeline, const RunItem *item) {
    g_autoptr(GString) text = g_string_new("monitor ");
    append_finding(text, timeline->signature, item);
    note_remark(timeline, item, text->str);
}

static void note_answer(Timeline *timeline, const RunItem *item) {
    g_autofree char *text =
        g_strconcat(item->kind == ITEM_ANSWER ? "why " : "which ", item->text, NULL);
    note_remark(timeline, item, text);
}

// Each is a remark. Those of a transition are also named in its column.
static void note_breaches(Timeline *timeline, const RunItem *item) {
    g_autoptr(GString) verdicts = g_string_new(NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    FOR_ELEMENT (const Breach, breach, item->breaches) {
        g_autofree char *words = g_strconcat(breach->is_uncertain ? "perhaps " : "",
                                             norm_verdict_name(breach->verdict), NULL);
        if (!strstr(verdicts->str, words))
            g_string_append(g_string_append(verdicts, verdicts->len ? ", " : ""), words);
        g_string_append(g_string_append_c(reasons, '\n'), breach->text);
        g_auto(GStrv) parts = g_strsplit(breach->text, "\n", 2);
        APPEND(timeline->remarks, Remark, true,
               time_text(timeline->pool, item->time, item->on_clock), keep(timeline, parts[0]),
               keep(timeline, parts[1] ? parts[1] : ""));
    }
    if (item->kind != ITEM_TRANSITION)
        return;
    Column *column = &AT(timeline->columns, Column, timeline->columns->len - 1);
    column->verdicts = keep(timeline, verdicts->str);
    column->breaches = keep(timeline, reasons->str);
}

void timeline_record(Timeline *timeline, const RunItem *item) {
    timeline->on_clock |= item->on_clock;
    switch (item->kind) {
    case ITEM_START:
    case ITEM_RESUMPTION:
        note_state(timeline, COLUMN_START, item);
        break;
    case ITEM_TRANSITION:
        note_state(timeline,
                   item->monitor    ? COLUMN_REPAIR
                   : item->by_timer ? COLUMN_TIMER
                                    : COLUMN_EVENT,
                   item);
        break;
    case ITEM_OBSERVATION:
        note_state(timeline, COLUMN_OBSERVATION, item);
        break;
    case ITEM_VERDICT:
        note_verdict(timeline, item);
        if (is_finding(item) && (item->line || item->reasons))
            note_finding(timeline, item);
        break;
    case ITEM_FAILURE:
    case ITEM_REFUSAL:
        note_remark(timeline, item, item->text);
        break;
    case ITEM_ANSWER:
    case ITEM_ANSWERS:
        note_answer(timeline, item);
        break;
    default:
        break;
    }
    if (item->breaches)
        note_breaches(timeline, item);
}
