#include "student/coach.h"

#include "course/lesson.h"
#include "judge/build.h"
#include "report/diff.h"
#include "report/markdown.h"
#include "report/shorten.h"

#include <unistd.h>

bool coach_may_reveal(const struct lab *lab)
{
    return !lab->settings->graded && !lab->recording;
}

static void add_section(struct canvas *canvas, const char *title, const char *markdown)
{
    if (!markdown)
        return;
    canvas_gap(canvas);
    canvas_rule(canvas, title);
    markdown_add(canvas, markdown);
}

static void add_next_step(struct canvas *canvas, const struct lab *lab, const struct variant_result *first,
                          bool in_workspace)
{
    if (in_workspace && first->passed)
        canvas_wrap(canvas, STYLE_FAINT, "next: 'culab watch' goes on to the next lab");
    else if (in_workspace && first->compiled)
        canvas_wrap(canvas, STYLE_FAINT, "next: edit %s.cu, or ask for 'culab hint'", lab->name);
    else if (g_str_equal(first->name, "buggy"))
        canvas_wrap(canvas, STYLE_FAINT, "next: to fix it yourself, 'culab init DIR' makes a workspace");
}

void coach_add_outdated(struct canvas *canvas, const struct workspace *workspace, const struct lab *lab)
{
    if (workspace_outdated(workspace, lab))
        canvas_wrap(canvas, STYLE_WARNING,
                    "%s has changed in the course. Your edits stay; 'culab reset %s' gives the new version "
                    "and keeps a backup.",
                    lab->name, lab->name);
}

bool coach_conclude(struct workspace *workspace, const struct lab *lab, const struct result *result,
                    enum format format, unsigned rows, GError **error)
{
    /* A race can pass on a card, so a pass counts only with the checks. */
    const struct variant_result *first = result->variants->pdata[0];
    bool earned = first->passed && result->checked && !variant_undecided(first);
    if (format != FORMAT_TEXT) {
        report_print(result, format);
    } else {
        g_autoptr(Lesson) lesson = lesson_read(lab, error);
        if (!lesson)
            return false;
        bool untouched = workspace ? !workspace_edited(workspace, lab) : g_str_equal(first->name, "buggy");
        struct canvas canvas = canvas_new(screen_of_stdout());
        report_add_text(&canvas, result, untouched ? lesson->symptom : nullptr);
        canvas_rank(&canvas, RANK_FIRST);
        if (workspace && earned && coach_may_reveal(lab))
            add_section(&canvas, "explanation", lesson->explanation);
        if (workspace && !first->passed)
            coach_add_outdated(&canvas, workspace, lab);
        if (isatty(STDOUT_FILENO))
            add_next_step(&canvas, lab, first, workspace != nullptr);
        canvas_shorten(&canvas, rows);
        canvas_print(&canvas);
    }
    if (!workspace)
        return true;
    bool stays_passed = first->passed && workspace_state(workspace, lab) == LAB_PASSED;
    return workspace_record(workspace, lab, earned || stays_passed, error);
}

bool coach_add_hints(struct canvas *canvas, struct workspace *workspace, const struct lab *lab, unsigned step,
                     GError **error)
{
    g_autoptr(Lesson) lesson = lesson_read(lab, error);
    if (!lesson)
        return false;
    unsigned count = lesson->hints->len;
    if (workspace && !step && !workspace_take_hint(workspace, lab, count, error))
        return false;
    step = MIN(step ? step : workspace ? workspace_hints(workspace, lab) : 1, count);
    for (unsigned i = 0; i < step; i++) {
        g_autofree char *title = g_strdup_printf("%s: hint %u of %u", lab->name, i + 1, count);
        add_section(canvas, title, lesson->hints->pdata[i]);
    }
    canvas_gap(canvas);
    if (!count)
        canvas_wrap(canvas, STYLE_PLAIN, "'%s' has no hints", lab->name);
    else if (step == count && coach_may_reveal(lab))
        canvas_wrap(canvas, STYLE_FAINT, "that was the last hint; 'culab solution %s' shows the answer",
                    lab->name);
    else if (step < count && !workspace)
        canvas_wrap(canvas, STYLE_FAINT, "for the next one, add --step %u", step + 1);
    return true;
}

bool coach_add_solution(struct canvas *canvas, const struct lab *lab, GError **error)
{
    if (!coach_may_reveal(lab))
        return fail(error, STATUS_USAGE,
                    "'%s' is graded, so its solution is not shown; 'culab hint' may help", lab->name);
    g_autofree char *fixed = lab_variant_text(lab, VARIANT_FIXED, error);
    g_autofree char *buggy = fixed ? lab_variant_text(lab, VARIANT_BUGGY, error) : nullptr;
    g_autoptr(Lesson) lesson = buggy ? lesson_read(lab, error) : nullptr;
    if (!lesson)
        return false;
    g_autofree char *title = g_strconcat(lab->name, ": one repair", nullptr);
    canvas_rule(canvas, title);
    canvas_rank(canvas, RANK_FIRST);
    diff_add(canvas, (const char *[]){"buggy", "fixed"}, (const char *[]){buggy, fixed});
    canvas_rank(canvas, RANK_LAST);
    add_section(canvas, "explanation", lesson->explanation);
    return true;
}
