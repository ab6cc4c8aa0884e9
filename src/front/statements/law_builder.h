// Builds one basic law, `caused F if G after H`, from its head and its parts. A law of BC or BC+
// has the same parts; the constants of G are marked as having to be derived, and those of `ifcons
// K` are not.
#ifndef CPLUSC_FRONT_STATEMENTS_LAW_BUILDER_H
#define CPLUSC_FRONT_STATEMENTS_LAW_BUILDER_H

#include "front/statements/law.h"
#include "front/statements/law_parts.h"

typedef struct {
    Resolver resolver;
    LawParts parts;
    Law law;
    GPtrArray *body;
    GPtrArray *laws;
    unsigned head_reads;
    const Language *language;
    bool reads_bounds; // of a head in braces, for the constraint that they hold
    bool is_default;
    bool has_bounds;
} LawBuilder;

enum { EARLIER, LATER };

// Sets the step of each constant that the head causes, and reports those of a `forbidden` kind.
// Returns their kinds as READS_ flags. Constants nested in arguments or values are not touched.
unsigned builder_stamp_head(LawBuilder *builder, const Expr *head, const Expr *stamp,
                            unsigned forbidden, const char *reason);

const Expr *builder_step(LawBuilder *builder, int64_t number);
void builder_set_head(LawBuilder *builder, const Expr *head);
void builder_read_head(LawBuilder *builder, const Term *term);

// Classifies the law by its head, and checks the head against the definition of that class.
void builder_set_timing(LawBuilder *builder, bool has_earlier_state);

const Expr *builder_read_part(LawBuilder *builder, const Term *term, int64_t when);
void builder_add_part(LawBuilder *builder, const Term *term, int64_t when);
int64_t builder_head_step(const LawBuilder *builder);
void builder_add_if(LawBuilder *builder);
void builder_add_if_and_after(LawBuilder *builder);
void builder_refuse_after(LawBuilder *builder);

// For the forms to which only Cplus2ASP gives an `after` part.
void builder_add_optional_after(LawBuilder *builder);

void builder_add_action(LawBuilder *builder, const Term *term);

// Reads the parts that a form of law has of its own.
typedef void FormReader(LawBuilder *builder, const Term *operand);

// Adds the law to `laws`, unless it has an error.
void build_law(Signature *signature, const Statement *statement, GPtrArray *laws, FormReader *form,
               const Term *operand);

#endif
