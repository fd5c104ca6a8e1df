#include "compile/marker/steps.h"

/* In unoptimised instructions, with its own callees inlined. It bounds the growth from nested calls. */
enum { LARGEST_INLINED = 4000, RECURSIVE = LARGEST_INLINED + 1 };

/* Marks `function` for inlining if it is small or a library's, and returns what a call of it then adds. */
static unsigned inlined_size(struct ir *ir, Value function, GHashTable *sizes)
{
    void *known;
    if (g_hash_table_lookup_extended(sizes, function, nullptr, &known))
        return GPOINTER_TO_UINT(known);
    g_hash_table_insert(sizes, function, GUINT_TO_POINTER(RECURSIVE));

    g_autoptr(GPtrArray) instructions = ir_instructions(function);
    uint64_t size = instructions->len;
    for (unsigned i = 0; i < instructions->len; i++) {
        Value callee = ir_callee(instructions->pdata[i]);
        size += callee && !LLVMIsDeclaration(callee) ? inlined_size(ir, callee, sizes) : 0;
    }
    if (size <= LARGEST_INLINED || !is_user_scope(ir, LLVMGetSubprogram(function))) {
        LLVMRemoveEnumAttributeAtIndex(function, ATTRIBUTE_OF_FUNCTION, ir_attribute_kind("noinline"));
        ir_add_attribute(ir, function, "alwaysinline");
    } else {
        size = 0;
    }
    g_hash_table_insert(sizes, function, GUINT_TO_POINTER(MIN(size, LARGEST_INLINED)));
    return MIN(size, LARGEST_INLINED);
}

void choose_inlining(struct ir *ir)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(nullptr, nullptr), kernels = ir_kernels(ir);
    FOR_EACH_FUNCTION (function, ir) {
        if (LLVMIsDeclaration(function) || g_hash_table_contains(kernels, function))
            continue;
        LLVMSetLinkage(function, LINKAGE_INTERNAL);
        inlined_size(ir, function, sizes);
    }
}
