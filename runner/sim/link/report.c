#include "sim/link/report.h"

#include <string.h>

#define REPORT_FORMAT "{sb so sb ss sI sI sI so so sb sb s"

static json_t *line_to_json(const struct line_counts *line)
{
    g_autofree char *file = g_utf8_make_valid(line->place.file ? line->place.file : "", -1);
    json_t *values = json_array();
    for (unsigned i = 0; i < COUNTERS; i++)
        json_array_append_new(values, json_integer((json_int_t)line->value[i]));
    return json_pack("[sio]", file, line->place.line, values);
}

static void add_line(GArray *lines, json_t *json)
{
    struct line_counts line = {};
    const char *file;
    json_t *values;
    if (json_unpack(json, "[sio]", &file, &line.place.line, &values) != 0)
        return;
    line.place.file = *file ? g_intern_string(file) : nullptr;
    for (unsigned i = 0; i < COUNTERS; i++)
        line.value[i] = (uint64_t)json_integer_value(json_array_get(values, i));
    g_array_append_val(lines, line);
}

char *device_report_line(const struct device_report *report)
{
    json_t *findings = json_array(), *lines = json_array(), *arrays = json_array();
    for (unsigned i = 0; i < report->findings->len; i++)
        json_array_append_new(findings, finding_to_json(report->findings->pdata[i]));
    for (unsigned i = 0; report->lines && i < report->lines->len; i++)
        json_array_append_new(lines, line_to_json(&g_array_index(report->lines, struct line_counts, i)));
    for (unsigned i = 0; report->kernel_arrays && i < report->kernel_arrays->len; i++)
        json_array_append_new(arrays, json_string(report->kernel_arrays->pdata[i]));
    g_autofree char *unsupported = report->unsupported ? g_utf8_make_valid(report->unsupported, -1) : nullptr;
    json_t *json = json_pack(
        REPORT_FORMAT "s*}", "complete", report->complete, "findings", findings, "hung", report->hung,
        "status", report->status, "kernel_nanoseconds", (json_int_t)report->kernel_nanoseconds, "launches",
        (json_int_t)report->launches, "working_threads", (json_int_t)report->working_threads, "lines", lines,
        "kernel_arrays", arrays, "kernel_results_reached_host", report->kernel_results_reached_host,
        "inputs_reached_host", report->inputs_reached_host, "unsupported", unsupported);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return g_strconcat(text, "\n", nullptr);
}

static void read_report(struct device_report *report, json_t *json)
{
    json_t *findings, *lines, *arrays, *item;
    int complete, hung, reached, fetched;
    const char *status, *unsupported = nullptr;
    if (json_unpack(json, REPORT_FORMAT "?s}", "complete", &complete, "findings", &findings, "hung", &hung,
                    "status", &status, "kernel_nanoseconds", &report->kernel_nanoseconds, "launches",
                    &report->launches, "working_threads", &report->working_threads, "lines", &lines,
                    "kernel_arrays", &arrays, "kernel_results_reached_host", &reached, "inputs_reached_host",
                    &fetched, "unsupported", &unsupported) != 0)
        return;
    report->complete = complete;
    report->hung = hung;
    report->kernel_results_reached_host = reached;
    report->inputs_reached_host = fetched;
    report->status = g_strdup(status);
    report->unsupported = g_strdup(unsupported);
    size_t i;
    json_array_foreach (findings, i, item) {
        struct finding *finding = finding_from_json(item);
        if (finding)
            g_ptr_array_add(report->findings, finding);
    }
    json_array_foreach (lines, i, item)
        add_line(report->lines, item);
    json_array_foreach (arrays, i, item)
        if (json_is_string(item))
            g_ptr_array_add(report->kernel_arrays, g_strdup(json_string_value(item)));
}

static json_t *last_whole_line(int fd)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, nullptr);
    const char *text = file ? g_mapped_file_get_contents(file) : nullptr;
    const char *end = text ? memrchr(text, '\n', g_mapped_file_get_length(file)) : nullptr;
    if (!end)
        return nullptr;
    const char *before = memrchr(text, '\n', (size_t)(end - text));
    const char *start = before ? before + 1 : text;
    return json_loadb(start, (size_t)(end - start), 0, nullptr);
}

struct device_report *device_report_read(int fd)
{
    struct device_report *report = g_new(struct device_report, 1);
    *report = (struct device_report){
        .findings = findings_new(),
        .lines = g_array_new(false, false, sizeof(struct line_counts)),
        .kernel_arrays = g_ptr_array_new_with_free_func(g_free),
    };
    json_t *json = last_whole_line(fd);
    read_report(report, json);
    json_decref(json);
    if (!report->status)
        report->status = g_strdup("cudaSuccess");
    return report;
}

void device_report_free(struct device_report *report)
{
    g_ptr_array_unref(report->findings);
    g_array_unref(report->lines);
    g_ptr_array_unref(report->kernel_arrays);
    g_free(report->unsupported);
    g_free(report->status);
    g_free(report);
}
