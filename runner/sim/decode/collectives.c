/* collectives.c: decodes the instructions that several threads execute together. */
#include "sim/decode/decoder.h"

enum { COST_COLLECTIVE = 8 };

static struct instruction collective(struct decoder *d, int variant, unsigned mask_operand)
{
    if (!ptx_has(d->ptx, "sync"))
        decoder_refuse(d, "a warp operation without _sync, which current cards lack");
    uint32_t members = read_operand(d, operand(d, mask_operand), PTX_B32);
    return (struct instruction){.action = DO_COLLECTIVE,
                                .variant = (uint8_t)variant,
                                .cost = COST_COLLECTIVE,
                                .source_count = 1,
                                .source = {members}};
}

/* The result may be a pair: the value, and a predicate. */
static void emit_with_results(struct decoder *d, struct instruction instruction)
{
    const struct ptx_operand *to = operand(d, 0);
    instruction.result_count = to->kind == PTX_LIST ? 2 : 1;
    for (unsigned i = 0; i < instruction.result_count; i++)
        instruction.result[i] = value_new(d->program, 4);
    emit(d, instruction);
    for (unsigned i = 0; i < instruction.result_count; i++)
        write_operand(d, item(d, to, i), instruction.result[i], PTX_B32);
}

void decode_shuffle(struct decoder *d)
{
    int mode = which_suffix(d, (const char *const[]){"up", "down", "bfly", "idx", nullptr});
    struct instruction shuffle = collective(d, SHUFFLE_UP + mode, 4);
    d->failed |= mode < 0;
    for (unsigned i = 1; i <= 3; i++)
        shuffle.source[shuffle.source_count++] = read_operand(d, operand(d, i), PTX_B32);
    emit_with_results(d, shuffle);
}

void decode_vote(struct decoder *d)
{
    int mode = which_suffix(d, (const char *const[]){"all", "any", "uni", "ballot", nullptr});
    struct instruction vote = collective(d, VOTE_ALL + mode, 2);
    d->failed |= mode < 0;
    vote.source[vote.source_count++] = read_operand(d, operand(d, 1), PTX_PRED);
    emit_with_results(d, vote);
}

/* The value is passed as two halves, so that every collective's sources have 32-bit lanes. */
void decode_match(struct decoder *d)
{
    struct instruction match = collective(d, ptx_has(d->ptx, "all") ? MATCH_ALL : MATCH_ANY, 2);
    uint32_t value = resize(d, read_operand(d, operand(d, 1), d->ptx->types[0]), 8);
    match.source[match.source_count++] = resize(d, value, 4);
    match.source[match.source_count++] = resize(d, compute(d, "shr.u64", value, constant(d, 4, 32), 0), 4);
    emit_with_results(d, match);
}

void decode_active_mask(struct decoder *d)
{
    write_operand(d, operand(d, 0), emit_value(d, 4, (struct instruction){.action = DO_ACTIVE_MASK}),
                  PTX_B32);
}

void decode_barrier(struct decoder *d)
{
    if (ptx_has(d->ptx, "warp")) {
        emit(d, collective(d, SYNC_WARP, 0));
        return;
    }
    int reduction = which_suffix(d, (const char *const[]){"popc", "and", "or", nullptr});
    struct instruction barrier = {.action = DO_BARRIER, .variant = (uint8_t)(BARRIER_COUNT + reduction)};
    if (d->ptx->operand_count != (reduction < 0 ? 1 : 3) || ptx_has(d->ptx, "arrive")) {
        decoder_refuse(d, "a barrier for part of a block");
    } else if (reduction < 0) {
        emit(d, barrier);
    } else {
        barrier.source[barrier.source_count++] = read_operand(d, operand(d, 2), PTX_PRED);
        write_operand(d, operand(d, 0), emit_value(d, 4, barrier), PTX_B32);
    }
}
