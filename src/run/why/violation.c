// The short reason for a violation.
#include "run/why.h"

GArray *why_violated(Pool *pool, const Signature *signature, const Monitor *monitor,
                     const Value *values, const char *facts) {
    static const char *const words[] = {[MONITOR_ALWAYS] = "expected: ",
                                        [MONITOR_EVENTUALLY] = "expected in time: ",
                                        [MONITOR_NEVER] = "must not be: "};
    Bindings bindings = {0};
    FOR_INDEX (slot, monitor->instance_variables) {
        bindings.bound |= (Slots)1 << slot;
        bindings.of[slot] = values[slot];
    }
    GString *rule = g_string_append(pool_text(pool), words[monitor->mode]);
    expr_print(signature, monitor->formula, &bindings, rule);
    const Reason lines[] = {{.text = rule->str}, {.text = facts}};
    return g_array_append_vals(pool_array(pool, sizeof(Reason)), lines, facts ? 2 : 1);
}
