#include "base/parallel.h"
#include "base/text.h"
#include "cli/command.h"
#include "judge/build.h"
#include "student/progress.h"

static json_t *lab_to_json(const struct course *course, const struct workspace *workspace,
                           const struct lab *lab)
{
    if (lab->error) {
        g_autofree char *message = g_utf8_make_valid(lab->error->message, -1);
        return json_pack("{ss ss}", "name", lab->name, "error", message);
    }
    const struct settings *settings = lab->settings;
    return json_pack("{ss ss* ss* ss* sf sb ss*}", "name", lab->name, "title", settings->title, "chapter",
                     settings->chapter, "chapter_title", course_chapter_title(course, lab), "points",
                     settings->points, "graded", settings->graded, "state",
                     workspace ? lab_state_name(workspace_state(workspace, lab)) : nullptr);
}

static void print_json(const struct course *course, const struct workspace *workspace, const GPtrArray *labs)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < labs->len; i++)
        json_array_append_new(list, lab_to_json(course, workspace, labs->pdata[i]));
    report_print_json(list);
}

static void draw_lab(struct canvas *canvas, const struct workspace *workspace, const struct lab *lab,
                     unsigned name_width)
{
    canvas_pad(canvas, 2);
    if (workspace)
        progress_add_mark(canvas, lab->error ? LAB_NEW : workspace_state(workspace, lab));
    unsigned column = canvas_column(canvas);
    canvas_add(canvas, STYLE_ACCENT, "%s  ", lab->name);
    canvas_pad(canvas, column + name_width + 2);
    if (lab->error)
        canvas_add(canvas, STYLE_BAD, "broken: %s\n", lab->error->message);
    else
        canvas_wrap(canvas, STYLE_PLAIN, "%s%s", lab_title(lab), lab->settings->graded ? " (graded)" : "");
}

static void print_text(const struct course *course, const struct workspace *workspace, const GPtrArray *labs)
{
    unsigned name_width = 0;
    for (unsigned i = 0; i < labs->len; i++)
        name_width = MAX(name_width, text_width(((struct lab *)labs->pdata[i])->name));

    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_wrap(&canvas, STYLE_STRONG, "%s", course->title);
    const char *chapter = nullptr;
    for (unsigned i = 0; i < labs->len; i++) {
        const char *own = course_chapter_title(course, labs->pdata[i]);
        if (i == 0 || g_strcmp0(own, chapter) != 0) {
            canvas_gap(&canvas);
            if (own)
                canvas_wrap(&canvas, STYLE_STRONG, "%s", own);
        }
        chapter = own;
        draw_lab(&canvas, workspace, labs->pdata[i], name_width);
    }
    canvas_gap(&canvas);
    if (labs->len == 0) {
        canvas_wrap(&canvas, STYLE_PLAIN, "There are no labs in %s. Add one with 'culab new'.",
                    course->labs_folder);
    } else if (workspace) {
        progress_add_bar(&canvas, workspace, labs);
        canvas_add(&canvas, STYLE_FAINT, "\n" PROGRESS_LEGEND "\n");
    } else {
        canvas_wrap(&canvas, STYLE_FAINT,
                    "See one with 'culab run LAB', or start the course with 'culab init DIR'.");
    }
    canvas_print(&canvas);
}

static bool check_step(void *labs, unsigned index, GError **)
{
    struct lab *lab = ((GPtrArray *)labs)->pdata[index];
    if (!lab->error)
        lab_check_prebuilt(lab, &lab->error);
    return true;
}

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    if (!course)
        return STATUS_USAGE;
    g_autoptr(GPtrArray) labs = course_labs(course);
    parallel_for(labs->len, invocation->jobs, check_step, labs, nullptr);
    (invocation->format == FORMAT_JSON ? print_json : print_text)(course, invocation->workspace, labs);
    return STATUS_HOLDS;
}

const struct command list_command = {
    .name = "list",
    .summary = "List the course's labs, and in a workspace your progress",
    .audience = FOR_STUDENTS,
    .takes = TAKES_JSON | TAKES_COURSE,
    .run = run,
};
