#include "course/settings.h"

#include <float.h>

enum { MAX_PARAMETERS = 64 };

/* The state of reading: `common` is what a case starts from. */
struct reading {
    struct settings *settings;
    struct case_settings *common;
    enum layer layer;
    enum layer naming_layer; /* the one that may add parameters */
};

enum value_kind { TEXT, WORD, NUMBER, INTEGER, FLAG, EXPECTATIONS, THREADS };

#define FIELD(name) offsetof(struct settings, name)

static const struct key {
    const char *section, *name;
    enum value_kind kind;
    size_t field;
    double low, high;
} keys[] = {
    {"lab", "title", TEXT, FIELD(title), 0, 0},
    {"lab", "chapter", WORD, FIELD(chapter), 0, 0},
    {"lab", "order", NUMBER, FIELD(order), -1e9, 1e9},
    {"lab", "points", NUMBER, FIELD(points), 0, 1e6},
    {"lab", "graded", FLAG, FIELD(graded), 0, 0},
    {"lab", "expect", EXPECTATIONS, 0, 0, 0},
    {"lab", "min_threads", THREADS, 0, 0, 0},
    {"run", "seed", WORD, FIELD(seed), 0, 0},
    {"run", "secret_seed", TEXT, FIELD(secret_seed), 0, 0},
    {"tolerance", "absolute", NUMBER, FIELD(tolerance.absolute), 0, 1e30},
    {"tolerance", "relative", NUMBER, FIELD(tolerance.relative), 0, 1e30},
    {"tolerance", "any_line_order", FLAG, FIELD(tolerance.any_line_order), 0, 0},
    {"limits", "seconds", NUMBER, FIELD(seconds), 0.01, 3600},
    {"limits", "memory_mb", INTEGER, FIELD(memory_mb), 16, 1 << 20},
    {"limits", "output_kb", INTEGER, FIELD(output_kb), 1, 1 << 16},
};

bool settings_section_is_shared(const char *section)
{
    return g_strv_contains((const char *[]){"run", "tolerance", "limits", nullptr}, section);
}

/* ---- Cases ---- */

static void parameter_clear(struct parameter *parameter)
{
    g_free(parameter->key);
    g_free(parameter->origin);
}

static void case_free(struct case_settings *settings)
{
    g_free(settings->name);
    g_array_unref(settings->parameters);
    g_free(settings);
}

static struct parameter *find_parameter(const struct case_settings *settings, const char *key)
{
    for (unsigned i = 0; i < settings->parameters->len; i++)
        if (strcmp(g_array_index(settings->parameters, struct parameter, i).key, key) == 0)
            return &g_array_index(settings->parameters, struct parameter, i);
    return nullptr;
}

static void set_parameter(struct case_settings *settings, struct parameter parameter)
{
    parameter.key = g_strdup(parameter.key);
    parameter.origin = g_strdup(parameter.origin);
    struct parameter *old = find_parameter(settings, parameter.key);
    if (old) {
        parameter_clear(old);
        *old = parameter;
    } else {
        g_array_append_val(settings->parameters, parameter);
    }
}

/* `from` may be null. */
static struct case_settings *case_new(const char *name, const struct case_settings *from)
{
    struct case_settings *settings = g_new0(struct case_settings, 1);
    settings->name = g_strdup(name);
    settings->weight = 1;
    settings->min_threads = from ? from->min_threads : 0;
    for (unsigned i = 0; i < BUDGETS; i++)
        settings->budget[i] = from ? from->budget[i] : -1;
    settings->parameters = g_array_new(false, false, sizeof(struct parameter));
    g_array_set_clear_func(settings->parameters, (GDestroyNotify)parameter_clear);
    for (unsigned i = 0; from && i < from->parameters->len; i++)
        set_parameter(settings, g_array_index(from->parameters, struct parameter, i));
    return settings;
}

static bool unknown_key(const struct ini_entry *entry, const char *const *names, GError **error)
{
    g_autofree char *what = g_strdup_printf("[%s] key", entry->section);
    return ini_unknown(entry, what, entry->key, names, error);
}

static const char *const case_keys[] = {"points", "hidden", "backend", "min_threads", nullptr};

static bool unknown_parameter(const struct case_settings *settings, const struct ini_entry *entry,
                              bool in_case, GError **error)
{
    const char *names[MAX_PARAMETERS + G_N_ELEMENTS(case_keys)] = {};
    unsigned count = settings->parameters->len;
    for (unsigned i = 0; i < count; i++)
        names[i] = g_array_index(settings->parameters, struct parameter, i).key;
    if (in_case)
        memcpy(names + count, case_keys, sizeof case_keys);
    return unknown_key(entry, names, error);
}

static bool read_parameter(struct case_settings *settings, const struct ini_entry *entry, GError **error)
{
    double value;
    if (!ini_number(entry, -DBL_MAX, DBL_MAX, &value, error))
        return false;
    set_parameter(settings, (struct parameter){entry->key, value, ini_might_group_thousands(entry, '.'),
                                               entry->origin});
    return settings->parameters->len <= MAX_PARAMETERS ||
           fail(error, STATUS_USAGE, "%s: a lab may have at most %d parameters", entry->origin,
                MAX_PARAMETERS);
}

static bool read_threads(struct case_settings *settings, const struct ini_entry *entry, GError **error)
{
    return ini_integer(entry, 0, G_MAXINT, &settings->min_threads, error);
}

static bool read_budget(struct case_settings *settings, const struct ini_entry *entry, GError **error)
{
    const char *name = entry->key + (g_str_has_prefix(entry->key, "budget.") ? strlen("budget.") : 0);
    const char *names[BUDGETS + 1] = {};
    for (unsigned i = 0; i < BUDGETS; i++) {
        names[i] = budget_name(i);
        if (strcmp(name, names[i]) == 0)
            return ini_number(entry, 0, 1e18, &settings->budget[i], error);
    }
    return ini_unknown(entry, "budget", name, names, error);
}

static bool read_backend(struct case_settings *settings, const struct ini_entry *entry, GError **error)
{
    const char *names[] = {backend_name(BACKEND_AUTO), backend_name(BACKEND_SIM), backend_name(BACKEND_GPU),
                           nullptr};
    g_autofree char *word = ini_word(entry);
    for (settings->backend = BACKEND_AUTO; names[settings->backend]; settings->backend++)
        if (g_ascii_strcasecmp(word, names[settings->backend]) == 0)
            return true;
    return ini_unknown(entry, "back end", entry->value, names, error);
}

static bool read_case_key(struct case_settings *settings, const struct ini_entry *entry, GError **error)
{
    if (strcmp(entry->key, "points") == 0) {
        settings->weight_given = true;
        return ini_number(entry, 0, 1e6, &settings->weight, error);
    }
    if (strcmp(entry->key, "hidden") == 0)
        return ini_flag(entry, &settings->hidden, error);
    if (strcmp(entry->key, "backend") == 0)
        return read_backend(settings, entry, error);
    if (strcmp(entry->key, "min_threads") == 0)
        return read_threads(settings, entry, error);
    if (g_str_has_prefix(entry->key, "budget."))
        return read_budget(settings, entry, error);
    if (find_parameter(settings, entry->key))
        return read_parameter(settings, entry, error);

    return unknown_parameter(settings, entry, true, error);
}

static struct case_settings *find_or_add_case(struct reading *reading, const struct ini_entry *entry,
                                              GError **error)
{
    const char *name = entry->section + strlen("case.");
    GPtrArray *cases = reading->settings->cases;
    const char *names[MAX_CASES + 1] = {};
    for (unsigned i = 0; i < cases->len; i++) {
        struct case_settings *settings = cases->pdata[i];
        if (strcmp(settings->name, name) == 0)
            return settings;
        names[i] = settings->name;
    }
    if (reading->layer == LAYER_COMMAND)
        ini_unknown(entry, "case", name, names, error);
    else if (!*name || strchr(name, '.'))
        fail(error, STATUS_USAGE, "%s: a case needs a name without a dot, as in [case.small]", entry->origin);
    else if (cases->len == MAX_CASES)
        fail(error, STATUS_USAGE, "%s: a lab may have at most %d cases", entry->origin, MAX_CASES);
    else {
        g_ptr_array_add(cases, case_new(name, reading->common));
        return cases->pdata[cases->len - 1];
    }
    return nullptr;
}

/* ---- The whole lab ---- */

static bool read_for_all_cases(struct reading *reading, const struct ini_entry *entry,
                               bool (*read)(struct case_settings *, const struct ini_entry *, GError **),
                               GError **error)
{
    for (unsigned i = 0; i < reading->settings->cases->len; i++)
        if (!read(reading->settings->cases->pdata[i], entry, error))
            return false;
    return read(reading->common, entry, error);
}

static bool read_expectations(struct settings *settings, const struct ini_entry *entry, GError **error)
{
    const char *names[FINDING_KINDS + 3] = {"mismatch", "budget"};
    for (unsigned i = 0; i < FINDING_KINDS; i++)
        names[2 + i] = finding_kind_name(i);
    settings->expected_kinds = 0;
    settings->expects_mismatch = settings->expects_budget = false;

    g_autofree char *plain = g_utf8_normalize(entry->value, -1, G_NORMALIZE_ALL);
    g_autofree char *list = g_ascii_strdown(plain, -1);
    g_auto(GStrv) words = g_strsplit_set(list, ",; \t", -1);
    for (char **word = words; *word; word++) {
        enum finding_kind kind;
        if (finding_kind_parse(*word, &kind))
            settings->expected_kinds |= UINT32_C(1) << kind;
        else if (strcmp(*word, "mismatch") == 0)
            settings->expects_mismatch = true;
        else if (strcmp(*word, "budget") == 0)
            settings->expects_budget = true;
        else if (**word)
            return ini_unknown(entry, "expectation", *word, names, error);
    }
    return true;
}

static bool read_value(struct reading *reading, const struct key *key, const struct ini_entry *entry,
                       GError **error)
{
    void *field = (char *)reading->settings + key->field;
    reading->settings->points_given |= field == &reading->settings->points;
    if (field == &reading->settings->chapter) {
        g_free(reading->settings->chapter_origin);
        reading->settings->chapter_origin = g_strdup(entry->origin);
    }
    switch (key->kind) {
    case TEXT:
    case WORD:
        g_free(*(char **)field);
        *(char **)field = key->kind == WORD ? ini_word(entry) : g_strdup(entry->value);
        return **(char **)field ||
               fail(error, STATUS_USAGE, "%s: '%s' has no value", entry->origin, entry->key);
    case NUMBER:
        return ini_number(entry, key->low, key->high, field, error);
    case INTEGER:
        return ini_integer(entry, (unsigned)key->low, (unsigned)key->high, field, error);
    case FLAG:
        return ini_flag(entry, field, error);
    case EXPECTATIONS:
        return read_expectations(reading->settings, entry, error);
    default:
        return read_for_all_cases(reading, entry, read_threads, error);
    }
}

static bool read_fixed_key(struct reading *reading, const struct ini_entry *entry, GError **error)
{
    const char *names[G_N_ELEMENTS(keys)] = {};
    unsigned count = 0;
    const char *elsewhere = nullptr;
    for (const struct key *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        bool here = strcmp(key->section, entry->section) == 0, named = strcmp(key->name, entry->key) == 0;
        if (here && named)
            return read_value(reading, key, entry, error);
        if (here)
            names[count++] = key->name;
        if (named)
            elsewhere = key->section;
    }
    if (elsewhere)
        return fail(error, STATUS_USAGE, "%s: unknown [%s] key '%s'; it belongs in [%s]", entry->origin,
                    entry->section, entry->key, elsewhere);
    return unknown_key(entry, names, error);
}

static bool read_common_parameter(struct reading *reading, const struct ini_entry *entry, GError **error)
{
    if (g_strv_contains(case_keys, entry->key) || strchr(entry->key, '.'))
        return fail(error, STATUS_USAGE,
                    "%s: a parameter cannot be named '%s', which means something else in a case",
                    entry->origin, entry->key);
    if (reading->layer == reading->naming_layer || find_parameter(reading->common, entry->key))
        return read_for_all_cases(reading, entry, read_parameter, error);
    return unknown_parameter(reading->common, entry, false, error);
}

static bool read_common_entry(struct reading *reading, const struct ini_entry *entry, GError **error)
{
    static const char *const sections[] = {"lab",    "params", "run",       "tolerance",
                                           "limits", "budget", "case.NAME", nullptr};
    if (!g_strv_contains(sections, entry->section))
        return ini_unknown(entry, "section", entry->section, sections, error);
    if (!entry->key)
        return true;
    if (strcmp(entry->section, "params") == 0)
        return read_common_parameter(reading, entry, error);
    if (strcmp(entry->section, "budget") == 0)
        return read_for_all_cases(reading, entry, read_budget, error);
    return read_fixed_key(reading, entry, error);
}

/* Cases come second, so that they override [params] wherever it stands in the file. */
static bool read_layer(struct reading *reading, const GPtrArray *entries, GError **error)
{
    for (unsigned i = 0; i < entries->len; i++) {
        const struct ini_entry *entry = entries->pdata[i];
        if (!g_str_has_prefix(entry->section, "case.") && !read_common_entry(reading, entry, error))
            return false;
    }
    for (unsigned i = 0; i < entries->len; i++) {
        const struct ini_entry *entry = entries->pdata[i];
        if (!g_str_has_prefix(entry->section, "case."))
            continue;
        struct case_settings *settings = find_or_add_case(reading, entry, error);
        if (!settings || (entry->key && !read_case_key(settings, entry, error)))
            return false;
    }
    return true;
}

static int public_first(const void *a, const void *b)
{
    return (*(struct case_settings *const *)a)->hidden - (*(struct case_settings *const *)b)->hidden;
}

bool settings_sum_points(const struct settings *settings, double *sum)
{
    bool given = false;
    *sum = 0;
    for (unsigned i = 0; i < settings->cases->len; i++) {
        const struct case_settings *one = settings->cases->pdata[i];
        *sum += one->weight;
        given |= one->weight_given;
    }
    return given;
}

struct settings *settings_new(const GPtrArray *const layers[LAYERS], GError **error)
{
    struct settings *settings = g_new(struct settings, 1);
    *settings = (struct settings){
        .points = 10,
        .seed = g_strdup(DEFAULT_SEED),
        .tolerance = {.absolute = 1e-6, .relative = 1e-5},
        .seconds = 5,
        .memory_mb = 1024,
        .output_kb = 64,
        .cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free),
    };
    struct reading reading = {settings, case_new("default", nullptr), LAYER_COURSE,
                              layers[LAYER_LAB] ? LAYER_LAB : LAYER_CONFIG};
    bool read = true;
    for (; read && reading.layer < LAYERS; reading.layer++) {
        read = !layers[reading.layer] || read_layer(&reading, layers[reading.layer], error);
        if (reading.layer == LAYER_CONFIG && settings->cases->len == 0)
            g_ptr_array_add(settings->cases, case_new("default", reading.common));
    }
    case_free(reading.common);
    if (!read) {
        settings_free(settings);
        return nullptr;
    }
    g_ptr_array_sort(settings->cases, public_first);
    double sum;
    if (settings_sum_points(settings, &sum) && !settings->points_given)
        settings->points = sum;
    return settings;
}

void settings_free(struct settings *settings)
{
    g_free(settings->title);
    g_free(settings->chapter);
    g_free(settings->chapter_origin);
    g_free(settings->seed);
    g_free(settings->secret_seed);
    g_ptr_array_unref(settings->cases);
    g_free(settings);
}

bool settings_have_budget(const struct settings *settings)
{
    for (unsigned i = 0; i < settings->cases->len; i++)
        for (unsigned budget = 0; budget < BUDGETS; budget++)
            if (((struct case_settings *)settings->cases->pdata[i])->budget[budget] >= 0)
                return true;
    return false;
}
