/* Parsing headers is most of a compilation, so it is done once. One entry has cuda_runtime.h. Another, on top
 * of it, has exactly the heavy headers that a source includes, so that a missing #include stays an error. */
#include "compile/clang.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

const char *const pass_names[PASSES] = {[PASS_HOST] = "host", [PASS_DEVICE] = "device"};

#define INCLUDE "^[ \\t]*#[ \\t]*include[ \\t]*[<\"]([^>\"]+)"
#define STREAMS "#include <iostream>\n"
#define HEAVY_HEADER                                                                                         \
    "^(algorithm|array|atomic|bits/stdc\\+\\+\\.h|chrono|complex|deque|"                                     \
    "fstream|functional|iomanip|iostream|iterator|list|map|memory|mutex|numeric|queue|random|set|sstream|"   \
    "stdexcept|string|thread|tuple|unordered_map|unordered_set|vector|"                                      \
    "cooperative_groups\\.h|cuda_fp16\\.h|curand_kernel\\.h)$"

static int by_name(const void *a, const void *b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

struct survey {
    GRegex *heavy, *any;
    GStrv folders;
    GHashTable *seen; /* of names */
    GPtrArray *names;
};

/* Follows the user's headers roughly: one that is missed only costs time. */
static void survey_text(struct survey *survey, const char *text)
{
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(survey->any, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_hash_table_add(survey->seen, g_strdup(name)))
            continue;
        if (g_regex_match(survey->heavy, name, 0, nullptr)) {
            g_ptr_array_add(survey->names, g_strdup(name));
            continue;
        }
        g_autofree char *header = nullptr;
        for (GStrv folder = survey->folders; *folder && !header; folder++) {
            g_autofree char *path = g_build_filename(*folder, name, nullptr);
            header = header_text(path);
        }
        if (header)
            survey_text(survey, header);
    }
}

static char *heavy_includes(const struct build *build, const struct part *part)
{
    g_autoptr(GRegex) heavy = pattern_new(HEAVY_HEADER), any = pattern_new(INCLUDE);
    g_auto(GStrv) folders = part_include_folders(build, part);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    survey_text(&(struct survey){heavy, any, folders, seen, names}, part->unit.text);
    g_ptr_array_sort(names, by_name);

    GString *lines = g_string_new(nullptr);
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(lines, "#include <%s>\n", (char *)names->pdata[i]);
    return g_string_free(lines, false);
}

static bool start_pass(struct build *build, const struct cache_entry *base, enum pass pass,
                       const char *header)
{
    GStrvBuilder *command = g_strv_builder_new();
    command_add_entry(command, build->toolchain, pass_names[pass]);
    if (base) {
        g_strv_builder_add(command, "-include-pch");
        command_take(command, entry_path(base, pass_names[pass]));
    }
    g_autofree char *output = entry_path(build->work, pass_names[pass]),
                    *rule = g_strconcat(output, ".d", nullptr);
    g_strv_builder_add_many(command, "-emit-pch", "-fpch-instantiate-templates", "-sys-header-deps", "-MT",
                            "header", "-dependency-file", rule, "-o", output, "-x", "cuda", header, nullptr);
    return tool_start(build, command);
}

static void record_pass(struct cache_entry *entry, enum pass pass)
{
    /* It is too large to checksum at each use, so a power cut must not leave it half-written. */
    g_autofree char *output = entry_path(entry, pass_names[pass]), *rule = g_strconcat(output, ".d", nullptr);
    int descriptor = open(output, O_RDONLY | O_CLOEXEC);
    fdatasync(descriptor);
    close(descriptor);
    entry_depend_on_state(entry, output);

    g_auto(GStrv) headers = pass == PASS_DEVICE ? rule_prerequisites(rule) : nullptr;
    for (GStrv header = headers; header && *header; header++)
        entry_depend_on_state(entry, *header);
}

/* The text is ours, so this runs unconfined, and what fails is not the user's fault. */
static bool make_headers(const struct build *user_build, struct cache_entry *entry,
                         const struct cache_entry *base, const char *text)
{
    g_autoptr(GPtrArray) running = g_ptr_array_new_with_free_func((GDestroyNotify)tool_free),
                         findings = findings_new();
    struct build build = *user_build;
    build.options = &(struct compile_options){.backend = BACKEND_SIM};
    build.work = entry;
    build.running = running;
    build.findings = findings;

    g_autofree char *header = entry_path(entry, "header.h");
    if (!g_file_set_contents(header, text, -1, build.error) || !start_pass(&build, base, PASS_HOST, header) ||
        !start_pass(&build, base, PASS_DEVICE, header) || !tools_finish(&build, 0)) {
        g_autofree char *compiler = entry_get(build.toolchain, "identity");
        return findings->len > 0 && fail(build.error, STATUS_CANNOT,
                                         "%s cannot compile this machine's C++ headers (%s): install g++, or "
                                         "set CULAB_CLANG to another clang",
                                         compiler, ((struct finding *)findings->pdata[0])->message);
    }
    record_pass(entry, PASS_HOST);
    record_pass(entry, PASS_DEVICE);
    entry_publish(entry);
    return true;
}

static struct cache_entry *open_headers(struct build *build, const struct cache_entry *base, const char *text)
{
    g_autoptr(GChecksum) key = key_new("headers");
    key_add(key, base ? base->folder : build->toolchain->folder);
    key_add(key, text);
    g_autoptr(CacheEntry) entry = entry_open(key, build->error);
    if (!entry || (!entry->found && !make_headers(build, entry, base, text)))
        return nullptr;
    g_strv_builder_add(build->readable, entry->folder);
    return g_steal_pointer(&entry);
}

struct cache_entry *precompile(struct build *build, const struct part *part)
{
    g_autoptr(CacheEntry) base =
        open_headers(build, nullptr, "#include <cuda_runtime.h>\n#include <culab/glue.h>\n");
    g_autofree char *includes = heavy_includes(build, part);
    if (!base || !*includes)
        return g_steal_pointer(&base);
    if (!strstr(includes, STREAMS) || g_str_equal(includes, STREAMS))
        return open_headers(build, base, includes);
    /* The commonest and largest is a layer of its own, so that a new set of headers is quick to add. */
    g_autoptr(CacheEntry) streams = open_headers(build, base, STREAMS);
    return streams ? open_headers(build, streams, includes) : nullptr;
}
