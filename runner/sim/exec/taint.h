/* taint.h: carries unset values through registers and memory. What they mean is in checks/unset.h. */
#pragma once

#include "sim/exec/block.h"

/* One warp's taints of a slot; null when all of its lanes are set. */
ALWAYS_INLINE const taint *taints_of(const struct block *block, uint32_t slot, unsigned warp)
{
    if (!block->tainted || !(block->tainted_warps[slot] >> warp & 1))
        return nullptr;
    return block->taints + ((size_t)slot * block->warps + warp) * WARP_LANES;
}

ALWAYS_INLINE taint taint_of(const struct block *block, uint32_t slot, unsigned thread)
{
    const taint *taints = taints_of(block, slot, thread / WARP_LANES);
    return taints ? taints[thread % WARP_LANES] : 0;
}

ALWAYS_INLINE bool stores_taint(const struct block *block, const struct instruction *access, unsigned warp)
{
    uint32_t warps = 0;
    for (unsigned i = 1; block->tainted && i < access->source_count; i++)
        warps |= block->tainted_warps[access->source[i]];
    return warps >> warp & 1;
}

/* Then that is the finding, and where the address happens to point is not another. */
ALWAYS_INLINE bool address_is_unset(const struct block *block, const struct stray *stray)
{
    return instruction_accesses_memory(stray->instruction) &&
           taint_of(block, stray->instruction->source[0], stray->warp * WARP_LANES + stray->lane);
}

/* What an unset variable holds: wrong enough to show in the output, and too small to make a loop endless. */
ALWAYS_INLINE uint64_t leftover_bits(enum ptx_type type)
{
    return type == PTX_F32 ? 0xcdcdcdcd : type == PTX_F64 ? UINT64_C(0xc1b9b9b9a0000000) : 0xcd;
}

/* Null `values` marks the lanes as set. */
void taint_set(struct block *block, uint32_t slot, unsigned warp, uint32_t lanes, const taint *values);
void taint_set_one(struct block *block, uint32_t slot, unsigned thread, taint value);

/* Before each instruction: checks what must be set, and works out the results' taints. */
void taint_step(struct block *block, const struct instruction *instruction);
void taint_variable(struct block *block, const struct instruction *declaration);

/* One thread's access, to bytes in `states`. `allocation` is null for local memory. */
struct touched {
    const struct instruction *instruction;
    unsigned thread;
    struct allocation *allocation;
    uint64_t offset;
    uint8_t states[16];
};

void taint_load(struct block *block, const struct touched *touched);

/* Both replace `states`. */
void taint_store(struct block *block, struct touched *touched);
void taint_atomic(struct block *block, struct touched *touched);
