/* generator.h: the numbers of a host-API generator, in the library's order.
 *
 * A generator has many sequences, and visits them in turn. A visit gives a group of results: one number
 * or one pair of normals for XORWOW, four of anything for Philox. A group that a call leaves unfinished
 * is made again by the next call, in that call's distribution.
 */
#pragma once

#include "sim/headers/curand.h"

#include <stdint.h>

struct curandGenerator_st {
    bool philox, on_host;
    curandOrdering_t ordering;
    uint64_t seed;
    uint64_t offset; /* where a restart begins; each finished visit adds one */
    cudaStream_t stream;
    union sequence *sequences; /* null until it is started, and again after a setting changes */
    uint64_t started_at, cursor;
    struct curandGenerator_st *next; /* of all live generators */
};

enum distribution { BITS, UNIFORM, NORMAL, LOG_NORMAL };

struct number_format {
    enum distribution distribution;
    bool doubles;
    double mean, stddev;
};

/* Returns false when memory runs out. */
bool generator_start(curandGenerator_t generator);
void generator_reset(curandGenerator_t generator);
void generator_fill(curandGenerator_t generator, const struct number_format *format, void *output,
                    size_t count);
