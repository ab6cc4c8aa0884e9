#include "report/page/timeline.h"

#include "report/page/histories.h"

struct Timeline {
    const Signature *signature;
    Objects *objects;
    Histories *histories;
    uint32_t column_count;
    // The items of two JSON arrays. As trees they would take ten times the memory.
    GString *columns, *notes;
};

Timeline *timeline_new(Pool *pool, const Signature *signature) {
    Objects *objects = objects_new(pool, signature);
    return POOL_INIT(pool, Timeline, signature, objects, histories_new(pool, signature, objects), 0,
                     pool_text(pool), pool_text(pool));
}

static void append_item(GString *items, json_t *item) {
    g_assert(item);
    json_append(g_string_append(items, items->len > 0 ? ",\n" : ""), item);
}

// NULL for no text, so that its key is left out.
static json_t *optional_text(const char *text) {
    return text && *text ? json_of_text(text) : NULL;
}

static void add_actions(const Timeline *timeline, json_t *objects, const GArray *actions) {
    FOR_VALUE (Fact, action, actions) {
        if (action.value == ground_null(timeline->signature, action.constant))
            continue;
        objects_add_arguments(timeline->objects, objects, action.constant);
        objects_add(timeline->objects, objects, ground_domain(timeline->signature, action.constant),
                    action.value);
    }
}

void timeline_add_column(Timeline *timeline, TimelineColumn column) {
    json_t *objects = json_array();
    if (column.actions)
        add_actions(timeline, objects, column.actions);
    append_item(timeline->columns,
                json_pack("{ss*sssososo*so*so*}", "kind", column.kind, "time", column.time, "text",
                          json_of_text(column.text), "objects", objects, "triggered",
                          optional_text(column.triggered), "repairOf",
                          optional_text(column.repair_of), "line",
                          column.line ? json_integer(column.line) : NULL));
    timeline->column_count++;
}

void timeline_set_opening_fluent(Timeline *timeline, const FluentValues *fluent) {
    histories_record(timeline->histories, 0, fluent);
}

void timeline_set_fluent(Timeline *timeline, const FluentValues *fluent) {
    g_assert(timeline->column_count > 0);
    histories_record(timeline->histories, timeline->column_count - 1, fluent);
}

void timeline_add_note(Timeline *timeline, TimelineNote note) {
    g_assert(timeline->column_count > 0);
    json_t *objects = json_array();
    FOR_INDEX (slot, note.count) {
        const Variable *variable = note.variables ? note.variables->pdata[slot] : NULL;
        objects_add(timeline->objects, objects, variable ? variable->sort : NULL,
                    note.bindings[slot]);
    }
    append_item(timeline->notes,
                json_pack("{sIsssososo*so*so*so*so}", "column",
                          (json_int_t)timeline->column_count - 1, "verdict", note.verdict, "rule",
                          json_of_text(note.rule), "text", json_of_text(note.text), "detail",
                          optional_text(note.detail), "row", optional_text(note.row), "isUncertain",
                          note.is_uncertain ? json_true() : NULL, "act", optional_text(note.act),
                          "objects", objects));
}

void timeline_append_json(GString *out, const Timeline *timeline) {
    g_string_append(g_string_append(out, "{\"columns\": [\n"), timeline->columns->str);
    g_string_append(g_string_append(out, "],\n\"notes\": [\n"), timeline->notes->str);
    json_append(g_string_append(out, "],\n\"rows\": "), histories_rows_json(timeline->histories));
    json_append(g_string_append(out, ",\n\"values\": "),
                histories_values_json(timeline->histories));
    // Last, as the rows add to them.
    json_append(g_string_append(out, ",\n\"objects\": "), objects_json(timeline->objects));
    g_string_append_c(out, '}');
}
