#include "course/lab.h"

#include "base/paths.h"
#include "base/text_file.h"

/* FOLDER/NAMESUFFIX if there is such a file, or null. */
static char *existing(const char *folder, const char *name, const char *suffix)
{
    g_autofree char *path = g_strconcat(folder, "/", name, suffix, nullptr);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : nullptr;
}

/* The folder's one file with that suffix, in either letter case. Null when there is none, or on failure. */
static char *only_file(const struct lab *lab, const char *suffix, GError **error)
{
    g_autofree char *found = nullptr;
    g_autoptr(GDir) listing = g_dir_open(lab->folder, 0, nullptr);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *lower = g_ascii_strdown(file, -1);
        if (*file == '.' || !g_str_has_suffix(lower, suffix) || strcmp(lower, "course.ini") == 0)
            continue;
        if (found) {
            fail(error, STATUS_USAGE, "%s holds several %s files; name the lab's own one %s%s", lab->folder,
                 suffix, lab->name, suffix);
            return nullptr;
        }
        found = existing(lab->folder, file, "");
    }
    return g_steal_pointer(&found);
}

static bool is_bare_plugin(const char *path)
{
    return g_str_has_suffix(path, ".so") && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool lab_exists(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *const signs[][2] = {{"lab", ".c"}, {"buggy", ".cu"}, {name, ".so"}};
    for (unsigned i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_autofree char *sign = existing(path, signs[i][0], signs[i][1]);
        if (sign)
            return true;
    }
    return is_bare_plugin(path);
}

static void find_files(struct lab *lab, const char *path)
{
    lab->name = g_filename_display_basename(path);
    if (is_bare_plugin(path)) {
        lab->name[strlen(lab->name) - strlen(".so")] = '\0';
        lab->folder = g_path_get_dirname(path);
        lab->plugin = g_strdup(path);
        lab->lesson_file = existing(lab->folder, lab->name, ".md");
        return;
    }
    lab->folder = g_strdup(path);
    lab->lesson_file = existing(path, "lesson", ".md");
    if (!lab->lesson_file)
        lab->lesson_file = existing(path, lab->name, ".md");
    lab->reference = existing(path, "lab", ".c");
    lab->buggy = existing(path, "buggy", ".cu");
    lab->fixed = existing(path, "fixed", ".cu");
    if (!lab->reference && !(lab->plugin = existing(path, lab->name, ".so")))
        lab->plugin = only_file(lab, ".so", &lab->error);
    if (!lab->reference && !lab->plugin)
        lab->recording = existing(path, LAB_RECORDING, "");
}

/* A file that is passed over without a word could be the one that says `graded = yes`. */
static bool find_settings(struct lab *lab, const char *path, const char *configs_folder)
{
    lab->settings_file = existing(lab->folder, lab->name, ".ini");
    g_autofree char *other = existing(configs_folder, lab->name, ".ini");
    if (lab->settings_file && other && strcmp(lab->settings_file, other) != 0)
        return fail(&lab->error, STATUS_USAGE, "lab '%s' has two settings files, %s and %s; keep one",
                    lab->name, lab->settings_file, other);
    if (!lab->settings_file)
        lab->settings_file = g_steal_pointer(&other);
    if (!lab->settings_file && !is_bare_plugin(path)) /* the folder has been renamed */
        lab->settings_file = only_file(lab, ".ini", &lab->error);
    return !lab->error;
}

static bool files_complete(const struct lab *lab, GError **error)
{
    const char *missing = nullptr;
    if (lab->plugin)
        return true;
    if (!lab->reference && !lab->recording)
        missing = "lab.c";
    else if (!lab->buggy)
        missing = "buggy.cu";
    else if (!lab->fixed && !lab->recording)
        missing = "fixed.cu";
    return !missing || fail(error, STATUS_USAGE, "lab '%s' has no %s in %s", lab->name, missing, lab->folder);
}

static struct settings *read_settings(const struct lab *lab, const GPtrArray *defaults,
                                      const struct lab_overrides *overrides, GError **error)
{
    g_autoptr(GPtrArray) own = lab->settings_file ? ini_entries_new() : nullptr;
    g_autoptr(GPtrArray) config = ini_entries_new();
    g_autoptr(GPtrArray) command = ini_entries_new();
    if (own && !ini_read(lab->settings_file, own, error))
        return nullptr;
    if (overrides && overrides->config && !ini_read(overrides->config, config, error))
        return nullptr;
    for (char **assignment = overrides ? overrides->assignments : nullptr; assignment && *assignment;
         assignment++)
        if (!ini_read_assignment(*assignment, command, error))
            return nullptr;
    return settings_new((const GPtrArray *[]){defaults, own, config, command}, error);
}

struct lab *lab_load(const char *path, const char *configs_folder, const GPtrArray *defaults,
                     const struct lab_overrides *overrides)
{
    struct lab *lab = g_new0(struct lab, 1);
    find_files(lab, path);
    if (!lab->error && files_complete(lab, &lab->error) && find_settings(lab, path, configs_folder))
        lab->settings = read_settings(lab, defaults, overrides, &lab->error);
    return lab;
}

void lab_free(struct lab *lab)
{
    char *texts[] = {lab->name,  lab->folder, lab->settings_file, lab->lesson_file, lab->reference,
                     lab->buggy, lab->fixed,  lab->plugin,        lab->recording};
    for (unsigned i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&lab->settings, settings_free);
    g_clear_error(&lab->error);
    g_free(lab);
}

const char *lab_title(const struct lab *lab)
{
    return lab->settings && lab->settings->title ? lab->settings->title : lab->name;
}

/* `file` and those that are added are relative to the lab's folder. */
static void add_named_files(const struct lab *lab, const char *file, GPtrArray *named, GHashTable *seen)
{
    g_autofree char *path = g_build_filename(lab->folder, file, nullptr), *beside = g_path_get_dirname(file);
    size_t length;
    g_autofree char *text = text_file_read(path, MOST_SOURCE_MB, &length, nullptr);
    g_autoptr(GRegex) quoted = g_regex_new("(#\\s*include\\s*)?\"([^\"\\n]*)\"", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(quoted, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *directive = g_match_info_fetch(match, 1), *name = g_match_info_fetch(match, 2);
        g_autofree char *relative = g_build_filename(*directive ? beside : ".", name, nullptr);
        g_autofree char *whole = g_canonicalize_filename(relative, lab->folder);
        if (g_path_is_absolute(name) || !g_file_test(whole, G_FILE_TEST_IS_REGULAR) ||
            !g_hash_table_add(seen, g_steal_pointer(&whole)))
            continue;
        g_ptr_array_add(named, g_strdup(path_skip_dots(relative)));
        if (*directive)
            add_named_files(lab, named->pdata[named->len - 1], named, seen);
    }
}

GPtrArray *lab_named_files(const struct lab *lab)
{
    GPtrArray *named = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    if (lab->reference)
        add_named_files(lab, "lab.c", named, seen);
    return named;
}

static void add_to_checksum(GChecksum *sum, const char *path)
{
    g_autofree char *bytes = nullptr;
    size_t length;
    if (path && g_file_get_contents(path, &bytes, &length, nullptr))
        g_checksum_update(sum, (const guchar *)bytes, (gssize)length + 1);
}

char *lab_version(const struct lab *lab)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    const char *files[] = {lab->reference, lab->buggy, lab->fixed, lab->plugin, lab->recording};
    for (unsigned i = 0; i < G_N_ELEMENTS(files); i++)
        add_to_checksum(sum, files[i]);
    g_autoptr(GPtrArray) named = lab_named_files(lab);
    for (unsigned i = 0; i < named->len; i++) {
        g_autofree char *path = g_build_filename(lab->folder, named->pdata[i], nullptr);
        add_to_checksum(sum, path);
    }
    g_autofree char *settings = settings_text(lab->settings, false);
    g_checksum_update(sum, (const guchar *)settings, -1);
    return g_strdup(g_checksum_get_string(sum));
}
