/* runtime.h: what libculab_runtime.so offers beside the CUDA API. It needs only the C library.
 *
 * It runs in the untrusted worker, so it decides nothing: it passes each call to the device.
 */
#pragma once

#include "sim/headers/driver_types.h"

#include <stdint.h>

#define RUNTIME_API __attribute__((visibility("default")))

/* ---- For culab-worker, through dlsym ---- */

/* Call it once, before loading `object`, which must be the very string that dlopen gets. It takes over
 * SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP and SIGXCPU: each is reported with its line, the last as
 * a hang, and then ends the process as it would have. Returns 0, or an errno value. */
RUNTIME_API int culabConnect(int socket, int memory, const char *object);

/* Between culabGlue(true) and culabGlue(false), calls are culab's own: they have no line, their failures are
 * no findings, and neither are never-written bytes that they copy back. Results computed from unset values
 * still are. */
RUNTIME_API void culabGlue(bool own);

/* cudaMalloc for a lab's array, which findings call `name`, and which never leaks. Its bytes are
 * `fill_byte`, yet unset. */
RUNTIME_API cudaError_t culabAllocateArgument(void **pointer, size_t size, const char *name,
                                              unsigned element_size, int fill_byte);

/* ---- For libraries within this one, such as cuRAND. Each finds the user's line by itself. ---- */

/* An api-error finding. `help` may be null. */
void runtime_report_error(const char *message, const char *help);

/* Ends the run as not simulated. */
[[noreturn]] void runtime_not_simulated(const char *feature);

/* Stores `bytes` at a device address in stream order, as a kernel would. `call` is the API function that
 * findings name. A bad address, size or stream is reported here, and its error is returned. */
cudaError_t runtime_fill(const char *call, void *device, const void *bytes, size_t size, cudaStream_t stream);
