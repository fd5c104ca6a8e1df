/* The program is linked with --wrap for malloc, operator new and their kin. The table forgets blocks that
 * collide, smaller ones first, which keeps it quick and can only cause a miss. */
#include "sim/runtime/host_heap.h"

#include "sim/runtime/call.h"
#include "sim/runtime/quarantine.h"

#include <malloc.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOT_BITS = 9 };

static struct block {
    _Atomic uintptr_t start;
    size_t size, usable;
} blocks[1 << SLOT_BITS];

constexpr uintptr_t CLAIMED = UINTPTR_MAX;

static struct block *slot_of(uintptr_t start)
{
    return &blocks[start * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS)];
}

static void *remember(void *pointer, size_t size)
{
    struct block *block = slot_of((uintptr_t)pointer);
    uintptr_t old = block->start;
    bool keeps_old = old == CLAIMED || (old && old != (uintptr_t)pointer && block->size > size);
    if (pointer && !keeps_old && atomic_compare_exchange_strong(&block->start, &old, CLAIMED)) {
        block->size = size;
        block->usable = malloc_usable_size(pointer);
        atomic_store_explicit(&block->start, (uintptr_t)pointer, memory_order_release);
    }
    return pointer;
}

/* For a block that is about to be freed. Returns whether it was known. */
static bool forget(const void *pointer)
{
    struct block *block = slot_of((uintptr_t)pointer);
    if (pointer && block->start == (uintptr_t)pointer) {
        atomic_store_explicit(&block->start, 0, memory_order_release);
        return true;
    }
    if (quarantine_has_block(pointer)) {
        if (connection())
            connection()->mailbox->fault.is_second_free = true;
        abort();
    }
    return false;
}

static bool holds(const struct block *block, uintptr_t address)
{
    uintptr_t start = block->start;
    return start && address >= start && address - start < block->size;
}

size_t heap_room(const void *pointer, size_t size)
{
    uintptr_t address = (uintptr_t)pointer;
    const struct block *own = slot_of(address), *overrun = nullptr;
    if (holds(own, address) && size <= own->start + own->size - address)
        return SIZE_MAX;
    for (const struct block *block = blocks; block < blocks + (1 << SLOT_BITS); block++) {
        if (!holds(block, address))
            continue;
        if (size <= block->start + block->size - address)
            return SIZE_MAX;
        overrun = block;
    }
    /* A library may have freed the block behind our back, and reused its place. */
    if (!overrun || malloc_usable_size((void *)overrun->start) != overrun->usable)
        return SIZE_MAX;
    return overrun->start + overrun->size - address;
}

bool heap_owns_pages(const void *pointer)
{
    for (const struct block *block = blocks; block < blocks + (1 << SLOT_BITS); block++)
        if (holds(block, (uintptr_t)pointer))
            return block->start == page_floor(block->start) && block->usable >= page_ceiling(block->size);
    return false;
}

/* Pages that also hold the C library's data cannot be guarded. So in a program that calls cudaHostRegister,
 * large blocks and the first small ones get pages to themselves. Returns null for the others. */
static void *allocate_pages(size_t size)
{
    enum { LARGE = 64 << 10, SMALL_BLOCKS = 4096 };
    static atomic_int wanted = -1, small_blocks;
    if (wanted < 0)
        wanted = program_symbol("culab_registers_memory") != nullptr;
    if (!wanted || size > PTRDIFF_MAX || (size < LARGE && small_blocks >= SMALL_BLOCKS))
        return nullptr;
    small_blocks += size < LARGE;
    return aligned_alloc(page_size(), page_ceiling(size));
}

RUNTIME_API void *__wrap_malloc(size_t size)
{
    void *pages = allocate_pages(size);
    return remember(pages ? pages : malloc(size), size);
}

RUNTIME_API void *__wrap_calloc(size_t count, size_t size)
{
    size_t total;
    void *pages = ckd_mul(&total, count, size) ? nullptr : allocate_pages(total);
    return remember(pages ? memset(pages, 0, total) : calloc(count, size), total);
}

RUNTIME_API void *__wrap_realloc(void *pointer, size_t size)
{
    forget(pointer);
    return remember(realloc(pointer, size), size);
}

/* The C library may grow the line's buffer. */
RUNTIME_API ssize_t __wrap_getdelim(char **line, size_t *room, int delimiter, FILE *file)
{
    forget(*line);
    return getdelim(line, room, delimiter, file);
}

RUNTIME_API ssize_t __wrap_getline(char **line, size_t *room, FILE *file)
{
    return __wrap_getdelim(line, room, '\n', file);
}

static bool refuse_cuda_memory(const void *pointer, const char *releaser)
{
    uint64_t arena = arena_of((uintptr_t)pointer);
    if (arena >= ARENAS)
        return false;
    char message[64];
    snprintf(message, sizeof message, "%s is given %s memory", releaser,
             arena == ARENA_PINNED ? "pinned" : "managed");
    runtime_report_error(message,
                         arena == ARENA_PINNED ? "release it with cudaFreeHost" : "release it with cudaFree");
    return true;
}

RUNTIME_API void __wrap_free(void *pointer)
{
    if (forget(pointer))
        quarantine_free(pointer, THIS_CALL.site);
    else if (!refuse_cuda_memory(pointer, "free"))
        free(pointer);
}

/* operator new and operator delete, which the C++ library also builds on malloc and free. */
typedef void *new_function(size_t size);
typedef void delete_function(void *pointer);

RUNTIME_API void *__wrap__Znwm(size_t size)
{
    static new_function *_Atomic real;
    if (!real)
        real = (new_function *)program_symbol("_Znwm");
    void *pages = allocate_pages(size);
    return remember(pages ? pages : real(size), size);
}

RUNTIME_API void __wrap__ZdlPv(void *pointer)
{
    static delete_function *_Atomic real;
    if (!real)
        real = (delete_function *)program_symbol("_ZdlPv");
    /* The program may have an operator delete of its own. */
    if (forget(pointer) && !site_of_code((uintptr_t)real))
        quarantine_free(pointer, THIS_CALL.site);
    else if (!refuse_cuda_memory(pointer, "delete"))
        real(pointer);
}

RUNTIME_API void *__wrap__Znam(size_t size) __attribute__((alias("__wrap__Znwm")));
RUNTIME_API void __wrap__ZdaPv(void *pointer) __attribute__((alias("__wrap__ZdlPv")));
RUNTIME_API void __wrap__ZdlPvm(void *pointer) __attribute__((alias("__wrap__ZdlPv")));
RUNTIME_API void __wrap__ZdaPvm(void *pointer) __attribute__((alias("__wrap__ZdlPv")));
