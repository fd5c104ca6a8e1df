/* half.h: the type __half and its conversions, on the host and the device. */
#pragma once

#include "../cuda_runtime.h"

typedef struct __align__(2) __half_raw {
    unsigned short x;
} __half_raw;

#ifdef __cplusplus
#include <type_traits>

namespace __culab
{
enum class rounding { nearest, zero, down, up };

/* Exact scaling brings the last digit of the half to the units, where an integer rounding finishes it. */
inline unsigned short round_to_half_on_host(double value, rounding mode)
{
    unsigned sign = __builtin_signbit(value) ? 0x8000 : 0;
    if (!__builtin_isfinite(value))
        return value != value ? 0x7fff : sign | 0x7c00;
    bool away = mode == (sign ? rounding::down : rounding::up);
    int exponent = __builtin_fabs(value) < 0x1p-14 ? -14 : __builtin_ilogb(value);
    double digits = __builtin_ldexp(__builtin_fabs(value), 10 - exponent);
    digits = mode == rounding::nearest ? __builtin_rint(digits)
             : away                    ? __builtin_ceil(digits)
                                       : __builtin_floor(digits);
    unsigned bits = ((exponent + 14) << 10) + (unsigned)digits;
    return sign | (bits < 0x7c00 ? bits : mode == rounding::nearest || away ? 0x7c00 : 0x7bff);
}

inline float half_to_float_on_host(unsigned short bits)
{
    int exponent = bits >> 10 & 31, digits = bits & 0x3ff;
    float size = exponent == 31  ? (digits ? __builtin_nanf("") : __builtin_inff())
                 : exponent == 0 ? __builtin_ldexpf(digits, -24)
                                 : __builtin_ldexpf(digits + 0x400, exponent - 25);
    return bits & 0x8000 ? -size : size;
}

template <rounding mode> __CULAB_ANYWHERE unsigned short round_to_half(float value)
{
#ifdef __CUDA_ARCH__
    unsigned short bits;
    if constexpr (mode == rounding::nearest)
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    else if constexpr (mode == rounding::zero)
        asm("cvt.rz.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    else if constexpr (mode == rounding::down)
        asm("cvt.rm.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    else
        asm("cvt.rp.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#else
    return round_to_half_on_host(value, mode);
#endif
}

__CULAB_ANYWHERE unsigned short round_double_to_half(double value)
{
#ifdef __CUDA_ARCH__
    unsigned short bits;
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(value));
    return bits;
#else
    return round_to_half_on_host(value, rounding::nearest);
#endif
}

__CULAB_ANYWHERE float half_to_float(unsigned short bits)
{
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    return half_to_float_on_host(bits);
#endif
}

/* Saturates, and gives 0 for NaN. */
template <class T> __CULAB_ANYWHERE T whole_to_integer(float whole)
{
    constexpr T most = std::make_unsigned_t<T>(-1) >> std::is_signed_v<T>,
                least = std::is_signed_v<T> ? ~most : 0;
    return whole != whole ? 0 : whole >= (float)most ? most : whole <= (float)least ? least : (T)whole;
}
} // namespace __culab

struct __align__(2) __half {
    unsigned short __x;

    __half() = default;
    __CULAB_ANYWHERE constexpr __half(const __half_raw &raw) : __x(raw.x)
    {
    }
    __CULAB_ANYWHERE __half(double value) : __x(__culab::round_double_to_half(value))
    {
    }
    __CULAB_ANYWHERE __half(float value) : __x(__culab::round_to_half<__culab::rounding::nearest>(value))
    {
    }
    template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
    __CULAB_ANYWHERE __half(T value) : __half((float)value)
    {
    }

    __CULAB_ANYWHERE operator float() const
    {
        return __culab::half_to_float(__x);
    }
    __CULAB_ANYWHERE operator __half_raw() const
    {
        return {__x};
    }
};
typedef __half half, __nv_half, nv_half;

__CULAB_ANYWHERE float __half2float(__half a)
{
    return a;
}
__CULAB_ANYWHERE __half __float2half(float a)
{
    return a;
}
__CULAB_ANYWHERE __half __double2half(double a)
{
    return a;
}
__CULAB_ANYWHERE __half __ushort_as_half(unsigned short bits)
{
    return __half_raw{bits};
}
__CULAB_ANYWHERE __half __short_as_half(short bits)
{
    return __ushort_as_half(bits);
}
__CULAB_ANYWHERE unsigned short __half_as_ushort(__half a)
{
    return a.__x;
}
__CULAB_ANYWHERE short __half_as_short(__half a)
{
    return a.__x;
}

/* An integer that a float cannot hold is past the largest half anyway. */
#define __CULAB_TO_HALF(name, T, suffix, mode)                                                               \
    __CULAB_ANYWHERE __half __##name##2half_##suffix(T a)                                                    \
    {                                                                                                        \
        return __half_raw{__culab::round_to_half<__culab::rounding::mode>((float)a)};                        \
    }

#define __CULAB_HALF_INTEGER(name, T, suffix, mode, round)                                                   \
    __CULAB_TO_HALF(name, T, suffix, mode)                                                                   \
    __CULAB_ANYWHERE T __half2##name##_##suffix(__half a)                                                    \
    {                                                                                                        \
        return __culab::whole_to_integer<T>(round(a));                                                       \
    }

#define __CULAB_HALF_ROUNDING(suffix, mode, round)                                                           \
    __CULAB_TO_HALF(float, float, suffix, mode)                                                              \
    __CULAB_HALF_INTEGER(short, short, suffix, mode, round)                                                  \
    __CULAB_HALF_INTEGER(ushort, unsigned short, suffix, mode, round)                                        \
    __CULAB_HALF_INTEGER(int, int, suffix, mode, round)                                                      \
    __CULAB_HALF_INTEGER(uint, unsigned, suffix, mode, round)                                                \
    __CULAB_HALF_INTEGER(ll, long long, suffix, mode, round)                                                 \
    __CULAB_HALF_INTEGER(ull, unsigned long long, suffix, mode, round)

__CULAB_HALF_ROUNDING(rn, nearest, __builtin_rintf)
__CULAB_HALF_ROUNDING(rz, zero, __builtin_truncf)
__CULAB_HALF_ROUNDING(rd, down, __builtin_floorf)
__CULAB_HALF_ROUNDING(ru, up, __builtin_ceilf)

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#endif
