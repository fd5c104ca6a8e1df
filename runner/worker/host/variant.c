/* variant.c: gives `solve` its arguments, and takes back what it leaves in them. */
#include "worker/host/host.h"

#include "culab/lab.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WARM_UP_RUNS = 2, FEWEST_TIMED_RUNS = 3, MOST_TIMED_RUNS = 11, ENOUGH_MILLISECONDS = 20 };

struct loaded_case {
    struct host *host;
    void (*entry)(void *const *arguments);
    char *memory;
    size_t memory_size;
    struct wire_case wire;
    void *arrays[MAX_ARGUMENTS]; /* null for a value */
    void *arguments[MAX_ARGUMENTS];
};

static void require(const struct loaded_case *job, int error, const char *name)
{
    if (error)
        host_fail("cannot put '%s' on the device: %s", name, job->host->cuda.error_text(error));
}

/* It ends at an unmapped page, so that an overrun faults at its line and damages nothing. It is never
 * unmapped, because `solve` may have left it registered with CUDA. */
static void *host_array_new(const struct wire_argument *argument)
{
    size_t page = sysconf(_SC_PAGESIZE);
    size_t size = (argument->size + 15) / 16 * 16, span = (size + page - 1) / page * page;
    char *pages = mmap(nullptr, span + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, span, PROT_READ | PROT_WRITE) < 0)
        host_fail("'%s' does not fit the memory limit", argument->name);
    return pages + page + span - size;
}

static void *device_array_new(const struct loaded_case *job, const struct wire_argument *argument)
{
    const struct cuda *cuda = &job->host->cuda;
    void *array = nullptr;
    require(job,
            cuda->allocate_argument
                ? cuda->allocate_argument(&array, argument->size, argument->name, argument->element_size,
                                          (int)job->wire.unwritten_byte)
                : cuda->allocate(&array, argument->size),
            argument->name);
    return array;
}

static void allocate_arguments(struct loaded_case *job)
{
    for (unsigned i = 0; i < job->wire.count; i++) {
        const struct wire_argument *argument = &job->wire.arguments[i];
        if (argument->role == CULAB_VALUE) {
            job->arguments[i] = job->memory + argument->given;
            continue;
        }
        job->arrays[i] =
            argument->memory == CULAB_DEVICE ? device_array_new(job, argument) : host_array_new(argument);
        job->arguments[i] = &job->arrays[i];
    }
}

static void fill_array(const struct loaded_case *job, const struct wire_argument *argument, void *array)
{
    const struct cuda *cuda = &job->host->cuda;
    const void *given = job->memory + argument->given;
    int unwritten = (int)job->wire.unwritten_byte;
    if (argument->memory == CULAB_HOST && argument->role == CULAB_OUTPUT)
        memset(array, unwritten, argument->size);
    else if (argument->memory == CULAB_HOST)
        memcpy(array, given, argument->size);
    else if (argument->role != CULAB_OUTPUT)
        require(job, cuda->copy(array, given, argument->size, COPY_TO_DEVICE), argument->name);
    else if (!cuda->allocate_argument)
        require(job, cuda->fill(array, unwritten, argument->size), argument->name);
}

static struct worker_reply solve_on_simulator(const struct loaded_case *job)
{
    job->host->cuda.glue(false);
    job->entry(job->arguments);
    job->host->cuda.glue(true);
    return host_finish_cuda(job->host);
}

static struct worker_reply solve_on_card(const struct loaded_case *job)
{
    const struct cuda *cuda = &job->host->cuda;
    void *start = nullptr, *end = nullptr;
    cuda->event_create(&start);
    cuda->event_create(&end);
    cuda->event_record(start, nullptr);
    job->entry(job->arguments);
    cuda->event_record(end, nullptr);

    struct worker_reply reply = host_finish_cuda(job->host);
    float milliseconds;
    if (reply.reusable && cuda->event_elapsed(&milliseconds, start, end) == CUDA_SUCCESS) {
        reply.milliseconds = milliseconds;
        cuda->event_destroy(start);
        cuda->event_destroy(end);
    }
    return reply;
}

static struct worker_reply call_solve(const struct loaded_case *job)
{
    for (unsigned i = 0; i < job->wire.count; i++)
        if (job->arrays[i])
            fill_array(job, &job->wire.arguments[i], job->arrays[i]);
    job->host->cuda.synchronize();
    return job->host->runtime ? solve_on_simulator(job) : solve_on_card(job);
}

static struct worker_reply run(const struct loaded_case *job)
{
    struct worker_reply reply = call_solve(job);
    for (unsigned i = 0; i < job->wire.count; i++) {
        const struct wire_argument *argument = &job->wire.arguments[i];
        void *after = job->memory + argument->after;
        if (argument->role == CULAB_VALUE)
            continue;
        if (argument->memory == CULAB_HOST)
            memcpy(after, job->arrays[i], argument->size);
        else if (!reply.reusable || job->host->cuda.copy(after, job->arrays[i], argument->size, COPY_TO_HOST))
            continue;
        reply.came_back |= UINT64_C(1) << i;
    }
    return reply;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static struct worker_reply benchmark(const struct loaded_case *job)
{
    struct worker_reply reply;
    double times[MOST_TIMED_RUNS], total = 0;
    int count = -WARM_UP_RUNS;
    for (; count < MOST_TIMED_RUNS && (count < FEWEST_TIMED_RUNS || total < ENOUGH_MILLISECONDS); count++) {
        reply = call_solve(job);
        if (reply.milliseconds < 0)
            return reply;
        if (count >= 0)
            total += times[count] = reply.milliseconds;
    }
    qsort(times, count, sizeof *times, ascending);
    reply.milliseconds = times[count / 2];
    return reply;
}

/* Loading the object again resets its variables, on the host and on the card. */
static bool reset_card(const struct loaded_case *job)
{
    for (unsigned i = 0; i < job->wire.count; i++)
        if (job->arrays[i] && job->wire.arguments[i].memory == CULAB_DEVICE)
            job->host->cuda.release(job->arrays[i]);
    job->host->cuda.last_error();
    munmap(job->memory, job->memory_size);
    srand(1);
    return host_unload(job->host);
}

/* Returns false when there are no more. */
static bool receive_request(struct loaded_case *job, char *request)
{
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){request, 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    if (TEMP_FAILURE_RETRY(recvmsg(WORKER_SOCKET, &message, 0)) <= 0 || !CMSG_FIRSTHDR(&message))
        return false;
    int file;
    memcpy(&file, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof file);
    struct stat status = {};
    fstat(file, &status);
    job->memory_size = status.st_size;
    job->memory = mmap(nullptr, job->memory_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (job->memory == MAP_FAILED)
        host_fail("cannot map the case's arguments");
    close(file);
    memcpy(&job->wire, job->memory, sizeof job->wire);
    return true;
}

void serve_variant(struct host *host, const char *entry)
{
    host_symbol(host, entry);
    host_start_cuda(host);
    if (host->runtime)
        host->cuda.glue(true);
    else
        TEMP_FAILURE_RETRY(recv(WORKER_SOCKET, &(char){}, 1, 0));
    host_make_context(host);
    host_reply((struct worker_reply){.kind = REPLY_LOADED});
    for (;;) {
        struct loaded_case job = {.host = host};
        char request;
        if (!receive_request(&job, &request))
            exit(0);
        job.entry = host_symbol(host, entry);
        allocate_arguments(&job);
        struct worker_reply reply = request == REQUEST_BENCHMARK ? benchmark(&job) : run(&job);
        reply.reusable = reply.reusable && !host->runtime && reset_card(&job);
        fflush(stdout);
        host_reply(reply);
    }
}
