#include "base/spelling.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

// Twice the Damerau-Levenshtein distance (optimal string alignment), except that a change of case
// counts as half an edit.
static unsigned half_edits(const char *from, const char *to) {
    size_t rows = strlen(from);
    size_t columns = strlen(to);
    if (rows >= LONGEST_COMPARED || columns >= LONGEST_COMPARED)
        return G_MAXUINT;
    unsigned cost[LONGEST_COMPARED][LONGEST_COMPARED];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = 2 * (unsigned)(i + j);
                continue;
            }
            unsigned change = (unsigned)(from[i - 1] != to[j - 1]) +
                              (g_ascii_tolower(from[i - 1]) != g_ascii_tolower(to[j - 1]));
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 2, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 2);
        }
    }
    return cost[rows][columns];
}

const char *nearest_word(const char *word, const char *const *candidates) {
    const char *nearest = NULL;
    unsigned least = 2 * (((unsigned)strlen(word) + 1) / 3) + 2;
    for (; *candidates; candidates++) {
        unsigned distance = half_edits(word, *candidates);
        if (distance < least) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

char *spelling_hint(const char *word, const char *const *candidates) {
    const char *nearest = nearest_word(word, candidates);
    return nearest ? g_strdup_printf("did you mean '%s'?", nearest) : NULL;
}
