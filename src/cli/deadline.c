// The time limits of --timeout and --timeout-each.
#include "cli/cli.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

// A signal handler has no other way to be given data.
static const char *volatile final_output;

static void on_deadline(G_GNUC_UNUSED int signal_number) {
    static const char message[] = "cplusc: error: " TIME_IS_UP "\n";
    if (final_output)
        write_fully(STDOUT_FILENO, final_output, strlen(final_output));
    write_fully(STDERR_FILENO, message, sizeof message - 1);
    _exit(CPLUSC_UNDECIDED);
}

void alarm_in(gint64 microseconds) {
    setitimer(ITIMER_REAL,
              &(struct itimerval){
                  .it_value = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC}},
              NULL);
}

void deadline_enforce(gint64 deadline, const char *output) {
    if (!deadline)
        return;
    final_output = output;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_deadline}, NULL);
    alarm_in(MAX(deadline - g_get_monotonic_time(), 1));
}

void deadline_lift(void) {
    alarm_in(0);
}

int deadline_remaining(gint64 deadline) {
    return deadline ? (int)CLAMP((deadline - g_get_monotonic_time() + 999) / 1000, 0, G_MAXINT)
                    : -1;
}
