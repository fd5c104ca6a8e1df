#include "course/course.h"

#include "base/nearest.h"
#include "base/paths.h"

#include <stdlib.h>

static void chapter_free(struct chapter *chapter)
{
    g_free(chapter->name);
    g_free(chapter->title);
    g_free(chapter);
}

/* Past the last chapter when there is none of that name. */
static unsigned chapter_index(const struct course *course, const char *name)
{
    for (unsigned i = 0; name && i < course->chapters->len; i++)
        if (g_ascii_strcasecmp(((struct chapter *)course->chapters->pdata[i])->name, name) == 0)
            return i;
    return course->chapters->len;
}

static struct chapter *find_or_add_chapter(struct course *course, const char *name)
{
    unsigned index = chapter_index(course, name);
    if (index == course->chapters->len) {
        struct chapter *chapter = g_new(struct chapter, 1);
        *chapter = (struct chapter){g_strdup(name), g_strdup(name)};
        g_ptr_array_add(course->chapters, chapter);
    }
    return course->chapters->pdata[index];
}

static bool read_heading_entry(struct course *course, const struct ini_entry *entry, GError **error)
{
    static const char *const sections[] = {"course", "chapter.NAME", "run", "tolerance", "limits", nullptr};
    char **title = &course->title;
    if (g_str_has_prefix(entry->section, "chapter."))
        title = &find_or_add_chapter(course, entry->section + strlen("chapter."))->title;
    else if (strcmp(entry->section, "course") != 0)
        return ini_unknown(entry, "section", entry->section, sections, error);
    if (!entry->key)
        return true;
    if (strcmp(entry->key, "title") != 0)
        return ini_unknown(entry, "key", entry->key, (const char *[]){"title", nullptr}, error);
    g_free(*title);
    *title = g_strdup(entry->value);
    return true;
}

static bool read_course_file(struct course *course, GError **error)
{
    GPtrArray *entries = course->defaults;
    if (!ini_read(course->settings_file, entries, error))
        return false;
    for (unsigned i = 0; i < entries->len; i++) {
        const struct ini_entry *entry = entries->pdata[i];
        if (settings_section_is_shared(entry->section))
            continue;
        if (!read_heading_entry(course, entry, error))
            return false;
        g_ptr_array_remove_index(entries, i--);
    }
    struct settings *tried = settings_new((const GPtrArray *[LAYERS]){entries}, error);
    if (tried)
        settings_free(tried);
    return tried != nullptr;
}

/* Follows links, so that findings name the files that people edit. */
static char *real_folder(const char *folder, const char *below)
{
    g_autofree char *path = g_build_filename(folder, below, nullptr);
    char resolved[PATH_MAX];
    return realpath(path, resolved) && g_file_test(resolved, G_FILE_TEST_IS_DIR) ? g_strdup(resolved)
                                                                                 : nullptr;
}

static bool holds_file(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool course_exists(const char *folder)
{
    return *folder && (holds_file(folder, "course.ini") || holds_file(folder, "configs/course.ini"));
}

static bool is_half_of_course(const char *folder)
{
    if (g_str_has_suffix(folder, "/configs"))
        return holds_file(folder, "course.ini") && holds_file(folder, "../labs");
    return g_str_has_suffix(folder, "/labs") && !holds_file(folder, "course.ini") &&
           (holds_file(folder, "../configs/course.ini") || holds_file(folder, "../course.ini"));
}

static struct course *course_read(const char *folder, GError **error)
{
    g_autoptr(Course) course = g_new0(struct course, 1);
    course->chapters = g_ptr_array_new_with_free_func((GDestroyNotify)chapter_free);
    course->defaults = ini_entries_new();
    course->folder = real_folder(folder, "");
    if (!course->folder) {
        fail(error, STATUS_USAGE, "there is no course folder '%s'", folder);
        return nullptr;
    }
    if (is_half_of_course(course->folder))
        *strrchr(course->folder, '/') = '\0';
    course->title = g_path_get_basename(course->folder);

    bool split = holds_file(course->folder, "configs/course.ini");
    bool nested = course_exists(course->folder);
    course->configs_folder = real_folder(course->folder, split ? "configs" : "");
    course->labs_folder = nested ? real_folder(course->folder, "labs") : nullptr;
    if (!course->labs_folder)
        course->labs_folder = g_strdup(course->folder);
    if (nested)
        course->settings_file = g_build_filename(course->configs_folder, "course.ini", nullptr);
    return !nested || read_course_file(course, error) ? g_steal_pointer(&course) : nullptr;
}

struct course *course_built_in(GError **error)
{
    g_autofree char *own = path_installed("share/culab");
    struct course *course = course_read(own, error);
    if (course)
        course->built_in = true;
    return course;
}

/* The checkout that culab was built in holds its own course, not another. */
static bool stands_in_course()
{
    if (!course_exists("."))
        return false;
    g_autofree char *share = path_installed("share/culab"), *own = real_folder(share, "configs");
    g_autofree char *here = real_folder(".", holds_file(".", "course.ini") ? "" : "configs");
    return g_strcmp0(own, here) != 0;
}

struct course *course_open(const char *option, const char *fallback, GError **error)
{
    const char *choices[] = {option, g_getenv("CULAB_COURSE"), fallback};
    for (unsigned i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i] && *choices[i])
            return course_read(choices[i], error);
    return stands_in_course() ? course_read(".", error) : course_built_in(error);
}

void course_free(struct course *course)
{
    g_free(course->folder);
    g_free(course->title);
    g_free(course->settings_file);
    g_free(course->labs_folder);
    g_free(course->configs_folder);
    g_ptr_array_unref(course->chapters);
    g_ptr_array_unref(course->defaults);
    g_free(course);
}

static void check_chapter(const struct course *course, struct lab *lab)
{
    const char *chapter = lab->settings ? lab->settings->chapter : nullptr;
    unsigned count = course->chapters->len;
    if (!chapter || count == 0 || chapter_index(course, chapter) < count)
        return;
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (unsigned i = 0; i < count; i++)
        names[i] = ((struct chapter *)course->chapters->pdata[i])->name;
    struct ini_entry entry = {.origin = lab->settings->chapter_origin};
    ini_unknown(&entry, "chapter", chapter, names, &lab->error);
    g_clear_pointer(&lab->settings, settings_free);
}

static struct lab *load(const struct course *course, const char *path, const struct lab_overrides *overrides)
{
    struct lab *lab = lab_load(path, course->configs_folder, course->defaults, overrides);
    check_chapter(course, lab);
    return lab;
}

/* The path of the course's lab of that name, or null. */
static char *lab_path(const struct course *course, const char *name)
{
    const char *suffixes[] = {"", ".so"};
    for (unsigned i = 0; *name && *name != '.' && !strchr(name, '/') && i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(course->labs_folder, "/", name, suffixes[i], nullptr);
        if (lab_exists(path))
            return g_steal_pointer(&path);
    }
    return nullptr;
}

static int teaching_order(const void *first, const void *second, void *course)
{
    const struct lab *a = *(struct lab *const *)first, *b = *(struct lab *const *)second;
    if (!a->settings != !b->settings)
        return a->settings ? -1 : 1;
    if (a->settings && b->settings) {
        int chapters = (int)chapter_index(course, a->settings->chapter) -
                       (int)chapter_index(course, b->settings->chapter);
        if (chapters)
            return chapters;
        if (a->settings->order != b->settings->order)
            return a->settings->order < b->settings->order ? -1 : 1;
    }
    return strverscmp(a->name, b->name);
}

GPtrArray *course_labs(const struct course *course)
{
    GPtrArray *labs = g_ptr_array_new_with_free_func((GDestroyNotify)lab_free);
    g_autoptr(GDir) listing = g_dir_open(course->labs_folder, 0, nullptr);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *name =
            g_strndup(file, strlen(file) - (g_str_has_suffix(file, ".so") ? strlen(".so") : 0));
        g_autofree char *path = lab_path(course, name);
        if (path && g_str_has_suffix(path, file)) /* a folder hides a plugin of its name */
            g_ptr_array_add(labs, load(course, path, nullptr));
    }
    g_ptr_array_sort_with_data(labs, teaching_order, (void *)course);
    return labs;
}

/* A lab named by its path takes its defaults from the course around it, if any, and from no other. */
static struct lab *load_outside(const char *path, const struct lab_overrides *overrides, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(Course) around = course_read(parent, error);
    return around ? load(around, path, overrides) : nullptr;
}

static void report_unknown(const struct course *course, const char *typed, GError **error)
{
    if (strchr(typed, '/')) {
        bool exists = g_file_test(typed, G_FILE_TEST_EXISTS);
        fail(error, STATUS_USAGE, "'%s' is no lab: %s", typed,
             exists ? "a lab is a folder with a lab.c, or a prebuilt .so" : "there is no such folder");
        return;
    }
    g_autoptr(GPtrArray) labs = course_labs(course);
    g_autofree const char **names = g_new0(const char *, labs->len + 1);
    for (unsigned i = 0; i < labs->len; i++)
        names[i] = ((struct lab *)labs->pdata[i])->name;
    g_autofree char *hint = nearest_hint(typed, names);
    fail(error, STATUS_USAGE, "unknown lab '%s'%s", typed, hint);
}

struct lab *course_lab(const struct course *course, const char *name_or_folder,
                       const struct lab_overrides *overrides, GError **error)
{
    g_autofree char *inside = lab_path(course, name_or_folder);
    g_autofree char *outside = g_canonicalize_filename(name_or_folder, nullptr);
    g_autoptr(Lab) lab = nullptr;
    if (*name_or_folder && (!inside || course->built_in) && lab_exists(outside))
        lab = load_outside(outside, overrides, error);
    else if (inside)
        lab = load(course, inside, overrides);
    else
        report_unknown(course, name_or_folder, error);

    if (lab && lab->error) {
        g_propagate_error(error, g_steal_pointer(&lab->error));
        return nullptr;
    }
    return g_steal_pointer(&lab);
}

bool course_has_name(const struct course *course, const char *name)
{
    g_autofree char *path = lab_path(course, name);
    return path != nullptr;
}

bool course_holds(const struct course *course, const struct lab *lab)
{
    g_autofree char *own = lab_path(course, lab->name);
    return own && (strcmp(own, lab->folder) == 0 || g_strcmp0(own, lab->plugin) == 0);
}

const char *course_chapter_title(const struct course *course, const struct lab *lab)
{
    const char *name = lab->settings ? lab->settings->chapter : nullptr;
    unsigned index = chapter_index(course, name);
    return index < course->chapters->len ? ((struct chapter *)course->chapters->pdata[index])->title : name;
}
