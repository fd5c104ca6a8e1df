/* text.c: the terminal view: one case side by side, a table of all cases, the findings, the verdict. */
#include "base/text.h"
#include "report/markdown.h"
#include "report/report.h"
#include "report/shorten.h"
#include "report/text_parts.h"

enum { SHOWN_ERRORS = 12, SHOWN_OTHERS = 6, FLOOD_LINES = 20, FLOOD_BYTES = 2000 };

/* RANK_FIRST is what to mend first: an error, or else the wrong output. */
enum { RANK_CASE_TABLE = RANK_FIRST + 1, RANK_SYMPTOM, RANK_CASE, RANK_FURTHER_FINDING };

static enum style verdict_style(bool passed)
{
    return passed ? STYLE_GOOD : STYLE_BAD;
}

static void add_status(struct canvas *canvas, const struct sides *sides)
{
    struct canvas parts[MOST_PARTS];
    canvas_split(canvas, parts, sides->count);
    for (unsigned side = 0; side < sides->count; side++) {
        const struct case_result *run = sides->run[side];
        const char *status = execution_status(&run->execution);
        g_autofree char *time = execution_time(&run->execution);
        canvas_add(&parts[side], verdict_style(!run->failures), "%s %s", verdict_mark(!run->failures),
                   sides->variant[side]->name);
        canvas_add(&parts[side], STYLE_PLAIN, "  ");
        canvas_wrap(&parts[side], g_str_equal(status, "cudaSuccess") ? STYLE_FAINT : STYLE_BAD, "%s", status);
        if (*time || sides->variant[side]->recorded)
            canvas_wrap(&parts[side], STYLE_FAINT, "  %s%s",
                        sides->variant[side]->recorded ? "recorded " : "", time);
    }
    canvas_join(canvas, parts, sides->count);
}

static void add_budgets(struct canvas *canvas, const struct sides *sides)
{
    if (!sides->run[0]->budgets->len)
        return;
    struct canvas parts[MOST_PARTS];
    text_add_spacer(canvas, sides->count);
    canvas_split(canvas, parts, sides->count);
    for (unsigned side = 0; side < sides->count; side++) {
        const GArray *budgets = sides->run[side]->budgets;
        bool exceeded = sides->run[side]->failures & FAILURE_BUDGET;
        canvas_add(&parts[side], STYLE_STRONG, "budget  ");
        canvas_wrap(&parts[side], exceeded ? STYLE_BAD : STYLE_FAINT, "%s", exceeded ? "exceeded" : "kept");
        for (unsigned i = 0; i < budgets->len; i++) {
            const struct budget_use *use = &g_array_index(budgets, struct budget_use, i);
            g_autofree char *words = budget_words(use);
            canvas_add(&parts[side], STYLE_BAD, "%s ", use->exceeded ? "✗" : " ");
            canvas_wrap(&parts[side], use->exceeded ? STYLE_BAD : STYLE_PLAIN, "%s", words);
        }
    }
    canvas_join(canvas, parts, sides->count);
}

static void add_case(struct canvas *canvas, const struct sides *sides, unsigned rank)
{
    g_autofree char *title = case_title(sides->run[0]);
    canvas_rank(canvas, rank);
    canvas_rule(canvas, title);
    add_status(canvas, sides);
    g_autoptr(GPtrArray) names = sides_output_names(sides);
    for (unsigned i = 0; i < names->len; i++) {
        struct comparison comparison = comparison_of(sides, names->pdata[i]);
        canvas_rank(canvas, comparison.side[0] && comparison.side[0]->wrong_count ? rank : RANK_LAST);
        text_add_output(canvas, &comparison);
    }
    canvas_rank(canvas, rank);
    text_add_printed(canvas, sides);
    add_budgets(canvas, sides);
    canvas_rule(canvas, nullptr);
}

/* On one line if they fit, if need be by pointing to the case above; and else each on its own. */
static void add_reasons(struct canvas *canvas, const struct case_result *run, const struct case_result *above)
{
    g_autofree char *joined = case_reasons(run, "; "), *listed = case_reasons(run, "\n");
    char *last = strrchr(listed, '\n');
    if (strlen(joined) <= canvas_room(canvas))
        canvas_wrap(canvas, STYLE_PLAIN, "%s", joined);
    else if (last && above && run->error_kinds && run->error_kinds == above->error_kinds &&
             g_str_has_prefix(last, "\nerror"))
        canvas_wrap(canvas, STYLE_PLAIN, "%.*s; same error%s", (int)(last - listed), listed,
                    strchr(last, ',') ? "s" : "");
    else
        canvas_wrap(canvas, STYLE_PLAIN, "%s", listed);
}

static void add_case_table(struct canvas *canvas, const struct result *result)
{
    enum { VERDICT_WIDTH = 8 };
    struct sides sides = sides_of(result, 0);
    const GPtrArray *cases = sides.variant[0]->cases;
    unsigned left = sizeof "case";
    for (unsigned i = 0; i < cases->len; i++)
        left = MAX(left, (unsigned)strlen(((struct case_result *)cases->pdata[i])->name) + 2);
    left = MIN(left, canvas->screen.columns / 3);

    canvas_add(canvas, STYLE_FAINT, "%-*s", (int)left, "case");
    for (unsigned side = 0; side < sides.count; side++) {
        canvas_pad(canvas, left + side * VERDICT_WIDTH);
        canvas_add(canvas, STYLE_FAINT, "%s", sides.variant[side]->name);
    }
    canvas_end_line(canvas);
    const struct case_result *above = nullptr;
    for (unsigned i = 0; i < cases->len; i++) {
        sides = sides_of(result, i);
        g_autofree char *safe = text_safe(sides.run[0]->name, -1), *name = text_fit(safe, left - 1);
        canvas_add(canvas, STYLE_PLAIN, "%s", name);
        for (unsigned side = 0; side < sides.count; side++) {
            bool passed = !sides.run[side]->failures;
            canvas_pad(canvas, left + side * VERDICT_WIDTH);
            canvas_add(canvas, verdict_style(passed), "%s %s", verdict_mark(passed), verdict_name(passed));
        }
        canvas_pad(canvas, left + sides.count * VERDICT_WIDTH);
        const struct case_result *run = sides.run[sides.run[0]->failures ? 0 : sides.count - 1];
        add_reasons(canvas, run, above);
        above = run;
    }
}

static void add_findings(struct canvas *canvas, const GPtrArray *findings, bool leading,
                         struct sources *sources)
{
    unsigned errors = 0, others = 0, left_out = 0;
    for (unsigned i = 0; i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        if (finding->severity == SEVERITY_ERROR ? ++errors > SHOWN_ERRORS : ++others > SHOWN_OTHERS) {
            left_out++;
            continue;
        }
        canvas_rank(canvas, leading && i == 0 ? RANK_FIRST : MIN(RANK_FURTHER_FINDING + i, RANK_LAST));
        canvas_gap(canvas);
        text_add_finding(canvas, finding, sources);
    }
    canvas_gap(canvas);
    if (left_out)
        canvas_wrap(canvas, STYLE_FAINT, "… and %u more finding%s; --format html or json shows all", left_out,
                    plural(left_out));
}

/* For an exceeded count that no note explains. */
static void add_costly_lines(struct canvas *canvas, const struct result *result, struct sources *sources)
{
    struct sides sides = sides_of(result, result_telling_case(result));
    const struct case_result *run = sides.run[0];
    for (unsigned i = 0; i < run->budgets->len && !run->hidden && !sides.variant[0]->findings->len; i++) {
        const struct budget_use *use = &g_array_index(run->budgets, struct budget_use, i);
        for (enum counter counter = 0; use->exceeded && counter < COUNTERS; counter++) {
            if (g_str_equal(use->name, counter_name(counter))) {
                canvas_gap(canvas);
                text_add_costly_lines(canvas, &run->execution, counter, sources);
            }
        }
    }
}

static void add_verdicts(struct canvas *canvas, const struct result *result)
{
    canvas_rank(canvas, RANK_ALWAYS);
    canvas_gap(canvas);
    for (unsigned i = 0; i < result->variants->len; i++) {
        const struct variant_result *variant = result->variants->pdata[i];
        if (result_is_students(result) && !variant_shows_findings(result, variant))
            continue;
        const char *undecided = variant_undecided(variant);
        g_autofree char *tally = variant_tally(result, variant);
        if (undecided) {
            canvas_add(canvas, STYLE_WARNING, "not checked: ");
            canvas_wrap(canvas, STYLE_PLAIN, "%s", undecided);
        }
        canvas_add(canvas, verdict_style(variant->passed), "%s %s %s: ", verdict_mark(variant->passed),
                   variant->name, variant_verdict(variant));
        canvas_wrap(canvas, STYLE_PLAIN, "%s", tally);
    }
    if (result->speedup > 0)
        canvas_wrap(canvas, STYLE_PLAIN, "speed-up of the fixed variant on this GPU: %.2f×", result->speedup);
}

static bool outputs_lead(const struct result *result)
{
    const struct variant_result *first = result->variants->pdata[0];
    return first->cases->len && !findings_have_error(first->findings) &&
           sides_of(result, result_telling_case(result)).run[0]->failures &
               (FAILURE_MISMATCH | FAILURE_CHANGED_INPUT);
}

static void add_lab(struct canvas *canvas, const struct result *result, const char *symptom,
                    struct sources *sources)
{
    canvas_add(canvas, STYLE_STRONG, "%s", result->lab);
    bool titled = result->title && !g_str_equal(result->title, result->lab);
    canvas_add(canvas, STYLE_FAINT, "%s", titled ? " · " : "");
    canvas_wrap(canvas, STYLE_PLAIN, "%s", titled ? result->title : "");
    if (symptom) {
        canvas_rank(canvas, RANK_SYMPTOM);
        canvas_gap(canvas);
        markdown_add(canvas, symptom);
        canvas_gap(canvas);
    }

    const struct variant_result *first = result->variants->pdata[0];
    if (!first->compiled || !first->cases->len)
        return;
    canvas_rank(canvas, result->checked ? RANK_SYMPTOM : RANK_ALWAYS);
    canvas_wrap(canvas, result->checked ? STYLE_FAINT : STYLE_WARNING, "%s", backend_words(result));
    struct sides sides = sides_of(result, result_telling_case(result));
    if (!sides.run[0]->hidden)
        add_case(canvas, &sides, outputs_lead(result) ? RANK_FIRST : RANK_CASE);
    canvas_rank(canvas, RANK_CASE_TABLE);
    add_case_table(canvas, result);
    canvas_rank(canvas, RANK_FIRST);
    add_costly_lines(canvas, result, sources);
}

/* All of it, unless the program was stopped for printing without end. */
static void add_stream(struct canvas *canvas, const GString *bytes, bool flooded)
{
    size_t length = flooded ? 0 : bytes->len;
    for (unsigned lines = 0; length < MIN(bytes->len, FLOOD_BYTES) && lines < FLOOD_LINES; length++)
        lines += bytes->str[length] == '\n';
    g_autofree char *safe = text_safe(bytes->str, (gssize)length);
    canvas_add(canvas, STYLE_PLAIN, "%s%s", safe, *safe && !g_str_has_suffix(safe, "\n") ? "\n" : "");
    if (length < bytes->len)
        canvas_wrap(canvas, STYLE_FAINT, "… and %zu more bytes", bytes->len - length);
}

static void add_program(struct canvas *canvas, const struct result *result)
{
    const struct execution *execution = program_execution(result);
    if (execution->ending == ENDING_NOT_RUN)
        return;
    bool flooded = execution->ending == ENDING_OUTPUT_LIMIT;
    add_stream(canvas, execution->printed, flooded);
    if (execution->errors->len) {
        canvas_rule(canvas, "standard error");
        add_stream(canvas, execution->errors, flooded);
    }
    g_autofree char *ending = program_ending(result);
    canvas_rule(canvas, ending);
    canvas_wrap(canvas, result->checked ? STYLE_FAINT : STYLE_WARNING, "%s", backend_words(result));
}

void report_add_text(struct canvas *canvas, const struct result *result, const char *symptom)
{
    struct sources sources = sources_new(result);
    if (result->lab)
        add_lab(canvas, result, symptom, &sources);
    else
        add_program(canvas, result);
    for (unsigned i = 0; i < result->variants->len; i++) {
        const struct variant_result *variant = result->variants->pdata[i];
        if (!variant_shows_findings(result, variant))
            continue;
        if (i > 0 && variant->findings->len)
            canvas_rule(canvas, variant->name);
        add_findings(canvas, variant->findings, i == 0 && !outputs_lead(result), &sources);
    }
    add_verdicts(canvas, result);
    sources_clear(&sources);
}

char *report_text(const struct result *result, struct screen screen)
{
    struct canvas canvas = canvas_new(screen);
    report_add_text(&canvas, result, nullptr);
    return canvas_finish(&canvas);
}
