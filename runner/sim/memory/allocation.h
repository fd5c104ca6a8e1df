/* allocation.h: one piece of a simulated card's memory, and what the checkers keep beside it.
 *
 * All state spaces share one 64-bit address space, so converting a pointer between them changes nothing.
 */
#pragma once

#include "sim/memory/history.h"

#include <glib.h>

/* cudaMalloc's addresses lie here, and the worker keeps the range unmapped. */
constexpr uint64_t DEVICE_ADDRESS_BASE = 0x200000000000;
constexpr uint64_t DEVICE_ADDRESS_SPAN = 0x100000000000;

/* Shared addresses fit in 32 bits, as inline PTX expects. Each array lies in the middle of its own slot. */
constexpr uint64_t SHARED_ADDRESS_BASE = 0x40000000;
constexpr uint64_t SHARED_SLOT_BYTES = 0x400000;
constexpr uint64_t SHARED_SLOTS = 256;

/* Every thread sees its own stack at the same addresses, as on a card. */
constexpr uint64_t LOCAL_ADDRESS_BASE = 0x1f0000000000;
constexpr uint64_t PARAMETER_ADDRESS_BASE = 0x1f1000000000;
constexpr uint64_t FUNCTION_ADDRESS_BASE = 0x1f2000000000;

enum allocation_kind {
    ALLOCATION_DEVICE,   /* cudaMalloc and its kin */
    ALLOCATION_MANAGED,  /* cudaMallocManaged and __managed__ */
    ALLOCATION_PINNED,   /* cudaMallocHost and cudaHostRegister */
    ALLOCATION_VARIABLE, /* __device__ */
    ALLOCATION_CONSTANT, /* __constant__, and a kernel's parameters */
    ALLOCATION_HEAP,     /* malloc in a kernel */
    ALLOCATION_SHARED,
    ALLOCATION_LOCAL,
};

enum access_kind {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_ATOMIC,
    ACCESS_ATOMIC_LOAD, /* between streams and the host; within a launch it is a read with a mark */
};

static inline const char *access_verb(enum access_kind kind)
{
    return kind == ACCESS_ATOMIC ? "updates" : kind == ACCESS_WRITE ? "writes" : "reads";
}

/* A call in host code. Only `machine_options.host_place` knows what it means; 0 is unknown. */
typedef uint64_t host_site;

/* The state of one byte. The values in between stand for unset values that were stored there. */
enum { BYTE_NEVER_WRITTEN = 0, BYTE_PADDING = 254, BYTE_SET = 255 };

/* The accesses that the race checker remembers for each cell. */
enum { FIRST_READ, OTHER_READ, FIRST_ATOMIC, OTHER_ATOMIC, LAST_WRITE, HISTORIES };

struct shadow {
    uint8_t *state;      /* one for each byte; null while all are set */
    uint64_t set_prefix; /* the bytes before this offset are known to be set */

    struct history history[HISTORIES];
    unsigned history_shift;    /* the arrays have room for cells of 1 << history_shift bytes */
    unsigned cell_shift;       /* in this launch a cell has 1 << cell_shift bytes */
    _Atomic unsigned recorded; /* a bit for each history that this launch has added to */
    bool may_outline;          /* in this launch: see outline.h */

    uint64_t planned_for; /* the launch that the next three describe */
    unsigned kinds;       /* a bit for each access_kind that it may make here */
    bool can_race;
    int reduction; /* its only kind of atomic, if nothing else touches this memory and order is immaterial; or
                      -1 */

    _Atomic uint32_t *owners; /* for launches that run on several cores: see exec/speculation.h */
    uint8_t *saved_bytes, *saved_state;
    _Atomic uint64_t *touched_cells; /* null unless they stand in for race records: see exec/sole_use.h */
    unsigned sole_use_number;
    _Atomic uint32_t all_saved_in; /* the last attempt that has saved every piece */
};

/* It stays valid until the machine is freed, also after its release. */
struct allocation {
    enum allocation_kind kind;
    uint64_t address, size;
    uint8_t *bytes;
    const char *name;      /* interned; when null, findings take it from the source line of `made_at` */
    unsigned element_size; /* for `name[index]`; when 0, findings use the width of the access */
    host_site made_at, freed_at;
    bool freed;
    bool written_by_kernel;
    bool is_intermediate; /* in a lab: the variant's own array, which an earlier launch wrote */
    struct shadow shadow;
};

static inline bool allocation_is_host(const struct allocation *allocation)
{
    return allocation->kind == ALLOCATION_MANAGED || allocation->kind == ALLOCATION_PINNED;
}

static inline bool allocation_holds(const struct allocation *allocation, uint64_t address, uint64_t size)
{
    uint64_t offset = address - allocation->address;
    return offset < allocation->size && size <= allocation->size - offset;
}

static inline uint64_t shared_array_address(unsigned index)
{
    return SHARED_ADDRESS_BASE + index * SHARED_SLOT_BYTES + SHARED_SLOT_BYTES / 2;
}

static inline bool address_is_local(uint64_t address)
{
    const uint64_t reach = UINT64_C(1) << 35; /* what a bad 32-bit index can add */
    return address - (LOCAL_ADDRESS_BASE - reach) < 2 * reach;
}

/* Zeroed memory that costs nothing until it is touched. Null when there is too little. Free it with free().
 */
void *zeroed_new(uint64_t size);

/* Gives the allocation its own zeroed bytes, all unset. */
bool allocation_back(struct allocation *allocation);

/* Frees the shadow and, unless they are the host's, the bytes. */
void allocation_clear(struct allocation *allocation);
void allocation_forget_history(struct allocation *allocation);

/* The byte states, made first if all bytes were set. The caller is about to unset some from `offset` on. */
uint8_t *allocation_state_to_unset(struct allocation *allocation, uint64_t offset);
void allocation_mark_set(struct allocation *allocation, uint64_t offset, uint64_t size);
void allocation_extend_set_prefix(struct allocation *allocation);

/* Drops the byte states if all bytes are set by now, which makes later accesses cheaper. */
void allocation_settle(struct allocation *allocation);
