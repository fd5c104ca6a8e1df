#include "sim/device/blindfold.h"

#include <string.h>

enum { SAMPLE_BYTES = 16, MOST_SAMPLES = 256 };

struct blindfold {
    GHashTable *inputs;  /* from an allocation to a GBytes of what it was given */
    GHashTable *watched; /* a set of allocations */
    GHashTable *samples; /* a set of GBytes */
    GHashTable *covered; /* from an allocation to its true bytes */
};

struct blindfold *blindfold_new()
{
    struct blindfold blindfold = {
        .inputs = g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_bytes_unref),
        .watched = g_hash_table_new(nullptr, nullptr),
        .samples = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr),
        .covered = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free),
    };
    return g_memdup2(&blindfold, sizeof blindfold);
}

void blindfold_free(struct blindfold *blindfold)
{
    g_hash_table_unref(blindfold->inputs);
    g_hash_table_unref(blindfold->watched);
    g_hash_table_unref(blindfold->samples);
    g_hash_table_unref(blindfold->covered);
    g_free(blindfold);
}

void blindfold_watch(struct blindfold *blindfold, struct allocation *allocation)
{
    g_hash_table_add(blindfold->watched, allocation);
}

void blindfold_follow(struct blindfold *blindfold, const struct transfer *transfer)
{
    struct allocation *to = transfer->to.allocation, *from = transfer->from.allocation;
    if (transfer->is_memset)
        return;
    if (to)
        blindfold_watch(blindfold, to);
    bool is_given = to && transfer->is_glue;
    if (is_given)
        g_hash_table_insert(blindfold->inputs, to, g_bytes_new(to->bytes, to->size));
    const struct transfer_side *side = is_given ? &transfer->to : &transfer->from;
    bool is_input = is_given || (g_hash_table_contains(blindfold->inputs, from) && !from->written_by_kernel);
    if (is_input && g_hash_table_size(blindfold->samples) < MOST_SAMPLES)
        g_hash_table_add(blindfold->samples, g_bytes_new(side->allocation->bytes + side->start,
                                                         MIN(transfer->width, SAMPLE_BYTES)));
}

static gboolean is_in(void *sample, void *, void *context)
{
    const struct allocation *allocation = context;
    size_t size;
    const void *bytes = g_bytes_get_data(sample, &size);
    return size && memmem(allocation->bytes, allocation->size, bytes, size);
}

/* An array of an input's size that only resembles it is rather an answer than a padded copy. */
static bool holds_input(const struct blindfold *blindfold, struct allocation *allocation)
{
    bool same_size = false;
    GHashTableIter inputs;
    g_hash_table_iter_init(&inputs, blindfold->inputs);
    for (void *given; g_hash_table_iter_next(&inputs, nullptr, &given);) {
        if (g_bytes_get_size(given) != allocation->size)
            continue;
        if (memcmp(g_bytes_get_data(given, nullptr), allocation->bytes, allocation->size) == 0)
            return true;
        same_size = true;
    }
    return !same_size && g_hash_table_find(blindfold->samples, is_in, allocation);
}

static void cover(void *key, void *, void *context)
{
    struct blindfold *blindfold = context;
    struct allocation *allocation = key;
    if (allocation->freed || allocation->written_by_kernel || !holds_input(blindfold, allocation))
        return;
    g_hash_table_insert(blindfold->covered, allocation, g_memdup2(allocation->bytes, allocation->size));
    memset(allocation->bytes, 0, allocation->size);
}

void blindfold_cover(struct blindfold *blindfold)
{
    g_hash_table_foreach(blindfold->watched, cover, blindfold);
}

static gboolean lift(void *key, void *bytes, void *)
{
    struct allocation *allocation = key;
    if (!allocation->written_by_kernel)
        memcpy(allocation->bytes, bytes, allocation->size);
    return true;
}

void blindfold_lift(struct blindfold *blindfold)
{
    g_hash_table_foreach_remove(blindfold->covered, lift, nullptr);
}
