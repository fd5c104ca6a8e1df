/* sole_use.h: a cheap proof that a launch has no race on an allocation, for use on speculation.
 *
 * Mostly each cell is touched by one thread alone, which is done with it before it goes on to another.
 * A bit for each cell and each thread's last access show this, however scattered the cells are.
 * A launch that does anything else may still be right, but needs race records to tell.
 */
#pragma once

#include "sim/checks/pattern.h"

enum { SOLE_USE_ALLOCATIONS = 8 };

/* One core's threads' last accesses. It starts with `block_after` zeroed. */
struct sole_use {
    uint64_t block_after[SOLE_USE_ALLOCATIONS][BLOCK_WARPS]; /* the block that `last` is of, plus 1 */
    uint64_t last[SOLE_USE_ALLOCATIONS][BLOCK_WARPS][WARP_LANES];
};

/* Sets `touched_cells` if the allocation suits. No other in the launch may have the same `number`. */
void sole_use_prepare(struct allocation *allocation, unsigned number);

/* Notes an access. Returns whether the proof still stands. */
bool sole_use_holds(struct sole_use *use, uint64_t block, const struct access *access);
