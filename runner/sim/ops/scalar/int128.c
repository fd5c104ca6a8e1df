/* Dividing and converting an __int128, which PTX cannot. culab-ptx makes these instructions up. They take a
 * number as its low and high halves, and give one half of a result. */
#include "sim/ops/table.h"

typedef unsigned __int128 u128;
typedef __int128 s128;

static u128 joined(uint64_t low, uint64_t high)
{
    return (u128)high << 64 | low;
}

static u128 magnitude(u128 value, bool is_signed)
{
    return is_signed && (s128)value < 0 ? -value : value;
}

static u128 quotient(u128 a, u128 b, bool is_signed)
{
    u128 size = b ? magnitude(a, is_signed) / magnitude(b, is_signed) : ~(u128)0;
    return is_signed && (s128)(a ^ b) < 0 ? -size : size;
}

static u128 rest(u128 a, u128 b, bool is_signed)
{
    return a - quotient(a, b, is_signed) * b;
}

/* C leaves the result open for a number that does not fit. A card gives the nearest that does. */
static u128 whole_u128(double value)
{
    return value >= 0x1p128 ? ~(u128)0 : value > 0 ? (u128)value : 0;
}

static u128 whole_s128(double value)
{
    const u128 lowest = (u128)1 << 127;
    return value >= 0x1p127 ? lowest - 1 : value > -0x1p127 ? (u128)(s128)value : lowest;
}

// clang-format off
#define HALVES(OP, function, stem, suffix, sources, expression) \
    OP(function##_low,  stem ".lo" suffix, u64, sources, (uint64_t)(expression)) \
    OP(function##_high, stem ".hi" suffix, u64, sources, (uint64_t)((expression) >> 64))

#define CONVERSIONS(OP, T, F) \
    HALVES(OP, T##_from_##F, "whole." #T, "." #F, (F), whole_##T(a)) \
    OP(F##_from_##T, "real." #T "." #F, F, (u64, u64), (value_##F)(T)joined(a, b))

#define OF_TYPE(OP, T, is_signed) \
    HALVES(OP, div_##T, "div." #T, "", (u64, u64, u64, u64), quotient(joined(a, b), joined(c, d), is_signed)) \
    HALVES(OP, rem_##T, "rem." #T, "", (u64, u64, u64, u64), rest(joined(a, b), joined(c, d), is_signed)) \
    CONVERSIONS(OP, T, f32) CONVERSIONS(OP, T, f64)

#define INT128_OPS(OP) OF_TYPE(OP, u128, false) OF_TYPE(OP, s128, true)
// clang-format on

OP_TABLE(int128_ops, INT128_OPS);
