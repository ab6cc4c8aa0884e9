// Questions that are added to a spec after it was loaded.
#include "api/spec.h"

static void refuse_other_statements(const Loader *loader) {
    FOR_INDEX (kind, STATEMENT_KINDS) {
        if (kind == STATEMENT_QUESTION || kind == STATEMENT_VARIABLES)
            continue;
        FOR_EACH (const Statement, statement, loader->statements[kind])
            report_error(loader->reader.diagnostics, statement->span,
                         "this would change a spec that is loaded; expected only queries, "
                         "properties, and their variables and macros");
    }
}

// NULL after an error.
static const GPtrArray *read_questions(cplusc_spec *spec, Pool *pool, const Input *input) {
    diagnostics_scope_allowances(&spec->diagnostics, pool);
    Loader *loader = loader_fork(spec->loader, pool);
    loader_read_text(loader, input->name, input->text, input->length, ROLE_QUERIES);
    refuse_other_statements(loader);
    loader->statements[STATEMENT_MAXSTEP] = spec->loader->statements[STATEMENT_MAXSTEP];
    const GPtrArray *questions = description_read_questions(spec->description, loader);
    if (!questions || questions->len > 0)
        return questions;
    report_error(&spec->diagnostics, NO_SPAN,
                 "%s has no question; expected ':- query ...' or ':- property ...' in it",
                 input->name);
    return NULL;
}

cplusc_status cplusc_spec_add_questions(cplusc_spec *spec, const char *name, const char *text,
                                        size_t length) {
    if (!spec_given(spec, name, "the questions' name") || !spec_given(spec, text, "their text"))
        return CPLUSC_BAD_INPUT;
    BEGIN_CALL(spec, false);
    cplusc_status status = cplusc_spec_load(spec);
    if (status != CPLUSC_OK || cancel_search())
        return cplusc_worse(status, call_is_abandoned(spec) ? CPLUSC_UNDECIDED : CPLUSC_OK);
    g_autoptr(Pool) pool = pool_new();
    const GPtrArray *questions =
        read_questions(spec, pool, &(Input){CPLUSC_QUERIES, name, text, length});
    if (!questions || call_is_abandoned(spec))
        return spec_error_status(spec);
    g_ptr_array_extend(spec->description->questions, (GPtrArray *)questions, NULL, NULL);
    spec->added_questions += questions->len;
    list_add(spec->question_pools, g_steal_pointer(&pool));
    return CPLUSC_OK;
}

void cplusc_spec_remove_questions(cplusc_spec *spec) {
    if (!spec || spec->added_questions == 0)
        return;
    GPtrArray *questions = spec->description->questions;
    g_assert(questions->len >= spec->added_questions);
    g_ptr_array_set_size(questions, (gint)(questions->len - spec->added_questions));
    spec->added_questions = 0;
    // Last first, as each restores the allowances that it found.
    while (spec->question_pools->len > 0)
        pool_free(g_ptr_array_remove_index(spec->question_pools, spec->question_pools->len - 1));
}
