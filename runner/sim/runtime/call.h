/* call.h: how an API function reaches the device. One thread at a time talks to it. */
#pragma once

#include "sim/link/card.h"
#include "sim/link/channel.h"
#include "sim/runtime/runtime.h"

#pragma GCC visibility push(default)
#include "sim/headers/cuda_profiler_api.h"
#include "sim/headers/cuda_runtime_api.h"
#pragma GCC visibility pop

/* An API function, and where the program called it. */
struct call {
    const char *name;
    uint64_t site;
};

#define THIS_CALL ((struct call){__func__, site_of_return(__builtin_return_address(0))})

/* Sends a request, does the device's errands, and makes a failure the thread's last error. `values`, which
 * may be null, gets the reply's four. */
cudaError_t ask(struct call call, struct request request, uint64_t *values);
cudaError_t ask_with(struct call call, struct request request, const void *payload, size_t size,
                     uint64_t *values);

/* The same, for a launch. One that is known to succeed travels with the next request. */
cudaError_t ask_launch(struct call call, struct request request, const void *parameters, size_t size);

/* Fails a call whose arguments are wrong, with an api-error that gives the reason. */
cudaError_t refuse(struct call call, cudaError_t status, const char *reason, const char *help);
cudaError_t refuse_null(struct call call);
cudaError_t refuse_flags(struct call call);

/* The same for a failure that a correct program may expect and handle. */
cudaError_t decline(struct call call, cudaError_t status, const char *reason, const char *help);
cudaError_t check_device(struct call call, int device);

/* The device's name for a stream. */
uint64_t stream_handle(cudaStream_t stream);
unsigned device_resets(void);

/* The lock is recursive. A holder must not touch the program's memory, which may be guarded. */
void connection_lock(void);
void connection_unlock(void);
bool connection_is_mine(void);
struct channel *connection(void); /* null when there is no device */

/* Whether stream callbacks are waiting, and how many requests there have been. */
bool callbacks_waiting(void);
void callback_queued(void);
uint64_t requests_sent(void);

/* ---- sites.c: places in the program's shared object ---- */

void sites_set_object(const char *path);
uint64_t site_of_return(const void *return_address); /* 0 outside the program */
void sites_on_stack(uint64_t sites[FAULT_FRAMES]);
void sites_of_mistake(uint64_t sites[FAULT_FRAMES]); /* slower, but blames a `delete`, not its destructor */
uint64_t site_of_code(uintptr_t address);
struct call call_from_stack(const char *name);
bool program_has_zeroed(uintptr_t address); /* it lies among the variables that start as 0 */
void *program_symbol(const char *name);

/* ---- registry.c: the program's kernels and variables ---- */

struct symbol {
    const void *host; /* the host's stand-in */
    const char *name;
    uint64_t unit;
    bool is_variable;
    uint64_t handle, size;      /* a kernel's number or a variable's address; 0 until it is first used */
    struct kernel_facts *facts; /* of a kernel */
    int carveout;
};

cudaError_t find_kernel(struct call call, const void *host, struct symbol **kernel);
cudaError_t find_variable(struct call call, const void *host, struct symbol **variable);
bool is_variable(const void *host);
