/* page_source.c: source lines on a page: a finding's excerpt, and a whole file with its counts. */
#include "base/paths.h"
#include "base/text.h"
#include "report/page_parts.h"

#include <inttypes.h>

/* A count is costly where it exceeds `allowed`, another count; COUNTERS allows none. */
static const struct column {
    const char *title;
    enum counter counter, allowed;
} columns[] = {
    {"warp instructions", COUNT_INSTRUCTIONS, COUNT_INSTRUCTIONS},
    {"global requests", COUNT_GLOBAL_REQUESTS, COUNT_GLOBAL_REQUESTS},
    {"sectors", COUNT_GLOBAL_SECTORS, COUNT_IDEAL_SECTORS},
    {"fewest sectors", COUNT_IDEAL_SECTORS, COUNT_IDEAL_SECTORS},
    {"shared requests", COUNT_SHARED_REQUESTS, COUNT_SHARED_REQUESTS},
    {"bank conflicts", COUNT_BANK_CONFLICTS, COUNTERS},
    {"divergent branches", COUNT_DIVERGENT_BRANCHES, COUNT_DIVERGENT_BRANCHES},
    {"atomic collisions", COUNT_ATOMIC_COLLISIONS, COUNTERS},
};

/* A line that has no counts takes their room. */
static void begin_line(GString *page, const char *row_class, unsigned number, const char *source,
                       bool counted)
{
    g_autofree char *safe = text_safe(source, -1);
    html_add(page, "<tr class='at-%s'><td class='number'>%u</td><td class='code' colspan='%d'>%s</td>",
             row_class, number, counted ? 1 : 9, safe);
}

static void add_remark(GString *page, enum severity severity, const char *kind, const char *text)
{
    html_add(page, "<tr class='remark at-%s'><td></td><td class='%s' colspan='9'>▲ %s%s",
             severity_name(severity), severity_name(severity), kind, *kind ? ": " : "");
    html_add_prose(page, text);
    html_add(page, "</td></tr>\n");
}

static void add_excerpt(GString *page, const struct finding *finding, struct sources *sources)
{
    g_autoptr(GPtrArray) locations = locations_as_quoted(finding, UINT_MAX, sources);
    struct place before = {};
    html_add(page, "<div class='listing'><table class='source'>");
    for (unsigned i = 0; i < locations->len; i++) {
        const struct location *location = locations->pdata[i];
        const char *source = sources_line(sources, location->place);
        const char *path = path_from_here(location->place.file);
        if (location->place.file != before.file)
            html_add(page, "<tr><th colspan='2'>%s</th></tr>", path);
        if (location->place.file != before.file || location->place.line != before.line) {
            begin_line(page, "line", location->place.line, source ? source + strspn(source, " \t") : "",
                       true);
            html_add(page, "</tr>\n");
        }
        if (location->label)
            add_remark(page,
                       (const char *)location == finding->locations->data ? finding->severity : SEVERITY_NOTE,
                       "", location->label);
        before = location->place;
    }
    html_add(page, "</table></div>\n");
}

static void add_paragraph(GString *page, const char *kind, const char *text)
{
    if (!text)
        return;
    html_add(page, "<p><b>%s:</b> ", kind);
    html_add_prose(page, text);
    html_add(page, "</p>\n");
}

void page_add_finding(GString *page, const struct finding *finding, struct sources *sources)
{
    const char *severity = severity_name(finding->severity);
    g_autofree char *repeats = finding_repeats(finding);
    html_add(page, "<section class='card finding'><h3><span class='badge %s'>%s · %s</span> ", severity,
             severity, finding_kind_name(finding->kind));
    html_add_prose(page, finding->message);
    html_add(page, "</h3>\n");
    if (finding->locations->len)
        add_excerpt(page, finding, sources);
    page_add_picture(page, finding, sources);
    for (unsigned i = 0; i < finding->notes->len; i++)
        add_paragraph(page, "note", finding->notes->pdata[i]);
    add_paragraph(page, "note", repeats);
    add_paragraph(page, "help", finding->help);
    html_add(page, "</section>\n");
}

/* The findings that name this line, the most severe first. */
static GPtrArray *findings_at(const GPtrArray *findings, struct place place)
{
    GPtrArray *here = g_ptr_array_new();
    for (unsigned i = 0; i < findings->len; i++)
        if (finding_points_at(findings->pdata[i], place))
            g_ptr_array_add(here, findings->pdata[i]);
    return here;
}

static const struct line_counts *counts_at(const struct execution *execution, struct place place)
{
    for (unsigned i = 0; execution && i < execution->lines->len; i++) {
        const struct line_counts *counts = &g_array_index(execution->lines, struct line_counts, i);
        if (counts->place.file == place.file && counts->place.line == place.line)
            return counts;
    }
    return nullptr;
}

static void add_counts(GString *page, const struct line_counts *counts, const bool *shown)
{
    for (unsigned c = 0; c < G_N_ELEMENTS(columns); c++) {
        uint64_t count = counts->value[columns[c].counter];
        uint64_t allowed = columns[c].allowed == COUNTERS ? 0 : counts->value[columns[c].allowed];
        if (shown[c])
            g_string_append_printf(page, "<td class='number %s'>%.0" PRIu64 "</td>",
                                   count > 2 * allowed ? "costly" : "muted", count);
    }
}

void page_add_source(GString *page, const char *file, const GPtrArray *findings,
                     const struct execution *execution, struct sources *sources)
{
    const GPtrArray *lines = sources_lines(sources, file);
    if (!lines->len)
        return;
    const char *path = path_from_here(file);
    bool shown[G_N_ELEMENTS(columns)];
    html_add(page, "<div class='listing'><table class='source'><tr><th colspan='2'>%s</th>", path);
    for (unsigned c = 0; c < G_N_ELEMENTS(columns); c++) {
        shown[c] = execution && execution_total(execution, columns[c].counter);
        if (shown[c])
            html_add(page, "<th class='number'>%s</th>", columns[c].title);
    }
    html_add(page, "</tr>\n");
    for (unsigned line = 1; line <= lines->len; line++) {
        struct place place = {g_intern_string(file), line, 0};
        g_autoptr(GPtrArray) here = findings_at(findings, place);
        const struct finding *worst = here->len ? here->pdata[0] : nullptr;
        const struct line_counts *counts = counts_at(execution, place);
        begin_line(page, worst ? severity_name(worst->severity) : "line", line, lines->pdata[line - 1],
                   counts);
        if (counts)
            add_counts(page, counts, shown);
        html_add(page, "</tr>\n");
        for (unsigned i = 0; i < here->len; i++) {
            const struct finding *finding = here->pdata[i];
            add_remark(page, finding->severity, finding_kind_name(finding->kind), finding->message);
        }
    }
    html_add(page, "</table></div>\n");
}
