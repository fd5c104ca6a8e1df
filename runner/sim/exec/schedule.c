/* schedule.c: which of a block's paths runs next; barriers; and fairness to threads that others spin on. */
#include "sim/exec/block.h"

#include "sim/checks/sync.h"
#include "sim/exec/taint.h"

#include <string.h>

/* A loop that may be waiting pauses this often, and a block yields after this many pauses or idle turns. */
enum { PATIENCE = 64 };

static struct path *waiting_path(const struct block *block, unsigned index)
{
    return &g_array_index(block->waiting, struct path, index);
}

void path_park(struct block *block, const struct path *path, uint32_t pc, enum path_state state)
{
    struct path *same = nullptr;
    for (unsigned i = 0; i < block->waiting->len && !same; i++) {
        struct path *other = waiting_path(block, i);
        same = other->pc == pc && other->state == state && other->depth == path->depth ? other : nullptr;
    }
    if (!same) {
        g_array_set_size(block->waiting, block->waiting->len + 1);
        same = waiting_path(block, block->waiting->len - 1);
        same->pc = pc;
        same->depth = path->depth;
        same->state = state;
        same->warps = 0;
    }
    FOR_EACH_BIT (warp, path->warps)
        same->lanes[warp] = path->lanes[warp] | (same->warps >> warp & 1 ? same->lanes[warp] : 0);
    same->warps |= path->warps;
    if (state == PATH_READY && path->depth == block->path.depth)
        block->meeting = MIN(block->meeting, pc);
}

void path_park_lanes(struct block *block, const struct path *from, unsigned warp, uint32_t lanes, uint32_t pc,
                     enum path_state state)
{
    struct path part;
    part.depth = from->depth;
    part.warps = 1U << warp;
    part.lanes[warp] = lanes;
    path_park(block, &part, pc, state);
}

void path_remove_lanes(struct path *path, unsigned warp, uint32_t lanes)
{
    if (!(path->lanes[warp] &= ~lanes))
        path->warps &= ~(1U << warp);
}

void path_retire(struct block *block, const struct path *path)
{
    FOR_EACH_BIT (warp, path->warps)
        block->alive[warp] &= ~path->lanes[warp];
}

/* The deepest call goes first, so that its callers wait for it to return. */
static bool pick_path(struct block *block)
{
    const struct path *best = nullptr;
    uint32_t meeting = UINT32_MAX;
    for (unsigned i = block->waiting->len; i-- > 0;)
        if (!waiting_path(block, i)->warps)
            g_array_remove_index_fast(block->waiting, i);
    for (unsigned i = 0; i < block->waiting->len; i++) {
        const struct path *path = waiting_path(block, i);
        if (path->state != PATH_READY || (best && path->depth < best->depth))
            continue;
        bool deeper = !best || path->depth > best->depth;
        meeting = deeper ? UINT32_MAX : MIN(meeting, MAX(path->pc, best->pc));
        best = deeper || path->pc < best->pc ? path : best;
    }
    if (!best)
        return false;
    block->path = *best;
    block->meeting = meeting;
    *(struct path *)best = *waiting_path(block, block->waiting->len - 1);
    block->waiting->len--;
    return true;
}

bool path_gives_way(struct block *block, const struct instruction *jump)
{
    bool idle = (jump->marks & MARK_POLLS) && block->spin.changes == block->spin.changes_at_poll;
    bool spins = idle || (jump->marks & MARK_CONTENDS);
    block->spin.changes_at_poll = block->spin.changes;
    if (!spins && ++block->spin.rounds % PATIENCE != 0)
        return false;
    block->spin.pauses += !spins;
    block->spin.loop = jump;
    block->spin.thread = path_first_thread(&block->path);
    path_park(block, &block->path, jump->target, spins ? PATH_SPINNING : PATH_PAUSED);
    return true;
}

/* Spinning lanes wake one warp at a time: only one of them can win a lock, so the rest would run in vain. */
static bool wake_spinners(struct block *block)
{
    uint32_t spinning = 0;
    bool paused = false;
    for (unsigned i = 0; i < block->waiting->len; i++) {
        spinning |= waiting_path(block, i)->state == PATH_SPINNING ? waiting_path(block, i)->warps : 0;
        paused |= waiting_path(block, i)->state == PATH_PAUSED;
    }
    if (!spinning && !paused)
        return false;
    bool progress = block->spin.changes != block->spin.changes_at_wake;
    uint32_t candidates = spinning & ~bit_range(0, block->spin.warp + (!progress || paused));
    unsigned warp = block->spin.warp = spinning ? lowest(candidates ? candidates : spinning) : 0;
    block->spin.idle_wakes = progress ? 0 : block->spin.idle_wakes + 1;
    block->spin.changes_at_wake = block->spin.changes;
    for (unsigned i = 0; i < block->waiting->len; i++) {
        struct path path = *waiting_path(block, i);
        if (path.state == PATH_PAUSED) {
            waiting_path(block, i)->warps = 0;
            path_park(block, &path, path.pc, PATH_READY);
        } else if (path.state == PATH_SPINNING && path.warps >> warp & 1) {
            path_remove_lanes(waiting_path(block, i), warp, ALL_LANES);
            path_park_lanes(block, &path, warp, path.lanes[warp], path.pc, PATH_READY);
        }
    }
    return true;
}

static unsigned thread_count(const struct path *path)
{
    unsigned count = 0;
    FOR_EACH_BIT (warp, path->warps)
        count += bit_count(path->lanes[warp]);
    return count;
}

static int by_counter(const void *a, const void *b)
{
    return (int)((const struct path *)a)->pc - (int)((const struct path *)b)->pc;
}

static void check_same_barrier(struct block *block)
{
    if (block->waiting->len == 1)
        return;
    g_array_sort(block->waiting, by_counter);
    if (waiting_path(block, 0)->pc == waiting_path(block, block->waiting->len - 1)->pc)
        return;
    g_autofree struct waiting_group *groups = g_new(struct waiting_group, block->waiting->len);
    for (unsigned i = 0; i < block->waiting->len; i++) {
        const struct path *path = waiting_path(block, i);
        groups[i] = (struct waiting_group){path_instruction(block, path), path_first_thread(path),
                                           thread_count(path)};
    }
    report_barrier_divergence(&block->core->scene, groups, block->waiting->len);
}

void path_note_bypass(struct block *block)
{
    if (!block->bypass.map || block->bypass.mapped_barrier != block->bypass.barrier) {
        g_free(block->bypass.map);
        block->bypass.mapped_barrier = block->bypass.barrier;
        block->bypass.map = program_rejoins(block->program, block->bypass.barrier);
    }
    if (block->bypass.rejoined == UINT32_MAX && block->bypass.map[block->path.pc]) {
        block->bypass.rejoined = block->path.pc;
        block->bypass.thread = path_first_thread(&block->path);
    }
}

/* A thread that has returned counts as having arrived, but not one that went on with the work after it. */
static void check_bypass(struct block *block)
{
    unsigned thread = block->bypass.thread;
    if (block->bypass.rejoined != UINT32_MAX &&
        !(block->alive[thread / WARP_LANES] >> thread % WARP_LANES & 1))
        report_barrier_skipped(&block->core->scene,
                               instruction_at(block->program->code, block->bypass.barrier),
                               instruction_at(block->program->code, block->bypass.rejoined), thread);
}

/* __syncthreads_count, _and and _or. */
static void reduce_at_barrier(struct block *block)
{
    unsigned holding = 0, voters = 0;
    for (unsigned i = 0; i < block->waiting->len; i++) {
        const struct path *path = waiting_path(block, i);
        const struct instruction *barrier = path_instruction(block, path);
        FOR_EACH_BIT (warp, barrier->source_count ? path->warps : 0) {
            holding +=
                bit_count(lanes_where(slot_lanes(block, barrier->source[0], warp)) & path->lanes[warp]);
            voters += bit_count(path->lanes[warp]);
        }
    }
    for (unsigned i = 0; i < block->waiting->len && voters; i++) {
        const struct path *path = waiting_path(block, i);
        const struct instruction *barrier = path_instruction(block, path);
        bool holds = barrier->variant == BARRIER_ALL ? holding == voters : holding > 0;
        FOR_EACH_BIT (warp, barrier->result_count ? path->warps : 0)
            FOR_EACH_BIT (lane, path->lanes[warp])
                slot_set(block, barrier->result[0], warp * WARP_LANES + lane,
                         barrier->variant == BARRIER_COUNT ? holding : -(uint32_t)holds);
    }
}

/* Every live thread waits at a barrier. One that has returned counts as having arrived. */
void block_release_barrier(struct block *block)
{
    reduce_at_barrier(block);
    order_barrier(&block->order);
    block->core->tally->counts[waiting_path(block, 0)->pc][COUNT_BARRIERS]++;
    block->racing = 0;
    block->bypass.barrier = block->bypass.rejoined = UINT32_MAX;
    for (unsigned i = 0; i < block->waiting->len; i++) {
        struct path *path = waiting_path(block, i);
        block->racing |= path_instruction(block, path)->roots;
        path->state = PATH_READY;
        path->pc++;
    }
    for (unsigned i = 0; i < block->program->shared_arrays->len; i++)
        allocation_extend_set_prefix(&block->shared[i]);
}

bool block_is_stuck(struct block *block)
{
    bool same = block->registers_at_yield && block->spin.changes == block->spin.changes_at_yield &&
                !block->program->stack_bytes &&
                memcmp(block->registers, block->registers_at_yield, block->register_bytes) == 0;
    block->spin.changes_at_yield = block->spin.changes;
    if (!same) {
        g_free(block->registers_at_yield);
        block->registers_at_yield = g_memdup2(block->registers, block->register_bytes);
    }
    return same;
}

enum block_stop block_run(struct block *block)
{
    struct core *core = block->core;
    core->scene.block = block->index;
    while (core->end == LAUNCH_DONE) {
        if (pick_path(block)) {
            path_run(block);
        } else if (block->waiting->len == 0) {
            effort_end_block(&core->effort, &block->effort, block->warps);
            break;
        } else if (resolve_collectives(block, false)) {
            continue;
        } else if (wake_spinners(block)) {
            if (block->spin.idle_wakes < PATIENCE && block->spin.pauses < PATIENCE)
                continue;
            block->spin.idle_wakes = block->spin.pauses = 0;
            return BLOCK_YIELDS;
        } else if (!resolve_collectives(block, true)) {
            check_same_barrier(block);
            check_bypass(block);
            if (path_instruction(block, waiting_path(block, 0))->variant == BARRIER_GRID)
                return BLOCK_AT_GRID_BARRIER;
            block_release_barrier(block);
        }
    }
    return BLOCK_ENDED;
}
