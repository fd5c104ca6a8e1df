#include "sim/device/schedule.h"

#include "sim/device/conflicts.h"
#include "sim/device/memory.h"
#include "sim/device/watch.h"

/* A card's queue is finite too: when it is full, the host waits for the oldest work. */
enum { QUEUE_LIMIT = 4096 };

struct schedule {
    GPtrArray *streams; /* the default one first; a stream's lane is its index + 1 */
    Clock *host;
    uint64_t sequence, now;
    unsigned queued;
};

static void work_free(void *work)
{
    g_array_unref(((struct stream_work *)work)->clock);
    g_free(work);
}

static void stream_free(void *data)
{
    struct stream *stream = data;
    g_queue_clear_full(&stream->queue, work_free);
    g_array_unref(stream->clock);
    g_free(stream);
}

struct schedule *schedule_new()
{
    struct schedule *schedule = g_new0(struct schedule, 1);
    schedule->streams = g_ptr_array_new_with_free_func(stream_free);
    schedule->host = clock_new();
    schedule_new_stream(schedule, cudaStreamDefault);
    return schedule;
}

void schedule_free(struct schedule *schedule)
{
    g_ptr_array_unref(schedule->streams);
    g_array_unref(schedule->host);
    g_free(schedule);
}

struct stream *schedule_default_stream(struct schedule *schedule)
{
    return schedule->streams->pdata[0];
}

struct stream *schedule_new_stream(struct schedule *schedule, unsigned flags)
{
    /* Once the host knows that a lane's work is done, a new stream that continues it gains no order. */
    for (unsigned i = 0; i < schedule->streams->len; i++) {
        struct stream *old = schedule->streams->pdata[i];
        if (old->destroyed && clock_covers(schedule->host, old->clock)) {
            *old = (struct stream){.lane = old->lane, .flags = flags, .clock = old->clock};
            return old;
        }
    }
    if (schedule->streams->len > STREAMS_LIMIT)
        return nullptr;
    struct stream *stream = g_new(struct stream, 1);
    *stream = (struct stream){.lane = schedule->streams->len + 1, .flags = flags, .clock = clock_new()};
    g_ptr_array_add(schedule->streams, stream);
    return stream;
}

const Clock *schedule_horizon(struct schedule *schedule, struct stream *stream)
{
    struct stream *legacy = schedule_default_stream(schedule);
    clock_join(stream->clock, schedule->host);
    if (stream != legacy && !(stream->flags & cudaStreamNonBlocking))
        clock_join(stream->clock, legacy->clock);
    for (unsigned i = 1; stream == legacy && i < schedule->streams->len; i++) {
        const struct stream *other = schedule->streams->pdata[i];
        if (!(other->flags & cudaStreamNonBlocking))
            clock_join(stream->clock, other->clock);
    }
    return stream->clock;
}

static struct stream_work *next_in(const struct schedule *schedule, unsigned index)
{
    return g_queue_peek_head(&((struct stream *)schedule->streams->pdata[index])->queue);
}

/* The oldest queued work in `clock`, or in any when that is null. */
static struct stream_work *oldest_within(const struct schedule *schedule, const Clock *clock)
{
    struct stream_work *oldest = nullptr;
    for (unsigned i = 0; i < schedule->streams->len; i++) {
        struct stream_work *work = next_in(schedule, i);
        if (work && (!clock || clock_has(clock, work->actor.step)) &&
            (!oldest || work->sequence < oldest->sequence))
            oldest = work;
    }
    return oldest;
}

bool schedule_is_past(const struct schedule *schedule, struct lane_step step)
{
    for (unsigned i = 0; i < schedule->streams->len; i++) {
        const struct stream_work *work = next_in(schedule, i);
        if (work && !clock_has(work->clock, step))
            return false;
    }
    return clock_has(schedule->host, step);
}

static void run_work(struct device *device, struct stream_work *work)
{
    struct schedule *schedule = device->schedule;
    g_queue_pop_head(&((struct stream *)schedule->streams->pdata[work->actor.step.lane - 1])->queue);
    schedule->queued--;
    work->may_race = !schedule_is_past(schedule, work->actor.step) ||
                     conflicts_are_possible(device->conflicts, work->clock);
    if (work->actor.name)
        memory_learn_host_writes(device);
    if (!device->stopped && (!device->sticky || work->runs_after_fault))
        schedule->now += work->run(device, work);
    work_free(work);
}

void schedule_run_early(struct device *device, const Clock *clock)
{
    for (struct stream_work *work; (work = oldest_within(device->schedule, clock));)
        run_work(device, work);
}

void schedule_run_all_early(struct device *device)
{
    schedule_run_early(device, nullptr);
}

void schedule_learn(struct schedule *schedule, const Clock *clock)
{
    clock_join(schedule->host, clock);
}

void schedule_await(struct device *device, const Clock *clock)
{
    schedule_learn(device->schedule, clock);
    schedule_run_early(device, device->schedule->host);
    conflicts_forget_past(device);
    watch_forget_done(device);
}

void schedule_await_all(struct device *device)
{
    struct schedule *schedule = device->schedule;
    for (unsigned i = 0; i < schedule->streams->len; i++) {
        const struct stream *stream = schedule->streams->pdata[i];
        clock_add(schedule->host, (struct lane_step){stream->lane, clock_at(stream->clock, stream->lane)});
    }
    schedule_await(device, schedule->host);
}

static void make_room(struct device *device)
{
    struct schedule *schedule = device->schedule;
    if (schedule->queued < QUEUE_LIMIT)
        return;
    while (schedule->queued > QUEUE_LIMIT / 2) {
        schedule_learn(schedule, oldest_within(schedule, nullptr)->clock);
        schedule_run_early(device, schedule->host);
    }
    schedule_await(device, schedule->host);
}

void schedule_add(struct device *device, struct stream *stream, struct stream_work *work)
{
    struct schedule *schedule = device->schedule;
    make_room(device);
    struct actor *actor = &work->actor;
    actor->step =
        (struct lane_step){stream->lane, clock_at(schedule_horizon(schedule, stream), stream->lane) + 1};
    actor->site = device->request.site;
    actor->stream_made_at = stream->made_at;
    actor->in_default_stream = stream == schedule_default_stream(schedule);
    actor->in_non_blocking_stream = stream->flags & cudaStreamNonBlocking;
    clock_add(stream->clock, actor->step);
    work->clock = clock_copy(stream->clock);
    work->sequence = schedule->sequence++;
    g_queue_push_tail(&stream->queue, work);
    schedule->queued++;
}

const Clock *schedule_host_clock(const struct schedule *schedule)
{
    return schedule->host;
}

struct lane_step schedule_host_step(struct schedule *schedule)
{
    struct lane_step step = {HOST_LANE, clock_at(schedule->host, HOST_LANE) + 1};
    clock_add(schedule->host, step);
    return step;
}

uint64_t schedule_now(const struct schedule *schedule)
{
    return schedule->now;
}
