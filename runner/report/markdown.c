#include "report/markdown.h"

#include "base/text.h"

#include <string.h>

enum { WIDEST_PROSE = 88 };

/* Code keeps its backquotes where there is no colour to mark it. `*in_code` lasts from line to line. */
static void add_spans(struct canvas *canvas, const char *line, bool *in_code)
{
    for (;; line++) {
        int length = (int)strcspn(line, "`");
        canvas_add(canvas, *in_code ? STYLE_ACCENT : STYLE_PLAIN, "%.*s", length, line);
        line += length;
        if (!*line)
            return;
        canvas_add(canvas, STYLE_PLAIN, "%s", canvas->screen.colour ? "" : "`");
        *in_code = !*in_code;
    }
}

/* The length of a list item's mark with its spaces, or 0. */
static size_t bullet_length(const char *line)
{
    size_t indent = strspn(line, " "), number = strspn(line + indent, "0123456789");
    const char *mark = line + indent + number;
    return *mark && strchr(number ? ".)" : "-*+", *mark) && mark[1] == ' ' ? indent + number + 2 : 0;
}

static void flush_paragraph(struct canvas *canvas, GString *paragraph)
{
    size_t hang = bullet_length(paragraph->str);
    unsigned width = MIN(canvas->screen.columns, WIDEST_PROSE);
    g_auto(GStrv) lines = text_wrap(paragraph->str + hang, width - MIN(hang, width / 2));
    bool in_code = false;
    canvas_add(canvas, STYLE_PLAIN, "%.*s", (int)hang, paragraph->str);
    for (char **line = lines; *line; line++) {
        canvas_pad(canvas, hang);
        add_spans(canvas, *line, &in_code);
        canvas_end_line(canvas);
    }
    g_string_truncate(paragraph, 0);
}

void markdown_add(struct canvas *canvas, const char *markdown)
{
    g_autofree char *safe = text_safe(markdown, -1);
    g_auto(GStrv) lines = g_strsplit(safe, "\n", -1);
    g_autoptr(GString) paragraph = g_string_new(nullptr);
    bool fenced = false;
    for (char **line = lines; *line; line++) {
        const char *start = *line + strspn(*line, " ");
        bool fence = g_str_has_prefix(start, "```");
        bool verbatim = fenced || *start == '|' || (start - *line >= 4 && !paragraph->len);
        bool heading = g_str_has_prefix(start, "##");
        if (fence || verbatim || heading || !*start || bullet_length(*line))
            flush_paragraph(canvas, paragraph);
        if (fence)
            fenced = !fenced;
        else if (!*start)
            canvas_gap(canvas);
        else if (verbatim)
            canvas_add(canvas, STYLE_ACCENT, "%s%s\n", fenced ? "    " : "", *line);
        else if (heading)
            canvas_wrap(canvas, STYLE_STRONG, "%s", start + strspn(start, "# "));
        else
            g_string_append_printf(paragraph, "%s%s", paragraph->len ? " " : "",
                                   paragraph->len ? start : *line);
    }
    flush_paragraph(canvas, paragraph);
}
