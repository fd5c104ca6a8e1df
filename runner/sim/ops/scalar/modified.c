/* Operations made from a plain one by adjusting what goes in and what comes out. */
#include "sim/ops/scalar/half.h"
#include "sim/ops/scalar/resolve.h"

struct modified {
    struct op op;
    const struct op *base;
    struct op_name name;
    unsigned parts; /* 2 for a pair of halves */
    uint32_t truth; /* what `set` gives for true */
};

static bool is_half(enum ptx_type type)
{
    return type == PTX_F16 || type == PTX_F16X2;
}

static uint64_t adjust_source(const struct modified *op, unsigned index, unsigned part, uint64_t bits)
{
    if (!is_half(op->op.source[index]))
        return op->name.ftz && op->op.source[index] == PTX_F32 ? flush_float((uint32_t)bits) : bits;
    uint32_t half = bits >> (16 * part) & 0xffff;
    double value = half_value(op->name.ftz ? flush_half(half) : half);
    return op->base->source[index] == PTX_F64 ? double_bits(value) : float_bits((float)value);
}

static uint64_t adjust_result(const struct modified *op, uint64_t bits)
{
    enum ptx_type type = op->base->result;
    if (type == PTX_PRED)
        return bits & op->truth;
    if (is_half(op->op.result)) {
        double value = type == PTX_F64 ? bits_double(bits) : bits_float((uint32_t)bits);
        uint32_t half = half_bits(op->name.sat ? saturate(value) : value);
        return op->name.ftz ? flush_half(half) : half;
    }
    if (type == PTX_F32 && op->name.ftz)
        bits = flush_float((uint32_t)bits);
    if (type == PTX_F32 && op->name.sat)
        bits = float_bits((float)saturate(bits_float((uint32_t)bits)));
    return bits;
}

static void run_part(const struct op_call *call, unsigned warp, unsigned part, uint64_t *results)
{
    const struct modified *op = (const struct modified *)call->op;
    alignas(64) uint64_t sources[OP_SOURCES][WARP_LANES], raw[WARP_LANES];
    struct op_call inner = {.op = op->base, .result = raw, .warps = 1, .active = &call->active[warp]};
    for (unsigned i = 0; i < OP_SOURCES && op->op.source[i] != PTX_NO_TYPE; i++) {
        const void *lanes = op_source(call, i, warp, op->op.source[i]);
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            lane_write(sources[i], op->base->source[i], lane,
                       adjust_source(op, i, part, lane_read(lanes, op->op.source[i], lane)));
        inner.source[i] = sources[i];
    }
    op->base->run(&inner);
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        results[lane] |= adjust_result(op, lane_read(raw, op->base->result, lane)) << (16 * part);
}

static void run_warps(const struct op_call *call)
{
    const struct modified *op = (const struct modified *)call->op;
    for (unsigned warp = 0; warp < call->warps; warp++) {
        uint64_t results[WARP_LANES] = {};
        for (unsigned part = 0; part < op->parts; part++)
            run_part(call, warp, part, results);
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            lane_write(call->result, op->op.result, (size_t)warp * WARP_LANES + lane, results[lane]);
    }
}

static void run_modified(const struct op_call *call)
{
    op_run_rounded(run_warps, call, ((const struct modified *)call->op)->name.rounding);
}

static uint32_t truth_of(enum ptx_type type, unsigned parts)
{
    if (ptx_type_is_float(type))
        return is_half(type) ? HALF_ONE : float_bits(1);
    return parts == 2 || ptx_type_size(type) == 2 ? UINT16_MAX : UINT32_MAX;
}

struct op *modified_op_new(const struct op *base, const struct op_name *name)
{
    enum ptx_type operands = name->types[name->type_count - 1];
    struct modified op = {.op = *base, .base = base, .name = *name, .parts = operands == PTX_F16X2 ? 2 : 1};
    op.op.run = run_modified;
    if (base->result != PTX_PRED || name->type_count == 2)
        op.op.result = name->types[0];
    if (op.parts == 2 && op.op.result == PTX_PRED)
        return nullptr; /* it has two results */
    op.truth = truth_of(op.op.result, op.parts);
    for (unsigned i = 0; i < OP_SOURCES; i++)
        if (is_half(operands) && ptx_type_is_float(base->source[i]))
            op.op.source[i] = operands;
    return g_memdup2(&op, sizeof op);
}
