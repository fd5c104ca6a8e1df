#include "sim/runtime/call.h"

#include "sim/runtime/guards.h"
#include "sim/runtime/signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POSTABLE_LAUNCHES = 32 };

static struct channel channel;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static bool in_glue;
static uint32_t guards_version;
static _Atomic uint64_t request_count, callback_count;

/* Launches that have succeeded since anything that could make them fail, or that changed the guards. */
static struct postable {
    uint64_t site, stream;
    struct launch_request launch;
} postables[POSTABLE_LAUNCHES];
static unsigned postable_count;

static thread_local unsigned lock_depth;
static thread_local bool in_callback;
static thread_local struct api_call call_from_callback; /* not yet reported */
static thread_local cudaError_t last_error;

int culabConnect(int socket, int memory, const char *object)
{
    if (!channel_open(&channel, CHANNEL_WORKER, socket, memory))
        return errno;
    sites_set_object(object);
    signals_install();
    return 0;
}

void culabGlue(bool own)
{
    in_glue = own;
}

struct channel *connection()
{
    return channel.mailbox ? &channel : nullptr;
}

void connection_lock()
{
    if (lock_depth++ == 0)
        pthread_mutex_lock(&mutex);
}

void connection_unlock()
{
    if (--lock_depth == 0)
        pthread_mutex_unlock(&mutex);
}

bool connection_is_mine()
{
    return lock_depth > 0;
}

bool callbacks_waiting()
{
    return callback_count > 0;
}

void callback_queued()
{
    callback_count++;
}

uint64_t requests_sent()
{
    return request_count;
}

struct api_call call_from_stack(const char *name)
{
    uint64_t sites[FAULT_FRAMES] = {};
    sites_of_mistake(sites);
    return (struct api_call){name, sites[0]};
}

static void run_callback(const struct reply *reply)
{
    void (*function)() = (void (*)())reply->values[0];
    void *data = (void *)reply->values[1];
    guards_lift();
    in_callback = true;
    if (reply->values[2])
        ((cudaStreamCallback_t)function)((cudaStream_t)reply->values[3], reply->status, data);
    else
        ((cudaHostFn_t)function)(data);
    in_callback = false;
    callback_count--;
}

static void run_errand(const struct reply *reply)
{
    uint8_t *window = channel.mailbox->windows[reply->window];
    const struct rows *rows = &reply->rows;
    if (reply->kind == REPLY_CALLBACK) {
        run_callback(reply);
    } else if (reply->kind == REPLY_PRINT) {
        fwrite(window, 1, rows->width, stdout);
    } else {
        for (uint64_t row = 0; row < rows->count; row++, window += rows->width) {
            uint8_t *host = (uint8_t *)(rows->address + row * rows->pitch);
            if (reply->kind == REPLY_FETCH)
                memcpy(window, host, rows->width);
            else
                memcpy(host, window, rows->width);
        }
    }
}

/* The device leaves first only when the run is over, and it has told the runner why. */
[[noreturn]] static void follow_device()
{
    fflush(stdout);
    _exit(EXIT_FAILURE);
}

static struct reply exchange()
{
    for (;;) {
        channel_ring(&channel);
        if (!channel_wait(&channel))
            follow_device();
        struct reply reply = channel.mailbox->reply;
        if (reply.kind != REPLY_DONE)
            run_errand(&reply);
        if (reply.kind != REPLY_DONE && reply.kind != REPLY_DONE_AFTER_STORE)
            continue;
        if (reply.guards_version != guards_version || guards_are_lifted())
            guards_replace(channel.mailbox->guards, channel.mailbox->guard_count);
        if (reply.guards_version != guards_version || !reply.may_post)
            postable_count = 0;
        guards_version = reply.guards_version;
        return reply;
    }
}

static bool has_room(size_t payload_size)
{
    return channel.mailbox->request_bytes + sizeof(struct request) + payload_size <= REQUEST_BYTES;
}

static void post(struct api_call call, struct request *request, const void *payload, size_t size)
{
    struct mailbox *mailbox = channel.mailbox;
    if (!has_room(size))
        exchange();
    request->payload_size = (uint32_t)size;
    request->is_glue = in_glue;
    request->site = in_glue ? 0 : call.site;
    strncpy(request->call, call.name, CALL_NAME_SIZE - 1);
    uint8_t *end = mailbox->requests + mailbox->request_bytes;
    memcpy(end, request, sizeof *request);
    if (size > 0)
        memcpy(end + sizeof *request, payload, size);
    mailbox->request_bytes += (uint32_t)(sizeof *request + size);
    request_count++;
}

static cudaError_t remember(cudaError_t status)
{
    if (status != cudaSuccess && status != cudaErrorNotReady && !in_glue)
        last_error = status;
    return status;
}

/* The device cannot listen while it waits for a callback, so this travels with a later request. */
static void report_call_from_callback()
{
    static const char text[] = "a stream's callback may not call CUDA\0"
                               "let the callback only tell a host thread, which makes the call";
    if (call_from_callback.name)
        post(call_from_callback,
             &(struct request){.kind = REQUEST_REFUSE, .refusal.status = cudaErrorNotPermitted}, text,
             sizeof text);
    call_from_callback.name = nullptr;
}

cudaError_t ask_with(struct api_call call, struct request request, const void *payload, size_t size,
                     uint64_t *values)
{
    if (in_callback)
        call_from_callback = call;
    if (!connection() || in_callback)
        return remember(in_callback ? cudaErrorNotPermitted : cudaErrorNoDevice);
    connection_lock();
    post(call, &request, payload, size);
    struct reply reply = exchange();
    report_call_from_callback();
    connection_unlock();
    if (values)
        memcpy(values, reply.values, sizeof reply.values);
    return remember(reply.status);
}

cudaError_t ask(struct api_call call, struct request request, uint64_t *values)
{
    return ask_with(call, request, nullptr, 0, values);
}

/* Whatever is no larger than a shape that fits, fits too. */
static bool is_within(const struct launch_request *launch, const struct launch_request *known)
{
    for (unsigned axis = 0; axis < 3; axis++)
        if (launch->grid[axis] - 1 >= known->grid[axis] || launch->block[axis] - 1 >= known->block[axis])
            return false;
    return launch->kernel == known->kernel && launch->shared_bytes <= known->shared_bytes &&
           !launch->cooperative;
}

static bool is_postable(const struct postable *wanted)
{
    for (const struct postable *known = postables; known < postables + postable_count; known++)
        if (known->site == wanted->site && known->stream == wanted->stream &&
            is_within(&wanted->launch, &known->launch))
            return true;
    return false;
}

static bool points_to_pinned(const uint8_t *parameters, size_t size)
{
    for (uint64_t at = 0, address; at + sizeof address <= size; at += sizeof address) {
        memcpy(&address, parameters + at, sizeof address);
        if (arena_of(address) == ARENA_PINNED)
            return true;
    }
    return false;
}

cudaError_t ask_launch(struct api_call call, struct request request, const void *parameters, size_t size)
{
    struct postable launch = {call.site, request.stream, request.launch};
    cudaError_t status = cudaSuccess;
    connection_lock();
    /* Making room is an exchange, after which the launch may need an answer. */
    if (is_postable(&launch) && has_room(size) && !in_callback && !points_to_pinned(parameters, size)) {
        post(call, &request, parameters, size);
    } else {
        status = ask_with(call, request, parameters, size, nullptr);
        if (status == cudaSuccess && channel.mailbox->reply.may_post && !is_postable(&launch)) {
            postable_count %= POSTABLE_LAUNCHES;
            postables[postable_count++] = launch;
        }
    }
    connection_unlock();
    return status;
}

void runtime_not_simulated(const char *feature)
{
    ask_with(call_from_stack(""), (struct request){.kind = REQUEST_NOT_SIMULATED}, feature, strlen(feature),
             nullptr);
    follow_device();
}

static void tell(enum request_kind kind)
{
    if (connection() && !in_callback)
        ask((struct api_call){"", 0}, (struct request){.kind = kind}, nullptr);
}

/* The program's own call: see cuda_runtime_api.h. */
RUNTIME_API cudaError_t culabExamined(cudaError_t status)
{
    if (status != cudaSuccess && !in_glue)
        tell(REQUEST_EXAMINED);
    return status;
}

cudaError_t cudaPeekAtLastError()
{
    return culabExamined(last_error);
}

cudaError_t cudaGetLastError()
{
    cudaError_t status = culabExamined(last_error);
    last_error = cudaSuccess;
    return status;
}

/* What finished kernels have printed still appears at exit. */
__attribute__((destructor)) static void flush_at_exit()
{
    tell(REQUEST_FLUSH);
}
