/* accesses.c: decodes loads, stores, atomics and fences. */
#include "sim/decode/decoder.h"

#include <string.h>

enum { COST_ACCESS = 6, COST_ATOMIC = 40 };

static enum scope scope_of(const struct decoder *d)
{
    return ptx_has(d->ptx, "cta") ? SCOPE_BLOCK : SCOPE_DEVICE;
}

static uint16_t ordering_marks(const struct decoder *d)
{
    static const char *const suffixes[] = {"relaxed", "acquire", "release", "acq_rel", nullptr};
    static const uint16_t marks[] = {0, MARK_ACQUIRE, MARK_RELEASE, MARK_ACQUIRE | MARK_RELEASE};
    int ordering = which_suffix(d, suffixes);
    return ordering < 0 ? 0 : MARK_ATOMIC | marks[ordering];
}

static unsigned element_count(const struct decoder *d)
{
    return ptx_has(d->ptx, "v4") ? 4 : ptx_has(d->ptx, "v2") ? 2 : 1;
}

/* The part that all accesses share; the caller adds the data. */
static struct instruction access_at(struct decoder *d, enum action action, const struct ptx_operand *address)
{
    enum ptx_type type = d->ptx->types[0];
    unsigned width = ptx_type_size(type) * element_count(d);
    d->failed |= !address->bracketed || type <= PTX_PRED || width > 16;
    uint32_t base = read_operand(d, address, PTX_U64);
    struct instruction access = {
        .action = action,
        .type = type,
        .space = d->ptx->space,
        .scope = scope_of(d),
        .width = (uint8_t)width,
        .marks = d->next_access_marks | ordering_marks(d) | (d->ptx->space == PTX_PARAM ? MARK_COPY : 0),
        .cost = COST_ACCESS,
        .source_count = 1,
        .source = {base},
        .immediate = address->kind == PTX_INTEGER ? 0 : address->value,
    };
    d->next_access_marks &= ~MARK_VOLATILE;
    d->program->releases |= (access.marks & MARK_RELEASE) != 0;
    return access;
}

static bool names_parameter(const struct decoder *d, const struct ptx_operand *address)
{
    return d->ptx->space == PTX_PARAM && address->kind == PTX_VARIABLE;
}

/* Kernel parameters need no access: they are constants of the launch. */
static void read_kernel_parameter(struct decoder *d, const struct ptx_operand *address)
{
    unsigned width = ptx_type_size(d->ptx->types[0]), count = element_count(d);
    uint64_t offset = (uint64_t)d->placed[address->index] + (uint64_t)address->value;
    d->failed |= offset > d->program->parameter_bytes ||
                 offset + (uint64_t)width * count > d->program->parameter_bytes;
    for (unsigned i = 0; i < count; i++) {
        struct instruction read = {.action = DO_PARAMETER,
                                   .width = (uint8_t)width,
                                   .immediate = (int64_t)(offset + (uint64_t)i * width)};
        write_operand(d, item(d, operand(d, 0), i), emit_value(d, lane_size(d->ptx->types[0]), read),
                      d->ptx->types[0]);
    }
}

void decode_load(struct decoder *d)
{
    const struct ptx_operand *to = operand(d, 0), *address = operand(d, 1);
    enum ptx_type type = d->ptx->types[0];
    if (names_parameter(d, address) && is_kernel_parameter(d, address->index)) {
        read_kernel_parameter(d, address);
        return;
    }
    if (names_parameter(d, address) && d->passed[address->index]) {
        write_operand(d, to, d->passed[address->index], type);
        return;
    }
    struct instruction load = access_at(d, DO_LOAD, address);
    load.result_count = (uint8_t)element_count(d);
    for (unsigned i = 0; i < load.result_count; i++)
        load.result[i] = value_new(d->program, lane_size(type));
    emit(d, load);
    for (unsigned i = 0; i < load.result_count; i++)
        write_operand(d, item(d, to, i), load.result[i], type);
}

void decode_store(struct decoder *d)
{
    const struct ptx_operand *address = operand(d, 0), *from = operand(d, 1);
    enum ptx_type type = d->ptx->types[0];
    if (names_parameter(d, address) && (int)address->index != d->source->result && next_call_is_built_in(d)) {
        struct instruction copy = {
            .action = DO_MOVE, .source_count = 1, .source = {read_operand(d, item(d, from, 0), type)}};
        d->passed[address->index] = emit_value(d, lane_size(type), copy);
        return;
    }
    struct instruction store = access_at(d, DO_STORE, address);
    for (unsigned i = 0; i < element_count(d); i++)
        store.source[store.source_count++] = read_operand(d, item(d, from, i), type);
    emit(d, store);
}

/* atom, and red, which has no result. */
void decode_atomic(struct decoder *d)
{
    static const char *const suffixes[] = {
        [ATOMIC_ADD] = "add",
        [ATOMIC_MIN] = "min",
        [ATOMIC_MAX] = "max",
        [ATOMIC_AND] = "and",
        [ATOMIC_OR] = "or",
        [ATOMIC_XOR] = "xor",
        [ATOMIC_INC] = "inc",
        [ATOMIC_DEC] = "dec",
        [ATOMIC_EXCH] = "exch",
        [ATOMIC_CAS] = "cas",
        nullptr,
    };
    bool returns = strcmp(d->ptx->opcode, "atom") == 0;
    enum ptx_type type = d->ptx->types[0];
    int operation = which_suffix(d, suffixes);
    struct instruction atomic = access_at(d, DO_ATOMIC, operand(d, returns));
    d->failed |= operation < 0 || element_count(d) > 1 || atomic.width < 2 ||
                 (ptx_type_is_float(type) && operation != ATOMIC_ADD);
    atomic.variant = (uint8_t)operation;
    atomic.marks |= MARK_ATOMIC;
    atomic.cost = COST_ATOMIC;
    for (unsigned i = 1; i <= (operation == ATOMIC_CAS ? 2 : 1); i++)
        atomic.source[atomic.source_count++] = read_operand(d, operand(d, returns + i), type);
    uint32_t old = emit_value(d, lane_size(type), atomic);
    if (returns)
        write_operand(d, operand(d, 0), old, type);
}

void decode_fence(struct decoder *d)
{
    emit(d, (struct instruction){.action = DO_FENCE, .scope = scope_of(d), .cost = COST_ATOMIC});
    d->program->releases = true;
}
