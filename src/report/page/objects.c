#include "report/page/objects.h"

struct Objects {
    Pool *pool;
    const Values *values;
    GHashTable *numbers; // by an Object: its position in `list`, plus one
    json_t *list;
};

typedef struct {
    Value value;
    const char *sort; // of an integer, in `sort_length` bytes
    size_t sort_length;
} Object;

static guint object_hash(gconstpointer object) {
    return g_int64_hash(&((const Object *)object)->value);
}

static gboolean object_equal(gconstpointer left, gconstpointer right) {
    const Object *one = left, *other = right;
    return one->value == other->value && one->sort_length == other->sort_length &&
           memcmp(one->sort, other->sort, one->sort_length) == 0;
}

Objects *objects_new(Pool *pool, const Signature *signature) {
    return POOL_INIT(pool, Objects, pool, signature->reader.values,
                     pool_table(pool, object_hash, object_equal), pool_json(pool, json_array()));
}

static void add_object(Objects *objects, json_t *numbers, const Object *object) {
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(objects->numbers, object));
    if (!number) {
        g_autofree char *name = value_text(objects->values, object->value);
        g_autofree char *sort = g_strndup(object->sort, object->sort_length);
        json_array_append_new(objects->list,
                              json_pack("{ssss*}", "name", name, "sort", *sort ? sort : NULL));
        number = json_array_size(objects->list);
        g_hash_table_insert(objects->numbers, POOL_COPY(objects->pool, object),
                            GSIZE_TO_POINTER(number));
    }
    json_array_append_new(numbers, json_integer((json_int_t)number - 1));
}

void objects_add(Objects *objects, json_t *numbers, const Sort *sort, Value value) {
    if (value_is_integer(value)) {
        // The members of `user+none` are those of `user`.
        if (sort && g_unichar_isalpha(g_utf8_get_char(sort->name)))
            add_object(objects, numbers, &(Object){value, sort->name, strcspn(sort->name, "+")});
    } else if (value > VALUE_OVERFLOW) {
        add_object(objects, numbers, &(Object){value, "", 0});
        const Symbol *symbol = value_symbol(objects->values, value);
        FOR_INDEX (i, symbol->arity)
            objects_add(objects, numbers, NULL, symbol->arguments[i]);
    }
}

void objects_add_arguments(Objects *objects, json_t *numbers, Ground constant) {
    FOR_INDEX (i, constant.family->arity)
        objects_add(objects, numbers, constant.family->parameters[i], constant.arguments[i]);
}

json_t *objects_json(const Objects *objects) {
    return json_incref(objects->list);
}
