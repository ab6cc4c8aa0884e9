// Built against an installed prefix: proves a property and steps a run, through cplusc.h alone.
#include <cplusc.h>
#include <stdio.h>
#include <string.h>

static const char description[] =
    ":- include 'resource-sharing/agents.cp'.\n"
    ":- objects ann :: agent.\n"
    ":- constants offend(agent) :: exogenousAction.\n"
    "caused standing(Ag)=subject.\n"
    "noconcurrency.\n"
    "offend(Ag) causes sanctioned(Ag).\n"
    ":- property label :: punished; 0: offend(Ag); then 1: sanctioned(Ag).\n";

// The library has a function of this name inside. Linking fails if it shows.
const char *pool_new(void);
const char *pool_new(void) {
    return cplusc_version();
}

// Without a folder as its argument, the library must find the shipped specs itself.
int main(int argc, char **argv) {
    cplusc_spec *spec = cplusc_spec_new();
    if (argc > 1)
        cplusc_spec_set(spec, "include", argv[1]);
    cplusc_spec_add_text(spec, CPLUSC_SPEC, "client.cp", description, strlen(description));
    cplusc_result *result = cplusc_check(spec, 0);
    cplusc_run *run = cplusc_run_new(spec, "events", NULL, NULL);
    if (!result || !run || cplusc_run_step(run, "1 offend(ann)") != CPLUSC_OK)
        return 1;
    printf("%s %s %s\n", pool_new(), cplusc_result_verdict(result),
           cplusc_run_value(run, "sanctioned(ann)"));
    cplusc_run_free(run);
    cplusc_result_free(result);
    cplusc_spec_free(spec);
    return 0;
}
