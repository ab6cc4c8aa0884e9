// As in NuSMV, a path is infinite, a fairness constraint speaks of a state and its inputs, and CTL
// sees only the states from which a fair path starts. LTL may read the inputs that leave a state,
// and it alone heeds COMPASSION.
#include "smv.h"
#include "support/explicit_ltl.h"
#include "support/testing.h"

#include <string.h>

enum { MOST_STATES = 4096, NONE = -1 };

// Valuations are numbered in mixed radix, those of the inputs apart from those of the states.
typedef struct {
    int from, input, to;
} Step;

typedef struct {
    bool has[MOST_STATES];
} Set;

typedef struct {
    const Smv *smv;
    const char *truth[2];
    GHashTable *memo; // the values of definitions at the current step
    int state_count, input_count;
    GArray *steps; // between reachable states
    Set initial, reachable, fair;
} Checker;

static bool is(const Tree *tree, const char *word) {
    return g_str_equal(tree->word, word);
}

static const char *value_of_name(const Checker *checker, const char *name, Step step) {
    int codes[] = {step.from, step.input};
    for (guint i = 0; i < checker->smv->variables->len; i++) {
        Declaration variable = g_array_index(checker->smv->variables, Declaration, i);
        int *code = &codes[*variable.section == 'I'];
        if (variable.name == name) {
            // An input or a next value where the manual allows none.
            assert_int_not_equal(*code, NONE);
            return variable.values->pdata[*code % (int)variable.values->len];
        }
        *code = *code == NONE ? NONE : *code / (int)variable.values->len;
    }
    assert_true(name == checker->truth[0] || name == checker->truth[1] ||
                g_hash_table_contains(checker->smv->symbols, name));
    return name;
}

static const char *value_of(const Checker *checker, const Tree *tree, Step step);

static bool truth_of(const Checker *checker, const Tree *tree, Step step) {
    const char *value = value_of(checker, tree, step);
    assert_true(value == checker->truth[0] || value == checker->truth[1]);
    return value == checker->truth[1];
}

static const char *value_of(const Checker *checker, const Tree *tree, Step step) {
    Tree **operands = (Tree **)tree->operands->pdata;
    if (tree->operands->len == 0) {
        const Tree *definition = g_hash_table_lookup(checker->smv->definitions, tree->word);
        if (!definition)
            return value_of_name(checker, tree->word, step);
        if (!g_hash_table_contains(checker->memo, definition))
            g_hash_table_insert(checker->memo, (Tree *)definition,
                                (char *)value_of(checker, definition, step));
        return g_hash_table_lookup(checker->memo, definition);
    }
    if (is(tree, "&"))
        return checker
            ->truth[truth_of(checker, operands[0], step) && truth_of(checker, operands[1], step)];
    if (is(tree, "!"))
        return checker->truth[!truth_of(checker, operands[0], step)];
    if (is(tree, "next"))
        return value_of_name(checker, operands[0]->word, (Step){step.to, NONE, NONE});
    if (is(tree, "=") || is(tree, "<->"))
        return checker
            ->truth[value_of(checker, operands[0], step) == value_of(checker, operands[1], step)];
    assert_true(is(tree, "<=") && is(operands[0], "count") && is(operands[1], "1"));
    unsigned count = 0;
    for (guint i = 0; i < operands[0]->operands->len; i++)
        count += truth_of(checker, operands[0]->operands->pdata[i], step);
    return checker->truth[count <= 1];
}

static bool holds_at(const Checker *checker, const Tree *tree, Step step) {
    g_hash_table_remove_all(checker->memo);
    return truth_of(checker, tree, step);
}

static bool all_hold(const Checker *checker, const char *keyword, Step step) {
    for (guint i = 0; i < checker->smv->sections->len; i++) {
        const Tree *section = checker->smv->sections->pdata[i];
        if (is(section, keyword) && !holds_at(checker, section->operands->pdata[0], step))
            return false;
    }
    return true;
}

static bool keeps_frozen(const Checker *checker, int from, int to) {
    for (guint i = 0; i < checker->smv->variables->len; i++) {
        Declaration variable = g_array_index(checker->smv->variables, Declaration, i);
        if (*variable.section == 'F' &&
            value_of_name(checker, variable.name, (Step){from, NONE, NONE}) !=
                value_of_name(checker, variable.name, (Step){to, NONE, NONE}))
            return false;
    }
    return true;
}

static void explore(Checker *checker, const Set *states, int from) {
    if (checker->reachable.has[from])
        return;
    checker->reachable.has[from] = true;
    for (int to = 0; to < checker->state_count; to++) {
        if (!states->has[to] || !keeps_frozen(checker, from, to))
            continue;
        for (Step step = {from, 0, to}; step.input < checker->input_count; step.input++) {
            if (!all_hold(checker, "TRANS", step))
                continue;
            g_array_append_val(checker->steps, step);
            explore(checker, states, to);
        }
    }
}

static Set complement(Set set) {
    for (int i = 0; i < MOST_STATES; i++)
        set.has[i] = !set.has[i];
    return set;
}

static Set both(Set left, Set right) {
    for (int i = 0; i < MOST_STATES; i++)
        left.has[i] &= right.has[i];
    return left;
}

static Set either(Set left, Set right) {
    return complement(both(complement(left), complement(right)));
}

// `guard` may be NULL.
static Set preimage(const Checker *checker, const Tree *guard, Set goal) {
    Set sources = {0};
    for (guint i = 0; i < checker->steps->len; i++) {
        Step step = g_array_index(checker->steps, Step, i);
        sources.has[step.from] |=
            goal.has[step.to] &&
            (!guard || holds_at(checker, guard, (Step){step.from, step.input, NONE}));
    }
    return sources;
}

static Set until(const Checker *checker, Set meanwhile, Set goal) {
    Set more = either(goal, both(meanwhile, preimage(checker, NULL, goal)));
    for (; memcmp(&more, &goal, sizeof goal) != 0;
         more = either(goal, both(meanwhile, preimage(checker, NULL, goal))))
        goal = more;
    return goal;
}

static Set globally(const Checker *checker, Set set) {
    for (;;) {
        Set fewer = both(set, preimage(checker, NULL, set));
        for (guint i = 0; i < checker->smv->sections->len; i++) {
            const Tree *section = checker->smv->sections->pdata[i];
            if (is(section, "FAIRNESS"))
                fewer = both(fewer,
                             until(checker, set,
                                   both(set, preimage(checker, section->operands->pdata[0], set))));
        }
        if (memcmp(&fewer, &set, sizeof set) == 0)
            return set;
        set = fewer;
    }
}

static Set set_of(const Checker *checker, const Tree *tree) {
    if (tree->operands->len == 0) {
        Set set = {0};
        for (int state = 0; state < checker->state_count; state++)
            set.has[state] = holds_at(checker, tree, (Step){state, NONE, NONE});
        return set;
    }
    Set first = set_of(checker, tree->operands->pdata[0]);
    if (is(tree, "!"))
        return complement(first);
    if (is(tree, "EX") || is(tree, "EF") || is(tree, "EG"))
        return is(tree, "EX")   ? preimage(checker, NULL, both(first, checker->fair))
               : is(tree, "EF") ? until(checker, checker->reachable, both(first, checker->fair))
                                : globally(checker, first);
    Set denial = complement(first);
    if (is(tree, "AX") || is(tree, "AG") || is(tree, "AF"))
        return complement(is(tree, "AX") ? preimage(checker, NULL, both(denial, checker->fair))
                          : is(tree, "AG")
                              ? until(checker, checker->reachable, both(denial, checker->fair))
                              : globally(checker, denial));
    Set second = set_of(checker, tree->operands->pdata[1]);
    Set not_yet = complement(second);
    if (is(tree, "&") || is(tree, "|"))
        return is(tree, "&") ? both(first, second) : either(first, second);
    if (is(tree, "<->"))
        return either(both(first, second), both(denial, not_yet));
    if (is(tree, "EU"))
        return until(checker, first, both(second, checker->fair));
    assert_true(is(tree, "AU"));
    return complement(either(globally(checker, not_yet),
                             until(checker, not_yet, both(both(denial, not_yet), checker->fair))));
}

static bool includes(Set whole, Set part) {
    Set common = both(whole, part);
    return memcmp(&common, &part, sizeof part) == 0;
}

// `atoms` gets the names that the formula reads.
static int add_part(Linear *formula, GPtrArray *atoms, const Tree *tree) {
    if (tree->operands->len == 0) {
        guint number = 0;
        while (number < atoms->len && !is(atoms->pdata[number], tree->word))
            number++;
        if (number == atoms->len)
            g_ptr_array_add(atoms, (Tree *)tree);
        return linear_add(formula, 'p', (int)number, 0);
    }
    char op = (char)(is(tree, "<->") ? '=' : is(tree, "V") ? 'R' : *tree->word);
    assert_true(is(tree, "<->") ||
                (strlen(tree->word) == 1 && strchr("!&|XFGUVYOHS", *tree->word)));
    int left = add_part(formula, atoms, tree->operands->pdata[0]);
    return linear_add(formula, op, left,
                      tree->operands->len == 2 ? add_part(formula, atoms, tree->operands->pdata[1])
                                               : left);
}

// Node 0 stands for all the initial states, so a state is the node after its number.
static Arc arc_of(const Checker *checker, const GPtrArray *atoms, Step step) {
    Arc arc = {.from = step.from + 1, .to = step.to + 1};
    step.to = NONE;
    for (guint i = 0; i < atoms->len; i++)
        arc.atoms |= (uint64_t)holds_at(checker, atoms->pdata[i], step) << i;
    int demand = 0;
    for (guint i = 0; i < checker->smv->sections->len; i++) {
        const Tree *section = checker->smv->sections->pdata[i];
        bool is_strong = is(section, "COMPASSION");
        if (!is_strong && !is(section, "FAIRNESS"))
            continue;
        assert_true(demand < MOST_DEMANDS);
        Tree **operands = (Tree **)section->operands->pdata;
        arc.premises |= (uint64_t)(!is_strong || holds_at(checker, operands[0], step)) << demand;
        arc.responses |= (uint64_t)holds_at(checker, operands[is_strong], step) << demand;
        demand++;
    }
    return arc;
}

static bool ltl_holds(const Checker *checker, const Tree *tree) {
    Linear formula = {0};
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    int root = add_part(&formula, atoms, tree);
    g_autoptr(Digraph) graph = digraph_new();
    for (guint i = 0; i < checker->steps->len; i++) {
        Step step = g_array_index(checker->steps, Step, i);
        Arc arc = arc_of(checker, atoms, step);
        digraph_add(graph, arc);
        arc.from = 0;
        if (checker->initial.has[step.from])
            digraph_add(graph, arc);
    }
    return !has_fair_path_where(graph, &formula, root, false);
}

static bool claim_holds(const Checker *checker, const Tree *claim) {
    const Tree *formula = claim->operands->pdata[0];
    if (is(claim, "LTLSPEC"))
        return ltl_holds(checker, formula);
    if (is(claim, "INVARSPEC"))
        return includes(set_of(checker, formula), checker->reachable);
    assert_true(is(claim, "CTLSPEC"));
    for (guint i = 0; i < checker->smv->sections->len; i++)
        assert_false(is(checker->smv->sections->pdata[i], "COMPASSION"));
    return includes(set_of(checker, formula), both(checker->initial, checker->fair));
}

SmvVerdict smv_check(const Smv *smv) {
    g_autoptr(GHashTable) memo = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Checker checker = {.smv = smv,
                       .truth = {g_intern_string("FALSE"), g_intern_string("TRUE")},
                       .memo = memo,
                       .state_count = 1,
                       .input_count = 1,
                       .steps = steps};
    for (guint i = 0; i < smv->variables->len; i++) {
        Declaration variable = g_array_index(smv->variables, Declaration, i);
        *(*variable.section == 'I' ? &checker.input_count : &checker.state_count) *=
            (int)variable.values->len;
        assert_true(checker.state_count <= MOST_STATES);
    }
    Set states = {0};
    for (int state = 0; state < checker.state_count; state++)
        states.has[state] = all_hold(&checker, "INVAR", (Step){state, NONE, NONE});
    for (int state = 0; state < checker.state_count; state++) {
        checker.initial.has[state] =
            states.has[state] && all_hold(&checker, "INIT", (Step){state, NONE, NONE});
        if (checker.initial.has[state])
            explore(&checker, &states, state);
    }
    checker.fair = globally(&checker, checker.reachable);
    const Tree *claim = smv->sections->pdata[smv->sections->len - 1];
    return (SmvVerdict){claim_holds(&checker, claim),
                        includes(preimage(&checker, NULL, checker.reachable), checker.reachable)};
}
