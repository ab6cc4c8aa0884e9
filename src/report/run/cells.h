// The cells of a CSV report.
#ifndef CPLUSC_REPORT_RUN_CELLS_H
#define CPLUSC_REPORT_RUN_CELLS_H

#include "base/pool.h"

// Makes a cell of what `out` has from `start` on, and appends a comma.
void end_cell(GString *out, size_t start);

static inline void append_cell(GString *out, const char *text) {
    size_t start = out->len;
    end_cell(g_string_append(out, text), start);
}

#endif
