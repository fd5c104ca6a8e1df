/* spawn.h: the steps between the runner and a child's first instruction. Private to this folder. */
#pragma once

#include "worker/process.h"

#include <sys/types.h>

struct child {
    pid_t pid;     /* also its process group */
    int output[2]; /* the reading ends of its standard output and standard error */

    /* Both ends of a pipe. Closing it, as the runner's death does, makes the kernel kill the group. */
    int lifeline[2];

    struct sandbox *sandbox; /* null when it is not confined */
};

bool spawn(const struct process_spec *spec, struct child *child, GError **error);
