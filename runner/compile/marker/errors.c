/* What nvcc rejects only once it has all of a file's device code. */
#include "compile/marker/steps.h"
#include "compile/target.h"

#include <stdio.h>
#include <unistd.h>

#define UNTRANSLATABLE "culab-ptx cannot translate "
#define NOWHERE "culab-ptx error: "

static void report(struct ir *ir, Metadata scope, unsigned line, const char *text)
{
    if (scope)
        fprintf(stderr, "%s:%u: error: %s\n", file_of_scope(scope), line, text);
    else
        fprintf(stderr, NOWHERE "%s\n", text);
    ir->rejected = true;
}

void report_function(struct ir *ir, Value function, const char *text)
{
    Metadata scope = LLVMGetSubprogram(function);
    report(ir, scope, scope ? LLVMDISubprogramGetLine(scope) : 0, text);
}

void report_at(struct ir *ir, Metadata location, const char *text)
{
    report(ir, location ? LLVMDILocationGetScope(location) : nullptr,
           location ? LLVMDILocationGetLine(location) : 0, text);
}

void report_fatal_error(const char *reason)
{
    fprintf(stderr, NOWHERE UNTRANSLATABLE "%s\n", reason);
    _exit(STATUS_FAILS);
}

static bool is_supplied(const char *name)
{
    static const char *const names[] = {"free", "malloc", "vprintf", nullptr};
    return g_strv_contains(names, name) || g_str_has_prefix(name, "llvm.") || g_str_has_prefix(name, "__");
}

static void check_defined(struct ir *ir, Metadata location, Value symbol)
{
    const char *name = ir_name(symbol);
    if (!LLVMIsDeclaration(symbol) || is_supplied(name) || ir_space(symbol) == SPACE_SHARED)
        return;
    g_autofree char *source_name = ir_source_name(symbol);
    g_autofree char *text = g_strdup_printf("device %s '%s' is not defined in this file",
                                            LLVMIsAFunction(symbol) ? "function" : "variable", source_name);
    report_at(ir, location, text);
}

static void check_size(struct ir *ir, Value function, GHashTable *used, unsigned space, uint64_t limit)
{
    uint64_t size = 0;
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, used);
    for (void *symbol; g_hash_table_iter_next(&symbols, &symbol, nullptr);)
        size += ir_space(symbol) == space ? ir_size(ir, LLVMGlobalGetValueType(symbol)) : 0;
    if (!LLVMGetSubprogram(function) || size <= limit)
        return;
    g_autofree char *text =
        g_strdup_printf("this function uses %ju bytes of %s variables, but the limit is %ju", (uintmax_t)size,
                        space == SPACE_SHARED ? "__shared__" : "__constant__", (uintmax_t)limit);
    report_function(ir, function, text);
}

/* The back end has no instruction for this, and would not say where it is. */
static void check_translatable(struct ir *ir, Value instruction)
{
    if (ir_opcode(instruction) == OP_ALLOCA && !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
        report_at(ir, LLVMInstructionGetDebugLoc(instruction), UNTRANSLATABLE "alloca");
}

static void check_function(struct ir *ir, Value function)
{
    g_autoptr(GPtrArray) instructions = ir_instructions(function);
    g_autoptr(GHashTable) used = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < instructions->len; i++) {
        check_translatable(ir, instructions->pdata[i]);
        for (int j = 0; j < LLVMGetNumOperands(instructions->pdata[i]); j++) {
            Value base = ir_trace(ir, LLVMGetOperand(instructions->pdata[i], j)).base;
            if ((LLVMIsAFunction(base) || LLVMIsAGlobalVariable(base)) && g_hash_table_add(used, base))
                check_defined(ir, LLVMInstructionGetDebugLoc(instructions->pdata[i]), base);
        }
    }
    check_size(ir, function, used, SPACE_SHARED, SIM_STATIC_SHARED_LIMIT);
    check_size(ir, function, used, SPACE_CONSTANT, SIM_CONSTANT_LIMIT);
}

void report_errors(struct ir *ir)
{
    FOR_EACH_FUNCTION (function, ir)
        check_function(ir, function);
    /* What is left are the functions that only a variable's initialiser names. */
    FOR_EACH_FUNCTION (function, ir)
        if (!ir->rejected && LLVMGetFirstUse(function))
            check_defined(ir, nullptr, function);
}
