#include "base/paths.h"
#include "base/text.h"
#include "cli/command.h"
#include "student/coach.h"

/* In a checkout, culab is seldom in PATH. */
static char *program_word()
{
    g_autofree char *found = g_find_program_in_path("culab"), *own = path_installed("bin/culab");
    return text_shell_word(found ? "culab" : own);
}

static void print_summary(const struct workspace *workspace, const char *folder, const GPtrArray *labs,
                          const enum supply *supplies)
{
    struct canvas canvas = canvas_new(screen_of_stdout());
    unsigned count[SUPPLY_FAILED] = {};
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        if (lab->error) {
            canvas_wrap(&canvas, STYLE_WARNING, "left out %s: %s", lab->name, lab->error->message);
        } else {
            count[supplies[i]]++;
            coach_add_outdated(&canvas, workspace, lab);
        }
    }
    canvas_wrap(&canvas, STYLE_PLAIN, "%s: %u lab%s added, %u updated, %u kept", folder, count[SUPPLY_ADDED],
                plural(count[SUPPLY_ADDED]), count[SUPPLY_REFRESHED], count[SUPPLY_KEPT]);
    g_autofree char *quoted = text_shell_word(folder), *program = program_word();
    canvas_add(&canvas, STYLE_PLAIN, "\nTo start:\n");
    if (!g_str_equal(folder, "."))
        canvas_add(&canvas, STYLE_STRONG, "    cd %s\n", quoted);
    canvas_add(&canvas, STYLE_STRONG, "    %s watch\n", program);
    canvas_print(&canvas);
}

static enum status run(const struct invocation *invocation, GError **error)
{
    const char *folder = invocation->arguments[0];
    g_autoptr(Workspace) workspace = workspace_open(folder, error);
    struct invocation there = {.course = invocation->course, .workspace = workspace};
    g_autoptr(Course) course = workspace ? invocation_course(&there, error) : nullptr;
    if (!course)
        return STATUS_USAGE;
    g_autoptr(GPtrArray) labs = course_labs(course);
    if (!labs->len) {
        fail(error, STATUS_USAGE, "there are no labs in %s", course->folder);
        return STATUS_USAGE;
    }
    g_autofree enum supply *supplies = g_new(enum supply, labs->len);
    if (!workspace_adopt(workspace, course, error) || !workspace_supply(workspace, labs, supplies, error))
        return STATUS_CANNOT;
    print_summary(workspace, folder, labs, supplies);
    return STATUS_HOLDS;
}

const struct command init_command = {
    .name = "init",
    .usage = "DIR",
    .summary = "Make a workspace with your own copy of each lab",
    .details = "DIR gets one file to edit for each lab, and compile flags for clangd. Run it again after the "
               "course has changed: it adds new labs, updates the files that you have not edited, and leaves "
               "the others alone.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_COURSE,
    .run = run,
};
