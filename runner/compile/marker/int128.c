/* The back end cannot divide an __int128, or convert one to or from a float. These become made-up
 * instructions on 64-bit halves: see sim/ops/scalar/int128.c. */
#include "compile/marker/steps.h"

static const char *const stems[] = {
    [OP_UDIV] = "div.u128",    [OP_SDIV] = "div.s128",     [OP_UREM] = "rem.u128",
    [OP_SREM] = "rem.s128",    [OP_FPTOUI] = "whole.u128", [OP_FPTOSI] = "whole.s128",
    [OP_UITOFP] = "real.u128", [OP_SITOFP] = "real.s128",
};

static bool is_double(Value value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == TYPE_DOUBLE;
}

static void build_halves(struct ir *ir, Value whole, Value halves[2])
{
    Value high = LLVMBuildBinOp(ir->builder, OP_LSHR, whole, ir_constant(ir, 128, 64), "");
    halves[0] = LLVMBuildTruncOrBitCast(ir->builder, whole, ir_integer(ir, 64), "");
    halves[1] = LLVMBuildTruncOrBitCast(ir->builder, high, ir_integer(ir, 64), "");
}

/* One instruction gives each half of the result. `rest` follows the half's name in its text. */
static Value build_from_halves(struct ir *ir, const char *stem, const char *rest, const char *constraints,
                               Value *sources, unsigned count)
{
    Value halves[2];
    for (unsigned i = 0; i < 2; i++) {
        g_autofree char *text = g_strconcat(stem, i ? ".hi" : ".lo", rest, nullptr);
        Value half = ir_build_asm(ir, text, constraints, ir_integer(ir, 64), sources, count);
        halves[i] = LLVMBuildZExtOrBitCast(ir->builder, half, ir_integer(ir, 128), "");
    }
    Value high = LLVMBuildBinOp(ir->builder, OP_SHL, halves[1], ir_constant(ir, 128, 64), "");
    return LLVMBuildBinOp(ir->builder, OP_OR, high, halves[0], "");
}

static Value build_replacement(struct ir *ir, Value instruction, int opcode)
{
    Value first = LLVMGetOperand(instruction, 0), halves[4];
    if (opcode == OP_FPTOUI || opcode == OP_FPTOSI)
        return build_from_halves(ir, stems[opcode], is_double(first) ? ".f64 $0, $1;" : ".f32 $0, $1;",
                                 is_double(first) ? "=l,d" : "=l,f", &first, 1);
    build_halves(ir, first, halves);
    if (opcode == OP_UITOFP || opcode == OP_SITOFP) {
        bool wide = is_double(instruction);
        g_autofree char *text = g_strconcat(stems[opcode], wide ? ".f64" : ".f32", " $0, $1, $2;", nullptr);
        return ir_build_asm(ir, text, wide ? "=d,l,l" : "=f,l,l", LLVMTypeOf(instruction), halves, 2);
    }
    build_halves(ir, LLVMGetOperand(instruction, 1), halves + 2);
    return build_from_halves(ir, stems[opcode], " $0, $1, $2, $3, $4;", "=l,l,l,l,l", halves, 4);
}

void lower_int128(struct ir *ir, Value instruction)
{
    int opcode = ir_opcode(instruction);
    Type wide = ir_integer(ir, 128);
    if (opcode >= (int)G_N_ELEMENTS(stems) || !stems[opcode] ||
        (LLVMTypeOf(instruction) != wide && LLVMTypeOf(LLVMGetOperand(instruction, 0)) != wide))
        return;
    LLVMPositionBuilderBefore(ir->builder, instruction);
    LLVMReplaceAllUsesWith(instruction, build_replacement(ir, instruction, opcode));
    LLVMInstructionEraseFromParent(instruction);
}
