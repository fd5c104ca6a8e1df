/* block.h: one thread block in execution.
 *
 * Every thread has its own program counter. Threads that share one form a path, which may span all
 * of the block's warps: an instruction is fetched once for the path, and then runs a warp at a time
 * on vector instructions. The path with the lowest counter runs first, so paths that part meet again.
 *
 * A block never prints and never judges: it tells the checkers what happens.
 */
#pragma once

#include "sim/checks/bounds.h"
#include "sim/checks/effort.h"
#include "sim/checks/performance.h"
#include "sim/checks/race.h"
#include "sim/checks/unset.h"
#include "sim/exec/machine.h"

/* What the cores of one launch share. */
struct run {
    const struct launch *launch;
    const struct program *program;
    struct checks *checks;
    uint64_t serial; /* no other run has it */
    uint64_t blocks;
    unsigned threads, warps; /* of one block */
    uint64_t clock;          /* the machine's work so far */
    struct allocation *root_targets[MOST_ROOTS];
    struct allocation parameters;
    GMutex planning;
    GPtrArray *written;        /* the allocations that it may change */
    atomic_bool needs_records; /* see speculation.h */
};

/* One processor core's part in a launch. */
struct core {
    struct run *run;
    struct scene scene;
    struct timeline timeline;
    struct tally *tally;
    struct speculation *speculation; /* null unless other cores run too */
    uint64_t work, work_limit;
    struct effort effort;
    enum launch_end end;
    char *unsupported;
};

enum path_state { PATH_READY, PATH_AT_BARRIER, PATH_AT_COLLECTIVE, PATH_SPINNING, PATH_PAUSED };

struct path {
    uint32_t pc, depth; /* of calls */
    enum path_state state;
    uint32_t warps;              /* those that have lanes in it */
    uint32_t lanes[BLOCK_WARPS]; /* valid for those warps */
};

/* Where a slot's lanes are. */
struct view {
    uint8_t *lanes;
    unsigned step, size; /* in bytes: from warp to warp, and of one lane */
};

/* What one access instruction remembers of its last execution. */
struct site {
    struct pattern pattern;
    struct allocation *allocation;
    uint8_t *bytes; /* the allocation's, or this core's partial sums */
    root_set root;  /* of a shared array */
};

struct block {
    struct core *core;
    const struct program *program;
    unsigned warps, threads, dynamic_shared_bytes;
    uint64_t prepared_for; /* a run's serial */
    uint64_t index, work_at_start;

    uint8_t *registers, *scratch;
    struct view *slots;
    struct site *sites;
    struct allocation *shared; /* for each of the program's shared arrays */
    root_set racing;           /* those that can race before the next barrier */
    struct block_order order;

    struct block_effort effort;

    uint32_t alive[BLOCK_WARPS];
    struct path path; /* the running one */
    uint32_t partial; /* its warps that have live lanes elsewhere too */
    uint32_t meeting; /* the lowest counter at which another ready path waits */
    GArray *waiting;  /* of struct path */

    struct {
        uint64_t changes; /* to memory that other threads can see */
        uint64_t changes_at_poll, changes_at_wake;
        unsigned rounds, idle_wakes, pauses, warp;
        uint64_t changes_at_yield;
        const struct instruction *loop; /* where `thread` last gave way */
        unsigned thread;
    } spin;
    size_t register_bytes;
    uint8_t *registers_at_yield;

    struct {
        uint32_t barrier;  /* the first that threads wait at; UINT32_MAX while none do */
        uint32_t rejoined; /* where `thread` has gone on without it; or UINT32_MAX */
        unsigned thread;
        uint32_t mapped_barrier;
        bool *map; /* from program_rejoins; null at first */
    } bypass;

    bool tainted; /* an unset value has reached a register; until then, taints are not kept */
    taint *taints;
    uint32_t *tainted_warps; /* for each slot */

    uint8_t *local_bytes, *local_state; /* see local.c */
    GArray *local_arrays;               /* of struct local_array */
    GArray **call_stacks;               /* for each thread; see call.c */
};

ALWAYS_INLINE void *slot_lanes(const struct block *block, uint32_t slot, unsigned warp)
{
    return block->slots[slot].lanes + (size_t)warp * block->slots[slot].step;
}

ALWAYS_INLINE uint64_t slot_get(const struct block *block, uint32_t slot, unsigned thread)
{
    return lane_get(slot_lanes(block, slot, thread / WARP_LANES), thread % WARP_LANES,
                    block->slots[slot].size);
}

ALWAYS_INLINE void slot_set(const struct block *block, uint32_t slot, unsigned thread, uint64_t value)
{
    lane_set(slot_lanes(block, slot, thread / WARP_LANES), thread % WARP_LANES, block->slots[slot].size,
             value);
}

ALWAYS_INLINE unsigned path_first_thread(const struct path *path)
{
    return lowest(path->warps) * WARP_LANES + lowest(path->lanes[lowest(path->warps)]);
}

ALWAYS_INLINE const struct instruction *path_instruction(const struct block *block, const struct path *path)
{
    return instruction_at(block->program->code, path->pc);
}

/* Reports take time too, and count towards the limit. */
ALWAYS_INLINE uint64_t reporting_work(const struct checks *checks)
{
    return 12 * checks->symptoms;
}

ALWAYS_INLINE bool core_is_overdue(const struct core *core)
{
    return core->work + reporting_work(core->run->checks) > core->work_limit;
}

/* Ends the launch. The first reason stands. */
void core_stop(struct core *core, enum launch_end end);
void core_react(struct core *core, enum card_reaction reaction);
void core_refuse(struct core *core, const char *feature, struct place place);

/* ---- block.c ---- */

/* Null when memory runs out. A block is used again and again, by launches of the same shape. */
struct block *block_new(const struct run *run);
bool block_suits(const struct block *block, const struct run *run);
void block_free(struct block *block);
void block_start(struct block *block, struct core *core, uint64_t index);

/* ---- schedule.c ---- */

enum block_stop { BLOCK_ENDED, BLOCK_YIELDS, BLOCK_AT_GRID_BARRIER };

/* Runs until the block or the launch ends, or until the block has to wait for other blocks. */
enum block_stop block_run(struct block *block);

/* After a yield: whether the block has changed nothing, in memory or in itself, since it last was asked. */
bool block_is_stuck(struct block *block);
void block_release_barrier(struct block *block);

/* Adds a path to the waiting ones. */
void path_park(struct block *block, const struct path *path, uint32_t pc, enum path_state state);
void path_park_lanes(struct block *block, const struct path *from, unsigned warp, uint32_t lanes, uint32_t pc,
                     enum path_state state);
void path_remove_lanes(struct path *path, unsigned warp, uint32_t lanes);
void path_retire(struct block *block, const struct path *path);

/* For each instruction that the running path runs beyond a barrier that others wait at. */
void path_note_bypass(struct block *block);

/* At a backward jump that other threads may have a say in. Returns true if it parked the running path. */
bool path_gives_way(struct block *block, const struct instruction *jump);

/* ---- step.c ---- */

/* Runs the running path until it ends or has been parked. */
void path_run(struct block *block);

/* ---- compute.c ---- */

void run_operation(struct block *block, const struct instruction *instruction);

/* Any other pure instruction. */
void run_pure(struct block *block, const struct instruction *instruction);
void run_prologue(struct block *block, const GArray *prologue);

/* ---- collective.c ---- */

/* Lanes whose partners are missing leave the running path, which may end up empty. */
void run_collective(struct block *block, const struct instruction *instruction);

/* Lets parked lanes meet. With `force`, lanes that wait in vain are reported and go on. Returns whether any
 * did. */
bool resolve_collectives(struct block *block, bool force);

/* ---- call.c: both park the running path ---- */

void run_call(struct block *block, const struct instruction *instruction);
void run_return(struct block *block);

/* ---- library.c: printf, malloc, free and assert ---- */

void run_library_call(struct block *block, const struct instruction *instruction);
