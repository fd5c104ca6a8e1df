/* pattern.h: how one warp's addresses lie relative to each other.
 *
 * An instruction nearly always repeats its last pattern from warp to warp, so what follows from
 * a pattern (extent, alignment, runs, sectors, bank conflicts) is worked out once and kept.
 */
#pragma once

#include "sim/checks/lanes.h"

enum { SECTOR_BYTES = 32, HALF_WARP = WARP_LANES / 2, FAR_BYTES = 1 << 18 };

/* Blocks that are 16 threads wide give each half of a warp a row of its own. */
enum shape {
    SHAPE_SCATTERED,
    SHAPE_SINGLE,       /* all active lanes at one address */
    SHAPE_HALF_SINGLES, /* each half at one address */
    SHAPE_HALF_ROWS,    /* each half has one element after another */
    SHAPE_ROW,
};

struct pattern {
    alignas(64) int64_t relative[WARP_LANES]; /* to the lowest active lane's address; 0 for inactive lanes */
    uint32_t lanes;
    enum shape shape;
    uint32_t run_starts;   /* the lanes that do not continue where the lane before them ends */
    uint64_t below, above; /* how far the addresses reach from the lowest lane's */
    uint64_t address_bits; /* of all relative addresses together */

    uint32_t measured;          /* a bit for each entry of `cost` that is known */
    uint8_t cost[SECTOR_BYTES]; /* sectors, or bank conflicts, by where in a sector the lowest lane is */
    uint8_t distinct;           /* addresses; known once a number of sectors is */
};

/* One warp's access, inside one allocation. */
struct access {
    const struct instruction *instruction;
    struct allocation *allocation;
    const struct pattern *pattern;
    uint64_t offset; /* what the pattern's addresses are relative to */
    uint32_t lanes;  /* some or all of the pattern's */
    unsigned warp;
    const void *const *data; /* a store's lanes, for each element */
    const uint64_t *ahead;   /* if it reaches far: the next warp's addresses, to prefetch; else null */
};

void pattern_learn(struct pattern *pattern, const uint64_t *addresses, uint32_t lanes, unsigned width);
void pattern_count_sectors(struct pattern *pattern, unsigned phase, const struct instruction *access);
void pattern_count_conflicts(struct pattern *pattern, unsigned phase, const struct instruction *access);

ALWAYS_INLINE void pattern_update(struct pattern *pattern, const uint64_t *addresses, uint32_t lanes,
                                  unsigned width)
{
    uint64_t base = addresses[lowest(lanes)], difference = lanes ^ pattern->lanes;
    if (lanes == ALL_LANES) {
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            difference |= (addresses[lane] - base) ^ (uint64_t)pattern->relative[lane];
    } else {
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            difference |= ((addresses[lane] - base) ^ (uint64_t)pattern->relative[lane]) &
                          -(uint64_t)((lanes & lane_bit[lane]) != 0);
    }
    if (difference)
        pattern_learn(pattern, addresses, lanes, width);
}

/* Removes the lowest run of neighbouring lanes with neighbouring addresses from `*left`. Returns its length.
 */
ALWAYS_INLINE unsigned take_run(const struct pattern *pattern, uint32_t *left, unsigned *first)
{
    *first = lowest(*left);
    unsigned count = bit_run((*left & ~pattern->run_starts) | 1U << *first, *first);
    *left &= ~bit_range(*first, count);
    return count;
}

ALWAYS_INLINE uint64_t access_offset(const struct access *access, unsigned lane)
{
    return access->offset + (uint64_t)access->pattern->relative[lane];
}

/* It may lie anywhere. */
ALWAYS_INLINE uint64_t offset_ahead(const struct access *access, unsigned lane)
{
    return access->ahead[lane] + (uint64_t)access->instruction->immediate - access->allocation->address;
}

/* Most lanes do not continue where the lane before them ends. */
ALWAYS_INLINE bool lanes_lie_apart(const struct access *access)
{
    return 2 * bit_count(access->pattern->run_starts & access->lanes) > bit_count(access->lanes);
}

/* Its lanes are likely to miss the processor's cache, each on its own. */
ALWAYS_INLINE bool reaches_far(const struct access *access)
{
    return access->pattern->below + access->pattern->above > FAR_BYTES && lanes_lie_apart(access);
}

bool access_is_random(const struct access *access);

/* The picture of finding.h. `bad` marks the lanes at fault. */
json_t *access_picture(const struct allocation *allocation, unsigned width, uint64_t block,
                       const unsigned grid[3], unsigned warp, uint32_t lanes, uint32_t bad,
                       const int64_t *offsets);
