#include "grade/records.h"

#include "base/nearest.h"
#include "grade/plain.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool make_folder(const char *folder, int mode, GError **error)
{
    return !g_mkdir_with_parents(folder, mode) ||
           fail(error, STATUS_CANNOT, "cannot make %s: %s", folder, g_strerror(errno));
}

bool file_update(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autofree char *old = nullptr, *folder = g_path_get_dirname(path);
    size_t old_size;
    struct stat status;
    if (!lstat(path, &status) && !S_ISREG(status.st_mode))
        return fail(error, STATUS_USAGE, "%s is not an ordinary file, so it is not replaced", path);
    if (g_file_get_contents(path, &old, &old_size, nullptr) && old_size == size && !memcmp(old, bytes, size))
        return true;
    return make_folder(folder, 0777, error) && g_file_set_contents(path, bytes, (gssize)size, error);
}

char *json_text(json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    json_decref(json);
    return g_strconcat(text, "\n", nullptr);
}

bool file_update_json(const char *path, json_t *json, GError **error)
{
    g_autofree char *text = json_text(json);
    return file_update(path, text, strlen(text), error);
}

static char *grades_path(const struct records *records)
{
    return g_build_filename(records->folder, "records", "grades.json", nullptr);
}

static bool take_lock(struct records *records, GError **error)
{
    g_autofree char *folder = g_build_filename(records->folder, "records", nullptr);
    g_autofree char *path = g_build_filename(folder, "lock", nullptr);
    if (!make_folder(records->folder, 0777, error) || !make_folder(folder, 0770, error))
        return false;
    records->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (records->lock < 0)
        return fail(error, STATUS_CANNOT, "cannot write %s: %s", path, g_strerror(errno));
    /* Any other failure is a cluster's file system that has no locks. */
    if (flock(records->lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return fail(error, STATUS_CANNOT, "another culab is changing %s; try again when it ends",
                    records->folder);
    return true;
}

static bool read_grades(struct records *records, json_t *json, const char *path, GError **error)
{
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    json_t *labs = json_object_get(json, "labs"), *grades = json_object_get(json, "grades");
    if (format > RECORDS_FORMAT)
        return fail(error, STATUS_CANNOT, "%s is from a later culab (format %lld; this one reads up to %d)",
                    path, format, RECORDS_FORMAT);
    bool whole = format > 0 && json_is_array(grades) && !json_object_update(records->labs, labs);
    for (size_t i = 0; whole && i < json_array_size(grades); i++) {
        struct grade *grade = grade_from_json(json_array_get(grades, i));
        whole = grade;
        if (grade)
            records_put(records, grade);
    }
    return whole ||
           fail(error, STATUS_CANNOT,
                "%s is damaged; restore it, or move it away and grade again without its overrides", path);
}

struct records *records_open(const char *folder, enum records_access access, GError **error)
{
    g_autoptr(Records) records = g_new(struct records, 1);
    *records =
        (struct records){g_canonicalize_filename(folder, nullptr),
                         g_ptr_array_new_with_free_func((GDestroyNotify)grade_free), json_object(), -1};
    g_autofree char *path = grades_path(records);
    if (access != RECORDS_CREATE && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail(error, STATUS_USAGE, "%s holds no grades; name the folder that `culab grade --out` wrote",
             folder);
        return nullptr;
    }
    if (access != RECORDS_READ && !take_lock(records, error))
        return nullptr;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&records);

    g_autofree char *text = nullptr;
    size_t size;
    if (!g_file_get_contents(path, &text, &size, error))
        return nullptr;
    json_t *json = json_loadb(text, size, 0, nullptr);
    bool whole = read_grades(records, json, path, error);
    json_decref(json);
    return whole ? g_steal_pointer(&records) : nullptr;
}

static bool log_changes(const struct records *records, const char *changes, GError **error)
{
    g_autofree char *path = g_build_filename(records->folder, "changes.csv", nullptr), *old = nullptr;
    g_file_get_contents(path, &old, nullptr, nullptr);
    g_autofree char *log = g_strconcat(old ? old : "student,lab,old,new,cause\n", changes, nullptr);
    return file_update(path, log, strlen(log), error);
}

bool records_save(struct records *records, const char *changes, GError **error)
{
    /* The log comes first: after a kill in between, a change is listed twice rather than never. */
    if (*changes && !log_changes(records, changes, error))
        return false;
    json_t *grades = json_array();
    for (unsigned i = 0; i < records->grades->len; i++)
        json_array_append_new(grades, grade_to_json(records->grades->pdata[i]));
    g_autofree char *path = grades_path(records);
    g_autofree char *text =
        json_text(json_pack("{si sO so}", "format", RECORDS_FORMAT, "labs", records->labs, "grades", grades));
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

void records_close(struct records *records)
{
    if (records->lock >= 0)
        close(records->lock);
    g_free(records->folder);
    g_ptr_array_unref(records->grades);
    json_decref(records->labs);
    g_free(records);
}

/* Finds where the grade is, or else where it belongs. */
static bool search(const struct records *records, const char *student, const char *lab, unsigned *index)
{
    unsigned low = 0, high = records->grades->len;
    while (low < high) {
        *index = low + (high - low) / 2;
        const struct grade *grade = records->grades->pdata[*index];
        int order = strcmp(student, grade->student);
        if (!order && !(order = strcmp(lab, grade->lab)))
            return true;
        if (order < 0)
            high = *index;
        else
            low = *index + 1;
    }
    *index = low;
    return false;
}

struct grade *records_find(const struct records *records, const char *student, const char *lab)
{
    unsigned index;
    return search(records, student, lab, &index) ? records->grades->pdata[index] : nullptr;
}

GPtrArray *records_of_lab(const struct records *records, const char *lab)
{
    GPtrArray *grades = g_ptr_array_new();
    for (unsigned i = 0; i < records->grades->len; i++)
        if (!strcmp(((struct grade *)records->grades->pdata[i])->lab, lab))
            g_ptr_array_add(grades, records->grades->pdata[i]);
    return grades;
}

const char *records_lab_title(const struct records *records, const char *lab)
{
    const char *title = json_string_value(json_object_get(json_object_get(records->labs, lab), "title"));
    return title ? title : lab;
}

void records_put(struct records *records, struct grade *grade)
{
    unsigned index;
    if (search(records, grade->student, grade->lab, &index)) {
        grade_free(records->grades->pdata[index]);
        records->grades->pdata[index] = grade;
    } else {
        g_ptr_array_insert(records->grades, (int)index, grade);
    }
}

struct grade *records_lookup(const struct records *records, const char *student, const char *lab,
                             GError **error)
{
    g_autofree char *name = plain_line(student);
    g_autoptr(GPtrArray) names = g_ptr_array_new(), labs = g_ptr_array_new();
    for (unsigned i = 0; i < records->grades->len; i++) {
        struct grade *grade = records->grades->pdata[i];
        g_ptr_array_add(names, grade->student);
        if (!strcmp(grade->student, name))
            g_ptr_array_add(labs, grade->lab);
    }
    struct grade *grade =
        lab || labs->len == 1 ? records_find(records, name, lab ? lab : labs->pdata[0]) : nullptr;
    if (grade)
        return grade;

    bool known = labs->len;
    GPtrArray *choices = known ? labs : names;
    g_ptr_array_add(choices, nullptr);
    g_autofree char *hint = known ? g_strjoinv(", ", (char **)choices->pdata)
                                  : nearest_hint(name, (const char *const *)choices->pdata);
    fail(error, STATUS_USAGE,
         known ? "say with --lab which of the grades of %s: %s" : "no student is named '%s'%s", name, hint);
    return nullptr;
}

static char *source_path(const char *folder, const char *hash)
{
    return g_strdup_printf("%s/records/sources/%s.cu", folder, hash);
}

char *source_store(const char *folder, GBytes *source, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(source, &size);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source);
    g_autofree char *path = source_path(folder, hash);
    return file_update(path, size ? bytes : "", size, error) ? g_steal_pointer(&hash) : nullptr;
}

char *source_find(const char *folder, const char *hash, GError **error)
{
    g_autofree char *path = source_path(folder, hash), *bytes = nullptr, *found = nullptr;
    size_t size;
    if (g_file_get_contents(path, &bytes, &size, nullptr))
        found = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, size);
    if (!g_strcmp0(found, hash))
        return g_steal_pointer(&path);
    fail(error, STATUS_CANNOT, "a source in the records is lost or damaged; grade its hand-in again");
    return nullptr;
}

static char *mark_path(const char *folder, const struct basis *basis)
{
    g_autofree char *key = basis_key(basis);
    return g_strdup_printf("%s/records/marks/%s.json", folder, key);
}

/* NFS remembers for up to a minute that a file was absent, unless its folder is opened. */
void marks_refresh(const char *folder)
{
    g_autofree char *path = g_strconcat(folder, "/records/marks", nullptr);
    GDir *listing = g_dir_open(path, 0, nullptr);
    if (listing)
        g_dir_close(listing);
}

bool mark_store(const char *folder, const struct basis *basis, const struct mark *mark, GError **error)
{
    g_autofree char *path = mark_path(folder, basis);
    json_t *json = json_pack("{si ss ss ss ss ss}", "format", RECORDS_FORMAT, "source", basis->source,
                             "lab_version", basis->lab_version, "seed", basis->seed, "backend",
                             basis->backend, "culab_version", basis->culab_version);
    json_object_update_new(json, mark_to_json(mark));
    return file_update_json(path, json, error);
}

struct mark *mark_load(const char *folder, const struct basis *basis)
{
    if (!basis->source)
        return nullptr;
    g_autofree char *path = mark_path(folder, basis);
    json_t *json = json_load_file(path, 0, nullptr);
    struct mark *mark = mark_from_json(json);
    json_decref(json);
    return mark;
}
