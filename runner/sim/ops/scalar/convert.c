/* Any conversion between two types, through a long double, which holds each of their values exactly. */
#include "sim/ops/scalar/half.h"
#include "sim/ops/scalar/resolve.h"

#include <fenv.h>

struct conversion {
    struct lane_op lanes;
    struct op_name name;
    unsigned from_bits, to_bits;
    bool from_signed, to_signed;
};

static uint64_t integer_lane(const struct conversion *conversion, uint64_t value)
{
    return extend(value, conversion->to_bits, conversion->lanes.op.result == PTX_S8);
}

static uint64_t wrap_integer(const struct lane_op *op, const uint64_t *sources)
{
    const struct conversion *conversion = (const struct conversion *)op;
    return integer_lane(conversion, extend(sources[0], conversion->from_bits, conversion->from_signed));
}

static long double source_value(const struct conversion *conversion, uint64_t bits)
{
    double value;
    switch (conversion->lanes.op.source[0]) {
    case PTX_F16:
        value = half_value((uint32_t)bits);
        break;
    case PTX_F32:
        value = bits_float(conversion->name.ftz ? flush_float((uint32_t)bits) : (uint32_t)bits);
        break;
    case PTX_F64:
        value = bits_double(bits);
        break;
    default:
        bits = extend(bits, conversion->from_bits, conversion->from_signed);
        return conversion->from_signed ? (long double)(int64_t)bits : (long double)bits;
    }
    return conversion->name.integral ? rint(value) : value;
}

static uint64_t saturated_integer(const struct conversion *conversion, long double value)
{
    uint64_t top_bit = UINT64_C(1) << (conversion->to_bits - 1);
    if (isnan(value))
        return conversion->from_bits == 64 || conversion->to_bits == 64 ? top_bit : 0;
    uint64_t most = conversion->to_signed ? top_bit - 1 : top_bit - 1 + top_bit;
    if (value >= most)
        return most;
    if (!conversion->to_signed)
        return value > 0 ? (uint64_t)value : 0;
    return value > -(long double)top_bit ? (uint64_t)(int64_t)value : -top_bit;
}

static uint32_t rounded_half(int rounding, double value)
{
    bool inwards = rounding == FE_TOWARDZERO || rounding == (value > 0 ? FE_DOWNWARD : FE_UPWARD);
    return half_bits(inwards && isfinite(value) ? CLAMP(value, -HALF_MAX, HALF_MAX) : value);
}

static uint64_t convert(const struct lane_op *op, const uint64_t *sources)
{
    const struct conversion *conversion = (const struct conversion *)op;
    long double value = source_value(conversion, sources[0]);
    if (conversion->name.sat && ptx_type_is_float(op->op.result))
        value = saturate((double)value);
    switch (op->op.result) {
    case PTX_F16:
        if (isnan(value) && conversion->from_bits == 64) /* a double's NaN keeps its sign and top bits */
            return (sources[0] >> 48 & HALF_SIGN) | (double_bits((double)value) >> 42 & HALF_NAN);
        return rounded_half(conversion->name.rounding, (double)value);
    case PTX_F32: {
        uint32_t bits = conversion->from_bits == 64 ? float_bits((float)value) : to_f32((float)value);
        return conversion->name.ftz ? flush_float(bits) : bits;
    }
    case PTX_F64:
        return double_bits((double)value);
    default:
        return integer_lane(conversion, saturated_integer(conversion, value));
    }
}

static void run_conversion(const struct op_call *call)
{
    op_run_rounded(lane_op_run, call, ((const struct conversion *)call->op)->name.rounding);
}

static bool is_number(enum ptx_type type)
{
    return type >= PTX_U8 && type != PTX_F16X2;
}

struct op *conversion_new(const struct op_name *name)
{
    enum ptx_type to = name->types[0], from = name->types[1];
    if (strcmp(name->stem, "cvt") != 0 || name->type_count != 2 || !is_number(to) || !is_number(from))
        return nullptr;
    bool wraps = !ptx_type_is_float(to) && !ptx_type_is_float(from) && !name->sat;
    struct conversion conversion = {
        .lanes = {{run_conversion, to, {from}}, wraps ? wrap_integer : convert},
        .name = *name,
        .from_bits = 8 * ptx_type_size(from),
        .to_bits = 8 * ptx_type_size(to),
        .from_signed = ptx_type_is_signed(from),
        .to_signed = ptx_type_is_signed(to),
    };
    return g_memdup2(&conversion, sizeof conversion);
}
