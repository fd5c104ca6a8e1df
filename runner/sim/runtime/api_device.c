/* The API that chooses, sets up, awaits and resets the device. */
#include "sim/runtime/guards.h"
#include "sim/runtime/refusals.h"

#include <stdio.h>

/* Preferences that a card may ignore, and that this one only remembers. */
static _Atomic unsigned device_flags;
static _Atomic enum cudaFuncCache cache_config;

static _Atomic unsigned reset_count;

unsigned device_resets()
{
    return reset_count;
}

static cudaError_t answer(struct api_call call, int *result, int value)
{
    if (!result)
        return refuse_null(call);
    *result = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    return answer(THIS_CALL, count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    return answer(THIS_CALL, device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    return check_device(THIS_CALL, device);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    return answer(THIS_CALL, wanted ? device : nullptr, 0);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    cudaError_t status = check_device(THIS_CALL, device ? device : peer);
    return status ? status : answer(THIS_CALL, can, 0);
}

static cudaError_t decline_peer(struct api_call call)
{
    return decline(call, cudaErrorInvalidDevice, "there is only one device, so it has no peer",
                   "ask cudaDeviceCanAccessPeer first");
}

cudaError_t cudaDeviceEnablePeerAccess(int, unsigned flags)
{
    return flags ? refuse_flags(THIS_CALL) : decline_peer(THIS_CALL);
}

cudaError_t cudaDeviceDisablePeerAccess(int)
{
    return decline_peer(THIS_CALL);
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    cudaError_t status = text ? check_device(THIS_CALL, device) : refuse_null(THIS_CALL);
    if (status == cudaSuccess && size > 0)
        snprintf(text, (size_t)size, "0000:00:00.0");
    return status;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return answer(THIS_CALL, version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    return answer(THIS_CALL, version, CUDART_VERSION);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = CARD_GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    if (flags & ~(unsigned)(cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax))
        return refuse_flags(THIS_CALL);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    return answer(THIS_CALL, (int *)flags, (int)device_flags | cudaDeviceMapHost);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config)
{
    cache_config = config;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config)
{
    return answer(THIS_CALL, (int *)config, (int)cache_config);
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig)
{
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config)
{
    return answer(THIS_CALL, (int *)config, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    return ask(THIS_CALL, (struct request){.kind = REQUEST_SET_LIMIT, .setting = {limit, value}}, nullptr);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    if (!value)
        return refuse_null(THIS_CALL);
    uint64_t values[4];
    cudaError_t status =
        ask(THIS_CALL, (struct request){.kind = REQUEST_GET_LIMIT, .setting.key = limit}, values);
    if (status == cudaSuccess)
        *value = values[0];
    return status;
}

cudaError_t cudaDeviceSynchronize()
{
    return ask(THIS_CALL, (struct request){.kind = REQUEST_AWAIT_DEVICE}, nullptr);
}

cudaError_t cudaDeviceReset()
{
    reset_count++;
    device_flags = 0;
    uint64_t dead[4] = {};
    cudaError_t status = ask(THIS_CALL, (struct request){.kind = REQUEST_RESET}, dead);
    for (size_t i = 0; i < ARENAS; i++)
        bury_pages(dead[2 * i], dead[2 * i + 1]);
    return status;
}

/* The older names, which textbooks still use. */
cudaError_t cudaThreadSynchronize() __attribute__((alias("cudaDeviceSynchronize")));
cudaError_t cudaThreadExit() __attribute__((alias("cudaDeviceReset")));
typeof(cudaDeviceSetLimit) cudaThreadSetLimit __attribute__((alias("cudaDeviceSetLimit")));
typeof(cudaDeviceGetLimit) cudaThreadGetLimit __attribute__((alias("cudaDeviceGetLimit")));
typeof(cudaDeviceSetCacheConfig) cudaThreadSetCacheConfig __attribute__((alias("cudaDeviceSetCacheConfig")));
typeof(cudaDeviceGetCacheConfig) cudaThreadGetCacheConfig __attribute__((alias("cudaDeviceGetCacheConfig")));

cudaError_t cudaProfilerStart()
{
    return cudaSuccess;
}

cudaError_t cudaProfilerStop()
{
    return cudaSuccess;
}
