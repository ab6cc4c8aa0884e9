// Narratives: after each line, the run must hold exactly the states that are still possible, and
// must have judged the acts by their norms.
#include "norms.h"
#include "trial.h"

enum { LINES = 30 };

typedef struct {
    Trial *trial;
    World *world;
    cplusc_run *run;
    States possible;
    Atoms reported; // the possible values, as the output has told them so far
    size_t read;    // of the output
    int time;
    Norms norms;
    json_t *last; // line of the output
} Replay;

typedef struct {
    Atoms named;
    const char *text;
} Event;

static Atoms values_in(const World *world, States states) {
    Atoms atoms = 0;
    EACH (state, world->state_count)
        atoms |= states & BIT(state) ? world->states[state] : 0;
    return atoms;
}

// An exogenous action that the line does not name rests, unless a law triggers it.
static bool fits(const World *world, const Transition *transition, Atoms named) {
    Atoms idle = idle_event(world);
    Atoms unexplained = transition->event & ~(named | idle | transition->forced);
    EACH_FAMILY (family, world) {
        if (family->kind == ATTRIBUTE || !(atoms_of_family(family) & idle))
            unexplained &= ~atoms_of_family(family);
    }
    return (transition->event & named) == named && !unexplained;
}

static States outcomes(const Replay *replay, Atoms named, Atoms *actions, GPtrArray *transitions) {
    States next = 0;
    EACH_TRANSITION (transition, replay->world) {
        if ((replay->possible & BIT(transition->from)) && fits(replay->world, transition, named)) {
            next |= BIT(transition->to);
            *actions |= transition->event;
            g_ptr_array_add(transitions, (Transition *)transition);
        }
    }
    return next;
}

// Mostly a part of an event that can happen.
static Event random_event(const Replay *replay) {
    World *world = replay->world;
    int from = random_state(world, replay->possible);
    int choices = world->first_transition[from + 1] - world->first_transition[from];
    Atoms model =
        choices && chance(world, 80)
            ? transition_at(world, world->first_transition[from] + roll(world, choices))->event
            : 0;
    Event event = {0, NULL};
    EACH_FAMILY (family, world) {
        EACH (instance, (DEEDS | KIND(ATTRIBUTE)) & KIND(family->kind) ? family->instances : 0) {
            int value = model ? value_in(model, family, instance)
                              : family->domain->values[roll(world, family->domain->size)];
            int percent = value == NO || value == NONE ? 8 : value == YES ? 85 : 55;
            bool belongs =
                !family->action || (event.named & atom_of(family->action, instance, YES));
            // The lifted stepper holds one state, so no attribute may be left open.
            bool is_needed = family->action && belongs && world->style == STRATIFIED;
            if (!is_needed && (!chance(world, percent) || !belongs))
                continue;
            value = is_needed && value == NONE ? 0 : value;
            const char *atom = text_of(world, plain_atom(world, family, instance, value));
            event.text = event.text ? format(world, "%s, %s", event.text, atom) : atom;
            event.named |= atom_of(family, instance, value);
        }
    }
    event.text = event.text ? event.text : "true";
    return event;
}

static void apply_changes(Replay *replay, const json_t *changes, bool must_differ) {
    EACH_FAMILY (family, replay->world) {
        EACH (instance, family->instances) {
            const json_t *values = json_object_get(changes, constant_name(family, instance));
            if (!values)
                continue;
            Atoms updated = (replay->reported & ~atoms_of_constant(family, instance)) |
                            read_values(values, family, instance);
            require(replay->trial, !must_differ || updated != replay->reported,
                    "%s has not changed", constant_name(family, instance));
            replay->reported = updated;
        }
    }
}

static void compare_breaches(Replay *replay, const json_t *entry) {
    const json_t *breaches = json_object_get(entry, "norms");
    EACH (i, json_array_size(breaches)) {
        const json_t *breach = json_array_get(breaches, (size_t)i);
        bool is_uncertain = json_is_true(json_object_get(breach, "uncertain"));
        const char *text = breach_text(
            replay->world, (int)number_field(entry, "time"), string_field(breach, "act"),
            json_is_null(json_object_get(breach, "by")) ? -1 : (int)number_field(breach, "by"),
            string_field(breach, "verdict"), is_uncertain);
        guint position = 0;
        if (require(replay->trial,
                    g_ptr_array_find_with_equal_func(replay->norms.expected, text, g_str_equal,
                                                     &position),
                    "this is no breach: %s", text))
            g_ptr_array_remove_index(replay->norms.expected, position);
        tally("uncertain breach", is_uncertain);
        tally("unmet obligation", strstr(text, "unmet"));
        tally("forbidden act", strstr(text, "forbidden"));
    }
}

// Returns the possible values of the actions, if an event was reported.
static Atoms read_output(Replay *replay) {
    const GString *output = replay->trial->output;
    g_auto(GStrv) lines = g_strsplit(output->str + replay->read, "\n", -1);
    Atoms actions = 0;
    replay->read = output->len;
    for (char **line = lines; *line && **line; line++) {
        json_t *entry = json_loads(*line, 0, NULL);
        require(replay->trial, entry != NULL, "a line is not JSON");
        apply_changes(replay, json_object_get(entry, "state"), false);
        apply_changes(replay, json_object_get(entry, "changed"), true);
        if (json_object_get(entry, "actions"))
            actions = read_atoms(replay->world, json_object_get(entry, "actions"), true);
        compare_breaches(replay, entry);
        json_decref(replay->last);
        replay->last = entry;
    }
    const GPtrArray *missing = replay->norms.expected;
    require(replay->trial, missing->len == 0, "expected the breach %s",
            missing->len ? (char *)missing->pdata[0] : "");
    return actions;
}

static Atoms say(Replay *replay, const char *line, bool succeeds) {
    g_string_append_printf(replay->trial->question, "%s\n", line);
    cplusc_status status = cplusc_run_step(replay->run, line);
    require(replay->trial, status == (succeeds ? CPLUSC_OK : CPLUSC_FAILED),
            "expected the last line to %s, but its status is %d", succeeds ? "succeed" : "fail",
            status);
    return read_output(replay);
}

static Atoms say_next(Replay *replay, const char *keyword, const char *text, bool succeeds) {
    return say(replay, format(replay->world, "%d %s%s", replay->time, keyword, text), succeeds);
}

static void play_event(Replay *replay) {
    Event event = random_event(replay);
    Atoms actions = 0;
    g_autoptr(GPtrArray) transitions = g_ptr_array_new();
    States next = outcomes(replay, event.named, &actions, transitions);
    tally("impossible event", next == 0);
    tally("possible event", next != 0);
    if (chance(replay->world, 15)) {
        say_next(replay, "expect nonexecutable ", event.text, next == 0);
        return;
    }
    naive_judge(&replay->norms, transitions, replay->time);
    require(replay->trial, say_next(replay, "", event.text, next != 0) == actions,
            "the last line's actions are wrong");
    replay->possible = next ? next : replay->possible;
}

static void play_formula(Replay *replay, bool observes) {
    World *world = replay->world;
    Scope scope = {.kinds = STATE, .variables = chance(world, 25) ? 1U << X : 0};
    const Term *formula = random_formula(world, scope, 1);
    States left = replay->possible & states_where_always(world, formula);
    say_next(replay, observes ? "observe " : "expect ", text_of(world, formula),
             observes ? left != 0 : left == replay->possible);
    if (observes)
        tally("observation that narrows", left && left != replay->possible);
    replay->possible = observes && left ? left : replay->possible;
}

static void play_which(Replay *replay) {
    World *world = replay->world;
    const Term *formula =
        random_formula(world, (Scope){.kinds = STATE, .variables = 1U << X | 1U << N}, 1);
    unsigned variables = free_variables(formula);
    say_next(replay, "which ", text_of(world, formula), true);
    int counts[2] = {0, 0};
    const json_t *lists[] = {json_object_get(replay->last, "possible"),
                             json_object_get(replay->last, "answers")};
    Reading reading = {0};
    do {
        States states = replay->possible & states_where(world, formula, reading);
        bool is_certain = states == replay->possible;
        counts[is_certain] += states != 0;
        require(replay->trial, !states || times_listed(lists[is_certain], variables, reading) == 1,
                "X=%d, N=%d is not listed", reading.values[X], reading.values[N]);
    } while (next_binding(variables, &reading));
    EACH (i, 2)
        require(replay->trial, (int)json_array_size(lists[i]) == counts[i], "too much is listed");
    tally("answer", variables && counts[true] > 0);
}

// The values of each fluent do not show how they go together, so this asks about a whole state.
static void probe_state(Replay *replay) {
    World *world = replay->world;
    Atoms values = values_in(world, replay->possible);
    States plausible = 0;
    EACH (state, world->state_count)
        plausible |= world->states[state] & ~values ? 0 : BIT(state);
    States excluded = plausible & ~replay->possible;
    int state = random_state(world, excluded && chance(world, 60) ? excluded : plausible);
    const Term *denial =
        join(world, OP_NOT, describe_state(world, world->states[state], 100), NULL);
    tally("correlated values", excluded != 0);
    say_next(replay, "expect ", text_of(world, denial), !(replay->possible & BIT(state)));
}

static void compare_values(Replay *replay) {
    Atoms expected = values_in(replay->world, replay->possible);
    require(replay->trial, replay->reported == expected,
            "after the last line, expected the atoms %" G_GINT64_MODIFIER
            "x, not %" G_GINT64_MODIFIER "x",
            expected, replay->reported);
    tally("several states", (replay->possible & (replay->possible - 1)) != 0);
    tally("one state", (replay->possible & (replay->possible - 1)) == 0);
}

static void examine(Trial *trial) {
    World *world = trial->world;
    use_stand_in(world, false);
    Norms norms = add_norms(world, true);
    g_autoptr(GPtrArray) breaches = norms.expected = g_ptr_array_new();
    if (!pose(trial, "none.q", ""))
        return;
    trial->method = methods[trial->seed % METHODS];
    set(trial, "solver", trial->method.solver);
    if (world->style == STRATIFIED)
        set(trial, "stepper", "lifted");
    Replay replay = {trial, world, cplusc_run_new(trial->spec, "events", collect, trial->output),
                     .possible = world->initial, .norms = norms};
    tally("served", replay.run != NULL);
    if (!replay.run) {
        require(trial, world->style == STRATIFIED, "there is no run");
        return;
    }
    if (!replay.possible) {
        cplusc_run_step(replay.run, "0 true");
        require(trial, cplusc_run_finish(replay.run, NULL) == CPLUSC_FAILED,
                "a run without an initial state must fail");
    } else if (chance(world, 40)) {
        const Term *narrower =
            describe_state(world, world->states[random_state(world, replay.possible)], 50);
        say(&replay, format(world, "initially %s", text_of(world, narrower)), true);
        replay.possible &= states_where_always(world, narrower);
    }
    for (int line = 0; line < LINES && replay.possible && !trial->has_failed; line++) {
        naive_follow(&replay.norms, replay.possible, replay.time);
        replay.time += roll(world, 3);
        naive_pass(&replay.norms, replay.time);
        int kind = roll(world, 11);
        if (kind == 10)
            play_which(&replay);
        else if (kind < 6)
            play_event(&replay);
        else if (kind < 8)
            play_formula(&replay, chance(world, 60));
        else
            probe_state(&replay);
        compare_values(&replay);
    }
    json_decref(replay.last);
    cplusc_run_free(replay.run);
}

static void assert_norm_shares(void) {
    assert_share("forbidden act", 10);
    assert_share("unmet obligation", 10);
    assert_share("answer", 10);
}

void replays_agree(void **state) {
    (void)state;
    for_each_world(200, examine);
    assert_share("possible event", 40);
    assert_share("impossible event", 10);
    assert_share("one state", 20);
    assert_share("several states", 12);
    assert_share("correlated values", 1);
    assert_share("observation that narrows", 2);
    assert_share("uncertain breach", 3);
    assert_norm_shares();
}

void lifted_replays_agree(void **state) {
    (void)state;
    for_each_styled_world(STRATIFIED, 150, examine);
    assert_share("served", 60);
    assert_norm_shares();
    assert_share("possible event", 40);
    assert_share("impossible event", 10);
}
