#include "cli/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A worker writes its diagnostics, a zero byte and its result, and exits with FIRST_STATUS plus the
// status, which no crash gives.
enum { FIRST_STATUS = 40, BLOCK = 1 << 16 };

typedef struct {
    size_t query;
    pid_t process;
    int pipe; // -1 unless it is running
    GString *received;
    int wait_status;
    gint64 started, ended;
} Worker;

typedef struct {
    Invocation *invocation;
    cplusc_report *report;
    Worker *workers;
    guint count, started, reported, running;
    bool shows_progress, timed_out;
    cplusc_status status;
} Crew;

static void send_to_parent(const char *text, size_t length, void *pipe) {
    write_fully(*(int *)pipe, text, length);
}

static G_GNUC_NORETURN void work(cplusc_spec *spec, size_t query, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    cplusc_spec_on_diagnostic(spec, send_to_parent, &pipe);
    cplusc_result *result = cplusc_check(spec, query);
    const char *text = cplusc_result_text(result);
    int failure = write_fully(pipe, "", 1) | write_fully(pipe, text, strlen(text));
    int status = FIRST_STATUS + (int)cplusc_result_status(result);
    cplusc_result_free(result);
    exit(failure ? EXIT_FAILURE : status);
}

static void start(Crew *crew) {
    Worker *worker = &crew->workers[crew->started++];
    int ends[2];
    worker->started = worker->ended = g_get_monotonic_time();
    if (crew->timed_out || pipe(ends) != 0)
        return;
    worker->process = fork();
    if (worker->process == 0)
        work(crew->invocation->spec, worker->query, ends[1]);
    close(ends[1]);
    if (worker->process < 0)
        close(ends[0]);
    else
        worker->pipe = ends[0];
    crew->running += worker->process > 0;
}

static void reap(Crew *crew, Worker *worker) {
    close(worker->pipe);
    worker->pipe = -1;
    waitpid(worker->process, &worker->wait_status, 0);
    worker->ended = g_get_monotonic_time();
    crew->running--;
}

static void show_progress(const Crew *crew, bool visible) {
    if (!crew->shows_progress)
        return;
    g_autoptr(GString) line = g_string_new("\r\033[K");
    if (visible)
        g_string_append_printf(
            line, "[%u/%u] checking %.50s", crew->reported + 1, crew->count,
            cplusc_query_label(crew->invocation->spec, crew->workers[crew->reported].query));
    write_diagnostic(line->str, line->len, NULL);
}

static char *why_unanswered(const Crew *crew, const Worker *worker) {
    if (worker->process <= 0)
        return g_strdup(crew->timed_out ? TIME_IS_UP : "no process could be started to check it");
    if (WIFSIGNALED(worker->wait_status))
        return g_strdup_printf(
            "the process that checked it ended early (%s), perhaps for lack of memory",
            g_strsignal(WTERMSIG(worker->wait_status)));
    return g_strdup_printf("the process that checked it ended early, with status %d",
                           WEXITSTATUS(worker->wait_status));
}

static void report_next(Crew *crew) {
    Invocation *invocation = crew->invocation;
    const Worker *worker = &crew->workers[crew->reported++];
    const char *diagnostics = worker->received->str;
    int code = worker->process > 0 && WIFEXITED(worker->wait_status)
                   ? WEXITSTATUS(worker->wait_status) - FIRST_STATUS
                   : -1;
    bool answered = code >= CPLUSC_OK && code <= CPLUSC_UNDECIDED;
    g_autofree char *reason = answered ? NULL : why_unanswered(crew, worker);
    cplusc_result *stand_in =
        answered ? NULL : cplusc_give_up(invocation->spec, worker->query, reason);
    cplusc_status status = answered ? (cplusc_status)code : CPLUSC_UNDECIDED;
    write_diagnostic(diagnostics, strlen(diagnostics), NULL);
    cplusc_report_add(crew->report,
                      !answered                    ? cplusc_result_text(stand_in)
                      : status == CPLUSC_BAD_INPUT ? diagnostics
                                                   : diagnostics + strlen(diagnostics) + 1,
                      status);
    cplusc_result_free(stand_in);
    crew->status = cplusc_worse(crew->status, status);
    if (!invocation->statistics)
        return;
    g_autofree char *line = g_strdup_printf(
        "  %8.3f s  solving %s\n", (double)(worker->ended - worker->started) / G_USEC_PER_SEC,
        cplusc_query_label(invocation->spec, worker->query));
    write_diagnostic(line, strlen(line), NULL);
}

static void await_news(Crew *crew) {
    guint span = crew->started - crew->reported;
    g_autofree struct pollfd *watched = g_new0(struct pollfd, span);
    for (guint i = 0; i < span; i++)
        watched[i] = (struct pollfd){crew->workers[crew->reported + i].pipe, POLLIN, 0};
    show_progress(crew, true);
    crew->timed_out = poll(watched, span, deadline_remaining(crew->invocation->deadline)) == 0 ||
                      deadline_remaining(crew->invocation->deadline) == 0;
    show_progress(crew, false);
    for (guint i = 0; i < span; i++) {
        Worker *worker = &crew->workers[crew->reported + i];
        char block[BLOCK];
        ssize_t length = watched[i].revents ? read(worker->pipe, block, sizeof block) : -1;
        if (length > 0)
            g_string_append_len(worker->received, block, length);
        if (worker->pipe < 0 || (length != 0 && !crew->timed_out))
            continue;
        if (length != 0)
            kill(worker->process, SIGKILL);
        reap(crew, worker);
        // Whatever it exited with, the pipe was not read to its end.
        worker->process = length == 0 ? worker->process : 0;
    }
}

cplusc_status check_in_workers(Invocation *invocation, const GArray *queries,
                               cplusc_report *report) {
    enum { MOST_AHEAD = 256 };
    g_autofree Worker *workers = g_new0(Worker, queries->len + 1);
    Crew crew = {.invocation = invocation,
                 .report = report,
                 .workers = workers,
                 .count = queries->len,
                 .shows_progress = isatty(STDERR_FILENO)};
    for (guint i = 0; i < crew.count; i++)
        workers[i] = (Worker){
            .query = g_array_index(queries, size_t, i), .pipe = -1, .received = g_string_new(NULL)};
    while (crew.reported < crew.count) {
        // With nowhere to write, the rest are given up like those that run out of time.
        if (invocation->output_error)
            invocation->deadline = 1;
        if (crew.reported < crew.started && workers[crew.reported].pipe < 0)
            report_next(&crew);
        else if (crew.started < MIN(crew.count, crew.reported + MOST_AHEAD) &&
                 crew.running < (guint)invocation->jobs)
            start(&crew);
        else
            await_news(&crew);
    }
    for (guint i = 0; i < crew.count; i++)
        g_string_free(workers[i].received, TRUE);
    return crew.status;
}
