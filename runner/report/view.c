#include "report/view.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct sides sides_of(const struct result *result, unsigned case_index)
{
    struct sides sides = {.count = MIN(result->variants->len, MOST_SIDES)};
    for (unsigned i = 0; i < sides.count; i++) {
        sides.variant[i] = result->variants->pdata[i];
        sides.run[i] = sides.variant[i]->cases->pdata[case_index];
    }
    return sides;
}

GPtrArray *sides_output_names(const struct sides *sides)
{
    GPtrArray *names = g_ptr_array_new();
    for (unsigned side = 0; side < sides->count; side++) {
        for (unsigned i = 0; i < sides->run[side]->outputs->len; i++) {
            const struct output *output = sides->run[side]->outputs->pdata[i];
            if (!g_ptr_array_find_with_equal_func(names, output->name, g_str_equal, nullptr))
                g_ptr_array_add(names, output->name);
        }
    }
    return names;
}

struct comparison comparison_of(const struct sides *sides, const char *name)
{
    struct comparison comparison = {.count = sides->count};
    for (unsigned side = 0; side < sides->count; side++) {
        for (unsigned i = 0; i < sides->run[side]->outputs->len; i++) {
            const struct output *output = sides->run[side]->outputs->pdata[i];
            if (g_str_equal(output->name, name)) {
                comparison.declared = output;
                comparison.side[side] = output->actual ? output : nullptr;
            }
        }
    }
    g_assert(comparison.declared);
    return comparison;
}

size_t comparison_next_wrong(const struct comparison *comparison, size_t index)
{
    size_t end = output_length(comparison->declared);
    for (unsigned side = 0; side < comparison->count; side++) {
        const struct output *output = comparison->side[side];
        for (size_t at = index; output && output->wrong_count && at < end; at++)
            if (output->states[at] != ELEMENT_MATCHES)
                end = at;
    }
    return end;
}

static size_t window_start(size_t wanted, size_t shown, size_t all)
{
    return wanted < shown ? 0 : MIN(wanted - shown / 3, all - shown);
}

struct window comparison_window(const struct comparison *comparison, size_t rows, size_t columns)
{
    struct culab_shape shape = comparison->declared->shape;
    size_t first = comparison_next_wrong(comparison, 0) % output_length(comparison->declared);
    rows = CLAMP(rows, 1, shape.rows);
    columns = CLAMP(columns, 1, shape.columns);
    return (struct window){window_start(first / shape.columns, rows, shape.rows), rows,
                           window_start(first % shape.columns, columns, shape.columns), columns};
}

static char *subscripts(unsigned rank, size_t row, size_t column)
{
    return rank == 2   ? g_strdup_printf("[%zu][%zu]", row, column)
           : rank == 1 ? g_strdup_printf("[%zu]", column)
                       : g_strdup("");
}

char *output_declaration(const struct output *output)
{
    g_autofree char *size = subscripts(output->shape.rank, output->shape.rows, output->shape.columns);
    return g_strconcat(element_type_name(output->type), " ", output->name, size, nullptr);
}

char *output_index(const struct output *output, size_t index)
{
    return subscripts(output->shape.rank, index / output->shape.columns, index % output->shape.columns);
}

char *comparison_summary(const struct comparison *comparison, unsigned side)
{
    const struct output *output = comparison->side[side];
    if (!output)
        return g_strdup(comparison->declared->role == CULAB_INPUT ? "an input" : "no values");
    size_t wrong = output->wrong_count, unwritten = output->unwritten_count, length = output_length(output);
    if (output->role == CULAB_INPUT)
        return g_strdup_printf("an input, but %zu changed", wrong);
    if (length == 1)
        return g_strdup(unwritten ? "unwritten" : wrong ? "differs" : "matches");
    if (!wrong)
        return g_strdup("all match");
    if (wrong == length && unwritten % length == 0)
        return g_strdup(unwritten ? "all unwritten" : "all differ");
    if (unwritten == wrong)
        return g_strdup_printf("%zu of %zu unwritten", wrong, length);
    if (unwritten)
        return g_strdup_printf("%zu differ, %zu unwritten", wrong - unwritten, unwritten);
    return g_strdup_printf("%zu of %zu differ%s", wrong, length, wrong == 1 ? "s" : "");
}

char *output_last_wrong(const struct output *output)
{
    size_t index = output_length(output) - 1;
    while (index && output->states[index] == ELEMENT_MATCHES)
        index--;
    return output_index(output, index);
}

static char *symbol_for(const struct output *output, double value)
{
    g_auto(GStrv) pairs = g_strsplit(output->symbols ? output->symbols : "", " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        char *end;
        if (g_ascii_strtod(*pair, &end) == value && *end == '=')
            return text_safe(end + 1, -1);
    }
    return nullptr;
}

char *output_value(const struct output *output, GBytes *values, size_t index)
{
    const void *array = g_bytes_get_data(values, nullptr);
    char number[ELEMENT_TEXT_SIZE];
    element_text(output->type, array, index, number);
    g_autofree char *symbol = symbol_for(output, element_value(output->type, array, index));
    return symbol ? g_strdup_printf("%s (%s)", number, symbol) : g_strdup(number);
}

char *output_actual(const struct output *output, size_t index)
{
    return output->states[index] == ELEMENT_UNWRITTEN ? g_strdup("unwritten")
                                                      : output_value(output, output->actual, index);
}

char *output_cell(const struct output *output, size_t index)
{
    if (output->states[index] == ELEMENT_UNWRITTEN)
        return g_strdup("?");
    double value = element_value(output->type, g_bytes_get_data(output->actual, nullptr), index);
    char *symbol = symbol_for(output, value);
    if (symbol)
        return symbol;
    if (!element_is_real(output->type) || isnan(value))
        return output_value(output, output->actual, index);
    bool plain = value == 0 || (fabs(value) >= 0.005 && fabs(value) < 1e6);
    return plain ? g_strdup_printf("%.*f", value == trunc(value) || fabs(value) >= 100 ? 0 : 2, value)
                 : g_strdup_printf("%.1g", value);
}

char *case_title(const struct case_result *run)
{
    bool described = !run->hidden && run->parameters && *run->parameters;
    return g_strconcat(run->hidden ? "hidden case " : "case ", run->name, described ? ": " : nullptr,
                       run->parameters, nullptr);
}

char *case_reasons(const struct case_result *run, const char *separator)
{
    GString *reasons = g_string_new(nullptr);
    for (unsigned i = 0; i < run->reasons->len; i++) {
        const char *reason = run->reasons->pdata[i], *rest = strstr(reason, ": ");
        if (i && rest && strncmp(reason, run->reasons->pdata[i - 1], rest + 2 - reason) == 0)
            g_string_append_printf(reasons, ", %s", rest + 2);
        else
            g_string_append_printf(reasons, "%s%s", i ? separator : "", reason);
    }
    return g_string_free(reasons, false);
}

const char *execution_status(const struct execution *execution)
{
    bool known = execution->ending == ENDING_RETURNED && execution->cuda_status;
    return known ? execution->cuda_status : ending_text(execution->ending);
}

char *execution_time(const struct execution *execution)
{
    double time = execution->milliseconds, shown = time < 1 ? time * 1000 : time;
    if (time < 0 || execution->ending != ENDING_RETURNED)
        return g_strdup("");
    return g_strdup_printf("%.*f %s%s", (shown < 10) + (shown < 100), shown, time < 1 ? "µs" : "ms",
                           execution->backend == BACKEND_SIM ? " simulated" : "");
}

char *counter_words(const char *name)
{
    return g_strdelimit(g_strdup(name), "_", ' ');
}

char *budget_words(const struct budget_use *use)
{
    g_autofree char *name = counter_words(use->name);
    double shown = round(use->used * 100) / 100;
    return g_strdup_printf("%s %.12g %s %.12g", name,
                           (shown > use->limit) == use->exceeded ? shown : use->used,
                           use->exceeded ? ">" : "≤", use->limit);
}

char *finding_repeats(const struct finding *finding)
{
    bool counted = finding->severity != SEVERITY_NOTE && finding->kind != FINDING_COMPILE_ERROR;
    return counted && finding->count > 1 ? g_strdup_printf("this happened %" PRIu64 " times", finding->count)
                                         : nullptr;
}

const char *backend_words(const struct result *result)
{
    if (result->backend == BACKEND_SIM)
        return "outputs and checks from the simulator";
    return result->checked ? "outputs from the GPU, checks from the simulator"
                           : "outputs from the GPU, unchecked: the simulator's checks did not run";
}

bool result_is_students(const struct result *result)
{
    return g_str_equal(((struct variant_result *)result->variants->pdata[0])->name, "yours");
}

const struct execution *program_execution(const struct result *result)
{
    return &sides_of(result, 0).run[0]->execution;
}

char *program_ending(const struct result *result)
{
    const struct execution *execution = program_execution(result);
    return execution->ending == ENDING_RETURNED ? g_strdup_printf("exit status %d", execution->exit_code)
                                                : g_strdup(ending_text(execution->ending));
}

bool variant_shows_findings(const struct result *result, const struct variant_result *variant)
{
    return variant == result->variants->pdata[0] || !variant->passed;
}

const char *verdict_name(bool passed)
{
    return passed ? "pass" : "fail";
}

const char *verdict_mark(bool passed)
{
    return passed ? "✓" : "✗";
}

const char *variant_verdict(const struct variant_result *variant)
{
    if (!variant->compiled)
        return "does not compile";
    if (variant_undecided(variant) && !findings_have_error(variant->findings))
        return variant->passed ? "passes, unchecked" : "has no verdict";
    return variant->passed ? "passes" : "fails";
}

char *variant_tally(const struct result *result, const struct variant_result *variant)
{
    unsigned failed = 0, cases = variant->cases->len, of_severity[SEVERITY_NOTE + 1] = {};
    for (unsigned i = 0; i < cases; i++)
        failed += ((struct case_result *)variant->cases->pdata[i])->failures != 0;
    for (unsigned i = 0; variant_shows_findings(result, variant) && i < variant->findings->len; i++)
        of_severity[((struct finding *)variant->findings->pdata[i])->severity]++;

    GString *tally = g_string_new(nullptr);
    if (variant->compiled && cases > 1)
        g_string_printf(tally, "%u of %u cases pass", cases - failed, cases);
    for (unsigned severity = 0; severity <= SEVERITY_NOTE; severity++)
        if (of_severity[severity])
            g_string_append_printf(tally, "%s%u %s%s", tally->len ? ", " : "", of_severity[severity],
                                   severity_name((enum severity)severity), plural(of_severity[severity]));
    if (!tally->len) {
        g_autofree char *ending = !result->lab && !variant->passed ? program_ending(result) : nullptr;
        g_string_append(tally, ending ? ending : "no findings");
    }
    return g_string_free(tally, false);
}

GStrv lines_of(const char *bytes, gssize length)
{
    g_autofree char *safe = text_safe(bytes, length);
    if (g_str_has_suffix(safe, "\n"))
        safe[strlen(safe) - 1] = '\0';
    return g_strsplit(safe, "\n", -1);
}

unsigned digits(uint64_t number)
{
    return (unsigned)g_snprintf(nullptr, 0, "%" PRIu64, number);
}
