#include "report/run/timeline.h"

#include "report/common.h"
#include "report/run/run.h"

enum { TEXT_BLOCK = 4096 };

Timeline *timeline_new(Pool *pool, const Signature *signature) {
    Timeline *timeline = POOL_NEW(pool, Timeline);
    *timeline = (Timeline){.pool = pool,
                           .signature = signature,
                           .texts = pool_adopt(pool, g_string_chunk_new(TEXT_BLOCK),
                                               (GDestroyNotify)g_string_chunk_free),
                           .columns = pool_array(pool, sizeof(Column)),
                           .remarks = pool_array(pool, sizeof(Remark)),
                           .histories = POOL_MANY(pool, GArray *, constant_count(signature)),
                           .instances = pool_list(pool),
                           .marks = pool_table(pool, NULL, NULL)};
    return timeline;
}

// Equal texts get the same address.
static char *keep(Timeline *timeline, const char *text) {
    return g_string_chunk_insert_const(timeline->texts, text);
}

static void add_column(Timeline *timeline, ColumnKind kind, int64_t time, const char *text) {
    Column column = {kind, time, keep(timeline, text)};
    g_array_append_val(timeline->columns, column);
}

static void note_value(Timeline *timeline, const View *view, uint32_t index) {
    const Constant *constant = constant_at(timeline->signature, index);
    const bool *possible = view->possible + constant->first_atom;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!constant_is_boolean(timeline->signature, index))
        prose_values(text, timeline->signature, index, possible);
    Stretch stretch = {timeline->columns->len - 1, NO_INDEX, keep(timeline, text->str)};
    uint32_t count = 0;
    FOR_INDEX (position, sort_size(constant->domain)) {
        if (possible[position])
            stretch.position = count++ == 0 ? position : NO_INDEX;
    }
    if (!timeline->histories[index])
        timeline->histories[index] = pool_array(timeline->pool, sizeof(Stretch));
    g_array_append_val(timeline->histories[index], stretch);
}

static void note_state(Timeline *timeline, ColumnKind kind, const RunItem *item) {
    bool is_start = kind == COLUMN_START;
    const GArray *constants = is_start ? item->view->shown : item->view->changed;
    add_column(timeline, kind, item->time, is_start ? "" : item->text);
    FOR_INDEX (i, constants->len)
        note_value(timeline, item->view, indices_at(constants, i));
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
    Mark mark = {timeline->columns->len - 1, item->verdict};
    g_array_append_val(g_hash_table_lookup(timeline->marks, instance), mark);
}

static void note_remark(Timeline *timeline, const RunItem *item) {
    g_autoptr(GString) detail = g_string_new(NULL);
    if (item->conflict)
        prose_conflict(detail, item->conflict, 0);
    if (item->reasons)
        prose_reasons(detail, item->reasons, 0);
    Remark remark = {item->kind != ITEM_ANSWER, item->time, keep(timeline, item->text),
                     keep(timeline, detail->str)};
    g_array_append_val(timeline->remarks, remark);
}

void timeline_record(Timeline *timeline, const RunItem *item) {
    switch (item->kind) {
    case ITEM_START:
    case ITEM_RESUMPTION:
        note_state(timeline, COLUMN_START, item);
        break;
    case ITEM_TRANSITION:
        note_state(timeline, item->monitor ? COLUMN_REPAIR : COLUMN_EVENT, item);
        break;
    case ITEM_OBSERVATION:
        note_state(timeline, COLUMN_OBSERVATION, item);
        break;
    case ITEM_VERDICT:
        note_verdict(timeline, item);
        break;
    case ITEM_FAILURE:
    case ITEM_REFUSAL:
    case ITEM_ANSWER:
        note_remark(timeline, item);
        break;
    default:
        break;
    }
}
