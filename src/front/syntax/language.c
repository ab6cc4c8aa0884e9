// BC is defined by Lee, Lifschitz and Yang, "Action language BC" (2013), and BC+ by Babb and Lee,
// "Action language BC+" (2015).
#include "front/syntax/language.h"

// The features from `first` up to, but without, `end`.
#define FEATURES(first, end) ((1U << (end)) - (1U << (first)))

const char *const language_names[] = {"ccalc", "cplus2asp", "bc", "bc+", NULL};

static const Language languages[] = {
    [LANGUAGE_CCALC] = {"CCalc's C+", ".cp", FEATURES(FEATURE_CAUSED, FEATURE_BAR)},
    [LANGUAGE_CPLUS2ASP] = {"Cplus2ASP's C+", NULL, FEATURES(FEATURE_CAUSED, FEATURE_TILDE),
                            .follows_cplus2asp = true},
    [LANGUAGE_BC] = {"BC", ".bc", FEATURES(FEATURE_BAR, FEATURE_BRACES), .follows_cplus2asp = true,
                     .has_stable_models = true, .has_strong_noconcurrency = true,
                     .has_only_exogenous_actions = true},
    [LANGUAGE_BC_PLUS] = {"BC+", ".bc+", FEATURES(FEATURE_CAUSED, FEATURE_COUNT),
                          .follows_cplus2asp = true, .has_stable_models = true,
                          .has_strong_noconcurrency = true},
};

// What a language that lacks the form says of it.
static const char *const complaints[FEATURE_COUNT] = {
    [FEATURE_CAUSED] = "BC has no 'caused'",
    [FEATURE_UNLESS] = "BC has no 'unless'",
    [FEATURE_QUANTIFIER] = "a law of BC has no quantifiers",
    [FEATURE_CONTRIBUTION] = "BC has no additive constants",
    [FEATURE_ATTRIBUTE] = "BC has no attributes",
    [FEATURE_BAR] = "expected '++' for \"or\"",
    [FEATURE_ARROW] = "expected '->>' for \"implies\"",
    [FEATURE_AT_MOST] = "expected '=<' for \"at most\"",
    [FEATURE_AT_LEAST] = "expected '>=' for \"at least\", or '->>' for \"implies\"",
    [FEATURE_EQ] = "expected '=' for \"equal\"",
    [FEATURE_NEQ] = "expected '\\=' for \"not equal\"",
    [FEATURE_SUPERSORT] = "expected 'sort >> subsort'",
    [FEATURE_SUBSORT_COMMA] = "this comma leaves a value outside its sort; expected 'a >> (b; c)'",
    [FEATURE_WIDER_SORT] = "expected a sort, a range such as 0..9, or SORT+none",
    [FEATURE_BARE_ABS] = "expected brackets, with no space before them, as in 'abs(N)'",
    [FEATURE_SETTING] = "expected '::' in place of '='",
    [FEATURE_STRONG] = "expected 'strong_noconcurrency'",
    [FEATURE_AFTER] = "this form of law has no 'after' part; expected its conditions after 'if'",
    [FEATURE_TILDE] = "expected '-' for \"not\"",
    [FEATURE_IFCONS] = "C+ has no 'ifcons' or 'assuming' in a law; expected 'if'",
    [FEATURE_BARE_LAW] = "expected 'caused' before this",
    [FEATURE_BARE_FACT] = ("a bare fact is about rigid constants or sdFluents; expected 'caused' "
                           "before it, or ':- initially'"),
    [FEATURE_BRACES] = "only BC+ has braces; expected 'default F' or 'exogenous c'",
};

const Language *language_of(LanguageId id) {
    g_assert(id < G_N_ELEMENTS(languages));
    return &languages[id];
}

const Language *language_by_ending(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    FOR_INDEX (id, G_N_ELEMENTS(languages)) {
        if (languages[id].ending && g_str_has_suffix(lower, languages[id].ending))
            return &languages[id];
    }
    return NULL;
}

const Language *language_at(Span span) {
    return span.source && span.source->language_use ? span.source->language_use->language
                                                    : &languages[LANGUAGE_CCALC];
}

void language_note(LanguageUse *use, Feature feature, Span span) {
    if (!use->first[feature].source)
        use->first[feature] = span;
}

// The earliest use of a form that `language` lacks; FEATURE_COUNT if there is none.
static Feature first_lacking(const LanguageUse *use, const Language *language) {
    Feature first = FEATURE_COUNT;
    FOR_INDEX (feature, FEATURE_COUNT) {
        if (use->first[feature].source && !(language->features >> feature & 1) &&
            (first == FEATURE_COUNT || use->first[feature].start < use->first[first].start))
            first = feature;
    }
    return first;
}

static bool fits(const LanguageUse *use, LanguageId id) {
    return first_lacking(use, &languages[id]) == FEATURE_COUNT &&
           (languages[id].has_stable_models || !use->seems_to_have_bare_law);
}

// A file without `caused` may still be in C+, but more likely is not.
static LanguageId likeliest(const LanguageUse *use) {
    if (use->first[FEATURE_CAUSED].source && fits(use, LANGUAGE_CPLUS2ASP))
        return fits(use, LANGUAGE_CCALC) ? LANGUAGE_CCALC : LANGUAGE_CPLUS2ASP;
    return fits(use, LANGUAGE_BC) && use->has_plain_action && !use->has_exogenous
               ? LANGUAGE_BC
               : LANGUAGE_BC_PLUS;
}

bool language_check(LanguageUse *use, Diagnostics *diagnostics) {
    Feature lacking = first_lacking(use, use->language);
    if (lacking == FEATURE_COUNT)
        return true;
    LanguageId id = likeliest(use);
    g_autofree char *hint = g_strdup_printf(
        "if this file is in %s, give '--language %s'%s", languages[id].title, language_names[id],
        languages[id].has_stable_models && fits(use, LANGUAGE_CPLUS2ASP)
            ? ", and if in Cplus2ASP's C+, '--language cplus2asp'"
            : "");
    if (!use->is_reported)
        report_error_with_hint(diagnostics, use->first[lacking], use->is_spec_file ? hint : NULL,
                               "%s", complaints[lacking]);
    use->is_reported = true;
    use->language = &languages[id];
    return false;
}

bool language_require(Diagnostics *diagnostics, Feature feature, Span span) {
    if (language_at(span)->features >> feature & 1)
        return true;
    LanguageUse unkept = {.language = language_at(span)};
    LanguageUse *use =
        span.source && span.source->language_use ? span.source->language_use : &unkept;
    // A description may be read twice, the first time silently, so an error must not be lost.
    LanguageUse trial = *use;
    trial.is_reported = use->is_reported && diagnostics->errors > 0;
    language_note(&trial, feature, span);
    language_check(&trial, diagnostics);
    use->is_reported = true;
    return false;
}
