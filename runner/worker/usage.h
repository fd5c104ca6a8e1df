/* usage.h: what a running process has used, from /proc. Private to this folder. */
#pragma once

#include <stdint.h>

struct process_usage {
    double seconds; /* of CPU time, with that of the children it has waited for */
    uint64_t resident_bytes;
    unsigned threads;
    bool awake; /* its first thread is running, or waits for a core or a disk */
};

/* `folder` is a descriptor of /proc/PID. All zeros where that cannot be read. */
struct process_usage usage_read(int folder);
bool usage_any_thread_awake(int folder);

/* False when its first thread is known to be in some other call than a read of standard input. */
bool usage_may_read_input(int folder);
