/* gpu.h: whether the `gpu` back end can work here. */
#pragma once

#include "base/backend.h"
#include "base/error.h"

/* Each fails with what is missing and what to do about it. `error` may be null. */
bool gpu_card_present(GError **error);
char *gpu_find_nvcc(GError **error); /* its path, which the caller frees */

/* The folder with the toolkit's libraries, or null. The caller frees it. */
char *gpu_toolkit_libraries();

/* Text that differs whenever the card may: by machine, boot and CUDA_VISIBLE_DEVICES. The caller frees it. */
char *gpu_card_identity();

/* Turns BACKEND_AUTO into BACKEND_SIM where there is no nvcc or no card that starts, so that BACKEND_AUTO
 * afterwards means both back ends. Fails for BACKEND_GPU there. It starts the driver only once for each boot.
 */
bool backend_resolve(enum backend *backend, GError **error);
