#include "sim/device/copies.h"

#include "sim/device/host_pages.h"
#include "sim/device/memory.h"
#include "sim/device/refusals.h"
#include "sim/device/streams.h"
#include "sim/device/watch.h"

#include <stdckdint.h>

/* An H100 finished pageable copies up to this size before a kernel in another stream could start. */
enum { BRIEF_COPY_BYTES = 64 << 10 };

/* A side of the request in hand. */
struct role {
    const char *name, *verb;
    const struct region *region;
    struct transfer_side *side;
    bool said_device; /* by the copy's direction */
    bool said_host;
};

static const char *direction_name(bool from_device, bool to_device)
{
    static const char *const names[2][2] = {{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice"},
                                            {"cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"}};
    return names[from_device][to_device];
}

static bool is_on_card(const struct transfer_side *side)
{
    return side->allocation && !allocation_is_host(side->allocation);
}

static bool is_pinned_or_pageable(const struct transfer_side *side)
{
    return !side->allocation || side->allocation->kind == ALLOCATION_PINNED;
}

uint64_t transfer_span(const struct transfer *transfer, const struct transfer_side *side)
{
    uint64_t slices, rows, span;
    if (ckd_mul(&slices, transfer->depth - 1, side->slice_pitch) ||
        ckd_mul(&rows, transfer->height - 1, side->pitch) || ckd_add(&span, slices, rows) ||
        ckd_add(&span, span, transfer->width))
        return UINT64_MAX;
    return span;
}

static bool check_pitch(struct device *device, const struct transfer *transfer, struct role role)
{
    const struct transfer_side *side = role.side;
    bool has_rows = transfer->height > 1 && transfer->depth == 1 && !side->slice_pitch;
    if (side->pitch < transfer->width) {
        finding_help(
            refuse(device,
                   has_rows && !transfer->is_memset ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
                   "rows of %" G_GUINT64_FORMAT " bytes do not fit the %s's pitch of %" G_GUINT64_FORMAT,
                   transfer->width, role.name, side->pitch),
            "both count bytes: a packed array's pitch is its row length times sizeof an element");
        return false;
    }
    if (transfer->depth > 1 && side->slice_pitch / side->pitch < transfer->height) {
        refuse(device, cudaErrorInvalidPitchValue, "%" G_GUINT64_FORMAT " rows do not fit a slice of the %s",
               transfer->height, role.name);
        return false;
    }
    return true;
}

/* A card does not refuse a library's bad array: the library's kernel runs into it. */
static struct finding *refuse_as(enum finding_kind kind, const struct transfer *transfer,
                                 struct finding *finding)
{
    if (transfer->as_kernel)
        finding->kind = kind;
    return finding;
}

static bool check_allocation(struct device *device, const struct transfer *transfer, struct role role)
{
    struct allocation *allocation = role.side->allocation;
    uint64_t start = role.side->start, span = transfer_span(transfer, role.side);
    if (allocation->kind == ALLOCATION_HEAP) {
        finding_help(
            refuse(device, cudaErrorInvalidValue, "its %s comes from a kernel's malloc or new", role.name),
            "only kernels can use that memory: let one copy it to an array from cudaMalloc");
        return false;
    }
    if (!allocation->freed && start <= allocation->size && span <= allocation->size - start)
        return true;
    const char *name = machine_name_of(device->machine, allocation);
    struct finding *finding;
    if (allocation->freed) {
        finding = refuse(device, cudaErrorInvalidValue, "its %s, `%s`, has been freed", role.name, name);
        finding_help(finding, "free it after its last use");
    } else {
        finding = refuse(device, cudaErrorInvalidValue,
                         "it %s %" G_GUINT64_FORMAT " bytes, but `%s` has %" G_GUINT64_FORMAT, role.verb,
                         span, name, allocation->size);
        if (start != 0)
            finding_note(finding, "it starts at byte %" G_GINT64_FORMAT " of `%s`", (int64_t)start, name);
        finding_help(finding, start ? "sizes count bytes, but adding to a typed pointer counts elements"
                                    : "give the allocation and the copy the same size in bytes: elements "
                                      "times sizeof an element");
    }
    memory_locate(
        device,
        refuse_as(allocation->freed ? FINDING_USE_AFTER_FREE : FINDING_OUT_OF_BOUNDS, transfer, finding),
        allocation);
    return false;
}

static bool check_pageable(struct device *device, const struct transfer *transfer, struct role role)
{
    uint64_t address = role.region->address;
    if (address < page_size()) {
        finding_help(refuse(device, cudaErrorInvalidValue, "its %s is a null pointer", role.name),
                     "allocate it first, and check that the allocation succeeded");
        return false;
    }
    if (address - DEVICE_ADDRESS_BASE < DEVICE_ADDRESS_SPAN ||
        transfer_span(transfer, role.side) > (uint64_t)SHARED_FILE_SIZE) {
        refuse(device, cudaErrorInvalidValue,
               "its %s, at 0x%" G_GINT64_MODIFIER "x, lies in no allocation of that size", role.name,
               address);
        return false;
    }
    return true;
}

static bool resolve(struct device *device, const struct transfer *transfer, struct role role)
{
    const struct region *region = role.region;
    struct allocation *allocation = machine_find(device->machine, region->address);
    /* What lies beside registered memory, or where some once lay, is ordinary host memory. */
    if (allocation && allocation_is_host(allocation) && !in_arenas(allocation->address))
        allocation = memory_holding(device, region->address);
    *role.side = (struct transfer_side){
        allocation, region->address - (allocation ? allocation->address : 0) + region->offset, region->pitch,
        region->slice_pitch};
    return check_pitch(device, transfer, role) &&
           (allocation ? check_allocation(device, transfer, role) : check_pageable(device, transfer, role));
}

static void advise_on_direction(struct finding *finding, const struct transfer *transfer, struct role role)
{
    if (role.region->is_symbol)
        finding_help(finding, "the host cannot take a __device__ variable's address: use cudaMemcpyToSymbol, "
                              "cudaMemcpyFromSymbol or cudaGetSymbolAddress");
    else if (is_on_card(&transfer->to) || is_on_card(&transfer->from))
        finding_help(finding, "the destination comes first, and these two pointers need %s",
                     direction_name(is_on_card(&transfer->from), is_on_card(&transfer->to)));
    else
        finding_help(
            finding,
            "pass the pointer that cudaMalloc gave, itself: not its address, and not the host's array");
}

static bool check_is_known(struct device *device, const struct transfer *transfer, struct role role)
{
    if (role.side->allocation || !role.said_device)
        return true;
    struct finding *finding =
        refuse(device, cudaErrorInvalidValue, "its %s is host memory, where device memory is due", role.name);
    advise_on_direction(refuse_as(FINDING_HOST_POINTER_ON_DEVICE, transfer, finding), transfer, role);
    return false;
}

/* Cards tell from the pointers where memory is, and copy anyway, but CUDA leaves the result undefined. */
static bool check_is_host(struct device *device, const struct transfer *transfer, struct role role)
{
    if (!role.said_host || !is_on_card(role.side))
        return true;
    advise_on_direction(
        refuse(device, cudaSuccess, "%s is told that its %s is host memory, but `%s` is on the device",
               device->request.call, role.name, machine_name_of(device->machine, role.side->allocation)),
        transfer, role);
    return false;
}

/* A card cannot see this mistake or the next, and does not refuse the call. */
static void check_host_alive(struct device *device, struct role role)
{
    if (!role.region->is_freed)
        return;
    struct finding *finding =
        finding_new(FINDING_USE_AFTER_FREE, SEVERITY_ERROR, "%s %s a host buffer after it is freed",
                    device->request.call, role.verb);
    finding_locate(finding, device_place(device, device->request.site), "its %s is gone", role.name);
    finding_locate(finding, device_place(device, role.region->freed_at), "freed here");
    finding_help(finding, "free it after its last use; a std::vector frees its data when it ends or grows");
    findings_add(device->report.findings, finding);
}

static bool check_host_room(struct device *device, const struct transfer *transfer, struct role role)
{
    uint64_t room = role.region->room, span = transfer_span(transfer, role.side) + role.region->offset;
    if (role.side->allocation || span <= room || device->request.is_glue)
        return true;
    struct finding *finding =
        finding_new(FINDING_OUT_OF_BOUNDS, SEVERITY_ERROR,
                    "%s %s %" G_GUINT64_FORMAT " bytes of a host buffer that has %" G_GUINT64_FORMAT,
                    device->request.call, role.verb, span, room);
    finding_locate(finding, device_place(device, device->request.site), "its %s is too small", role.name);
    finding_help(
        finding,
        room == sizeof(void *) ? "that is the size of a pointer: pass the pointer itself, without &"
        : transfer->height > 1
            ? "a host array's pitch is its own row length in bytes, not the device's pitch"
            : "give the buffer and the copy the same size in bytes: elements times sizeof an element");
    findings_add(device->report.findings, finding);
    return false;
}

static void check_apart(struct device *device, const struct transfer *transfer)
{
    const struct transfer_side *to = &transfer->to, *from = &transfer->from;
    uint64_t distance = MAX(to->start, from->start) - MIN(to->start, from->start);
    if (to->allocation && to->allocation == from->allocation && distance > 0 && distance < transfer->width)
        finding_help(refuse(device, cudaSuccess, "%s copies between overlapping parts of `%s`",
                            device->request.call, machine_name_of(device->machine, to->allocation)),
                     "a card copies in no fixed order: go through a second array");
}

static void watch_side(struct device *device, const struct transfer *transfer,
                       const struct transfer_side *side, enum access_kind kind)
{
    if (side->allocation)
        watch_range(device, transfer->work.actor.step, side->allocation, side->start,
                    side->start + transfer_span(transfer, side), kind);
}

enum waiting { RETURNS_AT_ONCE, RETURNS_WHEN_STAGED, RETURNS_WHEN_DONE };

/* The runtime's documented rules, which tests/runtime/streams.cu compares with a card. */
static enum waiting waiting_of(const struct transfer *transfer, bool blocking)
{
    const struct transfer_side *to = &transfer->to, *from = &transfer->from;
    if (transfer->is_glue)
        return RETURNS_WHEN_DONE;
    if (transfer->is_memset)
        return blocking && !is_on_card(to) ? RETURNS_WHEN_DONE : RETURNS_AT_ONCE;
    if (!to->allocation || (is_pinned_or_pageable(to) && is_pinned_or_pageable(from) && !transfer->as_kernel))
        return RETURNS_WHEN_DONE;
    if (!from->allocation)
        return blocking && !is_on_card(to) ? RETURNS_WHEN_DONE : RETURNS_WHEN_STAGED;
    return blocking && !(is_on_card(to) && is_on_card(from)) ? RETURNS_WHEN_DONE : RETURNS_AT_ONCE;
}

static void start_transfer(struct device *device, struct stream *stream, struct transfer transfer)
{
    bool blocking = device->request.transfer.mode == TRANSFER_BLOCKING;
    enum waiting waiting = waiting_of(&transfer, blocking);
    struct actor *actor = &transfer.work.actor;
    actor->name = g_intern_string(device->request.call);
    actor->is_staged = blocking && waiting == RETURNS_WHEN_STAGED;
    actor->is_brief = actor->is_staged && transfer_span(&transfer, &transfer.from) <= BRIEF_COPY_BYTES;
    if (actor->is_staged)
        schedule_await(device, schedule_horizon(device->schedule, stream));

    struct transfer *queued = g_memdup2(&transfer, sizeof transfer);
    schedule_add(device, stream, &queued->work);
    if (waiting == RETURNS_WHEN_DONE) {
        schedule_await(device, stream->clock);
    } else {
        watch_side(device, queued, &queued->to, ACCESS_WRITE);
        watch_side(device, queued, &queued->from, ACCESS_READ);
    }
    if (waiting == RETURNS_WHEN_STAGED)
        schedule_run_early(device, stream->clock);
    if (blocking && waiting != RETURNS_AT_ONCE)
        errand_flush_printed(device);
}

/* Returns false when there is nothing to move. */
static bool read_transfer(const struct request *request, struct transfer *transfer)
{
    const struct transfer_request *box = &request->transfer;
    *transfer = (struct transfer){
        .work.run = transfer_run,
        .width = box->width,
        .height = box->height,
        .depth = box->depth,
        .is_memset = request->kind == REQUEST_SET,
        .as_kernel = box->mode == TRANSFER_AS_KERNEL,
        .is_glue = request->is_glue,
        .byte = (uint8_t)box->byte,
    };
    return box->width && box->height && box->depth;
}

void handle_set(struct device *device)
{
    struct transfer transfer;
    struct role to = {"destination", "writes", &device->request.transfer.to, &transfer.to, true, false};
    struct stream *stream = request_stream(device);
    if (stream && read_transfer(&device->request, &transfer) && resolve(device, &transfer, to) &&
        check_is_known(device, &transfer, to))
        start_transfer(device, stream, transfer);
}

void handle_copy(struct device *device)
{
    const struct transfer_request *box = &device->request.transfer;
    struct transfer transfer;
    struct stream *stream = request_stream(device);
    if (stream && box->direction > cudaMemcpyDefault) {
        refuse(device, cudaErrorInvalidMemcpyDirection, "%u is not a direction", box->direction);
        return;
    }
    bool said = box->direction != cudaMemcpyDefault;
    bool to_device = box->direction & cudaMemcpyHostToDevice,
         from_device = box->direction & cudaMemcpyDeviceToHost;
    struct role to = {"destination", "writes", &box->to, &transfer.to, to_device, said && !to_device};
    struct role from = {"source", "reads", &box->from, &transfer.from, from_device, said && !from_device};
    if (!stream || !read_transfer(&device->request, &transfer) || !resolve(device, &transfer, to) ||
        !resolve(device, &transfer, from) || !check_is_known(device, &transfer, to) ||
        !check_is_known(device, &transfer, from))
        return;
    if (check_is_host(device, &transfer, to))
        check_is_host(device, &transfer, from);
    check_apart(device, &transfer);
    check_host_alive(device, to);
    check_host_alive(device, from);
    check_host_room(device, &transfer, from);
    /* Overwriting the host's other data would only add a second, puzzling failure. */
    if (!check_host_room(device, &transfer, to)) {
        transfer.width = box->to.offset ? 0 : MIN(transfer.width, box->to.room);
        transfer.height = transfer.depth = 1;
    }
    watch_upload(device, device->payload, device->request.payload_size);
    if (transfer.width > 0)
        start_transfer(device, stream, transfer);
}
