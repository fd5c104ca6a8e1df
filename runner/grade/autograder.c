#include "grade/autograder.h"

#include "base/paths.h"
#include "grade/records.h"

#include <archive.h>
#include <archive_entry.h>

static bool fail_packing(struct archive *zip, GError **error)
{
    return fail(error, STATUS_CANNOT, "cannot pack the autograder: %s", archive_error_string(zip));
}

static bool add_bytes(struct archive *zip, const char *name, const char *bytes, size_t size, int mode,
                      GError **error)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname_utf8(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (mode_t)mode);
    archive_entry_set_size(entry, (int64_t)size);
    bool added = archive_write_header(zip, entry) == ARCHIVE_OK &&
                 archive_write_data(zip, bytes, size) == (ssize_t)size;
    archive_entry_free(entry);
    return added || fail_packing(zip, error);
}

/* Adds a file, or all that is in a folder. */
static bool add_path(struct archive *zip, const char *name, const char *path, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, nullptr);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *inner_name = g_build_filename(name, file, nullptr);
        g_autofree char *inner_path = g_build_filename(path, file, nullptr);
        if (!add_path(zip, inner_name, inner_path, error))
            return false;
    }
    g_autofree char *bytes = nullptr;
    size_t size;
    int mode = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? 0755 : 0644;
    return listing || (g_file_get_contents(path, &bytes, &size, error) &&
                       add_bytes(zip, name, bytes, size, mode, error));
}

static bool add_culab(struct archive *zip, GError **error)
{
    static const char *const parts[] = {"bin/culab", "lib/culab", "share/culab/headers", "include/culab"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *name = g_build_filename("culab", parts[i], nullptr),
                        *path = path_installed(parts[i]);
        if (!add_path(zip, name, path, error))
            return false;
    }
    g_autofree char *scripts = path_installed("share/culab/gradescope");
    return add_path(zip, "", scripts, error);
}

static bool add_lab(struct archive *zip, const struct lab *lab, GError **error)
{
    const char *files[] = {lab->reference, lab->buggy, lab->fixed, lab->plugin};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *file = files[i] ? g_path_get_basename(files[i]) : nullptr;
        g_autofree char *name = g_build_filename("lab", lab->name, file, nullptr);
        if (files[i] && !add_path(zip, name, files[i], error))
            return false;
    }
    g_autoptr(GPtrArray) named = lab_named_files(lab);
    g_autofree char *folder = g_build_filename("/lab", lab->name, nullptr);
    for (unsigned i = 0; i < named->len; i++) {
        g_autofree char *name = g_canonicalize_filename(named->pdata[i], folder);
        g_autofree char *path = g_build_filename(lab->folder, named->pdata[i], nullptr);
        if (!g_str_has_prefix(name, "/lab/"))
            return fail(
                error, STATUS_USAGE,
                "lab '%s': its lab.c needs %s, which is outside the course; copy it into the lab's folder",
                lab->name, (char *)named->pdata[i]);
        if (!add_path(zip, name + 1, path, error))
            return false;
    }
    g_autofree char *name = g_strdup_printf("lab/%s/%s.ini", lab->name, lab->name);
    g_autofree char *settings = settings_text(lab->settings, false);
    return add_bytes(zip, name, settings, strlen(settings), 0600, error);
}

/* One option of `culab grade` on each line. */
static bool add_options(struct archive *zip, const struct lab *lab, bool confined, GError **error)
{
    g_autoptr(GString) options = g_string_new(confined ? "" : "--unconfined\n");
    g_string_append_printf(options, "--lab=%s\n", lab->name);
    if (lab->settings->secret_seed)
        g_string_append_printf(options, "--set=run.secret_seed=%s\n", lab->settings->secret_seed);
    return add_bytes(zip, "options", options->str, options->len, 0600, error);
}

static la_ssize_t append(struct archive *, void *packed, const void *bytes, size_t size)
{
    g_string_append_len(packed, bytes, (gssize)size);
    return (la_ssize_t)size;
}

bool autograder_write(const struct lab *lab, bool confined, const char *path, GError **error)
{
    g_autoptr(GString) packed = g_string_new(nullptr);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open(zip, packed, nullptr, append, nullptr);
    bool whole = add_culab(zip, error) && add_lab(zip, lab, error) &&
                 add_options(zip, lab, confined, error) &&
                 (archive_write_close(zip) == ARCHIVE_OK || fail_packing(zip, error));
    archive_write_free(zip);
    return whole && file_update(path, packed->str, packed->len, error);
}
