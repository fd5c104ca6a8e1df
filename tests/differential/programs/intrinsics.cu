// Atomics, warp functions, carries and integer intrinsics, on all pairs of 32 awkward values.
#include "digest.h"

#include <cuda_fp16.h>

// Each half is a float or an int worth trying, and the whole a double.
__device__ u64 awkward[32] = {0,
                              1,
                              2,
                              3,
                              5,
                              16,
                              31,
                              32,
                              33,
                              0xffffffffffffffff,
                              0xfffffffffffffffe,
                              0x7fffffff7fffffff,
                              0x8000000080000000,
                              0x8000000000000000,
                              0x7ff000007f800000,
                              0x7ff0000000000000,
                              0xfff0000000000000,
                              0xfff00000ff800000,
                              0x3ff000003f800000,
                              0xbff00000bf800000,
                              0x0010000000800000,
                              0x800fffff807fffff,
                              0x0008000000400000,
                              0x4340000000003c00,
                              0x3fb999993dcccccd,
                              0x7fefffff7f7fffff,
                              0x123456789abcdef1,
                              0xfedcba9876543213,
                              0x80ff7f0180007fff,
                              0x7ff8000000007c00,
                              0x5555a5a54b800000,
                              0xc0040000c020fbff};

template <class T> __device__ T as(u64 bits)
{
    T value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

template <class Function> __global__ void apply(Function function, u64 *out)
{
    __shared__ u64 shared[1024];
    u32 t = threadIdx.x;
    out[t] = shared[t] = awkward[t % 32];
    u64 result =
        function(awkward[t % 32], awkward[t / 32], awkward[(t + t / 32 * 3) % 32], &out[t], &shared[t]);
    out[t] = result * 3 + out[t] * 5 + shared[t] * 7;
}

template <class Function> void show(const char *name, Function function)
{
    u64 *out;
    cudaMalloc(&out, 1024 * sizeof *out);
    apply<<<1, 1024>>>(function, out);
    print_results(name, out, 1024);
    cudaFree(out);
}

#define SHOW(name, ...)                                                                                      \
    show(name, [] __device__(u64 a, u64 b, u64 c, u64 *global, u64 *shared) -> u64 { __VA_ARGS__; })
#define VALUE(name, ...) SHOW(#name, return name(__VA_ARGS__))
#define ATOMIC_IN(space, name, T, ...)                                                                       \
    SHOW(#name ":" #T ":" #space, T old = name((T *)space, __VA_ARGS__); u64 bits = 0;                       \
         memcpy(&bits, &old, sizeof old); return bits)
#define ATOMIC(name, T) ATOMIC_IN(global, name, T, as<T>(b)), ATOMIC_IN(shared, name, T, as<T>(b))
#define SHUFFLE(name, width)                                                                                 \
    SHOW(#name ":" #width,                                                                                   \
         return name(~0u, a, (int)b, width) + (int)(3u * name(~0u, (int)a, threadIdx.x * 7 % 37, width)))
#define SHUFFLES(name) SHUFFLE(name, 32), SHUFFLE(name, 8), SHUFFLE(name, 1)
#define CARRIES(N, reg, first, second, third)                                                                \
    SHOW(first #N ":" second #N, u##N x, y, z;                                                               \
         asm("{ .reg .u" #N " x, y; " first #N " x, %3, %4" third "; " second #N " y, %4, %5" third          \
             "; addc.u" #N " %2, 0, 0; mov.u" #N " %0, x; mov.u" #N " %1, y; }" : "=" reg(x),                \
             "=" reg(y), "=" reg(z) : reg((u##N)a), reg((u##N)b), reg((u##N)c));                             \
         return x * 3 + y * 5 + (first[0] == 's' ? 0 : z))
#define SIMD(name, ...) VALUE(name##2, __VA_ARGS__), VALUE(name##4, __VA_ARGS__)
#define HALF(name, ...)                                                                                      \
    SHOW(#name, __half x = as<__half>(a), y = as<__half>(b); return __half_as_ushort(name(__VA_ARGS__)))

typedef long long s64;
typedef unsigned short u16;

int main()
{
    ATOMIC(atomicAdd, int), ATOMIC(atomicAdd, u64), ATOMIC(atomicAdd, float);
    ATOMIC(atomicAdd, __half), ATOMIC(atomicAdd, __half2), ATOMIC(atomicSub, u32), ATOMIC(atomicExch, float);
    ATOMIC(atomicMin, int), ATOMIC(atomicMin, u32), ATOMIC(atomicMin, s64), ATOMIC(atomicMax, u64);
    ATOMIC(atomicInc, u32), ATOMIC(atomicDec, u32), ATOMIC(atomicAnd, u64), ATOMIC(atomicOr, int);
    ATOMIC_IN(global, atomicCAS, u16, (u16)b, (u16)c), ATOMIC_IN(shared, atomicCAS, u64, b, c);

    SHUFFLES(__shfl_sync), SHUFFLES(__shfl_up_sync), SHUFFLES(__shfl_down_sync), SHUFFLES(__shfl_xor_sync);
    VALUE(__match_any_sync, ~0u, a & b), VALUE(__uni_sync, ~0u, a > b), VALUE(__syncthreads_and, a != 77);
    SHOW("__match_all_sync", int all; u32 mask = __match_all_sync(~0u, a & b & 32, &all);
         return mask + 5ull * all);

    CARRIES(32, "r", "add.cc.u", "addc.cc.u", ""), CARRIES(64, "l", "add.cc.u", "addc.cc.u", "");
    CARRIES(32, "r", "sub.cc.u", "subc.cc.u", ""), CARRIES(64, "l", "sub.cc.u", "subc.cc.u", "");
    CARRIES(32, "r", "mad.lo.cc.u", "madc.hi.cc.u", ", %3"),
        CARRIES(64, "l", "mad.hi.cc.u", "madc.lo.cc.u", ", %3");
    SHOW("lop3", u32 r;
         asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(r) : "r"((u32)a), "r"((u32)b), "r"((u32)c)); return r);

    VALUE(__fns, a, b % 32, (int)(c % 9) - 4), VALUE(__byte_perm, a, b, c), VALUE(__ffsll, a),
        VALUE(__clzll, a);
    VALUE(__rhadd, (int)a, (int)b), VALUE(__uhadd, a, b), VALUE(__urhadd, a, b), VALUE(__mul24, a, b);
    VALUE(__mul64hi, a, b), VALUE(__sad, a, b, c), VALUE(__funnelshift_rc, a, b, c), VALUE(__brevll, a);
    SIMD(__vabs, a), SIMD(__vabsss, a), SIMD(__vneg, a), SIMD(__vnegss, a), SIMD(__vadd, a, b),
        SIMD(__vaddss, a, b);
    SIMD(__vsubus, a, b), SIMD(__vavgs, a, b), SIMD(__vavgu, a, b), SIMD(__vhaddu, a, b),
        SIMD(__vabsdiffs, a, b);
    SIMD(__vcmpgts, a, b), SIMD(__vsetleu, a, b), SIMD(__vmaxs, a, b), SIMD(__vminu, a, b),
        SIMD(__vsadu, a, b);

    HALF(__hadd, x, y), HALF(__hmul_sat, x, y), HALF(__hfma, x, y, x), HALF(__hdiv, x, y), HALF(hsqrt, x);
    HALF(hfloor, x), HALF(hrint, y), HALF(__float2half, as<float>(a)), HALF(__int2half_rz, (int)a);
}
