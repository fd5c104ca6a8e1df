/* Words the signal that ended the worker. */
#include "sim/device/host_pages.h"
#include "sim/device/memory.h"

#include <signal.h>

static struct finding *device_pointer_finding(struct device *device, const struct host_fault *fault,
                                              struct allocation *allocation)
{
    const char *verb = fault->is_write ? "writes" : "reads";
    struct finding *finding = allocation ? finding_new(FINDING_DEVICE_POINTER_ON_HOST, SEVERITY_ERROR,
                                                       "the host %s `%s`, which is device memory", verb,
                                                       machine_name_of(device->machine, allocation))
                                         : finding_new(FINDING_DEVICE_POINTER_ON_HOST, SEVERITY_ERROR,
                                                       "the host %s device memory", verb);
    finding_help(
        finding,
        "only kernels can use a pointer from cudaMalloc: copy with cudaMemcpy, and release with cudaFree");
    return finding;
}

static struct finding *access_finding(struct device *device, const struct host_fault *fault,
                                      struct allocation **allocation)
{
    const char *verb = fault->is_write ? "writes" : "reads";
    bool on_card = fault->address - (DEVICE_ADDRESS_BASE - page_size()) < DEVICE_ADDRESS_SPAN;
    if (on_card || in_arenas(fault->address))
        *allocation = machine_find(device->machine, fault->address);
    if (on_card)
        return device_pointer_finding(device, fault, *allocation);
    if (*allocation && (*allocation)->freed)
        return finding_new(FINDING_USE_AFTER_FREE, SEVERITY_ERROR, "the host %s `%s` after it is freed", verb,
                           machine_name_of(device->machine, *allocation));
    if (in_arenas(fault->address) && (*allocation = memory_beside(device, fault->address)))
        return overrun_finding(device, *allocation, verb, (int64_t)(fault->address - (*allocation)->address));
    if (fault->is_stack_overflow) {
        struct finding *finding = finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host's stack overflows");
        finding_help(finding, "put large arrays on the heap, and look for recursion that never ends");
        return finding;
    }
    if (fault->is_null)
        return finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host %s through a null pointer", verb);
    return finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host %s memory that it does not have", verb);
}

static struct finding *signal_finding(const struct host_fault *fault)
{
    if (fault->is_second_free)
        return finding_new(FINDING_USE_AFTER_FREE, SEVERITY_ERROR,
                           "the host frees memory that is already freed");
    switch (fault->signal) {
    case SIGXCPU:
        return finding_new(FINDING_HANG, SEVERITY_ERROR,
                           "the host code is still running when its time is up");
    case SIGFPE:
        return finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host divides an integer by zero");
    case SIGABRT:
        return fault->assertion[0] ? finding_new(FINDING_ASSERT, SEVERITY_ERROR,
                                                 "the host's assertion `%.255s` fails", fault->assertion)
                                   : finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host code aborts");
    default:
        return finding_new(
            FINDING_CRASH, SEVERITY_ERROR,
            "the host code traps, as it does at the end of a function that lacks its `return`");
    }
}

void report_host_fault(struct device *device)
{
    struct host_fault fault = device->channel->mailbox->fault;
    if (fault.signal == 0)
        return;
    struct allocation *allocation = nullptr;
    struct finding *finding = fault.signal == SIGSEGV || fault.signal == SIGBUS
                                  ? access_finding(device, &fault, &allocation)
                                  : signal_finding(&fault);
    finding_locate(finding, device_place(device, device_own_site(device, fault.frames)),
                   allocation ? "the host %s it here" : nullptr, fault.is_write ? "writes" : "reads");
    if (allocation)
        memory_locate(device, finding, allocation);
    findings_add(device->report.findings, finding);
}
