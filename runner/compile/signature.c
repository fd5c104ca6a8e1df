/* A signature is text with one word for each parameter of `solve`: "*f4 i4" for (float *, int). */
#include "base/pattern.h"
#include "base/text.h"
#include "compile/manifest.h"
#include "record/output.h"

#include "culab/glue.h"

#include <stdlib.h>
#include <string.h>

char *signature_read(const char *object, GError **error)
{
    g_autofree char *bytes = nullptr;
    size_t size;
    if (!g_file_get_contents(object, &bytes, &size, error))
        return nullptr;
    GString *signature = g_string_new(nullptr);
    const char *mark = memmem(bytes, size, CULAB_SIGNATURE_MARK, sizeof CULAB_SIGNATURE_MARK);
    struct culab_parameter parameter;
    for (size_t at = mark ? mark - bytes + sizeof CULAB_SIGNATURE_MARK : size; at + sizeof parameter <= size;
         at += sizeof parameter) {
        memcpy(&parameter, bytes + at, sizeof parameter);
        if (parameter.kind < 'a' || parameter.kind > 'z')
            break;
        g_string_append_printf(signature, "%s%s%c%u", signature->len ? " " : "",
                               parameter.is_pointer ? "*" : "", parameter.kind, parameter.size);
    }
    return g_string_free(signature, false);
}

struct place unit_solve_place(const struct unit *unit)
{
    g_autoptr(GRegex) definition = pattern_new("^[\\w \\t\"*]*\\bsolve\\s*\\(");
    g_autoptr(GMatchInfo) match = nullptr;
    int start = 0;
    if (g_regex_match(definition, unit->text, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, nullptr);
    struct place place = {unit->name, 1, 0};
    for (int i = 0; i < start; i++)
        place.line += unit->text[i] == '\n';
    return place;
}

/* Signedness may differ, and an array of numbers may be seen as one of vectors, rows or nothing. */
static bool fits(const char *word, const struct culab_argument *argument)
{
    bool is_pointer = *word == '*';
    word += is_pointer;
    if (!*word || is_pointer != (argument->role != CULAB_VALUE))
        return false;
    unsigned long size = strtoul(word + 1, nullptr, 10);
    if (*word == 'v')
        return true;
    if (argument->struct_size)
        return size == argument->struct_size;
    char kind = element_is_real(argument->type) ? 'f' : 'i';
    return *word == 's' ? is_pointer : *word == kind && size == element_size(argument->type);
}

static void append_parameter(GString *text, const struct culab_argument *argument)
{
    g_string_append(text, argument->role == CULAB_INPUT ? "const " : "");
    if (argument->struct_size)
        g_string_append_printf(text, "<struct of %zu bytes>", argument->struct_size);
    else
        g_string_append(text, element_type_name(argument->type));
    g_string_append_printf(text, " %s%s", argument->role == CULAB_VALUE ? "" : "*", argument->name);
}

static struct finding *first_misfit(GStrv words, const struct culab_argument *arguments, unsigned count)
{
    unsigned taken = g_strv_length(words);
    if (taken != count)
        return finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR,
                           "solve takes %u parameter%s, but the lab passes %u", taken, plural(taken), count);
    for (unsigned i = 0; i < count; i++) {
        if (fits(words[i], &arguments[i]))
            continue;
        g_autoptr(GString) wanted = g_string_new(nullptr);
        append_parameter(wanted, &arguments[i]);
        return finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR, "parameter %u of solve must be `%s`", i + 1,
                           wanted->str);
    }
    return nullptr;
}

struct finding *unit_check_signature(const struct unit *unit, const struct culab_argument *arguments,
                                     unsigned count)
{
    g_auto(GStrv) words = g_strsplit(unit->signature ? unit->signature : "", " ", -1);
    struct finding *finding = first_misfit(words, arguments, count);
    if (!finding)
        return nullptr;
    g_autoptr(GString) parameters = g_string_new(nullptr);
    for (unsigned i = 0; i < count; i++) {
        g_string_append(parameters, i ? ", " : "");
        append_parameter(parameters, &arguments[i]);
    }
    finding_locate(finding, unit_solve_place(unit), nullptr);
    finding_help(finding, "declare it as `void solve(%s)`", parameters->str);
    return finding;
}
