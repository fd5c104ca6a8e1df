/* sole_use.h: a cheap proof that a launch has no race on an allocation, for use on speculation.
 *
 * Mostly each cell is touched by one thread alone, which is done with it before it goes on to another.
 * A bit for each cell and each thread's last access show this, however scattered the cells are.
 * A launch that does anything else may still be right, but needs race records to tell.
 */
#pragma once

#include "sim/checks/pattern.h"

enum { SOLE_USE_ALLOCATIONS = 8, REGION_QUEUE = 480 /* no power of two, to spread over the cache */ };

/* Scattered cells wait here, sorted by region, so that their bits are set a cached region at a time. */
struct waiting_cells {
    const struct allocation *allocation;
    uint16_t *counts; /* for each region; null until there are any */
    uint16_t (*cells)[REGION_QUEUE];
};

/* One core's part of the proof. */
struct sole_use {
    struct waiting_cells waiting[SOLE_USE_ALLOCATIONS];
    uint64_t block_after[SOLE_USE_ALLOCATIONS][BLOCK_WARPS]; /* the block that `last` is of, plus 1 */
    uint64_t last[SOLE_USE_ALLOCATIONS][BLOCK_WARPS][WARP_LANES];
};

/* Sets `touched_cells` if the allocation suits. No other in the launch may have the same `number`. */
void sole_use_prepare(struct allocation *allocation, unsigned number);

void sole_use_start(struct sole_use *use);

/* The first notes an access. The second ends the core's part. Each returns whether the proof still stands. */
bool sole_use_holds(struct sole_use *use, uint64_t block, const struct access *access);
bool sole_use_finish(struct sole_use *use);
