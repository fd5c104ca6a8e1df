/* cache.h: keeps what was costly to make, for any number of culabs at once.
 *
 * An entry is a folder of products with a record. It is filled under a name of its own, then published by
 * renaming a link, and never changed after that. A record lists the files that the entry depends on, its own
 * products among them, and an entry counts only while they are all as they were. So a stale, damaged or
 * half-written entry is merely a miss.
 */
#pragma once

#include "base/error.h"

struct cache_entry {
    char *folder;
    GVariantDict *values;
    GStrvBuilder *dependencies; /* a path, its fingerprint, the next path, ... */
    char *link;
    int lock;
    bool found;
};

/* Keys are checksums, of strings and of the state of files. */
GChecksum *key_new(const char *kind);
void key_add(GChecksum *key, const char *text);
void key_add_list(GChecksum *key, const char *const *texts);
void key_add_file(GChecksum *key, const char *path); /* a folder counts with all that is in it */

/* Finds the entry or, with `found` false, starts it in an empty folder. Others who want it wait a while for
 * it to be published or closed. A null key gives a folder that is never published. */
struct cache_entry *entry_open(GChecksum *key, GError **error);

/* A failure to publish costs only time, and is not reported. */
void entry_publish(struct cache_entry *entry);

/* Deletes the folder, unless the entry was found or published. */
void entry_close(struct cache_entry *entry);
typedef struct cache_entry CacheEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheEntry, entry_close)

char *entry_path(const struct cache_entry *entry, const char *name);

void entry_set_list(struct cache_entry *entry, const char *name, const char *const *texts);
void entry_set(struct cache_entry *entry, const char *name, const char *text);
GStrv entry_get_list(const struct cache_entry *entry, const char *name);
char *entry_get(const struct cache_entry *entry, const char *name);

/* Users' files are compared by content; tools and products by size, times and inode. Either may be absent. */
void entry_depend_on_content(struct cache_entry *entry, const char *path);
void entry_depend_on_state(struct cache_entry *entry, const char *path);
