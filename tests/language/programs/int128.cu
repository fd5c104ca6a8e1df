// A kernel divides and converts 128-bit integers as the host does.
#include "expect.h"

template <class T> struct Results {
    T quotient, rest, third, from_float, from_double;
    float as_float;
    double as_double;
};

template <class T> __host__ __device__ Results<T> work_out(T a, T b)
{
    return {a / b, a % b, a / 3, (T)(float)(a / 4), (T)(double)(a / 4), (float)a, (double)a};
}

template <class T> __global__ void compare(T a, T b, Results<T> host)
{
    Results<T> own = work_out(a, b);
    EXPECT(own.quotient == host.quotient && own.rest == host.rest && own.third == host.third);
    EXPECT(own.from_float == host.from_float && own.from_double == host.from_double);
    EXPECT(own.as_float == host.as_float && own.as_double == host.as_double);
}

__global__ void saturate(double huge)
{
    const unsigned __int128 all = ~(unsigned __int128)0;
    EXPECT((unsigned __int128)huge == all && (unsigned __int128)(float)huge == all);
    EXPECT((__int128)huge == all >> 1 && (__int128)(float)huge == all >> 1);
    EXPECT((__int128)-huge == ~(all >> 1) && (unsigned __int128)-huge == 0);
}

template <class T> void try_pairs()
{
    const T large = (T)0x7edcba9876543210 << 64 | 0x0123456789abcdef;
    const T values[] = {7, (T)-5, 1000000000000000003, large, -large, large >> 40};
    for (T a : values)
        for (T b : values)
            compare<<<1, 1>>>(a, b, work_out(a, b));
}

int main()
{
    try_pairs<__int128>();
    try_pairs<unsigned __int128>();
    saturate<<<1, 1>>>(1e300);
    return finish();
}
