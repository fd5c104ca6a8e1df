#include "sim/ops/format.h"

#include "sim/ops/lane.h"

#include <stdlib.h>
#include <string.h>

/* A card takes 32 arguments. The other limits keep one call's text small. */
enum { MOST_ARGUMENTS = 32, LONGEST_STRING = 1 << 20, WIDEST_FIELD = 1 << 16 };

struct printer {
    GString *text;
    format_reader *read;
    void *context;
    uint64_t arguments, offset;
    int used;
    bool failed;
};

/* Each argument is aligned to its size. */
static uint64_t next_argument(struct printer *printer, unsigned size)
{
    uint64_t bits = 0;
    printer->offset = (printer->offset + size - 1) / size * size;
    printer->failed = printer->failed ||
                      !printer->read(printer->context, printer->arguments + printer->offset, &bits, size);
    printer->offset += size;
    printer->used++;
    return bits;
}

static char *read_string(struct printer *printer, uint64_t address, size_t limit)
{
    GString *string = g_string_new(nullptr);
    while (!printer->failed && string->len < limit) {
        char byte = 0;
        printer->failed = !printer->read(printer->context, address + string->len, &byte, 1);
        if (printer->failed || !byte)
            break;
        g_string_append_c(string, byte);
    }
    return g_string_free(string, false);
}

static bool skip(const char **at, char wanted)
{
    bool found = **at == wanted;
    *at += found;
    return found;
}

static int read_digits(const char **at)
{
    long number = g_ascii_isdigit(**at) ? strtol(*at, (char **)at, 10) : 0;
    return (int)MIN(number, WIDEST_FIELD);
}

struct format_field {
    const char *flags, *size;
    int flag_count, width, precision;
    char type;
};

/* A card knows less than C does: it prints %zu, %hhd and %.*f as they stand. */
static struct format_field read_field(struct printer *printer, const char **at)
{
    struct format_field field = {.flags = *at, .flag_count = (int)strspn(*at, "#0- +"), .precision = -1};
    *at += field.flag_count;
    int width = skip(at, '*') ? (int32_t)next_argument(printer, 4) : read_digits(at);
    field.width = CLAMP(width, -WIDEST_FIELD, WIDEST_FIELD);
    if (skip(at, '.'))
        field.precision = read_digits(at);
    field.size = skip(at, 'h') ? "h" : skip(at, 'l') ? "l" : "";
    if (field.size[0] == 'l')
        skip(at, 'l');
    field.type = **at;
    *at += field.type != '\0';
    return field;
}

/* The C library does the formatting, as it does for a card. */
static void print_as(struct printer *printer, const struct format_field *field, const char *size, ...)
{
    g_autoptr(GString) format = g_string_new(nullptr);
    g_string_printf(format, "%%%.*s%.0d", field->flag_count, field->flags, field->width);
    if (field->precision >= 0)
        g_string_append_printf(format, ".%d", field->precision);
    g_string_append_printf(format, "%s%c", size, field->type);
    va_list value;
    va_start(value, size);
    if (!printer->failed)
        g_string_append_vprintf(printer->text, format->str, value);
    va_end(value);
}

static void print_field(struct printer *printer, const struct format_field *field)
{
    if (field->type == 's') {
        uint64_t address = next_argument(printer, 8);
        size_t limit = field->precision < 0 ? LONGEST_STRING : (size_t)field->precision;
        g_autofree char *string = address ? read_string(printer, address, limit) : g_strdup("(null)");
        print_as(printer, field, "", string);
    } else if (strchr("fFeEgGaA", field->type)) {
        print_as(printer, field, "", bits_double(next_argument(printer, 8)));
    } else if (field->type == 'p') {
        print_as(printer, field, "", GSIZE_TO_POINTER(next_argument(printer, 8)));
    } else if (field->type == 'c') {
        print_as(printer, field, "", (int)next_argument(printer, 4));
    } else if (field->size[0] == 'l') {
        print_as(printer, field, "ll", (long long)next_argument(printer, 8));
    } else {
        print_as(printer, field, field->size, (int)next_argument(printer, 4));
    }
}

int format_device_text(GString *text, uint64_t format, uint64_t arguments, format_reader *read, void *context)
{
    if (!format)
        return -1;
    struct printer printer = {.text = text, .read = read, .context = context, .arguments = arguments};
    g_autofree char *pattern = read_string(&printer, format, LONGEST_STRING);
    for (const char *at = pattern; *at && !printer.failed;) {
        const char *start = at++;
        if (*start != '%' || printer.used >= MOST_ARGUMENTS) {
            g_string_append_c(text, *start);
            continue;
        }
        struct format_field field = read_field(&printer, &at);
        if (field.type == '%')
            g_string_append_c(text, '%');
        else if (field.type && strchr("cdiouxXpsfFeEgGaA", field.type))
            print_field(&printer, &field);
        else
            g_string_append_len(text, start, at - start);
    }
    return printer.used;
}
