/* local.c: a warp's stacks are interleaved word by word, so that one variable of all lanes is one vector. */
#include "sim/exec/local.h"

#include "sim/exec/taint.h"
#include "sim/exec/transfer.h"

#include <stdlib.h>

enum { WORD = 4, ROW = WORD * WARP_LANES };

ALWAYS_INLINE size_t position(const struct block *block, unsigned thread, uint64_t offset)
{
    size_t warp_start = (size_t)(thread / WARP_LANES) * block->program->stack_bytes * WARP_LANES;
    return warp_start + offset / WORD * ROW + (size_t)(thread % WARP_LANES) * WORD + offset % WORD;
}

bool local_make(struct block *block)
{
    size_t size = position(block, block->warps * WARP_LANES, 0) + 1;
    block->local_bytes = calloc(1, size);
    block->local_state = calloc(1, size);
    return block->local_bytes && block->local_state;
}

void local_reset(struct block *block)
{
    size_t size = (size_t)program_function(block->program, 0)->frame_bytes * WARP_LANES;
    for (unsigned warp = 0; size && warp < block->warps; warp++) {
        memset(block->local_bytes + position(block, warp * WARP_LANES, 0), 0, size);
        memset(block->local_state + position(block, warp * WARP_LANES, 0), BYTE_NEVER_WRITTEN, size);
    }
}

void local_unset(struct block *block, unsigned thread, unsigned offset, unsigned size)
{
    for (unsigned at = offset; at < offset + size; at += WORD) {
        memset(block->local_bytes + position(block, thread, at), 0, WORD);
        memset(block->local_state + position(block, thread, at), BYTE_NEVER_WRITTEN, WORD);
    }
}

void local_copy(struct block *block, unsigned thread, unsigned to, unsigned from, unsigned size)
{
    for (unsigned at = 0; at < size; at += WORD) {
        size_t target = position(block, thread, to + at), source = position(block, thread, from + at);
        memmove(block->local_bytes + target, block->local_bytes + source, WORD);
        memmove(block->local_state + target, block->local_state + source, WORD);
    }
}

static void fill_states(struct block *block, unsigned warp, uint32_t lanes, uint64_t start, uint64_t end,
                        uint8_t state)
{
    end = MIN(end, block->program->stack_bytes);
    for (uint64_t word = start / WORD * WORD; word < end; word += WORD) {
        uint32_t *row = (uint32_t *)(block->local_state + position(block, warp * WARP_LANES, word));
        unsigned skipped = (unsigned)(MAX(start, word) - word),
                 taken = (unsigned)(MIN(end, word + WORD) - word) - skipped;
        uint32_t bits = bit_range(8 * skipped, 8 * taken), value = state * 0x01010101U;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            row[lane] ^= (row[lane] ^ value) & (lanes & lane_bit[lane] ? bits : 0);
    }
}

static uint32_t lanes_at(const uint64_t *addresses, uint64_t address)
{
    uint32_t equal[WARP_LANES];
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        equal[lane] = -(uint32_t)(addresses[lane] == address);
    return lanes_where(equal);
}

static void remember_array(struct block *block, struct local_array array)
{
    for (unsigned i = 0; i < block->local_arrays->len; i++)
        if (g_array_index(block->local_arrays, struct local_array, i).address == array.address) {
            g_array_index(block->local_arrays, struct local_array, i) = array;
            return;
        }
    g_array_append_val(block->local_arrays, array);
}

void local_declare_array(struct block *block, const struct instruction *declaration)
{
    FOR_EACH_BIT (warp, block->path.warps) {
        const uint64_t *addresses = slot_lanes(block, declaration->source[0], warp);
        for (uint32_t left = block->path.lanes[warp], same; left; left &= ~same) {
            struct local_array array = {addresses[lowest(left)], slot_get(block, declaration->source[1],
                                                                          warp * WARP_LANES + lowest(left))};
            uint64_t start = array.address - LOCAL_ADDRESS_BASE;
            same = lanes_at(addresses, array.address) & left;
            if (start >= block->program->stack_bytes || array.size > block->program->stack_bytes)
                continue;
            fill_states(block, warp, same, start, start + array.size, BYTE_NEVER_WRITTEN);
            fill_states(block, warp, same, start + array.size, start + 2 * array.size, BYTE_PADDING);
            remember_array(block, array);
        }
    }
}

static void miss(struct block *block, const struct stray *stray)
{
    const struct local_array *overrun = nullptr;
    for (unsigned i = 0; i < block->local_arrays->len; i++) {
        const struct local_array *array = &g_array_index(block->local_arrays, struct local_array, i);
        overrun = stray->address - array->address < 2 * array->size ? array : overrun;
    }
    if (!address_is_unset(block, stray))
        core_react(block->core, report_local_stray(&block->core->scene, stray, overrun));
}

ALWAYS_INLINE bool is_on_stack(const struct block *block, uint64_t offset, unsigned width)
{
    return offset < block->program->stack_bytes && offset + width <= block->program->stack_bytes &&
           !(offset & (width - 1));
}

/* Copies between one thread's stack and a plain array. */
ALWAYS_INLINE void exchange(uint8_t *stack, uint8_t *plain, unsigned width, bool writes)
{
    if (width < WORD)
        element_write(writes ? stack : plain, width, element_read(writes ? plain : stack, width));
    for (size_t word = 0; word < width / WORD; word++)
        memcpy(writes ? stack + word * ROW : plain + word * WORD,
               writes ? plain + word * WORD : stack + word * ROW, WORD);
}

bool local_read(struct block *block, const struct stray *access, uint8_t *bytes, uint8_t *states)
{
    uint64_t offset = access->address - LOCAL_ADDRESS_BASE;
    bool inside = is_on_stack(block, offset, access->width);
    if (inside) {
        size_t at = position(block, access->warp * WARP_LANES + access->lane, offset);
        exchange(block->local_bytes + at, bytes, access->width, false);
        exchange(block->local_state + at, states, access->width, false);
        inside = states[0] != BYTE_PADDING && states[access->width - 1] != BYTE_PADDING;
    }
    if (!inside)
        miss(block, access);
    return inside;
}

static void access_one(struct block *block, const struct instruction *instruction, unsigned warp,
                       unsigned lane, uint64_t address)
{
    unsigned thread = warp * WARP_LANES + lane, size = ptx_type_size(instruction->type);
    struct stray access = {.instruction = instruction,
                           .kind = instruction_access_kind(instruction),
                           .width = instruction->width,
                           .warp = warp,
                           .lane = lane,
                           .address = address};
    struct touched touched = {.instruction = instruction, .thread = thread};
    alignas(8) uint8_t bytes[sizeof touched.states] = {};
    bool inside = local_read(block, &access, bytes, touched.states);
    for (size_t i = 0; i < instruction->result_count; i++)
        slot_set(block, instruction->result[i], thread, inside ? element_read(bytes + i * size, size) : 0);
    if (inside && instruction->action == DO_LOAD)
        taint_load(block, &touched);
    if (!inside || instruction->action == DO_LOAD)
        return;
    for (size_t i = 1; i < instruction->source_count; i++)
        element_write(bytes + (i - 1) * size, size, slot_get(block, instruction->source[i], thread));
    taint_store(block, &touched);
    size_t at = position(block, thread, address - LOCAL_ADDRESS_BASE);
    exchange(block->local_bytes + at, bytes, instruction->width, true);
    exchange(block->local_state + at, touched.states, instruction->width, true);
}

/* Where a word of the data lies in one warp's registers; the next lane's is `*stride` words on. */
ALWAYS_INLINE uint32_t *register_words(const struct block *block, const struct instruction *instruction,
                                       unsigned warp, unsigned word, size_t *stride)
{
    unsigned wide = ptx_type_size(instruction->type) / (2 * WORD);
    uint32_t slot = instruction->action == DO_LOAD ? instruction->result[word >> wide]
                                                   : instruction->source[1 + (word >> wide)];
    *stride = 1 + wide;
    return (uint32_t *)slot_lanes(block, slot, warp) + (word & wide);
}

ALWAYS_INLINE bool is_plain_word(uint32_t states, bool loads)
{
    return loads ? states == UINT32_MAX : states >> 24 != BYTE_PADDING;
}

/* The usual case: all lanes use one variable, of whole words, none of them unset or padding. */
ALWAYS_INLINE bool access_rows(struct block *block, const struct instruction *instruction, unsigned warp,
                               uint32_t lanes, uint64_t offset, bool loads)
{
    if (!is_on_stack(block, offset, instruction->width))
        return false;
    size_t start = position(block, warp * WARP_LANES, offset), stride;
    uint32_t *restrict bytes = (uint32_t *)(block->local_bytes + start);
    uint32_t *restrict states = (uint32_t *)(block->local_state + start);
    for (size_t word = 0; word < instruction->width / WORD; word++) {
        uint32_t plain[WARP_LANES];
        for (size_t lane = 0; lane < WARP_LANES; lane++)
            plain[lane] = -(uint32_t)is_plain_word(states[word * WARP_LANES + lane], loads);
        if (lanes & ~lanes_where(plain))
            return false;
    }
    for (unsigned word = 0; word < instruction->width / WORD;
         word++, bytes += WARP_LANES, states += WARP_LANES) {
        uint32_t *values = register_words(block, instruction, warp, word, &stride);
        if (stride == 1)
            copy_lanes(loads ? values : bytes, loads ? bytes : values, lanes, WORD);
        else
            FOR_EACH_BIT (lane, lanes)
                *(loads ? &values[lane * stride] : &bytes[lane]) =
                    loads ? bytes[lane] : values[lane * stride];
        for (size_t lane = 0; !loads && lane < WARP_LANES; lane++)
            states[lane] |= -(uint32_t)((lanes & lane_bit[lane]) != 0);
    }
    return true;
}

/* As in `p = *p`, where the first word of the result would spoil the address of the second. */
static bool is_own_address(const struct instruction *load)
{
    bool own = false;
    for (unsigned i = 0; i < load->result_count; i++)
        own |= load->result[i] == load->source[0];
    return own;
}

/* The same where each lane has its own index. Returns the lanes that need a closer look. */
ALWAYS_INLINE uint32_t access_words(struct block *block, const struct instruction *instruction, unsigned warp,
                                    uint32_t lanes, const uint64_t *addresses, bool loads)
{
    size_t start = position(block, warp * WARP_LANES, 0), stride;
    uint32_t *restrict bytes = (uint32_t *)(block->local_bytes + start);
    uint32_t *restrict states = (uint32_t *)(block->local_state + start);
    uint64_t origin = (uint64_t)instruction->immediate - LOCAL_ADDRESS_BASE,
             starts = block->program->stack_bytes - MIN(block->program->stack_bytes, instruction->width - 1U);
    uint32_t left = 0, misaligned = instruction->width - 1U;
    for (unsigned word = 0; word < instruction->width / WORD; word++) {
        uint32_t *restrict values = register_words(block, instruction, warp, word, &stride);
        FOR_EACH_BIT (lane, lanes & ~left) {
            uint64_t offset = addresses[lane] + origin, at = (offset / WORD + word) * WARP_LANES + lane;
            if (offset >= starts || (offset & misaligned) || !is_plain_word(states[at], loads)) {
                left |= 1U << lane;
            } else if (loads) {
                values[lane * stride] = bytes[at];
            } else {
                bytes[at] = values[lane * stride];
                states[at] = UINT32_MAX;
            }
        }
    }
    return left;
}

void local_access(struct block *block, const struct instruction *instruction, unsigned warp, uint32_t lanes)
{
    const uint64_t *addresses = slot_lanes(block, instruction->source[0], warp);
    if (instruction->action == DO_ATOMIC) {
        core_react(block->core,
                   report_local_atomic(&block->core->scene, instruction, warp * WARP_LANES + lowest(lanes)));
        return;
    }
    uint64_t first = addresses[lowest(lanes)],
             offset = first + (uint64_t)instruction->immediate - LOCAL_ADDRESS_BASE;
    bool loads = instruction->action == DO_LOAD;
    if (ptx_type_size(instruction->type) >= WORD && !stores_taint(block, instruction, warp)) {
        if (!(lanes & ~lanes_at(addresses, first)) &&
            (loads ? access_rows(block, instruction, warp, lanes, offset, true)
                   : access_rows(block, instruction, warp, lanes, offset, false)))
            return;
        if (!loads || !is_own_address(instruction))
            lanes = loads ? access_words(block, instruction, warp, lanes, addresses, true)
                          : access_words(block, instruction, warp, lanes, addresses, false);
    }
    FOR_EACH_BIT (lane, lanes)
        access_one(block, instruction, warp, lane, addresses[lane] + (uint64_t)instruction->immediate);
}
