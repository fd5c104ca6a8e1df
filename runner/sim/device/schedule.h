/* schedule.h: queued work, and what is ordered before what.
 *
 * Work is queued, then run, then known by the host to be done. It normally runs only when the host waits for
 * it, so that a missing wait shows in the output. When it must run sooner, the host does not learn of it,
 * and races with it are still found.
 */
#pragma once

#include "sim/device/clock.h"
#include "sim/device/device.h"

enum { STREAMS_LIMIT = 2048 };

struct stream {
    unsigned lane;
    unsigned flags;
    int priority;
    host_site made_at;
    bool destroyed;
    struct lane_step polled; /* what its last failed query waited for */
    Clock *clock;            /* what its next work comes after */
    GQueue queue;            /* of struct stream_work */
};

/* Who touches memory, for findings. */
struct actor {
    struct lane_step step;
    host_site site;
    const char *name; /* interned: a kernel's or an API function's; null for the host */
    host_site stream_made_at;
    bool in_default_stream, in_non_blocking_stream;
    bool is_kernel;
    bool is_staged; /* a blocking copy that returns before its bytes have arrived */
    bool is_brief;  /* and one so small that cards are not seen to overtake it */
};

/* The first member of each kind of work. */
struct stream_work {
    /* Returns the nanoseconds that it took. After a kernel's fault, only work with `runs_after_fault` runs.
     */
    uint64_t (*run)(struct device *device, struct stream_work *work);
    bool runs_after_fault;
    struct actor actor;
    Clock *clock; /* with itself */
    uint64_t sequence;
    bool may_race; /* while it runs: something is not ordered with it, or may yet not be */
};

struct schedule *schedule_new();
void schedule_free(struct schedule *schedule);

struct stream *schedule_default_stream(struct schedule *schedule);

/* Null when there are too many. The schedule owns it, and reuses it some time after `destroyed` is set. */
struct stream *schedule_new_stream(struct schedule *schedule, unsigned flags);

/* What work queued in the stream now would come after. */
const Clock *schedule_horizon(struct schedule *schedule, struct stream *stream);

/* Takes `work`, from g_malloc, for the request in hand; it may be gone when anything next runs. */
void schedule_add(struct device *device, struct stream *stream, struct stream_work *work);

/* Runs the work in `clock` without the host knowing. */
void schedule_run_early(struct device *device, const Clock *clock);
void schedule_run_all_early(struct device *device);

/* The host waits for the work in `clock`. */
void schedule_await(struct device *device, const Clock *clock);
void schedule_await_all(struct device *device);

/* The host hears, while it runs, that this work is done. */
void schedule_learn(struct schedule *schedule, const Clock *clock);

const Clock *schedule_host_clock(const struct schedule *schedule);
struct lane_step schedule_host_step(struct schedule *schedule);

/* Whether the step comes before all work that has yet to run. */
bool schedule_is_past(const struct schedule *schedule, struct lane_step step);

uint64_t schedule_now(const struct schedule *schedule); /* in simulated nanoseconds */
