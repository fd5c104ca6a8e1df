#include "base/paths.h"
#include "cli/command.h"

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? invocation_lab(invocation, course, nullptr, error) : nullptr;
    g_autofree char *backup = nullptr;
    if (!lab || !workspace_reset(invocation->workspace, lab, &backup, error))
        return STATUS_CANNOT;
    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_add(&canvas, STYLE_PLAIN, "%s.cu is the buggy source again\n", lab->name);
    if (backup)
        canvas_add(&canvas, STYLE_PLAIN, "your version is kept as %s\n", path_from_here(backup));
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

const struct command reset_command = {
    .name = "reset",
    .usage = "[LAB]",
    .summary = "Start a lab again, and keep a backup of your version",
    .details =
        "Your file moves to .culab/backups in the workspace, where no backup is ever replaced or deleted.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_COURSE | NEEDS_WORKSPACE,
    .run = run,
};
