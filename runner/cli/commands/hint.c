#include "cli/command.h"
#include "student/coach.h"

static int step;

static enum status run(const struct invocation *invocation, GError **error)
{
    if (step < 0) {
        fail(error, STATUS_USAGE, "--step counts from 1");
        return STATUS_USAGE;
    }
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? invocation_lab(invocation, course, nullptr, error) : nullptr;
    if (!lab)
        return STATUS_USAGE;
    struct canvas canvas = canvas_new(screen_of_stdout());
    coach_add_hints(&canvas, invocation->workspace, lab, (unsigned)step, error);
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

static const GOptionEntry options[] = {
    {"step", 0, 0, G_OPTION_ARG_INT, &step, "Show the hints up to this one", "N"},
    {0},
};

const struct command hint_command = {
    .name = "hint",
    .usage = "[LAB]",
    .summary = "Reveal one more hint",
    .details =
        "A workspace remembers how many hints you have seen. Without LAB, it is the lab that you ran last.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_COURSE,
    .options = options,
    .run = run,
};
