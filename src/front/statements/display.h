// Which constants results show: `:- show`, `:- hide` and `--show`.
#ifndef CPLUSC_FRONT_STATEMENTS_DISPLAY_H
#define CPLUSC_FRONT_STATEMENTS_DISPLAY_H

#include "front/signature.h"

typedef struct {
    bool *shown;  // by constant: JSON gives its value
    bool *listed; // by atom: a state printed as text names it when it holds
} Display;

// `overrides` are the texts of `--show`; any replaces what the files say.
Display read_display(Signature *signature, Loader *loader, const GPtrArray *overrides);

#endif
