/* holdings.h: the bookkeeping behind memory.h. */
#pragma once

#include "sim/device/host_pages.h"
#include "sim/device/memory.h"

/* A live allocation that the program made. */
struct holding {
    struct allocation *allocation;
    enum memory_kind kind;
    unsigned flags;
    bool is_argument;  /* a lab's array, which culab owns */
    bool shares_pages; /* registered memory whose outer pages hold a stack or the C library's data */
};

struct holdings {
    GTree *by_address;    /* of struct holding */
    GPtrArray *variables; /* of struct allocation: the __managed__ ones */
    GPtrArray *arguments; /* a lab's arrays */
    GPtrArray *fresh;     /* managed memory with pages that the host may never have touched */
    unsigned fresh_looks; /* since the latest of those was made */
    struct guard variable_pages;
    struct arena arenas[ARENAS];
    uint64_t bytes[MEMORY_KINDS];
};

void holding_add(struct holdings *holdings, struct holding holding);
struct holding *holding_at(const struct holdings *holdings, uint64_t address);

/* The nearest live allocation that starts at or below `address`, and the nearest above. Either may be null.
 */
struct allocation *holdings_around(const struct holdings *holdings, uint64_t address,
                                   struct allocation **after);

/* Forgets a holding. Its allocation lives on until `allocation_release`. */
void holding_remove(struct holdings *holdings, struct holding *holding);

/* Returns the pages that the worker should now make fault. */
struct address_range allocation_release(struct device *device, struct allocation *allocation, host_site site);

const char *memory_kind_name(enum memory_kind kind);
const char *memory_kind_releaser(enum memory_kind kind);
