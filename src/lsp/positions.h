// Between byte offsets and LSP's positions, whose columns count UTF-16 code units.
#ifndef CPLUSC_LSP_POSITIONS_H
#define CPLUSC_LSP_POSITIONS_H

#include "report/common.h"

json_t *range_of(Span span);

// False if the JSON is no position. One beyond its line or the text stands for the end of that.
bool offset_of(const char *text, size_t length, const json_t *position, size_t *offset);

json_t *text_edit(Span span, const char *replacement);

#endif
