/* Common operations on integers and predicates. */
#include "sim/ops/table.h"

/* Doubles divide any two 32-bit integers exactly enough, and have vector instructions. */
static inline uint32_t quotient(uint32_t a, uint32_t b)
{
    return (uint32_t)((double)a / (double)(b | (b == 0)));
}

static inline uint32_t magnitude(int32_t a)
{
    return a < 0 ? -(uint32_t)a : (uint32_t)a;
}

static inline uint32_t signed_as(uint32_t value, int32_t sign)
{
    return sign < 0 ? -value : value;
}

static inline uint32_t signed_quotient(int32_t a, int32_t b)
{
    return signed_as(quotient(magnitude(a), magnitude(b)), a ^ b);
}

/* Shifts clamp their count. */
#define SHIFT_LEFT(N, a, count) ((count) < (N) ? (a) << ((count) & ((N) - 1)) : 0)
#define SHIFT_RIGHT(N, a, count) ((count) < (N) ? (a) >> ((count) & ((N) - 1)) : 0)

static inline uint32_t bit_field(uint32_t a, uint32_t start, uint32_t length)
{
    return SHIFT_RIGHT(32, a, start & 0xff) & ~SHIFT_LEFT(32, UINT32_MAX, length & 0xff);
}

static inline uint32_t funnel_right(uint32_t low, uint32_t high, uint32_t count)
{
    return SHIFT_RIGHT(32, low, count) | SHIFT_LEFT(32, high, 32 - count);
}

// clang-format off
#define BOTH_SIGNS(stem, N) stem ".u" #N " " stem ".s" #N

#define OPS_OF_WIDTH(OP, N) \
    OP(add##N,   BOTH_SIGNS("add", N),    u##N, (u##N, u##N),       a + b) \
    OP(sub##N,   BOTH_SIGNS("sub", N),    u##N, (u##N, u##N),       a - b) \
    OP(mul##N,   BOTH_SIGNS("mul.lo", N), u##N, (u##N, u##N),       a * b) \
    OP(mad##N,   BOTH_SIGNS("mad.lo", N), u##N, (u##N, u##N, u##N), a * b + c) \
    OP(neg##N,   "neg.s" #N,              u##N, (u##N),             -a) \
    OP(abs##N,   "abs.s" #N,              u##N, (s##N),             a < 0 ? -(value_u##N)a : (value_u##N)a) \
    OP(min_u##N, "min.u" #N,              u##N, (u##N, u##N),       MIN(a, b)) \
    OP(min_s##N, "min.s" #N,              s##N, (s##N, s##N),       MIN(a, b)) \
    OP(max_u##N, "max.u" #N,              u##N, (u##N, u##N),       MAX(a, b)) \
    OP(max_s##N, "max.s" #N,              s##N, (s##N, s##N),       MAX(a, b)) \
    OP(and##N,   "and.b" #N,              u##N, (u##N, u##N),       a & b) \
    OP(or##N,    "or.b" #N,               u##N, (u##N, u##N),       a | b) \
    OP(xor##N,   "xor.b" #N,              u##N, (u##N, u##N),       a ^ b) \
    OP(not##N,   "not.b" #N,              u##N, (u##N),             ~a) \
    OP(shl##N,   "shl.b" #N,              u##N, (u##N, u32),        SHIFT_LEFT(N, a, (value_u##N)b)) \
    OP(shr_u##N, "shr.u" #N " shr.b" #N,  u##N, (u##N, u32),        SHIFT_RIGHT(N, a, (value_u##N)b)) \
    OP(shr_s##N, "shr.s" #N,              s##N, (s##N, u32),        a >> MIN((value_u##N)b, (N) - 1))

/* A card gives all ones for a division by zero, and for its remainder. */
#define DIVISIONS(OP, N) \
    OP(div_u##N, "div.u" #N, u##N, (u##N, u##N), quotient(a, b) | -(uint32_t)(b == 0)) \
    OP(div_s##N, "div.s" #N, u##N, (s##N, s##N), signed_quotient(a, b) | -(uint32_t)(b == 0)) \
    OP(rem_u##N, "rem.u" #N, u##N, (u##N, u##N), (a - quotient(a, b) * b) | -(uint32_t)(b == 0)) \
    OP(rem_s##N, "rem.s" #N, u##N, (s##N, s##N), (a - signed_quotient(a, b) * b) | -(uint32_t)(b == 0))

#define INTEGER_OPS(OP) \
    OPS_OF_WIDTH(OP, 32) OPS_OF_WIDTH(OP, 64) OPS_OF_WIDTH(OP, 16) DIVISIONS(OP, 32) DIVISIONS(OP, 16) \
    OP(and_pred,     "and.pred",     mask, (mask, mask),    a & b) \
    OP(or_pred,      "or.pred",      mask, (mask, mask),    a | b) \
    OP(xor_pred,     "xor.pred",     mask, (mask, mask),    a ^ b) \
    OP(not_pred,     "not.pred",     mask, (mask),          ~a) \
    OP(mul_wide_u16, "mul.wide.u16", u32,  (u16, u16),      a * b) \
    OP(mul_wide_s16, "mul.wide.s16", s32,  (s16, s16),      a * b) \
    OP(mul_wide_u32, "mul.wide.u32", u64,  (u32, u32),      (uint64_t)a * b) \
    OP(mul_wide_s32, "mul.wide.s32", s64,  (s32, s32),      (int64_t)a * b) \
    OP(mad_wide_u32, "mad.wide.u32", u64,  (u32, u32, u64), (uint64_t)a * b + c) \
    OP(mad_wide_s32, "mad.wide.s32", u64,  (s32, s32, u64), (uint64_t)((int64_t)a * b) + c) \
    OP(mul_hi_u16,   "mul.hi.u16",   u16,  (u16, u16),      a * b >> 16) \
    OP(mul_hi_s16,   "mul.hi.s16",   s16,  (s16, s16),      a * b >> 16) \
    OP(mul_hi_u32,   "mul.hi.u32",   u32,  (u32, u32),      (uint64_t)a * b >> 32) \
    OP(mul_hi_s32,   "mul.hi.s32",   s32,  (s32, s32),      (int64_t)a * b >> 32) \
    OP(bfe_u32,      "bfe.u32",      u32,  (u32, u32, u32), bit_field(a, b, c)) \
    OP(shf_l_wrap,   "shf.l.wrap.b32",  u32, (u32, u32, u32), funnel_right(a, b, 32 - (c & 31))) \
    OP(shf_l_clamp,  "shf.l.clamp.b32", u32, (u32, u32, u32), funnel_right(a, b, 32 - MIN(c, 32))) \
    OP(shf_r_wrap,   "shf.r.wrap.b32",  u32, (u32, u32, u32), funnel_right(a, b, c & 31)) \
    OP(shf_r_clamp,  "shf.r.clamp.b32", u32, (u32, u32, u32), funnel_right(a, b, MIN(c, 32)))
// clang-format on

OP_TABLE(integer_ops, INTEGER_OPS);
