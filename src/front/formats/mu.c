// Reads the equations of a .mu file, and checks that they are alternation-free.
#include "front/formats.h"

#include "base/components.h"

typedef struct {
    Signature *signature;
    GPtrArray *definitions; // terms
    GHashTable *positions;  // by the defined term: its index in `definitions`, plus one
    Equation *equations;
    GArray *uses;
    uint32_t current;
    GHashTable *variables; // by name: the scope where the current equation first uses it
} MuFile;

static uint32_t find_equation(const MuFile *file, const Term *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(file->positions, name)) - 1;
}

static void add_equation(MuFile *file, const Term *definition) {
    list_add(file->definitions, definition);
    g_hash_table_insert(file->positions, definition->arguments[0],
                        GUINT_TO_POINTER(file->definitions->len));
}

static const Expr *refer(const MuFile *file, uint32_t equation, Span span) {
    g_assert(equation < file->definitions->len);
    Expr shape = {.kind = EXPR_TEMPORAL,
                  .temporal = TEMPORAL_REFERENCE,
                  .equation = &file->equations[equation],
                  .span = span};
    return expr_new(file->signature->reader.pool, shape, NULL, 0);
}

// Warns of a variable name that occurs in two scopes of an equation. Each list of actions and each
// state formula is a scope of its own, so the X of `box([a(X)], p(X))` is two variables.
static void check_sharing(const MuFile *file, const Term *term, const Term *scope) {
    const Signature *signature = file->signature;
    FOR_INDEX (i, term->arity)
        check_sharing(file, term->arguments[i], scope);
    bool is_variable = term_is_word(term) && !term_is(term, "_", 0) &&
                       (signature_variable(signature, term->name, term->span.source) ||
                        (!signature_find(signature, term->name, 0) &&
                         (g_ascii_isupper(term->name[0]) || term->name[0] == '_')));
    if (!is_variable)
        return;
    const Term *first = g_hash_table_lookup(file->variables, term->name);
    if (!first) {
        g_hash_table_insert(file->variables, (char *)term->name, (Term *)scope);
    } else if (first != scope) {
        report_warning(signature->reader.diagnostics, WARNING_UNSHARED_VARIABLE, term->span,
                       "this '%s' stands for anything, whatever the earlier one was; write an "
                       "equation for each value, or use 'ctl ::' with box and diam, or '_'",
                       term->name);
        report_note(signature->reader.diagnostics, first->span, "the earlier one is here");
    }
}

// Reads `[a,b]` or `-[a,b]`. Its variables are quantified existentially.
static const Expr *read_actions(const MuFile *file, const Term *term) {
    Resolver resolver = resolver_new(file->signature, file->signature->reader.pool, NESTING_LOCAL);
    resolver.implicit_variables = true;
    resolver.wanted = WANTED_ACTION;
    bool negated = term_is(term, "-", 1);
    const Term *list = negated ? term->arguments[0] : term;
    if (!g_str_equal(list->name, TERM_LIST))
        return resolver_fail(&resolver, term->span,
                             "expected a list of actions, as in [a,b] or -[a,b]");
    check_sharing(file, list, list);
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    FOR_INDEX (i, list->arity) {
        const Expr *action = resolve_formula(&resolver, list->arguments[i]);
        resolver_forbid(&resolver, action, READS_FLUENT, "this list is about actions");
        list_add(actions, action);
    }
    const Expr *occurs = expr_for_some(resolver.pool, resolver.variables,
                                       expr_any(resolver.pool, actions, term->span));
    return negated ? expr_not(resolver.pool, occurs, term->span) : occurs;
}

static const Expr *read_definition(MuFile *file, const Term *term) {
    Pool *pool = file->signature->reader.pool;
    uint32_t equation = find_equation(file, term);
    if (equation != NO_INDEX) {
        edges_add(file->uses, file->current, equation);
        return refer(file, equation, term->span);
    }
    if (term_is(term, "tt", 0) || term_is(term, "ff", 0))
        return expr_truth(pool, term_is(term, "tt", 0), term->span);
    if (term_is(term, "diam", 2) || term_is(term, "box", 2)) {
        const Expr *actions = read_actions(file, term->arguments[0]);
        return expr_temporal(pool, term_is(term, "box", 2) ? TEMPORAL_BOX : TEMPORAL_DIAM, actions,
                             read_definition(file, term->arguments[1]), term->span);
    }
    if (term_is_chain(term, "&") || term_is_chain(term, "++")) {
        g_autoptr(GPtrArray) operands = g_ptr_array_new();
        FOR_INDEX (i, term->arity)
            list_add(operands, read_definition(file, term->arguments[i]));
        return term_is_chain(term, "&") ? expr_all(pool, operands, term->span)
                                        : expr_any(pool, operands, term->span);
    }
    Resolver resolver = resolver_new(file->signature, pool, NESTING_LOCAL);
    if (term->arity == 1 && !term_is_application(term) &&
        find_equation(file, term->arguments[0]) != NO_INDEX)
        return resolver_fail(
            &resolver, term->span,
            "a defined name cannot be negated; expected its dual, defined with the other fixpoint");
    const Expr *formula = resolve_formula(&resolver, term);
    resolver_forbid(&resolver, formula, READS_ACTION,
                    "a definition is about states; expected it in the list of 'diam' or 'box'");
    if (resolver.variables->len > 0)
        check_sharing(file, term, term);
    return expr_for_all(pool, resolver.variables, formula);
}

static void refuse_alternation(const MuFile *file) {
    g_autoptr(Pool) scratch = pool_new();
    Components groups = components_find(scratch, file->definitions->len, file->uses);
    FOR_INDEX (i, file->definitions->len) {
        const Equation *equation = &file->equations[i];
        const Equation *representative = &file->equations[groups.component[i]];
        if (equation->least != representative->least)
            report_error(file->signature->reader.diagnostics, equation->span,
                         "alternation is not supported: '%s' and '%s' depend on each other, one a "
                         "least fixpoint and one a greatest; expected alternation-free equations",
                         equation->name, representative->name);
    }
}

static void add_properties(const MuFile *file, const Term *list, GPtrArray *questions) {
    const Reader *reader = &file->signature->reader;
    FOR_INDEX (i, list->arity) {
        const Term *name = list->arguments[i];
        uint32_t equation = find_equation(file, name);
        if (equation == NO_INDEX) {
            report_error(reader->diagnostics, name->span,
                         "'%s' is not defined; expected a name from the left of '+=' or '-='",
                         read_label(reader, name));
            continue;
        }
        Question *question =
            question_new(reader->pool, QUESTION_TEMPORAL, file->equations[equation].name,
                         file->equations[equation].span);
        question->claim = refer(file, equation, name->span);
        question->from_initial = true;
        list_add(questions, question);
    }
}

void read_mu_file(Signature *signature, const Statement *statement, GPtrArray *questions) {
    const Reader *reader = &signature->reader;
    const Term *all = statement->term;
    g_autoptr(GArray) uses = ARRAY_OF(Edge);
    g_autoptr(GPtrArray) definitions = g_ptr_array_new();
    g_autoptr(GPtrArray) lists = g_ptr_array_new();
    g_autoptr(Pool) scratch = pool_new();
    MuFile file = {.signature = signature,
                   .definitions = definitions,
                   .positions = term_table(scratch),
                   .equations = POOL_MANY(reader->pool, Equation, all->arity),
                   .uses = uses,
                   .variables = pool_table(scratch, g_str_hash, g_str_equal)};
    FOR_INDEX (i, all->arity) {
        const Term *term = all->arguments[i];
        if (term_is(term, "verify", 1) && g_str_equal(term->arguments[0]->name, TERM_LIST))
            list_add(lists, term->arguments[0]);
        else if (!term_is(term, "+=", 2) && !term_is(term, "-=", 2))
            report_error(reader->diagnostics, term->span,
                         "expected 'Id += Def', 'Id -= Def' or 'verify([Id,...])'");
        else if (find_equation(&file, term->arguments[0]) != NO_INDEX)
            report_error(reader->diagnostics, term->arguments[0]->span,
                         "this name is defined twice; expected one equation for it");
        else
            add_equation(&file, term);
    }
    FOR_EACH (const Term, term, definitions) {
        g_hash_table_remove_all(file.variables);
        check_sharing(&file, term->arguments[0], term->arguments[0]);
        file.equations[file.current] =
            (Equation){read_label(reader, term->arguments[0]), term_is(term, "+=", 2),
                       read_definition(&file, term->arguments[1]), term->span};
        file.current++;
    }
    refuse_alternation(&file);
    if (lists->len == 0)
        report_error(reader->diagnostics, statement->span,
                     "expected 'verify([Id,...]).' in this file, to name what to check");
    FOR_EACH (const Term, list, lists)
        add_properties(&file, list, questions);
}
