#include "judge/recording.h"

#include "record/budget.h"

#define MAGIC "culab recording"
enum { FORMAT_VERSION = 1 };

/* Each argument's bytes and whether a kernel made them; printed text, CUDA status, time, launches, working
 * threads, and the counters' totals by name. */
#define OUTCOME_TYPE "(a(ayb)aysdtta{st})"

/* By the case's name: its parameters, what `prepare` gave, and the outcome. */
#define CASES_TYPE "a{s(s" PREPARED_TYPE OUTCOME_TYPE ")}"

/* The magic, the version, and the checksum of what that version holds. */
#define FILE_TYPE "(susv)"

static GVariant *byte_array(const void *bytes, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, bytes ? size : 0, 1);
}

static GVariant *record_outcome(const struct trial *trial, const struct outcome *outcome)
{
    const struct execution *execution = &outcome->execution;
    GVariantBuilder arguments = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayb)"));
    for (unsigned i = 0; i < outcome->argument_count; i++) {
        const struct argument_after *after = &outcome->arguments[i];
        g_variant_builder_add(&arguments, "(@ayb)",
                              byte_array(after->bytes, g_bytes_get_size(trial->values[i])), after->by_kernel);
    }
    GVariantBuilder totals = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{st}"));
    for (unsigned i = 0; i < COUNTERS; i++)
        g_variant_builder_add(&totals, "{st}", counter_name(i), execution_total(execution, i));
    return g_variant_new("(a(ayb)@aysdtta{st})", &arguments,
                         byte_array(execution->printed->str, execution->printed->len),
                         execution->cuda_status ? execution->cuda_status : "", execution->milliseconds,
                         execution->launches, execution->working_threads, &totals);
}

static char *checksum_of(GVariant *value)
{
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(value);
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
}

GBytes *recording_make(const GPtrArray *trials, const struct outcome *outcomes)
{
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(CASES_TYPE));
    for (unsigned i = 0; i < trials->len; i++) {
        const struct trial *trial = trials->pdata[i];
        g_autofree char *parameters = case_parameters_text(trial->settings);
        g_variant_builder_add(&builder, "{s(s**)}", trial->settings->name, parameters, trial->prepared,
                              record_outcome(trial, &outcomes[i]));
    }
    GVariant *cases = g_variant_builder_end(&builder);
    g_autofree char *checksum = checksum_of(cases);
    g_autoptr(GVariant) file =
        g_variant_ref_sink(g_variant_new(FILE_TYPE, MAGIC, FORMAT_VERSION, checksum, cases));
    return g_variant_get_data_as_bytes(file);
}

GVariant *recording_open(const struct lab *lab, GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(lab->recording, false, error);
    if (!mapped)
        return nullptr;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(mapped);
    g_autoptr(GVariant) file =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(FILE_TYPE), bytes, false));
    g_autoptr(GVariant) cases = nullptr;
    const char *magic, *stated;
    uint32_t version;
    g_variant_get(file, "(&su&sv)", &magic, &version, &stated, &cases);
    g_autofree char *checksum =
        g_variant_is_of_type(cases, G_VARIANT_TYPE(CASES_TYPE)) ? checksum_of(cases) : nullptr;
    if (strcmp(magic, MAGIC) == 0 && version > FORMAT_VERSION)
        fail(error, STATUS_CANNOT, "%s was written by a newer culab; update this one", lab->recording);
    else if (g_strcmp0(stated, checksum) != 0)
        fail(error, STATUS_USAGE, "lab '%s': %s is damaged; get a fresh copy of the handout", lab->name,
             lab->recording);
    else
        return g_steal_pointer(&cases);
    return nullptr;
}

struct trial *recording_trial(GVariant *recording, const struct lab *lab,
                              const struct case_settings *settings, GError **error)
{
    g_autofree char *parameters = case_parameters_text(settings);
    g_autoptr(GVariant) prepared = nullptr;
    const char *recorded;
    struct trial *trial = nullptr;
    if (g_variant_lookup(recording, settings->name, "(&s**)", &recorded, &prepared, nullptr) &&
        strcmp(recorded, parameters) == 0 && strcmp(lab->settings->seed, DEFAULT_SEED) == 0)
        trial = trial_new(settings, prepared);
    if (!trial)
        fail(error, STATUS_USAGE,
             "lab '%s' is graded and comes with recorded cases, so its cases, parameters and seed cannot "
             "change",
             lab->name);
    return trial;
}

static void replay_arguments(GVariant *arguments, const struct trial *trial, struct outcome *outcome)
{
    outcome->argument_count = (unsigned)MIN(trial->argument_count, g_variant_n_children(arguments));
    outcome->arguments = g_new0(struct argument_after, outcome->argument_count);
    for (unsigned i = 0; i < outcome->argument_count; i++) {
        g_autoptr(GVariant) bytes = nullptr;
        gboolean by_kernel;
        g_variant_get_child(arguments, i, "(@ayb)", &bytes, &by_kernel);
        outcome->arguments[i].by_kernel = by_kernel;
        if (g_variant_get_size(bytes) == g_bytes_get_size(trial->values[i]))
            outcome->arguments[i].bytes = g_memdup2(g_variant_get_data(bytes), g_variant_get_size(bytes));
    }
}

void recording_replay(GVariant *recording, const struct trial *trial, struct outcome *outcome)
{
    *outcome = (struct outcome){};
    struct execution *execution = &outcome->execution;
    execution_init(execution, BACKEND_SIM);
    execution->ending = ENDING_RETURNED;
    execution->checked = true;

    g_autoptr(GVariant) arguments = nullptr;
    g_autoptr(GVariant) printed = nullptr;
    g_autoptr(GVariant) totals = nullptr;
    g_variant_lookup(recording, trial->settings->name, "(&s*(**sdtt*))", nullptr, nullptr, &arguments,
                     &printed, &execution->cuda_status, &execution->milliseconds, &execution->launches,
                     &execution->working_threads, &totals);
    replay_arguments(arguments, trial, outcome);
    g_string_append_len(execution->printed, g_variant_get_data(printed), (gssize)g_variant_get_size(printed));
    struct line_counts counts = {};
    for (unsigned i = 0; i < COUNTERS; i++)
        g_variant_lookup(totals, counter_name(i), "t", &counts.value[i]);
    g_array_append_val(execution->lines, counts);
}
