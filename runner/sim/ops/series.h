/* series.h: elementary functions without branches or libm, so that they compile to vector code.
 *
 * They compute in doubles, with no fused operations, so a result is the same on every computer. ROUGH is good
 * to about 1e-11, which all but always gives the nearest float, and FINE to about a double's last place.
 * Where a series does not apply, the result is NaN.
 */
#pragma once

#include "sim/ops/lane.h"

#include <float.h>

#define SERIES static inline __attribute__((always_inline))

enum precision { ROUGH, FINE };

/* Adding this rounds a double to a whole number, which then stands in its low bits. */
constexpr double ROUNDER = 0x1.8p52;

/* The first part of each has so few bits that its multiples are exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
constexpr double HALF_PI_HIGH = 0x1.921fb544p0;
constexpr double HALF_PI_MIDDLE = 0x1.0b4611a6p-34;
constexpr double HALF_PI_LOW = 0x1.3198a2e037073p-69;

SERIES double only_if(bool usual, double value)
{
    return usual ? value : NAN;
}

/* ---- Numbers with twice a double's digits ---- */

struct wide {
    double high, low;
};

/* Exact if a is the larger. */
SERIES struct wide wide_sum(double a, double b)
{
    return (struct wide){a + b, a - (a + b) + b};
}

/* Dekker's product. */
SERIES struct wide wide_product(double a, double b)
{
    const uint64_t upper_digits = UINT64_MAX << 27;
    double a1 = bits_double(double_bits(a) & upper_digits), a2 = a - a1;
    double b1 = bits_double(double_bits(b) & upper_digits), b2 = b - b1;
    return (struct wide){a * b, a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2};
}

/* ---- Power series ---- */

/* The sum of x^k / (first + 2k)! over the first `terms` values of k. */
SERIES double factorial_series(double x, int first, int terms)
{
    static const double factorials[] = {1,
                                        1,
                                        2,
                                        6,
                                        24,
                                        120,
                                        720,
                                        5040,
                                        40320,
                                        362880,
                                        3628800,
                                        39916800,
                                        479001600,
                                        6227020800,
                                        87178291200,
                                        1307674368000,
                                        20922789888000,
                                        355687428096000};
    double sum = 1 / factorials[first + 2 * (terms - 1)];
#pragma GCC unroll 16
    for (int k = terms - 2; k >= 0; k--)
        sum = sum * x + 1 / factorials[first + 2 * k];
    return sum;
}

/* x / 3 + x^2 / 5 + ... */
SERIES double odd_series(double x, int terms)
{
    double sum = x * (1.0 / (2 * terms + 1));
#pragma GCC unroll 16
    for (int k = terms - 1; k > 0; k--)
        sum = (sum + 1.0 / (2 * k + 1)) * x;
    return sum;
}

/* ---- Exponentials ---- */

/* e^x = 2^whole * (1 + rest.high + rest.low) */
struct growth {
    double whole;
    struct wide rest;
};

SERIES struct growth grow(struct wide x, double limit, enum precision precision)
{
    double clamped = x.high < -limit ? -limit : x.high;
    clamped = clamped > limit ? limit : clamped;
    double whole = clamped * M_LOG2E + ROUNDER - ROUNDER;
    struct wide r = precision == FINE ? wide_sum(clamped - whole * LN2_HIGH, x.low - whole * LN2_LOW)
                                      : (struct wide){clamped - whole * M_LN2, 0};
    double square = r.high * r.high;
    double tail = square * (factorial_series(square, 2, precision == FINE ? 6 : 5) +
                            r.high * factorial_series(square, 3, precision == FINE ? 6 : 4));
    return (struct growth){whole, {r.high, precision == FINE ? tail + r.low * (1 + r.high) : tail}};
}

/* For n from -1022 to 1023, rounded to a whole number. */
SERIES double two_to(double n)
{
    return bits_double((double_bits(n + ROUNDER) + 1023) << 52);
}

/* It scales in two steps, which reach both infinity and the subnormals. */
SERIES double wide_exp(struct wide x)
{
    struct growth growth = grow(x, 800, FINE);
    struct wide sum = wide_sum(1, growth.rest.high);
    double half = growth.whole * 0.5 + ROUNDER - ROUNDER;
    return (sum.high + (sum.low + growth.rest.low)) * two_to(half) * two_to(growth.whole - half);
}

/* e^x + addend, where x is far beyond a float's range at most. */
SERIES double exp_plus(double x, double addend, enum precision precision)
{
    struct growth growth = grow((struct wide){x, 0}, 200, precision);
    double scale = two_to(growth.whole);
    return scale * growth.rest.high + (scale + addend) + scale * growth.rest.low;
}

SERIES double series_tanh(double x, enum precision precision)
{
    double grown = exp_plus(2 * fabs(x), -1, precision);
    return copysign(grown / (grown + 2), x);
}

/* ---- Logarithms ---- */

/* x = 2^whole * (1 + s) / (1 - s), and the logarithm of that fraction is 2 artanh(s). */
SERIES struct wide wide_log(double x, enum precision precision)
{
    uint64_t biased = (double_bits(x) + (double_bits(1) - double_bits(M_SQRT1_2))) >> 52;
    double fraction = bits_double(double_bits(x) - ((biased - 1023) << 52));
    double whole = bits_double(double_bits(ROUNDER) + biased) - (ROUNDER + 1023);
    whole = only_if((x >= DBL_MIN) & (x < INFINITY), whole);
    double f = fraction - 1, s = f / (f + 2), tail = s * odd_series(s * s, precision == FINE ? 11 : 7);
    if (precision == ROUGH)
        return (struct wide){whole * M_LN2 + 2 * (s + tail), 0};

    /* What the division lost, times the slope of artanh. */
    struct wide product = wide_product(s, f);
    double lost = (f - 2 * s - product.high - product.low) * (0.5 + 0.5 * s * (s - 1));
    struct wide sum = wide_sum(whole * LN2_HIGH, 2 * s);
    return wide_sum(sum.high, sum.low + (whole * LN2_LOW + 2 * lost) + 2 * tail);
}

SERIES double series_log(double x, enum precision precision)
{
    return wide_log(x, precision).high;
}

/* Squares are by far the most common power of a negative number. */
SERIES double series_pow(double x, double y, enum precision precision)
{
    struct wide logarithm = wide_log(x, precision), product = wide_product(logarithm.high, y);
    double power =
        precision == FINE
            ? only_if(fabs(y) <= 32, wide_exp((struct wide){product.high, product.low + logarithm.low * y}))
            : exp_plus(product.high, 0, ROUGH);
    return y == 2 ? x * x : power;
}

/* ---- Angles ---- */

/* sin(x + quarter_turns * pi / 2) */
SERIES double series_sin(double x, uint64_t quarter_turns, enum precision precision)
{
    double shifted = x * M_2_PI + ROUNDER, turns = shifted - ROUNDER, near = x - turns * HALF_PI_HIGH;
    struct wide r = {near - turns * (HALF_PI_MIDDLE + HALF_PI_LOW), 0};
    if (precision == FINE) {
        r = wide_sum(near, -(turns * HALF_PI_MIDDLE));
        r = wide_sum(r.high, r.low - turns * HALF_PI_LOW);
    }
    double minus_square = -r.high * r.high;
    double sine_tail = r.high * minus_square * factorial_series(minus_square, 3, precision == FINE ? 8 : 6);
    double cosine_tail = minus_square * factorial_series(minus_square, 2, precision == FINE ? 8 : 6);
    double sine = r.high + (precision == FINE ? sine_tail + r.low : sine_tail);
    double cosine = 1 + (precision == FINE ? cosine_tail - r.low * r.high : cosine_tail);
    uint64_t quadrant = double_bits(shifted) + quarter_turns, odd = -(quadrant & 1);
    uint64_t bits = (double_bits(cosine) & odd) | (double_bits(x == 0 ? x : sine) & ~odd);
    return only_if(fabs(x) < 0x1p20, bits_double(bits ^ (quadrant & 2) << 62));
}

/* ROUGH. It folds the point into the first eighth of a turn, and the upper half of that onto the lower. */
SERIES double series_atan2(double y, double x)
{
    bool steep = fabs(y) > fabs(x);
    double rise = steep ? fabs(x) : fabs(y), run = steep ? fabs(y) : fabs(x);
    bool upper = rise > run * (M_SQRT2 - 1);
    double slope = (upper ? rise - run : rise) / (upper ? rise + run : run);
    double angle = slope + slope * odd_series(-slope * slope, 12) + (upper ? M_PI_4 : 0);
    angle = steep ? M_PI_2 - angle : angle;
    return copysign(copysign(1, x) < 0 ? M_PI - angle : angle, y);
}
