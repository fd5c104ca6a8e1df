#include "judge/verdict.h"

#include "base/text.h"
#include "judge/compare.h"

#include <inttypes.h>

static void fail_for_output(struct case_result *result, const struct output *output)
{
    size_t length = output_length(output), differing = output->wrong_count - output->unwritten_count;
    if (length == 1)
        case_result_fail(result, FAILURE_MISMATCH, "%s: %s", output->name,
                         differing ? "wrong value" : "never written");
    else if (output->unwritten_count == 0)
        case_result_fail(result, FAILURE_MISMATCH, "%s: %zu of %zu values %s", output->name, differing,
                         length, differing == 1 ? "differs" : "differ");
    else if (differing == 0)
        case_result_fail(result, FAILURE_MISMATCH, "%s: %zu of %zu values never written", output->name,
                         output->unwritten_count, length);
    else
        case_result_fail(result, FAILURE_MISMATCH, "%s: %zu of %zu values wrong, %zu of them never written",
                         output->name, output->wrong_count, length, output->unwritten_count);
}

static struct output *take_output(struct case_result *result, const struct trial *trial,
                                  struct outcome *outcome, unsigned index, struct tolerance tolerance)
{
    void *actual =
        index < outcome->argument_count ? g_steal_pointer(&outcome->arguments[index].bytes) : nullptr;
    struct output *output = compare_argument(trial, index, actual, tolerance);
    g_ptr_array_add(result->outputs, output);
    return output;
}

static void judge_arguments(struct case_result *result, const struct trial *trial, struct outcome *outcome,
                            struct tolerance tolerance)
{
    const char *status = result->execution.cuda_status;
    for (unsigned i = 0; i < trial->argument_count; i++) {
        if (!argument_is_judged(&trial->arguments[i].declared))
            continue;
        const struct output *output = take_output(result, trial, outcome, i, tolerance);
        if (output->actual && output->wrong_count)
            fail_for_output(result, output);
        else if (!output->actual && result->execution.ending == ENDING_RETURNED)
            case_result_fail(result, FAILURE_MISMATCH, "%s: lost after %s", output->name,
                             status ? status : "an error");
    }
    for (unsigned i = 0; i < outcome->argument_count; i++) {
        if (!outcome->arguments[i].changed)
            continue;
        if (outcome->arguments[i].bytes)
            take_output(result, trial, outcome, i, tolerance);
        case_result_fail(result, FAILURE_CHANGED_INPUT, "%s: this input was changed",
                         trial->arguments[i].declared.name);
    }
}

static struct case_result *judge_outputs(const struct trial *trial, struct tolerance tolerance,
                                         struct outcome *outcome)
{
    const struct case_settings *settings = trial->settings;
    struct case_result *result = case_result_new(settings->name, outcome->execution.backend);
    result->parameters = case_parameters_text(settings);
    result->hidden = settings->hidden;
    result->weight = settings->weight;
    execution_clear(&result->execution);
    result->execution = outcome->execution;

    enum ending ending = result->execution.ending;
    if (ending != ENDING_RETURNED)
        case_result_fail(result, FAILURE_ENDING, "%s", ending_text(ending));
    judge_arguments(result, trial, outcome, tolerance);
    outcome_clear_arguments(outcome);

    result->expected_text = g_strdup(trial->expected_text);
    result->text_differs =
        trial->expected_text && !texts_match(trial->expected_text, result->execution.printed, tolerance);
    if (result->text_differs && ending == ENDING_RETURNED)
        case_result_fail(result, FAILURE_MISMATCH, "the printed text differs");
    return result;
}

static void judge_budgets(struct case_result *result, const struct case_settings *settings)
{
    for (unsigned i = 0; i < BUDGETS; i++) {
        if (settings->budget[i] < 0)
            continue;
        struct budget_use use = {budget_name(i), budget_used(i, &result->execution), settings->budget[i],
                                 false};
        use.exceeded = use.used > use.limit;
        g_array_append_val(result->budgets, use);
        if (use.exceeded)
            case_result_fail(result, FAILURE_BUDGET, "%s is %.*g, over the budget of %.12g", use.name,
                             use.used < 100 ? 3 : 12, use.used, use.limit);
    }
}

/* A card may be lucky where the simulator is not, and a verdict must not depend on having one. */
static void add_checks(struct case_result *result, struct case_result *simulated)
{
    bool decided = !simulated->execution.unsupported && simulated->execution.ending != ENDING_STALLED;
    bool explained = findings_have_error(simulated->execution.findings);
    if (decided && !explained && !result->failures && simulated->failures)
        case_result_fail(result, simulated->failures, "on the simulator, %s",
                         (char *)simulated->reasons->pdata[0]);
    execution_take_checks(&result->execution, &simulated->execution);
    case_result_free(simulated);
}

struct case_result *verdict_of(const struct trial *trial, struct tolerance tolerance,
                               struct outcome *simulated, struct outcome *card)
{
    struct case_result *result = judge_outputs(trial, tolerance, card ? card : simulated);
    if (card && simulated)
        add_checks(result, judge_outputs(trial, tolerance, simulated));
    if (result->execution.checked && result->execution.ending == ENDING_RETURNED)
        judge_budgets(result, trial->settings);
    return result;
}

struct involvement involvement_of(const struct outcome *outcome)
{
    struct involvement involvement = {outcome->execution.working_threads, 0, outcome->inputs_reached_host};
    for (unsigned i = 0; i < outcome->argument_count; i++)
        involvement.made_by_kernel |= (uint32_t)outcome->arguments[i].by_kernel << i;
    return involvement;
}

/* A right kernel may leave alone a cleared output, or an array that is to stay as it is. */
static bool needs_writing(const struct trial *trial, unsigned index)
{
    size_t size;
    const char *expected = g_bytes_get_data(trial->values[index], &size),
               *given = trial->arguments[index].given;
    if (!argument_is_judged(&trial->arguments[index].declared) || size == 0)
        return false;
    return given ? memcmp(given, expected, size) != 0
                 : expected[0] || memcmp(expected, expected + 1, size - 1) != 0;
}

static uint32_t made_by_host(const struct trial *trial, struct involvement own)
{
    uint32_t arguments = 0;
    for (unsigned i = 0; i < trial->argument_count; i++)
        if (!(own.made_by_kernel >> i & 1) && needs_writing(trial, i))
            arguments |= UINT32_C(1) << i;
    return arguments;
}

enum handicap telling_handicap(const struct trial *trial, bool inputs_reached_host)
{
    for (unsigned i = 0; i < trial->argument_count; i++) {
        const struct culab_argument *argument = &trial->arguments[i].declared;
        if ((argument->role == CULAB_INPUT || argument->role == CULAB_INOUT) &&
            argument->memory == CULAB_DEVICE)
            return inputs_reached_host ? HANDICAP_BLIND_KERNELS : HANDICAP_NONE;
    }
    return HANDICAP_IDLE_KERNELS;
}

bool involvement_is_full(const struct trial *trial, struct involvement own)
{
    return own.working_threads >= trial->settings->min_threads && !made_by_host(trial, own);
}

void verdict_on_involvement(struct case_result *result, const struct trial *trial, struct involvement own,
                            struct involvement fixed)
{
    uint32_t dodged = made_by_host(trial, own) & fixed.made_by_kernel;
    for (unsigned i = 0; i < trial->argument_count; i++)
        if (dodged >> i & 1)
            case_result_fail(result, FAILURE_NOT_BY_KERNEL,
                             "%s: computed on the host, but a kernel must do it",
                             trial->arguments[i].declared.name);
    /* On a case too small for min_threads, a repair may still give each thread a few elements. */
    uint64_t demanded = trial->settings->min_threads;
    if (fixed.working_threads < demanded)
        demanded = (fixed.working_threads + 3) / 4;
    if (!dodged && own.working_threads < demanded)
        case_result_fail(result, FAILURE_TOO_FEW_THREADS,
                         "%" PRIu64 " thread%s did the work, but at least %" PRIu64 " must share it",
                         own.working_threads, plural(own.working_threads), demanded);
}
