/* lane.h: how a value of each PTX type sits in a lane, and a card's rules for floating point.
 *
 * For a type T: lane_T is a lane, value_T what an expression sees, from_T and to_T convert between them,
 * and TYPE_T is its ptx_type. `none` stands for a missing operand.
 */
#pragma once

#include "sim/ops/ops.h"

#include <math.h>
#include <string.h>

#define SAME_BITS(name, To, From)                                                                            \
    static inline To name(From from)                                                                         \
    {                                                                                                        \
        union {                                                                                              \
            From from;                                                                                       \
            To to;                                                                                           \
        } both = {from};                                                                                     \
        return both.to;                                                                                      \
    }

SAME_BITS(float_bits, uint32_t, float)
SAME_BITS(bits_float, float, uint32_t)
SAME_BITS(double_bits, uint64_t, double)
SAME_BITS(bits_double, double, uint64_t)

/* A card's arithmetic gives these for any NaN, except that a double passes a NaN operand on. */
constexpr uint32_t HALF_NAN = 0x7fff;
constexpr uint32_t FLOAT_NAN = 0x7fffffff;
constexpr uint64_t DOUBLE_NAN = 0xfff8000000000000;
constexpr uint64_t DOUBLE_QUIET_BIT = UINT64_C(1) << 51;

#define LANE_TYPE(T, ptx_type, lane_type, value_type, from_lane, to_lane)                                    \
    typedef lane_type lane_##T;                                                                              \
    typedef value_type value_##T;                                                                            \
    static inline value_type from_##T(lane_type lane)                                                        \
    {                                                                                                        \
        return (value_type)(from_lane);                                                                      \
    }                                                                                                        \
    static inline lane_type to_##T(value_type value)                                                         \
    {                                                                                                        \
        return (lane_type)(to_lane);                                                                         \
    }                                                                                                        \
    enum { TYPE_##T = (ptx_type) };

/* Narrow integers compute in 32 bits, which keeps vector code free of packing. */
LANE_TYPE(none, PTX_NO_TYPE, uint32_t, uint32_t, lane, value)
LANE_TYPE(pred, PTX_PRED, uint32_t, uint32_t, lane, value ? UINT32_MAX : 0)
LANE_TYPE(u8, PTX_U8, uint32_t, uint32_t, lane & 0xff, value & 0xff)
LANE_TYPE(s8, PTX_S8, uint32_t, int32_t, (int32_t)(lane << 24) >> 24, from_s8((uint32_t)value))
LANE_TYPE(u16, PTX_U16, uint32_t, uint32_t, lane & 0xffff, value & 0xffff)
LANE_TYPE(s16, PTX_S16, uint32_t, int32_t, (int32_t)(lane << 16) >> 16, value & 0xffff)
LANE_TYPE(u32, PTX_U32, uint32_t, uint32_t, lane, value)
LANE_TYPE(s32, PTX_S32, uint32_t, int32_t, lane, value)
LANE_TYPE(u64, PTX_U64, uint64_t, uint64_t, lane, value)
LANE_TYPE(s64, PTX_S64, uint64_t, int64_t, lane, value)
LANE_TYPE(f32, PTX_F32, uint32_t, float, bits_float(lane), isnan(value) ? FLOAT_NAN : float_bits(value))
LANE_TYPE(f64, PTX_F64, uint64_t, double, bits_double(lane), double_bits(value))

/* Floats that are only moved or masked, as bits. `mask` is a predicate as its bits. */
LANE_TYPE(raw32, PTX_F32, uint32_t, uint32_t, lane, value)
LANE_TYPE(raw64, PTX_F64, uint64_t, uint64_t, lane, value)
LANE_TYPE(mask, PTX_PRED, uint32_t, uint32_t, lane, value)

/* The result, with the NaN that a card gives: this computer's depends on its kind and on operand order. */
static inline double settle_f64(double result, double a, double b, double c)
{
    uint64_t nan = isnan(a) ? double_bits(a) : DOUBLE_NAN;
    nan = isnan(c) ? double_bits(c) : nan;
    nan = isnan(b) ? double_bits(b) : nan;
    return bits_double(isnan(result) ? nan | DOUBLE_QUIET_BIT : double_bits(result));
}

/* to_f32 does the same for floats. */
static inline float settle_f32(float result, float, float, float)
{
    return result;
}

/* .sat: into [0, 1], with NaN as 0. */
static inline double saturate(double value)
{
    double positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

/* .ftz: a subnormal float becomes a zero of its sign. */
static inline uint32_t flush_float(uint32_t bits)
{
    return bits & 0x7f800000 ? bits : bits & 0x80000000;
}

/* The low `width` bits, 1 to 64, as a 64-bit number. */
static inline uint64_t extend(uint64_t bits, unsigned width, bool is_signed)
{
    bits <<= 64 - width;
    return is_signed ? (uint64_t)((int64_t)bits >> (64 - width)) : bits >> (64 - width);
}
