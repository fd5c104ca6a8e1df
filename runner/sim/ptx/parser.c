#include "sim/ptx/parser.h"

#include "base/error.h"

#include <string.h>

enum { QUOTED_BYTES = 40 };

void parser_fail(struct parser *parser, const char *format, ...)
{
    struct lexer *lexer = &parser->lexer;
    if (!parser->error) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *reason = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        if (parser->place.line)
            fail(&parser->error, STATUS_CANNOT, "cannot read the PTX of source line %u: %s",
                 parser->place.line, reason);
        else
            fail(&parser->error, STATUS_CANNOT, "cannot read line %u of the PTX: %s", lexer->token.line,
                 reason);
    }
    lexer->at = lexer->end;
    lexer_advance(lexer);
}

void parser_fail_expecting(struct parser *parser, const char *wanted)
{
    const struct token *token = &parser->lexer.token;
    g_autofree char *found = g_utf8_make_valid(token->text, (gssize)MIN(token->length, QUOTED_BYTES));
    parser_fail(parser, "expected %s before '%s'", wanted, token->length ? found : "the end");
}

bool parser_at(const struct parser *parser, const char *text)
{
    const struct token *token = &parser->lexer.token;
    return token->length && *token->text == *text && token->length == strlen(text) &&
           memcmp(token->text, text, token->length) == 0;
}

bool parser_at_kind(const struct parser *parser, enum token_kind kind)
{
    return parser->lexer.token.kind == kind;
}

bool parser_accept(struct parser *parser, const char *text)
{
    if (!parser_at(parser, text))
        return false;
    lexer_advance(&parser->lexer);
    return true;
}

void parser_expect(struct parser *parser, const char *text)
{
    if (parser_accept(parser, text))
        return;
    g_autofree char *quoted = g_strdup_printf("'%s'", text);
    parser_fail_expecting(parser, quoted);
}

bool parser_closes(struct parser *parser, const char *closer)
{
    if (!parser_at(parser, closer) && !parser_at_kind(parser, TOKEN_END))
        return false;
    parser_expect(parser, closer);
    return true;
}

void parser_skip_past(struct parser *parser, const char *closer)
{
    while (!parser_closes(parser, closer))
        lexer_advance(&parser->lexer);
}

void parser_skip_line(struct parser *parser, unsigned line)
{
    while (!parser_at_kind(parser, TOKEN_END) && parser->lexer.token.line == line)
        lexer_advance(&parser->lexer);
}

const char *parser_keep_text(struct parser *parser, const char *text, size_t length)
{
    g_string_append_len(g_string_truncate(parser->scratch, 0), text, (gssize)length);
    return g_string_chunk_insert_const(parser->storage->strings, parser->scratch->str);
}

const char *parser_take(struct parser *parser, enum token_kind kind)
{
    if (!parser_at_kind(parser, kind))
        parser_fail_expecting(parser, kind == TOKEN_NUMBER ? "a number" : "a name");
    const char *text = parser_keep_text(parser, parser->lexer.token.text, parser->lexer.token.length);
    lexer_advance(&parser->lexer);
    return text;
}

void *parser_keep(struct parser *parser, GArray *array, unsigned *count)
{
    *count = array->len;
    void *block = g_array_steal(array, nullptr);
    g_ptr_array_add(parser->storage->blocks, block);
    return block;
}
