#include "front/signature/declarations.h"

GArray *declarations_of(const Loader *loader, StatementKind kind, const char *example) {
    GArray *declarations = ARRAY_OF(Declaration);
    FOR_EACH (const Statement, statement, loader->statements[kind]) {
        g_autoptr(GPtrArray) items = term_items(statement->term, ";");
        FOR_EACH (const Term, item, items) {
            if (!term_is(item, "::", 2)) {
                report_error(loader->reader.diagnostics, item->span,
                             "expected '::' in this declaration, as in '%s'", example);
                continue;
            }
            g_autoptr(GPtrArray) names = term_items(item->arguments[0], ",");
            FOR_EACH (const Term, name, names) {
                Declaration declaration = {name, item->arguments[1], statement->role};
                if (name->arity <= MOST_ARGUMENTS)
                    g_array_append_val(declarations, declaration);
                else
                    report_error(loader->reader.diagnostics, name->span,
                                 "expected at most %d arguments", MOST_ARGUMENTS);
            }
        }
    }
    return declarations;
}
