#include "cli/command.h"
#include "judge/judge.h"
#include "student/coach.h"

static char *source, *config, **assignments;
static int rows;

static const GOptionEntry options[] = {
    {"source", 0, 0, G_OPTION_ARG_FILENAME, &source, "Run this file in place of the buggy variant",
     "FILE.cu"},
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &config, "Read these settings on top of the lab's own",
     "FILE.ini"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments, "Change one setting; may be repeated",
     "SECTION.KEY=VALUE"},
    {"rows", 0, 0, G_OPTION_ARG_INT, &rows, "Shorten the text to this many rows, as 'culab watch' does", "N"},
    {0},
};

static struct result *run_lab(const struct invocation *invocation, const struct lab *lab, const char *path,
                              GError **error)
{
    struct judge_options how = {.backend = invocation->backend, .jobs = invocation->jobs, .timed = true};
    g_autoptr(Judge) judge = judge_open(lab, &how, error);
    return judge ? judge_run(judge, path, error) : nullptr;
}

/* Without LAB, a source that is named after a lab means that one. */
static struct lab *choose_lab(const struct invocation *invocation, const struct course *course,
                              GError **error)
{
    struct invocation by_source = {.arguments = (char *[]){source, nullptr}};
    g_autoptr(Lab) namesake =
        invocation->argument_count ? nullptr : invocation_lab(&by_source, course, nullptr, nullptr);
    return invocation_lab(namesake ? &by_source : invocation, course,
                          &(struct lab_overrides){config, assignments}, error);
}

/* The file that the command names, unless that is the workspace's own; or null. */
static const char *other_source(const struct invocation *invocation, const struct lab *lab)
{
    const char *named = invocation->arguments[0];
    if (source || !named || !g_str_has_suffix(named, ".cu"))
        return source;
    return invocation->workspace && workspace_holds(invocation->workspace, lab, named) ? nullptr : named;
}

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(Lab) lab = course ? choose_lab(invocation, course, error) : nullptr;
    if (!lab)
        return STATUS_USAGE;

    const char *other = other_source(invocation, lab), *named = invocation->arguments[0];
    bool named_by_folder = named && strchr(named, '/') && !g_str_has_suffix(named, ".cu");
    struct workspace *workspace =
        !other && !named_by_folder && course_holds(course, lab) ? invocation->workspace : nullptr;
    g_autofree char *path = workspace ? workspace_source(workspace, lab, error) : g_strdup(other);
    if (workspace && !path)
        return STATUS_CANNOT;

    g_autoptr(Result) result = run_lab(invocation, lab, path, error);
    if (!result || !coach_conclude(config || assignments ? nullptr : workspace, lab, result,
                                   invocation->format, MAX(rows, 0), error))
        return STATUS_CANNOT;
    return judge_status(result, error);
}

const struct command run_command = {
    .name = "run",
    .usage = "[LAB]",
    .summary = "Run a lab, with the buggy or your variant beside the fixed one",
    .details =
        "LAB is a name from 'culab list', a lab's folder, or your file LAB.cu. In a workspace your own "
        "source runs, and LAB "
        "defaults to the lab that you are at. The exit status is 0 when your source passes or, without "
        "one, when the buggy variant fails and the fixed one passes.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_BACKEND | TAKES_FORMAT | TAKES_JOBS | TAKES_COURSE,
    .options = options,
    .run = run,
};
