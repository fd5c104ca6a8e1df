/* host.h: the parts of culab-worker, the process in which the code under test runs.
 *
 * It needs only the C library, so that it starts quickly. protocol.h says how it is driven.
 */
#pragma once

#include "worker/protocol.h"

#include <stddef.h>

/* The few calls of the CUDA runtime that the worker makes. It finds them through the loaded object. */
struct cuda {
    int (*allocate)(void **pointer, size_t size);
    int (*release)(void *pointer);
    int (*fill)(void *pointer, int byte, size_t size);
    int (*copy)(void *to, const void *from, size_t size, int direction);
    int (*count_devices)(int *count);
    int (*synchronize)();
    int (*last_error)();
    const char *(*error_name)(int error);
    const char *(*error_text)(int error);
    int (*event_create)(void **event);
    int (*event_destroy)(void *event);
    int (*event_record)(void *event, void *stream);
    int (*event_elapsed)(float *milliseconds, void *start, void *end);

    /* Only on `sim`; see sim/runtime/runtime.h. */
    void (*glue)(bool own);
    int (*allocate_argument)(void **pointer, size_t size, const char *name, unsigned element_size, int fill);
};

enum { CUDA_SUCCESS, COPY_TO_DEVICE = 1, COPY_TO_HOST = 2 };

struct host {
    const char *object_path;
    void *runtime; /* null on the gpu */
    void *object;
    struct cuda cuda;
};

void host_reply(struct worker_reply reply);
[[noreturn]] void host_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

void host_connect_simulator(struct host *host, const char *runtime_path);

/* Loads the object unless it is loaded, and finds a symbol in it. */
void *host_symbol(struct host *host, const char *name);
bool host_unload(struct host *host);

/* The first fills `host->cuda` and starts the driver. The second takes a place on the card, if there is one.
 */
void host_start_cuda(struct host *host);
void host_make_context(const struct host *host);

/* Waits for the card, and makes a REPLY_DONE with the first error that is pending. */
struct worker_reply host_finish_cuda(const struct host *host);

[[noreturn]] void serve_variant(struct host *host, const char *entry);
