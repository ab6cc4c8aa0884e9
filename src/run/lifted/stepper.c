// Starting and stepping on the lifted stepper.
#include "run/lifted.h"

#include "run/lifted/lifted.h"

static void assume(Stepper *interface, const Condition *condition) {
    list_add(((LiftedStepper *)interface)->assumptions, condition);
}

static void retract(Stepper *interface) {
    g_ptr_array_set_size(((LiftedStepper *)interface)->assumptions, 0);
}

static Outcome start(Stepper *interface) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    if (stepper->is_at_spec_start && stepper->assumptions->len == 0)
        return OUTCOME_FOUND;
    lifted_settle(stepper);
    stepper->start = initial_state_find(stepper->step.program, stepper->assumptions);
    stepper->is_at_spec_start =
        stepper->start.outcome == OUTCOME_FOUND && stepper->assumptions->len == 0;
    if (stepper->start.outcome == OUTCOME_FOUND)
        database_settle(stepper->database, VERSION_AFTER);
    if (stepper->start.outcome == OUTCOME_UNKNOWN)
        interface->obstacle = pool_printf(stepper->pool, "%s; %s", stepper->start.obstacle.what,
                                          stepper->start.obstacle.remedy);
    return stepper->start.outcome;
}

static const char *undecided_words(const LiftedStepper *stepper) {
    const Failure *failure = &stepper->step.failure;
    GString *text = g_string_truncate(stepper->obstacle_text, 0);
    if (failure->is_choice) {
        ground_print(stepper->database->signature, failure->about,
                     g_string_append(text, "this event leaves "));
        return g_string_append(text, " open; give it a value")->str;
    }
    Span place = span_as_typed(stepper->database->fault_span);
    g_string_append(text, fault_words(failure->error));
    if (place.source)
        g_string_append_printf(text, ", at %s:%" G_GUINT64_FORMAT, place.source->name,
                               span_position(place).line);
    return text->str;
}

static StepOutcome try_event(Stepper *interface, const GArray *actions) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    lifted_settle(stepper);
    StepOutcome outcome = step_try(&stepper->step, actions);
    if (outcome == STEP_UNDECIDED)
        interface->obstacle = undecided_words(stepper);
    return outcome;
}

static void add_occurrences(GArray *occurrences, uint32_t *room, const Table *table) {
    for (const Entry *entry = table->touched; entry; entry = entry->next_touched) {
        if (entry->value[VERSION_AFTER] != table->base)
            REFILL(occurrences, room, Fact, entry_constant(table, entry),
                   entry->value[VERSION_AFTER], true);
    }
}

// Where a table has no entry, `initially` is read. So an entry that agrees with that can go.
static void drop_initial_value(const LiftedStepper *stepper, Table *table, Entry *entry) {
    Value value = entry->value[VERSION_AFTER];
    entry_set(table, entry, VERSION_AFTER, table->base);
    if (predicate_value(stepper->schema, predicate_of(stepper->schema, table->family),
                        entry_arguments(table, entry)) != value)
        entry_set(table, entry, VERSION_AFTER, value);
}

static void note_origins(const LiftedStepper *stepper, Table *table, const Origin *cause) {
    bool reads_initial = predicate_of(stepper->schema, table->family)->reads_initial;
    table->has_event_texts |= cause->event != NULL;
    for (Entry *entry = table->touched; entry; entry = entry->next_touched) {
        if (reads_initial)
            drop_initial_value(stepper, table, entry);
        if (entry->value[VERSION_AFTER] == entry->value[VERSION_BEFORE])
            continue;
        origin_set(&entry->origin, cause);
        entry->origin.law = entry->is_caused ? entry->cause->literal->law : NULL;
        entry->is_kept |= table->keeps_origins;
    }
}

static void commit(Stepper *interface, const Origin *cause) {
    LiftedStepper *stepper = (LiftedStepper *)interface;
    Database *database = stepper->database;
    database->versions[VERSION_CURRENT] = VERSION_AFTER;
    stepper->is_at_spec_start = false;
    uint32_t room = stepper->occurrences->len;
    stepper->occurrences->len = 0;
    for (Table *table = database->touched; table; table = table->next_touched) {
        if (table->is_action)
            add_occurrences(stepper->occurrences, &room, table);
        else
            note_origins(stepper, table, cause);
    }
    if (stepper->occurrences->len > 1)
        g_array_sort_with_data(stepper->occurrences, compare_grounds,
                               (Signature *)database->signature);
    interface->has_nothing_to_find = true;
    if (stepper->followed_finders->len > 0)
        finders_follow(stepper);
    if (stepper->watched_queries->len > 0)
        tests_follow(stepper);
}

static const GArray *shown(Stepper *interface, bool only_changes) {
    View *view = ((LiftedStepper *)interface)->view;
    return only_changes ? lifted_view_changes(view) : lifted_view_state(view);
}

static void visit_values(const Stepper *interface, ValueVisitor *visit, void *context) {
    const LiftedStepper *stepper = (const LiftedStepper *)interface;
    database_visit_values(stepper->database, visit, context);
    finders_visit_values(stepper, visit, context);
}

// An initial state that the spec leaves open may yet be fixed by a narrative.
static void try_start(LiftedStepper *stepper) {
    Schema *schema = stepper->schema;
    Outcome outcome = start(&stepper->interface);
    if (outcome == OUTCOME_UNKNOWN && stepper->start.is_spec_fault)
        schema->obstacle = stepper->start.obstacle;
    else if (outcome == OUTCOME_UNKNOWN && !schema->drawback.what)
        schema->drawback = stepper->start.obstacle;
    else if (outcome == OUTCOME_NONE)
        obstacle_note(&schema->drawback, task_span(stepper->start.violated),
                      "this leaves no initial state", NULL);
}

Stepper *lifted_stepper_new(Pool *pool, const Description *description, Obstacle *obstacle,
                            Obstacle *drawback) {
    Program *program = program_new(pool, description);
    Schema *schema = program->schema;
    LiftedStepper *stepper = POOL_NEW(pool, LiftedStepper);
    *stepper = (LiftedStepper){.interface = {.description = description,
                                             .assume = assume,
                                             .retract = retract,
                                             .start = start,
                                             .try_event = try_event,
                                             .commit = commit,
                                             .shown = shown,
                                             .visit_values = visit_values},
                               .pool = pool,
                               .schema = schema,
                               .database = schema->database,
                               .step = step_new(program),
                               .assumptions = pool_list(pool),
                               .obstacle_text = pool_text(pool),
                               .occurrences = pool_array(pool, sizeof(Fact)),
                               .view = lifted_view_new(schema),
                               .queries = pool_table(pool, NULL, NULL),
                               .watched_queries = pool_list(pool),
                               .followed_finders = pool_list(pool)};
    stepper->interface.occurrences = stepper->occurrences;
    schema->database->has_failed = &stepper->interface.has_failed;
    lifted_add_formulas(&stepper->interface);
    lifted_add_finders(&stepper->interface);
    lifted_add_explanations(&stepper->interface);
    lifted_add_saving(&stepper->interface);
    if (!schema->obstacle.what)
        try_start(stepper);
    *obstacle = schema->obstacle;
    *drawback = schema->drawback;
    return obstacle->what ? NULL : &stepper->interface;
}
