/* Declarations of registers, variables and parameters. */
#include "sim/ptx/parser.h"

constexpr uint64_t LARGEST_VARIABLE = UINT64_C(1) << 40;
enum { LARGEST_ALIGNMENT = 1 << 20, MOST_REGISTERS = 1 << 22 /* in a module */ };

/* What stands before the names in a declaration. */
struct declaration_head {
    enum ptx_space space;
    enum ptx_type type;
    unsigned lanes, align;
    bool external;
};

static enum ptx_space space_here(const struct parser *parser)
{
    const struct token *token = &parser->lexer.token;
    return token->kind == TOKEN_DIRECTIVE ? ptx_space_named(token->text + 1, token->length - 1) : PTX_GENERIC;
}

bool parser_at_space(const struct parser *parser)
{
    return space_here(parser) != PTX_GENERIC;
}

static enum ptx_type parse_type(struct parser *parser)
{
    if (parser_accept(parser, ".texref") || parser_accept(parser, ".surfref"))
        return PTX_U64;
    const struct token *token = &parser->lexer.token;
    enum ptx_type type = PTX_NO_TYPE;
    if (token->kind == TOKEN_DIRECTIVE)
        type = ptx_type_named(token->text + 1, token->length - 1);
    if (type == PTX_NO_TYPE)
        parser_fail_expecting(parser, "a type");
    lexer_advance(&parser->lexer);
    return type;
}

/* registers: type (name ("<" count ">")?),+ ";" */
void parse_registers(struct parser *parser)
{
    enum ptx_type type = parse_type(parser);
    do {
        const char *name = parser_take(parser, TOKEN_WORD);
        unsigned first = parser->registers->len, count = 1;
        if (parser_accept(parser, "<")) {
            count = (unsigned)parse_count(parser, MOST_REGISTERS);
            parser_expect(parser, ">");
            scope_declare_range(parser, name, first, count);
        } else {
            scope_declare(parser, name, (struct ptx_operand){.kind = PTX_REGISTER, .index = first});
        }
        parser->registers_in_module += count;
        if (parser->registers_in_module > MOST_REGISTERS)
            parser_fail(parser, "there are more than %d registers", MOST_REGISTERS);
        g_array_set_size(parser->registers, first + count);
        for (unsigned i = 0; i < count; i++)
            g_array_index(parser->registers, enum ptx_type, first + i) = type;
    } while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

static unsigned parse_alignment(struct parser *parser)
{
    unsigned align = (unsigned)parse_count(parser, LARGEST_ALIGNMENT);
    if (align & (align - 1))
        parser_fail(parser, "an alignment of %u is not a power of two", align);
    return align;
}

/* They describe what a parameter points to, not the parameter. */
static void skip_pointer_attributes(struct parser *parser)
{
    if (parser_at_space(parser))
        lexer_advance(&parser->lexer);
    if (parser_accept(parser, ".align"))
        parse_alignment(parser);
}

static struct declaration_head parse_declaration(struct parser *parser, bool external)
{
    struct declaration_head declaration = {.space = space_here(parser), .lanes = 1, .external = external};
    lexer_advance(&parser->lexer);
    while (parser_at_kind(parser, TOKEN_DIRECTIVE)) {
        if (parser_accept(parser, ".align"))
            declaration.align = parse_alignment(parser);
        else if (parser_accept(parser, ".v2"))
            declaration.lanes = 2;
        else if (parser_accept(parser, ".v4"))
            declaration.lanes = 4;
        else if (parser_accept(parser, ".ptr"))
            skip_pointer_attributes(parser);
        else
            declaration.type = parse_type(parser);
    }
    if (declaration.type == PTX_NO_TYPE)
        parser_fail_expecting(parser, "a type");
    return declaration;
}

static uint64_t parse_dimensions(struct parser *parser, uint64_t size)
{
    while (parser_accept(parser, "[")) {
        size *= parser_at(parser, "]") ? 0 : parse_count(parser, LARGEST_VARIABLE / MAX(size, 1));
        parser_expect(parser, "]");
    }
    return size;
}

/* element: simple | "generic" "(" simple ")" offset */
static void parse_element(struct parser *parser, enum ptx_type type, GArray *bytes, GArray *relocations)
{
    struct ptx_relocation slot = {.offset = bytes->len, .target = parse_simple_operand(parser)};
    if (g_strcmp0(slot.target.name, "generic") == 0 && parser_accept(parser, "(")) {
        slot.target = parse_simple_operand(parser);
        parser_expect(parser, ")");
        slot.target.value = (int64_t)((uint64_t)slot.target.value + (uint64_t)parse_offset(parser));
    }
    uint64_t bits = slot.target.name ? 0 : ptx_literal_bits(&slot.target, type);
    if (slot.target.name && ptx_type_size(type) != sizeof bits)
        parser_fail(parser, "the address of '%s' needs 64 bits", slot.target.name);
    if (slot.target.name)
        g_array_append_val(relocations, slot);
    g_array_append_vals(bytes, &bits, ptx_type_size(type));
}

static void parse_initialiser(struct parser *parser, enum ptx_type type, struct ptx_variable *variable)
{
    g_autoptr(GArray) bytes = g_array_new(false, false, 1);
    g_autoptr(GArray) relocations = g_array_new(false, false, sizeof(struct ptx_relocation));
    if (parser_accept(parser, "{")) {
        while (!parser_closes(parser, "}")) {
            if (bytes->len)
                parser_expect(parser, ",");
            parse_element(parser, type, bytes, relocations);
        }
    } else {
        parse_element(parser, type, bytes, relocations);
    }
    unsigned size;
    variable->initial = parser_keep(parser, bytes, &size);
    variable->initial_size = size;
    if (!variable->size)
        variable->size = size;
    if (size > variable->size)
        parser_fail(parser, "'%s' has too many initial values", variable->name);
    variable->relocations = parser_keep(parser, relocations, &variable->relocation_count);
    for (unsigned i = 0; i < variable->relocation_count; i++)
        scope_resolve(parser, &variable->relocations[i].target);
}

/* variable: name ("[" count? "]")* ("=" initialiser)? */
static unsigned parse_variable(struct parser *parser, const struct declaration_head *declaration)
{
    unsigned element = ptx_type_size(declaration->type) * declaration->lanes;
    unsigned index = parser->variables->len;
    struct ptx_variable variable = {
        .name = parser_take(parser, TOKEN_WORD),
        .space = declaration->space,
        .align = declaration->align ? declaration->align : element,
        .external = declaration->external,
        .function = parser->function,
    };
    scope_declare(parser, variable.name, (struct ptx_operand){.kind = PTX_VARIABLE, .index = index});
    variable.size = parse_dimensions(parser, element);
    if (parser_accept(parser, "="))
        parse_initialiser(parser, declaration->type, &variable);
    g_array_append_val(parser->variables, variable);
    return index;
}

void parse_variables(struct parser *parser, bool external)
{
    struct declaration_head declaration = parse_declaration(parser, external);
    do
        parse_variable(parser, &declaration);
    while (parser_accept(parser, ","));
    parser_expect(parser, ";");
}

unsigned parse_parameter(struct parser *parser)
{
    if (!parser_at(parser, ".param"))
        parser_fail_expecting(parser, "'.param'");
    struct declaration_head declaration = parse_declaration(parser, false);
    return parse_variable(parser, &declaration);
}
