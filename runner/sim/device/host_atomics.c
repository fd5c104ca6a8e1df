#include "sim/device/host_atomics.h"

#include "sim/device/conflicts.h"
#include "sim/device/sites.h"

#include <string.h>

struct host_atomics {
    GHashTable *is_atomic; /* by the innermost site of a load or store */
    GHashTable *guessers;  /* a set of the sites whose reads a swap has followed */
    GHashTable *readers;   /* from an address to the site that last read it */
};

struct host_atomics *host_atomics_new()
{
    struct host_atomics atomics = {g_hash_table_new(nullptr, nullptr), g_hash_table_new(nullptr, nullptr),
                                   g_hash_table_new(nullptr, nullptr)};
    return g_memdup2(&atomics, sizeof atomics);
}

void host_atomics_free(struct host_atomics *atomics)
{
    g_hash_table_unref(atomics->is_atomic);
    g_hash_table_unref(atomics->guessers);
    g_hash_table_unref(atomics->readers);
    g_free(atomics);
}

static bool calls_atomic_builtin(struct device *device, struct place place)
{
    g_autofree char *text = place.file ? device_source_text(device, place.file) : nullptr;
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    return place.line - 1 < g_strv_length(lines) && place.column - 1 < strlen(lines[place.line - 1]) &&
           g_regex_match_simple("^_*atomic_(load|store)", lines[place.line - 1] + place.column - 1,
                                G_REGEX_RAW, 0);
}

static bool is_written_as_atomic(struct device *device, host_site site)
{
    void *key = GSIZE_TO_POINTER(site), *known;
    if (g_hash_table_lookup_extended(device->host_atomics->is_atomic, key, nullptr, &known))
        return known;
    bool is_atomic = sites_in_atomic_header(device->sites, site) ||
                     calls_atomic_builtin(device, device_place(device, site));
    g_hash_table_insert(device->host_atomics->is_atomic, key, GINT_TO_POINTER(is_atomic));
    return is_atomic;
}

enum access_kind host_access_kind(struct device *device, host_site site)
{
    struct host_atomics *atomics = device->host_atomics;
    const struct access_request *access = &device->request.access;
    void *address = GSIZE_TO_POINTER(access->address);
    void *guesser = access->is_swap ? g_hash_table_lookup(atomics->readers, address) : nullptr;
    if (guesser && g_hash_table_add(atomics->guessers, guesser))
        conflicts_excuse_host(device, GPOINTER_TO_SIZE(guesser));
    bool is_atomic = access->is_atomic || is_written_as_atomic(device, access->frames[0]);
    if (access->is_write)
        return is_atomic ? ACCESS_ATOMIC : ACCESS_WRITE;
    if (is_atomic || g_hash_table_contains(atomics->guessers, GSIZE_TO_POINTER(site)))
        return ACCESS_ATOMIC_LOAD;
    g_hash_table_insert(atomics->readers, address, GSIZE_TO_POINTER(site));
    return ACCESS_READ;
}

void host_atomics_forget_reads(struct host_atomics *atomics)
{
    g_hash_table_remove_all(atomics->readers);
}
