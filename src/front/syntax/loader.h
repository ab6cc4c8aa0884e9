// Reads files and their includes, expands macros, and sorts the statements by kind, so that
// declarations can come in any order.
#ifndef CPLUSC_FRONT_SYNTAX_LOADER_H
#define CPLUSC_FRONT_SYNTAX_LOADER_H

#include "front/syntax/macros.h"
#include "front/syntax/parse.h"

typedef enum { ROLE_SPEC, ROLE_QUERIES, ROLE_MONITORS } Role;

typedef enum {
    STATEMENT_SORTS,
    STATEMENT_OPEN,
    STATEMENT_OBJECTS,
    STATEMENT_VARIABLES,
    STATEMENT_CONSTANTS,
    STATEMENT_LAW,
    STATEMENT_INITIALLY,
    STATEMENT_FAIRNESS,
    STATEMENT_SHOW,
    STATEMENT_MAXSTEP,
    STATEMENT_QUESTION,
    STATEMENT_MONITOR,
    STATEMENT_TIMER,
    STATEMENT_NORM,
    STATEMENT_KNOWLEDGE,
    STATEMENT_LOG,
    STATEMENT_KINDS
} StatementKind;

typedef struct {
    const char *word; // the directive's; "mu" for a whole .mu file and "rule" for a .dr rule
    Term *term;
    Span span;
    Role role;
} Statement;

typedef struct {
    Reader reader;
    Macros *macros;
    GPtrArray *statements[STATEMENT_KINDS];
    GPtrArray *include_folders;
    GPtrArray *library_folders; // searched last; they hold the specs that come with cplusc
    GArray *allowances;         // each `:- allow` that names a file
    GHashTable *files_read;     // by device and inode
    GPtrArray *sources;         // of those files, in the order in which they were opened
    GHashTable *texts;          // by canonical path: GBytes to read in place of a file; or NULL
    bool is_for_editor;         // only regular files are read, and errors do not end the reading
    uint32_t monitors_seen;     // also grows when a file with monitors is named again
    uint32_t include_depth;
    const Language *chosen_language; // NULL: each file's follows from its name
    const Language *outer_language;  // of the file that is being read
    bool incomplete; // an error may have lost declarations, so names are not resolved
} Loader;

Loader *loader_new(const Reader *reader);

// A loader for further text. It starts with the macros and files of `loader`, and changes neither.
Loader *loader_fork(const Loader *loader, Pool *pool);

// Takes `NAME=VALUE`.
void loader_override_macro(Loader *loader, const char *assignment);

void loader_read_file(Loader *loader, const char *path, Role role);
void loader_read_text(Loader *loader, const char *name, const char *text, size_t length, Role role);

// Once all is read: switches off the warnings that `:- allow` names for single files.
void loader_apply_allowances(const Loader *loader);
// Reports a spec that declares its constants only as iCCalc does. Returns whether it is one.
bool loader_refuse_iccalc(const Loader *loader);
// Whether this file was read, under any name.
bool loader_has_read(const Loader *loader, const char *path);

// NULL after an error.
GString *read_whole_file(const Reader *reader, const char *path, Span named_at);

// The value of maxAdditive, or -1 if it has none.
int64_t loader_additive_bound(Loader *loader);

#endif
