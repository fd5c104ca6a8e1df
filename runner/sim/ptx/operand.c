#include "sim/ptx/parser.h"

#include <string.h>

static struct ptx_operand parse_number(struct parser *parser)
{
    const char *text = parser_take(parser, TOKEN_NUMBER);
    char marker = text[0] == '0' ? g_ascii_tolower(text[1]) : '\0';
    struct ptx_operand number = {.kind = PTX_INTEGER};
    char *rest = nullptr;
    if (marker == 'f' || marker == 'd') {
        number.kind = marker == 'f' ? PTX_FLOAT : PTX_DOUBLE;
        number.value = (int64_t)g_ascii_strtoull(text + 2, &rest, 16);
    } else if (marker == 'b') {
        number.value = (int64_t)g_ascii_strtoull(text + 2, &rest, 2);
    } else if (marker != 'x' && strpbrk(text, ".eE")) {
        double value = g_ascii_strtod(text, &rest);
        number.kind = PTX_DOUBLE;
        memcpy(&number.value, &value, sizeof value);
    } else {
        number.value = (int64_t)g_ascii_strtoull(text, &rest, 0);
    }
    if (*rest && strcmp(rest, "U") != 0)
        parser_fail(parser, "'%s' is not a number", text);
    return number;
}

static struct ptx_operand parse_signed_number(struct parser *parser)
{
    bool minus = parser_accept(parser, "-");
    struct ptx_operand number = parse_number(parser);
    uint64_t bits = (uint64_t)number.value;
    if (minus && number.kind == PTX_INTEGER)
        bits = -bits;
    else if (minus)
        bits ^= UINT64_C(1) << (number.kind == PTX_FLOAT ? 31 : 63);
    number.value = (int64_t)bits;
    return number;
}

uint64_t ptx_literal_bits(const struct ptx_operand *literal, enum ptx_type type)
{
    union {
        uint64_t bits;
        uint32_t low;
        float single;
        double twice;
    } given = {.bits = (uint64_t)literal->value}, wanted = {};
    double real = literal->kind == PTX_FLOAT    ? given.single
                  : literal->kind == PTX_DOUBLE ? given.twice
                                                : (double)literal->value;
    if (type == PTX_F32 && literal->kind != PTX_FLOAT)
        wanted.single = (float)real;
    else if (type == PTX_F64 && literal->kind != PTX_DOUBLE)
        wanted.twice = real;
    else if (type == PTX_PRED)
        wanted.low = given.bits ? UINT32_MAX : 0;
    else
        wanted.bits = ptx_type_size(type) <= 2 ? (uint16_t)given.bits : given.bits;
    return wanted.bits;
}

uint64_t parse_count(struct parser *parser, uint64_t limit)
{
    struct ptx_operand number = parse_number(parser);
    if (number.kind == PTX_INTEGER && (uint64_t)number.value <= limit)
        return (uint64_t)number.value;
    parser_fail(parser, "expected a whole number up to %" G_GUINT64_FORMAT, limit);
    return 0;
}

/* offset: (("+" | "-") number)* */
int64_t parse_offset(struct parser *parser)
{
    uint64_t sum = 0;
    while (parser_accept(parser, "+") || parser_at(parser, "-"))
        sum += (uint64_t)parse_signed_number(parser).value;
    return (int64_t)sum;
}

/* simple: "_" | "!"? (name | number) offset
 * Any name counts as special until scope_resolve has seen it. */
struct ptx_operand parse_simple_operand(struct parser *parser)
{
    if (parser_accept(parser, "_"))
        return (struct ptx_operand){.kind = PTX_SINK};
    bool negated = parser_accept(parser, "!");
    struct ptx_operand operand = {.kind = PTX_SPECIAL};
    if (parser_at_kind(parser, TOKEN_WORD))
        operand.name = parser_take(parser, TOKEN_WORD);
    else
        operand = parse_signed_number(parser);
    operand.negated = negated;
    operand.value = (int64_t)((uint64_t)operand.value + (uint64_t)parse_offset(parser));
    return operand;
}

static struct ptx_operand *keep_operands(struct parser *parser, GArray *operands, unsigned *count)
{
    struct ptx_operand *kept = parser_keep(parser, operands, count);
    for (unsigned i = 0; i < *count; i++)
        scope_resolve(parser, &kept[i]);
    return kept;
}

static GArray *operands_new()
{
    return g_array_new(false, false, sizeof(struct ptx_operand));
}

static void append_items(struct parser *parser, GArray *items, const char *closer)
{
    for (bool first = true; !parser_closes(parser, closer); first = false) {
        if (!first)
            parser_expect(parser, ",");
        struct ptx_operand item = parse_simple_operand(parser);
        g_array_append_val(items, item);
    }
}

/* A texture's "[name, {x, y}]" becomes one flat list. */
static void append_coordinates(struct parser *parser, GArray *items)
{
    while (parser_accept(parser, ",")) {
        if (parser_accept(parser, "{")) {
            append_items(parser, items, "}");
        } else {
            struct ptx_operand item = parse_simple_operand(parser);
            g_array_append_val(items, item);
        }
    }
}

static struct ptx_operand keep_list(struct parser *parser, GArray *items)
{
    struct ptx_operand list = {.kind = PTX_LIST};
    list.items = keep_operands(parser, items, &list.item_count);
    g_array_unref(items);
    return list;
}

static struct ptx_operand parse_list(struct parser *parser, const char *closer)
{
    GArray *items = operands_new();
    append_items(parser, items, closer);
    return keep_list(parser, items);
}

static struct ptx_operand parse_address(struct parser *parser)
{
    struct ptx_operand address = parse_simple_operand(parser);
    if (parser_at(parser, ",")) {
        GArray *items = g_array_append_val(operands_new(), address);
        append_coordinates(parser, items);
        address = keep_list(parser, items);
    }
    parser_expect(parser, "]");
    address.bracketed = true;
    return address;
}

/* operand: "{" list "}" | "(" list ")" | "[" address "]" | simple ("|" simple)? */
static struct ptx_operand parse_operand(struct parser *parser)
{
    if (parser_accept(parser, "{"))
        return parse_list(parser, "}");
    if (parser_accept(parser, "("))
        return parse_list(parser, ")");
    if (parser_accept(parser, "["))
        return parse_address(parser);
    struct ptx_operand pair[2] = {parse_simple_operand(parser)};
    if (!parser_accept(parser, "|"))
        return pair[0];
    pair[1] = parse_simple_operand(parser);
    return keep_list(parser, g_array_append_vals(operands_new(), pair, 2));
}

void parse_operands(struct parser *parser, struct ptx_instruction *instruction)
{
    g_autoptr(GArray) operands = operands_new();
    while (!parser_closes(parser, ";")) {
        if (operands->len)
            parser_expect(parser, ",");
        struct ptx_operand operand = parse_operand(parser);
        g_array_append_val(operands, operand);
    }
    instruction->operands = keep_operands(parser, operands, &instruction->operand_count);
}
