#include "grade/roster.h"

#include "grade/manifest.h"
#include "grade/plain.h"

/* Each pattern reads a path. It names the `id` and the student's own `file`, and may name `who`, `late`,
 * `attempt` and the `assignment`. */
static const struct platform {
    const char *id_prefix;
    const char *pattern;
} platforms[] = {
    {ID_MOODLE, "^(?<who>[^/]+)_(?<id>[0-9]+)_assignsubmission_[a-z]+(?:_?/|_)(?<file>.*)"},
    /* Blackboard; a receipt has no file name */
    {ID_OTHER, "^(?<assignment>[^/]+)_(?<id>[^/]+?)_attempt_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})"
               "(?:\\.txt$|_(?=[^/]*\\.))(?<file>.*)"},
    {ID_CANVAS, "^(?<late>LATE_)?(?<who>anon)_(?<id>[A-Za-z0-9]+)_(?<attempt>[0-9]+)_(?<file>[^/]*\\..*)"},
    {ID_CANVAS, "^(?<who>[^/]*?)(?<late>_LATE|_late)?_(?<id>[0-9]+)_"
                "(?:(?<attempt>[0-9]+)_|(?=(?:text|link)\\.html$))(?<file>[^/]*\\..*)"},
};
enum { BLACKBOARD = 1, PLATFORMS = G_N_ELEMENTS(platforms) };

struct sorting {
    struct roster *roster;
    GHashTable *by_name;
    GRegex *patterns[PLATFORMS];
    json_t *manifest; /* Gradescope's, or null */
    char *assignment; /* how all of Blackboard's names begin, or null */
};

char *name_key(const char *name, size_t length)
{
    GString *key = g_string_new(nullptr);
    for (const char *at = name; at < name + length; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(key, FALSE);
}

size_t without_copy_number(const char *name, size_t length)
{
    bool bracketed = length && name[length - 1] == ')';
    size_t end = length - bracketed, start = end;
    while (start && g_ascii_isdigit(name[start - 1]))
        start--;
    return start < end && start > 1 && name[start - 1] == (bracketed ? '(' : '-') ? start - 1 : length;
}

static void student_free(void *data)
{
    struct student *student = data;
    g_free(student->name);
    g_strfreev(student->ids);
    g_array_unref(student->uploads);
    g_free(student);
}

void roster_free(struct roster *roster)
{
    g_ptr_array_unref(roster->students);
    g_ptr_array_unref(roster->strays);
    g_ptr_array_unref(roster->files);
    g_free(roster);
}

static void add_id(struct student *student, const char *prefix, const char *id)
{
    g_autofree char *full = g_strconcat(prefix, id, nullptr);
    if (!*id || g_strv_contains((const char *const *)student->ids, full))
        return;
    unsigned count = g_strv_length(student->ids);
    student->ids = g_renew(char *, student->ids, count + 2);
    student->ids[count] = g_steal_pointer(&full);
    student->ids[count + 1] = nullptr;
}

static struct student *enrol(struct sorting *sorting, const char *who, const char *id_prefix, const char *id)
{
    g_autofree char *joined = g_strconcat(who, *who && *id ? "_" : "", id, nullptr);
    g_autofree char *name = plain_line(joined);
    struct student *student = g_hash_table_lookup(sorting->by_name, name);
    if (student)
        return student;
    student = g_new(struct student, 1);
    *student = (struct student){g_steal_pointer(&name), g_new0(char *, 1),
                                g_array_new(FALSE, FALSE, sizeof(struct upload))};
    add_id(student, id_prefix, id);
    g_hash_table_insert(sorting->by_name, student->name, student);
    g_ptr_array_add(sorting->roster->students, student);
    return student;
}

static void give(struct student *student, const struct walked_file *file, const char *name)
{
    struct upload upload = {.file = file, .name = name};
    g_array_append_val(student->uploads, upload);
}

static char *group(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);
    return text ? text : g_strdup("");
}

static int64_t digits_of(const char *text)
{
    int64_t number = 0;
    for (; *text && number < INT64_MAX / 100; text++)
        if (g_ascii_isdigit(*text))
            number = number * 10 + (*text - '0');
    return number;
}

/* A title and a user name may both hold underscores. The title is what all the uploads have in common. */
static char *common_assignment(const struct sorting *sorting, size_t skipped)
{
    g_autofree char *common = nullptr;
    GPtrArray *files = sorting->roster->files;
    for (unsigned i = 0; i < files->len; i++) {
        const struct walked_file *file = files->pdata[i];
        g_autoptr(GMatchInfo) match = nullptr;
        if (!g_regex_match(sorting->patterns[BLACKBOARD], file->path + skipped, 0, &match))
            continue;
        g_autofree char *title = group(match, "assignment");
        if (!common)
            common = g_strconcat(title, "_", nullptr);
        size_t same = 0;
        while (common[same] && common[same] == file->path[skipped + same] && same <= strlen(title))
            same++;
        while (same && common[same - 1] != '_')
            same--;
        common[same] = '\0';
    }
    return g_steal_pointer(&common);
}

static void give_matched(struct sorting *sorting, const struct walked_file *file, const char *id_prefix,
                         const GMatchInfo *match)
{
    g_autofree char *who = group(match, "who"), *id = group(match, "id"), *late = group(match, "late");
    g_autofree char *attempt = group(match, "attempt"), *assignment = group(match, "assignment");
    const char *path = g_match_info_get_string(match);
    int start, end;
    if (*assignment && sorting->assignment && *sorting->assignment) {
        g_match_info_fetch_named_pos(match, "id", &start, &end);
        size_t title = MIN(strlen(sorting->assignment), (size_t)start);
        g_free(id);
        id = g_strndup(path + title, (size_t)end - title);
    }
    g_match_info_fetch_named_pos(match, "file", &start, &end);
    struct upload upload = {
        .file = file,
        .name = path + start,
        .whole_attempt = *assignment,
        .attempt = digits_of(attempt),
        .late = *late,
    };
    g_array_append_val(enrol(sorting, who, id_prefix, id)->uploads, upload);
}

static bool claim_for_platform(struct sorting *sorting, const struct walked_file *file, const char *path)
{
    for (unsigned i = 0; i < PLATFORMS; i++) {
        g_autoptr(GMatchInfo) match = nullptr;
        if (g_regex_match(sorting->patterns[i], path, 0, &match)) {
            give_matched(sorting, file, platforms[i].id_prefix, match);
            return true;
        }
    }
    return false;
}

/* Gives the file, if there is one, to each member of the group. */
static bool claim_for_submitters(struct sorting *sorting, json_t *people, const struct walked_file *file,
                                 const char *name)
{
    size_t index;
    json_t *person;
    bool claimed = false;
    json_array_foreach (people, index, person) {
        const char *who, *sid, *email;
        if (json_unpack(person, "{ss ss ss}", "name", &who, "sid", &sid, "email", &email) ||
            !(*who | *sid | *email))
            continue;
        struct student *student = enrol(sorting, who, ID_OTHER, *sid ? sid : email);
        add_id(student, ID_OTHER, email);
        if (file)
            give(student, file, name);
        claimed = true;
    }
    return claimed;
}

static bool claim(struct sorting *sorting, const struct walked_file *file, const char *path)
{
    g_autofree char *first = g_strndup(path, strcspn(path, "/"));
    size_t length = strlen(first);
    const char *rest = path[length] ? path + length + 1 : path;
    if (sorting->manifest)
        return !strcmp(path, WALK_MANIFEST) ||
               claim_for_submitters(sorting, json_object_get(sorting->manifest, first), file, rest);
    if (claim_for_platform(sorting, file, path))
        return true;
    if (!path[length] && !archive_suffix(first))
        return false;
    first[length - archive_suffix(first)] = '\0';
    give(enrol(sorting, "", ID_OTHER, first), file, rest);
    return true;
}

static bool has_platform_name(const struct sorting *sorting, const char *path)
{
    for (unsigned i = 0; i < PLATFORMS; i++)
        if (g_regex_match(sorting->patterns[i], path, 0, nullptr))
            return true;
    return !strcmp(path, WALK_MANIFEST);
}

/* The length of the folder that is around the whole class, or 0. */
static size_t wrapper_length(const struct sorting *sorting, bool may_be_wrapped)
{
    GPtrArray *files = sorting->roster->files;
    const char *first = files->len ? ((struct walked_file *)files->pdata[0])->path : "";
    size_t length = strcspn(first, "/") + 1;
    bool holds_export = false, holds_source = false, holds_folder = false;
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = ((struct walked_file *)files->pdata[i])->path;
        if (!strchr(path, '/') || strncmp(path, first, length) != 0 || has_platform_name(sorting, path))
            return 0;
        bool deeper = strchr(path + length, '/');
        holds_export |= has_platform_name(sorting, path + length);
        holds_source |= !deeper && source_suffix(path);
        holds_folder |= deeper;
    }
    return holds_export || (may_be_wrapped && holds_folder && !holds_source) ? length : 0;
}

static bool read_manifest(struct sorting *sorting, size_t skipped, GError **error)
{
    GPtrArray *files = sorting->roster->files;
    for (unsigned i = 0; i < files->len && !sorting->manifest; i++) {
        const struct walked_file *file = files->pdata[i];
        if (strcmp(file->path + skipped, WALK_MANIFEST) != 0)
            continue;
        if (!file->content)
            return fail(error, STATUS_USAGE, "%s %s", file->path, file->problem);
        if (!(sorting->manifest = manifest_read(file->content, error)))
            return false;
    }
    const char *folder;
    json_t *people;
    json_object_foreach (sorting->manifest, folder, people)
        claim_for_submitters(sorting, people, nullptr, nullptr);
    return true;
}

static bool sort_class(struct sorting *sorting, bool may_be_wrapped, GError **error)
{
    for (unsigned i = 0; i < PLATFORMS; i++)
        sorting->patterns[i] = g_regex_new(platforms[i].pattern, G_REGEX_DOTALL, 0, nullptr);
    size_t skipped = wrapper_length(sorting, may_be_wrapped);
    sorting->assignment = common_assignment(sorting, skipped);
    bool readable = read_manifest(sorting, skipped, error);
    for (unsigned i = 0; readable && i < sorting->roster->files->len; i++) {
        struct walked_file *file = sorting->roster->files->pdata[i];
        if (file->path[skipped] && !claim(sorting, file, file->path + skipped))
            g_ptr_array_add(sorting->roster->strays, file->path);
    }
    for (unsigned i = 0; i < PLATFORMS; i++)
        g_regex_unref(sorting->patterns[i]);
    json_decref(sorting->manifest);
    g_free(sorting->assignment);
    return readable;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(struct student *const *)a)->name, (*(struct student *const *)b)->name);
}

struct roster *roster_new(GPtrArray *files, const char *only_student, bool may_be_wrapped, GError **error)
{
    g_autoptr(Roster) roster = g_new(struct roster, 1);
    *roster = (struct roster){files, g_ptr_array_new_with_free_func(student_free), g_ptr_array_new()};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    struct sorting sorting = {.roster = roster, .by_name = names};
    if (only_student) {
        g_autofree char *name = plain_line(only_student);
        struct student *student = enrol(&sorting, "", ID_OTHER, name);
        for (unsigned i = 0; i < files->len; i++)
            give(student, files->pdata[i], ((struct walked_file *)files->pdata[i])->path);
    } else if (!sort_class(&sorting, may_be_wrapped, error)) {
        return nullptr;
    }
    g_ptr_array_sort(roster->students, by_name);
    return g_steal_pointer(&roster);
}
