/* LLVM 14's back end gets two things wrong. The repairs are right for every version. */
#include "base/pattern.h"
#include "compile/marker/steps.h"

#include <stdlib.h>

/* It would halve the width of the operands, at which the factor has the other sign. */
void shield_wide_product(struct ir *ir, Value instruction)
{
    int opcode = ir_opcode(instruction);
    Type type = LLVMTypeOf(instruction);
    unsigned bits = type == ir_integer(ir, 64) ? 64 : type == ir_integer(ir, 32) ? 32 : 0;
    if ((opcode != OP_SHL && opcode != OP_MUL) || !bits ||
        !LLVMIsAConstantInt(LLVMGetOperand(instruction, 1)))
        return;
    long long operand = LLVMConstIntGetSExtValue(LLVMGetOperand(instruction, 1)),
              factor = 1LL << (bits / 2 - 1);
    if (opcode == OP_SHL ? operand != bits / 2 - 1 : operand != factor && operand != -factor)
        return;
    g_autofree char *text =
        g_strdup_printf("mul.lo.s%u $0, $1, %lld;", bits, opcode == OP_SHL ? factor : operand);
    Value value = LLVMGetOperand(instruction, 0);
    LLVMPositionBuilderBefore(ir->builder, instruction);
    LLVMReplaceAllUsesWith(instruction,
                           ir_build_asm(ir, text, bits == 64 ? "=l,l" : "=r,r", type, &value, 1));
    LLVMInstructionEraseFromParent(instruction);
}

static gboolean repair_field(const GMatchInfo *match, GString *result, void *)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    unsigned long start = strtoul(parts[3], nullptr, 10), length = strtoul(parts[4], nullptr, 10);
    if (start + length <= 64 || length >= 64)
        g_string_append(result, parts[0]);
    else
        g_string_append_printf(result, "\tshr.s64 %s, %s, %lu;\n\tand.b64 %s, %s, %llu;", parts[1], parts[2],
                               start, parts[1], parts[1], (1ULL << length) - 1);
    return false;
}

/* A field that reaches past the top bit stands for a signed shift, whose copies of the sign it would lose. */
char *repair_bit_fields(const char *ptx)
{
    g_autoptr(GRegex) field = pattern_new("\tbfe\\.u64 \t(%rd\\d+), (%rd\\d+), (\\d+), (\\d+);");
    return g_regex_replace_eval(field, ptx, -1, 0, 0, repair_field, nullptr, nullptr);
}
