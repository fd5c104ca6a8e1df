#include "sim/runtime/registry.h"

#include "sim/runtime/guards.h"
#include "sim/runtime/refusals.h"
#include "sim/runtime/stand_ins.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The compiler's wrapper around a unit's code. Ours holds the unit's number, in decimal. */
struct fat_binary {
    int magic, version;
    const char *unit;
};

static void *symbols; /* a tree of struct symbol */

static int by_host_address(const void *a, const void *b)
{
    const struct symbol *left = a, *right = b;
    return ((uintptr_t)left->host > (uintptr_t)right->host) -
           ((uintptr_t)left->host < (uintptr_t)right->host);
}

static struct symbol *add_symbol(const struct fat_binary *binary, const void *host, const char *name)
{
    struct symbol *symbol = malloc(sizeof *symbol);
    if (!symbol)
        abort();
    *symbol = (struct symbol){
        .host = host, .name = name, .unit = strtoull(binary->unit, nullptr, 10), .carveout = -1};
    connection_lock();
    struct symbol **kept = tsearch(symbol, &symbols, by_host_address);
    connection_unlock();
    if (!kept)
        abort();
    /* Units that instantiate the same template share its stand-in. */
    if (*kept != symbol)
        free(symbol);
    return *kept;
}

static struct symbol *look_up(const void *host, bool variable)
{
    connection_lock();
    struct symbol **found = tfind(&(struct symbol){.host = host}, &symbols, by_host_address);
    connection_unlock();
    return found && (*found)->is_variable == variable ? *found : nullptr;
}

static cudaError_t resolve(struct api_call call, struct symbol *symbol, uint64_t managed_at)
{
    uint64_t values[4];
    struct request request = {.kind = symbol->is_variable ? REQUEST_FIND_VARIABLE : REQUEST_FIND_KERNEL,
                              .symbol = {.unit = symbol->unit, .managed_at = managed_at}};
    connection_lock();
    cudaError_t status = ask_with(call, request, symbol->name, strlen(symbol->name), values);
    if (status == cudaSuccess && !symbol->is_variable && !symbol->facts) {
        symbol->facts = malloc(values[1]);
        if (!symbol->facts)
            abort();
        memcpy(symbol->facts, connection()->mailbox->windows[0], values[1]);
    }
    if (status == cudaSuccess) {
        symbol->size = values[1];
        symbol->handle = values[0];
    }
    connection_unlock();
    return status;
}

cudaError_t find_kernel(struct api_call call, const void *host, struct symbol **kernel)
{
    *kernel = look_up(host, false);
    if (!*kernel)
        return refuse(call, host ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction,
                      "it is not given a __global__ function", nullptr);
    return (*kernel)->handle ? cudaSuccess : resolve(call, *kernel, 0);
}

cudaError_t find_variable(struct api_call call, const void *host, struct symbol **variable)
{
    *variable = look_up(host, true);
    if (!*variable)
        return refuse(call, cudaErrorInvalidSymbol, "its symbol is not a __device__ or __constant__ variable",
                      "pass the variable itself: no &, no quotes and no index");
    return (*variable)->handle ? cudaSuccess : resolve(call, *variable, 0);
}

bool is_variable(const void *host)
{
    return look_up(host, true) != nullptr;
}

static uintptr_t managed_start, managed_end;

/* Each unit calls it, with the same bounds. */
void culabManagedSection(const char *start, const char *end)
{
    if (!connection() || managed_start)
        return;
    managed_start = (uintptr_t)start;
    managed_end = (uintptr_t)end;
    if (start < end && !share_pages(managed_start, managed_end - managed_start))
        runtime_not_simulated("__managed__ variables on this system");
}

/* The host uses a __managed__ variable without asking, so the device must share it from the start. */
static void share_if_managed(struct symbol *variable)
{
    uintptr_t address = (uintptr_t)variable->host;
    if (address >= managed_start && address < managed_end)
        resolve((struct api_call){"__managed__", 0}, variable, address);
}

RUNTIME_API void *__cudaRegisterFatBinary(void *binary)
{
    return binary;
}

RUNTIME_API void __cudaRegisterFatBinaryEnd(void *)
{
}

RUNTIME_API void __cudaUnregisterFatBinary(void *)
{
}

/* The compiler passes these two more arguments than they need. */
RUNTIME_API int __cudaRegisterFunction(void *binary, const void *host, const char *name)
{
    if (connection())
        add_symbol(binary, host, name);
    return 0;
}

RUNTIME_API void __cudaRegisterVar(void *binary, const void *host, const char *name,
                                   [[maybe_unused]] const char *same_name, [[maybe_unused]] int is_extern,
                                   size_t size)
{
    if (!connection())
        return;
    struct symbol *variable = add_symbol(binary, host, name);
    variable->is_variable = true;
    stand_in_watch(variable, size);
    share_if_managed(variable);
}
