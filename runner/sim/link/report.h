/* report.h: what the device tells the runner, and its form as a line of JSON. */
#pragma once

#include "record/counts.h"

struct device_report {
    bool complete;       /* false when the device was killed or crashed: only the findings so far are here */
    GPtrArray *findings; /* a list of findings, host faults included */
    char *unsupported;   /* names a feature that is not simulated, and its line; or null */
    bool hung;           /* a kernel passed the work limit; there is a finding */
    char *status;        /* the name of the sticky error, else of the last error of any call; "cudaSuccess" */
    uint64_t kernel_nanoseconds; /* simulated: the same on every run */
    uint64_t launches, working_threads;
    GArray *lines; /* of struct line_counts */

    /* Of a lab's run; sim/device/provenance.h says what counts as a kernel's. */
    GPtrArray *kernel_arrays;         /* of char *: the arrays from culabAllocateArgument that kernels made */
    bool kernel_results_reached_host; /* the program's own copies, or pinned or managed memory, took some */
    bool inputs_reached_host;         /* it copied out something that no kernel made */
};

/* Never null. */
struct device_report *device_report_read(int fd);
void device_report_free(struct device_report *report);
typedef struct device_report DeviceReport;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceReport, device_report_free)

/* For the device: one line of JSON for DEVICE_FD_REPORT. The last whole line counts. */
char *device_report_line(const struct device_report *report);
