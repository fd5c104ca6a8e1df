#include "sim/runtime/quarantine.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCKS_KEPT = 32,
    LARGEST_KEPT = 128 << 10, /* the C library unmaps larger ones, so that a use faults */
    SPOILT_BYTES = 16,        /* as many as the C library would overwrite */
};

static void *_Atomic blocks[BLOCKS_KEPT];
static struct {
    size_t size;
    uint64_t freed_at;
} notes[BLOCKS_KEPT];
static atomic_uint next;

void quarantine_free(void *block, uint64_t site)
{
    size_t size = malloc_usable_size(block);
    if (size > LARGEST_KEPT) {
        free(block);
        return;
    }
    unsigned slot = next++ % BLOCKS_KEPT;
    memset(block, 0xdd, SPOILT_BYTES);
    /* No other thread may see the old block with the new size. */
    free(atomic_exchange(&blocks[slot], nullptr));
    notes[slot].size = size;
    notes[slot].freed_at = site;
    atomic_store_explicit(&blocks[slot], block, memory_order_release);
}

bool quarantine_has_block(const void *block)
{
    for (unsigned i = 0; block && i < BLOCKS_KEPT; i++)
        if (blocks[i] == block)
            return true;
    return false;
}

bool quarantine_holds(const void *byte, uint64_t *freed_at)
{
    for (unsigned i = 0; i < BLOCKS_KEPT; i++) {
        void *block = blocks[i];
        if (block && (uintptr_t)byte - (uintptr_t)block < notes[i].size && blocks[i] == block) {
            *freed_at = notes[i].freed_at;
            return true;
        }
    }
    return false;
}
