#include "judge/build.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text_file.h"
#include "judge/trial.h"

static char *variant_file(const struct lab *lab, enum variant variant)
{
    return g_strdup_printf("%s/%s.cu", lab->name, variant_name(variant));
}

static const char *variant_path(const struct lab *lab, enum variant variant)
{
    return variant == VARIANT_BUGGY ? lab->buggy : lab->fixed;
}

/* ---- The lab's plugin ---- */

static void fail_to_compile(const struct lab *lab, const GPtrArray *findings, GError **error)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (unsigned i = 0; i < findings->len; i++) {
        const struct finding *finding = findings->pdata[i];
        if (finding->severity != SEVERITY_ERROR)
            continue;
        g_string_append(text, "\n  ");
        if (finding->locations->len) {
            struct place place = g_array_index(finding->locations, struct location, 0).place;
            g_string_append_printf(text, "%s:%u: ", place.file, place.line);
        }
        g_string_append(text, finding->message);
    }
    fail(error, STATUS_USAGE, "lab '%s' does not compile:%s", lab->name, text->str);
}

static struct binary *compile_lab(const struct lab *lab, enum backend backend, bool apart, GError **error)
{
    g_autofree char *buggy_name = variant_file(lab, VARIANT_BUGGY);
    g_autofree char *fixed_name = variant_file(lab, VARIANT_FIXED);
    bool buggy_compiles = !(lab->settings->expected_kinds >> FINDING_COMPILE_ERROR & 1);
    struct source buggy = {buggy_compiles && !apart ? lab->buggy : nullptr, buggy_name};
    struct source fixed = {apart ? nullptr : lab->fixed, fixed_name};
    struct compile_options options = {.backend = backend};
    g_autoptr(GPtrArray) findings = findings_new();
    GError *why = nullptr;
    struct binary *plugin = compile_plugin(lab->reference, buggy, fixed, &options, findings, &why);
    if (why)
        g_propagate_prefixed_error(error, why, "lab '%s': ", lab->name);
    else if (!plugin)
        fail_to_compile(lab, findings, error);
    return plugin;
}

struct binary *plugin_compile(const struct lab *lab, enum backend backend, GError **error)
{
    return compile_lab(lab, backend, false, error);
}

static bool compile_plugin_step(void *context, unsigned index, GError **error)
{
    struct lab_build *build = context;
    enum backend backend = BACKEND_SIM + index;
    if (!backend_includes(build->backend, backend))
        return true;
    GError *why = nullptr;
    build->plugins[backend] = plugin_compile(build->lab, backend, &why);
    if (!why)
        return true;
    bool card_will_do = build->backend == BACKEND_AUTO && compile_unsupported(why);
    g_propagate_error(card_will_do ? nullptr : error, why);
    return card_will_do;
}

/* A shared object that someone built their own way has only `prepare`, and needs the variants beside it. */
static bool open_prebuilt(struct lab_build *build, GError **error)
{
    const struct lab *lab = build->lab;
    if (!plugin_check(lab, lab->plugin, error))
        return false;
    build->reference = lab->plugin;
    g_autoptr(GError) why = nullptr;
    struct binary *plugin = binary_open(lab->plugin, &why);
    if (plugin)
        build->plugins[plugin->backend] = plugin;
    if (plugin && plugin->unit_count != VARIANTS)
        return fail(error, STATUS_USAGE, "lab '%s': %s is not a lab's plugin", lab->name, lab->plugin);
    return plugin || (lab->buggy && lab->fixed) ||
           fail(error, STATUS_USAGE, "lab '%s': %s, and it has no buggy.cu and fixed.cu beside it", lab->name,
                why->message);
}

static const struct binary *any_plugin(const struct lab_build *build)
{
    return build->plugins[build->plugins[BACKEND_SIM] ? BACKEND_SIM : BACKEND_GPU];
}

bool lab_build_open(struct lab_build *build, const struct lab *lab, enum backend backend, GError **error)
{
    *build = (struct lab_build){.lab = lab, .backend = backend};
    if (lab->plugin)
        return open_prebuilt(build, error);
    if (!lab->reference)
        return true;
    if (!parallel_for(2, backend == BACKEND_AUTO ? 2 : 1, compile_plugin_step, build, error))
        return false;
    build->reference = any_plugin(build)->path;
    return true;
}

bool lab_build_take_apart(struct lab_build *build, GError **error)
{
    lab_build_clear(build);
    enum backend backend = build->backend == BACKEND_GPU ? BACKEND_GPU : BACKEND_SIM;
    if (!(build->plugins[backend] = compile_lab(build->lab, backend, true, error)))
        return false;
    build->reference = build->plugins[backend]->path;
    return true;
}

void lab_build_clear(struct lab_build *build)
{
    for (unsigned i = 0; i < BACKEND_SLOTS; i++)
        g_clear_pointer(&build->plugins[i], binary_free);
}

bool lab_check_prebuilt(const struct lab *lab, GError **error)
{
    struct lab_build build = {.lab = lab};
    bool usable = !lab->plugin || open_prebuilt(&build, error);
    lab_build_clear(&build);
    return usable;
}

char *lab_variant_text(const struct lab *lab, enum variant variant, GError **error)
{
    size_t length;
    if (variant_path(lab, variant))
        return text_file_read(variant_path(lab, variant), MOST_SOURCE_MB, &length, error);
    g_autoptr(Binary) plugin = lab->plugin ? binary_open(lab->plugin, error) : nullptr;
    if (lab->plugin && !plugin)
        return nullptr;
    if (plugin && plugin->unit_count == VARIANTS && plugin->units[variant].entry)
        return g_strdup(plugin->units[variant].text);
    fail(error, STATUS_USAGE, "lab '%s' comes without its %s source", lab->name, variant_name(variant));
    return nullptr;
}

/* ---- Submissions ---- */

struct compiling {
    struct submission *submission;
    enum backend backend;
    const char *path;
    GPtrArray *findings[BACKEND_SLOTS];
};

static bool is_wanted(const struct compiling *compiling, enum backend backend)
{
    return backend_includes(compiling->backend, backend) && !compiling->submission->on[backend].binary;
}

static bool compile_source_step(void *context, unsigned index, GError **error)
{
    struct compiling *compiling = context;
    struct submission *submission = compiling->submission;
    enum backend backend = BACKEND_SIM + index;
    if (!is_wanted(compiling, backend))
        return true;
    struct compile_options options = {.backend = backend, .confined = submission->confined};
    g_autoptr(GError) why = nullptr;
    struct binary *binary = compile_variant((struct source){compiling->path, submission->file}, &options,
                                            compiling->findings[backend], &why);
    if (binary)
        submission->on[backend] = (struct compiled){binary, binary->units, binary};
    else if (why && compile_unsupported(why))
        submission->unsupported = g_strdup(why->message);
    else if (why) {
        g_propagate_error(error, g_steal_pointer(&why));
        return false;
    }
    return true;
}

/* Compiles for each back end that still lacks a binary. With both, nvcc decides whether the code compiles. */
static bool complete(struct submission *submission, const char *path, enum backend backend, GError **error)
{
    g_autoptr(GPtrArray) clang = findings_new();
    g_autoptr(GPtrArray) nvcc = findings_new();
    struct compiling compiling = {submission, backend, path, {[BACKEND_SIM] = clang, [BACKEND_GPU] = nvcc}};
    bool both = is_wanted(&compiling, BACKEND_SIM) && is_wanted(&compiling, BACKEND_GPU);
    if (!parallel_for(2, both ? 2 : 1, compile_source_step, &compiling, error))
        return false;
    bool on_sim = submission->on[BACKEND_SIM].binary, on_gpu = submission->on[BACKEND_GPU].binary;
    submission->compiles = backend == BACKEND_SIM ? on_sim || submission->unsupported : on_gpu;
    if (backend == BACKEND_AUTO && on_gpu && !on_sim && !submission->unsupported)
        submission->unsupported = g_strdup("nvcc compiles this source, but clang does not");
    bool clang_agrees = backend != BACKEND_GPU && findings_have_error(clang) != submission->compiles;
    submission->findings = g_ptr_array_ref(clang_agrees ? clang : nvcc);
    return true;
}

struct submission *submission_of_source(struct source source, enum backend backend, bool confined,
                                        GError **error)
{
    g_autoptr(Submission) submission = g_new(struct submission, 1);
    *submission = (struct submission){
        .name = "yours", .file = g_strdup(source.name ? source.name : source.path), .confined = confined};
    return complete(submission, source.path, backend, error) ? g_steal_pointer(&submission) : nullptr;
}

/* A prebuilt plugin serves one back end. For the other, the compiler needs its source as a file. */
static char *unpack_source(const struct lab *lab, enum variant variant, GError **error)
{
    g_autofree char *text = lab_variant_text(lab, variant, error);
    if (!text)
        return nullptr;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *folder = path_cached("sources");
    g_autofree char *path = g_strdup_printf("%s/%s.cu", folder, digest);
    g_mkdir_with_parents(folder, 0700);
    return g_file_set_contents(path, text, -1, error) ? g_steal_pointer(&path) : nullptr;
}

struct submission *submission_of_variant(const struct lab_build *build, enum variant variant, GError **error)
{
    const struct lab *lab = build->lab;
    g_autoptr(Submission) submission = g_new(struct submission, 1);
    *submission = (struct submission){.name = variant_name(variant)};
    const char *file = nullptr;
    bool lacking = false;
    for (enum backend backend = BACKEND_SIM; backend <= BACKEND_GPU; backend++) {
        const struct binary *plugin = build->plugins[backend];
        if (!backend_includes(build->backend, backend))
            continue;
        if (plugin && plugin->units[variant].entry) {
            submission->on[backend] = (struct compiled){plugin, &plugin->units[variant], nullptr};
            file = plugin->units[variant].name;
        } else {
            lacking = true;
        }
    }
    submission->file = file ? g_strdup(file) : variant_file(lab, variant);
    const char *path = variant_path(lab, variant);
    g_autofree char *unpacked = nullptr;
    if (lacking && !path && !(path = unpacked = unpack_source(lab, variant, error)))
        return nullptr;
    return complete(submission, path, build->backend, error) ? g_steal_pointer(&submission) : nullptr;
}

void submission_free(struct submission *submission)
{
    for (unsigned i = 0; i < BACKEND_SLOTS; i++)
        g_clear_pointer(&submission->on[i].owned, binary_free);
    g_clear_pointer(&submission->findings, g_ptr_array_unref);
    g_free(submission->file);
    g_free(submission->unsupported);
    g_free(submission);
}

const struct unit *submission_unit(const struct submission *submission)
{
    return submission->on[submission->on[BACKEND_SIM].unit ? BACKEND_SIM : BACKEND_GPU].unit;
}
