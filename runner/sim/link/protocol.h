/* protocol.h: what the worker's runtime and the device say to each other, through shared memory.
 *
 * The runtime appends requests to the mailbox and rings. The device handles them in order and answers the
 * last. Before it does, it may send errands (fetch these host bytes, print this, call that), and the runtime
 * rings again after each. The worker can write anything here at any time, so the device copies a request
 * before it looks at it, and never reads back what it wrote itself.
 */
#pragma once

#include "sim/headers/driver_types.h"

#include <stdatomic.h>
#include <stdint.h>

/* The shared file begins with the mailbox. Beyond that, a byte's offset in it is its address in the worker.
 */
constexpr int64_t SHARED_FILE_SIZE = INT64_C(1) << 48;

/* Pinned memory, then managed memory. Both processes map them at the start. */
constexpr uint64_t ARENA_BASE = 0x380000000000;
constexpr uint64_t ARENA_SPAN = UINT64_C(1) << 38;
enum { ARENA_PINNED, ARENA_MANAGED, ARENAS };

/* Linux puts a program's code, heap and stacks in the top of the user address space. */
static inline bool is_ordinary_address(uint64_t address)
{
    return address >= UINT64_C(1) << 46 && address < (uint64_t)SHARED_FILE_SIZE;
}

/* ARENAS or more for other addresses. */
static inline uint64_t arena_of(uint64_t address)
{
    return (address - ARENA_BASE) / ARENA_SPAN;
}

static inline bool in_arenas(uint64_t address)
{
    return arena_of(address) < ARENAS;
}

enum {
    CALL_NAME_SIZE = 48,
    PARAMETER_BYTES_LIMIT = 32764,
    REQUEST_BYTES = 64 << 10,
    WINDOW_BYTES = 256 << 10,
    GUARDS_LIMIT = 256,
    FAULT_FRAMES = 16,
};

enum request_kind {
    /* Each comment gives the member of `struct request`, the payload, and after the arrow the values. */
    REQUEST_ALLOCATE,        /* memory; a lab array's name -> address, whether to fence it */
    REQUEST_RELEASE,         /* memory -> the start and size of pages that are now dead */
    REQUEST_REGISTER,        /* memory */
    REQUEST_DESCRIBE,        /* memory -> cudaMemoryType, flags, bytes from there to the end */
    REQUEST_MEMORY_INFO,     /* -> free bytes, all bytes */
    REQUEST_COPY,            /* transfer; the source's bytes, if they are few */
    REQUEST_SET,             /* transfer */
    REQUEST_FIND_VARIABLE,   /* symbol; its name -> address, size */
    REQUEST_USED_BY_HOST,    /* symbol; its name */
    REQUEST_FIND_KERNEL,     /* symbol; its name -> handle, with a struct kernel_facts in window 0 */
    REQUEST_ALLOW_SHARED,    /* launch */
    REQUEST_LAUNCH,          /* launch; the parameters */
    REQUEST_NEW_STREAM,      /* setting: flags, priority -> handle */
    REQUEST_DESTROY_STREAM,  /* nothing but the stream */
    REQUEST_DESCRIBE_STREAM, /* -> flags, priority */
    REQUEST_AWAIT_STREAM,
    REQUEST_POLL_STREAM,
    REQUEST_AWAIT_DEVICE,
    REQUEST_CALLBACK,      /* callback */
    REQUEST_RUN_CALLBACKS, /* the host is waiting for one */
    REQUEST_NEW_EVENT,     /* setting: flags -> handle */
    REQUEST_DESTROY_EVENT, /* events, as are the next five */
    REQUEST_RECORD_EVENT,
    REQUEST_AWAIT_EVENT,
    REQUEST_POLL_EVENT,
    REQUEST_FOLLOW_EVENT,
    REQUEST_ELAPSED_TIME, /* -> nanoseconds */
    REQUEST_SET_LIMIT,    /* setting */
    REQUEST_GET_LIMIT,    /* setting -> value */
    REQUEST_RESET,        /* -> for each arena, the start and size of pages that are now dead */
    /* The rest are answered after a kernel's fault as well. */
    REQUEST_MEMORY_SIZE,   /* as REQUEST_MEMORY_INFO */
    REQUEST_HOST_ACCESS,   /* access */
    REQUEST_REFUSE,        /* refusal; the reason, a NUL, the help */
    REQUEST_EXAMINED,      /* the program has looked at the latest failure */
    REQUEST_NOT_SIMULATED, /* the feature */
    REQUEST_FLUSH,
    REQUEST_KINDS
};

enum memory_kind { MEMORY_DEVICE, MEMORY_PINNED, MEMORY_MANAGED, MEMORY_REGISTERED, MEMORY_KINDS };

struct memory_request {
    uint64_t address, size;
    uint32_t kind, flags;
    uint32_t in_stream_order;
    uint32_t owns_pages;              /* its outer pages hold only the program's own data */
    uint32_t element_size, fill_byte; /* of a lab's array */
};

/* One side of a copy. `address` picks the allocation, and the bytes start `offset` further on. */
struct region {
    uint64_t address, offset, pitch, slice_pitch;
    uint64_t room;      /* of a host buffer, from `address` on; UINT64_MAX when unknown */
    uint32_t is_symbol; /* it is the host's stand-in for a __device__ variable */
    uint32_t is_freed;  /* it is a host buffer that went back at the site `freed_at` */
    uint64_t freed_at;
};

enum transfer_mode { TRANSFER_BLOCKING, TRANSFER_ASYNC, TRANSFER_AS_KERNEL };

struct transfer_request {
    struct region to, from;
    uint64_t width, height, depth;
    uint32_t direction, mode, byte;
};

struct launch_request {
    uint64_t kernel, shared_bytes;
    uint32_t grid[3], block[3];
    uint32_t cooperative, unused;
};

/* The host touches a guarded page. */
struct access_request {
    uint64_t address, size; /* the size is 0 for a read whose bytes may go unused */
    uint64_t is_write;
    uint64_t registers; /* a hash: a loop that only waits repeats it */
    uint32_t is_atomic, is_swap;
    uint64_t frames[FAULT_FRAMES];
};

struct request {
    uint32_t kind, payload_size; /* the payload follows */
    uint32_t is_glue, unused;
    uint64_t site, stream;
    char call[CALL_NAME_SIZE];
    union {
        struct memory_request memory;
        struct transfer_request transfer;
        struct launch_request launch;
        struct {
            uint64_t unit, managed_at;
            uint64_t is_assigned, frames[FAULT_FRAMES]; /* of a use by the host */
        } symbol;
        struct {
            uint64_t key, value;
        } setting;
        struct {
            uint64_t function, data, wants_status;
        } callback;
        struct {
            uint64_t event, since;
        } events;
        struct access_request access;
        struct {
            uint32_t status, may_be_expected;
        } refusal;
    };
};

struct kernel_facts {
    uint32_t shared_bytes, local_bytes, max_threads, max_dynamic_shared_bytes;
    uint32_t parameter_count, parameter_bytes;
    struct parameter_slot {
        uint32_t offset, size;
    } parameters[];
};

enum reply_kind {
    REPLY_DONE,
    REPLY_DONE_AFTER_STORE, /* saves a small copy one exchange */
    REPLY_FETCH,            /* rows of host memory, packed into the window */
    REPLY_STORE,            /* the reverse */
    REPLY_PRINT,            /* `rows.width` bytes in the window */
    REPLY_CALLBACK,         /* values: function, data, whether it wants a status, stream */
};

struct rows {
    uint64_t address, pitch, width, count;
};

struct reply {
    uint32_t kind, status, window;
    uint32_t guards_version; /* changes when the guards have */
    uint32_t may_post;       /* a launch like this one, with no pinned memory, needs no answer */
    union {
        uint64_t values[4];
        struct rows rows;
    };
};

/* Pages that pending work uses, so that the host's accesses to them must be seen. Later ones win. */
struct guard {
    uint64_t start, end, readable;
};

/* Left by the runtime's signal handler as the worker dies. */
struct host_fault {
    uint32_t signal, is_write, is_null, is_stack_overflow, is_second_free;
    uint64_t address;
    uint64_t frames[FAULT_FRAMES]; /* sites, innermost first, ending with 0 */
    char assertion[256];
};

struct bell {
    alignas(64) _Atomic uint32_t rings;
    _Atomic uint32_t listener_asleep;
};

struct mailbox {
    struct bell for_device, for_worker;
    alignas(64) struct reply reply;
    struct host_fault fault;
    uint32_t guard_count;
    struct guard guards[GUARDS_LIMIT];
    _Atomic uint32_t request_bytes;
    alignas(64) uint8_t requests[REQUEST_BYTES];
    alignas(64) uint8_t windows[2][WINDOW_BYTES];
};
