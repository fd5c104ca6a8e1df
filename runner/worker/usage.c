#include "worker/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The fields of proc_pid_stat(5), counted from the state. */
enum { STATE, USER_TIME = 11, CHILDREN_SYSTEM_TIME = 14, THREADS = 17, RESIDENT_PAGES = 21 };

enum { TEXT_SIZE = 1024 };

static bool read_text(int folder, const char *name, char text[TEXT_SIZE])
{
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, TEXT_SIZE - 1);
    close(file);
    text[MAX(length, 0)] = '\0';
    return length > 0;
}

static struct process_usage read_stat(int folder, const char *name)
{
    struct process_usage usage = {};
    char text[TEXT_SIZE];
    const char *name_end = read_text(folder, name, text) ? strrchr(text, ')') : nullptr;
    if (!name_end)
        return usage;
    g_auto(GStrv) fields = g_strsplit(name_end + 2, " ", RESIDENT_PAGES + 2);
    if (g_strv_length(fields) <= RESIDENT_PAGES)
        return usage;
    for (int i = USER_TIME; i <= CHILDREN_SYSTEM_TIME; i++)
        usage.seconds += g_ascii_strtod(fields[i], nullptr) / (double)sysconf(_SC_CLK_TCK);
    usage.resident_bytes = g_ascii_strtoull(fields[RESIDENT_PAGES], nullptr, 10) * sysconf(_SC_PAGESIZE);
    usage.threads = g_ascii_strtoull(fields[THREADS], nullptr, 10);
    usage.awake = fields[STATE][0] == 'R' || fields[STATE][0] == 'D';
    return usage;
}

struct process_usage usage_read(int folder)
{
    return read_stat(folder, "stat");
}

bool usage_any_thread_awake(int folder)
{
    DIR *threads = fdopendir(openat(folder, "task", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!threads)
        return false;
    bool awake = false;
    for (struct dirent *thread; !awake && (thread = readdir(threads));) {
        g_autofree char *name = g_build_filename(thread->d_name, "stat", nullptr);
        awake = thread->d_name[0] != '.' && read_stat(dirfd(threads), name).awake;
    }
    closedir(threads);
    return awake;
}

bool usage_may_read_input(int folder)
{
    char text[TEXT_SIZE];
    return !read_text(folder, "syscall", text) || g_str_has_prefix(text, G_STRINGIFY(SYS_read) " 0x0 ");
}
