/* protocol.h: between the runner and culab-worker, which it starts as one of
 *
 *     culab-worker variant RUNTIME OBJECT ENTRY
 *     culab-worker program RUNTIME OBJECT ARGV...
 *     culab-worker probe "" LIBCUDART SYMBOL          no socket: only exits with 0 if the card works
 *
 * RUNTIME is the simulator's runtime library, or empty on the gpu. The worker sends REPLY_STARTED, and
 * REPLY_LOADED once the object's constructors have run. A program then runs, and sends REPLY_DONE if its
 * `main` returns. A variant answers each request with REPLY_DONE, and exits when the socket closes.
 * On the gpu it may be started before its turn, so it makes no context until it gets a first byte.
 *
 * The code under test shares the worker's memory, so the runner trusts nothing after REPLY_STARTED.
 */
#pragma once

#include <stdint.h>

/* On `sim`, the descriptors of sim/link/descriptors.h follow the socket. */
enum { WORKER_SOCKET = 3, WORKER_FIRST_DEVICE_DESCRIPTOR };
enum { MAX_ARGUMENTS = 32 }; /* of `solve` */

/* A request is one byte, with a descriptor of the case's memory. */
enum request { REQUEST_RUN, REQUEST_BENCHMARK };

enum reply_kind { REPLY_STARTED, REPLY_LOADED, REPLY_DONE, REPLY_NO_MEMORY, REPLY_FAILED };

struct worker_reply {
    uint32_t kind;
    uint32_t reusable;  /* the next case would start as in a fresh worker */
    uint64_t came_back; /* a bit for each argument whose `after` is filled */
    double milliseconds;
    char text[512]; /* the name of the CUDA status, or why the worker failed */
};

struct wire_argument {
    char name[64];
    uint32_t role, memory; /* as in culab/lab.h */
    uint64_t element_size, size;
    uint64_t given, after; /* offsets in the case's memory */
};

/* The start of a case's memory. */
struct wire_case {
    uint32_t count;
    uint32_t unwritten_byte;
    struct wire_argument arguments[MAX_ARGUMENTS];
};
