#include "lbt.h"

#include "support/testing.h"
#include "term.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

// In bytes. The product with a larger one takes seconds.
enum { LONGEST_AUTOMATON = 20000 };

bool has_past(const Linear *formula) {
    EACH (i, formula->count) {
        if (strchr("YOHS", formula->parts[i].op))
            return true;
    }
    return false;
}

// In prefix notation. Release is V, equivalence is e, and `f W g` must be `(f U g) | G f`.
static void print_part(GString *out, const Linear *formula, int index) {
    Part part = formula->parts[index];
    if (part.op == 'p') {
        g_string_append_printf(out, " p%d", part.left);
        return;
    }
    if (part.op == 'W') {
        print_part(g_string_append(out, " | G"), formula, part.left);
        part.op = 'U';
    }
    g_string_append_printf(out, " %c", part.op == 'R' ? 'V' : part.op == '=' ? 'e' : part.op);
    print_part(out, formula, part.left);
    if (!strchr("!XFG", part.op))
        print_part(out, formula, part.right);
}

static int take_number(char ***words) {
    assert_non_null(**words);
    return (int)g_ascii_strtoll(*(*words)++, NULL, 10);
}

static bool take_guard(char ***words, uint64_t atoms) {
    const char *word = *(*words)++;
    assert_non_null(word);
    if (*word == 'p')
        return atoms >> g_ascii_strtoll(word + 1, NULL, 10) & 1;
    if (*word == 't' || *word == '!')
        return *word == 't' || !take_guard(words, atoms);
    assert_true(*word == '&' || *word == '|');
    bool left = take_guard(words, atoms);
    bool right = take_guard(words, atoms);
    return *word == '&' ? left && right : left || right;
}

typedef struct {
    uint64_t accepting; // its acceptance sets, as demands
    char **moves;       // each a state and a guard, up to -1
} BuchiState;

typedef struct {
    GArray *states;
    int initial;
    uint64_t demands;
} Buchi;

// The counts of states and of sets come first. Then for each state: its number, whether it is
// initial, its sets up to -1, and its moves.
static Buchi read_automaton(char **words, GArray *states) {
    Buchi automaton = {states, -1, 0};
    int count = take_number(&words);
    int sets = take_number(&words);
    assert_true(sets < 64 - MOST_DEMANDS);
    automaton.demands = (BIT(sets) - 1) << MOST_DEMANDS;
    EACH (i, count) {
        int number = take_number(&words);
        automaton.initial = take_number(&words) ? number : automaton.initial;
        g_array_set_size(states, MAX(states->len, (guint)number + 1));
        BuchiState *state = &g_array_index(states, BuchiState, number);
        for (int set; (set = take_number(&words)) >= 0;) {
            assert_true(set < sets);
            state->accepting |= BIT(MOST_DEMANDS + set);
        }
        state->moves = words;
        while (take_number(&words) >= 0)
            take_guard(&words, 0);
    }
    return automaton;
}

static bool accepts_fair_path(const Buchi *automaton, const Digraph *graph) {
    g_autoptr(Digraph) product = digraph_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(int));
    int width = (int)automaton->states->len;
    g_array_append_val(pairs, automaton->initial);
    for (int from = 0; from < (int)pairs->len; from++) {
        int pair = g_array_index(pairs, int, from);
        BuchiState state = g_array_index(automaton->states, BuchiState, pair % width);
        const GArray *arcs = digraph_arcs(graph, pair / width);
        for (guint i = 0; arcs && i < arcs->len; i++) {
            Arc arc = g_array_index(arcs, Arc, i);
            char **words = state.moves;
            for (int target; (target = take_number(&words)) >= 0;) {
                if (!take_guard(&words, arc.atoms))
                    continue;
                int next = arc.to * width + target;
                if (!g_hash_table_contains(numbers, GINT_TO_POINTER(next))) {
                    g_hash_table_insert(numbers, GINT_TO_POINTER(next),
                                        GINT_TO_POINTER(pairs->len));
                    g_array_append_val(pairs, next);
                }
                int to = GPOINTER_TO_INT(g_hash_table_lookup(numbers, GINT_TO_POINTER(next)));
                digraph_add(product, (Arc){from, to, 0, arc.premises | automaton->demands,
                                           arc.responses | state.accepting});
            }
        }
    }
    return has_fair_path(product);
}

// The caller frees the list.
static char **words_of(const char *text) {
    char **words = g_strsplit_set(text, " \n", -1);
    char **end = words;
    for (char **word = words; *word; word++) {
        if (**word)
            *end++ = *word;
        else
            g_free(*word);
    }
    *end = NULL;
    return words;
}

Opinion lbt_judge(const Digraph *graph, const Linear *formula, int root) {
    if (has_past(formula))
        return NO_OPINION;
    g_autoptr(GString) negation = g_string_new("!");
    print_part(negation, formula, root);
    const char *command[] = {"sh", "-c", "echo \"$0\" | lbt", negation->str, NULL};
    g_autofree char *said = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)command, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &said,
                             NULL, &status, NULL));
    if (WEXITSTATUS(status) == 128 + SIGSEGV || strlen(said) > LONGEST_AUTOMATON)
        return NO_OPINION;
    if (status != 0)
        fail_msg("lbt is missing, or could not translate %s", negation->str);
    g_auto(GStrv) words = words_of(said);
    g_autoptr(GArray) states = g_array_new(FALSE, TRUE, sizeof(BuchiState));
    Buchi automaton = read_automaton(words, states);
    return automaton.initial >= 0 && accepts_fair_path(&automaton, graph) ? IT_FAILS : IT_HOLDS;
}
