/* library.c: printf, malloc, free and assert in kernels. */
#include "sim/exec/block.h"

#include "sim/checks/sync.h"
#include "sim/exec/access.h"
#include "sim/exec/local.h"
#include "sim/exec/taint.h"
#include "sim/ops/format.h"

#include <string.h>

enum { LONGEST_CONDITION = 200 };

struct caller {
    struct block *block;
    const struct instruction *instruction;
    unsigned thread;
};

static bool read_byte(const struct caller *caller, uint64_t address, uint8_t *byte)
{
    struct block *block = caller->block;
    struct stray access = {.instruction = caller->instruction,
                           .kind = ACCESS_READ,
                           .width = 1,
                           .warp = caller->thread / WARP_LANES,
                           .lane = caller->thread % WARP_LANES,
                           .address = address};
    struct allocation *allocation = nullptr;
    uint64_t offset = 0;
    uint8_t state;
    if (address_is_local(address)) {
        if (!local_read(block, &access, byte, &state))
            return false;
    } else {
        allocation = allocation_at(block, address);
        if (!allocation || allocation->freed || !allocation_holds(allocation, address, 1)) {
            access_strays(block, &access);
            return false;
        }
        offset = address - allocation->address;
        *byte = allocation->bytes[offset];
        state = allocation->shadow.state ? allocation->shadow.state[offset] : BYTE_SET;
    }
    if (state != BYTE_SET) {
        const struct scene *scene = &block->core->scene;
        report_unset_use(
            scene, taint_of_state(scene, state, caller->instruction, caller->thread, allocation, offset),
            caller->instruction, caller->thread, "is printed");
    }
    return true;
}

static bool read_bytes(void *caller, uint64_t address, void *bytes, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        if (!read_byte(caller, address + i, (uint8_t *)bytes + i))
            return false;
    return true;
}

static uint64_t argument(const struct caller *caller, unsigned index)
{
    return slot_get(caller->block, caller->instruction->source[index], caller->thread);
}

static uint64_t print(struct caller *caller)
{
    const struct launch *launch = caller->block->core->run->launch;
    size_t before = launch->printed->len;
    int used =
        format_device_text(launch->printed, argument(caller, 0), argument(caller, 1), read_bytes, caller);
    if (before > launch->print_limit)
        g_string_truncate(launch->printed, before);
    return (uint64_t)used;
}

static uint64_t allocate(const struct caller *caller)
{
    const struct run *run = caller->block->core->run;
    struct memory *memory = run->checks->memory;
    uint64_t size = argument(caller, 0);
    if (size > run->launch->heap_limit || memory->heap_bytes + size > run->launch->heap_limit)
        return 0;
    struct allocation *allocation = memory_allocate(memory, ALLOCATION_HEAP, size);
    return allocation ? allocation->address : 0;
}

static void release(const struct caller *caller)
{
    struct core *core = caller->block->core;
    uint64_t address = argument(caller, 0);
    struct allocation *allocation = memory_find(core->run->checks->memory, address);
    bool from_heap = allocation && allocation->kind == ALLOCATION_HEAP && allocation->address == address;
    if (from_heap && !allocation->freed)
        memory_release(core->run->checks->memory, allocation);
    else if (address)
        report_bad_free(&core->scene, caller->instruction, caller->thread, from_heap ? allocation : nullptr);
}

static void fail_assertion(const struct caller *caller)
{
    char condition[LONGEST_CONDITION + 1] = "";
    uint8_t byte = 1;
    for (unsigned i = 0; i < LONGEST_CONDITION && byte && read_byte(caller, argument(caller, 0) + i, &byte);
         i++)
        condition[i] = (char)byte;
    report_assert(&caller->block->core->scene, caller->instruction, caller->thread, condition);
    core_stop(caller->block->core, LAUNCH_ASSERT);
}

void run_library_call(struct block *block, const struct instruction *instruction)
{
    FOR_EACH_BIT (warp, block->path.warps)
        FOR_EACH_BIT (lane, block->path.lanes[warp]) {
            struct caller caller = {block, instruction, warp * WARP_LANES + lane};
            uint64_t result = 0;
            if (instruction->action == DO_PRINTF)
                result = print(&caller);
            else if (instruction->action == DO_MALLOC)
                result = allocate(&caller);
            else if (instruction->action == DO_FREE)
                release(&caller);
            else
                fail_assertion(&caller);
            slot_set(block, instruction->result[0], caller.thread, result);
            block->core->work += instruction->cost;
        }
}
