/* filter.c: the system calls that confined code may make. All others fail with ENOSYS. */
#include "worker/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    PROGRAM = 1 << CONFINE_PROGRAM,
    GPU = 1 << CONFINE_GPU_PROGRAM,
    COMPILER = 1 << CONFINE_COMPILER,
    ALL = PROGRAM | GPU | COMPILER,
};

constexpr uint64_t WHOLE = UINT64_MAX;
#define SOCKET_TYPE_BITS 0xf
#define SHARED_ANONYMOUS (MAP_SHARED | MAP_ANONYMOUS)
#define NEW_NAMESPACE                                                                                        \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |            \
     CLONE_NEWNET)

/* The calls are allowed where `argument & mask` equals `value`; a mask of 0 always allows them. */
static const struct rule {
    unsigned roles;
    const char *calls;
    unsigned argument;
    uint64_t mask, value;
} rules[] = {
    {ALL, "read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync"},
    {ALL, "poll ppoll select pselect6 eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait"},
    {ALL, "sendto recvfrom sendmsg recvmsg shutdown"}, /* on a socket that it was given */
    {ALL, "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat"},
    {ALL, "getcwd getdents64 execve exit exit_group restart_syscall"},
    {ALL, "brk munmap mremap mprotect madvise mincore msync membarrier"},
    {ALL, "futex set_tid_address set_robust_list rseq arch_prctl sched_yield sched_getaffinity getcpu"},
    {ALL, "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack pause"},
    {ALL, "clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep alarm setitimer"},
    {ALL, "getpid gettid getppid getuid geteuid getgid getegid getrlimit getrusage getrandom uname sysinfo"},
    {ALL, "prctl", 0, WHOLE, PR_SET_NAME},
    {ALL, "fcntl", 1, WHOLE, F_GETFD},
    {ALL, "fcntl", 1, WHOLE, F_SETFD},
    {ALL, "fcntl", 1, WHOLE, F_GETFL},
    {ALL, "fcntl", 1, WHOLE, F_SETFL},
    {ALL, "fcntl", 1, WHOLE, F_DUPFD},
    {ALL, "fcntl", 1, WHOLE, F_DUPFD_CLOEXEC},
    {ALL, "fcntl", 1, WHOLE, F_GET_SEALS},

    /* Before its third version, Landlock lets O_TRUNC empty a file that is opened only for reading. */
    {ALL, "open", 1, O_TRUNC, 0},
    {ALL, "open", 1, O_ACCMODE, O_WRONLY},
    {ALL, "open", 1, O_ACCMODE, O_RDWR},
    {ALL, "openat", 2, O_TRUNC, 0},
    {ALL, "openat", 2, O_ACCMODE, O_WRONLY},
    {ALL, "openat", 2, O_ACCMODE, O_RDWR},

    /* Shared anonymous memory escapes RLIMIT_DATA. */
    {PROGRAM | COMPILER, "mmap", 3, SHARED_ANONYMOUS, 0},
    {PROGRAM | COMPILER, "mmap", 3, SHARED_ANONYMOUS, MAP_SHARED},
    {PROGRAM | COMPILER, "mmap", 3, SHARED_ANONYMOUS, MAP_ANONYMOUS},
    {PROGRAM | GPU, "clone", 0, CLONE_THREAD | NEW_NAMESPACE, CLONE_THREAD},

    {GPU,
     "mmap mlock munlock get_mempolicy set_mempolicy mbind sched_get_priority_max sched_get_priority_min"},
    {GPU, "ioctl", 1, 0xfe00, 0x4600}, /* the NVIDIA driver's requests, and those of WSL's */
    {GPU, "ioctl", 1, 0xf000, 0},      /* unified memory's */
    {GPU,
     "unlink unlinkat"}, /* the driver expects ENOENT for its socket's name; Landlock still forbids any */
    {GPU, "memfd_create bind listen setsockopt getsockopt getsockname"},

    {COMPILER, "clone", 0, NEW_NAMESPACE, 0},
    {COMPILER, "fork vfork wait4 waitid chdir fchdir umask fallocate creat"},
    {COMPILER, "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2"},
};

static bool add_rule(scmp_filter_ctx context, const struct rule *rule)
{
    struct scmp_arg_cmp condition = {rule->argument, SCMP_CMP_MASKED_EQ, rule->mask, rule->value};
    g_auto(GStrv) calls = g_strsplit(rule->calls, " ", -1);
    for (char **call = calls; *call; call++) {
        /* A negative number is valid too: this processor lacks the call, or reaches it through another. */
        int number = seccomp_syscall_resolve_name(*call);
        if (seccomp_rule_add_array(context, SCMP_ACT_ALLOW, number, rule->mask != 0, &condition))
            return false;
    }
    return true;
}

static bool add_signals_to_itself(scmp_filter_ctx context)
{
    struct scmp_arg_cmp itself = SCMP_A0(SCMP_CMP_EQ, FILTER_OWN_PID);
    for (int number = 0; number < NSIG; number++)
        if (!signal_is_from_outside(number) && (seccomp_rule_add(context, SCMP_ACT_ALLOW, SCMP_SYS(kill), 2,
                                                                 itself, SCMP_A1(SCMP_CMP_EQ, number)) ||
                                                seccomp_rule_add(context, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 2,
                                                                 itself, SCMP_A2(SCMP_CMP_EQ, number))))
            return false;
    return true;
}

/* It may read its limit on time but not set it, since the kernel enforces that with SIGKILL. */
static bool add_own_limits(scmp_filter_ctx context)
{
    struct scmp_arg_cmp itself = SCMP_A0(SCMP_CMP_EQ, 0);
    for (int resource = 0; resource < RLIM_NLIMITS; resource++)
        if (seccomp_rule_add(context, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 2, itself,
                             resource == RLIMIT_CPU ? SCMP_A2(SCMP_CMP_EQ, 0)
                                                    : SCMP_A1(SCMP_CMP_EQ, resource)))
            return false;
    return true;
}

/* The driver will not start without a local socket to listen on. This kind carries nothing until it connects
 * or accepts, and it can do neither. */
static bool add_driver_socket(scmp_filter_ctx context)
{
    return seccomp_rule_add(context, SCMP_ACT_ALLOW, SCMP_SYS(socket), 2, SCMP_A0(SCMP_CMP_EQ, AF_UNIX),
                            SCMP_A1(SCMP_CMP_MASKED_EQ, SOCKET_TYPE_BITS, SOCK_SEQPACKET)) == 0 &&
           seccomp_rule_add(context, SCMP_ACT_ERRNO(ENOENT), SCMP_SYS(connect), 0) == 0;
}

static struct sock_fprog export_filter(scmp_filter_ctx context)
{
    struct sock_fprog filter = {};
    int file = memfd_create("filter", MFD_CLOEXEC);
    if (file < 0)
        return filter;
    struct sock_filter program[BPF_MAXINSNS];
    ssize_t size = seccomp_export_bpf(context, file) == 0 ? pread(file, program, sizeof program, 0) : -1;
    if (size > 0)
        filter = (struct sock_fprog){size / sizeof *program, g_memdup2(program, size)};
    close(file);
    return filter;
}

static struct sock_fprog build_filter(enum confined_role role)
{
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    /* By default a call in another numbering (x32, i386) ends its thread, and leaves the others waiting. */
    bool built = context && seccomp_attr_set(context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)) == 0 &&
                 add_signals_to_itself(context) && add_own_limits(context) &&
                 (role != CONFINE_GPU_PROGRAM || add_driver_socket(context));
    for (unsigned i = 0; built && i < G_N_ELEMENTS(rules); i++)
        built = !(rules[i].roles & 1 << role) || add_rule(context, &rules[i]);
    struct sock_fprog filter = built ? export_filter(context) : (struct sock_fprog){};
    seccomp_release(context);
    return filter;
}

const struct sock_fprog *filter_for_role(enum confined_role role)
{
    static GMutex lock;
    static struct sock_fprog filters[CONFINE_COMPILER + 1];
    g_mutex_lock(&lock);
    if (!filters[role].filter)
        filters[role] = build_filter(role);
    const struct sock_fprog *filter = filters[role].filter ? &filters[role] : nullptr;
    g_mutex_unlock(&lock);
    return filter;
}
