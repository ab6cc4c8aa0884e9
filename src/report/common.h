// What the reports share: the formats, and states, events and conflicts as text and as JSON.
#ifndef CPLUSC_REPORT_COMMON_H
#define CPLUSC_REPORT_COMMON_H

#include "query/result.h"
#include "run/why.h"

#include <jansson.h>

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
    FORMAT_NARRATIVE,
    FORMAT_ITF,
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

// `constants`, an array of Ground, belong to one family. A handful are left as they are. The caller
// frees the list.
GPtrArray *group_constants(const Signature *signature, const GArray *constants);

// Hands a reference to the pool, and returns it.
json_t *pool_json(Pool *pool, json_t *json);

// A string, in which bytes that are not UTF-8 are replaced.
json_t *json_of_text(const char *text);
json_t *json_of_value(const Values *values, Value value);

// A number, or a string if a double could not hold it.
json_t *json_of_count(const char *decimal);

json_t *json_of_state(const Description *description, const uint32_t *positions);
json_t *json_of_event(const Description *description, const uint32_t *positions);
json_t *json_of_conflict(const Conflict *conflict);

// An answer is an array of values, by the slots of `variables`.
json_t *json_of_answers(const Values *values, const GPtrArray *variables, const GPtrArray *answers);
void prose_answers(GString *out, const Values *values, const GPtrArray *variables,
                   const GPtrArray *answers, int indent);

// Appends `json` on one line, and releases it.
void json_append(GString *out, json_t *json);

// Lines for an array of FluentValues. As changes, Booleans are marked `+`, `-` or `?`; as a state,
// only what the display lists is named.
void prose_fluents(GString *out, const Description *description, const GArray *fluents,
                   bool as_changes, int indent);

// The actions among `positions`, separated by `separator`.
void prose_event(GString *out, const Description *description, const uint32_t *positions,
                 const char *separator);

// ` with X=1, Y=a`, for an array of NamedValue that is not empty.
void prose_bindings(GString *out, const Values *values, const GArray *bindings);
void prose_trace(GString *out, const Description *description, const Trace *trace, int indent);
void prose_conflict(GString *out, const Conflict *conflict, int indent);
void prose_reasons(GString *out, const GArray *reasons, int indent);

// `sub1`, or `{sub1,sub2}` if several values are possible.
void prose_values(GString *out, const Signature *signature, const FluentValues *fluent);

#endif
