#include "sim/exec/access.h"

#include "sim/checks/flags.h"
#include "sim/exec/local.h"
#include "sim/exec/plan.h"
#include "sim/exec/speculation.h"
#include "sim/exec/taint.h"
#include "sim/exec/transfer.h"

enum { SCATTERED_WORK = 2 /* for each lane */, RACE_WORK = 8 };

/* What stays the same while one instruction's warps use one allocation. */
struct target {
    struct block *block;
    struct site *site;
    uint64_t *counts;
    struct access access;
    uint64_t address, starts; /* an access may start at this many offsets; 0 until there is an allocation */
    bool global, racing, contested, observed, synchronises;
};

static struct allocation *on_chip_at(struct block *block, uint64_t address)
{
    uint64_t array = (address - SHARED_ADDRESS_BASE) / SHARED_SLOT_BYTES;
    if (array < block->program->shared_arrays->len)
        return &block->shared[array];
    return address - PARAMETER_ADDRESS_BASE < FUNCTION_ADDRESS_BASE - PARAMETER_ADDRESS_BASE
               ? &block->core->run->parameters
               : nullptr;
}

struct allocation *allocation_at(struct block *block, uint64_t address)
{
    struct allocation *on_chip = on_chip_at(block, address);
    return on_chip ? on_chip : memory_find(block->core->run->checks->memory, address);
}

/* A wild index can carry an address out of its shared array's slot. */
static struct allocation *shared_source_of(struct block *block, const struct instruction *access)
{
    for (unsigned i = 0; instruction_accesses_memory(access) && i < block->program->shared_arrays->len; i++)
        if (access->roots == g_array_index(block->program->shared_arrays, struct shared_array, i).root &&
            access->roots != ROOT_UNKNOWN)
            return &block->shared[i];
    return nullptr;
}

void access_strays(struct block *block, const struct stray *stray)
{
    if (address_is_unset(block, stray))
        return;
    struct allocation *source = shared_source_of(block, stray->instruction);
    core_react(block->core,
               report_stray(&block->core->scene, stray, source ? source : on_chip_at(block, stray->address)));
}

ALWAYS_INLINE void aim(struct target *target)
{
    const struct block *block = target->block;
    const struct instruction *instruction = target->access.instruction;
    struct allocation *allocation = target->access.allocation = target->site->allocation;
    target->starts = 0;
    if (!allocation || allocation->freed)
        return;
    const struct shadow *shadow = &allocation->shadow;
    bool shared = allocation->kind == ALLOCATION_SHARED;
    target->address = allocation->address;
    target->starts = allocation->size - instruction->width + 1;
    target->global = !shared && allocation->kind != ALLOCATION_CONSTANT;
    target->racing = shadow->can_race && (!shared || (block->racing & target->site->root));
    target->contested = block->core->speculation && target->global &&
                        (shadow->kinds & ~(1U << ACCESS_READ)) && target->site->bytes == allocation->bytes;
    target->observed =
        block->core->run->launch->on_access && !shared && allocation != &block->core->run->parameters;
    target->synchronises = (block->core->timeline.knowledge || block->program->polls) &&
                           (instruction->marks & (MARK_ATOMIC | MARK_VOLATILE));
}

static void tell_observer(const struct launch *launch, const struct access *access)
{
    const struct instruction *instruction = access->instruction;
    bool is_atomic_load = instruction->action == DO_LOAD && instruction->marks & MARK_ATOMIC;
    enum access_kind kind = is_atomic_load ? ACCESS_ATOMIC_LOAD : instruction_access_kind(instruction);
    for (uint32_t left = access->lanes; left;) {
        unsigned first, count = take_run(access->pattern, &left, &first);
        launch->on_access(launch->context, access->allocation, access_offset(access, first),
                          (uint64_t)count * instruction->width, kind, &instruction->place);
    }
}

static void synchronise(struct block *block, const struct access *access)
{
    if (block->program->polls)
        flags_check(&block->core->scene, &block->order, access);
    bool orders = block->core->timeline.knowledge && access->instruction->action != DO_ATOMIC;
    FOR_EACH_BIT (lane, orders ? access->lanes : 0)
        (access->instruction->action == DO_LOAD ? order_acquire : order_release)(
            &block->order, access->warp * WARP_LANES + lane,
            access->allocation->address + access_offset(access, lane), access->instruction);
}

/* The slow way, for when some value is unset: one lane's byte states at a time. */
static void carry_taints(struct block *block, const struct access *access)
{
    const struct instruction *instruction = access->instruction;
    struct allocation *allocation = access->allocation;
    static const uint8_t all_set[16] = {255, 255, 255, 255, 255, 255, 255, 255,
                                        255, 255, 255, 255, 255, 255, 255, 255};
    FOR_EACH_BIT (lane, access->lanes) {
        struct touched touched = {
            instruction, access->warp * WARP_LANES + lane, allocation, access_offset(access, lane), {0}};
        struct shadow *shadow = &allocation->shadow;
        memcpy(touched.states, shadow->state ? shadow->state + touched.offset : all_set, instruction->width);
        if (instruction->action == DO_LOAD) {
            taint_load(block, &touched);
            continue;
        }
        (instruction->action == DO_STORE ? taint_store : taint_atomic)(block, &touched);
        bool unsets = memcmp(touched.states, all_set, instruction->width) != 0;
        if (unsets && (!shadow->state || touched.offset < shadow->set_prefix)) {
            if (allocation->kind != ALLOCATION_SHARED && scene_abandon(&block->core->scene))
                return;
            allocation_state_to_unset(allocation, touched.offset);
        }
        if (shadow->state)
            memcpy(shadow->state + touched.offset, touched.states, instruction->width);
    }
}

/* The byte states at the access's offset, or null if all that it touches is known to be set. */
ALWAYS_INLINE uint8_t *doubtful_states(const struct access *access)
{
    const struct shadow *shadow = &access->allocation->shadow;
    bool doubtful = shadow->state &&
                    access->offset + access->pattern->above + access->instruction->width > shadow->set_prefix;
    return doubtful ? shadow->state + access->offset : nullptr;
}

ALWAYS_INLINE void load(const struct target *target, unsigned size, bool keeps_others)
{
    const struct access *access = &target->access;
    const struct instruction *instruction = access->instruction;
    struct block *block = target->block;
    const uint8_t *states = doubtful_states(access);
    enum shape shape = shape_for(access, size);
    bool set = true;
    for (size_t i = 0; i < instruction->result_count; i++) {
        void *result = slot_lanes(block, instruction->result[i], access->warp);
        gather(keeps_others ? block->scratch : result, target->site->bytes + access->offset + i * size,
               access->pattern, shape, size);
        if (keeps_others)
            copy_lanes(result, block->scratch, access->lanes, MAX(size, 4));
        set = set && (!states || gathered_all_set(states + i * size, access->pattern, shape, size));
    }
    if (!set)
        carry_taints(block, access);
}

ALWAYS_INLINE void store(const struct target *target, unsigned size)
{
    const struct access *access = &target->access;
    const struct instruction *instruction = access->instruction;
    uint8_t *states = doubtful_states(access);
    enum shape shape = shape_for(access, size);
    for (size_t i = 0; i + 1 < instruction->source_count; i++) {
        scatter(target->site->bytes + access->offset + i * size, access->data[i], access->pattern, shape,
                size);
        if (states)
            scatter_set(states + i * size, access->pattern, shape, size);
    }
    target->block->spin.changes++;
    if (stores_taint(target->block, instruction, access->warp))
        carry_taints(target->block, access);
}

ALWAYS_INLINE void update(const struct target *target, unsigned size)
{
    const struct access *access = &target->access;
    const uint8_t *states = doubtful_states(access);
    if ((states && !gathered_all_set(states, access->pattern, SHAPE_SCATTERED, size)) ||
        stores_taint(target->block, access->instruction, access->warp))
        carry_taints(target->block, access);
    run_atomic(target->block, access, target->site->bytes);
}

/* A processor awaits only so many cache misses at once, so half a warp's are asked for at a time. */
static void prefetch_half(const struct access *access, unsigned first)
{
    for (unsigned lane = first; lane < first + HALF_WARP; lane++) {
        const void *ahead = (void *)((uintptr_t)access->allocation->bytes + offset_ahead(access, lane));
        if (access->instruction->action == DO_LOAD)
            __builtin_prefetch(ahead, 0);
        else
            __builtin_prefetch(ahead, 1);
    }
}

/* Does the access if all of its lanes lie, aligned, in the target. */
ALWAYS_INLINE bool try_warp(struct target *target, enum action action, unsigned size, unsigned warp,
                            uint32_t lanes, bool keeps_others)
{
    struct block *block = target->block;
    struct core *core = block->core;
    struct access *access = &target->access;
    const struct instruction *instruction = access->instruction;
    struct pattern *pattern = &target->site->pattern;
    const uint64_t *addresses = slot_lanes(block, instruction->source[0], warp);
    uint64_t address = addresses[lowest(lanes)] + (uint64_t)instruction->immediate,
             offset = address - target->address;
    if (offset >= target->starts)
        return false;
    pattern_update(pattern, addresses, lanes, instruction->width);
    if (pattern->below > offset || pattern->above >= target->starts - offset ||
        ((address | pattern->address_bits) & (instruction->width - 1U)))
        return false;

    const void *data[MOST_RESULTS];
    for (unsigned i = 1; action == DO_STORE && i < instruction->source_count; i++)
        data[i - 1] = slot_lanes(block, instruction->source[i], warp);
    access->data = action == DO_STORE ? data : nullptr;
    access->offset = offset;
    access->warp = warp;
    access->lanes = lanes;
    bool looks_ahead = pattern->shape == SHAPE_SCATTERED && reaches_far(access) && warp + 1 < block->warps;
    access->ahead = looks_ahead ? slot_lanes(block, instruction->source[0], warp + 1) : nullptr;
    if (looks_ahead)
        prefetch_half(access, 0);
    if (target->global)
        effort_add(&block->effort, access, action == DO_ATOMIC);
    tally_access(core->tally, target->counts, &core->scene, access, pattern);
    core->work += (pattern->shape == SHAPE_SCATTERED ? SCATTERED_WORK * bit_count(lanes) : 0) +
                  (target->racing ? RACE_WORK : 0);
    if (looks_ahead)
        prefetch_half(access, HALF_WARP);
    if (target->observed)
        tell_observer(core->run->launch, access);
    if (target->contested)
        access->lanes = speculation_claim(block, access);
    if (target->racing && access->lanes)
        race_check(&core->scene, &block->order, access);
    access->lanes = lanes;
    if (target->synchronises)
        synchronise(block, access);

    if (action == DO_LOAD)
        load(target, size, keeps_others);
    else if (action == DO_STORE)
        store(target, size);
    else
        update(target, size);
    return true;
}

static bool is_allowed(const struct allocation *allocation, const struct instruction *access,
                       uint64_t address)
{
    return allocation && !allocation->freed && allocation_holds(allocation, address, access->width) &&
           address % access->width == 0 &&
           (allocation->kind != ALLOCATION_CONSTANT || access->action == DO_LOAD);
}

static bool retarget(struct target *target, struct allocation *allocation)
{
    struct block *block = target->block;
    struct site *site = target->site;
    if (!plan_access(block->core, allocation, target->access.instruction)) {
        core_refuse(block->core, "a launch whose checks need more memory than this computer has",
                    target->access.instruction->place);
        return false;
    }
    if (site->allocation && site->allocation->kind != allocation->kind)
        site->pattern.measured = 0;
    site->allocation = allocation;
    site->bytes = block->core->speculation ? speculation_bytes(block->core, allocation) : allocation->bytes;
    if (allocation->kind == ALLOCATION_SHARED)
        site->root =
            g_array_index(block->program->shared_arrays, struct shared_array, allocation - block->shared)
                .root;
    aim(target);
    return true;
}

static void miss(struct block *block, const struct instruction *instruction, unsigned warp, unsigned lane,
                 const uint64_t *addresses)
{
    struct stray stray = {
        .instruction = instruction,
        .kind = instruction_access_kind(instruction),
        .width = instruction->width,
        .warp = warp,
        .lane = lane,
        .address = addresses[lane] + (uint64_t)instruction->immediate,
        .warp_addresses = addresses,
        .warp_lanes = block->path.lanes[warp],
    };
    access_strays(block, &stray);
    for (unsigned i = 0; i < instruction->result_count; i++)
        slot_set(block, instruction->result[i], warp * WARP_LANES + lane, 0);
}

/* Sorts a warp's lanes by where they point, and serves each group on its own. */
static void access_in_groups(struct target *target, unsigned warp)
{
    struct block *block = target->block;
    const struct instruction *instruction = target->access.instruction;
    const uint64_t *addresses = slot_lanes(block, instruction->source[0], warp);
    uint64_t displacement = (uint64_t)instruction->immediate;
    for (uint32_t left = block->path.lanes[warp], group; left && block->core->end == LAUNCH_DONE;
         left &= ~group) {
        uint64_t address = addresses[lowest(left)] + displacement;
        group = 0;
        if (address_is_local(address)) {
            for (unsigned lane = 0; lane < WARP_LANES; lane++)
                group |= address_is_local(addresses[lane] + displacement) ? lane_bit[lane] & left : 0;
            local_access(block, instruction, warp, group);
            continue;
        }
        struct allocation *allocation = allocation_at(block, address);
        if (!is_allowed(allocation, instruction, address)) {
            miss(block, instruction, warp, lowest(left), addresses);
            group = 1U << lowest(left);
            continue;
        }
        uint64_t starts = allocation->size - instruction->width + 1, misaligned = instruction->width - 1U;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            group |= ((addresses[lane] + displacement - allocation->address < starts) &
                      !((addresses[lane] + displacement) & misaligned))
                         ? lane_bit[lane] & left
                         : 0;
        if (retarget(target, allocation))
            try_warp(target, instruction->action, ptx_type_size(instruction->type), warp, group, true);
    }
}

ALWAYS_INLINE void access_warps(struct target *target, enum action action, unsigned size)
{
    const struct block *block = target->block;
    uint32_t keeping = target->access.instruction->temporary ? 0 : block->partial;
    FOR_EACH_BIT (warp, block->path.warps)
        if (!try_warp(target, action, size, warp, block->path.lanes[warp], keeping >> warp & 1))
            access_in_groups(target, warp);
}

ALWAYS_INLINE void access_by_size(struct target *target, enum action action)
{
    const struct instruction *instruction = target->access.instruction;
    unsigned elements = action == DO_LOAD    ? instruction->result_count
                        : action == DO_STORE ? instruction->source_count - 1U
                                             : 1;
    unsigned size = instruction->width >> lowest(elements);
    if (size == 4)
        access_warps(target, action, 4);
    else if (size == 8)
        access_warps(target, action, 8);
    else if (size == 1)
        access_warps(target, action, 1);
    else
        access_warps(target, action, 2);
}

void run_access(struct block *block, const struct instruction *instruction, uint64_t *counts)
{
    if (instruction->space == PTX_LOCAL) {
        FOR_EACH_BIT (warp, block->path.warps)
            local_access(block, instruction, warp, block->path.lanes[warp]);
        return;
    }
    struct site *site = &block->sites[instruction->access];
    struct target target = {.block = block,
                            .site = site,
                            .counts = counts,
                            .access = {.instruction = instruction, .pattern = &site->pattern}};
    aim(&target);
    if (instruction->action == DO_LOAD)
        access_by_size(&target, DO_LOAD);
    else if (instruction->action == DO_STORE)
        access_by_size(&target, DO_STORE);
    else
        access_warps(&target, DO_ATOMIC, instruction->width);
}
