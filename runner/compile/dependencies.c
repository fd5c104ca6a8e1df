#include "base/paths.h"
#include "compile/build.h"

#include <string.h>
#include <sys/stat.h>

GStrv rule_prerequisites(const char *path)
{
    g_autofree char *rule = nullptr;
    const char *colon = g_file_get_contents(path, &rule, nullptr, nullptr) ? strstr(rule, ": ") : nullptr;
    if (!colon)
        return nullptr;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(nullptr);
    for (const char *at = colon + 1; at[-1]; at++) {
        bool escaped = (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        if (escaped || (*at && *at != ' ' && *at != '\n' && !(at[0] == '\\' && at[1] == '\n'))) {
            at += escaped;
            g_string_append_c(word, *at);
        } else if (word->len > 0) {
            g_strv_builder_add(paths, word->str);
            g_string_truncate(word, 0);
        }
    }
    return g_strv_builder_end(paths);
}

/* A header that appears in a folder that is searched earlier would be included instead. */
static void depend_on_namesakes(struct build *build, const char *header, GStrv folders)
{
    for (GStrv home = folders; *home; home++) {
        for (GStrv other = folders; other < home && g_str_has_prefix(header, *home); other++) {
            g_autofree char *namesake = g_build_filename(*other, header + strlen(*home), nullptr);
            entry_depend_on_content(build->work, namesake);
        }
    }
}

bool build_is_users(const struct build *build, const char *path)
{
    g_auto(GStrv) system_folders = entry_get_list(build->toolchain, "system");
    for (GStrv folder = system_folders; *folder; folder++)
        if (g_str_has_prefix(path, *folder))
            return false;
    g_autofree char *cache = g_path_get_dirname(build->work->folder);
    return *path != '<' && !g_str_has_prefix(path, cache);
}

static bool record_rule(struct build *build, const struct part *part, GStrv headers, gint64 started)
{
    g_auto(GStrv) folders = part_include_folders(build, part);
    g_autofree char *staged = part_file(build, part, nullptr);
    for (GStrv listed = headers; *listed; listed++) {
        /* nvcc also lists the names in #line directives. */
        bool is_source = g_str_equal(path_skip_dots(staged), path_skip_dots(*listed)) ||
                         g_str_equal(*listed, part->unit.name);
        if (is_source || !build_is_users(build, *listed))
            continue;
        g_autofree char *header = build_user_path(build, *listed);
        entry_depend_on_content(build->work, header);
        depend_on_namesakes(build, header, folders);
        struct stat state;
        if (stat(header, &state) != 0 ||
            state.st_ctime * G_USEC_PER_SEC + state.st_ctim.tv_nsec / 1000 > started)
            return false;
    }
    return true;
}

bool part_record_headers(struct build *build, const struct part *part, gint64 started)
{
    g_autofree char *host_rule = part_product(build, part, "d"),
                    *device_rule = part_product(build, part, "device.d");
    g_auto(GStrv) host = rule_prerequisites(host_rule), device = rule_prerequisites(device_rule);
    return host && record_rule(build, part, host, started) &&
           (!device || record_rule(build, part, device, started));
}
