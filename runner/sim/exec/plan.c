#include "sim/exec/plan.h"

#include "sim/exec/speculation.h"

#include <string.h>

static const struct root *root_at(const struct program *program, unsigned index)
{
    return &g_array_index(program->roots, struct root, index);
}

void plan_find_roots(struct run *run)
{
    for (unsigned i = 0; i < run->program->roots->len; i++) {
        const struct root *root = root_at(run->program, i);
        uint64_t address = root->where;
        if (root->parameter)
            memcpy(&address, run->parameters.bytes + root->where, sizeof address);
        run->root_targets[i] = root->usage.kinds ? memory_find(run->checks->memory, address) : nullptr;
    }
}

bool plan_shared(const struct program *program, struct allocation *array)
{
    struct usage usage = program->unknown_shared;
    for (unsigned i = 0; i < program->roots->len; i++)
        if (!root_at(program, i)->parameter && root_at(program, i)->where == array->address)
            usage_add(&usage, &root_at(program, i)->usage);
    return race_plan(array, &usage);
}

static bool plan_global(struct core *core, struct allocation *allocation)
{
    struct run *run = core->run;
    struct usage usage = run->program->unknown_global;
    for (unsigned i = 0; i < run->program->roots->len; i++)
        if (run->root_targets[i] == allocation)
            usage_add(&usage, &root_at(run->program, i)->usage);
    allocation->shadow.planned_for = run->serial;
    if (usage.kinds & ~(1U << ACCESS_READ))
        g_ptr_array_add(run->written, allocation);
    return race_plan(allocation, &usage) && (!core->speculation || speculation_prepare(run, allocation));
}

/* A stray pointer can reach memory that it was not derived from. From then on, expect anything there. */
static bool plan_for_anything(struct core *core, struct allocation *allocation)
{
    if (scene_abandon(&core->scene))
        return false;
    struct usage anything = {1U << ACCESS_READ | 1U << ACCESS_WRITE | 1U << ACCESS_ATOMIC, 1, true, -1};
    allocation_forget_history(allocation);
    return race_plan(allocation, &anything);
}

bool plan_access(struct core *core, struct allocation *allocation, const struct instruction *access)
{
    const struct shadow *shadow = &allocation->shadow;
    enum access_kind kind = instruction_access_kind(access);
    if (allocation->kind == ALLOCATION_CONSTANT)
        return true;
    [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&core->run->planning);
    allocation->written_by_kernel |= kind != ACCESS_READ;
    bool planned = allocation->kind == ALLOCATION_SHARED || shadow->planned_for == core->run->serial ||
                   plan_global(core, allocation);
    bool foreseen = shadow->kinds >> kind & 1 && access->width >> shadow->cell_shift;
    if (planned && (foreseen || plan_for_anything(core, allocation)))
        return true;
    allocation->shadow.planned_for = 0;
    return false;
}
