#include "sim/device/watch.h"

#include "sim/device/conflicts.h"
#include "sim/device/host_atomics.h"
#include "sim/device/memory.h"

#include <string.h>

enum {
    ACCESSES_PER_ROUND = 1100, /* a page of 4-byte elements */
    ACCESSES_PER_LINE = 4400,  /* after these, or after the next, rounds are short */
    ACCESSES_PER_RUN = 32768,
    ACCESSES_PER_SHORT_ROUND = 4,
    TRIMS_ALLOWED = 2,
    POLLS_ENOUGH = 32,
    PAGES_PER_LINE = 1 << 18, /* protecting and opening this many takes some 30 ms */
    ARMINGS_PER_LINE = 8,
    POINTERS_KEPT = 16,
};

struct watched {
    struct guard pages;
    struct lane_step step; /* the last in its lane to use them */
    bool is_guess;         /* for a kernel that has not run */
    unsigned trims;
};

/* What watching has cost on behalf of one source line. */
struct watch_cost {
    uint64_t accesses;       /* by the host there */
    uint64_t armings, pages; /* of managed memory, for a launch there */
};

struct page_watch {
    GArray *ranges; /* of struct watched */
    bool changed;
    uint32_t version;
    uint64_t accesses, round_accesses;
    GHashTable *costs; /* from a line's number to its struct watch_cost */
    uint64_t polled_address, polled_registers, polls;
    uint64_t uploaded[POINTERS_KEPT], upload_count; /* of pointers to pinned memory */
};

struct page_watch *watch_new()
{
    struct page_watch *watch = g_new0(struct page_watch, 1);
    watch->ranges = g_array_new(false, false, sizeof(struct watched));
    watch->costs = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    return watch;
}

void watch_free(struct page_watch *watch)
{
    g_array_unref(watch->ranges);
    g_hash_table_unref(watch->costs);
    g_free(watch);
}

static struct watch_cost *cost_at(struct device *device, host_site site)
{
    void *line = GUINT_TO_POINTER(device_place(device, site).line);
    if (!g_hash_table_contains(device->watch->costs, line))
        g_hash_table_insert(device->watch->costs, line, g_new0(struct watch_cost, 1));
    return g_hash_table_lookup(device->watch->costs, line);
}

static struct watched *range_at(const struct page_watch *watch, unsigned index)
{
    return &g_array_index(watch->ranges, struct watched, index);
}

static void drop_range(struct page_watch *watch, unsigned index)
{
    g_array_remove_index(watch->ranges, index);
    watch->changed = true;
}

static void add_range(struct page_watch *watch, struct watched range)
{
    if (range.pages.start >= range.pages.end)
        return;
    for (unsigned i = 0; i < watch->ranges->len; i++) {
        struct watched *old = range_at(watch, i);
        if (old->step.lane == range.step.lane && old->is_guess == range.is_guess &&
            memcmp(&old->pages, &range.pages, sizeof range.pages) == 0) {
            old->step.number = MAX(old->step.number, range.step.number);
            return;
        }
    }
    /* The latest work is the likeliest to lack its wait. */
    if (watch->ranges->len == GUARDS_LIMIT)
        drop_range(watch, 0);
    g_array_append_val(watch->ranges, range);
    watch->changed = true;
}

void watch_range(struct device *device, struct lane_step step, const struct allocation *allocation,
                 uint64_t start, uint64_t end, enum access_kind kind)
{
    if (clock_has(schedule_host_clock(device->schedule), step))
        return;
    struct guard pages = memory_guardable_pages(device->holdings, allocation, start, end);
    pages.readable = kind != ACCESS_WRITE && kind != ACCESS_ATOMIC;
    add_range(device->watch, (struct watched){.pages = pages, .step = step});
}

static void guess(struct device *device, struct lane_step step, struct guard pages)
{
    add_range(device->watch, (struct watched){.pages = pages, .step = step, .is_guess = true});
}

/* A launch in a loop that has often been waited for is trusted to be waited for again. */
static void guess_managed(struct device *device, struct lane_step step)
{
    struct guard pages = memory_managed_pages(device->holdings);
    if (pages.start == pages.end)
        return;
    struct watch_cost *cost = cost_at(device, device->request.site);
    if (cost->armings >= ARMINGS_PER_LINE && cost->pages >= PAGES_PER_LINE)
        return;
    unsigned count = device->watch->ranges->len;
    guess(device, step, pages);
    if (device->watch->ranges->len > count) {
        cost->armings++;
        cost->pages += memory_managed_bytes(device->holdings) / page_size();
    }
}

static const struct allocation *pinned_behind(struct device *device, const void *pointer)
{
    uint64_t address;
    memcpy(&address, pointer, sizeof address);
    const struct allocation *allocation = memory_holding(device, address);
    return allocation && allocation->kind == ALLOCATION_PINNED ? allocation : nullptr;
}

static void guess_pinned(struct device *device, struct lane_step step, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t)) {
        const struct allocation *pinned = pinned_behind(device, bytes + at);
        if (pinned)
            guess(device, step, memory_guardable_pages(device->holdings, pinned, 0, pinned->size));
    }
}

void watch_upload(struct device *device, const uint8_t *bytes, size_t size)
{
    struct page_watch *watch = device->watch;
    for (size_t at = 0; memory_is_shared_with_host(device->holdings) && at + sizeof(uint64_t) <= size;
         at += sizeof(uint64_t)) {
        const struct allocation *pinned = pinned_behind(device, bytes + at);
        if (pinned)
            watch->uploaded[watch->upload_count++ % POINTERS_KEPT] = pinned->address;
    }
}

bool watch_has_uploads(const struct page_watch *watch)
{
    return watch->upload_count > 0;
}

void watch_kernel(struct device *device, struct lane_step step, const uint8_t *parameters, size_t size)
{
    const struct page_watch *watch = device->watch;
    if (!memory_is_shared_with_host(device->holdings))
        return;
    guess_managed(device, step);
    guess(device, step, memory_managed_variable_pages(device->holdings));
    guess_pinned(device, step, parameters, size);
    guess_pinned(device, step, (const uint8_t *)watch->uploaded,
                 MIN(watch->upload_count, POINTERS_KEPT) * sizeof *watch->uploaded);
}

void watch_forget_done(struct device *device)
{
    struct page_watch *watch = device->watch;
    for (unsigned i = watch->ranges->len; i-- > 0;)
        if (clock_has(schedule_host_clock(device->schedule), range_at(watch, i)->step))
            drop_range(watch, i);
    if (watch->ranges->len > 0)
        return;
    watch->round_accesses = watch->polls = 0;
    host_atomics_forget_reads(device->host_atomics);
}

static int by_strictness_then_start(const void *a, const void *b)
{
    const struct guard *left = a, *right = b;
    if (left->readable != right->readable)
        return left->readable ? -1 : 1;
    return (left->start > right->start) - (left->start < right->start);
}

uint32_t watch_publish(struct device *device)
{
    struct page_watch *watch = device->watch;
    if (!watch->changed)
        return watch->version;
    struct guard guards[GUARDS_LIMIT];
    for (unsigned i = 0; i < watch->ranges->len; i++)
        guards[i] = range_at(watch, i)->pages;
    qsort(guards, watch->ranges->len, sizeof *guards, by_strictness_then_start);
    unsigned count = 0;
    for (unsigned i = 0; i < watch->ranges->len; i++) {
        if (count > 0 && guards[count - 1].readable == guards[i].readable &&
            guards[count - 1].end >= guards[i].start)
            guards[count - 1].end = MAX(guards[count - 1].end, guards[i].end);
        else
            guards[count++] = guards[i];
    }
    memcpy(device->channel->mailbox->guards, guards, count * sizeof *guards);
    device->channel->mailbox->guard_count = count;
    watch->changed = false;
    return ++watch->version;
}

static bool holds(const struct watched *range, uint64_t address)
{
    return address >= range->pages.start && address < range->pages.end;
}

/* Returns false when there were none at this address. */
static bool settle_guesses(struct device *device, uint64_t address)
{
    struct page_watch *watch = device->watch;
    bool guessed = false;
    for (unsigned i = 0; i < watch->ranges->len; i++)
        guessed |= range_at(watch, i)->is_guess && holds(range_at(watch, i), address);
    if (!guessed)
        return false;
    for (unsigned i = watch->ranges->len; i-- > 0;)
        if (range_at(watch, i)->is_guess)
            drop_range(watch, i);
    schedule_run_all_early(device);
    return true;
}

/* A range's first or last page is often shared with the host's own part of the buffer. */
static void give_up(struct page_watch *watch, uint64_t address, bool may_trim)
{
    uint64_t page = page_floor(address);
    for (unsigned i = watch->ranges->len; i-- > 0;) {
        struct watched *range = range_at(watch, i);
        if (!holds(range, address))
            continue;
        bool trims =
            may_trim && range->trims++ < TRIMS_ALLOWED && range->pages.end - range->pages.start > page_size();
        if (trims && page == range->pages.start)
            range->pages.start += page_size();
        else if (trims && page + page_size() == range->pages.end)
            range->pages.end = page;
        else
            drop_range(watch, i);
        watch->changed = true;
    }
}

/* A loop that reads a flag until a kernel sets it is the host's way of waiting. */
static bool is_polling(struct page_watch *watch, const struct request *request)
{
    bool repeats = !request->access.is_write && request->access.address == watch->polled_address &&
                   request->access.registers == watch->polled_registers;
    watch->polls = repeats ? watch->polls + 1 : 0;
    watch->polled_address = request->access.address;
    watch->polled_registers = request->access.registers;
    return watch->polls >= POLLS_ENOUGH;
}

static bool host_access_races(struct device *device, host_site site)
{
    const struct request *request = &device->request;
    struct allocation *allocation = memory_holding(device, request->access.address);
    if (!allocation || request->access.size == 0)
        return false;
    uint64_t offset = request->access.address - allocation->address;
    conflicts_note(device->conflicts, allocation, offset,
                   MIN(request->access.size, allocation->size - offset), host_access_kind(device, site),
                   nullptr);
    struct actor host = {.step = schedule_host_step(device->schedule), .site = site};
    return conflicts_check(device, &host, schedule_host_clock(device->schedule));
}

void handle_host_access(struct device *device)
{
    struct page_watch *watch = device->watch;
    uint64_t address = device->request.access.address;
    host_site site = device_own_site(device, device->request.access.frames);
    if (is_polling(watch, &device->request)) {
        conflicts_excuse_host(device, site);
        schedule_await_all(device);
        return;
    }
    /* After a read that races, the page stays watched: a swap may yet excuse it. */
    bool races = host_access_races(device, site) && device->request.access.is_write;
    bool is_spent =
        ++cost_at(device, site)->accesses > ACCESSES_PER_LINE || ++watch->accesses > ACCESSES_PER_RUN;
    uint64_t round = is_spent ? ACCESSES_PER_SHORT_ROUND : ACCESSES_PER_ROUND;
    if (races || ++watch->round_accesses >= round) {
        watch->round_accesses = 0;
        if (races || !settle_guesses(device, address))
            give_up(watch, address, !races);
    }
}
