/* Skip-ahead for XORWOW. curand_kernel.h describes the operation's arguments.
 *
 * A skip is one jump for each byte of its count, from tables that are filled when first needed.
 */
#include "sim/ops/table.h"
#include "sim/ops/xorwow_jump.h"

enum { BYTE_VALUES = 256, LOG2_LIMIT = 256 + 64 };

/* The jumps over 0 to 255 times 2^log2 draws. */
static const struct jump *xorwow_jumps(unsigned log2)
{
    static struct jump *tables[LOG2_LIMIT];
    if (g_once_init_enter(&tables[log2])) {
        struct jump *table = g_new(struct jump, BYTE_VALUES);
        for (unsigned i = 0; i < BYTE_VALUES; i++)
            table[i] = i < 2 ? xorwow_jump(i, i * log2) : xorwow_chain(table[i - 1], table[1]);
        g_once_init_leave(&tables[log2], table);
    }
    return tables[log2];
}

static void xorwow_skip_warp(const uint64_t *const *source, uint32_t active, uint64_t *results)
{
    struct xorwow_lanes states, jumps;
    uint64_t any_count = 0;
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        for (unsigned i = 0; i < XORWOW_WORDS - 1; i++)
            states.word[i][lane] = (uint32_t)(source[i / 2][lane] >> i % 2 * 32);
        states.word[XORWOW_WORDS - 1][lane] = (uint32_t)(source[2][lane] >> 32);
        any_count |= active >> lane & 1 ? source[3][lane] : 0;
    }
    uint64_t request = source[2][__builtin_ctz(active)];
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(uint8_t)(any_count >> shift))
            continue;
        const struct jump *table = xorwow_jumps((uint8_t)request + shift);
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            for (unsigned i = 0; i < XORWOW_WORDS; i++)
                jumps.word[i][lane] = table[(uint8_t)(source[3][lane] >> shift)].word[i];
        states = xorwow_apply(&states, &jumps);
    }
    unsigned first = 2 * ((request >> 8 & 3) % 3), second = MIN(first + 1, XORWOW_WORDS - 1);
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        results[lane] = (uint64_t)states.word[second][lane] << 32 | states.word[first][lane];
}

static void xorwow_skip(const struct op_call *call)
{
    for (unsigned warp = 0; warp < call->warps; warp++) {
        const uint64_t *source[OP_SOURCES];
        for (unsigned i = 0; i < OP_SOURCES; i++)
            source[i] = op_source(call, i, warp, PTX_U64);
        if (call->active[warp])
            xorwow_skip_warp(source, call->active[warp],
                             (uint64_t *)call->result + (size_t)warp * WARP_LANES);
    }
}

const struct op_row xorwow_ops[] = {
    OP_ROW(xorwow_skip, "__culab_xorwow_skip", u64, (u64, u64, u64, u64), ){}};
