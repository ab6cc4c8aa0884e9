// Writes many constants of one family as a few products, such as `may({ann,bob},{p1..p20})`.
#ifndef CPLUSC_REPORT_COMMON_GROUPING_H
#define CPLUSC_REPORT_COMMON_GROUPING_H

#include "front/signature.h"

// `constants`, an array of Ground, belong to one family. A handful are left as they are. The caller
// frees the list.
GPtrArray *group_constants(const Signature *signature, const GArray *constants);

#endif
