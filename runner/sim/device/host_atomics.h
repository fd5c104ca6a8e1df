/* host_atomics.h: which of the host's accesses are atomic. The processor's instruction does not always tell:
 * an atomic load is an ordinary one, and so is the first guess of a compare-and-swap loop. */
#pragma once

#include "sim/device/device.h"

struct host_atomics *host_atomics_new();
void host_atomics_free(struct host_atomics *atomics);

/* Of the request in hand. A swap withdraws the races of the read that it follows. */
enum access_kind host_access_kind(struct device *device, host_site site);

/* No work is pending any more, so the reads so far lead to no swap that matters. */
void host_atomics_forget_reads(struct host_atomics *atomics);
