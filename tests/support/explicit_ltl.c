#include "support/explicit_ltl.h"

#include <string.h>

#define BIT(number) (UINT64_C(1) << (number))

struct Digraph {
    GPtrArray *arcs; // by node
    GHashTable *known;
};

int linear_add(Linear *formula, char op, int left, int right) {
    for (int i = 0; i < formula->count; i++) {
        Part part = formula->parts[i];
        if (part.op == op && part.left == left && part.right == right)
            return i;
    }
    g_assert(formula->count < MOST_PARTS);
    formula->parts[formula->count] = (Part){op, left, right};
    return formula->count++;
}

static GHashTable *table_of_bytes(void) {
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

Digraph *digraph_new(void) {
    Digraph *graph = g_new(Digraph, 1);
    *graph =
        (Digraph){g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref), table_of_bytes()};
    return graph;
}

void digraph_free(Digraph *graph) {
    g_ptr_array_unref(graph->arcs);
    g_hash_table_unref(graph->known);
    g_free(graph);
}

void digraph_add(Digraph *graph, Arc arc) {
    while ((int)graph->arcs->len <= MAX(arc.from, arc.to))
        g_ptr_array_add(graph->arcs, g_array_new(FALSE, FALSE, sizeof(Arc)));
    if (g_hash_table_add(graph->known, g_bytes_new(&arc, sizeof arc)))
        g_array_append_val(graph->arcs->pdata[arc.from], arc);
}

const GArray *digraph_arcs(const Digraph *graph, int from) {
    return from < (int)graph->arcs->len ? graph->arcs->pdata[from] : NULL;
}

// Tarjan's algorithm, on the arcs that have no premise which is banned at their source.
typedef struct {
    const Digraph *graph;
    uint64_t *banned;
    int *number, *low, *component, *stack;
    int visited, height;
} Components;

static bool is_allowed(const Components *search, Arc arc) {
    return !(arc.premises & search->banned[arc.from]);
}

static void visit(Components *search, int node) {
    search->number[node] = search->low[node] = ++search->visited;
    search->stack[search->height++] = node;
    const GArray *arcs = digraph_arcs(search->graph, node);
    for (guint i = 0; i < arcs->len; i++) {
        Arc arc = g_array_index(arcs, Arc, i);
        if (!is_allowed(search, arc))
            continue;
        if (!search->number[arc.to])
            visit(search, arc.to);
        if (!search->component[arc.to])
            search->low[node] = MIN(search->low[node], search->low[arc.to]);
    }
    while (search->low[node] == search->number[node] && !search->component[node])
        search->component[search->stack[--search->height]] = search->number[node];
}

typedef enum { NO_CYCLE, UNFAIR_CYCLES, FAIR_CYCLE } Cycles;

// Bans in each component the premises that have no response there.
static Cycles judge_components(Components *search, const bool *is_reachable, int count) {
    g_autofree Arc *sums = g_new0(Arc, (gsize)count + 1); // `to` counts the arcs
    for (int node = 0; node < count; node++) {
        const GArray *arcs = digraph_arcs(search->graph, node);
        Arc *sum = &sums[search->component[node]];
        for (guint i = 0; is_reachable[node] && i < arcs->len; i++) {
            Arc arc = g_array_index(arcs, Arc, i);
            if (is_allowed(search, arc) && search->component[arc.to] == search->component[node])
                *sum = (Arc){.to = sum->to + 1,
                             .premises = sum->premises | arc.premises,
                             .responses = sum->responses | arc.responses};
        }
    }
    Cycles found = NO_CYCLE;
    for (int node = 0; node < count; node++) {
        Arc sum = sums[search->component[node]];
        search->banned[node] |= sum.premises & ~sum.responses;
        if (sum.to > 0)
            found = MAX(found, sum.premises & ~sum.responses ? UNFAIR_CYCLES : FAIR_CYCLE);
    }
    return found;
}

bool has_fair_path(const Digraph *graph) {
    int count = (int)graph->arcs->len;
    g_autofree uint64_t *banned = g_new0(uint64_t, (gsize)count + 1);
    g_autofree bool *is_reachable = g_new0(bool, (gsize)count + 1);
    Cycles cycles = count > 0 ? UNFAIR_CYCLES : NO_CYCLE;
    for (bool is_first = true; cycles == UNFAIR_CYCLES; is_first = false) {
        g_autofree int *number = g_new0(int, (gsize)count);
        g_autofree int *low = g_new0(int, (gsize)count);
        g_autofree int *component = g_new0(int, (gsize)count);
        g_autofree int *stack = g_new0(int, (gsize)count);
        Components search = {graph, banned, number, low, component, stack, 0, 0};
        visit(&search, 0);
        for (int node = 0; node < count; node++) {
            is_reachable[node] |= is_first && number[node];
            if (is_reachable[node] && !number[node])
                visit(&search, node);
        }
        cycles = judge_components(&search, is_reachable, count);
    }
    return cycles == FAIR_CYCLE;
}

// A node of the graph, with a bit for each temporal part. For a future operator it is the guessed
// truth, at this step, of the part, or of the operand of X. For a past one it is the same truth at
// the step before.
typedef struct {
    uint64_t node, bits;
} Pair;

typedef struct {
    const Linear *formula;
    int root;
    bool truth;
    Digraph *product;
    GArray *pairs; // by node of the product
    GHashTable *numbers;
    int from; // the node of the product that is being expanded
    Arc arc;  // of the graph
} Product;

static int number_of(Product *product, Pair pair) {
    GBytes *key = g_bytes_new(&pair, sizeof pair);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(product->numbers, key));
    if (number == 0) {
        number = (int)product->pairs->len;
        g_array_append_val(product->pairs, pair);
    }
    g_hash_table_insert(product->numbers, key, GINT_TO_POINTER(number));
    return number;
}

// `other` is the bit for the next step, or for the previous one.
static bool apply(char op, bool left, bool right, bool other) {
    switch (op) {
    case '!':
        return !left;
    case '&':
        return left && right;
    case '|':
        return left || right;
    case '=':
        return left == right;
    case 'X':
    case 'Y':
        return other;
    case 'F':
    case 'O':
        return left || other;
    case 'G':
    case 'H':
        return left && other;
    case 'R':
        return right && (left || other);
    default:
        return right || (left && other);
    }
}

// An eventuality that is true must be fulfilled, and an invariance that is false must be broken.
static uint64_t settled_parts(const Linear *formula, uint64_t truths, uint64_t *all) {
    uint64_t settled = 0;
    int demand = MOST_DEMANDS;
    for (int i = 0; i < formula->count; i++) {
        Part part = formula->parts[i];
        if (!strchr("FGURW", part.op))
            continue;
        g_assert(demand < 64);
        bool is_true = truths >> i & 1;
        bool is_eventuality = strchr("FU", part.op);
        bool needs_no_future = apply(part.op, truths >> part.left & 1, truths >> part.right & 1,
                                     !is_eventuality) == is_true;
        *all |= BIT(demand);
        settled |= is_true != is_eventuality || needs_no_future ? BIT(demand) : 0;
        demand++;
    }
    return settled;
}

static void add_step(Product *product, uint64_t truths, uint64_t next_bits) {
    if (product->from == 0 && (truths >> product->root & 1) != product->truth)
        return;
    Arc arc = {product->from, number_of(product, (Pair){(uint64_t)product->arc.to, next_bits}), 0,
               product->arc.premises, product->arc.responses};
    arc.responses |= settled_parts(product->formula, truths, &arc.premises);
    digraph_add(product->product, arc);
}

// Works out the parts from `index` on, for each guess about the next step.
static void expand(Product *product, int index, uint64_t truths, uint64_t next_bits) {
    if (index == product->formula->count) {
        add_step(product, truths, next_bits);
        return;
    }
    Part part = product->formula->parts[index];
    bool bit = g_array_index(product->pairs, Pair, product->from).bits >> index & 1;
    bool is_future = strchr("XFGURW", part.op);
    bool left = truths >> part.left & 1;
    for (int guess = 0; guess <= is_future; guess++) {
        bool truth = part.op == 'p'
                         ? product->arc.atoms >> part.left & 1
                         : apply(part.op, left, truths >> part.right & 1, is_future ? guess : bit);
        bool carried = strchr("XY", part.op) ? left : truth;
        if (is_future && product->from > 0 && carried != bit)
            continue;
        bool next_bit = is_future ? guess : strchr("YOHS", part.op) && carried;
        expand(product, index + 1, truths | (truth ? BIT(index) : 0),
               next_bits | (next_bit ? BIT(index) : 0));
    }
}

bool has_fair_path_where(const Digraph *graph, const Linear *formula, int root, bool truth) {
    g_autoptr(Digraph) joint = digraph_new();
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autoptr(GHashTable) numbers = table_of_bytes();
    Product product = {formula, root, truth, joint, pairs, numbers, 0, {0}};
    Pair start = {0, 0};
    for (int i = 0; i < formula->count; i++)
        start.bits |= formula->parts[i].op == 'H' ? BIT(i) : 0;
    g_array_append_val(pairs, start);
    for (; product.from < (int)pairs->len; product.from++) {
        const GArray *arcs =
            digraph_arcs(graph, (int)g_array_index(pairs, Pair, product.from).node);
        for (guint i = 0; arcs && i < arcs->len; i++) {
            product.arc = g_array_index(arcs, Arc, i);
            expand(&product, 0, 0, 0);
        }
    }
    return has_fair_path(joint);
}
