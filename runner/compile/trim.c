#include "compile/trim.h"

#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TRIM_EVERY_SECONDS = 120,
    SPARED_SECONDS = 600,
    LEAST_WEIGHT = 256 << 10, /* bounds the number of folders too, and so the time to trim */
};

struct folder {
    char *path;
    time_t used;
};

static int remove_one(const char *path, const struct stat *, int, struct FTW *)
{
    remove(path);
    return 0;
}

void folder_remove(const char *folder)
{
    nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static off_t weight_of(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    off_t size = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, nullptr);
        struct stat state;
        size += lstat(file, &state) == 0 ? state.st_size : 0;
    }
    return MAX(size, LEAST_WEIGHT);
}

static bool is_due(const char *root)
{
    g_autofree char *mark = g_build_filename(root, ".trimmed", nullptr);
    struct stat state;
    if (stat(mark, &state) == 0 && ABS(time(nullptr) - state.st_mtime) < TRIM_EVERY_SECONDS)
        return false;
    g_file_set_contents_full(mark, "\n", -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr);
    return true;
}

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const struct folder *)a)->used, second = ((const struct folder *)b)->used;
    return (first < second) - (first > second);
}

/* Also deletes the dead links that it meets. */
static GArray *list_folders(const char *root)
{
    GArray *folders = g_array_new(false, false, sizeof(struct folder));
    g_autoptr(GDir) names = g_dir_open(root, 0, nullptr);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(root, name, nullptr);
        struct stat state;
        if (lstat(path, &state) != 0)
            continue;
        if (S_ISLNK(state.st_mode) && access(path, F_OK) != 0)
            unlink(path);
        else if (S_ISDIR(state.st_mode))
            g_array_append_vals(folders, &(struct folder){g_steal_pointer(&path), state.st_mtime}, 1);
    }
    g_array_sort(folders, newest_first);
    return folders;
}

void cache_trim(const char *root)
{
    if (!is_due(root))
        return;
    g_autoptr(GArray) folders = list_folders(root);
    off_t total = 0;
    for (unsigned i = 0; i < folders->len; i++) {
        struct folder folder = g_array_index(folders, struct folder, i);
        total += weight_of(folder.path);
        if (total > (off_t)CACHE_LIMIT_MB << 20 && time(nullptr) - folder.used > SPARED_SECONDS)
            folder_remove(folder.path);
        g_free(folder.path);
    }
}
