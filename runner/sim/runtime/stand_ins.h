/* stand_ins.h: the host's use of its stand-ins for __device__ and __constant__ variables, whose pages are
 * protected until the first access. A program may use one as a buffer for copies. Otherwise a read is
 * reported at once, and an assignment at the next launch. */
#pragma once

#include "sim/runtime/registry.h"

void stand_in_watch(const struct symbol *variable, size_t size);

/* For a fault at `address`. Returns whether that is in a stand-in, which is then open. */
bool stand_in_touched(uintptr_t address, bool is_read);

/* For each side of a copy. */
void stand_in_copied(const void *pointer);

void stand_ins_report_assigned(struct api_call launch);
