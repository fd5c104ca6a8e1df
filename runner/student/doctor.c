#include "student/doctor.h"

#include "base/paths.h"
#include "base/text.h"
#include "compile/compile.h"
#include "judge/program.h"
#include "report/view.h"
#include "worker/confine.h"
#include "worker/gpu.h"

#include <errno.h>
#include <unistd.h>

static const char probe_source[] = "#include <cstdio>\n"
                                   "__global__ void answer(int *out) { *out = 42; }\n"
                                   "int main() {\n"
                                   "    int *out = nullptr, got = 0;\n"
                                   "    cudaDeviceProp card = {};\n"
                                   "    cudaGetDeviceProperties(&card, 0);\n"
                                   "    cudaMalloc(&out, sizeof got);\n"
                                   "    answer<<<1, 1>>>(out);\n"
                                   "    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);\n"
                                   "    cudaFree(out);\n"
                                   "    cudaError_t status = cudaGetLastError();\n"
                                   "    fputs(status ? cudaGetErrorString(status) : card.name, stdout);\n"
                                   "    return got != 42;\n"
                                   "}\n";

static struct result *run_probe(enum backend backend, GError **error)
{
    g_autofree char *path = nullptr;
    int file = g_file_open_tmp("culab-doctor-XXXXXX.cu", &path, error);
    if (file < 0)
        return nullptr;
    const char *const files[] = {path, nullptr}, *const none[] = {nullptr};
    struct program_spec program = {.files = files,
                                   .arguments = none,
                                   .input = file,
                                   .backend = backend,
                                   .seconds = PROGRAM_SECONDS,
                                   .jobs = 1};
    struct result *result =
        g_file_set_contents(path, probe_source, -1, error) ? program_check(&program, error) : nullptr;
    close(file);
    unlink(path);
    return result;
}

static char *examine_backend(enum backend backend, GError **error)
{
    g_autofree char *compiler =
        backend_resolve(&backend, error) ? compiler_identity(backend, error) : nullptr;
    g_autoptr(Result) result = compiler ? run_probe(backend, error) : nullptr;
    if (!result)
        return nullptr;
    const GPtrArray *findings = ((struct variant_result *)result->variants->pdata[0])->findings;
    const char *printed = program_execution(result)->printed->str;
    if (result->holds)
        return g_strdup_printf("ran a kernel on %s, compiled by %s", printed, compiler);
    fail(error, STATUS_CANNOT, "a test kernel, compiled by %s, failed: %s\ncheck that %s", compiler,
         findings->len ? ((struct finding *)findings->pdata[0])->message : printed,
         backend == BACKEND_GPU ? "nvidia-smi works, and that the driver is as new as the toolkit"
                                : "the C++ library's headers are installed (the package g++)");
    return nullptr;
}

static char *examine_cache(GError **error)
{
    g_autofree char *folder = path_cached("");
    if (g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0)
        return g_steal_pointer(&folder);
    fail(error, STATUS_CANNOT, "cannot write in %s: %s; set XDG_CACHE_HOME to a folder of your own", folder,
         g_strerror(errno));
    return nullptr;
}

static char *examine_course(const struct course *course, GError **error)
{
    g_autoptr(GPtrArray) labs = course_labs(course);
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        if (lab->error) {
            fail(error, STATUS_USAGE, "%s is broken: %s", lab->name, lab->error->message);
            return nullptr;
        }
    }
    return g_strdup_printf("%u lab%s in %s", labs->len, plural(labs->len), course->labs_folder);
}

static char *examine(unsigned subject, const struct course *course, GError **error)
{
    switch (subject) {
    case DOCTOR_SIM:
        return examine_backend(BACKEND_SIM, error);
    case DOCTOR_GPU:
        return examine_backend(BACKEND_GPU, error);
    case DOCTOR_SANDBOX:
        return confinement_available(error) ? g_strdup("this kernel can confine hand-ins for grading")
                                            : nullptr;
    case DOCTOR_CACHE:
        return examine_cache(error);
    default:
        return course ? examine_course(course, error) : nullptr;
    }
}

void doctor_examine(struct diagnosis diagnoses[DIAGNOSES], const struct course *course,
                    const GError *course_error)
{
    static const char *const subjects[DIAGNOSES] = {"sim", "gpu", "sandbox", "cache", "course"};
    for (unsigned i = 0; i < DIAGNOSES; i++) {
        g_autoptr(GError) error = nullptr;
        g_autofree char *found = examine(i, course, &error);
        const char *detail = found ? found : (error ? error : course_error)->message;
        diagnoses[i] = (struct diagnosis){subjects[i], found != nullptr, g_utf8_make_valid(detail, -1)};
    }
}
