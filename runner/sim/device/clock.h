/* clock.h: vector clocks. A lane is the host or one stream, and numbers its steps from 1. A clock holds, for
 * each lane, the last step that is known to come before. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum { HOST_LANE = 0 };

struct lane_step {
    unsigned lane;
    uint64_t number;
};

typedef GArray Clock;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clock, g_array_unref)

static inline Clock *clock_new()
{
    return g_array_new(false, true, sizeof(uint64_t));
}

static inline uint64_t clock_at(const Clock *clock, unsigned lane)
{
    return lane < clock->len ? g_array_index(clock, uint64_t, lane) : 0;
}

static inline bool clock_has(const Clock *clock, struct lane_step step)
{
    return clock_at(clock, step.lane) >= step.number;
}

static inline void clock_add(Clock *clock, struct lane_step step)
{
    if (clock_has(clock, step))
        return;
    if (step.lane >= clock->len)
        g_array_set_size(clock, step.lane + 1);
    g_array_index(clock, uint64_t, step.lane) = step.number;
}

static inline void clock_join(Clock *clock, const Clock *other)
{
    for (unsigned lane = other->len; lane-- > 0;)
        clock_add(clock, (struct lane_step){lane, clock_at(other, lane)});
}

static inline Clock *clock_copy(const Clock *clock)
{
    return g_array_append_vals(clock_new(), clock->data, clock->len);
}

/* Finds a step of `other` that `clock` lacks. */
static inline bool clock_find_missing(const Clock *clock, const Clock *other, struct lane_step *missing)
{
    for (unsigned lane = 0; lane < other->len; lane++) {
        if (clock_at(clock, lane) < clock_at(other, lane)) {
            *missing = (struct lane_step){lane, clock_at(other, lane)};
            return true;
        }
    }
    return false;
}

static inline bool clock_covers(const Clock *clock, const Clock *other)
{
    struct lane_step missing;
    return !clock_find_missing(clock, other, &missing);
}
