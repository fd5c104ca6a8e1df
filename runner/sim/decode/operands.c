/* operands.c: turns PTX operands into values, and results back into registers. */
#include "sim/decode/decoder.h"

#include <stdio.h>
#include <string.h>

struct instruction *emit(struct decoder *d, struct instruction instruction)
{
    instruction.place = d->ptx->place;
    instruction.cost = MAX(instruction.cost, 1);
    g_array_append_val(d->code, instruction);
    return instruction_at(d->code, d->code->len - 1);
}

uint32_t emit_value(struct decoder *d, unsigned size, struct instruction instruction)
{
    instruction.result_count = 1;
    instruction.result[0] = value_new(d->program, size);
    return emit(d, instruction)->result[0];
}

uint32_t constant(struct decoder *d, unsigned size, uint64_t bits)
{
    int64_t immediate = size == 8 ? (int64_t)bits : (uint32_t)bits;
    return emit_value(d, size, (struct instruction){.action = DO_CONSTANT, .immediate = immediate});
}

uint32_t decoder_refuse(struct decoder *d, const char *feature)
{
    d->failed = true;
    d->feature = d->feature ? d->feature : feature;
    return constant(d, 4, 0);
}

uint32_t compute(struct decoder *d, const char *name, uint32_t a, uint32_t b, uint32_t c)
{
    return apply_operation(d, name, op_find(name), (uint32_t[OP_SOURCES]){a, b, c});
}

uint32_t resize(struct decoder *d, uint32_t value, unsigned size)
{
    if (value_info(d->program, value)->size == size)
        return value;
    return compute(d, size == 8 ? "cvt.u64.u32" : "cvt.u32.u64", value, 0, 0);
}

static const struct ptx_operand *missing(struct decoder *d)
{
    static const struct ptx_operand nothing = {.kind = PTX_SINK};
    d->failed = true;
    return &nothing;
}

const struct ptx_operand *operand(struct decoder *d, unsigned index)
{
    return index < d->ptx->operand_count ? &d->ptx->operands[index] : missing(d);
}

const struct ptx_operand *item(struct decoder *d, const struct ptx_operand *list, unsigned index)
{
    if (list->kind != PTX_LIST)
        return index == 0 ? list : missing(d);
    return index < list->item_count ? &list->items[index] : missing(d);
}

int which_suffix(const struct decoder *d, const char *const *suffixes)
{
    for (int i = 0; suffixes[i]; i++)
        if (ptx_has(d->ptx, suffixes[i]))
            return i;
    return -1;
}

struct span frame_span(struct decoder *d, unsigned variable)
{
    const struct ptx_variable *declared = &d->module->variables[variable];
    struct function *function = program_function(d->program, d->function);
    if (d->placed[variable] < 0) {
        uint64_t align = CLAMP(declared->align, 4, 16);
        uint64_t offset = (function->frame_bytes + align - 1) / align * align;
        if (declared->size > MOST_FRAME_BYTES || offset + declared->size > MOST_FRAME_BYTES) {
            decoder_refuse(d, "more than 512 KB of local variables in one thread");
            return (struct span){};
        }
        d->placed[variable] = (int64_t)offset;
        function->frame_bytes = (unsigned)(offset + declared->size + 15) / 16 * 16;
    }
    return (struct span){(unsigned)d->placed[variable], (unsigned)declared->size};
}

/* Every `extern __shared__` array is the same memory. */
static unsigned shared_array_of(struct decoder *d, unsigned variable)
{
    const struct ptx_variable *declared = &d->module->variables[variable];
    GArray *arrays = d->program->shared_arrays;
    for (unsigned i = 0; i < arrays->len && declared->external; i++)
        if (g_array_index(arrays, struct shared_array, i).dynamic)
            return i;
    if (d->placed[variable] < 0) {
        if (arrays->len == SHARED_SLOTS || declared->size > SHARED_SLOT_BYTES / 4) {
            decoder_refuse(d, "more shared memory than any card has");
            return 0;
        }
        struct shared_array array = {ptx_source_name(declared->name),
                                     declared->external ? 0 : (unsigned)declared->size, declared->external,
                                     ROOT_UNKNOWN};
        d->placed[variable] = arrays->len;
        d->program->shared_bytes += array.size;
        g_array_append_val(arrays, array);
    }
    return (unsigned)d->placed[variable];
}

static uint32_t address_constant(struct decoder *d, uint64_t address)
{
    return emit_value(
        d, 8,
        (struct instruction){.action = DO_CONSTANT, .marks = MARK_ADDRESS, .immediate = (int64_t)address});
}

bool is_kernel_parameter(const struct decoder *d, unsigned variable)
{
    for (unsigned i = 0; d->function == 0 && i < d->source->parameter_count; i++)
        if (d->source->parameters[i] == variable)
            return true;
    return false;
}

uint32_t variable_address(struct decoder *d, unsigned variable)
{
    const struct ptx_variable *declared = &d->module->variables[variable];
    if (declared->space == PTX_SHARED)
        return address_constant(d, shared_array_address(shared_array_of(d, variable)));
    if (is_kernel_parameter(d, variable))
        return address_constant(d, PARAMETER_ADDRESS_BASE + (uint64_t)d->placed[variable]);
    if (declared->space == PTX_LOCAL || declared->space == PTX_PARAM) {
        unsigned offset = frame_span(d, variable).offset;
        if (d->function == 0)
            return address_constant(d, LOCAL_ADDRESS_BASE + offset);
        return compute(d, "add.s64", d->program->frame_pointer, constant(d, 8, offset), 0);
    }
    if (!d->addresses->variables[variable])
        return decoder_refuse(d, "a device variable that another file defines");
    return address_constant(d, d->addresses->variables[variable]);
}

static uint32_t read_special(struct decoder *d, const char *name)
{
    static const char *const names[] = {
        [SPECIAL_THREAD] = "%tid.x",
        "%tid.y",
        "%tid.z",
        [SPECIAL_BLOCK_SIZE] = "%ntid.x",
        "%ntid.y",
        "%ntid.z",
        [SPECIAL_GRID_SIZE] = "%nctaid.x",
        "%nctaid.y",
        "%nctaid.z",
        [SPECIAL_BLOCK] = "%ctaid.x",
        "%ctaid.y",
        "%ctaid.z",
        [SPECIAL_LANE] = "%laneid",
        [SPECIAL_WARP] = "%warpid",
        [SPECIAL_LANES_EQUAL] = "%lanemask_eq",
        [SPECIAL_LANES_BELOW] = "%lanemask_lt",
        [SPECIAL_LANES_UP_TO] = "%lanemask_le",
        [SPECIAL_LANES_ABOVE] = "%lanemask_gt",
        [SPECIAL_LANES_FROM] = "%lanemask_ge",
        [SPECIAL_DYNAMIC_SHARED] = "%dynamic_smem_size",
        [SPECIAL_MULTIPROCESSOR] = "%smid",
        [SPECIAL_CLOCK] = "%clock",
        "%clock64",
        "%globaltimer",
    };
    if (strcmp(name, "WARP_SZ") == 0 || strcmp(name, "%nwarpid") == 0)
        return constant(d, 4, WARP_LANES);
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(name, names[i]) == 0)
            return emit_value(
                d, i >= SPECIAL_CLOCK ? 8 : 4,
                (struct instruction){.action = DO_SPECIAL, .variant = (uint8_t)MIN(i, SPECIAL_CLOCK)});
    g_autofree char *feature = g_strdup_printf("the special register %s", name);
    return decoder_refuse(d, g_intern_string(feature));
}

static uint32_t read_whole(struct decoder *d, const struct ptx_operand *from, enum ptx_type type)
{
    switch (from->kind) {
    case PTX_REGISTER:
        return d->first_register + from->index;
    case PTX_SPECIAL:
        return read_special(d, from->name);
    case PTX_INTEGER:
    case PTX_FLOAT:
    case PTX_DOUBLE:
        return constant(d, lane_size(type), ptx_literal_bits(from, type));
    case PTX_VARIABLE:
        if (from->value && !from->bracketed)
            return compute(d, "add.s64", variable_address(d, from->index),
                           constant(d, 8, (uint64_t)from->value), 0);
        return variable_address(d, from->index);
    case PTX_FUNCTION:
        return constant(d, 8, function_address(d->addresses, from->index));
    default:
        return decoder_refuse(d, nullptr);
    }
}

uint32_t read_operand(struct decoder *d, const struct ptx_operand *from, enum ptx_type type)
{
    uint32_t value = resize(d, read_whole(d, from, type), lane_size(type));
    return from->negated ? compute(d, "not.pred", value, 0, 0) : value;
}

uint32_t guard_value(struct decoder *d)
{
    return d->ptx->guarded ? resize(d, d->first_register + d->ptx->guard.index, 4)
                           : constant(d, 4, UINT32_MAX);
}

void write_operand(struct decoder *d, const struct ptx_operand *to, uint32_t value, enum ptx_type type)
{
    if (to->kind == PTX_SINK)
        return;
    if (to->kind != PTX_REGISTER) {
        d->failed = true;
        return;
    }
    unsigned from_bits = 8 * ptx_type_size(type),
             to_bits = 8 * ptx_type_size(d->source->registers[to->index]);
    if (ptx_type_is_signed(type) && to_bits > from_bits) {
        char name[32];
        snprintf(name, sizeof name, "cvt.s%u.s%u", to_bits, from_bits);
        value = compute(d, name, value, 0, 0);
    }
    uint32_t target = d->first_register + to->index;
    value = resize(d, value, value_info(d->program, target)->size);
    emit(d, move_instruction(target, value));
}
