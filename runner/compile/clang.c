/* The recipe for `sim`. A unit's host and device passes run at once, because the host code embeds only the
 * unit's number where nvcc would put its device code. */
#include "compile/clang.h"

#include "base/paths.h"
#include "compile/dialect.h"
#include "compile/stand_ins.h"

#include <string.h>

enum { MOST_REWORDINGS = 12 }; /* clang stops at ten errors, so a long file takes several */

#define MARKER "lib/culab/culab-ptx"
#define RUNTIME "lib/culab/libculab_runtime.so"

/* The runtime hears of these calls, to know the size of host buffers and to lift page protection. */
static const char *const wrapped[] = {
    "malloc",        "calloc",  "realloc",  "free",  "_Znwm",  "_Znam",  "_ZdlPv",           "_ZdaPv",
    "_ZdlPvm",       "_ZdaPvm", "read",     "write", "fread",  "fwrite", "_ZNSo5writeEPKcl", "_ZNSi4readEPcl",
    "__assert_fail", "getline", "getdelim", "pread", "pwrite", nullptr};

static void add_to_key(GChecksum *key)
{
    g_autofree char *marker = path_installed(MARKER);
    key_add_file(key, marker);
    key_add_list(key, wrapped);
}

static GStrvBuilder *compiler_command(struct build *build, const struct part *part, const char *name,
                                      const char *rule)
{
    GStrvBuilder *command = g_strv_builder_new();
    command_add_entry(command, build->toolchain, name);
    part_add_include_flags(build, part, command, "-iquote");
    g_autofree char *rule_file = part_file(build, part, rule), *source = part_file(build, part, nullptr);
    g_strv_builder_add_many(command, "-MT", "object", "-dependency-file", rule_file, source, nullptr);
    return command;
}

static bool substitute_headers(struct build *build, const struct part *part, GStrvBuilder *command)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, part->reworded);
    for (void *name, *text; g_hash_table_iter_next(&files, &name, &text);) {
        if (name == part->unit.name)
            continue;
        g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_MD5, ((GString *)text)->str, -1);
        g_autofree char *copy = part_file(build, part, checksum);
        if (!g_file_test(copy, G_FILE_TEST_EXISTS) &&
            !g_file_set_contents_full(copy, ((GString *)text)->str, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                      build->error))
            return false;
        g_strv_builder_add(command, "-remap-file");
        command_take(command, g_strconcat(name, ";", copy, nullptr));
    }
    return true;
}

static struct tool *start_pass(struct build *build, const struct part *part,
                               const struct cache_entry *headers, enum pass pass)
{
    bool host = pass == PASS_HOST;
    GStrvBuilder *command = compiler_command(build, part, pass_names[pass], host ? "d" : "device.d");
    g_autofree char *header = entry_path(headers, pass_names[pass]),
                    *number = part_file(build, part, "number");
    g_autofree char *output = part_file(build, part, host ? "o" : "bc");
    g_strv_builder_add_many(command, "-include-pch", header, "-o", output, nullptr);
    if (!substitute_headers(build, part, command)) {
        g_strv_builder_unref(command);
        return nullptr;
    }
    if (host)
        g_strv_builder_add_many(command, "-emit-obj", "-fcuda-include-gpubinary", number, nullptr);
    else
        g_strv_builder_add(command, "-emit-llvm-bc");
    return tool_start(build, command);
}

static bool start_marker(struct build *build, const struct part *part)
{
    g_autofree char *marker = path_installed(MARKER), *llvm = entry_get(build->toolchain, "llvm");
    g_autofree char *bitcode = part_file(build, part, "bc"), *ptx = part_file(build, part, "ptx");
    GStrvBuilder *command = command_new(marker, llvm, bitcode, ptx, nullptr);
    command_add_entry(command, build->toolchain, "system");
    return tool_start(build, command);
}

static bool write_number(struct build *build, const struct part *part)
{
    g_autofree char *path = part_file(build, part, "number"), *number = g_strdup_printf("%u", part->index);
    return g_file_set_contents_full(path, number, (gssize)strlen(number) + 1, G_FILE_SET_CONTENTS_NONE, 0600,
                                    build->error);
}

/* The device pass goes first: it has no glue, so its errors are all the user's. */
static bool run_passes(struct build *build, const struct part *part, const struct cache_entry *headers)
{
    struct tool *device = start_pass(build, part, headers, PASS_DEVICE);
    struct tool *host = device ? start_pass(build, part, headers, PASS_HOST) : nullptr;
    g_autofree char *object = part_product(build, part, "o");
    return host && tool_finish(build, device) && start_marker(build, part) && tool_finish(build, host) &&
           stand_ins_give_pages(object, build->error);
}

/* Whether the first error is still the same, which shows that rewording did not help. */
static bool is_stuck(const GPtrArray *before, const GPtrArray *after)
{
    if (before->len == 0 || after->len == 0)
        return false;
    const struct finding *first = after->pdata[0], *earlier = findings_find(before, first);
    return earlier == before->pdata[0] && g_str_equal(earlier->message, first->message);
}

static bool compile_cuda(struct build *build, const struct part *part)
{
    g_autoptr(CacheEntry) headers = precompile(build, part);
    if (!headers || !write_number(build, part) || !tools_finish(build, 0))
        return false;
    g_autoptr(GPtrArray) errors = findings_new();
    for (unsigned round = 0; round < MOST_REWORDINGS; round++) {
        g_autoptr(GPtrArray) found = findings_new();
        struct build attempt = *build;
        attempt.findings = found;
        if (run_passes(&attempt, part, headers))
            return true;
        g_ptr_array_set_size(build->running, 0);
        if (found->len == 0)
            return false;
        if (is_stuck(errors, found))
            break;
        g_ptr_array_unref(errors);
        errors = g_steal_pointer(&found);
        if (!dialect_reword(build, part, errors))
            break;
        if (!part_stage(build, part))
            return false;
    }
    while (errors->len > 0)
        findings_add(build->findings, g_ptr_array_steal_index(errors, 0));
    return false;
}

static bool compile(struct build *build, const struct part *part)
{
    if (part->language == LANGUAGE_CUDA)
        return compile_cuda(build, part);
    GStrvBuilder *command = compiler_command(build, part, part->language == LANGUAGE_CXX ? "c++" : "c", "d");
    g_autofree char *object = part_file(build, part, "o");
    g_strv_builder_add_many(command, "-emit-obj", "-o", object,
                            part->language == LANGUAGE_LAB_C ? "-O2" : nullptr, nullptr);
    return tool_run(build, command);
}

static bool mention(const char *const *objects, const char *name)
{
    for (; *objects; objects++) {
        g_autofree char *bytes = nullptr;
        size_t size = 0;
        if (g_file_get_contents(*objects, &bytes, &size, nullptr) && memmem(bytes, size, name, strlen(name)))
            return true;
    }
    return false;
}

static bool link_objects(struct build *build, const char *const *objects, const char *output)
{
    GStrvBuilder *command = g_strv_builder_new();
    command_add_entry(command, build->toolchain, "link");
    g_strv_builder_add_many(command, "-o", output, nullptr);
    for (const char *const *name = wrapped; *name; name++)
        g_strv_builder_add_many(command, "--wrap", *name, nullptr);
    g_strv_builder_addv(command, (const char **)objects);
    /* Before --as-needed, because the linker does not see that the wrappers call on the C++ library. */
    if (mention(objects, "_Zn") || mention(objects, "_Zd"))
        g_strv_builder_add(command, "-lstdc++");
    if (mention(objects, "cudaHostRegister"))
        g_strv_builder_add(command, "--defsym=culab_registers_memory=1"); /* see host_heap.c */
    g_auto(GStrv) flags = build_linker_flags(build);
    g_strv_builder_addv(command, (const char **)flags);
    g_autofree char *runtime = path_installed(RUNTIME), *folder = g_path_get_dirname(runtime);
    g_strv_builder_add_many(command, runtime, "-rpath", folder, nullptr);
    command_add_entry(command, build->toolchain, "libraries");
    return tool_run(build, command);
}

const struct recipe clang_recipe = {
    .open_toolchain = clang_open_toolchain,
    .add_to_key = add_to_key,
    .compile = compile,
    .link = link_objects,
    .objects_are_ready = true,
    /* Gives __managed__ variables whole pages to themselves. Subsection 1 comes after them. */
    .prologue = "#ifndef __CUDA_ARCH__\n"
                "asm(\".pushsection culab_managed, 1, \\\"aw\\\"; .balign 4096; .popsection\");\n"
                "#endif\n",
};
