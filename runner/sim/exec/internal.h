/* internal.h: what the files behind machine.h share. */
#pragma once

#include "sim/exec/block.h"
#include "sim/exec/speculation.h"

struct machine {
    struct machine_options options;
    struct memory memory;
    struct checks checks;
    GPtrArray *modules, *kernels;
    uint64_t launches, runs, work;
    uint32_t stamp; /* later than any that a race record holds */
    unsigned speculations;
    struct effort effort;
};

struct kernel {
    struct module *module;
    unsigned function;
    struct program *program; /* null until kernel_info has been asked for */
    struct kernel_info info;
    struct tally tally;
    uint64_t work_per_block; /* in its last launch; 0 before the first */
    unsigned abandoned;      /* how many more of its launches on several cores were given up than kept */
    bool needs_records;      /* one of them did */

    /* Kept from launch to launch, for each core. */
    struct block *blocks[MOST_CORES];
    struct tally core_tallies[MOST_CORES];
};

void module_free(struct module *module);
void kernel_free(struct kernel *kernel);

/* Runs all blocks, in order. `spare` is a block to use again, or null; one is left there. */
void grid_run(struct core *core, struct block **spare);

/* Makes `*block` fit the core's run, and starts it. Ends the launch and returns false when memory runs out.
 */
bool grid_start_block(struct core *core, struct block **block, uint64_t index);
