#include "grade/handin.h"

#include "grade/plain.h"

enum { NAMES_LISTED = 4 };

GHashTable *lab_index_new(const char *const *names)
{
    GHashTable *labs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (; *names; names++) {
        g_autofree char *name = plain_line(*names);
        g_hash_table_insert(labs, name_key(name, strlen(name)), (char *)*names);
    }
    return labs;
}

static const char *lab_named(GHashTable *labs, const char *name, size_t length)
{
    g_autofree char *whole = name_key(name, length);
    g_autofree char *shortened = name_key(name, without_copy_number(name, length));
    const char *lab = g_hash_table_lookup(labs, whole);
    return lab ? lab : g_hash_table_lookup(labs, shortened);
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *lab_of_file(const struct upload *upload, GHashTable *labs)
{
    const char *name = base_name(upload->name);
    size_t suffix = source_suffix(name);
    return suffix ? lab_named(labs, name, strlen(name) - suffix) : nullptr;
}

const char *upload_lab(const struct upload *upload, GHashTable *labs)
{
    const char *lab = lab_of_file(upload, labs);
    if (lab || !source_suffix(upload->name))
        return lab;
    g_autofree char *folder = g_path_get_dirname(upload->name);
    const char *name = base_name(folder);
    return lab_named(labs, name, strlen(name) - archive_suffix(name));
}

/* Code under the lab's name that is not a .cu file. */
static bool has_wrong_ending(const struct upload *upload, const char *lab, GHashTable *labs)
{
    static const char *const endings[] = {"", ".c", ".cc", ".cpp", ".cuh", ".txt", nullptr};
    const char *name = base_name(upload->name);
    size_t stem = strcspn(name, ".");
    return g_strv_contains(endings, name + stem) && !g_strcmp0(lab_named(labs, name, stem), lab);
}

static const struct upload *upload_at(const GPtrArray *uploads, unsigned index)
{
    return uploads->pdata[index];
}

static char *list_names(const char *lead, const GPtrArray *uploads)
{
    GString *text = g_string_new(lead);
    for (unsigned i = 0; i < MIN(uploads->len, NAMES_LISTED); i++) {
        const struct upload *upload = upload_at(uploads, i);
        g_string_append_printf(text, "%s%s", i ? ", " : ": ",
                               *upload->name ? upload->name : upload->file->path);
        if (upload->file->problem)
            g_string_append_printf(text, " (%s)", upload->file->problem);
    }
    if (uploads->len > NAMES_LISTED)
        g_string_append_printf(text, " and %u more", uploads->len - NAMES_LISTED);
    return g_string_free(text, FALSE);
}

static struct handin unclear(const char *lead, const GPtrArray *uploads)
{
    return (struct handin){.needs_review = true, .remark = list_names(lead, uploads)};
}

/* Copies with the same bytes are one answer. */
static struct handin one_of(const GPtrArray *candidates, char *remark)
{
    g_autofree char *owned = remark;
    const struct upload *first = upload_at(candidates, 0);
    for (unsigned i = 0; i < candidates->len; i++) {
        GBytes *content = upload_at(candidates, i)->file->content;
        if (!content)
            return unclear("could not be read", candidates);
        if (!g_bytes_equal(content, first->file->content))
            return unclear("several files could be the hand-in", candidates);
    }
    return (struct handin){.upload = first, .remark = g_steal_pointer(&owned)};
}

/* How much an upload looks like the hand-in, best first. */
enum likeness {
    AT_THE_TOP,
    NAMED,
    IN_NAMED_FOLDER,
    UNREADABLE,
    OTHER_SOURCE,
    WRONG_ENDING,
    OTHER,
    LIKENESSES
};

static enum likeness likeness(const struct upload *upload, const char *lab, GHashTable *labs)
{
    const char *meant = upload_lab(upload, labs);
    if (meant && strcmp(meant, lab) != 0)
        return OTHER;
    if (meant)
        return !lab_of_file(upload, labs) ? IN_NAMED_FOLDER : strchr(upload->name, '/') ? NAMED : AT_THE_TOP;
    if (source_suffix(upload->name))
        return OTHER_SOURCE;
    return upload->file->problem ? UNREADABLE : has_wrong_ending(upload, lab, labs) ? WRONG_ENDING : OTHER;
}

static struct handin decide(GPtrArray *const like[LIKENESSES], bool only_lab)
{
    if (like[AT_THE_TOP]->len)
        return one_of(like[AT_THE_TOP], like[NAMED]->len ? list_names("not graded", like[NAMED]) : nullptr);
    if (like[NAMED]->len)
        return one_of(like[NAMED], nullptr);
    if (like[IN_NAMED_FOLDER]->len)
        return one_of(like[IN_NAMED_FOLDER], nullptr);
    if (like[UNREADABLE]->len)
        return unclear("could not be read", like[UNREADABLE]);
    if (like[WRONG_ENDING]->len)
        return unclear("is not a .cu file", like[WRONG_ENDING]);
    if (like[OTHER_SOURCE]->len && only_lab)
        return one_of(like[OTHER_SOURCE], list_names("has another name than the lab", like[OTHER_SOURCE]));
    if (like[OTHER_SOURCE]->len)
        return unclear("is named after no lab", like[OTHER_SOURCE]);
    return (struct handin){.remark = like[OTHER]->len ? list_names("only other files", like[OTHER])
                                                      : g_strdup("no files")};
}

/* Whether a later one replaces it. Separate uploads are attempts only when they bear the lab's name. */
static bool is_attempt(const struct upload *upload, enum likeness like)
{
    return upload->whole_attempt ? like != OTHER : like <= IN_NAMED_FOLDER;
}

/* Returns whether it left out earlier attempts. */
static bool sort_uploads(const struct student *student, const char *lab, GHashTable *labs,
                         GPtrArray *const like[LIKENESSES])
{
    int64_t latest = 0;
    for (unsigned i = 0; i < student->uploads->len; i++) {
        const struct upload *upload = &g_array_index(student->uploads, struct upload, i);
        if (upload->attempt > latest && is_attempt(upload, likeness(upload, lab, labs)))
            latest = upload->attempt;
    }
    bool replaced = false;
    for (unsigned i = 0; i < student->uploads->len; i++) {
        struct upload *upload = &g_array_index(student->uploads, struct upload, i);
        enum likeness kind = likeness(upload, lab, labs);
        if (upload->attempt < latest && is_attempt(upload, kind))
            replaced = true;
        else if (*base_name(upload->name) || upload->file->problem)
            g_ptr_array_add(like[kind], upload);
    }
    return replaced;
}

/* A hand-in is compiled alone, and a 0 for leaning on a header that came with it would be unjust. */
static const struct upload *included_upload(const struct upload *source, const struct student *student)
{
    size_t size, folder = (size_t)(base_name(source->name) - source->name);
    const char *text = g_bytes_get_data(source->file->content, &size);
    for (unsigned i = 0; size && i < student->uploads->len; i++) {
        const struct upload *other = &g_array_index(student->uploads, struct upload, i);
        if (!strcmp(other->name, source->name) || strncmp(other->name, source->name, folder) != 0)
            continue;
        g_autofree char *quoted = g_strdup_printf("\"%s\"", other->name + folder);
        if (!memmem(text, size, quoted, strlen(quoted)))
            continue;
        g_autofree char *escaped = g_regex_escape_string(quoted, -1);
        g_autofree char *pattern = g_strconcat("^[ \t]*#[ \t]*include[ \t]*", escaped, nullptr);
        g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
        if (g_regex_match_simple(pattern, valid, G_REGEX_MULTILINE, 0))
            return other;
    }
    return nullptr;
}

struct handin handin_pick(const struct student *student, const char *lab, GHashTable *labs, bool only_lab)
{
    GPtrArray *like[LIKENESSES];
    for (int i = 0; i < LIKENESSES; i++)
        like[i] = g_ptr_array_new();
    bool replaced = sort_uploads(student, lab, labs, like);
    struct handin handin = decide(like, only_lab);
    const struct upload *included = handin.upload ? included_upload(handin.upload, student) : nullptr;
    if (included) {
        g_free(handin.remark);
        handin = (struct handin){.needs_review = true,
                                 .remark = g_strdup_printf("a hand-in is one file, but %s includes %s",
                                                           handin.upload->name, included->name)};
    }
    if (handin.upload && !handin.remark && like[UNREADABLE]->len)
        handin.remark = list_names("also has what could not be read", like[UNREADABLE]);
    if (handin.upload && !handin.remark && like[OTHER_SOURCE]->len)
        handin.remark = list_names("not graded", like[OTHER_SOURCE]);
    if (handin.upload && !handin.remark && replaced)
        handin.remark = g_strdup("the latest of several attempts");
    for (int i = 0; i < LIKENESSES; i++)
        g_ptr_array_unref(like[i]);
    return handin;
}
