/* The series for maths functions, against libm's long doubles. */
#include "sim/ops/lane.h"

#include <float.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 20000 };

static double apply(const struct op *op, double a, double b)
{
    alignas(64) uint64_t lanes[3][WARP_LANES] = {{0}};
    bool single = op->result == PTX_F32;
    lanes[0][0] = single ? float_bits((float)a) : double_bits(a);
    lanes[1][0] = single ? float_bits((float)b) : double_bits(b);
    op->run(&(struct op_call){op, lanes[2], {lanes[0], lanes[1]}, .warps = 1, .active = &(uint32_t){1}});
    return single ? bits_float((uint32_t)lanes[2][0]) : bits_double(lanes[2][0]);
}

/* Of ordinary sizes, of any size, near one, near a multiple of pi / 2, or special. */
static double sample(GRand *random)
{
    static const double special[] = {0, 1, 2, 0.5, 88.7, 103.9, 709.7, 745.1, 1e-40, 1e-310, INFINITY, NAN};
    double fraction = g_rand_double(random);
    double kinds[] = {
        fraction * 4,
        fraction * 40,
        ldexp(fraction, g_rand_int_range(random, -30, 30)),
        ldexp(fraction, g_rand_int_range(random, -1074, 1024)),
        1 + ldexp(fraction - 0.5, -g_rand_int_range(random, 0, 40)),
        g_rand_int_range(random, 0, 600000) * M_PI_2,
        special[g_rand_int_range(random, 0, G_N_ELEMENTS(special))],
    };
    return kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))] * (g_rand_boolean(random) ? 1 : -1);
}

static bool is_near(double actual, long double exact, bool single, double ulps)
{
    double rounded = single ? (float)exact : (double)exact;
    if (isnan(rounded) || isnan(actual))
        return isnan(rounded) && isnan(actual);
    if (actual == rounded)
        return !signbit(actual) == !signbit(rounded);
    int exponent = MAX(ilogbl(exact), (single ? FLT_MIN_EXP : DBL_MIN_EXP) - 1);
    return fabsl(actual - exact) <= ldexpl(ulps, exponent + 1 - (single ? FLT_MANT_DIG : DBL_MANT_DIG));
}

struct function {
    const char *name;
    double double_ulps;
    long double (*of_one)(long double), (*of_two)(long double, long double);
};

static void check(const struct function *function, bool single)
{
    g_autofree char *name = g_strconcat("__nv_", function->name, single ? "f" : "", nullptr);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const struct op *op = op_find(name);
    for (int i = 0; i < SAMPLES; i++) {
        double a = sample(random), b = sample(random);
        if (single)
            a = (float)a, b = (float)b;
        long double exact = function->of_one ? function->of_one(a) : function->of_two(a, b);
        if (!is_near(apply(op, a, b), exact, single, single ? 0.51 : function->double_ulps))
            fail_msg("%s(%a, %a) is %a, not %La", name, a, b, apply(op, a, b), exact);
    }
}

static void each_is_within_its_error(void **)
{
    static const struct function functions[] = {
        {"exp", 1, expl, nullptr},     {"exp2", 1, exp2l, nullptr},   {"exp10", 2, exp10l, nullptr},
        {"expm1", 1, expm1l, nullptr}, {"tanh", 2.5, tanhl, nullptr}, {"log", 0.6, logl, nullptr},
        {"log2", 1, log2l, nullptr},   {"log10", 2, log10l, nullptr}, {"sin", 1.2, sinl, nullptr},
        {"cos", 1.2, cosl, nullptr},   {"tan", 1, tanl, nullptr},     {"atan", 1, atanl, nullptr},
        {"round", 0, roundl, nullptr}, {"pow", 1, nullptr, powl},     {"atan2", 1, nullptr, atan2l},
        {"hypot", 1, nullptr, hypotl}, {"fmod", 0, nullptr, fmodl},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        check(&functions[i], true);
        check(&functions[i], false);
    }
}

/* Programs cast these to int. */
static void whole_powers_are_exact(void **)
{
    for (int base = 2; base < 1000; base++) {
        int64_t power = 1;
        for (int exponent = 0; power < INT64_C(1) << 53; exponent++, power *= base) {
            assert_true(apply(op_find("__nv_pow"), base, exponent) == power);
            assert_true(power > 1 << 24 || apply(op_find("__nv_powf"), base, exponent) == power);
        }
    }
    for (int exponent = -126; exponent < 128; exponent++) {
        assert_true(apply(op_find("__nv_log2f"), ldexp(1, exponent), 0) == exponent);
        assert_true(apply(op_find("__nv_exp2f"), exponent, 0) == ldexp(1, exponent));
    }
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_is_within_its_error),
                                       cmocka_unit_test(whole_powers_are_exact)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
