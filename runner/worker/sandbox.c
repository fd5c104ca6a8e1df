#include "worker/sandbox.h"

#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/magic.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From Landlock's later versions, which the headers of the building machine may lack. Its rights over
 * TCP, ioctl and named sockets go unused, since the filter decides those calls under every version. */
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14, SCOPE_SOCKETS_AND_SIGNALS = 3 };
struct ruleset_attributes {
    uint64_t files, network, scopes;
};

enum {
    READ_FILE = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE,
    WRITE_FILE = READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE,
    READ = READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    WRITE = READ | WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | ACCESS_REFER,
};

/* Never /usr/share, where an installed course keeps its solutions. */
static const char *const system_files[] = {
    "/usr/lib",         "/usr/lib64",   "/usr/local/lib",          "/lib", "/lib64",
    "/etc/ld.so.cache", "/dev/urandom", "/sys/devices/system/cpu", nullptr};
static const char *const compiler_files[] = {"/usr/bin",           "/usr/libexec", "/usr/include",
                                             "/usr/local/include", "/bin",         nullptr};
static const char *const driver_files[] = {
    "/usr/local/cuda", "/usr/local/nvidia", "/proc/driver", "/proc/devices", "/proc/modules",
    "/proc/cpuinfo",   "/proc/meminfo",     "/proc/sys/vm", "/sys",          nullptr};

struct sandbox {
    enum confined_role role;
    int ruleset;
    uint64_t handled;
    struct sock_fprog filter;
    GArray *held; /* descriptors */
    int shortage; /* the errno that cost a rule, or 0 */
};

static long landlock_version()
{
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool confinement_available(GError **error)
{
    if (landlock_version() < 1)
        return fail(error, STATUS_CANNOT,
                    "this kernel cannot confine untrusted code: Landlock is %s. Use Linux 5.13 or later with "
                    "`landlock` in its lsm= boot option; in a container, allow the landlock system calls",
                    errno == EOPNOTSUPP ? "turned off" : "missing");
    if (prctl(PR_GET_SECCOMP) < 0 || !filter_for_role(CONFINE_PROGRAM))
        return fail(error, STATUS_CANNOT,
                    "this kernel cannot confine untrusted code: seccomp filters are missing. Use a kernel "
                    "built with CONFIG_SECCOMP_FILTER");
    return true;
}

/* A path that is absent or closed to this user is only skipped. One left out for want of memory or
 * descriptors would look like a fault of the confined code. */
static void note_failure(struct sandbox *sandbox)
{
    if (errno == EMFILE || errno == ENFILE || errno == ENOMEM)
        sandbox->shortage = errno;
}

/* Returns the path's descriptor, or -1. */
static int add_rule(struct sandbox *sandbox, const char *path, uint64_t access)
{
    struct stat status;
    int file = open(path, O_PATH | O_CLOEXEC);
    if (file >= 0 && fstat(file, &status) == 0 && !S_ISDIR(status.st_mode))
        access &= WRITE_FILE;
    struct landlock_path_beneath_attr rule = {.allowed_access = access & sandbox->handled, .parent_fd = file};
    if (file < 0 ||
        syscall(SYS_landlock_add_rule, sandbox->ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) < 0)
        note_failure(sandbox);
    return file;
}

/* A rule belongs to an inode. /proc and 9p (Windows drives under WSL) make a new one for a name that nobody
 * holds open. */
static void allow(struct sandbox *sandbox, const char *path, uint64_t access)
{
    struct statfs system;
    int file = add_rule(sandbox, path, access);
    if (file >= 0 && fstatfs(file, &system) == 0 &&
        (system.f_type == PROC_SUPER_MAGIC || system.f_type == V9FS_MAGIC))
        g_array_append_val(sandbox->held, file);
    else
        close_all(&file, 1);
}

static void allow_each(struct sandbox *sandbox, const char *const *paths, uint64_t access)
{
    for (; paths && *paths; paths++)
        allow(sandbox, *paths, access);
}

static void allow_matching(struct sandbox *sandbox, const char *pattern, uint64_t access)
{
    glob_t found = {};
    int status = glob(pattern, GLOB_NOSORT | GLOB_ERR, nullptr, &found);
    if (status == 0)
        allow_each(sandbox, (const char *const *)found.gl_pathv, access);
    else if (status != GLOB_NOMATCH)
        note_failure(sandbox);
    globfree(&found);
}

/* Only the libraries: such a folder may hold anything else. */
static void allow_library_path(struct sandbox *sandbox)
{
    const char *path = g_getenv("LD_LIBRARY_PATH");
    g_auto(GStrv) folders = g_strsplit(path ? path : "", ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *pattern = g_build_filename(*folder, "lib*.so*", nullptr);
        allow_matching(sandbox, pattern, READ_FILE);
    }
}

static void allow_role(struct sandbox *sandbox, enum confined_role role)
{
    allow_each(sandbox, system_files, READ);
    allow_library_path(sandbox);
    allow(sandbox, "/dev/null", WRITE);
    if (role == CONFINE_COMPILER)
        allow_each(sandbox, compiler_files, READ);
    if (role == CONFINE_GPU_PROGRAM) {
        allow_each(sandbox, driver_files, READ);
        allow_matching(sandbox, "/dev/nvidia*", WRITE_FILE);
        allow(sandbox, "/dev/dxg", WRITE_FILE);
    }
}

struct sandbox *sandbox_new(const struct confinement *confinement, const char *program, GError **error)
{
    if (!confinement_available(error))
        return nullptr;
    long version = landlock_version();
    struct ruleset_attributes attributes = {
        .files =
            (ACCESS_REFER - 1) | (version >= 2 ? ACCESS_REFER : 0) | (version >= 3 ? ACCESS_TRUNCATE : 0),
        .scopes = version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0,
    };
    const struct sock_fprog *filter = filter_for_role(confinement->role);
    int ruleset = filter ? (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0) : -1;
    if (ruleset < 0) {
        fail(error, STATUS_CANNOT, "cannot confine %s: %s", program, g_strerror(errno));
        return nullptr;
    }
    struct sandbox *sandbox = g_new(struct sandbox, 1);
    *sandbox = (struct sandbox){
        .role = confinement->role,
        .ruleset = ruleset,
        .handled = attributes.files,
        .filter = {filter->len, g_memdup2(filter->filter, filter->len * sizeof *filter->filter)},
        .held = g_array_new(false, false, sizeof(int)),
    };
    allow_role(sandbox, confinement->role);
    allow(sandbox, program, READ);
    allow_each(sandbox, confinement->readable, READ);
    allow_each(sandbox, confinement->writable, WRITE);
    return sandbox;
}

void sandbox_entered(struct sandbox *sandbox, pid_t child)
{
    close_all(&sandbox->ruleset, 1);
    g_autofree char *path = g_strdup_printf("/proc/%d/task", child); /* and so its parent folder */
    int threads = open(path, O_PATH | O_CLOEXEC);
    g_array_append_val(sandbox->held, threads);
}

void sandbox_free(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    close_all(&sandbox->ruleset, 1);
    close_all((int *)sandbox->held->data, sandbox->held->len);
    g_array_unref(sandbox->held);
    g_free(sandbox->filter.filter);
    g_free(sandbox);
}

/* Root keeps only its right to open other users' files, which Landlock bounds. */
static bool drop_capabilities()
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3], kept[_LINUX_CAPABILITY_U32S_3] = {};
    if (syscall(SYS_capget, &header, held) < 0)
        return false;
    /* Otherwise execve would count as gaining them back, and randomise addresses again. */
    for (int number = 0; held[0].effective & CAP_TO_MASK(CAP_SETPCAP) && number < 64; number++)
        if (number != CAP_DAC_OVERRIDE && prctl(PR_CAPBSET_DROP, number) < 0)
            break;
    kept[0].effective = kept[0].permitted = held[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE);
    return syscall(SYS_capset, &header, kept) == 0;
}

bool sandbox_limit_files(struct sandbox *sandbox)
{
    add_rule(sandbox, "/proc/self", READ);
    if (sandbox->role == CONFINE_GPU_PROGRAM)
        add_rule(sandbox, "/proc/self/task", WRITE_FILE); /* the driver names its threads there */
    errno = sandbox->shortage;
    return !errno && drop_capabilities() && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, sandbox->ruleset, 0) == 0;
}

bool sandbox_limit_calls(struct sandbox *sandbox)
{
    for (unsigned i = 0; i < sandbox->filter.len; i++)
        if (sandbox->filter.filter[i].k == FILTER_OWN_PID)
            sandbox->filter.filter[i].k = getpid();
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &sandbox->filter) == 0;
}
