/* half.h: IEEE half precision, as 16 bits. */
#pragma once

#include "sim/ops/lane.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_ONE = 0x3c00 };
constexpr double HALF_MAX = 65504.0;

/* The low 16 bits count. A float's exponent has a bias that is 112 larger. */
static inline double half_value(uint32_t bits)
{
    uint32_t moved = (bits & 0x7fff) << 13, exponent = bits & HALF_INFINITY;
    uint32_t normal = moved + (exponent == HALF_INFINITY ? 224U << 23 : 112U << 23);
    uint32_t subnormal = float_bits((float)(int32_t)moved * 0x1p-37F);
    return bits_float((exponent ? normal : subnormal) | (bits & HALF_SIGN) << 16);
}

/* Rounds in the current mode, except that whatever rounds past HALF_MAX is infinite. */
static inline uint32_t half_bits(double value)
{
    uint32_t top = (uint32_t)(double_bits(value) >> 32);
    int32_t exponent = MAX((int32_t)(top >> 20 & 0x7ff) - 1023, -14);
    /* The sum's last place is the half's, so its low bits count the half's steps. */
    double rounder = bits_double((uint64_t)(uint32_t)(MIN(exponent, 16) + 1023 + 42) << 52);
    uint32_t steps = double_bits(value + copysign(rounder, value)) & 0xfff;
    uint32_t size = exponent > 15 ? HALF_INFINITY : ((uint32_t)(exponent + 14) << 10) + steps;
    return isnan((float)value) ? HALF_NAN : (top >> 16 & HALF_SIGN) | size;
}

static inline uint32_t flush_half(uint32_t bits)
{
    return bits & HALF_INFINITY ? bits : bits & HALF_SIGN;
}
