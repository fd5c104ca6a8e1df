#include "worker/process.h"

#include "base/descriptor.h"
#include "base/text.h"
#include "worker/sandbox.h"
#include "worker/spawn.h"
#include "worker/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 20000, LAST_WORDS_TICKS = 25 };

struct process {
    struct child child;
    int proc_folder;
    int shared_memory; /* borrowed, or -1 */
    struct limits limits;
    bool sleep_counts, reserves_memory;
    atomic_uint *sharers;
    int terminal;     /* its standard input, borrowed, when someone may have to type there; or -1 */
    GString *unshown; /* what it has printed since it last waited there */
    bool reaped;
    siginfo_t ending;
    double seconds_seen;
};

/* One wait. */
struct process_watch {
    struct process *process, *helper;
    struct process_result result;
    double seconds, seconds_charged, seconds_passed;
    int64_t last_tick;
    unsigned ticks_since_warning;
};

void process_result_clear(struct process_result *result)
{
    if (result->out)
        g_string_free(result->out, TRUE);
    if (result->err)
        g_string_free(result->err, TRUE);
    *result = (struct process_result){};
}

struct process *process_start(const struct process_spec *spec, GError **error)
{
    struct child child;
    if (!spawn(spec, &child, error))
        return nullptr;
    for (int stream = 0; stream < 2; stream++)
        fcntl(child.output[stream], F_SETFL, O_NONBLOCK);
    g_autofree char *proc_path = g_strdup_printf("/proc/%d", child.pid);
    struct process process = {
        .child = child,
        .proc_folder = open(proc_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
        .shared_memory = spec->shared_memory ? *spec->shared_memory : -1,
        .limits = spec->limits,
        .reserves_memory = spec->reserves_memory,
        .sleep_counts = spec->sleep_counts,
        .sharers = spec->sharers,
        .terminal = spec->input && isatty(*spec->input) ? *spec->input : -1,
        .unshown = g_string_new(nullptr),
    };
    return g_memdup2(&process, sizeof process);
}

/* The leader is reaped last: until then no other group can get its number. */
static void kill_and_reap(struct process *process)
{
    if (process->reaped)
        return;
    kill(-process->child.pid, SIGKILL);
    kill(process->child.pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitid(P_PID, process->child.pid, &process->ending, WEXITED));
    process->reaped = true;
}

void process_free(struct process *process)
{
    if (!process)
        return;
    kill_and_reap(process);
    close_all(process->child.output, 2);
    close_all(process->child.lifeline, 2);
    close_all(&process->proc_folder, 1);
    sandbox_free(process->child.sandbox);
    g_string_free(process->unshown, true);
    g_free(process);
}

/* Its `si_pid` is 0 while the process runs. */
static siginfo_t peek_ending(const struct process *process)
{
    siginfo_t ending = process->ending;
    if (!process->reaped)
        waitid(P_PID, process->child.pid, &ending, WEXITED | WNOHANG | WNOWAIT);
    return ending;
}

static bool has_ended(const struct process *process)
{
    return peek_ending(process).si_pid != 0;
}

/* By a signal that no fault raises. */
static bool was_killed(const struct process *process)
{
    siginfo_t ending = peek_ending(process);
    return ending.si_code == CLD_KILLED && signal_is_from_outside(ending.si_status);
}

static void pass_limit(struct process_watch *watch, enum process_end end)
{
    if (watch->result.end == PROCESS_RUNNING)
        watch->result.end = end;
}

/* Returns whether there may be more to read at once. */
static bool read_output(struct process_watch *watch, int stream)
{
    int *descriptor = &watch->process->child.output[stream];
    GString *text = stream == 0 ? watch->result.out : watch->result.err;
    size_t limit = watch->process->limits.output_bytes;
    char buffer[1 << 16];
    ssize_t length = *descriptor < 0 ? -1 : read(*descriptor, buffer, sizeof buffer);
    if (length == 0)
        close_all(descriptor, 1);
    if (length <= 0)
        return false;
    g_string_append_len(text, buffer, length);
    if (watch->process->terminal >= 0)
        g_string_append_len(watch->process->unshown, buffer, length);
    if (!limit || text->len <= limit)
        return true;
    g_string_truncate(text, limit);
    pass_limit(watch, PROCESS_OUTPUT_LIMIT);
    return false;
}

static bool is_working(struct process *process, const struct process_usage *usage)
{
    bool advanced = usage->seconds > process->seconds_seen;
    process->seconds_seen = MAX(process->seconds_seen, usage->seconds);
    return advanced || usage->awake || (usage->threads > 1 && usage_any_thread_awake(process->proc_folder));
}

static bool is_out_of_memory(const struct process *process, const struct process_usage *usage)
{
    if (process->child.sandbox && usage->threads > CONFINED_THREADS)
        return true;
    /* Where RLIMIT_DATA holds, it decides, the same way on every run. This catches what it cannot see. */
    uint64_t limit = process->limits.memory_bytes * (process->reserves_memory ? 1 : 3);
    struct stat shared = {};
    if (process->shared_memory >= 0)
        fstat(process->shared_memory, &shared);
    return limit && MAX(usage->resident_bytes, (uint64_t)shared.st_blocks * 512) > limit;
}

static double own_share(const struct process *process, double seconds)
{
    return process->sharers ? seconds / atomic_load(process->sharers) : seconds;
}

static double newly_computed(const struct process *process, const struct process_usage *usage)
{
    return MAX(usage->seconds - process->seconds_seen, 0);
}

static bool is_out_of_time(const struct process_watch *watch)
{
    return watch->seconds > 0 && watch->seconds_charged > watch->seconds;
}

/* Whoever must type an answer has to see the question. */
static void show_prompt(struct process *process)
{
    g_autofree char *safe = text_safe(process->unshown->str, (gssize)process->unshown->len);
    dprintf(process->terminal, "%s", safe);
    g_string_truncate(process->unshown, 0);
}

static void enforce_limits(struct process_watch *watch)
{
    struct process *process = watch->process, *helper = watch->helper;
    int64_t now = g_get_monotonic_time();
    if (now - watch->last_tick < TICK_MICROSECONDS)
        return;
    /* A long gap means that the runner itself was stopped. */
    double passed = (double)MIN(now - watch->last_tick, 5L * TICK_MICROSECONDS) / G_USEC_PER_SEC;
    watch->last_tick = now;
    struct process_usage usage = usage_read(process->proc_folder);
    struct process_usage helper_usage = helper ? usage_read(helper->proc_folder) : (struct process_usage){};
    watch->seconds_charged += own_share(process, newly_computed(process, &usage));
    bool working = is_working(process, &usage) || (helper && is_working(helper, &helper_usage));
    if (process->terminal >= 0 && !working && usage_may_read_input(process->proc_folder)) {
        show_prompt(process);
    } else {
        watch->seconds_passed += own_share(process, passed);
        watch->seconds_charged += own_share(process, process->sleep_counts && !working ? passed : 0);
    }

    if (is_out_of_memory(process, &usage) || (helper && is_out_of_memory(helper, &helper_usage)))
        pass_limit(watch, PROCESS_MEMORY_LIMIT);
    if (is_out_of_time(watch))
        pass_limit(watch, PROCESS_TIME_LIMIT);
    if ((watch->seconds > 0 && watch->seconds_passed > 60 + 30 * watch->seconds) ||
        (helper && was_killed(helper)))
        pass_limit(watch, PROCESS_STALLED);
    /* SIGXCPU lets it say where it was. */
    if (watch->result.end == PROCESS_TIME_LIMIT && watch->ticks_since_warning++ == 0)
        kill(process->child.pid, SIGXCPU);
}

static bool must_stop(const struct process_watch *watch)
{
    if (watch->result.end == PROCESS_TIME_LIMIT)
        return watch->ticks_since_warning > LAST_WORDS_TICKS;
    return watch->result.end != PROCESS_RUNNING;
}

/* Returns true when `descriptor` has data, and false when the process has ended or must be stopped. */
static bool watch_until(struct process_watch *watch, int descriptor)
{
    const int *output = watch->process->child.output;
    long nap_microseconds = 25;
    while (!must_stop(watch) && !has_ended(watch->process)) {
        /* Its pipes close just before it can be reaped. */
        bool closing = output[0] < 0 && output[1] < 0;
        if (closing)
            nap_microseconds = MIN(2 * nap_microseconds, TICK_MICROSECONDS);
        struct timespec timeout = {.tv_nsec = 1000 * (closing ? nap_microseconds : TICK_MICROSECONDS)};
        struct pollfd events[] = {{output[0], POLLIN, 0}, {output[1], POLLIN, 0}, {descriptor, POLLIN, 0}};
        ppoll(events, G_N_ELEMENTS(events), &timeout, nullptr);
        for (int stream = 0; stream < 2; stream++)
            if (events[stream].revents)
                read_output(watch, stream);
        if (events[2].revents & POLLIN && watch->result.end == PROCESS_RUNNING)
            return true;
        if (events[2].revents)
            descriptor = -1;
        enforce_limits(watch);
    }
    return false;
}

static void record_end(struct process_watch *watch)
{
    struct process *process = watch->process;
    struct process_usage usage = usage_read(process->proc_folder);
    watch->seconds_charged += own_share(process, newly_computed(process, &usage));
    kill_and_reap(process);
    bool exited = process->ending.si_code == CLD_EXITED;
    watch->result.code = process->ending.si_status;
    /* RLIMIT_CPU may have ended it, or one of its children, while nobody watched. */
    if ((!exited || watch->result.code != 0) && is_out_of_time(watch))
        pass_limit(watch, PROCESS_TIME_LIMIT);
    if (was_killed(process))
        pass_limit(watch, PROCESS_STALLED);
}

struct process_result process_wait_for(struct process *process, int descriptor, double seconds,
                                       struct process *helper)
{
    struct process_watch watch = {
        .process = process,
        .helper = helper,
        .result = {.out = g_string_new(nullptr), .err = g_string_new(nullptr)},
        .seconds = seconds,
        .last_tick = g_get_monotonic_time(),
    };
    if (process->sharers)
        atomic_fetch_add(process->sharers, 1);
    if (!watch_until(&watch, descriptor))
        record_end(&watch);
    if (process->sharers)
        atomic_fetch_sub(process->sharers, 1);
    for (int stream = 0; stream < 2; stream++)
        while (read_output(&watch, stream))
            continue;
    if (watch.result.end != PROCESS_RUNNING)
        kill_and_reap(process);
    else if (process->reaped)
        watch.result.end = process->ending.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_SIGNALLED;
    return watch.result;
}

struct process_result process_wait(struct process *process)
{
    return process_wait_for(process, -1, process->limits.seconds, nullptr);
}

bool process_run(const struct process_spec *spec, struct process_result *result, GError **error)
{
    struct process *process = process_start(spec, error);
    if (!process)
        return false;
    *result = process_wait(process);
    process_free(process);
    return true;
}
