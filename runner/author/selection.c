#include "author/selection.h"

static bool add_named(GPtrArray *labs, const struct course *course, const char *name, GError **error)
{
    if (course_exists(name)) {
        g_autoptr(Course) named = course_open(name, nullptr, error);
        if (named)
            g_ptr_array_extend_and_steal(labs, course_labs(named));
        return named != nullptr;
    }
    struct lab *lab = course_lab(course, name, nullptr, error);
    if (lab)
        g_ptr_array_add(labs, lab);
    return lab != nullptr;
}

GPtrArray *selection_of_labs(const struct course *course, char **names, GError **error)
{
    g_autoptr(GPtrArray) labs =
        *names ? g_ptr_array_new_with_free_func((GDestroyNotify)lab_free) : course_labs(course);
    for (char **name = names; *name; name++)
        if (!add_named(labs, course, *name, error))
            return nullptr;
    if (labs->len > 0)
        return g_steal_pointer(&labs);
    fail(error, STATUS_USAGE, "there are no labs in %s", *names ? *names : course->labs_folder);
    return nullptr;
}
