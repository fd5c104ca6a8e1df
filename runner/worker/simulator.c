#include "worker/simulator.h"

#include "base/paths.h"

#include <signal.h>
#include <sys/resource.h>

struct instruction_set {
    const char *name;
    bool present;
};

/* The device program for the best instruction set that this processor has, or the one that $CULAB_ISA names.
 */
static char *device_program(GError **error)
{
#ifdef __x86_64__
    bool avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
#else
    bool avx2 = false, avx512 = false;
#endif
    const struct instruction_set sets[] = {{"avx512", avx512}, {"avx2", avx2}, {"baseline", true}};
    const char *wanted = g_getenv("CULAB_ISA");
    for (unsigned i = 0; i < G_N_ELEMENTS(sets); i++) {
        if (wanted && *wanted ? !g_str_equal(wanted, sets[i].name) : !sets[i].present)
            continue;
        if (!sets[i].present) {
            fail(error, STATUS_CANNOT, "CULAB_ISA is '%s', which this processor lacks", wanted);
            return nullptr;
        }
        g_autofree char *relative = g_strconcat("lib/culab/culab-device-", sets[i].name, nullptr);
        return path_installed(relative);
    }
    fail(error, STATUS_USAGE, "CULAB_ISA is '%s', but must be baseline, avx2 or avx512", wanted);
    return nullptr;
}

/* The memory that the two processes share is one sparse file, as large as an address space. */
static bool files_are_unlimited(GError **error)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) < 0 || limit.rlim_cur == RLIM_INFINITY ||
           fail(error, STATUS_CANNOT,
                "the simulator cannot share memory while file sizes are limited: run `ulimit -f unlimited`");
}

bool simulator_start(struct simulator *simulator, const struct run_spec *spec, const char *const *environment,
                     GError **error)
{
    const struct limits *limits = &spec->limits;
    struct session_settings settings = {
        .object = spec->object,
        .ptx = spec->ptx,
        .sources = spec->sources,
        .jobs = MAX(spec->jobs, 1),
        .seconds = limits->seconds,
        .memory_bytes = limits->memory_bytes,
        .output_bytes = limits->output_bytes,
        .is_lab = spec->entry != nullptr,
        .handicap = spec->handicap,
    };
    g_autofree char *program = device_program(error);
    if (!program || !files_are_unlimited(error) || !(simulator->session = session_new(&settings, error)))
        return false;
    struct confinement confinement = {CONFINE_PROGRAM, (const char *[]){spec->object, nullptr}, nullptr};
    struct process_spec process = {
        .argv = (const char *[]){program, nullptr},
        .environment = environment,
        .descriptors = simulator->session->device_fds,
        .descriptor_count = DEVICE_FDS,
        /* Backstops: the device limits its own work, and the card's memory, which the checkers shadow. */
        .limits = {60 + 30 * limits->seconds, 8 * limits->memory_bytes + (1 << 30), 1 << 16},
        .reserves_memory = true,
        .fixed_addresses = true,
        .confinement = spec->confined ? &confinement : nullptr,
    };
    return (simulator->process = process_start(&process, error));
}

static void take_report(struct device_report *report, const struct case_call *call, struct outcome *outcome)
{
    struct execution *execution = &outcome->execution;
    while (report->findings->len)
        findings_add(execution->findings, g_ptr_array_steal_index(report->findings, 0));
    g_array_append_vals(execution->lines, report->lines->data, report->lines->len);
    execution->checked = true;
    execution->launches = report->launches;
    execution->working_threads = report->working_threads;
    outcome->inputs_reached_host = report->inputs_reached_host;
    if (report->hung)
        execution->ending = ENDING_TIME_LIMIT;
    if ((execution->unsupported = g_steal_pointer(&report->unsupported)))
        execution->ending = ENDING_UNSUPPORTED;
    if (execution->ending == ENDING_RETURNED) {
        execution->cuda_status = g_strdup(report->status);
        execution->milliseconds = (double)report->kernel_nanoseconds / 1e6;
    }
    for (unsigned i = 0; i < outcome->argument_count; i++) {
        const struct culab_argument *declared = &call->arguments[i].declared;
        outcome->arguments[i].by_kernel =
            declared->memory == CULAB_HOST ? report->kernel_results_reached_host
                                           : g_ptr_array_find_with_equal_func(
                                                 report->kernel_arrays, declared->name, g_str_equal, nullptr);
    }
}

static bool explain_failure(const struct process_result *result, GError **error)
{
    g_autofree char *how = result->end == PROCESS_SIGNALLED ? g_strdup(g_strsignal(result->code))
                                                            : g_strdup_printf("exit status %d", result->code);
    return fail(error, STATUS_CANNOT,
                "the simulator failed (%s), which is no fault of the code under test%s%s", how,
                result->err->len ? ":\n" : "", g_strchomp(result->err->str));
}

bool simulator_finish(struct simulator *simulator, const struct case_call *call, struct outcome *outcome,
                      GError **error)
{
    struct execution *execution = &outcome->execution;
    session_worker_ended(simulator->session, execution->ending == ENDING_RETURNED && !execution->exit_code);
    struct process_result result = {};
    if (execution->ending != ENDING_MEMORY_LIMIT && execution->ending != ENDING_STALLED)
        result = process_wait(simulator->process);
    process_free(g_steal_pointer(&simulator->process));
    if (result.end == PROCESS_MEMORY_LIMIT)
        execution->ending = ENDING_MEMORY_LIMIT;
    if (result.end == PROCESS_TIME_LIMIT || result.end == PROCESS_STALLED)
        execution->ending = ENDING_STALLED;

    g_autoptr(DeviceReport) report = session_report(simulator->session);
    bool stopped = execution->ending == ENDING_MEMORY_LIMIT || execution->ending == ENDING_STALLED;
    bool reported =
        stopped || (report->complete && process_succeeded(&result)) || explain_failure(&result, error);
    take_report(report, call, outcome);
    process_result_clear(&result);
    return reported;
}

void simulator_clear(struct simulator *simulator)
{
    process_free(g_steal_pointer(&simulator->process));
    g_clear_pointer(&simulator->session, session_free);
}
