#include "sim/device/refusals.h"

#include <string.h>

enum { DOUBTS_KEPT = 64 };

struct refusal {
    struct finding *finding;
    bool is_condition, examined, blames_simulator;
    uint64_t retry; /* a launch's fingerprint, or 0 */
};

struct refusals {
    struct refusal current;
    GArray *doubts; /* of struct refusal: those that may yet turn out to be handled, oldest first */
    bool latest_is_doubt;
    cudaError_t last_status;
};

static void refusal_clear(void *refusal)
{
    finding_free(((struct refusal *)refusal)->finding);
}

struct refusals *refusals_new()
{
    struct refusals *refusals = g_new0(struct refusals, 1);
    refusals->doubts = g_array_new(false, false, sizeof(struct refusal));
    g_array_set_clear_func(refusals->doubts, refusal_clear);
    return refusals;
}

void refusals_free(struct refusals *refusals)
{
    g_array_unref(refusals->doubts);
    g_free(refusals);
}

static struct finding *start_refusal(struct device *device, cudaError_t status, bool is_condition,
                                     char *reason)
{
    const struct request *request = &device->request;
    const char *subject = request->kind == REQUEST_LAUNCH ? "the launch" : request->call;
    struct finding *finding =
        status ? finding_new(FINDING_API_ERROR, SEVERITY_ERROR, "%s fails: %s", subject, reason)
               : finding_new(FINDING_API_ERROR, SEVERITY_ERROR, "%s", reason);
    g_free(reason);
    finding_locate(finding, device_place(device, request->site), status ? "gives %s" : nullptr,
                   card_error_name(status));
    refusals_settle(device);
    device->refusals->current = (struct refusal){.finding = finding, .is_condition = is_condition};
    device->reply.status = status;
    return finding;
}

struct finding *refuse(struct device *device, cudaError_t status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return start_refusal(device, status, false, reason);
}

struct finding *decline(struct device *device, cudaError_t status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return start_refusal(device, status, true, reason);
}

void refusal_allow_retry(struct device *device, uint64_t fingerprint)
{
    device->refusals->current.retry = fingerprint;
}

void refusal_blame_simulator(struct device *device)
{
    device->refusals->current.blames_simulator = true;
}

static void file_refusal(struct device *device, struct refusal *refusal)
{
    struct finding *finding = g_steal_pointer(&refusal->finding);
    if (refusal->blames_simulator) {
        device_give_up(device,
                       g_strdup_printf("the program needs more than the simulated card's %" G_GUINT64_FORMAT
                                       " MB of memory",
                                       device->settings.memory_bytes >> 20));
        finding_free(finding);
        return;
    }
    if (!refusal->examined && (refusal->is_condition || refusal->retry))
        finding_note(finding, refusal->retry
                                  ? "nothing asks cudaGetLastError, so the program goes on without the kernel"
                                  : "nothing looks at the result");
    findings_add(device->report.findings, finding);
}

static struct refusal *doubt_at(const struct refusals *refusals, unsigned index)
{
    return &g_array_index(refusals->doubts, struct refusal, index);
}

static bool is_handled(const struct refusal *doubt)
{
    return doubt->is_condition && doubt->examined;
}

static void add_doubt(struct device *device, struct refusal doubt)
{
    struct refusals *refusals = device->refusals;
    if (refusals->doubts->len == DOUBTS_KEPT) {
        if (!is_handled(doubt_at(refusals, 0)))
            file_refusal(device, doubt_at(refusals, 0));
        g_array_remove_index(refusals->doubts, 0);
    }
    g_array_append_val(refusals->doubts, doubt);
}

void refusals_settle(struct device *device)
{
    struct refusals *refusals = device->refusals;
    struct refusal refusal = refusals->current;
    if (!refusal.finding)
        return;
    refusals->current.finding = nullptr;
    if (device->request.is_glue && !refusal.blames_simulator) {
        finding_free(refusal.finding);
        return;
    }
    if (device->reply.status && device->reply.status != cudaErrorNotReady)
        refusals->last_status = device->reply.status;
    refusals->latest_is_doubt = refusal.is_condition || refusal.retry;
    if (refusals->latest_is_doubt)
        add_doubt(device, refusal);
    else
        file_refusal(device, &refusal);
}

bool refusals_are_open(const struct refusals *refusals)
{
    return refusals->doubts->len > 0;
}

void refusals_hear_of_launch(struct device *device, uint64_t fingerprint)
{
    struct refusals *refusals = device->refusals;
    if (findings_have_error(device->report.findings))
        return;
    for (unsigned i = refusals->doubts->len; i-- > 0;) {
        const struct refusal *doubt = doubt_at(refusals, i);
        if (doubt->examined && (doubt->is_condition || doubt->retry == fingerprint) &&
            !doubt->blames_simulator) {
            g_array_remove_index(refusals->doubts, i);
            refusals->latest_is_doubt = false;
        }
    }
}

/* What follows from a failed call comes after it, so these findings go first. */
void refusals_conclude(struct device *device, bool worker_succeeded)
{
    GPtrArray *findings = device->report.findings;
    bool went_well = worker_succeeded && !findings_have_error(findings);
    unsigned earlier = findings->len, count = device->refusals->doubts->len;
    for (unsigned i = 0; i < count; i++) {
        struct refusal *doubt = doubt_at(device->refusals, i);
        if (!is_handled(doubt) || (!went_well && i == count - 1))
            file_refusal(device, doubt);
    }
    for (unsigned i = earlier; i < findings->len; i++)
        g_ptr_array_insert(findings, (int)(i - earlier), g_ptr_array_steal_index(findings, i));
}

cudaError_t refusals_last_status(const struct refusals *refusals)
{
    return refusals->last_status;
}

void handle_refuse(struct device *device)
{
    const char *reason = (const char *)device->payload;
    size_t length = strlen(reason);
    struct finding *finding = start_refusal(device, device->request.refusal.status,
                                            device->request.refusal.may_be_expected, g_strndup(reason, 500));
    if (length + 1 < device->request.payload_size)
        finding_help(finding, "%.500s", reason + length + 1);
}

void handle_examined(struct device *device)
{
    struct refusals *refusals = device->refusals;
    if (refusals->latest_is_doubt)
        doubt_at(refusals, refusals->doubts->len - 1)->examined = true;
}
