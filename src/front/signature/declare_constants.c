// Declares the constants and the variables.
#include "front/signature/declarations.h"

static const Sort *resolve_fixed_sort(Signature *signature, const Term *term) {
    const Sort *sort = resolve_sort(signature, term);
    if (!sort || sort->steps == STEPS_NONE)
        return sort;
    report_error(signature->reader.diagnostics, term->span,
                 "only a variable can range over '%s'; expected another sort", sort->name);
    return NULL;
}

static bool is_additive_domain(const Sort *domain) {
    FOR_INDEX (position, domain->members->len) {
        if (!value_is_integer(sort_member(domain, position)))
            return false;
    }
    return !domain->is_open;
}

static const Sort *resolve_domain(Signature *signature, const Term *type, Kind *kind) {
    if (!names_kind(signature, type, kind)) {
        *kind = KIND_RIGID;
        return resolve_fixed_sort(signature, type);
    }
    if (*kind == KIND_ACTION && language_at(type->span)->has_only_exogenous_actions)
        *kind = KIND_EXOGENOUS_ACTION;
    const Sort *domain =
        type->arity ? resolve_fixed_sort(signature, type->arguments[0]) : signature->boolean;
    if (domain && kind_is_additive(*kind) && !is_additive_domain(domain)) {
        report_error(signature->reader.diagnostics, type->span,
                     "expected a domain of integers, as in '%s(0..9)'", type->name);
        return NULL;
    }
    if (!domain || *kind != KIND_ATTRIBUTE)
        return domain;
    Sort *with_none = sort_new(signature->reader.pool, domain->name, domain->span);
    sort_add_all(with_none, domain);
    sort_add(with_none, VALUE_NONE);
    return with_none;
}

static Family *declare_family(Signature *signature, const Declaration *declaration) {
    g_assert(declaration->name->arity <= MOST_ARGUMENTS);
    Diagnostics *diagnostics = signature->reader.diagnostics;
    const Term *name = declaration->name;
    bool has_action = term_is(declaration->type, "of", 2);
    const Term *type = has_action ? declaration->type->arguments[0] : declaration->type;
    const Sort *parameters[MOST_ARGUMENTS];
    Kind kind;
    const Sort *domain = resolve_domain(signature, type, &kind);
    bool valid = domain != NULL;
    FOR_INDEX (i, name->arity) {
        parameters[i] = resolve_fixed_sort(signature, name->arguments[i]);
        valid &= parameters[i] != NULL;
    }
    if (!valid)
        return NULL;
    if (has_action != (kind == KIND_ATTRIBUTE)) {
        report_error(diagnostics, declaration->type->span, "expected 'attribute(SORT) of ACTION'");
        return NULL;
    }
    Family *family = signature_declare(signature, name, kind, parameters, domain);
    if (family && term_is(type, "abAction", 0))
        family->false_by_default = true;
    return family;
}

static void declare_constant(Signature *signature, const Declaration *declaration) {
    const Term *name = declaration->name;
    if (!term_is_application(name) || term_is(name, "true", 0) || term_is(name, "false", 0) ||
        term_is(name, "none", 0))
        report_error(signature->reader.diagnostics, name->span,
                     "expected the name of a constant, as in 'loc(thing)'");
    else if (!declare_family(signature, declaration))
        signature_enter(signature, name->name, name->arity, name->span)->has_error = true;
}

// Links each instance of an attribute to its action, whose arguments are the attribute's first
// ones: `dest(box)` belongs to `move(box)`.
static void link_attribute(Signature *signature, const Declaration *declaration) {
    g_assert(term_is(declaration->type, "of", 2));
    const Reader *reader = &signature->reader;
    const Term *action = declaration->type->arguments[1];
    const Name *attribute = signature_lookup(signature, declaration->name);
    const Name *owner = signature_lookup(signature, action);
    if (!attribute || attribute->has_error || !attribute->family || (owner && owner->has_error))
        return;
    if (!owner || !owner->family || !kind_is_proper_action(owner->family->kind) ||
        owner->family->domain != signature->boolean) {
        report_error(
            reader->diagnostics, action->span,
            "expected a declared Boolean action after 'of', with the sorts of any arguments");
        return;
    }
    attribute->family->action = owner->family;
    bool fits = action->arity <= attribute->arity;
    for (uint32_t i = 0; fits && i < action->arity; i++)
        fits = sort_includes(owner->family->parameters[i], attribute->family->parameters[i]);
    if (!fits)
        obstacle_note(&signature->obstacle, declaration->name->span,
                      "this attribute has instances without an action",
                      "start its arguments with those of its action");
    FOR_VALUE (uint32_t, index, attribute->family->constants) {
        Constant *constant = &AT(signature->constants, Constant, index);
        const Symbol *symbol = value_symbol(reader->values, constant->name);
        const Symbol *found =
            action->arity <= symbol->arity
                ? values_find(reader->values, owner->text, symbol->arguments, action->arity)
                : NULL;
        if (!found || found->constant == NO_INDEX ||
            (constant->action != NO_INDEX && constant->action != found->constant)) {
            report_error(
                reader->diagnostics, declaration->name->span,
                "expected the arguments of '%s' to start with those of its one action, '%s'",
                attribute->text, owner->text);
            report_declaration(reader->diagnostics, owner->span, owner->text);
            return;
        }
        constant->action = found->constant;
    }
}

static bool mentions_kind(const Signature *signature, const Term *term) {
    Kind kind;
    FOR_INDEX (i, term->arity) {
        if (names_kind(signature, term->arguments[i], &kind))
            return true;
    }
    return false;
}

void declare_constants(Signature *signature, const Loader *loader) {
    g_autoptr(GArray) declarations =
        declarations_of(loader, STATEMENT_CONSTANTS, "loc(thing) :: inertialFluent(room)");
    // Declarations that range over constants, as in `done(action)`, are read in the second round.
    FOR_INDEX (round, 2) {
        FOR_ELEMENT (const Declaration, declaration, declarations) {
            bool late =
                mentions_kind(signature, declaration->name) ||
                (declaration->type->arity == 1 && mentions_kind(signature, declaration->type));
            if (late == (round == 1) && !diagnostics_at_cap(signature->reader.diagnostics))
                declare_constant(signature, declaration);
        }
    }
    FOR_ELEMENT (const Declaration, declaration, declarations) {
        if (term_is(declaration->type, "of", 2))
            link_attribute(signature, declaration);
    }
}

// The included file keeps its own variable, so the warning points at the including file.
static bool warn_of_includer(Diagnostics *diagnostics, const VariableDeclaration *includer,
                             const Sort *sort, Span included) {
    report_warning(
        diagnostics, WARNING_REDECLARED, includer->span,
        "'%s' has the sort %s here, but keeps the sort %s in the included files that declare it",
        includer->name, includer->sort->name, sort->name);
    report_declaration(diagnostics, included, includer->name);
    return true;
}

// Whether the declaration adds a variable. Another file may reuse a variable's name, with another
// sort, for its own laws and queries.
static bool is_new_declaration(Signature *signature, const Declaration *declaration,
                               const Sort *sort) {
    Diagnostics *diagnostics = signature->reader.diagnostics;
    const Term *name = declaration->name;
    const VariableDeclaration *earlier =
        signature_variable(signature, name->name, name->span.source);
    if (!earlier)
        return true;
    bool same_file = earlier->span.source == name->span.source;
    if (earlier->sort->steps == sort->steps && sort_equal(earlier->sort, sort))
        return !same_file;
    if (!same_file && declaration->role != ROLE_SPEC)
        return true;
    if (same_file)
        report_error(diagnostics, name->span,
                     "the variable '%s' already has the sort %s; expected one sort for one name",
                     name->name, earlier->sort->name);
    else if (source_includes(earlier->span.source, name->span.source))
        return warn_of_includer(diagnostics, earlier, sort, name->span);
    else
        report_warning(diagnostics, WARNING_REDECLARED, name->span,
                       "'%s' has the sort %s in this file only, and %s in the others", name->name,
                       sort->name, earlier->sort->name);
    report_declaration(diagnostics, earlier->span, name->name);
    return !same_file;
}

static void declare_variable(Signature *signature, const Declaration *declaration,
                             const Sort *sort) {
    const Reader *reader = &signature->reader;
    const Term *term = declaration->name;
    Name *name = term_is_word(term) ? signature_enter(signature, term->name, 0, term->span) : NULL;
    if (!name) {
        report_error(reader->diagnostics, term->span, "expected the name of a variable");
    } else if (name->family || name->is_object) {
        report_error(reader->diagnostics, term->span,
                     "'%s' is already %s; expected another name for the variable", name->text,
                     name->family ? "a constant" : "an object");
        report_declaration(reader->diagnostics, name->span, name->text);
    } else if (!sort) {
        name->has_error = true;
    } else if (is_new_declaration(signature, declaration, sort)) {

        name->variables = name->variables ? name->variables : pool_list(reader->pool);
        list_add(name->variables,
                 POOL_INIT(reader->pool, VariableDeclaration, name->text, sort, term->span));
    }
}

void declare_variables(Signature *signature, const Loader *loader) {
    g_autoptr(GArray) declarations = declarations_of(loader, STATEMENT_VARIABLES, "R, R1 :: room");
    const Term *type = NULL;
    const Sort *sort = NULL;
    FOR_ELEMENT (const Declaration, declaration, declarations) {
        if (diagnostics_at_cap(signature->reader.diagnostics))
            return;
        if (declaration->type != type)
            sort = resolve_sort(signature, declaration->type);
        type = declaration->type;
        declare_variable(signature, declaration, sort);
    }
}
