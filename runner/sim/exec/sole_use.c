#include "sim/exec/sole_use.h"

#include <string.h>

enum { WORD_CELLS = 64, REGION_CELLS = 1 << 16, WIDTH_BITS = 5 };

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

static uint64_t region_count(const struct allocation *allocation)
{
    return (allocation->size >> allocation->shadow.cell_shift) / REGION_CELLS + 1;
}

static bool touch_waiting(struct waiting_cells *waiting, uint64_t region)
{
    _Atomic uint64_t *words =
        waiting->allocation->shadow.touched_cells + region * (REGION_CELLS / WORD_CELLS);
    unsigned count = waiting->counts[region];
    waiting->counts[region] = 0;
    for (unsigned i = 0; i < count; i++)
        __builtin_prefetch(&words[waiting->cells[region][i] / WORD_CELLS], 1);
    bool holds = true;
    for (unsigned i = 0; i < count; i++)
        holds &= touch(words, waiting->cells[region][i], 1);
    return holds;
}

static bool touch_later(struct waiting_cells *waiting, const struct access *access, uint32_t lanes)
{
    if (!waiting->allocation) {
        uint64_t regions = region_count(waiting->allocation = access->allocation);
        waiting->counts = g_new0(uint16_t, regions);
        waiting->cells = g_malloc_n(regions, sizeof *waiting->cells);
    }
    bool holds = true;
    unsigned shift = access->allocation->shadow.cell_shift;
    FOR_EACH_BIT (lane, lanes) {
        uint64_t cell = access_offset(access, lane) >> shift, region = cell / REGION_CELLS;
        unsigned count = waiting->counts[region]++;
        waiting->cells[region][count] = cell % REGION_CELLS;
        if (count + 1 == REGION_QUEUE)
            holds &= touch_waiting(waiting, region);
    }
    return holds;
}

void sole_use_start(struct sole_use *use)
{
    memset(use->waiting, 0, sizeof use->waiting);
    memset(use->block_after, 0, sizeof use->block_after);
}

bool sole_use_holds(struct sole_use *use, uint64_t block, const struct access *access)
{
    const struct shadow *shadow = &access->allocation->shadow;
    uint32_t left = move_on(use, block, access);
    if (lanes_lie_apart(access) && access->instruction->width == 1U << shadow->cell_shift)
        return touch_later(&use->waiting[shadow->sole_use_number], access, left);
    bool holds = true;
    while (left) {
        unsigned first, size = take_run(access->pattern, &left, &first) * access->instruction->width;
        holds &= touch(shadow->touched_cells, access_offset(access, first) >> shadow->cell_shift,
                       size >> shadow->cell_shift);
    }
    return holds;
}

bool sole_use_finish(struct sole_use *use)
{
    bool holds = true;
    for (struct waiting_cells *waiting = use->waiting; waiting < use->waiting + SOLE_USE_ALLOCATIONS;
         waiting++) {
        for (uint64_t region = 0; waiting->allocation && region < region_count(waiting->allocation); region++)
            holds &= touch_waiting(waiting, region);
        g_free(waiting->counts);
        g_free((void *)waiting->cells);
    }
    return holds;
}
