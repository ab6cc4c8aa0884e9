// The other tests must, between them, have used every kind of syntax.
#include "census.h"
#include "coverage.h"
#include "support/testing.h"
#include "trial.h"

static Spellings used;

void note_spellings(const Spellings *spellings) {
    EACH (op, OPS) {
        EACH (i, MOST_SPELLINGS)
            used.has[op][i] |= spellings->has[op][i];
    }
}

void all_syntax_was_generated(void **state) {
    (void)state;
    if (!has_enough_seeds())
        skip();
    GString *missing = g_string_new(NULL);
    census_list_missing(missing);
    EACH (op, OPS) {
        EACH (i, spelling_count((Op)op)) {
            if (!used.has[op][i])
                g_string_append_printf(missing, " '%s'", notation_of((Op)op, i));
        }
    }
    if (missing->len > 0)
        print_error("never generated:%s\n", missing->str);
    size_t length = missing->len;
    g_string_free(missing, TRUE);
    assert_int_equal(length, 0);
}
