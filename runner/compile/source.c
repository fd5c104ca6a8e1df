/* Compilers never open the user's source. They get a copy of the very bytes that went into the cache key, in
 * UTF-8, with what culab adds before and after it. */
#include "compile/build.h"

#include "base/text_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char *const extensions[] = {
    [LANGUAGE_CUDA] = "cu", [LANGUAGE_C] = "c", [LANGUAGE_CXX] = "cpp", [LANGUAGE_LAB_C] = "c"};

char *header_text(const char *path)
{
    size_t length;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_file_read(path, MOST_SOURCE_MB, &length, nullptr)
                                                     : nullptr;
}

bool part_read(struct build *build, struct part *part)
{
    size_t length;
    part->unit.text = text_file_read(part->path, MOST_SOURCE_MB, &length, build->error);
    if (!part->unit.text)
        return false;
    if (strlen(part->unit.text) == length)
        return true;

    struct finding *finding =
        finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR, "this file is not plain text");
    finding_locate(finding, (struct place){part->unit.name, 0, 0}, nullptr);
    finding_help(finding, "save the source as UTF-8");
    findings_add(build->findings, finding);
    return false;
}

char *part_file(const struct build *build, const struct part *part, const char *extension)
{
    const char *folder = build->recipe->works_in_folder ? "." : build->work->folder;
    return g_strdup_printf("%s/%u.%s", folder, part->index,
                           extension ? extension : extensions[part->language]);
}

char *part_product(const struct build *build, const struct part *part, const char *extension)
{
    g_autofree char *file = part_file(build, part, extension);
    return g_canonicalize_filename(file, build->work->folder);
}

static void append_line_mark(GString *text, unsigned line, const char *name)
{
    g_autofree char *escaped = g_strescape(name, nullptr);
    g_string_append_printf(text, "#line %u \"%s\"\n", line, escaped);
}

static unsigned last_line(const char *text)
{
    unsigned line = 1;
    for (; *text; text++)
        line += text[0] == '\n' && text[1];
    return line;
}

/* As lines and not as flags, so that they cannot change the precompiled headers. */
static void append_defines(GString *text, const char *const *defines)
{
    for (; defines && *defines; defines++) {
        g_auto(GStrv) sides = g_strsplit(*defines, "=", 2);
        append_line_mark(text, 1, "<command line>");
        if (sides[0])
            g_string_append_printf(text, "#define %s %s\n", sides[0], sides[1] ? sides[1] : "1");
    }
}

bool part_stage(struct build *build, const struct part *part)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    if (part->unit.entry)
        g_string_append(text, "#include <culab/glue.h>\n");
    if (part->language == LANGUAGE_CUDA)
        g_string_append(text, build->recipe->prologue);
    append_defines(text, build->options->defines);
    append_line_mark(text, 1, part->unit.name);
    const GString *reworded = g_hash_table_lookup(part->reworded, part->unit.name);
    g_string_append(text, reworded ? reworded->str : part->unit.text);
    if (part->unit.entry) {
        g_string_append(text, "\n\n#ifndef __CUDA_ARCH__\n");
        append_line_mark(text, 1, GLUE_FILE);
        g_string_append_printf(text, "CULAB_GLUE(%s)\n", part->unit.entry);
        g_string_append(text, "#endif\n");
        append_line_mark(text, last_line(part->unit.text), part->unit.name); /* for a missing brace */
        g_string_append_c(text, ' ');
    }
    g_autofree char *path = part_product(build, part, nullptr);
    unlink(path); /* GLib before 2.76 would not shorten an earlier copy */
    return g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                    build->error);
}

bool holds_toolkit_headers(const char *folder)
{
    g_autofree char *header = g_build_filename(folder, "cuda_runtime_api.h", nullptr);
    return g_file_test(header, G_FILE_TEST_EXISTS);
}

GStrv part_include_folders(const struct build *build, const struct part *part)
{
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    if (build->options->confined)
        return g_strv_builder_end(folders);
    command_take(folders, g_path_get_dirname(part->path));
    /* Each back end has CUDA headers of its own, whatever flags were copied from a makefile. */
    for (const char *const *folder = build->options->includes; folder && *folder; folder++)
        if (!holds_toolkit_headers(*folder))
            g_strv_builder_add(folders, *folder);
    return g_strv_builder_end(folders);
}

static char *link_name(const struct part *part, unsigned folder)
{
    return g_strdup_printf("include-%u-%u", part->index, folder);
}

bool part_add_include_flags(struct build *build, const struct part *part, GStrvBuilder *command,
                            const char *quote_flag)
{
    g_auto(GStrv) folders = part_include_folders(build, part);
    for (unsigned i = 0; folders[i]; i++) {
        g_autofree char *name = build->recipe->works_in_folder ? link_name(part, i) : g_strdup(folders[i]);
        command_take(command, g_strconcat(i == 0 ? quote_flag : "-I", name, nullptr));
        if (build->recipe->works_in_folder && !build_link(build, name, folders[i]))
            return false;
    }
    return true;
}

bool build_link(struct build *build, const char *name, const char *folder)
{
    g_autofree char *here = g_get_current_dir(), *link = entry_path(build->work, name);
    g_autofree char *target = g_build_filename(g_path_is_absolute(folder) ? "/" : here, folder, nullptr);
    return symlink(target, link) == 0 || errno == EEXIST ||
           fail(build->error, STATUS_CANNOT, "cannot make %s: %s", link, g_strerror(errno));
}

char *build_user_path(const struct build *build, const char *path)
{
    for (unsigned p = 0; build->recipe->works_in_folder && p < build->part_count; p++) {
        if (!build->parts[p].path)
            continue;
        g_auto(GStrv) folders = part_include_folders(build, &build->parts[p]);
        for (unsigned i = 0; folders[i]; i++) {
            g_autofree char *name = link_name(&build->parts[p], i);
            if (g_str_has_prefix(path, name) && path[strlen(name)] == '/')
                return g_build_filename(folders[i], path + strlen(name), nullptr);
        }
    }
    return g_strdup(path);
}
