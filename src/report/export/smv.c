// NuSMV's language: the variables, a DEFINE for each gate, and INIT, INVAR and TRANS constraints.
#include "query/temporal.h"
#include "report/export.h"

typedef struct {
    Task *task;
    const System *system;
    Fold *definer;
    GString *definitions;
    Lit dead_end;
    GArray *guards; // of `box` and `diam`; number i has the variable `taken<i>`
    bool failed;    // the property had an error
} Module;

static void append_escaped(GString *out, const char *text) {
    for (const char *at = text; *at; at++) {
        if (g_ascii_isalnum(*at) || *at == '_')
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "#%02x", (unsigned char)*at);
    }
}

// The prefix keeps a name apart from the keywords and from names of other kinds. `$` comes before
// each argument and nowhere else, so different terms get different names.
static void append_name(GString *out, const char *prefix, const Values *values, Value term) {
    const Symbol *symbol = value_symbol(values, term);
    append_escaped(g_string_append(out, prefix), symbol->name);
    FOR_INDEX (i, symbol->arity) {
        g_autofree char *argument = value_text(values, symbol->arguments[i]);
        append_escaped(g_string_append_c(out, '$'), argument);
    }
}

static void append_variable(GString *out, const Module *module, Var variable) {
    const Signature *signature = module->system->theory->signature;
    if (variable.constant == NO_INDEX)
        g_string_append_printf(out, "query%u", variable.first_atom);
    else
        append_name(out, "c_", signature->reader.values,
                    constant_at(signature, variable.constant)->name);
}

static void append_value(GString *out, const Module *module, Var variable, uint32_t position) {
    const Signature *signature = module->system->theory->signature;
    Value value = variable.constant == NO_INDEX
                      ? value_of_integer(position)
                      : sort_member(constant_at(signature, variable.constant)->domain, position);
    if (value_is_integer(value))
        value_print(signature->reader.values, value, out);
    else
        append_name(out, "v_", signature->reader.values, value);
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
        Var variable = system_owner(module->system, node.atom);
        append_variable(g_string_append(out, node.step ? "next(" : ""), module, variable);
        g_string_append(out, node.step ? ")" : "");
        if (!is_boolean(module, variable))
            append_value(g_string_append(out, " = "), module, variable,
                         node.atom - variable.first_atom);
    }
    const char *separator = node.kind == NODE_AND ? " & " : ", ";
    FOR_INDEX (i, node_operand_count(node))
        append_lit(g_string_append(out, i ? separator : ""),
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
    FOR_VALUE (Var, variable, module->system->variables) {
        if (variable.lifetime != lifetime)
            continue;
        append_variable(g_string_append(g_string_append(out, keyword), "  "), module, variable);
        keyword = "";
        if (is_boolean(module, variable)) {
            g_string_append(out, " : boolean;\n");
            continue;
        }
        FOR_INDEX (position, variable.size)
            append_value(g_string_append(out, position ? ", " : " : {"), module, variable,
                         position);
        g_string_append(out, "};\n");
    }
}

// Arithmetic is done while grounding, so the values of variables are the only integers in the file.
static bool integers_fit(const Module *module) {
    const Signature *signature = module->system->theory->signature;
    FOR_VALUE (Var, variable, module->system->variables) {
        if (variable.constant == NO_INDEX)
            continue;
        FOR_INDEX (position, variable.size) {
            const Constant *constant = constant_at(signature, variable.constant);
            Value value = sort_member(constant->domain, position);
            if (!value_is_integer(value) || ABS(value_integer(value)) <= INT32_MAX)
                continue;
            report_error(module->task->diagnostics, constant->family->span,
                         "'%s' can be %" G_GINT64_FORMAT
                         ", which is past the range of SMV's integers; expected values from %d to "
                         "%d, or --format aiger or dimacs",
                         constant->family->name, value_integer(value), -INT32_MAX, INT32_MAX);
            return false;
        }
    }
    return true;
}

// After an error it sets `failed` and gives LIT_FALSE; the text is then discarded.
static Lit ground(Module *module, const Expr *formula) {
    Lit lit = task_ground(module->task, formula, 1);
    module->failed |= lit == NO_LIT;
    return lit == NO_LIT ? LIT_FALSE : lit;
}

// In a dead end's self-loop no action occurs, not even one that the laws derive. A formula about
// actions is therefore evaluated separately there.
static Lit moving_or_idle(const Module *module, Lit moving, Lit idle) {
    Circuit *circuit = module->task->circuit;
    if (moving == idle)
        return moving;
    Lit in_loop = circuit_and(circuit, module->dead_end, idle);
    return circuit_or(circuit, in_loop, circuit_and(circuit, lit_not(module->dead_end), moving));
}

static Lit ground_atom_formula(Module *module, const Expr *formula) {
    Lit moving = ground(module, formula);
    if (module->dead_end == LIT_FALSE || !(formula->reads & READS_ACTION))
        return moving;
    module->task->grounder->is_idle = true;
    Lit idle = ground(module, formula);
    module->task->grounder->is_idle = false;
    return moving_or_idle(module, moving, idle);
}

static void append_formula(GString *out, Module *module, const Expr *formula);

// SMV's CTL cannot read inputs, so a variable records in each state whether a real transition that
// satisfies the action formula led to it.
static void append_modality(GString *out, Module *module, const Expr *formula) {
    g_assert(formula->kind == EXPR_TEMPORAL && formula->count == 2);
    Lit action = ground(module, formula->arguments[0]);
    Lit guard = circuit_and(module->task->circuit, action, lit_not(module->dead_end));
    uint32_t number = 0;
    while (number < module->guards->len && indices_at(module->guards, number) != guard)
        number++;
    if (number == module->guards->len)
        indices_add(module->guards, guard);
    g_string_append_printf(
        out, formula->temporal == TEMPORAL_DIAM ? "(EX (taken%u & " : "(AX (!taken%u | ", number);
    append_formula(out, module, formula->arguments[1]);
    g_string_append(out, "))");
}

// SMV has no weak until, and `f W g` is `g V (f | g)`.
static void append_weak_until(GString *out, Module *module, const Expr *formula) {
    append_formula(g_string_append(out, "("), module, formula->arguments[1]);
    append_formula(g_string_append(out, " V ("), module, formula->arguments[0]);
    append_formula(g_string_append(out, " | "), module, formula->arguments[1]);
    g_string_append(out, "))");
}

static void append_operator(GString *out, Module *module, const Expr *formula) {
    // What comes before the first operand, and before the second.
    static const char *const words[][2] = {
        [TEMPORAL_AX] = {"(AX "},          [TEMPORAL_EX] = {"(EX "},
        [TEMPORAL_AF] = {"(AF "},          [TEMPORAL_EF] = {"(EF "},
        [TEMPORAL_AG] = {"(AG "},          [TEMPORAL_EG] = {"(EG "},
        [TEMPORAL_AU] = {"A[", " U "},     [TEMPORAL_EU] = {"E[", " U "},
        [TEMPORAL_NEXT] = {"(X "},         [TEMPORAL_FINALLY] = {"(F "},
        [TEMPORAL_GLOBALLY] = {"(G "},     [TEMPORAL_UNTIL] = {"(", " U "},
        [TEMPORAL_RELEASE] = {"(", " V "}, [TEMPORAL_YESTERDAY] = {"(Y "},
        [TEMPORAL_ONCE] = {"(O "},         [TEMPORAL_HISTORICALLY] = {"(H "},
        [TEMPORAL_SINCE] = {"(", " S "}};
    const char *const *own = words[formula->temporal];
    if (formula->temporal == TEMPORAL_DIAM || formula->temporal == TEMPORAL_BOX) {
        append_modality(out, module, formula);
    } else if (formula->temporal == TEMPORAL_WEAK_UNTIL) {
        append_weak_until(out, module, formula);
    } else if (!own[0]) {
        report_error(module->task->diagnostics, formula->span,
                     "SMV has no equations or deontic rules; expected a property with 'ctl ::' or "
                     "'ltl ::'");
        module->failed = true;
    } else {
        FOR_INDEX (i, formula->count)
            append_formula(g_string_append(out, own[i]), module, formula->arguments[i]);
        g_string_append(out, own[0][0] == '(' ? ")" : "]");
    }
}

static void append_formula(GString *out, Module *module, const Expr *formula) {
    if (module->failed)
        return;
    if (!(formula->reads & READS_PATHS)) {
        append_lit(out, fold_lit(module->definer, ground_atom_formula(module, formula)));
    } else if (formula->kind == EXPR_TEMPORAL) {
        append_operator(out, module, formula);
    } else if (formula->kind == EXPR_EXISTS) {
        g_string_append(out, "(FALSE");
        for (Binder binder = binder_start(module->task->grounder, formula->variable, NULL);
             !module->failed && binder_next(module->task->grounder, &binder);)
            append_formula(g_string_append(out, " | "), module, formula->arguments[0]);
        g_string_append_c(out, ')');
    } else {
        const char *opening = formula->kind == EXPR_NOT ? "(!" : "(";
        const char *separator = formula->kind == EXPR_AND ? " & " : " <-> ";
        FOR_INDEX (i, formula->count)
            append_formula(g_string_append(out, i ? separator : opening), module,
                           formula->arguments[i]);
        g_string_append_c(out, ')');
    }
}

// A dead end loops on itself, and no action occurs in that loop.
static void append_transitions(GString *out, Module *module) {
    const System *system = module->system;
    Lit transition = system_transition(system);
    if (module->dead_end != LIT_FALSE) {
        Lit loop = circuit_and(system->circuit, module->dead_end, idle_event_circuit(system));
        loop = circuit_and(system->circuit, loop, same_state_circuit(system));
        transition = circuit_or(system->circuit, transition, loop);
        append_lit(g_string_append(out, "-- A dead end loops on itself. The dead ends are "),
                   fold_lit(module->definer, module->dead_end));
        g_string_append(out, ".\n");
    }
    append_section(out, module, "TRANS", transition);
}

static void append_fairness(GString *out, Module *module, const Question *question) {
    Task *task = module->task;
    const GArray *moving = task_fairness(task, false);
    const GArray *idle = module->dead_end == LIT_FALSE ? moving : task_fairness(task, true);
    for (uint32_t i = 0; i < moving->len && task->diagnostics->errors == 0; i++) {
        Fairness one = AT(moving, Fairness, i);
        Fairness other = AT(idle, Fairness, i);
        Fairness constraint = {moving_or_idle(module, one.premise, other.premise),
                               moving_or_idle(module, one.response, other.response)};
        if (!fairness_is_strong(constraint)) {
            append_section(out, module, "FAIRNESS", constraint.response);
        } else if (question && question->uses_fairness && !question->is_linear) {
            report_error(task->diagnostics, question->span,
                         "NuSMV applies strong fairness (COMPASSION) only to LTL, and could get "
                         "this property wrong; expected 'ltl ::', or no 'fairness ... if'");
        } else {
            append_lit(g_string_append(out, "COMPASSION ("),
                       fold_lit(module->definer, constraint.premise));
            append_lit(g_string_append(out, ", "), fold_lit(module->definer, constraint.response));
            g_string_append(out, ")\n");
        }
    }
}

static void append_property(GString *out, Module *module, const Question *question) {
    g_autoptr(GString) formula = g_string_new(NULL);
    Pool *pool = module->task->pool;
    const Expr *claim = expr_distribute_guards(pool, question->claim);
    append_formula(formula, module, expr_for_all(pool, question->variables, claim));
    FOR_INDEX (i, module->guards->len) {
        g_autofree char *update = g_strdup_printf(
            "VAR\n  taken%u : boolean;\nINIT !taken%u\nTRANS next(taken%u) <->", i, i, i);
        append_section(out, module, update, indices_at(module->guards, i));
    }
    g_string_append_printf(out, "%s %s\n", question->is_linear ? "LTLSPEC" : "CTLSPEC",
                           formula->str);
}

bool export_smv(GString *out, Task *task, const Question *question) {
    Reachability problem = {task->system, task->system->initial, NO_LIT, UNBOUNDED};
    bool is_temporal = question && question->kind == QUESTION_TEMPORAL;
    bool is_reachability = question && !is_temporal;
    if (is_reachability && !export_reachability(task, question, "SMV", &problem))
        return false;
    Module module = {.task = task,
                     .system = problem.system,
                     .definitions = pool_text(task->pool),
                     .guards = pool_array(task->pool, sizeof(Lit))};
    if (!integers_fit(&module))
        return false;
    // A query counts steps, so a loop would give it paths that the system does not have.
    module.dead_end = is_reachability ? LIT_FALSE : dead_ends_circuit(task);
    if (module.dead_end == NO_LIT)
        return false;
    module.definer = fold_new(task->pool, task->circuit, define_node, &module);
    GString *sections = pool_text(task->pool);
    append_section(sections, &module, "INIT", problem.initial);
    append_section(sections, &module, "INVAR", problem.system->state);
    append_transitions(sections, &module);
    if (is_reachability)
        append_section(sections, &module,
                       "-- False exactly when there is a solution or counterexample.\nINVARSPEC",
                       lit_not(problem.target));
    else
        append_fairness(sections, &module, question);
    if (is_temporal)
        append_property(sections, &module, question);
    if (task->diagnostics->errors > 0)
        return false;
    g_string_append(out, "MODULE main\n");
    append_declarations(out, &module, PER_PATH, "FROZENVAR\n");
    append_declarations(out, &module, PER_STATE, "VAR\n");
    append_declarations(out, &module, PER_EVENT, "IVAR\n");
    g_string_append_printf(out, "%s%s%s", module.definitions->len ? "DEFINE\n" : "",
                           module.definitions->str, sections->str);
    return true;
}
