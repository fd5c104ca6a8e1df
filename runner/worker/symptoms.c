#include "worker/symptoms.h"

static struct finding *describe_ending(const struct execution *execution, const struct limits *limits)
{
    struct finding *finding = nullptr;
    if (execution->ending == ENDING_CRASHED && !findings_have_error(execution->findings)) {
        g_autofree char *name = g_ascii_strdown(g_strsignal(execution->exit_code - 128), -1);
        finding = finding_new(FINDING_CRASH, SEVERITY_ERROR, "the host code crashed: %s", name);
    } else if (execution->ending == ENDING_TIME_LIMIT && !findings_have_error(execution->findings)) {
        finding =
            finding_new(FINDING_HANG, SEVERITY_ERROR, "the run did not end within %g s", limits->seconds);
        finding_help(finding, "look for a loop or a wait whose condition never changes");
    } else if (execution->ending == ENDING_OUTPUT_LIMIT) {
        g_autofree char *size = g_format_size_full(limits->output_bytes, G_FORMAT_SIZE_IEC_UNITS);
        finding = finding_new(FINDING_HANG, SEVERITY_ERROR, "the run was stopped after printing %s", size);
        finding_help(finding, "look for a printf in an endless loop, or one that every thread runs");
    } else if (execution->ending == ENDING_MEMORY_LIMIT) {
        g_autofree char *size = g_format_size_full(limits->memory_bytes, G_FORMAT_SIZE_IEC_UNITS);
        finding =
            finding_new(FINDING_CRASH, SEVERITY_ERROR, "the run needed more than its %s of memory", size);
        finding_help(finding,
                     "look for a wrong size, or for memory or threads that a loop takes and never frees");
    }
    return finding;
}

static struct finding *describe_card_status(const char *status)
{
    static const struct {
        const char *status;
        enum finding_kind kind;
        const char *message;
    } faults[] = {
        {"cudaErrorIllegalAddress", FINDING_INVALID_ADDRESS, "a kernel used an invalid address"},
        {"cudaErrorMisalignedAddress", FINDING_MISALIGNED, "a kernel used a misaligned address"},
        {"cudaErrorAssert", FINDING_ASSERT, "an assertion failed in a kernel"},
        {nullptr, FINDING_API_ERROR, "a CUDA call or launch failed"},
    };
    unsigned i = 0;
    while (faults[i].status && !g_str_equal(faults[i].status, status))
        i++;
    struct finding *finding =
        finding_new(faults[i].kind, SEVERITY_ERROR, "%s: %s", faults[i].message, status);
    finding_help(finding, "the card names no line; `--backend sim` does");
    return finding;
}

static void add(struct execution *execution, struct finding *finding, const char *source)
{
    if (!finding)
        return;
    finding_locate(finding, (struct place){.file = g_intern_string(source)}, nullptr);
    findings_add(execution->findings, finding);
}

void add_symptoms(struct execution *execution, const struct run_spec *spec)
{
    add(execution, describe_ending(execution, &spec->limits), spec->source);
    if (spec->backend == BACKEND_GPU && execution->cuda_status &&
        !g_str_equal(execution->cuda_status, "cudaSuccess"))
        add(execution, describe_card_status(execution->cuda_status), spec->source);
}
