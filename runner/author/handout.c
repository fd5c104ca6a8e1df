#include "author/handout.h"

#include "author/bundle.h"
#include "author/secrets.h"
#include "author/standalone.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "judge/judge.h"

/* One lab's share of the handout. */
struct lab_handout {
    const struct lab *lab;
    GHashTable *files;
    struct secrets *secrets; /* of a graded lab */
    GPtrArray *notices;
};

static void add_settings(struct lab_handout *part)
{
    const struct lab *lab = part->lab;
    g_autofree char *name = g_strconcat(lab->name, ".ini", nullptr);
    bundle_add_text(part->files, lab->name, name, settings_text(lab->settings, lab->settings->graded));
}

/* A file outside the lab's folder keeps its place beside it, unless that is in another lab. */
static bool add_named_file(struct lab_handout *part, const char *file, GError **error)
{
    const struct lab *lab = part->lab;
    g_autofree char *from = g_canonicalize_filename(file, lab->folder);
    g_autofree char *course = g_path_get_dirname(lab->folder);
    const char *place = path_below(course, from);
    g_autofree char *top = place ? g_strndup(from, (size_t)(strchrnul(place, '/') - from)) : nullptr;
    if (!place || g_str_has_suffix(from, ".ini") || (strcmp(top, lab->folder) != 0 && lab_exists(top)))
        return fail(
            error, STATUS_USAGE,
            "lab '%s': its lab.c needs %s, which cannot go into a handout; copy it into the lab's folder",
            lab->name, file);
    return bundle_copy(part->files, nullptr, place, from, error);
}

static bool gather_practice(struct lab_handout *part, GError **error)
{
    const struct lab *lab = part->lab;
    g_autofree char *plugin_name = g_strconcat(lab->name, ".so", nullptr);
    const char *const files[][2] = {{"lab.c", lab->reference},
                                    {"buggy.cu", lab->buggy},
                                    {"fixed.cu", lab->fixed},
                                    {"lesson.md", lab->lesson_file},
                                    {plugin_name, lab->plugin}};
    for (unsigned i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i][1] && !bundle_copy(part->files, lab->name, files[i][0], files[i][1], error))
            return false;

    g_autoptr(GPtrArray) named = lab_named_files(lab);
    for (unsigned i = 0; i < named->len; i++)
        if (!add_named_file(part, named->pdata[i], error))
            return false;

    /* Such as a picture for the lesson. A bare plugin's folder is the course's. */
    g_autoptr(GDir) listing = lab->reference ? g_dir_open(lab->folder, 0, nullptr) : nullptr;
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(lab->folder, file, nullptr);
        g_autofree char *lower = g_ascii_strdown(file, -1);
        bool wanted = *file != '.' && !strstr(lower, ".ini") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
        if (wanted && !bundle_copy(part->files, lab->name, file, path, error))
            return false;
    }
    return true;
}

static char *lesson_for_students(struct lab_handout *part, const struct lesson *lesson)
{
    GString *text = g_string_new(nullptr);
    g_string_append_printf(text, "# %s\n", lesson->title ? lesson->title : lab_title(part->lab));
    if (lesson->symptom)
        g_string_append_printf(text, "\n## Symptom\n\n%s\n", lesson->symptom);
    for (unsigned i = 0, kept = 0; i < lesson->hints->len; i++) {
        const char *hint = lesson->hints->pdata[i];
        struct haystack haystack = haystack_new(hint, strlen(hint));
        g_autofree char *leak = secrets_find(part->secrets, haystack, true);
        haystack_clear(&haystack);
        if (leak)
            g_ptr_array_add(part->notices, g_strdup_printf("%s: hint %u is left out, since it holds %s",
                                                           part->lab->name, i + 1, leak));
        else
            g_string_append_printf(text, "\n## Hint %u\n\n%s\n", ++kept, hint);
    }
    return g_string_free(text, false);
}

static bool gather_graded(struct lab_handout *part, GError **error)
{
    const struct lab *lab = part->lab;
    g_autoptr(Lesson) lesson = lesson_read(lab, error);
    g_autofree char *buggy = lesson ? lab_variant_text(lab, VARIANT_BUGGY, error) : nullptr;
    g_autofree char *fixed = buggy ? lab_variant_text(lab, VARIANT_FIXED, error) : nullptr;
    g_autoptr(Judge) judge =
        fixed ? judge_open(lab, &(struct judge_options){.backend = BACKEND_SIM, .jobs = 1}, error) : nullptr;
    GBytes *recording = judge ? judge_record(judge, error) : nullptr;
    if (!recording)
        return false;
    part->secrets = secrets_new(lab, lesson, buggy, fixed);
    bundle_add(part->files, lab->name, LAB_RECORDING, recording);
    bundle_add_text(part->files, lab->name, "buggy.cu", g_steal_pointer(&buggy));
    bundle_add_text(part->files, lab->name, "lesson.md", lesson_for_students(part, lesson));
    return true;
}

static bool gather_step(void *parts, unsigned index, GError **error)
{
    struct lab_handout *part = (struct lab_handout *)parts + index;
    if (part->lab->error) {
        g_propagate_error(error, g_error_copy(part->lab->error));
        return false;
    }
    if (part->lab->recording)
        return fail(error, STATUS_USAGE, "lab '%s' is from a handout already", part->lab->name);
    add_settings(part);
    return lab_check_standalone(part->lab, error) &&
           (part->lab->settings->graded ? gather_graded : gather_practice)(part, error);
}

/* A lab from elsewhere may bring a chapter that the course lacks. */
static char *course_text(const struct course *course, const GPtrArray *labs)
{
    g_autoptr(GHashTable) unlisted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    bool own_labs = !course->built_in;
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        own_labs = own_labs || course_holds(course, lab);
        if (lab->settings->chapter)
            g_hash_table_add(unlisted, g_ascii_strdown(lab->settings->chapter, -1));
    }
    GString *text = g_string_new("[course]\n");
    ini_append(text, "title", own_labs ? course->title : nullptr);
    g_autoptr(GString) chapters = g_string_new(nullptr);
    for (unsigned i = 0; own_labs && i < course->chapters->len; i++) {
        const struct chapter *chapter = course->chapters->pdata[i];
        if (!g_hash_table_remove(unlisted, chapter->name))
            continue;
        g_string_append_printf(chapters, "\n[chapter.%s]\n", chapter->name);
        ini_append(chapters, "title", chapter->title);
    }
    /* A course that lists no chapters accepts any. */
    if (g_hash_table_size(unlisted) == 0)
        g_string_append(text, chapters->str);
    return g_string_free(text, false);
}

struct handout {
    struct lab_handout *parts;
    unsigned count;
    GHashTable *files;
};

static bool scan_file(const struct handout *handout, const char *path, GBytes *bytes, GError **error)
{
    struct haystack haystack = haystack_new(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
    bool is_recording = g_str_has_suffix(path, "/" LAB_RECORDING), clean = true;
    for (const struct lab_handout *part = handout->parts; clean && part < handout->parts + handout->count;
         part++) {
        bool own = part->secrets && g_hash_table_contains(part->files, path);
        g_autofree char *leak =
            own || (part->secrets && !is_recording) ? secrets_find(part->secrets, haystack, own) : nullptr;
        if (leak)
            clean = fail(error, STATUS_FAILS,
                         "no handout was written: %s would give away the graded lab '%s', since it holds %s",
                         path, part->lab->name, leak);
    }
    haystack_clear(&haystack);
    return clean;
}

static bool scan(const struct handout *handout, GError **error)
{
    GHashTableIter files;
    void *path, *bytes;
    g_hash_table_iter_init(&files, handout->files);
    while (g_hash_table_iter_next(&files, &path, &bytes))
        if (!scan_file(handout, path, bytes, error))
            return false;
    return true;
}

/* Every student has culab's own labs, with their answers. */
static bool scan_built_in(const struct handout *handout, GError **error)
{
    g_autoptr(Course) course = course_built_in(error);
    g_autoptr(GPtrArray) labs = course ? course_labs(course) : nullptr;
    for (unsigned i = 0; labs && i < labs->len; i++) {
        const struct lab *known = labs->pdata[i];
        g_autofree char *fixed = lab_variant_text(known, VARIANT_FIXED, nullptr);
        struct haystack haystack = haystack_new(fixed, fixed ? strlen(fixed) : 0);
        for (struct lab_handout *part = handout->parts; part < handout->parts + handout->count; part++) {
            g_autofree char *leak = part->secrets ? secrets_find(part->secrets, haystack, false) : nullptr;
            if (leak)
                g_ptr_array_add(part->notices,
                                g_strdup_printf("%s: its answer comes with every culab, as the lab '%s'; "
                                                "change the task before you grade it",
                                                part->lab->name, known->name));
        }
        haystack_clear(&haystack);
    }
    return course != nullptr;
}

static bool names_differ(const GPtrArray *labs, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < labs->len; i++) {
        char *name = ((struct lab *)labs->pdata[i])->name;
        if (!g_hash_table_add(names, name))
            return fail(error, STATUS_USAGE, "a handout cannot hold two labs named '%s'", name);
    }
    return true;
}

static void add_to_bundle(void *path, void *bytes, void *bundle)
{
    bundle_add(bundle, nullptr, path, g_bytes_ref(bytes));
}

bool handout_write(const struct course *course, const GPtrArray *labs, const char *folder, unsigned jobs,
                   GPtrArray *notices, GError **error)
{
    g_autofree struct lab_handout *parts = g_new(struct lab_handout, labs->len);
    for (unsigned i = 0; i < labs->len; i++)
        parts[i] = (struct lab_handout){labs->pdata[i], bundle_new(), nullptr,
                                        g_ptr_array_new_with_free_func(g_free)};
    bool sound = bundle_may_write(folder, error) && names_differ(labs, error) &&
                 parallel_for(labs->len, jobs, gather_step, parts, error);

    g_autoptr(GHashTable) files = bundle_new();
    if (sound)
        bundle_add_text(files, nullptr, "course.ini", course_text(course, labs));
    for (unsigned i = 0; i < labs->len; i++)
        g_hash_table_foreach(parts[i].files, add_to_bundle, files);
    struct handout handout = {parts, labs->len, files};
    sound = sound && scan(&handout, error) && scan_built_in(&handout, error);
    for (unsigned i = 0; i < labs->len; i++) {
        g_ptr_array_extend_and_steal(notices, parts[i].notices);
        g_hash_table_unref(parts[i].files);
        g_clear_pointer(&parts[i].secrets, secrets_free);
    }
    return sound && bundle_write(files, folder, error);
}
