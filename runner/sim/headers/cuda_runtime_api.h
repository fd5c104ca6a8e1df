/* cuda_runtime_api.h: the part of the CUDA runtime API that culab simulates, for C and C++. */
#pragma once

#include "driver_types.h"
#include "host_defines.h"
#include "vector_types.h"

#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION 13000

#ifdef __cplusplus
#define __CULAB_DEFAULT(value) = value
#else
#define __CULAB_DEFAULT(value)
#endif
#define __CULAB_STREAM cudaStream_t stream __CULAB_DEFAULT(0)

/* A program may expect these calls to fail, so a failure is a finding only when nothing looks at it. The
 * compiler drops a call of a `const` function whose result is unused, and that tells the two apart. */
#ifdef __cplusplus
extern "C" __attribute__((const, nothrow)) cudaError_t culabExamined(cudaError_t status);
#define __CULAB_MAY_FAIL(name, parameters, arguments)                                                        \
    extern "C" cudaError_t __culab_##name parameters __asm__(#name);                                         \
    extern "C++" {                                                                                           \
    __CULAB_HOST_INLINE cudaError_t name parameters                                                          \
    {                                                                                                        \
        return culabExamined(__culab_##name arguments);                                                      \
    }                                                                                                        \
    }
#else
#define __CULAB_MAY_FAIL(name, parameters, arguments) cudaError_t name parameters;
#endif

__CULAB_MAY_FAIL(cudaSetDevice, (int device), (device))
__CULAB_MAY_FAIL(cudaGetDeviceProperties, (struct cudaDeviceProp * properties, int device),
                 (properties, device))
__CULAB_MAY_FAIL(cudaDeviceGetAttribute, (int *value, enum cudaDeviceAttr attribute, int device),
                 (value, attribute, device))
__CULAB_MAY_FAIL(cudaDeviceCanAccessPeer, (int *can, int device, int peer), (can, device, peer))
__CULAB_MAY_FAIL(cudaDeviceEnablePeerAccess, (int peer, unsigned flags), (peer, flags))
__CULAB_MAY_FAIL(cudaDeviceDisablePeerAccess, (int peer), (peer))
__CULAB_MAY_FAIL(cudaDeviceSetLimit, (enum cudaLimit limit, size_t value), (limit, value))
__CULAB_MAY_FAIL(cudaDeviceGetLimit, (size_t *value, enum cudaLimit limit), (value, limit))
__CULAB_MAY_FAIL(cudaMalloc, (void **pointer, size_t size), (pointer, size))
__CULAB_MAY_FAIL(cudaMallocAsync, (void **pointer, size_t size, cudaStream_t stream), (pointer, size, stream))
__CULAB_MAY_FAIL(cudaMallocPitch, (void **pointer, size_t *pitch, size_t width, size_t height),
                 (pointer, pitch, width, height))
__CULAB_MAY_FAIL(cudaMalloc3D, (struct cudaPitchedPtr * pointer, struct cudaExtent extent), (pointer, extent))
__CULAB_MAY_FAIL(cudaMallocHost, (void **pointer, size_t size), (pointer, size))
__CULAB_MAY_FAIL(cudaHostAlloc, (void **pointer, size_t size, unsigned flags), (pointer, size, flags))
__CULAB_MAY_FAIL(cudaMallocManaged,
                 (void **pointer, size_t size, unsigned flags __CULAB_DEFAULT(cudaMemAttachGlobal)),
                 (pointer, size, flags))
__CULAB_MAY_FAIL(cudaHostRegister, (void *pointer, size_t size, unsigned flags), (pointer, size, flags))
__CULAB_MAY_FAIL(cudaHostGetDevicePointer, (void **device, void *host, unsigned flags), (device, host, flags))
__CULAB_MAY_FAIL(cudaHostGetFlags, (unsigned *flags, void *host), (flags, host))
__CULAB_MAY_FAIL(cudaEventElapsedTime, (float *milliseconds, cudaEvent_t start, cudaEvent_t end),
                 (milliseconds, start, end))
__CULAB_MAY_FAIL(cudaFuncSetAttribute, (const void *kernel, enum cudaFuncAttribute attribute, int value),
                 (kernel, attribute, value))
__CULAB_MAY_FAIL(cudaLaunchCooperativeKernel,
                 (const void *kernel, dim3 grid, dim3 block, void **arguments,
                  size_t shared __CULAB_DEFAULT(0), __CULAB_STREAM),
                 (kernel, grid, block, arguments, shared, stream))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

/* ---- The device ---- */

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);

/* ---- Memory ---- */

cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, __CULAB_STREAM);
cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size __CULAB_DEFAULT(0),
                                     unsigned flags __CULAB_DEFAULT(cudaMemAttachSingle));

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            __CULAB_STREAM);
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size);
cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                __CULAB_STREAM);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, __CULAB_STREAM);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, __CULAB_STREAM);

cudaError_t cudaMemset(void *pointer, int byte, size_t size);
cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size, __CULAB_STREAM);
cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width, size_t height);
cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t width, size_t height,
                              __CULAB_STREAM);
cudaError_t cudaMemset3D(struct cudaPitchedPtr pointer, int byte, struct cudaExtent extent);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pointer, int byte, struct cudaExtent extent,
                              __CULAB_STREAM);

/* ---- Symbols ---- */

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                               size_t offset __CULAB_DEFAULT(0),
                               enum cudaMemcpyKind kind __CULAB_DEFAULT(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, __CULAB_STREAM);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset __CULAB_DEFAULT(0),
                                 enum cudaMemcpyKind kind __CULAB_DEFAULT(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, __CULAB_STREAM);
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);

/* ---- Streams and events ---- */

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags __CULAB_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, __CULAB_STREAM);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, __CULAB_STREAM, unsigned flags __CULAB_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);

/* ---- Kernels ---- */

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared __CULAB_DEFAULT(0), __CULAB_STREAM);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *host);
cudaError_t cudaFuncSetCacheConfig(const void *host, enum cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(const void *host, enum cudaSharedMemConfig config);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *host, int threads,
                                                          size_t shared);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, const void *host, int blocks,
                                                      int threads);

/* What the compiler makes of <<<...>>>. */
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared __CULAB_DEFAULT(0),
                                     void *stream __CULAB_DEFAULT(0));

/* Tells the runtime where the __managed__ variables lie, before the compiler's own code registers them. */
void culabManagedSection(const char *start, const char *end);
#if defined(__CUDA__) && !defined(__CUDA_ARCH__)
extern char __start_culab_managed[], __stop_culab_managed[];
__attribute__((constructor(101), nodebug)) static void __culab_announce_managed(void)
{
    culabManagedSection(__start_culab_managed, __stop_culab_managed);
}
#endif

#ifdef __cplusplus
}
#include "culab_runtime_overloads.h"
#endif
