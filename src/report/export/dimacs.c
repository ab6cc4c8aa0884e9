// DIMACS CNF: the bounded model checking formula for all the lengths of a question.
#include "report/export.h"

// Comment lines `c LITERAL STEP:ATOM`, for every atom that the solver has a literal for.
static void append_names(GString *out, Task *task, Encoder *encoder, uint32_t length) {
    const Signature *signature = task->system->theory->signature;
    FOR_INDEX (step, length + 1) {
        FOR_INDEX (atom, atom_count(signature)) {
            uint32_t constant = atom_owner(signature, atom);
            bool is_false_boolean = constant_is_boolean(signature, constant) &&
                                    atom == constant_at(signature, constant)->first_atom;
            bool wanted = system_variable_of(task->system, atom) != NO_INDEX ||
                          task->system->theory->description->display.shown[constant];
            if (is_false_boolean || !wanted ||
                (step == length && kind_is_action(constant_kind(signature, constant))))
                continue;
            Lit lit = shift(task->shifter, task->system->meaning[atom], step);
            if (lit_is_constant(lit))
                continue;
            g_string_append_printf(out, "c %d %u:", sat_dimacs(encode(encoder, lit)), step);
            atom_print(signature, atom, out);
            g_string_append_c(out, '\n');
        }
    }
}

static void append_clauses(GString *out, const Sat *sat) {
    uint32_t variables = 0;
    uint32_t clauses = 0;
    const GArray *numbers = sat_recorded(sat, &variables);
    FOR_VALUE (int, number, numbers)
        clauses += number == 0;
    g_string_append_printf(out, "p cnf %u %u\n", variables, clauses);
    FOR_VALUE (int, number, numbers)
        g_string_append_printf(out, "%d%c", number, number ? ' ' : '\n');
}

bool export_dimacs(GString *out, Task *task, const Question *question) {
    Paths paths = paths_between(task, LIT_TRUE, LIT_TRUE, 1, 1);
    if (question && !export_paths(task, question, "DIMACS", &paths))
        return false;
    if (question && paths.longest > task->limits->of[LIMIT_LENGTH]) {
        report_error(
            task->diagnostics, question->span,
            "DIMACS needs a bound on the length; expected a finite maxstep, or --format aiger");
        return false;
    }
    // A step is required only if the path has not ended before it.
    Unrolling *unrolling = unrolling_new(task->pool, task->system, SOLVER_RECORDER);
    Encoder *encoder = unrolling->encoder;
    Lit continues = LIT_TRUE;
    FOR_INDEX (length, paths.longest + 1) {
        Lit condition = length >= paths.shortest ? paths_condition(&paths, length) : LIT_FALSE;
        if (condition == NO_LIT || !grounder_spend(task->grounder, 0))
            return false;
        if (length == paths.longest) {
            encoder_require(encoder, continues, condition);
            break;
        }
        if (condition != LIT_FALSE) {
            Lit further = sat_variable(encoder->sat);
            SAT_CLAUSE(encoder->sat, lit_not(continues), encode(encoder, condition), further);
            continues = further;
        }
        unrolling_extend_if(unrolling, continues);
    }
    append_names(out, task, encoder, paths.longest);
    append_clauses(out, encoder->sat);
    return true;
}
