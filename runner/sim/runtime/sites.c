#include "sim/runtime/sites.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <unwind.h>

static char object_path[PATH_MAX];
static _Atomic uintptr_t object_start, zeroed_start, object_end;

void sites_set_object(const char *path)
{
    strncpy(object_path, path, sizeof object_path - 1);
}

static int find_object(struct dl_phdr_info *object, size_t, void *)
{
    if (strcmp(object->dlpi_name, object_path) != 0)
        return 0;
    uintptr_t end = 0;
    for (unsigned i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_LOAD) {
            uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
            zeroed_start = start + object->dlpi_phdr[i].p_filesz;
            end = start + object->dlpi_phdr[i].p_memsz;
        }
    object_start = object->dlpi_addr;
    object_end = end;
    return 1;
}

uint64_t site_of_code(uintptr_t address)
{
    if (!object_end)
        dl_iterate_phdr(find_object, nullptr);
    return address < object_end && address >= object_start ? address - object_start : 0;
}

bool program_has_zeroed(uintptr_t address)
{
    return site_of_code(address) && address >= zeroed_start;
}

uint64_t site_of_return(const void *return_address)
{
    return site_of_code((uintptr_t)return_address - 1);
}

struct stack_walk {
    uint64_t *sites;
    unsigned count;
    bool skips_deleter;
};

/* The compiler's part of a virtual destructor, which does the freeing for a `delete` in its caller. */
static bool is_in_deleter(uintptr_t address)
{
    Dl_info info;
    return dladdr((void *)address, &info) && info.dli_sname && fnmatch("_Z*D0Ev", info.dli_sname, 0) == 0;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data)
{
    struct stack_walk *walk = data;
    int interrupted;
    uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
    uint64_t site = site_of_code(interrupted ? address : address - 1);
    if (site && !(walk->count == 0 && walk->skips_deleter && is_in_deleter(address)))
        walk->sites[walk->count++] = site;
    return walk->count == FAULT_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void sites_on_stack(uint64_t sites[FAULT_FRAMES])
{
    _Unwind_Backtrace(visit_frame, &(struct stack_walk){sites, 0, false});
}

void sites_of_mistake(uint64_t sites[FAULT_FRAMES])
{
    _Unwind_Backtrace(visit_frame, &(struct stack_walk){sites, 0, true});
}

void *program_symbol(const char *name)
{
    void *object = dlopen(object_path, RTLD_LAZY | RTLD_NOLOAD);
    if (!object)
        return nullptr;
    void *symbol = dlsym(object, name);
    dlclose(object);
    return symbol;
}
