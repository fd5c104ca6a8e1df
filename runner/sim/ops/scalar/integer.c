/* Integer operations that are rare, or have no vector instructions. */
#include "sim/ops/table.h"

typedef unsigned __int128 wide_u64;
typedef __int128 wide_s64;
typedef uint64_t wide_u32, wide_u16;
typedef int64_t wide_s32, wide_s16;

static uint64_t low_bits(unsigned count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* A field may reach past the value's end. For 32 bits, only the low byte of its start and length counts. */
#define FIELD32(number) ((number) & 0xff)
#define FIELD64(number) (number)

static uint64_t extract(uint64_t value, unsigned width, bool is_signed, uint32_t start, uint32_t length)
{
    if (!length || (!is_signed && start >= width))
        return 0;
    unsigned from = MIN(start, width - 1);
    return extend(value >> from, MIN(length, width - from), is_signed);
}

static uint64_t insert(uint64_t field, uint64_t into, uint32_t start, uint32_t length)
{
    return start < 64 ? into ^ ((into ^ field << start) & low_bits(length) << start) : into;
}

static uint32_t bit_length(uint64_t value)
{
    return value ? 64 - (uint32_t)__builtin_clzll(value) : 0;
}

static uint32_t shift_to_top(uint64_t value, unsigned width)
{
    return value ? width - bit_length(value) : UINT32_MAX;
}

/* The parts of a, of `width` bits, times the bytes of b. */
static uint32_t dot(uint32_t a, bool signed_a, unsigned width, uint32_t b, bool signed_b)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < 32 / width; i++)
        sum += (uint32_t)(extend(a >> i * width, width, signed_a) * extend(b >> i * 8, 8, signed_b));
    return sum;
}

/* The place of the |count|th set bit, from `start` on, upwards or downwards. */
static uint32_t nth_set_bit(uint32_t bits, uint32_t start, int64_t count)
{
    if (count == 0)
        return start < 32 && bits >> start & 1 ? start : UINT32_MAX;
    int step = count > 0 ? 1 : -1;
    for (uint32_t place = start; place < 32; place += (uint32_t)step)
        if (bits >> place & 1 && (count -= step) == 0)
            return place;
    return UINT32_MAX;
}

static int32_t clamped(int64_t value)
{
    return (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
}

static uint64_t product24(uint32_t a, uint32_t b, bool is_signed)
{
    return extend(a, 24, is_signed) * extend(b, 24, is_signed);
}

// clang-format off
#define OF_TYPE(OP, S, N) \
    OP(mad_hi_##S##N, "mad.hi." #S #N, u##N, (S##N, S##N, u##N), (value_u##N)((wide_##S##N)a * b >> (N)) + c) \
    OP(sad_##S##N,    "sad." #S #N,    u##N, (S##N, S##N, u##N), (value_u##N)MAX(a, b) - (value_u##N)MIN(a, b) + c)

#define MUL_HI(OP, S, N) \
    OP(mul_hi_##S##N, "mul.hi." #S #N, S##N, (S##N, S##N), (wide_##S##N)a * b >> (N))

#define BITS(OP, N) \
    OP(bfind_u##N, "bfind.u" #N,          u32,  (u##N), bit_length(a) - 1) \
    OP(bfind_s##N, "bfind.s" #N,          u32,  (s##N), bit_length(a < 0 ? ~a : a) - 1) \
    OP(top_u##N,   "bfind.shiftamt.u" #N, u32,  (u##N), shift_to_top(a, N)) \
    OP(top_s##N,   "bfind.shiftamt.s" #N, u32,  (s##N), shift_to_top(a < 0 ? ~a : a, N)) \
    OP(bfe_s##N,   "bfe.s" #N,            u##N, (u##N, u32, u32),       extract(a, N, true, FIELD##N(b), FIELD##N(c))) \
    OP(bfi##N,     "bfi.b" #N,            u##N, (u##N, u##N, u32, u32), insert(a, b, FIELD##N(c), FIELD##N(d)))

#define ANY_BITS(OP, T, N, names) \
    OP(slct_##T##_s32, names("slct", N, ".s32"), T, (T, T, s32), c >= 0 ? a : b) \
    OP(slct_##T##_f32, names("slct", N, ".f32"), T, (T, T, f32), c >= 0 ? a : b)
#define INTEGERS(stem, N, rest) stem ".b" #N rest " " stem ".u" #N rest " " stem ".s" #N rest
#define FLOATS(stem, N, rest) stem ".f" #N rest

#define PRODUCTS24(OP, S, is_signed) \
    OP(mul24_lo_##S, "mul24.lo." #S, u32, (u32, u32),      product24(a, b, is_signed)) \
    OP(mul24_hi_##S, "mul24.hi." #S, u32, (u32, u32),      product24(a, b, is_signed) >> 16) \
    OP(mad24_lo_##S, "mad24.lo." #S, u32, (u32, u32, u32), product24(a, b, is_signed) + c) \
    OP(mad24_hi_##S, "mad24.hi." #S, u32, (u32, u32, u32), (product24(a, b, is_signed) >> 16) + c)

#define DOTS(OP, A, signed_a, B, signed_b) \
    OP(dp4a_##A##B,    "dp4a." #A "." #B,    u32, (u32, u32, u32), c + dot(a, signed_a, 8, b, signed_b)) \
    OP(dp2a_lo_##A##B, "dp2a.lo." #A "." #B, u32, (u32, u32, u32), c + dot(a, signed_a, 16, b, signed_b)) \
    OP(dp2a_hi_##A##B, "dp2a.hi." #A "." #B, u32, (u32, u32, u32), c + dot(a, signed_a, 16, b >> 16, signed_b))

#define RARE_INTEGER_OPS(OP) \
    OF_TYPE(OP, u, 16) OF_TYPE(OP, u, 32) OF_TYPE(OP, u, 64) OF_TYPE(OP, s, 16) OF_TYPE(OP, s, 32) OF_TYPE(OP, s, 64) \
    MUL_HI(OP, u, 64) MUL_HI(OP, s, 64) BITS(OP, 32) BITS(OP, 64) \
    ANY_BITS(OP, u16, 16, INTEGERS) ANY_BITS(OP, u32, 32, INTEGERS) ANY_BITS(OP, u64, 64, INTEGERS) \
    ANY_BITS(OP, raw32, 32, FLOATS) ANY_BITS(OP, raw64, 64, FLOATS) \
    PRODUCTS24(OP, u32, false) PRODUCTS24(OP, s32, true) \
    DOTS(OP, u32, false, u32, false) DOTS(OP, u32, false, s32, true) \
    DOTS(OP, s32, true, u32, false) DOTS(OP, s32, true, s32, true) \
    OP(div_u64,      "div.u64",        u64, (u64, u64),      b ? a / b : UINT64_MAX) \
    OP(rem_u64,      "rem.u64",        u64, (u64, u64),      b ? a % b : UINT64_MAX) \
    OP(div_s64,      "div.s64",        s64, (s64, s64),      b == -1 ? (int64_t)-(uint64_t)a : b ? a / b : -1) \
    OP(rem_s64,      "rem.s64",        s64, (s64, s64),      b == -1 ? 0 : b ? a % b : -1) \
    OP(mad_wide_u16, "mad.wide.u16",   u32, (u16, u16, u32), a * b + c) \
    OP(mad_wide_s16, "mad.wide.s16",   u32, (s16, s16, u32), (uint32_t)(a * b) + c) \
    OP(add_sat,      "add.sat.s32",    s32, (s32, s32),      clamped((int64_t)a + b)) \
    OP(sub_sat,      "sub.sat.s32",    s32, (s32, s32),      clamped((int64_t)a - b)) \
    OP(mad_hi_sat,   "mad.hi.sat.s32", s32, (s32, s32, s32), clamped(((int64_t)a * b >> 32) + c)) \
    OP(cnot16,       "cnot.b16",       u16, (u16),           !a) \
    OP(cnot32,       "cnot.b32",       u32, (u32),           !a) \
    OP(cnot64,       "cnot.b64",       u64, (u64),           !a) \
    OP(bfe_u64,      "bfe.u64",        u64, (u64, u32, u32), extract(a, 64, false, b, c)) \
    OP(fns,          "fns.b32",        u32, (u32, u32, s32), nth_set_bit(a, b, c)) \
    OP(clz64,        "clz.b64",        u32, (u64),           64 - bit_length(a)) \
    OP(ffs64,        "__nv_ffsll",     u32, (u64),           bit_length(a & -a)) \
    OP(hadd,         "__nv_hadd",      s32, (s32, s32),      ((int64_t)a + b) >> 1) \
    OP(rhadd,        "__nv_rhadd",     s32, (s32, s32),      ((int64_t)a + b + 1) >> 1) \
    OP(uhadd,        "__nv_uhadd",     u32, (u32, u32),      ((uint64_t)a + b) >> 1) \
    OP(urhadd,       "__nv_urhadd",    u32, (u32, u32),      ((uint64_t)a + b + 1) >> 1) \
    OP(high_word,    "__nv_double2hiint",     u32, (raw64),    a >> 32) \
    OP(join_words,   "__nv_hiloint2double",   raw64, (u32, u32), (uint64_t)a << 32 | b)
// clang-format on

OP_TABLE(rare_integer_ops, RARE_INTEGER_OPS);
