// What nvcc takes, at most with a warning, and clang by itself does not.
#include "dialect.cuh"
#include "expect.h"

#include <sm_60_atomic_functions.h>

// clang-format off
Particle::Particle() : mass(-1) {}
float Particle::doubled() const { return 2 * mass; }
unsigned Particle::owner() const { return threadIdx.x; }
template <class T> T Box<T>::get() const { return value; }

int tripled(int n);
__host__ __device__ int tripled(int n) { return 3 * n; }

// No kernel calls it.
__host__ __device__ void show(int n) { exit(n); }

// A kernel calls it, but never takes the host's branch.
__host__ __device__ int checked(int n)
{
    if (n < 0)
        std::exit(rand());
    return n;
}

struct Pair {
    int a, b;
    int sum() const;
};
__device__ int Pair::sum() const { return a + b; }

__device__ int halved(int n);
int halved(int n) { return n / 2; }

__device__ int no_value(__device__ int *out) { *out = 1; return; }

__global__ void objects()
{
    __shared__ Particle tile[32], rows[2][32];
    static __shared__ volatile Counter counter;
    __device__ __shared__ int plain[32];
    extern __shared__ int sized[32];
    __shared__ alignas(16) char bytes[16];
    unsigned i = threadIdx.x;
    EXPECT((size_t)bytes % 16 == 0);
    tile[i].mass = rows[1][i].mass = plain[i] = sized[i] = i;
    if (i == 0)
        counter.count = 5;
    __syncthreads();
    EXPECT(tile[31 - i].doubled() == 2 * (31 - i) && rows[1][3].mass == 3 && counter.count == 5);
    EXPECT(plain[1] + sized[2] == 3 && tile[0].owner() == i && Particle().mass == -1 && lane() == i);
#pragma unroll
    Box<int> box = {tripled(i)};
    EXPECT(box.get() == 3 * i);

    EXPECT((Pair{checked(1), halved(4)}.sum() == 3));

    int rest;
    asm("{ .reg .u32 %t; mov.u32 %t, %tid.x;"
        "  rem.u32 %0, %t, %1; }" : "=r"(rest) : "r"(5));
    EXPECT(rest == i % 5);
}

__global__ void shape(unsigned rows) { EXPECT(gridDim.y == rows && blockDim.y == 2); }

main(int count, char **)
{
    int zeros[count + 9] = {0};
    EXPECT(zeros[9] == 0);
    EXPECT(umin(1, 2) + llmax(1, 2) == 3 && fabs(erf(erfinvf(0.5f)) - 0.5) < 1e-6);
    objects << <1, 32 >> > ();
    shape<<<{1, 3}, {4, 2}>>>(3);
    return finish();
}
