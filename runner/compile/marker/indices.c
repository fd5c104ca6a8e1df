/* -fsanitize=array-bounds checks each dimension of an array, which no check of addresses can. Its branches
 * become straight-line marks here, so that they neither hinder the optimiser nor count as the user's. */
#include "compile/marker/steps.h"

#define CHECK "culab.index" /* (within bounds, index, length), with a result for KEEP */
#define KEEP "culab.keep"   /* uses that result, so that the check stays once it counts as pure */

void mark_index(struct ir *ir, Value instruction)
{
    if (!ir_calls(instruction, "__ubsan_handle_out_of_bounds"))
        return;
    Value handler = LLVMBasicBlockAsValue(LLVMGetInstructionParent(instruction));
    Value branch = LLVMGetUser(LLVMGetFirstUse(handler)), test = LLVMGetCondition(branch);
    bool folded = ir_opcode(test) != OP_ICMP;

    /* `<=` tests an address that is only computed, which harms nothing until it is used. */
    if (folded || LLVMGetICmpPredicate(test) == PREDICATE_ULT) {
        Type types[] = {LLVMTypeOf(test), ir_integer(ir, 64), ir_integer(ir, 64)};
        Value arguments[] = {test, folded ? LLVMGetOperand(instruction, 1) : LLVMGetOperand(test, 0),
                             folded ? ir_constant(ir, 64, 0) : LLVMGetOperand(test, 1)};
        LLVMPositionBuilderBefore(ir->builder, branch);
        Value check = ir_build_call(ir, ir_function(ir, CHECK, types[0], types, 3), arguments, 3);
        LLVMInstructionSetDebugLoc(check, LLVMInstructionGetDebugLoc(instruction));
        ir_build_call(ir, ir_function(ir, KEEP, nullptr, types, 1), &check, 1);
    }
    LLVMSetOperand(branch, 0, ir_constant(ir, 1, true));
    LLVMInstructionEraseFromParent(instruction);
}

void allow_merging_index_checks(struct ir *ir)
{
    Value check = LLVMGetNamedFunction(ir->module, CHECK);
    if (check)
        ir_make_pure(ir, check);
}

void lower_index_check(struct ir *ir, Value instruction)
{
    if (ir_calls(instruction, KEEP)) {
        LLVMInstructionEraseFromParent(instruction);
    } else if (ir_calls(instruction, CHECK)) {
        Value arguments[] = {LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1),
                             LLVMGetOperand(instruction, 2)};
        LLVMPositionBuilderBefore(ir->builder, instruction);
        if (arguments[0] != ir_constant(ir, 1, true))
            ir_build_asm(ir, "@!$0 culab.badindex $1, $2;",
                         LLVMIsAConstantInt(arguments[2]) ? "b,l,n" : "b,l,l", nullptr, arguments, 3);
        LLVMReplaceAllUsesWith(instruction, arguments[0]);
        LLVMInstructionEraseFromParent(instruction);
    }
}
