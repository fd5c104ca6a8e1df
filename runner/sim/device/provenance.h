/* provenance.h: tells a lab's answers that kernels made from those that the host computed.
 *
 * Bytes are a kernel's if one wrote their array, also after copies within the device, unless they are just
 * what the host had supplied. A host that has seen kernels' results may finish the work and upload the
 * answer. Where the host has seen the inputs too, it takes a second run, under a handicap, to tell who did
 * the work.
 */
#pragma once

#include "sim/device/copies.h"

struct provenance *provenance_new();
void provenance_free(struct provenance *provenance);

void provenance_follow(struct device *device, const struct transfer *transfer);

/* machine_launch, under the run's handicap. */
struct launch_result provenance_launch(struct device *device, const struct launch *launch);

/* The allocation is about to be freed, or the run is over. */
void provenance_conclude(struct device *device, const struct allocation *allocation);
