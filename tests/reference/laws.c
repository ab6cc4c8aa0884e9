// Random laws. Each is written as text, mostly as an abbreviation, and kept in the basic forms.
#include "world.h"

enum { MOST_LABELS = 2, LAW_VARIABLES = 1U << X | 1U << Y | 1U << N };

static Scope over(World *world, unsigned kinds) {
    return (Scope){.kinds = kinds, .variables = chance(world, 50) ? LAW_VARIABLES : 1U << X};
}

static const Term *truth(World *world, bool value) {
    return join(world, value ? OP_TRUE : OP_FALSE, NULL, NULL);
}

static const Term *both(World *world, const Term *left, const Term *right) {
    return !left ? right : !right ? left : join(world, OP_AND, left, right);
}

static const char *clause(World *world, const char *word, const Term *formula) {
    return formula ? format(world, " %s %s", word, text_of(world, formula)) : "";
}

static const Term *perhaps(World *world, int percent, Scope scope) {
    return chance(world, percent) ? random_formula(world, scope, 1) : NULL;
}

// A chance that only the free style takes, as the law would leave a choice.
static bool dares(World *world, int percent) {
    return world->style == FREE_STYLE && chance(world, percent);
}

// In a stratified world, what causes a fluent reads only earlier ones in the same state.
static Scope below(World *world, const Family *family) {
    Scope scope = over(world, STATE);
    scope.before = world->style == FREE_STYLE ? NULL : family;
    return scope;
}

// In a guarded world, adds guards for the bits of a law that its action does not give.
static const Term *with_guards(World *world, const Term *condition, const Term *head,
                               const Term *action) {
    unsigned loose = (free_variables(condition) | free_variables(head)) & ~free_variables(action);
    EACH (which, world->style == GUARDED ? Y + 1 : 0) {
        if ((loose >> which & 1) && chance(world, 97))
            condition = both(world, condition, random_guard(world, (Variable)which));
    }
    return condition;
}

// A large world's initial state is not chosen to fit the static laws, so they must spare it.
static const Term *after_start(World *world, const Term *condition) {
    return world->style < LARGE
               ? condition
               : both(world, condition, random_guard(world, (Variable)roll(world, N + 1)));
}

static void state(World *world, const char *text, Law law) {
    g_string_append_printf(world->text, "%s.\n", text);
    g_array_append_val(world->laws, law);
}

// `default c=v` for each value in the domain, with the `after` part of inertia if `keeps`.
static void add_defaults(World *world, Form form, const Term *subject, const Term *condition,
                         bool keeps) {
    EACH (position, subject->family->domain->size) {
        const Term *atom = join(world, OP_ATOM, subject,
                                literal(world, subject->family->domain->values[position]));
        const Term *both_parts = both(world, atom, condition);
        Law law = {form, atom, keeps ? atom : both_parts, keeps ? both_parts : NULL, NULL, !keeps};
        g_array_append_val(world->laws, law);
    }
}

static Form same_step_form(const Family *family) {
    return is_action(family) ? ACTION_LAW : STATIC_LAW;
}

static const Term *every_instance(World *world, const Family *family) {
    return constant(world, family, variable(world, X), variable(world, Y));
}

static const Term *add_label(World *world, Form form) {
    int labels = 0;
    EACH_FAMILY (family, world)
        labels += is_label(family);
    if (labels == MOST_LABELS)
        return NULL;
    const Family *label = add_family(world, "ab", form == STATIC_LAW ? DETERMINED : ABNORMALITY,
                                     &booleans, 1 + chance(world, 30));
    const Term *normal = join(world, OP_ATOM, every_instance(world, label), literal(world, NO));
    Law by_default = {same_step_form(label), normal, normal, NULL, NULL, false};
    g_array_append_val(world->laws, by_default);
    Scope scope = over(world, form == STATIC_LAW ? STATE : STATE | DEEDS);
    scope.before = world->style != FREE_STYLE && form == STATIC_LAW ? &world->families[1] : label;
    const Term *abnormal = join(world, OP_ATOM, normal->left, literal(world, YES));
    const Term *reason = with_guards(world, random_formula(world, scope, 1), abnormal, NULL);
    state(world,
          format(world, "caused %s%s", text_of(world, abnormal), clause(world, "if", reason)),
          (Law){.form = same_step_form(label), .head = abnormal, .condition = reason});
    return normal;
}

// States the law, now and then with `unless` or `where`.
static void state_qualified(World *world, const char *text, Law law) {
    const Term *normal = chance(world, 8) ? add_label(world, law.form) : NULL;
    const Term **guarded = law.form == DYNAMIC_LAW ? &law.after : &law.condition;
    *guarded = both(world, *guarded, normal);
    unsigned variables =
        free_variables(both(world, law.head, both(world, law.condition, law.after)));
    if (variables && chance(world, 25))
        law.where = random_comparison(
            world, (Scope){.variables = world->style == GUARDED ? variables : LAW_VARIABLES});
    state(world,
          format(world, "%s%s%s", text, clause(world, "unless", normal ? normal->left : NULL),
                 clause(world, "where", law.where)),
          law);
}

// The value is sometimes computed, and may then fall outside the domain.
static const Term *random_head(World *world, Scope scope, const Family *family) {
    const Term *atom = random_atom_of(world, scope, family);
    const Term *operand =
        is_numeric(family) && chance(world, 40) ? random_open_number(world, scope) : NULL;
    // A computed bit could be one that the closed twin lacks.
    if (!operand || (world->style == GUARDED && family->domain == &bits))
        return atom;
    if (chance(world, 50))
        operand = join(world, OP_PLUS, operand, literal(world, 1));
    if (chance(world, 60))
        operand = join(world, OP_MOD, operand, literal(world, family->domain->size));
    return join(world, OP_ATOM, atom->left, operand);
}

static void add_default(World *world, const Family *family, int value) {
    const Term *atom = join(world, OP_ATOM, every_instance(world, family), literal(world, value));
    state(world, format(world, "default %s", text_of(world, atom)),
          (Law){.form = same_step_form(family), .head = atom, .condition = atom});
}

static void add_conditional_default(World *world, const Family *family, Scope scope) {
    const Term *atom = random_atom_of(world, scope, family);
    const Term *condition = random_formula(world, scope, 1);
    state_qualified(
        world, format(world, "default %s%s", text_of(world, atom), clause(world, "if", condition)),
        (Law){.form = same_step_form(family),
              .head = atom,
              .condition = both(world, atom, condition)});
}

static void add_exogenous(World *world, const Family *family, const Term *condition) {
    const Term *subject = every_instance(world, family);
    g_string_append_printf(world->text, "exogenous %s%s.\n", text_of(world, subject),
                           clause(world, "if", condition));
    add_defaults(world, same_step_form(family), subject, condition, false);
}

static void add_cause(World *world, const Family *family, Scope scope) {
    const Term *head = random_head(world, scope, family);
    const Term *condition = random_formula(world, scope, 2);
    condition = with_guards(
        world, SIMPLE_FLUENTS & KIND(family->kind) ? after_start(world, condition) : condition,
        head, NULL);
    const char *text =
        format(world, "caused %s%s", text_of(world, head), clause(world, "if", condition));
    Law law = {.form = same_step_form(family), .head = head, .condition = condition};
    (family->kind == RIGID ? state : state_qualified)(world, text, law);
}

static void define_rigid(World *world, const Family *family) {
    Scope scope = over(world, KIND(RIGID));
    scope.before = world->style != FREE_STYLE || chance(world, 80) ? family : NULL;
    if (is_boolean(family) && chance(world, 35)) {
        add_knowledge(world, family);
    } else if (dares(world, 35)) {
        add_exogenous(world, family, NULL);
    } else if (world->style == GUARDED) {
        add_default(world, family, family->domain->values[0]);
        const Term *fact = random_atom_of(world, (Scope){0}, family);
        state(world, text_of(world, fact), (Law){.form = STATIC_LAW, .head = fact});
    } else if (world->style >= LARGE || chance(world, 50)) {
        add_default(world, family, family->domain->values[0]);
        add_cause(world, family, scope);
    } else {
        EACH (instance, family->instances) {
            const Term *fact = plain_atom(
                world, family, instance, family->domain->values[roll(world, family->domain->size)]);
            state(world, text_of(world, fact), (Law){.form = STATIC_LAW, .head = fact});
        }
    }
}

// For a statically determined fluent or a plain action.
static void define(World *world, const Family *family) {
    Scope scope = over(world, is_action(family) ? ANYTHING : STATE);
    scope.before = world->style != FREE_STYLE || chance(world, 65) ? family : NULL;
    if (is_boolean(family) && chance(world, 25)) {
        const Term *head = join(world, OP_ATOM, every_instance(world, family), literal(world, YES));
        const Term *denial = join(world, OP_ATOM, head->left, literal(world, NO));
        const Term *body = with_guards(world, random_formula(world, scope, 2), head, NULL);
        Law by_default = {.form = same_step_form(family), .head = denial, .condition = denial};
        g_array_append_val(world->laws, by_default);
        state(world, format(world, "caused %s%s", text_of(world, head), clause(world, "iff", body)),
              (Law){.form = by_default.form, .head = head, .condition = body});
        return;
    }
    if (dares(world, 20))
        add_exogenous(world, family, perhaps(world, 60, over(world, STATE)));
    if (world->style >= LARGE || chance(world, 95))
        add_default(world, family, family->domain->values[0]);
    if (dares(world, 12))
        add_conditional_default(world, family, scope);
    EACH (i, 1 + chance(world, 30))
        add_cause(world, family, scope);
}

static void define_abnormality(World *world, const Family *family) {
    const Term *normal = join(world, OP_ATOM, every_instance(world, family), literal(world, NO));
    Law by_default = {.form = ACTION_LAW, .head = normal, .condition = normal};
    g_array_append_val(world->laws, by_default);
    add_cause(world, family, over(world, STATE | DEEDS));
}

static void forbid_change(World *world, const Family *family) {
    const Term *subject = random_constant(world, over(world, 0), family);
    g_string_append_printf(world->text, "rigid %s.\n", text_of(world, subject));
    EACH (position, family->domain->size) {
        const Term *atom =
            join(world, OP_ATOM, subject, literal(world, family->domain->values[position]));
        Law law = {DYNAMIC_LAW, truth(world, false), join(world, OP_NOT, atom, NULL),
                   .after = atom};
        g_array_append_val(world->laws, law);
    }
}

static void define_simple(World *world, const Family *family) {
    if (dares(world, 30)) {
        add_exogenous(world, family, perhaps(world, 30, over(world, STATE)));
        return;
    }
    const Term *condition =
        world->style == FREE_STYLE ? perhaps(world, 70, over(world, ANYTHING)) : NULL;
    if (chance(world, 50)) {
        g_string_append_printf(world->text, "inertial %s%s.\n",
                               text_of(world, every_instance(world, family)),
                               clause(world, "if", condition));
        add_defaults(world, DYNAMIC_LAW, every_instance(world, family), condition, true);
        if (!condition || chance(world, 40))
            return;
    }
    add_default(world, family,
                world->style >= LARGE ? starting_value(family) : family->domain->values[0]);
}

static void add_increments(World *world, const Family *family) {
    EACH (i, 1 + roll(world, 3)) {
        const Term *action = random_deed(world, over(world, 0));
        const Term *amount = chance(world, 25)
                                 ? join(world, OP_PLUS, variable(world, X), literal(world, 1))
                                 : literal(world, 1 + chance(world, 20));
        const Term *condition = perhaps(world, 40, over(world, STATE));
        const Term *subject = family->instances > 1 ? random_constant(world, over(world, 0), family)
                                                    : constant(world, family, NULL, NULL);
        condition = with_guards(world, condition,
                                &(Term){.op = OP_PAIR, .left = subject, .right = amount}, action);
        bool down = i > 0 && chance(world, 50);
        const char *text = format(world, "%s %s %s by %s%s", text_of(world, action),
                                  down ? "decrements" : "increments", text_of(world, subject),
                                  text_of(world, amount), clause(world, "if", condition));
        const Term *head = join(world, OP_ATOM, subject,
                                down ? join(world, OP_MINUS, literal(world, 0), amount) : amount);
        state_qualified(world, text, (Law){INCREMENT, head, condition, action, NULL, false});
    }
}

// An action that moves the fluent on to its next value, which makes for long paths.
static void add_cycle(World *world, const Family *family) {
    const Term *action = random_deed(world, over(world, 0));
    const Term *subject = random_constant(world, over(world, 0), family);
    const Term *guard = chance(world, 60) ? random_atom(world, over(world, FLUENTS)) : NULL;
    guard = with_guards(world, guard, subject, action);
    int size = family->domain->size;
    EACH (position, size - chance(world, 25)) {
        const int *values = family->domain->values;
        const Term *head =
            join(world, OP_ATOM, subject, literal(world, values[(position + 1) % size]));
        const Term *condition =
            both(world, join(world, OP_ATOM, subject, literal(world, values[position])), guard);
        state(world,
              format(world, "%s causes %s%s", text_of(world, action), text_of(world, head),
                     clause(world, "if", condition)),
              (Law){.form = DYNAMIC_LAW, .head = head, .after = both(world, action, condition)});
    }
}

static void add_effect(World *world, const Family *family) {
    Scope scope = over(world, ANYTHING);
    const Term *action = world->style >= LARGE || chance(world, 75)
                             ? random_deed(world, scope)
                             : random_atom(world, over(world, ACTIONS & ~KIND(ABNORMALITY)));
    const Term *condition = perhaps(world, 60, scope);
    bool may = dares(world, 20);
    const Term *head =
        may ? random_atom_of(world, scope, family) : random_head(world, scope, family);
    if (chance(world, 12))
        head = both(world, head, random_atom(world, over(world, KIND(INERTIAL))));
    condition = with_guards(world, condition, head, action);
    Law law = {DYNAMIC_LAW, head, may ? head : NULL, both(world, action, condition), NULL, false};
    const char *text =
        format(world, "%s %s %s%s", text_of(world, action), may ? "may cause" : "causes",
               text_of(world, head), clause(world, "if", condition));
    if (chance(world, 20)) {
        const Term *now =
            with_guards(world, perhaps(world, 70, below(world, family)), NULL, action);
        law.condition = both(world, law.condition, now);
        // After `default` a comma would separate two laws, even in brackets.
        Term joined = *head;
        joined.spelling = 0;
        text = format(world, "%s %s%s%s", may ? "default" : "caused", text_of(world, &joined),
                      clause(world, "if", now), clause(world, "after", law.after));
    }
    state_qualified(world, text, law);
}

static void add_restriction(World *world) {
    const Term *never = truth(world, false);
    Scope scope = over(world, ANYTHING);
    if (chance(world, 50)) {
        const Term *action = random_deed(world, scope);
        const Term *condition = with_guards(world, random_formula(world, scope, 1), NULL, action);
        state_qualified(
            world,
            format(world, "nonexecutable %s%s", text_of(world, action),
                   clause(world, "if", condition)),
            (Law){.form = DYNAMIC_LAW, .head = never, .after = both(world, action, condition)});
        return;
    }
    bool always = chance(world, 50);
    scope.kinds = always ? ANYTHING : STATE;
    const Term *first = random_atom(world, over(world, FLUENTS));
    const Term *claim = join(world, OP_OR, first, random_formula(world, scope, 1));
    if (world->style >= LARGE)
        claim = join(world, OP_IMPLIES, with_guards(world, after_start(world, NULL), claim, NULL),
                     claim);
    const Term *denial = join(world, OP_NOT, claim, NULL);
    const Term *after =
        always ? NULL : with_guards(world, perhaps(world, 35, over(world, ANYTHING)), NULL, NULL);
    bool denies = !always && !after && chance(world, 50);
    const char *word = !denies             ? (always ? "always" : "constraint")
                       : chance(world, 50) ? "never"
                                           : "impossible";
    state_qualified(world,
                    format(world, "%s %s%s", word, text_of(world, denies ? denial : claim),
                           clause(world, "after", after)),
                    (Law){always || after ? DYNAMIC_LAW : STATIC_LAW, never, always ? NULL : denial,
                          always ? denial : after, NULL, false});
}

static void add_dead_ends(World *world) {
    const Term *stop = random_atom(world, (Scope){.kinds = FLUENTS});
    state(world, format(world, "caused false after %s", text_of(world, stop)),
          (Law){.form = DYNAMIC_LAW, .head = truth(world, false), .after = stop});
}

static void add_trigger(World *world) {
    const Term *action = random_deed(world, over(world, 0));
    const Term *head = random_atom(world, over(world, DEEDS));
    // The attribute of a triggered action would be left open.
    const Family *next = head->left->family + 1;
    if (world->style != FREE_STYLE && next < world->families + world->family_count && next->action)
        return;
    const Term *condition =
        with_guards(world, perhaps(world, 60, over(world, STATE)), head, action);
    state_qualified(
        world,
        format(world, "%s causes %s%s", text_of(world, action), text_of(world, head),
               clause(world, "if", condition)),
        (Law){.form = ACTION_LAW, .head = head, .condition = both(world, action, condition)});
}

static const char *add_exception(World *world) {
    const Term *action = random_deed(world, over(world, 0));
    const Family *family = action->left->family;
    if (family->instances == 2 && chance(world, 40)) {
        world->excepted |= atoms_of_family(family);
        return format(world, "%s(_)", family->name);
    }
    Reading reading = {0};
    do {
        const Term *arguments = action->left->left;
        world->excepted |= atoms_of_constant(family, arguments ? evaluate(arguments, &reading) : 0);
    } while (next_binding(free_variables(action), &reading));
    return text_of(world, action);
}

static void add_no_concurrency(World *world) {
    bool is_strong = chance(world, 20);
    EACH_FAMILY (family, world) {
        if ((DEEDS & KIND(family->kind)) && (is_strong || is_boolean(family)))
            world->exclusive |= atoms_of_family(family) & ~idle_event(world);
    }
    g_string_append(world->text, is_strong ? "strong_noconcurrency" : "noconcurrency");
    EACH (i, chance(world, 40) ? 1 + roll(world, 2) : 0)
        g_string_append_printf(world->text, "%s%s", i ? ", " : " except ", add_exception(world));
    g_string_append(world->text, ".\n");
}

// An action sets the constant that has its arguments, so that any bit can pass a guard.
static void add_admission(World *world, const Family *family) {
    const Term *subject = every_instance(world, family);
    const Family *deed = world->families;
    while (deed->kind != EXOGENOUS || deed->instances < family->instances)
        deed++;
    const Term *action = join(world, OP_ATOM, every_instance(world, deed), literal(world, YES));
    int other = family->domain->values[starting_value(family) != NONE];
    const Term *start = join(world, OP_ATOM, subject, literal(world, starting_value(family)));
    g_string_append_printf(world->text, "%s causes %s if %s.\n", text_of(world, action),
                           text_of(world, join(world, OP_ATOM, subject, literal(world, other))),
                           text_of(world, start));
}

static void add_laws_of(World *world, const Family *family) {
    const Term *subject = every_instance(world, family);
    if (family->kind == INERTIAL)
        add_defaults(world, DYNAMIC_LAW, subject, NULL, true);
    if (family->kind == EXOGENOUS || family->kind == ATTRIBUTE)
        add_defaults(world, ACTION_LAW, subject, NULL, false);
    if (family->kind == ATTRIBUTE) {
        const Term *absent = join(world, OP_ATOM, subject, literal(world, NONE));
        const Term *done =
            join(world, OP_ATOM, every_instance(world, family->action), literal(world, YES));
        Law law = {DYNAMIC_LAW, truth(world, false), .after = join(world, OP_IFF, absent, done)};
        g_array_append_val(world->laws, law);
    }
    if (family->kind == RIGID)
        define_rigid(world, family);
    if (family->kind == DETERMINED || family->kind == PLAIN_ACTION)
        define(world, family);
    if (family->kind == ABNORMALITY)
        define_abnormality(world, family);
    if (family->kind == SIMPLE)
        define_simple(world, family);
    if (family->kind == ADDITIVE_FLUENT || family->kind == ADDITIVE_ACTION)
        add_increments(world, family);
    // This gives the value when the sum is out of range.
    if (family->kind == ADDITIVE_FLUENT && world->style == FREE_STYLE && chance(world, 35))
        add_default(world, family, family->domain->values[roll(world, family->domain->size)]);
    if (family->kind == INERTIAL || family->kind == SIMPLE) {
        bool is_guard = world->style >= LARGE && family < &world->families[GUARD_FAMILIES];
        if (is_guard)
            add_admission(world, family);
        bool cycles =
            !is_guard && !(world->is_symmetric && is_numeric(family)) && chance(world, 60);
        if (cycles)
            add_cycle(world, family);
        EACH (i, roll(world, 2) + !cycles)
            add_effect(world, family);
        if (!is_guard && chance(world, world->style == FREE_STYLE ? 12 : 35))
            add_cause(world, family, below(world, family));
        if (chance(world, 4))
            forbid_change(world, family);
    }
}

// One law that may tell the bits apart.
static void break_symmetry(World *world) {
    world->is_symmetric = false;
    if (chance(world, 50))
        add_restriction(world);
    else
        add_effect(world, random_family(world, (Scope){.kinds = KIND(INERTIAL)}, NULL));
    world->is_symmetric = true;
}

void add_laws(World *world) {
    int declared = world->family_count;
    EACH (index, declared)
        add_laws_of(world, &world->families[index]);
    EACH (i, roll(world, 3))
        add_restriction(world);
    if (world->style < LARGE && chance(world, 15))
        add_dead_ends(world);
    if (chance(world, 20))
        add_trigger(world);
    if (chance(world, 45))
        add_no_concurrency(world);
    if (world->is_symmetric && chance(world, 40))
        break_symmetry(world);
}
