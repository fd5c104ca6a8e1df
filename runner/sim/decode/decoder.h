/* decoder.h: what the decoders of the instruction families share.
 *
 * A decoder never checks an operand itself. A wrong one sets `failed` and yields a harmless value,
 * and the whole PTX instruction then becomes DO_UNSUPPORTED.
 */
#pragma once

#include "sim/decode/passes.h"

struct decoder {
    const struct ptx_module *module;
    const struct module_addresses *addresses;
    struct program *program;
    GArray *queue;    /* of unsigned: the module's index of each of the program's functions */
    int64_t *placed;  /* for each variable: its frame offset, shared array or parameter offset; or -1 */
    uint32_t *passed; /* for each variable: the value that it hands to or from a built-in function; or 0 */

    unsigned function; /* the program's index of the one being decoded */
    const struct ptx_function *source;
    uint32_t first_register;
    uint32_t carry;
    uint16_t next_access_marks;
    GArray *code;

    const struct ptx_instruction *ptx;
    bool failed;
    const char *feature; /* why it failed, when the instruction's name does not say */
};

/* ---- operands.c ---- */

/* Appends an instruction. The pointer lasts until the next one is appended. */
struct instruction *emit(struct decoder *d, struct instruction instruction);
uint32_t emit_value(struct decoder *d, unsigned size, struct instruction instruction);
uint32_t constant(struct decoder *d, unsigned size, uint64_t bits);

/* Applies the named operation to as many of the values as it takes. */
uint32_t compute(struct decoder *d, const char *name, uint32_t a, uint32_t b, uint32_t c);
uint32_t resize(struct decoder *d, uint32_t value, unsigned size);
uint32_t decoder_refuse(struct decoder *d, const char *feature);

const struct ptx_operand *operand(struct decoder *d, unsigned index);

/* A list's item, or a plain operand as its own item 0. */
const struct ptx_operand *item(struct decoder *d, const struct ptx_operand *list, unsigned index);
uint32_t read_operand(struct decoder *d, const struct ptx_operand *from, enum ptx_type type);
uint32_t guard_value(struct decoder *d); /* before any negation; true if there is no guard */

/* Stores a value of `type` in a register, extending it if the register is wider. */
void write_operand(struct decoder *d, const struct ptx_operand *to, uint32_t value, enum ptx_type type);
bool is_kernel_parameter(const struct decoder *d, unsigned variable);
uint32_t variable_address(struct decoder *d, unsigned variable);
struct span frame_span(struct decoder *d, unsigned variable);

/* The first of the suffixes that the instruction has, or -1. The list ends with null. */
int which_suffix(const struct decoder *d, const char *const *suffixes);

/* ---- One function for each family of instructions ---- */

void decode_operation(struct decoder *d);
uint32_t apply_operation(struct decoder *d, const char *name, const struct op *op, const uint32_t *sources);
void decode_move(struct decoder *d);
void decode_compare(struct decoder *d);
void decode_space_test(struct decoder *d);
void decode_carry(struct decoder *d);

void decode_load(struct decoder *d);
void decode_store(struct decoder *d);
void decode_atomic(struct decoder *d);
void decode_fence(struct decoder *d);

void decode_barrier(struct decoder *d);
void decode_shuffle(struct decoder *d);
void decode_vote(struct decoder *d);
void decode_match(struct decoder *d);
void decode_active_mask(struct decoder *d);

void decode_marker(struct decoder *d);

void decode_call(struct decoder *d);
bool next_call_is_built_in(const struct decoder *d);

/* The program's index of one of the module's functions, which is queued for decoding if it is new. */
unsigned include_function(struct decoder *d, unsigned function);
