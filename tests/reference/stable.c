// Stable models are those of Ferraris, "Answer sets for propositional theories" (2005): no proper
// subset satisfies the reduct. Every subset is tried.
#include "stable.h"

#include "term.h"

enum { COUNTER = 4, MOST_VALUES = 3 };

const char *const stable_names[] = {"p(0)", "p(1)", "q(0)", "q(1)", "n", "a(0)", "a(1)"};

int stable_size(int constant) {
    return constant == COUNTER ? MOST_VALUES : 2;
}

static Atoms atom_bit(int constant, int value, int step) {
    return BIT((step * STABLE_CONSTANTS + constant) * MOST_VALUES + value);
}

static int draw(Program *program, int sides) {
    return g_rand_int_range(program->random, 0, sides);
}

static const Formula *formula(Program *program, Formula shape) {
    Formula *made = g_memdup2(&shape, sizeof shape);
    g_ptr_array_add(program->memory, made);
    return made;
}

static const Formula *both(Program *program, const Formula *left, const Formula *right) {
    return formula(program, (Formula){F_AND, .left = left, .right = right});
}

static const Formula *negation(Program *program, const Formula *operand) {
    return formula(program, (Formula){F_NOT, .left = operand});
}

static void write_atom(GString *text, int constant, int value) {
    if (constant == COUNTER)
        g_string_append_printf(text, "n=%d", value);
    else
        g_string_append_printf(text, "%s%s", value ? "" : "~", stable_names[constant]);
}

// Writes a formula over the constants from `first` up to `end`, and returns it.
static const Formula *random_body(Program *program, int first, int end, int step, int depth) {
    GString *text = program->text;
    int constant = first + draw(program, end - first);
    int pair = constant - (constant % 2 != (constant > COUNTER));
    int kind = draw(program, depth > 0 ? 24 : 13);
    if (kind < 3 && constant == COUNTER) {
        g_string_append_printf(text, "n %s %d", kind ? "<=" : "@<", kind ? kind - 1 : 2);
        return formula(program, (Formula){F_BELOW, constant, kind ? kind : 2, step, NULL, NULL});
    }
    if (kind < 3) {
        char family = stable_names[constant][0];
        if (kind == 0)
            g_string_append_printf(text, "[\\/X | %c(X)]", family);
        else
            g_string_append_printf(text, "%d {X | %c(X)}", kind, family);
        return formula(program, (Formula){F_AT_LEAST, pair, MAX(kind, 1), step, NULL, NULL});
    }
    if (kind < 13) {
        int value = constant == COUNTER ? draw(program, MOST_VALUES) : draw(program, 5) > 0;
        write_atom(text, constant, value);
        return formula(program, (Formula){F_ATOM, constant, value, step, NULL, NULL});
    }
    Formula shape = {.connective = kind < 15   ? F_NOT
                                   : kind < 19 ? F_AND
                                   : kind < 23 ? F_OR
                                               : F_IMPLIES};
    program->has_implication |= shape.connective == F_IMPLIES;
    g_string_append(text, shape.connective != F_NOT ? "(" : kind % 2 ? "-(" : "not (");
    shape.left = random_body(program, first, end, step, depth - 1);
    if (shape.connective != F_NOT) {
        g_string_append(text, shape.connective == F_OR        ? " | "
                              : shape.connective == F_IMPLIES ? " -> "
                              : kind % 2                      ? " & "
                                                              : ", ");
        shape.right = random_body(program, first, end, step, depth - 1);
    }
    g_string_append_c(text, ')');
    return formula(program, shape);
}

static void add_rule(Program *program, StableRule rule) {
    g_assert(program->rule_count < MOST_STABLE_RULES);
    program->rules[program->rule_count++] = rule;
}

// The `if`, `ifcons` and `after` parts.
static const Formula *random_conditions(Program *program, StableRule rule) {
    bool is_action = rule.constant >= STABLE_FLUENTS;
    int first = is_action && draw(program, 4) ? STABLE_FLUENTS : 0;
    int end = is_action ? STABLE_CONSTANTS : STABLE_FLUENTS;
    g_string_append(program->text, " if ");
    const Formula *body = random_body(program, first, end, rule.step, draw(program, 3));
    if (draw(program, 5) == 0) {
        g_string_append(program->text, " ifcons ");
        body =
            both(program, body,
                 negation(program, negation(program, random_body(program, 0, end, rule.step, 1))));
    }
    if (rule.step == 1) {
        g_string_append(program->text, " after ");
        body = both(program, body, random_body(program, 0, STABLE_CONSTANTS, 0, 0));
    }
    g_string_append(program->text, ".\n");
    return body;
}

static void add_law(Program *program) {
    int constant = draw(program, STABLE_CONSTANTS);
    StableRule rule = {constant,
                       constant == COUNTER ? draw(program, MOST_VALUES) : draw(program, 8) > 0,
                       .is_choice = draw(program, 4) == 0};
    rule.step = constant < STABLE_FLUENTS && program->is_simple[constant] && draw(program, 3) == 0;
    rule.is_static = constant < STABLE_FLUENTS && rule.step == 0;
    if (constant == COUNTER || draw(program, 12) > 0) {
        bool has_braces = rule.is_choice && draw(program, 2);
        g_string_append(program->text, has_braces ? "{" : rule.is_choice ? "default " : "");
        write_atom(program->text, constant, rule.value);
        g_string_append(program->text, has_braces ? "}" : "");
        rule.body = random_conditions(program, rule);
        add_rule(program, rule);
        return;
    }
    int pair = constant - (constant % 2 != (constant > COUNTER));
    int least = draw(program, 2);
    g_string_append_printf(program->text, "%d {X | %c(X)} 1", least, stable_names[constant][0]);
    const Formula *body = rule.body = random_conditions(program, rule);
    EACH (i, 2)
        add_rule(program, (StableRule){pair + i, 1, true, rule.step, rule.is_static, body});
    const Formula *enough =
        formula(program, (Formula){F_AT_LEAST, pair, least, rule.step, NULL, NULL});
    const Formula *excess = formula(program, (Formula){F_AT_LEAST, pair, 2, rule.step, NULL, NULL});
    rule.constant = -1;
    rule.is_choice = false;
    rule.body =
        both(program, body, negation(program, both(program, enough, negation(program, excess))));
    add_rule(program, rule);
}

// Declares the family that starts at `first`: inertial, exogenous, or false by default.
static void declare(Program *program, int first, const char *family) {
    bool is_action = first >= STABLE_FLUENTS;
    bool is_free = draw(program, 2);
    const Formula *truth = formula(program, (Formula){.connective = F_TRUE});
    g_string_append_printf(program->text, ":- constants %s :: %s%s.\n", family,
                           is_action ? (is_free ? "exogenousAction" : "action")
                           : is_free ? "inertialFluent"
                                     : "sdFluent",
                           first == COUNTER ? "(0..2)" : "");
    EACH (i, first == COUNTER ? 1 : 2) {
        int constant = first + i;
        if (!is_action)
            program->is_simple[constant] = is_free;
        EACH (value, is_free ? stable_size(constant) : 1) {
            bool is_inertia = is_free && !is_action;
            add_rule(program,
                     (StableRule){constant, value, true, is_inertia, !is_free && !is_action,
                                  is_inertia ? formula(program, (Formula){F_ATOM, constant, value,
                                                                          0, NULL, NULL})
                                             : truth});
        }
        if (is_free)
            continue;
        write_atom(g_string_append(program->text, "default "), constant, 0);
        g_string_append(program->text, ".\n");
    }
}

Program *stable_new(guint32 seed) {
    Program *program = g_new0(Program, 1);
    program->random = g_rand_new_with_seed(seed);
    program->memory = g_ptr_array_new_with_free_func(g_free);
    program->text = g_string_new(":- variables X :: 0..1.\n");
    declare(program, 0, "p(0..1)");
    declare(program, 2, "q(0..1)");
    declare(program, COUNTER, "n");
    declare(program, STABLE_FLUENTS, "a(0..1)");
    EACH (i, 4 + draw(program, 8))
        add_law(program);
    return program;
}

void stable_free(Program *program) {
    g_rand_free(program->random);
    g_ptr_array_unref(program->memory);
    g_string_free(program->text, TRUE);
    g_free(program);
}

// Whether `subset` satisfies the reduct of the formula with respect to `model`.
static bool satisfies(const Formula *f, int offset, Atoms subset, Atoms model) {
    int step = f->step + offset;
    switch (f->connective) {
    case F_TRUE:
        return true;
    case F_ATOM:
        return subset & atom_bit(f->constant, f->value, step);
    case F_BELOW:
        return subset & (atom_bit(f->constant, f->value, step) - atom_bit(f->constant, 0, step));
    case F_AT_LEAST:
        return __builtin_popcountll(subset & (atom_bit(f->constant, 1, step) |
                                              atom_bit(f->constant + 1, 1, step))) >= f->value;
    case F_NOT:
        return !satisfies(f->left, offset, model, model);
    case F_AND:
        return satisfies(f->left, offset, subset, model) &&
               satisfies(f->right, offset, subset, model);
    case F_OR:
        return satisfies(f->left, offset, subset, model) ||
               satisfies(f->right, offset, subset, model);
    default:
        return (!satisfies(f->left, offset, model, model) ||
                satisfies(f->right, offset, model, model)) &&
               (!satisfies(f->left, offset, subset, model) ||
                satisfies(f->right, offset, subset, model));
    }
}

static int copies_of(const StableRule *rule, int length) {
    return length + rule->is_static;
}

// The heads of the rules whose reducts fire in `subset`, with FALSITY for `false`.
static Atoms consequences(const Program *program, int length, Atoms subset, Atoms model) {
    Atoms heads = 0;
    EACH (constant, STABLE_FLUENTS) {
        if (program->is_simple[constant])
            heads |= model & (atom_bit(constant + 1, 0, 0) - atom_bit(constant, 0, 0));
    }
    for (const StableRule *rule = program->rules; rule < program->rules + program->rule_count;
         rule++) {
        EACH (offset, copies_of(rule, length)) {
            Atoms head = rule->constant < 0
                             ? FALSITY
                             : atom_bit(rule->constant, rule->value, rule->step + offset);
            if (satisfies(rule->body, offset, subset, model))
                heads |= rule->is_choice ? head & model : head;
        }
    }
    return heads;
}

static bool is_minimal(const Program *program, int length, Atoms model) {
    for (Atoms subset = model; subset != 0;) {
        subset = (subset - 1) & model;
        if ((consequences(program, length, subset, model) & ~subset) == 0)
            return false;
    }
    return true;
}

void stable_paths(const Program *program, int length, bool only_supported, GHashTable *paths) {
    int places = length * STABLE_CONSTANTS + STABLE_FLUENTS;
    int total = 1;
    EACH (place, places)
        total *= stable_size(place % STABLE_CONSTANTS);
    EACH (number, total) {
        char digits[2 * STABLE_CONSTANTS] = "";
        Atoms model = 0;
        int rest = number;
        EACH (place, places) {
            int constant = place % STABLE_CONSTANTS;
            model |= atom_bit(constant, rest % stable_size(constant), place / STABLE_CONSTANTS);
            digits[place] = (char)('0' + rest % stable_size(constant));
            rest /= stable_size(constant);
        }
        if (consequences(program, length, model, model) == model &&
            (only_supported || is_minimal(program, length, model)))
            g_hash_table_add(paths, g_strdup(digits));
    }
}

// Defines the atom f(N) to be the formula, and returns N. An implication is `not F | G`, which is
// the same wherever the product does not refuse it.
static int define(GString *out, const Formula *f, int offset, int *next) {
    int own = (*next)++;
    int step = f->step + offset;
    int left = f->left ? define(out, f->left, offset, next) : 0;
    int right = f->right ? define(out, f->right, offset, next) : 0;
    g_string_append_printf(out, "f(%d) :- ", own);
    if (f->connective == F_TRUE)
        g_string_append(out, "#true");
    else if (f->connective == F_ATOM || f->connective == F_BELOW)
        g_string_append_printf(out, "h(%d,V,%d), V%c%d", f->constant, step,
                               f->connective == F_ATOM ? '=' : '<', f->value);
    else if (f->connective == F_AT_LEAST)
        g_string_append_printf(out, "%d {h(%d..%d,1,%d)}", f->value, f->constant, f->constant + 1,
                               step);
    else
        g_string_append_printf(out, "%sf(%d)",
                               f->connective == F_NOT || f->connective == F_IMPLIES ? "not " : "",
                               left);
    if (f->connective == F_AND)
        g_string_append_printf(out, ", f(%d)", right);
    else if (f->right)
        g_string_append_printf(out, ". f(%d) :- f(%d)", own, right);
    g_string_append(out, ".\n");
    return own;
}

char *stable_in_asp(const Program *program, int length) {
    GString *out = g_string_new("#show h/3.\n");
    EACH (place, length * STABLE_CONSTANTS + STABLE_FLUENTS) {
        int constant = place % STABLE_CONSTANTS;
        g_string_append_printf(out, ":- not 1 {h(%d,V,%d)} 1.\n", constant,
                               place / STABLE_CONSTANTS);
        if (place < STABLE_FLUENTS && program->is_simple[constant])
            g_string_append_printf(out, "{h(%d,0..%d,0)}.\n", constant, stable_size(constant) - 1);
    }
    int next = 0;
    for (const StableRule *rule = program->rules; rule < program->rules + program->rule_count;
         rule++) {
        EACH (offset, copies_of(rule, length)) {
            int body = define(out, rule->body, offset, &next);
            if (rule->constant >= 0)
                g_string_append_printf(out, rule->is_choice ? "{h(%d,%d,%d)}" : "h(%d,%d,%d)",
                                       rule->constant, rule->value, rule->step + offset);
            g_string_append_printf(out, " :- f(%d).\n", body);
        }
    }
    return g_string_free(out, FALSE);
}
