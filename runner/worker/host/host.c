#include "worker/host/host.h"

#include "sim/link/descriptors.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

void host_reply(struct worker_reply reply)
{
    send(WORKER_SOCKET, &reply, sizeof reply, MSG_NOSIGNAL);
}

void host_fail(const char *format, ...)
{
    struct worker_reply reply = {.kind = REPLY_FAILED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reply.text, sizeof reply.text, format, arguments);
    va_end(arguments);
    host_reply(reply);
    fputs(reply.text, stderr);
    _exit(1);
}

static void *find(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    if (!symbol)
        host_fail("%s", dlerror());
    return symbol;
}

void host_connect_simulator(struct host *host, const char *runtime_path)
{
    if (!(host->runtime = dlopen(runtime_path, RTLD_LAZY | RTLD_GLOBAL)))
        host_fail("%s", dlerror());
    int (*connect_runtime)(int, int, const char *) = find(host->runtime, "culabConnect");
    int error = connect_runtime(WORKER_FIRST_DEVICE_DESCRIPTOR + WORKER_FD_SOCKET,
                                WORKER_FIRST_DEVICE_DESCRIPTOR + WORKER_FD_MEMORY, host->object_path);
    if (error)
        host_fail("cannot reach the simulated device: %s", strerror(error));
}

[[noreturn]] static void fail_to_load(const char *reason)
{
    if (strstr(reason, "zero-fill")) { /* its static arrays pass the limit */
        host_reply((struct worker_reply){.kind = REPLY_NO_MEMORY});
        _exit(1);
    }
    host_fail("%s", reason);
}

void *host_symbol(struct host *host, const char *name)
{
    if (!host->object && !(host->object = dlopen(host->object_path, RTLD_LAZY | RTLD_LOCAL)))
        fail_to_load(dlerror());
    return find(host->object, name);
}

bool host_unload(struct host *host)
{
    dlclose(host->object);
    host->object = nullptr;
    return !dlopen(host->object_path, RTLD_LAZY | RTLD_NOLOAD);
}

/* The CUDA context lives in this library, and must outlast the object. */
static void *hold_real_runtime(const struct host *host)
{
    Dl_info library;
    if (!dladdr(find(host->object, "cudaMalloc"), &library))
        host_fail("cannot find the CUDA runtime library");
    return dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

/* A card in exclusive mode serves one process at a time, such as the other variant's worker. */
void host_make_context(const struct host *host)
{
    enum { DEVICES_UNAVAILABLE = 46, TRIES = 150, PAUSE_MICROSECONDS = 100000 };
    if (host->runtime)
        return;
    const struct cuda *cuda = &host->cuda;
    int error = cuda->synchronize();
    for (int i = 0; error == DEVICES_UNAVAILABLE && i < TRIES; i++) {
        usleep(PAUSE_MICROSECONDS);
        error = cuda->synchronize();
    }
    if (error)
        host_fail("the GPU cannot be used (%s): use --backend sim", cuda->error_text(error));
    cuda->last_error();
}

void host_start_cuda(struct host *host)
{
    void *runtime = host->runtime ? host->runtime : hold_real_runtime(host);
    host->cuda = (struct cuda){
        .allocate = find(runtime, "cudaMalloc"),
        .release = find(runtime, "cudaFree"),
        .fill = find(runtime, "cudaMemset"),
        .copy = find(runtime, "cudaMemcpy"),
        .count_devices = find(runtime, "cudaGetDeviceCount"),
        .synchronize = find(runtime, "cudaDeviceSynchronize"),
        .last_error = find(runtime, "cudaGetLastError"),
        .error_name = find(runtime, "cudaGetErrorName"),
        .error_text = find(runtime, "cudaGetErrorString"),
        .event_create = find(runtime, "cudaEventCreate"),
        .event_destroy = find(runtime, "cudaEventDestroy"),
        .event_record = find(runtime, "cudaEventRecord"),
        .event_elapsed = find(runtime, "cudaEventElapsedTime"),
        .glue = host->runtime ? find(runtime, "culabGlue") : nullptr,
        .allocate_argument = host->runtime ? find(runtime, "culabAllocateArgument") : nullptr,
    };
    if (!host->runtime)
        host->cuda.count_devices(&(int){});
}

struct worker_reply host_finish_cuda(const struct host *host)
{
    int pending = host->cuda.last_error();
    int sticky = host->cuda.synchronize();
    struct worker_reply reply = {.kind = REPLY_DONE, .reusable = !sticky, .milliseconds = -1};
    snprintf(reply.text, sizeof reply.text, "%s", host->cuda.error_name(sticky ? sticky : pending));
    return reply;
}
