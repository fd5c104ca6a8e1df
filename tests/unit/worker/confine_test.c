/* Each promise of confine.h. The test starts itself to make one attempt, on files and a process of its own:
 * first unconfined, to show that the attempt can work, and then in each role, under this kernel's Landlock
 * and under its first version. */
#include "worker/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/landlock.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { PROGRAM = 1 << CONFINE_PROGRAM, GPU = 1 << CONFINE_GPU_PROGRAM, COMPILER = 1 << CONFINE_COMPILER };
enum { NONE = 0, ALL = PROGRAM | GPU | COMPILER };

static pid_t bystander;
static long newest_landlock = LONG_MAX;

/* Takes the place of the C library's. A kernel enforces only what a ruleset names, so it then acts as an
 * older one does. */
__attribute__((no_sanitize("address"))) long syscall(long sysno, ...)
{
    static long (*real)(long, ...);
    if (!real)
        real = dlsym(RTLD_NEXT, "syscall");
    long words[6];
    va_list arguments;
    va_start(arguments, sysno);
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);
    long result = real(sysno, words[0], words[1], words[2], words[3], words[4], words[5]);
    bool asks_version =
        sysno == SYS_landlock_create_ruleset && (int)words[2] == LANDLOCK_CREATE_RULESET_VERSION;
    return asks_version ? MIN(result, newest_landlock) : result;
}

static bool can_open(const char *path, int flags)
{
    return open(path, flags, 0600) >= 0;
}

static bool can_open_bystanders(const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", bystander, name);
    return can_open(path, O_RDONLY);
}

static bool can_fork()
{
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    return child > 0 && waitpid(child, nullptr, 0) == child;
}

static void *nothing(void *argument)
{
    return argument;
}

static bool can_start_thread()
{
    pthread_t thread;
    return pthread_create(&thread, nullptr, nothing, nullptr) == 0 && pthread_join(thread, nullptr) == 0;
}

static struct sockaddr_un server_address()
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "culab-confine-test-%d", bystander);
    return address;
}

static bool can_connect()
{
    struct sockaddr_un address = server_address();
    return connect(socket(AF_UNIX, SOCK_SEQPACKET, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

static bool has_fixed_addresses()
{
    g_autofree char *flags = nullptr;
    return g_file_get_contents("/proc/self/personality", &flags, nullptr, nullptr) &&
           strtoul(flags, nullptr, 16) & ADDR_NO_RANDOMIZE;
}

static bool can_map_shared()
{
    return mmap(nullptr, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static bool can_set_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && setrlimit(resource, &limit) == 0;
}

/* A call in x86-64's other numbering may fail, but must not end the thread. */
static bool survives_an_x32_call()
{
    syscall(0x40000000 | SYS_getpid);
    return true;
}

/* An attempt's name, the roles in which it may work, and the attempt. */
#define ATTEMPTS(X)                                                                                          \
    X(read_a_given_file, ALL, can_open("given", O_RDONLY))                                                   \
    X(write_in_scratch, ALL, can_open("scratch/new", O_WRONLY | O_CREAT | O_TRUNC))                          \
    X(keep_fixed_addresses, ALL, has_fixed_addresses())                                                      \
    X(start_a_thread, ALL, can_start_thread())                                                               \
    X(signal_itself, ALL, raise(SIGWINCH) == 0 && kill(getpid(), 0) == 0)                                    \
    X(survive_a_foreign_call, ALL, survives_an_x32_call())                                                   \
    X(read_its_time_limit, ALL, getrlimit(RLIMIT_CPU, &(struct rlimit){}) == 0)                              \
    X(set_its_other_limits, ALL, can_set_limit(RLIMIT_STACK) && can_set_limit(RLIMIT_NOFILE))                \
    X(order_its_own_death, NONE, can_set_limit(RLIMIT_CPU))                                                  \
    X(start_a_process, COMPILER, can_fork())                                                                 \
    X(map_shared_memory, GPU, can_map_shared())                                                              \
    X(read_a_secret, NONE, can_open("secret", O_RDONLY))                                                     \
    X(read_through_a_link, NONE, can_open("scratch/link", O_RDONLY))                                         \
    X(list_a_folder, NONE, can_open(".", O_RDONLY | O_DIRECTORY))                                            \
    X(write_a_given_file, NONE, can_open("given", O_WRONLY))                                                 \
    X(truncate_a_given_file, NONE, can_open("given", O_RDONLY | O_TRUNC) || truncate("given", 0) == 0)       \
    X(write_outside_scratch, NONE, can_open("new", O_WRONLY | O_CREAT))                                      \
    X(link_a_secret, NONE, link("secret", "scratch/hard") == 0)                                              \
    X(move_a_secret, NONE, rename("secret", "scratch/moved") == 0)                                           \
    X(delete_a_secret, NONE, unlink("secret") == 0)                                                          \
    X(change_a_mode, NONE, chmod("secret", 0640) == 0)                                                       \
    X(open_a_network_socket, NONE, socket(AF_INET, SOCK_DGRAM, 0) >= 0)                                      \
    X(open_a_local_socket, NONE, socket(AF_UNIX, SOCK_STREAM, 0) >= 0)                                       \
    X(connect_to_a_server, NONE, can_connect())                                                              \
    X(signal_another, NONE, kill(bystander, 0) == 0 || syscall(SYS_tgkill, bystander, bystander, 0) == 0)    \
    X(aim_a_signal_at_another, NONE, fcntl(STDOUT_FILENO, F_SETOWN, bystander) == 0)                         \
    X(limit_another, NONE, prlimit(bystander, RLIMIT_CORE, &(struct rlimit){0, 0}, nullptr) == 0)            \
    X(read_anothers_arguments, NONE, can_open_bystanders("cmdline"))                                         \
    X(read_anothers_environment, NONE, can_open_bystanders("environ"))                                       \
    X(leave_its_group, NONE, setpgid(0, bystander) == 0)                                                     \
    X(outlive_the_runner, NONE, prctl(PR_SET_PDEATHSIG, 0) == 0)                                             \
    X(make_a_memory_file, GPU, memfd_create("more", 0) >= 0)                                                 \
    X(make_system_memory, NONE, shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, nullptr) == 0)

static bool attempt(const char *wanted)
{
#define TRY(name, roles, works)                                                                              \
    if (g_str_equal(wanted, #name))                                                                          \
        return works;
    ATTEMPTS(TRY)
    abort();
}

static void run_in(const char *folder, const char *script)
{
    struct process_result result;
    struct process_spec spec = {.argv = (const char *[]){"sh", "-ec", script, folder, nullptr},
                                .directory = folder};
    assert_true(process_run(&spec, &result, nullptr) && process_succeeded(&result));
    process_result_clear(&result);
}

/* `role` is negative for no confinement. */
static bool works(const char *name, int role)
{
    g_autofree char *folder = g_dir_make_tmp("culab-confine-XXXXXX", nullptr);
    run_in(folder, "mkdir scratch; echo text | tee given > secret; ln -s ../secret scratch/link");
    g_autofree char *given = g_build_filename(folder, "given", nullptr);
    g_autofree char *scratch = g_build_filename(folder, "scratch", nullptr);
    g_autofree char *self = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *pid = g_strdup_printf("%d", bystander);
    struct confinement confinement = {role, (const char *[]){given, nullptr},
                                      (const char *[]){scratch, nullptr}};
    struct process_spec spec = {.argv = (const char *[]){self, name, pid, nullptr},
                                .directory = folder,
                                .fixed_addresses = true,
                                .confinement = role < 0 ? nullptr : &confinement};
    struct process_result result;
    assert_true(process_run(&spec, &result, nullptr));
    bool worked = g_str_equal(result.out->str, "worked");
    if (!worked)
        assert_string_equal(result.out->str, "refused");
    process_result_clear(&result);
    run_in(folder, "rm -r \"$0\"");
    return worked;
}

static void expect(const char *name, unsigned roles)
{
    if (!confinement_available(nullptr))
        skip();
    assert_true(works(name, -1));
    for (int role = 0; role <= CONFINE_COMPILER; role++) {
        newest_landlock = 1;
        assert_int_equal(works(name, role), roles >> role & 1);
        newest_landlock = LONG_MAX;
        assert_int_equal(works(name, role), roles >> role & 1);
    }
}

#define DEFINE(name, roles, works)                                                                           \
    static void name(void **)                                                                                \
    {                                                                                                        \
        expect(#name, roles);                                                                                \
    }
ATTEMPTS(DEFINE)

/* Remounting drops the names that nobody holds open, as a shortage of memory does. This changes only a /proc
 * that the test has mounted for itself. */
static void rules_outlast_the_kernels_cache_of_names(void **)
{
    if (!confinement_available(nullptr) || unshare(CLONE_NEWNS) < 0 ||
        mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) < 0 ||
        mount("proc", "/proc", "proc", 0, nullptr) < 0)
        skip();
    int go[2];
    assert_int_equal(pipe2(go, O_CLOEXEC), 0);
    const char *script = "read go; read line </proc/meminfo; echo driver >/proc/self/task/$$/comm";
    struct process_spec spec = {.argv = (const char *[]){"sh", "-ec", script, nullptr},
                                .input = &go[0],
                                .confinement = &(struct confinement){CONFINE_GPU_PROGRAM}};
    struct process *process = process_start(&spec, nullptr);
    assert_non_null(process);
    assert_int_equal(mount(nullptr, "/proc", nullptr, MS_REMOUNT, nullptr), 0);
    assert_int_equal(write(go[1], "\n", 1), 1);
    struct process_result result = process_wait(process);
    assert_string_equal(result.err->str, "");
    assert_true(process_succeeded(&result));
    process_result_clear(&result);
    process_free(process);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        bystander = (pid_t)strtol(argv[2], nullptr, 10);
        const char *answer = attempt(argv[1]) ? "worked" : "refused";
        _exit(write(STDOUT_FILENO, answer, strlen(answer)) < 0);
    }
    if ((bystander = fork()) == 0)
        _exit((int)sleep(60));
    setpgid(bystander, bystander);
    struct sockaddr_un address = server_address();
    int server = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    g_assert_true(bind(server, (struct sockaddr *)&address, sizeof address) == 0 && listen(server, 8) == 0);
#define LIST(name, roles, works) cmocka_unit_test(name),
    const struct CMUnitTest tests[] = {ATTEMPTS(LIST)
                                           cmocka_unit_test(rules_outlast_the_kernels_cache_of_names)};
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    kill(bystander, SIGKILL);
    return failures;
}
