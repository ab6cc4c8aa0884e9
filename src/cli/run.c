#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

// A block is small enough that an interruption or the deadline is noticed soon.
enum { BLOCK = 1 << 14, ROWS_AT_ONCE = 1 << 10, GRACE_SECONDS = 1, INTERRUPTION_GRACE_SECONDS = 2 };

typedef struct {
    Invocation *invocation;
    cplusc_run *run;
    int input, signals;
    bool is_prompt;
    off_t size; // of a log that is a file; else 0
} Stream;

static sigset_t interruptions(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    // A blocked signal arrives even if it is ignored, which would defeat nohup.
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&set, SIGHUP);
    return set;
}

// One line can take ages, so an interruption that is left unread for long is let through.
static gpointer watch_signals(gpointer signals) {
    struct pollfd pending = {GPOINTER_TO_INT(signals), POLLIN, 0};
    do {
        poll(&pending, 1, -1);
        g_usleep((gulong)INTERRUPTION_GRACE_SECONDS * G_USEC_PER_SEC);
    } while (poll(&pending, 1, 0) <= 0);
    sigset_t held = interruptions();
    pthread_sigmask(SIG_UNBLOCK, &held, NULL);
    return NULL;
}

// Interruptions are read between blocks, so that each line is done whole or not at all. This lasts
// until the process ends.
static int hold_signals(void) {
    sigset_t held = interruptions();
    sigprocmask(SIG_BLOCK, &held, NULL);
    // It must not take the place of a standard stream that is closed.
    int first = signalfd(-1, &held, SFD_CLOEXEC);
    int signals = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(first);
    g_thread_unref(g_thread_new("signals", watch_signals, GINT_TO_POINTER(signals)));
    return signals;
}

static const char *input_path(const Invocation *invocation) {
    return invocation->log ? invocation->log : invocation->narrative ? invocation->narrative : "-";
}

static cplusc_status unreadable(const Invocation *invocation) {
    return complain("cannot read the %s '%s': %s", invocation->log ? "log" : "narrative",
                    input_path(invocation), g_strerror(errno));
}

// `signalled` is whether a signal waits to be read.
static bool must_stop(const Stream *stream, bool signalled) {
    struct signalfd_siginfo signal_info;
    if (signalled && read(stream->signals, &signal_info, sizeof signal_info) > 0) {
        stream->invocation->interruption = (int)signal_info.ssi_signo;
        cplusc_run_set_stop_reason(
            stream->run, signal_info.ssi_signo == SIGINT    ? "it was interrupted by SIGINT"
                         : signal_info.ssi_signo == SIGTERM ? "it was interrupted by SIGTERM"
                                                            : "it was interrupted by SIGHUP");
        return true;
    }
    if (deadline_remaining(stream->invocation->deadline) != 0)
        return false;
    cplusc_run_set_stop_reason(stream->run, TIME_IS_UP);
    return complain(TIME_IS_UP);
}

// Performs the rows of a log that were kept to be sorted. Returns as `feed` does.
static cplusc_status play_log(const Stream *stream) {
    size_t all = cplusc_run_play_log(stream->run, 0);
    for (size_t left = all; left > 0; left = cplusc_run_play_log(stream->run, ROWS_AT_ONCE)) {
        if (stream->invocation->output_error)
            return CPLUSC_BAD_INPUT;
        if (must_stop(stream, poll(&(struct pollfd){stream->signals, POLLIN, 0}, 1, 0) > 0))
            return CPLUSC_UNDECIDED;
        progress_show("replaying", (double)(all - left) / (double)all);
    }
    return CPLUSC_OK;
}

// Returns CPLUSC_OK if the input ended, or a line stopped the run.
static cplusc_status feed(Stream *stream) {
    Invocation *invocation = stream->invocation;
    struct pollfd watched[] = {{stream->input, POLLIN, 0}, {stream->signals, POLLIN, 0}};
    for (off_t done = 0; !invocation->output_error;) {
        if (poll(watched, G_N_ELEMENTS(watched), 0) == 0) {
            if (!cplusc_run_feed(stream->run, "", 0, true))
                return CPLUSC_OK;
            if (stream->is_prompt)
                write_diagnostic("> ", 2, NULL);
            if (poll(watched, G_N_ELEMENTS(watched), deadline_remaining(invocation->deadline)) < 0)
                continue;
        }
        if (must_stop(stream, watched[1].revents))
            return CPLUSC_UNDECIDED;
        char block[BLOCK];
        ssize_t length = read(stream->input, block, sizeof block);
        if (length < 0) {
            cplusc_status status = unreadable(invocation);
            cplusc_run_set_stop_reason(stream->run, "the input could not be read");
            return status;
        }
        if (length == 0 || !cplusc_run_feed(stream->run, block, (size_t)length, false))
            return play_log(stream);
        done += length;
        if (stream->size > 0)
            progress_show("reading", (double)done / (double)stream->size);
    }
    return CPLUSC_BAD_INPUT;
}

// The library knows the spec's files, but not the streams.
static bool can_save(const Stream *stream) {
    const char *path = stream->invocation->save_path;
    const struct {
        int descriptor;
        const char *role;
    } streams[] = {{stream->input, stream->invocation->log ? "the log" : "the narrative"},
                   {STDOUT_FILENO, "standard output"},
                   {STDERR_FILENO, "standard error"}};
    if (cplusc_run_can_save(stream->run, path) != CPLUSC_OK)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        struct stat target, opened;
        if (stat(path, &target) == 0 && fstat(streams[i].descriptor, &opened) == 0 &&
            target.st_dev == opened.st_dev && target.st_ino == opened.st_ino)
            return !complain(
                "cannot save the state in '%s': it is %s of this run; expected another file", path,
                streams[i].role);
    }
    return true;
}

// A retry from a state that is ahead of the report would never tell what the report lost.
static cplusc_status save_after_report(const Stream *stream) {
    static const char note[] =
        "cplusc: note: the state is not saved, as the report is incomplete\n";
    Invocation *invocation = stream->invocation;
    // Some file systems tell of a full disk only now.
    struct stat output;
    if (!invocation->output_error && fstat(STDOUT_FILENO, &output) == 0 &&
        S_ISREG(output.st_mode) && fsync(STDOUT_FILENO) != 0 && errno != EINVAL)
        invocation->output_error = errno;
    if (!invocation->output_error)
        return cplusc_run_save(stream->run, invocation->save_path);
    write_diagnostic(note, sizeof note - 1, NULL);
    return CPLUSC_BAD_INPUT;
}

// CSV tells of violations on standard error, which is then part of the report.
static void write_verdict(const char *text, size_t length, void *context) {
    Invocation *invocation = context;
    int error = write_fully(STDERR_FILENO, text, length);
    invocation->output_error = invocation->output_error ? invocation->output_error : error;
}

// Standard input counts as a pipe whatever it is, so that `<` and `|` give the same result.
static bool use_log(Stream *stream) {
    struct stat status;
    bool is_file = !g_str_equal(stream->invocation->log, "-") &&
                   fstat(stream->input, &status) == 0 && S_ISREG(status.st_mode);
    stream->size = is_file ? status.st_size : 0;
    return cplusc_run_use_log(stream->run, !is_file) == CPLUSC_OK;
}

static cplusc_status replay(Stream *stream) {
    Invocation *invocation = stream->invocation;
    if (invocation->log && !use_log(stream))
        return CPLUSC_BAD_INPUT;
    if (invocation->save_path && !can_save(stream))
        return CPLUSC_BAD_INPUT;
    if (invocation->save_path && g_strcmp0(invocation->format, "csv") == 0)
        cplusc_spec_on_diagnostic(invocation->spec, write_verdict, invocation);
    if (invocation->resume_path &&
        cplusc_run_resume(stream->run, invocation->resume_path) != CPLUSC_OK)
        return CPLUSC_BAD_INPUT;
    copy_diagnostics(NULL);
    invocation->run_has_started = true;
    stream->signals = hold_signals();
    deadline_enforce(
        invocation->deadline ? invocation->deadline + (gint64)GRACE_SECONDS * G_USEC_PER_SEC : 0,
        NULL);
    cplusc_status status = feed(stream);
    progress_clear();
    if (!invocation->save_path)
        return cplusc_worse(
            status,
            (status == CPLUSC_OK ? cplusc_run_finish : cplusc_run_interrupt)(stream->run, NULL));
    status = cplusc_worse(status, cplusc_run_suspend(stream->run, status == CPLUSC_OK));
    return cplusc_worse(status, save_after_report(stream));
}

static cplusc_status not_started(const Invocation *invocation) {
    static const char hint[] =
        "cplusc: note: each file was read as a spec; a narrative goes after --narrative\n";
    if (cplusc_spec_load(invocation->spec) == CPLUSC_UNDECIDED)
        return CPLUSC_UNDECIDED;
    if (!invocation->narrative && !invocation->log && invocation->specs[1])
        write_diagnostic(hint, sizeof hint - 1, NULL);
    return CPLUSC_BAD_INPUT;
}

static cplusc_status open_and_replay(Invocation *invocation) {
    if (invocation->log && invocation->narrative)
        return complain("expected only one of --log and --narrative");
    if (invocation->has_log_format && !invocation->log)
        return complain("--log-format needs --log; for standard input, write '--log -'");
    if (invocation->is_complete && invocation->save_path)
        return complain("--complete ends the run for good; expected it without --save-state");
    const char *path = input_path(invocation);
    bool from_file = !g_str_equal(path, "-");
    Stream stream = {.invocation = invocation,
                     .signals = -1,
                     .input = from_file ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO};
    // A closed standard input would be taken by the next descriptor to be opened.
    if (stream.input < 0 || fcntl(stream.input, F_GETFD) < 0)
        return unreadable(invocation);
    stream.is_prompt = !invocation->log && isatty(stream.input);
    cplusc_spec_set(invocation->spec, "prompt", stream.is_prompt ? "yes" : "no");
    stream.run =
        cplusc_run_new(invocation->spec, from_file ? path : "<stdin>", write_output, invocation);
    cplusc_status status = stream.run ? replay(&stream) : not_started(invocation);
    cplusc_run_free(stream.run);
    if (from_file)
        close(stream.input);
    return status;
}

cplusc_status command_run(Invocation *invocation) {
    cplusc_status status = open_and_replay(invocation);
    if (!invocation->run_has_started)
        report_unchecked(invocation);
    return status;
}
