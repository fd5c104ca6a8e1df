#include "worker/host/host.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MODE = 1, RUNTIME, OBJECT, REST };

/* Waiting for the card prints what a program that never waited would have lost, so that is discarded. */
static struct worker_reply finish_silently(const struct host *host)
{
    fflush(stdout);
    int out = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    struct worker_reply reply = host_finish_cuda(host);
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    return reply;
}

static int run_program(struct host *host, int argc, char **argv)
{
    int (*program)(int, char **, char **) = host_symbol(host, "main");
    host_start_cuda(host);
    host_make_context(host);
    host_reply((struct worker_reply){.kind = REPLY_LOADED});
    int status = program(argc, argv, environ);
    if (!host->runtime) /* the simulator reports errors where they happen */
        host_reply(finish_silently(host));
    return status;
}

int main(int argc, char **argv)
{
    if (argc <= REST) {
        fputs("culab-worker is started by culab, not by hand\n", stderr);
        return 2;
    }
    setvbuf(stdout, nullptr, _IOLBF, 0); /* so that a crash loses no finished line */
    struct host host = {.object_path = argv[OBJECT]};
    if (*argv[RUNTIME])
        host_connect_simulator(&host, argv[RUNTIME]);
    host_reply((struct worker_reply){.kind = REPLY_STARTED});
    if (strcmp(argv[MODE], "probe") == 0) {
        host_symbol(&host, argv[REST]);
        host_start_cuda(&host);
        host_make_context(&host);
        return 0;
    }
    if (strcmp(argv[MODE], "variant") == 0)
        serve_variant(&host, argv[REST]);
    exit(run_program(&host, argc - REST, argv + REST));
}
