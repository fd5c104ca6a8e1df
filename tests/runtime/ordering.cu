// Streams and the host's memory. The argument chooses a scene; test_runtime.py says what each must give.
#include "scenes.h"

#include <atomic>
#include <fstream>
#include <thread>
#include <unistd.h>
#include <vector>

__managed__ int total = 5;

__global__ void fill(int *v, int n, int step, int value)
{
    for (int i = threadIdx.x * step; i < n; i += blockDim.x * step)
        v[i] = value;
}

__global__ void add_up(const int *v, int n, int *sum)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        atomicAdd(sum, v[i]);
}

__global__ void bump()
{
    total++;
}

__global__ void signal(int *data, volatile int *flag)
{
    *data = 7;
    __threadfence_system();
    *flag = 1;
}

static const int n = 5000;
static int *d, *pinned, *managed;
static cudaStream_t a, b, independent;
static cudaEvent_t event;

static void set_up()
{
    cudaMalloc(&d, n * sizeof(int)), cudaMallocHost(&pinned, n * sizeof(int)),
        cudaMallocManaged(&managed, n * sizeof(int));
    cudaMemset(d, 0, n * sizeof(int)), cudaMemset(pinned, 0, n * sizeof(int)),
        cudaMemset(managed, 0, n * sizeof(int));
    cudaStreamCreate(&a), cudaStreamCreate(&b),
        cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking);
    cudaEventCreate(&event);
}

static void tear_down()
{
    cudaFree(d), cudaFreeHost(pinned), cudaFree(managed);
}

SCENE(interleaved_elements)
{
    fill<<<1, 64, 0, a>>>(d, n, 2, 1);
    fill<<<1, 64, 0, b>>>(d + 1, n - 1, 2, 2);
}

SCENE(one_shared_element)
{
    fill<<<1, 64, 0, a>>>(d, 101, 1, 1);
    fill<<<1, 64, 0, b>>>(d + 100, 100, 1, 2); // one_shared_element
}

SCENE(atomics_from_two_streams)
{
    add_up<<<1, 64, 0, a>>>(d + 1, 100, d);
    add_up<<<1, 64, 0, b>>>(d + 1, 100, d);
}

SCENE(default_stream_between)
{
    fill<<<1, 64, 0, a>>>(d, n, 1, 1);
    cudaMemsetAsync(managed, 0, 4);
    fill<<<1, 64, 0, b>>>(d, n, 1, 2);
}

SCENE(non_blocking_after_memset)
{
    cudaMemset(d, 0, 4); // non_blocking_after_memset
    fill<<<1, 64, 0, independent>>>(d, n, 1, 2);
}

SCENE(copy_after_non_blocking)
{
    int first;
    fill<<<1, 64, 0, independent>>>(d, n, 1, 2);
    cudaMemcpy(&first, d, 4, cudaMemcpyDeviceToHost); // copy_after_non_blocking
    printf("%d\n", first);
}

SCENE(small_upload)
{
    int one = 1;
    cudaMemcpy(d, &one, 4, cudaMemcpyHostToDevice); // small_upload
    add_up<<<1, 1, 0, independent>>>(d, 1, d + 1);
}

SCENE(event_recorded_too_soon)
{
    cudaEventRecord(event, a);
    fill<<<1, 64, 0, a>>>(d, n, 1, 1);
    cudaStreamWaitEvent(b, event);
    cudaMemcpyAsync(pinned, d, 4, cudaMemcpyDeviceToHost, b); // event_recorded_too_soon
}

SCENE(order_through_the_host)
{
    fill<<<1, 64, 0, a>>>(d, n, 1, 1);
    cudaEventRecord(event, a);
    while (cudaEventQuery(event) == cudaErrorNotReady)
        ;
    fill<<<1, 64, 0, b>>>(d, n, 1, 2);
}

SCENE(one_poll_is_no_wait)
{
    cudaMemsetAsync(pinned, 1, 4, a);
    cudaStreamQuery(a);
    printf("%d\n", pinned[0]); // one_poll_is_no_wait
}

SCENE(wait_for_the_other_stream)
{
    fill<<<1, 64, 0, a>>>(managed, n, 1, 1);
    cudaStreamSynchronize(b);
    printf("%d\n", managed[n - 1]); // wait_for_the_other_stream
}

SCENE(columns_in_two_streams)
{
    cudaMemset2DAsync(d, 40, 1, 20, 100, a);
    cudaMemset2DAsync(d + 5, 40, 2, 20, 100, b);
}

SCENE(host_fills_the_other_half)
{
    cudaMemcpyAsync(pinned, d, 1500 * sizeof(int), cudaMemcpyDeviceToHost, a);
    fill<<<1, 64, 0, b>>>(managed, 1500, 1, 3);
    for (int i = 1500; i < n; i++)
        pinned[i] = managed[i] = i;
    cudaDeviceSynchronize();
    printf("%d %d %d\n", managed[1499], managed[1500], pinned[n - 1]);
}

SCENE(host_fills_one_too_many)
{
    fill<<<1, 64, 0, b>>>(managed + 3500, 1500, 1, 3);
    for (int i = 0; i <= 3500; i++)
        managed[i] = i; // host_fills_one_too_many
}

SCENE(host_reads_what_is_only_read)
{
    add_up<<<1, 64, 0, a>>>(managed, n, d);
    cudaMemcpyAsync(d + 1, pinned, 400, cudaMemcpyHostToDevice, b);
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += managed[i] + pinned[i];
    printf("%ld\n", sum);
}

SCENE(system_calls_on_guarded_pages)
{
    add_up<<<1, 64>>>(managed, n, d);
    FILE *file = fopen("saved", "w+");
    printf("%zu", fwrite(managed, sizeof(int), n, file));
    printf(" %d", std::ofstream("streamed").write((char *)managed, n * sizeof(int)).good());
    cudaMemcpyAsync(d, pinned, 4, cudaMemcpyHostToDevice);
    rewind(file);
    printf(" %zd\n", read(fileno(file), pinned + 1, 200) + pread(fileno(file), pinned + 1, 200, 0));
}

SCENE(file_written_too_soon)
{
    cudaMemcpyAsync(pinned + n - 1, d, 4, cudaMemcpyDeviceToHost);
    fwrite(pinned, sizeof(int), n, fopen("saved", "w")); // file_written_too_soon
}

SCENE(host_polls_a_flag)
{
    volatile int *flag = pinned;
    signal<<<1, 1>>>(pinned + 1, flag);
    while (!*flag)
        ;
    printf("%d\n", pinned[1]);
}

SCENE(managed_variable)
{
    total *= 2;
    bump<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d\n", total);
    bump<<<1, 1>>>();
    printf("%d\n", total); // managed_variable
}

SCENE(registered_memory)
{
    std::vector<int> heap(n, 1);
    int stack[8] = {2};
    cudaHostRegister(heap.data(), n * sizeof(int), 0), cudaHostRegister(stack, sizeof stack, 0);
    add_up<<<1, 64>>>(heap.data(), n, stack);
    cudaDeviceSynchronize();
    printf("%d\n", stack[0]);
    cudaMemcpyAsync(heap.data(), d, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", heap[n / 2]); // registered_memory
    cudaHostUnregister(heap.data()), cudaHostUnregister(stack);
}

static void read_registered_too_soon(int *v)
{
    cudaHostRegister(v, 8 * sizeof(int), 0);
    fill<<<1, 8>>>(v, 8, 1, 0);
    printf("%d\n", v[0]); // small_registered_vector, small_registered_global
    cudaHostUnregister(v);
}

SCENE(small_registered_vector)
{
    read_registered_too_soon(std::vector<int>(8).data());
}

SCENE(small_registered_global)
{
    static int v[8];
    read_registered_too_soon(v);
}

__global__ void fill_through(int **v)
{
    **v = 1;
}

SCENE(pinned_behind_a_stored_pointer)
{
    cudaMemcpy(d, &pinned, sizeof pinned, cudaMemcpyHostToDevice);
    fill_through<<<1, 1>>>((int **)d);
    printf("%d\n", pinned[0]); // pinned_behind_a_stored_pointer
}

SCENE(read_overtakes_first_write)
{
    int *fresh, sum;
    cudaMalloc(&fresh, n * sizeof(int));
    fill<<<1, 64, 0, a>>>(fresh, n, 1, 1);
    add_up<<<1, 64, 0, b>>>(fresh, n, d); // read_overtakes_first_write
    cudaMemcpyAsync(&sum, d, sizeof sum, cudaMemcpyDeviceToHost, b);
    cudaFree(fresh);
}

SCENE(freed_in_another_stream)
{
    int *scratch;
    cudaMallocAsync(&scratch, 400, a);
    cudaStreamSynchronize(a);
    fill<<<1, 64, 0, a>>>(scratch, 100, 1, 1);
    cudaFreeAsync(scratch, b); // freed_in_another_stream
}

SCENE(host_waits_for_a_callback)
{
    static std::atomic<bool> done;
    fill<<<1, 64, 0, a>>>(managed, n, 1, 4);
    cudaLaunchHostFunc(a, [](void *) { managed[0] += managed[1], done = true; }, NULL);
    while (!done)
        usleep(1000);
    printf("%d\n", managed[0]);
}

SCENE(host_threads)
{
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; t++)
        threads.emplace_back([t] {
            for (int round = 1; round <= 50; round++) {
                fill<<<1, 32, 0, cudaStreamPerThread>>>(managed + 100 * t, 100, 1, round);
                cudaStreamSynchronize(cudaStreamPerThread);
                managed[1000 + t] += managed[100 * t];
            }
        });
    for (auto &thread : threads)
        thread.join();
    printf("%d %d\n", managed[1000], managed[1003]);
}

SCENE(more_work_than_the_queue_holds)
{
    cudaMemset(d, 1, 1);
    for (int i = 0; i < 10000; i++) {
        add_up<<<1, 1, 0, a>>>(d, 1, d + 1);
        add_up<<<1, 1, 0, b>>>(d, 1, d + 2);
    }
    cudaMemcpy(pinned, d, 12, cudaMemcpyDeviceToHost);
    printf("%d %d\n", pinned[1], pinned[2]);
}

SCENE(streams_come_and_go)
{
    for (int i = 0; i < 5000; i++) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        fill<<<1, 1, 0, stream>>>(d, 1, 1, i);
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
}

SCENE(last_of_many_rounds_unwaited)
{
    for (int round = 0; round < 30; round++) {
        cudaMemcpyAsync(d, pinned, 2000, cudaMemcpyHostToDevice, a);
        for (int i = 500; i < 1024; i++)
            ((volatile int *)pinned)[i] = round;
        cudaStreamSynchronize(a);
    }
    cudaMemcpyAsync(pinned + 900, d, 4, cudaMemcpyDeviceToHost, a);
    for (int i = 0; i <= 900; i++)
        (void)((volatile int *)pinned)[i]; // last_of_many_rounds_unwaited
}

SCENE(last_of_many_chunks_unwaited)
{
    char *chunks;
    cudaMallocHost(&chunks, 600 << 12);
    for (int i = 0; i < 600; i++)
        cudaMemcpyAsync(chunks + (i << 12), d, 4, cudaMemcpyDeviceToHost, i < 599 ? a : b);
    cudaStreamSynchronize(a);
    printf("%d\n", chunks[599 << 12]); // last_of_many_chunks_unwaited
}

/* Two buffers in turn: one stream uploads while the other adds up. */
static void pipeline(bool waits_to_refill)
{
    cudaEvent_t uploaded[2], added[2];
    for (int i = 0; i < 2; i++)
        cudaEventCreate(&uploaded[i]), cudaEventCreate(&added[i]);
    for (int round = 0; round < 10; round++) {
        int half = round % 2, *staged = pinned + 2048 * half, *arrived = d + 2048 * half;
        if (waits_to_refill)
            cudaEventSynchronize(uploaded[half]);
        for (int i = 0; i < 2048; i++)
            staged[i] = round; // pipeline_refilled_too_soon
        cudaStreamWaitEvent(a, added[half]);
        cudaMemcpyAsync(arrived, staged, 2048 * sizeof(int), cudaMemcpyHostToDevice, a);
        cudaEventRecord(uploaded[half], a);
        cudaStreamWaitEvent(b, uploaded[half]);
        add_up<<<1, 64, 0, b>>>(arrived, 2048, managed);
        cudaEventRecord(added[half], b);
    }
    cudaStreamSynchronize(b);
    printf("%d\n", *managed);
}

SCENE(pipeline_with_events)
{
    pipeline(true);
}

SCENE(pipeline_refilled_too_soon)
{
    pipeline(false);
}

SCENE(host_atomic_beside_a_kernel)
{
    add_up<<<1, 64>>>(d, n, managed);
    __sync_fetch_and_add(managed, 2);
    __atomic_exchange_n(managed, 3, __ATOMIC_SEQ_CST);
}

static void double_with_swaps()
{
    for (int old = *managed;
         !__atomic_compare_exchange_n(managed, &old, 2 * old, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);)
        ;
}

SCENE(host_swaps_beside_a_kernel)
{
    add_up<<<1, 64>>>(d, n, managed);
    double_with_swaps();
    double_with_swaps();
}

/* The copy from pageable memory makes the kernel run before the host's first guess. */
SCENE(host_swaps_after_a_kernel_ran)
{
    int one = 1;
    add_up<<<1, 64, 0, a>>>(d, n, managed);
    cudaMemcpyAsync(d, &one, sizeof one, cudaMemcpyHostToDevice, a);
    double_with_swaps();
}

SCENE(host_swaps_beside_plain_writes)
{
    fill<<<1, 64>>>(managed, n, 1, 1); // host_swaps_beside_plain_writes
    double_with_swaps();
}

SCENE(host_reads_after_its_swap)
{
    add_up<<<1, 64>>>(d, n, managed);
    double_with_swaps();
    printf("%d\n", *managed); // host_reads_after_its_swap
}

SCENE(host_loads_and_stores_atomically)
{
    add_up<<<1, 64>>>(d, n, managed);
    std::atomic<int> &count = *(std::atomic<int> *)managed;
    count.store(count + 1, std::memory_order_relaxed);
    __atomic_store_n(managed, __atomic_load_n(managed, __ATOMIC_RELAXED), __ATOMIC_RELAXED);
    __atomic_load_n(managed + 1000, __ATOMIC_RELAXED);
}

__global__ void fill_around(char *text, int start, int end)
{
    for (int i = start - 200 + threadIdx.x; i < end + 200; i += blockDim.x)
        if (i < start || i >= end)
            text[i] = 'x';
}

/* The C library's vectors reach past both ends, most of all near the end of a page. */
SCENE(string_between_a_kernels_bytes)
{
    char *text = (char *)managed, copy[400];
    size_t sum = 0;
    for (int start : {259, 4090})
        for (int length : {3, 170, 300}) {
            char *own = (char *)memset(text + start, 'a', length);
            own[length] = 0;
            fill_around<<<1, 64>>>(text, start, start + length + 1);
            sum += strlen(own) + strspn(own, "ab") + snprintf(copy, sizeof copy, "%s", own);
            sum += strcmp(strcpy(copy, own), own) + !!strchr(own, 'x') + !!strrchr(own, 'x');
            cudaDeviceSynchronize();
        }
    printf("%zu\n", sum);
}

SCENE(string_printed_too_soon)
{
    fill<<<1, 1>>>(managed, 1, 1, 'a');
    printf("<%s>\n", (char *)managed); // string_printed_too_soon
}

/* Launches that need no answer must still guard what they use. */
SCENE(repeated_launch_unwaited)
{
    int *targets[] = {d, d, d, pinned};
    for (int *target : targets)
        fill<<<1, 64>>>(target, n, 1, 1);
    printf("%d\n", pinned[0]); // repeated_launch_unwaited
}

SCENE(callback_calls_cuda)
{
    cudaHostFn_t release = [](void *pointer) { cudaFree(pointer); }; // callback_calls_cuda
    cudaLaunchHostFunc(a, release, d);
}

SCENE(managed_set_in_every_way)
{
    int *v;
    cudaMallocManaged(&v, 4 * 4096 * sizeof(int));
    fill<<<1, 64>>>(v, 4096, 1, 1);
    cudaMemcpy(v + 4096, d, 4096 * sizeof(int), cudaMemcpyDeviceToDevice);
    cudaMemset(v + 2 * 4096, 0, 4096 * sizeof(int));
    for (int i = 3 * 4096; i < 4 * 4096; i++)
        v[i] = 2;
    add_up<<<1, 64>>>(v, 4 * 4096, managed);
    cudaFree(v);
    printf("%d\n", *managed);
}

SCENE(managed_half_set)
{
    int *v;
    cudaMallocManaged(&v, 4096 * sizeof(int)); // managed_half_set
    memset(v, 0, 4096);
    add_up<<<1, 64>>>(v, 4096, managed);
}

int main(int, char **arguments)
{
    set_up();
    play(arguments[1]);
    tear_down();
}
