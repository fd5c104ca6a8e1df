#include "compile/marker/ir.h"

#include <string.h>

enum { MOST_FIELDS = 128 };

GPtrArray *ir_instructions(Value function)
{
    GPtrArray *instructions = g_ptr_array_new();
    for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        for (Value next = LLVMGetFirstInstruction(block); next; next = LLVMGetNextInstruction(next))
            g_ptr_array_add(instructions, next);
    return instructions;
}

void ir_visit(struct ir *ir, void (*visit)(struct ir *ir, Value instruction))
{
    FOR_EACH_FUNCTION (function, ir) {
        g_autoptr(GPtrArray) instructions = ir_instructions(function);
        for (unsigned i = 0; i < instructions->len; i++)
            visit(ir, instructions->pdata[i]);
    }
}

/* Up to LLVM 19, a kernel is a function that this metadata mentions. */
GHashTable *ir_kernels(struct ir *ir)
{
    unsigned count = LLVMGetNamedMetadataNumOperands(ir->module, "nvvm.annotations");
    g_autofree Value *annotations = g_new0(Value, count);
    LLVMGetNamedMetadataOperands(ir->module, "nvvm.annotations", annotations);
    GHashTable *kernels = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < count; i++)
        g_hash_table_add(kernels, LLVMGetOperand(annotations[i], 0));
    FOR_EACH_FUNCTION (function, ir)
        if (LLVMGetFunctionCallConv(function) == CALLING_CONVENTION_KERNEL)
            g_hash_table_add(kernels, function);
    return kernels;
}

int ir_opcode(Value value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

const char *ir_name(Value value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

char *ir_source_name(Value symbol)
{
    const char *name = ir_name(symbol);
    char *demangled =
        g_str_has_prefix(name, "_Z") ? __cxa_demangle(name, nullptr, nullptr, nullptr) : nullptr;
    return demangled ? demangled : g_strdup(name);
}

unsigned ir_space(Value pointer)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

Value ir_callee(Value instruction)
{
    return ir_opcode(instruction) == OP_CALL ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : nullptr;
}

bool ir_calls(Value instruction, const char *prefix)
{
    Value callee = ir_callee(instruction);
    return callee && g_str_has_prefix(ir_name(callee), prefix);
}

Value ir_accessed(Value instruction)
{
    int opcode = ir_opcode(instruction);
    return opcode == OP_LOAD || opcode == OP_STORE ? LLVMGetOperand(instruction, opcode == OP_STORE)
                                                   : nullptr;
}

Value ir_function(struct ir *ir, const char *name, Type result, Type *parameters, unsigned count)
{
    Value function = LLVMGetNamedFunction(ir->module, name);
    Type type =
        LLVMFunctionType(result ? result : LLVMVoidTypeInContext(ir->context), parameters, count, false);
    return function ? function : LLVMAddFunction(ir->module, name, type);
}

unsigned ir_attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void ir_add_attribute(struct ir *ir, Value function, const char *name)
{
    LLVMAddAttributeAtIndex(function, ATTRIBUTE_OF_FUNCTION,
                            LLVMCreateEnumAttribute(ir->context, ir_attribute_kind(name), 0));
}

void ir_make_pure(struct ir *ir, Value function)
{
    ir_add_attribute(ir, function, ir_attribute_kind("memory") ? "memory" : "readnone");
    ir_add_attribute(ir, function, "nounwind");
    ir_add_attribute(ir, function, "willreturn");
}

unsigned ir_metadata_kind(struct ir *ir, const char *name)
{
    return LLVMGetMDKindIDInContext(ir->context, name, strlen(name));
}

uint64_t ir_size(struct ir *ir, Type type)
{
    return LLVMABISizeOfType(ir->layout, type);
}

Type ir_integer(struct ir *ir, unsigned bits)
{
    return LLVMIntTypeInContext(ir->context, bits);
}

Value ir_constant(struct ir *ir, unsigned bits, uint64_t value)
{
    return LLVMConstInt(ir_integer(ir, bits), value, false);
}

/* Adds a getelementptr's offset to `pointer`, and returns the type that it selects. */
static Type follow_indices(struct ir *ir, Value gep, struct pointer *pointer)
{
    Type type = LLVMGetGEPSourceElementType(gep);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        Value constant = LLVMIsAConstantInt(LLVMGetOperand(gep, i));
        uint64_t index = constant ? LLVMConstIntGetSExtValue(constant) : 0, step;
        if (i > 1 && LLVMGetTypeKind(type) == TYPE_STRUCT) {
            step = LLVMOffsetOfElement(ir->layout, type, index);
            type = LLVMStructGetTypeAtIndex(type, index);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            step = index * ir_size(ir, type);
        }
        pointer->offset = (int64_t)(pointer->offset + step);
        pointer->exact &= constant != nullptr;
    }
    return type;
}

struct pointer ir_trace(struct ir *ir, Value address)
{
    struct pointer pointer = {.base = address, .exact = true};
    for (;; pointer.base = LLVMGetOperand(pointer.base, 0)) {
        int opcode = ir_opcode(pointer.base);
        Type target = opcode == OP_GEP                      ? follow_indices(ir, pointer.base, &pointer)
                      : opcode == OP_ALLOCA                 ? LLVMGetAllocatedType(pointer.base)
                      : LLVMIsAGlobalVariable(pointer.base) ? LLVMGlobalGetValueType(pointer.base)
                                                            : nullptr;
        if (!pointer.target)
            pointer.target = target;
        if (opcode != OP_GEP && opcode != OP_BITCAST && opcode != OP_ADDRSPACECAST)
            return pointer;
    }
}

bool ir_is_private(Value base)
{
    if (!LLVMIsAArgument(base))
        return ir_opcode(base) == OP_ALLOCA;
    Value function = LLVMGetParamParent(base);
    unsigned index = 0;
    while (LLVMGetParam(function, index) != base)
        index++;
    return LLVMGetEnumAttributeAtIndex(function, index + 1, ir_attribute_kind("byval"));
}

static unsigned fields_end(struct ir *ir, GArray *fields)
{
    if (fields->len == 0)
        return 0;
    struct field last = g_array_index(fields, struct field, fields->len - 1);
    return last.offset + ir_size(ir, last.type);
}

static void pad_fields(struct ir *ir, GArray *fields, uint64_t end)
{
    for (unsigned offset; (offset = fields_end(ir, fields)) < end && fields->len <= MOST_FIELDS;) {
        unsigned size = alignment_at(4, offset);
        while (offset + size > end)
            size /= 2;
        struct field padding = {ir_integer(ir, 8 * size), offset};
        g_array_append_val(fields, padding);
    }
}

/* Adds the scalars of `type` at `offset` that end by `end`. Other types count as padding. */
static void add_fields(struct ir *ir, GArray *fields, Type type, uint64_t offset, uint64_t end)
{
    int kind = LLVMGetTypeKind(type);
    if (kind == TYPE_STRUCT) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            add_fields(ir, fields, LLVMStructGetTypeAtIndex(type, i),
                       offset + LLVMOffsetOfElement(ir->layout, type, i), end);
    } else if (kind == TYPE_ARRAY) {
        Type element = LLVMGetElementType(type);
        for (unsigned i = 0; i < MIN(LLVMGetArrayLength(type), MOST_FIELDS + 1) && fields->len <= MOST_FIELDS;
             i++)
            add_fields(ir, fields, element, offset + i * ir_size(ir, element), end);
    } else if (kind == TYPE_INTEGER || kind == TYPE_FLOAT || kind == TYPE_DOUBLE || kind == TYPE_POINTER) {
        if (ir_size(ir, type) > 8 || offset + ir_size(ir, type) > end || type == ir_integer(ir, 1))
            return;
        pad_fields(ir, fields, offset);
        struct field field = {type, offset};
        g_array_append_val(fields, field);
    }
}

GArray *ir_fields(struct ir *ir, Type type, uint64_t size)
{
    if (size > MOST_FIELDS * sizeof(uint64_t))
        return nullptr;
    g_autoptr(GArray) fields = g_array_new(false, false, sizeof(struct field));
    for (uint64_t offset = 0, step = ir_size(ir, type); step && offset < size; offset += step)
        add_fields(ir, fields, type, offset, size);
    pad_fields(ir, fields, size);
    return fields->len <= MOST_FIELDS ? g_steal_pointer(&fields) : nullptr;
}

/* The casts are for LLVM 14, whose pointers have types. */
Value ir_build_address(struct ir *ir, Value address, unsigned offset, Type type)
{
    unsigned space = ir_space(address);
    Type byte = ir_integer(ir, 8);
    Value index = ir_constant(ir, 64, offset);
    address = LLVMBuildBitCast(ir->builder, address, LLVMPointerType(byte, space), "");
    address = LLVMBuildGEP2(ir->builder, byte, address, &index, 1, "");
    return LLVMBuildBitCast(ir->builder, address, LLVMPointerType(type, space), "");
}

Value ir_build_call(struct ir *ir, Value function, Value *arguments, unsigned count)
{
    return LLVMBuildCall2(ir->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

Value ir_build_asm(struct ir *ir, const char *text, const char *constraints, Type result, Value *arguments,
                   unsigned count)
{
    Type parameters[4];
    g_assert(count <= G_N_ELEMENTS(parameters));
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    Type type =
        LLVMFunctionType(result ? result : LLVMVoidTypeInContext(ir->context), parameters, count, false);
    Value code = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                  /* side effects */ true, false, 0, false);
    return LLVMBuildCall2(ir->builder, type, code, arguments, count, "");
}

void ir_build_mark(struct ir *ir, const char *text)
{
    ir_build_asm(ir, text, "", nullptr, nullptr, 0);
}
