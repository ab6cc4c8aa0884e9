// `cplusc lint`: warns of modelling mistakes.
#include "cli/cli.h"

cplusc_status command_lint(Invocation *invocation) {
    static const char clean[] = "nothing to report\n";
    cplusc_status status = cplusc_lint(invocation->spec);
    if (status == CPLUSC_OK)
        write_output(clean, sizeof clean - 1, invocation);
    return status;
}
