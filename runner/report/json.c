/* json.c: the record as JSON. Other programs read it: add fields freely, and change none. */
#include "report/report.h"
#include "report/view.h"

#include <math.h>

enum { LISTED_VALUES = 1024, LISTED_DIFFERENCES = 32 };

static json_t *text_json(const char *bytes, gssize length)
{
    if (!bytes)
        return json_null();
    g_autofree char *text = g_utf8_make_valid(bytes, length);
    return json_string(text);
}

static json_t *bytes_json(const GString *bytes)
{
    return text_json(bytes->str, (gssize)bytes->len);
}

/* What JSON's numbers cannot hold, such as nan or 2^63, is a string. */
static json_t *element_json(enum culab_type type, GBytes *values, size_t index)
{
    const void *array = g_bytes_get_data(values, nullptr);
    double value = element_value(type, array, index);
    char text[ELEMENT_TEXT_SIZE];
    if (!isfinite(value) || (type == CULAB_U64 && ((const int64_t *)array)[index] < 0))
        return json_string(element_text(type, array, index, text));
    if (element_is_real(type))
        return json_real(value);
    return json_integer(element_size(type) == 8 ? ((const int64_t *)array)[index] : (json_int_t)value);
}

static json_t *actual_json(const struct output *output, size_t index)
{
    return output->states[index] == ELEMENT_UNWRITTEN ? json_null()
                                                      : element_json(output->type, output->actual, index);
}

static json_t *output_json(const struct output *output)
{
    json_t *shape = json_array(), *values = json_array(), *differences = json_array();
    if (output->shape.rank == 2)
        json_array_append_new(shape, json_integer((json_int_t)output->shape.rows));
    if (output->shape.rank >= 1)
        json_array_append_new(shape, json_integer((json_int_t)output->shape.columns));
    for (size_t i = 0, length = output->actual ? output_length(output) : 0; i < length; i++) {
        if (i < LISTED_VALUES)
            json_array_append_new(values, actual_json(output, i));
        if (output->states[i] != ELEMENT_MATCHES && json_array_size(differences) < LISTED_DIFFERENCES)
            json_array_append_new(differences, json_pack("{sI so so}", "index", (json_int_t)i, "actual",
                                                         actual_json(output, i), "expected",
                                                         element_json(output->type, output->expected, i)));
    }
    g_autofree char *sum =
        output->actual ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, output->actual) : nullptr;
    return json_pack("{so ss so sI sI so so ss?}", "name", text_json(output->name, -1), "type",
                     element_type_name(output->type), "shape", shape, "wrong",
                     (json_int_t)output->wrong_count, "unwritten", (json_int_t)output->unwritten_count,
                     "differences", differences, "values", values, "sha256", sum);
}

static json_t *findings_json(const GPtrArray *findings)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < findings->len; i++)
        json_array_append_new(list, finding_to_json(findings->pdata[i]));
    return list;
}

static void add_counts(json_t *object, const struct execution *execution)
{
    json_t *totals = json_pack("{sI sI}", "launches", (json_int_t)execution->launches, "working_threads",
                               (json_int_t)execution->working_threads);
    for (unsigned c = 0; c < COUNTERS; c++)
        json_object_set_new(totals, counter_name(c), json_integer((json_int_t)execution_total(execution, c)));
    json_t *lines = json_array();
    for (unsigned i = 0; i < execution->lines->len; i++) {
        const struct line_counts *counts = &g_array_index(execution->lines, struct line_counts, i);
        json_t *line =
            json_pack("{so si}", "file", text_json(counts->place.file, -1), "line", counts->place.line);
        for (unsigned c = 0; c < COUNTERS; c++)
            if (counts->value[c])
                json_object_set_new(line, counter_name(c), json_integer((json_int_t)counts->value[c]));
        json_array_append_new(lines, line);
    }
    json_object_set_new(object, "counts", totals);
    json_object_set_new(object, "lines", lines);
}

static void add_execution(json_t *object, const struct execution *execution)
{
    json_t *time = execution->milliseconds >= 0 ? json_real(execution->milliseconds) : nullptr;
    json_object_update_new(object, json_pack("{ss si so so so so?}", "ending", ending_name(execution->ending),
                                             "exit_code", execution->exit_code, "stdout",
                                             bytes_json(execution->printed), "stderr",
                                             bytes_json(execution->errors), "cuda_status",
                                             text_json(execution->cuda_status, -1), "milliseconds", time));
    if (execution->checked)
        add_counts(object, execution);
}

static json_t *case_json(const struct case_result *run)
{
    json_t *reasons = json_array();
    for (unsigned i = 0; i < run->reasons->len; i++)
        json_array_append_new(reasons, text_json(run->reasons->pdata[i], -1));
    json_t *object = json_pack("{so ss sb sf so}", "name", text_json(run->name, -1), "verdict",
                               verdict_name(!run->failures), "hidden", run->hidden, "weight", run->weight,
                               "reasons", reasons);
    if (run->hidden)
        return object;

    json_t *outputs = json_array(), *budgets = json_array();
    for (unsigned i = 0; i < run->outputs->len; i++)
        json_array_append_new(outputs, output_json(run->outputs->pdata[i]));
    for (unsigned i = 0; i < run->budgets->len; i++) {
        const struct budget_use *use = &g_array_index(run->budgets, struct budget_use, i);
        json_array_append_new(budgets, json_pack("{ss sf sf sb}", "name", use->name, "used", use->used,
                                                 "limit", use->limit, "exceeded", use->exceeded));
    }
    json_object_update_new(object, json_pack("{so so so so}", "parameters", text_json(run->parameters, -1),
                                             "outputs", outputs, "budgets", budgets, "expected_stdout",
                                             text_json(run->expected_text, -1)));
    add_execution(object, &run->execution);
    return object;
}

static json_t *variant_json(const struct variant_result *variant)
{
    json_t *cases = json_array();
    for (unsigned i = 0; i < variant->cases->len; i++)
        json_array_append_new(cases, case_json(variant->cases->pdata[i]));
    return json_pack("{ss ss so sb sb sf so so so}", "name", variant->name, "verdict",
                     verdict_name(variant->passed), "file", text_json(variant->file, -1), "compiled",
                     variant->compiled, "recorded", variant->recorded, "points", variant->points, "undecided",
                     text_json(variant_undecided(variant), -1), "findings", findings_json(variant->findings),
                     "cases", cases);
}

static json_t *program_json(const struct result *result)
{
    const struct variant_result *program = result->variants->pdata[0];
    json_t *object =
        json_pack("{ss sb ss sb so so}", "backend", backend_name(result->backend), "checked", result->checked,
                  "verdict", verdict_name(program->passed), "compiled", program->compiled, "undecided",
                  text_json(variant_undecided(program), -1), "findings", findings_json(program->findings));
    add_execution(object, program_execution(result));
    return object;
}

json_t *report_json(const struct result *result)
{
    if (!result->lab)
        return program_json(result);
    json_t *variants = json_array();
    for (unsigned i = 0; i < result->variants->len; i++)
        json_array_append_new(variants, variant_json(result->variants->pdata[i]));
    return json_pack("{so so ss sb sb sf so? so}", "lab", text_json(result->lab, -1), "title",
                     text_json(result->title, -1), "backend", backend_name(result->backend), "checked",
                     result->checked, "holds", result->holds, "max_points", result->max_points, "speedup",
                     result->speedup > 0 ? json_real(result->speedup) : nullptr, "variants", variants);
}
