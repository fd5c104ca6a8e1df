/* bundle.h: files gathered in memory, which then become a new folder. A failure leaves none of them. */
#pragma once

#include "base/error.h"

/* A GHashTable from each file's path in the folder to its GBytes. */
GHashTable *bundle_new();

/* `folder` may be null. The first two take what they are given. */
void bundle_add(GHashTable *bundle, const char *folder, const char *name, GBytes *bytes);
void bundle_add_text(GHashTable *bundle, const char *folder, const char *name, char *text);
bool bundle_copy(GHashTable *bundle, const char *folder, const char *name, const char *from, GError **error);

/* Fails unless `folder` is absent or empty: nothing is ever overwritten, and nothing stale stays. */
bool bundle_may_write(const char *folder, GError **error);
bool bundle_write(GHashTable *bundle, const char *folder, GError **error);
