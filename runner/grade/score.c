#include "grade/score.h"

#include "judge/trial.h"

static bool same_start(GBytes *a, GBytes *b)
{
    size_t size = MIN(g_bytes_get_size(a), g_bytes_get_size(b));
    return !size || !memcmp(g_bytes_get_data(a, nullptr), g_bytes_get_data(b, nullptr), size);
}

/* Whether it gave the same answer in every case, though the cases want different ones. A case that such an
 * answer happens to fit has not been solved. */
static bool answers_alike(const struct variant_result *variant, const struct case_result *passed)
{
    bool should_differ = false;
    for (unsigned i = 0; i < variant->cases->len; i++) {
        const struct case_result *other = case_at(variant, i);
        bool wrong = other->failures & FAILURE_MISMATCH;
        if (other->execution.ending != ENDING_RETURNED)
            continue;
        if (passed->expected_text && !g_string_equal(passed->execution.printed, other->execution.printed))
            return false;
        should_differ |= wrong && g_strcmp0(passed->expected_text, other->expected_text);
        for (unsigned k = 0; k < MIN(passed->outputs->len, other->outputs->len); k++) {
            const struct output *a = passed->outputs->pdata[k], *b = other->outputs->pdata[k];
            if (!a->actual || !b->actual || !same_start(a->actual, b->actual))
                return false;
            should_differ |= wrong && !same_start(a->expected, b->expected);
        }
    }
    return should_differ;
}

static bool is_constant(const struct variant_result *variant)
{
    for (unsigned i = 0; i < variant->cases->len; i++)
        if (!case_at(variant, i)->failures)
            return answers_alike(variant, case_at(variant, i));
    return false;
}

static unsigned largest_case(const GPtrArray *trials)
{
    unsigned largest = 0;
    for (unsigned i = 0; i < trials->len; i++)
        if (trial_size(trials->pdata[i]) > trial_size(trials->pdata[largest]))
            largest = i;
    return largest;
}

/* Why no case counts, or null. A case can be too small to show who did the work; the largest is not. */
static const char *dodge_of(const struct variant_result *variant, const GPtrArray *trials, bool constant)
{
    unsigned failures = case_at(variant, largest_case(trials))->failures;
    return constant                             ? "The output is the same whatever the input"
           : failures & FAILURE_NOT_BY_KERNEL   ? "The host computes what kernels should"
           : failures & FAILURE_TOO_FEW_THREADS ? "Too few threads share the work"
                                                : nullptr;
}

static GStrv problems_of(const struct variant_result *variant, bool constant)
{
    static const struct {
        enum failure failure;
        const char *name;
    } names[] = {
        {FAILURE_MISMATCH, "wrong output"},
        {FAILURE_CHANGED_INPUT, "changed input"},
        {FAILURE_BUDGET, "over budget"},
        {FAILURE_TOO_FEW_THREADS, "too few threads"},
        {FAILURE_NOT_BY_KERNEL, "computed on the host"},
    };
    uint32_t kinds = 0, failures = 0;
    for (unsigned i = 0; i < variant->cases->len; i++) {
        kinds |= case_at(variant, i)->error_kinds;
        failures |= case_at(variant, i)->failures;
    }
    if (!variant->compiled) {
        kinds = 1u << FINDING_COMPILE_ERROR;
        failures = 0;
    }
    g_autoptr(GStrvBuilder) problems = g_strv_builder_new();
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
        if (kinds >> kind & 1)
            g_strv_builder_add(problems, finding_kind_name(kind));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (failures & names[i].failure)
            g_strv_builder_add(problems, names[i].name);
    if (constant)
        g_strv_builder_add(problems, "constant output");
    return g_strv_builder_end(problems);
}

struct mark *score_variant(const struct variant_result *variant, const GPtrArray *trials, double points)
{
    struct mark *mark = mark_new();
    bool constant = is_constant(variant);
    const char *dodge = dodge_of(variant, trials, constant);
    double all_weight = 0, weight = 0, worth_so_far = 0;
    for (unsigned i = 0; i < variant->cases->len; i++)
        all_weight += case_at(variant, i)->weight;

    for (unsigned i = 0, hidden = 0; i < variant->cases->len; i++) {
        const struct case_result *result = case_at(variant, i);
        /* Rounding the running total keeps the cases' points adding up to the lab's. */
        weight += result->weight;
        double worth = all_weight > 0 ? points_round(points * weight / all_weight - worth_so_far) : 0;
        worth_so_far += worth;
        bool passed = variant->compiled && !result->failures && !dodge;
        struct case_mark each = {
            .name = result->hidden ? g_strdup_printf("hidden case %u", ++hidden) : g_strdup(result->name),
            .hidden = result->hidden,
            .passed = passed,
            .score = passed ? worth : 0,
            .max_score = worth,
        };
        g_array_append_val(mark->cases, each);
        mark->score = points_round(mark->score + each.score);
    }
    mark->problems = problems_of(variant, constant);
    mark->report = dodge ? g_strconcat(dodge, ", so no case counts.\n", nullptr) : g_strdup("");
    return mark;
}
