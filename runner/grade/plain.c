#include "grade/plain.h"

#include "base/text.h"

enum { LONGEST_FILE_NAME = 200, CHECKSUM_DIGITS = 16 };

char *plain_line(const char *bytes)
{
    g_autofree char *safe = text_safe(bytes, -1);
    g_autoptr(GString) line = g_string_new(safe);
    g_string_replace(line, "\n", "\\n", 0);
    return g_utf8_normalize(line->str, -1, G_NORMALIZE_NFC);
}

char *plain_utf8(const char *bytes, const char *older)
{
    char *converted = g_utf8_validate(bytes, -1, nullptr)
                          ? nullptr
                          : g_convert(bytes, -1, "UTF-8", older, nullptr, nullptr, nullptr);
    return converted ? converted : g_utf8_make_valid(bytes, -1);
}

char *plain_file_name(const char *line)
{
    GString *name = g_string_new(line[0] == '.' ? "%2E" : "");
    g_string_append_uri_escaped(name, line + (line[0] == '.'), " @+,'", TRUE);
    if (name->len > LONGEST_FILE_NAME) {
        g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, -1);
        g_string_truncate(name, (size_t)(g_utf8_prev_char(name->str + LONGEST_FILE_NAME) - name->str));
        g_string_append_len(name, checksum, CHECKSUM_DIGITS);
    }
    return g_string_free(name, FALSE);
}

static void add_cell(GString *table, const char *text)
{
    g_autofree char *line = plain_line(text);
    g_autoptr(GString) cell = g_string_new(line);
    if (strspn(line + strspn(line, " "), "=+-@"))
        g_string_prepend_c(cell, '\'');
    bool quoted = strpbrk(line, ",;\"");
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(table, quoted ? "\"%s\"" : "%s", cell->str);
}

void plain_row(GString *table, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_cell(table, cells[i] ? cells[i] : "");
        g_string_append_c(table, i + 1 < count ? ',' : '\n');
    }
}
