/* A small copy becomes loads and stores of its fields, so that a local struct can live in registers, each of
 * which is set or unset as a whole. Neighbouring fields are accessed together where their alignment allows,
 * as a card would. */
#include "compile/marker/steps.h"

enum { WIDEST_ACCESS = 16 };

/* The source or the destination. */
struct copy_side {
    Value address;
    unsigned alignment;
    struct pointer pointer;
};

static struct copy_side side_of(struct ir *ir, Value copy, unsigned operand)
{
    Attribute alignment = LLVMGetCallSiteEnumAttribute(copy, operand + 1, ir_attribute_kind("align"));
    Value address = LLVMGetOperand(copy, operand);
    return (struct copy_side){address, alignment ? LLVMGetEnumAttributeValue(alignment) : 1,
                              ir_trace(ir, address)};
}

/* The IR does not say what a copy copies, but the addresses often do. A variable's own type counts most. */
static Type copied_type(struct ir *ir, struct copy_side to, struct copy_side from)
{
    Type byte = ir_integer(ir, 8), first = to.pointer.target, second = from.pointer.target;
    if (second && second != byte && (!first || first == byte || ir_is_private(from.pointer.base)))
        return second;
    unsigned alignment = MIN(to.alignment, from.alignment);
    return first && first != byte ? first : ir_integer(ir, 8 * MIN(alignment, 4));
}

/* How many fields, from `first` on, one access takes. */
static unsigned access_length(struct ir *ir, struct copy_side side, GArray *fields, unsigned first)
{
    const struct field *field = &g_array_index(fields, struct field, first);
    if (ir_is_private(side.pointer.base) || LLVMGetTypeKind(field->type) == TYPE_POINTER)
        return 1;
    unsigned room =
        alignment_at(MIN(side.alignment, WIDEST_ACCESS), field->offset) / ir_size(ir, field->type);
    unsigned alike = 1;
    while (alike < room && first + alike < fields->len && field[alike].type == field->type)
        alike++;
    return alike >= 4 ? 4 : alike >= 2 ? 2 : 1;
}

static void build_loads(struct ir *ir, struct copy_side from, GArray *fields, Value *values)
{
    for (unsigned i = 0, length; i < fields->len; i += length) {
        struct field field = g_array_index(fields, struct field, i);
        length = access_length(ir, from, fields, i);
        Type type = length > 1 ? LLVMVectorType(field.type, length) : field.type;
        Value load =
            LLVMBuildLoad2(ir->builder, type, ir_build_address(ir, from.address, field.offset, type), "");
        LLVMSetAlignment(load, alignment_at(from.alignment, field.offset));
        for (unsigned j = 0; j < length; j++)
            values[i + j] =
                length > 1 ? LLVMBuildExtractElement(ir->builder, load, ir_constant(ir, 32, j), "") : load;
    }
}

static void build_stores(struct ir *ir, struct copy_side to, GArray *fields, const Value *values)
{
    for (unsigned i = 0, length; i < fields->len; i += length) {
        struct field field = g_array_index(fields, struct field, i);
        length = access_length(ir, to, fields, i);
        Value value = length > 1 ? LLVMGetUndef(LLVMVectorType(field.type, length)) : values[i];
        for (unsigned j = 0; length > 1 && j < length; j++)
            value = LLVMBuildInsertElement(ir->builder, value, values[i + j], ir_constant(ir, 32, j), "");
        Value store = LLVMBuildStore(ir->builder, value,
                                     ir_build_address(ir, to.address, field.offset, LLVMTypeOf(value)));
        LLVMSetAlignment(store, alignment_at(to.alignment, field.offset));
    }
}

static void build_bracket(struct ir *ir, const char *name)
{
    ir_build_call(ir, ir_function(ir, name, nullptr, nullptr, 0), nullptr, 0);
}

void expand_copy(struct ir *ir, Value instruction)
{
    if (!ir_calls(instruction, "llvm.memcpy") && !ir_calls(instruction, "llvm.memmove"))
        return;
    struct copy_side to = side_of(ir, instruction, 0), from = side_of(ir, instruction, 1);
    Value size = LLVMIsAConstantInt(LLVMGetOperand(instruction, 2));
    g_autoptr(GArray) fields =
        size ? ir_fields(ir, copied_type(ir, to, from), LLVMConstIntGetSExtValue(size)) : nullptr;

    LLVMPositionBuilderBefore(ir->builder, instruction);
    build_bracket(ir, "culab.copy.begin");
    if (fields) {
        g_autofree Value *values = g_new0(Value, fields->len);
        build_loads(ir, from, fields, values);
        build_stores(ir, to, fields, values);
    }
    LLVMPositionBuilderBefore(ir->builder, LLVMGetNextInstruction(instruction));
    build_bracket(ir, "culab.copy.end");
    if (fields)
        LLVMInstructionEraseFromParent(instruction);
}

/* The call that ends the copy that `begin` starts, and whether an access lies between them. */
static Value copy_end(Value begin, bool *accesses)
{
    Value next = begin;
    for (*accesses = false; !ir_calls(next, "culab.copy.end"); next = LLVMGetNextInstruction(next))
        *accesses |= ir_accessed(next) || LLVMIsAMemIntrinsic(next);
    return next;
}

/* A copy between registers needs no brackets, and they would keep the optimiser from removing branches. */
void finish_copy_brackets(struct ir *ir)
{
    Value function = LLVMGetNamedFunction(ir->module, "culab.copy.begin");
    while (function && LLVMGetFirstUse(function)) {
        bool accesses;
        Value begin = LLVMGetUser(LLVMGetFirstUse(function)), end = copy_end(begin, &accesses);
        if (accesses) {
            LLVMPositionBuilderBefore(ir->builder, begin);
            ir_build_mark(ir, "culab.copy.begin;");
            LLVMPositionBuilderBefore(ir->builder, end);
            ir_build_mark(ir, "culab.copy.end;");
        }
        LLVMInstructionEraseFromParent(begin);
        LLVMInstructionEraseFromParent(end);
    }
}
