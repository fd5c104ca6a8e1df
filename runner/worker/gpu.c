#include "worker/gpu.h"

#include "base/paths.h"
#include "worker/process.h"

#include <glob.h>

bool gpu_card_present(GError **error)
{
    /* Under WSL the card is /dev/dxg, which other makers' cards share. */
    bool present = g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS) ||
                   g_file_test("/usr/lib/wsl/lib/libcuda.so.1", G_FILE_TEST_EXISTS);
    if (!present)
        return fail(error, STATUS_CANNOT, "there is no NVIDIA GPU with a driver here: use --backend sim");
    const char *visible = g_getenv("CUDA_VISIBLE_DEVICES");
    if (visible && (!*visible || *visible == '-' || g_str_equal(visible, "NoDevFiles")))
        return fail(error, STATUS_CANNOT,
                    "CUDA_VISIBLE_DEVICES hides every GPU: unset it, or use --backend sim");
    return true;
}

char *gpu_find_nvcc(GError **error)
{
    char *nvcc = g_find_program_in_path("nvcc");
    if (!nvcc)
        fail(error, STATUS_CANNOT,
             "nvcc is not in PATH: install the CUDA Toolkit and add its bin folder, or use --backend sim");
    return nvcc;
}

char *gpu_toolkit_libraries()
{
    /* NVIDIA's layout, conda's, and Debian's, where nvcc is a script in /usr/bin. */
    static const char *const patterns[] = {"../lib64", "../targets/*/lib", "../lib/*-linux-gnu"};
    g_autofree char *nvcc = gpu_find_nvcc(nullptr);
    g_autofree char *real = nvcc ? realpath(nvcc, nullptr) : nullptr;
    g_autofree char *bin = real ? g_path_get_dirname(real) : nullptr;
    char *folder = nullptr;
    for (unsigned i = 0; bin && !folder && i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *pattern = g_build_filename(bin, patterns[i], "libcudart.so", nullptr);
        glob_t found = {};
        if (glob(pattern, 0, nullptr, &found) == 0)
            folder = g_path_get_dirname(found.gl_pathv[0]);
        globfree(&found);
    }
    return folder;
}

char *gpu_card_identity()
{
    g_autofree char *boot = nullptr;
    g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, nullptr, nullptr);
    return g_strconcat(boot ? boot : "", g_getenv("CUDA_VISIBLE_DEVICES"), nullptr);
}

/* A file whose presence says that this toolkit has started the card since the machine booted. */
static char *success_marker(const char *runtime)
{
    g_autofree char *card = gpu_card_identity(), *facts = g_strjoin("\n", runtime, card, nullptr);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts, -1);
    g_autofree char *name = g_strconcat("gpu-works-", sum, nullptr);
    return path_cached(name);
}

/* A driver that is older than the toolkit, or was upgraded since the boot, shows only when it is started. */
static bool card_starts(GError **error)
{
    g_autofree char *libraries = gpu_toolkit_libraries();
    if (!libraries)
        return true;
    g_autofree char *runtime = g_build_filename(libraries, "libcudart.so", nullptr);
    g_autofree char *marker = success_marker(runtime);
    if (g_file_test(marker, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *worker = path_installed("lib/culab/culab-worker"), *cache = g_path_get_dirname(marker);
    struct process_spec spec = {.argv = (const char *[]){worker, "probe", "", runtime, "cudaMalloc", nullptr},
                                .limits.seconds = 30};
    struct process_result result;
    if (!process_run(&spec, &result, error))
        return false;
    bool starts = process_succeeded(&result) ||
                  fail(error, STATUS_CANNOT, "%s",
                       result.err->len ? result.err->str : "the GPU does not start: use --backend sim");
    if (starts && g_mkdir_with_parents(cache, 0700) == 0)
        g_file_set_contents(marker, "", 0, nullptr);
    process_result_clear(&result);
    return starts;
}

bool backend_resolve(enum backend *backend, GError **error)
{
    if (*backend == BACKEND_SIM)
        return true;
    GError **reason = *backend == BACKEND_GPU ? error : nullptr;
    g_autofree char *nvcc = gpu_card_present(reason) ? gpu_find_nvcc(reason) : nullptr;
    bool usable = nvcc && card_starts(reason);
    if (!usable && *backend == BACKEND_AUTO)
        *backend = BACKEND_SIM;
    return usable || *backend == BACKEND_SIM;
}
