/* The API that launches kernels and asks about them. */
#include "sim/runtime/refusals.h"
#include "sim/runtime/registry.h"
#include "sim/runtime/stand_ins.h"

#include <string.h>

enum { NESTED_LAUNCHES = 4, REGISTERS_REPORTED = 32, ARCHITECTURE = 75 };

/* A launch's arguments are evaluated after its <<<...>>>, and may launch kernels themselves. */
static thread_local struct configuration {
    dim3 grid, block;
    size_t shared;
    void *stream;
    uint64_t site;
} configurations[NESTED_LAUNCHES];
static thread_local unsigned configuration_count;
static thread_local uint64_t chevrons_site;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void *stream)
{
    configurations[configuration_count++ % NESTED_LAUNCHES] =
        (struct configuration){grid, block, shared, stream, THIS_CALL.site};
    return 0;
}

RUNTIME_API cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void **stream)
{
    struct configuration top = {};
    if (configuration_count > 0)
        top = configurations[--configuration_count % NESTED_LAUNCHES];
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    *stream = top.stream;
    chevrons_site = top.site;
    return cudaSuccess;
}

static cudaError_t launch(struct api_call call, const void *host, struct configuration shape,
                          void **arguments, bool cooperative)
{
    struct symbol *kernel;
    cudaError_t status = find_kernel(call, host, &kernel);
    if (status)
        return status;
    const struct kernel_facts *facts = kernel->facts;
    if (facts->parameter_count > 0 && !arguments)
        return refuse(call, cudaErrorInvalidValue,
                      "the kernel has parameters, but the list of arguments is null", nullptr);

    stand_ins_report_assigned(call);

    uint8_t parameters[facts->parameter_bytes + 1];
    memset(parameters, 0, sizeof parameters);
    for (unsigned i = 0; i < facts->parameter_count; i++)
        memcpy(parameters + facts->parameters[i].offset, arguments[i], facts->parameters[i].size);
    struct request request = {
        .kind = REQUEST_LAUNCH,
        .stream = stream_handle(shape.stream),
        .launch = {.kernel = kernel->handle,
                   .shared_bytes = shape.shared,
                   .grid = {shape.grid.x, shape.grid.y, shape.grid.z},
                   .block = {shape.block.x, shape.block.y, shape.block.z},
                   .cooperative = cooperative},
    };
    return ask_launch(call, request, parameters, facts->parameter_bytes);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                             cudaStream_t stream)
{
    struct api_call call = THIS_CALL;
    if (chevrons_site)
        call.site = chevrons_site;
    chevrons_site = 0;
    return launch(call, kernel, (struct configuration){grid, block, shared, stream, 0}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, cudaStream_t stream)
{
    return launch(THIS_CALL, kernel, (struct configuration){grid, block, shared, stream, 0}, arguments, true);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *host)
{
    if (!attributes)
        return refuse_null(THIS_CALL);
    struct symbol *kernel;
    cudaError_t status = find_kernel(THIS_CALL, host, &kernel);
    if (status == cudaSuccess)
        *attributes = (struct cudaFuncAttributes){
            .sharedSizeBytes = kernel->facts->shared_bytes,
            .localSizeBytes = kernel->facts->local_bytes,
            .maxThreadsPerBlock = (int)kernel->facts->max_threads,
            .numRegs = REGISTERS_REPORTED,
            .ptxVersion = ARCHITECTURE,
            .binaryVersion = ARCHITECTURE,
            .maxDynamicSharedSizeBytes = (int)kernel->facts->max_dynamic_shared_bytes,
            .preferredShmemCarveout = kernel->carveout,
        };
    return status;
}

cudaError_t cudaFuncSetAttribute(const void *host, enum cudaFuncAttribute attribute, int value)
{
    struct symbol *kernel;
    cudaError_t status = find_kernel(THIS_CALL, host, &kernel);
    if (status)
        return status;
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        struct launch_request wish = {.kernel = kernel->handle, .shared_bytes = (unsigned)value};
        status = ask(THIS_CALL, (struct request){.kind = REQUEST_ALLOW_SHARED, .launch = wish}, nullptr);
        if (status == cudaSuccess)
            kernel->facts->max_dynamic_shared_bytes = (unsigned)value;
        return status;
    }
    if (attribute != cudaFuncAttributePreferredSharedMemoryCarveout || value < cudaSharedmemCarveoutDefault ||
        value > cudaSharedmemCarveoutMaxShared)
        return refuse(THIS_CALL, cudaErrorInvalidValue, "a kernel has no such attribute or value", nullptr);
    kernel->carveout = value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *host, enum cudaFuncCache)
{
    return find_kernel(THIS_CALL, host, &(struct symbol *){nullptr});
}

cudaError_t cudaFuncSetSharedMemConfig(const void *host, enum cudaSharedMemConfig)
{
    return find_kernel(THIS_CALL, host, &(struct symbol *){nullptr});
}

static int resident_blocks(const struct kernel_facts *facts, int threads, size_t shared)
{
    if ((unsigned)threads > facts->max_threads || shared > facts->max_dynamic_shared_bytes)
        return 0;
    return (int)card_resident_blocks((unsigned)threads, facts->shared_bytes + shared);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *host, int threads,
                                                          size_t shared)
{
    if (!blocks)
        return refuse_null(THIS_CALL);
    if (threads <= 0)
        return refuse(THIS_CALL, cudaErrorInvalidValue, "a block needs at least one thread", nullptr);
    struct symbol *kernel;
    cudaError_t status = find_kernel(THIS_CALL, host, &kernel);
    if (status == cudaSuccess)
        *blocks = resident_blocks(kernel->facts, threads, shared);
    return status;
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, const void *host, int blocks,
                                                      int threads)
{
    if (!shared)
        return refuse_null(THIS_CALL);
    struct symbol *kernel;
    cudaError_t status = find_kernel(THIS_CALL, host, &kernel);
    if (status)
        return status;
    if (blocks <= 0 || threads <= 0 || resident_blocks(kernel->facts, threads, 0) < blocks)
        return refuse(THIS_CALL, cudaErrorInvalidValue, "a multiprocessor cannot hold these blocks", nullptr);
    for (*shared = kernel->facts->max_dynamic_shared_bytes;
         resident_blocks(kernel->facts, threads, *shared) < blocks;)
        --*shared;
    return cudaSuccess;
}

/* The largest block that keeps the most threads resident. See culab_runtime_overloads.h. */
RUNTIME_API cudaError_t culabBestBlockSize(int *blocks, int *threads, const void *host,
                                           size_t (*shared)(const void *data, int threads), const void *data,
                                           int thread_limit)
{
    struct api_call call = {"cudaOccupancyMaxPotentialBlockSize", THIS_CALL.site};
    if (!blocks || !threads)
        return refuse_null(call);
    struct symbol *kernel;
    cudaError_t status = find_kernel(call, host, &kernel);
    if (status)
        return status;
    int most = (int)kernel->facts->max_threads, best_blocks = 0, best_size = 0;
    for (int size = thread_limit > 0 && thread_limit < most ? thread_limit : most; size > 0;
         size = (size - 1) / CARD_WARP_SIZE * CARD_WARP_SIZE) {
        int resident = resident_blocks(kernel->facts, size, shared(data, size));
        if (resident * size > best_blocks * best_size) {
            best_blocks = resident;
            best_size = size;
        }
    }
    *blocks = best_blocks * CARD_MULTIPROCESSORS;
    *threads = best_size;
    return cudaSuccess;
}
