/* Skip-ahead for MRG32k3a, a byte of the count at a time. curand_kernel.h describes the arguments. */
#include "sim/headers/culab_random.h"
#include "sim/ops/scalar/resolve.h"

enum { BYTE_VALUES = 256, LOG2_LIMIT = 256 + 64, MRG_WORDS = 3 };

/* A jump of one of MRG32k3a's recurrences is a matrix: the three unit states, after the jump. */
struct mrg_state {
    uint32_t word[MRG_WORDS];
};

struct mrg_jump {
    struct mrg_state of_unit[MRG_WORDS];
};

static const struct mrg_jump mrg_standstill = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};

static struct mrg_state mrg_apply(const struct mrg_jump *jump, struct mrg_state state, int recurrence)
{
    uint64_t modulus = __culab_mrg_modulus(recurrence);
    struct mrg_state moved;
    for (int i = 0; i < MRG_WORDS; i++) {
        uint64_t sum = 0;
        for (int k = 0; k < MRG_WORDS; k++)
            sum = (sum + (uint64_t)jump->of_unit[k].word[i] * state.word[k]) % modulus;
        moved.word[i] = (uint32_t)sum;
    }
    return moved;
}

static struct mrg_jump mrg_chain(struct mrg_jump first, struct mrg_jump second, int recurrence)
{
    for (int k = 0; k < MRG_WORDS; k++)
        first.of_unit[k] = mrg_apply(&second, first.of_unit[k], recurrence);
    return first;
}

static const struct mrg_jump *mrg_jumps(unsigned log2, int recurrence)
{
    static struct mrg_jump *tables[LOG2_LIMIT][2];
    if (g_once_init_enter(&tables[log2][recurrence])) {
        struct mrg_jump unit = mrg_standstill, *table = g_new(struct mrg_jump, BYTE_VALUES);
        for (int k = 0; k < MRG_WORDS; k++)
            __culab_mrg_step(unit.of_unit[k].word, recurrence);
        for (unsigned i = 0; i < log2; i++)
            unit = mrg_chain(unit, unit, recurrence);
        for (unsigned i = 0; i < BYTE_VALUES; i++)
            table[i] = i ? mrg_chain(table[i - 1], unit, recurrence) : mrg_standstill;
        g_once_init_leave(&tables[log2][recurrence], table);
    }
    return tables[log2][recurrence];
}

static uint64_t mrg_skip_lane(const struct lane_op *, const uint64_t *source)
{
    struct mrg_state state = {
        {(uint32_t)source[0], (uint32_t)(source[0] >> 32), (uint32_t)(source[2] >> 32)}};
    int recurrence = source[1] != 0;
    unsigned log2 = (uint8_t)source[2];
    for (uint64_t count = source[3]; count; count >>= 8, log2 += 8)
        state = mrg_apply(&mrg_jumps(log2, recurrence)[(uint8_t)count], state, recurrence);
    return source[2] & 256 ? state.word[2] : (uint64_t)state.word[1] << 32 | state.word[0];
}

static void mrg_skip(const struct op_call *call)
{
    struct lane_op op = {*call->op, mrg_skip_lane};
    struct op_call by_lane = *call;
    by_lane.op = &op.op;
    lane_op_run(&by_lane);
}

const struct op_row mrg_ops[] = {OP_ROW(mrg_skip, "__culab_mrg_skip", u64, (u64, u64, u64, u64), ){}};
