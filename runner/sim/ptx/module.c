/* The top level of a PTX file, and a module's lifetime. */
#include "sim/ptx/parser.h"

#include <string.h>

enum { STRING_CHUNK_BYTES = 16384 };

static char *parse_string(struct parser *parser)
{
    const char *quoted = parser_take(parser, TOKEN_STRING);
    g_autofree char *escaped = *quoted ? g_strndup(quoted + 1, strlen(quoted) - 2) : g_strdup("");
    return g_strcompress(escaped);
}

/* file: number folder? name ("," anything)? */
void parse_file(struct parser *parser)
{
    const char *number = parser_take(parser, TOKEN_NUMBER);
    g_autofree char *path = parse_string(parser);
    if (parser_at_kind(parser, TOKEN_STRING)) {
        g_autofree char *folder = path;
        g_autofree char *name = parse_string(parser);
        path = g_build_filename(g_path_is_absolute(name) ? "" : folder, name, nullptr);
    }
    if (parser_at(parser, ","))
        parser_skip_line(parser, parser->lexer.token.line);
    g_hash_table_insert(parser->files, (char *)number, (char *)g_intern_string(path));
}

static void parse_alias(struct parser *parser)
{
    const char *alias = parser_take(parser, TOKEN_WORD);
    parser_expect(parser, ",");
    const struct ptx_operand *meaning = scope_find_here(parser, parser_take(parser, TOKEN_WORD));
    if (meaning)
        scope_declare(parser, alias, *meaning);
    parser_expect(parser, ";");
}

static void parse_definition(struct parser *parser)
{
    bool external = parser_accept(parser, ".extern");
    if (parser_at(parser, ".visible") || parser_at(parser, ".weak") || parser_at(parser, ".common"))
        lexer_advance(&parser->lexer);
    if (parser_accept(parser, ".entry"))
        parse_function(parser, true);
    else if (parser_accept(parser, ".func"))
        parse_function(parser, false);
    else if (parser_at_space(parser))
        parse_variables(parser, external);
    else
        parser_fail_expecting(parser, "a function or a variable");
}

static void parse_top_level(struct parser *parser)
{
    if (parser_at(parser, ".version") || parser_at(parser, ".target") || parser_at(parser, ".address_size") ||
        parser_at(parser, ".pragma") || parser_at(parser, ".loc"))
        parser_skip_line(parser, parser->lexer.token.line);
    else if (parser_accept(parser, ".file"))
        parse_file(parser);
    else if (parser_accept(parser, ".section"))
        parser_skip_past(parser, "}");
    else if (parser_accept(parser, ".alias"))
        parse_alias(parser);
    else
        parse_definition(parser);
}

/* A .file may follow the .loc that uses it. */
static void name_files(struct parser *parser, struct ptx_module *module)
{
    for (unsigned f = 0; f < module->function_count; f++)
        for (unsigned i = 0; i < module->functions[f].instruction_count; i++) {
            struct place *place = &module->functions[f].instructions[i].place;
            place->file = g_hash_table_lookup(parser->files, place->file);
        }
}

static void check_relocations(struct parser *parser, const struct ptx_module *module)
{
    for (unsigned v = 0; v < module->variable_count; v++)
        for (unsigned i = 0; i < module->variables[v].relocation_count; i++) {
            const struct ptx_operand *target = &module->variables[v].relocations[i].target;
            if (target->kind != PTX_VARIABLE && target->kind != PTX_FUNCTION)
                parser_fail(parser, "'%s' has no address", target->name);
        }
}

static void parse_module(struct parser *parser, struct ptx_module *module)
{
    scope_enter(parser);
    while (!parser_at_kind(parser, TOKEN_END))
        parse_top_level(parser);
    scope_leave(parser);
    module->variables = parser_keep(parser, parser->variables, &module->variable_count);
    module->functions = parser_keep(parser, parser->functions, &module->function_count);
    name_files(parser, module);
    check_relocations(parser, module);
}

struct ptx_module *ptx_parse(const char *text, size_t length, GError **error)
{
    struct ptx_module *module = g_new0(struct ptx_module, 1);
    module->storage = g_new(struct ptx_storage, 1);
    module->storage->strings = g_string_chunk_new(STRING_CHUNK_BYTES);
    module->storage->blocks = g_ptr_array_new_with_free_func(g_free);

    struct parser parser = {
        .storage = module->storage,
        .scratch = g_string_new(nullptr),
        .variables = g_array_new(false, false, sizeof(struct ptx_variable)),
        .functions = g_array_new(false, true, sizeof(struct ptx_function)),
        .files = g_hash_table_new(nullptr, nullptr),
        .scopes = g_array_new(false, false, sizeof(struct scope)),
        .pending = g_array_new(false, false, sizeof(struct ptx_operand *)),
        .function = -1,
        .registers = g_array_new(false, false, sizeof(enum ptx_type)),
        .instructions = g_array_new(false, false, sizeof(struct ptx_instruction)),
    };
    lexer_start(&parser.lexer, text, length);
    parse_module(&parser, module);

    GArray *arrays[] = {parser.variables, parser.functions, parser.scopes,
                        parser.pending,   parser.registers, parser.instructions};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_hash_table_unref(parser.files);
    g_string_free(parser.scratch, true);
    if (!parser.error)
        return module;
    g_propagate_error(error, parser.error);
    ptx_module_free(module);
    return nullptr;
}

void ptx_module_free(struct ptx_module *module)
{
    if (!module)
        return;
    g_string_chunk_free(module->storage->strings);
    g_ptr_array_unref(module->storage->blocks);
    g_free(module->storage);
    g_free(module);
}
