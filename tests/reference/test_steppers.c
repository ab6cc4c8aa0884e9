// On descriptions too large for the reference, the lifted stepper must print what the ground one
// does: for the same spec, and for an open spec whose closed twin declares the narrative's objects.
#include "norms.h"
#include "trial.h"

enum { LINES = 60, BITS = 4 };

static const char closed_bits[] = ":- objects 2..3 :: bit.\n";
static const char open_bits[] = ":- open bit.\n";

typedef struct {
    cplusc_spec *spec;
    cplusc_run *run;
    GString *output;
    bool is_open;
} Side;

static Side start(Trial *trial, const char *stepper, const char *declaration, GString *output) {
    const World *world = trial->world;
    const char *const settings[][2] = {{"show", "all"}, {"format", "json"}, {"stepper", stepper}};
    cplusc_spec *spec = cplusc_spec_new();
    cplusc_spec_on_diagnostic(spec, collect, trial->diagnostics);
    EACH (i, G_N_ELEMENTS(settings))
        require(trial, cplusc_spec_set(spec, settings[i][0], settings[i][1]) == CPLUSC_OK,
                "cannot set %s", settings[i][0]);
    const char *text =
        format(trial->world, "%s%s:- allow outside-sort.\n", world->text->str, declaration);
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.cp", text, strlen(text));
    if (world->knowledge->len > 0)
        cplusc_spec_add_text(spec, CPLUSC_SPEC, "random.kb", world->knowledge->str,
                             world->knowledge->len);
    return (Side){spec, cplusc_run_new(spec, "events", collect, output), output,
                  declaration == open_bits};
}

static const Term *any_bit(World *world) {
    return literal(world, roll(world, BITS));
}

static const char *random_action(World *world) {
    const Family *family =
        random_family(world, (Scope){.kinds = chance(world, 95) ? KIND(EXOGENOUS) : DEEDS}, NULL);
    const Term *first = any_bit(world);
    const Term *subject = constant(world, family, first, any_bit(world));
    const char *text =
        text_of(world, join(world, OP_ATOM, subject,
                            is_boolean(family) ? literal(world, YES) : any_bit(world)));
    EACH_FAMILY (attribute, world) {
        if (attribute->action == family)
            text =
                format(world, "%s, %s", text,
                       text_of(world, join(world, OP_ATOM, constant(world, attribute, first, NULL),
                                           any_bit(world))));
    }
    return text;
}

static const char *random_event(World *world) {
    const char *event = chance(world, 5) ? "true" : random_action(world);
    while (chance(world, 20))
        event = format(world, "%s, %s", event, random_action(world));
    return event;
}

static cplusc_status step(Side side, const char *line) {
    g_string_truncate(side.output, 0);
    return cplusc_run_step(side.run, line);
}

// A few formulas lack their guards. An object that nothing has named then matters, and the run
// must say so. That object is a name, so it may also be arithmetic that fails.
static bool is_about_unnamed(const char *diagnostics) {
    return strstr(diagnostics, "that nothing has named") || strstr(diagnostics, "[unlisted]") ||
           strstr(diagnostics, "expected an integer here");
}

// The reasons for a failure may be worded differently, so then only the status counts.
static cplusc_status compare_line(Trial *trial, Side ground, Side lifted, const char *line) {
    g_string_append_printf(trial->question, "%s\n", line);
    g_string_truncate(trial->diagnostics, 0);
    cplusc_status expected = step(ground, line);
    cplusc_status status = step(lifted, line);
    bool is_event = !strstr(line, "expect");
    if (lifted.is_open && is_about_unnamed(trial->diagnostics->str)) {
        trial->is_over = is_event;
        return status;
    }
    require(trial,
            status == expected &&
                (status != CPLUSC_OK || g_string_equal(ground.output, lifted.output)),
            "the last line has the status %d, but on the ground stepper %d and the output\n%s",
            status, expected, ground.output->str);
    return status;
}

// Few impossible events are performed, as the ground stepper takes long to explain one.
static void compare_event(Trial *trial, Side ground, Side lifted, int time) {
    World *world = trial->world;
    const char *event = random_event(world);
    bool is_impossible =
        compare_line(trial, ground, lifted,
                     format(world, "%d expect nonexecutable %s", time, event)) == CPLUSC_OK;
    tally("impossible event", is_impossible);
    if (is_impossible && chance(world, 90))
        return;
    compare_line(trial, ground, lifted, format(world, "%d %s", time, event));
    const char *changes = is_impossible ? NULL : strstr(lifted.output->str, "\"changed\"");
    tally("change", changes && !strstr(changes, "{}"));
    tally("change for a bit that no law names",
          changes && (strstr(changes, "2)") || strstr(changes, "3)")));
}

static void compare_formula(Trial *trial, Side ground, Side lifted, int time) {
    World *world = trial->world;
    const char *formula = text_of(world, random_formula(world, (Scope){.kinds = STATE}, 2));
    tally("true formula", compare_line(trial, ground, lifted,
                                       format(world, "%d expect %s", time, formula)) == CPLUSC_OK);
}

static void compare_runs(Trial *trial, bool is_open) {
    g_autoptr(GString) expected = g_string_new(NULL);
    add_norms(trial->world, !is_open);
    Side ground = start(trial, "ground", closed_bits, expected);
    Side lifted = start(trial, "lifted", is_open ? open_bits : closed_bits, trial->output);
    bool is_served = require(trial, ground.run != NULL, "there is no ground run") && lifted.run;
    if (is_served) {
        cplusc_status status = step(ground, "0 expect true");
        is_served = step(lifted, "0 expect true") != CPLUSC_BAD_INPUT;
        // The opening state of an open run lists only the declared objects.
        require(trial,
                !is_served || is_open || status != CPLUSC_OK ||
                    g_string_equal(expected, trial->output),
                "the ground stepper starts with\n%s", expected->str);
        is_served &= status == CPLUSC_OK;
    }

    for (int line = 0; is_served && line < LINES && !trial->has_failed && !trial->is_over; line++)
        (chance(trial->world, 15) ? compare_formula : compare_event)(trial, ground, lifted,
                                                                     1 + line / 2);
    tally("whole run compared", is_served && !trial->is_over);
    cplusc_run_free(ground.run);
    cplusc_run_free(lifted.run);
    cplusc_spec_free(ground.spec);
    cplusc_spec_free(lifted.spec);
}

static void compare_closed(Trial *trial) {
    compare_runs(trial, false);
}

static void compare_open(Trial *trial) {
    compare_runs(trial, true);
}

static void assert_shares(void) {
    assert_share("whole run compared", 40);
    assert_share("impossible event", 5);
    assert_share("change", 20);
    assert_share("change for a bit that no law names", 10);
    assert_share("true formula", 20);
}

void steppers_agree(void **state) {
    (void)state;
    for_each_styled_world(LARGE, 150, compare_closed);
    assert_shares();
}

void open_runs_agree(void **state) {
    (void)state;
    for_each_styled_world(GUARDED, 150, compare_open);
    assert_shares();
}
