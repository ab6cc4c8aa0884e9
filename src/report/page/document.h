// The parts of the file, in their order: the opening, any texts and data, and the closing.
#ifndef CPLUSC_REPORT_PAGE_DOCUMENT_H
#define CPLUSC_REPORT_PAGE_DOCUMENT_H

#include "base/pool.h"

void page_open(GString *out, const char *title);

// What a reader sees where scripts may not run, as on some CI servers.
void page_append_fallback(GString *out, const char *text);

// The script finds the data by `name`.
void page_append_data(GString *out, const char *name, const char *json);

void page_close(GString *out);

#endif
