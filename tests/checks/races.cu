#include "support.h"

__global__ void next_block(int *in, int *out)
{
    out[ITEM] = 1; // finds: race
    __syncthreads();
    in[ITEM] = out[(ITEM + 256) % WORDS];
}

__global__ void only_the_last_and_first_block(int *in, int *out)
{
    out[ITEM == WORDS - 1 ? 0 : ITEM] = ITEM; // finds: race
}

__global__ void one_byte_of_a_word(int *in, int *out)
{
    if (THREAD == 0)
        out[0] = 1; // finds: race
    if (THREAD == 40)
        ((char *)out)[3] = 2;
}

__global__ void own_bytes_of_a_word(int *in, int *out)
{
    ((char *)out)[ITEM] += THREAD;
}

__global__ void pixels(int *in, int *out)
{
    for (int channel = 0; channel < 3; channel++)
        ((char *)out)[3 * ITEM + channel] += channel;
}

__global__ void one_pixel_too_wide(int *in, int *out)
{
    for (int channel = 0; channel < 3 + (ITEM == 7001); channel++)
        ((char *)out)[3 * ITEM + channel] = ITEM; // finds: race
}

__global__ void row_over_pixels(int *in, int *out)
{
    out[2 * THREAD] = THREAD; // finds: race
    in[THREAD] = out[THREAD];
}

__global__ void unaligned_rows(int *in, int *out)
{
    out[ITEM + 5] += in[ITEM];
}

__global__ void rows_that_overlap_by_one(int *in, int *out)
{
    out[blockIdx.x * 99 + THREAD + 3] = ITEM; // finds: race
}

__global__ void scatter(int *in, int *out)
{
    out[ITEM * 40503U % WORDS] += ITEM;
}

__global__ void scatter_with_one_repeat(int *in, int *out)
{
    out[(ITEM == 777 ? 12345 : ITEM) * 40503U % WORDS] = ITEM; // finds: race
}

// Between the two, the clock runs past what half a record can hold.
__global__ void long_apart(int *in, int *out)
{
    out[THREAD * 7 + blockIdx.x % 2] = ITEM; // finds: race
    for (int i = 0; i < 300000; i++)
        __syncthreads();
    for (int i = 0; i < 16; i++)
        in[16 * ITEM + i] = in[16 * ITEM + (i ^ 1)];
}

__global__ void first_reader_writes(int *in, int *out)
{
    __shared__ int cell;
    if (THREAD == 0)
        cell = 1;
    __syncthreads();
    out[ITEM] = cell; // finds: race
    __syncwarp();
    if (THREAD == 0)
        cell = 2;
}

__global__ void last_reader_writes(int *in, int *out)
{
    out[ITEM] = in[THREAD] + in[THREAD + 1];
    if (THREAD == 63)
        in[63] = 0; // finds: race
}

__global__ void warp_exchange(int *in, int *out)
{
    __shared__ int cells[64];
    cells[THREAD] = in[ITEM];
    __syncwarp();
    int value = cells[THREAD ^ 1] + cells[THREAD ^ 2] + cells[THREAD & 32];
    __syncwarp();
    cells[THREAD] = value;
    out[ITEM] = cells[THREAD];
}

__global__ void exchange_beyond_the_warp(int *in, int *out)
{
    __shared__ int cells[64];
    cells[THREAD] = in[ITEM]; // finds: race
    __syncwarp();
    out[ITEM] = cells[THREAD ^ 32];
}

__global__ void half_warps(int *in, int *out)
{
    __shared__ int cells[32];
    cells[THREAD] = in[ITEM];
    __syncwarp(THREAD < 16 ? 0xffff : 0xffff0000);
    out[ITEM] = cells[THREAD ^ 8];
}

__global__ void exchange_beyond_the_half(int *in, int *out)
{
    __shared__ int cells[32];
    cells[THREAD] = in[ITEM]; // finds: race
    __syncwarp(THREAD < 16 ? 0xffff : 0xffff0000);
    out[ITEM] = cells[THREAD ^ 16];
}

__global__ void atomic_then_plain(int *in, int *out)
{
    atomicAdd(out, 1); // finds: race
    in[ITEM] = *out;
}

__global__ void last_block_reads_too_soon(int *in, int *out)
{
    in[ITEM] = atomicAdd(out, 1); // finds: race
    __syncthreads();
    if (blockIdx.x == gridDim.x - 1 && THREAD == 0)
        out[1] = out[0];
}

__global__ void block_atomic_across_blocks(int *in, int *out)
{
    atomicAdd_block(out, 1); // finds: race
}

__global__ void histogram(int *in, int *out)
{
    atomicAdd(&out[in[ITEM] * 7 % 100], 1);
}

__global__ void last_ticket(int *in, int *out)
{
    __shared__ bool last;
    if (THREAD == 0) {
        in[blockIdx.x] = 2;
        __threadfence();
        last = atomicInc((unsigned *)out, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (last)
        atomicAdd(&out[1], in[THREAD]);
    if (last && THREAD == 0)
        out[0] = 0;
}

__global__ void last_ticket_unfenced(int *in, int *out)
{
    in[blockIdx.x] = 2; // finds: race
    if (atomicAdd(out, 1) == gridDim.x - 1)
        out[1] = in[0];
}

__global__ void lock(int *in, int *out)
{
    while (atomicCAS(out, 0, 1))
        ;
    __threadfence();
    in[0] += 1;
    __threadfence();
    atomicExch(out, 0);
}

__global__ void lock_unfenced_in_the_first_block(int *in, int *out)
{
    while (atomicCAS(out, 0, 1))
        ;
    if (blockIdx.x > 0)
        __threadfence();
    in[0] += 1; // finds: race
    __threadfence();
    atomicExch(out, 0);
}

__global__ void flag_from_a_later_block(int *in, int *out)
{
    if (blockIdx.x == 1) {
        in[0] = 5;
        __threadfence();
        atomicExch(out, 1);
    } else {
        while (!atomicAdd(out, 0))
            ;
        __threadfence();
        out[1] = in[0];
    }
}

__global__ void plain_flag(int *in, int *out)
{
    if (blockIdx.x == 1)
        out[0] = 1;
    while (!out[0]) // finds: race
        ;
}

int main()
{
    run(next_block, 256, 256);
    run(only_the_last_and_first_block, 256, 256);
    run(one_byte_of_a_word, 1, 64);
    run(own_bytes_of_a_word, 1000, 250);
    run(pixels, 256, 256);
    run(one_pixel_too_wide, 256, 256);
    run(row_over_pixels, 1, 32);
    run(unaligned_rows, 600, 100);
    run(rows_that_overlap_by_one, 600, 100);
    run(scatter, 256, 256);
    run(scatter_with_one_repeat, 256, 256);
    run(long_apart, 3, 32);
    run(first_reader_writes, 2, 64);
    run(last_reader_writes, 1, 64);
    run(warp_exchange, 1000, 64);
    run(exchange_beyond_the_warp, 2, 64);
    run(half_warps, 2, 32);
    run(exchange_beyond_the_half, 2, 32);
    run(atomic_then_plain, 1, 32);
    run(last_block_reads_too_soon, 4, 64);
    run(block_atomic_across_blocks, 2, 32);
    run(histogram, 256, 256);
    run(last_ticket, 64, 64);
    run(last_ticket_unfenced, 8, 1);
    run(lock, 4, 64);
    run(lock_unfenced_in_the_first_block, 2, 1);
    run(flag_from_a_later_block, 2, 1);
    run(plain_flag, 2, 1);
}
