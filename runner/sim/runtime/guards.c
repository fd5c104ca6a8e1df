#include "sim/runtime/guards.h"

#include "sim/runtime/call.h"

#include <string.h>
#include <sys/mman.h>

static struct guard guards[GUARDS_LIMIT];
static _Atomic unsigned guard_count;
static unsigned generation;
static bool lifted;

/* The pages that `guards_open` has opened. */
static uint64_t open_start = UINT64_MAX, open_end;

static void protect(uint64_t start, uint64_t end, int protection)
{
    if (start < end)
        mprotect((void *)start, end - start, protection);
    generation++;
}

static void apply_within(uint64_t start, uint64_t end)
{
    for (unsigned i = 0; i < guard_count; i++)
        protect(guards[i].start > start ? guards[i].start : start, guards[i].end < end ? guards[i].end : end,
                guards[i].readable ? PROT_READ : PROT_NONE);
}

void guards_lift()
{
    for (unsigned i = 0; i < guard_count; i++)
        protect(guards[i].start, guards[i].end, PROT_READ | PROT_WRITE);
    guard_count = 0;
    lifted = true;
}

bool guards_are_lifted()
{
    return lifted;
}

void guards_replace(const struct guard *wanted, unsigned count)
{
    guards_lift();
    memcpy(guards, wanted, count * sizeof *wanted);
    guard_count = count;
    lifted = false;
    apply_within(0, UINT64_MAX);
}

bool guards_forbid(uint64_t address, uint64_t size, bool is_write)
{
    for (unsigned i = 0; i < guard_count; i++)
        if (address < guards[i].end && address + size > guards[i].start && (is_write || !guards[i].readable))
            return true;
    return false;
}

unsigned guards_generation()
{
    return generation;
}

void guards_open(uint64_t address, uint64_t size)
{
    uint64_t start = page_floor(address), end = page_ceiling(address + size);
    protect(start, end, PROT_READ | PROT_WRITE);
    open_start = start < open_start ? start : open_start;
    open_end = end > open_end ? end : open_end;
}

static void guards_restore()
{
    apply_within(open_start, open_end);
    open_start = UINT64_MAX;
    open_end = 0;
}

bool guards_announce(const void *bytes, size_t size, bool is_write)
{
    if (guard_count == 0 || size == 0)
        return false;
    uint64_t address = (uintptr_t)bytes;
    connection_lock();
    bool forbidden = guards_forbid(address, size, is_write);
    if (forbidden) {
        struct request request = {.kind = REQUEST_HOST_ACCESS, .access = {address, size, is_write}};
        sites_on_stack(request.access.frames);
        ask((struct api_call){"", 0}, request, nullptr);
        guards_open(address, size);
    }
    connection_unlock();
    return forbidden;
}

void guards_conclude()
{
    connection_lock();
    guards_restore();
    connection_unlock();
}

__attribute__((noinline)) static bool move_pages(uint64_t start, uint64_t size)
{
    void *shared =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, connection()->memory, (off_t)start);
    if (shared == MAP_FAILED)
        return false;
    memcpy(shared, (const void *)start, size);
    return mremap(shared, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, (void *)start) != MAP_FAILED;
}

bool share_pages(uint64_t address, uint64_t size)
{
    /* The bytes may be on the stack, so the frames that move them keep a page's distance. */
    volatile char distance[page_size()];
    distance[0] = 0;
    bool moved = move_pages(page_floor(address), page_ceiling(address + size) - page_floor(address));
    return moved && distance[0] == 0;
}

void bury_pages(uint64_t address, uint64_t size)
{
    if (size > 0)
        (void)!mmap((void *)address, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                    connection()->memory, (off_t)(SHARED_FILE_SIZE + address));
}
