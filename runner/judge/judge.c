#include "judge/judge.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "judge/compare.h"
#include "judge/recording.h"
#include "judge/runs.h"
#include "judge/verdict.h"
#include "worker/gpu.h"

struct judge {
    const struct lab *lab;
    struct judge_options options;
    struct lab_build build;
    GVariant *recording; /* or null */
    const struct case_settings *cases[MAX_CASES];
    GPtrArray *trials;

    GMutex lock; /* for what follows, which is learnt only when a verdict depends on it */
    bool fixed_known[MAX_CASES];
    struct involvement fixed[MAX_CASES];
};

/* ---- Opening ---- */

static unsigned choose_cases(struct judge *judge)
{
    const GPtrArray *cases = judge->lab->settings->cases;
    enum backend backend = judge->options.backend;
    unsigned count = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        const struct case_settings *one = cases->pdata[i];
        bool runs_here = one->backend == BACKEND_AUTO || backend_includes(backend, one->backend);
        if (runs_here && (judge->options.hidden || !one->hidden))
            judge->cases[count++] = one;
    }
    return count;
}

static bool prepare_step(void *context, unsigned index, GError **error)
{
    struct judge *judge = context;
    const char *seed = judge->options.seed ? judge->options.seed : judge->lab->settings->seed;
    judge->trials->pdata[index] =
        judge->recording
            ? recording_trial(judge->recording, judge->lab, judge->cases[index], error)
            : trial_prepare(judge->lab, judge->build.reference, judge->cases[index], seed, error);
    return judge->trials->pdata[index] != nullptr;
}

/* Loading a plugin runs both variants' global constructors, and one that crashes must end only its own. */
static bool prepare_trials(struct judge *judge, GError **error)
{
    const struct lab *lab = judge->lab;
    unsigned count = judge->trials->len;
    g_autoptr(GError) why = nullptr;
    if (parallel_for(count, judge->options.jobs, prepare_step, judge, &why))
        return true;
    if (lab->plugin || lab->recording || plugin_check(lab, judge->build.reference, nullptr)) {
        g_propagate_error(error, g_steal_pointer(&why));
        return false;
    }
    g_ptr_array_set_size(judge->trials, 0);
    g_ptr_array_set_size(judge->trials, (int)count);
    return lab_build_take_apart(&judge->build, error) &&
           parallel_for(count, judge->options.jobs, prepare_step, judge, error);
}

static bool prepare_cases(struct judge *judge, GError **error)
{
    const struct lab *lab = judge->lab;
    unsigned count = choose_cases(judge);
    if (count == 0)
        return fail(error, STATUS_USAGE, "lab '%s' has no public case for the back end '%s'", lab->name,
                    backend_name(judge->options.backend));
    if (lab->recording && (judge->options.hidden || judge->options.seed))
        return fail(error, STATUS_USAGE, "lab '%s' is from a handout; this needs the instructor's copy of it",
                    lab->name);
    if (lab->recording && !(judge->recording = recording_open(lab, error)))
        return false;
    g_ptr_array_set_size(judge->trials, (int)count);
    return prepare_trials(judge, error) &&
           (lab->recording || trials_read_all_parameters(lab, judge->trials, error));
}

struct judge *judge_open(const struct lab *lab, const struct judge_options *options, GError **error)
{
    g_autoptr(Judge) judge = g_new0(struct judge, 1);
    judge->lab = lab;
    judge->options = *options;
    judge->trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    g_mutex_init(&judge->lock);
    bool opened = backend_resolve(&judge->options.backend, error) &&
                  lab_build_open(&judge->build, lab, judge->options.backend, error) &&
                  prepare_cases(judge, error);
    return opened ? g_steal_pointer(&judge) : nullptr;
}

void judge_free(struct judge *judge)
{
    g_ptr_array_unref(judge->trials);
    g_clear_pointer(&judge->recording, g_variant_unref);
    lab_build_clear(&judge->build);
    g_mutex_clear(&judge->lock);
    g_free(judge);
}

enum backend judge_backend(const struct judge *judge)
{
    return judge->options.backend;
}

const GPtrArray *judge_trials(const struct judge *judge)
{
    return judge->trials;
}

/* ---- Verdicts ---- */

static struct runs runs_of(const struct judge *judge, const struct submission *submission)
{
    return (struct runs){.submission = submission,
                         .settings = judge->lab->settings,
                         .options = &judge->options,
                         .trials = judge->trials};
}

/* Runs one case on `sim`, and leaves its outcome for the caller to clear. */
static bool simulate(const struct judge *judge, const struct submission *submission, unsigned index,
                     enum handicap handicap, struct outcome *outcome, GError **error)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, judge->trials->pdata[index]);
    struct judge_options options = {.backend = BACKEND_SIM, .jobs = judge->options.jobs};
    struct runs runs = runs_of(judge, submission);
    runs.trials = one;
    runs.options = &options;
    runs.handicap = handicap;
    bool ran = runs_execute(&runs, error);
    if (ran && runs.outcomes[BACKEND_SIM][0].execution.ending == ENDING_STALLED)
        ran = fail(error, STATUS_CANNOT, "lab '%s': a run of %s was stopped from outside, or stalled",
                   judge->lab->name, submission->file);
    if (ran)
        *outcome = *runs_take(&runs, BACKEND_SIM, 0);
    runs_clear(&runs);
    return ran;
}

/* Kernels made nothing of an answer that is still right under the handicap. */
static bool test_kernels(const struct judge *judge, const struct submission *submission, unsigned index,
                         struct involvement *involvement, GError **error)
{
    const struct trial *trial = judge->trials->pdata[index];
    enum handicap handicap = telling_handicap(trial, involvement->inputs_reached_host);
    struct outcome outcome;
    if (!handicap || !involvement->made_by_kernel)
        return true;
    if (!simulate(judge, submission, index, handicap, &outcome, error))
        return false;
    struct case_result *result = verdict_of(trial, judge->lab->settings->tolerance, &outcome, nullptr);
    bool right = result->execution.ending == ENDING_RETURNED;
    for (unsigned i = 0; i < result->outputs->len; i++) {
        const struct output *output = result->outputs->pdata[i];
        right &= output->actual && !output->wrong_count;
    }
    if (right)
        involvement->made_by_kernel = 0;
    case_result_free(result);
    return true;
}

/* Where even the fixed variant survives the handicap, the answer needs no kernel, or no input. */
static bool test_fixed_kernels(const struct judge *judge, const struct submission *fixed, unsigned index,
                               struct outcome *outcome, GError **error)
{
    struct involvement involvement = involvement_of(outcome);
    involvement.inputs_reached_host = true;
    bool tested = test_kernels(judge, fixed, index, &involvement, error);
    for (unsigned i = 0; i < outcome->argument_count; i++)
        outcome->arguments[i].by_kernel = involvement.made_by_kernel >> i & 1;
    return tested;
}

static bool learn_fixed(struct judge *judge, unsigned index, GError **error)
{
    struct outcome outcome;
    bool learnt = true;
    if (judge->recording) {
        recording_replay(judge->recording, judge->trials->pdata[index], &outcome);
    } else {
        g_autoptr(Submission) fixed = submission_of_variant(&judge->build, VARIANT_FIXED, error);
        if (!fixed || !simulate(judge, fixed, index, HANDICAP_NONE, &outcome, error))
            return false;
        learnt = test_fixed_kernels(judge, fixed, index, &outcome, error);
    }
    judge->fixed[index] = involvement_of(&outcome);
    outcome_clear(&outcome);
    return learnt;
}

static bool judge_involvement(struct judge *judge, const struct submission *submission, unsigned index,
                              struct case_result *result, struct involvement own, GError **error)
{
    const struct trial *trial = judge->trials->pdata[index];
    bool otherwise_right =
        !(result->failures & ~(unsigned)FAILURE_BUDGET) && !findings_have_error(result->execution.findings);
    if (!otherwise_right || !result->execution.checked || result->execution.unsupported)
        return true;
    if (!test_kernels(judge, submission, index, &own, error))
        return false;
    if (involvement_is_full(trial, own))
        return true;
    [[maybe_unused]] g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&judge->lock);
    if (!judge->fixed_known[index] && !learn_fixed(judge, index, error))
        return false;
    judge->fixed_known[index] = true;
    verdict_on_involvement(result, trial, own, judge->fixed[index]);
    return true;
}

/* A repair that gives each thread many elements shows its threads only on the larger cases. */
static uint64_t threads_from(const struct runs *runs, unsigned index)
{
    uint64_t most = 0;
    for (unsigned i = 0; i < runs->trials->len; i++)
        if (runs->present[BACKEND_SIM][i] &&
            (i == index || trial_size(runs->trials->pdata[i]) > trial_size(runs->trials->pdata[index])))
            most = MAX(most, runs->outcomes[BACKEND_SIM][i].execution.working_threads);
    return most;
}

static void award_points(const struct judge *judge, struct variant_result *variant)
{
    double passed = 0, all = 0;
    for (unsigned i = 0; i < variant->cases->len; i++) {
        const struct case_result *result = variant->cases->pdata[i];
        all += result->weight;
        passed += result->failures ? 0 : result->weight;
    }
    double points = judge->lab->settings->points;
    variant->points = variant->passed ? points : all > 0 ? points * passed / all : 0;
}

/* A submission may be judged again, so it keeps its findings. */
static void add_compiler_findings(struct variant_result *variant, struct runs *runs)
{
    variant->compiled = runs->submission->compiles && !runs->refusal;
    if (runs->refusal)
        findings_add(variant->findings, g_steal_pointer(&runs->refusal));
    for (unsigned i = 0; i < runs->submission->findings->len; i++) {
        json_auto_t *json = finding_to_json(runs->submission->findings->pdata[i]);
        struct finding *copy = finding_from_json(json);
        if (copy)
            findings_add(variant->findings, copy);
    }
}

/* An element that is right to start with may have been left alone. A run from another start tells. */
static bool confirm_written(const struct judge *judge, const struct submission *submission, unsigned index,
                            struct case_result **result, GError **error)
{
    struct trial trial = *(struct trial *)judge->trials->pdata[index];
    if ((*result)->failures || !expects_unwritten_value(&trial))
        return true;
    trial.unwritten_byte = (uint8_t)~trial.unwritten_byte;
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, &trial);
    struct runs runs = runs_of(judge, submission);
    runs.trials = one;
    bool ran = runs_execute(&runs, error);
    if (ran) {
        struct case_result *again =
            verdict_of(&trial, judge->lab->settings->tolerance, runs_take(&runs, BACKEND_SIM, 0),
                       runs_take(&runs, BACKEND_GPU, 0));
        struct case_result *first = *result;
        *result = again->failures ? again : first;
        case_result_free(again->failures ? first : again);
    }
    runs_clear(&runs);
    return ran;
}

/* Notes on speed would distract from a lesson about something else. */
static void drop_unrelated_notes(const struct settings *settings, GPtrArray *findings)
{
    for (unsigned i = settings_have_budget(settings) ? 0 : findings->len; i-- > 0;) {
        const struct finding *finding = findings->pdata[i];
        if (finding->severity == SEVERITY_NOTE && !(settings->expected_kinds >> finding->kind & 1))
            g_ptr_array_remove_index(findings, i);
    }
}

static struct variant_result *judge_runs(struct judge *judge, struct runs *runs, GError **error)
{
    const struct submission *submission = runs->submission;
    bool is_fixed = strcmp(submission->name, variant_name(VARIANT_FIXED)) == 0;
    g_autoptr(VariantResult) variant = variant_result_new(submission->name, submission->file);
    add_compiler_findings(variant, runs);
    uint64_t threads[MAX_CASES];
    for (unsigned i = 0; i < judge->trials->len; i++)
        threads[i] = threads_from(runs, i);
    for (unsigned i = 0; i < judge->trials->len; i++) {
        struct outcome *simulated = runs_take(runs, BACKEND_SIM, i), *card = runs_take(runs, BACKEND_GPU, i);
        struct involvement own = simulated ? involvement_of(simulated) : (struct involvement){};
        own.working_threads = threads[i];
        struct case_result *result =
            verdict_of(judge->trials->pdata[i], judge->lab->settings->tolerance, simulated, card);
        result->error_kinds = variant->compiled ? 0 : UINT32_C(1) << FINDING_COMPILE_ERROR;
        bool judged = confirm_written(judge, submission, i, &result, error) &&
                      (is_fixed || judge_involvement(judge, submission, i, result, own, error));
        drop_unrelated_notes(judge->lab->settings, result->execution.findings);
        variant_result_add(variant, result);
        if (!judged)
            return nullptr;
    }
    award_points(judge, variant);
    return g_steal_pointer(&variant);
}

struct submission *judge_compile(const struct judge *judge, struct source source, GError **error)
{
    return submission_of_source(source, judge->options.backend, judge->options.confined, error);
}

struct variant_result *judge_submission(struct judge *judge, const struct submission *submission,
                                        GError **error)
{
    struct runs runs = runs_of(judge, submission);
    struct variant_result *variant = runs_execute(&runs, error) ? judge_runs(judge, &runs, error) : nullptr;
    runs_clear(&runs);
    const struct unit *unit = submission_unit(submission);
    if (variant && unit)
        variant->text = g_strdup(unit->text);
    return variant;
}

struct variant_result *judge_source(struct judge *judge, const char *path, GError **error)
{
    struct source source = {path, path_from_here(path)};
    g_autoptr(Submission) submission = judge_compile(judge, source, error);
    return submission ? judge_submission(judge, submission, error) : nullptr;
}

static struct variant_result *replay_fixed(const struct judge *judge)
{
    struct variant_result *variant = variant_result_new(variant_name(VARIANT_FIXED), nullptr);
    variant->recorded = true;
    for (unsigned i = 0; i < judge->trials->len; i++) {
        struct outcome outcome;
        recording_replay(judge->recording, judge->trials->pdata[i], &outcome);
        variant_result_add(
            variant, verdict_of(judge->trials->pdata[i], judge->lab->settings->tolerance, &outcome, nullptr));
    }
    award_points(judge, variant);
    return variant;
}

struct variant_result *judge_variant(struct judge *judge, enum variant variant, GError **error)
{
    if (variant == VARIANT_FIXED && judge->recording)
        return replay_fixed(judge);
    g_autoptr(Submission) submission = submission_of_variant(&judge->build, variant, error);
    return submission ? judge_submission(judge, submission, error) : nullptr;
}

GBytes *judge_record(struct judge *judge, GError **error)
{
    g_autoptr(Submission) fixed = submission_of_variant(&judge->build, VARIANT_FIXED, error);
    if (!fixed)
        return nullptr;
    struct runs runs = runs_of(judge, fixed);
    bool ran = runs_execute(&runs, error);
    for (unsigned i = 0; ran && i < judge->trials->len; i++)
        ran = test_fixed_kernels(judge, fixed, i, &runs.outcomes[BACKEND_SIM][i], error);
    g_autoptr(GBytes) recording = ran ? recording_make(judge->trials, runs.outcomes[BACKEND_SIM]) : nullptr;
    g_autoptr(VariantResult) variant = recording ? judge_runs(judge, &runs, error) : nullptr;
    runs_clear(&runs);
    if (variant && !variant->passed)
        fail(error, STATUS_FAILS, "lab '%s': its fixed variant fails; see 'culab verify'", judge->lab->name);
    return variant && variant->passed ? g_steal_pointer(&recording) : nullptr;
}

/* ---- Two variants side by side ---- */

struct pair {
    struct judge *judge;
    const char *source;
    struct variant_result *variants[VARIANTS];
};

static bool judge_side(void *context, unsigned side, GError **error)
{
    struct pair *pair = context;
    pair->variants[side] = side == VARIANT_BUGGY && pair->source
                               ? judge_source(pair->judge, pair->source, error)
                               : judge_variant(pair->judge, side, error);
    return pair->variants[side] != nullptr;
}

static bool was_timed(const struct case_result *result)
{
    return result->execution.backend == BACKEND_GPU && result->execution.milliseconds > 0 &&
           !(result->failures & ~(unsigned)FAILURE_BUDGET);
}

/* On the case that takes the fixed variant longest, where launch costs matter least. */
static double measured_speedup(const struct variant_result *first, const struct variant_result *fixed)
{
    double speedup = 0, longest = 0;
    for (unsigned i = 0; i < fixed->cases->len; i++) {
        const struct case_result *a = first->cases->pdata[i], *b = fixed->cases->pdata[i];
        if (was_timed(a) && was_timed(b) && b->execution.milliseconds > longest) {
            longest = b->execution.milliseconds;
            speedup = a->execution.milliseconds / longest;
        }
    }
    return speedup;
}

struct result *judge_run(struct judge *judge, const char *source, GError **error)
{
    struct pair pair = {judge, source, {nullptr, nullptr}};
    bool ran = parallel_for(VARIANTS, judge->options.jobs, judge_side, &pair, error);
    enum backend backend = judge->options.backend;
    g_autoptr(Result) result =
        result_new(judge->lab->name, backend == BACKEND_SIM ? BACKEND_SIM : BACKEND_GPU);
    for (unsigned i = 0; i < VARIANTS; i++)
        if (pair.variants[i])
            g_ptr_array_add(result->variants, pair.variants[i]);
    if (!ran)
        return nullptr;

    const struct variant_result *first = pair.variants[VARIANT_BUGGY], *fixed = pair.variants[VARIANT_FIXED];
    result->title = g_strdup(lab_title(judge->lab));
    result->checked = backend != BACKEND_GPU;
    result->holds = source ? first->passed : !first->passed && fixed->passed;
    result->max_points = judge->lab->settings->points;
    if (judge->options.timed && settings_have_budget(judge->lab->settings))
        result->speedup = measured_speedup(first, fixed);
    return g_steal_pointer(&result);
}

enum status judge_status(const struct result *result, GError **error)
{
    for (unsigned v = 0; v < result->variants->len; v++) {
        const struct variant_result *variant = result->variants->pdata[v];
        for (unsigned i = 0; i < variant->cases->len; i++) {
            enum ending ending = ((struct case_result *)variant->cases->pdata[i])->execution.ending;
            if (ending == ENDING_UNSUPPORTED || ending == ENDING_STALLED) {
                fail(error, STATUS_CANNOT, "no verdict on %s: %s", variant->name, variant_undecided(variant));
                return STATUS_CANNOT;
            }
        }
    }
    return result->holds ? STATUS_HOLDS : STATUS_FAILS;
}
