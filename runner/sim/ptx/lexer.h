/* lexer.h: PTX text as tokens, one at a time. Tokens point into the text. */
#pragma once

#include <stddef.h>

enum token_kind {
    TOKEN_END,       /* of the text, or at a NUL */
    TOKEN_WORD,      /* a name or an opcode, with any dotted suffixes */
    TOKEN_DIRECTIVE, /* a dot and one name */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_SIGN,   /* any other single byte */
};

struct token {
    enum token_kind kind;
    const char *text;
    size_t length;
    unsigned line;
};

struct lexer {
    struct token token;
    const char *at, *end;
    unsigned line;
};

void lexer_start(struct lexer *lexer, const char *text, size_t length);
void lexer_advance(struct lexer *lexer);
