#include "run/command.h"

typedef struct {
    Signature *signature;
    Reader reader;
    Grounder *grounder;
    GArray *atoms;
    uint32_t depth; // of lists being spread out
} EventReader;

enum { MOST_NAMED_ACTIONS = 200000, MOST_LISTS = 64 };

void command_free(Command *command) {
    g_ref_string_release(command->text);
    g_array_unref(command->atoms);
    g_clear_pointer(&command->formula, subcircuit_free);
    g_free(command);
}

// A keyword is not reserved: an action of that name is followed by nothing, a comma or its
// arguments.
static bool take_keyword(const Signature *signature, Span *rest, const char *word) {
    const char *text = rest->source->text + rest->start;
    uint32_t length = (uint32_t)strlen(word);
    if (rest->end - rest->start <= length || strncmp(text, word, length) != 0)
        return false;
    uint32_t gap = (uint32_t)strspn(text + length, " \t");
    bool is_declared = false;
    FOR_INDEX (arity, gap == 0 ? MOST_ARGUMENTS + 1 : 0)
        is_declared |= signature_find(signature, word, arity) != NULL;
    if (gap == 0 ? is_declared || !strchr("([-", text[length])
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
    bool plain =
        atom->kind == EXPR_ATOM && !atom->free && !(atom->arguments[1]->reads & READS_CONSTANT);
    FOR_INDEX (i, plain ? atom->arguments[0]->count : 0)
        plain &= !(atom->arguments[0]->arguments[i]->reads & READS_CONSTANT);
    Value value = plain ? ground_value(event->grounder, atom->arguments[1]) : VALUE_UNDEFINED;
    if (!plain || (negated && value != VALUE_TRUE)) {
        resolver_fail(&resolver, term->span,
                      "expected an action without variables, as in 'a', '-a' or 'a=value'");
        return;
    }
    Value name = 0;
    uint32_t index = ground_constant(event->grounder, atom->arguments[0], &name);
    uint32_t position = index == NO_INDEX
                            ? NO_INDEX
                            : sort_position(constant_at(event->signature, index)->domain,
                                            negated ? VALUE_FALSE : value);
    if (position == NO_INDEX)
        resolver_fail(
            &resolver, term->span,
            "there is no such action; expected arguments and a value in the declared sorts");
    else
        indices_add(event->atoms, constant_at(event->signature, index)->first_atom + position);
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
    else if (event->atoms->len > MOST_NAMED_ACTIONS || ++event->depth > MOST_LISTS)
        report_error(diagnostics, term->span,
                     "expected fewer lists, or shorter ones, in one event");
    for (uint32_t choice = 0; members != NO_INDEX && choice < members && diagnostics->errors == 0;
         choice++) {
        uint32_t found = NO_INDEX;
        add_actions(event, choose_member(event->reader.pool, term, choice, &found));
    }
    event->depth -= members != NO_INDEX && event->depth > 0;
}

Command *command_read(Inquiry *inquiry, Pool *pool, Span statement, const Condition **condition) {
    const Description *description = inquiry->model->theory->description;
    Signature *signature = description->signature;
    Reader reader = {pool, signature->reader.values, inquiry->diagnostics, inquiry->limits};
    CommandKind kind = take_keywords(signature, &statement);
    Term *term = parse_term(&reader, statement);
    term = term ? macros_expand(description->macros, &reader, term) : NULL;
    if (!term)
        return NULL;
    g_autofree char *text = span_text(statement);
    Command *command = g_new(Command, 1);
    *command = (Command){kind, g_ref_string_new(text), indices_new(), NULL};
    Grounder *grounder = grounder_new(pool, inquiry->model->theory);
    if (kind == COMMAND_EVENT || kind == COMMAND_EXPECT_NONEXECUTABLE ||
        kind == COMMAND_EXPECT_EXECUTABLE) {
        EventReader event = {signature, reader, grounder, command->atoms, 0};
        g_autoptr(GPtrArray) items = term_items(term, ",&;");
        FOR_EACH (Term, item, items)
            add_actions(&event, item);
    } else if ((*condition = read_condition(signature, pool, term, NESTING_LOCAL, false))) {
        uint32_t size = circuit_size(inquiry->circuit);
        grounder_restart(grounder, statement);
        Lit lit = ground_checked(
            grounder, expr_for_all(pool, (*condition)->variables, (*condition)->formula));
        if (lit != NO_LIT)
            command->formula =
                subcircuit_extract(inquiry->circuit, size, fold_lit(inquiry->translator, lit));
        fold_reset(inquiry->translator);
        circuit_truncate(inquiry->circuit, size);
    }
    if (inquiry->diagnostics->errors > 0)
        g_clear_pointer(&command, command_free);
    return command;
}
