// Which constants results show: `:- show`, `:- hide` and `--show`.
#ifndef CPLUSC_FRONT_STATEMENTS_DISPLAY_H
#define CPLUSC_FRONT_STATEMENTS_DISPLAY_H

#include "front/signature.h"

typedef struct {
    const Signature *signature;
    GArray **items; // by family: the items that bear on it, in order
    bool *shown;    // by numbered constant: display_shows
    bool is_chosen; // by `:- show` or `--show`
    bool *listed;   // by atom: display_lists
} Display;

// `overrides` are the texts of `--show`; any replaces what the files say.
Display read_display(Signature *signature, Loader *loader, const GPtrArray *overrides);

// Whether JSON gives the constant's value.
bool display_shows(const Display *display, Ground constant);
// Whether a state printed as text names the atom when it holds.
bool display_lists(const Display *display, Ground constant, Value value);
// False only if no constant of the family is shown.
bool display_may_show(const Display *display, const Family *family);
// True only if every constant of the family is shown.
bool display_shows_all(const Display *display, const Family *family);

#endif
