/* ir.h: what the marking steps share: walking a module, following pointers, and adding instructions. */
#pragma once

#include "compile/marker/llvm.h"

/* A variable with no initialiser. */
struct unset_variable {
    Metadata location;
    uint64_t reading_lines; /* 16 bits each; UINT64_MAX if they do not fit */
};

struct ir {
    Context context;
    Module module;
    Layout layout;
    Builder builder;
    const char *const *system_folders; /* code from these is not the user's */
    GArray *declarations;              /* of struct unset_variable */
    bool rejected;
};

#define FOR_EACH_FUNCTION(function, ir)                                                                      \
    for (Value function = LLVMGetFirstFunction((ir)->module); (function);                                    \
         (function) = LLVMGetNextFunction(function))

/* A snapshot, so that the caller may add instructions, and erase the one that it is at. */
GPtrArray *ir_instructions(Value function);

/* Calls `visit` on each instruction of the module, under the same rule. */
void ir_visit(struct ir *ir, void (*visit)(struct ir *ir, Value instruction));

GHashTable *ir_kernels(struct ir *ir); /* a new set */

int ir_opcode(Value value); /* of an instruction or a constant expression; otherwise 0 */
const char *ir_name(Value value);
char *ir_source_name(Value symbol); /* demangled, and newly allocated */
unsigned ir_space(Value pointer);
Value ir_callee(Value instruction); /* of a direct call; otherwise null */
bool ir_calls(Value instruction, const char *prefix);
Value ir_accessed(Value instruction); /* the address of a load or store; otherwise null */
unsigned ir_attribute_kind(const char *name);
void ir_add_attribute(struct ir *ir, Value function, const char *name);
void ir_make_pure(struct ir *ir, Value function);
unsigned ir_metadata_kind(struct ir *ir, const char *name);

/* Declares it if need be. A null result is void. */
Value ir_function(struct ir *ir, const char *name, Type result, Type *parameters, unsigned count);

uint64_t ir_size(struct ir *ir, Type type);
Type ir_integer(struct ir *ir, unsigned bits);
Value ir_constant(struct ir *ir, unsigned bits, uint64_t value);

struct pointer {
    Value base; /* what it is derived from by indexing and casts */
    bool exact; /* every index is a constant, so `offset` holds */
    int64_t offset;
    Type target; /* what it points at, where the IR shows that; otherwise null */
};

struct pointer ir_trace(struct ir *ir, Value address);

/* Whether `base` is a variable or a by-value parameter of the thread's own. */
bool ir_is_private(Value base);

/* A scalar inside a larger type. */
struct field {
    Type type;
    unsigned offset;
};

/* The fields of `size` bytes of `type`s, padding included. Null when they are too many for registers. */
GArray *ir_fields(struct ir *ir, Type type, uint64_t size);

/* These build at the builder's position. */
Value ir_build_address(struct ir *ir, Value address, unsigned offset, Type type);
Value ir_build_call(struct ir *ir, Value function, Value *arguments, unsigned count);
Value ir_build_asm(struct ir *ir, const char *text, const char *constraints, Type result, Value *arguments,
                   unsigned count);
void ir_build_mark(struct ir *ir, const char *text);

/* The alignment at `offset` from an address aligned to `alignment`. */
static inline unsigned alignment_at(unsigned alignment, unsigned offset)
{
    unsigned bits = alignment | offset;
    return bits & -bits;
}
