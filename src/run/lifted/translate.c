#include "run/lifted/translate.h"

#include "run/lifted/delta.h"
#include "run/lifted/generators.h"

// Past the first size, a closed description is better left to the ground stepper, which shares
// what a definition's uses have in common.
enum { LARGE_EFFORT = 5000, DEEPEST_DEFINITION = 100 };

Compiler compiler_new(Pool *pool, const Schema *schema, Span span, Guessing guessing) {
    return (Compiler){.pool = pool,
                      .schema = schema,
                      .planner = {.pool = pool,
                                  .signature = schema->description->signature,
                                  .span = span,
                                  .guessing = guessing}};
}

void schema_take_obstacles(Schema *schema, const Compiler *compiler) {
    if (!schema->obstacle.what)
        schema->obstacle = compiler->obstacle;
    if (!schema->drawback.what)
        schema->drawback = compiler->drawback;
}

static JoinPlan *noting_failure(Compiler *compiler, JoinPlan *plan) {
    if (!plan && !compiler->obstacle.what)
        compiler->obstacle = compiler->planner.obstacle;
    return compiler->obstacle.what ? NULL : plan;
}

JoinPlan *compile_plan(Compiler *compiler, const Form *formula, const GPtrArray *given,
                       const GPtrArray *wanted) {
    return noting_failure(compiler, plan_new(&compiler->planner, formula, given, wanted));
}

JoinPlan *compile_delta(Compiler *compiler, const Form *delta, const Form *formula,
                        const GPtrArray *wanted) {
    return noting_failure(compiler, plan_with_delta(&compiler->planner, delta, formula, wanted));
}

JoinPlan *compile_change(Compiler *compiler, const Form *formula, bool rising,
                         const GPtrArray *wanted) {
    Pool *pool = compiler->pool;
    const Form *holds = form_at(pool, formula, rising ? VERSION_AFTER : VERSION_BEFORE);
    const Form *fails =
        form_not(pool, form_at(pool, formula, rising ? VERSION_BEFORE : VERSION_AFTER));
    return compile_delta(compiler, delta_of(pool, formula, rising), form_and(pool, holds, fails),
                         wanted);
}

Scope scope_of_law(const Law *law) {
    return !law || law->timing == TIMING_STATIC
               ? scope_at(VERSION_AFTER)
               : (Scope){.versions = {VERSION_BEFORE, VERSION_AFTER}};
}

static Span kept_span(const Compiler *compiler, Span span) {
    if (!compiler->kept)
        return span;
    span = span_as_typed(span);
    span.source = span.source == compiler->passing ? compiler->kept : span.source;
    return span;
}

static const Form *add_register(Compiler *compiler, GPtrArray *registers, const char *name,
                                const Sort *sort, Span span) {
    Register *variable = register_new(compiler->pool, name, sort, kept_span(compiler, span));
    list_add(registers, variable);
    return form_register(compiler->pool, variable);
}

// An error about a variable points at its first use.
static Span first_use(const Expr *expr, const Variable *variable, Span otherwise) {
    if (expr->kind == EXPR_VARIABLE && expr->variable == variable)
        return expr->span.source ? expr->span : otherwise;
    FOR_INDEX (i, expr->count) {
        if (expr->arguments[i]->free & slot_of(variable))
            return first_use(expr->arguments[i], variable, otherwise);
    }
    return otherwise;
}

GPtrArray *scope_add_registers(Compiler *compiler, Scope *scope, const GPtrArray *variables,
                               const Expr *formula) {
    GPtrArray *registers = pool_list(compiler->pool);
    FOR_EACH (const Variable, variable, variables) {
        if (!scope->of[variable->slot])
            scope->of[variable->slot] =
                add_register(compiler, registers, variable->name, variable->sort,
                             first_use(formula, variable, compiler->planner.span));
    }
    return registers;
}

Conditions conditions_new(Pool *pool, bool is_in_head) {
    return (Conditions){pool_list(pool), pool_list(pool), is_in_head};
}

static const Form *under(Compiler *compiler, const Conditions *conditions, const Form *formula) {
    list_add(conditions->formulas, formula);
    return form_exists(compiler->pool, conditions->registers,
                       form_all(compiler->pool, conditions->formulas));
}

static const Form *give_up(Compiler *compiler, Span span, const char *what, const char *remedy) {
    obstacle_note(&compiler->obstacle, span, what, remedy);
    return form_truth(false);
}

static Values *values_of(const Compiler *compiler) {
    return compiler->schema->description->signature->reader.values;
}

// A nested read gets a register, so that a join can go through it in either direction.
static const Form *translate_operand(Compiler *compiler, Scope *scope, const Expr *term,
                                     const Sort *sort, Conditions *conditions) {
    const Form *form = translate_term(compiler, scope, term, conditions);
    if (!(term->reads & READS_CONSTANT) || form->kind <= FORM_REGISTER || conditions->is_in_head)
        return form;
    const Form *name = add_register(compiler, conditions->registers, "_", sort, term->span);
    list_add(conditions->formulas, form_equal(compiler->pool, name, form));
    return name;
}

static Reference translate_reference(Compiler *compiler, Scope *scope, const Expr *constant,
                                     Conditions *conditions) {
    g_assert(constant->kind == EXPR_CONSTANT && constant->stamp->kind == EXPR_VALUE);
    Reference reference = {predicate_of(compiler->schema, constant->family),
                           POOL_MANY(compiler->pool, const Form *, constant->count),
                           scope->versions[constant->stamp->value != value_of_integer(0)]};
    FOR_INDEX (i, constant->count)
        reference.arguments[i] = translate_operand(compiler, scope, constant->arguments[i],
                                                   constant->family->parameters[i], conditions);
    return reference;
}

Reference reference_to_any(Compiler *compiler, const Predicate *predicate, Version version,
                           GPtrArray *registers) {
    const Family *family = predicate->family;
    Reference reference = {predicate, POOL_MANY(compiler->pool, const Form *, family->arity),
                           version};
    FOR_INDEX (i, family->arity)
        reference.arguments[i] = add_register(compiler, registers, family->parameters[i]->name,
                                              family->parameters[i], family->span);
    return reference;
}

static const Form *read_table(Compiler *compiler, Reference reference) {
    return form_read(compiler->pool, reference.predicate->table, reference.arguments,
                     reference.version);
}

const Form *translate_existence(Compiler *compiler, Reference reference) {
    const Family *family = reference.predicate->family;
    const Form *all = form_truth(true);
    FOR_INDEX (i, family->arity)
        all = form_and(compiler->pool, all,
                       form_member(compiler->pool, reference.arguments[i], family->parameters[i]));
    return all;
}

// Puts the forms in place of the head's plain variables. Returns false if the two cannot match.
static bool unify_head(Compiler *compiler, Scope *scope, const Expr **terms,
                       const Form *const *forms, uint32_t count, Conditions *conditions) {
    FOR_INDEX (i, count) {
        const Form *condition = NULL;
        if (terms[i]->kind == EXPR_VALUE) {
            condition =
                form_equal(compiler->pool, forms[i], form_value(compiler->pool, terms[i]->value));
        } else if (terms[i]->kind == EXPR_VARIABLE && !scope->of[terms[i]->variable->slot]) {
            scope->of[terms[i]->variable->slot] = forms[i];
            condition = form_member(compiler->pool, forms[i], terms[i]->variable->sort);
        } else {
            continue;
        }
        if (form_is(condition, VALUE_FALSE))
            return false;
        list_add(conditions->formulas, condition);
        terms[i] = NULL;
    }
    return true;
}

// That a term of a head equals `form`. A defined constant is unfolded for that value alone, so that
// the laws which cannot give it drop out, and those that remain can guard its arguments.
static const Form *translate_match(Compiler *compiler, Scope *scope, const Expr *term,
                                   const Form *form, Conditions *conditions) {
    if (term->kind == EXPR_CONSTANT &&
        !predicate_is_stored(predicate_of(compiler->schema, term->family)))
        return translate_atom(compiler, translate_reference(compiler, scope, term, conditions),
                              form);
    return form_equal(compiler->pool, form, translate_term(compiler, scope, term, conditions));
}

static const Form *translate_cause(Compiler *compiler, LiteralLaw *literal, Reference reference,
                                   const Form *value) {
    const Expr *terms[MOST_ARGUMENTS + 1];
    const Form *forms[MOST_ARGUMENTS + 1];
    uint32_t arity = literal->constant->count;
    FOR_INDEX (i, arity) {
        terms[i] = literal->constant->arguments[i];
        forms[i] = reference.arguments[i];
    }
    terms[arity] = literal->value;
    forms[arity] = value;
    uint32_t count = arity + (value != NULL);
    Scope scope = scope_at(reference.version);
    Conditions conditions = conditions_new(compiler->pool, false);
    if (!unify_head(compiler, &scope, terms, forms, count, &conditions))
        return form_truth(false);
    if (literal->is_unfolding)
        return give_up(compiler, literal->span,
                       pool_printf(compiler->pool, "by this law '%s' depends on itself",
                                   literal->constant->family->name),
                       "keep it in an inertial fluent that events update");
    conditions.registers = scope_add_registers(compiler, &scope, literal->variables, literal->body);
    literal->is_unfolding = true;
    compiler->depth++;
    FOR_INDEX (i, count) {
        if (terms[i])
            list_add(conditions.formulas,
                     translate_match(compiler, &scope, terms[i], forms[i], &conditions));
    }
    const Form *body = translate_formula(compiler, &scope, literal->body);
    compiler->depth--;
    literal->is_unfolding = false;
    return form_citing(compiler->pool, under(compiler, &conditions, body), literal->law);
}

const Form *translate_causes(Compiler *compiler, const GPtrArray *literals, Reference reference,
                             const Form *value) {
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    FOR_EACH (LiteralLaw, literal, literals)
        list_add(causes, translate_cause(compiler, literal, reference, value));
    return form_any(compiler->pool, causes);
}

// A constant has the value that a law causes, or else that of a default. No state has two causes
// that disagree, so a law that agrees with the fallback adds nothing.
static const Form *translate_definition(Compiler *compiler, Reference reference,
                                        const Form *value) {
    Pool *pool = compiler->pool;
    const Predicate *predicate = reference.predicate;
    bool has_fallback = predicate->fallback != VALUE_UNDEFINED;
    g_autoptr(GPtrArray) overriding = g_ptr_array_new();
    FOR_EACH (const LiteralLaw, literal, predicate->laws) {
        if (!has_fallback || literal_value(literal) != predicate->fallback)
            list_add(overriding, literal);
    }
    const Form *by_default =
        has_fallback ? form_equal(pool, value, form_value(pool, predicate->fallback))
                     : translate_causes(compiler, predicate->defaults, reference, value);
    if (form_is(by_default, VALUE_FALSE))
        return translate_causes(compiler, overriding, reference, value);
    // A law whose value is a term may also give the fallback.
    const Form *caused = translate_causes(compiler, overriding, reference, value);
    const Form *overridden = translate_causes(compiler, overriding, reference, NULL);
    return form_or(pool, caused, form_and(pool, by_default, form_not(pool, overridden)));
}

const Form *translate_atom(Compiler *compiler, Reference reference, const Form *value) {
    Pool *pool = compiler->pool;
    const Predicate *predicate = reference.predicate;
    if (predicate_is_stored(predicate))
        return form_equal(pool, read_table(compiler, reference), value);
    const Form *exists = form_and(pool, translate_existence(compiler, reference),
                                  form_member(pool, value, predicate->family->domain));
    if (form_is(exists, VALUE_FALSE))
        return exists;
    if (!predicate->table)
        return form_and(pool, exists, translate_definition(compiler, reference, value));
    const Form *entry = read_table(compiler, reference);
    const Form *is_unset = form_and(pool, exists, form_not(pool, form_member(pool, entry, NULL)));
    return form_or(
        pool, form_equal(pool, entry, value),
        form_and(pool, is_unset, translate_causes(compiler, predicate->initial, reference, value)));
}

static const Form *translate_constant(Compiler *compiler, Scope *scope, const Expr *constant,
                                      Conditions *conditions) {
    Pool *pool = compiler->pool;
    Reference reference = translate_reference(compiler, scope, constant, conditions);
    if (predicate_is_stored(reference.predicate)) {
        const Form *read = read_table(compiler, reference);
        // An attribute that stands for a value passes over `none`.
        if (constant->family->kind == KIND_ATTRIBUTE)
            list_add(conditions->formulas,
                     form_not(pool, form_equal(pool, read, form_value(pool, VALUE_NONE))));
        return read;
    }
    if (conditions->is_in_head && !form_is(translate_existence(compiler, reference), VALUE_TRUE))
        give_up(compiler, constant->span,
                "in this head, a defined constant may be outside its sorts",
                "read it in the 'if' part, with a variable for its value");
    const Form *value = add_register(compiler, conditions->registers, constant->family->name,
                                     constant->family->domain, constant->span);
    list_add(conditions->formulas, translate_atom(compiler, reference, value));
    return value;
}

// Gives registers to the variables of a quantifier or a count, and of those directly within it.
// Returns the innermost.
static const Expr *add_bound_variables(Compiler *compiler, Scope *scope, const Expr *binder,
                                       GPtrArray *registers) {
    const Variable *variable = binder->variable;
    scope->of[variable->slot] =
        add_register(compiler, registers, variable->name, variable->sort,
                     first_use(binder->arguments[0], variable, binder->span));
    return binder->arguments[0]->kind == binder->kind
               ? add_bound_variables(compiler, scope, binder->arguments[0], registers)
               : binder;
}

// A binding whose weight is 0 or `none` adds nothing, which lets the weight guard the variables.
static const Form *translate_sum(Compiler *compiler, const Scope *outer, const Expr *count) {
    Pool *pool = compiler->pool;
    Scope scope = *outer;
    GPtrArray *registers = pool_list(pool);
    const Expr *innermost = add_bound_variables(compiler, &scope, count, registers);
    const Form *body = translate_formula(compiler, &scope, innermost->arguments[0]);
    Form shape = {
        .kind = FORM_SUM, .registers = registers, .span = kept_span(compiler, count->span)};
    if (innermost->count == 2) {
        Conditions conditions = conditions_new(pool, false);
        const Form *term = translate_term(compiler, &scope, innermost->arguments[1], &conditions);
        const Form *weight = add_register(compiler, registers, "_", NULL, count->span);
        shape.variable = weight->variable;
        const Form *is_void =
            form_or(pool, form_equal(pool, weight, form_value(pool, value_of_integer(0))),
                    form_equal(pool, weight, form_value(pool, VALUE_NONE)));
        body = form_and(
            pool,
            form_and(pool, body, under(compiler, &conditions, form_equal(pool, weight, term))),
            form_not(pool, is_void));
    }
    return form_new(pool, shape, &body, 1);
}

static const Form *translate_arithmetic(Compiler *compiler, Scope *scope, const Expr *term,
                                        Conditions *conditions) {
    const Form *left = translate_term(compiler, scope, term->arguments[0], conditions);
    const Form *right =
        term->count == 2 ? translate_term(compiler, scope, term->arguments[1], conditions) : NULL;
    if (right && arithmetic_divides(term->operation) &&
        (right->kind != FORM_VALUE || right->value == value_of_integer(0)))
        obstacle_note(&compiler->drawback, term->span,
                      "only grounding shows whether this can divide by zero", NULL);
    return form_arithmetic(compiler->pool, values_of(compiler), term->operation, left, right,
                           kept_span(compiler, term->span));
}

const Form *translate_term(Compiler *compiler, Scope *scope, const Expr *term,
                           Conditions *conditions) {
    const Form *arguments[MOST_ARGUMENTS];
    switch (term->kind) {
    case EXPR_VALUE:
        return form_value(compiler->pool, term->value);
    case EXPR_VARIABLE:
        g_assert(scope->of[term->variable->slot]);
        return scope->of[term->variable->slot];
    case EXPR_OBJECT:
        FOR_INDEX (i, term->count)
            arguments[i] = translate_term(compiler, scope, term->arguments[i], conditions);
        return form_object(compiler->pool, values_of(compiler), term->name, arguments, term->count);
    case EXPR_CONSTANT:
        return translate_constant(compiler, scope, term, conditions);
    case EXPR_ARITHMETIC:
        return translate_arithmetic(compiler, scope, term, conditions);
    case EXPR_COUNT:
        return translate_sum(compiler, scope, term);
    default:
        return give_up(compiler, term->span, "this term has a value only in a proof",
                       "leave it out");
    }
}

static const Form *translate_equation(Compiler *compiler, Scope *scope, const Expr *atom,
                                      Conditions *conditions) {
    Pool *pool = compiler->pool;
    const Family *family = atom->arguments[0]->family;
    Reference reference = translate_reference(compiler, scope, atom->arguments[0], conditions);
    const Form *value =
        predicate_is_stored(reference.predicate)
            ? translate_term(compiler, scope, atom->arguments[1], conditions)
            : translate_operand(compiler, scope, atom->arguments[1], family->domain, conditions);
    const Form *holds = translate_atom(compiler, reference, value);
    if (family->kind != KIND_ATTRIBUTE || !sort_has(family->domain, VALUE_TRUE))
        return holds;
    // A Boolean attribute is "false" whenever it is not true.
    const Form *is_false =
        form_and(pool, translate_existence(compiler, reference),
                 form_not(pool, translate_atom(compiler, reference, form_truth(true))));
    return form_or(pool, holds,
                   form_and(pool, form_equal(pool, value, form_truth(false)), is_false));
}

// If a sum is compared with a number, and 0 would not do, something must be counted. Saying so lets
// the sum guard the variables around it.
static const Form *with_witness(Compiler *compiler, const Form *comparison) {
    Pool *pool = compiler->pool;
    for (uint32_t side = 0; comparison->kind == FORM_COMPARISON && side < 2; side++) {
        const Form *sum = comparison->arguments[side];
        const Form *number = comparison->arguments[!side];
        if (sum->kind != FORM_SUM || number->kind != FORM_VALUE || !value_is_integer(number->value))
            continue;
        g_autoptr(GPtrArray) free = g_ptr_array_new();
        form_add_unbound(sum, free);
        bool ranges_widely = false;
        FOR_EACH (const Form, variable, free)
            ranges_widely |= variable->variable->sort && variable->variable->sort->is_open;
        if (!ranges_widely)
            break;
        Value sides[] = {number->value, number->value};
        sides[side] = value_of_integer(0);
        const Form *some = form_exists(pool, sum->registers, sum->arguments[0]);
        return relation_apply(values_of(compiler), comparison->relation, sides[0], sides[1]) ==
                       VALUE_TRUE
                   ? form_or(pool, form_not(pool, some), comparison)
                   : form_and(pool, some, comparison);
    }
    return comparison;
}

static const Form *translate_test(Compiler *compiler, Scope *scope, const Expr *test) {
    Pool *pool = compiler->pool;
    Conditions conditions = conditions_new(pool, false);
    if (test->kind == EXPR_COMPARISON) {
        const Comparison *comparison = test->comparison;
        const Form *lower =
            translate_term(compiler, scope, test->arguments[comparison->swapped], &conditions);
        const Form *upper =
            translate_term(compiler, scope, test->arguments[!comparison->swapped], &conditions);
        return under(
            compiler, &conditions,
            with_witness(compiler, form_compare(pool, values_of(compiler), comparison->relation,
                                                lower, upper, kept_span(compiler, test->span))));
    }
    const Expr *constant = test->arguments[0];
    if (constant->kind != EXPR_CONSTANT)
        return give_up(compiler, constant->span, "this variable ranges over constants",
                       "write a law for each constant");
    if (test->kind == EXPR_ATOM)
        return under(compiler, &conditions, translate_equation(compiler, scope, test, &conditions));
    g_assert(test->kind == EXPR_DEFINED);
    Reference reference = translate_reference(compiler, scope, constant, &conditions);
    if (constant->family->kind == KIND_ATTRIBUTE)
        list_add(conditions.formulas,
                 form_not(pool, translate_atom(compiler, reference, form_value(pool, VALUE_NONE))));
    return under(compiler, &conditions, translate_existence(compiler, reference));
}

static const Form *translate_quantifier(Compiler *compiler, const Scope *outer, const Expr *some) {
    Scope scope = *outer;
    GPtrArray *registers = pool_list(compiler->pool);
    const Expr *innermost = add_bound_variables(compiler, &scope, some, registers);
    return form_exists(compiler->pool, registers,
                       translate_formula(compiler, &scope, innermost->arguments[0]));
}

static const Form *translate_connective(Compiler *compiler, Scope *scope, const Expr *formula) {
    Pool *pool = compiler->pool;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    FOR_INDEX (i, formula->count) {
        list_add(parts, translate_formula(compiler, scope, formula->arguments[i]));
        if (formula->kind == EXPR_AND && form_is(parts->pdata[i], VALUE_FALSE))
            break;
    }
    if (formula->kind == EXPR_AND)
        return form_all(pool, parts);
    const Form *first = parts->pdata[0];
    if (formula->kind == EXPR_NOT)
        return form_not(pool, first);
    const Form *second = parts->pdata[1];
    return form_or(pool, form_and(pool, first, second),
                   form_and(pool, form_not(pool, first), form_not(pool, second)));
}

const Form *translate_formula(Compiler *compiler, Scope *scope, const Expr *formula) {
    static const char *const too_large =
        "this is too complex, with the definitions that it uses written out";
    if (compiler->obstacle.what)
        return form_truth(false);
    if (++compiler->effort > LARGE_EFFORT)
        obstacle_note(&compiler->drawback, compiler->planner.span, too_large, NULL);
    const Form *form = NULL;
    if (compiler->effort > LARGEST_FORM || compiler->depth > DEEPEST_DEFINITION)
        form = NULL;
    else if (formula->kind == EXPR_NOT || formula->kind == EXPR_AND || formula->kind == EXPR_IFF)
        form = translate_connective(compiler, scope, formula);
    else
        form = (formula->kind == EXPR_EXISTS) ? translate_quantifier(compiler, scope, formula)
                                              : translate_test(compiler, scope, formula);
    return form && form->size <= LARGEST_FORM ? form
                                              : give_up(compiler, compiler->planner.span, too_large,
                                                        "keep part of it in an inertial fluent");
}

void instance_add_head_registers(const Instance *instance, const Form *form) {
    GPtrArray *registers = instance->head_registers;
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    form_add_unbound(form, uses);
    FOR_EACH (const Form, use, uses) {
        if (!g_ptr_array_find(registers, use->variable, NULL))
            list_add(registers, use->variable);
    }
}

Instance translate_literal(Compiler *compiler, Scope *scope, const LiteralLaw *literal) {
    Pool *pool = compiler->pool;
    scope_add_registers(compiler, scope, literal->variables, literal->body);
    Conditions conditions = conditions_new(pool, true);
    list_add(conditions.formulas, translate_formula(compiler, scope, literal->body));
    Instance instance = {.head_registers = pool_list(pool)};
    if (literal->constant) {
        instance.head = translate_reference(compiler, scope, literal->constant, &conditions);
        instance.value = translate_term(compiler, scope, literal->value, &conditions);
        const Form *exists = translate_existence(compiler, instance.head);
        if (literal->is_negation)
            list_add(conditions.formulas, exists);
        instance.may_be_outside = !literal->is_negation && !form_is(exists, VALUE_TRUE);
        instance.value_may_be_outside = !form_is(
            form_member(pool, instance.value, literal->constant->family->domain), VALUE_TRUE);
        FOR_INDEX (i, literal->constant->count + 1) {
            const Form *term = i ? instance.head.arguments[i - 1] : instance.value;
            instance_add_head_registers(&instance, term);
            if (!plan_within(&compiler->planner, term))
                noting_failure(compiler, NULL);
        }
    }
    instance.body = form_all(pool, conditions.formulas);
    return instance;
}

Value instance_evaluate_constant(const Instance *instance, Database *database, Value *arguments) {
    const Family *family = instance->head.predicate->family;
    FOR_INDEX (i, family->arity) {
        arguments[i] = form_value_of(database, instance->head.arguments[i]);
        if (instance->may_be_outside && !sort_has(family->parameters[i], arguments[i]))
            return value_is_error(arguments[i]) ? arguments[i] : VALUE_FALSE;
    }
    return VALUE_TRUE;
}

Value instance_evaluate(const Instance *instance, Database *database, Value *arguments,
                        Value *value) {
    *value = form_value_of(database, instance->value);
    if (instance->value_may_be_outside &&
        !sort_has(instance->head.predicate->family->domain, *value))
        return value_is_error(*value) ? *value : VALUE_FALSE;
    return instance_evaluate_constant(instance, database, arguments);
}
