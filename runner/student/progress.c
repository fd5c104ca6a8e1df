#include "student/progress.h"

#include "report/shorten.h"

enum { BAR_WIDTH = 20 };

static unsigned count_passed(const struct workspace *workspace, const GPtrArray *labs)
{
    unsigned passed = 0;
    for (unsigned i = 0; i < labs->len; i++)
        passed += workspace_state(workspace, labs->pdata[i]) == LAB_PASSED;
    return passed;
}

void progress_add_bar(struct canvas *canvas, const struct workspace *workspace, const GPtrArray *labs)
{
    unsigned passed = count_passed(workspace, labs), full = passed * BAR_WIDTH / MAX(labs->len, 1);
    full = MAX(full, passed > 0);
    canvas_repeat(canvas, STYLE_GOOD, "█", full);
    canvas_repeat(canvas, STYLE_FAINT, "░", BAR_WIDTH - full);
    canvas_add(canvas, STYLE_PLAIN, " %u of %u passed", passed, labs->len);
}

void progress_add_mark(struct canvas *canvas, enum lab_state state)
{
    static const char *const marks[] = {[LAB_NEW] = "·", [LAB_STARTED] = "~", [LAB_PASSED] = "✓"};
    static const enum style styles[] = {STYLE_FAINT, STYLE_WARNING, STYLE_GOOD};
    canvas_add(canvas, styles[state], "%s ", marks[state]);
}

static void add_lab(struct canvas *canvas, enum lab_state state, const char *name, bool current)
{
    canvas_add(canvas, STYLE_ACCENT, "%s", current ? "▸" : " ");
    progress_add_mark(canvas, state);
    canvas_add(canvas, current ? STYLE_STRONG : STYLE_PLAIN, "%s", name);
}

void progress_add_chapters(struct canvas *canvas, const struct workspace *workspace,
                           const struct course *course, const GPtrArray *labs)
{
    const struct lab *current = workspace_current(workspace, labs);
    unsigned pitch = 0, column = 0, place = 0;
    g_ptr_array_find((GPtrArray *)labs, current, &place);
    for (unsigned i = 0; i < labs->len; i++)
        pitch = MAX(pitch, (unsigned)strlen(((struct lab *)labs->pdata[i])->name) + 4);
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        const char *chapter = course_chapter_title(course, lab);
        bool opens = i == 0 || g_strcmp0(chapter, course_chapter_title(course, labs->pdata[i - 1])) != 0;
        if (i > 0 && (opens || column + pitch > canvas->screen.columns + 1)) {
            canvas_end_line(canvas);
            column = 0;
        }
        if (column == 0) /* the rows around the current lab matter most */
            canvas_rank(canvas, MIN(RANK_FIRST + ABS((int)(i - place)), RANK_LAST));
        if (opens)
            canvas_wrap(canvas, STYLE_STRONG, "%s",
                        chapter         ? chapter
                        : lab->settings ? "Labs"
                                        : "Broken labs");
        canvas_pad(canvas, column);
        add_lab(canvas, workspace_state(workspace, lab), lab->name, lab == current);
        column += pitch;
    }
    canvas_end_line(canvas);
    canvas_rank(canvas, RANK_ALWAYS);
    canvas_gap(canvas);
    canvas_wrap(canvas, STYLE_FAINT, PROGRESS_LEGEND "   ▸ current");
}

json_t *progress_json(const struct workspace *workspace, const GPtrArray *labs)
{
    const struct lab *current = workspace_current(workspace, labs);
    json_t *list = json_array();
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        json_array_append_new(list, json_pack("{ss ss si}", "name", lab->name, "state",
                                              lab_state_name(workspace_state(workspace, lab)), "hints",
                                              workspace_hints(workspace, lab)));
    }
    return json_pack("{si si ss? so}", "passed", count_passed(workspace, labs), "total", labs->len, "current",
                     current ? current->name : nullptr, "labs", list);
}
