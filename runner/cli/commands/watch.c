#include "student/watch.h"
#include "cli/command.h"

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? invocation_lab(invocation, course, nullptr, error) : nullptr;
    if (!lab)
        return STATUS_USAGE;
    struct watch_options options = {invocation->argument_count ? lab->name : nullptr, invocation->backend,
                                    invocation->jobs};
    return watch_course(invocation->workspace, course, options, error) ? STATUS_HOLDS : STATUS_CANNOT;
}

const struct command watch_command = {
    .name = "watch",
    .usage = "[LAB]",
    .summary = "Work through the course: rerun a lab each time you save it",
    .details = "Starts at LAB, or where you left off. The keys are h for a hint, n for the next lab that is "
               "left, p for the previous one, l for the list, r to rerun, m for more than fits the terminal, "
               "s for the solution once you have passed, and q to quit.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_BACKEND | TAKES_JOBS | TAKES_COURSE | NEEDS_WORKSPACE,
    .run = run,
};
