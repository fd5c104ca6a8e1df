/* Functions: their headings, and the statements of their bodies. */
#include "sim/ptx/parser.h"

#include <string.h>

static void read_suffixes(struct parser *parser, struct ptx_instruction *instruction)
{
    size_t length = strcspn(instruction->name, ".");
    instruction->opcode = parser_keep_text(parser, instruction->name, length);
    size_t types = 0;
    for (const char *at = instruction->name + length; *at; at += length) {
        length = strcspn(++at, ".");
        enum ptx_type type = ptx_type_named(at, length);
        if (type != PTX_NO_TYPE && types < G_N_ELEMENTS(instruction->types))
            instruction->types[types++] = type;
        else if (instruction->space == PTX_GENERIC)
            instruction->space = ptx_space_named(at, strcspn(at, ".:"));
    }
}

static void parse_instruction(struct parser *parser, const char *name, const struct ptx_operand *guard)
{
    struct ptx_instruction instruction = {.name = name, .guarded = guard != nullptr, .place = parser->place};
    if (guard)
        instruction.guard = *guard;
    read_suffixes(parser, &instruction);
    parse_operands(parser, &instruction);
    g_array_append_val(parser->instructions, instruction);
}

static void parse_guarded_instruction(struct parser *parser)
{
    struct ptx_operand guard = parse_simple_operand(parser);
    if (!guard.name || !scope_resolve_now(parser, &guard) || guard.kind != PTX_REGISTER)
        parser_fail(parser, "a guard must be a declared register");
    parse_instruction(parser, parser_take(parser, TOKEN_WORD), &guard);
}

static void parse_label(struct parser *parser, const char *name)
{
    struct ptx_operand meaning = {.kind = PTX_LABEL, .index = parser->instructions->len};
    if (parser_accept(parser, ".callprototype") || parser_accept(parser, ".calltargets") ||
        parser_accept(parser, ".branchtargets")) {
        meaning = (struct ptx_operand){.kind = PTX_SINK};
        parser_skip_past(parser, ";");
    }
    if (scope_find_here(parser, name))
        parser_fail(parser, "the label '%s' is declared twice", name);
    scope_declare(parser, name, meaning);
}

/* location: file line column ("," anything)? */
static void parse_location(struct parser *parser)
{
    struct place place = {.file = parser_take(parser, TOKEN_NUMBER)};
    place.line = (unsigned)parse_count(parser, UINT_MAX);
    place.column = (unsigned)parse_count(parser, UINT_MAX);
    if (parser_at(parser, ","))
        parser_skip_line(parser, parser->lexer.token.line);
    if (place.line)
        parser->place = place;
}

static void parse_block(struct parser *parser);

static void parse_statement(struct parser *parser)
{
    if (parser_at_kind(parser, TOKEN_WORD)) {
        const char *name = parser_take(parser, TOKEN_WORD);
        if (parser_accept(parser, ":"))
            parse_label(parser, name);
        else
            parse_instruction(parser, name, nullptr);
    } else if (parser_accept(parser, ".loc")) {
        parse_location(parser);
    } else if (parser_accept(parser, "@")) {
        parse_guarded_instruction(parser);
    } else if (parser_accept(parser, "{")) {
        parse_block(parser);
    } else if (parser_accept(parser, ".reg")) {
        parse_registers(parser);
    } else if (parser_at_space(parser)) {
        parse_variables(parser, false);
    } else if (parser_accept(parser, ".file")) {
        parse_file(parser);
    } else if (parser_accept(parser, ".pragma")) {
        parser_skip_past(parser, ";");
    } else if (!parser_accept(parser, ";")) {
        parser_fail_expecting(parser, "an instruction");
    }
}

static void parse_block(struct parser *parser)
{
    scope_enter(parser);
    while (!parser_closes(parser, "}"))
        parse_statement(parser);
    scope_leave(parser);
}

static void parse_parameters(struct parser *parser, struct ptx_function *function)
{
    g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(unsigned));
    while (!parser_closes(parser, ")")) {
        if (parameters->len)
            parser_expect(parser, ",");
        unsigned index = parse_parameter(parser);
        g_array_append_val(parameters, index);
    }
    function->parameters = parser_keep(parser, parameters, &function->parameter_count);
}

/* tuning: (directive (count),*)*   Of these only the bounds on a block's size matter. */
static void parse_tuning(struct parser *parser, struct ptx_function *function)
{
    while (parser_at_kind(parser, TOKEN_DIRECTIVE)) {
        bool bounds_block = parser_at(parser, ".maxntid") || parser_at(parser, ".reqntid");
        uint64_t product = 1;
        lexer_advance(&parser->lexer);
        while (parser_at_kind(parser, TOKEN_NUMBER)) {
            product *= parse_count(parser, UINT_MAX);
            product = MIN(product, UINT_MAX);
            parser_accept(parser, ",");
        }
        if (bounds_block)
            function->max_threads = (unsigned)product;
    }
}

static unsigned function_entry(struct parser *parser, const char *name)
{
    const struct ptx_operand *known = scope_find_here(parser, name);
    if (known && known->kind == PTX_FUNCTION)
        return known->index;
    unsigned index = parser->functions->len;
    g_array_set_size(parser->functions, index + 1);
    scope_declare(parser, name, (struct ptx_operand){.kind = PTX_FUNCTION, .index = index});
    return index;
}

/* The result stands before the function's name, and is declared in the scope that follows it. */
static const char *name_ahead(struct parser *parser)
{
    struct lexer start = parser->lexer;
    if (parser_accept(parser, "("))
        parser_skip_past(parser, ")");
    const char *name = parser_take(parser, TOKEN_WORD);
    if (!parser->error)
        parser->lexer = start;
    return name;
}

/* function: ("(" parameter ")")? name ("(" (parameter),* ")")? tuning (";" | block) */
void parse_function(struct parser *parser, bool kernel)
{
    struct ptx_function function = {.name = name_ahead(parser), .kernel = kernel, .result = -1};
    parser->function = (int)function_entry(parser, function.name);
    scope_enter(parser);
    if (parser_accept(parser, "(")) {
        function.result = (int)parse_parameter(parser);
        parser_expect(parser, ")");
    }
    parser_take(parser, TOKEN_WORD);
    if (parser_accept(parser, "("))
        parse_parameters(parser, &function);
    parse_tuning(parser, &function);
    function.defined = !parser_accept(parser, ";");
    if (function.defined) {
        parser_expect(parser, "{");
        parse_block(parser);
        function.registers = parser_keep(parser, parser->registers, &function.register_count);
        function.instructions = parser_keep(parser, parser->instructions, &function.instruction_count);
    }
    scope_leave(parser);

    struct ptx_function *entry = &g_array_index(parser->functions, struct ptx_function, parser->function);
    if (!entry->defined)
        *entry = function;
    else if (function.defined)
        parser_fail(parser, "'%s' is defined twice", function.name);
    parser->function = -1;
    parser->place = (struct place){};
}
