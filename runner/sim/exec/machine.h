/* machine.h: a simulated card: its memory, its code, and one launch at a time, with every check on.
 *
 * It knows nothing of streams, of the runtime API or of other processes: sim/device adds those.
 */
#pragma once

#include "record/counts.h"
#include "sim/memory/allocation.h"

struct machine_options {
    unsigned jobs;
    uint64_t
        work_limit; /* over all launches, in the units of `launch_result.work`; past it, a kernel hangs */
    GPtrArray *findings; /* borrowed; the machine adds to it */
    void *context;
    struct place (*host_place)(void *context, host_site site);
    bool (*is_host_address)(void *context, uint64_t address);
    char *(*source_text)(void *context,
                         const char *file); /* for names; null if unknown. The machine frees it. */
};

/* About what one core simulates in a second. */
constexpr uint64_t MACHINE_WORK_PER_SECOND = 500000000;

constexpr unsigned MACHINE_MULTIPROCESSORS = 40; /* that blocks take turns on */

struct machine *machine_new(const struct machine_options *options);
void machine_free(struct machine *machine);

/* ---- Code ---- */

struct kernel_info {
    const char *name; /* as the student wrote it */
    unsigned parameter_count;
    const unsigned *parameter_offsets, *parameter_sizes;
    unsigned parameter_bytes, shared_bytes, local_bytes;
    unsigned max_threads; /* from __launch_bounds__, or 0 */
};

/* Loads one translation unit's PTX and makes its variables. */
struct module *machine_load(struct machine *machine, const char *ptx, size_t length, GError **error);
struct kernel *module_kernel(struct module *module, const char *mangled_name);       /* or null */
struct allocation *module_variable(struct module *module, const char *mangled_name); /* or null */
const struct kernel_info *kernel_info(const struct kernel *kernel);

/* Gives the variables their initial values again. */
void module_restore_variables(struct module *module);

/* Moves a __managed__ variable, with its value, to memory that the host shares. Call it before any launch. */
void machine_share_variable(struct machine *machine, struct allocation *variable, uint64_t address,
                            uint8_t *bytes);

/* ---- Memory. The caller keeps ranges inside their allocations. ---- */

/* Device memory, all of it unset. Null when this computer has too little. */
struct allocation *machine_allocate(struct machine *machine, uint64_t size, host_site site);

/* Host memory that kernels may use, at `address` in the worker and at `bytes` here. It counts as set. */
struct allocation *machine_attach(struct machine *machine, enum allocation_kind kind, uint64_t address,
                                  uint64_t size, uint8_t *bytes, host_site site);
void machine_release(struct machine *machine, struct allocation *allocation, host_site site);

/* The allocation, live or freed, that holds `address` or that it has run off from. Null when there is none.
 */
struct allocation *machine_find(struct machine *machine, uint64_t address);
const char *machine_name_of(struct machine *machine, struct allocation *allocation);

/* The caller has stored into `allocation->bytes`. */
void machine_wrote(struct machine *machine, struct allocation *allocation, uint64_t offset, uint64_t size);

/* The caller is taking these bytes to the host: reports those that are unset. */
void machine_reading(struct machine *machine, struct allocation *allocation, uint64_t offset, uint64_t size,
                     host_site site);

/* Copies bytes, and whether they are set. A copy to pinned or managed memory counts as taking them to the
 * host. */
void machine_copy(struct machine *machine, struct allocation *to, uint64_t to_offset, struct allocation *from,
                  uint64_t from_offset, uint64_t size, host_site site);

/* ---- Launches. The caller has checked the shape against the card's limits. ---- */

struct launch {
    struct kernel *kernel;
    unsigned grid[3], block[3];
    unsigned dynamic_shared_bytes;
    const void *parameters; /* laid out as kernel_info says */
    bool cooperative;
    uint64_t heap_limit; /* bytes that malloc in kernels may hold */
    host_site site;
    GString *printed; /* device printf appends here */
    size_t print_limit;

    /* When set, it hears of each run of global memory that the launch touches. That costs time. */
    void (*on_access)(void *context, struct allocation *allocation, uint64_t offset, uint64_t size,
                      enum access_kind kind, const struct place *place);
    void *context;
};

/* Each end but the first and the last comes with a finding. */
enum launch_end {
    LAUNCH_DONE,
    LAUNCH_ILLEGAL_ADDRESS,
    LAUNCH_MISALIGNED,
    LAUNCH_INVALID_PC,
    LAUNCH_ASSERT,
    LAUNCH_TRAP,
    LAUNCH_HANG,
    LAUNCH_UNSUPPORTED,
};

struct launch_result {
    enum launch_end end;
    uint64_t work;     /* warp instructions, weighted by their cost; the same on every run */
    char *unsupported; /* names the feature and its line; the caller frees it */
};

struct launch_result machine_launch(struct machine *machine, const struct launch *launch);

/* ---- Totals over all launches ---- */

struct machine_totals {
    uint64_t launches;
    uint64_t working_threads; /* the most that used global memory in one launch; 1 if one did most of it */
    GArray *lines;            /* of struct line_counts, in source order; the caller frees it */
};

/* Also adds the performance notes to the findings, so call it once. */
struct machine_totals machine_finish(struct machine *machine);
