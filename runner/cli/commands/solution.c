#include "cli/command.h"
#include "student/coach.h"

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? invocation_lab(invocation, course, nullptr, error) : nullptr;
    if (!lab)
        return STATUS_USAGE;
    struct canvas canvas = canvas_new(screen_of_stdout());
    coach_add_solution(&canvas, lab, error);
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

const struct command solution_command = {
    .name = "solution",
    .usage = "[LAB]",
    .summary = "Show the buggy source beside the fixed one, and the explanation",
    .details = "Your own file stays as it is. A graded lab has no solution to show.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_COURSE,
    .run = run,
};
