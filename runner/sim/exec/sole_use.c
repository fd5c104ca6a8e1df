#include "sim/exec/sole_use.h"

#include <string.h>

enum { WORD_CELLS = 64, WIDTH_BITS = 5 };

void sole_use_prepare(struct allocation *allocation, unsigned number)
{
    struct shadow *shadow = &allocation->shadow;
    if (shadow->kinds & 1U << ACCESS_ATOMIC || number >= SOLE_USE_ALLOCATIONS)
        return;
    shadow->sole_use_number = number;
    shadow->touched_cells =
        zeroed_new(((allocation->size >> shadow->cell_shift) / WORD_CELLS + 1) * sizeof(uint64_t));
}

/* Returns the lanes whose last access here was another. */
static uint32_t move_on(struct sole_use *use, uint64_t block, const struct access *access)
{
    unsigned number = access->allocation->shadow.sole_use_number;
    uint64_t *last = use->last[number][access->warp], now[WARP_LANES];
    if (use->block_after[number][access->warp] != block + 1)
        memset(last, 0, sizeof now);
    use->block_after[number][access->warp] = block + 1;
    uint32_t moved[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        now[lane] = access_offset(access, lane) << WIDTH_BITS | access->instruction->width;
        moved[lane] = -(uint32_t)(now[lane] != last[lane]);
    }
    copy_lanes(last, now, access->lanes, sizeof *now);
    return lanes_where(moved) & access->lanes;
}

/* Returns whether nothing had touched them. Adding is quicker than or, and differs only if something had. */
ALWAYS_INLINE bool touch(_Atomic uint64_t *cells, uint64_t first, unsigned count)
{
    uint64_t twice = 0;
    for (unsigned taken; count; first += taken, count -= taken) {
        taken = MIN(count, WORD_CELLS - first % WORD_CELLS);
        uint64_t bits = UINT64_MAX >> (WORD_CELLS - taken) << first % WORD_CELLS;
        twice |= atomic_fetch_add_explicit(&cells[first / WORD_CELLS], bits, memory_order_relaxed) & bits;
    }
    return !twice;
}

bool sole_use_holds(struct sole_use *use, uint64_t block, const struct access *access)
{
    const struct shadow *shadow = &access->allocation->shadow;
    uint32_t left = move_on(use, block, access);
    FOR_EACH_BIT (lane, access->pattern->shape == SHAPE_SCATTERED ? left & access->pattern->run_starts : 0) {
        uint64_t offset = access_offset(access, lane);
        __builtin_prefetch(&shadow->touched_cells[(offset >> shadow->cell_shift) / WORD_CELLS], 1);
        __builtin_prefetch(access->allocation->bytes + offset, 1);
    }
    bool holds = true;
    while (left) {
        unsigned first, size = take_run(access->pattern, &left, &first) * access->instruction->width;
        holds &= touch(shadow->touched_cells, access_offset(access, first) >> shadow->cell_shift,
                       size >> shadow->cell_shift);
    }
    return holds;
}
