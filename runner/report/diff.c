#include "report/diff.h"

#include "report/view.h"

#include <string.h>

enum { CONTEXT = 2, MOST_PAIRS = 4 << 20, KEPT_INDENT = 8 };

/* Line numbers, from 1; 0 where a side has no line. */
struct line_pair {
    unsigned line[2];
    bool changed;
};

/* For each pair of tails, how many lines they have in common. Null for texts too long to compare. */
static unsigned *common_lengths(GStrv lines[2], const unsigned count[2])
{
    size_t stride = count[1] + 1;
    if ((count[0] + 1) * stride > MOST_PAIRS)
        return nullptr;
    unsigned *common = g_new0(unsigned, (count[0] + 1) * stride);
    for (size_t a = count[0]; a-- > 0;)
        for (size_t b = count[1]; b-- > 0;)
            common[a * stride + b] = g_str_equal(lines[0][a], lines[1][b])
                                         ? common[(a + 1) * stride + b + 1] + 1
                                         : MAX(common[(a + 1) * stride + b], common[a * stride + b + 1]);
    return common;
}

static GArray *align(GStrv lines[2])
{
    const unsigned count[2] = {g_strv_length(lines[0]), g_strv_length(lines[1])};
    g_autofree unsigned *common = common_lengths(lines, count);
    GArray *rows = g_array_new(false, false, sizeof(struct line_pair));
    size_t stride = count[1] + 1;
    for (unsigned a = 0, b = 0; a < count[0] || b < count[1];) {
        bool left = a < count[0], right = b < count[1];
        bool same = left && right && g_str_equal(lines[0][a], lines[1][b]);
        /* Two changed lines share a row unless that would spoil a later match. */
        if (left && right && !same && common && common[(a + 1) * stride + b + 1] < common[a * stride + b]) {
            left = common[(a + 1) * stride + b] == common[a * stride + b];
            right = !left;
        }
        struct line_pair row = {{left ? ++a : 0, right ? ++b : 0}, !same};
        g_array_append_val(rows, row);
    }
    return rows;
}

static bool near_change(const GArray *rows, unsigned index)
{
    for (unsigned i = index - MIN(index, CONTEXT); i <= index + CONTEXT && i < rows->len; i++)
        if (g_array_index(rows, struct line_pair, i).changed)
            return true;
    return false;
}

static void add_row(struct canvas *canvas, GStrv lines[2], struct line_pair row)
{
    struct canvas parts[2];
    canvas_split(canvas, parts, 2);
    for (unsigned side = 0; side < 2; side++) {
        if (!row.line[side])
            continue;
        const char *line = lines[side][row.line[side] - 1];
        int indent = (int)strspn(line, " ");
        enum style style = !row.changed ? STYLE_PLAIN : side ? STYLE_GOOD : STYLE_BAD;
        canvas_add(&parts[side], STYLE_FAINT, "%3u", row.line[side]);
        canvas_add(&parts[side], style, " %s ", !row.changed ? " " : side ? "+" : "-");
        bool roomy = parts[side].screen.columns > 60;
        canvas_add(&parts[side], STYLE_PLAIN, "%*s", roomy ? indent : MIN(indent / 2, KEPT_INDENT), "");
        if (row.changed)
            canvas_wrap(&parts[side], style, "%s", line + indent);
        else
            canvas_fit(&parts[side], style, line + indent);
    }
    canvas_join(canvas, parts, 2);
}

static void add_pair(struct canvas *canvas, enum style style, const char *const texts[2])
{
    struct canvas parts[2];
    canvas_split(canvas, parts, 2);
    for (unsigned side = 0; side < 2; side++)
        canvas_wrap(&parts[side], style, "%s", texts[side]);
    canvas_join(canvas, parts, 2);
}

void diff_add(struct canvas *canvas, const char *const titles[2], const char *const texts[2])
{
    GStrv lines[2] = {lines_of(texts[0], -1), lines_of(texts[1], -1)};
    g_autoptr(GArray) rows = align(lines);
    add_pair(canvas, STYLE_STRONG, titles);
    for (unsigned i = 0; i < rows->len; i++) {
        if (near_change(rows, i))
            add_row(canvas, lines, g_array_index(rows, struct line_pair, i));
        else if (i == 0 || near_change(rows, i - 1))
            add_pair(canvas, STYLE_FAINT, (const char *[]){"  ⋮", "  ⋮"});
    }
    g_strfreev(lines[0]);
    g_strfreev(lines[1]);
}
