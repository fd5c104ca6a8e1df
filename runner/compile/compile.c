#include "compile/build.h"

#include "base/paths.h"
#include "compile/dialect.h"
#include "compile/manifest.h"
#include "compile/trim.h"

#include <string.h>
#include <unistd.h>

#define OUTPUT "object.so"

static const struct recipe *recipe_for(enum backend backend)
{
    return backend == BACKEND_GPU ? &nvcc_recipe : &clang_recipe;
}

static GChecksum *build_key(const struct build *build)
{
    GChecksum *key = key_new(build->is_program ? "program" : "plugin");
    g_autofree char *include = path_installed("include/culab");
    key_add(key, build->toolchain->folder);
    key_add_file(key, include);
    build->recipe->add_to_key(key);
    key_add_list(key, build->options->defines);
    key_add_list(key, build->options->includes);
    for (const struct part *part = build->parts; part < build->parts + build->part_count; part++) {
        const char *const fields[] = {part->unit.text, part->unit.name, part->path, part->unit.entry,
                                      nullptr};
        key_add_list(key, fields);
    }
    return key;
}

GStrv build_linker_flags(const struct build *build)
{
    /* With -Bsymbolic, a variable named like one of the C library's is the user's own, as in a program. */
    g_autoptr(GStrvBuilder) flags = command_new("--no-undefined", "-Bsymbolic", "--as-needed", nullptr);
    if (build->is_program)
        g_strv_builder_add(flags, "--defsym=culab_main=main");
    return g_strv_builder_end(flags);
}

bool build_has_several_units(const struct build *build)
{
    return build->is_program && build->part_count > 1 && build->parts[1].language == LANGUAGE_CUDA;
}

/* Leaves only the entry global, so that two variants may define the same names. */
static bool isolate(struct build *build, const struct part *part)
{
    g_autofree char *object = part_file(build, part, "o"), *merged = part_file(build, part, "merged.o");
    return tool_run(build,
                    command_new("ld", "-r", "--force-group-allocation", object, "-o", merged, nullptr)) &&
           tool_run(build, command_new("objcopy", "-G", part->unit.entry, merged, object, nullptr));
}

static bool compile_parts(struct build *build)
{
    for (const struct part *part = build->parts; part < build->parts + build->part_count; part++) {
        build->current = part;
        if (part->path && !(tools_finish(build, g_get_num_processors()) && part_stage(build, part) &&
                            build->recipe->compile(build, part)))
            return false;
    }
    return build->recipe->objects_are_ready || tools_finish(build, 0);
}

static bool link_parts(struct build *build)
{
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (const struct part *part = build->parts; part < build->parts + build->part_count; part++) {
        if (!part->path)
            continue;
        if (part->unit.entry && build->part_count > 1 && !isolate(build, part))
            return false;
        command_take(list, part_file(build, part, "o"));
    }
    g_auto(GStrv) objects = g_strv_builder_end(list);
    g_autofree char *output =
        build->recipe->works_in_folder ? g_strdup(OUTPUT) : entry_path(build->work, OUTPUT);
    build->current = build->parts;
    return build->recipe->link(build, (const char *const *)objects, output) && tools_finish(build, 0);
}

static bool describe_unit(struct build *build, const struct part *part, struct binary *binary)
{
    struct unit *unit = &binary->units[part->index];
    *unit = (struct unit){part->unit.name, g_utf8_make_valid(part->path ? part->unit.text : "", -1),
                          g_strdup(part->unit.entry), nullptr};
    g_autofree char *object = part_product(build, part, "o"), *ptx_file = part_product(build, part, "ptx");
    if (unit->entry && !(unit->signature = signature_read(object, build->error)))
        return false;
    char *ptx = nullptr;
    size_t size = 0;
    if (part->path && binary->backend == BACKEND_SIM &&
        !g_file_get_contents(ptx_file, &ptx, &size, build->error))
        return false;
    g_ptr_array_add(binary->ptx, g_bytes_new_take(ptx, size));
    return true;
}

static struct binary *seal(struct build *build)
{
    unsigned units = 0;
    while (units < build->part_count && build->parts[units].language == LANGUAGE_CUDA)
        units++;
    g_autofree char *path = entry_path(build->work, OUTPUT);
    g_autoptr(Binary) binary = binary_new(path, build->options->backend, units);
    for (unsigned i = 0; i < units; i++)
        if (!describe_unit(build, &build->parts[i], binary))
            return nullptr;
    return binary_seal(binary, build->error) ? g_steal_pointer(&binary) : nullptr;
}

static void remove_intermediates(const struct cache_entry *work)
{
    g_autoptr(GDir) folder = g_dir_open(work->folder, 0, nullptr);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = entry_path(work, name);
        if (!g_str_equal(name, OUTPUT))
            unlink(path);
    }
}

/* If rewording does not help, the errors are those of the source as it was written. */
static bool compile_and_link(struct build *build)
{
    unsigned earlier = build->findings->len;
    if (compile_parts(build) && link_parts(build))
        return true;
    g_ptr_array_set_size(build->running, 0);
    g_autoptr(GPtrArray) later = findings_new();
    struct build retry = *build;
    retry.findings = later;
    retry.error = nullptr;
    if (build->findings->len == earlier || !dialect_qualify_definitions(build, build->findings) ||
        !compile_parts(&retry) || !link_parts(&retry))
        return false;
    g_ptr_array_set_size(build->findings, (int)earlier);
    return true;
}

static struct binary *make_binary(struct build *build)
{
    gint64 started = g_get_real_time();
    command_add_entry(build->readable, build->toolchain, "readable");
    struct binary *binary = compile_and_link(build) ? seal(build) : nullptr;
    if (!binary)
        return nullptr;

    bool cached = !build->options->confined;
    for (unsigned i = 0; cached && i < build->part_count; i++)
        cached = !build->parts[i].path || part_record_headers(build, &build->parts[i], started);
    remove_intermediates(build->work);
    if (cached) {
        entry_depend_on_state(build->work, binary->path);
        entry_publish(build->work);
    } else {
        binary->scratch = g_steal_pointer(&build->work->folder);
    }
    return binary;
}

static struct binary *find_or_make_binary(struct build *build)
{
    g_autoptr(GChecksum) key = build->options->confined ? nullptr : build_key(build);
    if (!(build->work = entry_open(key, build->error)))
        return nullptr;
    if (!build->work->found)
        return make_binary(build);

    g_autofree char *path = entry_path(build->work, OUTPUT);
    struct binary *binary = binary_open(path, nullptr);
    if (binary)
        return binary;
    /* The disk has lost some of it without a trace in its state. */
    folder_remove(build->work->folder);
    entry_close(build->work);
    build->work = entry_open(key, build->error);
    return build->work ? make_binary(build) : nullptr;
}

static void free_text(void *text)
{
    g_string_free(text, true);
}

static bool read_parts(struct build *build)
{
    for (unsigned i = 0; i < build->part_count; i++) {
        build->parts[i].index = i;
        build->parts[i].reworded = g_hash_table_new_full(nullptr, nullptr, nullptr, free_text);
        if (build->parts[i].path && !build->parts[i].unit.text && !part_read(build, &build->parts[i]))
            return false;
    }
    return true;
}

/* Frees the parts' texts. */
static struct binary *run(struct build build, const struct compile_options *options, GPtrArray *findings,
                          GError **error)
{
    build.options = options;
    build.recipe = recipe_for(options->backend);
    build.readable = g_strv_builder_new();
    build.running = g_ptr_array_new_with_free_func((GDestroyNotify)tool_free);
    build.findings = findings;
    build.error = error;

    struct binary *binary = nullptr;
    if (read_parts(&build) && (build.toolchain = build.recipe->open_toolchain(error)))
        binary = find_or_make_binary(&build);

    g_ptr_array_unref(build.running);
    g_strv_builder_unref(build.readable);
    g_clear_pointer(&build.work, entry_close);
    g_clear_pointer(&build.toolchain, entry_close);
    for (unsigned i = 0; i < build.part_count; i++) {
        g_free(build.parts[i].unit.text);
        g_clear_pointer(&build.parts[i].reworded, g_hash_table_unref);
    }
    return binary;
}

static struct part part_of(struct source source, enum language language, char *entry)
{
    const char *name = source.name ? source.name : source.path ? source.path : "";
    return (struct part){
        .unit = {.name = g_intern_string(path_skip_dots(name)), .entry = source.path ? entry : nullptr},
        .path = source.path,
        .language = language};
}

struct binary *compile_plugin(const char *lab_c, struct source buggy, struct source fixed,
                              const struct compile_options *options, GPtrArray *findings, GError **error)
{
    struct part parts[] = {
        [UNIT_BUGGY] = part_of(buggy, LANGUAGE_CUDA, "culab_solve_buggy"),
        [UNIT_FIXED] = part_of(fixed, LANGUAGE_CUDA, "culab_solve_fixed"),
        part_of((struct source){.path = lab_c}, LANGUAGE_LAB_C, nullptr),
    };
    return run((struct build){.parts = parts, .part_count = G_N_ELEMENTS(parts)}, options, findings, error);
}

struct binary *compile_variant(struct source source, const struct compile_options *options,
                               GPtrArray *findings, GError **error)
{
    struct part part = part_of(source, LANGUAGE_CUDA, "culab_solve_yours");
    return run((struct build){.parts = &part, .part_count = 1}, options, findings, error);
}

static bool language_of(const char *path, enum language *language, GError **error)
{
    static const struct {
        const char *extension;
        enum language language;
    } known[] = {{".cu", LANGUAGE_CUDA},
                 {".c", LANGUAGE_C},
                 {".cpp", LANGUAGE_CXX},
                 {".cc", LANGUAGE_CXX},
                 {".cxx", LANGUAGE_CXX}};
    g_autofree char *name = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        *language = known[i].language;
        if (g_str_has_suffix(name, known[i].extension))
            return true;
    }
    return fail(error, STATUS_USAGE, "%s is not a .cu, .cpp or .c file; a program's arguments go after --",
                path);
}

static struct binary *run_program(GArray *parts, const struct compile_options *options, GPtrArray *findings,
                                  GError **error)
{
    g_autoptr(GArray) copy = g_array_copy(parts);
    struct build build = {
        .parts = &g_array_index(copy, struct part, 0), .part_count = copy->len, .is_program = true};
    return run(build, options, findings, error);
}

/* The simulator links no device code, so the first `units` parts become one that includes them all. */
static struct binary *join_units(GArray *parts, unsigned units, const struct compile_options *options)
{
    GString *text = g_string_new(nullptr);
    for (unsigned i = 0; i < units; i++)
        g_string_append_printf(text, "#include \"%s\"\n", g_array_index(parts, struct part, i).path);
    struct part joined = part_of((struct source){.path = "./<program>"}, LANGUAGE_CUDA, nullptr);
    joined.unit.text = g_string_free(text, false);
    g_array_remove_range(parts, 0, units);
    g_array_prepend_val(parts, joined);
    g_autoptr(GPtrArray) clashes = findings_new();
    return run_program(parts, options, clashes, nullptr);
}

struct binary *compile_program(const char *const *paths, const struct compile_options *options,
                               GPtrArray *findings, GError **error)
{
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(struct part));
    unsigned units = 0;
    for (; *paths; paths++) {
        enum language language;
        if (!language_of(*paths, &language, error))
            return nullptr;
        struct part part = part_of((struct source){.path = *paths}, language, nullptr);
        g_array_insert_val(parts, language == LANGUAGE_CUDA ? units++ : parts->len, part);
    }
    GError *failure = nullptr;
    struct binary *binary = run_program(parts, options, findings, &failure);
    if (compile_unsupported(failure) && strstr(failure->message, SPANNING_FEATURE) &&
        (binary = join_units(parts, units, options)))
        g_clear_error(&failure);
    if (failure)
        g_propagate_error(error, failure);
    return binary;
}

char *compiler_identity(enum backend backend, GError **error)
{
    g_autoptr(CacheEntry) toolchain = recipe_for(backend)->open_toolchain(error);
    return toolchain ? entry_get(toolchain, "identity") : nullptr;
}
