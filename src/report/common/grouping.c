// Writes many constants of one family as a few products, such as `may({ann,bob},{p1..p20})`.
#include "report/common.h"

enum { FEWEST_GROUPED = 7, SHORTEST_RUN = 4 };

static void append_set(const Signature *signature, const Sort *sort, GArray *positions,
                       GString *out) {
    g_array_sort(positions, compare_indices);
    g_string_append(out, positions->len > 1 ? "{" : "");
    for (uint32_t start = 0, end = 0; start < positions->len; start = end) {
        for (end = start + 1; end < positions->len &&
                              indices_at(positions, end) == indices_at(positions, end - 1) + 1;)
            end++;
        end = end - start < SHORTEST_RUN ? start + 1 : end;
        g_string_append(out, start ? "," : "");
        value_print(signature->reader.values, sort_member(sort, indices_at(positions, start)), out);
        if (end - start == 1)
            continue;
        g_string_append(out, "..");
        value_print(signature->reader.values, sort_member(sort, indices_at(positions, end - 1)),
                    out);
    }
    g_string_append(out, positions->len > 1 ? "}" : "");
}

// The arguments before `place` are those of `example`; those from it on are written out in `tail`.
typedef struct {
    const Ground *example;
    const char *tail;
    GArray *members;
} Product;

// Joins the products that differ only in the argument before their tails.
static GPtrArray *absorb_argument(Pool *pool, const Signature *signature, const Sort *sort,
                                  const GPtrArray *products, uint32_t place) {
    GHashTable *by_rest = pool_table(pool, g_str_hash, g_str_equal);
    GPtrArray *joined = pool_list(pool);
    FOR_EACH (const Product, product, products) {
        GString *rest = g_string_new(product->tail);
        FOR_INDEX (i, place)
            g_string_append_printf(rest, " %" G_GINT64_FORMAT, product->example->arguments[i]);
        char *key = pool_adopt(pool, g_string_free(rest, FALSE), g_free);
        Product *target = g_hash_table_lookup(by_rest, key);
        if (!target) {
            target = POOL_INIT(pool, Product, product->example, product->tail,
                               pool_array(pool, sizeof(uint32_t)));
            g_hash_table_insert(by_rest, key, target);
            list_add(joined, target);
        }
        indices_add(target->members, sort_position(sort, product->example->arguments[place]));
    }
    FOR_EACH (Product, product, joined) {
        g_autoptr(GString) set = g_string_new(place ? "," : "(");
        append_set(signature, sort, product->members, set);
        product->tail = pool_printf(pool, "%s%s", set->str, product->tail);
    }
    return joined;
}

GPtrArray *group_constants(const Signature *signature, const GArray *constants) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    // A set is written by the places of its members, which those of an open sort lack.
    bool is_open = false;
    for (uint32_t i = 0; constants->len > 0 && i < AT(constants, Ground, 0).family->arity; i++)
        is_open |= AT(constants, Ground, 0).family->parameters[i]->is_open ||
                   sort_size(AT(constants, Ground, 0).family->parameters[i]) == NO_INDEX - 1;
    if (constants->len < FEWEST_GROUPED || is_open) {
        FOR_VALUE (Ground, constant, constants) {
            GString *text = g_string_new(NULL);
            ground_print(signature, constant, text);
            list_add(texts, g_string_free(text, FALSE));
        }
        return texts;
    }
    g_autoptr(Pool) scratch = pool_new();
    const Family *family = AT(constants, Ground, 0).family;
    GPtrArray *products = pool_list(scratch);
    FOR_ELEMENT (const Ground, constant, constants)
        list_add(products, POOL_INIT(scratch, Product, constant, ")", NULL));
    for (uint32_t place = family->arity; place-- > 0;)
        products = absorb_argument(scratch, signature, family->parameters[place], products, place);
    FOR_EACH (const Product, product, products)
        list_add(texts, g_strconcat(family->name, product->tail, NULL));
    return texts;
}
