#include "report/page/histories.h"

enum { VALUE_COLOURS = 5 };

struct Histories {
    Pool *pool;
    const Signature *signature;
    Objects *objects;
    GHashTable *all;     // of History
    json_t *values;      // each is written once, however many cells have it
    GHashTable *numbers; // by `key`: the position in `values`, plus one
    GString *key;
};

typedef struct {
    Ground constant;  // first, as it is the key
    GArray *changes;  // of uint32_t: pairs of a column and a position in `values`
    bool starts_null; // as false or none
} History;

Histories *histories_new(Pool *pool, const Signature *signature, Objects *objects) {
    return POOL_INIT(pool, Histories, pool, signature, objects,
                     pool_table(pool, ground_hash, ground_equal), pool_json(pool, json_array()),
                     pool_table(pool, g_str_hash, g_str_equal), pool_text(pool));
}

// The class of the value's cells in web/style.css.
static const char *style_of(const Signature *signature, const FluentValues *fluent) {
    static const char *const colours[VALUE_COLOURS] = {"v0", "v1", "v2", "v3", "v4"};
    if (fluent->count > 1)
        return "open";
    if (fluent->first == ground_null(signature, fluent->constant))
        return "off";
    if (fluent->first == VALUE_TRUE)
        return "on";
    uint32_t position = sort_position(ground_domain(signature, fluent->constant), fluent->first);
    // A member of an open sort has no position.
    return colours[(position == NO_INDEX ? (uint64_t)fluent->first / 2 : position) % VALUE_COLOURS];
}

static uint32_t value_number(Histories *histories, const FluentValues *fluent) {
    const Signature *signature = histories->signature;
    const Sort *domain = ground_domain(signature, fluent->constant);
    const char *style = style_of(signature, fluent);
    GString *key = g_string_append(g_string_assign(histories->key, domain->name), style);
    size_t text_start = g_string_append_c(key, '\n')->len;
    prose_values(key, signature, fluent);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(histories->numbers, key->str));
    if (number)
        return number - 1;
    json_t *objects = json_array();
    FOR_INDEX (i, fluent->count)
        objects_add(histories->objects, objects, domain, fluent_value(fluent, i));
    json_array_append_new(histories->values,
                          json_pack("{sssssbso}", "text", key->str + text_start, "style", style,
                                    "isBoolean", domain == signature->boolean, "objects", objects));
    number = (uint32_t)json_array_size(histories->values);
    g_hash_table_insert(histories->numbers, pool_printf(histories->pool, "%s", key->str),
                        GUINT_TO_POINTER(number));
    return number - 1;
}

void histories_record(Histories *histories, uint32_t column, const FluentValues *fluent) {
    History *history = g_hash_table_lookup(histories->all, &fluent->constant);
    if (!history) {
        history =
            POOL_INIT(histories->pool, History, ground_keep(histories->pool, fluent->constant),
                      pool_array(histories->pool, sizeof(uint32_t)),
                      fluent->count == 1 &&
                          fluent->first == ground_null(histories->signature, fluent->constant));
        g_hash_table_add(histories->all, history);
    }
    indices_add(history->changes, column);
    indices_add(history->changes, value_number(histories, fluent));
}

// A fluent that the opening state left out has a history from its first change.
static bool has_row(const History *history) {
    bool has_changed = history->changes->len > 2 || indices_at(history->changes, 0) > 0;
    return has_changed || history->constant.family->arity == 0 || !history->starts_null;
}

static bool has_open_parameter(const Family *family) {
    FOR_INDEX (i, family->arity) {
        if (family->parameters[i]->is_open)
            return true;
    }
    return false;
}

static guint row_hash(gconstpointer key) {
    const History *history = key;
    guint hash = history->constant.family->index;
    FOR_VALUE (uint32_t, number, history->changes)
        hash = hash * 31 + number;
    return hash;
}

// Constants of a family that have the same history share a row. Those of an open sort do not, as
// they have no short notation.
static gboolean share_row(gconstpointer left, gconstpointer right) {
    const History *one = left, *other = right;
    return one->constant.family == other->constant.family &&
           one->changes->len == other->changes->len &&
           memcmp(one->changes->data, other->changes->data, one->changes->len * sizeof(uint32_t)) ==
               0;
}

typedef struct {
    const GArray *changes;
    GArray *constants; // of Ground
} FluentRow;

static json_t *row_json(const Histories *histories, const FluentRow *row) {
    json_t *names = json_array(), *objects = json_array(), *changes = json_array();
    g_autoptr(GString) name = g_string_new(NULL);
    FOR_VALUE (Ground, constant, row->constants) {
        ground_print(histories->signature, constant, g_string_truncate(name, 0));
        json_array_append_new(names, json_string(name->str));
        objects_add_arguments(histories->objects, objects, constant);
    }
    FOR_VALUE (uint32_t, number, row->changes)
        json_array_append_new(changes, json_integer(number));
    g_autoptr(GPtrArray) words = group_constants(histories->signature, row->constants);
    list_add(words, NULL);
    g_autofree char *label = g_strjoinv(" ", (char **)words->pdata);
    return json_pack("{sosisoss*so}", "names", names, "family",
                     (int)AT(row->constants, Ground, 0).family->index, "objects", objects, "label",
                     row->constants->len > 1 ? label : NULL, "changes", changes);
}

json_t *histories_rows_json(const Histories *histories) {
    g_autoptr(Pool) scratch = pool_new();
    g_autoptr(GList) sorted = g_list_sort_with_data(
        g_hash_table_get_keys(histories->all), compare_grounds, (Signature *)histories->signature);
    GHashTable *shared = pool_table(scratch, row_hash, share_row);
    GPtrArray *rows = pool_list(scratch);
    for (const GList *link = sorted; link; link = link->next) {
        History *history = link->data;
        if (!has_row(history))
            continue;
        FluentRow *row = g_hash_table_lookup(shared, history);
        if (!row) {
            row = POOL_INIT(scratch, FluentRow, history->changes,
                            pool_array(scratch, sizeof(Ground)));
            list_add(rows, row);
            if (!has_open_parameter(history->constant.family))
                g_hash_table_insert(shared, history, row);
        }
        g_array_append_val(row->constants, history->constant);
    }
    json_t *json = json_array();
    FOR_EACH (const FluentRow, row, rows)
        json_array_append_new(json, row_json(histories, row));
    return json;
}

json_t *histories_values_json(const Histories *histories) {
    return json_incref(histories->values);
}
