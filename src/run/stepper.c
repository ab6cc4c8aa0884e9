#include "run/stepper.h"

void origin_set(Origin *origin, const Origin *cause) {
    char *event = cause->event ? g_ref_string_acquire(cause->event) : NULL;
    g_clear_pointer(&origin->event, g_ref_string_release);
    *origin = *cause;
    origin->event = event;
}

const char *origin_words(Pool *pool, const Origin *origin) {
    if (origin_is_initial(origin))
        return ", from the start";
    if (origin->line)
        return pool_printf(pool, ", %s by line %" G_GINT64_FORMAT,
                           origin->is_open ? "left open" : "set", origin->line);
    return pool_printf(pool, ", %s at time %s by %.*s", origin->is_open ? "left open" : "set",
                       time_text(pool, origin->time, origin->on_clock),
                       (int)strcspn(origin->event, "\n"), origin->event);
}

void event_print(const Signature *signature, const GArray *actions, GString *out) {
    FOR_INDEX (i, actions->len)
        ground_print_atom(signature, AT(actions, Fact, i).constant, AT(actions, Fact, i).value,
                          i ? g_string_append(out, ", ") : out);
    if (actions->len == 0)
        g_string_append(out, "true");
}

Value plain_value(Values *values, const Expr *term, const Bindings *bindings) {
    if (term->kind == EXPR_VALUE || term->kind == EXPR_VARIABLE)
        return term->kind == EXPR_VALUE ? term->value : bindings->of[term->variable->slot];
    if (term->kind != EXPR_ARITHMETIC && term->kind != EXPR_OBJECT)
        return VALUE_UNDEFINED;
    Value operands[MOST_ARGUMENTS] = {0};
    FOR_INDEX (i, term->count)
        operands[i] = plain_value(values, term->arguments[i], bindings);
    if (term->kind == EXPR_ARITHMETIC)
        return arithmetic_apply(values, term->operation, operands[0], operands[term->count - 1]);
    const Symbol *object = values_find(values, term->name, operands, term->count);
    return object ? object->value : VALUE_UNDEFINED;
}

Ground plain_constant(const Signature *signature, const Expr *reference, const Bindings *bindings,
                      Value *arguments) {
    g_assert(reference->kind == EXPR_CONSTANT && !(reference->free & ~bindings->bound));
    FOR_INDEX (i, reference->count) {
        arguments[i] = plain_value(signature->reader.values, reference->arguments[i], bindings);
        if (arguments[i] == VALUE_UNDEFINED || value_is_error(arguments[i]))
            return (Ground){0};
    }
    return ground_find(signature, reference->family, arguments);
}
