/* clang compiles a constant or a lambda for whichever side uses it. Under nvcc, one with no qualifier is the
 * host's alone. Where it is doubtful what nvcc would say, the code is accepted. */
#include "compile/marker/steps.h"

#include <string.h>

/* The functions and variables that are declared __device__ or __constant__: see host_defines.h. */
static GHashTable *take_qualified(struct ir *ir)
{
    GHashTable *qualified = g_hash_table_new(nullptr, nullptr);
    Value notes = LLVMGetNamedGlobal(ir->module, "llvm.global.annotations");
    if (!notes)
        return qualified;
    Value list = LLVMGetInitializer(notes);
    for (int i = 0; i < LLVMGetNumOperands(list); i++)
        g_hash_table_add(qualified, ir_trace(ir, LLVMGetOperand(LLVMGetOperand(list, i), 0)).base);
    LLVMDeleteGlobal(notes);
    return qualified;
}

/* Other names are those of strings, of a function's own tables, and of copies of constexpr arrays. */
static bool is_constant_array_outside_functions(Value base)
{
    return LLVMIsAGlobalVariable(base) && ir_space(base) == SPACE_CONSTANT &&
           LLVMGetTypeKind(LLVMGlobalGetValueType(base)) == TYPE_ARRAY &&
           (g_str_has_prefix(ir_name(base), "_ZL") || g_str_has_prefix(ir_name(base), "_ZN"));
}

static void reject_host_arrays(struct ir *ir, Value function, GHashTable *qualified)
{
    g_autoptr(GPtrArray) instructions = ir_instructions(function);
    for (unsigned i = 0; i < instructions->len; i++) {
        Value address = ir_accessed(instructions->pdata[i]);
        Value array = address ? ir_trace(ir, address).base : nullptr;
        /* Adding it to the set reports it only once. */
        if (!array || !is_constant_array_outside_functions(array) || !g_hash_table_add(qualified, array))
            continue;
        g_autofree char *name = ir_source_name(array);
        g_autofree char *text = g_strdup_printf("device code reads the host's constant array '%s'", name);
        report_at(ir, LLVMInstructionGetDebugLoc(instructions->pdata[i]), text);
    }
}

/* The name of the lambda's type, if `function` is a lambda's body; otherwise null. */
static char *closure_of(Value function)
{
    g_autofree char *name = ir_source_name(function);
    const char *start = g_str_has_prefix(name, "auto ") ? name + strlen("auto ") : name;
    const char *end = g_strrstr(start, "}::operator()");
    return end ? g_strndup(start, end + 1 - start) : nullptr;
}

static bool is_template_argument(Value kernel, const char *type)
{
    g_autofree char *name = LLVMIsAFunction(kernel) ? ir_source_name(kernel) : g_strdup("");
    bool is_template = g_str_has_prefix(name, "void "); /* only a template's name has its result */
    for (const char *at = name; is_template && (at = strstr(at + 1, type));)
        if (strchr("< ", at[-1]) && at[strlen(type)] != ':')
            return true;
    return false;
}

static void reject_host_lambda(struct ir *ir, Value function, GHashTable *kernels)
{
    g_autofree char *closure = closure_of(function);
    GHashTableIter each;
    g_hash_table_iter_init(&each, kernels);
    for (void *kernel; closure && g_hash_table_iter_next(&each, &kernel, nullptr);)
        if (is_template_argument(kernel, closure)) {
            report_function(ir, function, "a lambda that is passed to a kernel must be __device__");
            return;
        }
}

void reject_host_only(struct ir *ir)
{
    g_autoptr(GHashTable) qualified = take_qualified(ir), kernels = ir_kernels(ir);
    FOR_EACH_FUNCTION (function, ir) {
        if (!is_user_scope(ir, LLVMGetSubprogram(function)))
            continue;
        /* Any other function may be constexpr, and then nvcc lets it read the host's constants. */
        if (g_hash_table_contains(kernels, function) || LLVMGetLinkage(function) == LINKAGE_EXTERNAL)
            reject_host_arrays(ir, function, qualified);
        else if (!g_hash_table_contains(qualified, function))
            reject_host_lambda(ir, function, kernels);
    }
}
