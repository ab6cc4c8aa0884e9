// Tells a title from a mistyped statement. Both are lines that are not understood, but only a
// title may be passed over when a heading follows.
#ifndef CPLUSC_RUN_NARRATIVE_TITLE_H
#define CPLUSC_RUN_NARRATIVE_TITLE_H

#include "front/signature.h"

// Ended by NULL.
extern const char *const statement_keywords[];

// The keyword that the first word of `text` is or is near to, or NULL.
const char *mistyped_keyword(const char *text);

bool is_title(const Signature *signature, const char *line, bool stamped);

#endif
