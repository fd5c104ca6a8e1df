#include "author/standalone.h"

#include "judge/build.h"

bool lab_check_standalone(const struct lab *lab, GError **error)
{
    g_autofree char *text = lab->buggy ? lab_variant_text(lab, VARIANT_BUGGY, nullptr) : nullptr;
    g_auto(GStrv) parts = g_regex_split_simple("^[ \\t]*#[ \\t]*include[ \\t]*\"([^\"\\n]+)\"",
                                               text ? text : "", G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (unsigned i = 1; i < g_strv_length(parts); i += 2) {
        g_autofree char *path = g_canonicalize_filename(parts[i], lab->folder);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return fail(
                error, STATUS_USAGE,
                "lab '%s': buggy.cu includes \"%s\", which a student's copy will not find; paste it in",
                lab->name, parts[i]);
    }
    return true;
}
