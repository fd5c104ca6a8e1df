/* Takes the worker's requests out of the mailbox, and hands each to its handler. */
#include "sim/device/code.h"
#include "sim/device/copies.h"
#include "sim/device/launches.h"
#include "sim/device/limits.h"
#include "sim/device/memory.h"
#include "sim/device/refusals.h"
#include "sim/device/streams.h"
#include "sim/device/watch.h"

#include <string.h>

static void handle_not_simulated(struct device *device)
{
    struct place place = device_place(device, device->request.site);
    g_autofree char *where = place.file ? g_strdup_printf("%s:%u: ", place.file, place.line) : g_strdup("");
    device_give_up(device, g_strdup_printf("%s%.200s is not simulated", where, device->payload));
}

/* What a handler is, beyond its function. */
enum {
    SURVIVES_FAULT = 1, /* it is served after a kernel's fault too */
    SPOILS_POSTING = 2, /* a launch that succeeded before it may fail after it */
};

static const struct handler {
    void (*handle)(struct device *device);
    unsigned traits;
} handlers[REQUEST_KINDS] = {
    [REQUEST_ALLOCATE] = {handle_allocate, SPOILS_POSTING},
    [REQUEST_RELEASE] = {handle_release, 0},
    [REQUEST_REGISTER] = {handle_register, SPOILS_POSTING},
    [REQUEST_DESCRIBE] = {handle_describe, 0},
    [REQUEST_MEMORY_INFO] = {handle_memory_info, 0},
    [REQUEST_MEMORY_SIZE] = {handle_memory_info, SURVIVES_FAULT},
    [REQUEST_COPY] = {handle_copy, 0},
    [REQUEST_SET] = {handle_set, 0},
    [REQUEST_FIND_VARIABLE] = {handle_find_variable, SPOILS_POSTING},
    [REQUEST_USED_BY_HOST] = {handle_used_by_host, 0},
    [REQUEST_FIND_KERNEL] = {handle_find_kernel, 0},
    [REQUEST_ALLOW_SHARED] = {handle_allow_shared, SPOILS_POSTING},
    [REQUEST_LAUNCH] = {handle_launch, 0},
    [REQUEST_NEW_STREAM] = {handle_new_stream, 0},
    [REQUEST_DESTROY_STREAM] = {handle_destroy_stream, SPOILS_POSTING},
    [REQUEST_DESCRIBE_STREAM] = {handle_describe_stream, 0},
    [REQUEST_AWAIT_STREAM] = {handle_await_stream, 0},
    [REQUEST_POLL_STREAM] = {handle_poll_stream, 0},
    [REQUEST_AWAIT_DEVICE] = {handle_await_device, 0},
    [REQUEST_CALLBACK] = {handle_callback, 0},
    [REQUEST_RUN_CALLBACKS] = {handle_run_callbacks, SURVIVES_FAULT},
    [REQUEST_NEW_EVENT] = {handle_new_event, 0},
    [REQUEST_DESTROY_EVENT] = {handle_destroy_event, 0},
    [REQUEST_RECORD_EVENT] = {handle_record_event, 0},
    [REQUEST_AWAIT_EVENT] = {handle_await_event, 0},
    [REQUEST_POLL_EVENT] = {handle_poll_event, 0},
    [REQUEST_FOLLOW_EVENT] = {handle_follow_event, 0},
    [REQUEST_ELAPSED_TIME] = {handle_elapsed_time, 0},
    [REQUEST_SET_LIMIT] = {handle_set_limit, 0},
    [REQUEST_GET_LIMIT] = {handle_get_limit, 0},
    [REQUEST_RESET] = {handle_reset, SURVIVES_FAULT | SPOILS_POSTING},
    [REQUEST_HOST_ACCESS] = {handle_host_access, SURVIVES_FAULT},
    [REQUEST_REFUSE] = {handle_refuse, SURVIVES_FAULT},
    [REQUEST_EXAMINED] = {handle_examined, SURVIVES_FAULT},
    [REQUEST_NOT_SIMULATED] = {handle_not_simulated, SURVIVES_FAULT},
    [REQUEST_FLUSH] = {errand_flush_printed, SURVIVES_FAULT},
};

/* Returns the bytes that it took, or 0 when they are not a request. */
static size_t take_request(struct device *device, const uint8_t *bytes, size_t available)
{
    struct request *request = &device->request;
    if (available < sizeof *request)
        return 0;
    memcpy(request, bytes, sizeof *request);
    if (request->kind >= REQUEST_KINDS || request->payload_size > PARAMETER_BYTES_LIMIT ||
        request->payload_size > available - sizeof *request)
        return 0;
    request->call[CALL_NAME_SIZE - 1] = '\0';
    memcpy(device->payload, bytes + sizeof *request, request->payload_size);
    device->payload[request->payload_size] = '\0';
    return sizeof *request + request->payload_size;
}

static void handle_request(struct device *device)
{
    const struct handler *handler = &handlers[device->request.kind];
    bool survives = handler->traits & SURVIVES_FAULT;
    device->reply = (struct reply){.kind = REPLY_DONE};
    if (survives || !device->sticky)
        handler->handle(device);
    refusals_settle(device);
    if (device->sticky && !survives)
        device->reply.status = device->sticky;
    /* The worker cannot tell which launches reach registered memory or stored pointers, and so change the
     * guards. */
    device->reply.may_post = !(handler->traits & SPOILS_POSTING) && !device->reply.status &&
                             !device->sticky && !memory_has_registered(device->holdings) &&
                             !watch_has_uploads(device->watch);
}

static void report_damage(struct device *device)
{
    struct finding *finding = finding_new(FINDING_CRASH, SEVERITY_ERROR,
                                          "the program has overwritten the CUDA runtime's own memory");
    finding_help(finding, "look for a write through a wild pointer in host code");
    findings_add(device->report.findings, finding);
    device->stopped = true;
}

static void handle_batch(struct device *device)
{
    struct mailbox *mailbox = device->channel->mailbox;
    size_t size = atomic_exchange(&mailbox->request_bytes, 0);
    size = MIN(size, REQUEST_BYTES);
    for (size_t at = 0, taken; at < size && !device->stopped; at += taken) {
        taken = take_request(device, mailbox->requests + at, size - at);
        if (taken)
            handle_request(device);
        else
            report_damage(device);
    }
}

void device_answer(struct device *device)
{
    handle_batch(device);
    device_checkpoint(device);
    if (device->stopped) {
        errand_flush_printed(device);
        return;
    }
    device->reply.guards_version = watch_publish(device);
    errand_send(device, device->reply);
}

void device_serve(struct device *device)
{
    /* A worker that has gone may have left launches that needed no answer. */
    for (bool present = true; present && !device->stopped; device_answer(device))
        present = channel_wait(device->channel);
}
