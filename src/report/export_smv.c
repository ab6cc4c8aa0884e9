// NuSMV's language: the variables, a DEFINE for each gate, and INIT, INVAR and TRANS constraints.
#include "report/export.h"

typedef struct {
    Inquiry *inquiry;
    const System *system;
    Fold *definer;
    GString *definitions;
} Module;

// Prefixed, so that no name is a keyword; other characters are spelt with those that SMV allows.
static void append_name(GString *out, const char *prefix, char *text) {
    g_string_append(out, prefix);
    for (const char *at = text; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(out, *at);
        else if (*at == '(' || *at == ',')
            g_string_append_c(out, '$');
        else if (*at != ')' || at[1])
            g_string_append_printf(out, "#%02x", (unsigned char)*at);
    }
    g_free(text);
}

static void append_variable(GString *out, const Module *module, Var variable) {
    if (variable.constant == NO_INDEX)
        g_string_append_printf(out, "query%u", variable.first_atom);
    else
        append_name(out, "c_", constant_text(module->system->theory->signature, variable.constant));
}

static void append_value(GString *out, const Module *module, Var variable, uint32_t position) {
    const Signature *signature = module->system->theory->signature;
    Value value = variable.constant == NO_INDEX
                      ? value_of_integer(position)
                      : sort_member(constant_at(signature, variable.constant)->domain, position);
    if (value_is_integer(value))
        value_print(signature->reader.values, value, out);
    else
        append_name(out, "v_", value_text(signature->reader.values, value));
}

static bool is_boolean(const Module *module, Var variable) {
    return variable.constant != NO_INDEX &&
           constant_is_boolean(module->system->theory->signature, variable.constant);
}

static void append_lit(GString *out, Lit lit) {
    if (lit_is_constant(lit))
        g_string_append(out, lit == LIT_TRUE ? "TRUE" : "FALSE");
    else
        g_string_append_printf(out, "%sg%u", lit_negated(lit) ? "!" : "", lit_node(lit));
}

static uint32_t define_node(Fold *fold, uint32_t index, Node node) {
    const Module *module = fold->context;
    GString *out = module->definitions;
    if (node.kind == NODE_FALSE)
        return LIT_FALSE;
    g_string_append_printf(out, "  g%u := %s", index,
                           node.kind == NODE_AT_MOST_ONE ? "count(" : "");
    if (node.kind == NODE_INPUT) {
        Var variable =
            system_variable(module->system, system_variable_of(module->system, node.atom));
        append_variable(g_string_append(out, node.step ? "next(" : ""), module, variable);
        g_string_append(out, node.step ? ")" : "");
        if (!is_boolean(module, variable))
            append_value(g_string_append(out, " = "), module, variable,
                         node.atom - variable.first_atom);
    }
    FOR_INDEX (i, node_operand_count(node))
        append_lit(g_string_append(out, i == 0                  ? ""
                                        : node.kind == NODE_AND ? " & "
                                                                : ", "),
                   circuit_operand(fold->circuit, node, i));
    g_string_append(out, node.kind == NODE_AT_MOST_ONE ? ") <= 1;\n" : ";\n");
    return lit_of_node(index);
}

static void append_section(GString *out, Module *module, const char *keyword, Lit lit) {
    append_lit(g_string_append(g_string_append(out, keyword), " "), fold_lit(module->definer, lit));
    g_string_append_c(out, '\n');
}

static void append_declarations(GString *out, const Module *module, Lifetime lifetime,
                                const char *keyword) {
    FOR_INDEX (index, module->system->variables->len) {
        Var variable = system_variable(module->system, index);
        if (variable.lifetime != lifetime)
            continue;
        append_variable(g_string_append(g_string_append(out, keyword), "  "), module, variable);
        keyword = "";
        FOR_INDEX (position, is_boolean(module, variable) ? 0 : variable.size)
            append_value(g_string_append(out, position ? ", " : " : {"), module, variable,
                         position);
        g_string_append(out, is_boolean(module, variable) ? " : boolean;\n" : "};\n");
    }
}

static bool append_ctl(GString *out, Module *module, const Expr *formula);

static bool append_operator(GString *out, Module *module, const Expr *formula) {
    static const char *const openings[] = {"(AX ", "(EX ", "(AF ", "(EF ",
                                           "(AG ", "(EG ", "A[",   "E["};
    if (formula->temporal > TEMPORAL_EU) {
        report_error(
            module->inquiry->diagnostics, formula->span,
            "SMV's CTL cannot speak of actions or equations; expected only the operators AX to EU");
        return false;
    }
    bool written = append_ctl(g_string_append(out, openings[formula->temporal]), module,
                              formula->arguments[0]);
    if (formula->count == 2)
        written = written && append_ctl(g_string_append(out, " U "), module, formula->arguments[1]);
    g_string_append(out, formula->count == 2 ? "]" : ")");
    return written;
}

static bool append_ctl(GString *out, Module *module, const Expr *formula) {
    if (!(formula->reads & READS_PATHS)) {
        Lit lit = inquiry_ground(module->inquiry, formula, 0);
        if (lit != NO_LIT)
            append_lit(out, fold_lit(module->definer, lit));
        return lit != NO_LIT;
    }
    if (formula->kind == EXPR_TEMPORAL)
        return append_operator(out, module, formula);
    bool written = true;
    g_string_append(out, formula->kind == EXPR_NOT      ? "(!"
                         : formula->kind == EXPR_EXISTS ? "(FALSE"
                                                        : "(");
    if (formula->kind == EXPR_EXISTS) {
        for (Binder binder = binder_start(module->inquiry->grounder, formula->variable, NULL);
             written && binder_next(module->inquiry->grounder, &binder);)
            written = append_ctl(g_string_append(out, " | "), module, formula->arguments[0]);
    } else {
        FOR_INDEX (i, formula->count)
            written =
                written && append_ctl(g_string_append(out, i == 0                      ? ""
                                                           : formula->kind == EXPR_AND ? " & "
                                                                                       : " <-> "),
                                      module, formula->arguments[i]);
    }
    g_string_append_c(out, ')');
    return written;
}

bool export_smv(GString *out, Inquiry *inquiry, const Question *question) {
    Reachability problem = {inquiry->system, inquiry->system->initial, NO_LIT, UNBOUNDED};
    bool is_temporal = question && question->kind == QUESTION_TEMPORAL;
    if (question && !is_temporal && !export_reachability(inquiry, question, "SMV", &problem))
        return false;
    Module module = {inquiry, problem.system, NULL, pool_text(inquiry->pool)};
    module.definer = fold_new(inquiry->pool, inquiry->circuit, define_node, &module);
    GString *sections = pool_text(inquiry->pool);
    append_section(sections, &module, "INIT", problem.initial);
    append_section(sections, &module, "INVAR", problem.system->state);
    append_section(sections, &module, "TRANS", system_transition(problem.system));
    const GArray *fairness = problem.target == NO_LIT ? inquiry_fairness(inquiry) : NULL;
    FOR_INDEX (i, fairness ? fairness->len : 0)
        append_section(sections, &module, "FAIRNESS", indices_at(fairness, i));
    if (problem.target != NO_LIT)
        append_section(sections, &module,
                       "-- False exactly when there is a solution or counterexample.\nINVARSPEC",
                       lit_not(problem.target));
    if (is_temporal) {
        g_string_append(
            sections,
            "-- A dead end has no successor here, where cplusc lets it loop on itself.\nCTLSPEC ");
        append_ctl(sections, &module,
                   expr_for_all(inquiry->pool, question->variables, question->claim));
        g_string_append_c(sections, '\n');
    }
    if (inquiry->diagnostics->errors > 0)
        return false;
    g_string_append(out, "MODULE main\n");
    append_declarations(out, &module, PER_PATH, "FROZENVAR\n");
    append_declarations(out, &module, PER_STATE, "VAR\n");
    append_declarations(out, &module, PER_EVENT, "IVAR\n");
    g_string_append_printf(out, "%s%s%s", module.definitions->len ? "DEFINE\n" : "",
                           module.definitions->str, sections->str);
    return true;
}
