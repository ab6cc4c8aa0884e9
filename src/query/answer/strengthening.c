// Whichever engine proved the invariant, the lemmas come from IC3, as clauses can be read and a BDD
// cannot. The reachable states are symmetric, so a lemma holds for its whole orbit, and is printed
// with variables for the interchangeable objects.
#include "query/answer/strengthening.h"

#include "engine/ic3.h"

// The explanation may do this much work, or so many times that of the proof.
enum { LEAST_WORK = 30000000, TIMES_THE_PROOF = 4 };
// A lemma with more objects is not tried in each order of them, so its orbit may get several lines.
enum { MOST_PERMUTED = 5 };

// The lemmas that the induction step uses: those in the unsatisfiable core for the invariant
// itself, then those in the core for each of these. If the work runs out, all of them. The
// invariant is proved for the bindings of `target`, and assumed for all.
static GArray *needed_lemmas(Pool *pool, Task *task, Lit target, Lit whole_target, Lit lemmas,
                             Work *work) {
    GArray *all = pool_adopt_array(pool, circuit_conjuncts(task->circuit, lemmas));
    if (all->len == 0)
        return all;
    Unrolling *step = unrolling_new(pool, task->system, task->solver);
    unrolling_extend(step);
    Encoder *encoder = step->encoder;
    encoder_require(encoder, LIT_TRUE, lit_not(whole_target));
    GArray *needed = pool_array(pool, sizeof(Lit));
    GArray *unused = pool_adopt_array(pool, g_array_copy(all));
    for (uint32_t proved = 0; proved <= needed->len && unused->len > 0; proved++) {
        Lit goal = proved == 0 ? lit_not(target) : indices_at(needed, proved - 1);
        Lit is_broken = lit_not(shift(step->shifter, goal, 1));
        if (encoder_solve(encoder, is_broken, work) == OUTCOME_NONE)
            continue;
        sat_assume(encoder->sat, encode(encoder, is_broken));
        FOR_VALUE (Lit, lemma, unused)
            sat_assume(encoder->sat, encode(encoder, lemma));
        if (sat_solve(encoder->sat, work) != OUTCOME_NONE)
            return all;
        uint32_t before = needed->len;
        for (uint32_t i = unused->len; i-- > 0;) {
            if (!sat_failed(encoder->sat, encode(encoder, indices_at(unused, i))))
                continue;
            indices_add(needed, indices_at(unused, i));
            g_array_remove_index(unused, i);
        }
        for (uint32_t i = before; i < needed->len; i++)
            SAT_CLAUSE(encoder->sat, encode(encoder, indices_at(needed, i)));
    }
    return needed;
}

typedef struct {
    const Sort *orbit;
    Value value;
} Member;

typedef struct {
    const Sort *orbit;
    const Sort *sort; // a declared one that includes it
    uint32_t most;    // variables in one lemma
} OrbitUse;

typedef struct {
    Pool *pool;
    const Signature *signature;
    const Symmetry *symmetry;
    GArray *orbits;  // of OrbitUse, in the order of their letters
    GArray *members; // the interchangeable objects of one lemma, in the order of their numbers
} LemmaPrinter;

static void print_variable(uint32_t orbit, uint32_t number, GString *out) {
    static const char letters[] = "XYZUVW";
    FOR_INDEX (i, 1 + orbit / (sizeof letters - 1))
        g_string_append_c(out, letters[orbit % (sizeof letters - 1)]);
    g_string_append_printf(out, "%u", number);
}

// An object that is not yet among the members is added to them.
static void print_object(LemmaPrinter *printer, const Family *family, uint32_t place, Value value,
                         GString *out) {
    const Sort *orbit = symmetry_orbit(printer->symmetry, family, place, value);
    if (!orbit) {
        value_print(printer->signature->reader.values, value, out);
        return;
    }
    uint32_t number = 1;
    bool is_known = false;
    FOR_VALUE (Member, member, printer->members) {
        is_known |= member.orbit == orbit && member.value == value;
        number += !is_known && member.orbit == orbit;
    }
    if (!is_known)
        APPEND(printer->members, Member, orbit, value);
    uint32_t letter = 0;
    while (letter < printer->orbits->len && AT(printer->orbits, OrbitUse, letter).orbit != orbit)
        letter++;
    if (letter == printer->orbits->len)
        APPEND(printer->orbits, OrbitUse, orbit,
               place < family->arity ? family->parameters[place] : family->domain, 0);
    OrbitUse *use = &AT(printer->orbits, OrbitUse, letter);
    use->most = MAX(use->most, number);
    print_variable(letter, number, out);
}

// The negated input of a constant of two values stands for its first value.
static char *literal_text(LemmaPrinter *printer, Node input, bool is_negated) {
    const Signature *signature = printer->signature;
    uint32_t index = atom_owner(signature, input.atom);
    const Constant *constant = constant_at(signature, index);
    g_assert(input.kind == NODE_INPUT);
    bool is_first = is_negated && sort_size(constant->domain) == 2;
    Value value = sort_member(constant->domain, is_first ? 0 : input.atom - constant->first_atom);
    Ground ground = ground_at(signature, index);
    bool is_boolean = constant->domain == signature->boolean;
    GString *out = g_string_new(is_boolean && value == VALUE_FALSE ? "-" : "");
    name_print(ground.family->name, out);
    FOR_INDEX (i, ground.family->arity)
        print_object(printer, ground.family, i, ground.arguments[i],
                     g_string_append_c(out, i ? ',' : '('));
    g_string_append(out, ground.family->arity ? ")" : "");
    if (!is_boolean)
        print_object(printer, ground.family, ground.family->arity, value,
                     g_string_append(out, is_negated && !is_first ? "\\=" : "="));
    return g_string_free(out, FALSE);
}

static char *cube_text(LemmaPrinter *printer, const Circuit *circuit, const GArray *cube) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    FOR_VALUE (Lit, lit, cube)
        list_add(texts,
                 literal_text(printer, circuit_node(circuit, lit_node(lit)), lit_negated(lit)));
    g_ptr_array_sort(texts, compare_strings);
    g_ptr_array_add(texts, NULL);
    return pool_adopt(printer->pool, g_strjoinv(" & ", (char **)texts->pdata), g_free);
}

// The least text over all orders of the members from `fixed` on. It is the same for a whole orbit.
static const char *least_text(LemmaPrinter *printer, const Circuit *circuit, const GArray *cube,
                              uint32_t fixed) {
    const char *least = cube_text(printer, circuit, cube);
    GArray *members = printer->members;
    for (uint32_t i = fixed; i < members->len && members->len <= MOST_PERMUTED; i++) {
        Member first = AT(members, Member, fixed);
        AT(members, Member, fixed) = AT(members, Member, i);
        AT(members, Member, i) = first;
        const char *text = least_text(printer, circuit, cube, fixed + 1);
        least = strcmp(text, least) < 0 ? text : least;
        AT(members, Member, i) = AT(members, Member, fixed);
        AT(members, Member, fixed) = first;
    }
    return least;
}

// Lists the orbit, or what its sort has besides, whichever is shorter.
static const char *legend(const LemmaPrinter *printer, uint32_t letter) {
    OrbitUse use = AT(printer->orbits, OrbitUse, letter);
    GString *out = pool_text(printer->pool);
    FOR_INDEX (i, use.most)
        print_variable(letter, i + 1, g_string_append(out, i ? ", " : ""));
    g_string_append(out, use.most > 1 ? " are any different ones of " : " is any of ");
    bool lists_others = sort_size(use.sort) - sort_size(use.orbit) + 2 < sort_size(use.orbit);
    g_string_append(out, lists_others ? use.sort->name : "");
    const char *joint = lists_others ? " but " : "";
    FOR_INDEX (i, sort_size(use.sort)) {
        if (sort_has(use.orbit, sort_member(use.sort, i)) == lists_others)
            continue;
        value_print(printer->signature->reader.values, sort_member(use.sort, i),
                    g_string_append(out, joint));
        joint = ", ";
    }
    return out->str;
}

static const Strengthening *describe(const Task *task, const Symmetry *symmetry,
                                     const GArray *lemmas) {
    Pool *pool = task->pool;
    Strengthening *strengthening = POOL_INIT(pool, Strengthening, pool_list(pool), pool_list(pool));
    LemmaPrinter printer = {pool, task->theory->signature, symmetry,
                            pool_array(pool, sizeof(OrbitUse)), pool_array(pool, sizeof(Member))};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_VALUE (Lit, lemma, lemmas) {
        g_autoptr(GArray) cube = circuit_conjuncts(task->circuit, lit_not(lemma));
        printer.members->len = 0;
        const char *text = least_text(&printer, task->circuit, cube, 0);
        if (g_hash_table_add(seen, (char *)text))
            list_add(strengthening->lemmas, pool_printf(pool, "never %s.", text));
    }
    g_ptr_array_sort(strengthening->lemmas, compare_strings);
    FOR_INDEX (letter, printer.orbits->len)
        list_add(strengthening->variables, legend(&printer, letter));
    return strengthening;
}

void explain_invariant(Task *task, const Question *question, const Question *reduced,
                       const Symmetry *symmetry, Result *result) {
    g_assert(question->kind == QUESTION_INVARIANT && result->verdict == VERDICT_HOLDS);
    g_autoptr(Pool) scratch = pool_new();
    Paths paths, all;
    if (!paths_of(task, reduced, false, &paths) || !paths_of(task, question, false, &all))
        return;
    Work work = {.allowance = MIN(MAX(LEAST_WORK, TIMES_THE_PROOF * task->work.done),
                                  work_allowed(task->limits).allowance)};
    Reachability problem = {task->system, task->system->initial, paths.at_end, UNBOUNDED};
    Decision decision = ic3_decide(scratch, problem, task->solver, &work);
    if (decision.outcome == OUTCOME_NONE && decision.lemmas != LIT_FALSE)
        result->strengthening = describe(
            task, symmetry,
            needed_lemmas(scratch, task, problem.target, all.at_end, decision.lemmas, &work));
    else
        result->remark = "no strengthening of a few clauses was found";
}
