#include "worker/worker.h"

#include "base/paths.h"
#include "worker/gpu.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

/* What the worker needs beside the code under test. Starting the driver can take seconds. */
enum { OWN_MEMORY = 32 << 20, DRIVER_MEMORY = 1 << 30, START_SECONDS = 20 };

/* Workers take turns on the card. All of them also stand still while the driver deals with any process's
 * start, fault or end. Neither is the doing of the code under test, so neither may use up its time. */
static atomic_uint card_sharers;
enum { CARD_STANDSTILL_SECONDS = 2 };

static GStrv clean_environment()
{
    static const char *const kept[] = {"LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"};
    /* LeakSanitizer cannot work without ptrace. */
    GStrv environment = CULAB_SANITIZED ? g_environ_setenv(nullptr, "ASAN_OPTIONS", "detect_leaks=0", true)
                                        : g_new0(char *, 1);
    for (unsigned i = 0; i < G_N_ELEMENTS(kept); i++)
        if (g_getenv(kept[i]))
            environment = g_environ_setenv(environment, kept[i], g_getenv(kept[i]), true);
    return environment;
}

static bool makes_streams(const char *object)
{
    static const char import[] = "cudaStreamCreate";
    g_autoptr(GMappedFile) file = g_mapped_file_new(object, false, nullptr);
    return !file ||
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), import, strlen(import));
}

static GStrv environment_for(const struct run_spec *spec)
{
    GStrv environment = spec->confined ? clean_environment() : g_get_environ();
    /* The driver makes a context in half the time with one work queue. Only streams use more. */
    if (spec->backend == BACKEND_GPU && spec->entry && !makes_streams(spec->object))
        environment = g_environ_setenv(environment, "CUDA_DEVICE_MAX_CONNECTIONS", "1", false);
    return environment;
}

static GStrv command_line(const struct run_spec *spec, const struct worker_task *task, const char *runtime)
{
    g_autofree char *program = path_installed("lib/culab/culab-worker");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, program, task->argv ? "program" : "variant", runtime, spec->object,
                            nullptr);
    g_strv_builder_addv(words,
                        task->argv ? (const char **)task->argv : (const char *[]){spec->entry, nullptr});
    return g_strv_builder_end(words);
}

static bool start_process(struct worker *worker, const struct worker_task *task, int socket,
                          const char *const *environment, GError **error)
{
    const struct run_spec *spec = worker->spec;
    const struct session *session = worker->simulator.session;
    int descriptors[1 + WORKER_FDS] = {socket};
    if (session)
        memcpy(descriptors + 1, session->worker_fds, sizeof session->worker_fds);
    g_autofree char *runtime =
        session ? path_installed("lib/culab/libculab_runtime.so") : gpu_toolkit_libraries();
    g_auto(GStrv) argv = command_line(spec, task, session ? runtime : "");
    struct confinement confinement = {
        .role = session ? CONFINE_PROGRAM : CONFINE_GPU_PROGRAM,
        .readable = (const char *[]){spec->object, runtime, nullptr},
    };
    struct process_spec process = {
        .argv = (const char *const *)argv,
        .environment = environment,
        .input = task->input,
        .descriptors = descriptors,
        .descriptor_count = session ? 1 + WORKER_FDS : 1,
        .limits = spec->limits,
        .shared_memory = session ? &session->worker_fds[WORKER_FD_MEMORY] : nullptr,
        .sleep_counts = true,
        .reserves_memory = !session,
        .fixed_addresses = session != nullptr,
        .confinement = spec->confined ? &confinement : nullptr,
        .sharers = session ? nullptr : &card_sharers,
    };
    process.limits.memory_bytes +=
        session ? OWN_MEMORY + task->argument_bytes : DRIVER_MEMORY + 3 * task->argument_bytes;
    return (worker->process = process_start(&process, error));
}

bool worker_start(struct worker *worker, const struct worker_task *task, GError **error)
{
    if (worker->process)
        return true;
    g_auto(GStrv) variables = environment_for(worker->spec);
    const char *const *environment = (const char *const *)variables;
    bool simulated = worker->spec->backend == BACKEND_SIM;
    if (simulated && !simulator_start(&worker->simulator, worker->spec, environment, error))
        return false;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) < 0)
        return fail(error, STATUS_CANNOT, "cannot start a worker: %s", g_strerror(errno));
    bool started = start_process(worker, task, sockets[1], environment, error);
    close(sockets[1]);
    if (started)
        worker->socket = sockets[0];
    else
        close(sockets[0]);
    if (simulated)
        session_started(worker->simulator.session);
    return started;
}

bool reply_parse(const void *message, size_t size, struct worker_reply *reply)
{
    if (size != sizeof *reply)
        return false;
    memcpy(reply, message, size);
    if (reply->kind > REPLY_FAILED || !memchr(reply->text, 0, sizeof reply->text))
        return false;
    if (!(reply->milliseconds >= 0 && reply->milliseconds < 1e9))
        reply->milliseconds = -1;
    for (char *c = reply->text; *c; c++)
        if (!(reply->kind == REPLY_DONE ? g_ascii_isalnum(*c) : g_ascii_isprint(*c)))
            *c = '?';
    return true;
}

static bool append_within(GString *text, const GString *more, size_t limit)
{
    size_t room = limit - MIN(text->len, limit);
    g_string_append_len(text, more->str, (gssize)MIN(more->len, room));
    return more->len <= room;
}

/* Returns whether the worker still runs. */
static bool wait_once(struct worker *worker, int socket, double seconds, struct execution *execution)
{
    static const enum ending endings[] = {
        [PROCESS_EXITED] = ENDING_EXITED,
        [PROCESS_SIGNALLED] = ENDING_CRASHED,
        [PROCESS_TIME_LIMIT] = ENDING_TIME_LIMIT,
        [PROCESS_MEMORY_LIMIT] = ENDING_MEMORY_LIMIT,
        [PROCESS_OUTPUT_LIMIT] = ENDING_OUTPUT_LIMIT,
        [PROCESS_STALLED] = ENDING_STALLED,
    };
    seconds += worker->spec->backend == BACKEND_GPU ? CARD_STANDSTILL_SECONDS : 0;
    struct process_result result =
        process_wait_for(worker->process, socket, seconds, worker->simulator.process);
    size_t limit = worker->spec->limits.output_bytes;
    bool out_fits = append_within(execution->printed, result.out, limit);
    bool err_fits = append_within(execution->errors, result.err, limit);
    enum process_end end = out_fits && err_fits ? result.end : PROCESS_OUTPUT_LIMIT;
    if (end != PROCESS_RUNNING) {
        execution->ending = endings[end];
        execution->exit_code =
            end == PROCESS_EXITED ? result.code : 128 + (end == PROCESS_SIGNALLED ? result.code : SIGKILL);
    }
    process_result_clear(&result);
    return end == PROCESS_RUNNING;
}

/* A reply may be waiting although the worker has ended; the next wait then sees the end again. */
static enum answer await(struct worker *worker, enum reply_kind expected, double seconds,
                         struct worker_reply *reply, struct execution *execution, GError **error)
{
    bool running = wait_once(worker, worker->socket, seconds, execution);
    if (!running && execution->ending != ENDING_EXITED && execution->ending != ENDING_CRASHED)
        return ANSWER_ENDED;
    char message[sizeof *reply + 1];
    ssize_t size = recv(worker->socket, message, sizeof message, MSG_DONTWAIT);
    if (size < 0 && errno == ECONNRESET) /* it left a request unread */
        size = recv(worker->socket, message, sizeof message, MSG_DONTWAIT);
    if (size <= 0) {
        if (running)
            wait_once(worker, -1, seconds, execution);
        return ANSWER_ENDED;
    }
    bool valid = reply_parse(message, size, reply);
    if (valid && reply->kind == expected)
        return ANSWER_GIVEN;
    if (valid && reply->kind == REPLY_FAILED) {
        fail(error, STATUS_CANNOT, "%s", reply->text);
        return ANSWER_FAILED;
    }
    execution->ending = valid && reply->kind == REPLY_NO_MEMORY ? ENDING_MEMORY_LIMIT : ENDING_CRASHED;
    execution->exit_code = 128 + SIGKILL;
    return ANSWER_ENDED;
}

enum answer worker_load(struct worker *worker, const struct worker_task *task, struct execution *execution,
                        GError **error)
{
    if (worker->loaded)
        return ANSWER_GIVEN;
    if (!worker_start(worker, task, error))
        return ANSWER_FAILED;
    if (worker->spec->backend == BACKEND_GPU && !task->argv)
        send(worker->socket, "", 1, MSG_NOSIGNAL);
    struct worker_reply reply;
    enum answer answer = await(worker, REPLY_STARTED, START_SECONDS, &reply, execution, error);
    if (answer == ANSWER_ENDED) {
        fail(error, STATUS_CANNOT, "culab-worker did not start (status %d) %s", execution->exit_code,
             g_strchomp(execution->errors->str));
        return ANSWER_FAILED;
    }
    double seconds =
        worker->spec->limits.seconds + (worker->spec->backend == BACKEND_GPU ? START_SECONDS : 0);
    if (answer == ANSWER_GIVEN)
        answer = await(worker, REPLY_LOADED, seconds, &reply, execution, error);
    worker->loaded = answer == ANSWER_GIVEN;
    return answer;
}

void worker_request(struct worker *worker, enum request request, int memory)
{
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof memory)] = {};
    struct msghdr message = {.msg_iov = &(struct iovec){&(char){(char)request}, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof memory), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &memory, sizeof memory);
    sendmsg(worker->socket, &message, MSG_NOSIGNAL | MSG_DONTWAIT); /* a failure shows as the worker's end */
}

enum answer worker_await_done(struct worker *worker, double seconds, struct worker_reply *reply,
                              struct execution *execution, GError **error)
{
    return await(worker, REPLY_DONE, seconds, reply, execution, error);
}

void worker_await_exit(struct worker *worker, struct execution *execution)
{
    shutdown(worker->socket, SHUT_WR);
    wait_once(worker, -1, worker->spec->limits.seconds, execution);
}

void worker_stop(struct worker *worker)
{
    if (worker->process)
        close(worker->socket);
    process_free(g_steal_pointer(&worker->process));
    worker->loaded = worker->spent = false;
}

void worker_clear(struct worker *worker)
{
    worker_stop(worker);
    simulator_clear(&worker->simulator);
}
