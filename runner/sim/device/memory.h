/* memory.h: the program's allocations: making, finding and freeing them, and what is left at the end. */
#pragma once

#include "sim/device/device.h"

struct holdings *holdings_new();
void holdings_free(struct holdings *holdings);

/* The live allocation that holds this byte, or null. */
struct allocation *memory_holding(struct device *device, uint64_t address);

bool memory_is_shared_with_host(const struct holdings *holdings);
bool memory_has_registered(const struct holdings *holdings);
bool memory_has_arguments(const struct holdings *holdings); /* a lab's arrays */
bool memory_overlaps(struct device *device, uint64_t address, uint64_t size);

/* Moves a __managed__ variable to its address in the worker. Returns false when it cannot lie there. */
bool memory_share_variable(struct device *device, struct allocation *variable, uint64_t address);

/* The pages around these bytes that hold nothing but the program's pinned or managed memory. */
struct guard memory_guardable_pages(const struct holdings *holdings, const struct allocation *allocation,
                                    uint64_t start, uint64_t end);
uint64_t memory_managed_bytes(const struct holdings *holdings);
struct guard memory_managed_pages(const struct holdings *holdings);
struct guard memory_managed_variable_pages(const struct holdings *holdings);

/* Adds where the allocation was made, and freed if it was, to a finding. */
void memory_locate(struct device *device, struct finding *finding, const struct allocation *allocation);

/* Answers REQUEST_RESET. It leaves a lab's arrays. */
void memory_release_all(struct device *device);

/* Reports which results kernels made and, if asked, leaks. */
void memory_conclude(struct device *device, bool report_leaks);

/* ---- host_use.c ---- */

/* New managed memory is unset, until a kernel or a copy writes a byte, or the host touches its page. */
void memory_start_unset(struct holdings *holdings, struct allocation *allocation);
void memory_learn_host_writes(struct device *device);

/* The live pinned or managed allocation that the host has run off, to this faulting address; or null. */
struct allocation *memory_beside(struct device *device, uint64_t address);
struct finding *overrun_finding(struct device *device, struct allocation *allocation, const char *verb,
                                int64_t offset);

/* Looks for bytes that the host wrote just past the end, which do not fault. */
void report_overrun_by_host(struct device *device, struct allocation *allocation);

/* ---- allocations.c ---- */

void handle_allocate(struct device *device);
void handle_register(struct device *device);
void handle_release(struct device *device);
void handle_describe(struct device *device);
void handle_memory_info(struct device *device);
