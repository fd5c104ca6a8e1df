/* table.h: turns a list of operations into lane loops and the table that names them.
 *
 * A list is a macro of rows OP(function, "its names", result, (sources), expression), where the expression
 * computes one lane from the sources a, b, c and d. The types are those of lane.h.
 */
#pragma once

#include "sim/ops/lane.h"

struct op_row {
    const char *names; /* separated by spaces; null after a table's last row */
    struct op op;
};

/* The lanes of a source for one warp. The compiler drops the reads of a missing one. */
static inline const void *op_source(const struct op_call *call, unsigned index, unsigned warp, int type)
{
    static const uint32_t no_lanes[WARP_LANES];
    if (type == PTX_NO_TYPE)
        return no_lanes;
    return (const char *)call->source[index] + (size_t)warp * call->step[index];
}

#define OP_APPLY(macro, ...) macro(__VA_ARGS__)
#define OP_FIRST_FOUR(A, B, C, D, ...) A, B, C, D
#define OP_PADDED(...) OP_FIRST_FOUR(__VA_ARGS__, none, none, none, none)

/* Lanes are independent, even where the result is one of the sources. */
#define OP_EACH_LANE _Pragma("omp simd") for (size_t lane = 0; lane < WARP_LANES; lane++)

#define OP_WARP_SOURCES(A, B, C, D)                                                                          \
    const lane_##A *as = op_source(&call, 0, warp, TYPE_##A);                                                \
    const lane_##B *bs = op_source(&call, 1, warp, TYPE_##B);                                                \
    const lane_##C *cs = op_source(&call, 2, warp, TYPE_##C);                                                \
    const lane_##D *ds = op_source(&call, 3, warp, TYPE_##D)

#define OP_LANE_SOURCES(A, B, C, D)                                                                          \
    [[maybe_unused]] value_##A a = from_##A(as[lane]);                                                       \
    [[maybe_unused]] value_##B b = from_##B(bs[lane]);                                                       \
    [[maybe_unused]] value_##C c = from_##C(cs[lane]);                                                       \
    [[maybe_unused]] value_##D d = from_##D(ds[lane])

#define OP_FUNCTION(function, names, R, sources, expression)                                                 \
    static void function(const struct op_call *given)                                                        \
    {                                                                                                        \
        const struct op_call call = *given;                                                                  \
        for (unsigned warp = 0; warp < call.warps; warp++) {                                                 \
            lane_##R *results = (lane_##R *)call.result + (size_t)warp * WARP_LANES;                         \
            OP_APPLY(OP_WARP_SOURCES, OP_PADDED sources);                                                    \
            OP_EACH_LANE                                                                                     \
            {                                                                                                \
                OP_APPLY(OP_LANE_SOURCES, OP_PADDED sources);                                                \
                results[lane] = to_##R(expression);                                                          \
            }                                                                                                \
        }                                                                                                    \
    }

#define OP_TYPE(T) (enum ptx_type) TYPE_##T
#define OP_TYPES(A, B, C, D) OP_TYPE(A), OP_TYPE(B), OP_TYPE(C), OP_TYPE(D)
#define OP_ROW(function, names, R, sources, ...)                                                             \
    {names, {function, OP_TYPE(R), {OP_APPLY(OP_TYPES, OP_PADDED sources)}}},

#define OP_TABLE(table, LIST)                                                                                \
    LIST(OP_FUNCTION)                                                                                        \
    const struct op_row table[] = {LIST(OP_ROW){}}

extern const struct op_row integer_ops[], real_ops[], compare_ops[], convert_ops[], maths_ops[], xorwow_ops[];
extern const struct op_row bit_ops[], half_ops[], rare_integer_ops[], rare_real_ops[], int128_ops[],
    mrg_ops[];
