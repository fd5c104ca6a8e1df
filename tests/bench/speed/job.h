/* job.h: the inputs, timing and digest that the CUDA, OpenCL and plain C programs share.
 *
 * Each takes KERNEL SIZE REPEATS, and prints each launch's milliseconds and a digest of its output.
 */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum kernel {
    SAXPY,
    MATMUL,
    REDUCE,
    HIST,
    LIFE,
    MANDELBROT,
    SPMV,
    PERMUTE,
    HASH,
    NBODY,
    OPTIONS,
    SCAN,
    EXTREMES,
    DARTS,
    UPDATES,
    FLAGS,
    TALLIES,
    LAUNCHES,
    KERNELS
};
enum content { FLOATS, DOUBLES, BYTES, BITS, COUNTS, LONGS, SHUFFLED };
enum { BLOCK = 256, TILE = 16, MOST_ESCAPES = 256, ROW_ENTRIES = 8, HASH_ROUNDS = 8, THROWS = 512 };

struct buffer {
    enum content content;
    size_t count, bytes;
    void *data;
};

struct job {
    enum kernel kernel;
    int n, repeats, square;
    struct buffer a, b, start, out; /* `out` holds `start` before each launch */
    double started;
};

static uint32_t noise(size_t index)
{
    uint32_t x = (uint32_t)index * 2654435761U;
    x = (x ^ x >> 15) * 2246822519U;
    return x ^ x >> 13;
}

/* Small whole numbers keep float sums exact in any order. */
static struct buffer filled(enum content content, size_t count, size_t seed)
{
    size_t width = content == BYTES || content == BITS ? 1 : content == DOUBLES || content == LONGS ? 8 : 4;
    struct buffer buffer = {content, count, count * width, calloc(count, width)};
    uint32_t *order = (uint32_t *)buffer.data;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = noise(i + seed * count);
        if (content == FLOATS) {
            ((float *)buffer.data)[i] = (float)(value & 7);
        } else if (content == DOUBLES) {
            ((double *)buffer.data)[i] = value / 4294967296.0;
        } else if (width == 1) {
            ((uint8_t *)buffer.data)[i] = (uint8_t)(content == BITS ? value & 1 : value);
        } else if (content == SHUFFLED) {
            order[i] = order[value % (i + 1)];
            order[value % (i + 1)] = (uint32_t)i;
        }
    }
    return buffer;
}

static void job_start(struct job *job, int argc, char **argv)
{
    static const char *const names[KERNELS] = {
        "saxpy", "matmul",  "reduce", "hist",     "life",  "mandelbrot", "spmv",  "permute", "hash",
        "nbody", "options", "scan",   "extremes", "darts", "updates",    "flags", "tallies", "launches"};
    int kernel = 0;
    while (argc == 4 && kernel < KERNELS && strcmp(names[kernel], argv[1]) != 0)
        kernel++;
    if (argc != 4 || kernel == KERNELS) {
        fprintf(stderr, "usage: %s KERNEL SIZE REPEATS\n", argv[0]);
        exit(2);
    }
    job->kernel = (enum kernel)kernel;
    job->n = (int)strtol(argv[2], NULL, 10);
    job->repeats = (int)strtol(argv[3], NULL, 10);
    job->square = kernel == MATMUL || kernel == LIFE || kernel == MANDELBROT;
    size_t n = (size_t)job->n * (job->square ? job->n : 1);
    const struct {
        enum content content;
        size_t count;
    } shapes[KERNELS][3] = {
        /* saxpy */ {{FLOATS, n}, {FLOATS, 1}, {FLOATS, n}},
        /* matmul */ {{FLOATS, n}, {FLOATS, n}, {FLOATS, n}},
        /* reduce */ {{FLOATS, n}, {FLOATS, 1}, {FLOATS, n / BLOCK}},
        /* hist */ {{BYTES, n}, {FLOATS, 1}, {COUNTS, 256}},
        /* life */ {{BITS, n}, {FLOATS, 1}, {BITS, n}},
        /* mandelbrot */ {{FLOATS, 1}, {FLOATS, 1}, {COUNTS, n}},
        /* spmv */ {{FLOATS, n * ROW_ENTRIES}, {SHUFFLED, n * ROW_ENTRIES}, {FLOATS, n}},
        /* permute */ {{FLOATS, n}, {SHUFFLED, n}, {FLOATS, n}},
        /* hash */ {{FLOATS, 1}, {FLOATS, 1}, {LONGS, n}},
        /* nbody */ {{DOUBLES, n}, {DOUBLES, n}, {DOUBLES, n}},
        /* options */ {{FLOATS, n}, {FLOATS, n}, {FLOATS, n}},
        /* scan */ {{FLOATS, n}, {FLOATS, 1}, {FLOATS, n}},
        /* extremes */ {{FLOATS, n}, {FLOATS, 1}, {COUNTS, 2}},
        /* darts */ {{FLOATS, 1}, {FLOATS, 1}, {COUNTS, n}},
        /* updates */ {{FLOATS, 1}, {FLOATS, 1}, {BYTES, n}},
        /* flags */ {{FLOATS, 1}, {FLOATS, 1}, {BITS, n}},
        /* tallies */ {{FLOATS, 1}, {FLOATS, 1}, {BITS, n}},
        /* launches */ {{FLOATS, BLOCK}, {FLOATS, 1}, {FLOATS, BLOCK}},
    };
    struct buffer *buffers[] = {&job->a, &job->b, &job->start};
    for (size_t i = 0; i < 3; i++)
        *buffers[i] = filled(shapes[kernel][i].content, shapes[kernel][i].count, i);
    job->out = filled(job->start.content, job->start.count, 0);
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void job_tic(struct job *job)
{
    job->started = milliseconds();
}

static void job_toc(const struct job *job)
{
    printf("time %.4f\n", milliseconds() - job->started);
}

static void job_finish(struct job *job)
{
    const void *out = job->out.data;
    double digest = 0;
    for (size_t i = 0; i < job->out.count; i++) {
        double value = job->out.content == FLOATS    ? ((const float *)out)[i]
                       : job->out.content == DOUBLES ? ((const double *)out)[i]
                       : job->out.content == COUNTS  ? ((const uint32_t *)out)[i]
                       : job->out.content == LONGS   ? (double)((const uint64_t *)out)[i]
                                                     : ((const uint8_t *)out)[i];
        digest += value * (1 + noise(i) % 16);
    }
    printf("digest %.9g\nbytes %zu\n", digest, job->a.bytes + job->b.bytes + job->out.bytes);
    free(job->a.data);
    free(job->b.data);
    free(job->start.data);
    free(job->out.data);
}
