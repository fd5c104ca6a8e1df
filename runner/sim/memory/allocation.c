#include "sim/memory/allocation.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, MOST_IN_HUGE_PAGES = 256 << 20 };

void *zeroed_new(uint64_t size)
{
    uint8_t *bytes = calloc(1, MAX(size, 1));
    /* Page faults are most of a first launch's cost. A very large array is often used sparsely. */
    if (bytes && size >= HUGE_PAGE && size <= MOST_IN_HUGE_PAGES) {
        size_t skipped = -(uintptr_t)bytes % HUGE_PAGE;
        madvise(bytes + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
    return bytes;
}

bool allocation_back(struct allocation *allocation)
{
    allocation->bytes = zeroed_new(allocation->size);
    allocation->shadow.state = zeroed_new(allocation->size);
    if (allocation->bytes && allocation->shadow.state)
        return true;
    allocation_clear(allocation);
    return false;
}

void allocation_forget_history(struct allocation *allocation)
{
    for (int history = 0; history < HISTORIES; history++)
        history_clear(&allocation->shadow.history[history]);
}

void allocation_clear(struct allocation *allocation)
{
    allocation_forget_history(allocation);
    free(allocation->shadow.state);
    free((void *)allocation->shadow.owners);
    free(allocation->shadow.saved_bytes);
    free(allocation->shadow.saved_state);
    memset(&allocation->shadow, 0, sizeof allocation->shadow);
    if (!allocation_is_host(allocation))
        free(allocation->bytes);
    allocation->bytes = nullptr;
}

uint8_t *allocation_state_to_unset(struct allocation *allocation, uint64_t offset)
{
    struct shadow *shadow = &allocation->shadow;
    if (!shadow->state) {
        shadow->state = memset(g_malloc(allocation->size), BYTE_SET, allocation->size);
        shadow->set_prefix = allocation->size;
    }
    shadow->set_prefix = MIN(shadow->set_prefix, offset);
    return shadow->state;
}

void allocation_mark_set(struct allocation *allocation, uint64_t offset, uint64_t size)
{
    struct shadow *shadow = &allocation->shadow;
    if (!shadow->state)
        return;
    if (offset <= shadow->set_prefix)
        shadow->set_prefix = MAX(shadow->set_prefix, offset + size);
    if (shadow->set_prefix < allocation->size)
        memset(shadow->state + offset, BYTE_SET, size);
    allocation_settle(allocation);
}

void allocation_extend_set_prefix(struct allocation *allocation)
{
    const uint8_t *state = allocation->shadow.state;
    uint64_t prefix = allocation->shadow.set_prefix;
    for (uint64_t words[4]; prefix + sizeof words <= allocation->size; prefix += sizeof words) {
        memcpy(words, state + prefix, sizeof words);
        if ((words[0] & words[1] & words[2] & words[3]) != UINT64_MAX)
            break;
    }
    while (prefix < allocation->size && state[prefix] == BYTE_SET)
        prefix++;
    allocation->shadow.set_prefix = prefix;
}

void allocation_settle(struct allocation *allocation)
{
    if (!allocation->shadow.state)
        return;
    allocation_extend_set_prefix(allocation);
    if (allocation->shadow.set_prefix < allocation->size)
        return;
    g_clear_pointer(&allocation->shadow.state, free);
    g_clear_pointer(&allocation->shadow.saved_state, free);
}
