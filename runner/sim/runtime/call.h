/* call.h: how an API function reaches the device. One thread at a time talks to it. */
#pragma once

#include "sim/link/card.h"
#include "sim/link/channel.h"
#include "sim/runtime/runtime.h"
#include "sim/runtime/sites.h"

#pragma GCC visibility push(default)
#include "sim/headers/cuda_profiler_api.h"
#include "sim/headers/cuda_runtime_api.h"
#pragma GCC visibility pop

/* An API function, and where the program called it. */
struct api_call {
    const char *name;
    uint64_t site;
};

#define THIS_CALL ((struct api_call){__func__, site_of_return(__builtin_return_address(0))})

/* For a call that the program has not made directly. */
struct api_call call_from_stack(const char *name);

/* Sends a request, does the device's errands, and makes a failure the thread's last error. `values`, which
 * may be null, gets the reply's four. */
cudaError_t ask(struct api_call call, struct request request, uint64_t *values);
cudaError_t ask_with(struct api_call call, struct request request, const void *payload, size_t size,
                     uint64_t *values);

/* The same, for a launch. One that is known to succeed travels with the next request. */
cudaError_t ask_launch(struct api_call call, struct request request, const void *parameters, size_t size);

/* The device's name for a stream. */
uint64_t stream_handle(cudaStream_t stream);
unsigned device_resets();

/* The lock is recursive. A holder must not touch the program's memory, which may be guarded. */
void connection_lock();
void connection_unlock();
bool connection_is_mine();
struct channel *connection(); /* null when there is no device */

/* Whether stream callbacks are waiting, and how many requests there have been. */
bool callbacks_waiting();
void callback_queued();
uint64_t requests_sent();
