#include "run/lifted/planner.h"

#include "run/lifted/generators.h"
#include "run/lifted/guards.h"

#include <math.h>

// The effort is in nodes of the goals that are looked at.
enum { MOST_EFFORT = 20000000, MOST_MEMBERS_TRIED = 4096 };

typedef struct {
    Planner *planner;
    JoinPlan *plan;
    const GPtrArray *wanted; // empty once any solution will do
    double enumerations;     // on the way to the operator being planned
    uint64_t *effort;
} Planning;

static const GPtrArray no_registers = {NULL, 0};
static const Operator yield_operator = {.kind = OPERATOR_YIELD};
static const Operator fail_operator = {.kind = OPERATOR_UNION};

static void set_bound(const GPtrArray *registers, bool is_bound) {
    FOR_EACH (Register, variable, registers)
        variable->is_bound = is_bound;
}

static Operator *operator_new(const Planning *planning, OperatorKind kind) {
    return POOL_INIT(planning->planner->pool, Operator, .kind = kind);
}

// Adds the conjuncts of a formula, or with `negated` of its negation.
static void add_goals(Pool *pool, GPtrArray *goals, const Form *formula, bool negated) {
    if (formula->kind == FORM_NOT) {
        add_goals(pool, goals, formula->arguments[0], !negated);
    } else if (formula->kind == FORM_AND && !negated) {
        FOR_INDEX (i, formula->count)
            add_goals(pool, goals, formula->arguments[i], false);
    } else if (!form_is(formula, negated ? VALUE_FALSE : VALUE_TRUE)) {
        list_add(goals, negated ? form_not(pool, formula) : formula);
    }
}

static const Operator *plan_goals(Planning planning, const GPtrArray *goals);

static JoinPlan *plan_conjuncts(Planner *planner, const Form *formula, const GPtrArray *wanted,
                                uint64_t *effort) {
    JoinPlan *plan = POOL_INIT(planner->pool, JoinPlan, .wanted = wanted, .enumerations = 1,
                               .pool = planner->pool);
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    add_goals(planner->pool, goals, formula, false);
    plan->first = plan_goals((Planning){planner, plan, wanted, 1, effort}, goals);
    return planner->obstacle.what ? NULL : plan;
}

// Returns the most tuples that an evaluation takes from sorts.
static double plan_quantifiers(Planner *planner, const Form *form, uint64_t *effort) {
    if (form->registers && !form->plan)
        ((Form *)form)->plan =
            plan_conjuncts(planner, form->arguments[0],
                           form->kind == FORM_SUM ? form->registers : &no_registers, effort);
    double most = form->plan ? form->plan->enumerations : 1;
    for (uint32_t i = 0; form->is_costly && !form->registers && i < form->count; i++)
        most = fmax(most, plan_quantifiers(planner, form->arguments[i], effort));
    return most;
}

static Operator *evaluation(const Planning *planning, OperatorKind kind, const Form *form) {
    Operator *step = operator_new(planning, kind);
    step->form = form;
    planning->plan->enumerations =
        fmax(planning->plan->enumerations,
             planning->enumerations * plan_quantifiers(planning->planner, form, planning->effort));
    return step;
}

// Moves the ready goals to tests at `*end`, and returns the end of the chain.
static const Operator **add_tests(const Planning *planning, GPtrArray *goals, bool costly,
                                  const Operator **end) {
    uint32_t kept = 0;
    FOR_EACH (const Form, goal, goals) {
        if (goal->is_costly != costly || !form_is_ready(goal)) {
            goals->pdata[kept++] = (Form *)goal;
            continue;
        }
        Operator *test = evaluation(planning, OPERATOR_TEST, goal);
        *end = test;
        end = &test->next;
    }
    g_ptr_array_set_size(goals, (int)kept);
    return end;
}

static Generator goal_generator(const GPtrArray *goals, const Form *goal) {
    return form_is_ready(goal) ? (Generator){.cost = INFINITY}
                               : generator_of(goal, (const Form **)goals->pdata, goals->len);
}

static Generator cheapest_generator(const GPtrArray *goals) {
    Generator best = {.cost = INFINITY};
    for (uint32_t i = 0; i < goals->len && best.cost > COST_OF_TOUCHED; i++) {
        Generator candidate = goal_generator(goals, goals->pdata[i]);
        best = candidate.cost < best.cost ? candidate : best;
    }
    return best;
}

// The registers that are yet to be bound, as forms.
static GPtrArray *unbound_registers(const Planning *planning, const GPtrArray *goals) {
    GPtrArray *registers = g_ptr_array_new();
    FOR_EACH (const Form, goal, goals)
        form_add_unbound(goal, registers);
    FOR_EACH (Register, variable, planning->wanted) {
        if (!variable->is_bound)
            list_add(registers, form_register(planning->planner->pool, variable));
    }
    return registers;
}

// Whether an equation will give the register its value, once the other side is known.
static bool is_equated(const GPtrArray *goals, const Form *variable) {
    FOR_EACH (const Form, goal, goals) {
        for (uint32_t side = 0; form_is_equation(goal) && side < 2; side++) {
            if (form_terms_equal(goal->arguments[side], variable) &&
                goal->arguments[!side]->kind != FORM_REGISTER)
                return true;
        }
    }
    return false;
}

static Generator cheapest_enumeration(const Planning *planning, const GPtrArray *goals,
                                      const GPtrArray *unbound) {
    int64_t most = planning->planner->signature->reader.limits->of[LIMIT_SORT];
    Generator best = {.cost = INFINITY};
    FOR_EACH (const Form, variable, unbound) {
        const Sort *sort = variable->variable->sort;
        if (!sort || sort->is_open || sort_size(sort) > most)
            continue;
        double cost =
            COST_OF_SCAN + sort_size(sort) + (is_equated(goals, variable) ? (double)most : 0);
        if (cost < best.cost)
            best = (Generator){GENERATOR_ENUMERATE, cost, NULL, NULL, variable, sort};
    }
    return best;
}

// The register to blame, or to guess at, when nothing can bind any.
static const Form *unguarded_register(const GPtrArray *goals, const GPtrArray *unbound) {
    const Form *found = NULL;
    FOR_EACH (const Form, variable, unbound) {
        if (variable->variable->sort && (!found || is_equated(goals, found)))
            found = variable;
    }
    g_assert(found);
    return found;
}

// Each variable that is guessed may have to differ from those around it.
static const Sort *made_up_objects(const Planner *planner, const Sort *sort) {
    Values *values = planner->signature->reader.values;
    Sort *made_up = sort_new(planner->pool, sort->name, sort->span);
    for (uint32_t i = 0; sort->is_open && i <= planner->guesses; i++) {
        const char *name =
            i ? pool_printf(planner->pool, "a new %s (%u)", sort->open_part->name, i + 1)
              : pool_printf(planner->pool, "a new %s", sort->open_part->name);
        sort_add(made_up, values_intern(values, values_name(values, name), NULL, 0)->value);
    }
    return made_up;
}

static bool is_wide(const Planner *planner, const Sort *sort) {
    return sort_size(sort) > planner->signature->reader.limits->of[LIMIT_SORT];
}

Obstacle unguarded_obstacle(Pool *pool, const Register *variable) {
    return (Obstacle){
        variable->span,
        variable->sort->is_open
            ? pool_printf(pool, "here '%s' also stands for every %s that nothing has named",
                          variable->name, variable->sort->open_part->name)
            : pool_printf(pool, "here '%s' would have to take every value of %s, which is too wide",
                          variable->name, variable->sort->name),
        pool_printf(pool,
                    "guard it with a fluent that starts false, such as 'member(%s)', or "
                    "give it a value by an action or an equation",
                    variable->name)};
}

static GPtrArray *goals_without(const GPtrArray *goals, const Form *dropped) {
    GPtrArray *rest = g_ptr_array_copy((GPtrArray *)goals, NULL, NULL);
    g_ptr_array_remove(rest, (Form *)dropped);
    return rest;
}

static const Operator *plan_with(Planning planning, const GPtrArray *goals, const Form *dropped,
                                 const Form *added, bool negated) {
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    add_goals(planning.planner->pool, rest, added, negated);
    g_ptr_array_extend_and_steal(rest, goals_without(goals, dropped));
    return plan_goals(planning, rest);
}

// Each disjunct gets the other goals, and a plan of its own.
static const Operator *open_goal(Planning planning, const GPtrArray *goals, const Form *goal) {
    Pool *pool = planning.planner->pool;
    if (goal->kind == FORM_EXISTS)
        return plan_with(planning, goals, goal, form_open(pool, goal), false);
    const Form *negations = goal->arguments[0];
    Operator *step = operator_new(&planning, OPERATOR_UNION);
    step->count = negations->count;
    step->branches = POOL_MANY(pool, const Operator *, step->count);
    planning.plan->may_repeat = true;
    FOR_INDEX (i, step->count)
        step->branches[i] = plan_with(planning, goals, goal, negations->arguments[i], true);
    return step;
}

// Other goals' scans that would bind the same one register. The shortest is chosen at run time.
static void add_alternatives(const Planning *planning, const GPtrArray *goals, const Form *chosen,
                             Operator *step, Binding *binding) {
    Register *variable = binding->bound->pdata[0];
    FOR_EACH (const Form, goal, goals) {
        variable->is_bound = false;
        g_autoptr(GPtrArray) unbound = g_ptr_array_new();
        form_add_unbound(goal, unbound);
        bool is_alone = goal != chosen;
        FOR_EACH (const Form, other, unbound)
            is_alone &= other->variable == variable;
        Generator generator = is_alone ? goal_generator(goals, goal) : (Generator){0};
        if (generator.kind == GENERATOR_SCAN && generator.cost > COST_OF_TOUCHED &&
            !goal->is_costly) {
            step->scans[step->count++] = scan_of(planning->planner->pool, generator, binding);
            binding->is_exact = false;
        }
    }
    variable->is_bound = true;
}

static Operator *binding_operator(Planning *planning, const GPtrArray *goals, Generator generator,
                                  Binding *binding) {
    Pool *pool = planning->planner->pool;
    if (generator.kind == GENERATOR_MATCH) {
        Operator *step = evaluation(planning, OPERATOR_MATCH, generator.source);
        step->pattern = pattern_of(pool, generator.target, form_sort(generator.source), binding);
        return step;
    }
    if (generator.kind == GENERATOR_ENUMERATE) {
        Operator *step = operator_new(planning, OPERATOR_ENUMERATE);
        step->sort = generator.sort;
        step->count = sort_size(generator.sort);
        step->pattern = pattern_of(pool, generator.target, generator.sort, binding);
        planning->enumerations *= step->count;
        planning->plan->enumerations = fmax(planning->plan->enumerations, planning->enumerations);
        return step;
    }
    if (generator.kind == GENERATOR_GUESS) {
        Operator *step = operator_new(planning, OPERATOR_GUESS);
        step->sort = generator.sort;
        step->count = is_wide(planning->planner, generator.sort) ? MOST_MEMBERS_TRIED
                                                                 : sort_size(generator.sort);
        step->count = MIN(step->count, sort_size(generator.sort));
        step->made_up = made_up_objects(planning->planner, generator.sort);
        step->pattern = pattern_of(pool, generator.target, generator.sort, binding);
        return step;
    }
    Operator *step = operator_new(planning, OPERATOR_SCAN);
    step->scans = POOL_MANY(pool, Scan, goals->len);
    step->scans[step->count++] = scan_of(pool, generator, binding);
    planning->plan->scans_index |= step->scans->index != NULL;
    if (step->scans->index && binding->bound->len == 1)
        add_alternatives(planning, goals, generator.goal, step, binding);
    return step;
}

static const Operator *generate(Planning planning, const GPtrArray *goals, Generator generator) {
    if (generator.kind == GENERATOR_OPEN)
        return open_goal(planning, goals, generator.goal);
    g_autoptr(GPtrArray) bound = g_ptr_array_new();
    Binding binding = {bound, true, false};
    Operator *step = binding_operator(&planning, goals, generator, &binding);
    g_assert(bound->len > 0);
    FOR_EACH (const Register, variable, bound)
        binding.may_repeat |= !g_ptr_array_find((GPtrArray *)planning.wanted, variable, NULL);
    planning.plan->may_repeat |= binding.may_repeat && generator.kind != GENERATOR_MATCH;
    g_autoptr(GPtrArray) rest = goals_without(goals, binding.is_exact ? generator.goal : NULL);
    planning.planner->guesses += generator.kind == GENERATOR_GUESS;
    step->next = plan_goals(planning, rest);
    planning.planner->guesses -= generator.kind == GENERATOR_GUESS;
    set_bound(bound, false);
    return step;
}

// All that is wanted has been bound, so one solution of the remaining goals is enough.
static const Operator *plan_once(Planning planning, const GPtrArray *goals) {
    Operator *step = operator_new(&planning, OPERATOR_ONCE);
    bool may_repeat = planning.plan->may_repeat;
    planning.wanted = &no_registers;
    step->next = plan_goals(planning, goals);
    planning.plan->may_repeat = may_repeat;
    return step;
}

static const Operator *plan_unready(Planning planning, const GPtrArray *goals, Generator best) {
    bool has_all = true;
    FOR_EACH (const Register, variable, planning.wanted)
        has_all &= variable->is_bound;
    if (has_all && goals->len == 0)
        return &yield_operator;
    if (has_all && planning.wanted->len > 0)
        return plan_once(planning, goals);
    if (best.cost <= COST_OF_SCAN)
        return generate(planning, goals, best);
    g_autoptr(GPtrArray) unbound = unbound_registers(&planning, goals);
    Generator enumeration = cheapest_enumeration(&planning, goals, unbound);
    if (enumeration.kind != GENERATOR_NONE || best.kind != GENERATOR_NONE)
        return generate(planning, goals, enumeration.cost < best.cost ? enumeration : best);
    const Form *unguarded = unguarded_register(goals, unbound);
    const Sort *sort = unguarded->variable->sort;
    Planner *planner = planning.planner;
    if (planner->guessing >= (is_wide(planner, sort) ? GUESS_ANYTHING : GUESS_OBJECTS))
        return generate(planning, goals,
                        (Generator){GENERATOR_GUESS, 0, NULL, NULL, unguarded, sort});
    planner->obstacle = unguarded_obstacle(planner->pool, unguarded->variable);
    return &fail_operator;
}

static void note_complexity(Planner *planner) {
    obstacle_note(&planner->obstacle, planner->span,
                  "this is too complex, with the definitions that it uses written out",
                  "keep part of it in an inertial fluent");
}

static const Operator *plan_goals(Planning planning, const GPtrArray *goals) {
    FOR_EACH (const Form, goal, goals) {
        *planning.effort += goal->size;
        if (form_is(goal, VALUE_FALSE))
            return &fail_operator;
    }
    if (*planning.effort > MOST_EFFORT)
        note_complexity(planning.planner);
    if (planning.planner->obstacle.what)
        return &fail_operator;
    g_autoptr(GPtrArray) rest = goals_without(goals, NULL);
    const Operator *first = NULL;
    const Operator **end = add_tests(&planning, rest, false, &first);
    Generator best = cheapest_generator(rest);
    if (best.cost > COST_OF_TOUCHED)
        end = add_tests(&planning, rest, true, end);
    *end = plan_unready(planning, rest, best);
    return first;
}

JoinPlan *plan_new(Planner *planner, const Form *formula, const GPtrArray *given,
                   const GPtrArray *wanted) {
    planner->obstacle = (Obstacle){0};
    if (formula->size > LARGEST_FORM) {
        note_complexity(planner);
        return NULL;
    }
    given = given ? given : &no_registers;
    set_bound(given, true);
    JoinPlan *plan =
        plan_conjuncts(planner, formula, wanted ? wanted : &no_registers, &(uint64_t){0});
    set_bound(given, false);
    if (plan)
        plan->triggers = form_triggers(formula);
    return plan;
}

bool plan_within(Planner *planner, const Form *form) {
    g_autoptr(GPtrArray) free = g_ptr_array_new();
    form_add_unbound(form, free);
    planner->obstacle = (Obstacle){0};
    FOR_EACH (const Form, variable, free)
        variable->variable->is_bound = true;
    plan_quantifiers(planner, form, &(uint64_t){0});
    FOR_EACH (const Form, variable, free)
        variable->variable->is_bound = false;
    return !planner->obstacle.what;
}

JoinPlan *plan_with_delta(Planner *planner, const Form *delta, const Form *formula,
                          const GPtrArray *wanted) {
    JoinPlan *plan = plan_new(planner, form_and(planner->pool, delta, formula), NULL, wanted);
    return plan ? plan : plan_new(planner, formula, NULL, wanted);
}
