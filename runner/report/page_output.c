/* page_output.c: one output on a page: a heat map for each side, and a table of the wrong values. */
#include "base/text.h"
#include "report/page_parts.h"

#include <math.h>

enum {
    MAP_WIDTH = 512,
    MOST_CELLS = 64, /* along each side; a larger output is drawn in blocks */
    LARGEST_CELL = 48,
    LABELLED_CELL = 40,
    LONGEST_LABEL = 7,
    RULED_CELL = 12,
    WARP = 32,
    MOST_TOOLTIPS = 1024,
    LISTED_PLACES = 8,
};

/* How an output is cut into cells. A vector is folded into rows. */
struct heat_map {
    size_t rows, columns; /* in elements */
    size_t block;         /* elements along a cell's side */
    unsigned cell;        /* pixels */
    double low, high;     /* of the expected values */
};

static size_t ceiling(size_t total, size_t part)
{
    return (total + part - 1) / part;
}

static struct heat_map heat_map_for(const struct output *output)
{
    size_t length = output_length(output);
    struct heat_map map = {output->shape.rows, output->shape.columns, 1, 0, INFINITY, -INFINITY};
    if (output->shape.rank == 1) {
        for (map.columns = MIN(length, WARP); map.columns * map.columns < 2 * length;)
            map.columns *= 2;
        map.rows = ceiling(length, map.columns);
    }
    size_t side = MAX(map.rows, map.columns);
    map.block = ceiling(side, MOST_CELLS);
    map.cell = (unsigned)MIN(LARGEST_CELL, MAP_WIDTH / ceiling(side, map.block));
    const void *expected = g_bytes_get_data(output->expected, nullptr);
    for (size_t i = 0; i < length; i++) {
        double value = element_value(output->type, expected, i);
        map.low = isfinite(value) && value < map.low ? value : map.low;
        map.high = isfinite(value) && value > map.high ? value : map.high;
    }
    return map;
}

/* From dark blue to yellow, with lightness rising all the way, so that it reads without colour vision. */
static unsigned heat_colour(double heat)
{
    static const double stops[3][3] = {{16, 42, 96}, {118, 138, 150}, {252, 232, 110}};
    unsigned from = heat >= 0.5, colour = 0;
    for (unsigned c = 0; c < 3; c++)
        colour = colour << 8 |
                 (unsigned)(stops[from][c] + (stops[from + 1][c] - stops[from][c]) * (2 * heat - from));
    return colour;
}

/* The element that stands for a cell: its first wrong one, or else its first. */
static size_t cell_element(const struct output *output, const struct heat_map *map, size_t row, size_t column)
{
    for (size_t r = row; output->wrong_count && r < MIN(row + map->block, map->rows); r++)
        for (size_t c = column; c < MIN(column + map->block, map->columns); c++)
            if (r * map->columns + c < output_length(output) &&
                output->states[r * map->columns + c] != ELEMENT_MATCHES)
                return r * map->columns + c;
    return row * map->columns + column;
}

static void add_tooltip(GString *page, const struct output *output, size_t index)
{
    g_autofree char *name = output_index(output, index), *value = output_actual(output, index);
    bool wrong = output->states[index] != ELEMENT_MATCHES;
    g_autofree char *expected = wrong ? output_value(output, output->expected, index) : nullptr;
    html_add(page, "<title>%s %s%s%s</title>", name, value, wrong ? ", expected " : "",
             wrong ? expected : "");
}

static void add_cell(GString *page, const struct output *output, const struct heat_map *map, size_t index,
                     size_t x, size_t y)
{
    double value = element_value(output->type, g_bytes_get_data(output->actual, nullptr), index);
    double heat = map->high > map->low ? (value - map->low) / (map->high - map->low) : 0.5 + value - map->low;
    heat = heat > 0 ? MIN(heat, 1) : 0;
    bool unwritten = output->states[index] == ELEMENT_UNWRITTEN;
    g_string_append_printf(page, "<rect x='%zu' y='%zu' width='%u' height='%u' ", x, y, map->cell, map->cell);
    if (unwritten)
        g_string_append(page, "fill='url(#hatch)'>");
    else
        g_string_append_printf(page, "fill='#%06x'>", heat_colour(heat));
    if (output_length(output) <= MOST_TOOLTIPS)
        add_tooltip(page, output, index);
    g_string_append(page, "</rect>");
    if (map->cell >= LABELLED_CELL && !unwritten) {
        g_autofree char *whole = output_cell(output, index),
                        *text = text_fit(whole, LONGEST_LABEL - (map->cell < LARGEST_CELL));
        html_add(page, "<text x='%zu' y='%zu' class='%s'>%s</text>", x + map->cell / 2, y + map->cell / 2 + 4,
                 heat < 0.45 ? "on-dark" : "on-light", text);
    }
}

/* A cross over a small cell, or in the corner of one that shows its value. */
static void add_cross(GString *path, const struct heat_map *map, size_t x, size_t y)
{
    unsigned inset = map->cell >= LABELLED_CELL ? 4 : map->cell / 4;
    unsigned size = map->cell >= LABELLED_CELL ? 9 : map->cell - 2 * inset;
    g_string_append_printf(path, "M%zu %zul%u %um0 -%ul-%u %u", x + inset, y + inset, size, size, size, size,
                           size);
}

static void add_heat_map(GString *page, const struct output *output, const struct heat_map *map)
{
    size_t width = ceiling(map->columns, map->block) * map->cell;
    size_t height = ceiling(map->rows, map->block) * map->cell;
    g_autoptr(GString) crosses = g_string_new(nullptr);
    html_add(page,
             "<figure><svg class='heat %s' role='img' aria-label='heat map of %s' width='%zu' viewBox='0 0 "
             "%zu %zu'>",
             map->cell >= RULED_CELL ? "ruled" : "", output->name, width, width, height);
    for (size_t row = 0; row < map->rows; row += map->block) {
        for (size_t column = 0; column < map->columns && row * map->columns + column < output_length(output);
             column += map->block) {
            size_t index = cell_element(output, map, row, column);
            size_t x = column / map->block * map->cell, y = row / map->block * map->cell;
            add_cell(page, output, map, index, x, y);
            if (output->states[index] == ELEMENT_DIFFERS)
                add_cross(crosses, map, x, y);
        }
    }
    g_string_append_printf(page, "<path class='halo' d='%s'/><path class='cross' d='%s'/></svg>",
                           crosses->str, crosses->str);
    html_add(page, "<figcaption>dark is %.4g, light is %.4g%s%s", map->low, map->high,
             crosses->len ? " · ✗ differs" : "", output->unwritten_count ? " · hatched: unwritten" : "");
    if (output->shape.rank == 1 && map->rows > 1)
        html_add(page, " · %zu to a row", map->columns);
    if (map->block > 1)
        html_add(page, " · a cell stands for %zu×%zu", map->block, map->block);
    html_add(page, "</figcaption></figure>\n");
}

/* All values of a short output; otherwise the first places where some side is wrong. */
static void add_values(GString *page, const struct comparison *comparison, const struct output *output)
{
    size_t length = output_length(output);
    bool whole = length <= LISTED_PLACES;
    size_t index = whole ? 0 : comparison_next_wrong(comparison, 0);
    if (index == length)
        return;
    html_add(page, "<table class='values'><tr><th></th><th>value</th><th>%s</th></tr>",
             output->wrong_count ? "expected" : "");
    for (unsigned row = 0; row < LISTED_PLACES && index < length; row++) {
        bool wrong = output->states[index] != ELEMENT_MATCHES;
        g_autofree char *name = output_index(output, index), *value = output_actual(output, index);
        g_autofree char *expected = output_value(output, output->expected, index);
        html_add(page, "<tr><td class='muted'>%s%s</td><td class='%s'>%s%s</td><td>%s</td></tr>",
                 output->name, name, wrong ? "fail" : "right", value, wrong ? " ✗" : "",
                 wrong ? expected : "");
        index = whole ? index + 1 : comparison_next_wrong(comparison, index + 1);
    }
    html_add(page, "</table>\n");
}

void page_add_output(GString *page, const struct comparison *comparison)
{
    const struct output *declared = comparison->declared;
    g_autofree char *declaration = output_declaration(declared);
    bool drawn = output_length(declared) > (declared->shape.rank == 2 ? 1 : LISTED_PLACES);
    struct heat_map map = drawn ? heat_map_for(declared) : (struct heat_map){};
    html_add(page, "<div class='columns'>");
    for (unsigned side = 0; side < comparison->count; side++) {
        const struct output *output = comparison->side[side];
        g_autofree char *summary = comparison_summary(comparison, side);
        html_add(page, "<div><h4><code>%s</code> <span class='%s'>%s</span></h4>\n", declaration,
                 output && output->wrong_count ? "fail" : "muted", summary);
        if (output && drawn)
            add_heat_map(page, output, &map);
        if (output)
            add_values(page, comparison, output);
        html_add(page, "</div>");
    }
    html_add(page, "</div>\n");
}
