/* The rest of the maths library, a lane at a time. A float function is its double function, rounded. */
#include "sim/ops/scalar/resolve.h"
#include "sim/ops/scalar/special.h"

#include <stdlib.h>

/* The Bessel functions take time in proportion to their order. */
enum { HIGHEST_ORDER = 1 << 12 };

static double length(double a, double b, double c, double d)
{
    return (double)hypotl(hypotl(a, b), hypotl(c, d));
}

static double bessel(double (*function)(int, double), double order, double x)
{
    return order >= 0 && order <= HIGHEST_ORDER ? function((int)order, x) : NAN;
}

// clang-format off
#define PLAIN(F, name) F(name, 1, name(a))
#define SPECIAL(F, name) F(name, 1, special_##name(a))

/* F(name, number of arguments, expression) */
#define FUNCTIONS(F) \
    PLAIN(F, acos) PLAIN(F, acosh) PLAIN(F, asin) PLAIN(F, asinh) PLAIN(F, atan) PLAIN(F, atanh) PLAIN(F, cbrt) \
    PLAIN(F, cosh) PLAIN(F, erf) PLAIN(F, erfc) PLAIN(F, exp10) PLAIN(F, exp2) PLAIN(F, expm1) PLAIN(F, j0) \
    PLAIN(F, j1) PLAIN(F, log10) PLAIN(F, log1p) PLAIN(F, log2) PLAIN(F, logb) PLAIN(F, sinh) PLAIN(F, tan) \
    PLAIN(F, tgamma) PLAIN(F, y0) PLAIN(F, y1) \
    SPECIAL(F, sinpi) SPECIAL(F, cospi) SPECIAL(F, erfinv) SPECIAL(F, erfcinv) SPECIAL(F, erfcx) \
    SPECIAL(F, normcdf) SPECIAL(F, normcdfinv) \
    F(cyl_bessel_i0, 1, special_bessel_i0(a)) \
    F(cyl_bessel_i1, 1, special_bessel_i1(a)) \
    F(lgamma,    1, lgamma_r(a, &(int){})) \
    F(rcbrt,     1, (double)(1 / cbrtl(a))) \
    F(frexp,     1, frexp(a, &(int){})) \
    F(modf,      1, modf(a, &(double){})) \
    F(atan2,     2, atan2(a, b)) \
    F(fdim,      2, fdim(a, b)) \
    F(fmod,      2, fmod(a, b)) \
    F(remainder, 2, remainder(a, b)) \
    F(remquo,    2, remainder(a, b)) \
    F(hypot,     2, hypot(a, b)) \
    F(rhypot,    2, (double)(1 / hypotl(a, b))) \
    F(norm3d,    3, length(a, b, c, 0)) \
    F(norm4d,    4, length(a, b, c, d)) \
    F(rnorm3d,   3, 1 / length(a, b, c, 0)) \
    F(rnorm4d,   4, 1 / length(a, b, c, d))

/* Those of two arguments, one of them an int: F(name, which one, expression) */
#define FUNCTIONS_WITH_INT(F) \
    F(ldexp,  1, ldexp(a, (int)b)) \
    F(scalbn, 1, ldexp(a, (int)b)) \
    F(jn,     0, bessel(jn, a, b)) \
    F(yn,     0, bessel(yn, a, b))

#define DEFINE(name, number, expression) \
    static double compute_##name(double a, [[maybe_unused]] double b, [[maybe_unused]] double c, [[maybe_unused]] double d) \
    { \
        return expression; \
    }
#define ROW(name, arguments, expression) {#name, compute_##name, arguments, -1},
#define ROW_WITH_INT(name, int_argument, expression) {#name, compute_##name, 2, int_argument},

FUNCTIONS(DEFINE)
FUNCTIONS_WITH_INT(DEFINE)

static const struct function {
    const char *name;
    double (*compute)(double a, double b, double c, double d);
    int arguments, int_argument;
} functions[] = {FUNCTIONS(ROW) FUNCTIONS_WITH_INT(ROW_WITH_INT)};
// clang-format on

struct libm_op {
    struct lane_op lanes;
    const struct function *function;
};

static uint64_t compute(const struct lane_op *op, const uint64_t *sources)
{
    const struct function *function = ((const struct libm_op *)op)->function;
    double x[OP_SOURCES] = {};
    for (int i = 0; i < function->arguments; i++)
        x[i] = i == function->int_argument ? from_s32((uint32_t)sources[i])
               : op->op.result == PTX_F32  ? (double)from_f32((uint32_t)sources[i])
                                           : from_f64(sources[i]);
    double result = function->compute(x[0], x[1], x[2], x[3]);
    return op->op.result == PTX_F32 ? to_f32((float)result) : to_f64(settle_f64(result, x[0], x[1], x[2]));
}

struct op *libm_op_new(const char *name)
{
    if (!g_str_has_prefix(name, "__nv_"))
        return nullptr;
    name += strlen("__nv_");
    for (const struct function *function = functions; function < functions + G_N_ELEMENTS(functions);
         function++) {
        if (!g_str_has_prefix(name, function->name))
            continue;
        const char *suffix = name + strlen(function->name);
        if (*suffix && strcmp(suffix, "f") != 0)
            continue;
        struct libm_op op = {{{lane_op_run, *suffix ? PTX_F32 : PTX_F64, {PTX_NO_TYPE}}, compute}, function};
        for (int i = 0; i < function->arguments; i++)
            op.lanes.op.source[i] = i == function->int_argument ? PTX_S32 : op.lanes.op.result;
        return g_memdup2(&op, sizeof op);
    }
    return nullptr;
}
