/* ini.h: an INI file as people save it, as a list of entries that know their lines.
 *
 * Sections and keys are lower case. Byte-order marks, CRLF, indentation, trailing comments and quotes are
 * gone. A key that stands twice is an error. It knows no key's meaning: settings.h does.
 */
#pragma once

#include "base/error.h"

struct ini_entry {
    char *section;
    char *key, *value; /* both null for the section's heading */
    char *origin;      /* "FILE:LINE" or "--set ...", to start a message with */
};

/* A GPtrArray that owns struct ini_entry, in the file's order. */
GPtrArray *ini_entries_new();

/* Each of these appends to `entries`. */
bool ini_read(const char *path, GPtrArray *entries, GError **error);
bool ini_read_text(const char *name, const char *text, size_t length, GPtrArray *entries, GError **error);
bool ini_read_assignment(const char *assignment, GPtrArray *entries, GError **error); /* SECTION.KEY=VALUE */

/* An entry's value. A failure is STATUS_USAGE and names the origin. */
bool ini_number(const struct ini_entry *entry, double low, double high, double *number, GError **error);
bool ini_integer(const struct ini_entry *entry, unsigned low, unsigned high, unsigned *number,
                 GError **error);
bool ini_flag(const struct ini_entry *entry, bool *flag, GError **error);

/* The value of a key that takes one word, which a comment may follow with no space between. To be freed. */
char *ini_word(const struct ini_entry *entry);

/* Whether the value is like "10,000" or "10.000", which mean different numbers in different countries. */
bool ini_might_group_thousands(const struct ini_entry *entry, char mark);

/* Writes a line that reads back as this value, unless that is null. */
void ini_append(GString *text, const char *key, const char *value);

/* Fails with "ORIGIN: unknown WHAT 'TYPED'" and the nearest of `names`, which ends with null. */
bool ini_unknown(const struct ini_entry *entry, const char *what, const char *typed, const char *const *names,
                 GError **error);
