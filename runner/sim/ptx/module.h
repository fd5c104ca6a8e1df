/* module.h: a PTX file as data, with every name resolved to an index.
 *
 * The parser checks syntax and that each index is in range. It gives no meaning to an opcode.
 */
#pragma once

#include "record/finding.h"

enum ptx_type {
    PTX_NO_TYPE,
    PTX_PRED,
    PTX_B8,
    PTX_B16,
    PTX_B32,
    PTX_B64,
    PTX_U8,
    PTX_U16,
    PTX_U32,
    PTX_U64,
    PTX_S8,
    PTX_S16,
    PTX_S32,
    PTX_S64,
    PTX_F16,
    PTX_F16X2,
    PTX_F32,
    PTX_F64,
};

enum ptx_type ptx_type_named(const char *name, size_t length); /* "u32", without a dot */
const char *ptx_type_name(enum ptx_type type);
unsigned ptx_type_size(enum ptx_type type); /* in bytes; 1 for a predicate */
bool ptx_type_is_signed(enum ptx_type type);
bool ptx_type_is_float(enum ptx_type type);

enum ptx_space { PTX_GENERIC, PTX_GLOBAL, PTX_CONST, PTX_SHARED, PTX_LOCAL, PTX_PARAM };

enum ptx_operand_kind {
    PTX_REGISTER, /* index into the function's registers */
    PTX_SPECIAL,  /* name, such as "%tid.x" or "WARP_SZ" */
    PTX_INTEGER,  /* value */
    PTX_FLOAT,    /* value holds the bits of a float (0f...) */
    PTX_DOUBLE,   /* value holds the bits of a double (0d..., or decimal) */
    PTX_VARIABLE, /* index into the module's variables */
    PTX_FUNCTION, /* index into the module's functions */
    PTX_LABEL,    /* index into the function's instructions; may be one past the last */
    PTX_LIST,     /* items, from {a, b}, (a, b) or a|b */
    PTX_SINK,     /* _, and the prototype of an indirect call */
};

struct ptx_operand {
    enum ptx_operand_kind kind;
    bool negated;   /* !p */
    bool bracketed; /* [x + value] */
    unsigned index;
    int64_t value; /* for a register or variable, the offset added to it */
    const char *name;
    struct ptx_operand *items; /* never lists themselves */
    unsigned item_count;
};

/* A number as a value of `type`. A true predicate is 32 ones. */
uint64_t ptx_literal_bits(const struct ptx_operand *literal, enum ptx_type type);

struct ptx_instruction {
    const char *name;       /* whole, such as "ld.volatile.global.v2.f32" */
    const char *opcode;     /* "ld" */
    enum ptx_type types[2]; /* the type suffixes, in order */
    enum ptx_space space;   /* the state-space suffix */
    bool guarded;
    struct ptx_operand guard; /* a register */
    struct ptx_operand *operands;
    unsigned operand_count;
    struct place place; /* from .loc; where that says line 0, the nearest line before */
};

/* Whether `suffix`, given without its dot, is one of the instruction's. */
bool ptx_has(const struct ptx_instruction *instruction, const char *suffix);

/* An 8-byte slot of an initialiser that holds an address. */
struct ptx_relocation {
    uint64_t offset;
    struct ptx_operand target; /* a variable or a function */
};

/* Variables of every scope, parameters included. Each declaration has its own entry. */
struct ptx_variable {
    const char *name;
    enum ptx_space space;
    uint64_t size; /* 0 for `extern x[]` */
    unsigned align;
    bool external;
    int function;     /* the function that declares it, or -1 */
    uint8_t *initial; /* `initial_size` bytes; the rest is zero */
    uint64_t initial_size;
    struct ptx_relocation *relocations;
    unsigned relocation_count;
};

struct ptx_function {
    const char *name;
    bool kernel, defined;
    unsigned max_threads; /* from .maxntid or .reqntid, or 0 */
    unsigned *parameters; /* indices of variables */
    unsigned parameter_count;
    int result;               /* index of a variable, or -1 */
    enum ptx_type *registers; /* those of nested scopes too */
    unsigned register_count;
    struct ptx_instruction *instructions;
    unsigned instruction_count;
};

struct ptx_module {
    struct ptx_variable *variables;
    unsigned variable_count;
    struct ptx_function *functions; /* a declaration and its definition share one entry */
    unsigned function_count;
    struct ptx_storage *storage; /* owns all of the above */
};

struct ptx_module *ptx_parse(const char *text, size_t length, GError **error);
void ptx_module_free(struct ptx_module *module);

/* The name that the student wrote: "tile" for _ZZ7reversePiE4tile, "scale<float>" for a kernel. Interned. */
const char *ptx_source_name(const char *mangled);
