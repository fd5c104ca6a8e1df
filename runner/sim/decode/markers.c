/* markers.c: decodes the made-up instructions that culab-ptx and culab's headers add. */
#include "sim/decode/decoder.h"

static struct instruction with_two_numbers(struct decoder *d, enum action action)
{
    uint32_t first = read_operand(d, operand(d, 0), PTX_U64),
             second = read_operand(d, operand(d, 1), PTX_U64);
    return (struct instruction){.action = action, .source_count = 2, .source = {first, second}};
}

static void decode_index_check(struct decoder *d)
{
    struct instruction check = with_two_numbers(d, DO_BAD_INDEX);
    check.source[check.source_count++] = guard_value(d);
    check.variant = !(d->ptx->guarded && d->ptx->guard.negated);
    emit(d, check);
}

static void decode_unset(struct decoder *d)
{
    const struct ptx_operand *to = operand(d, 0);
    enum ptx_type type = d->ptx->types[0];
    struct instruction unset = {.action = DO_UNSET,
                                .type = to->kind == PTX_REGISTER ? d->source->registers[to->index] : type,
                                .width = (uint8_t)ptx_type_size(type),
                                .immediate = d->ptx->operand_count > 1 ? operand(d, 1)->value : 0};
    write_operand(d, to, emit_value(d, lane_size(type), unset), type);
}

/* A copy that counts as set, whatever it copies. */
static void decode_excuse(struct decoder *d)
{
    uint32_t value = read_operand(d, operand(d, 1), PTX_B64);
    value = compute(d, "or.b64", value, value, 0);
    instruction_at(d->code, d->code->len - 1)->variant = FLOW_STOPS;
    write_operand(d, operand(d, 0), value, PTX_B64);
}

void decode_marker(struct decoder *d)
{
    if (ptx_has(d->ptx, "unset"))
        decode_unset(d);
    else if (ptx_has(d->ptx, "excuse"))
        decode_excuse(d);
    else if (ptx_has(d->ptx, "badindex"))
        decode_index_check(d);
    else if (ptx_has(d->ptx, "array"))
        emit(d, with_two_numbers(d, DO_ARRAY));
    else if (ptx_has(d->ptx, "volatile"))
        d->next_access_marks |= MARK_VOLATILE;
    else if (ptx_has(d->ptx, "copy"))
        d->next_access_marks =
            (d->next_access_marks & ~MARK_COPY) | (ptx_has(d->ptx, "begin") ? MARK_COPY : 0);
    else if (ptx_has(d->ptx, "gridsync"))
        emit(d, (struct instruction){.action = DO_BARRIER, .variant = BARRIER_GRID});
    else
        d->failed = true;
}
