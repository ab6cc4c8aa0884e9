#include "census.h"

#include "api/spec.h"

// A member that is added to the product stops the build here until it has a name, and then fails
// the test until it is generated.
#pragma GCC diagnostic error "-Wswitch"
#define NAMED(member)                                                                              \
    case member:                                                                                   \
        return #member

// Gives NULL after the last member.
typedef const char *Namer(int member);

static const char *name_expr_kind(int member) {
    switch ((ExprKind)member) {
        NAMED(EXPR_VALUE);
        NAMED(EXPR_VARIABLE);
        NAMED(EXPR_MAXSTEP);
        NAMED(EXPR_ANY);
        NAMED(EXPR_OBJECT);
        NAMED(EXPR_CONSTANT);
        NAMED(EXPR_INDIRECT);
        NAMED(EXPR_ARITHMETIC);
        NAMED(EXPR_COUNT);
        NAMED(EXPR_ATOM);
        NAMED(EXPR_COMPARISON);
        NAMED(EXPR_DEFINED);
        NAMED(EXPR_NOT);
        NAMED(EXPR_AND);
        NAMED(EXPR_IFF);
        NAMED(EXPR_EXISTS);
        NAMED(EXPR_TEMPORAL);
    }
    return NULL;
}

static const char *name_temporal(int member) {
    switch ((Temporal)member) {
        NAMED(TEMPORAL_AX);
        NAMED(TEMPORAL_EX);
        NAMED(TEMPORAL_AF);
        NAMED(TEMPORAL_EF);
        NAMED(TEMPORAL_AG);
        NAMED(TEMPORAL_EG);
        NAMED(TEMPORAL_AU);
        NAMED(TEMPORAL_EU);
        NAMED(TEMPORAL_DIAM);
        NAMED(TEMPORAL_BOX);
        NAMED(TEMPORAL_AVOIDS);
        NAMED(TEMPORAL_PERFORMS);
        NAMED(TEMPORAL_REFERENCE);
        NAMED(TEMPORAL_NEXT);
        NAMED(TEMPORAL_FINALLY);
        NAMED(TEMPORAL_GLOBALLY);
        NAMED(TEMPORAL_UNTIL);
        NAMED(TEMPORAL_RELEASE);
        NAMED(TEMPORAL_WEAK_UNTIL);
        NAMED(TEMPORAL_YESTERDAY);
        NAMED(TEMPORAL_ONCE);
        NAMED(TEMPORAL_HISTORICALLY);
        NAMED(TEMPORAL_SINCE);
    }
    return NULL;
}

static const char *name_arithmetic(int member) {
    switch ((Arithmetic)member) {
        NAMED(ARITHMETIC_ADD);
        NAMED(ARITHMETIC_SUBTRACT);
        NAMED(ARITHMETIC_MULTIPLY);
        NAMED(ARITHMETIC_DIVIDE);
        NAMED(ARITHMETIC_MIN);
        NAMED(ARITHMETIC_MAX);
        NAMED(ARITHMETIC_NEGATE);
        NAMED(ARITHMETIC_ABS);
        NAMED(ARITHMETIC_QUOTIENT);
        NAMED(ARITHMETIC_MOD);
        NAMED(ARITHMETIC_REM);
        NAMED(ARITHMETIC_GCD);
    }
    return NULL;
}

static const char *name_relation(int member) {
    switch ((RelationKind)member) {
        NAMED(RELATION_EQUAL);
        NAMED(RELATION_LESS);
        NAMED(RELATION_AT_MOST);
        NAMED(RELATION_BEFORE);
        NAMED(RELATION_NOT_AFTER);
    }
    return NULL;
}

static const char *name_steps(int member) {
    switch ((Steps)member) {
        NAMED(STEPS_NONE);
        NAMED(STEPS_OF_STATES);
        NAMED(STEPS_OF_ACTIONS);
    }
    return NULL;
}

static const char *name_law_form(int member) {
    switch ((LawForm)member) {
        NAMED(LAW_CAUSAL);
        NAMED(LAW_CONTRIBUTION);
        NAMED(LAW_NOCONCURRENCY);
        NAMED(LAW_DECLARED);
        NAMED(LAW_KNOWLEDGE);
    case LAW_FOUNDEDNESS: // no description has it, only ground rules
        break;
    }
    return NULL;
}

static const char *name_timing(int member) {
    switch ((Timing)member) {
        NAMED(TIMING_STATIC);
        NAMED(TIMING_ACTION);
        NAMED(TIMING_DYNAMIC);
    }
    return NULL;
}

static const char *name_question_kind(int member) {
    switch ((QuestionKind)member) {
        NAMED(QUESTION_QUERY);
        NAMED(QUESTION_UNSOLVABLE);
        NAMED(QUESTION_BOUNDED);
        NAMED(QUESTION_INVARIANT);
        NAMED(QUESTION_TEMPORAL);
    }
    return NULL;
}

static const char *name_expectation(int member) {
    switch ((Expectation)member) {
        NAMED(EXPECT_NOTHING);
        NAMED(EXPECT_SOLUTION);
        NAMED(EXPECT_NO_SOLUTION);
        NAMED(EXPECT_COUNT);
        NAMED(EXPECT_FAILURE);
        NAMED(EXPECT_VACUITY);
    }
    return NULL;
}

static const char *name_kind(int member) {
    return member < KIND_COUNT ? kind_name((Kind)member) : NULL;
}

static struct {
    Namer *name;
    uint64_t seen;
} enumerations[] = {{name_expr_kind, 0}, {name_temporal, 0},      {name_arithmetic, 0},
                    {name_relation, 0},  {name_steps, 0},         {name_law_form, 0},
                    {name_timing, 0},    {name_question_kind, 0}, {name_expectation, 0},
                    {name_kind, 0}};

static void note(Namer *name, unsigned member) {
    FOR_INDEX(i, G_N_ELEMENTS(enumerations))
    enumerations[i].seen |= enumerations[i].name == name ? UINT64_C(1) << member : 0;
}

// Equations refer to each other, so `visited` holds those that have been entered.
static void note_expr(const Expr *expr, GHashTable *visited) {
    if (!expr)
        return;
    note(name_expr_kind, expr->kind);
    if (expr->kind == EXPR_TEMPORAL)
        note(name_temporal, expr->temporal);
    if (expr->kind == EXPR_ARITHMETIC)
        note(name_arithmetic, expr->operation);
    if (expr->kind == EXPR_COMPARISON)
        note(name_relation, expr->comparison->relation);
    if (expr->kind == EXPR_VARIABLE)
        note(name_steps, expr->variable->sort->steps);
    if (expr->kind == EXPR_CONSTANT)
        note(name_kind, expr->family->kind);
    if (expr->equation && g_hash_table_add(visited, (void *)expr->equation))
        note_expr(expr->equation->body, visited);
    note_expr(expr->stamp, visited);
    FOR_INDEX(i, expr->count)
    note_expr(expr->arguments[i], visited);
}

static void note_conditions(const GPtrArray *conditions, GHashTable *visited) {
    FOR_EACH(const Condition, condition, conditions)
    note_expr(condition->formula, visited);
}

void census_add(const cplusc_spec *spec) {
    const Description *description = spec->description;
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    FOR_EACH(const Law, law, description->laws) {
        note(name_law_form, law->form);
        note(name_timing, law->timing);
        note_expr(law->head, visited);
        note_expr(law->body, visited);
        note_expr(law->amount, visited);
        FOR_INDEX(i, law->exceptions ? law->exceptions->len : 0)
        note_expr(law->exceptions->pdata[i], visited);
    }
    note_conditions(description->initially, visited);
    FOR_EACH(const FairnessDirective, fairness, description->fairness) {
        note_expr(fairness->premise, visited);
        note_expr(fairness->response, visited);
    }
    FOR_EACH(const Question, question, description->questions) {
        note(name_question_kind, question->kind);
        note(name_expectation, question->expectation);
        note_conditions(question->conditions, visited);
        note_expr(question->claim, visited);
    }
}

void census_list_missing(GString *out) {
    FOR_INDEX(i, G_N_ELEMENTS(enumerations)) {
        for (int member = 0; enumerations[i].name(member); member++) {
            if (!(enumerations[i].seen >> member & 1))
                g_string_append_printf(out, " %s", enumerations[i].name(member));
        }
    }
}
