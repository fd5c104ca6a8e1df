// Failing calls and host faults. The argument chooses a scene; test_runtime.py says what each must give.
#include "scenes.h"

#include <algorithm>
#include <assert.h>
#include <curand.h>
#include <signal.h>
#include <unistd.h>
#include <vector>

__global__ void store(int *v, int index)
{
    if (threadIdx.x == 0)
        v[index] = 1; // pending_at_exit, killed_outright
}

static int *d;
static const size_t too_much = (size_t)1 << 45;

SCENE(size_probed)
{
    void *big;
    size_t size = too_much;
    while (cudaMalloc(&big, size) != cudaSuccess)
        size >>= 15;
    cudaFree(big);
}

SCENE(size_unchecked)
{
    void *big;
    cudaMalloc(&big, too_much); // size_unchecked
}

SCENE(size_fatal)
{
    void *big;
    if (cudaMalloc(&big, too_much) != cudaSuccess) // size_fatal
        exit(1);
}

SCENE(size_seen_as_last_error)
{
    void *big;
    cudaMalloc(&big, too_much);
    printf("%s\n", cudaGetErrorString(cudaGetLastError()));
}

SCENE(devices_probed)
{
    cudaDeviceProp properties;
    int count = 0;
    while (cudaGetDeviceProperties(&properties, count) == cudaSuccess)
        count++;
    printf("%d\n", count);
}

SCENE(peers_probed)
{
    if (cudaDeviceEnablePeerAccess(1, 0) != cudaSuccess)
        printf("%s\n", cudaGetErrorName(cudaMemcpyPeer(d + 1, 0, d, 0, 4)));
}

SCENE(block_size_probed)
{
    int threads = 4096;
    do
        store<<<1, threads /= 2>>>(d, 0);
    while (cudaGetLastError() != cudaSuccess);
    printf("%d\n", threads);
}

SCENE(refused_launch_only_printed)
{
    store<<<1, 2048>>>(d, 0); // refused_launch_only_printed
    printf("%s\n", cudaGetErrorString(cudaGetLastError()));
    store<<<1, 1>>>(d, 1);
}

SCENE(grid_shrinks_to_nothing)
{
    for (int blocks = 1; blocks >= 0; blocks--)
        store<<<blocks, 1>>>(d, 0); // grid_shrinks_to_nothing
    printf("%s\n", cudaGetErrorString(cudaGetLastError()));
}

SCENE(destroyed_stream)
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    store<<<1, 1, 0, stream>>>(d, 0);
    cudaStreamDestroy(stream);
    store<<<1, 1, 0, stream>>>(d, 0); // destroyed_stream
}

SCENE(device_called_host)
{
    cudaMemcpy(d + 1, d, 4, cudaMemcpyHostToDevice); // device_called_host
}

SCENE(stack_array_overrun)
{
    int few[4];
    cudaMemcpy(few, d, 400, cudaMemcpyDeviceToHost); // stack_array_overrun
    printf("%d\n", few[3]);
}

SCENE(freed_buffer_uploaded)
{
    int *host = (int *)calloc(100, sizeof(int));
    free(host); // freed_buffer_uploaded
    cudaMemcpy(d, host + 1, 4, cudaMemcpyHostToDevice);
}

SCENE(download_into_a_vector_that_grew)
{
    std::vector<int> host(4);
    int *data = host.data();
    host.resize(100);
    cudaMemset(d, 0, 4);
    cudaMemcpy(data, d, 4, cudaMemcpyDeviceToHost); // download_into_a_vector_that_grew
}

SCENE(freed_place_reused_by_a_library)
{
    for (int i = 0; i < 100; i++) {
        free(malloc(8));
        char *text = strdup("abc");
        cudaMemcpy(d, text, 4, cudaMemcpyHostToDevice);
        free(text);
    }
}

SCENE(host_frees_twice)
{
    int *host = new int[4];
    delete[] host;
    delete[] host; // host_frees_twice
}

struct Shape {
    virtual ~Shape()
    {
    }
};

SCENE(local_object_deleted)
{
    Shape local, *shape = &local;
    delete shape; // local_object_deleted
}

SCENE(vector_overrun)
{
    std::vector<int> v(100);
    cudaMemcpy(d, v.data() + 1, 400, cudaMemcpyHostToDevice); // vector_overrun
}

SCENE(address_of_host_pointer)
{
    int *v = new int[100];
    cudaMemcpy(&v, d, 400, cudaMemcpyDeviceToHost); // address_of_host_pointer
}

SCENE(host_pitch_of_the_device)
{
    int rows[2][4];
    cudaMemcpy2D(rows, 200, d, 200, 16, 2, cudaMemcpyDeviceToHost); // host_pitch_of_the_device
}

SCENE(overlapping_copy)
{
    cudaMemcpy(d + 1, d, 396, cudaMemcpyDeviceToDevice); // overlapping_copy
}

SCENE(pinned_given_to_free)
{
    int *v;
    cudaMallocHost(&v, 4);
    free(v); // pinned_given_to_free
}

static void fill_managed(size_t bytes, int count)
{
    volatile int *v;
    cudaMallocManaged(&v, bytes); // managed_overrun_by_one
    for (int i = 0; i < count; i++)
        v[i] = 1; // managed_sized_in_elements
    cudaFree((void *)v);
}

SCENE(managed_overrun_by_one)
{
    fill_managed(400, 101);
}

SCENE(managed_sized_in_elements)
{
    fill_managed(5000, 5000);
}

SCENE(managed_after_reset)
{
    volatile int *v;
    cudaMallocManaged(&v, 4);
    cudaDeviceReset();
    *v = 1; // managed_after_reset
}

__constant__ int table[4];

SCENE(stand_in_as_buffer)
{
    printf("%zd\n", read(fileno(fopen("/dev/zero", "r")), table, sizeof table));
    table[3] = 1;
    cudaMemcpyToSymbol(table, table, sizeof table);
    store<<<1, 1>>>(d, 0);
}

__global__ void look_up(int *v)
{
    *v = table[3];
}

__device__ int *only_passed_on;

SCENE(stand_in_as_ordinary_global)
{
    only_passed_on = d;
    store<<<1, 1>>>(only_passed_on, 0);
}

SCENE(stand_in_read)
{
    printf("%d\n", (int)table[3]); // stand_in_read
}

SCENE(stand_in_cleared_between_launches)
{
    store<<<1, 1>>>(d, 0);
    table[3] = 0; // stand_in_cleared_between_launches
    store<<<1, 1>>>(d, 0);
}

SCENE(line_buffer_grown)
{
    size_t room = 4;
    char *line = (char *)malloc(room), text[] = "sixteen letters\n";
    FILE *file = fmemopen(text, sizeof text, "r");
    ssize_t length = getline(&line, &room, file);
    cudaMemcpy(d, line, length, cudaMemcpyHostToDevice);
    fclose(file), free(line);
}

SCENE(device_array_saved)
{
    void *image;
    cudaMalloc(&image, 1 << 16);
    fwrite(image, 1, 1 << 16, fopen("image", "w")); // device_array_saved
}

__global__ void allocate(int **v)
{
    *v = new int(1);
}

SCENE(kernel_heap_copied)
{
    int *block, value;
    allocate<<<1, 1>>>((int **)d);
    cudaMemcpy(&block, d, sizeof block, cudaMemcpyDeviceToHost);
    cudaMemcpy(&value, block, sizeof value, cudaMemcpyDeviceToHost); // kernel_heap_copied
}

SCENE(shared_memory_asked_for)
{
    size_t bytes;
    cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, store, 4, 64);
    printf("%zu\n", bytes);
}

SCENE(large_round_trip)
{
    const size_t width = 300001, rows = 5;
    std::vector<char> in(width * rows), out(in.size());
    char *pitched;
    size_t pitch;
    std::generate(in.begin(), in.end(), rand);
    cudaMallocPitch(&pitched, &pitch, width, rows);
    cudaMemcpy2D(pitched, pitch, in.data(), width, width, rows, cudaMemcpyHostToDevice);
    cudaMemcpy2D(out.data(), width, pitched, pitch, width, rows, cudaMemcpyDeviceToHost);
    printf("%d", in == out);
    std::fill(out.begin(), out.end(), 0);
    cudaMemcpy2D(pitched, 7, in.data(), 5, 5, 200000, cudaMemcpyHostToDevice);
    cudaMemcpy2D(out.data(), 5, pitched, 7, 5, 200000, cudaMemcpyDeviceToHost);
    printf(" %d\n", std::equal(in.begin(), in.begin() + 1000000, out.begin()));
    cudaFree(pitched);
}

SCENE(many_managed_nodes)
{
    std::vector<int *> nodes(70000);
    for (int *&node : nodes)
        cudaMallocManaged(&node, sizeof(int));
    store<<<1, 1>>>(nodes.back(), 0);
    cudaDeviceSynchronize();
    printf("%d\n", *nodes.back());
    std::for_each(nodes.begin(), nodes.end(), cudaFree);
}

SCENE(device_pointer_in_library)
{
    std::vector<int> copy(d, d + 100); // device_pointer_in_library
    printf("%d\n", copy[0]);
}

SCENE(managed_after_free)
{
    volatile int *v;
    cudaMallocManaged(&v, 4);
    cudaFree((void *)v);
    *v = 1; // managed_after_free
}

SCENE(null_pointer)
{
    printf("so far\n");
    *(volatile int *)getenv("no such name") = 1; // null_pointer
}

SCENE(stack_overflow)
{
    volatile char huge[64 << 20];
    huge[0] = 1; // stack_overflow
}

SCENE(host_assertion)
{
    assert(d == NULL); // host_assertion
}

SCENE(pending_at_exit)
{
    store<<<1, 1>>>(d, 100);
    _exit(0);
}

SCENE(killed_outright)
{
    for (int index = 99; index <= 100; index++)
        store<<<1, 1>>>(d, index);
    raise(SIGUSR1);
}

SCENE(endless_host_loop)
{
    for (volatile int i = 0;; i = 0) // endless_host_loop
        ;
}

SCENE(endless_memsets)
{
    char *big;
    cudaMalloc(&big, 16 << 20);
    for (;;)
        cudaMemset(big, 0, 16 << 20); // endless_memsets
}

static void draw(float *to, size_t count)
{
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(generator, to, count); // draw_counted_in_bytes, draw_into_host_array
    curandDestroyGenerator(generator);
}

SCENE(draw_counted_in_bytes)
{
    draw((float *)d, 400);
}

SCENE(draw_into_host_array)
{
    float numbers[4];
    draw(numbers, 4);
}

SCENE(more_than_the_simulator_has)
{
    size_t available, total;
    void *big;
    cudaMemGetInfo(&available, &total);
    cudaMalloc(&big, total + 1);
}

int main(int, char **arguments)
{
    cudaMalloc(&d, 400), cudaMemset(d, 0, 400);
    play(arguments[1]);
    cudaFree(d);
}
