// `cplusc lsp`: serves an editor on standard input and output.
#include "cli/cli.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { INPUT_BLOCK = 1 << 16, QUIET_MILLISECONDS = 300 };

static void await_input(cplusc_lsp *lsp) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    for (int patience = QUIET_MILLISECONDS; poll(&input, 1, patience) == 0;)
        patience = cplusc_lsp_prepare(lsp) ? 0 : -1;
}

cplusc_status command_lsp(Invocation *invocation) {
    cplusc_lsp *lsp = cplusc_lsp_new(invocation->spec, write_output, invocation);
    cplusc_status status = CPLUSC_OK;
    char block[INPUT_BLOCK];
    for (bool goes_on = true; goes_on && !invocation->output_error;) {
        await_input(lsp);
        ssize_t length = read(STDIN_FILENO, block, sizeof block);
        if (length < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (length < 0)
            status = complain("cannot read from the editor: %s", g_strerror(errno));
        goes_on = length > 0 && cplusc_lsp_feed(lsp, block, (size_t)length);
    }
    return cplusc_worse(status, cplusc_lsp_finish(lsp));
}
