// Reports the warnings of a result as diagnostics.
#include "report/check.h"

void report_result_warnings(Diagnostics *diagnostics, const Description *description,
                            const Result *result) {
    FOR_EACH (const ResultWarning, warning, result->warnings) {
        report_warning(diagnostics, warning->name, warning->span, "%s", warning->message);
        if (warning->path) {
            g_autoptr(GString) path = g_string_new(NULL);
            prose_trace(path, description, warning->path, 4);
            report_detail(diagnostics, path->str);
        }
        FOR_VALUE (Diagnostic, note, warning->notes)
            report_note(diagnostics, note.span, "%s", note.message);
    }
}
