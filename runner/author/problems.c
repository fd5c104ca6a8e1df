#include "author/problems.h"

struct problems problems_new()
{
    return (struct problems){.lines = g_ptr_array_new_with_free_func(g_free),
                             .seen = g_hash_table_new(g_str_hash, g_str_equal)};
}

void problems_clear(struct problems *problems)
{
    g_ptr_array_unref(problems->lines);
    g_hash_table_unref(problems->seen);
}

void problems_add(struct problems *problems, const char *topic, const char *format, ...)
{
    if (!g_hash_table_add(problems->seen, (char *)topic))
        return;
    g_autoptr(GString) line = g_string_new(nullptr);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    if (problems->context)
        g_string_append_printf(line, " (%s)", problems->context);
    g_ptr_array_add(problems->lines, g_utf8_make_valid(line->str, -1));
    problems->status = MAX(problems->status, STATUS_FAILS);
}
