/* parser.h: what the parts of the parser share. Private to this folder.
 *
 * The first error is kept and ends the input, so a caller need not test each step:
 * every loop stops at the end of the input.
 */
#pragma once

#include "sim/ptx/lexer.h"
#include "sim/ptx/module.h"

struct ptx_storage {
    GStringChunk *strings;
    GPtrArray *blocks;
};

struct scope {
    GHashTable *names;  /* to struct ptx_operand */
    GHashTable *ranges; /* a prefix to its registers */
    unsigned first_pending;
};

struct parser {
    struct lexer lexer;
    GError *error;
    struct ptx_storage *storage;
    GString *scratch;
    GArray *variables, *functions;
    GHashTable *files; /* a .file number to its interned name */

    GArray *scopes;  /* of struct scope, innermost last */
    GArray *pending; /* of struct ptx_operand *: names that may be declared further on */

    /* The function being read. */
    int function;
    GArray *registers, *instructions;
    struct place place; /* until the module ends, `file` holds the text of the file's number */
    size_t registers_in_module;
};

/* ---- parser.c: tokens and storage ---- */

void parser_fail(struct parser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);
void parser_fail_expecting(struct parser *parser, const char *wanted);
bool parser_at(const struct parser *parser, const char *text);
bool parser_at_kind(const struct parser *parser, enum token_kind kind);
bool parser_accept(struct parser *parser, const char *text);
void parser_expect(struct parser *parser, const char *text);

/* Whether the construct that `closer` ends is over. */
bool parser_closes(struct parser *parser, const char *closer);
void parser_skip_past(struct parser *parser, const char *closer);
void parser_skip_line(struct parser *parser, unsigned line);

/* Takes a token of this kind. Equal texts give the same pointer, which lasts as long as the module. */
const char *parser_take(struct parser *parser, enum token_kind kind);
const char *parser_keep_text(struct parser *parser, const char *text, size_t length);

/* Moves the array's elements into the module's storage, and leaves it empty. */
void *parser_keep(struct parser *parser, GArray *array, unsigned *count);

/* ---- scope.c: names. All come from parser_take. ---- */

void scope_enter(struct parser *parser);
void scope_leave(struct parser *parser);
void scope_declare(struct parser *parser, const char *name, struct ptx_operand meaning);

/* Declares the registers PREFIX0 and onwards. */
void scope_declare_range(struct parser *parser, const char *prefix, unsigned first, unsigned count);
const struct ptx_operand *scope_find_here(struct parser *parser, const char *name);

/* Gives a named operand, which is at its final address, its meaning: now, or when a scope ends. */
void scope_resolve(struct parser *parser, struct ptx_operand *operand);
bool scope_resolve_now(struct parser *parser, struct ptx_operand *operand);

/* ---- operand.c ---- */

uint64_t parse_count(struct parser *parser, uint64_t limit);
struct ptx_operand parse_simple_operand(struct parser *parser);
int64_t parse_offset(struct parser *parser);
void parse_operands(struct parser *parser, struct ptx_instruction *instruction);

/* ---- variable.c ---- */

bool parser_at_space(const struct parser *parser);
void parse_registers(struct parser *parser);
void parse_variables(struct parser *parser, bool external);
unsigned parse_parameter(struct parser *parser);

/* ---- function.c ---- */

void parse_function(struct parser *parser, bool kernel);

/* ---- module.c ---- */

void parse_file(struct parser *parser);

/* ---- names.c ---- */

enum ptx_space ptx_space_named(const char *name, size_t length);
