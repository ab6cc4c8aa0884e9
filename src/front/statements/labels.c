// The label of `Law unless L` is declared by its use: an sdFluent for a static law, else an
// abAction.
#include "front/statements/law.h"
#include "front/statements/law_parts.h"

static bool looks_dynamic(const LawParts *parts) {
    static const char *const words[] = {"causes",
                                        "may",
                                        "by",
                                        "nonexecutable",
                                        "always",
                                        "inertial",
                                        "rigid",
                                        "noconcurrency",
                                        "strong_noconcurrency",
                                        NULL};
    return parts->after || g_strv_contains(words, parts->core->name);
}

static bool mentions_action(const Signature *signature, const Term *term) {
    const Name *name = signature_lookup(signature, term);
    if (name && name->family)
        return kind_is_action(name->family->kind);
    const VariableDeclaration *variable =
        signature_variable(signature, term->name, term->span.source);
    if (variable && variable->sort->families && variable->sort->families->len > 0)
        return kind_is_action(((const Family *)variable->sort->families->pdata[0])->kind);
    FOR_INDEX (i, term->arity) {
        if (mentions_action(signature, term->arguments[i]))
            return true;
    }
    return false;
}

static void declare_label(Signature *signature, const Term *label, Kind kind) {
    g_assert(kind == KIND_AB_ACTION || kind == KIND_SD_FLUENT);
    Diagnostics *diagnostics = signature->reader.diagnostics;
    const Name *earlier = signature_lookup(signature, label);
    if (!term_is_application(label) || label->arity > MOST_ARGUMENTS ||
        (earlier && !earlier->family && !earlier->has_error)) {
        report_error(diagnostics, label->span,
                     "expected a label of its own after 'unless', as in 'ab(X)', and 'where' last");
        return;
    }
    const Sort *parameters[MOST_ARGUMENTS];
    FOR_INDEX (i, label->arity) {
        const Term *argument = label->arguments[i];
        const VariableDeclaration *variable = term_variable(signature, argument);
        if (!variable) {
            report_error(diagnostics, argument->span,
                         "expected a declared variable as the argument of an 'unless' label");
            signature_enter(signature, label->name, label->arity, label->span)->has_error = true;
            return;
        }
        parameters[i] = variable->sort;
    }
    Family *family = signature_declare(signature, label, kind, parameters, signature->boolean);
    if (!family)
        return;
    family->is_label |= !earlier;
    family->false_by_default = true;
}

void declare_labels(Signature *signature, const Loader *loader) {
    // A label may be the head of another law, and its kind then decides that law's. So the laws
    // that are dynamic by their form go first.
    FOR_INDEX (round, 2) {
        FOR_EACH (const Statement, statement, loader->statements[STATEMENT_LAW]) {
            LawParts parts = law_parts(statement->term);
            if (parts.label && looks_dynamic(&parts) == (round == 0))
                declare_label(signature, parts.label,
                              round == 0 || mentions_action(signature, parts.core)
                                  ? KIND_AB_ACTION
                                  : KIND_SD_FLUENT);
        }
    }
}
