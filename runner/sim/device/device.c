#include "sim/device/device.h"

#include "sim/device/code.h"
#include "sim/device/conflicts.h"
#include "sim/device/host_atomics.h"
#include "sim/device/limits.h"
#include "sim/device/memory.h"
#include "sim/device/provenance.h"
#include "sim/device/refusals.h"
#include "sim/device/sites.h"
#include "sim/device/streams.h"
#include "sim/device/watch.h"

#include <string.h>
#include <unistd.h>

struct place device_place(struct device *device, host_site site)
{
    return sites_place(device->sites, site);
}

host_site device_own_site(struct device *device, const uint64_t frames[FAULT_FRAMES])
{
    for (unsigned i = 0; i < FAULT_FRAMES && frames[i]; i++)
        if (device_place(device, frames[i]).file)
            return frames[i];
    return 0;
}

static struct place host_place(void *device, host_site site)
{
    return device_place(device, site);
}

static bool is_host_address(void *, uint64_t address)
{
    return is_ordinary_address(address);
}

/* Only a whole program has headers of its own. A lab's source could name any file, with #line. */
char *device_source_text(void *device, const char *file)
{
    const struct session_settings *settings = &((struct device *)device)->settings;
    char *text = settings->sources ? g_strdup(g_hash_table_lookup(settings->sources, file)) : nullptr;
    if (!text && !settings->is_lab && g_file_test(file, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(file, &text, nullptr, nullptr);
    return text;
}

struct device *device_new(const struct session_settings *settings, struct channel *channel, int report_fd)
{
    struct device *device = g_new0(struct device, 1);
    device->settings = *settings;
    device->channel = channel;
    device->report_fd = report_fd;
    device->report.findings = findings_new();
    device->report.kernel_arrays = g_ptr_array_new();
    device->printed = g_string_new(nullptr);
    device->machine = machine_new(&(struct machine_options){
        .jobs = settings->jobs,
        .work_limit = (uint64_t)(settings->seconds * MACHINE_WORK_PER_SECOND),
        .findings = device->report.findings,
        .context = device,
        .host_place = host_place,
        .is_host_address = is_host_address,
        .source_text = device_source_text,
    });
    device->sites = sites_new(settings->object);
    device->refusals = refusals_new();
    device->schedule = schedule_new();
    device->conflicts = conflicts_new();
    device->watch = watch_new();
    device->host_atomics = host_atomics_new();
    device->holdings = holdings_new();
    device->code = code_new(settings->ptx->len);
    device->handles = handles_new();
    device->provenance = provenance_new();
    limits_restore(device);
    return device;
}

void device_free(struct device *device)
{
    provenance_free(device->provenance);
    handles_free(device->handles);
    schedule_free(device->schedule);
    code_free(device->code);
    holdings_free(device->holdings);
    host_atomics_free(device->host_atomics);
    watch_free(device->watch);
    conflicts_free(device->conflicts);
    refusals_free(device->refusals);
    sites_free(device->sites);
    machine_free(device->machine);
    g_string_free(device->printed, true);
    g_ptr_array_unref(device->report.findings);
    g_ptr_array_unref(device->report.kernel_arrays);
    g_clear_pointer(&device->report.lines, g_array_unref);
    g_free(device->report.unsupported);
    g_free(device);
}

void handle_reset(struct device *device)
{
    schedule_await_all(device);
    errand_flush_printed(device);
    if (memory_has_arguments(device->holdings))
        finding_help(refuse(device, cudaSuccess,
                            "cudaDeviceReset destroys the arrays that belong to the caller of `solve`"),
                     "wait with cudaDeviceSynchronize instead, and free what you allocated");
    memory_release_all(device);
    handles_destroy_all(device->handles);
    code_restore(device);
    limits_restore(device);
    /* A reset does not cure a kernel's fault: only a new process does. */
    if (device->sticky)
        device->sticky = cudaErrorDevicesUnavailable;
}

static bool write_report(struct device *device)
{
    cudaError_t status = device->sticky ? device->sticky : refusals_last_status(device->refusals);
    device->report.status = (char *)card_error_name(status);
    device->findings_reported = device->report.findings->len;
    g_autofree char *line = device_report_line(&device->report);
    size_t length = strlen(line);
    return write(device->report_fd, line, length) == (ssize_t)length;
}

void device_checkpoint(struct device *device)
{
    if (device->report.findings->len != device->findings_reported)
        write_report(device);
}

void device_give_up(struct device *device, char *message)
{
    device->stopped = true;
    if (device->report.unsupported)
        g_free(message);
    else
        device->report.unsupported = message;
}

bool device_conclude(struct device *device, bool worker_succeeded)
{
    device->channel->closed = true;
    if (!device->stopped) {
        report_host_fault(device);
        device_checkpoint(device);
        schedule_await_all(device);
    }
    refusals_conclude(device, worker_succeeded);
    conflicts_conclude(device->report.findings);
    memory_conclude(device, worker_succeeded && !device->sticky && !device->stopped);
    struct machine_totals totals = machine_finish(device->machine);
    device->report.launches = totals.launches;
    device->report.working_threads = totals.working_threads;
    device->report.lines = totals.lines;
    device->report.complete = true;
    return write_report(device);
}
