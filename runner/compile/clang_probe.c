/* Asks clang's driver once how it would compile and link here, so that later runs call the tools directly. */
#include "compile/clang.h"

#include "base/paths.h"
#include "compile/target.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_CLANG = 14, NEWEST_CLANG = 24 };

#define INSTALL_HINT "install clang 14 or later, or name one in CULAB_CLANG"

/* The CUDA that `sim` understands. nvcc only warns about what the -Wno flags name. */
static const char *const language_flags[] = {"-x",
                                             "cuda",
                                             "-std=gnu++17",
                                             "-nocudainc",
                                             "-nocudalib",
                                             "--cuda-path=/nonexistent",
                                             ("--cuda-gpu-arch=" SIM_ARCHITECTURE),
                                             "-Xclang",
                                             "-target-sdk-version=11.0",
                                             "-Xclang",
                                             "-fcuda-allow-variadic-functions",
                                             "-Wno-c++11-narrowing",
                                             "-Wno-register",
                                             "-Wno-reserved-user-defined-literal",
                                             "-Wno-invalid-constexpr",
                                             "-Wno-return-type",
                                             nullptr};

/* The same messages and objects for the same source, wherever and whenever it is compiled. */
static const char *const shared_flags[] = {"-w",
                                           "-fno-caret-diagnostics",
                                           "-fno-color-diagnostics",
                                           "-fno-diagnostics-show-option",
                                           "-ferror-limit=10",
                                           "-fdebug-compilation-dir=.",
                                           "-D__DATE__=\"Jan  1 1970\"",
                                           "-D__TIME__=\"00:00:00\"",
                                           "-D__TIMESTAMP__=\"\"",
                                           "-fno-strict-return",
                                           nullptr};

/* Unoptimised, as under nvcc. Fused arithmetic would differ from machine to machine. */
static const char *const host_flags[] = {
    "-O0", "-fPIC", "-ffp-contract=off", "-gdwarf-4", "-gline-tables-only", nullptr};

/* Code that culab-ptx will mark and optimise. No mistake may let the optimiser delete code. */
static const char *const device_flags[] = {"--cuda-device-only",
                                           "-emit-llvm",
                                           "-Xclang",
                                           "-target-feature",
                                           "-Xclang",
                                           SIM_PTX_FEATURE,
                                           "-O2",
                                           "-Xclang",
                                           "-disable-llvm-passes",
                                           "-Xclang",
                                           "-disable-lifetime-markers",
                                           "-fno-discard-value-names",
                                           "-Xclang",
                                           "-debug-info-kind=line-directives-only",
                                           "-fno-strict-aliasing",
                                           "-fno-finite-loops",
                                           "-fno-delete-null-pointer-checks",
                                           "-ftrivial-auto-var-init=pattern",
                                           "-Xclang",
                                           "-fsanitize=array-bounds",
                                           "-Xclang",
                                           "-fsanitize-recover=array-bounds",
                                           nullptr};

static const char *const cuda_host_flags[] = {"--cuda-host-only", "-fdata-sections", nullptr};
static const char *const c_flags[] = {"-x",
                                      "c",
                                      "-std=gnu11",
                                      "-Wno-implicit",
                                      "-Wno-int-conversion",
                                      "-Wno-incompatible-pointer-types",
                                      "-Wno-return-type",
                                      nullptr};
static const char *const cxx_flags[] = {"-x", "c++", "-std=gnu++17", "-Wno-c++11-narrowing", nullptr};

static const struct {
    const char *name;
    const char *const *flags[3];
} commands[] = {
    {"host", {language_flags, cuda_host_flags, host_flags}},
    {"device", {language_flags, device_flags}},
    {"c", {c_flags, host_flags}},
    {"c++", {cxx_flags, host_flags}},
};

static char *find_clang(GError **error)
{
    const char *chosen = g_getenv("CULAB_CLANG");
    chosen = chosen && *chosen ? chosen : nullptr;
    g_autofree char *found = g_find_program_in_path(chosen ? chosen : "clang");
    for (int version = NEWEST_CLANG; !found && !chosen && version >= OLDEST_CLANG; version--) {
        g_autofree char *name = g_strdup_printf("clang-%d", version);
        found = g_find_program_in_path(name);
    }
    if (!found)
        fail(error, STATUS_CANNOT, "%s is not in PATH: " INSTALL_HINT, chosen ? chosen : "clang");
    return g_steal_pointer(&found);
}

/* The last command that the driver would run. */
static GStrv ask_driver(GStrvBuilder *question, GError **error)
{
    g_strv_builder_add_many(question, "-###", "/dev/null", nullptr);
    g_auto(GStrv) argv = g_strv_builder_end(question);
    g_autofree char *answer = tool_ask((const char *const *)argv, nullptr, error);
    const char *line = answer ? g_strrstr(answer, "\n \"") : nullptr;
    GStrv words = nullptr;
    if (answer && (!line || !g_shell_parse_argv(line, nullptr, &words, nullptr)))
        fail(error, STATUS_CANNOT, "%s does not work: %s", argv[0], answer);
    return words;
}

static bool names_system_folder(const char *flag)
{
    return g_str_has_suffix(flag, "-isystem");
}

/* Keeps a compiling command without its action, output and input, and notes its folders of headers. */
static bool probe_command(struct cache_entry *entry, const char *clang, size_t index,
                          GStrvBuilder *system_folders, GError **error)
{
    g_autofree char *headers = path_installed(SIM_HEADERS), *include = path_installed("include");
    g_autoptr(GStrvBuilder) question = command_new(clang, "-c", "-isystem", headers, nullptr),
                            kept = g_strv_builder_new();
    g_strv_builder_addv(question, (const char **)shared_flags);
    for (size_t i = 0; i < G_N_ELEMENTS(commands[index].flags) && commands[index].flags[i]; i++)
        g_strv_builder_addv(question, (const char **)commands[index].flags[i]);
    g_auto(GStrv) words = ask_driver(question, error);
    if (!words)
        return false;

    for (GStrv word = words; word[1]; word++) {
        bool is_folder = names_system_folder(*word);
        if (is_folder)
            command_take(system_folders, g_strconcat(word[1], "/", nullptr));
        if (g_str_equal(*word, "-o") || g_str_equal(*word, "-x") ||
            (is_folder && g_str_equal(word[1], "/usr/local/include") && holds_toolkit_headers(word[1])))
            word++;
        else if (!g_str_has_prefix(*word, "-emit-") && !g_str_equal(*word, "-S"))
            g_strv_builder_add(kept, *word);
        /* Ours come before the folders that a clang's own configuration adds, as conda's does. */
        if (g_str_equal(*word, "-cc1"))
            g_strv_builder_add_many(kept, "-isystem", headers, nullptr);
    }
    g_strv_builder_add_many(kept, "-idirafter", include, "-fno-validate-pch", nullptr);
    command_take(system_folders, g_strconcat(include, "/culab/", nullptr));
    g_auto(GStrv) command = g_strv_builder_end(kept);
    entry_set_list(entry, commands[index].name, (const char *const *)command);
    return true;
}

/* Splits the linking command where the objects go. gold links in a quarter of the time, where there is one.
 */
static bool probe_linker(struct cache_entry *entry, const char *clang, GError **error)
{
    g_autofree char *gold = g_find_program_in_path("ld.gold");
    g_autoptr(GStrvBuilder) question =
        command_new(clang, "--driver-mode=g++", "-shared", gold ? "-fuse-ld=gold" : nullptr, nullptr);
    g_auto(GStrv) words = ask_driver(question, error);
    g_autoptr(GStrvBuilder) side = g_strv_builder_new();
    for (GStrv word = words; word && *word; word++) {
        if (g_str_equal(*word, "-o")) {
            word++;
        } else if (g_str_equal(*word, "/dev/null")) {
            g_auto(GStrv) before = g_strv_builder_end(side);
            entry_set_list(entry, "link", (const char *const *)before);
        } else {
            g_strv_builder_add(side, *word);
        }
        if (word == words || g_str_has_suffix(*word, ".o"))
            entry_depend_on_state(entry, *word);
    }
    g_auto(GStrv) after = g_strv_builder_end(side);
    entry_set_list(entry, "libraries", (const char *const *)after);
    return words;
}

static bool probe_version(struct cache_entry *entry, const char *clang, GError **error)
{
    g_autofree char *answer = tool_ask((const char *const[]){clang, "--version", nullptr}, nullptr, error);
    if (!answer)
        return false;
    g_autofree char *identity = text_find("(.*)", answer), *major = text_find("clang version (\\d+)", answer);
    if (!major || strtol(major, nullptr, 10) < OLDEST_CLANG)
        return fail(error, STATUS_CANNOT, "%s is %s: " INSTALL_HINT, clang, identity);
    entry_set(entry, "identity", identity);
    return true;
}

/* The loader lists the libraries of the program behind any wrapper script. */
static bool probe_libraries(struct cache_entry *entry, GError **error)
{
    g_auto(GStrv) compiler = entry_get_list(entry, "c");
    g_autofree char *answer = tool_ask((const char *const[]){compiler[0], "--version", nullptr},
                                       "LD_TRACE_LOADED_OBJECTS=1", error);
    if (!answer)
        return false;
    g_autofree char *llvm = text_find("libLLVM\\S* => (.*) \\(", answer),
                    *front_end = text_find("libclang-cpp\\S* => (.*) \\(", answer);
    if (!llvm)
        return fail(
            error, STATUS_CANNOT,
            "%s has no shared libLLVM, which culab needs: name your distribution's clang in CULAB_CLANG",
            compiler[0]);
    entry_set(entry, "llvm", llvm);
    entry_depend_on_state(entry, compiler[0]);
    entry_depend_on_state(entry, llvm);
    entry_depend_on_state(entry, front_end ? front_end : llvm);

    /* A clang outside the system's folders brings its own bin and lib. */
    g_autofree char *bin = g_path_get_dirname(compiler[0]), *libraries = g_path_get_dirname(llvm);
    g_autofree char *lib = g_build_filename(bin, "..", "lib", nullptr), *ours = path_installed("lib/culab");
    g_autoptr(GStrvBuilder) folders = command_new(bin, lib, libraries, ours, nullptr);
    command_add_entry(folders, entry, "system");
    g_auto(GStrv) readable = g_strv_builder_end(folders);
    entry_set_list(entry, "readable", (const char *const *)readable);
    return true;
}

static bool probe(struct cache_entry *entry, const char *clang, GError **error)
{
    if (!probe_version(entry, clang, error))
        return false;
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (!probe_command(entry, clang, i, folders, error))
            return false;
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    g_auto(GStrv) system_folders = g_strv_builder_end(folders);
    for (GStrv folder = system_folders; *folder; folder++)
        if (!g_ptr_array_find_with_equal_func(distinct, *folder, g_str_equal, nullptr))
            g_ptr_array_add(distinct, *folder);
    g_ptr_array_add(distinct, nullptr);
    entry_set_list(entry, "system", (const char *const *)distinct->pdata);
    return probe_linker(entry, clang, error) && probe_libraries(entry, error);
}

struct cache_entry *clang_open_toolchain(GError **error)
{
    g_autofree char *clang = find_clang(error), *headers = path_installed(SIM_HEADERS);
    if (!clang)
        return nullptr;
    g_autoptr(GChecksum) key = key_new("clang");
    key_add_file(key, clang);
    key_add_file(key, headers);
    key_add_list(key, shared_flags);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(commands[i].flags); j++)
            key_add_list(key, commands[i].flags[j]);

    g_autoptr(CacheEntry) entry = entry_open(key, error);
    if (entry && !entry->found) {
        if (!probe(entry, clang, error))
            return nullptr;
        entry_publish(entry);
    }
    return g_steal_pointer(&entry);
}

GStrv compile_editor_flags()
{
    g_autofree char *headers = path_installed(SIM_HEADERS);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    g_strv_builder_addv(flags, (const char **)language_flags);
    g_strv_builder_add_many(flags, "--cuda-host-only", "-isystem", headers, "-include", "cuda_runtime.h",
                            nullptr);
    return g_strv_builder_end(flags);
}
