#include "sim/exec/taint.h"

#include <string.h>

static const taint all_set[WARP_LANES];

static taint bytes_of_size(unsigned size)
{
    return (1U << size) - 1;
}

void taint_set(struct block *block, uint32_t slot, unsigned warp, uint32_t lanes, const taint *values)
{
    bool had = taints_of(block, slot, warp);
    if (!had && !values)
        return;
    if (!block->taints) {
        block->taints = g_new(taint, (size_t)block->program->slots->len * block->warps * WARP_LANES);
        block->tainted_warps = g_new0(uint32_t, block->program->slots->len);
    }
    taint *taints = block->taints + ((size_t)slot * block->warps + warp) * WARP_LANES, any = 0;
    if (!had)
        memset(taints, 0, sizeof all_set);
    copy_lanes(taints, values ? values : all_set, lanes, sizeof(taint));
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        any |= taints[lane];
    block->tainted_warps[slot] = (block->tainted_warps[slot] & ~(1U << warp)) | (uint32_t)(any != 0) << warp;
    block->tainted = true;
}

void taint_set_one(struct block *block, uint32_t slot, unsigned thread, taint value)
{
    taint values[WARP_LANES] = {};
    values[thread % WARP_LANES] = value;
    taint_set(block, slot, thread / WARP_LANES, 1U << thread % WARP_LANES, value ? values : nullptr);
}

void taint_variable(struct block *block, const struct instruction *declaration)
{
    taint values[WARP_LANES],
        value = taint_of_variable(&block->core->scene, declaration) | bytes_of_size(declaration->width);
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        values[lane] = value;
    FOR_EACH_BIT (warp, block->path.warps)
        taint_set(block, declaration->result[0], warp, block->path.lanes[warp], values);
}

/* All ones in each unset byte. */
static uint64_t unset_bits(taint value)
{
    uint64_t bits = 0;
    FOR_EACH_BIT (byte, value & TAINT_BYTES)
        bits |= UINT64_C(0xff) << 8 * byte;
    return bits;
}

static taint unset_bytes(uint64_t bits)
{
    taint bytes = 0;
    for (unsigned byte = 0; byte < 8; byte++)
        bytes |= (taint)((bits >> 8 * byte & 0xff) != 0) << byte;
    return bytes;
}

/* One warp's operation, seen from its sources' taints. */
struct tainted_operation {
    const struct instruction *instruction;
    unsigned warp, moved_sources, size;
    const taint *from[OP_SOURCES];
    alignas(64) uint64_t moved[WARP_LANES];
};

/* An operation that only moves bits shows where unset ones go when it is run on them. */
static void move_unset_bits(const struct block *block, struct tainted_operation *operation)
{
    const struct instruction *instruction = operation->instruction;
    alignas(64) uint64_t bits[2][WARP_LANES];
    const uint32_t all = ALL_LANES;
    struct op_call call = {.op = instruction->op, .result = operation->moved, .warps = 1, .active = &all};
    for (unsigned i = 0; i < OP_SOURCES; i++)
        call.source[i] = i < operation->moved_sources
                             ? bits[i]
                             : slot_lanes(block, instruction->source[i], operation->warp);
    for (unsigned i = 0; i < operation->moved_sources; i++)
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            lane_set(bits[i], lane, block->slots[instruction->source[i]].size,
                     unset_bits(operation->from[i][lane]));
    instruction->op->run(&call);
}

/* `false and unset` is false, and `true or unset` is true. */
static uint64_t logic_unset_bits(const struct block *block, const struct tainted_operation *operation,
                                 unsigned lane)
{
    const struct instruction *instruction = operation->instruction;
    uint64_t invert = instruction->variant == FLOW_OR ? UINT64_MAX : 0, unset[2], lets_through[2];
    for (unsigned i = 0; i < 2; i++) {
        unset[i] = unset_bits(operation->from[i][lane]);
        lets_through[i] =
            unset[i] |
            (slot_get(block, instruction->source[i], operation->warp * WARP_LANES + lane) ^ invert);
    }
    return (unset[0] & lets_through[1]) | (unset[1] & lets_through[0]);
}

static taint graver(taint a, taint b)
{
    return !a || (b & ~a & TAINT_COUNTS) ? b : a;
}

/* Returns the result's unset bytes, and the source that they stem from. */
static taint unset_result(const struct block *block, const struct tainted_operation *operation, unsigned lane,
                          taint *cause)
{
    const struct instruction *instruction = operation->instruction;
    taint moved = 0, mixed = 0;
    for (unsigned i = 0; i < instruction->source_count; i++) {
        enum ptx_type type = instruction->op->source[i];
        taint value = operation->from[i][lane], *kind = i < operation->moved_sources ? &moved : &mixed;
        if (value & bytes_of_size(type == PTX_PRED ? 4 : ptx_type_size(type)))
            *kind = graver(*kind, value);
    }
    *cause = mixed ? mixed & ~(taint)TAINT_IN_STRUCT : moved;
    if (mixed || !moved)
        return mixed ? bytes_of_size(operation->size) : 0;
    bool logic = instruction->variant >= FLOW_AND;
    return unset_bytes(logic ? logic_unset_bits(block, operation, lane)
                             : lane_get(operation->moved, lane, operation->size)) &
           bytes_of_size(operation->size);
}

static void propagate(struct block *block, const struct instruction *instruction, unsigned warp)
{
    enum flow flow = instruction->variant;
    struct tainted_operation operation = {
        .instruction = instruction,
        .warp = warp,
        .moved_sources = flow == FLOW_MIXES         ? 0
                         : flow == FLOW_MOVES_FIRST ? 1
                                                    : 2,
        .size = block->slots[instruction->result[0]].size,
    };
    for (unsigned i = 0; i < OP_SOURCES; i++) {
        const taint *taints = taints_of(block, instruction->source[i], warp);
        operation.from[i] = taints ? taints : all_set;
    }
    if (flow == FLOW_MOVES_FIRST || flow == FLOW_MOVES_FIRST_TWO)
        move_unset_bits(block, &operation);
    taint results[WARP_LANES] = {}, last_cause = 0, computed = 0;
    FOR_EACH_BIT (lane, flow == FLOW_STOPS ? 0 : block->path.lanes[warp]) {
        if (flow == FLOW_SELECTS && !operation.from[2][lane]) {
            results[lane] =
                operation.from[!slot_get(block, instruction->source[2], warp * WARP_LANES + lane)][lane];
            continue;
        }
        taint cause, bytes = unset_result(block, &operation, lane, &cause);
        if (bytes && cause != last_cause)
            computed = cause & TAINT_IN_STRUCT ? cause & ~(taint)TAINT_BYTES
                                               : taint_computed(&block->core->scene, cause, instruction);
        last_cause = bytes ? cause : last_cause;
        results[lane] = bytes ? computed | bytes : 0;
    }
    taint_set(block, instruction->result[0], warp, block->path.lanes[warp], results);
}

static void require_set(struct block *block, const struct instruction *instruction, unsigned source,
                        const char *use)
{
    uint32_t slot = instruction->source[source];
    FOR_EACH_BIT (warp, block->tainted_warps[slot] & block->path.warps)
        FOR_EACH_BIT (lane, block->path.lanes[warp]) {
            unsigned thread = warp * WARP_LANES + lane;
            if (taint_of(block, slot, thread))
                report_unset_use(&block->core->scene, taint_of(block, slot, thread), instruction, thread,
                                 use);
        }
}

static void check_sources(struct block *block, const struct instruction *instruction)
{
    if (instruction->action == DO_BRANCH || instruction->action == DO_BARRIER)
        require_set(block, instruction, 0, "decides a branch");
    else if (instruction_accesses_memory(instruction) || instruction->action == DO_CALL ||
             instruction->action == DO_FREE)
        require_set(block, instruction, 0, "decides an address");
    else if (instruction->action == DO_MALLOC)
        require_set(block, instruction, 0, "decides a size");
    else if (instruction->action == DO_COLLECTIVE)
        require_set(block, instruction, 0, "decides a mask");
}

void taint_step(struct block *block, const struct instruction *instruction)
{
    uint32_t reading = 0;
    for (unsigned i = 0; i < instruction->source_count; i++)
        reading |= block->tainted_warps[instruction->source[i]] & block->path.warps;
    if (reading)
        check_sources(block, instruction);
    if (instruction->action == DO_COLLECTIVE)
        return;
    FOR_EACH_BIT (warp, reading) {
        if (instruction->action == DO_COMPUTE)
            propagate(block, instruction, warp);
        else if (instruction->action == DO_MOVE && instruction->source[0] != instruction->result[0])
            taint_set(block, instruction->result[0], warp, block->path.lanes[warp],
                      taints_of(block, instruction->source[0], warp));
    }
    uint32_t derived = instruction->action == DO_COMPUTE || instruction->action == DO_MOVE ? reading : 0;
    for (unsigned i = 0; i < instruction->result_count; i++)
        FOR_EACH_BIT (warp, block->tainted_warps[instruction->result[i]] & block->path.warps & ~derived)
            taint_set(block, instruction->result[i], warp, block->path.lanes[warp], nullptr);
}

/* Global memory is often copied whole, with parts that nobody uses. A thread that reads a single value
 * of shared, local or heap memory means to use it. */
static taint loaded_taint(const struct block *block, const struct touched *touched, unsigned first,
                          unsigned size)
{
    const struct instruction *load = touched->instruction;
    taint bytes = 0, origin = 0;
    uint8_t last = BYTE_SET;
    for (unsigned byte = 0; byte < size; byte++) {
        uint8_t state = touched->states[first + byte];
        if (state == BYTE_SET)
            continue;
        if (state != last)
            origin = graver(origin, taint_of_state(&block->core->scene, state, load, touched->thread,
                                                   touched->allocation, touched->offset));
        last = state;
        bytes |= 1U << byte;
    }
    if (!bytes || (load->marks & MARK_COPY))
        return bytes ? origin | bytes | TAINT_IN_STRUCT : 0;
    bool own = !touched->allocation || touched->allocation->kind == ALLOCATION_SHARED ||
               touched->allocation->kind == ALLOCATION_HEAP;
    return origin | bytes |
           (own && last == BYTE_NEVER_WRITTEN && bytes == bytes_of_size(size) ? TAINT_COUNTS : 0);
}

void taint_load(struct block *block, const struct touched *touched)
{
    const struct instruction *load = touched->instruction;
    unsigned size = ptx_type_size(load->type);
    for (unsigned i = 0; i < load->result_count; i++) {
        taint value = loaded_taint(block, touched, i * size, size);
        taint_set_one(block, load->result[i], touched->thread, value);
        if ((value & TAINT_COUNTS) && touched->states[(size_t)i * size] == BYTE_NEVER_WRITTEN)
            slot_set(block, load->result[i], touched->thread, leftover_bits(load->type));
    }
}

static void store_taint(struct block *block, struct touched *touched, unsigned first, unsigned size,
                        taint value)
{
    const struct scene *scene = &block->core->scene;
    memset(touched->states + first, BYTE_SET, size);
    if (!(value & bytes_of_size(size)))
        return;
    taint stored = taint_stored(scene, value, touched->instruction);
    if (touched->allocation && allocation_is_host(touched->allocation)) {
        if (stored & TAINT_COUNTS)
            report_unset_use(scene, stored, touched->instruction, touched->thread, "reaches the host");
        return;
    }
    uint8_t state = state_of_taint(scene, stored);
    FOR_EACH_BIT (byte, value & bytes_of_size(size))
        touched->states[first + byte] = state;
}

void taint_store(struct block *block, struct touched *touched)
{
    const struct instruction *store = touched->instruction;
    unsigned size = ptx_type_size(store->type);
    for (unsigned i = 1; i < store->source_count; i++)
        store_taint(block, touched, (i - 1) * size, size, taint_of(block, store->source[i], touched->thread));
}

void taint_atomic(struct block *block, struct touched *touched)
{
    const struct instruction *atomic = touched->instruction;
    taint old = loaded_taint(block, touched, 0, atomic->width),
          mixed = atomic->variant == ATOMIC_EXCH ? 0 : old;
    for (unsigned i = 1; i < atomic->source_count; i++)
        mixed = graver(mixed, taint_of(block, atomic->source[i], touched->thread));
    if (atomic->result_count)
        taint_set_one(block, atomic->result[0], touched->thread, old);
    store_taint(block, touched, 0, atomic->width,
                mixed ? taint_computed(&block->core->scene, mixed, atomic) | TAINT_BYTES : 0);
}
