#include "author/scaffold.h"

#include "author/bundle.h"
#include "base/paths.h"
#include "judge/build.h"

bool scaffold_lab(const char *folder, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, nullptr);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *settings_name = g_strconcat(name, ".ini", nullptr);
    if (*name == '.' || strcmp(name, "course") == 0 || !g_utf8_validate(name, -1, nullptr))
        return fail(error, STATUS_USAGE, "a lab cannot be named '%s'", name);

    static const char *const files[] = {"lab.ini", "lab.c", "buggy.cu", "fixed.cu", "lesson.md"};
    g_autofree char *template = path_installed("share/culab/template");
    g_autoptr(GHashTable) bundle = bundle_new();
    for (unsigned i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *from = g_build_filename(template, files[i], nullptr);
        if (!bundle_copy(bundle, nullptr, i == 0 ? settings_name : files[i], from, error))
            return false;
    }
    return bundle_write(bundle, folder, error);
}

bool scaffold_prebuilt(const struct lab *lab, enum backend backend, const char *folder, GError **error)
{
    if (!lab->reference)
        return fail(error, STATUS_USAGE, "lab '%s' has no lab.c to build from", lab->name);
    g_autoptr(Binary) plugin = plugin_compile(lab, backend, error);
    if (!plugin)
        return false;
    g_autofree char *plugin_name = g_strconcat(lab->name, ".so", nullptr);
    g_autofree char *settings_name = g_strconcat(lab->name, ".ini", nullptr);
    g_autofree char *lesson_name = g_strconcat(lab->name, ".md", nullptr);
    g_autoptr(GHashTable) bundle = bundle_new();
    bundle_add_text(bundle, nullptr, settings_name, settings_text(lab->settings, false));
    return bundle_copy(bundle, nullptr, plugin_name, plugin->path, error) &&
           (!lab->lesson_file || bundle_copy(bundle, nullptr, lesson_name, lab->lesson_file, error)) &&
           bundle_write(bundle, folder, error);
}
