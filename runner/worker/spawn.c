#include "worker/spawn.h"

#include "base/descriptor.h"
#include "worker/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ALL_DESCRIPTORS = PROCESS_FIRST_DESCRIPTOR + PROCESS_MAX_DESCRIPTORS };

/* The child shares the runner's memory until it calls execve, so it may only make system calls. */
struct plan {
    const struct process_spec *spec;
    const char *program;
    const int *lifeline;
    struct sandbox *sandbox;
    int descriptors[ALL_DESCRIPTORS];
    int descriptor_count;
    int error_number;
    bool unconfinable; /* the error is the sandbox's */
};

static bool tie_to_runner(const struct plan *plan)
{
    /* A background group is stopped when it reads the terminal; another session is not. */
    if ((isatty(plan->descriptors[STDIN_FILENO]) ? setsid() : setpgid(0, 0)) < 0)
        return false;
    /* The lifeline also reaches grandchildren, but some sandboxed kernels ignore it. */
    for (int end = 0; end < 2; end++) {
        fcntl(plan->lifeline[end], F_SETOWN, -getpid());
        fcntl(plan->lifeline[end], F_SETSIG, SIGKILL);
        fcntl(plan->lifeline[end], F_SETFL, O_ASYNC);
    }
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

/* Where the user's own limit is lower, this fails and that one stays. */
static void lower_limit(int resource, rlim_t value)
{
    setrlimit(resource, &(struct rlimit){value, value});
}

static void set_limits(const struct process_spec *spec)
{
    lower_limit(RLIMIT_CORE, 1); /* unlike 0, this also keeps crash reporters away */
    if (spec->limits.seconds > 0 && !spec->sleep_counts)
        lower_limit(RLIMIT_CPU, (rlim_t)ceil(spec->limits.seconds) + 1);
    if (spec->limits.memory_bytes && !spec->reserves_memory && !CULAB_SANITIZED)
        lower_limit(RLIMIT_DATA, spec->limits.memory_bytes);
    if (spec->confinement) {
        lower_limit(RLIMIT_NOFILE, CONFINED_OPEN_FILES);
        if (spec->confinement->role != CONFINE_PROGRAM)
            lower_limit(RLIMIT_FSIZE, CONFINED_FILE_BYTES);
    }
}

static bool place_descriptors(const struct plan *plan)
{
    int moved[ALL_DESCRIPTORS];
    for (int i = 0; i < plan->descriptor_count; i++) {
        moved[i] = fcntl(plan->descriptors[i], F_DUPFD_CLOEXEC, ALL_DESCRIPTORS);
        if (moved[i] < 0)
            return false;
    }
    for (int i = 0; i < plan->descriptor_count; i++)
        if (dup2(moved[i], i) < 0)
            return false;
    /* Every kernel that can confine has this call. */
    return syscall(SYS_close_range, plan->descriptor_count, ~0U, 0) == 0 || !plan->sandbox;
}

static void reset_signals()
{
    for (int number = 1; number < SIGSYS; number++)
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

static bool confine(struct plan *plan, bool (*step)(struct sandbox *))
{
    plan->unconfinable = plan->sandbox && !step(plan->sandbox);
    return !plan->unconfinable;
}

static int become_child(void *argument)
{
    struct plan *plan = argument;
    const struct process_spec *spec = plan->spec;
    if (spec->fixed_addresses)
        personality(ADDR_NO_RANDOMIZE);
    if (tie_to_runner(plan) && (!spec->directory || chdir(spec->directory) == 0) &&
        confine(plan, sandbox_limit_files) && place_descriptors(plan)) {
        set_limits(spec);
        reset_signals();
        if (confine(plan, sandbox_limit_calls))
            execve(plan->program, (char **)spec->argv,
                   spec->environment ? (char **)spec->environment : environ);
    }
    plan->error_number = errno;
    return 127;
}

/* Unlike fork, this takes no longer when the runner is large. Returns -1 and sets errno on failure. */
static pid_t start_child(struct plan *plan)
{
    alignas(16) char stack[64 * 1024];
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, exit statuses would be lost */
    pid_t pid = clone(become_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, plan);
    int error_number = pid < 0 ? errno : plan->error_number;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (pid > 0 && error_number)
        waitpid(pid, nullptr, 0);
    errno = error_number;
    return error_number ? -1 : pid;
}

static bool start_with_pipes(struct plan *plan, struct child *child, GError **error)
{
    const struct process_spec *spec = plan->spec;
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    int empty = open("/dev/null", O_RDONLY | O_CLOEXEC);
    *child = (struct child){.pid = -1, .lifeline = {-1, -1}};
    if (empty >= 0 && pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0 &&
        pipe2(child->lifeline, O_CLOEXEC) == 0) {
        plan->lifeline = child->lifeline;
        plan->descriptors[plan->descriptor_count++] = spec->input ? *spec->input : empty;
        plan->descriptors[plan->descriptor_count++] = out[1];
        plan->descriptors[plan->descriptor_count++] = err[1];
        for (unsigned i = 0; i < spec->descriptor_count; i++)
            plan->descriptors[plan->descriptor_count++] = spec->descriptors[i];
        child->pid = start_child(plan);
    }
    int error_number = errno;
    close_all((int[]){empty, out[1], err[1]}, 3);
    child->output[0] = out[0];
    child->output[1] = err[0];
    if (child->pid > 0)
        return true;
    close_all(child->output, 2);
    close_all(child->lifeline, 2);
    if (plan->unconfinable)
        return fail(error, STATUS_CANNOT, "cannot confine %s: %s", plan->program,
                    error_number == E2BIG
                        ? "culab runs inside as many Landlock sandboxes as the kernel allows"
                        : g_strerror(error_number));
    return fail(error, STATUS_CANNOT, "cannot start %s: %s", plan->program, g_strerror(error_number));
}

unsigned process_allow_descriptors()
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return MIN(limit.rlim_max, G_MAXUINT);
}

bool spawn(const struct process_spec *spec, struct child *child, GError **error)
{
    g_assert(spec->descriptor_count <= PROCESS_MAX_DESCRIPTORS);
    g_autofree char *program = g_find_program_in_path(spec->argv[0]);
    if (!program)
        return fail(error, STATUS_CANNOT, "cannot start %s: there is no such program", spec->argv[0]);
    process_allow_descriptors();
    struct plan plan = {.spec = spec, .program = program};
    if (spec->confinement && !(plan.sandbox = sandbox_new(spec->confinement, program, error)))
        return false;
    if (!start_with_pipes(&plan, child, error)) {
        sandbox_free(plan.sandbox);
        return false;
    }
    if ((child->sandbox = plan.sandbox))
        sandbox_entered(child->sandbox, child->pid);
    return true;
}
