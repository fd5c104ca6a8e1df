/* text_output.c: one output side by side: small ones whole, long ones reduced to where they differ. */
#include "base/text.h"
#include "report/text_parts.h"

enum {
    WHOLE_VECTOR = 8, /* one no longer than this is shown whole */
    VECTOR_PLACES = 5,
    GRID_PLACES = 3,
    MATCHING_ROWS = 3,
    NUMBER_ROWS = 8,
    SYMBOL_ROWS = 16,
};

void text_add_spacer(struct canvas *canvas, unsigned sides)
{
    struct canvas parts[MOST_PARTS];
    canvas_split(canvas, parts, sides);
    canvas_join(canvas, parts, sides);
}

static void add_heading(struct canvas *part, const struct comparison *comparison, unsigned side)
{
    const struct output *output = comparison->side[side];
    g_autofree char *declaration = output_declaration(comparison->declared);
    g_autofree char *summary = comparison_summary(comparison, side);
    canvas_fit(part, STYLE_STRONG, declaration);
    canvas_add(part, STYLE_PLAIN, "  ");
    if (text_width(summary) > canvas_room(part))
        canvas_add(part, STYLE_PLAIN, "\n  ");
    canvas_wrap(part, output && output->wrong_count ? STYLE_BAD : STYLE_FAINT, "%s", summary);
}

/* The whole vector in one line, to show where the wrong values lie. */
static void add_overview(struct canvas *part, const struct output *output)
{
    size_t length = output_length(output), cells = MIN(length, MIN(part->screen.columns - 4, 64));
    canvas_add(part, STYLE_FAINT, "  [");
    for (size_t cell = 0; cell < cells; cell++) {
        size_t start = cell * length / cells, end = (cell + 1) * length / cells, wrong = 0;
        for (size_t at = start; at < end; at++)
            wrong += output->states[at] != ELEMENT_MATCHES;
        canvas_add(part, wrong ? STYLE_BAD : STYLE_FAINT, "%s",
                   !wrong                ? "·"
                   : wrong < end - start ? "▄"
                                         : "█");
    }
    canvas_add(part, STYLE_FAINT, "]");
    canvas_end_line(part);
}

static unsigned widest_cell(const struct comparison *comparison, struct window window)
{
    unsigned width = 1;
    for (unsigned side = 0; side < comparison->count; side++) {
        const struct output *output = comparison->side[side];
        for (size_t i = 0; output && i < window.rows * window.columns; i++) {
            size_t row = window.row + i / window.columns, column = window.column + i % window.columns;
            g_autofree char *cell = output_cell(output, row * output->shape.columns + column);
            width = MAX(width, text_width(cell));
        }
    }
    return width;
}

/* A cell is followed by its mark, and a number by a space as well. */
static unsigned cell_pitch(const struct comparison *comparison, unsigned width)
{
    return width + (comparison->declared->symbols ? 1 : 2);
}

static void add_grid(struct canvas *part, const struct output *output, struct window window, unsigned width,
                     unsigned pitch)
{
    int label = (int)digits(output->shape.rows - 1) + 2;
    size_t end = window.column + window.columns;
    for (size_t column = window.column; column < end; column++) {
        /* Numbers wider than a cell stand only where their neighbours leave room. */
        unsigned start = label + 2 + (unsigned)(column - window.column) * pitch;
        if (digits(end - 1) < pitch || (column % 5 == 0 && start > canvas_column(part) + digits(column))) {
            canvas_pad(part, start + width - MIN(digits(column), start));
            canvas_add(part, STYLE_FAINT, "%zu", column);
        }
    }
    if (end < output->shape.columns) {
        canvas_pad(part, MIN(label + 2 + (unsigned)window.columns * pitch, part->screen.columns - 1));
        canvas_fit(part, STYLE_FAINT, "…");
    }
    canvas_end_line(part);
    for (size_t row = window.row; row < window.row + window.rows; row++) {
        canvas_add(part, STYLE_FAINT, "%*zu", label, row);
        for (size_t i = 0; i < window.columns; i++) {
            size_t index = row * output->shape.columns + window.column + i;
            g_autofree char *cell = output_cell(output, index);
            bool wrong = output->states[index] != ELEMENT_MATCHES;
            canvas_pad(part, (unsigned)(label + 2 + i * pitch + width - text_width(cell)));
            canvas_add(part, wrong ? STYLE_WRONG_CELL : STYLE_PLAIN, "%s%s", cell, wrong ? "*" : "");
        }
        canvas_end_line(part);
    }
    if (window.row + window.rows < output->shape.rows)
        canvas_add(part, STYLE_FAINT, "%*s⋮", label - 1, "");
}

static void add_grids(struct canvas *canvas, const struct comparison *comparison, bool differs)
{
    const struct output *declared = comparison->declared;
    unsigned room = canvas_part_width(canvas, comparison->count) - digits(declared->shape.rows - 1) - 4;
    size_t columns = room / 2;
    size_t rows = declared->symbols ? SYMBOL_ROWS : differs ? NUMBER_ROWS : MATCHING_ROWS;
    struct window window;
    unsigned width;
    do {
        window = comparison_window(comparison, rows, columns);
        width = widest_cell(comparison, window);
        columns = window.columns - 1;
    } while (columns && columns * cell_pitch(comparison, width) + width + 1 > room);

    struct canvas parts[MOST_PARTS];
    canvas_split(canvas, parts, comparison->count);
    for (unsigned side = 0; side < comparison->count; side++)
        if (comparison->side[side])
            add_grid(&parts[side], comparison->side[side], window, width, cell_pitch(comparison, width));
    canvas_join(canvas, parts, comparison->count);
}

struct places {
    size_t index[WHOLE_VECTOR];
    unsigned count;
    unsigned index_width, value_width, expected_width;
};

static void take_place(struct places *places, const struct comparison *comparison, size_t index)
{
    places->index[places->count++] = index;
    g_autofree char *name = output_index(comparison->declared, index);
    g_autofree char *expected = output_value(comparison->declared, comparison->declared->expected, index);
    places->index_width = MAX(places->index_width, text_width(name));
    places->expected_width = MAX(places->expected_width, text_width(expected));
    for (unsigned side = 0; side < comparison->count; side++) {
        g_autofree char *value =
            comparison->side[side] ? output_actual(comparison->side[side], index) : nullptr;
        places->value_width = MAX(places->value_width, value ? text_width(value) : 0);
    }
}

static struct places choose_places(const struct comparison *comparison)
{
    struct places places = {};
    size_t length = output_length(comparison->declared), wrong = comparison_next_wrong(comparison, 0);
    bool grid = comparison->declared->shape.rank == 2;
    if (!grid && length <= WHOLE_VECTOR) {
        for (size_t index = 0; index < length; index++)
            take_place(&places, comparison, index);
        return places;
    }
    if (!grid && wrong > 0)
        take_place(&places, comparison, wrong - 1); /* the last right one tells where things go wrong */
    for (; wrong < length && places.count < (grid ? GRID_PLACES : VECTOR_PLACES);
         wrong = comparison_next_wrong(comparison, wrong + 1))
        take_place(&places, comparison, wrong);
    return places;
}

static void add_place(struct canvas *part, const struct output *output, const struct places *places,
                      size_t index)
{
    g_autofree char *name = output_index(output, index), *value = output_actual(output, index);
    bool wrong = output->states[index] != ELEMENT_MATCHES;
    canvas_add(part, STYLE_BAD, "%s", wrong ? "✗" : "");
    canvas_pad(part, 2);
    canvas_add(part, STYLE_FAINT, "%*s%s", (int)places->index_width, name, *name ? " " : "");
    unsigned value_column = canvas_column(part), expected_column = value_column + places->value_width + 2;
    canvas_fit(part, wrong ? STYLE_BAD : STYLE_PLAIN, value);
    if (!wrong)
        return;

    /* The word gives way to a sign, and then to a second line, as the room runs out. */
    g_autofree char *expected = output_value(output, output->expected, index);
    unsigned end = expected_column + places->expected_width;
    const char *word = end + sizeof "expected" <= part->screen.columns ? "expected " : "≠ ";
    if (end + 2 > part->screen.columns) {
        canvas_end_line(part);
        expected_column = value_column - 2;
    }
    canvas_pad(part, expected_column);
    canvas_add(part, STYLE_FAINT, "%s", word);
    canvas_fit(part, STYLE_PLAIN, expected);
}

/* What the places leave out. */
static void add_rest(struct canvas *part, const struct output *output, const struct places *places)
{
    size_t unseen = output->wrong_count;
    for (unsigned i = 0; i < places->count; i++)
        unseen -= output->states[places->index[i]] != ELEMENT_MATCHES;
    g_autofree char *last = unseen ? output_last_wrong(output) : nullptr;
    canvas_pad(part, 2);
    if (unseen)
        canvas_wrap(part, STYLE_FAINT, "… %zu more, %s %s", unseen, unseen > 1 ? "the last at" : "at", last);
    else if (output->shape.rank == 1)
        canvas_add(part, STYLE_FAINT, "… the rest match");
}

static void add_places(struct canvas *canvas, const struct comparison *comparison)
{
    struct places places = choose_places(comparison);
    bool partial = places.count && places.count < output_length(comparison->declared);
    for (unsigned row = 0; row < places.count + partial; row++) {
        struct canvas parts[MOST_PARTS];
        canvas_split(canvas, parts, comparison->count);
        for (unsigned side = 0; side < comparison->count; side++) {
            if (comparison->side[side] && row < places.count)
                add_place(&parts[side], comparison->side[side], &places, places.index[row]);
            else if (comparison->side[side])
                add_rest(&parts[side], comparison->side[side], &places);
        }
        canvas_join(canvas, parts, comparison->count);
    }
}

/* The first values of an output that is right, in one line. */
static void add_sample(struct canvas *part, const struct output *output)
{
    canvas_pad(part, 1);
    for (size_t i = 0, length = output_length(output); i < length; i++) {
        g_autofree char *value = output_actual(output, i);
        g_autofree char *shown = g_strconcat(" ", value, i + 1 < length ? "," : "", nullptr);
        if (i > 0 && text_width(shown) + (i + 1 < length ? 2 : 0) > canvas_room(part)) {
            canvas_fit(part, STYLE_FAINT, " …");
            return;
        }
        canvas_fit(part, STYLE_PLAIN, shown);
    }
}

void text_add_output(struct canvas *canvas, const struct comparison *comparison)
{
    const struct output *declared = comparison->declared;
    size_t length = output_length(declared);
    bool differs = comparison_next_wrong(comparison, 0) < length;
    struct canvas parts[MOST_PARTS];
    text_add_spacer(canvas, comparison->count);
    canvas_split(canvas, parts, comparison->count);
    for (unsigned side = 0; side < comparison->count; side++)
        add_heading(&parts[side], comparison, side);
    canvas_join(canvas, parts, comparison->count);
    if (!length || (!comparison->side[0] && !comparison->side[1]))
        return;

    if (declared->shape.rank == 2) {
        add_grids(canvas, comparison, differs);
    } else if (!differs || length > WHOLE_VECTOR) {
        canvas_split(canvas, parts, comparison->count);
        for (unsigned side = 0; side < comparison->count; side++)
            if (comparison->side[side])
                (differs ? add_overview : add_sample)(&parts[side], comparison->side[side]);
        canvas_join(canvas, parts, comparison->count);
    }
    if (differs)
        add_places(canvas, comparison);
}
