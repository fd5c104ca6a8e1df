/* cuda_fp16.h: half precision. An operation on a __half2 is that operation on each of its halves. */
#pragma once

#include "culab/half.h"

#ifdef __cplusplus
struct __align__(4) __half2 {
    __half x, y;

    __half2() = default;
    __CULAB_ANYWHERE constexpr __half2(const __half &x, const __half &y) : x(x), y(y)
    {
    }
};
typedef __half2 half2, __nv_half2, nv_half2;

#define __CULAB_EXPRESSION(Result, name, parameters, value)                                                  \
    __CULAB_ANYWHERE Result name parameters                                                                  \
    {                                                                                                        \
        return value;                                                                                        \
    }

__CULAB_EXPRESSION(__half2, make_half2, (__half x, __half y), __half2(x, y))
__CULAB_EXPRESSION(__half2, __halves2half2, (__half x, __half y), __half2(x, y))
__CULAB_EXPRESSION(__half2, __half2half2, (__half a), __half2(a, a))
__CULAB_EXPRESSION(__half2, __float2half2_rn, (float a), __half2(a, a))
__CULAB_EXPRESSION(__half2, __floats2half2_rn, (float x, float y), __half2(x, y))
__CULAB_EXPRESSION(__half2, __float22half2_rn, (float2 a), __half2(a.x, a.y))
__CULAB_EXPRESSION(float2, __half22float2, (__half2 a), make_float2(a.x, a.y))
__CULAB_EXPRESSION(float, __low2float, (__half2 a), a.x)
__CULAB_EXPRESSION(float, __high2float, (__half2 a), a.y)
__CULAB_EXPRESSION(__half, __low2half, (__half2 a), a.x)
__CULAB_EXPRESSION(__half, __high2half, (__half2 a), a.y)
__CULAB_EXPRESSION(__half2, __low2half2, (__half2 a), __half2(a.x, a.x))
__CULAB_EXPRESSION(__half2, __high2half2, (__half2 a), __half2(a.y, a.y))
__CULAB_EXPRESSION(__half2, __lowhigh2highlow, (__half2 a), __half2(a.y, a.x))
__CULAB_EXPRESSION(__half2, __lows2half2, (__half2 a, __half2 b), __half2(a.x, b.x))
__CULAB_EXPRESSION(__half2, __highs2half2, (__half2 a, __half2 b), __half2(a.y, b.y))

/* ---- Arithmetic. A float holds enough digits for a half's sum, product or quotient to round right. ---- */

#define __CULAB_PAIRWISE_1(pair, single)                                                                     \
    __CULAB_EXPRESSION(__half2, pair, (__half2 a), __half2(single(a.x), single(a.y)))
#define __CULAB_PAIRWISE_2(pair, single)                                                                     \
    __CULAB_EXPRESSION(__half2, pair, (__half2 a, __half2 b), __half2(single(a.x, b.x), single(a.y, b.y)))
#define __CULAB_PAIRWISE_3(pair, single)                                                                     \
    __CULAB_EXPRESSION(__half2, pair, (__half2 a, __half2 b, __half2 c),                                     \
                       __half2(single(a.x, b.x, c.x), single(a.y, b.y, c.y)))

#define __CULAB_HALF_BINARY(name, suffix, value)                                                             \
    __CULAB_EXPRESSION(__half, __h##name##suffix, (__half a, __half b), value)                               \
    __CULAB_PAIRWISE_2(__h##name##2##suffix, __h##name##suffix)

#define __CULAB_HALF_OPERATOR(T, symbol, function)                                                           \
    __CULAB_EXPRESSION(T, operator symbol, (const T &a, const T &b), function(a, b))                         \
    __CULAB_EXPRESSION(T &, operator symbol## =, (T & a, const T &b), a = function(a, b))

#define __CULAB_HALF_ARITHMETIC(name, symbol)                                                                \
    __CULAB_HALF_BINARY(name, , (float)a symbol(float) b)                                                    \
    __CULAB_HALF_BINARY(name, _rn, (float)a symbol(float) b)                                                 \
    __CULAB_HALF_BINARY(name, _sat, __culab::saturate((float)a symbol(float) b))                             \
    __CULAB_HALF_OPERATOR(__half, symbol, __h##name)                                                         \
    __CULAB_HALF_OPERATOR(__half2, symbol, __h##name##2)

namespace __culab
{
__CULAB_EXPRESSION(float, saturate, (float a), a > 1 ? 1 : a > 0 ? a : 0)
__CULAB_EXPRESSION(bool, is_nan, (float a), a != a)
} // namespace __culab

__CULAB_HALF_ARITHMETIC(add, +)
__CULAB_HALF_ARITHMETIC(sub, -)
__CULAB_HALF_ARITHMETIC(mul, *)
__CULAB_HALF_ARITHMETIC(div, /)
__CULAB_PAIRWISE_2(__h2div, __hdiv)
__CULAB_HALF_BINARY(min, , __builtin_fminf(a, b))
__CULAB_HALF_BINARY(max, , __builtin_fmaxf(a, b))
__CULAB_EXPRESSION(__half, __hneg, (__half a), __ushort_as_half(__half_as_ushort(a) ^ 0x8000))
__CULAB_EXPRESSION(__half, __habs, (__half a), __ushort_as_half(__half_as_ushort(a) & 0x7fff))
__CULAB_PAIRWISE_1(__hneg2, __hneg)
__CULAB_PAIRWISE_1(__habs2, __habs)

#define __CULAB_HALF_STEP(T, symbol, one)                                                                    \
    __CULAB_EXPRESSION(T &, operator symbol##symbol, (T & a), a symbol## = one)                              \
    __CULAB_ANYWHERE T operator symbol##symbol(T &a, int)                                                    \
    {                                                                                                        \
        T old = a;                                                                                           \
        a symbol## = one;                                                                                    \
        return old;                                                                                          \
    }

__CULAB_HALF_STEP(__half, +, __half(1))
__CULAB_HALF_STEP(__half, -, __half(1))
__CULAB_HALF_STEP(__half2, +, __half2(1, 1))
__CULAB_HALF_STEP(__half2, -, __half2(1, 1))
__CULAB_EXPRESSION(__half, operator+, (const __half &a), a)
__CULAB_EXPRESSION(__half, operator-, (const __half &a), __hneg(a))
__CULAB_EXPRESSION(__half2, operator+, (const __half2 &a), a)
__CULAB_EXPRESSION(__half2, operator-, (const __half2 &a), __hneg2(a))

/* ---- Comparisons. Those that end in u also hold when either side is NaN. ---- */

#define __CULAB_HALF_TEST(name, value)                                                                       \
    __CULAB_EXPRESSION(bool, __h##name, (__half a, __half b), value)                                         \
    __CULAB_EXPRESSION(bool, __hb##name##2, (__half2 a, __half2 b),                                          \
                       __h##name(a.x, b.x) && __h##name(a.y, b.y))                                           \
    __CULAB_EXPRESSION(unsigned, __h##name##2_mask, (__half2 a, __half2 b),                                  \
                       0xffffu * __h##name(a.x, b.x) | 0xffff0000u * __h##name(a.y, b.y))                    \
    __CULAB_PAIRWISE_2(__h##name##2, __h##name)

#define __CULAB_HALF_COMPARISON(name, symbol, as_operator)                                                   \
    __CULAB_HALF_TEST(name, !__hisnan(a) && !__hisnan(b) && (float)a symbol(float) b)                        \
    __CULAB_HALF_TEST(name##u, __hisnan(a) || __hisnan(b) || (float)a symbol(float) b)                       \
    __CULAB_EXPRESSION(bool, operator symbol, (const __half &a, const __half &b), (float)a symbol(float) b)  \
    __CULAB_EXPRESSION(bool, operator symbol, (const __half2 &a, const __half2 &b),                          \
                       __hb##as_operator##2(a, b))

__CULAB_EXPRESSION(bool, __hisnan, (__half a), __culab::is_nan(a))
__CULAB_EXPRESSION(int, __hisinf, (__half a), __builtin_isinf_sign((float)a))
__CULAB_PAIRWISE_1(__hisnan2, __hisnan)
__CULAB_HALF_COMPARISON(eq, ==, eq)
__CULAB_HALF_COMPARISON(ne, !=, neu)
__CULAB_HALF_COMPARISON(lt, <, lt)
__CULAB_HALF_COMPARISON(le, <=, le)
__CULAB_HALF_COMPARISON(gt, >, gt)
__CULAB_HALF_COMPARISON(ge, >=, ge)

#ifdef __CUDACC__
__CULAB_DEVICE __half __hfma(__half a, __half b, __half c)
{
    unsigned short result;
    asm("fma.rn.f16 %0, %1, %2, %3;"
        : "=h"(result)
        : "h"(__half_as_ushort(a)), "h"(__half_as_ushort(b)), "h"(__half_as_ushort(c)));
    return __ushort_as_half(result);
}

__CULAB_EXPRESSION(__half, __hfma_sat, (__half a, __half b, __half c), __culab::saturate(__hfma(a, b, c)))
__CULAB_PAIRWISE_3(__hfma2, __hfma)
__CULAB_PAIRWISE_3(__hfma2_sat, __hfma_sat)

#define __CULAB_HALF_MATH(name, value)                                                                       \
    __CULAB_DEVICE __half h##name(__half half)                                                               \
    {                                                                                                        \
        float a = half;                                                                                      \
        return value;                                                                                        \
    }                                                                                                        \
    __CULAB_PAIRWISE_1(h2##name, h##name)

__CULAB_HALF_MATH(ceil, ceilf(a))
__CULAB_HALF_MATH(cos, cosf(a))
__CULAB_HALF_MATH(exp, expf(a))
__CULAB_HALF_MATH(exp10, exp10f(a))
__CULAB_HALF_MATH(exp2, exp2f(a))
__CULAB_HALF_MATH(floor, floorf(a))
__CULAB_HALF_MATH(log, logf(a))
__CULAB_HALF_MATH(log10, log10f(a))
__CULAB_HALF_MATH(log2, log2f(a))
__CULAB_HALF_MATH(rcp, 1 / a)
__CULAB_HALF_MATH(rint, rintf(a))
__CULAB_HALF_MATH(rsqrt, rsqrtf(a))
__CULAB_HALF_MATH(sin, sinf(a))
__CULAB_HALF_MATH(sqrt, sqrtf(a))
__CULAB_HALF_MATH(tanh, tanhf(a))
__CULAB_HALF_MATH(trunc, truncf(a))

__CULAB_SHUFFLES(__half)
__CULAB_SHUFFLES(__half2)

namespace __culab
{
__CULAB_ATOMIC_IN(add_half_bits, "", "add.noftz.f16", unsigned short, "h")
__CULAB_ATOMIC_IN(add_half_bits, "", "add.noftz.f16x2", unsigned, "r")
} // namespace __culab

#define __CULAB_HALF_ATOMIC(T, Bits)                                                                         \
    __CULAB_DEVICE T atomicAdd(T *address, T value)                                                          \
    {                                                                                                        \
        return __builtin_bit_cast(T,                                                                         \
                                  __culab::add_half_bits((Bits *)address, __builtin_bit_cast(Bits, value))); \
    }

__CULAB_HALF_ATOMIC(__half, unsigned short)
__CULAB_HALF_ATOMIC(__half2, unsigned)
#endif
#endif
