/* The API of streams, events and callbacks. */
#include "sim/runtime/refusals.h"

#include <pthread.h>
#include <unistd.h>

static cudaError_t ask_stream(struct api_call call, enum request_kind kind, cudaStream_t stream,
                              uint64_t *values)
{
    return ask(call, (struct request){.kind = kind, .stream = stream_handle(stream)}, values);
}

static cudaError_t create(struct api_call call, enum request_kind kind, void **handle, unsigned flags,
                          int priority)
{
    if (!handle)
        return refuse_null(call);
    uint64_t values[4];
    cudaError_t status =
        ask(call, (struct request){.kind = kind, .setting = {flags, (uint64_t)priority}}, values);
    if (status == cudaSuccess)
        *handle = (void *)values[0];
    return status;
}

uint64_t stream_handle(cudaStream_t stream)
{
    static thread_local void *own_stream;
    static thread_local unsigned made_after;
    if (stream != cudaStreamPerThread)
        return stream == cudaStreamLegacy ? 0 : (uintptr_t)stream;
    if (!own_stream || made_after != device_resets()) {
        made_after = device_resets();
        create((struct api_call){"cudaStreamPerThread", 0}, REQUEST_NEW_STREAM, &own_stream, 0, 0);
    }
    return (uintptr_t)own_stream;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return create(THIS_CALL, REQUEST_NEW_STREAM, (void **)stream, 0, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return create(THIS_CALL, REQUEST_NEW_STREAM, (void **)stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    return create(THIS_CALL, REQUEST_NEW_STREAM, (void **)stream, flags, priority);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return ask_stream(THIS_CALL, REQUEST_DESTROY_STREAM, stream == cudaStreamPerThread ? nullptr : stream,
                      nullptr);
}

static cudaError_t describe_stream(struct api_call call, cudaStream_t stream, unsigned which, int *value)
{
    if (!value)
        return refuse_null(call);
    uint64_t values[4];
    cudaError_t status = ask_stream(call, REQUEST_DESCRIBE_STREAM, stream, values);
    if (status == cudaSuccess)
        *value = (int)values[which];
    return status;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    return describe_stream(THIS_CALL, stream, 0, (int *)flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    return describe_stream(THIS_CALL, stream, 1, priority);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return ask_stream(THIS_CALL, REQUEST_AWAIT_STREAM, stream, nullptr);
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return ask_stream(THIS_CALL, REQUEST_POLL_STREAM, stream, nullptr);
}

/* ---- Callbacks ---- */

/* Work runs only when the host waits for it, but a host may wait for a callback without telling us. One that
 * has done so is likely to again, so each time it gets less patience. */
static void *run_awaited_callbacks(void *unused)
{
    enum { MOST_MICROSECONDS = 50000, LEAST_MICROSECONDS = 500 };
    for (unsigned patience = MOST_MICROSECONDS;;) {
        uint64_t before = requests_sent();
        usleep(patience);
        if (!callbacks_waiting() || requests_sent() != before)
            continue;
        ask((struct api_call){"", 0}, (struct request){.kind = REQUEST_RUN_CALLBACKS}, nullptr);
        if (patience > LEAST_MICROSECONDS)
            patience /= 2;
    }
    return unused;
}

static void start_callback_thread()
{
    pthread_t thread;
    if (pthread_create(&thread, nullptr, run_awaited_callbacks, nullptr) == 0)
        pthread_detach(thread);
}

static cudaError_t add_callback(struct api_call call, cudaStream_t stream, uintptr_t function, void *data,
                                bool wants_status)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!function)
        return refuse(call, cudaErrorInvalidValue, "its function is null", nullptr);
    pthread_once(&once, start_callback_thread);
    struct request request = {.kind = REQUEST_CALLBACK,
                              .stream = stream_handle(stream),
                              .callback = {function, (uintptr_t)data, wants_status}};
    cudaError_t status = ask(call, request, nullptr);
    if (status == cudaSuccess)
        callback_queued();
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    return flags ? refuse_flags(THIS_CALL) : add_callback(THIS_CALL, stream, (uintptr_t)callback, data, true);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    return add_callback(THIS_CALL, stream, (uintptr_t)function, data, false);
}

/* ---- Events ---- */

static cudaError_t ask_event(struct api_call call, enum request_kind kind, cudaEvent_t event,
                             cudaStream_t stream)
{
    return ask(
        call,
        (struct request){.kind = kind, .stream = stream_handle(stream), .events.event = (uintptr_t)event},
        nullptr);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return create(THIS_CALL, REQUEST_NEW_EVENT, (void **)event, 0, 0);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    return create(THIS_CALL, REQUEST_NEW_EVENT, (void **)event, flags, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    return ask_event(THIS_CALL, REQUEST_DESTROY_EVENT, event, nullptr);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return ask_event(THIS_CALL, REQUEST_RECORD_EVENT, event, stream);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags)
{
    return flags ? refuse_flags(THIS_CALL) : ask_event(THIS_CALL, REQUEST_RECORD_EVENT, event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return ask_event(THIS_CALL, REQUEST_AWAIT_EVENT, event, nullptr);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return ask_event(THIS_CALL, REQUEST_POLL_EVENT, event, nullptr);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    return flags ? refuse_flags(THIS_CALL) : ask_event(THIS_CALL, REQUEST_FOLLOW_EVENT, event, stream);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    if (!milliseconds)
        return refuse_null(THIS_CALL);
    uint64_t values[4];
    struct request request = {.kind = REQUEST_ELAPSED_TIME, .events = {(uintptr_t)end, (uintptr_t)start}};
    cudaError_t status = ask(THIS_CALL, request, values);
    if (status == cudaSuccess)
        *milliseconds = (float)((double)(int64_t)values[0] / 1e6);
    return status;
}
