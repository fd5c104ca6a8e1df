/* process.h: starts a program under limits, captures what it prints, and says how it ended.
 *
 * A child leads a process group of its own, which dies with the runner, however the runner dies.
 * Any number of threads may run processes at once; a thread must outlive those that it starts.
 */
#pragma once

#include "worker/confine.h"

#include <stdatomic.h>

/* 0 is no limit. */
struct limits {
    /* Time spent computing. Waiting for a core is not counted, so a busy machine changes no result. */
    double seconds;
    uint64_t memory_bytes;
    size_t output_bytes; /* of standard output, and of standard error */
};

/* The child finds `process_spec.descriptors[i]` as descriptor PROCESS_FIRST_DESCRIPTOR + i. */
enum { PROCESS_FIRST_DESCRIPTOR = 3, PROCESS_MAX_DESCRIPTORS = 16 };

/* Only `argv` is required. Nothing in it need outlive `process_start`. */
struct process_spec {
    const char *const *argv;        /* argv[0] is a path, or a name to find in $PATH */
    const char *const *environment; /* null: the runner's */
    const char *directory;          /* null: the runner's */
    const int *input;               /* the descriptor for standard input; null: empty */
    const int *descriptors;
    unsigned descriptor_count;
    struct limits limits;
    const int *shared_memory; /* a memory file that it may fill, which counts as its memory; may be null */
    bool sleep_counts;        /* time asleep uses up `limits.seconds` too */
    bool reserves_memory;     /* it maps far more than it uses, so only resident memory is limited */
    bool fixed_addresses;     /* no address randomisation */
    const struct confinement *confinement; /* null: none */
    /* Counts the waits for processes that take turns on one device. While there are n, each one's time passes
     * n times more slowly. May be null, and must outlive the process. */
    atomic_uint *sharers;
};

enum process_end {
    PROCESS_RUNNING,
    PROCESS_EXITED,    /* `code` is its exit status */
    PROCESS_SIGNALLED, /* `code` is the signal */
    PROCESS_TIME_LIMIT,
    PROCESS_MEMORY_LIMIT, /* seen while it ran; an allocation past the limit may simply fail instead */
    PROCESS_OUTPUT_LIMIT,
    /* Stopped by the wall-clock backstop, or killed from outside, as when the machine runs out of memory.
     * Neither says anything about the program. */
    PROCESS_STALLED,
};

struct process_result {
    enum process_end end;
    int code;
    GString *out, *err; /* cut at the limit; any bytes */
};

void process_result_clear(struct process_result *result);

static inline bool process_succeeded(const struct process_result *result)
{
    return result->end == PROCESS_EXITED && result->code == 0;
}

/* Raises the runner's limit on descriptors as far as it may go, and returns it. The usual 1024 are too few
 * for a process on each core of a large machine. */
unsigned process_allow_descriptors();

/* Fails only when the program cannot be started. */
struct process *process_start(const struct process_spec *spec, GError **error);

/* Waits for the end. Limits are enforced, and output is drained, only while a thread waits. */
struct process_result process_wait(struct process *process);

/* Also returns, with PROCESS_RUNNING, once `descriptor` (unless -1) has data. This wait alone has `seconds`
 * and the limit on output. `helper` (may be null) is held to its memory limit, and while it works the process
 * does not count as asleep. */
struct process_result process_wait_for(struct process *process, int descriptor, double seconds,
                                       struct process *helper);

/* Kills what is left of it. */
void process_free(struct process *process);

/* Start, wait and free. */
bool process_run(const struct process_spec *spec, struct process_result *result, GError **error);
