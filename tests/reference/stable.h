// A small random description in BC+, with positive loops, and its paths of length 0 and 1 by the
// definition of a stable model.
#ifndef REFERENCE_STABLE_H
#define REFERENCE_STABLE_H

#include <glib.h>
#include <stdbool.h>

// The constants are the fluents, then the actions. An atom is a bit of a word: see atom_bit.
enum { STABLE_FLUENTS = 5, STABLE_CONSTANTS = 7, MOST_STABLE_RULES = 96 };

typedef enum { F_TRUE, F_ATOM, F_BELOW, F_NOT, F_AND, F_OR, F_IMPLIES, F_AT_LEAST } Connective;

// F_BELOW is `c < value`. F_AT_LEAST counts the true ones among the Boolean `constant` and the
// next.
typedef struct Formula {
    Connective connective;
    int constant, value, step;
    const struct Formula *left, *right;
} Formula;

typedef struct {
    int constant, value; // of the head; the constant -1 is `false`
    bool is_choice;
    int step; // of the head
    bool is_static;
    const Formula *body;
} StableRule;

typedef struct {
    GRand *random;
    GPtrArray *memory;
    GString *text;
    bool is_simple[STABLE_FLUENTS];
    StableRule rules[MOST_STABLE_RULES];
    int rule_count;
    bool has_implication;
} Program;

extern const char *const stable_names[STABLE_CONSTANTS];
int stable_size(int constant);

Program *stable_new(guint32 seed);
void stable_free(Program *program);

// Adds to `paths` each one of this length, as a digit for each constant and step. With
// `only_supported`, these are the models of the completion.
void stable_paths(const Program *program, int length, bool only_supported, GHashTable *paths);

// The same question for clingo, whose atoms are h(CONSTANT,VALUE,STEP). The caller frees the text.
char *stable_in_asp(const Program *program, int length);

#endif
