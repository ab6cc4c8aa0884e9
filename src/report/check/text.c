// Results as text for people.
#include "report/check.h"

// Says which lengths and states the verdict covers, so that a bounded "holds" is not taken for a
// proof.
static void append_scope(GString *out, const Result *result) {
    const Question *question = result->question;
    if (question->claims_solution)
        g_string_append(out, " in some reachable state");
    else if (question->kind == QUESTION_INVARIANT || question->executes)
        g_string_append(out, " for every reachable state");
    else if (question->kind == QUESTION_TEMPORAL)
        g_string_append(out, question->some_initial_state ? " from an initial state"
                                                          : " from every initial state");
    else if (result->longest == UNBOUNDED && result->shortest == 0)
        g_string_append(out, " at any length");
    else if (result->longest == UNBOUNDED)
        g_string_append_printf(out, " at any length from %u on", result->shortest);
    else if (result->shortest == result->longest && result->longest > 0)
        g_string_append_printf(out, " at length %u", result->longest);
    else if (result->shortest == 0)
        g_string_append_printf(out, " up to length %u", result->longest);
    else
        g_string_append_printf(out, " from length %u up to length %u", result->shortest,
                               result->longest);
    if (question->kind == QUESTION_BOUNDED)
        g_string_append(out, question->from_initial ? ", from the initial states"
                                                    : ", from every state");
}

static void append_expectation(GString *out, const Description *description, const Result *result) {
    static const char *const wanted[] = {[EXPECT_SOLUTION] = "a solution",
                                         [EXPECT_NO_SOLUTION] = "no solution",
                                         [EXPECT_FAILURE] = "it to fail",
                                         [EXPECT_VACUITY] = "it to be vacuous"};
    const Question *question = result->question;
    if (question->expectation == EXPECT_NOTHING || question->claims_solution ||
        result->verdict == VERDICT_UNKNOWN)
        return;
    if (result->ok)
        g_string_append(out, ", as expected");
    else if (question->expectation == EXPECT_COUNT)
        g_string_append_printf(out, ", but expected %" G_GINT64_FORMAT, question->expected_count);
    else
        g_string_append_printf(out, ", but expected %s", wanted[question->expectation]);
    if (result->ok || !question->expected_failures)
        return;
    FOR_INDEX (i, question->expected_failures->len) {
        g_string_append(out, i ? ", " : " for exactly ");
        value_print(description->signature->reader.values,
                    AT(question->expected_failures, Value, i), out);
    }
}

// A verdict about stand-ins says nothing of a larger population, so it gives their numbers.
static void append_population(GString *out, const Signature *signature) {
    const char *joint = "with";
    FOR_EACH (const Sort, sort, signature->sorts) {
        if (!sort->stand_ins)
            continue;
        g_string_append_printf(out, " %s %u of ", joint, sort->stand_ins);
        name_print(sort->name, out);
        joint = "and";
    }
}

void check_text_verdict(GString *out, const Description *description, const Result *result) {
    if (result->verdict == VERDICT_SOLUTION && result->answers) {
        g_string_append_printf(out, "%s answer%s", result->count,
                               result->answers->len == 1 ? "" : "s");
    } else if (result->verdict == VERDICT_SOLUTION) {
        bool one = g_str_equal(result->count, "1");
        if (one && !result->count_is_total)
            g_string_append(out, "solution");
        else
            g_string_append_printf(out, "%s solution%s", result->count, one ? "" : "s");
        g_string_append_printf(out, " of length %u", result->length);
    } else {
        g_string_append(out, result->verdict == VERDICT_NO_SOLUTION
                                 ? "no solution"
                                 : verdict_name(result->verdict));
    }
    append_population(out, description->signature);
    if (result->verdict == VERDICT_HOLDS || result->verdict == VERDICT_NO_SOLUTION ||
        (result->verdict == VERDICT_SOLUTION && result->answers))
        append_scope(g_string_append(out, description->signature->open_sort ? "," : ""), result);
    if (result->question->assumption && result->verdict != VERDICT_UNKNOWN)
        g_string_append(out, ", under its assumption");
    append_expectation(out, description, result);
}

static const Sort *largest_sort(const Signature *signature) {
    const Sort *largest = NULL;
    FOR_EACH (const Sort, sort, signature->sorts) {
        if (sort->span.source && sort_size(sort) > (largest ? sort_size(largest) : 2))
            largest = sort;
    }
    return largest;
}

static void append_advice(GString *out, const Description *description, const Result *result) {
    const Question *question = result->question;
    const Sort *largest = largest_sort(description->signature);
    g_string_append_printf(
        out, "      to try: %s",
        question->kind == QUESTION_INVARIANT  ? "a stronger invariant, nearer to being inductive"
        : question->kind == QUESTION_TEMPORAL ? "'assuming', to leave out acts that cannot matter"
                                              : "a shorter path, or more conditions on it");
    if (largest) {
        name_print(largest->name, g_string_append(out, "; or fewer objects ("));
        g_string_append_printf(out, " has %u)", sort_size(largest));
    }
    g_string_append_c(out, '\n');
}

static void append_strengthening(GString *out, const Strengthening *strengthening) {
    g_string_append(out, strengthening->lemmas->len > 0
                             ? "      it is inductive together with these, which also hold in "
                               "every reachable state:\n"
                             : "      it is inductive as it stands\n");
    FOR_EACH (const char, lemma, strengthening->lemmas)
        g_string_append_printf(out, "        %s\n", lemma);
    FOR_EACH (const char, variables, strengthening->variables)
        g_string_append_printf(out, "      %s\n", variables);
}

static void append_headline(GString *out, const Description *description, const Result *result) {
    const char *mark = result->ok ? "ok" : result_is_undecided(result) ? "??" : "FAIL";
    g_string_append_printf(out, "%-4s  %s: ", mark, result->question->label);
    check_text_verdict(out, description, result);
    g_string_append_c(out, '\n');
    if (result->verdict == VERDICT_UNKNOWN && result->cleared > 0)
        g_string_append_printf(out, "      there is no %s up to length %u\n",
                               question_is_property(result->question) ? "counterexample"
                                                                      : "solution",
                               result->cleared - 1);
    if (result->remark)
        g_string_append_printf(out, "      %s\n", result->remark);
    else if (result->verdict == VERDICT_VACUOUS && !result->conflict)
        g_string_append_printf(out, "      %s; --why shows the reason\n",
                               result->question->kind == QUESTION_BOUNDED
                                   ? "no path meets its premises"
                                   : "there is no initial state");
    if (result->verdict == VERDICT_UNKNOWN && result->remark)
        append_advice(out, description, result);
    if (result->strengthening)
        append_strengthening(out, result->strengthening);
}

static void append_table(GString *out, const Result *result) {
    enum { LINE_WIDTH = 96 };
    g_string_append(out, "      by");
    FOR_EACH (const Variable, variable, result->question->by)
        g_string_append_printf(out, "%s%s", variable == result->question->by->pdata[0] ? " " : ",",
                               variable->name);
    int width = 0;
    FOR_VALUE (Row, row, result->rows)
        width = MAX(width, (int)strlen(row.values));
    uint32_t columns = MAX(1, LINE_WIDTH / (uint32_t)(width + 12));
    FOR_INDEX (i, result->rows->len) {
        Row row = AT(result->rows, Row, i);
        bool ends_line = (i + 1) % columns == 0 || i + 1 == result->rows->len;
        g_string_append_printf(out, "%s%-*s %-*s", i % columns ? "   " : "\n        ", width,
                               row.values, ends_line ? 0 : 7, verdict_name(row.verdict));
    }
    g_string_append_c(out, '\n');
}

void check_text_entry(GString *out, const Description *description, const Result *result) {
    append_headline(out, description, result);
    if (result->rows->len > 0)
        append_table(out, result);
    if (result->answers && result->answers->len > 0) {
        if (result->verdict == VERDICT_UNKNOWN)
            g_string_append(out, "      there may be more answers than these\n");
        prose_answers(out, description->signature->reader.values, result->question->find->variables,
                      result->answers, 8);
    }
    FOR_INDEX (i, result->traces->len) {
        if (result->verdict == VERDICT_SOLUTION && result->traces->len > 1)
            g_string_append_printf(out, "      solution %u\n", i + 1);
        if (result->verdict != VERDICT_SOLUTION) {
            g_string_append(out, result->verdict == VERDICT_HOLDS ? "      witness"
                                                                  : "      counterexample");
            prose_bindings(out, description->signature->reader.values, result->bindings);
            g_string_append_c(out, '\n');
        }
        prose_trace(out, description, result->traces->pdata[i], 8);
    }
    if (result->conflict)
        prose_conflict(out, result->conflict, 6);
}

void check_text_closing(GString *out, Tally tally) {
    g_assert(tally.unexpected + tally.undecided <= tally.total);
    g_string_append_printf(out, "\n%u checked: %u ok", tally.total,
                           tally.total - tally.unexpected - tally.undecided);
    if (tally.unexpected)
        g_string_append_printf(out, ", %u not as expected", tally.unexpected);
    if (tally.undecided)
        g_string_append_printf(out, ", %u undecided", tally.undecided);
    g_string_append_c(out, '\n');
}
