#include "sim/ops/scalar/resolve.h"

#include <fenv.h>

void lane_op_run(const struct op_call *call)
{
    const struct lane_op *op = (const struct lane_op *)call->op;
    const enum ptx_type *types = op->op.source;
    for (unsigned warp = 0; warp < call->warps; warp++)
        for (uint32_t left = call->active[warp]; left; left &= left - 1) {
            unsigned lane = (unsigned)__builtin_ctz(left);
            uint64_t sources[OP_SOURCES] = {};
            for (unsigned i = 0; i < OP_SOURCES && types[i] != PTX_NO_TYPE; i++)
                sources[i] = lane_read(op_source(call, i, warp, types[i]), types[i], lane);
            lane_write(call->result, op->op.result, (size_t)warp * WARP_LANES + lane,
                       op->compute(op, sources));
        }
}

void op_run_rounded(void (*run)(const struct op_call *), const struct op_call *call, int rounding)
{
    if (rounding != FE_TONEAREST)
        fesetround(rounding);
    run(call);
    if (rounding != FE_TONEAREST)
        fesetround(FE_TONEAREST);
}
