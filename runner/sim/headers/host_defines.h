/* host_defines.h: CUDA's qualifiers. Outside .cu files, most of them mean nothing. */
#pragma once

/* clang lets kernels use constants and lambdas that have no qualifier. This tells culab-ptx which have one.
 */
#ifdef __CUDA_ARCH__
#define __CULAB_QUALIFIED annotate("")
#else
#define __CULAB_QUALIFIED
#endif

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device, __CULAB_QUALIFIED))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant, __CULAB_QUALIFIED))
/* clang ignores its own `managed` attribute for CUDA. The runtime shares this section with the device. */
#define __managed__ __attribute__((device, section("culab_managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15
/* A keyword in later versions. It is empty because libstdc++ writes __attribute__((__noinline__)). */
#define __noinline__
#endif
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __grid_constant__
#define __maxnreg__(count)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI

/* The first keeps a function out of the device's code unless a kernel uses it. The second stands for a call
 * that only the host can make. */
#ifdef __CUDA_ARCH__
#define __CULAB_IF_USED inline
#define __CULAB_HOST_CALL(...) __culab::host_call<decltype(__VA_ARGS__)>()
#else
#define __CULAB_IF_USED
#define __CULAB_HOST_CALL(...) __VA_ARGS__
#endif

/* Our wrappers have no lines of their own, so findings point at their callers. */
#define __CULAB_INLINE __forceinline__ __attribute__((nodebug))
#define __CULAB_HOST_INLINE static __CULAB_INLINE
#define __CULAB_DEVICE __device__ __CULAB_INLINE
#define __CULAB_ANYWHERE __host__ __device__ __CULAB_INLINE
