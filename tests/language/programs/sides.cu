// Constants and lambdas that device code may use, although they resemble the host's.
#include "expect.h"

__constant__ const int in_constant[] = {1, 2};
namespace tables
{
static __device__ const int in_global[] = {3, 4};
}
template <class T> __device__ const T of_type[2] = {5, 6};
#ifdef __CUDA_ARCH__
__constant__
#endif
    const int on_both_sides[] = {7, 8};
constexpr int folded[] = {9, 10};

constexpr __host__ __device__ int first_of(const int *values)
{
    return *values;
}

template <class F> __device__ int call(F f)
{
    return f(1);
}

__global__ void constants(int i)
{
    static const int own[] = {11, 12};
    EXPECT(in_constant[i] + tables::in_global[i] + of_type<int>[i] + on_both_sides[i] + own[i] == 32);
    EXPECT(first_of(folded) == 9);
    EXPECT(call([=](int j) { return i + j; }) == 2);
}

template <class F> __global__ void apply(F f)
{
    EXPECT(f(1) == 2);
}

int main()
{
    constants<<<1, 1>>>(1);
    apply<<<1, 1>>>([] __host__ __device__(int i) { return i + 1; });
    apply<<<1, 1>>>([] __device__(int i) { return call([&](int j) { return i + j; }); });
    auto launch = [] { apply<<<1, 1>>>([] __device__(auto i) { return 2 * i; }); };
    launch();
    return finish();
}
