/* invocation.c: the course and the lab that a command is about. */
#include "cli/command.h"

struct course *invocation_course(const struct invocation *invocation, GError **error)
{
    const char *remembered = workspace_course(invocation->workspace);
    struct course *course = course_open(invocation->course, remembered, error);
    if (!course && remembered && !invocation->course && !g_file_test(remembered, G_FILE_TEST_IS_DIR))
        g_prefix_error(error, "if this workspace's course has moved, run 'culab init . --course DIR': ");
    return course;
}

struct lab *invocation_lab(const struct invocation *invocation, const struct course *course,
                           const struct lab_overrides *overrides, GError **error)
{
    const char *named = invocation->arguments[0];
    if (named && g_str_has_suffix(named, ".cu")) {
        g_autofree char *name = g_path_get_basename(named);
        *strrchr(name, '.') = '\0';
        if (course_has_name(course, name))
            return course_lab(course, name, overrides, error);
        fail(error, STATUS_USAGE,
             "%s is named after no lab; try it with 'culab run LAB --source FILE', or if it has a main with "
             "'culab check FILE'",
             named);
        return nullptr;
    }
    if (named)
        return course_lab(course, named, overrides, error);
    if (!invocation->workspace) {
        fail(error, STATUS_USAGE,
             "name a lab, since this folder is in no workspace; 'culab list' shows them");
        return nullptr;
    }
    g_autoptr(GPtrArray) labs = course_labs(course);
    const struct lab *current = workspace_current(invocation->workspace, labs);
    if (current)
        return course_lab(course, current->name, overrides, error);
    fail(error, STATUS_USAGE, "the course in %s has no lab that works", course->folder);
    return nullptr;
}
