#include "worker/shared_input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

struct shared_input {
    int input;
    GString *seen;
    int pipe[2];
    GThread *feeder;
};

struct shared_input *shared_input_new(int input)
{
    struct shared_input shared = {.input = input, .seen = g_string_new(nullptr)};
    return g_memdup2(&shared, sizeof shared);
}

void shared_input_free(struct shared_input *shared)
{
    g_string_free(shared->seen, true);
    g_free(shared);
}

/* Returns false at the end of the input, and when the run no longer reads. */
static bool read_more(struct shared_input *shared)
{
    struct pollfd events[] = {{shared->input, POLLIN, 0}, {shared->pipe[1], 0, 0}};
    if (poll(events, G_N_ELEMENTS(events), -1) < 0 || events[1].revents)
        return false;
    char buffer[1 << 16];
    ssize_t length = read(shared->input, buffer, sizeof buffer);
    g_string_append_len(shared->seen, buffer, MAX(length, 0));
    return length > 0;
}

static void *feed(void *argument)
{
    struct shared_input *shared = argument;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr); /* SIGPIPE above all */
    ssize_t written = 0;
    for (size_t sent = 0; written >= 0 && (sent < shared->seen->len || read_more(shared)); sent += written)
        written = write(shared->pipe[1], shared->seen->str + sent, shared->seen->len - sent);
    close(shared->pipe[1]);
    return nullptr;
}

int shared_input_begin(struct shared_input *shared, GError **error)
{
    if (isatty(shared->input))
        return shared->input;
    if (pipe2(shared->pipe, O_CLOEXEC) < 0) {
        fail(error, STATUS_CANNOT, "cannot pass on standard input: %s", g_strerror(errno));
        return -1;
    }
    shared->feeder = g_thread_new("shared", feed, shared);
    return shared->pipe[0];
}

void shared_input_end(struct shared_input *shared)
{
    if (!shared->feeder)
        return;
    close(shared->pipe[0]);
    g_thread_join(g_steal_pointer(&shared->feeder));
}
