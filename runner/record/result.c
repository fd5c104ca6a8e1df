#include "record/result.h"

struct case_result *case_result_new(const char *name, enum backend backend)
{
    struct case_result *result = g_new0(struct case_result, 1);
    result->name = g_strdup(name);
    result->weight = 1;
    execution_init(&result->execution, backend);
    result->outputs = g_ptr_array_new_with_free_func((GDestroyNotify)output_free);
    result->budgets = g_array_new(false, true, sizeof(struct budget_use));
    result->reasons = g_ptr_array_new_with_free_func(g_free);
    return result;
}

void case_result_free(struct case_result *result)
{
    g_free(result->name);
    g_free(result->parameters);
    execution_clear(&result->execution);
    g_ptr_array_unref(result->outputs);
    g_free(result->expected_text);
    g_array_unref(result->budgets);
    g_ptr_array_unref(result->reasons);
    g_free(result);
}

void case_result_fail(struct case_result *result, enum failure failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(result->reasons, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    result->failures |= failure;
}

struct variant_result *variant_result_new(const char *name, const char *file)
{
    struct variant_result *variant = g_new(struct variant_result, 1);
    *variant = (struct variant_result){
        .name = g_strdup(name),
        .file = g_strdup(file),
        .passed = true,
        .compiled = true,
        .cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_result_free),
        .findings = findings_new(),
        .hidden_findings = findings_new(),
    };
    return variant;
}

void variant_result_free(struct variant_result *variant)
{
    g_free(variant->name);
    g_free(variant->file);
    g_free(variant->text);
    g_ptr_array_unref(variant->cases);
    g_ptr_array_unref(variant->findings);
    g_ptr_array_unref(variant->hidden_findings);
    g_free(variant);
}

static int by_severity(const void *a, const void *b)
{
    return (int)(*(struct finding *const *)a)->severity - (int)(*(struct finding *const *)b)->severity;
}

/* A cause that another case has shown keeps that case's message and count, which belong together. */
static void keep_new_cause(struct variant_result *variant, struct finding *finding, bool hidden)
{
    GPtrArray *list = hidden ? variant->hidden_findings : variant->findings;
    if (findings_find(variant->findings, finding) || findings_find(list, finding))
        finding_free(finding);
    else
        findings_add(list, finding);
}

void variant_result_add(struct variant_result *variant, struct case_result *result)
{
    GPtrArray *findings = result->execution.findings;
    while (findings->len) {
        struct finding *finding = g_ptr_array_steal_index(findings, 0);
        uint32_t bit = UINT32_C(1) << finding->kind;
        if (finding->severity == SEVERITY_ERROR && !(result->error_kinds & bit)) {
            result->error_kinds |= bit;
            case_result_fail(result, FAILURE_FINDING, "error: %s", finding_kind_name(finding->kind));
        }
        keep_new_cause(variant, finding, result->hidden);
    }
    g_ptr_array_sort(variant->findings, by_severity);
    g_ptr_array_sort(variant->hidden_findings, by_severity);
    variant->passed = variant->passed && !result->failures;
    g_ptr_array_add(variant->cases, result);
}

const char *variant_undecided(const struct variant_result *variant)
{
    for (unsigned i = 0; i < variant->cases->len; i++) {
        const struct case_result *result = variant->cases->pdata[i];
        if (result->execution.unsupported)
            return result->execution.unsupported;
        if (result->execution.ending == ENDING_STALLED)
            return "the run was stopped from outside or made no progress, and this machine may be at fault";
    }
    return nullptr;
}

struct result *result_new(const char *lab, enum backend backend)
{
    struct result *result = g_new0(struct result, 1);
    result->lab = g_strdup(lab);
    result->backend = backend;
    result->variants = g_ptr_array_new_with_free_func((GDestroyNotify)variant_result_free);
    result->sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return result;
}

void result_free(struct result *result)
{
    g_free(result->lab);
    g_free(result->title);
    g_ptr_array_unref(result->variants);
    g_hash_table_unref(result->sources);
    g_free(result);
}

unsigned result_telling_case(const struct result *result)
{
    const unsigned wanted[] = {FAILURE_MISMATCH, ~0U};
    for (unsigned pass = 0; pass < G_N_ELEMENTS(wanted); pass++) {
        for (unsigned v = 0; v < result->variants->len; v++) {
            const GPtrArray *cases = ((struct variant_result *)result->variants->pdata[v])->cases;
            for (unsigned i = 0; i < cases->len; i++)
                if (((struct case_result *)cases->pdata[i])->failures & wanted[pass])
                    return i;
        }
    }
    return 0;
}

char *result_source(const struct result *result, const char *file)
{
    for (unsigned i = 0; i < result->variants->len; i++) {
        const struct variant_result *variant = result->variants->pdata[i];
        if (variant->text && strcmp(variant->file, file) == 0)
            return g_strdup(variant->text);
    }
    char *text = g_strdup(g_hash_table_lookup(result->sources, file));
    if (!text && g_file_test(file, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(file, &text, nullptr, nullptr);
    return text;
}
