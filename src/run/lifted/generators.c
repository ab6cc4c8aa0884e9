#include "run/lifted/generators.h"

#include "run/lifted/guards.h"

#include <math.h>

static void set_bound(const GPtrArray *registers, bool is_bound) {
    for (uint32_t i = 0; registers && i < registers->len; i++)
        ((Register *)registers->pdata[i])->is_bound = is_bound;
}

bool form_is_ready(const Form *form) {
    bool ready = form->kind != FORM_REGISTER || form->variable->is_bound;
    set_bound(form->registers, true);
    for (uint32_t i = 0; ready && i < form->count; i++)
        ready = form_is_ready(form->arguments[i]);
    set_bound(form->registers, false);
    return ready;
}

void form_add_unbound(const Form *form, GPtrArray *registers) {
    if (form->kind == FORM_REGISTER && !form->variable->is_bound)
        list_add(registers, form);
    set_bound(form->registers, true);
    FOR_INDEX (i, form->count)
        form_add_unbound(form->arguments[i], registers);
    set_bound(form->registers, false);
}

// In `X+t`, `t+X` and `X-t`, the place of the operand that can be solved for; else NO_INDEX.
static uint32_t offset_operand(const Form *term) {
    if (term->kind != FORM_ARITHMETIC ||
        (term->operation != ARITHMETIC_ADD && term->operation != ARITHMETIC_SUBTRACT))
        return NO_INDEX;
    if (form_is_ready(term->arguments[1]))
        return 0;
    return term->operation == ARITHMETIC_ADD && form_is_ready(term->arguments[0]) ? 1 : NO_INDEX;
}

// Whether matching the term against a value binds a register.
static bool binds(const Form *term) {
    if (term->is_costly)
        return false;
    if (term->kind == FORM_REGISTER)
        return !term->variable->is_bound;
    if (offset_operand(term) != NO_INDEX)
        return binds(term->arguments[offset_operand(term)]);
    bool any = false;
    for (uint32_t i = 0; term->kind == FORM_OBJECT && i < term->count; i++)
        any |= binds(term->arguments[i]);
    return any;
}

// The other side, if the goal is an equation with the read on one.
static const Form *equated_with(const Form *goal, const Form *read) {
    if (!form_is_equation(goal) || (goal->arguments[0] != read && goal->arguments[1] != read))
        return NULL;
    return goal->arguments[goal->arguments[0] == read];
}

static bool any_argument_binds(const Form *read) {
    bool any = false;
    FOR_INDEX (i, read->count)
        any |= binds(read->arguments[i]);
    return any;
}

static bool varies_and_is_ready(const Form *term) {
    g_assert(term);
    return term->kind != FORM_VALUE && form_is_ready(term);
}

static double scan_cost(const Form *read, const Form *goal) {
    if (read->table->is_action)
        return COST_OF_TOUCHED;
    const Form *value = equated_with(goal, read);
    bool is_keyed = value && varies_and_is_ready(value);
    FOR_INDEX (i, read->count)
        is_keyed |= varies_and_is_ready(read->arguments[i]);
    return is_keyed ? COST_OF_LOOKUP : COST_OF_SCAN;
}

static void consider(Generator *best, Generator candidate) {
    if (candidate.cost < best->cost)
        *best = candidate;
}

// The reads within a sum are about other registers.
static void consider_scans(Generator *best, const Form *part, const Form *const *conjuncts,
                           uint32_t count) {
    const Form *goal = best->goal;

    if (part->kind == FORM_READ && any_argument_binds(part) &&
        read_guards(part, goal, conjuncts, count))
        consider(best, (Generator){GENERATOR_SCAN, scan_cost(part, goal), goal, part, NULL, NULL});
    for (uint32_t i = 0; !part->registers && i < part->count; i++)
        consider_scans(best, part->arguments[i], conjuncts, count);
}

static Generator literal_generator(const Form *goal, const Form *const *conjuncts, uint32_t count) {
    Generator best = {.cost = INFINITY, .goal = goal};
    if (goal->kind == FORM_TOUCHED && any_argument_binds(goal->arguments[0]))
        return (Generator){GENERATOR_SCAN, COST_OF_TOUCHED, goal, goal->arguments[0], NULL, NULL};
    for (uint32_t side = 0; form_is_equation(goal) && side < 2; side++) {
        if (binds(goal->arguments[side]) && form_is_ready(goal->arguments[!side]))
            consider(&best, (Generator){GENERATOR_MATCH, COST_OF_MATCH, goal,
                                        goal->arguments[!side], goal->arguments[side], NULL});
    }
    if (goal->kind == FORM_MEMBER && goal->sort && !goal->sort->is_open && !goal->sort->ranges &&
        binds(goal->arguments[0]))
        consider(&best, (Generator){GENERATOR_ENUMERATE, COST_OF_SCAN + sort_size(goal->sort), goal,
                                    NULL, goal->arguments[0], goal->sort});
    consider_scans(&best, goal, conjuncts, count);
    return best;
}

// Of the first generator, if the formula, or with `negated` its negation, were the only goal.
static double estimate(const Form *formula, bool negated, const Form *const *conjuncts,
                       uint32_t count) {
    if (formula->kind == FORM_NOT)
        return estimate(formula->arguments[0], !negated, conjuncts, count);
    if (formula->kind == FORM_EXISTS)
        return negated ? INFINITY : estimate(formula->arguments[0], false, NULL, 0);
    if (formula->kind != FORM_AND) {
        Form negation = {
            .kind = FORM_NOT, .count = 1, .arguments = &formula, .is_costly = formula->is_costly};
        const Form *literal = negated ? &negation : formula;
        if (form_is_ready(literal))
            return form_triggers(literal) ? COST_OF_TOUCHED : INFINITY;
        return literal_generator(literal, conjuncts, count).cost;
    }
    double cost = negated ? 0 : INFINITY;
    for (uint32_t i = 0; i < formula->count && cost != (negated ? INFINITY : 0); i++) {
        const Form *part = formula->arguments[i];
        cost = negated ? cost + estimate(part, true, NULL, 0)
                       : fmin(cost, estimate(part, false, formula->arguments, formula->count));
    }
    return cost;
}

Generator generator_of(const Form *goal, const Form *const *conjuncts, uint32_t count) {
    if (goal->kind != FORM_EXISTS && !form_is_disjunction(goal))
        return literal_generator(goal, conjuncts, count);
    double cost = estimate(goal, false, NULL, 0);
    return (Generator){.kind = GENERATOR_OPEN,
                       .cost = isinf(cost) ? COST_OF_GUESS : fmin(cost, COST_OF_GUESS - 1),
                       .goal = goal};
}

Pattern pattern_of(Pool *pool, const Form *term, const Sort *known, Binding *binding) {
    if (form_is_ready(term) && !term->is_costly)
        return (Pattern){.kind = PATTERN_EQUAL, .term = term};
    if (!binds(term)) {
        binding->is_exact = false;
        binding->may_repeat = true;
        return (Pattern){.kind = PATTERN_ANY};
    }
    if (term->kind == FORM_REGISTER) {
        const Sort *sort = term->variable->sort;
        term->variable->is_bound = true;
        list_add(binding->bound, term->variable);
        return (Pattern){.kind = PATTERN_BIND,
                         .term = term,
                         .sort = sort && known && sort_includes(sort, known) ? NULL : sort};
    }
    Pattern *parts = POOL_MANY(pool, Pattern, term->count);
    if (term->kind == FORM_ARITHMETIC) {
        uint32_t solved = offset_operand(term);
        parts[0] = pattern_of(pool, term->arguments[solved], NULL, binding);
        return (Pattern){PATTERN_OFFSET, term->operation == ARITHMETIC_ADD,
                         term->arguments[!solved], NULL, parts};
    }
    FOR_INDEX (i, term->count)
        parts[i] = pattern_of(pool, term->arguments[i], NULL, binding);
    return (Pattern){.kind = PATTERN_OBJECT, .term = term, .parts = parts};
}

// Whether the goal says only that the table has an entry.
static bool asks_for_entry(const Form *goal, const Form *read) {
    const Form *other = goal->kind == FORM_NOT ? equated_with(goal->arguments[0], read) : NULL;
    return goal->kind == FORM_TOUCHED || (other && form_is(other, read->table->base));
}

Scan scan_of(Pool *pool, Generator generator, Binding *binding) {
    const Form *read = generator.source;
    Table *table = read->table;
    Scan scan = {.read = read,
                 .key = POOL_MANY(pool, const Form *, table->arity + 1),
                 .columns = POOL_MANY(pool, Pattern, table->arity + 1),
                 .takes_base = generator.goal->kind == FORM_TOUCHED,
                 .takes_all = true};
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    FOR_INDEX (i, table->arity)
        list_add(terms, read->arguments[i]);
    if (equated_with(generator.goal, read))
        list_add(terms, equated_with(generator.goal, read));
    else
        binding->is_exact &= asks_for_entry(generator.goal, read);
    bool is_indexed = !scan.takes_base && !table->is_action;
    uint64_t key_columns = 0;
    for (uint32_t i = 0, width = 0; is_indexed && i < terms->len && i < 64; i++) {
        const Form *term = terms->pdata[i];
        if (form_is_ready(term) && !term->is_costly) {
            scan.key[width++] = term;
            key_columns |= UINT64_C(1) << i;
        }
    }
    scan.index = is_indexed ? table_index(table, key_columns) : NULL;
    FOR_INDEX (i, terms->len) {
        if (key_columns >> i & 1)
            continue;
        const Sort *known = !table->family     ? form_sort(terms->pdata[i])
                            : i < table->arity ? table->family->parameters[i]
                                               : table->family->domain;
        scan.columns[i] = pattern_of(pool, terms->pdata[i], known, binding);
        scan.takes_all &= scan.columns[i].kind == PATTERN_BIND && !scan.columns[i].sort;
    }
    return scan;
}
