// What the functions of cplusc.h share.
#ifndef CPLUSC_API_SPEC_H
#define CPLUSC_API_SPEC_H

#include "base/cancel.h"
#include "cplusc.h"
#include "report/check.h"
#include "report/run.h"

typedef struct {
    cplusc_role role;
    const char *name;
    const char *text; // NULL: read the file
    size_t length;
} Input;

typedef enum { STAGE_NEW, STAGE_PARSED, STAGE_LOADED, STAGE_GROUND, STAGE_COMPLETE } Progress;

typedef enum { STEPPER_AUTO, STEPPER_GROUND, STEPPER_LIFTED } StepperKind;

// A call of a function of cplusc.h, while it lasts.
typedef struct {
    cplusc_spec *spec; // NULL if it is part of another call
    Cancellation cancellation;
    Cancellation *outer; // of the call whose writer made this one
} Call;

struct cplusc_spec {
    Pool *pool;
    unsigned references; // the caller, and each run or report
    Diagnostics diagnostics;
    Output output; // of the diagnostics
    bool colour;
    Limits limits;
    bool has_work_limit; // it was set, so a query gets no lower one
    cplusc_progress *on_progress;
    void *progress_context;
    GPtrArray *inputs, *definitions, *shown, *include_folders, *library_folders;
    Format format;     // FORMAT_COUNT: each command's own default
    bool checks_norms; // their standard properties replace the spec's own questions
    bool ignores_initially;
    bool is_prompt, keeps_going, is_complete, has_summary, is_strict;
    const Language *language; // NULL: by the names of the files
    Only only;
    StepperKind stepper;
    uint32_t log_format; // a LogFormat plus one; 0: by the name

    gint64 time_limit; // of a call, in microseconds; 0: none
    atomic_bool is_cancelled;
    Call *call;
    Model *prepared; // by cplusc_prepare, with a pool of its own; or NULL

    Progress progress;
    GHashTable *texts; // the files that a cancelled parse had read, as a pipe cannot be read twice
    cplusc_status status; // of the stages so far
    Loader *loader;
    const Description *description;
    Model model;
    unsigned warnings; // from loading and grounding
    GArray *stages;
    uint32_t added_questions; // the last so many of the description's
    GPtrArray *question_pools;

    const Description *lifted; // as read for the lifted stepper; NULL until a run asks for it
    bool owes_diagnostics;     // that reading was silent, and had some
    StepperChoice choice;      // for the last run
};

// The rest of the scope is under the spec's time limit and cancel flag. The spec may be NULL.
#define BEGIN_CALL(spec, keeps_state)                                                              \
    __attribute__((cleanup(call_end))) Call call = {0};                                            \
    call_begin(&call, spec, keeps_state)
void call_begin(Call *call, cplusc_spec *spec, bool keeps_state);
void call_end(Call *call);
// Whether the call was cancelled, so that all it has found or reported since is worthless.
bool call_is_abandoned(const cplusc_spec *spec);

// Keeps the spec alive until `pool` is freed.
void spec_hold(cplusc_spec *spec, Pool *pool);

// Whether neither the spec nor a string from the caller is NULL; reports a NULL string.
void spec_drop_prepared(cplusc_spec *spec);

bool spec_given(cplusc_spec *spec, const char *string, const char *what);

// Carries out the stages up to `progress`, once. One that is cancelled is undone. The spec may be
// NULL, here and in spec_format.
cplusc_status spec_advance(cplusc_spec *spec, Progress progress);

// A loader with the spec's settings, which has read no file yet.
Loader *spec_new_loader(const cplusc_spec *spec, const Reader *reader);
// NULL after an error, or if the call is cancelled.
const Description *spec_read_description(cplusc_spec *spec, bool is_lifted);
// NULL after an error.
Stepper *spec_new_stepper(cplusc_spec *spec, Pool *pool);

// The status for the errors since the last diagnostics_restart; undecided if the call is abandoned.
cplusc_status spec_error_status(const cplusc_spec *spec);

// Gives the format that was set, or the command's default. Reports one that `command` lacks.
bool spec_format(cplusc_spec *spec, const char *command, Format *format);

// A copy of the model for one piece of work. The gates added to its circuit are removed when `pool`
// is freed, so that no later answer depends on them.
Model *spec_borrow_model(Pool *pool, const cplusc_spec *spec);
// The same, under the assumption of `question`, which may be NULL. NULL after an error.
Model *spec_model_for(Pool *pool, const cplusc_spec *spec, const Question *question);

// NULL after an error.
const Question *spec_question(cplusc_spec *spec, size_t query);

void spec_record_stage(cplusc_spec *spec, const char *name, gint64 started);

static inline void write_text(cplusc_writer *write, void *context, GString *text) {
    if (write && text->len > 0)
        write(text->str, text->len, context);
    g_string_truncate(text, 0);
}

#endif
