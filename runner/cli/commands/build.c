#include "author/scaffold.h"
#include "cli/command.h"

static char *out;

static const GOptionEntry options[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The new folder to write", "DIR"},
    {0},
};

static enum status run(const struct invocation *invocation, GError **error)
{
    if (!out) {
        fail(error, STATUS_USAGE, "name the folder to write with --out DIR");
        return STATUS_USAGE;
    }
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? invocation_lab(invocation, course, nullptr, error) : nullptr;
    enum backend backend = invocation->backend == BACKEND_GPU ? BACKEND_GPU : BACKEND_SIM;
    return lab && scaffold_prebuilt(lab, backend, out, error) ? STATUS_HOLDS : STATUS_CANNOT;
}

const struct command build_command = {
    .name = "build",
    .usage = "LAB --out DIR",
    .summary = "Build a lab into a plugin that can be dropped into a course",
    .details =
        "Writes LAB.so, LAB.ini and LAB.md. The plugin holds both variants' sources, so it is no way to "
        "hide the answer: 'culab handout' is.",
    .audience = FOR_INSTRUCTORS,
    .takes = TAKES_BACKEND | TAKES_COURSE,
    .options = options,
    .run = run,
};
