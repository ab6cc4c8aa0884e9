// Calls BuDDy under a budget: counts its work, and leaves an operation by longjmp when that or the
// nodes run out.
#include "engine/bdd/diagrams.h"

#include "base/cancel.h"
#include "engine/bdd/tuning.h"

#include <bdd.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// BuDDy's stack of results in progress. It can mark a slot before writing it, so the stack must
// never hold what malloc left there.
extern int *bddrefstack; // NOLINT(readability-redundant-declaration)

// bdd_done frees these but leaves the pointers, and a bdd_init that fails would free them again.
extern int *bddvar2level, *bddlevel2var;

// BuDDy exports this, but its header does not declare it.
int bdd_makenode(unsigned level, int low, int high);

// BuDDy's archive refers to libc's streams in a way that a shared library cannot, so it gets these.
// It is never asked to print.
FILE *buddy_stdout, *buddy_stderr;

// BuDDy's hooks take no context, so these go with its own globals, under the same lock.
static pthread_mutex_t store_lock = PTHREAD_MUTEX_INITIALIZER;
static Diagrams *current;
static jmp_buf *escape;

static bool charge_work(Diagrams *diagrams) {
    bddStat statistics;
    bdd_stats(&statistics);
    uint64_t made = (uint64_t)(statistics.produced - diagrams->produced);
    diagrams->produced = statistics.produced;
    uint64_t price = LEAST_WORK_PER_NODE + (uint64_t)statistics.nodenum / NODES_PER_PRICE_RISE;
    uint64_t cost =
        MAX(made * MIN(price, MOST_WORK_PER_NODE), diagrams->unpaid_steps / STEPS_PER_UNIT);
    diagrams->unpaid_steps = 0;
    diagrams->stopped |= !work_spend(diagrams->work, cost + WORK_PER_OPERATION);
    return !diagrams->stopped;
}

// By default BuDDy would exit, or go on and return false for every node, which could pass for a
// proof.
static void on_error(G_GNUC_UNUSED int code) {
    current->stopped = true;
    if (escape)
        longjmp(*escape, 1);
}

// The store is consistent after a garbage collection, so this is a safe point to abort. A store
// that stays almost full at its largest size counts as exhausted, as it would only thrash.
static void on_collection(int starting, bddGbcStat *statistics) {
    if (starting || !escape)
        return;
    bool is_full = statistics->nodes >= current->most_nodes - current->most_nodes / 16 &&
                   statistics->freenodes < statistics->nodes / 16;
    if (!charge_work(current) || is_full)
        on_error(BDD_NODENUM);
}

// An operation that overflows BuDDy's cache can take exponential time without making a node, and so
// without calling any hook. It still looks nodes up, and the Makefile diverts those calls here.
int buddy_step(unsigned level, int low, int high) {
    if (++current->unpaid_steps >= STEPS_PER_POLL && !charge_work(current))
        on_error(BDD_BREAK);
    return bdd_makenode(level, low, high);
}

static void release(void *data) {
    Diagrams *diagrams = data;
    bdd_done();
    bddvar2level = bddlevel2var = NULL;
    current = NULL;
    pthread_mutex_unlock(&store_lock);
    output_release(diagrams->output);
}

static void start_store(uint32_t variable_count, int64_t most_nodes) {
    int nodes = (int)MAX(MIN(FIRST_NODES, most_nodes / 2), 4 * variable_count + 16);
    if (bdd_init(nodes, nodes / NODES_PER_CACHE_ENTRY) != 0)
        g_error("cannot allocate the BDD store");
    bdd_error_hook(on_error);
    bdd_gbc_hook(on_collection);
    bdd_setcacheratio(NODES_PER_CACHE_ENTRY);
    bdd_setminfreenodes(LEAST_FREE_PERCENT);
    bdd_setmaxincrease(LARGEST_INCREASE);
    // The store has room for the variables, so no collection meets the unwritten stack.
    if (bdd_setvarnum((int)variable_count) != 0)
        g_error("cannot allocate the BDD variables");
    memset(bddrefstack, 0, (2 * (size_t)variable_count + 4) * sizeof(int));
    bdd_setmaxnodenum((int)MAX(most_nodes, bdd_getallocnum() + 1));
}

// Another spec may hold the store for long. False if the call is cancelled meanwhile.
static bool lock_store(void) {
    while (pthread_mutex_trylock(&store_lock) != 0) {
        if (cancel_search())
            return false;
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    return true;
}

Diagrams *diagrams_new(Pool *pool, Work *work, uint32_t variable_count, const Limits *limits,
                       Output *output) {
    Diagrams *diagrams =
        POOL_INIT(pool, Diagrams, .work = work, .held = pool_array(pool, sizeof(Bdd)),
                  .variable_count = variable_count, .most_nodes = limits->of[LIMIT_NODES],
                  .stopped = variable_count > MOST_BDD_VARIABLES, .output = output);
    if (!lock_store()) {
        diagrams->stopped = work->stopped = true;
        return diagrams;
    }
    diagrams->has_store = true;
    output_hold(diagrams->output);
    g_assert(!bdd_isrunning());
    current = diagrams;
    start_store(diagrams->stopped ? 1 : MAX(variable_count, 1), diagrams->most_nodes);
    bddStat statistics;
    bdd_stats(&statistics);
    diagrams->produced = statistics.produced;
    return pool_adopt(pool, diagrams, release);
}

void diagrams_hand_over(Diagrams *diagrams, Work *work, Output *output) {
    diagrams->work = work;
    if (!diagrams->has_store)
        return;
    output_release(diagrams->output);
    output_hold(diagrams->output = output);
}

static Bdd hold(GArray *holder, Bdd bdd) {
    g_array_append_val(holder, bdd);
    return bdd_addref(bdd);
}

void dd_leave(Diagrams *diagrams, uint32_t scope, const Bdd *kept, uint32_t count) {
    g_assert(scope <= diagrams->held->len);
    while (diagrams->held->len > scope)
        bdd_delref(AT(diagrams->held, Bdd, --diagrams->held->len));
    FOR_INDEX (i, count)
        hold(diagrams->held, kept[i]);
}

Bdd dd_pin(Diagrams *diagrams, Bdd bdd) {
    g_assert(bdd <= BDD_FULL || diagrams == current);
    return bdd_addref(bdd);
}

typedef struct {
    enum { APPLY, AND_EXISTS, FOR_ALL, RESTRICT, SIMPLIFY, RENAME } kind;
    Bdd left, right;
    int detail; // the operator, or the cube
    bddPair *pair;
} Operation;

static Bdd call_buddy(const Operation *operation) {
    switch (operation->kind) {
    case APPLY:
        return bdd_apply(operation->left, operation->right, operation->detail);
    case AND_EXISTS:
        return bdd_appex(operation->left, operation->right, bddop_and, operation->detail);
    case FOR_ALL:
        return bdd_forall(operation->left, operation->detail);
    case SIMPLIFY:
        return bdd_simplify(operation->left, operation->right);
    case RESTRICT:
        return bdd_restrict(operation->left, operation->right);
    default:
        return bdd_replace(operation->left, operation->pair);
    }
}

static Bdd perform(Diagrams *diagrams, const Operation *operation) {
    if (diagrams->stopped)
        return BDD_EMPTY;
    g_assert(diagrams == current);
    jmp_buf landing;
    escape = &landing;
    if (setjmp(landing) != 0) {
        escape = NULL;
        return BDD_EMPTY;
    }
    Bdd result = hold(diagrams->held, call_buddy(operation));
    escape = NULL;
    return charge_work(diagrams) ? result : BDD_EMPTY;
}

Bdd dd_literal(const Diagrams *diagrams, uint32_t variable, bool positive) {
    if (diagrams->stopped)
        return BDD_EMPTY;
    g_assert(variable < diagrams->variable_count);
    return positive ? bdd_ithvar((int)variable) : bdd_nithvar((int)variable);
}

Bdd dd_and(Diagrams *diagrams, Bdd left, Bdd right) {
    return perform(diagrams, &(Operation){APPLY, left, right, bddop_and, NULL});
}
Bdd dd_or(Diagrams *diagrams, Bdd left, Bdd right) {
    return perform(diagrams, &(Operation){APPLY, left, right, bddop_or, NULL});
}
Bdd dd_xor(Diagrams *diagrams, Bdd left, Bdd right) {
    return perform(diagrams, &(Operation){APPLY, left, right, bddop_xor, NULL});
}

// BuDDy's own difference has no short cuts for constant operands, and walks all of the other one.
Bdd dd_minus(Diagrams *diagrams, Bdd left, Bdd right) {
    return dd_xor(diagrams, left, dd_and(diagrams, left, right));
}

Bdd dd_and_exists(Diagrams *diagrams, Bdd left, Bdd right, Bdd cube) {
    return perform(diagrams, &(Operation){AND_EXISTS, left, right, cube, NULL});
}
Bdd dd_for_all(Diagrams *diagrams, Bdd bdd, Bdd cube) {
    return perform(diagrams, &(Operation){FOR_ALL, bdd, 0, cube, NULL});
}

Bdd dd_restrict(Diagrams *diagrams, Bdd bdd, Bdd literals) {
    return perform(diagrams, &(Operation){RESTRICT, bdd, literals, 0, NULL});
}

Bdd dd_simplify(Diagrams *diagrams, Bdd bdd, Bdd care) {
    return perform(diagrams, &(Operation){SIMPLIFY, bdd, care, 0, NULL});
}

Renaming *dd_renaming(Diagrams *diagrams, const GArray *from, const GArray *to) {
    g_assert(from->len == to->len);
    if (diagrams->stopped || from->len == 0)
        return NULL;
    bddPair *pair = bdd_newpair();
    if (!pair)
        return NULL;
    FOR_INDEX (i, from->len)
        bdd_setpair(pair, (int)indices_at(from, i), (int)indices_at(to, i));
    return (Renaming *)pair;
}

Bdd dd_rename(Diagrams *diagrams, Bdd bdd, Renaming *renaming) {
    return renaming ? perform(diagrams, &(Operation){RENAME, bdd, 0, 0, (bddPair *)renaming}) : bdd;
}

uint32_t dd_size(Diagrams *diagrams, Bdd bdd) {
    uint32_t size = bdd <= BDD_FULL ? 0 : (uint32_t)bdd_nodecount(bdd);
    diagrams->stopped |= !work_spend(diagrams->work, size / 4);
    return size;
}

uint32_t *dd_profile(const Diagrams *diagrams, Bdd bdd) {
    uint32_t *counts = g_new0(uint32_t, diagrams->variable_count + 1);
    int *profile = diagrams->stopped ? NULL : bdd_varprofile(bdd);
    if (!profile)
        return counts;
    FOR_INDEX (variable, diagrams->variable_count)
        counts[variable] = (uint32_t)profile[variable];
    free(profile);
    return counts;
}

void dd_mark_support(Diagrams *diagrams, Bdd bdd, bool *used) {
    g_autofree uint32_t *counts = dd_profile(diagrams, bdd);
    FOR_INDEX (variable, diagrams->variable_count)
        used[variable] |= counts[variable] > 0;
}

BddNode dd_node(Bdd bdd) {
    g_assert(bdd != BDD_EMPTY && bdd != BDD_FULL);
    return (BddNode){(uint32_t)bdd_var(bdd), bdd_low(bdd), bdd_high(bdd)};
}

void dd_least(const Diagrams *diagrams, Bdd bdd, bool *values) {
    memset(values, 0, diagrams->variable_count);
    while (bdd > BDD_FULL) {
        bool value = values[bdd_var(bdd)] = bdd_low(bdd) == BDD_EMPTY;
        bdd = value ? bdd_high(bdd) : bdd_low(bdd);
    }
}

static void free_number(gpointer number) {
    mpz_clear(number);
    g_free(number);
}

// Every node is counted over all `counted` variables, so its count is the mean of its two branches.
// BuDDy's own counts are doubles, and so not exact.
static mpz_srcptr count_at(GHashTable *counts, Bdd bdd, uint32_t counted) {
    mpz_ptr count = g_hash_table_lookup(counts, GINT_TO_POINTER(bdd));
    if (count)
        return count;
    count = g_malloc(sizeof(mpz_t));
    mpz_init(count);
    if (bdd == BDD_FULL) {
        mpz_setbit(count, counted);
    } else if (bdd != BDD_EMPTY) {
        mpz_add(count, count_at(counts, bdd_low(bdd), counted),
                count_at(counts, bdd_high(bdd), counted));
        mpz_tdiv_q_2exp(count, count, 1);
    }
    g_hash_table_insert(counts, GINT_TO_POINTER(bdd), count);
    return count;
}

void dd_count(Bdd bdd, uint32_t counted, mpz_t count) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(NULL, NULL, NULL, free_number);
    mpz_set(count, count_at(counts, bdd, counted));
}
