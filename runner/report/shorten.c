#include "report/shorten.h"

#include "base/text.h"

#include <string.h>

enum { FEWEST_ROWS_CUT = 8 }; /* less of a section than this tells nothing */

struct section {
    size_t start; /* in the canvas's text */
    unsigned rank;
};

struct ranked_line {
    const char *text;
    unsigned rank;
    bool after_gap, kept;
};

void canvas_rank(struct canvas *canvas, unsigned rank)
{
    if (!canvas->sections)
        canvas->sections = g_array_new(false, false, sizeof(struct section));
    g_array_append_vals(canvas->sections, &(struct section){canvas->text->len, rank}, 1);
}

/* An empty line belongs to the row below it. */
static GArray *rows_of(const struct canvas *canvas, char **lines)
{
    GArray *rows = g_array_new(false, false, sizeof(struct ranked_line));
    const struct section *sections = (struct section *)(void *)canvas->sections->data;
    unsigned next = 0, rank = RANK_ALWAYS;
    size_t offset = 0;
    for (char **line = lines; *line; offset += strlen(*line++) + 1) {
        while (next < canvas->sections->len && sections[next].start <= offset)
            rank = sections[next++].rank;
        if (**line)
            g_array_append_vals(rows, &(struct ranked_line){*line, rank, line > lines && !*line[-1], false},
                                1);
    }
    return rows;
}

static unsigned height_of(const GArray *rows, unsigned rank)
{
    unsigned height = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        const struct ranked_line *row = &g_array_index(rows, struct ranked_line, i);
        height += row->rank == rank ? 1 + row->after_gap : 0;
    }
    return height;
}

/* Keeps the rows of one rank from the top, for as long as there is room. */
static void keep(GArray *rows, unsigned rank, int room)
{
    for (unsigned i = 0; i < rows->len; i++) {
        struct ranked_line *row = &g_array_index(rows, struct ranked_line, i);
        if (row->rank == rank)
            row->kept = (room -= 1 + row->after_gap) >= 0 || rank == RANK_ALWAYS;
    }
}

static void choose_rows(GArray *rows, int room)
{
    for (unsigned rank = RANK_ALWAYS; rank <= RANK_LAST; rank++) {
        int height = (int)height_of(rows, rank);
        if (height <= room || rank <= RANK_FIRST || room >= FEWEST_ROWS_CUT)
            keep(rows, rank, room);
        if ((room -= height) < 0)
            return;
    }
}

void canvas_shorten(struct canvas *canvas, unsigned most_rows)
{
    g_auto(GStrv) lines = g_strsplit(canvas->text->str, "\n", -1);
    if (!most_rows || !canvas->sections || g_strv_length(lines) <= most_rows + 1)
        return;
    g_autoptr(GArray) rows = rows_of(canvas, lines);
    choose_rows(rows, (int)most_rows - 1);

    unsigned left_out = 0;
    g_string_truncate(canvas->text, 0);
    for (unsigned i = 0; i < rows->len; i++) {
        const struct ranked_line *row = &g_array_index(rows, struct ranked_line, i);
        left_out += !row->kept;
        if (row->kept && row->after_gap)
            canvas_gap(canvas);
        if (row->kept)
            g_string_append_printf(canvas->text, "%s\n", row->text);
    }
    if (left_out)
        canvas_wrap(canvas, STYLE_FAINT, "(%u line%s left out to fit)", left_out, plural(left_out));
}
