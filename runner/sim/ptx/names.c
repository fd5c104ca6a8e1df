/* The names of types, state spaces, suffixes and C++ symbols. */
#include "sim/ptx/parser.h"

#include <stdlib.h>
#include <string.h>

/* From the C++ ABI, whose header is for C++ only. */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status); // NOLINT

static const struct {
    char name[6];
    unsigned char size;
} types[] = {
    [PTX_PRED] = {"pred", 1}, [PTX_B8] = {"b8", 1},   [PTX_B16] = {"b16", 2},     [PTX_B32] = {"b32", 4},
    [PTX_B64] = {"b64", 8},   [PTX_U8] = {"u8", 1},   [PTX_U16] = {"u16", 2},     [PTX_U32] = {"u32", 4},
    [PTX_U64] = {"u64", 8},   [PTX_S8] = {"s8", 1},   [PTX_S16] = {"s16", 2},     [PTX_S32] = {"s32", 4},
    [PTX_S64] = {"s64", 8},   [PTX_F16] = {"f16", 2}, [PTX_F16X2] = {"f16x2", 4}, [PTX_F32] = {"f32", 4},
    [PTX_F64] = {"f64", 8},
};

static const char *const spaces[] = {
    [PTX_GLOBAL] = "global", [PTX_CONST] = "const", [PTX_SHARED] = "shared",
    [PTX_LOCAL] = "local",   [PTX_PARAM] = "param",
};

static bool spells(const char *text, size_t length, const char *word)
{
    return length && *text == *word && strlen(word) == length && memcmp(text, word, length) == 0;
}

enum ptx_type ptx_type_named(const char *name, size_t length)
{
    for (enum ptx_type type = PTX_PRED; type < G_N_ELEMENTS(types); type++)
        if (spells(name, length, types[type].name))
            return type;
    return PTX_NO_TYPE;
}

enum ptx_space ptx_space_named(const char *name, size_t length)
{
    for (enum ptx_space space = PTX_GLOBAL; space < G_N_ELEMENTS(spaces); space++)
        if (spells(name, length, spaces[space]))
            return space;
    return PTX_GENERIC;
}

const char *ptx_type_name(enum ptx_type type)
{
    return types[type].name;
}

unsigned ptx_type_size(enum ptx_type type)
{
    return types[type].size;
}

bool ptx_type_is_signed(enum ptx_type type)
{
    return types[type].name[0] == 's';
}

bool ptx_type_is_float(enum ptx_type type)
{
    return types[type].name[0] == 'f';
}

bool ptx_has(const struct ptx_instruction *instruction, const char *suffix)
{
    for (const char *dot = strchr(instruction->name, '.'); dot; dot = strchr(dot + 1, '.'))
        if (spells(dot + 1, strcspn(dot + 1, "."), suffix))
            return true;
    return false;
}

/* Drops the result type, the enclosing scopes and the parameters. */
static char *last_component(const char *demangled)
{
    const char *start = demangled, *end = nullptr;
    int depth = 0;
    for (const char *at = demangled; *at; at++) {
        if (at == start && g_str_has_prefix(at, "operator") && !g_ascii_isalnum(at[8]) && at[8] != '_' &&
            at[8])
            at += 8 + strcspn(at + 9, "("); /* its signs are not brackets */
        else if (depth == 0 && (*at == ':' || (*at == ' ' && !end)))
            start = at + 1, end = nullptr;
        else if (strchr("(<{", *at) && depth++ == 0 && *at == '(' && !end)
            end = at;
        else if (strchr(")>}", *at))
            depth--;
    }
    return end ? g_strndup(start, (size_t)(end - start)) : g_strdup(start);
}

const char *ptx_source_name(const char *mangled)
{
    /* Clang writes the dots of its own symbols as _$_: __const.FUNCTION.ARRAY, or SYMBOL.NUMBER. */
    g_auto(GStrv) parts = g_strsplit(mangled, "_$_", 4);
    if (g_strv_length(parts) >= 3 && strcmp(parts[0], "__const") == 0)
        return g_intern_string(parts[2]);
    char *demangled =
        g_str_has_prefix(mangled, "_Z") ? __cxa_demangle(parts[0], nullptr, nullptr, nullptr) : nullptr;
    if (!demangled)
        return g_intern_string(mangled);
    g_autofree char *name = last_component(demangled);
    free(demangled);
    return g_intern_string(name);
}
