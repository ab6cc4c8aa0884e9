// What is made of a query's solutions: the answers of `find`, projections, and narratives.
#include "queries.h"

static const Term *substituted(World *world, const Term *term, Variable which, int value) {
    if (!term || !(free_variables(term) >> which & 1))
        return term;
    if (term->op == OP_VARIABLE)
        return literal(world, value);
    Term copy = *term;
    copy.left = substituted(world, term->left, which, value);
    copy.right = substituted(world, term->right, which, value);
    return make(world, copy);
}

static bool has_solution(World *world, Query query, unsigned sought, Reading reading) {
    EACH (i, query.demand.count) {
        EACH (which, VARIABLES) {
            if (sought >> which & 1)
                query.demand.conditions[i] = substituted(world, query.demand.conditions[i],
                                                         (Variable)which, reading.values[which]);
        }
    }
    int length = 0;
    return count_solutions(world, &query, &length) > 0;
}

// Adds conditions with variables, and returns some of the query's variables.
static unsigned add_open_conditions(World *world, Query *query) {
    bool has_lengths = strstr(query->text, "; maxstep ::");
    EACH (i, 1 + roll(world, 2)) {
        const Term *formula =
            random_formula(world, (Scope){.kinds = STATE, .variables = 1U << X | 1U << Y | 1U << N},
                           roll(world, 2));
        const Term *condition =
            join(world, OP_AT,
                 has_lengths && chance(world, 70) ? last_step(world) : literal(world, 0), formula);
        add_condition(&query->demand, condition);
        query->text = format(world, "%s;\n   %s", query->text, text_of(world, condition));
    }
    unsigned variables = 0;
    EACH (i, query->demand.count)
        variables |= free_variables(query->demand.conditions[i]);
    return variables & (chance(world, 70) ? 1U << X | 1U << Y | 1U << N : 1U << roll(world, STEP));
}

static void check_find(Trial *trial) {
    World *world = trial->world;
    Query query = random_query(world);
    unsigned sought = add_open_conditions(world, &query);
    const char *names = NULL;
    EACH (which, VARIABLES) {
        if (sought >> which & 1)
            names = format(world, "%s %s", names ? format(world, "%s,", names) : "; find ::",
                           variable_name((Variable)which));
    }
    if (!names || !pose_query(trial, &query, names))
        return;
    const json_t *answers =
        json_object_get(ask(trial, methods[roll(world, METHODS)], 0), "answers");
    int count = 0, bindings = 0;
    Reading reading = {0};
    do {
        bool is_answer = has_solution(world, query, sought, reading);
        require(trial, times_listed(answers, sought, reading) == is_answer,
                "X=%d, Y=%d, N=%d is %s answer", reading.values[X], reading.values[Y],
                reading.values[N], is_answer ? "an" : "no");
        count += is_answer;
        bindings++;
    } while (next_binding(sought, &reading));
    require_verdict(trial, query.from_initial && !world->initial ? "vacuous"
                           : count > 0                           ? "solution"
                                                                 : "no_solution");
    require(trial, (int)json_array_size(answers) == count, "expected %d answers", count);
    starve_query(trial, 0);
    tally("some values are answers", count > 0 && count < bindings);
    tally("answers at any length", count > 0 && query.longest == FOR_EVER);
}

static void examine_find(Trial *trial) {
    EACH (i, 4)
        check_find(trial);
}

void answers_agree(void **state) {
    (void)state;
    for_each_world(100, examine_find);
    assert_share("some values are answers", 8);
    assert_share("answers at any length", 5);
}

static void examine_projection(Trial *trial) {
    World *world = trial->world;
    const Family *shown = random_family(world, (Scope){.kinds = FLUENTS}, NULL);
    Atoms visible = atoms_of_family(shown);
    EACH_FAMILY (family, world)
        visible |= is_action(family) && !is_label(family) ? atoms_of_family(family) : 0;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_TRANSITION (transition, world)
        g_hash_table_add(
            seen, (char *)format(world, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                 (world->states[transition->from] | transition->event) & visible,
                                 world->states[transition->to] & visible));
    guint count = g_hash_table_size(seen);
    trial->shown = shown->name;
    if (!pose(trial, "query.q", ":- query maxstep :: 1.\n"))
        return;
    set(trial, "project", "yes");
    set(trial, "count", "yes");
    require(trial, number_field(ask(trial, methods[roll(world, METHODS)], 0), "count") == count,
            "expected %u solutions", count);
    tally("fewer solutions", count < world->transitions->len);
}

void projections_agree(void **state) {
    (void)state;
    for_each_world(60, examine_projection);
    assert_share("fewer solutions", 30);
}

// The narrative must lead to the last state of the trace, and to no other.
static void examine_narrative(Trial *trial) {
    World *world = trial->world;
    use_stand_in(world, false);
    int length = 1 + roll(world, 3);
    Path path;
    if (!pose(trial, "query.q",
              format(world, ":- query maxstep :: %d; %d: %s.\n", length, roll(world, length),
                     text_of(world, random_deed(world, (Scope){0})))))
        return;
    const json_t *trace =
        json_array_get(json_object_get(ask(trial, methods[roll(world, METHODS)], 0), "traces"), 0);
    tally("trace", trace != NULL);
    if (!trace || !read_path(trial, trace, &path))
        return;
    set(trial, "format", "narrative");
    cplusc_result *result = cplusc_check(trial->spec, 0);
    const char *narrative =
        format(world, "%s%d expect %s\n", cplusc_result_text(result), length,
               text_of(world, describe_state(world, world->states[path.states[length]], 100)));
    cplusc_result_free(result);
    bool is_initial = world->initial & BIT(path.states[0]);
    require(trial, !strstr(narrative, "--no-initially") == is_initial, "the hint is wrong in\n%s",
            narrative);
    cplusc_spec *spec = trial_spec(trial, trial->diagnostics);
    cplusc_spec_set(spec, "no-initially", is_initial ? "no" : "yes");
    cplusc_run *run = cplusc_run_new(spec, "events", collect, g_string_truncate(trial->output, 0));
    cplusc_run_feed(run, narrative, strlen(narrative), false);
    require(trial, cplusc_run_finish(run, NULL) == CPLUSC_OK, "this does not replay:\n%s",
            narrative);
    cplusc_run_free(run);
    cplusc_spec_free(spec);
}

void narratives_replay(void **state) {
    (void)state;
    for_each_world(120, examine_narrative);
    assert_share("trace", 40);
}
