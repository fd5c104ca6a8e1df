/* order.h: happens-before between the threads of a launch.
 *
 * One clock ticks whenever a block starts or resumes, and at each barrier, __syncwarp and fence. An access
 * is remembered by its stamp and thread. Barriers then order accesses by comparing stamps; only what
 * fences and atomics order needs the graph in knowledge.h.
 */
#pragma once

#include "sim/checks/knowledge.h"

struct timeline {
    uint32_t now;
    uint32_t launch; /* all earlier accesses are ordered before the running ones */
    GArray *turns;   /* which block ran when; null if no finding will ask */
    uint32_t turn_start;
    uint64_t turn_block;
    bool interleaves;                 /* a block has been set aside */
    GHashTable *raised_flags;         /* see flags.c; null until there is one */
    struct knowledge_base *knowledge; /* null unless the kernel has fences */
};

struct block_order {
    struct timeline *timeline;
    uint64_t block;
    unsigned thread_count;
    uint32_t resumed, barrier;
    uint32_t warp_synced[BLOCK_WARPS];
    uint32_t (*lane_synced)[WARP_LANES]
                           [WARP_LANES]; /* after a __syncwarp of some lanes: [warp][lane][other lane] */
    struct thread_order *threads;        /* valid while `informed` */
    bool informed, has_news;
};

void timeline_start_launch(struct timeline *timeline, uint32_t stamp, bool keep_turns, bool has_fences);
void timeline_end_launch(struct timeline *timeline);
void timeline_grid_barrier(struct timeline *timeline);

/* NO_BLOCK for the launch's own stamp, at which none runs. */
uint64_t timeline_block_at(const struct timeline *timeline, uint32_t stamp);

void order_start_block(struct block_order *order, struct timeline *timeline, uint64_t block,
                       unsigned thread_count);
void order_resume_block(struct block_order *order);
void order_clear(struct block_order *order);

void order_barrier(struct block_order *order);
void order_sync_warp(struct block_order *order, unsigned warp, uint32_t lanes, bool whole);
void order_fence(struct block_order *order, unsigned warp, uint32_t lanes, enum scope scope);

/* An atomic or volatile access reads, or writes, `address`. Only kernels with fences need tell. */
void order_acquire(struct block_order *order, unsigned thread, uint64_t address,
                   const struct instruction *read);
void order_release(struct block_order *order, unsigned thread, uint64_t address,
                   const struct instruction *write);

/* A compare-and-swap that a loop waits on has changed a word from 0. */
void order_lock(struct block_order *order, unsigned thread, uint64_t address, const struct instruction *swap);

/* For an earlier access of the same block: whether barriers and __syncwarp order it before `thread`. */
ALWAYS_INLINE bool order_within_block(const struct block_order *order, unsigned earlier, uint32_t stamp,
                                      unsigned thread)
{
    unsigned warp = thread / WARP_LANES;
    if (stamp < order->barrier || earlier == thread)
        return true;
    return earlier / WARP_LANES == warp &&
           (stamp < order->warp_synced[warp] ||
            (order->lane_synced &&
             stamp < order->lane_synced[warp][thread % WARP_LANES][earlier % WARP_LANES]));
}

/* Whether a __syncwarp may order what the block's barriers do not. */
ALWAYS_INLINE bool order_syncs_warp(const struct block_order *order, unsigned warp)
{
    return order->warp_synced[warp] > order->barrier || order->lane_synced;
}

bool order_through_fences(struct block_order *order, uint64_t block, unsigned earlier, uint32_t stamp,
                          unsigned thread);
