#include "sim/device/host_pages.h"

#include "sim/exec/machine.h"

#include <sys/mman.h>
#include <unistd.h>

/* The first allocations get pages of their own, so that guards are exact and a use after free faults. A
 * program that makes very many gets them packed, because a process can have only so many mappings. */
enum { ROOMY_COUNT = 1024 };

struct arena arena_new(unsigned which)
{
    return (struct arena){.start = ARENA_BASE + which * ARENA_SPAN};
}

uint64_t arena_take(const struct channel *channel, struct arena *arena, uint64_t size)
{
    uint64_t alignment = arena->count <= ROOMY_COUNT ? page_size() : ARENA_GAP;
    /* The gap keeps an overrun out of the neighbours. */
    uint64_t offset = (arena->used + 2 * alignment - 1) / alignment * alignment;
    if (size > channel->arena_size || offset + size + page_size() > channel->arena_size)
        return 0;
    arena->used = offset + size;
    if (arena->count++ < ROOMY_COUNT)
        arena->roomy_used = arena->used;
    return arena->start + offset;
}

struct address_range arena_give_back(const struct channel *channel, uint64_t address, uint64_t size,
                                     struct address_range unused)
{
    uint64_t start = MAX(page_floor(address), page_ceiling(unused.start)),
             end = MIN(page_ceiling(address + size + ARENA_GAP), page_floor(unused.end));
    if (start < end)
        madvise(arena_bytes(channel, start), end - start, MADV_REMOVE);
    return (struct address_range){.start = start, .end = end};
}

bool arena_is_roomy(const struct arena arenas[ARENAS], uint64_t address)
{
    return in_arenas(address) && address % ARENA_SPAN < arenas[arena_of(address)].roomy_used;
}

struct address_range arena_roomy_pages(const struct arena *arena)
{
    return (struct address_range){.start = arena->start,
                                  .end = arena->start + page_ceiling(arena->roomy_used)};
}

bool arena_next_touched(const struct channel *channel, uint64_t start, uint64_t end,
                        struct address_range *bytes)
{
    off_t data = start < end ? lseek(channel->memory, (off_t)start, SEEK_DATA) : -1;
    if (data < 0 || (uint64_t)data >= end)
        return false;
    uint64_t hole = (uint64_t)lseek(channel->memory, data, SEEK_HOLE);
    /* The worker can empty a page between the two looks. */
    *bytes = (struct address_range){.start = (uint64_t)data, .end = CLAMP(hole, (uint64_t)data + 1, end)};
    return true;
}

uint8_t *arena_bytes(const struct channel *channel, uint64_t address)
{
    return channel->arenas[arena_of(address)] + address % ARENA_SPAN;
}

uint8_t *host_pages_map(const struct channel *channel, uint64_t address, uint64_t size)
{
    uint64_t start = page_floor(address), file_size = SHARED_FILE_SIZE;
    bool is_below = address < DEVICE_ADDRESS_BASE && size <= DEVICE_ADDRESS_BASE - address &&
                    start >= sizeof(struct mailbox);
    bool is_above =
        address >= ARENA_BASE + ARENAS * ARENA_SPAN && address < file_size && size <= file_size - address;
    if (size == 0 || (!is_below && !is_above))
        return nullptr;
    uint8_t *pages = mmap(nullptr, address + size - start, PROT_READ | PROT_WRITE, MAP_SHARED,
                          channel->memory, (off_t)start);
    return pages == MAP_FAILED ? nullptr : pages + (address - start);
}

void host_pages_unmap(uint8_t *bytes, uint64_t size)
{
    uint64_t start = page_floor((uintptr_t)bytes);
    munmap((void *)start, (uintptr_t)bytes + size - start);
}
