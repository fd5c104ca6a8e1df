/* Settings back to text. */
#include "course/settings.h"

#include "record/output.h"

static void add_number(GString *text, const char *prefix, const char *key, double value)
{
    char number[ELEMENT_TEXT_SIZE];
    g_string_append_printf(text, "%s%s = %s\n", prefix, key, element_text(CULAB_F64, &value, 0, number));
}

static void add_expectations(GString *text, const struct settings *settings)
{
    g_string_append(text, "expect =");
    for (unsigned kind = 0; kind < FINDING_KINDS; kind++)
        if (settings->expected_kinds >> kind & 1)
            g_string_append_printf(text, " %s", finding_kind_name(kind));
    g_string_append_printf(text, "%s%s\n", settings->expects_mismatch ? " mismatch" : "",
                           settings->expects_budget ? " budget" : "");
}

/* Those that differ from the same ones in `common`, which may be null. */
static void add_parameters(GString *text, const struct case_settings *settings,
                           const struct case_settings *common)
{
    for (unsigned i = 0; i < settings->parameters->len; i++) {
        const struct parameter *parameter = &g_array_index(settings->parameters, struct parameter, i);
        if (!common || g_array_index(common->parameters, struct parameter, i).value != parameter->value)
            add_number(text, "", parameter->key, parameter->value);
    }
}

static void add_case(GString *text, const struct case_settings *settings, const struct case_settings *common)
{
    g_string_append_printf(text, "\n[case.%s]\n", settings->name);
    add_parameters(text, settings, common);
    if (settings->weight_given)
        add_number(text, "", "points", settings->weight);
    if (settings->hidden)
        g_string_append(text, "hidden = yes\n");
    if (settings->backend != BACKEND_AUTO)
        g_string_append_printf(text, "backend = %s\n", backend_name(settings->backend));
    if (settings->min_threads)
        add_number(text, "", "min_threads", settings->min_threads);
    for (unsigned i = 0; i < BUDGETS; i++)
        if (settings->budget[i] >= 0)
            add_number(text, "budget.", budget_name(i), settings->budget[i]);
}

char *settings_text(const struct settings *settings, bool for_students)
{
    GString *text = g_string_new("[lab]\n");
    ini_append(text, "title", settings->title);
    ini_append(text, "chapter", settings->chapter);
    add_number(text, "", "order", settings->order);
    add_number(text, "", "points", settings->points);
    g_string_append_printf(text, "graded = %s\n", settings->graded ? "yes" : "no");
    if (!for_students) {
        add_expectations(text, settings);
        g_string_append(text, "\n[run]\n");
        ini_append(text, "seed", settings->seed);
    }
    g_string_append(text, "\n[tolerance]\n");
    add_number(text, "", "absolute", settings->tolerance.absolute);
    add_number(text, "", "relative", settings->tolerance.relative);
    if (settings->tolerance.any_line_order)
        g_string_append(text, "any_line_order = yes\n");
    g_string_append(text, "\n[limits]\n");
    add_number(text, "", "seconds", settings->seconds);
    add_number(text, "", "memory_mb", settings->memory_mb);
    add_number(text, "", "output_kb", settings->output_kb);
    const struct case_settings *first = nullptr;
    for (unsigned i = 0; i < settings->cases->len; i++) {
        const struct case_settings *one = settings->cases->pdata[i];
        if (for_students && (one->hidden || one->backend == BACKEND_GPU))
            continue;
        if (!first) {
            first = one;
            g_string_append(text, "\n[params]\n");
            add_parameters(text, one, nullptr);
        }
        add_case(text, one, first);
    }
    return g_string_free(text, false);
}

char *case_parameters_text(const struct case_settings *settings)
{
    GString *text = g_string_new(nullptr);
    for (unsigned i = 0; i < settings->parameters->len; i++) {
        const struct parameter *parameter = &g_array_index(settings->parameters, struct parameter, i);
        char number[ELEMENT_TEXT_SIZE];
        g_string_append_printf(text, "%s%s=%s", i ? " " : "", parameter->key,
                               element_text(CULAB_F64, &parameter->value, 0, number));
    }
    return g_string_free(text, false);
}
