#include "record/execution.h"

static const struct {
    const char *name, *text;
} endings[] = {
    [ENDING_NOT_RUN] = {"not-run", "did not compile"},
    [ENDING_RETURNED] = {"returned", "ran to the end"},
    [ENDING_EXITED] = {"exited", "exited before solve returned"},
    [ENDING_CRASHED] = {"crashed", "crashed"},
    [ENDING_TIME_LIMIT] = {"time-limit", "stopped at the time limit"},
    [ENDING_MEMORY_LIMIT] = {"memory-limit", "stopped at the memory limit"},
    [ENDING_OUTPUT_LIMIT] = {"output-limit", "stopped: it printed too much"},
    [ENDING_UNSUPPORTED] = {"unsupported", "stopped: not simulated"},
    [ENDING_STALLED] = {"stalled", "stopped from outside, or stalled"},
};

void execution_init(struct execution *execution, enum backend backend)
{
    *execution = (struct execution){
        .backend = backend,
        .printed = g_string_new(nullptr),
        .errors = g_string_new(nullptr),
        .milliseconds = -1,
        .findings = findings_new(),
        .lines = g_array_new(false, true, sizeof(struct line_counts)),
    };
}

void execution_clear(struct execution *execution)
{
    g_string_free(execution->printed, true);
    g_string_free(execution->errors, true);
    g_free(execution->cuda_status);
    g_ptr_array_unref(execution->findings);
    g_free(execution->unsupported);
    g_array_unref(execution->lines);
}

static bool has_kind(const GPtrArray *findings, enum finding_kind kind)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (((const struct finding *)findings->pdata[i])->kind == kind)
            return true;
    return false;
}

void execution_take_checks(struct execution *card, struct execution *simulated)
{
    g_autoptr(GPtrArray) from_card = card->findings;
    card->findings = simulated->findings;
    simulated->findings = findings_new();

    /* The card only shows a symptom of what the simulator has already found at its line. */
    bool explained = findings_have_error(card->findings);
    while (from_card->len) {
        struct finding *finding = g_ptr_array_steal_index(from_card, 0);
        if (explained || has_kind(card->findings, finding->kind))
            finding_free(finding);
        else
            findings_add(card->findings, finding);
    }
    card->checked = simulated->checked;
    card->unsupported = g_steal_pointer(&simulated->unsupported);
    card->launches = simulated->launches;
    card->working_threads = simulated->working_threads;
    g_array_append_vals(card->lines, simulated->lines->data, simulated->lines->len);
}

uint64_t execution_total(const struct execution *execution, enum counter counter)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < execution->lines->len; i++)
        total += g_array_index(execution->lines, struct line_counts, i).value[counter];
    return total;
}

const char *ending_name(enum ending ending)
{
    return endings[ending].name;
}

const char *ending_text(enum ending ending)
{
    return endings[ending].text;
}
