/* session.h: the runner's side of one simulated run: a device process, and the worker that it serves.
 *
 *   1. `session_new`.
 *   2. Start lib/culab/culab-device-ISA, with no arguments, with `device_fds` as descriptors 3, 4, ...,
 *      and the worker with `worker_fds` (see sim/runtime/runtime.h). Then call `session_started`.
 *   3. When the worker has ended, however it did, call `session_worker_ended`. The device runs the kernels
 *      that are still pending, reports, and exits. It may be killed at any moment.
 *   4. When the device has ended, `session_report`.
 *
 * If a kernel hangs or needs what is not simulated, the device ends first, and the worker flushes its
 * output and exits at once with status 1.
 */
#pragma once

#include "base/error.h"
#include "base/handicap.h"
#include "sim/link/descriptors.h"
#include "sim/link/report.h"

struct session_settings {
    const char *object;   /* the shared object that the worker loads; read for source lines */
    const GPtrArray *ptx; /* of GBytes, one for each unit */
    GHashTable *sources;  /* from a unit's name to its text, where findings get names from; may be null */
    unsigned jobs;
    double seconds;        /* scales the work after which a kernel hangs */
    uint64_t memory_bytes; /* the size of the card's memory; also the most pinned memory */
    uint64_t output_bytes; /* the most text that kernels may print between two flushes */
    bool is_lab;           /* report which results kernels made */
    enum handicap handicap;
};

struct session {
    int device_fds[DEVICE_FDS], worker_fds[WORKER_FDS]; /* close-on-exec; the session owns them */
    int ending;                                         /* the runner's end of DEVICE_FD_ENDING */
};

struct session *session_new(const struct session_settings *settings, GError **error);
void session_free(struct session *session);
typedef struct session Session;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Closes the runner's copies of the sockets, so that each process notices the other's end. */
void session_started(struct session *session);

/* `succeeded`: it ran to its end, with exit status 0. Only then is unfreed memory a leak, and only
 * otherwise does a failure that the program looked at count as fatal. */
void session_worker_ended(struct session *session, bool succeeded);

/* What the device has reported. Never null; the caller frees it. */
struct device_report *session_report(const struct session *session);
