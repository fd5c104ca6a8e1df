#include "sim/checks/pattern.h"

enum { BANKS = 32, BANK_BYTES = 4, TABLE_SIZE = 8192 };

static enum shape shape_of(const struct pattern *pattern)
{
    if ((pattern->below | pattern->above) == 0)
        return SHAPE_SINGLE;
    if (pattern->lanes != ALL_LANES)
        return SHAPE_SCATTERED;
    if ((pattern->run_starts & ~(1U << HALF_WARP)) == 1)
        return pattern->run_starts == 1 ? SHAPE_ROW : SHAPE_HALF_ROWS;
    if (pattern->relative[1] != 0)
        return SHAPE_SCATTERED;
    int64_t difference = 0;
    for (unsigned lane = 0; lane < HALF_WARP; lane++)
        difference |=
            pattern->relative[lane] | (pattern->relative[HALF_WARP + lane] ^ pattern->relative[HALF_WARP]);
    return difference ? SHAPE_SCATTERED : SHAPE_HALF_SINGLES;
}

void pattern_learn(struct pattern *restrict pattern, const uint64_t *restrict addresses, uint32_t lanes,
                   unsigned width)
{
    uint64_t base = addresses[lowest(lanes)], bits = 0;
    int64_t low = 0, high = 0;
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        int64_t relative = (int64_t)((addresses[lane] - base) & -(uint64_t)((lanes & lane_bit[lane]) != 0));
        pattern->relative[lane] = relative;
        low = MIN(low, relative);
        high = MAX(high, relative);
        bits |= (uint64_t)relative;
    }
    uint32_t continuing = 0;
    for (size_t lane = 0; lane < HALF_WARP; lane++)
        continuing |= (addresses[lane + 1] - addresses[lane] == width ? lane_bit[lane] : 0) |
                      (addresses[lane + HALF_WARP] - addresses[lane + HALF_WARP - 1] == width
                           ? lane_bit[lane + HALF_WARP - 1]
                           : 0);
    pattern->lanes = lanes;
    pattern->run_starts = lanes & ~((continuing & lanes) << 1);
    pattern->below = -(uint64_t)low;
    pattern->above = (uint64_t)high;
    pattern->address_bits = bits;
    pattern->shape = shape_of(pattern);
    pattern->measured = 0;
}

/* One lane for each different key. Lanes claim places in a table, which therefore needs no clearing. */
ALWAYS_INLINE uint32_t one_of_each(const uint32_t *keys, bool keys_are_close)
{
    uint8_t claims[TABLE_SIZE], claimants[WARP_LANES];
    uint32_t places[WARP_LANES], chosen = 0;
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        places[lane] = keys_are_close ? keys[lane] % TABLE_SIZE
                                      : keys[lane] * 0x9e3779b1U / (UINT32_MAX / TABLE_SIZE + 1);
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        claims[places[lane]] = (uint8_t)lane;
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        claimants[lane] = claims[places[lane]];
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        chosen |= claimants[lane] == lane ? lane_bit[lane] : 0;
    for (uint32_t left = keys_are_close ? 0 : ~chosen; left;) {
        uint32_t same = lanes_equal(keys, keys[lowest(left)], UINT32_MAX);
        chosen |= same & chosen ? 0 : same & -same;
        left &= ~same;
    }
    return chosen;
}

/* Inactive lanes repeat an active one's address, so they add nothing. */
static uint8_t count_pieces(const struct pattern *pattern, unsigned phase, unsigned shift)
{
    uint64_t span = ((pattern->below + pattern->above) >> shift) + 2, pieces = 0;
    uint32_t keys[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        keys[lane] = (uint32_t)(((uint64_t)pattern->relative[lane] + phase) >> shift);
    if (span > 64)
        return (uint8_t)bit_count(span <= TABLE_SIZE ? one_of_each(keys, true) : one_of_each(keys, false));
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        pieces |= UINT64_C(1) << keys[lane] % 64;
    return (uint8_t)__builtin_popcountll(pieces);
}

void pattern_count_sectors(struct pattern *pattern, unsigned phase, const struct instruction *access)
{
    uint8_t sectors = pattern->cost[phase] = count_pieces(pattern, phase, lowest(SECTOR_BYTES));
    unsigned lanes = bit_count(pattern->lanes);
    if (!pattern->measured)
        pattern->distinct = sectors == lanes || bit_count(pattern->run_starts) == 1
                                ? (uint8_t)lanes
                                : count_pieces(pattern, phase, lowest(access->width));
    pattern->measured |= 1U << phase;
}

static bool partners_agree(const struct pattern *pattern, unsigned distance)
{
    FOR_EACH_BIT (lane, pattern->lanes)
        if (pattern->lanes >> (lane ^ distance) & 1 &&
            pattern->relative[lane] != pattern->relative[lane ^ distance])
            return false;
    return true;
}

/* One pass serves one word from each bank. Wide accesses go half or a quarter of a warp at a time,
 * and twice as many lanes for a load in which pairs of lanes want the same address. */
void pattern_count_conflicts(struct pattern *pattern, unsigned phase, const struct instruction *access)
{
    unsigned group_lanes = WARP_LANES / MAX(access->width / BANK_BYTES, 1), conflicts = 0;
    if (group_lanes < WARP_LANES && access->action == DO_LOAD &&
        (partners_agree(pattern, 1) || partners_agree(pattern, 2)))
        group_lanes *= 2;
    uint32_t keys[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        uint32_t word = (uint32_t)(pattern->relative[lane] + phase) / BANK_BYTES & 0xffffff;
        keys[lane] = pattern->lanes & lane_bit[lane] ? word | (lane & -group_lanes) << 24 : UINT32_MAX;
    }
    uint32_t served = one_of_each(keys, false) & pattern->lanes;
    for (unsigned first = 0; first < WARP_LANES; first += group_lanes) {
        uint8_t in_bank[BANKS] = {}, passes = 1;
        FOR_EACH_BIT (lane, served & bit_range(first, group_lanes)) {
            uint8_t depth = ++in_bank[keys[lane] % BANKS];
            passes = MAX(passes, depth);
        }
        conflicts += passes - 1U;
    }
    pattern->cost[phase] = (uint8_t)conflicts;
    pattern->measured |= 1U << phase;
}

/* Many lanes leap to another group of cells, and not as far as the lane before them did. */
bool access_is_random(const struct access *access)
{
    if (access->pattern->shape != SHAPE_SCATTERED)
        return false;
    int64_t place = 0, step = 0;
    unsigned leaps = 0;
    FOR_EACH_BIT (lane, access->lanes) {
        int64_t next = access->pattern->relative[lane] - place;
        leaps += next != step && ABS(next) >> access->allocation->shadow.cell_shift > GROUP_CELLS;
        step = next;
        place += next;
    }
    return leaps > MAX(bit_count(access->lanes) / 3, 2);
}

json_t *access_picture(const struct allocation *allocation, unsigned width, uint64_t block,
                       const unsigned grid[3], unsigned warp, uint32_t lanes, uint32_t bad,
                       const int64_t *offsets)
{
    const char *space = allocation->kind == ALLOCATION_SHARED     ? "shared"
                        : allocation->kind == ALLOCATION_CONSTANT ? "constant"
                                                                  : "global";
    json_t *list = json_array();
    FOR_EACH_BIT (lane, lanes)
        json_array_append_new(list, json_pack("{si sI sb}", "thread", warp * WARP_LANES + lane, "offset",
                                              (json_int_t)offsets[lane], "bad", bad >> lane & 1));
    return json_pack("{ss ss? ss sI si s[iii] so}", "type", "access", "name", allocation->name, "space",
                     space, "size", (json_int_t)allocation->size, "width", width, "block",
                     coordinate(block, grid, 0), coordinate(block, grid, 1), coordinate(block, grid, 2),
                     "lanes", list);
}
