// Runs the passes of the front end in order: declarations, laws, questions, monitors, checks.
#include "front/description.h"

#include "front/formats.h"

static const void *read_initially(Signature *signature, const Term *term) {
    return read_condition(signature, signature->reader.pool, term, NESTING_LOCAL, false);
}

static const void *read_fairness(Signature *signature, const Term *term) {
    Pool *pool = signature->reader.pool;
    Resolver resolver = resolver_new(signature, pool, NESTING_LOCAL);
    bool is_strong = term_is(term, "if", 2);
    const Expr *response = resolve_formula(&resolver, is_strong ? term->arguments[0] : term);
    const Expr *premise = is_strong ? resolve_formula(&resolver, term->arguments[1])
                                    : expr_truth(pool, true, term->span);
    return resolver.failed ? NULL
                           : POOL_INIT(pool, FairnessDirective, premise, response,
                                       resolver.variables, term->span);
}

// `read` gives NULL after an error.
static GPtrArray *read_items(Signature *signature, const GPtrArray *statements,
                             const void *(*read)(Signature *, const Term *)) {
    GPtrArray *all = pool_list(signature->reader.pool);
    FOR_EACH (const Statement, statement, statements) {
        g_autoptr(GPtrArray) items = term_items(statement->term, ";");
        FOR_EACH (const Term, item, items) {
            const void *one = read(signature, item);
            if (one)
                list_add(all, one);
        }
    }
    return all;
}

// `:- maxstep :: N.` sets the length of every query. `common` has that length, and its place.
static void impose_length(Diagnostics *diagnostics, const Question *common, Question *question) {
    if (!common->has_length)
        return;
    if (question->has_length &&
        (question->shortest != common->shortest || question->longest != common->longest)) {
        report_warning(
            diagnostics, WARNING_MAXSTEP_OVERRIDE, question->span,
            "the length given here is ignored, as ':- maxstep' sets that of every query");
        report_note(diagnostics, common->span, "this length is used");
    }
    question->has_length = true;
    question->shortest = common->shortest;
    question->longest = common->longest;
}

// The length from the last `:- maxstep`.
static Question read_common_length(const Loader *loader) {
    Question common = {0};
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_MAXSTEP]) {
        Question later = {.span = statement->span};
        if (!read_length(&loader->reader, statement->term, &later))
            continue;
        impose_length(loader->reader.diagnostics, &later, &common);
        common = later;
    }
    return common;
}

static void read_questions(Description *description, const Loader *loader, bool only_query_files) {
    Signature *signature = description->signature;
    Question common = read_common_length(loader);
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_QUESTION]) {
        bool wanted = !only_query_files || statement->role == ROLE_QUERIES;
        g_autoptr(GPtrArray) questions = g_ptr_array_new();
        if (g_str_equal(statement->word, "mu")) {
            read_mu_file(signature, statement, questions);
        } else {
            Question *question = g_str_equal(statement->word, "rule")
                                     ? read_deontic_rule(signature, statement)
                                     : read_question(signature, statement);
            if (question && question->kind == QUESTION_QUERY && wanted)
                impose_length(loader->reader.diagnostics, &common, question);
            if (question)
                list_add(questions, question);
        }
        if (wanted)
            g_ptr_array_extend(description->questions, questions, NULL, NULL);
    }
}

// A macro that is defined after its use is reported as an undeclared name, so a note points at its
// definition.
static void note_late_macros(const Loader *loader) {
    Diagnostics *diagnostics = loader->reader.diagnostics;
    FOR_KEY (const char, name, diagnostics->undeclared) {
        Span defined = macros_find(loader->macros, name);
        if (defined.source)
            report_note(diagnostics, defined,
                        "the macro '%s' is defined here, but a macro must come before its use",
                        name);
    }
}

Description *description_read(Loader *loader, const GPtrArray *shown, bool only_query_files,
                              bool is_lifted) {
    Pool *pool = loader->reader.pool;
    Diagnostics *diagnostics = loader->reader.diagnostics;
    if ((loader->incomplete && !loader->is_for_editor) || diagnostics_at_cap(diagnostics) ||
        loader_refuse_iccalc(loader))
        return NULL;
    loader_apply_allowances(loader);
    Signature *signature = signature_new(&loader->reader, is_lifted);
    Description *description = POOL_INIT(pool, Description, .signature = signature,
                                         .macros = loader->macros, .laws = pool_list(pool),
                                         .questions = pool_list(pool), .monitors = pool_list(pool));
    signature->additive_bound = loader_additive_bound(loader);
    declare_sorts_and_objects(signature, loader);
    declare_constants(signature, loader);
    read_knowledge(signature, loader, description->laws);
    declare_variables(signature, loader);
    declare_labels(signature, loader);
    if (diagnostics_at_cap(diagnostics))
        return NULL;
    read_norms(signature, loader);
    read_laws(signature, loader, description->laws);
    description->timers = read_timers(signature, loader, description->laws);
    description->initially =
        read_items(signature, loader->statements[STATEMENT_INITIALLY], read_initially);
    // What is only for proofs may name stand-ins, which a run lacks.
    description->fairness = pool_list(pool);
    if (!is_lifted || !signature->open_sort) {
        description->fairness =
            read_items(signature, loader->statements[STATEMENT_FAIRNESS], read_fairness);
        read_questions(description, loader, only_query_files);
    }
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_MONITOR]) {
        const Monitor *monitor = read_monitor(signature, statement);
        if (monitor)
            list_add(description->monitors, monitor);
    }
    description->log = read_log_mapping(signature, loader->statements[STATEMENT_LOG]);
    description->display = read_display(signature, loader, shown);
    note_late_macros(loader);
    macros_check(loader->macros, diagnostics);
    if (diagnostics->errors == 0)
        check_attribute_equations(description);
    signature->is_complete = true;
    return diagnostics->errors > 0 && !loader->is_for_editor ? NULL : description;
}

const GPtrArray *description_read_questions(const Description *description, const Loader *loader) {
    Pool *pool = loader->reader.pool;
    Diagnostics *diagnostics = loader->reader.diagnostics;
    if (loader->incomplete || diagnostics_at_cap(diagnostics))
        return NULL;
    loader_apply_allowances(loader);
    Description *own = POOL_COPY(pool, description);
    own->signature = signature_fork(description->signature, pool);
    own->questions = pool_list(pool);
    // Sorts cache their overlaps by address, so a new one must last as long as the others.
    own->signature->reader.pool = description->signature->reader.pool;
    declare_variables(own->signature, loader);
    own->signature->reader.pool = pool;
    read_questions(own, loader, false);
    return diagnostics->errors > 0 ? NULL : own->questions;
}
