#include "author/bundle.h"

#include <errno.h>
#include <glib/gstdio.h>

GHashTable *bundle_new()
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void bundle_add(GHashTable *bundle, const char *folder, const char *name, GBytes *bytes)
{
    g_hash_table_insert(bundle, g_build_filename(folder ? folder : "", name, nullptr), bytes);
}

void bundle_add_text(GHashTable *bundle, const char *folder, const char *name, char *text)
{
    bundle_add(bundle, folder, name, g_bytes_new_take(text, strlen(text)));
}

bool bundle_copy(GHashTable *bundle, const char *folder, const char *name, const char *from, GError **error)
{
    char *bytes;
    size_t size;
    if (!g_file_get_contents(from, &bytes, &size, error))
        return false;
    bundle_add(bundle, folder, name, g_bytes_new_take(bytes, size));
    return true;
}

bool bundle_may_write(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    if (!*folder)
        return fail(error, STATUS_USAGE, "the folder's name is empty");
    if (listing ? g_dir_read_name(listing) != nullptr : g_file_test(folder, G_FILE_TEST_EXISTS))
        return fail(error, STATUS_USAGE, "'%s' exists already; name a new or empty folder", folder);
    return true;
}

static bool write_file(const char *folder, const char *name, GBytes *bytes, GPtrArray *made, GError **error)
{
    char *path = g_build_filename(folder, name, nullptr), *parent = g_path_get_dirname(path);
    g_ptr_array_add(made, parent);
    g_ptr_array_add(made, path);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return fail(error, STATUS_CANNOT, "cannot make the folder '%s': %s", parent, g_strerror(errno));
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

bool bundle_write(GHashTable *bundle, const char *folder, GError **error)
{
    if (!bundle_may_write(folder, error))
        return false;
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter files;
    void *name, *bytes;
    bool written = true;
    g_hash_table_iter_init(&files, bundle);
    while (written && g_hash_table_iter_next(&files, &name, &bytes))
        written = write_file(folder, name, bytes, made, error);
    for (unsigned i = made->len; !written && i-- > 0;)
        g_remove(made->pdata[i]);
    return written;
}
