#include "lane_work.h"

#include <curand_kernel.h>

#define ITEM (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define ROW (int)(blockIdx.y * blockDim.y + threadIdx.y)

__global__ void saxpy(const float *x, float *y, int n)
{
    int i = ITEM;
    if (i < n)
        y[i] = 2.F * x[i] + y[i];
}

__global__ void matmul(const float *A, const float *B, float *C, int n)
{
    __shared__ float a[TILE][TILE], b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        a[y][x] = A[row * n + t + x];
        b[y][x] = B[(t + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    C[row * n + column] = sum;
}

__global__ void reduce(const float *in, float *out, int n)
{
    __shared__ float sums[BLOCK];
    int t = threadIdx.x, i = ITEM;
    sums[t] = i < n ? in[i] : 0.F;
    __syncthreads();
    for (int d = BLOCK / 2; d; d >>= 1) {
        if (t < d)
            sums[t] += sums[t + d];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = sums[0];
}

__global__ void hist(const uint8_t *in, uint32_t *bins, int n)
{
    int i = ITEM;
    if (i < n)
        atomicAdd(&bins[in[i]], 1U);
}

__global__ void life(const uint8_t *in, uint8_t *out, int n)
{
    int x = ITEM, y = ROW;
    if (x < n && y < n)
        out[y * n + x] = next_cell(in, x, y, n);
}

__global__ void mandelbrot(uint32_t *out, int n)
{
    out[ROW * n + ITEM] = escape_time(ITEM, ROW, n);
}

__global__ void spmv(const float *x, const uint32_t *columns, float *out, int n)
{
    out[ITEM] = row_product(x, columns, ITEM, n);
}

__global__ void permute(const float *in, const uint32_t *places, float *out)
{
    out[places[ITEM]] = in[ITEM];
}

__global__ void hash(uint64_t *out, int n)
{
    out[ITEM] = mixed(ITEM, n + 1ULL);
}

__global__ void nbody(const double *x, const double *y, double *out, int n)
{
    out[ITEM] = potential(x, y, ITEM, n);
}

__global__ void options(const float *spots, const float *years, float *out)
{
    out[ITEM] = call_price(spots[ITEM] + 1, years[ITEM] + 1);
}

__global__ void scan(const float *in, float *out)
{
    float sum = in[ITEM];
    for (unsigned distance = 1; distance < 32; distance *= 2) {
        float before = __shfl_up_sync(~0U, sum, distance);
        if (threadIdx.x % 32 >= distance)
            sum += before;
    }
    out[ITEM] = sum;
}

__global__ void extremes(const float *in, uint32_t *out)
{
    uint32_t value = (uint32_t)in[ITEM];
    atomicAdd(&out[0], value);
    atomicMax(&out[1], value * ITEM);
}

__global__ void darts(uint32_t *out)
{
    curandState state;
    curand_init(ITEM, 0, 0, &state);
    uint32_t hits = 0;
    for (int i = 0; i < THROWS; i++) {
        float x = curand_uniform(&state), y = curand_uniform(&state);
        hits += x * x + y * y < 1;
    }
    out[ITEM] = hits;
}

// These three work out their places, so no array of indices adds to the memory that they are allowed.
__global__ void updates(uint8_t *out, int n)
{
    out[ITEM * 2654435761ULL % n] += 1;
}

__global__ void flags(uint8_t *out, int n)
{
    out[mixed(ITEM, n)] = 1; // threads that pick the same place race, harmlessly
}

__global__ void tallies(uint8_t *out, int n)
{
    out[mixed(ITEM, n)] += 1; // these lose updates
}

static void launch(const job &job, void *a, void *b, void *out)
{
    int n = job.n;
    dim3 grid = job.square ? dim3(n / TILE, n / TILE) : dim3(n / BLOCK),
         block = job.square ? dim3(TILE, TILE) : dim3(BLOCK);
    switch (job.kernel) {
    case SAXPY:
        return saxpy<<<grid, block>>>((float *)a, (float *)out, n);
    case MATMUL:
        return matmul<<<grid, block>>>((float *)a, (float *)b, (float *)out, n);
    case REDUCE:
        return reduce<<<grid, block>>>((float *)a, (float *)out, n);
    case HIST:
        return hist<<<grid, block>>>((uint8_t *)a, (uint32_t *)out, n);
    case LIFE:
        return life<<<grid, block>>>((uint8_t *)a, (uint8_t *)out, n);
    case MANDELBROT:
        return mandelbrot<<<grid, block>>>((uint32_t *)out, n);
    case SPMV:
        return spmv<<<grid, block>>>((float *)a, (uint32_t *)b, (float *)out, n);
    case PERMUTE:
        return permute<<<grid, block>>>((float *)a, (uint32_t *)b, (float *)out);
    case HASH:
        return hash<<<grid, block>>>((uint64_t *)out, n);
    case NBODY:
        return nbody<<<grid, block>>>((double *)a, (double *)b, (double *)out, n);
    case OPTIONS:
        return options<<<grid, block>>>((float *)a, (float *)b, (float *)out);
    case SCAN:
        return scan<<<grid, block>>>((float *)a, (float *)out);
    case EXTREMES:
        return extremes<<<grid, block>>>((float *)a, (uint32_t *)out);
    case DARTS:
        return darts<<<grid, block>>>((uint32_t *)out);
    case UPDATES:
        return updates<<<grid, block>>>((uint8_t *)out, n);
    case FLAGS:
        return flags<<<grid, block>>>((uint8_t *)out, n);
    case TALLIES:
        return tallies<<<grid, block>>>((uint8_t *)out, n);
    default:
        for (int i = 0; i < n; i++)
            saxpy<<<1, BLOCK>>>((float *)a, (float *)out, BLOCK);
    }
}

static void *on_device(const buffer &buffer)
{
    void *copy;
    cudaMalloc(&copy, buffer.bytes);
    cudaMemcpy(copy, buffer.data, buffer.bytes, cudaMemcpyHostToDevice);
    return copy;
}

int main(int argc, char **argv)
{
    job job;
    job_start(&job, argc, argv);
    void *a = on_device(job.a), *b = on_device(job.b), *out = on_device(job.start);
    for (int repeat = 0; repeat < job.repeats; repeat++) {
        cudaMemcpy(out, job.start.data, job.start.bytes, cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
        job_tic(&job);
        launch(job, a, b, out);
        cudaDeviceSynchronize();
        job_toc(&job);
    }
    cudaMemcpy(job.out.data, out, job.out.bytes, cudaMemcpyDeviceToHost);
    job_finish(&job);
    cudaFree(a);
    cudaFree(b);
    cudaFree(out);
}
