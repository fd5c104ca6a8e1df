#include "sim/device/streams.h"

#include "sim/device/refusals.h"

/* Handles are never reused, and are unlike any small number or null that a program may pass by mistake. */
constexpr uint64_t FIRST_HANDLE = 0x1c0000000000;
enum { EVENTS_LIMIT = 1 << 18, MARK_NANOSECONDS = 1000 };

struct event {
    unsigned flags;
    Clock *clock;          /* of its latest record; null before the first */
    struct lane_step mark; /* that record */
    uint64_t time;
    struct lane_step polled, timed; /* what the last failed query, and the last failed timing, waited for */
};

struct handles {
    GHashTable *streams, *events;
    uint64_t next;
    Clock *callbacks; /* all that were ever queued */
};

static void retire_stream(void *stream)
{
    ((struct stream *)stream)->destroyed = true;
}

static void event_free(void *event)
{
    g_clear_pointer(&((struct event *)event)->clock, g_array_unref);
    g_free(event);
}

struct handles *handles_new()
{
    struct handles *handles = g_new(struct handles, 1);
    *handles = (struct handles){g_hash_table_new_full(nullptr, nullptr, nullptr, retire_stream),
                                g_hash_table_new_full(nullptr, nullptr, nullptr, event_free), FIRST_HANDLE,
                                clock_new()};
    return handles;
}

void handles_free(struct handles *handles)
{
    g_hash_table_unref(handles->streams);
    g_hash_table_unref(handles->events);
    g_array_unref(handles->callbacks);
    g_free(handles);
}

void handles_destroy_all(struct handles *handles)
{
    g_hash_table_remove_all(handles->streams);
    g_hash_table_remove_all(handles->events);
}

static void hand_out(struct device *device, GHashTable *table, void *object)
{
    device->reply.values[0] = device->handles->next++;
    g_hash_table_insert(table, GSIZE_TO_POINTER(device->reply.values[0]), object);
}

static void *look_up(struct device *device, GHashTable *table, uint64_t handle, const char *what)
{
    void *object = g_hash_table_lookup(table, GSIZE_TO_POINTER(handle));
    if (object)
        return object;
    bool was_ours = handle >= FIRST_HANDLE && handle < device->handles->next;
    finding_help(refuse(device, cudaErrorInvalidResourceHandle, "its %s %s", what,
                        was_ours ? "has been destroyed" : "was never created"),
                 "create the %s before its first use, and destroy it after its last", what);
    return nullptr;
}

/* A poll of unfinished work fails once, and then the work is done: a loop ends, and one look is no wait. */
static bool poll_clock(struct device *device, const Clock *clock, struct lane_step *missed)
{
    const Clock *host = schedule_host_clock(device->schedule);
    if (clock_has(host, *missed) && clock_find_missing(host, clock, missed)) {
        device->reply.status = cudaErrorNotReady;
        return false;
    }
    *missed = (struct lane_step){};
    schedule_await(device, clock);
    return true;
}

/* ---- Streams ---- */

struct stream *request_stream(struct device *device)
{
    uint64_t handle = device->request.stream;
    return handle ? look_up(device, device->handles->streams, handle, "stream")
                  : schedule_default_stream(device->schedule);
}

void handle_new_stream(struct device *device)
{
    uint64_t flags = device->request.setting.key;
    if (flags > cudaStreamNonBlocking) {
        refuse(device, cudaErrorInvalidValue, "it does not take these flags");
        return;
    }
    struct stream *stream = schedule_new_stream(device->schedule, (unsigned)flags);
    if (!stream) {
        device_give_up(device,
                       g_strdup_printf("more than %d streams at once are not simulated", STREAMS_LIMIT));
        return;
    }
    stream->priority = CLAMP((int)device->request.setting.value, CARD_GREATEST_PRIORITY, 0);
    stream->made_at = device->request.site;
    hand_out(device, device->handles->streams, stream);
}

void handle_destroy_stream(struct device *device)
{
    if (device->request.stream == 0)
        refuse(device, cudaErrorInvalidResourceHandle, "the default stream cannot be destroyed");
    else if (request_stream(device))
        g_hash_table_remove(device->handles->streams, GSIZE_TO_POINTER(device->request.stream));
}

void handle_describe_stream(struct device *device)
{
    const struct stream *stream = request_stream(device);
    if (stream) {
        device->reply.values[0] = stream->flags;
        device->reply.values[1] = (uint64_t)stream->priority;
    }
}

/* Waiting for the default stream waits for every blocking one, but not the other way round. */
static const Clock *awaited_clock(struct device *device, struct stream *stream)
{
    return stream == schedule_default_stream(device->schedule) ? schedule_horizon(device->schedule, stream)
                                                               : stream->clock;
}

void handle_await_stream(struct device *device)
{
    struct stream *stream = request_stream(device);
    if (stream) {
        schedule_await(device, awaited_clock(device, stream));
        errand_flush_printed(device);
    }
}

void handle_poll_stream(struct device *device)
{
    struct stream *stream = request_stream(device);
    if (stream)
        poll_clock(device, awaited_clock(device, stream), &stream->polled);
}

void handle_await_device(struct device *device)
{
    schedule_await_all(device);
    errand_flush_printed(device);
}

/* ---- Callbacks ---- */

struct callback {
    struct stream_work work;
    uint64_t function, data, wants_status, stream;
};

/* A callback may pass the news on to any host thread, so the host knows what it knows. */
static uint64_t run_callback(struct device *device, struct stream_work *work)
{
    const struct callback *callback = (struct callback *)work;
    schedule_learn(device->schedule, work->clock);
    errand_flush_printed(device);
    errand_send(device, (struct reply){.kind = REPLY_CALLBACK,
                                       .status = device->sticky,
                                       .values = {callback->function, callback->data, callback->wants_status,
                                                  callback->stream}});
    errand_await(device);
    return MARK_NANOSECONDS;
}

void handle_callback(struct device *device)
{
    const struct request *request = &device->request;
    struct stream *stream = request_stream(device);
    if (!stream)
        return;
    struct callback *callback = g_new(struct callback, 1);
    *callback = (struct callback){{.run = run_callback, .runs_after_fault = request->callback.wants_status},
                                  request->callback.function,
                                  request->callback.data,
                                  request->callback.wants_status,
                                  request->stream};
    schedule_add(device, stream, &callback->work);
    clock_join(device->handles->callbacks, stream->clock);
}

void handle_run_callbacks(struct device *device)
{
    schedule_await(device, device->handles->callbacks);
}

/* ---- Events ---- */

struct event_record {
    struct stream_work work;
    uint64_t event;
};

static uint64_t run_mark(struct device *device, struct stream_work *work)
{
    struct event *event =
        g_hash_table_lookup(device->handles->events, GSIZE_TO_POINTER(((struct event_record *)work)->event));
    if (event && event->mark.lane == work->actor.step.lane && event->mark.number == work->actor.step.number)
        event->time = schedule_now(device->schedule);
    return MARK_NANOSECONDS;
}

static struct event *request_event(struct device *device, uint64_t handle)
{
    return look_up(device, device->handles->events, handle, "event");
}

void handle_new_event(struct device *device)
{
    uint64_t flags = device->request.setting.key;
    if (flags >= 2 * cudaEventInterprocess)
        refuse(device, cudaErrorInvalidValue, "it does not take these flags");
    else if (g_hash_table_size(device->handles->events) == EVENTS_LIMIT)
        device_give_up(device,
                       g_strdup_printf("more than %d events at once are not simulated", EVENTS_LIMIT));
    else
        hand_out(device, device->handles->events,
                 g_memdup2(&(struct event){.flags = (unsigned)flags}, sizeof(struct event)));
}

void handle_destroy_event(struct device *device)
{
    if (request_event(device, device->request.events.event))
        g_hash_table_remove(device->handles->events, GSIZE_TO_POINTER(device->request.events.event));
}

void handle_record_event(struct device *device)
{
    struct event *event = request_event(device, device->request.events.event);
    struct stream *stream = event ? request_stream(device) : nullptr;
    if (!stream)
        return;
    bool idle =
        clock_covers(schedule_host_clock(device->schedule), schedule_horizon(device->schedule, stream));
    struct event_record *mark = g_new(struct event_record, 1);
    *mark = (struct event_record){{.run = run_mark}, device->request.events.event};
    schedule_add(device, stream, &mark->work);
    g_clear_pointer(&event->clock, g_array_unref);
    event->clock = clock_copy(stream->clock);
    event->mark = mark->work.actor.step;
    if (idle)
        schedule_await(device, event->clock);
}

void handle_await_event(struct device *device)
{
    const struct event *event = request_event(device, device->request.events.event);
    if (event && event->clock) {
        schedule_await(device, event->clock);
        errand_flush_printed(device);
    }
}

void handle_poll_event(struct device *device)
{
    struct event *event = request_event(device, device->request.events.event);
    if (event && event->clock)
        poll_clock(device, event->clock, &event->polled);
}

void handle_follow_event(struct device *device)
{
    const struct event *event = request_event(device, device->request.events.event);
    struct stream *stream = event ? request_stream(device) : nullptr;
    if (stream && event->clock)
        clock_join(stream->clock, event->clock);
}

static struct event *timed_event(struct device *device, uint64_t handle)
{
    struct event *event = request_event(device, handle);
    if (event && !event->clock)
        finding_help(refuse(device, cudaErrorInvalidResourceHandle, "one of its events was never recorded"),
                     "call cudaEventRecord for both first");
    else if (event && (event->flags & cudaEventDisableTiming))
        refuse(device, cudaErrorInvalidResourceHandle,
               "one of its events was made with cudaEventDisableTiming");
    else
        return event;
    return nullptr;
}

void handle_elapsed_time(struct device *device)
{
    struct event *start = timed_event(device, device->request.events.since);
    struct event *end = start ? timed_event(device, device->request.events.event) : nullptr;
    if (!end)
        return;
    g_autoptr(Clock) both = clock_copy(start->clock);
    clock_join(both, end->clock);
    if (!poll_clock(device, both, &end->timed))
        finding_help(decline(device, cudaErrorNotReady, "the work before its events may not have finished"),
                     "call cudaEventSynchronize on the later event first");
    device->reply.values[0] = end->time - start->time;
}
