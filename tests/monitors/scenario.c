#include "scenario.h"

static const char domain[] =
    ":- sorts item. :- variables X, Y :: item.\n"
    ":- constants up(item), marked(item) :: inertialFluent;\n"
    "   raise(item), lower(item), mark(item), unmark(item), toss(item), drop(item), flag(item)\n"
    "   :: exogenousAction.\n"
    "raise(X) causes up(X). lower(X) causes -up(X). drop(X) causes -up(X).\n"
    "mark(X) causes marked(X). unmark(X) causes -marked(X). flag(X) causes marked(X).\n"
    "nonexecutable lower(X) if marked(X). nonexecutable drop(X) if marked(X).\n"
    ":- initially -up(X), -marked(X).\n";

const char *action_name(ActionKind kind) {
    static const char *const names[] = {"raise", "lower", "mark", "unmark", "toss", "drop", "flag"};
    return names[kind];
}

static int below(GRand *random, int bound) {
    return g_rand_int_range(random, 0, bound);
}

static Action random_action(GRand *random, bool with_variable) {
    int item = with_variable && below(random, 2) ? THE_VARIABLE
               : below(random, 2)                ? ANY_ITEM
                                                 : below(random, ITEMS);
    return (Action){(ActionKind)below(random, TOSS), item};
}

static void grow_pattern(GRand *random, Pattern *pattern, int node, bool with_variable) {
    static const PatternKind kinds[] = {ONE_ACTION, ONE_ACTION, ONE_ACTION, ONE_ACTION, ANY_EVENT,
                                        SEQUENCE,   SEQUENCE,   CHOICE,     REPETITION};
    PatternKind kind =
        2 * node + 2 < MOST_NODES ? kinds[below(random, G_N_ELEMENTS(kinds))] : ONE_ACTION;
    pattern->nodes[node].kind = kind;
    pattern->nodes[node].action = random_action(random, with_variable);
    if (kind >= SEQUENCE)
        grow_pattern(random, pattern, 2 * node + 1, with_variable);
    if (kind == SEQUENCE || kind == CHOICE)
        grow_pattern(random, pattern, 2 * node + 2, with_variable);
}

static Clause random_clause(GRand *random, int count, bool with_variable) {
    Clause clause = {.count = count, .is_conjunction = below(random, 2)};
    for (int i = 0; i < count; i++) {
        clause.literals[i].of_mark = below(random, 2);
        clause.literals[i].negated = below(random, 2);
        clause.literals[i].item = with_variable && i == 0 ? THE_VARIABLE : below(random, ITEMS);
    }
    return clause;
}

static Repairs random_repairs(GRand *random, bool with_variable) {
    Repairs repairs = {.count = below(random, MOST_REPAIRS + 1)};
    repairs.are_joint = repairs.count > 1 && below(random, 3) == 0;
    for (int i = 0; i < repairs.count; i++)
        repairs.options[i] = random_action(random, with_variable);
    return repairs;
}

static void turn_to_events(GRand *random, Rule *rule) {
    static const ActionKind kinds[] = {RAISE, RAISE, LOWER, MARK, UNMARK, UNMARK, DROP, FLAG};
    Literal *literal = &rule->formula.literals[below(random, rule->formula.count)];
    literal->of_event = true;
    literal->kind = kinds[below(random, G_N_ELEMENTS(kinds))];
    literal->negated = (rule->mode == ALWAYS) != (below(random, 6) == 0);
    literal->item = literal->item != THE_VARIABLE && below(random, 2) ? ANY_ITEM : literal->item;
    rule->every = 1;
    if (has_instances(rule))
        return;
    rule->expected.nodes[0].kind = rule->broken_by.nodes[0].kind = NO_PATTERN;
    rule->on_broken.count = 0;
    rule->is_computed = false;
}

static Rule random_rule(GRand *random) {
    Rule rule = {.mode = (Mode)below(random, 3), .to = UNBOUNDED, .every = 1};
    rule.has_variable = below(random, 3) > 0;
    rule.formula = random_clause(random, 1 + below(random, 2), rule.has_variable);
    if (below(random, 3) == 0)
        rule.context = random_clause(random, 1 + below(random, 2), rule.has_variable);
    if (below(random, 4) > 0) {
        rule.from = below(random, 2) ? below(random, 5) : 0;
        rule.to = below(random, 6) ? rule.from + below(random, 9) : UNBOUNDED;
    }
    if (below(random, 3) == 0)
        rule.every = 2 + below(random, 3);
    if (below(random, 5) > 0)
        grow_pattern(random, &rule.after, 0, rule.has_variable);
    if (below(random, 3) == 0)
        grow_pattern(random, &rule.expected, 0, rule.has_variable);
    if (below(random, 2) == 0) {
        grow_pattern(random, &rule.broken_by, 0, rule.has_variable);
        rule.on_broken = random_repairs(random, rule.has_variable);
    }
    rule.on_violation = random_repairs(random, rule.has_variable);
    rule.repeats = rule.mode != EVENTUALLY && below(random, 3) == 0;
    rule.is_computed = rule.to != UNBOUNDED && below(random, 5) == 0;
    if (below(random, 5) == 0)
        rule.period = (rule.to == UNBOUNDED ? 3 : MAX(rule.to - rule.from, 1)) + below(random, 4);
    if (below(random, 3) == 0)
        turn_to_events(random, &rule);
    return rule;
}

// The narrative lowers an item only straight after unmarking it, and repairs may still get between.
Scenario scenario_new(GRand *random, bool with_tosses) {
    Scenario scenario = {.rule_count = 1 + below(random, MOST_RULES)};
    scenario.line_count = 1 + below(random, MOST_LINES);
    for (int i = 0; i < scenario.rule_count; i++)
        scenario.rules[i] = random_rule(random);
    scenario.timer_count = below(random, 2) ? below(random, MOST_TIMERS + 1) : 0;
    for (int i = 0; i < scenario.timer_count; i++) {
        scenario.timers[i].fires = below(random, 2) ? DROP : FLAG;
        scenario.timers[i].condition = random_clause(random, 1 + below(random, 2), true);
        scenario.timers[i].duration = 1 + below(random, 5);
    }
    int time = 0;
    Event last = 0;
    for (int i = 0; i < scenario.line_count; i++) {
        Line *line = &scenario.lines[i];
        time += below(random, 3) ? below(random, 3) : below(random, 8);
        *line = (Line){time, below(random, 8) == 0, 0};
        for (int item = 0; item < ITEMS && !line->is_bare; item++) {
            ActionKind kind = (ActionKind)below(random, with_tosses ? TOSS + 1 : TOSS);
            kind = last & event_of(UNMARK, item) ? LOWER : kind == LOWER ? UNMARK : kind;
            line->event |= below(random, 5) < 2 ? event_of(kind, item) : 0;
        }
        last = line->event;
        time += line->is_bare;
    }
    return scenario;
}

static void name_items(GRand *random, Repairs *repairs) {
    for (int i = 0; i < repairs->count; i++) {
        if (repairs->options[i].item == ANY_ITEM)
            repairs->options[i].item = below(random, ITEMS);
    }
}

// Makes the clause have this truth for the items that nothing has named.
static void guard(Clause *clause, bool truth) {
    clause->is_conjunction = !truth;
    clause->literals[0].negated = truth;
}

static void guard_rule(GRand *random, Rule *rule) {
    name_items(random, &rule->on_violation);
    name_items(random, &rule->on_broken);
    if (!rule->has_variable)
        return;
    if (rule->context.count > 0) {
        guard(&rule->context, false);
    } else if (rule->after.nodes[0].kind == NO_PATTERN) {
        guard(&rule->formula, rule->mode != NEVER);
        rule->expected.nodes[0].kind = rule->broken_by.nodes[0].kind = NO_PATTERN;
        rule->on_broken.count = 0;
        rule->is_computed = false;
    } else {
        rule->after.nodes[0].kind = below(random, 2) ? ONE_ACTION : SEQUENCE;
        for (int node = 0; node < 3; node++) {
            rule->after.nodes[node].kind = node > 0 ? ONE_ACTION : rule->after.nodes[0].kind;
            rule->after.nodes[node].action = random_action(random, true);
        }
        rule->after.nodes[0].action.item = THE_VARIABLE;
        rule->after.nodes[1 + below(random, 2)].action.item = THE_VARIABLE;
    }
}

Scenario scenario_new_open(GRand *random) {
    Scenario scenario = scenario_new(random, false);
    scenario.is_open = true;
    for (int i = 0; i < scenario.rule_count; i++)
        guard_rule(random, &scenario.rules[i]);
    for (int i = 0; i < scenario.timer_count; i++)
        guard(&scenario.timers[i].condition, false);
    return scenario;
}

static void print_applied(GString *out, const char *name, int item) {
    g_string_append_printf(out, "%s(%c)", name,
                           item == THE_VARIABLE ? 'X'
                           : item == ANY_ITEM   ? '_'
                                                : '0' + item);
}

static void print_node(GString *out, const Pattern *pattern, int node) {
    PatternKind kind = pattern->nodes[node].kind;
    if (kind == ONE_ACTION) {
        print_applied(out, action_name(pattern->nodes[node].action.kind),
                      pattern->nodes[node].action.item);
    } else if (kind == ANY_EVENT) {
        g_string_append(out, "_");
    } else {
        print_node(g_string_append(out, "("), pattern, 2 * node + 1);
        if (kind != REPETITION)
            print_node(g_string_append(out, kind == SEQUENCE ? ", " : " ++ "), pattern,
                       2 * node + 2);
        g_string_append(out, kind == REPETITION ? ")*" : ")");
    }
}

static void print_pattern(GString *out, const char *key, const Pattern *pattern) {
    if (pattern->nodes[0].kind == NO_PATTERN)
        return;
    g_string_append_printf(out, "; %s :: ", key);
    print_node(out, pattern, 0);
}

static void print_clause(GString *out, const char *key, Clause clause) {
    for (int i = 0; i < clause.count; i++) {
        if (i == 0)
            g_string_append_printf(out, "; %s ::", key);
        g_string_append(g_string_append(out, i == 0                  ? " "
                                             : clause.is_conjunction ? " & "
                                                                     : " ++ "),
                        clause.literals[i].negated ? "-" : "");
        print_applied(out,
                      clause.literals[i].of_event  ? action_name(clause.literals[i].kind)
                      : clause.literals[i].of_mark ? "marked"
                                                   : "up",
                      clause.literals[i].item);
    }
}

static void print_repairs(GString *out, const char *key, Repairs repairs) {
    for (int i = 0; i < repairs.count; i++) {
        if (i == 0)
            g_string_append_printf(out, "; %s ::", key);
        print_applied(g_string_append(out, i == 0              ? " "
                                           : repairs.are_joint ? " & "
                                                               : ", "),
                      action_name(repairs.options[i].kind), repairs.options[i].item);
    }
}

char *scenario_spec(const Scenario *scenario) {
    static const char *const modes[] = {"always", "eventually", "never"};
    GString *out = g_string_new(domain);
    g_string_append(out, scenario->is_open
                             ? ":- open item.\n"
                             : ":- objects 0..2 :: item. toss(X) may cause mark(X).\n");
    for (int i = 0; i < scenario->timer_count; i++) {
        const TimerRule *timer = &scenario->timers[i];
        g_string_append_printf(out, ":- timer fires :: %s(X); for :: %d", action_name(timer->fires),
                               timer->duration);
        print_clause(out, "while", timer->condition);
        g_string_append(out, ".\n");
    }
    for (int i = 0; i < scenario->rule_count; i++) {
        const Rule *rule = &scenario->rules[i];
        g_string_append_printf(out, ":- monitor label :: m%d", i);
        print_pattern(out, "after", &rule->after);
        print_clause(out, "context", rule->context);
        print_clause(out, modes[rule->mode], rule->formula);
        if (rule->to != UNBOUNDED)
            g_string_append_printf(out, "; within :: %d..%d%s", rule->from, rule->to,
                                   rule->is_computed ? "+count[Y | up(Y)]" : "");
        else if (rule->from > 0)
            g_string_append_printf(out, "; within :: %d..infinity", rule->from);
        if (rule->period > 0)
            g_string_append_printf(out, "; period :: %d", rule->period);
        if (rule->repeats)
            g_string_append(out, "; repeats :: true");
        if (rule->every > 1)
            g_string_append_printf(out, "; every :: %d", rule->every);
        print_pattern(out, "expected", &rule->expected);
        print_pattern(out, "broken_by", &rule->broken_by);
        print_repairs(out, "on_violation", rule->on_violation);
        print_repairs(out, "on_broken", rule->on_broken);
        g_string_append(out, ".\n");
    }
    return g_string_free(out, FALSE);
}

char *scenario_narrative(const Scenario *scenario) {
    GString *out = g_string_new(NULL);
    for (int i = 0; i < scenario->line_count; i++) {
        Line line = scenario->lines[i];
        const char *gap = " ";
        g_string_append_printf(out, "%d", line.time);
        for (int action = 0; action < ACTION_KINDS * ITEMS; action++) {
            if (!(line.event >> action & 1))
                continue;
            print_applied(g_string_append(out, gap), action_name((ActionKind)(action / ITEMS)),
                          action % ITEMS);
            gap = ", ";
        }
        g_string_append(out, line.event || line.is_bare ? "\n" : " true\n");
    }
    return g_string_free(out, FALSE);
}
