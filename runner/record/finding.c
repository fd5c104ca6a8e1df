#include "record/finding.h"

#include <string.h>

static const char *const kind_names[FINDING_KINDS] = {
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_INVALID_ADDRESS] = "invalid-address",
    [FINDING_MISALIGNED] = "misaligned",
    [FINDING_USE_AFTER_FREE] = "use-after-free",
    [FINDING_HOST_POINTER_ON_DEVICE] = "host-pointer-on-device",
    [FINDING_DEVICE_POINTER_ON_HOST] = "device-pointer-on-host",
    [FINDING_UNINITIALIZED] = "uninitialized",
    [FINDING_RACE] = "race",
    [FINDING_STREAM_RACE] = "stream-race",
    [FINDING_BARRIER_DIVERGENCE] = "barrier-divergence",
    [FINDING_WARP_MASK] = "warp-mask",
    [FINDING_API_ERROR] = "api-error",
    [FINDING_ASSERT] = "assert",
    [FINDING_HANG] = "hang",
    [FINDING_CRASH] = "crash",
    [FINDING_COMPILE_ERROR] = "compile-error",
    [FINDING_LEAK] = "leak",
    [FINDING_UNCOALESCED] = "uncoalesced",
    [FINDING_BANK_CONFLICT] = "bank-conflict",
    [FINDING_DIVERGENCE] = "divergence",
    [FINDING_ATOMIC_CONTENTION] = "atomic-contention",
};

static const char *const severity_names[] = {"error", "warning", "note"};

/* Findings quote users' text, and JSON holds only valid UTF-8. */
static char *format_text(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return g_utf8_make_valid(text, -1);
}

static void location_clear(void *location)
{
    g_free(((struct location *)location)->label);
}

struct finding *finding_new(enum finding_kind kind, enum severity severity, const char *format, ...)
{
    struct finding *finding = g_new(struct finding, 1);
    va_list arguments;
    va_start(arguments, format);
    *finding = (struct finding){
        .kind = kind,
        .severity = severity,
        .message = format_text(format, arguments),
        .locations = g_array_new(false, false, sizeof(struct location)),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .count = 1,
    };
    va_end(arguments);
    g_array_set_clear_func(finding->locations, location_clear);
    return finding;
}

void finding_free(struct finding *finding)
{
    if (!finding)
        return;
    g_free(finding->message);
    g_array_unref(finding->locations);
    g_ptr_array_unref(finding->notes);
    g_free(finding->help);
    json_decref(finding->picture);
    g_free(finding);
}

void finding_locate(struct finding *finding, struct place place, const char *label_format, ...)
{
    if (!place.file)
        return;
    va_list arguments;
    va_start(arguments, label_format);
    struct location location = {place, label_format ? format_text(label_format, arguments) : nullptr};
    va_end(arguments);
    g_array_append_val(finding->locations, location);
}

void finding_note(struct finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(finding->notes, format_text(format, arguments));
    va_end(arguments);
}

void finding_help(struct finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(finding->help);
    finding->help = format_text(format, arguments);
    va_end(arguments);
}

const char *finding_kind_name(enum finding_kind kind)
{
    return kind_names[kind];
}

static int index_of(const char *name, const char *const *names, int count)
{
    while (count-- > 0 && strcmp(name, names[count]) != 0)
        ;
    return count;
}

bool finding_kind_parse(const char *name, enum finding_kind *kind)
{
    int index = index_of(name, kind_names, FINDING_KINDS);
    if (index >= 0)
        *kind = (enum finding_kind)index;
    return index >= 0;
}

const char *severity_name(enum severity severity)
{
    return severity_names[severity];
}

json_t *finding_to_json(const struct finding *finding)
{
    json_t *locations = json_array(), *notes = json_array();
    for (unsigned i = 0; i < finding->locations->len; i++) {
        const struct location *at = &g_array_index(finding->locations, struct location, i);
        g_autofree char *file = g_utf8_make_valid(at->place.file, -1);
        json_array_append_new(locations, json_pack("{ss si si ss*}", "file", file, "line", at->place.line,
                                                   "column", at->place.column, "label", at->label));
    }
    for (unsigned i = 0; i < finding->notes->len; i++)
        json_array_append_new(notes, json_string(finding->notes->pdata[i]));
    return json_pack("{ss ss ss sI so so ss* sO*}", "kind", kind_names[finding->kind], "severity",
                     severity_names[finding->severity], "message", finding->message, "count",
                     (json_int_t)finding->count, "locations", locations, "notes", notes, "help",
                     finding->help, "picture", finding->picture);
}

struct finding *finding_from_json(const json_t *json)
{
    const char *kind_name, *severity_text, *message, *help = nullptr;
    json_t *locations, *notes, *item, *picture = nullptr;
    json_int_t count;
    enum finding_kind kind;
    if (json_unpack((json_t *)json, "{ss ss ss sI so so s?s s?o}", "kind", &kind_name, "severity",
                    &severity_text, "message", &message, "count", &count, "locations", &locations, "notes",
                    &notes, "help", &help, "picture", &picture) != 0)
        return nullptr;
    int severity = index_of(severity_text, severity_names, G_N_ELEMENTS(severity_names));
    if (severity < 0 || !finding_kind_parse(kind_name, &kind))
        return nullptr;

    struct finding *finding = finding_new(kind, (enum severity)severity, "%s", message);
    finding->count = (uint64_t)count;
    finding->help = g_strdup(help);
    finding->picture = json_incref(picture);
    size_t i;
    json_array_foreach (locations, i, item) {
        const char *file, *label = nullptr;
        struct place place;
        if (json_unpack(item, "{ss si si s?s}", "file", &file, "line", &place.line, "column", &place.column,
                        "label", &label) != 0)
            continue;
        place.file = g_intern_string(file);
        finding_locate(finding, place, label ? "%s" : nullptr, label);
    }
    json_array_foreach (notes, i, item)
        if (json_is_string(item))
            finding_note(finding, "%s", json_string_value(item));
    return finding;
}

GPtrArray *findings_new()
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
}

bool finding_points_at(const struct finding *finding, struct place place)
{
    for (unsigned i = 0; i < finding->locations->len; i++) {
        struct place listed = g_array_index(finding->locations, struct location, i).place;
        if (listed.file == place.file && listed.line == place.line)
            return true;
    }
    return false;
}

static bool lines_within(const struct finding *some, const struct finding *all)
{
    for (unsigned i = 0; i < some->locations->len; i++)
        if (!finding_points_at(all, g_array_index(some->locations, struct location, i).place))
            return false;
    return true;
}

static bool same_cause(const struct finding *a, const struct finding *b)
{
    if (a->kind != b->kind || a->severity != b->severity)
        return false;
    if (a->locations->len == 0 && strcmp(a->message, b->message) != 0)
        return false;
    return lines_within(a, b) && lines_within(b, a);
}

struct finding *findings_find(const GPtrArray *findings, const struct finding *finding)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (same_cause(findings->pdata[i], finding))
            return findings->pdata[i];
    return nullptr;
}

struct finding *findings_add(GPtrArray *findings, struct finding *finding)
{
    struct finding *kept = findings_find(findings, finding);
    if (kept) {
        kept->count += finding->count;
        finding_free(finding);
        return kept;
    }
    unsigned as_severe = 0;
    for (unsigned i = 0; i < findings->len; i++)
        as_severe += ((struct finding *)findings->pdata[i])->severity == finding->severity;
    if (as_severe >= FINDINGS_KEPT) {
        finding_free(finding);
        return nullptr;
    }
    g_ptr_array_add(findings, finding);
    return finding;
}

bool findings_have_error(const GPtrArray *findings)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (((const struct finding *)findings->pdata[i])->severity == SEVERITY_ERROR)
            return true;
    return false;
}
