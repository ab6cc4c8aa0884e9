#include "lsp/keywords.h"

#include "front/signature.h"

const char *const law_keywords[] = {"caused",
                                    "constraint",
                                    "always",
                                    "default",
                                    "exogenous",
                                    "inertial",
                                    "nonexecutable",
                                    "rigid",
                                    "never",
                                    "impossible",
                                    "possibly",
                                    "noconcurrency",
                                    "strong_noconcurrency",
                                    NULL};

const char *const infix_keywords[] = {
    "causes",     "may",        "cause", "if",     "iff", "after", "unless", "where",
    "increments", "decrements", "by",    "except", "of",  "mod",   "rem",    NULL};

const char *const formula_keywords[] = {"true", "false", "none",      "not", "count",   "sum",
                                        "abs",  "min",   "max",       "gcd", "minutes", "hours",
                                        "days", "acts",  "compliant", NULL};

const char *const temporal_keywords[] = {"AX", "EX", "AF",   "EF",      "AG", "EG",
                                         "AU", "EU", "then", "maxstep", NULL};

const char *const linear_keywords[] = {"X", "F", "G", "U", "R", "W", "Y", "O", "H", "S", NULL};

const char *const *clause_keywords(const char *directive) {
    enum { MOST_KEYS = 14 };
    static const struct {
        const char *directive, *keys[MOST_KEYS + 1];
    } clauses[] = {
        {"query", {"label", "maxstep", "expect", "from", "assuming", "find"}},
        {"property",
         {"label", "maxstep", "expect", "from", "assuming", "by", "invariant", "ctl", "ltl"}},
        {"monitor",
         {"label", "after", "always", "eventually", "never", "within", "every", "context",
          "expected", "broken_by", "on_violation", "on_broken", "period", "repeats"}},
        {"timer", {"fires", "while", "for"}},
        {"norm", {"act", "by", "power", "permission", "obligation", "within"}},
        {"log", {"time", "time_format", "separator", "columns"}},
    };
    FOR_INDEX (i, G_N_ELEMENTS(clauses)) {
        if (g_str_equal(directive, clauses[i].directive))
            return clauses[i].keys;
    }
    return NULL;
}

bool is_keyword(const char *word) {
    const char *const *lists[] = {law_keywords, infix_keywords, formula_keywords, temporal_keywords,
                                  (const char *const[]){"boolean", "step", "astep", "_", NULL}};
    bool found = false;
    FOR_INDEX (i, G_N_ELEMENTS(lists))
        found |= g_strv_contains(lists[i], word);
    FOR_INDEX (kind, KIND_COUNT)
        found |= g_str_equal(word, kind_name(kind));
    return found;
}
