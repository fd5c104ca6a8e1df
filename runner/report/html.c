#include "report/html.h"

#include "base/text.h"

/* Pages are self-contained, so the style sheet is compiled in. */
static const unsigned char style[] = {
#embed "page.css" suffix(, 0)
};

GString *html_begin(const char *title)
{
    GString *page = g_string_new(nullptr);
    html_add(page,
             "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
             "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
             "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
             "'unsafe-inline'\">\n<title>%s</title>\n",
             title);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n", style);
    return page;
}

void html_add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

void html_add_prose(GString *page, const char *text)
{
    g_autofree char *safe = text_safe(text, -1);
    g_auto(GStrv) runs = g_strsplit(safe, "`", -1);
    for (unsigned i = 0; runs[i]; i++)
        html_add(page, i % 2 == 0 ? "%s" : runs[i + 1] ? "<code>%s</code>" : "`%s", runs[i]);
}

char *html_end(GString *page)
{
    g_autofree char *text = g_string_free(g_string_append(page, "</body>\n</html>\n"), false);
    return g_utf8_make_valid(text, -1);
}
