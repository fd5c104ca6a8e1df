/* block.c: a block's memory, and its start. */
#include "sim/exec/block.h"

#include "sim/exec/local.h"
#include "sim/exec/plan.h"

#include <stdlib.h>
#include <string.h>

enum { VECTOR_BYTES = 64 };

void core_stop(struct core *core, enum launch_end end)
{
    scene_abandon(&core->scene);
    core->end = core->end == LAUNCH_DONE ? end : core->end;
}

void core_react(struct core *core, enum card_reaction reaction)
{
    if (reaction != CARD_GOES_ON)
        core_stop(core, reaction == CARD_MISALIGNED ? LAUNCH_MISALIGNED : LAUNCH_ILLEGAL_ADDRESS);
}

void core_refuse(struct core *core, const char *feature, struct place place)
{
    if (core->end == LAUNCH_DONE)
        core->unsupported =
            place.file ? g_strdup_printf("%s:%u: %s", place.file, place.line, feature) : g_strdup(feature);
    core_stop(core, LAUNCH_UNSUPPORTED);
}

static void *vectors_new(size_t size)
{
    size = (size / VECTOR_BYTES + 1) * VECTOR_BYTES;
    void *vectors = aligned_alloc(VECTOR_BYTES, size);
    return vectors ? memset(vectors, 0, size) : nullptr;
}

static size_t slot_bytes(const struct block *block, unsigned index)
{
    const struct slot *slot = &g_array_index(block->program->slots, struct slot, index);
    return (size_t)slot->size * WARP_LANES * (slot->uniform ? 1 : block->warps);
}

static bool lay_out_registers(struct block *block)
{
    const GArray *slots = block->program->slots;
    for (unsigned i = 0; i < slots->len; i++)
        block->register_bytes += slot_bytes(block, i);
    if (!(block->registers = vectors_new(block->register_bytes)))
        return false;
    uint8_t *next = block->registers;
    for (unsigned i = 0; i < slots->len; next += slot_bytes(block, i++)) {
        const struct slot *slot = &g_array_index(slots, struct slot, i);
        block->slots[i] = (struct view){next, slot->uniform ? 0 : slot->size * WARP_LANES, slot->size};
    }
    return true;
}

static bool make_shared_arrays(struct block *block)
{
    for (unsigned i = 0; i < block->program->shared_arrays->len; i++) {
        const struct shared_array *array =
            &g_array_index(block->program->shared_arrays, struct shared_array, i);
        block->shared[i] = (struct allocation){
            .kind = ALLOCATION_SHARED,
            .address = shared_array_address(i),
            .size = array->dynamic ? block->dynamic_shared_bytes : array->size,
            .name = array->name,
        };
        if (!allocation_back(&block->shared[i]) || !plan_shared(block->program, &block->shared[i]))
            return false;
    }
    return true;
}

struct block *block_new(const struct run *run)
{
    const struct program *program = run->program;
    struct block *block = g_new(struct block, 1);
    *block = (struct block){
        .program = program,
        .warps = run->warps,
        .threads = run->threads,
        .dynamic_shared_bytes = run->launch->dynamic_shared_bytes,
        .scratch = vectors_new(sizeof(uint64_t) * BLOCK_THREADS),
        .slots = g_new(struct view, program->slots->len),
        .sites = vectors_new(program->accesses->len * sizeof(struct site)),
        .shared = g_new0(struct allocation, program->shared_arrays->len),
        .waiting = g_array_new(false, false, sizeof(struct path)),
        .local_arrays = g_array_new(false, false, sizeof(struct local_array)),
        .call_stacks = program->calls->len ? g_new0(GArray *, run->threads) : nullptr,
    };
    if (block->scratch && block->sites && lay_out_registers(block) && make_shared_arrays(block) &&
        local_make(block))
        return block;
    block_free(block);
    return nullptr;
}

bool block_suits(const struct block *block, const struct run *run)
{
    return block->threads == run->threads && block->dynamic_shared_bytes == run->launch->dynamic_shared_bytes;
}

void block_free(struct block *block)
{
    if (!block)
        return;
    for (unsigned i = 0; i < block->program->shared_arrays->len; i++)
        allocation_clear(&block->shared[i]);
    for (unsigned thread = 0; block->call_stacks && thread < block->threads; thread++)
        g_clear_pointer(&block->call_stacks[thread], g_array_unref);
    order_clear(&block->order);
    g_free(block->bypass.map);
    g_free(block->registers_at_yield);
    g_array_unref(block->waiting);
    g_array_unref(block->local_arrays);
    void *owned[] = {block->registers,     block->scratch,
                     block->slots,         block->sites,
                     block->shared,        block->taints,
                     block->tainted_warps, block->local_bytes,
                     block->local_state,   (void *)block->call_stacks};
    for (unsigned i = 0; i < G_N_ELEMENTS(owned); i++)
        free(owned[i]);
    g_free(block);
}

static void prepare_for_launch(struct block *block)
{
    block->prepared_for = block->core->run->serial;
    for (unsigned access = 0; access < block->program->accesses->len; access++)
        block->sites[access].allocation = nullptr;
    run_prologue(block, block->program->launch_prologue);
}

static void reset_calls(struct block *block)
{
    for (unsigned thread = 0; thread < block->threads; thread++) {
        slot_set(block, block->program->frame_pointer, thread, LOCAL_ADDRESS_BASE);
        if (block->call_stacks[thread])
            g_array_set_size(block->call_stacks[thread], 0);
    }
}

/* Nothing of the previous block may show, or results would depend on which core ran which. */
static void reset_memory(struct block *block)
{
    for (unsigned i = 0; i < block->program->shared_arrays->len; i++) {
        struct allocation *array = &block->shared[i];
        memset(array->bytes, 0, array->size);
        memset(array->shadow.state, BYTE_NEVER_WRITTEN, array->size);
        array->shadow.set_prefix = 0;
    }
    if (block->tainted)
        memset(block->tainted_warps, 0, block->program->slots->len * sizeof *block->tainted_warps);
    block->tainted = false;
    local_reset(block);
    if (block->call_stacks)
        reset_calls(block);
}

void block_start(struct block *block, struct core *core, uint64_t index)
{
    block->core = core;
    block->index = core->scene.block = index;
    block->work_at_start = core->work;
    block->racing = block->program->racing_at_entry;
    block->bypass.barrier = block->bypass.rejoined = UINT32_MAX;
    g_clear_pointer(&block->registers_at_yield, g_free);
    memset(&block->spin, 0, sizeof block->spin);
    memset(&block->effort, 0, sizeof block->effort);
    reset_memory(block);
    order_start_block(&block->order, &core->timeline, index, block->threads);
    if (block->prepared_for != core->run->serial)
        prepare_for_launch(block);
    run_prologue(block, block->program->block_prologue);

    struct path all = {.warps = bit_range(0, block->warps)};
    for (unsigned warp = 0; warp < block->warps; warp++)
        block->alive[warp] = all.lanes[warp] =
            bit_range(0, MIN(block->threads - warp * WARP_LANES, WARP_LANES));
    g_array_set_size(block->waiting, 0);
    path_park(block, &all, 0, PATH_READY);
}
