/* code.h: the program's units, which are loaded on first use, and their kernels and variables. */
#pragma once

#include "sim/device/device.h"

struct loaded_kernel {
    struct kernel *kernel;
    const struct kernel_info *info;
    unsigned max_threads, max_dynamic_shared_bytes;
};

struct code *code_new(unsigned units);
void code_free(struct code *code);

/* The kernel of the launch request in hand. Refuses the request and returns null when there is none. */
struct loaded_kernel *request_kernel(struct device *device);

/* Gives variables their first values again, and kernels their first attributes. */
void code_restore(struct device *device);

void handle_find_kernel(struct device *device);
void handle_find_variable(struct device *device);
void handle_used_by_host(struct device *device);
void handle_allow_shared(struct device *device);
