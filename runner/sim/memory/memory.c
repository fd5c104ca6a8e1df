#include "sim/memory/memory.h"

#include <string.h>

constexpr uint64_t HEAP_ADDRESS_BASE = DEVICE_ADDRESS_BASE + DEVICE_ADDRESS_SPAN / 8 * 7;

/* The wide gap is no power of two, so that an index that wraps round does not land in a neighbour. */
enum { WIDE_GAP = 1021 << 20, WIDE_GAPS = 4096, NARROW_GAP = 1 << 20, HEAP_GAP = 4096, ALIGNMENT = 512 };

static int compare_addresses(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void allocation_free(void *allocation)
{
    allocation_clear(allocation);
    g_free(allocation);
}

void memory_init(struct memory *memory)
{
    *memory = (struct memory){
        .by_address = g_tree_new(compare_addresses),
        .all = g_ptr_array_new_with_free_func(allocation_free),
        .next_device = DEVICE_ADDRESS_BASE + WIDE_GAP,
        .next_heap = HEAP_ADDRESS_BASE,
    };
}

void memory_clear(struct memory *memory)
{
    g_tree_unref(memory->by_address);
    g_ptr_array_unref(memory->all);
}

static struct allocation *at_or_before(const struct memory *memory, uint64_t address,
                                       struct allocation **after)
{
    GTreeNode *next = g_tree_upper_bound(memory->by_address, &address);
    GTreeNode *node = next ? g_tree_node_previous(next) : g_tree_node_last(memory->by_address);
    *after = next ? g_tree_node_value(next) : nullptr;
    return node ? g_tree_node_value(node) : nullptr;
}

/* The host does reuse addresses, so a new allocation replaces the old ones that it overlaps. */
static void place(struct memory *memory, struct allocation *allocation)
{
    uint64_t last = allocation->address + MAX(allocation->size, 1) - 1;
    for (struct allocation *old, *after; (old = at_or_before(memory, last, &after));) {
        if (old->address + MAX(old->size, 1) <= allocation->address)
            break;
        g_tree_remove(memory->by_address, &old->address);
    }
    g_tree_replace(memory->by_address, &allocation->address, allocation);
}

static struct allocation *keep(struct memory *memory, const struct allocation *made)
{
    struct allocation *allocation = g_memdup2(made, sizeof *made);
    g_ptr_array_add(memory->all, allocation);
    place(memory, allocation);
    return allocation;
}

struct allocation *memory_allocate(struct memory *memory, enum allocation_kind kind, uint64_t size)
{
    bool heap = kind == ALLOCATION_HEAP;
    uint64_t *next = heap ? &memory->next_heap : &memory->next_device;
    uint64_t end = heap ? DEVICE_ADDRESS_BASE + DEVICE_ADDRESS_SPAN : HEAP_ADDRESS_BASE;
    struct allocation made = {.kind = kind, .address = *next, .size = size};
    if (*next >= end || size > end - *next || !allocation_back(&made))
        return nullptr;
    uint64_t gap = heap ? HEAP_GAP : memory->all->len < WIDE_GAPS ? WIDE_GAP : NARROW_GAP;
    *next += (size + gap + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    memory->heap_bytes += heap ? size : 0;
    return keep(memory, &made);
}

struct allocation *memory_attach(struct memory *memory, enum allocation_kind kind, uint64_t address,
                                 uint64_t size, uint8_t *bytes)
{
    return keep(memory, &(struct allocation){.kind = kind, .address = address, .size = size, .bytes = bytes});
}

void memory_move_to_host(struct memory *memory, struct allocation *allocation, uint64_t address,
                         uint8_t *bytes)
{
    memmove(bytes, allocation->bytes, allocation->size);
    g_tree_remove(memory->by_address, &allocation->address);
    allocation_clear(allocation);
    allocation->kind = ALLOCATION_MANAGED;
    allocation->address = address;
    allocation->bytes = bytes;
    place(memory, allocation);
}

void memory_release(struct memory *memory, struct allocation *allocation)
{
    memory->heap_bytes -= allocation->kind == ALLOCATION_HEAP ? allocation->size : 0;
    allocation_clear(allocation);
    allocation->freed = true;
}

uint64_t allocation_distance(const struct allocation *allocation, uint64_t address)
{
    if (address < allocation->address)
        return allocation->address - address;
    uint64_t offset = address - allocation->address;
    return offset < allocation->size ? 0 : offset - allocation->size + 1;
}

struct allocation *memory_nearest(const struct memory *memory, uint64_t address, uint64_t *distance)
{
    struct allocation *after, *before = at_or_before(memory, address, &after);
    uint64_t past = before ? allocation_distance(before, address) : UINT64_MAX;
    uint64_t ahead = after ? allocation_distance(after, address) : UINT64_MAX;
    *distance = MIN(past, ahead);
    return past <= ahead ? before : after;
}

struct allocation *memory_find(const struct memory *memory, uint64_t address)
{
    uint64_t distance;
    struct allocation *nearest = memory_nearest(memory, address, &distance);
    bool on_device = address - DEVICE_ADDRESS_BASE < DEVICE_ADDRESS_SPAN;
    return nearest && (distance == 0 || (on_device && !allocation_is_host(nearest))) ? nearest : nullptr;
}
