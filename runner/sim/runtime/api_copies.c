/* The API that copies and sets memory. Every form becomes one box of rows. */
#include "sim/runtime/host_heap.h"
#include "sim/runtime/quarantine.h"
#include "sim/runtime/refusals.h"
#include "sim/runtime/registry.h"
#include "sim/runtime/stand_ins.h"

/* A stream, or for the calls that take none, the default one. */
struct ordering {
    enum transfer_mode mode;
    cudaStream_t stream;
};
#define BLOCKING ((struct ordering){TRANSFER_BLOCKING, nullptr})
#define ASYNC(stream) ((struct ordering){TRANSFER_ASYNC, stream})

static thread_local size_t next_room[2] = {SIZE_MAX, SIZE_MAX};

/* The program's own call: see culab_runtime_overloads.h. */
RUNTIME_API void culabNextCopyHasRoom(size_t to, size_t from)
{
    next_room[0] = to;
    next_room[1] = from;
}

static struct region rows_at(const void *pointer, size_t pitch)
{
    return (struct region){.address = (uintptr_t)pointer, .pitch = pitch};
}

static struct region box_at(struct cudaPitchedPtr pointer, struct cudaPos position)
{
    size_t slice = pointer.pitch * pointer.ysize;
    return (struct region){.address = (uintptr_t)pointer.ptr,
                           .offset = position.z * slice + position.y * pointer.pitch + position.x,
                           .pitch = pointer.pitch,
                           .slice_pitch = slice};
}

static void size_up(struct region *region, struct cudaExtent extent, size_t known_room, bool may_be_host)
{
    const void *pointer = (const void *)region->address;
    size_t span = region->offset + (extent.depth - 1) * region->slice_pitch +
                  (extent.height - 1) * region->pitch + extent.width;
    region->room = known_room != SIZE_MAX || !may_be_host ? known_room : heap_room(pointer, span);
    region->is_freed = may_be_host && quarantine_holds(pointer, &region->freed_at);
    region->is_symbol = is_variable(pointer);
    stand_in_copied(pointer);
}

/* A few bytes of the heap, a stack or the program's data go with the request, which saves an exchange. */
static bool travels_along(const struct transfer_request *box)
{
    enum { FEW_BYTES = 4096 };
    return box->direction == cudaMemcpyHostToDevice && box->height == 1 && box->depth == 1 &&
           box->from.offset == 0 && box->width <= FEW_BYTES && box->width <= box->from.room &&
           is_ordinary_address(box->from.address) && !callbacks_waiting();
}

static cudaError_t transfer(struct api_call call, enum request_kind kind, struct transfer_request box,
                            struct cudaExtent extent, struct ordering ordering)
{
    size_up(&box.to, extent, next_room[0], kind == REQUEST_COPY && box.direction != cudaMemcpyHostToDevice);
    size_up(&box.from, extent, next_room[1], kind == REQUEST_COPY && box.direction != cudaMemcpyDeviceToHost);
    culabNextCopyHasRoom(SIZE_MAX, SIZE_MAX);
    box.width = extent.width;
    box.height = extent.height;
    box.depth = extent.depth;
    box.mode = ordering.mode;
    return ask_with(call,
                    (struct request){.kind = kind, .stream = stream_handle(ordering.stream), .transfer = box},
                    (const void *)box.from.address, travels_along(&box) ? box.width : 0, nullptr);
}

static cudaError_t copy_box(struct api_call call, struct region to, struct region from,
                            struct cudaExtent extent, enum cudaMemcpyKind kind, struct ordering ordering)
{
    return transfer(call, REQUEST_COPY, (struct transfer_request){.to = to, .from = from, .direction = kind},
                    extent, ordering);
}

static cudaError_t set_box(struct api_call call, struct region to, int byte, struct cudaExtent extent,
                           struct ordering ordering)
{
    return transfer(call, REQUEST_SET, (struct transfer_request){.to = to, .byte = (uint8_t)byte}, extent,
                    ordering);
}

static struct cudaExtent plane(size_t width, size_t height)
{
    return (struct cudaExtent){width, height, 1};
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return copy_box(THIS_CALL, rows_at(to, size), rows_at(from, size), plane(size, 1), kind, BLOCKING);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return copy_box(THIS_CALL, rows_at(to, size), rows_at(from, size), plane(size, 1), kind, ASYNC(stream));
}

static cudaError_t copy_to_peer(struct api_call call, struct region to, struct region from, int other_device,
                                struct ordering ordering)
{
    cudaError_t status = check_device(call, other_device);
    return status ? status : copy_box(call, to, from, plane(to.pitch, 1), cudaMemcpyDeviceToDevice, ordering);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    return copy_to_peer(THIS_CALL, rows_at(to, size), rows_at(from, size),
                        to_device ? to_device : from_device, BLOCKING);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                cudaStream_t stream)
{
    return copy_to_peer(THIS_CALL, rows_at(to, size), rows_at(from, size),
                        to_device ? to_device : from_device, ASYNC(stream));
}

cudaError_t runtime_fill(const char *call, void *device, const void *bytes, size_t size, cudaStream_t stream)
{
    return copy_box(call_from_stack(call), rows_at(device, size), rows_at(bytes, size), plane(size, 1),
                    cudaMemcpyHostToDevice, (struct ordering){TRANSFER_AS_KERNEL, stream});
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind)
{
    return copy_box(THIS_CALL, rows_at(to, to_pitch), rows_at(from, from_pitch), plane(width, height), kind,
                    BLOCKING);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_box(THIS_CALL, rows_at(to, to_pitch), rows_at(from, from_pitch), plane(width, height), kind,
                    ASYNC(stream));
}

static cudaError_t copy_3d(struct api_call call, const struct cudaMemcpy3DParms *copy,
                           struct ordering ordering)
{
    if (!copy)
        return refuse_null(call);
    if (copy->srcArray || copy->dstArray)
        return refuse(call, cudaErrorInvalidValue, "srcArray or dstArray is neither null nor an array",
                      "start from zeros: cudaMemcpy3DParms copy = {};");
    return copy_box(call, box_at(copy->dstPtr, copy->dstPos), box_at(copy->srcPtr, copy->srcPos),
                    copy->extent, copy->kind, ordering);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return copy_3d(THIS_CALL, copy, BLOCKING);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    return copy_3d(THIS_CALL, copy, ASYNC(stream));
}

cudaError_t cudaMemset(void *pointer, int byte, size_t size)
{
    return set_box(THIS_CALL, rows_at(pointer, size), byte, plane(size, 1), BLOCKING);
}

cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size, cudaStream_t stream)
{
    return set_box(THIS_CALL, rows_at(pointer, size), byte, plane(size, 1), ASYNC(stream));
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width, size_t height)
{
    return set_box(THIS_CALL, rows_at(pointer, pitch), byte, plane(width, height), BLOCKING);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream)
{
    return set_box(THIS_CALL, rows_at(pointer, pitch), byte, plane(width, height), ASYNC(stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pointer, int byte, struct cudaExtent extent)
{
    return set_box(THIS_CALL, box_at(pointer, (struct cudaPos){}), byte, extent, BLOCKING);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr pointer, int byte, struct cudaExtent extent,
                              cudaStream_t stream)
{
    return set_box(THIS_CALL, box_at(pointer, (struct cudaPos){}), byte, extent, ASYNC(stream));
}

/* ---- Symbols ---- */

struct symbol_copy {
    const void *symbol, *other;
    size_t size, offset;
    enum cudaMemcpyKind kind;
    bool to_symbol;
};

static cudaError_t check_symbol_copy(struct api_call call, struct symbol_copy copy, struct symbol **variable)
{
    enum cudaMemcpyKind usual = copy.to_symbol ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    cudaError_t status = find_variable(call, copy.symbol, variable);
    if (!status && copy.kind != usual && copy.kind != cudaMemcpyDeviceToDevice &&
        copy.kind != cudaMemcpyDefault)
        return refuse(call, cudaErrorInvalidMemcpyDirection, "its direction puts the symbol on the host",
                      "leave the direction out");
    return status;
}

static cudaError_t copy_symbol(struct api_call call, struct symbol_copy copy, struct ordering ordering)
{
    struct symbol *variable = nullptr;
    cudaError_t status = copy.size ? check_symbol_copy(call, copy, &variable) : cudaSuccess;
    if (status || !variable) {
        culabNextCopyHasRoom(SIZE_MAX, SIZE_MAX);
        return status;
    }
    struct region symbol = {.address = variable->handle, .offset = copy.offset, .pitch = copy.size};
    struct region other = rows_at(copy.other, copy.size);
    return copy_box(call, copy.to_symbol ? symbol : other, copy.to_symbol ? other : symbol,
                    plane(copy.size, 1), copy.kind, ordering);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    return copy_symbol(THIS_CALL, (struct symbol_copy){symbol, from, size, offset, kind, true}, BLOCKING);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_symbol(THIS_CALL, (struct symbol_copy){symbol, from, size, offset, kind, true},
                       ASYNC(stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    return copy_symbol(THIS_CALL, (struct symbol_copy){symbol, to, size, offset, kind, false}, BLOCKING);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_symbol(THIS_CALL, (struct symbol_copy){symbol, to, size, offset, kind, false}, ASYNC(stream));
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    if (!pointer)
        return refuse_null(THIS_CALL);
    struct symbol *variable;
    cudaError_t status = find_variable(THIS_CALL, symbol, &variable);
    if (status == cudaSuccess)
        *pointer = (void *)variable->handle;
    return status;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    if (!size)
        return refuse_null(THIS_CALL);
    struct symbol *variable;
    cudaError_t status = find_variable(THIS_CALL, symbol, &variable);
    if (status == cudaSuccess)
        *size = variable->size;
    return status;
}
