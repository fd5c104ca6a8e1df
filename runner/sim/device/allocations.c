/* The requests that make, describe and free allocations. */
#include "sim/device/conflicts.h"
#include "sim/device/holdings.h"
#include "sim/device/refusals.h"
#include "sim/device/streams.h"

#include <string.h>

/* What a real card of this kind has. A request within it that fails here has met the simulator's limit. */
constexpr uint64_t REAL_CARD_BYTES = UINT64_C(15) << 30;

static uint64_t card_bytes(const struct holdings *holdings)
{
    return holdings->bytes[MEMORY_DEVICE] + holdings->bytes[MEMORY_MANAGED];
}

static uint64_t pinned_bytes(const struct holdings *holdings)
{
    return holdings->bytes[MEMORY_PINNED] + holdings->bytes[MEMORY_REGISTERED];
}

static uint64_t bytes_free(const struct device *device, enum memory_kind kind)
{
    bool on_card = kind == MEMORY_DEVICE || kind == MEMORY_MANAGED;
    return device->settings.memory_bytes -
           (on_card ? card_bytes(device->holdings) : pinned_bytes(device->holdings));
}

static void decline_size(struct device *device, enum memory_kind kind, uint64_t size)
{
    uint64_t available = bytes_free(device, kind);
    struct finding *finding = decline(
        device, cudaErrorMemoryAllocation,
        "it asks for %" G_GUINT64_FORMAT " bytes, and %" G_GUINT64_FORMAT " are free", size, available);
    if ((int64_t)size < 0)
        finding_help(finding,
                     "that is %" G_GINT64_FORMAT " as a signed number: look for an int that overflowed",
                     (int64_t)size);
    else
        finding_help(finding, "ask for less, or free what is no longer needed");
    if (size <= REAL_CARD_BYTES)
        refusal_blame_simulator(device);
}

/* Allocating and freeing in stream order race with any use that they are not ordered with. */
struct lifetime_work {
    struct stream_work work;
    struct allocation *allocation;
    bool ends;
};

static uint64_t run_lifetime(struct device *device, struct stream_work *work)
{
    struct lifetime_work *lifetime = (struct lifetime_work *)work;
    if (work->may_race) {
        conflicts_note(device->conflicts, lifetime->allocation, 0, lifetime->allocation->size, ACCESS_WRITE,
                       nullptr);
        conflicts_check(device, &work->actor, work->clock);
    }
    if (lifetime->ends)
        allocation_release(device, lifetime->allocation, work->actor.site);
    return 0;
}

static void queue_lifetime(struct device *device, struct stream *stream, struct allocation *allocation,
                           bool ends)
{
    struct lifetime_work *lifetime = g_new(struct lifetime_work, 1);
    *lifetime = (struct lifetime_work){
        {.run = run_lifetime, .actor.name = ends ? "cudaFreeAsync" : "cudaMallocAsync"}, allocation, ends};
    schedule_add(device, stream, &lifetime->work);
}

static struct allocation *allocate(struct device *device, enum memory_kind kind, uint64_t size)
{
    host_site site = device->request.site;
    if (size > bytes_free(device, kind))
        return nullptr;
    if (kind == MEMORY_DEVICE)
        return machine_allocate(device->machine, size, site);
    bool pinned = kind == MEMORY_PINNED;
    uint64_t address =
        arena_take(device->channel, &device->holdings->arenas[pinned ? ARENA_PINNED : ARENA_MANAGED], size);
    return address ? machine_attach(device->machine, pinned ? ALLOCATION_PINNED : ALLOCATION_MANAGED, address,
                                    size, arena_bytes(device->channel, address), site)
                   : nullptr;
}

/* culab names a lab's arrays before the student's code runs, so a name that comes twice is not culab's. */
static bool name_argument(struct device *device, struct allocation *allocation)
{
    const char *name = (const char *)device->payload;
    if (!*name || strlen(name) > CALL_NAME_SIZE * 4 || !g_utf8_validate(name, -1, nullptr))
        return false;
    GPtrArray *arguments = device->holdings->arguments;
    for (unsigned i = 0; i < arguments->len; i++)
        if (g_str_equal(((struct allocation *)arguments->pdata[i])->name, name))
            return false;
    g_ptr_array_add(arguments, allocation);
    allocation->name = g_intern_string(name);
    allocation->element_size = device->request.memory.element_size;
    memset(allocation->bytes, (int)device->request.memory.fill_byte, allocation->size);
    return true;
}

void handle_allocate(struct device *device)
{
    const struct memory_request *wish = &device->request.memory;
    struct stream *stream = request_stream(device);
    if (!stream || wish->size == 0 || wish->kind >= MEMORY_REGISTERED)
        return;
    struct allocation *allocation = allocate(device, wish->kind, wish->size);
    if (!allocation) {
        decline_size(device, wish->kind, wish->size);
        return;
    }
    bool is_argument = name_argument(device, allocation);
    holding_add(device->holdings, (struct holding){allocation, wish->kind, wish->flags, is_argument, false});
    if (wish->in_stream_order)
        queue_lifetime(device, stream, allocation, false);
    memory_start_unset(device->holdings, allocation);
    device->reply.values[0] = allocation->address;
    device->reply.values[1] = arena_is_roomy(device->holdings->arenas, allocation->address);
}

void handle_register(struct device *device)
{
    const struct memory_request *wish = &device->request.memory;
    if (wish->size > bytes_free(device, MEMORY_REGISTERED)) {
        decline_size(device, MEMORY_REGISTERED, wish->size);
        return;
    }
    uint8_t *bytes = host_pages_map(device->channel, wish->address, wish->size);
    if (!bytes) {
        refuse(device, cudaErrorInvalidValue,
               wish->size ? "the memory is not ordinary host memory" : "the size is 0");
    } else if (memory_overlaps(device, wish->address, wish->size)) {
        host_pages_unmap(bytes, wish->size);
        decline(device, cudaErrorHostMemoryAlreadyRegistered, "some of the memory is registered already");
    } else {
        struct allocation *allocation = machine_attach(device->machine, ALLOCATION_PINNED, wish->address,
                                                       wish->size, bytes, device->request.site);
        holding_add(device->holdings,
                    (struct holding){allocation, MEMORY_REGISTERED, wish->flags, false, !wish->owns_pages});
    }
}

static void refuse_stray_release(struct device *device, uint64_t address, enum memory_kind kind)
{
    struct allocation *allocation = machine_find(device->machine, address);
    cudaError_t status = kind == MEMORY_REGISTERED && !memory_holding(device, address)
                             ? cudaErrorHostMemoryNotRegistered
                             : cudaErrorInvalidValue;
    if (!allocation || address - allocation->address > allocation->size) {
        finding_help(
            refuse(device, status, "0x%" G_GINT64_MODIFIER "x is not %s memory", address,
                   memory_kind_name(kind)),
            "pass the pointer itself, without &; memory from malloc or new goes back with free or delete");
        return;
    }
    const char *name = machine_name_of(device->machine, allocation);
    struct finding *finding;
    if (allocation->freed || allocation->freed_at)
        finding = refuse(device, status, "`%s` has been freed already", name);
    else if (address != allocation->address)
        finding =
            refuse(device, status, "the pointer is %" G_GUINT64_FORMAT " bytes into `%s`, not at its start",
                   address - allocation->address, name);
    else
        finding = refuse(device, status, "`%s` was not allocated by the host", name);
    memory_locate(device, finding, allocation);
}

static void refuse_wrong_release(struct device *device, const struct holding *holding)
{
    const char *name = machine_name_of(device->machine, holding->allocation);
    struct finding *finding;
    if (holding->is_argument) {
        finding = refuse(device, cudaSuccess, "%s frees `%s`, which belongs to the caller of `solve`",
                         device->request.call, name);
        finding_help(finding, "free only what you allocated");
    } else {
        finding =
            refuse(device, cudaErrorInvalidValue, "`%s` is %s memory", name, memory_kind_name(holding->kind));
        finding_help(finding, "release it with %s", memory_kind_releaser(holding->kind));
    }
    memory_locate(device, finding, holding->allocation);
}

void handle_release(struct device *device)
{
    const struct memory_request *wish = &device->request.memory;
    struct stream *stream = request_stream(device);
    if (!stream || wish->kind >= MEMORY_KINDS || (wish->address == 0 && wish->kind != MEMORY_REGISTERED))
        return;
    struct holding *holding = holding_at(device->holdings, wish->address);
    if (!holding) {
        refuse_stray_release(device, wish->address, wish->kind);
        return;
    }
    bool fits =
        holding->kind == wish->kind || (holding->kind == MEMORY_MANAGED && wish->kind == MEMORY_DEVICE);
    if (!fits || holding->is_argument) {
        refuse_wrong_release(device, holding);
        return;
    }
    struct allocation *allocation = holding->allocation;
    holding_remove(device->holdings, holding);
    if (wish->in_stream_order && !allocation_is_host(allocation)) {
        allocation->freed_at = device->request.site;
        queue_lifetime(device, stream, allocation, true);
        return;
    }
    schedule_await_all(device);
    errand_flush_printed(device);
    struct address_range dead = allocation_release(device, allocation, device->request.site);
    device->reply.values[0] = dead.start;
    device->reply.values[1] = dead.end - dead.start;
}

void handle_describe(struct device *device)
{
    uint64_t address = device->request.memory.address, *values = device->reply.values;
    const struct allocation *allocation = memory_holding(device, address);
    if (!allocation)
        return;
    const struct holding *holding = holding_at(device->holdings, allocation->address);
    values[0] = allocation->kind == ALLOCATION_PINNED    ? cudaMemoryTypeHost
                : allocation->kind == ALLOCATION_MANAGED ? cudaMemoryTypeManaged
                                                         : cudaMemoryTypeDevice;
    values[1] = holding ? holding->flags : 0;
    values[2] = allocation->address + allocation->size - address;
}

void handle_memory_info(struct device *device)
{
    device->reply.values[0] = bytes_free(device, MEMORY_DEVICE);
    device->reply.values[1] = device->settings.memory_bytes;
}
