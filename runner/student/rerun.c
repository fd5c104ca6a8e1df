#include "student/rerun.h"

#include "base/paths.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void prepare_child(void *)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

bool rerun_start(struct rerun *rerun, const char *const *words, struct screen screen, GError **error)
{
    g_autofree char *program = path_installed("bin/culab");
    g_autofree char *columns = g_strdup_printf("%u", screen.columns);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_add(builder, "run");
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "COLUMNS", columns, true);
    environment = g_environ_setenv(environment, "CLICOLOR_FORCE", screen.colour ? "1" : "0", true);

    rerun_stop(rerun);
    g_string_truncate(rerun->output, 0);
    return g_spawn_async_with_pipes(nullptr, argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                    nullptr, &rerun->pid, nullptr, &rerun->descriptor, nullptr, error);
}

static void reap(struct rerun *rerun)
{
    close(rerun->descriptor);
    waitpid(rerun->pid, nullptr, 0);
    rerun->pid = 0;
    rerun->descriptor = -1;
}

bool rerun_read(struct rerun *rerun)
{
    char buffer[4096];
    ssize_t length = read(rerun->descriptor, buffer, sizeof buffer);
    if (length > 0)
        g_string_append_len(rerun->output, buffer, length);
    else if (length == 0 || errno != EINTR)
        reap(rerun);
    return !rerun->pid;
}

void rerun_stop(struct rerun *rerun)
{
    if (!rerun->pid)
        return;
    kill(rerun->pid, SIGKILL);
    reap(rerun);
}
