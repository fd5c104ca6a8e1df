/* The headers declare threadIdx as a real uint3, as nvcc has it, so that it can be copied and passed on. Here
 * it becomes a local variable of each function that uses it, filled from the special registers. */
#include "compile/marker/steps.h"

enum { WARP_SIZE = 32 };

static const struct builtin {
    const char *variable, *special_register;
} builtins[] = {{"threadIdx", "tid"},
                {"blockIdx", "ctaid"},
                {"blockDim", "ntid"},
                {"gridDim", "nctaid"},
                {"warpSize", nullptr}};

static Value build_axis(struct ir *ir, const struct builtin *builtin, unsigned axis)
{
    if (!builtin->special_register)
        return ir_constant(ir, 32, WARP_SIZE);
    g_autofree char *name =
        g_strdup_printf("llvm.nvvm.read.ptx.sreg.%s.%c", builtin->special_register, "xyz"[axis]);
    return ir_build_call(ir, ir_function(ir, name, ir_integer(ir, 32), nullptr, 0), nullptr, 0);
}

static Value build_copy(struct ir *ir, const struct builtin *builtin, Type type)
{
    Value copy = LLVMBuildAlloca(ir->builder, type, "");
    for (unsigned offset = 0; offset < ir_size(ir, type); offset += 4)
        LLVMBuildStore(ir->builder, build_axis(ir, builtin, offset / 4),
                       ir_build_address(ir, copy, offset, ir_integer(ir, 32)));
    return copy;
}

static void localise(struct ir *ir, Value function, const struct builtin *builtin, Value variable)
{
    g_autoptr(GPtrArray) instructions = ir_instructions(function);
    Value copy = nullptr;
    for (unsigned i = 0; i < instructions->len; i++) {
        for (int j = 0; j < LLVMGetNumOperands(instructions->pdata[i]); j++) {
            Value operand = LLVMGetOperand(instructions->pdata[i], j);
            struct pointer pointer = LLVMIsAInstruction(operand) ? (struct pointer){} : ir_trace(ir, operand);
            if (pointer.base != variable)
                continue;
            LLVMPositionBuilderBefore(ir->builder, instructions->pdata[0]);
            copy = copy ? copy : build_copy(ir, builtin, LLVMGlobalGetValueType(variable));
            Value address = ir_build_address(ir, copy, pointer.offset, ir_integer(ir, 8));
            LLVMSetOperand(instructions->pdata[i], j,
                           LLVMBuildPointerCast(ir->builder, address, LLVMTypeOf(operand), ""));
        }
    }
}

void localise_builtin_variables(struct ir *ir)
{
    for (const struct builtin *builtin = builtins; builtin < builtins + G_N_ELEMENTS(builtins); builtin++) {
        Value variable = LLVMGetNamedGlobal(ir->module, builtin->variable);
        if (!variable || !LLVMIsDeclaration(variable))
            continue;
        FOR_EACH_FUNCTION (function, ir)
            localise(ir, function, builtin, variable);
    }
}
