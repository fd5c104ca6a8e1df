/* A variable with no initialiser gets a value that the optimiser knows nothing about and the simulator knows
 * to be unset. One that cannot live in registers gets padding after it, and announces its extent. */
#include "compile/marker/steps.h"

#define UNSET_FUNCTION "culab.unset."
#define DECLARES "culab.declares" /* metadata on a store that only makes a field unset */

static uint64_t variable_size(struct ir *ir, Value variable)
{
    return ir_size(ir, LLVMGetAllocatedType(variable));
}

static void build_extent(struct ir *ir, Value variable)
{
    Value arguments[] = {variable, ir_constant(ir, 64, variable_size(ir, variable))};
    ir_build_asm(ir, "culab.array $0, $1;", "l,l", nullptr, arguments, 2);
}

/* A pure function of the declaration's number, so that a value that nothing reads costs nothing. */
static Value unset_function(struct ir *ir, unsigned bits)
{
    g_autofree char *name = g_strdup_printf(UNSET_FUNCTION "b%u", bits);
    Type number = ir_integer(ir, 32);
    Value function = ir_function(ir, name, ir_integer(ir, bits), &number, 1);
    ir_make_pure(ir, function);
    return function;
}

static void build_declaration(struct ir *ir, Value variable, Metadata location)
{
    g_autoptr(GArray) fields = ir_fields(ir, LLVMGetAllocatedType(variable), variable_size(ir, variable));
    if (!fields) {
        build_extent(ir, variable);
        return;
    }
    Value number = ir_constant(ir, 32, ir->declarations->len);
    g_array_append_val(ir->declarations, ((struct unset_variable){location, 0}));
    for (unsigned i = 0; i < fields->len; i++) {
        struct field field = g_array_index(fields, struct field, i);
        Value value = ir_build_call(ir, unset_function(ir, MAX(16, 8 * ir_size(ir, field.type))), &number, 1);
        value = LLVMGetTypeKind(field.type) == TYPE_POINTER
                    ? LLVMBuildIntToPtr(ir->builder, value, field.type, "")
                    : LLVMBuildTruncOrBitCast(ir->builder, value, field.type, "");
        /* A scalar is stored to directly, which lets it into a register before inlining is over. */
        bool whole = field.type == LLVMGetAllocatedType(variable);
        Value store = LLVMBuildStore(
            ir->builder, value, whole ? variable : ir_build_address(ir, variable, field.offset, field.type));
        LLVMSetAlignment(store, alignment_at(LLVMGetAlignment(variable), field.offset));
        LLVMSetMetadata(store, ir_metadata_kind(ir, DECLARES), LLVMMDNodeInContext(ir->context, nullptr, 0));
    }
}

/* -ftrivial-auto-var-init fills each variable at its declaration, with instructions that it annotates. */
static Value filled_variable(struct ir *ir, Value instruction)
{
    if (!LLVMGetMetadata(instruction, ir_metadata_kind(ir, "annotation")))
        return nullptr;
    Value address =
        LLVMIsAMemIntrinsic(instruction) ? LLVMGetOperand(instruction, 0) : ir_accessed(instruction);
    return address ? ir_trace(ir, address).base : nullptr;
}

/* The result is unset too, for a function that ends without `return`. */
static void declare_result(struct ir *ir, Value function, Value first)
{
    Metadata scope = LLVMGetSubprogram(function);
    if (!scope || ir_opcode(first) != OP_ALLOCA || !g_str_equal(ir_name(first), "retval"))
        return;
    Value body = first;
    while (ir_opcode(body) == OP_ALLOCA)
        body = LLVMGetNextInstruction(body);
    Metadata location =
        LLVMDIBuilderCreateDebugLocation(ir->context, LLVMDISubprogramGetLine(scope), 0, scope, nullptr);
    LLVMPositionBuilderBefore(ir->builder, body);
    build_declaration(ir, first, location);
}

void mark_declarations(struct ir *ir)
{
    FOR_EACH_FUNCTION (function, ir) {
        g_autoptr(GPtrArray) instructions = ir_instructions(function);
        Value declared = nullptr;
        if (instructions->len > 0)
            declare_result(ir, function, instructions->pdata[0]);
        for (unsigned i = 0; i < instructions->len; i++) {
            Value instruction = instructions->pdata[i], variable = filled_variable(ir, instruction);
            if (!variable)
                continue;
            LLVMPositionBuilderBefore(ir->builder, instruction);
            if (variable != declared && ir_opcode(variable) == OP_ALLOCA)
                build_declaration(ir, variable, LLVMInstructionGetDebugLoc(instruction));
            declared = variable;
            LLVMInstructionEraseFromParent(instruction);
        }
    }
}

/* Splitting a variable into registers would silently drop an access outside it. One whose address is given
 * away is not split. */
void keep_overrun_local(struct ir *ir, Value instruction)
{
    if (!ir_accessed(instruction))
        return;
    struct pointer pointer = ir_trace(ir, ir_accessed(instruction));
    if (ir_opcode(pointer.base) != OP_ALLOCA || !pointer.exact)
        return;
    Value value = ir_opcode(instruction) == OP_LOAD ? instruction : LLVMGetOperand(instruction, 0);
    if (pointer.offset >= 0 &&
        pointer.offset + ir_size(ir, LLVMTypeOf(value)) <= variable_size(ir, pointer.base))
        return;
    LLVMPositionBuilderBefore(ir->builder, LLVMGetNextInstruction(pointer.base));
    build_extent(ir, pointer.base);
}

/* For a variable that stayed in memory, one announcement replaces the stores that declare it. */
static void merge_declaration(struct ir *ir, Value instruction)
{
    if (!LLVMGetMetadata(instruction, ir_metadata_kind(ir, DECLARES)))
        return;
    struct pointer pointer = ir_trace(ir, ir_accessed(instruction));
    if (ir_opcode(pointer.base) != OP_ALLOCA)
        return;
    LLVMPositionBuilderBefore(ir->builder, instruction);
    if (pointer.offset == 0)
        build_extent(ir, pointer.base);
    LLVMInstructionEraseFromParent(instruction);
}

static bool is_announced(Value variable)
{
    for (Use use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        Value user = LLVMGetUser(use);
        if (ir_opcode(user) == OP_CALL && LLVMIsAInlineAsm(LLVMGetCalledValue(user)))
            return true;
    }
    return false;
}

static void pad_variable(struct ir *ir, Value variable)
{
    if (ir_opcode(variable) != OP_ALLOCA || !LLVMIsAConstantInt(LLVMGetOperand(variable, 0)))
        return;
    LLVMPositionBuilderBefore(ir->builder, LLVMGetNextInstruction(variable));
    if (!is_announced(variable))
        build_extent(ir, variable);
    LLVMPositionBuilderBefore(ir->builder, variable);
    Value padded = LLVMBuildAlloca(ir->builder, LLVMArrayType(LLVMGetAllocatedType(variable), 2), "");
    LLVMSetAlignment(padded, LLVMGetAlignment(variable));
    LLVMReplaceAllUsesWith(variable, LLVMBuildBitCast(ir->builder, padded, LLVMTypeOf(variable), ""));
    LLVMInstructionEraseFromParent(variable);
}

/* Without these, no two variables share an address. */
void drop_lifetime(struct ir *, Value instruction)
{
    if (ir_calls(instruction, "llvm.lifetime"))
        LLVMInstructionEraseFromParent(instruction);
}

void guard_locals(struct ir *ir)
{
    ir_visit(ir, merge_declaration);
    ir_visit(ir, pad_variable);
}

static struct unset_variable *declaration_of(struct ir *ir, Value call)
{
    return &g_array_index(ir->declarations, struct unset_variable,
                          LLVMConstIntGetSExtValue(LLVMGetOperand(call, 0)));
}

static void add_reading_line(struct unset_variable *declaration, Metadata location)
{
    uint64_t line = LLVMDILocationGetLine(location), *lines = &declaration->reading_lines;
    for (uint64_t known = *lines; known; known >>= 16)
        if ((known & UINT16_MAX) == line)
            return;
    bool fits = line <= UINT16_MAX && !(*lines >> 48) &&
                !g_strcmp0(file_of_scope(LLVMDILocationGetScope(location)),
                           file_of_scope(LLVMDILocationGetScope(declaration->location)));
    *lines = fits ? *lines << 16 | line : UINT64_MAX;
}

/* The optimiser gives `if (c) n++` the line of its condition, so the reads are listed before it runs. */
void list_unset_reads(struct ir *ir, Value instruction)
{
    if (!ir_calls(instruction, UNSET_FUNCTION) || !declaration_of(ir, instruction)->location)
        return;
    g_autoptr(GPtrArray) carriers = g_ptr_array_new();
    g_ptr_array_add(carriers, instruction);
    for (unsigned i = 0; i < carriers->len; i++)
        for (Use use = LLVMGetFirstUse(carriers->pdata[i]); use; use = LLVMGetNextUse(use)) {
            Value user = LLVMGetUser(use);
            Metadata location = LLVMInstructionGetDebugLoc(user);
            if (!LLVMIsAPHINode(user) && location && LLVMDILocationGetLine(location) &&
                location != LLVMInstructionGetDebugLoc(instruction))
                add_reading_line(declaration_of(ir, instruction), location);
            else if (!g_ptr_array_find(carriers, user, nullptr))
                g_ptr_array_add(carriers, user);
        }
}

/* An instruction that was hoisted out of a loop has lost its line. */
static void restore_line(struct ir *ir, Value call)
{
    Metadata now = LLVMInstructionGetDebugLoc(call);
    Metadata declared = declaration_of(ir, call)->location;
    Metadata function = LLVMGetSubprogram(LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)));
    if ((now && LLVMDILocationGetLine(now)) || !declared || !function)
        return;
    Metadata outer = LLVMDIBuilderCreateDebugLocation(ir->context, 0, 0, function, nullptr);
    LLVMInstructionSetDebugLoc(call,
                               LLVMDIBuilderCreateDebugLocation(ir->context, LLVMDILocationGetLine(declared),
                                                                LLVMDILocationGetColumn(declared),
                                                                LLVMDILocationGetScope(declared), outer));
}

void lower_unset(struct ir *ir, Value instruction)
{
    if (!ir_calls(instruction, UNSET_FUNCTION))
        return;
    restore_line(ir, instruction);
    Type type = LLVMTypeOf(instruction);
    uint64_t size = ir_size(ir, type), lines = declaration_of(ir, instruction)->reading_lines;
    g_autofree char *text = g_strdup_printf("%s $0, 0x%" G_GINT64_MODIFIER "x;",
                                            ir_name(ir_callee(instruction)), lines == UINT64_MAX ? 0 : lines);
    LLVMPositionBuilderBefore(ir->builder, instruction);
    LLVMReplaceAllUsesWith(instruction, ir_build_asm(ir, text,
                                                     size == 2   ? "=h"
                                                     : size == 4 ? "=r"
                                                                 : "=l",
                                                     type, nullptr, 0));
    LLVMInstructionEraseFromParent(instruction);
}
