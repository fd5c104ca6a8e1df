/* arguments.h: one case's arguments in memory that a worker can map. Private to this folder. */
#pragma once

#include "worker/execute.h"
#include "worker/protocol.h"

struct parcel {
    const struct case_call *call;
    struct wire_case layout; /* the runner's own copy, which the worker cannot change */
    int file;
    char *memory;
    size_t size;
};

bool parcel_init(struct parcel *parcel, const struct case_call *call, GError **error);
void parcel_clear(struct parcel *parcel);

/* Copies the arguments that have a bit in `came_back` to `after`. */
void parcel_unpack(const struct parcel *parcel, uint64_t came_back, struct argument_after *after);

/* The bytes of all the arguments. */
size_t call_size(const struct case_call *call);
