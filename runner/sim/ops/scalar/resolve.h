/* resolve.h: from a name to its operation.
 *
 * Most names stand in a table. The others are families, too large to list: an operation for one of them
 * is made when it is first asked for, as a struct that starts with its `struct op`.
 */
#pragma once

#include "sim/ops/table.h"

const struct op *op_resolve(const char *name, const struct op_row *const *tables);

/* The name that a library function stands for, newly allocated, or null. */
char *alias_expand(const char *name);

/* An instruction's name, taken apart. */
struct op_name {
    char stem[24]; /* the opcode and any suffixes not below: "setp.lt" */
    enum ptx_type types[3];
    unsigned type_count;
    int rounding;  /* FE_TONEAREST and its kin */
    bool integral; /* rounds to a whole number */
    bool ftz, sat;
};

/* An operation that computes one active lane at a time, from the lanes' bits. */
struct lane_op {
    struct op op;
    uint64_t (*compute)(const struct lane_op *op, const uint64_t *sources);
};

void lane_op_run(const struct op_call *call);
void op_run_rounded(void (*run)(const struct op_call *), const struct op_call *call, int rounding);

/* Each returns a new operation, or null when the name is not of its family. */
struct op *conversion_new(const struct op_name *name);
struct op *video_op_new(const struct op_name *name);
struct op *libm_op_new(const char *name);

/* Runs `base` with the name's rounding, .ftz and .sat, for `set`, or on halves. In that case, `base` is the
 * operation for doubles, or for floats when there is none. */
struct op *modified_op_new(const struct op *base, const struct op_name *name);

static inline uint64_t lane_read(const void *lanes, enum ptx_type type, size_t lane)
{
    return lane_size(type) == 8 ? ((const uint64_t *)lanes)[lane] : ((const uint32_t *)lanes)[lane];
}

static inline void lane_write(void *lanes, enum ptx_type type, size_t lane, uint64_t bits)
{
    if (lane_size(type) == 8)
        ((uint64_t *)lanes)[lane] = bits;
    else
        ((uint32_t *)lanes)[lane] = (uint32_t)bits;
}
