/* grid.c: runs a launch's blocks on one core.
 *
 * A block normally runs to its end before the next starts. One that waits for others is set aside,
 * as long as a large card would have room for it.
 */
#include "sim/exec/internal.h"

#include "sim/checks/sync.h"

enum { RESIDENT_THREADS = 132 * 2048, RESIDENT_BLOCKS = 132 * 32, START_WORK = 100, FIRST_LOOK_ROUNDS = 4 };

struct grid {
    struct core *core;
    uint64_t started;
    uint64_t yields, stuck;     /* in a row */
    GQueue yielded, at_barrier; /* of struct block */
    struct block *spare;
};

bool grid_start_block(struct core *core, struct block **block, uint64_t index)
{
    if (*block && !block_suits(*block, core->run))
        g_clear_pointer(block, block_free);
    if (!*block && !(*block = block_new(core->run))) {
        core_refuse(core, "a launch that needs more memory than this computer has", (struct place){});
        return false;
    }
    core->work += START_WORK;
    block_start(*block, core, index);
    return true;
}

static bool has_room(const struct grid *grid)
{
    uint64_t resident = (uint64_t)grid->yielded.length + grid->at_barrier.length;
    return grid->core->run->launch->cooperative ||
           (resident < RESIDENT_BLOCKS && (resident + 1) * grid->core->run->threads <= RESIDENT_THREADS);
}

static void pass_grid_barrier(struct grid *grid)
{
    timeline_grid_barrier(&grid->core->timeline);
    for (struct block *block; (block = g_queue_pop_head(&grid->at_barrier));) {
        block_release_barrier(block);
        g_queue_push_tail(&grid->yielded, block);
    }
}

/* A block that yields may wait for one that has not started. After one ends, those set aside go first. */
static struct block *next_block(struct grid *grid, bool after_yield)
{
    struct core *core = grid->core;
    bool unstarted = grid->started < core->run->blocks;
    if (unstarted && (grid->yielded.length == 0 || (after_yield && has_room(grid))))
        return grid_start_block(core, &grid->spare, grid->started++) ? g_steal_pointer(&grid->spare)
                                                                     : nullptr;
    if (!unstarted && grid->yielded.length == 0 && grid->at_barrier.length > 0)
        pass_grid_barrier(grid);
    struct block *block = g_queue_pop_head(&grid->yielded);
    if (block) {
        block->work_at_start = core->work - block->work_at_start;
        order_resume_block(&block->order);
    }
    return block;
}

/* Waiting blocks that have all come back unchanged, twice, will never get further. */
static void check_deadlock(struct grid *grid, struct block *block)
{
    if (++grid->yields < FIRST_LOOK_ROUNDS * (uint64_t)grid->yielded.length)
        return;
    grid->stuck = block_is_stuck(block) ? grid->stuck + 1 : 0;
    if (grid->stuck < 2 * (uint64_t)grid->yielded.length)
        return;
    report_hang(&grid->core->scene, block->spin.loop, block->spin.thread);
    core_stop(grid->core, LAUNCH_HANG);
}

static void set_aside(struct grid *grid, struct block *block, enum block_stop stop)
{
    struct core *core = grid->core;
    /* While a block is set aside, this holds the work that it has done itself, which is what its clock shows.
     */
    block->work_at_start = core->work - block->work_at_start;
    core->timeline.interleaves = true;
    g_queue_push_tail(stop == BLOCK_YIELDS ? &grid->yielded : &grid->at_barrier, block);
    if (stop == BLOCK_YIELDS) {
        check_deadlock(grid, block);
    } else if (!core->run->launch->cooperative) {
        report_plain_grid_barrier(&core->scene,
                                  path_instruction(block, &g_array_index(block->waiting, struct path, 0)));
        core_stop(core, LAUNCH_TRAP);
    }
}

void grid_run(struct core *core, struct block **spare)
{
    struct grid grid = {.core = core, .spare = *spare};
    enum block_stop stop = BLOCK_ENDED;
    for (struct block *block; core->end == LAUNCH_DONE && (block = next_block(&grid, stop != BLOCK_ENDED));) {
        stop = block_run(block);
        if (stop != BLOCK_YIELDS)
            grid.yields = grid.stuck = 0;
        if (stop != BLOCK_ENDED) {
            set_aside(&grid, block, stop);
            continue;
        }
        block_free(grid.spare);
        grid.spare = block;
        if (core->end == LAUNCH_DONE && core_is_overdue(core)) {
            report_hang(&core->scene, nullptr, 0);
            core_stop(core, LAUNCH_HANG);
        }
    }
    g_queue_clear_full(&grid.yielded, (GDestroyNotify)block_free);
    g_queue_clear_full(&grid.at_barrier, (GDestroyNotify)block_free);
    *spare = grid.spare;
}
