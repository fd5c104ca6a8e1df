#include "author/handout.h"
#include "author/selection.h"
#include "cli/command.h"

static char *out;

static const GOptionEntry options[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The new folder to write (default: handout)", "DIR"},
    {0},
};

static void print_summary(const GPtrArray *labs, const GPtrArray *notices, const char *folder)
{
    unsigned graded = 0;
    for (unsigned i = 0; i < labs->len; i++)
        graded += ((struct lab *)labs->pdata[i])->settings->graded;
    struct canvas canvas = canvas_new(screen_of_stdout());
    for (unsigned i = 0; i < notices->len; i++)
        canvas_wrap(&canvas, STYLE_WARNING, "%s", (char *)notices->pdata[i]);
    canvas_wrap(&canvas, STYLE_PLAIN,
                "Wrote %s: %u graded, without answers%s; %u for practice, with answers.", folder, graded,
                graded ? " (scanned for leaks)" : "", labs->len - graded);
    canvas_wrap(&canvas, STYLE_PLAIN, "Students start with 'culab init DIR --course %s'.", folder);
    canvas_print(&canvas);
}

static enum status run(const struct invocation *invocation, GError **error)
{
    const char *folder = out ? out : "handout";
    bool names_course = invocation->argument_count == 1 && course_exists(invocation->arguments[0]);
    g_autoptr(Course) course = names_course ? course_open(invocation->arguments[0], nullptr, error)
                                            : invocation_course(invocation, error);
    g_autoptr(GPtrArray) labs = course ? selection_of_labs(course, invocation->arguments, error) : nullptr;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    if (!labs || !handout_write(course, labs, folder, invocation->jobs, notices, error))
        return STATUS_CANNOT;
    print_summary(labs, notices, folder);
    return STATUS_HOLDS;
}

const struct command handout_command = {
    .name = "handout",
    .usage = "[LAB...]",
    .summary = "Write the course as students get it, without the graded labs' answers",
    .details =
        "Practice labs come whole. A lab with 'graded = yes' comes without its fixed source, reference, "
        "explanation, hidden cases and seeds; its fixed column is recorded for the public cases. "
        "Nothing is written if a file would give an answer away.",
    .audience = FOR_INSTRUCTORS,
    .takes = TAKES_JOBS | TAKES_COURSE,
    .options = options,
    .run = run,
};
