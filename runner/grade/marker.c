#include "grade/marker.h"

#include "grade/plain.h"
#include "grade/score.h"
#include "report/report.h"
#include "worker/confine.h"
#include "worker/gpu.h"

enum { SEED_DIGITS = 32, REPORT_COLUMNS = 100, REPORT_BYTES = 32 * 1024, HASTE = 10 };

json_t *origin_new(const struct course *course, const char *name_or_folder,
                   const struct lab_overrides *overrides)
{
    g_autofree char *path = g_canonicalize_filename(name_or_folder, nullptr);
    g_autofree char *config =
        overrides->config ? g_canonicalize_filename(overrides->config, nullptr) : nullptr;
    return json_pack("{ss* ss* ss* so}", "course", course->built_in ? nullptr : course->folder, "lab",
                     lab_exists(path) ? path : name_or_folder, "config", config, "set",
                     texts_to_json(overrides->assignments));
}

static struct lab *origin_open(json_t *origin, GError **error)
{
    const char *course_folder = nullptr, *name = nullptr;
    struct lab_overrides overrides = {};
    if (json_unpack(origin, "{s?s ss s?s}", "course", &course_folder, "lab", &name, "config",
                    &overrides.config)) {
        fail(error, STATUS_USAGE, "the lab's path is not recorded, or is not UTF-8");
        return nullptr;
    }
    g_auto(GStrv) assignments = texts_from_json(json_object_get(origin, "set"));
    overrides.assignments = assignments;
    g_autoptr(Course) course = course_open(course_folder, nullptr, error);
    return course ? course_lab(course, name, &overrides, error) : nullptr;
}

/* One way from the secret, which the records therefore never hold. Without a secret seed, the solution is
 * the one thing that students lack and that every run of the grader shares. */
static char *grading_seed(const struct lab *lab)
{
    const char *secret = lab->settings->secret_seed;
    g_autofree char *solution = nullptr;
    size_t size = secret ? strlen(secret) : 0;
    if (!secret)
        g_file_get_contents(lab->fixed ? lab->fixed : lab->plugin, &solution, &size, nullptr);
    g_autofree char *seed = g_compute_hmac_for_string(
        G_CHECKSUM_SHA256, (const guchar *)(secret ? secret : solution), size, lab->name, -1);
    return g_strndup(seed, SEED_DIGITS);
}

struct marker *marker_new(json_t *origin, const char *backend, bool confined, GError **error)
{
    g_autoptr(Lab) lab = origin_open(origin, error);
    g_autoptr(Lab) hasty_lab = lab ? origin_open(origin, error) : nullptr;
    if (!hasty_lab)
        return nullptr;
    hasty_lab->settings->seconds /= HASTE;
    if (!lab->fixed && !lab->plugin) {
        fail(error, STATUS_USAGE, "%s is the students' handout; grade with the course that has the solution",
             lab->folder);
        return nullptr;
    }
    struct marker *marker = g_new(struct marker, 1);
    *marker = (struct marker){
        .origin = json_incref(origin),
        .basis = {nullptr, lab_version(lab), grading_seed(lab), g_strdup(backend), g_strdup(CULAB_VERSION)},
        .confined = confined,
    };
    marker->lab = g_steal_pointer(&lab);
    marker->hasty_lab = g_steal_pointer(&hasty_lab);
    return marker;
}

void marker_free(struct marker *marker)
{
    g_clear_pointer(&marker->secret, judge_free);
    g_clear_pointer(&marker->public, judge_free);
    g_clear_pointer(&marker->hasty, judge_free);
    lab_free(marker->lab);
    lab_free(marker->hasty_lab);
    basis_clear(&marker->basis);
    json_decref(marker->origin);
    g_free(marker);
}

static char *shown_name(const struct marker *marker)
{
    return g_strconcat(marker->lab->name, ".cu", nullptr);
}

static struct submission *compile(const struct marker *marker, const char *source, GError **error)
{
    g_autofree char *name = shown_name(marker);
    return judge_compile(marker->secret, (struct source){source, name}, error);
}

/* A stall may be the machine's doing, so it gets a second try and is never a verdict. */
static struct variant_result *run(struct judge *judge, const struct submission *submission, GError **error)
{
    for (int tries = 0; tries < 2; tries++) {
        g_autoptr(VariantResult) variant = judge_submission(judge, submission, error);
        bool stalled = false;
        for (unsigned i = 0; variant && i < variant->cases->len; i++)
            stalled |= case_at(variant, i)->execution.ending == ENDING_STALLED;
        if (!stalled)
            return g_steal_pointer(&variant);
    }
    fail(error, STATUS_CANNOT, "the run stalled twice; is the machine overloaded?");
    return nullptr;
}

/* The solution goes the way of a hand-in, or a sandbox that breaks the compiler would give everyone 0. */
static struct variant_result *run_variant(const struct marker *marker, enum variant which, GError **error)
{
    if (which == VARIANT_BUGGY || !marker->lab->fixed)
        return judge_variant(marker->secret, which, error);
    g_autoptr(Submission) submission = compile(marker, marker->lab->fixed, error);
    return submission ? run(marker->secret, submission, error) : nullptr;
}

static const char *first_fault(const struct variant_result *variant)
{
    if (findings_have_error(variant->findings))
        return ((struct finding *)variant->findings->pdata[0])->message;
    for (unsigned i = 0; i < variant->cases->len; i++)
        if (case_at(variant, i)->reasons->len)
            return case_at(variant, i)->reasons->pdata[0];
    return "no case passes";
}

static bool prove(const struct marker *marker, enum variant which, GError **error)
{
    g_autoptr(VariantResult) variant = run_variant(marker, which, error);
    if (!variant)
        return false;
    const char *name = marker->lab->name, *undecided = variant_undecided(variant);
    double points = marker->lab->settings->points;
    g_autoptr(Mark) mark = score_variant(variant, judge_trials(marker->secret), points);
    if (undecided && which == VARIANT_FIXED)
        return fail(error, STATUS_CANNOT, "lab '%s' cannot be graded here: %s", name, undecided);
    if (which == VARIANT_FIXED && !variant->passed)
        return fail(error, STATUS_USAGE,
                    "lab '%s' fails its own fixed.cu as a hand-in (%s); see 'culab verify'", name,
                    first_fault(variant));
    if (which == VARIANT_BUGGY && points > 0 && mark->score >= points_round(points))
        return fail(error, STATUS_USAGE, "lab '%s' gives its buggy variant full marks; see 'culab verify'",
                    name);
    return true;
}

bool marker_prepare(struct marker *marker, GError **error)
{
    enum backend backend =
        strcmp(marker->basis.backend, backend_name(BACKEND_GPU)) ? BACKEND_SIM : BACKEND_GPU;
    if (!backend_resolve(&backend, error) || (marker->confined && !confinement_available(error)))
        return false;
    struct judge_options public = {
        .backend = backend == BACKEND_GPU ? BACKEND_AUTO : backend, .jobs = 1, .confined = marker->confined};
    struct judge_options secret = public;
    secret.hidden = true;
    secret.seed = marker->basis.seed;
    return (marker->secret = judge_open(marker->lab, &secret, error)) &&
           (marker->public = judge_open(marker->lab, &public, error)) &&
           (marker->hasty = judge_open(marker->hasty_lab, &public, error)) &&
           prove(marker, VARIANT_FIXED, error) && prove(marker, VARIANT_BUGGY, error);
}

/* Takes `variant`. */
static struct result *result_of(const struct marker *marker, struct variant_result *variant,
                                const char *source)
{
    bool on_card = judge_backend(marker->secret) != BACKEND_SIM;
    struct result *result = result_new(marker->lab->name, on_card ? BACKEND_GPU : BACKEND_SIM);
    result->title = g_strdup(lab_title(marker->lab));
    result->checked = true;
    result->holds = variant->passed;
    result->max_points = marker->lab->settings->points;
    g_ptr_array_add(result->variants, variant);
    char *text;
    if (g_file_get_contents(source, &text, nullptr, nullptr))
        g_hash_table_insert(result->sources, shown_name(marker), text);
    return result;
}

/* Null when there is nothing to explain. An endless loop has been paid for once, and shows as well sooner. */
static struct judge *feedback_judge(const struct marker *marker, const struct variant_result *scored)
{
    bool failed = !scored->compiled;
    for (unsigned i = 0; i < scored->cases->len; i++) {
        const struct case_result *each = case_at(scored, i);
        if (!each->hidden && each->execution.ending == ENDING_TIME_LIMIT)
            return marker->hasty;
        failed |= !each->hidden && each->failures;
    }
    return failed ? marker->public : nullptr;
}

static bool add_report(const struct marker *marker, struct judge *judge, const struct submission *submission,
                       const char *source, struct mark *mark, GError **error)
{
    struct variant_result *variant = run(judge, submission, error);
    if (!variant)
        return false;
    g_autoptr(Result) result = result_of(marker, variant, source);
    g_autofree char *details = report_text(result, (struct screen){REPORT_COLUMNS, false});
    GString *report = g_string_new_len(details, (gssize)strnlen(details, REPORT_BYTES));
    g_string_prepend(report, variant->passed
                                 ? "It passes on the handout's inputs, but is scored on other values.\n\n"
                                 : "This is a run on the handout's inputs.\n\n");
    g_string_prepend(report, mark->report);
    g_free(mark->report);
    mark->report = g_utf8_make_valid(report->str, -1);
    g_string_free(report, TRUE);
    return true;
}

static struct mark *mark_of(const struct marker *marker, const struct variant_result *variant)
{
    const char *undecided = variant_undecided(variant);
    if (!undecided)
        return score_variant(variant, judge_trials(marker->secret), marker->lab->settings->points);
    struct mark *mark = mark_new();
    mark->undecided = plain_line(undecided);
    mark->report = g_strdup("");
    return mark;
}

struct mark *marker_mark(const struct marker *marker, const char *source, GError **error)
{
    g_autoptr(Submission) submission = compile(marker, source, error);
    g_autoptr(VariantResult) variant = submission ? run(marker->secret, submission, error) : nullptr;
    if (!variant)
        return nullptr;
    g_autoptr(Mark) mark = mark_of(marker, variant);
    struct judge *judge = mark->undecided ? nullptr : feedback_judge(marker, variant);
    if (judge && !add_report(marker, judge, submission, source, mark, error))
        return nullptr;
    return g_steal_pointer(&mark);
}

static struct variant_result *unhide(struct variant_result *variant)
{
    for (unsigned i = 0; i < variant->cases->len; i++)
        case_at(variant, i)->hidden = false;
    while (variant->hidden_findings->len)
        g_ptr_array_add(variant->findings, g_ptr_array_steal_index(variant->hidden_findings, 0));
    return variant;
}

struct result *marker_replay(const struct marker *marker, const char *source, struct mark **mark,
                             GError **error)
{
    g_autoptr(Submission) submission = compile(marker, source, error);
    g_autoptr(VariantResult) yours = submission ? run(marker->secret, submission, error) : nullptr;
    struct variant_result *fixed = yours ? judge_variant(marker->secret, VARIANT_FIXED, error) : nullptr;
    if (!fixed)
        return nullptr;
    *mark = mark_of(marker, yours);
    struct result *result = result_of(marker, unhide(g_steal_pointer(&yours)), source);
    g_ptr_array_add(result->variants, unhide(fixed));
    return result;
}
