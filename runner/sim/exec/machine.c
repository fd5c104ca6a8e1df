/* machine.c: the machine's life, and what the host does to its memory. */
#include "sim/exec/internal.h"

#include <string.h>

struct machine *machine_new(const struct machine_options *options)
{
    struct machine *machine = g_new(struct machine, 1);
    *machine = (struct machine){
        .options = *options,
        .checks = {.findings = options->findings,
                   .memory = &machine->memory,
                   .context = options->context,
                   .host_place = options->host_place,
                   .is_host_address = options->is_host_address,
                   .source_text = options->source_text},
        .modules = g_ptr_array_new_with_free_func((GDestroyNotify)module_free),
        .kernels = g_ptr_array_new_with_free_func((GDestroyNotify)kernel_free),
        .stamp = 1,
    };
    memory_init(&machine->memory);
    checks_init(&machine->checks);
    return machine;
}

void machine_free(struct machine *machine)
{
    g_ptr_array_unref(machine->kernels);
    g_ptr_array_unref(machine->modules);
    checks_clear(&machine->checks);
    memory_clear(&machine->memory);
    g_free(machine);
}

struct allocation *machine_allocate(struct machine *machine, uint64_t size, host_site site)
{
    struct allocation *allocation = memory_allocate(&machine->memory, ALLOCATION_DEVICE, size);
    if (allocation)
        allocation->made_at = site;
    return allocation;
}

struct allocation *machine_attach(struct machine *machine, enum allocation_kind kind, uint64_t address,
                                  uint64_t size, uint8_t *bytes, host_site site)
{
    struct allocation *allocation = memory_attach(&machine->memory, kind, address, size, bytes);
    allocation->made_at = site;
    return allocation;
}

void machine_release(struct machine *machine, struct allocation *allocation, host_site site)
{
    memory_release(&machine->memory, allocation);
    allocation->freed_at = site;
}

struct allocation *machine_find(struct machine *machine, uint64_t address)
{
    return memory_find(&machine->memory, address);
}

const char *machine_name_of(struct machine *machine, struct allocation *allocation)
{
    return describe_allocation(&machine->checks, allocation);
}

void machine_wrote(struct machine *, struct allocation *allocation, uint64_t offset, uint64_t size)
{
    allocation_mark_set(allocation, offset, size);
}

void machine_reading(struct machine *machine, struct allocation *allocation, uint64_t offset, uint64_t size,
                     host_site site)
{
    report_unset_copied_to_host(&machine->checks, allocation, offset, size, site);
}

void machine_copy(struct machine *machine, struct allocation *to, uint64_t to_offset, struct allocation *from,
                  uint64_t from_offset, uint64_t size, host_site site)
{
    memmove(to->bytes + to_offset, from->bytes + from_offset, size);
    if (allocation_is_host(to)) {
        machine_reading(machine, from, from_offset, size, site);
    } else if (from->shadow.state && from_offset + size > from->shadow.set_prefix) {
        memmove(allocation_state_to_unset(to, to_offset) + to_offset, from->shadow.state + from_offset, size);
        allocation_settle(to);
    } else {
        allocation_mark_set(to, to_offset, size);
    }
}

struct machine_totals machine_finish(struct machine *machine)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new();
    for (unsigned i = 0; i < machine->kernels->len; i++) {
        struct kernel *kernel = machine->kernels->pdata[i];
        if (kernel->program)
            g_ptr_array_add(tallies, &kernel->tally);
    }
    return (struct machine_totals){
        machine->launches, effort_working_threads(&machine->effort),
        report_performance(&machine->checks, (struct tally *const *)tallies->pdata, tallies->len)};
}
