/* The API that allocates, describes and frees memory. */
#include "sim/runtime/guards.h"
#include "sim/runtime/host_heap.h"
#include "sim/runtime/refusals.h"

#include <stdckdint.h>
#include <string.h>

static cudaError_t allocate_named(struct api_call call, void **pointer, struct request request,
                                  const char *name)
{
    if (!pointer)
        return refuse_null(call);
    uint64_t values[4] = {};
    request.kind = REQUEST_ALLOCATE;
    cudaError_t status = ask_with(call, request, name, strlen(name), values);
    if (values[1]) {
        bury_pages(values[0] - page_size(), page_size());
        bury_pages(page_ceiling(values[0] + request.memory.size), page_size());
    }
    *pointer = (void *)values[0];
    return status;
}

static cudaError_t allocate(struct api_call call, void **pointer, size_t size, enum memory_kind kind,
                            unsigned flags)
{
    return allocate_named(call, pointer,
                          (struct request){.memory = {.size = size, .kind = kind, .flags = flags}}, "");
}

cudaError_t culabAllocateArgument(void **pointer, size_t size, const char *name, unsigned element_size,
                                  int fill_byte)
{
    struct memory_request array = {
        .size = size, .element_size = element_size, .fill_byte = (uint8_t)fill_byte};
    return allocate_named(THIS_CALL, pointer, (struct request){.memory = array}, name);
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    return allocate(THIS_CALL, pointer, size, MEMORY_DEVICE, 0);
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
{
    struct request request = {.stream = stream_handle(stream),
                              .memory = {.size = size, .in_stream_order = true}};
    return allocate_named(THIS_CALL, pointer, request, "");
}

static cudaError_t allocate_pitched(struct api_call call, void **pointer, size_t *pitch,
                                    struct cudaExtent extent)
{
    if (!pitch)
        return refuse_null(call);
    size_t size, padded = (extent.width + CARD_PITCH_ALIGNMENT - 1) & ~(size_t)(CARD_PITCH_ALIGNMENT - 1);
    if (padded < extent.width || ckd_mul(&size, padded, extent.height) || ckd_mul(&size, size, extent.depth))
        size = SIZE_MAX;
    *pitch = padded;
    return allocate(call, pointer, size, MEMORY_DEVICE, 0);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    return allocate_pitched(THIS_CALL, pointer, pitch, (struct cudaExtent){width, height, 1});
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    if (!pointer)
        return refuse_null(THIS_CALL);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return allocate_pitched(THIS_CALL, &pointer->ptr, &pointer->pitch, extent);
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return allocate(THIS_CALL, pointer, size, MEMORY_PINNED, 0);
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    if (flags & ~(unsigned)(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return refuse_flags(THIS_CALL);
    return allocate(THIS_CALL, pointer, size, MEMORY_PINNED, flags);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags)
{
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return refuse_flags(THIS_CALL);
    return allocate(THIS_CALL, pointer, size, MEMORY_MANAGED, 0);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    if (flags >= 2 * cudaHostRegisterReadOnly)
        return refuse_flags(THIS_CALL);
    struct memory_request memory = {.address = (uintptr_t)pointer, .size = size, .flags = flags};
    memory.owns_pages = heap_owns_pages(pointer) || site_of_code(memory.address);
    cudaError_t status =
        ask(THIS_CALL, (struct request){.kind = REQUEST_REGISTER, .memory = memory}, nullptr);
    if (status == cudaSuccess && !share_pages(memory.address, size))
        runtime_not_simulated("cudaHostRegister on this kind of memory");
    return status;
}

static cudaError_t release(struct api_call call, void *pointer, struct request request)
{
    uint64_t dead[4] = {};
    request.kind = REQUEST_RELEASE;
    request.memory.address = (uintptr_t)pointer;
    cudaError_t status = ask(call, request, dead);
    bury_pages(dead[0], dead[1]);
    return status;
}

cudaError_t cudaFree(void *pointer)
{
    return release(THIS_CALL, pointer, (struct request){.memory.kind = MEMORY_DEVICE});
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    return release(THIS_CALL, pointer,
                   (struct request){.stream = stream_handle(stream), .memory.in_stream_order = true});
}

cudaError_t cudaFreeHost(void *pointer)
{
    return release(THIS_CALL, pointer, (struct request){.memory.kind = MEMORY_PINNED});
}

cudaError_t cudaHostUnregister(void *pointer)
{
    return release(THIS_CALL, pointer, (struct request){.memory.kind = MEMORY_REGISTERED});
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    uint64_t values[4] = {};
    cudaError_t status = ask(THIS_CALL, (struct request){.kind = REQUEST_MEMORY_INFO}, values);
    if (available)
        *available = values[0];
    if (total)
        *total = values[1];
    return status;
}

struct description {
    cudaError_t status;
    enum cudaMemoryType type;
    unsigned flags;
    size_t room;
};

static struct description describe(struct api_call call, const void *pointer)
{
    uint64_t values[4] = {};
    cudaError_t status =
        ask(call, (struct request){.kind = REQUEST_DESCRIBE, .memory.address = (uintptr_t)pointer}, values);
    return (struct description){status, (enum cudaMemoryType)values[0], (unsigned)values[1], values[2]};
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    if (!attributes)
        return refuse_null(THIS_CALL);
    struct description memory = describe(THIS_CALL, pointer);
    bool known = memory.type != cudaMemoryTypeUnregistered;
    *attributes = (struct cudaPointerAttributes){
        .type = memory.type,
        .device = known ? 0 : cudaInvalidDeviceId,
        .devicePointer = known ? (void *)pointer : nullptr,
        .hostPointer = memory.type == cudaMemoryTypeDevice ? nullptr : (void *)pointer,
    };
    return memory.status;
}

static struct description describe_pinned(struct api_call call, const void *host, const void *result)
{
    struct description memory = describe(call, host);
    if (!result)
        memory.status = refuse_null(call);
    else if (!memory.status && memory.type != cudaMemoryTypeHost && memory.type != cudaMemoryTypeManaged)
        memory.status = decline(call, cudaErrorInvalidValue, "the memory is not pinned",
                                "allocate it with cudaHostAlloc, or pin it with cudaHostRegister");
    return memory;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    cudaError_t status = flags ? refuse_flags(THIS_CALL) : describe_pinned(THIS_CALL, host, device).status;
    if (status == cudaSuccess)
        *device = host;
    return status;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *host)
{
    struct description memory = describe_pinned(THIS_CALL, host, flags);
    if (memory.status == cudaSuccess)
        *flags = memory.flags | cudaHostAllocMapped;
    return memory.status;
}

/* Advice on where managed memory should live changes nothing here, so it is only checked. */
static cudaError_t check_advice(struct api_call call, const void *pointer, size_t size, int device,
                                cudaStream_t stream)
{
    struct description memory = describe(call, pointer);
    if (memory.status)
        return memory.status;
    if (memory.type != cudaMemoryTypeManaged)
        return refuse(call, cudaErrorInvalidValue, "the memory is not managed",
                      "allocate it with cudaMallocManaged");
    if (size > memory.room)
        return refuse(call, cudaErrorInvalidValue, "the range runs past the end of its allocation", nullptr);
    if (device != cudaCpuDeviceId && device != 0)
        return refuse(call, cudaErrorInvalidDevice, "there is no such device", "pass 0 or cudaCpuDeviceId");
    return ask(call, (struct request){.kind = REQUEST_DESCRIBE_STREAM, .stream = stream_handle(stream)},
               nullptr);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, cudaStream_t stream)
{
    return check_advice(THIS_CALL, pointer, size, device, stream);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device)
{
    bool needs_device = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    return check_advice(THIS_CALL, pointer, size, needs_device ? device : 0, nullptr);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned flags)
{
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return refuse_flags(THIS_CALL);
    return check_advice(THIS_CALL, pointer, size, 0, stream);
}
