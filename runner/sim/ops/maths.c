/* The maths functions that kernels call most. Where a row's series gives NaN, libm computes that lane. */
#include "sim/ops/series.h"
#include "sim/ops/table.h"

/* Exact while the quotient is short enough. */
SERIES double float_remainder(double x, double y)
{
    double quotient = trunc(x / y);
    return only_if(fabs(quotient) < 0x1p28, copysign(x - quotient * y, x));
}

/* A lane's result is first kept aside, because the sources may be needed again. */
#define MATHS_FUNCTION(function, names, R, sources, series, library)                                         \
    static void function(const struct op_call *given)                                                        \
    {                                                                                                        \
        const struct op_call call = *given;                                                                  \
        for (unsigned warp = 0; warp < call.warps; warp++) {                                                 \
            OP_APPLY(OP_WARP_SOURCES, OP_PADDED sources);                                                    \
            lane_##R results[WARP_LANES], unusual = 0;                                                       \
            OP_EACH_LANE                                                                                     \
            {                                                                                                \
                OP_APPLY(OP_LANE_SOURCES, OP_PADDED sources);                                                \
                results[lane] = to_##R((value_##R)(series));                                                 \
            }                                                                                                \
            for (size_t lane = 0; lane < WARP_LANES; lane++)                                                 \
                unusual |= isnan(from_##R(results[lane])) != 0;                                              \
            for (uint32_t left = unusual ? call.active[warp] : 0; left; left &= left - 1) {                  \
                int lane = __builtin_ctz(left);                                                              \
                OP_APPLY(OP_LANE_SOURCES, OP_PADDED sources);                                                \
                if (isnan(from_##R(results[lane])))                                                          \
                    results[lane] = to_##R(settle_##R((value_##R)(library), a, b, 0));                       \
            }                                                                                                \
            memcpy((lane_##R *)call.result + (size_t)warp * WARP_LANES, results, sizeof results);            \
        }                                                                                                    \
    }

// clang-format off
#define ALSO_FAST(name) "__nv_" name " __nv_fast_" name

#define MATHS_OPS(OP) \
    OP(exp_f32,   ALSO_FAST("expf"),             f32, (f32),      exp_plus(a, 0, ROUGH),                a) \
    OP(exp2_f32,  "__nv_exp2f ex2.f32",          f32, (f32),      exp_plus(a * M_LN2, 0, ROUGH),        a) \
    OP(exp10_f32, ALSO_FAST("exp10f"),           f32, (f32),      exp_plus(a * M_LN10, 0, ROUGH),       a) \
    OP(expm1_f32, "__nv_expm1f",                 f32, (f32),      copysign(exp_plus(a, -1, ROUGH), a),  a) \
    OP(tanh_f32,  "__nv_tanhf tanh.f32",         f32, (f32),      series_tanh(a, ROUGH),                a) \
    OP(log_f32,   ALSO_FAST("logf"),             f32, (f32),      series_log(a, ROUGH),                 log(a)) \
    OP(log2_f32,  ALSO_FAST("log2f") " lg2.f32", f32, (f32),      series_log(a, ROUGH) * M_LOG2E,       log2(a)) \
    OP(log10_f32, ALSO_FAST("log10f"),           f32, (f32),      series_log(a, ROUGH) * M_LOG10E,      log10(a)) \
    OP(pow_f32,   "__nv_powf",                   f32, (f32, f32), series_pow(a, b, ROUGH),              pow(a, b)) \
    OP(powi_f32,  "__nv_powif",                  f32, (f32, s32), series_pow(a, b, ROUGH),              pow(a, b)) \
    OP(fast_pow,  "__nv_fast_powf",              f32, (f32, f32), exp_plus(b * series_log(a, ROUGH), 0, ROUGH), exp(b * log(a))) \
    OP(sin_f32,   ALSO_FAST("sinf") " sin.f32",  f32, (f32),      series_sin(a, 0, ROUGH),              sin(a)) \
    OP(cos_f32,   ALSO_FAST("cosf") " cos.f32",  f32, (f32),      series_sin(a, 1, ROUGH),              cos(a)) \
    OP(tan_f32,   ALSO_FAST("tanf"),             f32, (f32),      series_sin(a, 0, ROUGH) / series_sin(a, 1, ROUGH), tan(a)) \
    OP(atan_f32,  "__nv_atanf",                  f32, (f32),      series_atan2(a, 1),                   a) \
    OP(atan2_f32, "__nv_atan2f",                 f32, (f32, f32), series_atan2(a, b),                   atan2(a, b)) \
    OP(hypot_f32, "__nv_hypotf",                 f32, (f32, f32), sqrt((double)a * a + (double)b * b),  hypot(a, b)) \
    OP(fmod_f32,  "__nv_fmodf",                  f32, (f32, f32), float_remainder(a, b),                fmod(a, b)) \
    OP(exp_f64,   "__nv_exp",                    f64, (f64),      wide_exp((struct wide){a, 0}),        a) \
    OP(tanh_f64,  "__nv_tanh",                   f64, (f64),      series_tanh(a, FINE),                 a) \
    OP(log_f64,   "__nv_log",                    f64, (f64),      series_log(a, FINE),                  log(a)) \
    OP(pow_f64,   "__nv_pow",                    f64, (f64, f64), series_pow(a, b, FINE),               pow(a, b)) \
    OP(powi_f64,  "__nv_powi",                   f64, (f64, s32), series_pow(a, b, FINE),               pow(a, b)) \
    OP(sin_f64,   "__nv_sin",                    f64, (f64),      series_sin(a, 0, FINE),               sin(a)) \
    OP(cos_f64,   "__nv_cos",                    f64, (f64),      series_sin(a, 1, FINE),               cos(a))
// clang-format on

MATHS_OPS(MATHS_FUNCTION)
const struct op_row maths_ops[] = {MATHS_OPS(OP_ROW){}};
