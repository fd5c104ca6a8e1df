#include "sim/device/launches.h"

#include "sim/device/code.h"
#include "sim/device/conflicts.h"
#include "sim/device/provenance.h"
#include "sim/device/refusals.h"
#include "sim/device/streams.h"
#include "sim/device/watch.h"

#include <string.h>

enum { START_NANOSECONDS = 2000, WORK_PER_NANOSECOND = 40 };

/* CUDA 13 gives this for every shape that does not fit; older ones gave cudaErrorInvalidConfiguration. */
#define BAD_SHAPE cudaErrorInvalidValue

static_assert(MACHINE_MULTIPROCESSORS == CARD_MULTIPROCESSORS);

struct queued_launch {
    struct stream_work work;
    struct launch launch;
    alignas(16) uint8_t parameters[];
};

static cudaError_t fault_of(enum launch_end end)
{
    switch (end) {
    case LAUNCH_ILLEGAL_ADDRESS:
        return cudaErrorIllegalAddress;
    case LAUNCH_MISALIGNED:
        return cudaErrorMisalignedAddress;
    case LAUNCH_INVALID_PC:
        return cudaErrorInvalidPc;
    case LAUNCH_ASSERT:
        return cudaErrorAssert;
    case LAUNCH_TRAP:
        return cudaErrorLaunchFailure;
    default:
        return cudaSuccess;
    }
}

static uint64_t run_launch(struct device *device, struct stream_work *work)
{
    struct launch *launch = &((struct queued_launch *)work)->launch;
    launch->on_access = work->may_race ? conflicts_note : nullptr;
    launch->context = device->conflicts;
    device_checkpoint(device);
    struct launch_result result = provenance_launch(device, launch);
    conflicts_check(device, &work->actor, work->clock);
    device->sticky = fault_of(result.end);
    if (result.end == LAUNCH_UNSUPPORTED)
        device_give_up(device, result.unsupported);
    if (result.end == LAUNCH_HANG)
        device->stopped = device->report.hung = true;
    uint64_t nanoseconds = START_NANOSECONDS + result.work / WORK_PER_NANOSECOND;
    device->report.kernel_nanoseconds += nanoseconds;
    return nanoseconds;
}

/* Exact up to well past the card's limits. */
static uint64_t volume(const uint32_t size[3])
{
    uint64_t area = (uint64_t)size[0] * size[1];
    return area > UINT32_MAX ? area : area * size[2];
}

static bool exceeds(const uint32_t size[3], const uint32_t limit[3], unsigned *axis)
{
    for (*axis = 0; *axis < 3; ++*axis)
        if (size[*axis] == 0 || size[*axis] > limit[*axis])
            return true;
    return false;
}

static struct finding *refuse_grid(struct device *device, const uint32_t grid[3])
{
    static const uint32_t limit[3] = {CARD_GRID_WIDTH, CARD_GRID_HEIGHT, CARD_GRID_HEIGHT};
    unsigned axis;
    if (!exceeds(grid, limit, &axis))
        return nullptr;
    struct finding *finding;
    if (grid[axis] == 0) {
        finding = refuse(device, BAD_SHAPE, "the grid has 0 blocks along %c", "xyz"[axis]);
        finding_help(
            finding,
            "integer division rounds down: use (n + threads - 1) / threads, and launch nothing when n is 0");
    } else {
        finding = refuse(device, BAD_SHAPE, "the grid has %u blocks along %c, and the limit is %u",
                         grid[axis], "xyz"[axis], limit[axis]);
        finding_help(finding, axis ? "put the long side of the grid along x, or let each thread loop"
                                   : "look for a negative number or an overflow in the count of blocks");
    }
    return finding;
}

static struct finding *refuse_block(struct device *device, const struct loaded_kernel *loaded,
                                    const uint32_t block[3])
{
    static const uint32_t limit[3] = {CARD_BLOCK_THREADS, CARD_BLOCK_THREADS, CARD_BLOCK_DEPTH};
    unsigned axis;
    if (volume(block) > loaded->max_threads) {
        struct finding *finding = refuse(
            device, BAD_SHAPE, "a block has %" G_GUINT64_FORMAT " threads, and %s is %u", volume(block),
            loaded->max_threads < CARD_BLOCK_THREADS ? "the kernel's __launch_bounds__" : "the limit",
            loaded->max_threads);
        finding_help(finding,
                     "use more blocks of fewer threads: in <<<blocks, threads>>> the blocks come first");
        return finding;
    }
    if (!exceeds(block, limit, &axis))
        return nullptr;
    return refuse(device, BAD_SHAPE, "a block has %u threads along %c, and must have 1 to %u", block[axis],
                  "xyz"[axis], limit[axis]);
}

static struct finding *refuse_shared(struct device *device, const struct loaded_kernel *loaded,
                                     uint64_t bytes)
{
    if (bytes <= loaded->max_dynamic_shared_bytes && loaded->info->shared_bytes <= CARD_BLOCK_SHARED_BYTES)
        return nullptr;
    struct finding *finding = refuse(
        device, BAD_SHAPE, "a block needs %" G_GUINT64_FORMAT " bytes of shared memory, and may have %u",
        bytes + loaded->info->shared_bytes,
        MIN(loaded->info->shared_bytes, CARD_BLOCK_SHARED_BYTES) + loaded->max_dynamic_shared_bytes);
    finding_help(finding, "the third launch argument is the bytes for one block, not for the whole grid");
    return finding;
}

static struct finding *decline_crowd(struct device *device, const struct loaded_kernel *loaded,
                                     const struct launch_request *shape)
{
    if (!shape->cooperative)
        return nullptr;
    unsigned most =
        CARD_MULTIPROCESSORS *
        card_resident_blocks(volume(shape->block), loaded->info->shared_bytes + shape->shared_bytes);
    if (volume(shape->grid) <= most)
        return nullptr;
    struct finding *finding =
        decline(device, cudaErrorCooperativeLaunchTooLarge,
                "its %" G_GUINT64_FORMAT " blocks must all run at once, and the card holds %u",
                volume(shape->grid), most);
    finding_help(
        finding,
        "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let each thread loop");
    return finding;
}

/* Of the kernel and its arguments, but not its shape. */
static uint64_t fingerprint(const struct device *device)
{
    g_autoptr(GBytes) parameters = g_bytes_new_static(device->payload, device->request.payload_size);
    return device->request.launch.kernel << 32 | g_bytes_hash(parameters);
}

static char *describe_extent(const uint32_t size[3])
{
    if (size[2] != 1)
        return g_strdup_printf("%u x %u x %u", size[0], size[1], size[2]);
    return size[1] != 1 ? g_strdup_printf("%u x %u", size[0], size[1]) : g_strdup_printf("%u", size[0]);
}

static bool check_shape(struct device *device, const struct loaded_kernel *loaded)
{
    const struct launch_request *shape = &device->request.launch;
    struct finding *finding;
    if (!(finding = refuse_grid(device, shape->grid)) &&
        !(finding = refuse_block(device, loaded, shape->block)) &&
        !(finding = refuse_shared(device, loaded, shape->shared_bytes)) &&
        !(finding = decline_crowd(device, loaded, shape)))
        return true;
    g_autofree char *grid = describe_extent(shape->grid), *block = describe_extent(shape->block);
    finding_note(finding, "`%s` never runs: its grid is %s blocks of %s threads", loaded->info->name, grid,
                 block);
    refusal_allow_retry(device, fingerprint(device));
    return false;
}

void handle_launch(struct device *device)
{
    const struct launch_request *shape = &device->request.launch;
    struct loaded_kernel *loaded = request_kernel(device);
    struct stream *stream = loaded ? request_stream(device) : nullptr;
    if (!stream || !check_shape(device, loaded))
        return;
    if (refusals_are_open(device->refusals))
        refusals_hear_of_launch(device, fingerprint(device));
    errand_flush_printed(device);

    unsigned size = loaded->info->parameter_bytes;
    struct queued_launch *queued = g_malloc0(sizeof *queued + size);
    queued->work =
        (struct stream_work){.run = run_launch, .actor = {.name = loaded->info->name, .is_kernel = true}};
    queued->launch = (struct launch){
        .kernel = loaded->kernel,
        .grid = {shape->grid[0], shape->grid[1], shape->grid[2]},
        .block = {shape->block[0], shape->block[1], shape->block[2]},
        .dynamic_shared_bytes = (unsigned)shape->shared_bytes,
        .parameters = memcpy(queued->parameters, device->payload, MIN(size, device->request.payload_size)),
        .cooperative = shape->cooperative,
        .heap_limit = device->limits[cudaLimitMallocHeapSize],
        .site = device->request.site,
        .printed = device->printed,
        .print_limit = device->settings.output_bytes,
    };
    schedule_add(device, stream, &queued->work);
    watch_kernel(device, queued->work.actor.step, queued->parameters, size);
}
