// The action languages, as a table of differences. The grammar takes the forms of them all. It
// records which ones a file uses, so that a file in the wrong language gets a single error, which
// names the right one.
#ifndef CPLUSC_FRONT_SYNTAX_LANGUAGE_H
#define CPLUSC_FRONT_SYNTAX_LANGUAGE_H

#include "base/diagnostics.h"

// The forms that not every language has.
typedef enum {
    // Of C+, but not of BC.
    FEATURE_CAUSED,
    FEATURE_UNLESS,
    FEATURE_QUANTIFIER,
    FEATURE_CONTRIBUTION,
    FEATURE_ATTRIBUTE,
    // Of Cplus2ASP, in each of its languages.
    FEATURE_BAR,
    FEATURE_ARROW,
    FEATURE_AT_MOST,
    FEATURE_AT_LEAST,
    FEATURE_EQ,
    FEATURE_NEQ,
    FEATURE_SUPERSORT,
    FEATURE_SUBSORT_COMMA,
    FEATURE_WIDER_SORT,
    FEATURE_BARE_ABS,
    FEATURE_SETTING,
    FEATURE_STRONG,
    FEATURE_AFTER,
    // Of BC and BC+.
    FEATURE_TILDE,
    FEATURE_IFCONS,
    FEATURE_BARE_LAW,
    FEATURE_BARE_FACT,
    // Of BC+.
    FEATURE_BRACES,
    FEATURE_COUNT
} Feature;

typedef struct {
    const char *title;
    const char *ending; // of the files that are in it by default; or NULL
    uint32_t features;  // as bits
    // Cplus2ASP's reading of the forms that it shares with CCalc: the comma, `@<`, `==`, `rigid`,
    // `inertial c if G`, and `c=false` for an attribute.
    bool follows_cplus2asp;
    bool has_stable_models; // the `if` part of a law must be derived, and not merely true
    bool has_strong_noconcurrency;
    bool has_only_exogenous_actions;
} Language;

typedef enum { LANGUAGE_CCALC, LANGUAGE_CPLUS2ASP, LANGUAGE_BC, LANGUAGE_BC_PLUS } LanguageId;

// In the order of LanguageId, up to a NULL.
extern const char *const language_names[];

const Language *language_of(LanguageId id);

// The language that the ending of a file's name stands for; or NULL.
const Language *language_by_ending(const char *path);

// What one text is read as, and what it uses.
struct LanguageUse {
    const Language *language;
    bool is_spec_file;         // so `--language` applies to it
    Span first[FEATURE_COUNT]; // NO_SPAN if it is not used
    // Signs that tell BC from BC+, or either from C+. They are no error in any language.
    bool has_plain_action, has_exogenous, seems_to_have_bare_law;
    Span subsort_comma; // `a >> b, c`, which is blamed if a value is then outside its sort
    bool is_reported;
};

// CCalc's, for a place that is in no file.
const Language *language_at(Span span);

void language_note(LanguageUse *use, Feature feature, Span span);

// Reports the first noted form that the language lacks, once, and returns false if there is one.
// The text is from then on taken to be in the language that fits it best.
bool language_check(LanguageUse *use, Diagnostics *diagnostics);

// Both of those, for a form that is recognised after parsing.
bool language_require(Diagnostics *diagnostics, Feature feature, Span span);

#endif
