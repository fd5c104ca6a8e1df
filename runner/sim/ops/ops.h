/* ops.h: operations that compute each lane's result from that lane's operands alone.
 *
 * A value is an array of 32 lanes for each warp, aligned to 64 bytes. A lane is a uint64_t for
 * 64-bit types and a uint32_t for all others. A predicate is 0 or all ones. A 16-bit result is
 * zero-extended. The destination may be the very array that a source of its lane size is.
 *
 * An operation computes every lane, active or not, and never traps, whatever they hold; the core
 * keeps inactive lanes' old values where that matters. Results are the same on every instruction set.
 */
#pragma once

#include "sim/ptx/module.h"

enum { WARP_LANES = 32, OP_SOURCES = 4 };

static inline unsigned lane_size(enum ptx_type type)
{
    return type == PTX_B64 || type == PTX_U64 || type == PTX_S64 || type == PTX_F64 ? 8 : 4;
}

struct op_call {
    const struct op *op; /* the one that is being run */
    void *result;
    const void *source[OP_SOURCES];
    unsigned step[OP_SOURCES]; /* bytes from warp to warp; 0 when all warps share the lanes */
    unsigned warps;            /* at least 1 */
    const uint32_t *active;    /* a lane mask for each warp; a costly operation may skip the other lanes */
};

struct op {
    void (*run)(const struct op_call *call);
    enum ptx_type result;
    enum ptx_type source[OP_SOURCES]; /* PTX_NO_TYPE after the last */
};

/* The operation for a whole instruction name, such as "mad.lo.s32", "setp.ltu.f32" or "cvt.rzi.s32.f64",
 * or for a maths function, such as "__nv_expf". Null when there is none.
 *
 * A function that also returns through pointers has one operation for each result, which takes only the
 * other arguments: "__nv_frexpf" is its return value, if any, and "__nv_frexpf:1" is what it stores
 * through argument 1, counting from 0.
 *
 * The core itself does mov, cvta, isspacep, setp's second result and boolean suffix, and the carry flag. */
const struct op *op_find(const char *name);
