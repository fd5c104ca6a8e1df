/* copies.h: copies and memsets: checking them (copies.c) and moving their bytes (transfer.c). */
#pragma once

#include "sim/device/schedule.h"

/* One side of a checked transfer. */
struct transfer_side {
    struct allocation *allocation; /* null for pageable host memory */
    uint64_t start;                /* an offset in the allocation, or else an address in the worker */
    uint64_t pitch, slice_pitch;
};

struct transfer {
    struct stream_work work;
    struct transfer_side to, from;
    uint64_t width, height, depth;
    bool is_memset, as_kernel, is_glue;
    uint8_t byte;
};

/* Pageable memory is used only during the call, so a transfer that has some must run before it returns. */
uint64_t transfer_run(struct device *device, struct stream_work *work);

/* The bytes from a side's start to its end. */
uint64_t transfer_span(const struct transfer *transfer, const struct transfer_side *side);

void handle_copy(struct device *device);
void handle_set(struct device *device);
