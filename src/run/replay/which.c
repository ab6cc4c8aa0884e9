#include "run/replay/which.h"

#include "run/bindings.h"

typedef struct {
    Pool *pool;
    const Values *values;
    const GPtrArray *variables;
    const Answers *answers;
} Listing;

static void add_answer(const Bindings *bindings, Truth truth, void *context) {
    const Listing *listing = context;
    uint32_t count = listing->variables->len;
    list_add(
        truth == TRUTH_TRUE ? listing->answers->certain : listing->answers->possible,
        memcpy(POOL_MANY(listing->pool, Value, count + 1), bindings->of, count * sizeof(Value)));
}

static int compare_answers(gconstpointer left, gconstpointer right, gpointer context) {
    const Listing *listing = context;
    Slots slots = first_slots(listing->variables->len);
    return binding_key_compare(listing->values, listing->variables,
                               &(BindingKey){0, slots, *(Value *const *)left},
                               &(BindingKey){0, slots, *(Value *const *)right});
}

bool which(Pool *pool, Stepper *stepper, const Condition *condition, Answers *answers) {
    *answers = (Answers){pool_list(pool), pool_list(pool)};
    Listing listing = {pool, stepper->description->signature->reader.values, condition->variables,
                       answers};
    if (!stepper->find_once(stepper, condition->formula, condition->variables, add_answer,
                            &listing))
        return false;
    g_ptr_array_sort_with_data(answers->certain, compare_answers, &listing);
    g_ptr_array_sort_with_data(answers->possible, compare_answers, &listing);
    return true;
}
