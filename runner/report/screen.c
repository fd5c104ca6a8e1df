#include "report/screen.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, FEWEST_COLUMNS = 40, MOST_COLUMNS = 200, DIVIDER_WIDTH = 3 };

static const char *const style_codes[] = {
    [STYLE_STRONG] = "1",     [STYLE_FAINT] = "2",   [STYLE_GOOD] = "1;32",       [STYLE_BAD] = "1;31",
    [STYLE_WARNING] = "1;33", [STYLE_ACCENT] = "36", [STYLE_WRONG_CELL] = "7;31", [STYLE_NOTE] = "1;36",
};

static bool is_set(const char *variable)
{
    const char *value = g_getenv(variable);
    return value && *value;
}

struct screen screen_of_stdout()
{
    struct winsize size = {};
    bool terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
    long columns = size.ws_col         ? size.ws_col
                   : is_set("COLUMNS") ? strtol(g_getenv("COLUMNS"), nullptr, 10)
                                       : 0;
    bool able = terminal && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    bool forced = is_set("CLICOLOR_FORCE") && !g_str_equal(g_getenv("CLICOLOR_FORCE"), "0");
    return (struct screen){
        .columns = columns > 0 ? (unsigned)CLAMP(columns, FEWEST_COLUMNS, MOST_COLUMNS) : USUAL_COLUMNS,
        .colour = (able || forced) && !is_set("NO_COLOR"),
    };
}

unsigned rows_of_stdout()
{
    struct winsize size = {};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return size.ws_row;
}

struct canvas canvas_new(struct screen screen)
{
    return (struct canvas){screen, g_string_new(nullptr), nullptr};
}

char *canvas_finish(struct canvas *canvas)
{
    g_clear_pointer(&canvas->sections, g_array_unref);
    return g_string_free(g_steal_pointer(&canvas->text), false);
}

void canvas_print(struct canvas *canvas)
{
    g_autofree char *text = canvas_finish(canvas);
    fputs(text, stdout);
    fflush(stdout);
}

static void add_safe(struct canvas *canvas, enum style style, const char *safe)
{
    if (canvas->screen.colour && style != STYLE_PLAIN && *safe)
        g_string_append_printf(canvas->text, "\033[%sm%s\033[0m", style_codes[style], safe);
    else
        g_string_append(canvas->text, safe);
}

G_GNUC_PRINTF(1, 0) static char *format_safe(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return text_safe(text, -1);
}

void canvas_add(struct canvas *canvas, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *safe = format_safe(format, arguments);
    va_end(arguments);
    add_safe(canvas, style, safe);
}

void canvas_wrap(struct canvas *canvas, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *safe = format_safe(format, arguments);
    va_end(arguments);
    unsigned indent = canvas_column(canvas);
    if (canvas_room(canvas) < MIN(text_width(safe), canvas->screen.columns / 3)) {
        canvas_end_line(canvas);
        indent = 4;
    }
    g_auto(GStrv) lines = text_wrap(safe, canvas->screen.columns - indent);
    for (char **line = lines; *line; line++) {
        canvas_pad(canvas, indent);
        add_safe(canvas, style, *line);
        canvas_end_line(canvas);
    }
    if (!*lines)
        canvas_end_line(canvas);
}

void canvas_fit(struct canvas *canvas, enum style style, const char *text)
{
    g_autofree char *safe = text_safe(text, -1);
    g_autofree char *fitted = text_fit(safe, canvas_room(canvas));
    add_safe(canvas, style, fitted);
}

void canvas_end_line(struct canvas *canvas)
{
    GString *text = canvas->text;
    while (text->len && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
}

void canvas_gap(struct canvas *canvas)
{
    const GString *text = canvas->text;
    if (text->len && (text->len < 2 || !g_str_equal(text->str + text->len - 2, "\n\n")))
        canvas_end_line(canvas);
}

/* Users' text is safe by now, so each escape is one of our own styles. */
unsigned canvas_column(const struct canvas *canvas)
{
    const char *line = memrchr(canvas->text->str, '\n', canvas->text->len);
    unsigned column = 0;
    for (const char *at = line ? line + 1 : canvas->text->str; *at;) {
        size_t length = strcspn(at, "\033");
        g_autofree char *run = g_strndup(at, length);
        column += text_width(run);
        at = at[length] ? strchr(at + length, 'm') + 1 : at + length;
    }
    return column;
}

unsigned canvas_room(const struct canvas *canvas)
{
    unsigned column = canvas_column(canvas);
    return canvas->screen.columns - MIN(column, canvas->screen.columns);
}

void canvas_pad(struct canvas *canvas, unsigned column)
{
    for (unsigned at = canvas_column(canvas); at < column; at++)
        g_string_append_c(canvas->text, ' ');
}

void canvas_repeat(struct canvas *canvas, enum style style, const char *piece, unsigned count)
{
    g_autoptr(GString) run = g_string_new(nullptr);
    while (count--)
        g_string_append(run, piece);
    add_safe(canvas, style, run->str);
}

void canvas_rule(struct canvas *canvas, const char *title)
{
    if (title) {
        canvas_add(canvas, STYLE_FAINT, "── ");
        canvas_fit(canvas, STYLE_PLAIN, title);
        canvas_repeat(canvas, STYLE_PLAIN, " ", canvas_room(canvas) > 0);
    }
    canvas_repeat(canvas, STYLE_FAINT, "─", canvas_room(canvas));
    canvas_end_line(canvas);
}

unsigned canvas_part_width(const struct canvas *canvas, unsigned count)
{
    return (canvas->screen.columns - (count - 1) * DIVIDER_WIDTH) / count;
}

void canvas_split(const struct canvas *canvas, struct canvas *parts, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        parts[i] = canvas_new((struct screen){canvas_part_width(canvas, count), canvas->screen.colour});
}

void canvas_join(struct canvas *canvas, struct canvas *parts, unsigned count)
{
    const char *rest[MOST_PARTS] = {parts[0].text->str, count > 1 ? parts[1].text->str : ""};
    do {
        for (unsigned i = 0; i < MIN(count, MOST_PARTS); i++) {
            if (i > 0) {
                canvas_pad(canvas, parts[0].screen.columns + 1);
                add_safe(canvas, STYLE_FAINT, "│");
                g_string_append_c(canvas->text, ' ');
            }
            size_t length = strcspn(rest[i], "\n");
            g_string_append_len(canvas->text, rest[i], (gssize)length);
            rest[i] += length + (rest[i][length] == '\n');
        }
        canvas_end_line(canvas);
    } while (*rest[0] || *rest[1]);
    for (unsigned i = 0; i < count; i++)
        g_string_free(parts[i].text, true);
}
