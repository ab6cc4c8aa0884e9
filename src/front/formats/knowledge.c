// Declares the predicates of .kb files as constants, with the facts that datalog.c derives.
#include "front/formats.h"

#include "front/formats/datalog.h"

static void declare_object(Signature *signature, Value value, Span span) {
    sort_add(signature->objects, value);
    if (value_is_integer(value))
        return;
    const Symbol *symbol = value_symbol(signature->reader.values, value);
    Name *name = signature_enter(signature, symbol->name, symbol->arity, span);
    name->is_object |= !name->family;
    FOR_INDEX (i, symbol->arity)
        declare_object(signature, symbol->arguments[i], span);
}

static Family *declare_predicate(Signature *signature, const Predicate *predicate) {
    const Term *head = predicate->first_head;
    const Sort *parameters[MOST_ARGUMENTS];
    FOR_INDEX (i, predicate->arity) {
        Sort *sort = sort_new(signature->reader.pool, "what the .kb file names", head->span);
        FOR_EACH (const Symbol, tuple, predicate->tuples)
            sort_add(sort, tuple->arguments[i]);
        FOR_INDEX (position, sort_size(sort))
            declare_object(signature, sort_member(sort, position), head->span);
        parameters[i] = sort;
    }
    Family *family =
        signature_enter_family(signature, head, KIND_RIGID, parameters, signature->boolean);
    family->is_knowledge = true;
    FOR_EACH (const Symbol, tuple, predicate->tuples)
        signature_add_constant(signature, family, tuple->arguments, signature->boolean);
    return family;
}

static void add_predicate(Signature *signature, const Predicate *predicate, GPtrArray *laws) {
    const Reader *reader = &signature->reader;
    const Name *name = signature_find(signature, predicate->name, predicate->arity);
    const Family *family =
        name && name->family ? name->family : declare_predicate(signature, predicate);
    Span span = predicate->first_head->span;
    if (family->kind != KIND_RIGID || family->domain != signature->boolean) {
        report_error(reader->diagnostics, span,
                     "a .kb file defines rigid Boolean constants; expected '%s' to be declared ':: "
                     "boolean', or not at all",
                     family->name);
        report_declaration(reader->diagnostics, family->span, family->name);
        return;
    }
    GHashTable *facts = pool_table(reader->pool, NULL, NULL);
    FOR_INDEX (i, predicate->tuples->len) {
        const Symbol *tuple = predicate->tuples->pdata[i];
        g_hash_table_add(facts, GSIZE_TO_POINTER(tuple->value));
        if (ground_find(signature, family, tuple->arguments).family)
            continue;
        g_autofree char *text = value_text(reader->values, tuple->value);
        report_error(reader->diagnostics, ((const Term *)predicate->sources->pdata[i])->span,
                     "this gives %s; expected arguments in the declared sorts", text);
        report_declaration(reader->diagnostics, family->span, family->name);
    }
    laws_add(laws, reader->pool,
             (Law){.form = LAW_KNOWLEDGE,
                   .timing = TIMING_STATIC,
                   .span = span,
                   .family = family,
                   .facts = facts,
                   .implied = true});
}

void read_knowledge(Signature *signature, const Loader *loader, GPtrArray *laws) {
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    FOR_EACH (const Statement, statement, loader->statements[STATEMENT_KNOWLEDGE])
        list_add(clauses, statement->term);
    const GPtrArray *predicates = datalog_solve(&signature->reader, clauses);
    FOR_EACH (const Predicate, predicate, predicates)
        add_predicate(signature, predicate, laws);
}
