/* step.c: the interpreter's loop. */
#include "sim/exec/block.h"

#include "sim/checks/sync.h"
#include "sim/exec/access.h"
#include "sim/exec/local.h"
#include "sim/exec/taint.h"

/* The work of fetching an instruction, however many warps run it. */
enum { DISPATCH_WORK = 4, SCHEDULING_WORK = 16 };

/* Stamps have 32 bits, and a launch starts in their lower half. */
constexpr uint32_t LAST_STAMP = UINT32_MAX - (UINT32_C(1) << 26);

static void note_partial_warps(struct block *block)
{
    uint32_t partial = 0;
    FOR_EACH_BIT (warp, block->path.warps)
        partial |= (uint32_t)(block->path.lanes[warp] != block->alive[warp]) << warp;
    block->partial = partial;
}

/* Returns where the running path goes on. If its lanes part, those that go further ahead are parked. */
static uint32_t branch(struct block *block, const struct instruction *instruction, uint64_t *counts)
{
    struct path *path = &block->path, ahead;
    counts[COUNT_BRANCHES] += bit_count(path->warps);
    if (block->slots[instruction->source[0]].step == 0)
        return slot_get(block, instruction->source[0], 0) ? instruction->target : instruction->otherwise;

    uint32_t near = MIN(instruction->target, instruction->otherwise),
             far = MAX(instruction->target, instruction->otherwise);
    uint32_t invert = far == instruction->target ? 0 : ALL_LANES, near_warps = 0, far_warps = 0;
    FOR_EACH_BIT (warp, path->warps) {
        uint32_t leaving =
            (lanes_where(slot_lanes(block, instruction->source[0], warp)) ^ invert) & path->lanes[warp];
        ahead.lanes[warp] = leaving;
        far_warps |= (uint32_t)(leaving != 0) << warp;
        near_warps |= (uint32_t)(leaving != path->lanes[warp]) << warp;
    }
    if (!near_warps || !far_warps)
        return near_warps ? near : far;

    counts[COUNT_DIVERGENT_BRANCHES] += bit_count(near_warps & far_warps);
    ahead.warps = far_warps;
    ahead.depth = path->depth;
    path->warps = near_warps;
    FOR_EACH_BIT (warp, near_warps & far_warps)
        path->lanes[warp] &= ~ahead.lanes[warp];
    if (instruction_at(block->program->code, far)->action == DO_EXIT)
        path_retire(block, &ahead);
    else
        path_park(block, &ahead, far, PATH_READY);
    note_partial_warps(block);
    return near;
}

static void check_index(struct block *block, const struct instruction *check)
{
    uint32_t invert = check->variant ? 0 : ALL_LANES;
    FOR_EACH_BIT (warp, block->path.warps)
        FOR_EACH_BIT (lane, (lanes_where(slot_lanes(block, check->source[2], warp)) ^ invert) &
                                block->path.lanes[warp]) {
            unsigned thread = warp * WARP_LANES + lane;
            if (!taint_of(block, check->source[0], thread))
                report_bad_index(&block->core->scene, check, thread,
                                 (int64_t)slot_get(block, check->source[0], thread),
                                 slot_get(block, check->source[1], thread));
        }
}

static void read_active_mask(struct block *block, const struct instruction *instruction)
{
    FOR_EACH_BIT (warp, block->path.warps)
        FOR_EACH_BIT (lane, block->path.lanes[warp])
            slot_set(block, instruction->result[0], warp * WARP_LANES + lane, block->path.lanes[warp]);
}

/* Any code that does not end passes a backward jump or a call. */
static bool may_go_on(struct block *block, const struct instruction *at)
{
    struct core *core = block->core;
    if (core_is_overdue(core)) {
        report_hang(&core->scene, at, path_first_thread(&block->path));
        core_stop(core, LAUNCH_HANG);
    } else if (core->timeline.now > LAST_STAMP) {
        core_refuse(core, "a launch with more than two billion barriers", at->place);
    }
    return core->end == LAUNCH_DONE;
}

/* The instructions after which the path always stops. */
static void leave(struct block *block, const struct instruction *instruction)
{
    switch (instruction->action) {
    case DO_BARRIER:
        block->bypass.barrier = MIN(block->bypass.barrier, block->path.pc);
        path_park(block, &block->path, block->path.pc, PATH_AT_BARRIER);
        break;
    case DO_CALL:
        if (may_go_on(block, instruction))
            run_call(block, instruction);
        break;
    case DO_RETURN:
        run_return(block);
        break;
    case DO_EXIT:
        path_retire(block, &block->path);
        break;
    case DO_TRAP:
        report_trap(&block->core->scene, instruction, path_first_thread(&block->path));
        core_stop(block->core, LAUNCH_TRAP);
        break;
    default:
        core_refuse(block->core, instruction->feature, instruction->place);
    }
}

void path_run(struct block *block)
{
    struct core *core = block->core;
    struct path *path = &block->path;
    const struct instruction *code = instruction_at(block->program->code, 0);
    uint64_t (*const all_counts)[COUNTERS] = core->tally->counts;
    uint32_t pc = path->pc;
    core->work += SCHEDULING_WORK;
    note_partial_warps(block);
    while (pc < block->meeting && core->end == LAUNCH_DONE) {
        const struct instruction *instruction = &code[path->pc = pc++];
        uint64_t *counts = all_counts[path->pc];
        unsigned warps = bit_count(path->warps);
        counts[COUNT_INSTRUCTIONS] += warps;
        core->work += DISPATCH_WORK + (uint64_t)warps * instruction->cost;
        if (path->pc > block->bypass.barrier)
            path_note_bypass(block);
        if (block->tainted)
            taint_step(block, instruction);

        switch (instruction->action) {
        case DO_COMPUTE:
            run_operation(block, instruction);
            break;
        case DO_CONSTANT:
        case DO_PARAMETER:
        case DO_SPECIAL:
        case DO_MOVE:
        case DO_UNSET:
            run_pure(block, instruction);
            break;
        case DO_LOAD:
        case DO_STORE:
        case DO_ATOMIC:
            run_access(block, instruction, counts);
            break;
        case DO_BRANCH:
            pc = branch(block, instruction, counts);
            break;
        case DO_JUMP:
            if (instruction->target < pc && (!may_go_on(block, instruction) ||
                                             (instruction->marks && path_gives_way(block, instruction))))
                return;
            pc = instruction->target;
            break;
        case DO_BAD_INDEX:
            check_index(block, instruction);
            break;
        case DO_COLLECTIVE:
            run_collective(block, instruction);
            if (!path->warps)
                return;
            note_partial_warps(block);
            break;
        case DO_FENCE:
            FOR_EACH_BIT (warp, path->warps)
                order_fence(&block->order, warp, path->lanes[warp], instruction->scope);
            break;
        case DO_ACTIVE_MASK:
            read_active_mask(block, instruction);
            break;
        case DO_ARRAY:
            local_declare_array(block, instruction);
            break;
        case DO_PRINTF:
        case DO_MALLOC:
        case DO_FREE:
        case DO_ASSERT:
            run_library_call(block, instruction);
            break;
        default:
            leave(block, instruction);
            return;
        }
    }
    path_park(block, path, pc, PATH_READY);
}
