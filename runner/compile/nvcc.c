/* The recipe for `gpu`. nvcc passes its arguments through a shell and splits them at commas, so it runs in
 * the build's folder and sees only names of our own making. */
#include "compile/build.h"

#include "base/paths.h"
#include "compile/target.h"
#include "worker/gpu.h"

#include <stdlib.h>
#include <string.h>

#define OUR_HEADERS "culab-include"

enum { OLDEST_GCC = 9, NEWEST_GCC = 30 };

/* What `sim` accepts too. Without unique symbols, an object can be unloaded and its variants kept apart. */
static const char *const cuda_flags[] = {"-std=c++17", "--extended-lambda", "--expt-relaxed-constexpr",
                                         "-Xcompiler", "-fno-gnu-unique",   nullptr};
static const char *const shared_flags[] = {
    "-w",
    "-I",
    OUR_HEADERS,
    "-Xcompiler",
    "-fPIC,-g1,-gdwarf-4,-ffp-contract=off,-fno-diagnostics-show-caret",
    nullptr};
static const char *const libraries[] = {"curand", "cublas", "cufft", "cusolver", "cusparse", "gomp"};

/* The first card's, from the program that nvcc's -arch=native asks. That could not run confined. */
static char *probe_architecture(const char *bin)
{
    g_autofree char *query = g_build_filename(bin, "__nvcc_device_query", nullptr);
    g_autofree char *answer = gpu_card_present(nullptr)
                                  ? tool_ask((const char *const[]){query, nullptr}, nullptr, nullptr)
                                  : nullptr;
    g_autofree char *number = answer ? text_find("^(\\d+)", answer) : nullptr;
    g_autofree char *nvcc = g_build_filename(bin, "nvcc", nullptr);
    g_autofree char *known =
        number ? tool_ask((const char *const[]){nvcc, "--list-gpu-code", nullptr}, nullptr, nullptr)
               : nullptr;
    g_autofree char *name = g_strconcat("sm_", number, nullptr);
    return g_strconcat("-arch=", known && strstr(known, name) ? name : SIM_ARCHITECTURE, nullptr);
}

static void probe_libraries(struct cache_entry *entry, const char *settings)
{
    g_autofree char *folder = text_find("^#\\$ LIBRARIES=.*\"-L([^\"]*)\"", settings);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    if (folder)
        g_strv_builder_add_many(flags, "-Xlinker", "-rpath", "-Xlinker", folder, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *name = g_strdup_printf("lib%s.so", libraries[i]);
        g_autofree char *path = g_build_filename(folder ? folder : "/usr/lib", name, nullptr);
        g_autofree char *flag = g_strconcat("-print-file-name=", name, nullptr);
        g_autofree char *system = tool_ask((const char *const[]){"gcc", flag, nullptr}, nullptr, nullptr);
        if (g_file_test(path, G_FILE_TEST_EXISTS) || (system && *system == '/'))
            command_take(flags, g_strconcat("-l", libraries[i], nullptr));
        entry_depend_on_state(entry, path);
    }
    g_auto(GStrv) list = g_strv_builder_end(flags);
    entry_set_list(entry, "libraries", (const char *const *)list);
}

/* A toolkit that refuses a host compiler says so in a header, which would later pass for the user's error. */
static bool accepts_host(const char *nvcc, const char *flag, GError **error)
{
    g_autofree char *rule =
        tool_ask((const char *const[]){nvcc, "-M", "-x", "cu", "/dev/null", flag, nullptr}, nullptr, error);
    return rule != nullptr;
}

/* Each toolkit refuses a gcc that is newer than itself. `*flag` stays null if the usual one will do. */
static bool choose_host_compiler(struct cache_entry *entry, const char *nvcc, char **flag, GError **error)
{
    g_autoptr(GError) refusal = nullptr;
    if (accepts_host(nvcc, nullptr, &refusal))
        return true;
    for (int version = NEWEST_GCC; version >= OLDEST_GCC && !g_getenv("NVCC_CCBIN"); version--) {
        g_autofree char *name = g_strdup_printf("g++-%d", version), *path = g_find_program_in_path(name);
        g_autofree char *choice = path ? g_strconcat("-ccbin=", path, nullptr) : nullptr;
        if (choice && accepts_host(nvcc, choice, nullptr)) {
            entry_depend_on_state(entry, path);
            *flag = g_steal_pointer(&choice);
            return true;
        }
    }
    return fail(error, STATUS_CANNOT,
                "%s\nInstall a g++ that this toolkit supports, or name one in NVCC_CCBIN", refusal->message);
}

static bool probe(struct cache_entry *entry, const char *nvcc, GError **error)
{
    g_autofree char *version = tool_ask((const char *const[]){nvcc, "--version", nullptr}, nullptr, error);
    g_autofree char *settings =
        version ? tool_ask((const char *const[]){nvcc, "--dryrun", "-c", "-x", "cu", "/dev/null", nullptr},
                           nullptr, error)
                : nullptr;
    g_autofree char *host_flag = nullptr;
    if (!settings || !choose_host_compiler(entry, nvcc, &host_flag, error))
        return false;
    g_autofree char *release = text_find("release .*V(\\S+)", version),
                    *bin = text_find("^#\\$ _HERE_=(.*)", settings);
    if (!release || !bin)
        return fail(error, STATUS_CANNOT, "%s does not answer as nvcc does", nvcc);
    g_autofree char *identity = g_strconcat("nvcc ", release, nullptr),
                    *architecture = probe_architecture(bin);
    g_autofree char *toolkit = g_build_filename(bin, "..", nullptr), *include = path_installed("include");
    g_autofree char *headers = text_find("^#\\$ INCLUDES=\"-I([^\"]*)\"", settings);
    entry_set(entry, "identity", identity);
    entry_set_list(entry, "nvcc", (const char *const[]){nvcc, architecture, host_flag, nullptr});
    entry_set_list(entry, "system",
                   (const char *const[]){OUR_HEADERS, "/usr/include/", "/usr/lib/", "/usr/local/include/",
                                         headers, nullptr});
    /* Debian's nvcc is /usr/bin/nvcc, and not all of /usr is the toolkit's. */
    entry_set_list(
        entry, "readable",
        (const char *const[]){include, g_str_equal(bin, "/usr/bin") ? bin : toolkit, headers, nullptr});
    probe_libraries(entry, settings);
    return true;
}

static struct cache_entry *open_toolchain(GError **error)
{
    g_autofree char *found = gpu_find_nvcc(error);
    g_autofree char *nvcc =
        found ? realpath(found, nullptr) : nullptr; /* it finds its toolkit by its own path */
    if (!found)
        return nullptr;
    g_autofree char *host_compiler = g_find_program_in_path("gcc"), *card = gpu_card_identity();
    g_autoptr(GChecksum) key = key_new("nvcc");
    key_add_file(key, nvcc);
    key_add_file(key, host_compiler ? host_compiler : nvcc);
    key_add(key, g_getenv("NVCC_CCBIN"));
    key_add(key, card); /* machines with other cards may share a cache */

    g_autoptr(CacheEntry) entry = entry_open(key, error);
    if (entry && !entry->found) {
        if (!probe(entry, nvcc, error))
            return nullptr;
        entry_publish(entry);
    }
    return g_steal_pointer(&entry);
}

static void add_to_key(GChecksum *key)
{
    key_add_list(key, cuda_flags);
    key_add_list(key, shared_flags);
}

static bool compile(struct build *build, const struct part *part)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    command_add_entry(command, build->toolchain, "nvcc");
    g_strv_builder_addv(command, (const char **)shared_flags);
    if (part->language == LANGUAGE_CUDA)
        g_strv_builder_addv(command, (const char **)cuda_flags);
    else if (part->language == LANGUAGE_LAB_C)
        g_strv_builder_add(command, "-O2");
    if (build_has_several_units(build))
        g_strv_builder_add(command, "-rdc=true");
    g_autofree char *source = part_file(build, part, nullptr), *object = part_file(build, part, "o");
    g_autofree char *rule = part_file(build, part, "d"), *include = path_installed("include");
    g_strv_builder_add_many(command, "-MMD", "-MF", rule, "-c", source, "-o", object, nullptr);
    return build_link(build, OUR_HEADERS, include) &&
           part_add_include_flags(build, part, command, "-Xcompiler=-iquote,") &&
           tool_start(build, g_steal_pointer(&command));
}

static bool link_objects(struct build *build, const char *const *objects, const char *output)
{
    GStrvBuilder *command = g_strv_builder_new();
    command_add_entry(command, build->toolchain, "nvcc");
    g_strv_builder_add_many(command, "-shared", "-cudart", "shared", "-o", output, nullptr);
    g_strv_builder_add(command, build_has_several_units(build) ? "-Xcompiler=-fPIC" : "--no-device-link");
    g_autofree char *gold = g_find_program_in_path("ld.gold");
    if (gold)
        g_strv_builder_add(command, "-Xcompiler=-fuse-ld=gold");
    g_auto(GStrv) flags = build_linker_flags(build);
    for (GStrv flag = flags; *flag; flag++)
        g_strv_builder_add_many(command, "-Xlinker", *flag, nullptr);
    /* The worker calls the runtime through this object, so it is needed even if the code calls none of it. */
    g_strv_builder_add_many(command, "-Xlinker", "--no-as-needed,-lcudart,--as-needed", nullptr);
    g_strv_builder_addv(command, (const char **)objects);
    command_add_entry(command, build->toolchain, "libraries");
    return tool_run(build, command);
}

const struct recipe nvcc_recipe = {
    .open_toolchain = open_toolchain,
    .add_to_key = add_to_key,
    .compile = compile,
    .link = link_objects,
    .works_in_folder = true,
    .prologue = "",
};
