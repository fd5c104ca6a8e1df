/* Numbers and flags as people type them. */
#include "course/ini.h"

#include "base/nearest.h"

#include <math.h>

char *ini_word(const struct ini_entry *entry)
{
    const char *value = entry->value;
    size_t length = strcspn(value, ";#");
    bool is_list = value[length] == ';' && g_ascii_isdigit(value[length + 1]);
    return g_strstrip(is_list ? g_strdup(value) : g_strndup(value, length));
}

bool ini_might_group_thousands(const struct ini_entry *entry, char mark)
{
    g_autofree char *text = strchr(entry->value, mark) ? ini_word(entry) : nullptr;
    g_autofree char *pattern =
        text ? g_strdup_printf("^[-+]?[1-9][0-9]{0,2}(\\%c[0-9]{3})+$", mark) : nullptr;
    return text && g_regex_match_simple(pattern, text, 0, 0);
}

bool ini_number(const struct ini_entry *entry, double low, double high, double *number, GError **error)
{
    g_autofree char *text = ini_word(entry);
    if (ini_might_group_thousands(entry, ','))
        return fail(error, STATUS_USAGE,
                    "%s: the comma in '%s' could mark thousands or decimals; leave it out, or write a point",
                    entry->origin, text);
    char *end;
    double value = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    bool whole_text = end != text && (!*end || strcmp(end, "f") == 0);
    if (!whole_text || !isfinite(value))
        return fail(error, STATUS_USAGE, "%s: '%s' needs a number, not '%s'", entry->origin, entry->key,
                    entry->value);
    if (value < low || value > high)
        return fail(error, STATUS_USAGE, "%s: '%s' must be from %.15g to %.15g, not %s", entry->origin,
                    entry->key, low, high, text);
    *number = value;
    return true;
}

bool ini_integer(const struct ini_entry *entry, unsigned low, unsigned high, unsigned *number, GError **error)
{
    double value = 0;
    if (!ini_number(entry, low, high, &value, error))
        return false;
    if (value != floor(value) || ini_might_group_thousands(entry, '.'))
        return fail(error, STATUS_USAGE, "%s: '%s' needs a whole number, not '%s'", entry->origin, entry->key,
                    entry->value);
    *number = (unsigned)value;
    return true;
}

bool ini_flag(const struct ini_entry *entry, bool *flag, GError **error)
{
    static const char *const words[] = {"yes", "no", "true", "false", "on", "off", "1", "0"};
    g_autofree char *text = ini_word(entry);
    for (unsigned i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *flag = i % 2 == 0;
            return true;
        }
    }
    g_autofree char *hint = nearest_hint(text, (const char *[]){"yes", "no", nullptr});
    return fail(error, STATUS_USAGE, "%s: '%s' needs yes or no, not '%s'%s", entry->origin, entry->key,
                entry->value, hint);
}
