/* registry.h: the kernels and variables that the program registers as it loads. The device hears of one when
 * it is first used. */
#pragma once

#include "sim/runtime/call.h"

struct symbol {
    const void *host; /* the host's stand-in */
    const char *name;
    uint64_t unit;
    bool is_variable;
    uint64_t handle, size;      /* a kernel's number or a variable's address; 0 until it is first used */
    struct kernel_facts *facts; /* of a kernel */
    int carveout;
};

cudaError_t find_kernel(struct api_call call, const void *host, struct symbol **kernel);
cudaError_t find_variable(struct api_call call, const void *host, struct symbol **variable);
bool is_variable(const void *host);
