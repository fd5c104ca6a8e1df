/* An optimiser may erase, invent and move plain accesses, but not volatile ones. So every access that is left
 * once variables are in registers becomes volatile. */
#include "compile/marker/steps.h"

enum { MEM_INTRINSIC_VOLATILE = 3 };

void mark_user_volatile(struct ir *ir, Value instruction)
{
    if (!ir_accessed(instruction) || !LLVMGetVolatile(instruction))
        return;
    LLVMPositionBuilderBefore(ir->builder, instruction);
    ir_build_mark(ir, "culab.volatile;");
}

/* An optimiser that knows the heap's functions would drop a block that is only freed, even twice. */
void keep_heap_calls(struct ir *ir)
{
    for (const char *const *name = (const char *const[]){"malloc", "free", nullptr}; *name; name++) {
        Value function = LLVMGetNamedFunction(ir->module, *name);
        if (function)
            ir_add_attribute(ir, function, "nobuiltin");
    }
}

static bool is_read_only(Value base)
{
    return LLVMIsAGlobalVariable(base) && (LLVMIsGlobalConstant(base) || ir_space(base) == SPACE_CONSTANT);
}

void freeze_access(struct ir *ir, Value instruction)
{
    if (LLVMIsAMemIntrinsic(instruction))
        LLVMSetOperand(instruction, MEM_INTRINSIC_VOLATILE, ir_constant(ir, 1, true));
    if (!ir_accessed(instruction))
        return;
    struct pointer pointer = ir_trace(ir, ir_accessed(instruction));
    bool parameter = LLVMIsAArgument(pointer.base) && ir_is_private(pointer.base);
    if (!parameter && !(ir_opcode(instruction) == OP_LOAD && is_read_only(pointer.base)))
        LLVMSetVolatile(instruction, true);
}

/* PTX has no volatile access to local memory: one would go through a generic address, which is slower. */
void thaw_local_access(struct ir *ir, Value instruction)
{
    if (ir_accessed(instruction) && ir_opcode(ir_trace(ir, ir_accessed(instruction)).base) == OP_ALLOCA)
        LLVMSetVolatile(instruction, false);
}

/* Setting a bit-field reads its neighbours only to put them back, and bytes are the finest that is tracked.
 */
void excuse_bit_field(struct ir *ir, Value instruction)
{
    if (!g_str_has_prefix(ir_name(instruction), "bf.clear"))
        return;
    Use use = LLVMGetFirstUse(instruction);
    Type type = LLVMTypeOf(instruction), wide = ir_integer(ir, 64);
    if (!use || !g_str_has_prefix(ir_name(LLVMGetUser(use)), "bf.set") || ir_size(ir, type) > 8)
        return;
    LLVMPositionBuilderBefore(ir->builder, instruction);
    Value old = LLVMBuildZExtOrBitCast(ir->builder, LLVMGetOperand(instruction, 0), wide, "");
    old = ir_build_asm(ir, "culab.excuse $0, $1;", "=l,l", wide, &old, 1);
    LLVMSetOperand(instruction, 0, LLVMBuildTruncOrBitCast(ir->builder, old, type, ""));
}
