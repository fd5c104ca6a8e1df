/* compute.c: the instructions that only fill a register. */
#include "sim/exec/block.h"

#include "sim/exec/taint.h"

#include <string.h>

ALWAYS_INLINE void keep_active_lanes(const struct block *block, const struct view *to, const uint8_t *from,
                                     unsigned step, unsigned first, unsigned count)
{
    for (unsigned warp = first; warp < first + count; warp++, from += step) {
        if (to->size == 4)
            copy_lanes(to->lanes + (size_t)warp * to->step, from, block->path.lanes[warp], 4);
        else
            copy_lanes(to->lanes + (size_t)warp * to->step, from, block->path.lanes[warp], 8);
    }
}

void run_operation(struct block *block, const struct instruction *instruction)
{
    const struct view *result = &block->slots[instruction->result[0]];
    uint32_t shared_warps = instruction->temporary ? 0 : block->partial;
    struct op_call call;
    call.op = instruction->op;
    for (uint32_t left = block->path.warps; left;) {
        unsigned first = lowest(left), count = bit_run(left, first);
        bool blends = shared_warps & bit_range(first, count);
        left &= ~bit_range(first, count);
        for (unsigned i = 0; i < OP_SOURCES; i++) {
            call.source[i] = slot_lanes(block, instruction->source[i], first);
            call.step[i] = block->slots[instruction->source[i]].step;
        }
        call.result = blends ? block->scratch : result->lanes + (size_t)first * result->step;
        call.warps = count;
        call.active = block->path.lanes + first;
        instruction->op->run(&call);
        if (blends)
            keep_active_lanes(block, result, block->scratch, result->step, first, count);
    }
}

static void move(struct block *block, const struct view *to, const uint8_t *from, unsigned step)
{
    if (to->lanes == from)
        return;
    FOR_EACH_BIT (warp, block->path.warps) {
        const uint8_t *lanes = from + (size_t)warp * step;
        if (block->partial >> warp & 1)
            keep_active_lanes(block, to, lanes, 0, warp, 1);
        else if (to->size == 4)
            memcpy(to->lanes + (size_t)warp * to->step, lanes, sizeof(uint32_t) * WARP_LANES);
        else
            memcpy(to->lanes + (size_t)warp * to->step, lanes, sizeof(uint64_t) * WARP_LANES);
    }
}

static void fill(struct block *block, const struct view *to, uint64_t value)
{
    uint64_t both = to->size == 8 ? value : (value & UINT32_MAX) * (UINT64_C(1) << 32 | 1),
             *lanes = (uint64_t *)block->scratch;
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        lanes[lane] = both;
    move(block, to, block->scratch, 0);
}

static uint64_t special_of_block(const struct block *block, unsigned special)
{
    const struct run *run = block->core->run;
    if (special < SPECIAL_GRID_SIZE)
        return run->launch->block[special - SPECIAL_BLOCK_SIZE];
    if (special < SPECIAL_BLOCK)
        return run->launch->grid[special - SPECIAL_GRID_SIZE];
    if (special < SPECIAL_LANE)
        return coordinate(block->index, run->launch->grid, special - SPECIAL_BLOCK);
    if (special == SPECIAL_DYNAMIC_SHARED)
        return block->dynamic_shared_bytes;
    if (special == SPECIAL_MULTIPROCESSOR)
        return block->index % MACHINE_MULTIPROCESSORS;
    return run->clock + block->core->work - block->work_at_start;
}

static uint32_t special_of_lane(unsigned special, unsigned thread)
{
    uint32_t own = 1U << thread % WARP_LANES, below = own - 1;
    const uint32_t values[] = {thread % WARP_LANES, thread / WARP_LANES, own,   below,
                               below | own,         ~(below | own),      ~below};
    return values[special - SPECIAL_LANE];
}

static void number_threads(const struct block *block, uint32_t *lanes, unsigned axis)
{
    const unsigned *size = block->core->run->launch->block;
    for (uint32_t z = 0; z < size[2]; z++)
        for (uint32_t y = 0; y < size[1]; y++, lanes += size[0])
            for (uint32_t x = 0; x < size[0]; x++)
                lanes[x] = axis == 0 ? x : axis == 1 ? y : z;
}

/* Those that differ between threads only ever run in the launch's prologue, for all threads. */
static void read_special(struct block *block, const struct view *to, unsigned special)
{
    uint32_t *lanes = (uint32_t *)to->lanes;
    if (special < SPECIAL_BLOCK_SIZE)
        number_threads(block, lanes, special - SPECIAL_THREAD);
    else if (special < SPECIAL_LANE || special > SPECIAL_LANES_FROM)
        fill(block, to, special_of_block(block, special));
    else
        for (unsigned thread = 0; thread < block->warps * WARP_LANES; thread++)
            lanes[thread] = special_of_lane(special, thread);
}

void run_pure(struct block *block, const struct instruction *instruction)
{
    const struct view *to = &block->slots[instruction->result[0]],
                      *from = &block->slots[instruction->source[0]];
    uint64_t parameter = 0;
    switch (instruction->action) {
    case DO_MOVE:
        move(block, to, from->lanes, from->step);
        break;
    case DO_PARAMETER:
        memcpy(&parameter, block->core->run->parameters.bytes + instruction->immediate, instruction->width);
        fill(block, to, parameter);
        break;
    case DO_SPECIAL:
        read_special(block, to, instruction->variant);
        break;
    case DO_UNSET:
        fill(block, to, leftover_bits(instruction->type));
        taint_variable(block, instruction);
        break;
    default:
        fill(block, to, (uint64_t)instruction->immediate);
    }
}

void run_prologue(struct block *block, const GArray *prologue)
{
    memset(block->path.lanes, 0xff, sizeof block->path.lanes);
    block->partial = 0;
    for (uint32_t pc = 0; pc < prologue->len; pc++) {
        const struct instruction *instruction = instruction_at(prologue, pc);
        block->path.warps = bit_range(0, block->slots[instruction->result[0]].step ? block->warps : 1);
        (instruction->action == DO_COMPUTE ? run_operation : run_pure)(block, instruction);
    }
}
