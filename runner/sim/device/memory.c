#include "sim/device/holdings.h"
#include "sim/device/provenance.h"

const char *memory_kind_name(enum memory_kind kind)
{
    static const char *const names[MEMORY_KINDS] = {"device", "pinned", "managed", "registered"};
    return names[kind];
}

const char *memory_kind_releaser(enum memory_kind kind)
{
    static const char *const calls[MEMORY_KINDS] = {"cudaFree", "cudaFreeHost", "cudaFree",
                                                    "cudaHostUnregister"};
    return calls[kind];
}

static int compare_addresses(const void *a, const void *b, void *)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

struct holdings *holdings_new()
{
    struct holdings *holdings = g_new0(struct holdings, 1);
    holdings->by_address = g_tree_new_full(compare_addresses, nullptr, nullptr, g_free);
    holdings->variables = g_ptr_array_new();
    holdings->arguments = g_ptr_array_new();
    holdings->fresh = g_ptr_array_new();
    for (unsigned i = 0; i < ARENAS; i++)
        holdings->arenas[i] = arena_new(i);
    return holdings;
}

static void unmap_if_outside_arenas(const struct allocation *allocation)
{
    if (allocation_is_host(allocation) && !in_arenas(allocation->address))
        host_pages_unmap(allocation->bytes, allocation->size);
}

void holdings_free(struct holdings *holdings)
{
    for (GTreeNode *node = g_tree_node_first(holdings->by_address); node; node = g_tree_node_next(node))
        unmap_if_outside_arenas(((struct holding *)g_tree_node_value(node))->allocation);
    for (unsigned i = 0; i < holdings->variables->len; i++)
        unmap_if_outside_arenas(holdings->variables->pdata[i]);
    g_tree_unref(holdings->by_address);
    g_ptr_array_unref(holdings->variables);
    g_ptr_array_unref(holdings->arguments);
    g_ptr_array_unref(holdings->fresh);
    g_free(holdings);
}

void holding_add(struct holdings *holdings, struct holding holding)
{
    holdings->bytes[holding.kind] += holding.allocation->size;
    g_tree_insert(holdings->by_address, GSIZE_TO_POINTER(holding.allocation->address),
                  g_memdup2(&holding, sizeof holding));
}

struct holding *holding_at(const struct holdings *holdings, uint64_t address)
{
    return g_tree_lookup(holdings->by_address, GSIZE_TO_POINTER(address));
}

struct allocation *holdings_around(const struct holdings *holdings, uint64_t address,
                                   struct allocation **after)
{
    GTreeNode *next = g_tree_upper_bound(holdings->by_address, GSIZE_TO_POINTER(address));
    GTreeNode *node = next ? g_tree_node_previous(next) : g_tree_node_last(holdings->by_address);
    *after = next ? ((struct holding *)g_tree_node_value(next))->allocation : nullptr;
    return node ? ((struct holding *)g_tree_node_value(node))->allocation : nullptr;
}

void holding_remove(struct holdings *holdings, struct holding *holding)
{
    holdings->bytes[holding->kind] -= holding->allocation->size;
    g_tree_remove(holdings->by_address, GSIZE_TO_POINTER(holding->allocation->address));
}

struct allocation *memory_holding(struct device *device, uint64_t address)
{
    struct allocation *allocation = machine_find(device->machine, address);
    return allocation && !allocation->freed && address - allocation->address < allocation->size ? allocation
                                                                                                : nullptr;
}

bool memory_is_shared_with_host(const struct holdings *holdings)
{
    return holdings->bytes[MEMORY_PINNED] || holdings->bytes[MEMORY_MANAGED] ||
           holdings->bytes[MEMORY_REGISTERED] || holdings->variables->len;
}

struct address_range allocation_release(struct device *device, struct allocation *allocation, host_site site)
{
    provenance_conclude(device, allocation);
    report_overrun_by_host(device, allocation);
    g_ptr_array_remove_fast(device->holdings->fresh, allocation);
    unmap_if_outside_arenas(allocation);
    machine_release(device->machine, allocation, site);
    if (!in_arenas(allocation->address))
        return (struct address_range){};
    struct allocation *after, *before = holdings_around(device->holdings, allocation->address, &after);
    struct address_range unused = {.start = before ? before->address + before->size + ARENA_GAP : 0,
                                   .end = after ? after->address : UINT64_MAX};
    struct address_range dead =
        arena_give_back(device->channel, allocation->address, allocation->size, unused);
    return arena_is_roomy(device->holdings->arenas, allocation->address) ? dead : (struct address_range){};
}

void memory_release_all(struct device *device)
{
    GTree *tree = device->holdings->by_address;
    for (GTreeNode *node = g_tree_node_first(tree); node;) {
        struct holding *holding = g_tree_node_value(node);
        void *key = g_tree_node_key(node);
        if (!holding->is_argument) {
            struct allocation *allocation = holding->allocation;
            holding_remove(device->holdings, holding);
            allocation_release(device, allocation, device->request.site);
        }
        node = g_tree_upper_bound(tree, key);
    }
    for (size_t i = 0; i < ARENAS; i++) {
        struct address_range dead = arena_roomy_pages(&device->holdings->arenas[i]);
        device->reply.values[2 * i] = dead.start;
        device->reply.values[2 * i + 1] = dead.end - dead.start;
    }
}

bool memory_has_registered(const struct holdings *holdings)
{
    return holdings->bytes[MEMORY_REGISTERED] > 0;
}

bool memory_has_arguments(const struct holdings *holdings)
{
    return holdings->arguments->len > 0;
}

bool memory_overlaps(struct device *device, uint64_t address, uint64_t size)
{
    GTreeNode *next = g_tree_lower_bound(device->holdings->by_address, GSIZE_TO_POINTER(address));
    if (memory_holding(device, address) || (next && GPOINTER_TO_SIZE(g_tree_node_key(next)) - address < size))
        return true;
    for (unsigned i = 0; i < device->holdings->variables->len; i++)
        if (((struct allocation *)device->holdings->variables->pdata[i])->address - address < size)
            return true;
    return false;
}

bool memory_share_variable(struct device *device, struct allocation *variable, uint64_t address)
{
    struct holdings *holdings = device->holdings;
    if (variable->kind != ALLOCATION_VARIABLE || memory_overlaps(device, address, variable->size))
        return false;
    uint8_t *bytes = host_pages_map(device->channel, address, variable->size);
    if (!bytes)
        return false;
    machine_share_variable(device->machine, variable, address, bytes);
    struct guard *pages = &holdings->variable_pages;
    pages->start = MIN(holdings->variables->len ? pages->start : UINT64_MAX, page_floor(address));
    pages->end = MAX(pages->end, page_ceiling(address + variable->size));
    g_ptr_array_add(holdings->variables, variable);
    return true;
}

struct guard memory_guardable_pages(const struct holdings *holdings, const struct allocation *allocation,
                                    uint64_t start, uint64_t end)
{
    if (!allocation_is_host(allocation))
        return (struct guard){};
    struct guard pages = {.start = page_floor(allocation->address + start),
                          .end = page_ceiling(allocation->address + end)};
    const struct holding *holding = holding_at(holdings, allocation->address);
    if (holding && holding->shares_pages) {
        pages.start = MAX(pages.start, page_ceiling(allocation->address));
        pages.end = MIN(pages.end, page_floor(allocation->address + allocation->size));
    }
    return pages;
}

uint64_t memory_managed_bytes(const struct holdings *holdings)
{
    return holdings->bytes[MEMORY_MANAGED];
}

struct guard memory_managed_pages(const struct holdings *holdings)
{
    const struct arena *arena = &holdings->arenas[ARENA_MANAGED];
    return (struct guard){.start = arena->start,
                          .end = arena->start +
                                 (holdings->bytes[MEMORY_MANAGED] ? page_ceiling(arena->used) : 0)};
}

struct guard memory_managed_variable_pages(const struct holdings *holdings)
{
    return holdings->variable_pages;
}

void memory_locate(struct device *device, struct finding *finding, const struct allocation *allocation)
{
    finding_locate(finding, device_place(device, allocation->freed_at), "freed here");
    finding_locate(finding, device_place(device, allocation->made_at),
                   "%" G_GUINT64_FORMAT " bytes allocated here", allocation->size);
}

static void report_leak(struct device *device, const struct holding *holding)
{
    struct allocation *allocation = holding->allocation;
    struct finding *finding = finding_new(FINDING_LEAK, SEVERITY_WARNING, "`%s` is never freed",
                                          machine_name_of(device->machine, allocation));
    finding_locate(finding, device_place(device, allocation->made_at),
                   "%" G_GUINT64_FORMAT " bytes of %s memory", allocation->size,
                   memory_kind_name(holding->kind));
    finding_help(finding, "call %s when it is no longer needed", memory_kind_releaser(holding->kind));
    findings_add(device->report.findings, finding);
}

void memory_conclude(struct device *device, bool report_leaks)
{
    struct holdings *holdings = device->holdings;
    for (unsigned i = 0; i < holdings->variables->len; i++)
        provenance_conclude(device, holdings->variables->pdata[i]);
    for (GTreeNode *node = g_tree_node_first(holdings->by_address); node; node = g_tree_node_next(node)) {
        const struct holding *holding = g_tree_node_value(node);
        provenance_conclude(device, holding->allocation);
        if (report_leaks)
            report_overrun_by_host(device, holding->allocation);
        /* cuRAND's own buffers have no line. */
        if (!holding->is_argument && report_leaks && holding->allocation->made_at)
            report_leak(device, holding);
    }
}
