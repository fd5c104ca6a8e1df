/* What the host has done to pinned and managed memory, as its pages show afterwards. */
#include "sim/device/holdings.h"

/* Looking costs system calls, and a mistake shows in the first operations on the memory or not at all. */
enum { LOOKS_ALLOWED = 16 };

void memory_start_unset(struct holdings *holdings, struct allocation *allocation)
{
    if (allocation->kind != ALLOCATION_MANAGED || !arena_is_roomy(holdings->arenas, allocation->address))
        return;
    allocation->shadow.state = zeroed_new(allocation->size);
    g_ptr_array_add(holdings->fresh, allocation);
    holdings->fresh_looks = 0;
}

static void mark_touched_pages(struct device *device, struct allocation *allocation)
{
    uint64_t end = allocation->address + allocation->size;
    struct address_range pages = {.end = allocation->address + allocation->shadow.set_prefix};
    while (allocation->shadow.state && arena_next_touched(device->channel, pages.end, end, &pages))
        machine_wrote(device->machine, allocation, pages.start - allocation->address,
                      pages.end - pages.start);
}

void memory_learn_host_writes(struct device *device)
{
    struct holdings *holdings = device->holdings;
    bool gives_up = holdings->fresh->len > 0 && holdings->fresh_looks++ == LOOKS_ALLOWED;
    for (unsigned i = holdings->fresh->len; i-- > 0;) {
        struct allocation *allocation = holdings->fresh->pdata[i];
        if (gives_up)
            machine_wrote(device->machine, allocation, 0, allocation->size);
        mark_touched_pages(device, allocation);
        if (!allocation->shadow.state)
            g_ptr_array_remove_index_fast(holdings->fresh, i);
    }
}

struct finding *overrun_finding(struct device *device, struct allocation *allocation, const char *verb,
                                int64_t offset)
{
    struct finding *finding = finding_new(FINDING_OUT_OF_BOUNDS, SEVERITY_ERROR, "the host %s %s of `%s`",
                                          verb, offset < 0 ? "before the start" : "past the end",
                                          machine_name_of(device->machine, allocation));
    finding_note(finding, "it reaches byte %" G_GINT64_FORMAT, offset);
    finding_help(finding, "check the loop's bounds, and that the size is elements times sizeof an element");
    return finding;
}

void report_overrun_by_host(struct device *device, struct allocation *allocation)
{
    for (uint64_t offset = allocation->size;
         in_arenas(allocation->address) && offset < allocation->size + ARENA_GAP; offset++) {
        if (allocation->bytes[offset]) {
            struct finding *finding = overrun_finding(device, allocation, "writes", (int64_t)offset);
            memory_locate(device, finding, allocation);
            findings_add(device->report.findings, finding);
            return;
        }
    }
}

struct allocation *memory_beside(struct device *device, uint64_t address)
{
    struct allocation *after, *before = holdings_around(device->holdings, address, &after);
    uint64_t page = page_floor(address);
    /* One page lies between neighbours, and loops run into its near half. */
    if (address - page < page_size() / 2)
        return before && page_ceiling(before->address + before->size) == page ? before : nullptr;
    return after && after->address == page + page_size() ? after : nullptr;
}
