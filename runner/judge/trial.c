#include "judge/trial.h"

#include "base/nearest.h"
#include "base/paths.h"
#include "record/output.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* A reference on one core may take longer than the kernels that it stands for. */
enum { REFERENCE_TIME_FACTOR = 2 };

static char *describe_end(const struct process_result *result, GBytes *written, const char *what)
{
    g_autofree char *said = g_strndup(result->err->str, 400);
    const char *colon = *g_strchomp(said) ? ": " : "";
    if (result->end == PROCESS_EXITED && result->code == PREPARER_REFUSES)
        return g_strndup(g_bytes_get_data(written, nullptr), g_bytes_get_size(written));
    if (result->end == PROCESS_EXITED)
        return g_strdup_printf("%s exited with status %d%s%s", what, result->code, colon, said);
    if (result->end == PROCESS_SIGNALLED)
        return g_strdup_printf("%s crashed (%s)%s%s", what, g_strsignal(result->code), colon, said);
    if (result->end == PROCESS_MEMORY_LIMIT)
        return g_strdup_printf("%s ran past its memory limit; see [limits] memory_mb", what);
    if (result->end == PROCESS_STALLED)
        return g_strdup_printf("%s was stopped from outside, or made no progress", what);
    if (result->end == PROCESS_OUTPUT_LIMIT)
        return g_strdup_printf("%s printed more than 16 MB", what);
    return g_strdup_printf("%s hangs, or ran past its time limit; see [limits] seconds", what);
}

/* Returns what culab-prepare wrote. `where` starts a message, and `what` names what ran. */
static GBytes *run_preparer(const struct lab *lab, GStrvBuilder *command, bool must_write, const char *where,
                            const char *what, GError **error)
{
    int file = memfd_create("prepared", MFD_CLOEXEC);
    if (file < 0) {
        fail(error, STATUS_CANNOT, "cannot make a file in memory: %s", g_strerror(errno));
        return nullptr;
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    const struct settings *settings = lab->settings;
    struct process_spec spec = {
        .argv = (const char *const *)argv,
        .directory = lab->folder,
        .descriptors = &file,
        .descriptor_count = 1,
        .limits = {MAX(settings->seconds, 1) * REFERENCE_TIME_FACTOR,
                   ((uint64_t)settings->memory_mb * 4 + 256) << 20, 16 << 20},
        .sleep_counts = true,
    };
    struct process_result result;
    bool ran = process_run(&spec, &result, error);
    g_autoptr(GMappedFile) mapped = ran ? g_mapped_file_new_from_fd(file, false, error) : nullptr;
    close(file);
    GBytes *written = mapped ? g_mapped_file_get_bytes(mapped) : nullptr;
    if (written && (!process_succeeded(&result) || (must_write && g_bytes_get_size(written) == 0))) {
        g_autofree char *cause = describe_end(&result, written, what);
        fail(error, result.end == PROCESS_STALLED ? STATUS_CANNOT : STATUS_USAGE, "%s: %s", where, cause);
        g_clear_pointer(&written, g_bytes_unref);
    }
    if (ran)
        process_result_clear(&result);
    return written;
}

static GStrvBuilder *preparer_command(const char *plugin)
{
    g_autofree char *program = path_installed("lib/culab/culab-prepare");
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, program, plugin, nullptr);
    return command;
}

bool plugin_check(const struct lab *lab, const char *plugin, GError **error)
{
    g_autoptr(GStrvBuilder) command = preparer_command(plugin);
    g_autofree char *where = g_strdup_printf("lab '%s'", lab->name);
    g_autofree char *what = lab->plugin ? g_strdup_printf("%s is truncated or damaged: loading it", plugin)
                                        : g_strdup("loading lab.c");
    g_autoptr(GBytes) written = run_preparer(lab, command, false, where, what, error);
    return written != nullptr;
}

/* Hashed, so that one case's inputs tell nothing of the seed, or of another case's inputs. */
static char *case_seed(const struct lab *lab, const struct case_settings *settings, const char *seed)
{
    g_autofree char *all = g_strjoin("\n", seed, lab->name, settings->name, nullptr);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    digest[2 * sizeof(uint64_t)] = '\0';
    return digest;
}

struct trial *trial_prepare(const struct lab *lab, const char *plugin, const struct case_settings *settings,
                            const char *seed, GError **error)
{
    g_autoptr(GStrvBuilder) command = preparer_command(plugin);
    g_autofree char *digest = case_seed(lab, settings, seed);
    g_autofree char *megabytes = g_strdup_printf("%u", lab->settings->memory_mb);
    g_strv_builder_add_many(command, digest, megabytes, nullptr);
    for (unsigned i = 0; i < settings->parameters->len; i++) {
        const struct parameter *parameter = &g_array_index(settings->parameters, struct parameter, i);
        char value[ELEMENT_TEXT_SIZE];
        if (parameter->dotted)
            g_ascii_formatd(value, sizeof value, "%.3f", parameter->value);
        else
            element_text(CULAB_F64, &parameter->value, 0, value);
        g_strv_builder_add_many(command, parameter->key, value, parameter->origin, nullptr);
    }
    g_autofree char *where = g_strdup_printf("lab '%s', case '%s'", lab->name, settings->name);
    g_autoptr(GError) why = nullptr;
    g_autoptr(GBytes) written = run_preparer(lab, command, true, where, "its reference in lab.c", &why);
    if (!written) {
        if (plugin_check(lab, plugin, error)) /* or else it never got as far as the reference */
            g_propagate_error(error, g_steal_pointer(&why));
        return nullptr;
    }
    g_autoptr(GVariant) prepared =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(PREPARED_TYPE), written, false));
    struct trial *trial = trial_new(settings, prepared);
    if (!trial)
        fail(error, STATUS_USAGE, "%s: lab.c overwrote memory that is not its own", where);
    return trial;
}

static bool read_argument(GVariant *item, struct argument *argument, GBytes **value)
{
    struct culab_argument *a = &argument->declared;
    g_autoptr(GVariant) given = nullptr;
    g_autoptr(GVariant) expected = nullptr;
    g_variant_get(item, ARGUMENT_FORMAT, &a->name, &a->role, &a->memory, &a->type, &a->struct_size,
                  &a->shape.rank, &a->shape.rows, &a->shape.columns, &a->symbols, &given, &expected);
    size_t size;
    if ((unsigned)a->role > CULAB_INOUT || (unsigned)a->type > CULAB_F64 || a->shape.rank > 2 ||
        !g_size_checked_mul(&size, a->shape.rows, a->shape.columns) ||
        !g_size_checked_mul(&size, size, argument_element_size(a)))
        return false;

    g_autoptr(GBytes) after =
        g_variant_get_data_as_bytes(argument_is_judged(&argument->declared) ? expected : given);
    if (g_bytes_get_size(after) < size || (a->role != CULAB_OUTPUT && g_variant_get_size(given) < size))
        return false;
    if (a->role != CULAB_OUTPUT)
        argument->given = size ? g_variant_get_data(given) : "";
    *value = g_bytes_new_from_bytes(after, 0, size);
    return true;
}

struct trial *trial_new(const struct case_settings *settings, GVariant *prepared)
{
    struct trial *trial = g_new0(struct trial, 1);
    trial->settings = settings;
    trial->unwritten_byte = UNWRITTEN_BYTE;
    trial->prepared = g_variant_ref(prepared);
    g_variant_get_child(prepared, 1, "m&s", &trial->expected_text);

    g_autoptr(GVariant) list = g_variant_get_child_value(prepared, 0);
    size_t count = g_variant_n_children(list);
    bool sound = count <= MAX_ARGUMENTS && (count > 0 || trial->expected_text);
    for (unsigned i = 0; sound && i < count; i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(list, i);
        sound = read_argument(item, &trial->arguments[i], &trial->values[i]);
        trial->argument_count++;
    }
    if (!sound)
        g_clear_pointer(&trial, trial_free);
    return trial;
}

void trial_free(struct trial *trial)
{
    if (!trial)
        return;
    for (unsigned i = 0; i < trial->argument_count; i++)
        g_bytes_unref(trial->values[i]);
    g_variant_unref(trial->prepared);
    g_free(trial);
}

size_t trial_size(const struct trial *trial)
{
    size_t size = 0;
    for (unsigned i = 0; i < trial->argument_count; i++)
        size += g_bytes_get_size(trial->values[i]);
    return size;
}

/* Such as on a branch that only a hidden case takes. */
static bool source_asks_for(const struct lab *lab, const char *key)
{
    g_autofree char *source = nullptr, *escaped = g_regex_escape_string(key, -1);
    g_autofree char *call = g_strdup_printf("param(_real)?\\s*\\([^,;]*,\\s*\"%s\"", escaped);
    return lab->reference && g_file_get_contents(lab->reference, &source, nullptr, nullptr) &&
           g_regex_match_simple(call, source, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool trials_read_all_parameters(const struct lab *lab, const GPtrArray *trials, GError **error)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (unsigned i = 0; i < trials->len; i++) {
        g_autofree const char **keys = nullptr;
        g_variant_get_child(((struct trial *)trials->pdata[i])->prepared, 2, "^a&s", &keys);
        g_strv_builder_addv(all, keys);
    }
    g_auto(GStrv) read = g_strv_builder_end(all);
    const GArray *parameters = ((struct trial *)trials->pdata[0])->settings->parameters;
    for (unsigned i = 0; i < parameters->len; i++) {
        const struct parameter *parameter = &g_array_index(parameters, struct parameter, i);
        if (!g_strv_contains((const char *const *)read, parameter->key) &&
            !source_asks_for(lab, parameter->key)) {
            g_autofree char *hint = nearest_hint(parameter->key, (const char *const *)read);
            return fail(error, STATUS_USAGE, "%s: unknown [params] key '%s', which lab.c never reads%s",
                        parameter->origin, parameter->key, hint);
        }
    }
    return true;
}
