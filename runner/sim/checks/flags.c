#include "sim/checks/flags.h"

#include "sim/checks/unset.h"

struct raising {
    uint64_t address, block;
    uint32_t stamp;
    unsigned thread;
};

static bool comes_after(struct block_order *order, const struct raising *raising, unsigned thread)
{
    return raising->stamp < order->timeline->launch ||
           (raising->block == order->block &&
            order_within_block(order, raising->thread, raising->stamp, thread)) ||
           order_through_fences(order, raising->block, raising->thread, raising->stamp, thread);
}

void flags_check(const struct scene *scene, struct block_order *order, const struct access *access)
{
    const struct instruction *instruction = access->instruction;
    struct timeline *timeline = order->timeline;
    const uint8_t *state = access->allocation->shadow.state;
    bool polls = instruction->marks & MARK_POLLS;
    if (polls ? !timeline->raised_flags : instruction->action == DO_LOAD || !state)
        return;
    FOR_EACH_BIT (lane, access->lanes) {
        uint64_t offset = access_offset(access, lane);
        struct raising now = {access->allocation->address + offset, order->block, timeline->now,
                              access->warp * WARP_LANES + lane};
        if (polls) {
            const struct raising *first = g_hash_table_lookup(timeline->raised_flags, &now);
            if (first && (first->block == now.block || access->allocation->kind != ALLOCATION_SHARED) &&
                !comes_after(order, first, now.thread))
                report_unset_use(scene,
                                 taint_of_state(scene, BYTE_NEVER_WRITTEN, instruction, now.thread,
                                                access->allocation, offset),
                                 instruction, now.thread, "decides a branch");
        } else if (state[offset] == BYTE_NEVER_WRITTEN) {
            if (!timeline->raised_flags)
                timeline->raised_flags = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
            g_hash_table_add(timeline->raised_flags, g_memdup2(&now, sizeof now));
        }
    }
}
