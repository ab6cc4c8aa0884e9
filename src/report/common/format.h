// The output formats, and what the reports share.
#ifndef CPLUSC_REPORT_COMMON_FORMAT_H
#define CPLUSC_REPORT_COMMON_FORMAT_H

#include "query/result.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JUNIT,
    FORMAT_CSV,
    FORMAT_HTML,
    FORMAT_DOT,
    FORMAT_DIMACS,
    FORMAT_AIGER,
    FORMAT_SMV,
    FORMAT_COUNT
} Format;

// Appends `text` so that XML and HTML read it as text, in an element or an attribute.
void append_markup(GString *out, const char *text);

// Appends the opening tag of a JUnit test case.
void junit_open_case(GString *out, const char *name, const char *file);

// Appends `file:line`.
void append_place(GString *out, Span span);

// Whether the action with this value belongs in a printed event.
static inline bool action_is_listed(const Description *description, uint32_t constant,
                                    uint32_t position, bool for_people) {
    const Signature *signature = description->signature;
    const Family *family = constant_at(signature, constant)->family;
    return kind_is_action(family->kind) && position != constant_null(signature, constant) &&
           (description->display.shown[constant] || (!for_people && !family->is_label));
}

#endif
