// `cplusc graph`: draws or counts the transition system.
#include "cli/cli.h"

cplusc_status command_graph(Invocation *invocation) {
    return cplusc_graph(invocation->spec, write_output, invocation);
}
