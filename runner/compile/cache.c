#include "compile/cache.h"

#include "base/paths.h"
#include "compile/trim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CACHE_FOLDER "compiled-1"
#define RECORD "record"
#define DEPENDENCIES "dependencies"

enum { CHECKSUM_LENGTH = 32, BY_CONTENT = '#', LOCK_WAIT_MS = 20000, LOCK_POLL_MS = 4 };

static char *file_state(const char *path)
{
    struct stat state;
    if (stat(path, &state) != 0)
        return g_strdup("absent");
    return g_strdup_printf("%ju %jd %jd.%ld %jd.%ld", (uintmax_t)state.st_ino, (intmax_t)state.st_size,
                           (intmax_t)state.st_mtime, state.st_mtim.tv_nsec, (intmax_t)state.st_ctime,
                           state.st_ctim.tv_nsec);
}

static char *file_content(const char *path)
{
    g_autofree char *bytes = nullptr;
    size_t size;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &bytes, &size, nullptr))
        return g_strdup_printf("%cabsent", BY_CONTENT);
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, size);
    return g_strdup_printf("%c%s", BY_CONTENT, checksum);
}

GChecksum *key_new(const char *kind)
{
    GChecksum *key = g_checksum_new(G_CHECKSUM_SHA256);
    key_add(key, CULAB_VERSION);
    key_add(key, kind);
    return key;
}

void key_add(GChecksum *key, const char *text)
{
    text = text ? text : "";
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

void key_add_list(GChecksum *key, const char *const *texts)
{
    for (; texts && *texts; texts++)
        key_add(key, *texts);
    key_add(key, "\n");
}

void key_add_file(GChecksum *key, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    g_autofree char *state = folder ? nullptr : file_state(path);
    key_add(key, path);
    key_add(key, state);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, nullptr);
        key_add_file(key, child);
    }
}

/* Where the user's cache cannot be written, a private temporary folder stands in. */
static char *cache_root(GError **error)
{
    g_autofree char *root = path_cached(CACHE_FOLDER);
    if (g_mkdir_with_parents(root, 0700) == 0 && access(root, W_OK | X_OK) == 0)
        return g_canonicalize_filename(root, nullptr);

    g_autofree char *spare = g_strdup_printf("%s/culab-%u-" CACHE_FOLDER, g_get_tmp_dir(), getuid());
    struct stat state;
    mkdir(spare, 0700);
    if (lstat(spare, &state) == 0 && state.st_uid == getuid() && !(state.st_mode & (S_IRWXG | S_IRWXO)) &&
        S_ISDIR(state.st_mode))
        return g_canonicalize_filename(spare, nullptr);
    fail(error, STATUS_CANNOT, "cannot write to %s or %s: set XDG_CACHE_HOME to a writable folder", root,
         spare);
    return nullptr;
}

static GVariantDict *read_record(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RECORD, nullptr), *contents = nullptr;
    size_t size;
    if (!g_file_get_contents(path, &contents, &size, nullptr) || size < CHECKSUM_LENGTH)
        return nullptr;
    g_autoptr(GBytes) bytes = g_bytes_new(contents + CHECKSUM_LENGTH, size - CHECKSUM_LENGTH);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    if (memcmp(checksum, contents, CHECKSUM_LENGTH) != 0)
        return nullptr;
    g_autoptr(GVariant) record =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, false));
    return g_variant_dict_new(record);
}

static bool write_record(struct cache_entry *entry)
{
    g_autoptr(GVariant) record = g_variant_ref_sink(g_variant_dict_end(entry->values));
    g_variant_dict_unref(entry->values);
    entry->values = g_variant_dict_new(record);

    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(record);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    g_autoptr(GString) contents = g_string_new(checksum);
    g_string_append_len(contents, g_bytes_get_data(bytes, nullptr), (gssize)g_bytes_get_size(bytes));
    g_autofree char *path = entry_path(entry, RECORD);
    return g_file_set_contents_full(path, contents->str, (gssize)contents->len, G_FILE_SET_CONTENTS_NONE,
                                    0600, nullptr);
}

static bool is_current(GVariantDict *values)
{
    g_autofree const char **list = nullptr;
    if (!g_variant_dict_lookup(values, DEPENDENCIES, "^a&ay", &list))
        return false;
    for (const char **path = list; path[0] && path[1]; path += 2) {
        g_autofree char *now = *path[1] == BY_CONTENT ? file_content(*path) : file_state(*path);
        if (strcmp(now, path[1]) != 0)
            return false;
    }
    return true;
}

static bool find(struct cache_entry *entry, const char *root)
{
    g_autofree char *name = g_file_read_link(entry->link, nullptr);
    g_autofree char *folder = name ? g_build_filename(root, name, nullptr) : nullptr;
    g_autoptr(GVariantDict) values = folder ? read_record(folder) : nullptr;
    if (!values || !is_current(values))
        return false;
    utimensat(AT_FDCWD, folder, nullptr, 0); /* keeps it from being trimmed */
    entry->folder = g_steal_pointer(&folder);
    entry->values = g_steal_pointer(&values);
    return entry->found = true;
}

/* The lock only saves work, so it is not waited for long: its holder may have been suspended. */
static int lock_key(const char *root, const char *key)
{
    g_autofree char *path = g_build_filename(root, ".locks", nullptr);
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct flock byte = {.l_type = F_WRLCK, .l_start = g_str_hash(key), .l_len = 1};
    for (int waited = 0; waited < LOCK_WAIT_MS; waited += LOCK_POLL_MS) {
        if (fcntl(descriptor, F_OFD_SETLK, &byte) == 0 || errno != EAGAIN)
            break;
        g_usleep(LOCK_POLL_MS * G_TIME_SPAN_MILLISECOND);
    }
    return descriptor;
}

static void unlock(struct cache_entry *entry)
{
    if (entry->lock >= 0)
        close(entry->lock);
    entry->lock = -1;
}

struct cache_entry *entry_open(GChecksum *key, GError **error)
{
    g_autofree char *root = cache_root(error);
    if (!root)
        return nullptr;
    g_autoptr(CacheEntry) entry = g_new0(struct cache_entry, 1);
    entry->lock = -1;
    if (key) {
        entry->link = g_build_filename(root, g_checksum_get_string(key), nullptr);
        if (!find(entry, root))
            entry->lock = lock_key(root, g_checksum_get_string(key));
        if (entry->found || find(entry, root)) {
            unlock(entry);
            return g_steal_pointer(&entry);
        }
    }

    cache_trim(root);
    g_autofree char *folder = g_build_filename(root, "XXXXXX", nullptr);
    if (!g_mkdtemp(folder)) {
        fail(error, STATUS_CANNOT, "cannot make a folder in %s: %s", root, g_strerror(errno));
        return nullptr;
    }
    entry->folder = g_steal_pointer(&folder);
    entry->values = g_variant_dict_new(nullptr);
    entry->dependencies = g_strv_builder_new();
    return g_steal_pointer(&entry);
}

void entry_publish(struct cache_entry *entry)
{
    g_auto(GStrv) dependencies = g_strv_builder_end(entry->dependencies);
    entry_set_list(entry, DEPENDENCIES, (const char *const *)dependencies);
    g_autofree char *name = g_path_get_basename(entry->folder), *link = entry_path(entry, "link");
    if (write_record(entry) && symlink(name, link) == 0)
        rename(link, entry->link);
    entry->found = true;
    unlock(entry);
}

void entry_close(struct cache_entry *entry)
{
    if (entry->folder && !entry->found)
        folder_remove(entry->folder);
    unlock(entry);
    g_free(entry->folder);
    g_free(entry->link);
    g_clear_pointer(&entry->values, g_variant_dict_unref);
    g_clear_pointer(&entry->dependencies, g_strv_builder_unref);
    g_free(entry);
}

char *entry_path(const struct cache_entry *entry, const char *name)
{
    return g_build_filename(entry->folder, name, nullptr);
}

void entry_set_list(struct cache_entry *entry, const char *name, const char *const *texts)
{
    g_variant_dict_insert(entry->values, name, "^aay", texts);
}

void entry_set(struct cache_entry *entry, const char *name, const char *text)
{
    g_variant_dict_insert(entry->values, name, "^ay", text);
}

GStrv entry_get_list(const struct cache_entry *entry, const char *name)
{
    GStrv texts;
    return g_variant_dict_lookup(entry->values, name, "^aay", &texts) ? texts : g_new0(char *, 1);
}

char *entry_get(const struct cache_entry *entry, const char *name)
{
    char *text;
    return g_variant_dict_lookup(entry->values, name, "^ay", &text) ? text : g_strdup("");
}

void entry_depend_on_content(struct cache_entry *entry, const char *path)
{
    g_autofree char *content = file_content(path);
    g_strv_builder_add_many(entry->dependencies, path, content, nullptr);
}

void entry_depend_on_state(struct cache_entry *entry, const char *path)
{
    g_autofree char *state = file_state(path);
    g_strv_builder_add_many(entry->dependencies, path, state, nullptr);
}
