// Exact counts of paths and transitions, without enumeration. A number that depends on the state is
// an array of BDDs: the i-th has the states in which binary digit i is 1.
#include "engine/bdd/shortest_paths.h"
#include "engine/bdd/tuning.h"

static Bdd digit(const GArray *number, uint32_t place) {
    return place < number->len ? AT(number, Bdd, place) : BDD_EMPTY;
}

// Adds `addend` times two to the power `offset`.
static void add(Diagrams *diagrams, GArray *sum, const GArray *addend, uint32_t offset) {
    Bdd carry = BDD_EMPTY;
    for (uint32_t place = offset; place < addend->len + offset || carry != BDD_EMPTY; place++) {
        Bdd left = digit(sum, place);
        Bdd right = digit(addend, place - offset);
        Bdd half = dd_xor(diagrams, left, right);
        g_array_set_size(sum, MAX(sum->len, place + 1));
        AT(sum, Bdd, place) = dd_xor(diagrams, half, carry);
        carry = dd_or(diagrams, dd_and(diagrams, left, right), dd_and(diagrams, half, carry));
    }
    while (sum->len > 0 && digit(sum, sum->len - 1) == BDD_EMPTY)
        g_array_set_size(sum, sum->len - 1);
}

static void keep_number(Diagrams *diagrams, uint32_t scope, const GArray *number) {
    dd_leave(diagrams, scope, (const Bdd *)number->data, number->len);
}

// Replaces a number by the sum of its two cofactors for a BDD variable.
static void sum_out(Diagrams *diagrams, GArray *number, uint32_t bit) {
    g_autoptr(GArray) when_set = g_array_copy(number);
    FOR_INDEX (place, number->len) {
        AT(when_set, Bdd, place) =
            dd_restrict(diagrams, digit(number, place), dd_literal(diagrams, bit, true));
        AT(number, Bdd, place) =
            dd_restrict(diagrams, digit(number, place), dd_literal(diagrams, bit, false));
    }
    add(diagrams, number, when_set, 0);
}

// Adds to `total`, for each state of `from`, the sum of `later` over its transitions into `to` in
// one disjunct.
static void add_disjunct(Space *space, const Disjunct *disjunct, Bdd from, Bdd to,
                         const GArray *later, GArray *total) {
    Diagrams *diagrams = space->diagrams;
    Bdd transitions = disjunct_transitions(space, disjunct, from, to);
    if (transitions == BDD_EMPTY)
        return;
    const Change *change = disjunct_change(space, disjunct);
    uint32_t scope = dd_scope(diagrams);
    g_autoptr(GArray) number = g_array_copy((GArray *)later);
    FOR_INDEX (place, number->len)
        AT(number, Bdd, place) = dd_and(diagrams, transitions,
                                        dd_rename(diagrams, digit(later, place), change->to_next));
    g_autofree bool *summed = space_mark_events(space, change->next);
    for (uint32_t bit = diagrams->variable_count; bit-- > 0;) {
        if (!summed[bit])
            continue;
        sum_out(diagrams, number, bit);
        keep_number(diagrams, scope, number);
    }
    FOR_INDEX (place, g_bit_storage(disjunct->actions->len)) {
        if (disjunct->actions->len >> place & 1)
            add(diagrams, total, number, place);
    }
}

// The sum of a number over a set of states.
static void sum_over(Space *space, const GArray *number, Bdd states, mpz_t sum) {
    mpz_t ones;
    mpz_init(ones);
    mpz_set_ui(sum, 0);
    for (uint32_t place = number->len; place-- > 0;) {
        dd_count(dd_and(space->diagrams, states, digit(number, place)), space->state_width, ones);
        mpz_mul_2exp(sum, sum, 1);
        mpz_add(sum, sum, ones);
    }
    mpz_clear(ones);
}

void shortest_paths_count(Space *space, const GArray *layers, mpz_t count) {
    g_assert(layers->len > 0);
    Diagrams *diagrams = space->diagrams;
    uint32_t scope = dd_scope(diagrams);
    g_autoptr(GArray) onward = ARRAY_OF(Bdd);
    g_array_append_val(onward, AT(layers, Bdd, layers->len - 1));
    for (uint32_t step = layers->len - 1; step-- > 0;) {
        g_autoptr(GArray) later = g_array_copy(onward);
        g_array_set_size(onward, 0);
        uint32_t inner = dd_scope(diagrams);
        FOR_EACH (const Disjunct, disjunct, space->partition.disjuncts) {
            add_disjunct(space, disjunct, AT(layers, Bdd, step), AT(layers, Bdd, step + 1), later,
                         onward);
            keep_number(diagrams, inner, onward);
        }
        keep_number(diagrams, scope, onward);
    }
    sum_over(space, onward, BDD_FULL, count);
}

// The product of a large set and a disjunct is larger still. So this first counts the transitions
// from each state, and then sums that number over the set.
static void count_by_state(Space *space, const Disjunct *disjunct, Bdd from, mpz_t count) {
    g_autoptr(GArray) one = g_array_append_vals(ARRAY_OF(Bdd), (const Bdd[]){BDD_FULL}, 1);
    g_autoptr(GArray) number = ARRAY_OF(Bdd);
    add_disjunct(space, disjunct, BDD_FULL, space->successor_constraint, one, number);
    sum_over(space, number, from, count);
}

static void count_by_product(Space *space, const Disjunct *disjunct, Bdd from, mpz_t count) {
    dd_count(disjunct_transitions(space, disjunct, from, space->states),
             space->state_width + space->event_width + disjunct_change(space, disjunct)->next->len,
             count);
    mpz_mul_ui(count, count, disjunct->actions->len);
}

void transitions_count(Space *space, Bdd from, mpz_t count) {
    bool is_large =
        dd_size(space->diagrams, from) > space_forward_work(space) / FORWARD_WORK_PER_COUNTED_NODE;
    if (is_large)
        space_use_dont_cares(space);
    uint32_t scope = dd_scope(space->diagrams);
    mpz_t each;
    mpz_init(each);
    mpz_set_ui(count, 0);
    FOR_EACH (const Disjunct, disjunct, space->partition.disjuncts) {
        (is_large ? count_by_state : count_by_product)(space, disjunct, from, each);
        mpz_add(count, count, each);
        dd_leave(space->diagrams, scope, NULL, 0);
    }
    mpz_clear(each);
}

const char *count_in_decimal(Pool *pool, const mpz_t count) {
    return mpz_get_str(POOL_MANY(pool, char, mpz_sizeinbase(count, 10) + 2), 10, count);
}
