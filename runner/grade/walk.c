#include "grade/walk.h"

#include "grade/plain.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KIB = 1024, MIB = 1024 * 1024, CHUNK = 64 * KIB, FOLDER_DEPTH = 32 };

struct walk {
    GPtrArray *files;
    size_t kept_bytes;
    struct stat skipped;
};

/* What an archive may still unpack to. An inner archive shares one with those inside it. */
struct allowance {
    int64_t bytes, files;
    int64_t bytes_used, files_used;
};

/* A file about to be read, from an archive or else from a descriptor. */
struct file_source {
    struct archive *archive;
    int descriptor;
    bool regular;
};

static bool walk_entries(struct walk *walk, struct archive *archive, const char *prefix, unsigned depth,
                         struct allowance *allowance, GError **error);

static size_t suffix_among(const char *name, const char *const *suffixes)
{
    size_t length = strlen(name);
    for (; *suffixes; suffixes++) {
        size_t size = strlen(*suffixes);
        if (length > size && !g_ascii_strcasecmp(name + length - size, *suffixes))
            return size;
    }
    return 0;
}

size_t source_suffix(const char *name)
{
    return suffix_among(name, (const char *const[]){".cu.cu", ".cu", ".cu.txt", nullptr});
}

size_t archive_suffix(const char *name)
{
    return suffix_among(name, (const char *const[]){".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz",
                                                    ".7z", ".rar", nullptr});
}

/* What systems, editors and version control leave beside people's files. */
static bool is_litter(const char *name)
{
    return !strcmp(name, "__MACOSX") || (name[0] == '.' && name[1] != '.');
}

static void walked_file_free(void *data)
{
    struct walked_file *file = data;
    g_free(file->path);
    g_bytes_unref(file->content);
    g_free(file->problem);
    g_free(file);
}

static struct walked_file *add_file(struct walk *walk, const char *path, const char *ending)
{
    g_autofree char *joined = g_strconcat(path, ending, nullptr);
    struct walked_file *file = g_new0(struct walked_file, 1);
    file->path = plain_line(joined);
    g_ptr_array_add(walk->files, file);
    return file;
}

static bool fail_archive(struct archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);
    return fail(error, STATUS_USAGE, "cannot be unpacked: %s", cause ? cause : "it is damaged");
}

static struct archive *reader_new()
{
    struct archive *archive = archive_read_new();
    /* The streaming zip reader would take a download that was cut short for a smaller class. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    return archive;
}

typedef struct archive Reader;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, archive_read_free)

static GBytes *read_stream(struct file_source stream, size_t limit, GError **error)
{
    if (!stream.regular) {
        fail(error, STATUS_USAGE, "is a link or a special file");
        return nullptr;
    }
    g_autoptr(GByteArray) content = g_byte_array_new();
    g_autofree guint8 *chunk = g_malloc(CHUNK);
    while (content->len <= limit) {
        ssize_t size = stream.archive ? archive_read_data(stream.archive, chunk, CHUNK)
                                      : read(stream.descriptor, chunk, CHUNK);
        if (size == 0)
            return g_bytes_new(content->data, content->len);
        if (size < 0) {
            if (stream.archive)
                fail_archive(stream.archive, error);
            else
                fail(error, STATUS_CANNOT, "cannot be read");
            return nullptr;
        }
        g_byte_array_append(content, chunk, (guint)size);
    }
    g_autofree char *shown = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    fail(error, STATUS_USAGE, "is larger than the limit of %s", shown);
    return nullptr;
}

static bool spend(struct allowance *allowance, int64_t bytes, int64_t files, GError **error)
{
    if (bytes < 0 || bytes > allowance->bytes - allowance->bytes_used)
        return fail(error, STATUS_USAGE, "unpacks to more than the limit of %d MiB",
                    (int)(allowance->bytes / MIB));
    allowance->bytes_used += bytes;
    allowance->files_used += files;
    return allowance->files_used <= allowance->files ||
           fail(error, STATUS_USAGE, "holds more than the limit of %d files", (int)allowance->files);
}

static bool walk_bytes(struct walk *walk, GBytes *bytes, const char *prefix, unsigned depth,
                       struct allowance *allowance, GError **error)
{
    g_autoptr(Reader) archive = reader_new();
    if (archive_read_open_memory(archive, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes)) !=
        ARCHIVE_OK)
        return fail_archive(archive, error);
    return walk_entries(walk, archive, prefix, depth, allowance, error);
}

/* A refused archive counts for nothing, not even the files before the fault. */
static void walk_inner(struct walk *walk, const char *path, GBytes *bytes, unsigned depth,
                       struct allowance *outer, GError **problem)
{
    struct allowance own = {.bytes = (int64_t)WALK_INNER_MIB * MIB, .files = WALK_INNER_FILES};
    g_autofree char *prefix = g_strconcat(path, "/", nullptr);
    struct walk inner = {.files = g_ptr_array_new_with_free_func(walked_file_free),
                         .kept_bytes = walk->kept_bytes};
    if (depth == WALK_INNER_DEPTH)
        fail(problem, STATUS_USAGE, "nests archives more than %d deep", WALK_INNER_DEPTH);
    else if (walk_bytes(&inner, bytes, prefix, depth + 1, depth ? outer : &own, problem)) {
        walk->kept_bytes = inner.kept_bytes;
        g_ptr_array_extend_and_steal(walk->files, inner.files);
        return;
    }
    g_ptr_array_unref(inner.files);
}

/* Returns how many bytes it may have read. */
static size_t visit_file(struct walk *walk, const char *path, struct file_source stream, unsigned depth,
                         struct allowance *allowance)
{
    struct walked_file *file = add_file(walk, path, "");
    bool is_source = source_suffix(path), is_archive = archive_suffix(path);
    if (!is_source && !is_archive && (depth || !g_str_has_suffix(path, WALK_MANIFEST)))
        return 0;

    g_autoptr(GError) problem = nullptr;
    size_t limit = is_source ? WALK_SOURCE_KIB * KIB : WALK_INNER_MIB * MIB;
    g_autoptr(GBytes) content = read_stream(stream, limit, &problem);
    size_t size = content ? g_bytes_get_size(content) : stream.regular ? limit : 0;
    if (content && is_archive) {
        walk_inner(walk, path, content, depth, allowance, &problem);
    } else if (content) {
        walk->kept_bytes += size;
        file->content = g_steal_pointer(&content);
    }
    if (problem)
        file->problem = plain_line(problem->message);
    return size;
}

static bool within_memory(const struct walk *walk, GError **error)
{
    return walk->kept_bytes <= (size_t)WALK_KEPT_MIB * MIB ||
           fail(error, STATUS_USAGE, "holds more than the limit of %d MiB of sources", WALK_KEPT_MIB);
}

/* The entry's path below `prefix`, or "" for litter. */
static char *entry_path(const char *prefix, const char *name, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    bool has_drive = g_ascii_isalpha(name[0]) && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
    if (name[0] == '/' || name[0] == '\\' || has_drive || g_strv_contains((const char **)parts, "..")) {
        fail(error, STATUS_USAGE, "has a path that leads outside its folder: %s", name);
        return nullptr;
    }
    g_autoptr(GString) path = g_string_new(nullptr);
    for (char **part = parts; *part; part++) {
        if (!**part || !strcmp(*part, "."))
            continue;
        if (is_litter(*part))
            return g_strdup("");
        g_string_append(path, path->len ? "/" : prefix);
        g_string_append(path, *part);
    }
    return g_strdup(path->str);
}

static bool walk_entries(struct walk *walk, struct archive *archive, const char *prefix, unsigned depth,
                         struct allowance *allowance, GError **error)
{
    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || !archive_entry_pathname(entry))
            return fail_archive(archive, error);
        int64_t declared = archive_entry_size(entry);
        /* Windows writes names in the zip format's original character set. */
        g_autofree char *name = plain_utf8(archive_entry_pathname(entry), "CP437");
        g_autofree char *path = entry_path(prefix, name, error);
        if (!path || !spend(allowance, declared, 1, error))
            return false;
        if (!*path)
            continue;
        if (archive_entry_filetype(entry) == AE_IFDIR) {
            add_file(walk, path, "/");
            continue;
        }
        bool regular = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
        int64_t actual =
            (int64_t)visit_file(walk, path, (struct file_source){archive, -1, regular}, depth, allowance);
        /* A header can lie about the size. */
        if (!spend(allowance, MAX(actual - declared, 0), 0, error) || !within_memory(walk, error))
            return false;
    }
    return true;
}

static void visit_disk_file(struct walk *walk, const char *location, const char *path, bool regular)
{
    int descriptor = regular ? open(location, O_RDONLY | O_CLOEXEC) : -1;
    visit_file(walk, path, (struct file_source){nullptr, descriptor, regular}, 0, nullptr);
    if (descriptor >= 0)
        close(descriptor);
}

static bool walk_folder(struct walk *walk, const char *folder, const char *prefix, unsigned depth,
                        GError **error)
{
    g_autoptr(GDir) listing = depth < FOLDER_DEPTH ? g_dir_open(folder, 0, nullptr) : nullptr;
    if (!listing && depth)
        add_file(walk, prefix, "")->problem = g_strdup("cannot be read");
    if (!listing)
        return depth || fail(error, STATUS_USAGE, "cannot be read");

    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *location = g_build_filename(folder, name, nullptr);
        g_autofree char *path = g_strconcat(prefix, name, nullptr);
        struct stat status;
        if (is_litter(name) || lstat(location, &status) ||
            (status.st_ino == walk->skipped.st_ino && status.st_dev == walk->skipped.st_dev))
            continue;
        if (S_ISDIR(status.st_mode)) {
            g_autofree char *below = g_strconcat(path, "/", nullptr);
            add_file(walk, below, "");
            if (!walk_folder(walk, location, below, depth + 1, error))
                return false;
        } else if (!depth && g_file_test(location, G_FILE_TEST_IS_DIR)) {
            add_file(walk, path, "/")->problem = g_strdup("is a link");
        } else {
            visit_disk_file(walk, location, path, S_ISREG(status.st_mode));
        }
        if (!within_memory(walk, error))
            return false;
    }
    return true;
}

static struct allowance export_allowance(int64_t size)
{
    return (struct allowance){.bytes = MAX((int64_t)WALK_EXPORT_MIB * MIB, WALK_EXPORT_RATIO * size),
                              .files = WALK_EXPORT_FILES};
}

static bool walk_disk(struct walk *walk, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status))
        return fail(error, STATUS_USAGE, "cannot be read: %s", g_strerror(errno));
    if (S_ISDIR(status.st_mode))
        return walk_folder(walk, path, "", 0, error);
    if (source_suffix(path)) {
        g_autofree char *name = g_path_get_basename(path);
        visit_disk_file(walk, path, name, S_ISREG(status.st_mode));
        return true;
    }
    g_autoptr(Reader) archive = reader_new();
    struct allowance allowance = export_allowance(status.st_size);
    if (archive_read_open_filename(archive, path, CHUNK) != ARCHIVE_OK)
        return fail_archive(archive, error);
    return walk_entries(walk, archive, "", 0, &allowance, error);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(struct walked_file *const *)a)->path, (*(struct walked_file *const *)b)->path);
}

static GPtrArray *walk_either(const char *path, const char *skipped, GBytes *bytes, GError **error)
{
    /* libarchive converts names to the locale's character set, and drops those that do not fit. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(walked_file_free);
    struct walk walk = {.files = files};
    if (skipped)
        stat(skipped, &walk.skipped);
    struct allowance allowance = export_allowance(0);
    bool done = path ? walk_disk(&walk, path, error) : walk_bytes(&walk, bytes, "", 0, &allowance, error);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    g_ptr_array_sort(files, by_path);
    return done ? g_steal_pointer(&files) : nullptr;
}

GPtrArray *walk_path(const char *path, const char *skipped, GError **error)
{
    GPtrArray *files = walk_either(path, skipped, nullptr, error);
    if (!files)
        g_prefix_error(error, "%s ", path);
    return files;
}

GPtrArray *walk_archive_bytes(GBytes *archive, GError **error)
{
    return walk_either(nullptr, nullptr, archive, error);
}
