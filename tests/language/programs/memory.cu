#include "expect.h"

#include <iostream>
#include <numeric>
#include <stdexcept>
#include <vector>

static_assert(alignof(float4) == 16 && alignof(float2) == 8 && alignof(float3) == 4 && sizeof(uchar4) == 4);
static_assert(alignof(double2) == 16 && alignof(char2) == 2 && sizeof(short3) == 6 && sizeof(dim3) == 12);

struct __align__(8) Particle {
    char kind;
    int steps;
    double mass;
};

__constant__ float weights[4] = {1, 2, 3, 4};
__managed__ int visits = 100;
__device__ __managed__ float result[2];
__device__ const char *greeting = "hi";
static __device__ Particle particles[2];

/* These are also names in the C library. */
int random_value = 3, error = 4;

__global__ void vectors(const float4 *__restrict__ in, float4 *out)
{
    extern __shared__ float4 staged[];
    __shared__ uchar4 bytes[2];
    int i = threadIdx.x;
    staged[i] = __ldg(&in[i]);
    bytes[i] = make_uchar4(i, 2, 3, 4);
    __syncthreads();
    float4 v = staged[1 - i];
    out[i] = make_float4(v.x * weights[0], v.y * weights[1], v.z * weights[2], v.w * weights[3]);
    uchar4 other = bytes[1 - i];
    EXPECT(other.x == 1 - i && other.w == 4 && __isShared(staged) && __isGlobal(out) && !__isGlobal(bytes));
}

__global__ void variables()
{
    int i = threadIdx.x;
    atomicAdd(&visits, 1);
    result[i] = greeting[i];

    /* Its padding and one field stay unset, which is no mistake while nothing reads them. */
    Particle partial;
    partial.kind = 'p';
    partial.mass = i;
    particles[i] = partial;
    Particle again = particles[i];
    EXPECT(again.kind == 'p' && again.mass == i);

    int histogram[6] = {}, squares[4];
    histogram[i + 2]++;
    for (int j = 0; j < 4; j++)
        squares[j] = j * j;
    char text[8];
    memset(text, 0, sizeof text);
    memcpy(text, greeting, i + 1);
    EXPECT(histogram[2] == 1 - i && squares[i + 2] == (i + 2) * (i + 2) && text[i] == "hi"[i] &&
           text[2] == 0);
}

int main()
{
    std::vector<float> values(8);
    std::iota(values.begin(), values.end(), 1.0f);
    float4 *buffer;
    cudaMalloc(&buffer, 4 * sizeof *buffer);
    cudaMemcpy(buffer, values.data(), 2 * sizeof *buffer, cudaMemcpyHostToDevice);
    vectors<<<1, 2, 2 * sizeof(float4)>>>(buffer, buffer + 2);
    cudaMemcpy(values.data(), buffer + 2, 2 * sizeof *buffer, cudaMemcpyDeviceToHost);
    EXPECT(values == std::vector<float>{5, 12, 21, 32, 1, 4, 9, 16});
    cudaFree(buffer);

    EXPECT(visits == 100);
    visits += 10;
    variables<<<1, 2>>>();
    cudaDeviceSynchronize();
    EXPECT(visits == 112 && result[0] == 'h' && result[1] == 'i' && random_value + error == 7);

    try {
        throw std::runtime_error("caught");
    } catch (const std::exception &failure) {
        EXPECT(failure.what() == std::string("caught"));
    }
    return finish();
}
