/* text_finding.c: a finding as a compiler would print it. */
#include "base/paths.h"
#include "base/text.h"
#include "report/text_parts.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LOCATIONS = 8, COSTLY_LINES = 3, SHORTEST_UNDERLINE = 8 };

struct excerpt {
    struct canvas *canvas;
    struct sources *sources;
    enum style style;
    int gutter;     /* the width of line numbers */
    bool any_token; /* a column is exact, even where no name stands */

    struct place quoted; /* the last line shown, */
    unsigned hidden;     /* how many of its columns were left out at the start, */
    unsigned indent;     /* and where among the others its underline starts */
};

static void add_gutter(const struct excerpt *excerpt, unsigned line)
{
    canvas_add(excerpt->canvas, STYLE_ACCENT, "%*.0u |", excerpt->gutter, line);
    canvas_add(excerpt->canvas, STYLE_PLAIN, " ");
}

static void add_place(struct excerpt *excerpt, struct place place)
{
    const char *path = path_from_here(place.file);
    g_autofree char *lines = place.column ? g_strdup_printf(":%u:%u", place.line, place.column)
                             : place.line ? g_strdup_printf(":%u", place.line)
                                          : g_strdup("");
    g_autofree char *named = g_strconcat(path, lines, nullptr);
    g_autofree char *safe = text_safe(named, -1);
    canvas_add(excerpt->canvas, STYLE_ACCENT, "%*s%s ", excerpt->gutter, "",
               excerpt->quoted.file ? ":::" : "-->");
    unsigned room = canvas_room(excerpt->canvas), width = text_width(safe);
    canvas_add(excerpt->canvas, STYLE_PLAIN, "%s%s\n", width > room ? "…" : "",
               width > room ? text_skip(safe, width - room + 2) : safe);
    excerpt->quoted = (struct place){place.file, sources_line(excerpt->sources, place) ? 0 : place.line, 0};
}

/* In a terminal's columns. */
struct underline {
    unsigned start, end;
};

static unsigned width_before(const char *source, size_t bytes)
{
    g_autofree char *before = text_safe(source, (gssize)bytes);
    return text_width(before);
}

/* What the column points at, such as `*p` or `a[b[i]].x`; or else the statement. */
static struct underline span_at(const struct excerpt *excerpt, const char *source, unsigned column)
{
    static const char name[] = "\\G\\*?[A-Za-z_]\\w*+(?:(\\[(?:[^][]++|(?1))*+\\])|(?:\\.|->|::)\\w++)*+";
    static const char token[] = "\\G(?:\\w++|.|$)", statement[] = "\\S.*?(?=\\s*(?://|$))";
    const char *patterns[] = {!column ? statement : excerpt->any_token ? token : name, statement};
    for (unsigned i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_RAW, 0, nullptr);
        g_autoptr(GMatchInfo) match = nullptr;
        int start = column && i == 0 ? (int)MIN(column - 1, strlen(source)) : 0, end;
        if (g_regex_match_full(regex, source, -1, start, 0, &match, nullptr) &&
            g_match_info_fetch_pos(match, 0, &start, &end))
            return (struct underline){width_before(source, start), width_before(source, end)};
    }
    return (struct underline){};
}

/* Beside the underline if it fits there, and else below it. */
static void add_label(const struct excerpt *excerpt, enum style style, const char *label)
{
    struct canvas *canvas = excerpt->canvas;
    g_autofree char *safe = text_safe(label, -1);
    unsigned width = text_width(safe), left = excerpt->gutter + 3, columns = canvas->screen.columns;
    bool underlined = canvas_column(canvas) > 0;
    if (underlined && width < canvas_room(canvas) && !strchr(safe, '\n')) {
        canvas_add(canvas, style, " %s", safe);
        canvas_end_line(canvas);
        return;
    }
    if (underlined)
        canvas_end_line(canvas);
    unsigned indent = width + left > columns ? left : MIN(left + excerpt->indent, columns - width);
    g_auto(GStrv) lines = text_wrap(safe, columns - indent);
    for (char **line = lines; *line; line++) {
        add_gutter(excerpt, 0);
        canvas_pad(canvas, indent);
        canvas_add(canvas, style, "%s", *line);
        canvas_end_line(canvas);
    }
}

/* Shows the line unless it stands just above, and underlines the place. A long line loses its ends. */
static void add_source(struct excerpt *excerpt, const char *source, struct place place, enum style style,
                       const char *mark)
{
    struct canvas *canvas = excerpt->canvas;
    g_autofree char *line = g_strchomp(text_safe(source, -1));
    struct underline span = span_at(excerpt, source, place.column);
    unsigned left = excerpt->gutter + 3, room = canvas->screen.columns - left;
    unsigned hidden = MIN((unsigned)strspn(line, " "), span.start);
    bool cut = MIN(span.end, span.start + SHORTEST_UNDERLINE) >= hidden + room;
    hidden = cut ? span.start - room / 2 : hidden;

    if (excerpt->quoted.line && place.line > excerpt->quoted.line + 1) {
        canvas_add(canvas, STYLE_ACCENT, "%*s⋮", excerpt->gutter + 1, "");
        canvas_end_line(canvas);
    }
    if (place.line != excerpt->quoted.line || hidden != excerpt->hidden) {
        add_gutter(excerpt, place.line);
        canvas_add(canvas, STYLE_FAINT, "%s", cut ? "…" : "");
        canvas_fit(canvas, STYLE_PLAIN, text_skip(line, hidden + cut));
        canvas_end_line(canvas);
    }
    excerpt->quoted = place;
    excerpt->hidden = hidden;
    excerpt->indent = span.start - hidden;
    add_gutter(excerpt, 0);
    canvas_pad(canvas, left + excerpt->indent);
    canvas_repeat(canvas, style, mark, MIN(MAX(span.end - span.start, 1), canvas_room(canvas)));
}

static void add_location(struct excerpt *excerpt, const struct location *location, bool primary)
{
    struct place place = location->place;
    const char *source = sources_line(excerpt->sources, place);
    enum style style = primary ? excerpt->style : STYLE_ACCENT;
    if (place.file != excerpt->quoted.file || (!source && place.line != excerpt->quoted.line))
        add_place(excerpt, place);
    bool underlines =
        source && (place.line != excerpt->quoted.line || place.column != excerpt->quoted.column);
    if (underlines)
        add_source(excerpt, source, place, style, primary ? "^" : "-");
    if (location->label)
        add_label(excerpt, style, location->label);
    else if (underlines)
        canvas_end_line(excerpt->canvas);
}

static void add_locations(struct excerpt *excerpt, const struct finding *finding)
{
    g_autoptr(GPtrArray) locations = locations_as_quoted(finding, MOST_LOCATIONS, excerpt->sources);
    const struct location *primary = (struct location *)(void *)finding->locations->data;
    excerpt->gutter = 2;
    for (unsigned i = 0; i < locations->len; i++)
        excerpt->gutter =
            MAX(excerpt->gutter, (int)digits(((struct location *)locations->pdata[i])->place.line));
    if (locations->len)
        add_place(excerpt, primary->place);
    for (unsigned i = 0; i < locations->len; i++)
        add_location(excerpt, locations->pdata[i], locations->pdata[i] == primary);
}

static void add_remark(const struct excerpt *excerpt, const char *kind, const char *text)
{
    canvas_add(excerpt->canvas, STYLE_ACCENT, "%*s = ", excerpt->gutter, "");
    canvas_add(excerpt->canvas, STYLE_STRONG, "%s: ", kind);
    canvas_wrap(excerpt->canvas, STYLE_PLAIN, "%s", text);
}

void text_add_finding(struct canvas *canvas, const struct finding *finding, struct sources *sources)
{
    static const enum style styles[] = {STYLE_BAD, STYLE_WARNING, STYLE_NOTE};
    struct excerpt excerpt = {canvas, sources, styles[finding->severity],
                              .any_token = finding->kind == FINDING_COMPILE_ERROR};
    canvas_add(canvas, excerpt.style, "%s[%s]: ", severity_name(finding->severity),
               finding_kind_name(finding->kind));
    canvas_wrap(canvas, STYLE_STRONG, "%s", finding->message);
    add_locations(&excerpt, finding);
    for (unsigned i = 0; i < finding->notes->len; i++)
        add_remark(&excerpt, "note", finding->notes->pdata[i]);
    g_autofree char *repeats = finding_repeats(finding);
    if (repeats)
        add_remark(&excerpt, "note", repeats);
    if (finding->help)
        add_remark(&excerpt, "help", finding->help);
}

static int by_count(const void *a, const void *b, void *counter)
{
    uint64_t left = ((const struct line_counts *)a)->value[GPOINTER_TO_UINT(counter)];
    uint64_t right = ((const struct line_counts *)b)->value[GPOINTER_TO_UINT(counter)];
    return (left < right) - (left > right);
}

void text_add_costly_lines(struct canvas *canvas, const struct execution *execution, enum counter counter,
                           struct sources *sources)
{
    g_autoptr(GArray) lines = g_array_copy(execution->lines);
    g_array_sort_with_data(lines, by_count, GUINT_TO_POINTER(counter));
    g_autofree char *name = counter_words(counter_name(counter));
    struct finding *finding = finding_new(FINDING_KINDS, SEVERITY_NOTE, "where the %s come from", name);
    for (unsigned i = 0; i < MIN(lines->len, COSTLY_LINES); i++) {
        const struct line_counts *line = &g_array_index(lines, struct line_counts, i);
        if (line->value[counter])
            finding_locate(finding, line->place, "%" PRIu64 " of %" PRIu64, line->value[counter],
                           execution_total(execution, counter));
    }
    canvas_add(canvas, STYLE_NOTE, "note: ");
    canvas_wrap(canvas, STYLE_STRONG, "%s", finding->message);
    add_locations(&(struct excerpt){canvas, sources, STYLE_NOTE, .any_token = false}, finding);
    finding_free(finding);
}
