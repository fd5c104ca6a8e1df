/* vector_types.h: char1 to double4 with their make_ functions, and dim3. */
#pragma once

#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __CULAB_VECTOR(name, alignment, ...)                                                                 \
    typedef struct __align__(alignment) name {                                                               \
        __VA_ARGS__;                                                                                         \
    } name;

/* Pairs and fours are aligned to their size, up to 16 bytes. */
#define __CULAB_VECTORS(name, T)                                                                             \
    __CULAB_VECTOR(name##1, sizeof(T), T x)                                                                  \
    __CULAB_VECTOR(name##2, 2 * sizeof(T), T x, y)                                                           \
    __CULAB_VECTOR(name##3, sizeof(T), T x, y, z)                                                            \
    __CULAB_VECTOR(name##4, sizeof(T) < 8 ? 4 * sizeof(T) : 16, T x, y, z, w)                                \
    __CULAB_MAKE(name##1, (T x), x)                                                                          \
    __CULAB_MAKE(name##2, (T x, T y), x, y)                                                                  \
    __CULAB_MAKE(name##3, (T x, T y, T z), x, y, z)                                                          \
    __CULAB_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)

#define __CULAB_MAKE(name, parameters, ...)                                                                  \
    static __CULAB_ANYWHERE name make_##name parameters                                                      \
    {                                                                                                        \
        name vector = {__VA_ARGS__};                                                                         \
        return vector;                                                                                       \
    }

__CULAB_VECTORS(char, signed char)
__CULAB_VECTORS(uchar, unsigned char)
__CULAB_VECTORS(short, short)
__CULAB_VECTORS(ushort, unsigned short)
__CULAB_VECTORS(int, int)
__CULAB_VECTORS(uint, unsigned)
__CULAB_VECTORS(long, long)
__CULAB_VECTORS(ulong, unsigned long)
__CULAB_VECTORS(longlong, long long)
__CULAB_VECTORS(ulonglong, unsigned long long)
__CULAB_VECTORS(float, float)
__CULAB_VECTORS(double, double)

/* CUDA 13's names for the wide fours. */
#define __CULAB_WIDE_FOURS(name, T)                                                                          \
    __CULAB_VECTOR(name##4_16a, 16, T x, y, z, w)                                                            \
    __CULAB_VECTOR(name##4_32a, 32, T x, y, z, w)                                                            \
    __CULAB_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                              \
    __CULAB_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

__CULAB_WIDE_FOURS(long, long)
__CULAB_WIDE_FOURS(ulong, unsigned long)
__CULAB_WIDE_FOURS(longlong, long long)
__CULAB_WIDE_FOURS(ulonglong, unsigned long long)
__CULAB_WIDE_FOURS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __CULAB_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z)
    {
    }
    __CULAB_ANYWHERE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z)
    {
    }
    __CULAB_ANYWHERE constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#endif
} dim3;
