#include "base/text.h"

#include <string.h>

enum { TAB_STOP = 4 };

static unsigned character_width(gunichar c)
{
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

/* Besides the controls, the marks that reverse the direction of the text after them. */
static bool is_obeyed(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *text_safe(const char *bytes, gssize length)
{
    const char *end = bytes + (length < 0 ? strlen(bytes) : (size_t)length);
    GString *safe = g_string_sized_new(end - bytes);
    unsigned column = 0;
    for (const char *at = bytes; at < end;) {
        gunichar c = g_utf8_get_char_validated(at, end - at);
        bool valid = g_unichar_validate(c);
        const char *next = valid ? g_utf8_next_char(at) : at + 1;
        size_t before = safe->len;
        if (c == '\t')
            g_string_append_printf(safe, "%*s", TAB_STOP - column % TAB_STOP, "");
        else if (c == '\n' || (valid && !is_obeyed(c)))
            g_string_append_len(safe, at, next - at);
        else if (valid && c > 0xff)
            g_string_append_printf(safe, "\\u%04x", c);
        else if (c != '\r' || next == end || *next != '\n')
            g_string_append_printf(safe, "\\x%02x", valid ? c : (guchar)*at);
        column = c == '\n' ? 0 : column + text_width(safe->str + before);
        at = next;
    }
    return g_string_free(safe, false);
}

unsigned text_width(const char *text)
{
    unsigned width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += character_width(g_utf8_get_char(text));
    return width;
}

const char *text_skip(const char *text, unsigned width)
{
    for (unsigned used = 0; *text; text = g_utf8_next_char(text)) {
        used += character_width(g_utf8_get_char(text));
        if (used > width)
            break;
    }
    return text;
}

char *text_fit(const char *text, unsigned width)
{
    if (!*text_skip(text, width))
        return g_strdup(text);
    return width ? g_strdup_printf("%.*s…", (int)(text_skip(text, width - 1) - text), text) : g_strdup("");
}

static void wrap_line(GPtrArray *lines, const char *line, unsigned width)
{
    do {
        const char *end = text_skip(line, MAX(width, 2)), *space = end;
        while (*end && space > line && *space != ' ')
            space--;
        if (space > line)
            end = space;
        g_ptr_array_add(lines, g_strchomp(g_strndup(line, end - line)));
        line = end + strspn(end, " ");
    } while (*line);
}

GStrv text_wrap(const char *text, unsigned width)
{
    GPtrArray *lines = g_ptr_array_new();
    g_auto(GStrv) given = g_strsplit(text, "\n", -1);
    for (char **line = given; *line; line++)
        wrap_line(lines, *line, width);
    g_ptr_array_add(lines, nullptr);
    return (GStrv)g_ptr_array_free(lines, false);
}

char *text_shell_word(const char *text)
{
    bool plain = g_regex_match_simple("\\A[\\w./+\\x80-\\xff-]+\\z", text, G_REGEX_RAW, 0);
    return plain ? g_strdup(text) : g_shell_quote(text);
}
