#include "base/paths.h"

#include <glib.h>

char *path_installed(const char *relative)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *path = g_build_filename(program, "..", "..", relative, nullptr);
    return g_canonicalize_filename(path, nullptr);
}

char *path_cached(const char *relative)
{
    return g_build_filename(g_get_user_cache_dir(), "culab", relative, nullptr);
}

const char *path_below(const char *folder, const char *path)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/' ? path + strlen(folder) + 1
                                                                         : nullptr;
}

const char *path_from_here(const char *path)
{
    g_autofree char *here = g_get_current_dir();
    const char *rest = path_below(here, path);
    return rest ? rest : path;
}
