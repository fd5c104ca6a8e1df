/* inih silently cuts long lines and section names, takes an indented key for a continuation, and reports
 * neither line numbers nor empty sections. So our reader hands it each line without indentation, comment
 * or value, which leaves it nothing to misread, and follows each heading with an empty key.
 */
#include "course/ini.h"

#include "base/nearest.h"
#include "base/text_file.h"

#include <ini.h>

enum { MAX_FILE_MB = 1, MAX_NAME_BYTES = 49 };

static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}};

struct reader {
    const char *name, *rest;
    unsigned line;
    char *text;        /* the current line */
    const char *value; /* in `text`; null on a heading */
    bool heading_due;
    GHashTable *seen; /* "SECTION]KEY" to its line */
    GPtrArray *entries;
    GError *error;
};

static void entry_free(struct ini_entry *entry)
{
    g_free(entry->section);
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry->origin);
    g_free(entry);
}

GPtrArray *ini_entries_new()
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
}

/* Editors and web pages leave no-break spaces and byte-order marks, which look like nothing. */
static bool is_blank(const char *at)
{
    gunichar letter = g_utf8_get_char_validated(at, -1);
    return g_unichar_isspace(letter) || letter == 0xFEFF || letter == 0x200B;
}

static char *skip_blanks(const char *text)
{
    while (*text && is_blank(text))
        text = g_utf8_next_char(text);
    return (char *)text;
}

static char *trim(char *text)
{
    text = skip_blanks(text);
    char *end = text + strlen(text), *last;
    while ((last = g_utf8_find_prev_char(text, end)) && is_blank(last))
        end = last;
    *end = '\0';
    return text;
}

/* A word of a title such as "Lab #2" is no comment. */
static bool starts_comment(const char *at)
{
    return *at == ';' || (*at == '#' && !g_ascii_isdigit(at[1])) || g_str_has_prefix(at, "//");
}

static bool ends_line(const char *at)
{
    at = skip_blanks(at);
    return !*at || *at == '#' || starts_comment(at);
}

/* Cuts a value out of the rest of its line. Null when a quote is never closed. */
static char *cut_value(char *text)
{
    text = skip_blanks(text);
    for (unsigned i = 0; i < G_N_ELEMENTS(quotes); i++) {
        if (!g_str_has_prefix(text, quotes[i][0]))
            continue;
        char *inside = text + strlen(quotes[i][0]), *end = strstr(inside, quotes[i][1]);
        if (!end)
            return nullptr;
        for (; end; end = strstr(end + 1, quotes[i][1])) {
            if (ends_line(end + strlen(quotes[i][1]))) {
                *end = '\0';
                return inside;
            }
        }
    }
    char *word = text;
    while (*word && !starts_comment(word)) {
        while (*word && !is_blank(word))
            word++;
        word = skip_blanks(word);
    }
    *word = '\0';
    return trim(text);
}

static char *refuse(struct reader *reader, const char *why)
{
    fail(&reader->error, STATUS_USAGE, "%s:%u: %s", reader->name, reader->line, why);
    return nullptr;
}

static bool text_is_plain(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (*text != '\t' && g_unichar_iscntrl(g_utf8_get_char(text)))
            return false;
    return true;
}

/* Why `text` cannot stand in a setting, or null. */
static const char *text_fault(const char *text)
{
    if (!g_utf8_validate(text, -1, nullptr))
        return "this line is not UTF-8 text; save the file as UTF-8";
    return text_is_plain(text) ? nullptr : "this line holds a control character";
}

/* Moves to the next line that is neither blank nor a comment. */
static char *next_line(struct reader *reader)
{
    while (*reader->rest) {
        size_t length = strcspn(reader->rest, "\r\n");
        g_free(reader->text);
        reader->text = g_strndup(reader->rest, length);
        reader->rest += length;
        reader->rest += g_str_has_prefix(reader->rest, "\r\n") ? 2 : *reader->rest != '\0';
        reader->line++;
        if (!ends_line(reader->text))
            return skip_blanks(reader->text);
    }
    return nullptr;
}

/* Each of these two cuts the line into its parts, and returns the name. */
static char *cut_heading(struct reader *reader, char *line)
{
    char *end = strchr(line, ']');
    if (!end)
        return refuse(reader, "this section's heading lacks its ']'");
    if (!ends_line(end + 1))
        return refuse(reader, "text follows the ']'; give each key a line of its own");
    *end = '\0';
    if (strchr(line, ';'))
        return refuse(reader, "a section's name cannot hold a ';'");
    reader->value = nullptr;
    return trim(line + 1);
}

static char *cut_assignment(struct reader *reader, char *line)
{
    char *separator = line + strcspn(line, "=:;#");
    if (*separator != '=' && *separator != ':')
        return refuse(reader, "expected 'key = value' or '[section]'");
    *separator = '\0';
    if (!(reader->value = cut_value(separator + 1)))
        return refuse(reader, "this value's opening quote is never closed");
    const char *fault = text_fault(reader->value);
    return fault ? refuse(reader, fault) : trim(line);
}

static char *feed_line(char *buffer, int size, void *context)
{
    struct reader *reader = context;
    if (reader->heading_due) {
        reader->heading_due = false;
        g_strlcpy(buffer, "=", size);
        return buffer;
    }
    char *line = reader->error ? nullptr : next_line(reader);
    if (!line)
        return nullptr;
    bool heading = *line == '[';
    const char *name = heading ? cut_heading(reader, line) : cut_assignment(reader, line);
    if (!name)
        return nullptr;
    if (text_fault(name))
        return refuse(reader, text_fault(name));
    if (!*name || strlen(name) > MAX_NAME_BYTES)
        return refuse(reader, "the name of a section or key must have 1 to 49 bytes");
    reader->heading_due = heading;
    g_snprintf(buffer, size, heading ? "[%s]" : "%s=", name);
    return buffer;
}

static void add_entry(GPtrArray *entries, const char *section, const char *key, const char *value,
                      char *origin)
{
    struct ini_entry *entry = g_new(struct ini_entry, 1);
    *entry = (struct ini_entry){
        .section = g_ascii_strdown(section, -1),
        .key = value ? g_ascii_strdown(key, -1) : nullptr,
        .value = g_strdup(value),
        .origin = origin,
    };
    g_ptr_array_add(entries, entry);
}

static int take_entry(void *context, const char *section, const char *key, const char *)
{
    struct reader *reader = context;
    add_entry(reader->entries, section, key, reader->value,
              g_strdup_printf("%s:%u", reader->name, reader->line));
    const struct ini_entry *entry = reader->entries->pdata[reader->entries->len - 1];
    if (!entry->key)
        return true;
    if (!*section)
        return fail(&reader->error, STATUS_USAGE, "%s: '%s' stands before any [section]", entry->origin, key);

    char *full_name = g_strconcat(entry->section, "]", entry->key, nullptr);
    unsigned first = GPOINTER_TO_UINT(g_hash_table_lookup(reader->seen, full_name));
    g_hash_table_insert(reader->seen, full_name, GUINT_TO_POINTER(reader->line));
    return !first ||
           fail(&reader->error, STATUS_USAGE, "%s: duplicate key '%s' in [%s], first set on line %u",
                entry->origin, entry->key, entry->section, first);
}

bool ini_read_text(const char *name, const char *text, size_t length, GPtrArray *entries, GError **error)
{
    const char *nul = memchr(text, '\0', length);
    if (nul) {
        unsigned line = 1;
        for (; text < nul; text++)
            line += *text == '\n';
        return fail(error, STATUS_USAGE, "%s:%u: this line holds a NUL byte; save the file as UTF-8", name,
                    line);
    }
    g_autofree char *terminated = g_strndup(text, length);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    struct reader reader = {.name = name, .rest = terminated, .seen = seen, .entries = entries};
    int status = ini_parse_stream(feed_line, &reader, take_entry, &reader);
    g_free(reader.text);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        return false;
    }
    return status == 0 || fail(error, STATUS_CANNOT, "%s: inih could not read it (%d)", name, status);
}

bool ini_read(const char *path, GPtrArray *entries, GError **error)
{
    size_t length;
    g_autofree char *text = text_file_read(path, MAX_FILE_MB, &length, error);
    return text && ini_read_text(path, text, length, entries, error);
}

bool ini_read_assignment(const char *assignment, GPtrArray *entries, GError **error)
{
    g_autofree char *name = g_strdup(assignment);
    char *equals = text_fault(name) ? nullptr : strchr(name, '=');
    if (equals)
        *equals = '\0';
    char *dot = strchr(name, '.');
    if (dot && g_ascii_strncasecmp(skip_blanks(name), "case.", strlen("case.")) == 0)
        dot = strchr(dot + 1, '.');
    const char *value = equals && dot ? cut_value(equals + 1) : nullptr;
    if (!value)
        return fail(error, STATUS_USAGE, "--set %s: expected SECTION.KEY=VALUE, such as params.n=1000",
                    assignment);
    *dot = '\0';
    add_entry(entries, trim(name), trim(dot + 1), value, g_strconcat("--set ", assignment, nullptr));
    return true;
}

bool ini_unknown(const struct ini_entry *entry, const char *what, const char *typed, const char *const *names,
                 GError **error)
{
    g_autofree char *hint = nearest_hint(typed, names);
    return fail(error, STATUS_USAGE, "%s: unknown %s '%s'%s", entry->origin, what, typed, hint);
}

static bool reads_back(const char *written, const char *value)
{
    g_autofree char *copy = g_strdup(written);
    return g_strcmp0(cut_value(copy), value) == 0;
}

void ini_append(GString *text, const char *key, const char *value)
{
    if (!value)
        return;
    g_autofree char *written = g_strdup(value);
    for (unsigned i = 0; i < G_N_ELEMENTS(quotes) && !reads_back(written, value); i++) {
        g_free(written);
        written = g_strconcat(quotes[i][0], value, quotes[i][1], nullptr);
    }
    g_string_append_printf(text, "%s = %s\n", key, written);
}
