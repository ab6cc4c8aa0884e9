// Checks each query in a process of its own, so that queries can run in parallel, can be stopped at
// the deadline, and do not affect each other.
#define _DEFAULT_SOURCE // NOLINT: for MAP_ANONYMOUS
#include "cli/cli.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A worker writes its diagnostics, a zero byte and its result. It exits with FIRST_STATUS plus the
// status, which tells an answer from a crash.
enum { FIRST_STATUS = 40, BLOCK = 1 << 16 };
enum { REDRAW_MILLISECONDS = 500 };

typedef struct {
    size_t query;
    pid_t process;
    int pipe;          // -1 unless it is running
    GString *received; // until it is reported
    int wait_status;
    gint64 started, ended;
    // Shared with the process, and so left by one that is killed. It has found no path shorter.
    atomic_size_t *cleared;
} Worker;

typedef struct {
    Invocation *invocation;
    cplusc_report *report;
    Worker *workers;
    atomic_size_t *cleared; // by worker
    guint count, started, reported, running;
    bool shows_progress, timed_out;
    bool prepares; // until that has once run out of time
    cplusc_status status;
} Scheduler;

static void send_to_parent(const char *text, size_t length, void *pipe) {
    write_fully(*(int *)pipe, text, length);
}

static void note_progress(size_t length, void *cleared) {
    *(atomic_size_t *)cleared = length + 1;
}

// SIGALRM ends a worker whose own time is up.
static G_GNUC_NORETURN void run_worker(const Invocation *invocation, const Worker *worker,
                                       int pipe) {
    cplusc_spec *spec = invocation->spec;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    alarm_in(invocation->time_each);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    cplusc_spec_on_diagnostic(spec, send_to_parent, &pipe);
    cplusc_spec_on_progress(spec, note_progress, worker->cleared);
    cplusc_result *result = cplusc_check(spec, worker->query);
    alarm_in(0);
    const char *text = cplusc_result_text(result);
    int failure = write_fully(pipe, "", 1) | write_fully(pipe, text, strlen(text));
    int status = FIRST_STATUS + (int)cplusc_result_status(result);
    cplusc_result_free(result);
    exit(failure ? EXIT_FAILURE : status);
}

// Does here, once, what the workers would each do. A worker reports if time runs out.
static void prepare(Scheduler *scheduler, const size_t *queries) {
    const Invocation *invocation = scheduler->invocation;
    gint64 limit =
        invocation->deadline ? invocation->deadline - g_get_monotonic_time() : G_MAXINT64;
    limit = MIN(limit, invocation->time_each ? invocation->time_each : G_MAXINT64);
    if (!scheduler->prepares || limit <= 0)
        return;
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    cplusc_spec_set(invocation->spec, "timeout",
                    g_ascii_dtostr(seconds, sizeof seconds, (double)limit / G_USEC_PER_SEC));
    cplusc_spec_on_diagnostic(invocation->spec, NULL, NULL);
    scheduler->prepares = cplusc_prepare(invocation->spec, queries,
                                         scheduler->count - scheduler->started) == CPLUSC_OK;
    cplusc_spec_on_diagnostic(invocation->spec, write_diagnostic, NULL);
    cplusc_spec_set(invocation->spec, "timeout", "none");
}

static void start(Scheduler *scheduler, const size_t *queries) {
    g_assert(scheduler->started < scheduler->count);
    size_t query = queries[0];
    gint64 started = g_get_monotonic_time();
    prepare(scheduler, queries);
    Worker *worker = &scheduler->workers[scheduler->started++];
    int ends[2];
    *worker = (Worker){.query = query,
                       .pipe = -1,
                       .received = g_string_new(NULL),
                       .cleared = &scheduler->cleared[scheduler->started - 1]};
    worker->started = worker->ended = started;
    if (scheduler->timed_out || pipe(ends) != 0)
        return;
    worker->process = fork();
    if (worker->process == 0)
        run_worker(scheduler->invocation, worker, ends[1]);
    close(ends[1]);
    if (worker->process < 0)
        close(ends[0]);
    else
        worker->pipe = ends[0];
    scheduler->running += worker->process > 0;
}

static void reap(Scheduler *scheduler, Worker *worker) {
    g_assert(worker->pipe >= 0 && scheduler->running > 0);
    close(worker->pipe);
    worker->pipe = -1;
    waitpid(worker->process, &worker->wait_status, 0);
    worker->ended = g_get_monotonic_time();
    scheduler->running--;
}

static void show_progress(const Scheduler *scheduler, bool visible) {
    if (!scheduler->shows_progress)
        return;
    g_autoptr(GString) line = g_string_new("\r\033[K");
    const Worker *worker = &scheduler->workers[scheduler->reported];
    size_t cleared = scheduler->cleared[scheduler->reported];
    if (visible)
        g_string_append_printf(line, "[%u/%u] checking %.32s, %d s", scheduler->reported + 1,
                               scheduler->count,
                               cplusc_query_label(scheduler->invocation->spec, worker->query),
                               (int)((g_get_monotonic_time() - worker->started) / G_USEC_PER_SEC));
    if (visible && cleared > 0)
        g_string_append_printf(line, ", past length %zu", cleared - 1);
    write_diagnostic(line->str, line->len, NULL);
}

static char *why_unanswered(const Scheduler *scheduler, const Worker *worker) {
    if (worker->process <= 0)
        return g_strdup(scheduler->timed_out ? TIME_IS_UP
                                             : "no process could be started to check it");
    if (WIFSIGNALED(worker->wait_status) && WTERMSIG(worker->wait_status) == SIGALRM)
        return g_strdup("its time limit was reached; --timeout-each raises it");
    if (WIFSIGNALED(worker->wait_status))
        return g_strdup_printf(
            "the process that checked it ended early (%s), perhaps for lack of memory",
            g_strsignal(WTERMSIG(worker->wait_status)));
    return g_strdup_printf("the process that checked it ended early, with status %d",
                           WEXITSTATUS(worker->wait_status));
}

static cplusc_result *give_up(const Invocation *invocation, const Worker *worker,
                              const char *reason) {
    size_t cleared = *worker->cleared;
    return cleared > 0 ? cplusc_give_up_after(invocation->spec, worker->query, reason, cleared - 1)
                       : cplusc_give_up(invocation->spec, worker->query, reason);
}

static void report_next(Scheduler *scheduler) {
    g_assert(scheduler->reported < scheduler->started);
    Invocation *invocation = scheduler->invocation;
    const Worker *worker = &scheduler->workers[scheduler->reported++];
    g_autoptr(GString) received = worker->received;
    const char *diagnostics = received->str;
    int code = worker->process > 0 && WIFEXITED(worker->wait_status)
                   ? WEXITSTATUS(worker->wait_status) - FIRST_STATUS
                   : -1;
    bool answered = code >= CPLUSC_OK && code <= CPLUSC_UNDECIDED;
    g_autofree char *reason = answered ? NULL : why_unanswered(scheduler, worker);
    cplusc_result *unknown = answered ? NULL : give_up(invocation, worker, reason);
    cplusc_status status = answered ? (cplusc_status)code : CPLUSC_UNDECIDED;
    write_diagnostic(diagnostics, strlen(diagnostics), NULL);
    cplusc_report_add(scheduler->report,
                      !answered                    ? cplusc_result_text(unknown)
                      : status == CPLUSC_BAD_INPUT ? diagnostics
                                                   : diagnostics + strlen(diagnostics) + 1,
                      status);
    cplusc_result_free(unknown);
    scheduler->status = cplusc_worse(scheduler->status, status);
    if (!invocation->statistics)
        return;
    g_autofree char *line = g_strdup_printf(
        "  %8.3f s  solving %s\n", (double)(worker->ended - worker->started) / G_USEC_PER_SEC,
        cplusc_query_label(invocation->spec, worker->query));
    write_diagnostic(line, strlen(line), NULL);
}

static void poll_workers(Scheduler *scheduler) {
    guint span = scheduler->started - scheduler->reported;
    g_autofree struct pollfd *watched = g_new0(struct pollfd, span);
    for (guint i = 0; i < span; i++)
        watched[i] = (struct pollfd){scheduler->workers[scheduler->reported + i].pipe, POLLIN, 0};
    show_progress(scheduler, true);
    int wait = deadline_remaining(scheduler->invocation->deadline);
    if (scheduler->shows_progress && (wait < 0 || wait > REDRAW_MILLISECONDS))
        wait = REDRAW_MILLISECONDS;
    poll(watched, span, wait);
    scheduler->timed_out = deadline_remaining(scheduler->invocation->deadline) == 0;
    show_progress(scheduler, false);
    for (guint i = 0; i < span; i++) {
        Worker *worker = &scheduler->workers[scheduler->reported + i];
        char block[BLOCK];
        ssize_t length = watched[i].revents ? read(worker->pipe, block, sizeof block) : -1;
        if (length > 0)
            g_string_append_len(worker->received, block, length);
        if (worker->pipe < 0 || (length != 0 && !scheduler->timed_out))
            continue;
        if (length != 0)
            kill(worker->process, SIGKILL);
        reap(scheduler, worker);
        // If the pipe was not read to its end, the worker counts as not run, whatever its exit
        // status.
        worker->process = length == 0 ? worker->process : 0;
    }
}

cplusc_status check_in_workers(Invocation *invocation, const GArray *queries,
                               cplusc_report *report) {
    enum { MOST_AHEAD = 256 };
    g_autofree Worker *workers = g_new0(Worker, queries->len + 1);
    size_t shared_size = (queries->len + 1) * sizeof(atomic_size_t);
    void *shared =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return complain("cannot share memory with the workers: %s", g_strerror(errno));
    Scheduler scheduler = {.invocation = invocation,
                           .cleared = shared,
                           .report = report,
                           .workers = workers,
                           .count = queries->len,
                           .prepares = true,
                           .shows_progress = isatty(STDERR_FILENO)};

    while (scheduler.reported < scheduler.count) {
        // If the output cannot be written, the remaining queries are abandoned as at the deadline.
        if (invocation->output_error)
            invocation->deadline = 1;
        if (scheduler.reported < scheduler.started && workers[scheduler.reported].pipe < 0)
            report_next(&scheduler);
        else if (scheduler.started < MIN(scheduler.count, scheduler.reported + MOST_AHEAD) &&
                 scheduler.running < (guint)invocation->jobs)
            start(&scheduler, &g_array_index(queries, size_t, scheduler.started));
        else
            poll_workers(&scheduler);
    }
    munmap(shared, shared_size);
    return scheduler.status;
}
