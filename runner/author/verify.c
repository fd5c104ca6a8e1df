#include "author/verify.h"

#include "author/standalone.h"
#include "author/weakness.h"
#include "course/lesson.h"

#include <inttypes.h>
#include <math.h>

/* Each seed costs the card a context for each variant, and shows little that the simulator does not. */
enum { MOST_GPU_SEEDS = 2 };

static void add_error(struct problems *problems, const GError *error, enum status status)
{
    problems_add(problems, "error", "%s", error->message);
    problems->status = MAX(problems->status, error_status(error) == STATUS_CANNOT ? STATUS_CANNOT : status);
}

/* ---- What needs no run ---- */

static void check_lesson(const struct lab *lab, struct problems *problems)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(Lesson) lesson = lesson_read(lab, &error);
    if (!lesson) {
        problems_add(problems, "lesson", "%s", error->message);
    } else if (!lab->lesson_file) {
        problems_add(problems, "lesson", "there is no lesson.md, so no symptom, hints or explanation");
    } else {
        if (!lesson->symptom)
            problems_add(problems, "symptom", "lesson.md has no text under '## Symptom'");
        if (lesson->hints->len == 0)
            problems_add(problems, "hints", "lesson.md has no hints: add '## Hint 1', '## Hint 2' and so on");
        if (!lesson->explanation)
            problems_add(problems, "explanation", "lesson.md has no text under '## Explanation'");
    }
}

static void check_settings(const struct settings *settings, struct problems *problems)
{
    if (!settings->expected_kinds && !settings->expects_mismatch && !settings->expects_budget)
        problems_add(problems, "expect", "[lab] expect does not say what the buggy variant shows");
    double sum;
    if (settings_sum_points(settings, &sum) && fabs(sum - settings->points) > 1e-6 * settings->points)
        problems_add(problems, "points", "the cases' points add up to %g, but [lab] points is %g", sum,
                     settings->points);
    else if (settings->graded && settings->points == 0)
        problems_add(problems, "points", "the lab is graded, but worth no points");
}

/* ---- One seed's results ---- */

static char *describe_finding(const struct finding *finding)
{
    struct place place = finding->locations->len ? g_array_index(finding->locations, struct location, 0).place
                                                 : (struct place){};
    if (!place.file)
        return g_strdup_printf("%s: %s", finding_kind_name(finding->kind), finding->message);
    return g_strdup_printf("%s at %s:%u: %s", finding_kind_name(finding->kind), place.file, place.line,
                           finding->message);
}

/* A note on speed counts only in a lab about it. */
static const struct finding *first_blemish(const struct settings *settings,
                                           const struct variant_result *variant)
{
    const GPtrArray *lists[] = {variant->findings, variant->hidden_findings};
    for (unsigned l = 0; l < G_N_ELEMENTS(lists); l++) {
        for (unsigned i = 0; i < lists[l]->len; i++) {
            const struct finding *finding = lists[l]->pdata[i];
            if (finding->severity != SEVERITY_NOTE || settings->expected_kinds >> finding->kind & 1)
                return finding;
        }
    }
    return nullptr;
}

static const struct case_result *first_failed(const struct variant_result *variant, unsigned failures)
{
    for (unsigned i = 0; i < variant->cases->len; i++)
        if (((struct case_result *)variant->cases->pdata[i])->failures & failures)
            return variant->cases->pdata[i];
    return nullptr;
}

static void check_fixed(const struct settings *settings, const struct variant_result *fixed,
                        struct problems *problems)
{
    const struct finding *finding = first_blemish(settings, fixed);
    const struct case_result *failed = first_failed(fixed, ~0U);
    if (finding) {
        g_autofree char *description = describe_finding(finding);
        problems_add(problems, "fixed", "fixed has a finding: %s", description);
    } else if (failed) {
        problems_add(problems, "fixed", "fixed fails case '%s': %s", failed->name,
                     (char *)failed->reasons->pdata[0]);
    }
}

static void check_threads(const GPtrArray *trials, const struct variant_result *fixed,
                          struct problems *problems)
{
    uint64_t most = 0;
    for (unsigned i = 0; i < trials->len; i++) {
        uint64_t threads = ((struct case_result *)fixed->cases->pdata[i])->execution.working_threads;
        if (threads >= ((struct trial *)trials->pdata[i])->settings->min_threads)
            return;
        most = MAX(most, threads);
    }
    problems_add(problems, "threads",
                 "fixed uses at most %" PRIu64 " threads, which is below min_threads in every case", most);
}

static bool fails_publicly(const struct variant_result *variant, unsigned failures)
{
    const struct case_result *failed = first_failed(variant, failures);
    return failed && !failed->hidden;
}

static void report_unshown(const struct variant_result *buggy, const char *declared,
                           struct problems *problems)
{
    const struct case_result *failed = first_failed(buggy, ~0U);
    g_autofree char *instead = buggy->findings->len ? describe_finding(buggy->findings->pdata[0])
                                                    : g_strdup(failed->reasons->pdata[0]);
    problems_add(problems, declared,
                 "[lab] expect declares '%s', but buggy shows none in a public case; it shows %s", declared,
                 instead);
}

static void check_buggy(const struct settings *settings, const struct variant_result *buggy,
                        struct problems *problems)
{
    if (!fails_publicly(buggy, ~0U)) {
        problems_add(problems, "buggy",
                     "buggy passes every %scase, but it must fail as [lab] expect declares",
                     buggy->passed ? "" : "public ");
        return;
    }
    if (settings->points > 0 && buggy->points >= settings->points)
        problems_add(problems, "marks", "buggy earns full points: it fails only cases with points = 0");
    uint32_t unshown = settings->expected_kinds;
    for (unsigned i = 0; i < buggy->findings->len; i++)
        unshown &= ~(UINT32_C(1) << ((struct finding *)buggy->findings->pdata[i])->kind);
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
        if (unshown >> kind & 1)
            report_unshown(buggy, finding_kind_name(kind), problems);
    if (settings->expects_mismatch && !fails_publicly(buggy, FAILURE_MISMATCH))
        report_unshown(buggy, "mismatch", problems);
    if (settings->expects_budget && !fails_publicly(buggy, FAILURE_BUDGET))
        report_unshown(buggy, "budget", problems);
}

/* A card names no findings and may be lucky with them, so there only a plain mismatch must show. */
static void check_result(const struct lab *lab, const struct judge *judge, const struct result *result,
                         struct problems *problems)
{
    const struct settings *settings = lab->settings;
    const struct variant_result *buggy = result->variants->pdata[VARIANT_BUGGY],
                                *fixed = result->variants->pdata[VARIANT_FIXED];
    check_fixed(settings, fixed, problems);
    if (result->checked ||
        (settings->expects_mismatch && !settings->expected_kinds && !settings->expects_budget))
        check_buggy(settings, buggy, problems);
    if (result->checked && fixed->passed) {
        check_threads(judge_trials(judge), fixed, problems);
        weakness_check_tolerance(lab, buggy, fixed, problems);
    }
}

/* ---- All seeds ---- */

/* Returns the judge, or null when there is no sense in going on. */
static struct judge *try_seed(const struct lab *lab, struct judge_options options, unsigned round,
                              struct problems *problems)
{
    g_autofree char *seed = round == 0 ? g_strdup(lab->settings->seed) : g_strdup_printf("verify-%u", round);
    g_autofree char *context =
        g_strdup_printf("on %s, with --set run.seed=%s", backend_name(options.backend), seed);
    problems->context = round > 0 || options.backend == BACKEND_GPU ? context : nullptr;
    options.seed = seed;

    g_autoptr(GError) error = nullptr;
    g_autoptr(Judge) judge = judge_open(lab, &options, &error);
    g_autoptr(Result) result = judge ? judge_run(judge, nullptr, &error) : nullptr;
    if (result && judge_status(result, &error) != STATUS_CANNOT)
        check_result(lab, judge, result, problems);
    else
        add_error(problems, error, STATUS_FAILS);
    problems->context = nullptr;
    return error ? nullptr : g_steal_pointer(&judge);
}

static void try_seeds(const struct lab *lab, enum backend backend, unsigned seeds, unsigned jobs,
                      struct problems *problems)
{
    struct judge_options options = {.backend = backend, .jobs = jobs, .hidden = true};
    g_autoptr(Judge) first = try_seed(lab, options, 0, problems);
    if (!first)
        return;
    struct weakness weakness;
    weakness_begin(&weakness, lab, judge_trials(first));
    weakness_observe(&weakness, judge_trials(first));
    for (unsigned round = 1; round < seeds; round++) {
        g_autoptr(Judge) judge = try_seed(lab, options, round, problems);
        if (!judge)
            return;
        weakness_observe(&weakness, judge_trials(judge));
    }
    if (backend == BACKEND_SIM)
        weakness_report(&weakness, seeds, problems);
}

struct problems verify_lab(const struct lab *lab, const struct verify_options *options)
{
    struct problems problems = problems_new();
    if (lab->error) {
        add_error(&problems, lab->error, STATUS_USAGE);
        return problems;
    }
    if (lab->recording) {
        problems_add(&problems, "handout", "this is a graded lab's handout; verify the instructor's copy");
        problems.status = STATUS_USAGE;
        return problems;
    }
    g_autoptr(GError) error = nullptr;
    if (!lab_check_standalone(lab, &error))
        problems_add(&problems, "standalone", "%s", error->message);
    check_lesson(lab, &problems);
    check_settings(lab->settings, &problems);
    if (backend_includes(options->backend, BACKEND_SIM))
        try_seeds(lab, BACKEND_SIM, options->seeds, options->jobs, &problems);
    if (backend_includes(options->backend, BACKEND_GPU))
        try_seeds(lab, BACKEND_GPU, MIN(options->seeds, MOST_GPU_SEEDS), options->jobs, &problems);
    return problems;
}
