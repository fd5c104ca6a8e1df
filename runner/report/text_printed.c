/* text_printed.c: what the variants printed, side by side, from where it first goes wrong. */
#include "base/text.h"
#include "report/text_parts.h"

enum { SHOWN_LINES = 8, LINES_BEFORE = 2, LONGEST_LINE = 240 };

struct printout {
    GStrv lines;
    unsigned count;
};

struct printouts {
    unsigned sides;
    struct printout side[MOST_SIDES], expected;
    bool differs[MOST_SIDES];
};

static struct printout printout_new(const char *bytes, gssize length)
{
    GStrv lines = lines_of(bytes, length);
    return (struct printout){lines, g_strv_length(lines)};
}

static const char *line_at(const struct printout *printout, unsigned index)
{
    return index < printout->count ? printout->lines[index] : nullptr;
}

static bool is_wrong(const struct printouts *all, unsigned side, unsigned index)
{
    return all->differs[side] && g_strcmp0(line_at(&all->side[side], index), line_at(&all->expected, index));
}

static void add_line(struct canvas *part, const struct printouts *all, unsigned side, unsigned index)
{
    const char *line = line_at(&all->side[side], index), *expected = line_at(&all->expected, index);
    bool wrong = is_wrong(all, side, index);
    g_autofree char *shown = text_fit(line ? line : wrong ? "(missing)" : "", LONGEST_LINE);
    canvas_add(part, STYLE_BAD, "%s", wrong ? "✗" : "");
    canvas_pad(part, 2);
    canvas_wrap(part, wrong ? STYLE_BAD : STYLE_PLAIN, "%s", shown);

    /* A variant that is right shows the expected line beside this one already. */
    if (wrong && (all->sides == 1 || all->differs[1 - side])) {
        g_autofree char *wanted = text_fit(expected ? expected : "(nothing)", LONGEST_LINE);
        canvas_add(part, STYLE_FAINT, "  expected ");
        canvas_wrap(part, STYLE_PLAIN, "%s", wanted);
    }
}

static void add_heading(struct canvas *part, const char *title, const struct printouts *all, unsigned side,
                        bool judged)
{
    unsigned count = all->side[side].count;
    g_autofree char *size = count ? g_strdup_printf("%u line%s", count, plural(count)) : g_strdup("nothing");
    canvas_add(part, STYLE_STRONG, "%s  ", title);
    canvas_wrap(part, all->differs[side] ? STYLE_BAD : STYLE_FAINT, "%s%s", size,
                all->differs[side] ? ", not as expected"
                : judged           ? ", as expected"
                                   : "");
}

static void add_printouts(struct canvas *canvas, const char *title, struct printouts *all, bool judged)
{
    unsigned count = MAX(all->expected.count, MAX(all->side[0].count, all->side[1].count)), first = 0;
    while (first < count && !is_wrong(all, 0, first) && !is_wrong(all, 1, first))
        first++;
    first = first == count || first < SHOWN_LINES ? 0 : first - LINES_BEFORE;
    unsigned end = MIN(count, first + SHOWN_LINES);

    struct canvas parts[MOST_PARTS];
    text_add_spacer(canvas, all->sides);
    canvas_split(canvas, parts, all->sides);
    for (unsigned side = 0; side < all->sides; side++) {
        add_heading(&parts[side], title, all, side, judged);
        if (first)
            canvas_add(&parts[side], STYLE_FAINT, "  … from line %u", first + 1);
    }
    canvas_join(canvas, parts, all->sides);
    for (unsigned index = first; index < end + (end < count); index++) {
        canvas_split(canvas, parts, all->sides);
        for (unsigned side = 0; side < all->sides; side++) {
            if (index < end)
                add_line(&parts[side], all, side, index);
            else if (all->side[side].count > end)
                canvas_add(&parts[side], STYLE_FAINT, "  … %u more", all->side[side].count - end);
        }
        canvas_join(canvas, parts, all->sides);
    }
}

static void add_stream(struct canvas *canvas, const struct sides *sides, bool errors)
{
    const char *expected = errors ? nullptr : sides->run[0]->expected_text;
    struct printouts all = {.sides = sides->count, .expected = printout_new(expected ? expected : "", -1)};
    for (unsigned side = 0; side < sides->count; side++) {
        const struct execution *execution = &sides->run[side]->execution;
        const GString *text = errors ? execution->errors : execution->printed;
        all.side[side] = printout_new(text->str, (gssize)text->len);
        all.differs[side] = expected && sides->run[side]->text_differs;
    }
    if (all.expected.count || all.side[0].count || all.side[1].count)
        add_printouts(canvas, errors ? "standard error" : "printed", &all, expected != nullptr);
    for (unsigned side = 0; side < sides->count; side++)
        g_strfreev(all.side[side].lines);
    g_strfreev(all.expected.lines);
}

void text_add_printed(struct canvas *canvas, const struct sides *sides)
{
    add_stream(canvas, sides, false);
    add_stream(canvas, sides, true);
}
