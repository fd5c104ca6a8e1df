/* device.h: the runtime API's meaning, on top of the machine: one program's streams, memory and errors.
 *
 * Each request from the worker has a handler (serve.c), which checks it and queues work (schedule.h). Work
 * runs only when the host waits for it. Nothing that the worker sends is trusted.
 */
#pragma once

#include "sim/exec/machine.h"
#include "sim/link/card.h"
#include "sim/link/channel.h"
#include "sim/link/session.h"

enum { DEVICE_LIMITS = cudaLimitPersistingL2CacheSize + 1 };

struct device {
    struct session_settings settings;
    struct channel *channel;
    struct machine *machine;
    struct sites *sites;
    struct refusals *refusals;
    struct schedule *schedule;
    struct conflicts *conflicts;
    struct page_watch *watch;
    struct host_atomics *host_atomics;
    struct holdings *holdings;
    struct code *code;
    struct handles *handles;
    struct provenance *provenance;

    uint64_t limits[DEVICE_LIMITS];
    cudaError_t sticky;      /* a kernel's fault, which every later call returns */
    bool stopped;            /* a kernel hung, or something is not simulated: the run is over */
    double transfer_seconds; /* the least that copies and memsets so far can take a computer */
    GString *printed;        /* by kernels, and not yet flushed */

    struct device_report report;
    int report_fd;
    unsigned findings_reported;

    /* The request in hand. */
    struct request request;
    uint8_t payload[PARAMETER_BYTES_LIMIT + 1]; /* ends with a NUL */
    struct reply reply;
};

/* It borrows the settings' contents and the channel. */
struct device *device_new(const struct session_settings *settings, struct channel *channel, int report_fd);
void device_free(struct device *device);

void handle_reset(struct device *device);

/* Handles the requests in the mailbox. */
void device_answer(struct device *device);

/* Answers the worker until it has gone, or the run is stopped. */
void device_serve(struct device *device);

/* Runs what is pending, and writes the last report. Returns false when it cannot. */
bool device_conclude(struct device *device, bool worker_succeeded);

/* Reports the findings so far, in case the device is killed during what it does next. */
void device_checkpoint(struct device *device);

/* Ends the run as not simulated. Takes the message. */
void device_give_up(struct device *device, char *message);

struct place device_place(struct device *device, host_site site);

/* Null when it is not known. The caller frees it. */
char *device_source_text(void *device, const char *file);

/* The first of these sites, innermost first, that is in the program's own source. */
host_site device_own_site(struct device *device, const uint64_t frames[FAULT_FRAMES]);

/* ---- errands.c: what the worker does for the device. They do nothing once it has gone. ---- */

void errand_send(struct device *device, struct reply errand);
void errand_await(struct device *device);
void errand_flush_printed(struct device *device);

/* ---- host_faults.c ---- */

void report_host_fault(struct device *device);
