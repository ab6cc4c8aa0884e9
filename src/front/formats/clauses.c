// Reads each body in two passes. The first multiplies out its `;`. The second orders the goals of
// each alternative: the atoms come first, and then each other goal as soon as it has its inputs.
#include "front/formats/clauses.h"

// What a goal in a clause costs of the limit on instances, for its memory.
enum { STEPS_FOR_A_GOAL = 16 };

typedef struct {
    const Reader *reader;
    Pool *scratch;
    Program program;
    GHashTable *by_name;
    const Term *head;  // of the rule being read
    GHashTable *bound; // the names of the variables that the goals so far give values
} ClauseReader;

bool is_prolog_variable(const Term *term) {
    bool quoted = strchr("'\"", term->span.source->text[term->span.start]) != NULL;
    return term_is_word(term) && !quoted &&
           (g_ascii_isupper(term->name[0]) || term->name[0] == '_');
}

bool has_prolog_variable(const Term *term) {
    FOR_INDEX (i, term->arity) {
        if (has_prolog_variable(term->arguments[i]))
            return true;
    }
    return is_prolog_variable(term);
}

bool equation_binds(const Term *equation, const Term *variable, const Term *value) {
    Arithmetic operation;
    return term_is(equation, "=", 2) && is_prolog_variable(variable) &&
           !arithmetic_named(value->name, value->arity, &operation);
}

void program_spend(Program *program, const Reader *reader, int64_t steps, const Term *head) {
    program->steps += steps;
    if (!program->failed)
        program->failed = !reader_allows(reader, LIMIT_INSTANCES, program->steps, head->span,
                                         "this rule has too many instances");
}

static void spend(ClauseReader *self, int64_t steps) {
    program_spend(&self->program, self->reader, steps, self->head);
}

static void fail(ClauseReader *self, const Term *term, const char *message) {
    report_error(self->reader->diagnostics, term->span, "%s", message);
    self->program.failed = true;
}

// ---- Goals ----

static void require_flat(ClauseReader *self, const Term *argument) {
    if (argument->arity > 0 && has_prolog_variable(argument))
        fail(self, argument, "rules are function-free; expected a variable or a ground term");
}

static Predicate *find_predicate(ClauseReader *self, const Term *atom, bool defining) {
    if (!term_is_application(atom) || atom->arity > MOST_ARGUMENTS || is_prolog_variable(atom)) {
        fail(self, atom,
             defining ? "expected a predicate such as 'trusts(a,B)'"
                      : "expected a predicate such as 'trusts(a,B)', a comparison, 'is', 'member', "
                        "';' or '\\+'; other Prolog goals are not supported");
        return NULL;
    }
    FOR_INDEX (i, atom->arity)
        require_flat(self, atom->arguments[i]);
    g_autofree char *key = g_strdup_printf("%s/%u", atom->name, atom->arity);
    Predicate *predicate = g_hash_table_lookup(self->by_name, key);
    if (predicate)
        return predicate;
    if (!defining) {
        fail(self, atom,
             "no fact or rule of a .kb file defines this predicate, and Prolog goals are not "
             "supported, but for 'is' and 'member'");
        return NULL;
    }
    Pool *pool = self->reader->pool;
    predicate =
        POOL_INIT(pool, Predicate, .name = values_name(self->reader->values, atom->name),
                  .arity = atom->arity, .index = self->program.predicates->len, .first_head = atom,
                  .tuples = pool_list(pool), .sources = pool_list(pool));
    g_hash_table_insert(self->by_name, pool_adopt(self->scratch, g_steal_pointer(&key), g_free),
                        predicate);
    list_add(self->program.predicates, predicate);
    return predicate;
}

static void check_member(ClauseReader *self, const Term *goal) {
    const Term *list = goal->arguments[1];
    require_flat(self, goal->arguments[0]);
    if (is_prolog_variable(list))
        return;
    if (!g_str_equal(list->name, TERM_LIST)) {
        fail(self, list, "expected a list such as [a,b], or a variable whose value is one");
        return;
    }
    FOR_INDEX (i, list->arity)
        require_flat(self, list->arguments[i]);
}

static GPtrArray *multiply_out(ClauseReader *self, const Term *body);

static Goal read_goal(ClauseReader *self, const Term *term) {
    if (term_is(term, "not", 1))
        return (Goal){GOAL_NEGATION, term, .bodies = multiply_out(self, term->arguments[0])};
    if (term->arity == 2 && comparison_named(term->name))
        return (Goal){.kind = term_is(term, "is", 2) ? GOAL_IS : GOAL_COMPARISON, .term = term};
    if (term_is(term, "member", 2) && !g_hash_table_contains(self->by_name, "member/2")) {
        check_member(self, term);
        return (Goal){.kind = GOAL_MEMBER, .term = term};
    }
    return (Goal){GOAL_ATOM, term, .predicate = find_predicate(self, term, false)};
}

// ---- Alternatives ----

static bool is_disjunction(const Term *term) {
    return term_is_chain(term, ";") || term_is_chain(term, "++");
}

static bool is_conjunction(const Term *term) {
    return term_is_chain(term, ",") || term_is_chain(term, "&");
}

// The join recurses once for each goal, those under `\+` too.
static int64_t count_goals(const Term *body) {
    if (!is_disjunction(body) && !is_conjunction(body) && !term_is(body, "not", 1))
        return 1;
    int64_t count = 0;
    FOR_INDEX (i, body->arity) {
        int64_t part = count_goals(body->arguments[i]);
        count = is_disjunction(body) ? MAX(count, part) : count + part;
    }
    return count;
}

static void add_goals(ClauseReader *self, GArray *body, const GArray *more) {
    spend(self, (int64_t)more->len * STEPS_FOR_A_GOAL);
    g_array_append_vals(body, more->data, more->len);
}

// Makes `bodies` into each of them followed by each of `endings`.
static void conjoin(ClauseReader *self, GPtrArray *bodies, const GPtrArray *endings,
                    const Term *term) {
    if (!self->program.failed && bodies->len > 1 && endings->len > 1)
        self->program.failed =
            !reader_allows(self->reader, LIMIT_NESTING, (int64_t)bodies->len * endings->len,
                           term->span, "the ';' of this rule make too many alternatives");
    uint32_t count = bodies->len;
    for (uint32_t i = 0; i < count && !self->program.failed; i++) {
        for (uint32_t j = 1; j < endings->len && !self->program.failed; j++) {
            GArray *copy = pool_array(self->scratch, sizeof(Goal));
            add_goals(self, copy, bodies->pdata[i]);
            add_goals(self, copy, endings->pdata[j]);
            list_add(bodies, copy);
        }
        add_goals(self, bodies->pdata[i], endings->pdata[0]);
    }
}

// The alternatives of a body, at least one, as arrays of Goal in the order written.
static GPtrArray *multiply_out(ClauseReader *self, const Term *body) {
    GPtrArray *bodies = pool_list(self->scratch);
    if (is_disjunction(body)) {
        FOR_INDEX (i, body->arity)
            g_ptr_array_extend(bodies, multiply_out(self, body->arguments[i]), NULL, NULL);
        return bodies;
    }
    list_add(bodies, pool_array(self->scratch, sizeof(Goal)));
    if (is_conjunction(body)) {
        FOR_INDEX (i, body->arity)
            conjoin(self, bodies, multiply_out(self, body->arguments[i]), body);
    } else if (!term_is(body, "true", 0)) {
        Goal goal = read_goal(self, body);
        g_array_append_val(bodies->pdata[0], goal);
    }
    return bodies;
}

// ---- Order ----

// Whether each variable of the term is bound. With `wanted`, only those in it count.
static bool is_known(const ClauseReader *self, const Term *term, GHashTable *wanted) {
    if (is_prolog_variable(term))
        return g_hash_table_contains(self->bound, term->name) ||
               (wanted && !g_hash_table_contains(wanted, term->name));
    FOR_INDEX (i, term->arity) {
        if (!is_known(self, term->arguments[i], wanted))
            return false;
    }
    return true;
}

// Whether the goal can give a value to its argument at this position.
static bool is_output(const Goal *goal, uint32_t position) {
    Term *const *arguments = goal->term->arguments;
    if (goal->kind == GOAL_COMPARISON)
        return equation_binds(goal->term, arguments[position], arguments[1 - position]);
    return is_prolog_variable(arguments[position]) && goal->kind != GOAL_NEGATION &&
           (position == 0 || goal->kind == GOAL_ATOM);
}

// Adds the goal's outputs to a set of names, and lists in `added` those that are new to it.
static void add_outputs(const Goal *goal, GHashTable *names, GPtrArray *added) {
    FOR_INDEX (i, goal->term->arity) {
        const Term *argument = goal->term->arguments[i];
        if (is_output(goal, i) && !term_is(argument, "_", 0) &&
            g_hash_table_add(names, (char *)argument->name) && added)
            list_add(added, argument->name);
    }
}

// A negation waits only for the variables that its body binds, which are `outputs`. Any other
// variable in it stands for anything.
static bool is_ready(const ClauseReader *self, const Goal *goal, GHashTable *outputs) {
    if (goal->kind == GOAL_NEGATION)
        return is_known(self, goal->term, outputs);
    bool left = is_known(self, goal->term->arguments[0], NULL);
    bool right = is_known(self, goal->term->arguments[1], NULL);
    return (left && (right || is_output(goal, 1))) || (right && is_output(goal, 0));
}

// If none is ready it is the first, whose error is reported should it ever be run.
static Goal take_ready(ClauseReader *self, GArray *waiting, GHashTable *outputs) {
    uint32_t position = 0;
    for (; position < waiting->len; position++) {
        spend(self, AT(waiting, Goal, position).term->size);
        if (is_ready(self, &AT(waiting, Goal, position), outputs))
            break;
    }
    position %= waiting->len;
    Goal goal = AT(waiting, Goal, position);
    g_array_remove_index(waiting, position);
    return goal;
}

static GPtrArray *order_each(ClauseReader *self, const GPtrArray *bodies);

static GArray *order_goals(ClauseReader *self, const GArray *written) {
    GArray *ordered = pool_array(self->scratch, sizeof(Goal));
    g_autoptr(GArray) waiting = ARRAY_OF(Goal);
    g_autoptr(GHashTable) outputs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) newly_bound = g_ptr_array_new();
    uint32_t atoms_end = 0;
    spend(self, (int64_t)written->len * STEPS_FOR_A_GOAL);
    FOR_ELEMENT (const Goal, goal, written) {
        add_outputs(goal, outputs, NULL);
        g_array_append_vals(goal->kind == GOAL_ATOM ? ordered : waiting, goal, 1);
        if (goal->kind == GOAL_ATOM) {
            add_outputs(goal, self->bound, newly_bound);
            atoms_end = ordered->len;
        } else if (goal->kind == GOAL_IS) {
            APPEND(ordered, Goal, .kind = GOAL_EARLY_IS, .term = goal->term);
        }
    }
    g_array_set_size(ordered, atoms_end);
    while (waiting->len > 0 && !self->program.failed) {
        Goal goal = take_ready(self, waiting, outputs);
        if (goal.kind == GOAL_NEGATION)
            goal.bodies = order_each(self, goal.bodies);
        add_outputs(&goal, self->bound, newly_bound);
        g_array_append_val(ordered, goal);
    }
    FOR_EACH (const char, name, newly_bound)
        g_hash_table_remove(self->bound, name);
    return ordered;
}

static GPtrArray *order_each(ClauseReader *self, const GPtrArray *bodies) {
    GPtrArray *ordered = pool_list(self->scratch);
    for (uint32_t i = 0; i < bodies->len && !self->program.failed; i++)
        list_add(ordered, order_goals(self, bodies->pdata[i]));
    return ordered;
}

// ---- Clauses ----

static void read_rule(ClauseReader *self, Predicate *predicate, const Term *rule) {
    const Term *body = rule->arguments[1];
    self->head = rule->arguments[0];
    if (!reader_allows(self->reader, LIMIT_NESTING, count_goals(body), body->span,
                       "this rule has too many goals")) {
        self->program.failed = true;
        return;
    }
    const GPtrArray *bodies = order_each(self, multiply_out(self, body));
    FOR_EACH (GArray, goals, bodies)
        list_add(self->program.clauses,
                 POOL_INIT(self->scratch, Clause, self->head, predicate, goals));
}

Program clauses_read(const Reader *reader, Pool *scratch, const GPtrArray *statements) {
    ClauseReader self = {
        .reader = reader,
        .scratch = scratch,
        .program = {.predicates = pool_list(reader->pool), .clauses = pool_list(scratch)},
        .by_name = pool_table(scratch, g_str_hash, g_str_equal),
        .bound = pool_table(scratch, g_str_hash, g_str_equal)};
    // Every head comes first, as a body may use a predicate that is defined further down.
    Predicate **defined = POOL_MANY(scratch, Predicate *, statements->len);
    FOR_INDEX (i, statements->len) {
        const Term *term = statements->pdata[i];
        defined[i] =
            find_predicate(&self, term_is(term, ":-", 2) ? term->arguments[0] : term, true);
    }
    GArray *no_goals = pool_array(scratch, sizeof(Goal));
    FOR_INDEX (i, statements->len) {
        const Term *term = statements->pdata[i];
        if (term_is(term, ":-", 2))
            read_rule(&self, defined[i], term);
        else
            list_add(self.program.clauses, POOL_INIT(scratch, Clause, term, defined[i], no_goals));
    }
    return self.program;
}
