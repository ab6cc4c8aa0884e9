#include "run/norm.h"

#include "base/append.h"
#include "run/norm/conditions.h"
#include "run/timer.h"

// A norm with a deadline has two timers: one runs while the obligation is certain, the next while
// it is possible.
enum { TIMERS_PER_NORM = 2, TEXT_BLOCK = 1024 };

static const TimerNames saved_names = {"deadlines", "obligations", "deadline"};

// Finds the acts of a norm that lack the power, or the permission.
typedef struct {
    const Norm *norm;
    NormVerdict verdict;
    Finder *finder;
    Conjunction *clause;
} Judge;

typedef struct {
    const Norm *norm;
    Finder *acts;
    uint32_t first_timer;
} Deadline;

typedef struct {
    Bindings bindings;
    Truth truth;
} Finding;

struct Norms {
    Stepper *stepper;
    const Signature *signature;
    GArray *judges, *deadlines;
    Timers *timers;
    GArray *breaches;
    GStringChunk *texts; // of the breaches
    GString *text;
    GArray *findings; // scratch
};

const char *norm_verdict_name(NormVerdict verdict) {
    static const char *const names[] = {"void", "forbidden", "unmet"};
    g_assert(verdict < NORM_VERDICT_COUNT);
    return names[verdict];
}

// False after an error, as is the next.
static bool add_judge(Pool *pool, Norms *norms, const Norm *norm, NormVerdict verdict) {
    Stepper *stepper = norms->stepper;
    const Expr *clause = verdict == NORM_VOID ? norm->power : norm->permission;
    if (!clause)
        return true;
    const Expr *breach = expr_and(pool, norm->act, expr_not(pool, clause, clause->span));
    Finder *finder = stepper->finder_new(stepper, breach, norm->variables, 0);
    APPEND(norms->judges, Judge, norm, verdict, finder,
           conjunction_new(pool, stepper, clause, norm->variables));
    return finder != NULL;
}

static bool add_deadline(Pool *pool, Norms *norms, const Norm *norm, GPtrArray *timers) {
    if (!norm->within)
        return true;
    Finder *acts = norms->stepper->finder_new(norms->stepper, norm->act, norm->variables, 0);
    APPEND(norms->deadlines, Deadline, norm, acts, timers->len);
    FOR_INDEX (in_doubt, TIMERS_PER_NORM)
        list_add(timers, POOL_INIT(pool, Timer, norm->span, norm->term, norm->act->arguments[0],
                                   norm->obligation, norm->obliged, norm->within, in_doubt));
    return acts != NULL;
}

Norms *norms_new(Pool *pool, Stepper *stepper) {
    const Signature *signature = stepper->description->signature;
    Norms *norms = POOL_INIT(
        pool, Norms, .stepper = stepper, .signature = signature,
        .judges = pool_array(pool, sizeof(Judge)), .deadlines = pool_array(pool, sizeof(Deadline)),
        .breaches = pool_array(pool, sizeof(Breach)),
        .texts =
            pool_adopt(pool, g_string_chunk_new(TEXT_BLOCK), (GDestroyNotify)g_string_chunk_free),
        .text = pool_text(pool), .findings = pool_array(pool, sizeof(Finding)));
    GPtrArray *timers = pool_list(pool);
    FOR_EACH (const Norm, norm, signature->norms) {
        if (!add_judge(pool, norms, norm, NORM_VOID) ||
            !add_judge(pool, norms, norm, NORM_FORBIDDEN) ||
            !add_deadline(pool, norms, norm, timers))
            return NULL;
    }
    norms->timers = timers_new(pool, stepper, timers, saved_names);
    return norms->timers ? norms : NULL;
}

static const char *keep_text(const Norms *norms) {
    return g_string_chunk_insert_len(norms->texts, norms->text->str, (gssize)norms->text->len);
}

// Adds a breach, and leaves its text so far in `norms->text`. A variable that an obligation lacks
// is printed by its name.
static Breach *add_breach(Norms *norms, const Norm *norm, const Bindings *bindings,
                          NormVerdict verdict, bool is_uncertain) {
    const Signature *signature = norms->signature;
    Values *values = signature->reader.values;
    GString *text = g_string_truncate(norms->text, 0);
    Value arguments[MOST_ARGUMENTS];
    Ground action = norm->act->free & ~bindings->bound
                        ? (Ground){0}
                        : plain_constant(signature, norm->act->arguments[0], bindings, arguments);
    if (action.family)
        ground_print_atom(signature, action, plain_value(values, norm->act->arguments[1], bindings),
                          text);
    else
        expr_print(signature, norm->act, bindings, text);
    APPEND(norms->breaches, Breach, norm, verdict, is_uncertain,
           norm->agent->free & ~bindings->bound ? VALUE_UNDEFINED
                                                : plain_value(values, norm->agent, bindings),
           keep_text(norms), NULL);
    if (verdict == NORM_UNMET)
        g_string_prepend(text, "the obligation to ");
    append_text(append_text(text, is_uncertain ? " may be " : " is "), norm_verdict_name(verdict));
    return &AT(norms->breaches, Breach, norms->breaches->len - 1);
}

static void forget_breaches(Norms *norms) {
    if (norms->breaches->len > 0)
        g_string_chunk_clear(norms->texts);
    norms->breaches->len = 0;
}

static void add_finding(const Bindings *bindings, Truth truth, void *findings) {
    APPEND(findings, Finding, *bindings, truth);
}

typedef struct {
    const Values *values;
    const GPtrArray *variables;
} Order;

static int compare_findings(gconstpointer left, gconstpointer right, gpointer context) {
    const Order *order = context;
    Slots slots = first_slots(order->variables->len);
    return binding_key_compare(order->values, order->variables,
                               &(BindingKey){0, slots, ((const Finding *)left)->bindings.of},
                               &(BindingKey){0, slots, ((const Finding *)right)->bindings.of});
}

// The acts of the transition that the finder is for, in an order that does not depend on the
// stepper.
static const GArray *find_acts(const Norms *norms, const Norm *norm, Finder *finder) {
    norms->findings->len = 0;
    norms->stepper->find(norms->stepper, finder, NULL, add_finding, norms->findings);
    if (norms->findings->len > 1)
        g_array_sort_with_data(norms->findings, compare_findings,
                               &(Order){norms->signature->reader.values, norm->variables});
    return norms->findings;
}

static void judge_acts(Norms *norms, const Judge *judge, bool wants_reasons) {
    const GArray *acts = find_acts(norms, judge->norm, judge->finder);
    FOR_ELEMENT (const Finding, act, acts) {
        Breach *breach = add_breach(norms, judge->norm, &act->bindings, judge->verdict,
                                    act->truth == TRUTH_OPEN);
        if (wants_reasons || judge->verdict == NORM_FORBIDDEN)
            conjunction_explain(judge->clause, &act->bindings, norms->text);
        breach->text = keep_text(norms);
    }
}

// An obligation that outlasts its act has a new deadline. After an act that only may have occurred,
// it may still be unmet by the old one.
static void restart_deadlines(const Norms *norms, const Deadline *deadline, int64_t time,
                              int64_t line) {
    const GArray *acts = find_acts(norms, deadline->norm, deadline->acts);
    FOR_ELEMENT (const Finding, act, acts) {
        BindingKey key = {deadline->first_timer, first_slots(deadline->norm->obliged->len),
                          act->bindings.of};
        timers_restart(norms->timers, key, time, line);
        key.position++;
        if (act->truth == TRUTH_TRUE)
            timers_restart(norms->timers, key, time, line);
    }
}

const GArray *norms_preview(Norms *norms, bool wants_reasons) {
    forget_breaches(norms);
    FOR_ELEMENT (const Judge, judge, norms->judges)
        judge_acts(norms, judge, wants_reasons);
    return norms->breaches;
}

const GArray *norms_judge(Norms *norms, int64_t time, int64_t line, bool wants_reasons) {
    norms_preview(norms, wants_reasons);
    FOR_ELEMENT (const Deadline, deadline, norms->deadlines)
        restart_deadlines(norms, deadline, time, line);
    return norms->breaches;
}

bool norms_have_deadlines(const Norms *norms) {
    return norms->deadlines->len > 0;
}

void norms_follow(Norms *norms, int64_t time, int64_t line) {
    timers_follow(norms->timers, time, line);
}

int64_t norms_next_deadline(const Norms *norms) {
    return timers_next(norms->timers);
}

const GArray *norms_take_unmet(Norms *norms, int64_t *line) {
    forget_breaches(norms);
    int64_t time = timers_next(norms->timers);
    BindingKey key = timers_take(norms->timers, line);
    const Deadline *deadline = &AT(norms->deadlines, Deadline, key.position / TIMERS_PER_NORM);
    bool is_uncertain = key.position != deadline->first_timer;
    key.position = deadline->first_timer;
    if (is_uncertain && timers_have_expired(norms->timers, key, time))
        return norms->breaches;
    Bindings bindings = binding_key_spread(&key);
    Breach *breach = add_breach(norms, deadline->norm, &bindings, NORM_UNMET, is_uncertain);
    breach->text = keep_text(norms);
    return norms->breaches;
}

void norms_visit_values(const Norms *norms, ValueVisitor *visit, void *context) {
    timers_visit_values(norms->timers, visit, context);
}

void norms_save(const Norms *norms, json_t *saved) {
    if (norms_have_deadlines(norms))
        timers_save(norms->timers, saved);
}

// A run that was saved without deadlines gets them from the time at which it resumes.
const char *norms_restore(Norms *norms, Pool *pool, json_t *saved, int64_t time) {
    return json_object_get(saved, saved_names.rules)
               ? timers_restore(norms->timers, pool, saved, time)
               : NULL;
}
