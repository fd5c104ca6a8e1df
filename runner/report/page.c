/* page.c: a result as one page: verdicts, findings, each case side by side, and the annotated source. */
#include "base/text.h"
#include "report/page_parts.h"
#include "report/report.h"

enum { SHOWN_BYTES = 64 << 10 };

/* Pictures fill what is unwritten or outside an array with this. */
static const char patterns[] =
    "<svg class='patterns' aria-hidden='true'><pattern id='hatch' width='5' height='5' "
    "patternUnits='userSpaceOnUse' patternTransform='rotate(45)'><path class='hatch' d='M1 0v5'/>"
    "</pattern></svg>\n";

static void add_badge(GString *page, bool passed, const char *text)
{
    html_add(page, "<span class='badge %s'>%s %s</span>", verdict_name(passed), verdict_mark(passed), text);
}

static void add_verdicts(GString *page, const struct result *result)
{
    for (unsigned i = 0; i < result->variants->len; i++) {
        const struct variant_result *variant = result->variants->pdata[i];
        g_autofree char *verdict = g_strconcat(variant->name, " ", variant_verdict(variant), nullptr);
        g_autofree char *tally = variant_tally(result, variant);
        html_add(page, "<p>");
        add_badge(page, variant->passed, verdict);
        html_add(page, " %s</p>\n", tally);
        if (variant_undecided(variant))
            html_add(page, "<p class='warning'>not checked: %s</p>\n", variant_undecided(variant));
    }
    if (result->speedup > 0)
        html_add(page, "<p>speed-up of the fixed variant on this GPU: %.2f×</p>\n", result->speedup);
}

static void add_text(GString *page, const char *title, bool wrong, const char *bytes, size_t length)
{
    g_autofree char *safe = text_safe(bytes, (gssize)MIN(length, SHOWN_BYTES));
    html_add(page, "<h4>%s <span class='%s'>%s</span></h4><pre>\n%s%s</pre>", title, wrong ? "fail" : "muted",
             wrong    ? "✗ not as expected"
             : length ? ""
                      : "nothing",
             safe, length > SHOWN_BYTES ? "…" : "");
}

static void add_printed(GString *page, const struct sides *sides)
{
    html_add(page, "<div class='columns'>");
    for (unsigned side = 0; side < sides->count; side++) {
        const struct case_result *run = sides->run[side];
        const GString *printed = run->execution.printed, *errors = run->execution.errors;
        html_add(page, "<div>");
        if (printed->len || run->expected_text)
            add_text(page, "printed", run->text_differs, printed->str, printed->len);
        if (run->text_differs)
            add_text(page, "expected", false, run->expected_text, strlen(run->expected_text));
        if (errors->len)
            add_text(page, "standard error", false, errors->str, errors->len);
        html_add(page, "</div>");
    }
    html_add(page, "</div>\n");
}

static void add_status(GString *page, const struct sides *sides)
{
    html_add(page, "<div class='columns'>");
    for (unsigned side = 0; side < sides->count; side++) {
        const struct case_result *run = sides->run[side];
        g_autofree char *time = execution_time(&run->execution), *reasons = case_reasons(run, "; ");
        g_autofree char *status =
            g_strconcat(execution_status(&run->execution), *time ? " · " : "", time, nullptr);
        html_add(page, "<div><h3 class='%s'>%s %s <span class='muted'>%s</span></h3><p>%s</p>",
                 verdict_name(!run->failures), verdict_mark(!run->failures), sides->variant[side]->name,
                 run->hidden ? "" : status, reasons);
        for (unsigned i = 0; i < run->budgets->len && !run->hidden; i++) {
            const struct budget_use *use = &g_array_index(run->budgets, struct budget_use, i);
            g_autofree char *words = budget_words(use);
            html_add(page, "<p class='%s'>%s budget: %s</p>", verdict_name(!use->exceeded),
                     verdict_mark(!use->exceeded), words);
        }
        html_add(page, "</div>");
    }
    html_add(page, "</div>\n");
}

static void add_case(GString *page, const struct sides *sides, bool open)
{
    g_autofree char *title = case_title(sides->run[0]);
    html_add(page, "<details class='card'%s><summary>", open ? " open" : "");
    for (unsigned side = 0; side < sides->count; side++)
        add_badge(page, !sides->run[side]->failures, sides->variant[side]->name);
    html_add(page, " %s</summary>\n", title);
    add_status(page, sides);
    if (!sides->run[0]->hidden) {
        g_autoptr(GPtrArray) names = sides_output_names(sides);
        for (unsigned i = 0; i < names->len; i++) {
            struct comparison comparison = comparison_of(sides, names->pdata[i]);
            page_add_output(page, &comparison);
        }
        add_printed(page, sides);
    }
    html_add(page, "</details>\n");
}

static void add_outputs(GString *page, const struct result *result)
{
    struct sides sides = sides_of(result, 0);
    html_add(page, "<h2>Output%s</h2>\n", result->lab ? "s" : "");
    if (!result->lab) {
        g_autofree char *ending = program_ending(result);
        html_add(page, "<div class='card'>%s", ending);
        add_printed(page, &sides);
        html_add(page, "</div>\n");
        return;
    }
    for (unsigned i = 0, count = sides.variant[0]->cases->len; i < count; i++) {
        sides = sides_of(result, i);
        add_case(page, &sides, i == result_telling_case(result));
    }
}

static void add_findings(GString *page, const struct result *result, struct sources *sources)
{
    for (unsigned v = 0; v < result->variants->len; v++) {
        const struct variant_result *variant = result->variants->pdata[v];
        if (!variant_shows_findings(result, variant) || !variant->findings->len)
            continue;
        html_add(page, "<h2>Findings <span class='muted'>%s</span></h2>\n", result->lab ? variant->name : "");
        for (unsigned i = 0; i < variant->findings->len; i++)
            page_add_finding(page, variant->findings->pdata[i], sources);
    }
}

static void note_file(GPtrArray *files, const char *file)
{
    if (file && !g_ptr_array_find_with_equal_func(files, file, g_str_equal, nullptr))
        g_ptr_array_add(files, (char *)file);
}

/* Only the first variant's: the fixed source is for `culab solution` to show. */
static void add_sources(GString *page, const struct result *result, struct sources *sources)
{
    struct sides sides = sides_of(result, result_telling_case(result));
    const struct case_result *run = sides.run[0];
    const struct execution *counted = run->hidden || !run->execution.checked ? nullptr : &run->execution;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    note_file(files, sides.variant[0]->file);
    for (unsigned i = 0; counted && i < counted->lines->len; i++)
        note_file(files, g_array_index(counted->lines, struct line_counts, i).place.file);

    g_autofree char *title = counted && result->lab ? case_title(run) : nullptr;
    html_add(page, "<h2>Source <span class='muted'>%s%s</span></h2>\n", title ? "with the counts of " : "",
             title ? title : "");
    for (unsigned i = 0; i < files->len; i++)
        page_add_source(page, files->pdata[i], sides.variant[0]->findings, counted, sources);
}

char *report_html(const struct result *result)
{
    const struct variant_result *first = result->variants->pdata[0];
    const char *name = result->lab ? result->lab : first->file ? first->file : first->name;
    GString *page = html_begin(name);
    struct sources sources = sources_new(result);
    g_string_append(page, patterns);
    html_add(page, "<h1>%s</h1>\n<p class='%s'>%s · %s</p>\n", result->title ? result->title : name,
             result->checked || !first->compiled ? "muted" : "warning", result->lab ? name : "culab check",
             first->compiled ? backend_words(result) : "nothing ran");
    add_verdicts(page, result);
    add_findings(page, result, &sources);
    if (first->compiled)
        add_outputs(page, result);
    add_sources(page, result, &sources);
    sources_clear(&sources);
    return html_end(page);
}
