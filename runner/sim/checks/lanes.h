/* lanes.h: lane masks, and loops over a warp that compile to whole-vector instructions. */
#pragma once

#include "sim/decode/program.h"

constexpr uint32_t ALL_LANES = UINT32_MAX;

/* Sanitizers take long to instrument the many copies. */
#if __has_feature(address_sanitizer)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

/* Visits the index of each set bit, lowest first. */
#define FOR_EACH_BIT(index, bits)                                                                            \
    for (uint32_t index##_left = (bits), (index) = 0; index##_left && ((index) = lowest(index##_left), 1);   \
         index##_left &= index##_left - 1)

/* A table, because not every instruction set can shift each lane by a different amount. */
#define EIGHT_BITS(from)                                                                                     \
    1U << (from), 2U << (from), 4U << (from), 8U << (from), 16U << (from), 32U << (from), 64U << (from),     \
        128U << (from)
static const uint32_t lane_bit[WARP_LANES] = {EIGHT_BITS(0), EIGHT_BITS(8), EIGHT_BITS(16), EIGHT_BITS(24)};

ALWAYS_INLINE unsigned lowest(uint32_t bits)
{
    return (unsigned)__builtin_ctz(bits);
}

ALWAYS_INLINE unsigned bit_count(uint32_t bits)
{
    return (unsigned)__builtin_popcount(bits);
}

/* `count` may be 32. */
ALWAYS_INLINE uint32_t bit_range(unsigned first, unsigned count)
{
    return (uint32_t)(((UINT64_C(1) << count) - 1) << first);
}

/* How many bits from `first` on are set without a break. */
ALWAYS_INLINE unsigned bit_run(uint32_t bits, unsigned first)
{
    return (unsigned)__builtin_ctzll(~((uint64_t)bits >> first));
}

/* Of a block in its grid, or of a thread in its block. */
ALWAYS_INLINE unsigned coordinate(uint64_t index, const unsigned size[3], unsigned axis)
{
    if (axis == 0)
        return (unsigned)(index < size[0] ? index : index % size[0]);
    return (unsigned)(axis == 1 ? index / size[0] % size[1] : index / size[0] / size[1]);
}

/* The lanes in which a predicate holds. Compilers do not find the instructions that are made for this,
 * and <immintrin.h> would double the time that each file takes to compile. */
ALWAYS_INLINE uint32_t lanes_where(const uint32_t *predicate)
{
    uint32_t lanes = 0;
#if defined __AVX512DQ__
    typedef int vector __attribute__((vector_size(64), aligned(4)));
    for (unsigned lane = 0; lane < WARP_LANES; lane += 16)
        lanes |= (uint32_t)__builtin_ia32_cvtd2mask512(*(const vector *)(predicate + lane)) << lane;
#elif defined __AVX2__
    typedef float vector __attribute__((vector_size(32), aligned(4)));
    for (unsigned lane = 0; lane < WARP_LANES; lane += 8)
        lanes |= (uint32_t)__builtin_ia32_movmskps256(*(const vector *)(predicate + lane)) << lane;
#else
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        lanes |= predicate[lane] & lane_bit[lane];
#endif
    return lanes;
}

ALWAYS_INLINE uint32_t lanes_equal(const uint32_t *values, uint32_t wanted, uint32_t bits)
{
    uint32_t equal[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        equal[lane] = -(uint32_t)!((values[lane] ^ wanted) & bits);
    return lanes_where(equal);
}

/* Copies some lanes, of 4 or 8 bytes each, and keeps the others. */
ALWAYS_INLINE void copy_lanes(void *restrict to, const void *restrict from, uint32_t lanes, unsigned size)
{
    if (lanes == ALL_LANES) {
        __builtin_memcpy(to, from, (size_t)WARP_LANES * (size == 4 ? 4 : 8));
    } else if (size == 4) {
        uint32_t *kept = to;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            kept[lane] ^=
                (kept[lane] ^ ((const uint32_t *)from)[lane]) & -(uint32_t)((lanes & lane_bit[lane]) != 0);
    } else {
        uint64_t *kept = to;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            kept[lane] ^=
                (kept[lane] ^ ((const uint64_t *)from)[lane]) & -(uint64_t)((lanes & lane_bit[lane]) != 0);
    }
}

ALWAYS_INLINE uint64_t lane_get(const void *lanes, unsigned lane, unsigned size)
{
    return size == 8 ? ((const uint64_t *)lanes)[lane] : ((const uint32_t *)lanes)[lane];
}

ALWAYS_INLINE void lane_set(void *lanes, unsigned lane, unsigned size, uint64_t value)
{
    if (size == 8)
        ((uint64_t *)lanes)[lane] = value;
    else
        ((uint32_t *)lanes)[lane] = (uint32_t)value;
}
