#include "author/weakness.h"

#include "judge/compare.h"

#include <math.h>

static bool array_passes(const struct trial *trial, unsigned index, const void *answer,
                         struct tolerance tolerance)
{
    void *copy = g_memdup2(answer, g_bytes_get_size(trial->values[index]));
    struct output *output = compare_argument(trial, index, copy, tolerance);
    bool passes = output->wrong_count == 0;
    output_free(output);
    return passes;
}

static bool text_passes(const struct trial *trial, const char *answer, struct tolerance tolerance)
{
    g_autoptr(GString) printed = g_string_new(answer);
    return !trial->expected_text || texts_match(trial->expected_text, printed, tolerance);
}

static bool idleness_passes(const struct trial *trial, struct tolerance tolerance)
{
    for (unsigned i = 0; i < trial->argument_count; i++) {
        const struct argument *argument = &trial->arguments[i];
        if (argument_is_judged(&argument->declared) && g_bytes_get_size(trial->values[i]) > 0 &&
            (!argument->given || !array_passes(trial, i, argument->given, tolerance)))
            return false;
    }
    return text_passes(trial, "", tolerance);
}

/* Whether the right answer to `other` passes `trial` too. */
static bool answer_passes(const struct trial *trial, const struct trial *other, struct tolerance tolerance)
{
    for (unsigned i = 0; i < trial->argument_count; i++) {
        if (!argument_is_judged(&trial->arguments[i].declared))
            continue;
        if (i >= other->argument_count ||
            g_bytes_get_size(other->values[i]) != g_bytes_get_size(trial->values[i]) ||
            !array_passes(trial, i, g_bytes_get_data(other->values[i], nullptr), tolerance))
            return false;
    }
    return text_passes(trial, other->expected_text, tolerance);
}

static void narrow_constant(struct weakness *weakness, const struct trial *trial, unsigned index)
{
    struct tolerance tolerance = weakness->lab->settings->tolerance;
    enum culab_type type = trial->arguments[index].declared.type;
    size_t size;
    const void *values = g_bytes_get_data(trial->values[index], &size);
    for (size_t i = 0; i < size / element_size(type) && weakness->floor[index] <= weakness->ceiling[index];
         i++) {
        double value = element_value(type, values, i);
        double slack = element_is_real(type) && isfinite(value) ? tolerance_at(tolerance, value) : 0;
        weakness->floor[index] = fmax(weakness->floor[index], value - slack);
        weakness->ceiling[index] = fmin(weakness->ceiling[index], value + slack);
    }
}

void weakness_begin(struct weakness *weakness, const struct lab *lab, const GPtrArray *trials)
{
    *weakness = (struct weakness){.lab = lab, .first = trials};
    for (unsigned i = 0; i < MAX_CASES; i++)
        weakness->idle_passes[i] = true;
    for (unsigned i = 0; i < MAX_ARGUMENTS; i++) {
        weakness->floor[i] = -INFINITY;
        weakness->ceiling[i] = INFINITY;
    }
}

void weakness_observe(struct weakness *weakness, const GPtrArray *trials)
{
    struct tolerance tolerance = weakness->lab->settings->tolerance;
    const struct trial *very_first = weakness->first->pdata[0];
    for (unsigned i = 0; i < trials->len; i++) {
        const struct trial *trial = trials->pdata[i];
        weakness->idle_passes[i] = weakness->idle_passes[i] && idleness_passes(trial, tolerance);
        weakness->seeds_matter =
            weakness->seeds_matter || !answer_passes(trial, weakness->first->pdata[i], tolerance);
        weakness->cases_matter = weakness->cases_matter || !answer_passes(trial, very_first, tolerance);
        weakness->text_varies =
            weakness->text_varies || !text_passes(trial, very_first->expected_text, tolerance);
        for (unsigned j = 0; j < trial->argument_count; j++)
            if (argument_is_judged(&trial->arguments[j].declared))
                narrow_constant(weakness, trial, j);
    }
}

static bool one_value_passes(const struct weakness *weakness)
{
    for (unsigned i = 0; i < MAX_ARGUMENTS; i++)
        if (weakness->floor[i] > weakness->ceiling[i])
            return false;
    return !weakness->text_varies;
}

void weakness_report(const struct weakness *weakness, unsigned seeds, struct problems *problems)
{
    bool graded = weakness->lab->settings->graded, all_idle = true;
    for (unsigned i = 0; i < weakness->first->len; i++)
        all_idle = all_idle && weakness->idle_passes[i];
    if (all_idle) {
        problems_add(problems, "idle",
                     "an answer that does nothing passes: the expected values are the given ones, within the "
                     "tolerance");
        return;
    }
    for (unsigned i = 0; graded && i < weakness->first->len; i++) {
        const struct case_settings *settings = ((struct trial *)weakness->first->pdata[i])->settings;
        if (weakness->idle_passes[i] && settings->weight > 0)
            problems_add(problems, "idle",
                         "an answer that does nothing earns the points of case '%s'; give it points = 0",
                         settings->name);
    }
    if (seeds > 1 &&
        (one_value_passes(weakness) || !weakness->cases_matter || (graded && !weakness->seeds_matter)))
        problems_add(
            problems, "constant",
            "a constant answer passes on every seed; draw inputs with culab_random_int or culab_random_real, "
            "and keep the tolerance well below their spread");
}

struct deviation {
    double largest, scale;
    bool rejected;
};

static struct deviation deviation_of(const struct variant_result *variant)
{
    struct deviation deviation = {};
    for (unsigned c = 0; c < variant->cases->len; c++) {
        const struct case_result *result = variant->cases->pdata[c];
        deviation.rejected |= (result->failures & FAILURE_MISMATCH) != 0;
        for (unsigned o = 0; o < result->outputs->len && !deviation.rejected; o++) {
            const struct output *output = result->outputs->pdata[o];
            if (!output->actual || output->role == CULAB_INPUT || !element_is_real(output->type))
                continue;
            const void *expected = g_bytes_get_data(output->expected, nullptr),
                       *actual = g_bytes_get_data(output->actual, nullptr);
            for (size_t i = 0, length = output_length(output); i < length; i++) {
                double value = element_value(output->type, expected, i);
                deviation.largest =
                    fmax(deviation.largest, fabs(element_value(output->type, actual, i) - value));
                deviation.scale = fmax(deviation.scale, fabs(value));
            }
        }
    }
    return deviation;
}

void weakness_check_tolerance(const struct lab *lab, const struct variant_result *buggy,
                              const struct variant_result *fixed, struct problems *problems)
{
    struct deviation wrong = deviation_of(buggy);
    if (wrong.rejected || wrong.largest == 0)
        return;
    struct deviation right = deviation_of(fixed);
    bool beyond_rounding = wrong.largest > 100 * right.largest && wrong.largest > 1e-3 * wrong.scale;
    if (beyond_rounding || (lab->settings->expects_mismatch && wrong.largest > right.largest))
        problems_add(problems, "tolerance",
                     "the tolerance admits the bug: buggy's values are off by up to %.3g and pass, while "
                     "fixed's are off by %.3g",
                     wrong.largest, right.largest);
}
