#include "run/replay/command.h"

typedef struct {
    Signature *signature;
    Reader reader;
    GArray *actions;
    uint32_t depth; // of lists being spread out
} EventReader;

enum { MOST_NAMED_ACTIONS = 200000, MOST_LISTS = 64 };

void command_free(Command *command) {
    g_ref_string_release(command->text);
    g_array_unref(command->actions);
    if (command->test)
        command->stepper->test_free(command->stepper, command->test);
    g_free(command->arguments);
    g_free(command);
}

static bool is_declared(const Signature *signature, const char *word) {
    FOR_INDEX (arity, MOST_ARGUMENTS + 1) {
        if (signature_find(signature, word, arity))
            return true;
    }
    return false;
}

// A keyword is not reserved: an action of that name is followed by nothing, a comma or its
// arguments.
static bool take_keyword(const Signature *signature, Span *rest, const char *word) {
    const char *text = rest->source->text + rest->start;
    uint32_t length = (uint32_t)strlen(word);
    if (rest->end - rest->start <= length || strncmp(text, word, length) != 0)
        return false;
    uint32_t gap = (uint32_t)strspn(text + length, " \t");
    if (gap == 0 ? is_declared(signature, word) || !strchr("([-", text[length])
                 : strchr(",=&\\<>+", text[length + gap]) != NULL)
        return false;
    rest->start += length + gap;
    return true;
}

static CommandKind take_keywords(const Signature *signature, Span *rest) {
    if (take_keyword(signature, rest, "initially"))
        return COMMAND_INITIALLY;
    if (take_keyword(signature, rest, "observe"))
        return COMMAND_OBSERVE;
    if (take_keyword(signature, rest, "why"))
        return COMMAND_WHY;
    if (take_keyword(signature, rest, "which"))
        return COMMAND_WHICH;
    if (!take_keyword(signature, rest, "expect"))
        return COMMAND_EVENT;
    if (take_keyword(signature, rest, "nonexecutable"))
        return COMMAND_EXPECT_NONEXECUTABLE;
    return take_keyword(signature, rest, "executable") ? COMMAND_EXPECT_EXECUTABLE : COMMAND_EXPECT;
}

static void add_action(EventReader *event, const Term *term) {
    Resolver resolver = resolver_new(event->signature, event->reader.pool, NESTING_LOCAL);
    resolver.wants_objects = true;
    resolver.wanted = WANTED_ACTION;
    const Expr *formula = resolve_formula(&resolver, term);
    resolver_forbid(&resolver, formula, READS_FLUENT | READS_RIGID,
                    "an event names actions; expected 'observe' or 'expect' before a fluent");
    bool negated = formula->kind == EXPR_NOT;
    const Expr *atom = negated ? formula->arguments[0] : formula;
    if (resolver.failed || term_is(term, "true", 0))
        return;
    Values *values = event->reader.values;
    bool plain =
        atom->kind == EXPR_ATOM && !atom->free && !(atom->arguments[1]->reads & READS_CONSTANT);
    Value *arguments =
        plain ? POOL_MANY(event->reader.pool, Value, atom->arguments[0]->count) : NULL;
    for (uint32_t i = 0; plain && i < atom->arguments[0]->count; i++) {
        plain = !(atom->arguments[0]->arguments[i]->reads & READS_CONSTANT);
        arguments[i] = plain_value(values, atom->arguments[0]->arguments[i], NULL);
    }
    Value value = plain ? plain_value(values, atom->arguments[1], NULL) : VALUE_UNDEFINED;
    if (!plain || (negated && value != VALUE_TRUE)) {
        resolver_fail(&resolver, term->span,
                      "expected an action without variables, as in 'a', '-a' or 'a=value'");
        return;
    }
    Fact action = {ground_find(event->signature, atom->arguments[0]->family, arguments),
                   negated ? VALUE_FALSE : value, true};
    if (action.constant.family &&
        sort_has(ground_domain(event->signature, action.constant), action.value))
        g_array_append_val(event->actions, action);
    else
        resolver_fail(
            &resolver, term->span,
            "there is no such action; expected arguments and a value in the declared sorts");
}

// The term with its first list replaced by the member at `choice`; `*members` is that list's
// length.
static Term *choose_member(Pool *pool, Term *term, uint32_t choice, uint32_t *members) {
    if (g_str_equal(term->name, TERM_LIST)) {
        *members = term->arity;
        return term->arity ? term->arguments[choice] : term;
    }
    FOR_INDEX (i, term->arity) {
        Term *chosen = choose_member(pool, term->arguments[i], choice, members);
        if (*members == NO_INDEX)
            continue;
        Term *copy = term_new(pool, term->name, term->span, term->arity, term->arguments);
        copy->arguments[i] = chosen;
        return copy;
    }
    return term;
}

// A list stands for one action for each of its members.
static void add_actions(EventReader *event, Term *term) {
    Diagnostics *diagnostics = event->reader.diagnostics;
    uint32_t members = NO_INDEX;
    choose_member(event->reader.pool, term, 0, &members);
    if (members == NO_INDEX)
        add_action(event, term);
    else if (members == 0)
        report_error(
            diagnostics, term->span,
            "this list is empty; expected a member, or 'true' for an event without actions");
    else if (event->actions->len > MOST_NAMED_ACTIONS || ++event->depth > MOST_LISTS)
        report_error(diagnostics, term->span,
                     "expected fewer lists, or shorter ones, in one event");
    for (uint32_t choice = 0; members != NO_INDEX && choice < members && diagnostics->errors == 0;
         choice++) {
        uint32_t found = NO_INDEX;
        add_actions(event, choose_member(event->reader.pool, term, choice, &found));
    }
    event->depth -= members != NO_INDEX && event->depth > 0;
}

// A command is kept for longer than the pool in which it was read.
static void keep_arguments(Command *command) {
    size_t count = 0;
    FOR_INDEX (i, command->actions->len)
        count += AT(command->actions, Fact, i).constant.family->arity;
    Value *next = command->arguments = g_new(Value, count);
    FOR_INDEX (i, command->actions->len) {
        Ground *action = &AT(command->actions, Fact, i).constant;
        const Value *read = action->arguments;
        action->arguments = next;
        FOR_INDEX (position, action->family->arity)
            *next++ = read[position];
    }
}

Command *command_read(Stepper *stepper, Pool *pool, Span statement, const Condition **condition) {
    Signature *signature = stepper->description->signature;
    Reader reader = signature->reader;
    reader.pool = pool;
    CommandKind kind = take_keywords(signature, &statement);
    Term *term = parse_term(&reader, statement);
    term = term ? macros_expand(stepper->description->macros, &reader, term) : NULL;
    if (!term)
        return NULL;
    g_autofree char *text = span_text(statement);
    Command *command = g_new(Command, 1);
    *command = (Command){kind, g_ref_string_new(text), ARRAY_OF(Fact), NULL, stepper, NULL};
    if (kind == COMMAND_EVENT || kind == COMMAND_EXPECT_NONEXECUTABLE ||
        kind == COMMAND_EXPECT_EXECUTABLE) {
        EventReader event = {signature, reader, command->actions, 0};
        g_autoptr(GPtrArray) items = term_items(term, ",&;");
        FOR_EACH (Term, item, items)
            add_actions(&event, item);
        keep_arguments(command);
    } else if ((*condition = read_condition(signature, pool, term, NESTING_LOCAL, false)) &&
               kind != COMMAND_WHICH) {
        command->test =
            stepper->test_new(stepper, condition_closure(pool, *condition), &(Bindings){0}, false);
    }
    if (reader.diagnostics->errors > 0)
        g_clear_pointer(&command, command_free);
    return command;
}
