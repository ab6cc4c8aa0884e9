// The language server, with the settings of a spec.
#include "api/spec.h"
#include "lsp/server.h"

struct cplusc_lsp {
    Pool *pool;
    Server *server;
};

static Loader *new_loader(const Reader *reader, void *settings) {
    const cplusc_spec *spec = settings;
    FOR_INDEX (warning, WARNING_COUNT) {
        if (!diagnostics_want(&spec->diagnostics, warning))
            diagnostics_allow(reader->diagnostics, warning, NULL);
    }
    Loader *loader = spec_new_loader(spec, reader);
    // A `-D` need not be meant for every spec that is opened.
    loader->macros = macros_copy(reader->pool, loader->macros);
    return loader;
}

cplusc_lsp *cplusc_lsp_new(cplusc_spec *settings, cplusc_writer *write, void *context) {
    if (!settings)
        return NULL;
    Pool *pool = pool_new();
    spec_hold(settings, pool);
    return POOL_INIT(pool, cplusc_lsp, pool,
                     server_new(pool, (Reading){new_loader, settings, settings->limits, NULL},
                                (Output){write, context, NULL}));
}

bool cplusc_lsp_feed(cplusc_lsp *lsp, const char *bytes, size_t length) {
    return lsp && (bytes || length == 0) && server_feed(lsp->server, bytes, length);
}

bool cplusc_lsp_prepare(cplusc_lsp *lsp) {
    return lsp && server_prepare(lsp->server);
}

cplusc_status cplusc_lsp_finish(cplusc_lsp *lsp) {
    if (!lsp)
        return CPLUSC_BAD_INPUT;
    cplusc_status status = server_is_shut_down(lsp->server) ? CPLUSC_OK : CPLUSC_FAILED;
    pool_free(lsp->pool);
    return status;
}
