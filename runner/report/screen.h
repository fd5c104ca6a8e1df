/* screen.h: styled text for a terminal or a pipe. Meaning never rests on the style alone. */
#pragma once

#include <glib.h>

struct screen {
    unsigned columns;
    bool colour;
};

/* Its width, or $COLUMNS, or 80. Colour on a terminal or with $CLICOLOR_FORCE, and never with $NO_COLOR. */
struct screen screen_of_stdout();
unsigned rows_of_stdout(); /* 0 when it is no terminal */

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_NOTE,
    STYLE_ACCENT,
    STYLE_WRONG_CELL,
};

/* Lines of text being written. Whatever is added passes through text_safe. */
struct canvas {
    struct screen screen;
    GString *text;
    GArray *sections; /* see shorten.h; may be null */
};

struct canvas canvas_new(struct screen screen);
char *canvas_finish(struct canvas *canvas); /* gives up its text */
void canvas_print(struct canvas *canvas);   /* writes it to standard output, and frees it */

void canvas_add(struct canvas *canvas, enum style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds to the current line, wraps back to the column where it began, and ends the line. */
void canvas_wrap(struct canvas *canvas, enum style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds what fits on the current line. */
void canvas_fit(struct canvas *canvas, enum style style, const char *text);
void canvas_repeat(struct canvas *canvas, enum style style, const char *piece, unsigned count);

void canvas_end_line(struct canvas *canvas);
void canvas_gap(struct canvas *canvas); /* one empty line, unless there is one */
unsigned canvas_column(const struct canvas *canvas);
unsigned canvas_room(const struct canvas *canvas);       /* the columns left on the current line */
void canvas_pad(struct canvas *canvas, unsigned column); /* with spaces, up to this column */

/* "── TITLE ─────" across the screen; the title may be null. */
void canvas_rule(struct canvas *canvas, const char *title);

/* Makes `count` canvases that fit side by side; canvas_join adds them, a line at least, and frees them. */
enum { MOST_PARTS = 2 };
unsigned canvas_part_width(const struct canvas *canvas, unsigned count);
void canvas_split(const struct canvas *canvas, struct canvas *parts, unsigned count);
void canvas_join(struct canvas *canvas, struct canvas *parts, unsigned count);
