#include "sim/ptx/parser.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_SCOPE = 64 };

struct range {
    unsigned first, count;
};

static struct scope *innermost(struct parser *parser)
{
    return &g_array_index(parser->scopes, struct scope, parser->scopes->len - 1);
}

void scope_enter(struct parser *parser)
{
    if (parser->scopes->len > DEEPEST_SCOPE)
        parser_fail(parser, "braces nest too deeply");
    struct scope scope = {g_hash_table_new_full(nullptr, nullptr, nullptr, g_free),
                          g_hash_table_new_full(nullptr, nullptr, nullptr, g_free), parser->pending->len};
    g_array_append_val(parser->scopes, scope);
}

void scope_declare(struct parser *parser, const char *name, struct ptx_operand meaning)
{
    g_hash_table_insert(innermost(parser)->names, (char *)name, g_memdup2(&meaning, sizeof meaning));
}

void scope_declare_range(struct parser *parser, const char *prefix, unsigned first, unsigned count)
{
    struct range range = {first, count};
    g_hash_table_insert(innermost(parser)->ranges, (char *)prefix, g_memdup2(&range, sizeof range));
}

const struct ptx_operand *scope_find_here(struct parser *parser, const char *name)
{
    return g_hash_table_lookup(innermost(parser)->names, name);
}

static void give_meaning(struct ptx_operand *operand, const struct ptx_operand *meaning)
{
    operand->kind = meaning->kind;
    operand->index = meaning->index;
}

/* A label or a function can be declared after its use, and then hides an outer one. */
static bool is_declared_before_use(const struct ptx_operand *meaning)
{
    return meaning->kind == PTX_REGISTER || meaning->kind == PTX_VARIABLE;
}

bool scope_resolve_now(struct parser *parser, struct ptx_operand *operand)
{
    const char *digits = operand->name + strlen(operand->name);
    while (digits > operand->name && g_ascii_isdigit(digits[-1]))
        digits--;
    const char *prefix = parser_keep_text(parser, operand->name, (size_t)(digits - operand->name));
    unsigned long number = strtoul(digits, nullptr, 10);

    for (unsigned depth = parser->scopes->len; depth-- > 0;) {
        const struct scope *scope = &g_array_index(parser->scopes, struct scope, depth);
        const struct range *range = *digits ? g_hash_table_lookup(scope->ranges, prefix) : nullptr;
        if (range && number < range->count) {
            operand->kind = PTX_REGISTER;
            operand->index = range->first + (unsigned)number;
            return true;
        }
        const struct ptx_operand *meaning = g_hash_table_lookup(scope->names, operand->name);
        if (meaning) {
            give_meaning(operand, meaning);
            return is_declared_before_use(meaning);
        }
    }
    return operand->name[0] == '%' || strcmp(operand->name, "WARP_SZ") == 0;
}

void scope_resolve(struct parser *parser, struct ptx_operand *operand)
{
    if (operand->kind == PTX_SPECIAL && !scope_resolve_now(parser, operand))
        g_array_append_val(parser->pending, operand);
}

void scope_leave(struct parser *parser)
{
    struct scope *scope = innermost(parser);
    struct ptx_operand **pending = (void *)parser->pending->data;
    unsigned left = scope->first_pending;
    for (unsigned i = left; i < parser->pending->len; i++) {
        const struct ptx_operand *meaning = scope_find_here(parser, pending[i]->name);
        if (meaning)
            give_meaning(pending[i], meaning);
        else if (parser->scopes->len == 1)
            parser_fail(parser, "'%s' is not declared", pending[i]->name);
        else
            pending[left++] = pending[i];
    }
    g_array_set_size(parser->pending, left);
    g_hash_table_unref(scope->names);
    g_hash_table_unref(scope->ranges);
    g_array_set_size(parser->scopes, parser->scopes->len - 1);
}
