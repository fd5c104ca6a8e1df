#include "sim/checks/knowledge.h"

#include <string.h>

enum { NODES_PER_CHUNK = 1024 };

struct knowledge {
    struct coverage coverage; /* for a union, only `stamp` is set: no node below it is later */
    struct knowledge *parents[2];
    struct knowledge *next_of_block; /* among the nodes that the current search has opened */
    uint64_t search;
};

struct location_key {
    uint64_t address, block;
    struct knowledge *released;
};

/* A thread that reads many results asks many questions of the same knowledge, so the search is kept
 * between them. It opens the latest nodes first, and only as far back as a question needs. */
struct knowledge_base {
    GPtrArray *chunks;
    unsigned used;
    GHashTable *locations;

    struct knowledge *searched;
    uint64_t search;
    GSequence *unopened;
    GHashTable *opened; /* from a block to its list of nodes */
};

static unsigned hash_location(const void *key)
{
    const struct location_key *location = key;
    return (unsigned)((location->address + location->block * 0x9e3779b1) * UINT64_C(0x9e3779b97f4a7c15) >>
                      32);
}

static int same_location(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(struct location_key, released)) == 0;
}

struct knowledge_base *knowledge_base_new()
{
    struct knowledge_base *base = g_new(struct knowledge_base, 1);
    *base = (struct knowledge_base){
        .chunks = g_ptr_array_new_with_free_func(g_free),
        .used = NODES_PER_CHUNK,
        .locations = g_hash_table_new_full(hash_location, same_location, g_free, nullptr),
        .unopened = g_sequence_new(nullptr),
        .opened = g_hash_table_new(g_int64_hash, g_int64_equal),
    };
    return base;
}

void knowledge_base_free(struct knowledge_base *base)
{
    g_ptr_array_unref(base->chunks);
    g_hash_table_unref(base->locations);
    g_sequence_free(base->unopened);
    g_hash_table_unref(base->opened);
    g_free(base);
}

struct knowledge *knowledge_new(struct knowledge_base *base, struct coverage coverage,
                                struct knowledge *earlier)
{
    if (base->used == NODES_PER_CHUNK) {
        g_ptr_array_add(base->chunks, g_new(struct knowledge, NODES_PER_CHUNK));
        base->used = 0;
    }
    struct knowledge *node = (struct knowledge *)base->chunks->pdata[base->chunks->len - 1] + base->used++;
    *node = (struct knowledge){.coverage = coverage, .parents = {earlier}};
    return node;
}

static bool plainly_includes(const struct knowledge *whole, const struct knowledge *part)
{
    return !part || whole == part || (whole && (whole->parents[0] == part || whole->parents[1] == part));
}

struct knowledge *knowledge_join(struct knowledge_base *base, struct knowledge *a, struct knowledge *b)
{
    if (plainly_includes(a, b))
        return a;
    if (plainly_includes(b, a))
        return b;
    struct knowledge *both = knowledge_new(
        base, (struct coverage){.block = NO_BLOCK, .stamp = MAX(a->coverage.stamp, b->coverage.stamp)}, a);
    both->parents[1] = b;
    return both;
}

struct knowledge *knowledge_of_lane(struct knowledge_base *base, struct knowledge *node, unsigned lane)
{
    struct coverage own = node->coverage;
    own.lanes = 1U << lane;
    return own.lanes == node->coverage.lanes ? node : knowledge_new(base, own, node->parents[0]);
}

static bool covers(const struct coverage *coverage, unsigned thread, uint32_t stamp)
{
    if (stamp < coverage->barrier)
        return true;
    bool fenced = coverage->lanes >> thread % WARP_LANES & 1;
    return coverage->warp == thread / WARP_LANES &&
           stamp < (fenced ? coverage->stamp : coverage->warp_synced);
}

static int latest_first(const void *a, const void *b, void *)
{
    uint32_t left = ((const struct knowledge *)a)->coverage.stamp,
             right = ((const struct knowledge *)b)->coverage.stamp;
    return (left < right) - (left > right);
}

static void discover(struct knowledge_base *base, struct knowledge *node)
{
    if (!node || node->search == base->search)
        return;
    node->search = base->search;
    g_sequence_insert_sorted(base->unopened, node, latest_first, nullptr);
}

bool knowledge_covers(struct knowledge_base *base, struct knowledge *known, uint64_t block, unsigned thread,
                      uint32_t stamp)
{
    if (!known || known->coverage.stamp <= stamp)
        return false;
    if (known != base->searched) {
        base->searched = known;
        base->search++;
        g_sequence_remove_range(g_sequence_get_begin_iter(base->unopened),
                                g_sequence_get_end_iter(base->unopened));
        g_hash_table_remove_all(base->opened);
        discover(base, known);
    }
    for (const struct knowledge *node = g_hash_table_lookup(base->opened, &block); node;
         node = node->next_of_block)
        if (covers(&node->coverage, thread, stamp))
            return true;
    while (!g_sequence_is_empty(base->unopened)) {
        GSequenceIter *first = g_sequence_get_begin_iter(base->unopened);
        struct knowledge *node = g_sequence_get(first);
        if (node->coverage.stamp <= stamp)
            break;
        g_sequence_remove(first);
        discover(base, node->parents[0]);
        discover(base, node->parents[1]);
        node->next_of_block = g_hash_table_lookup(base->opened, &node->coverage.block);
        g_hash_table_insert(base->opened, &node->coverage.block, node);
        if (node->coverage.block == block && covers(&node->coverage, thread, stamp))
            return true;
    }
    return false;
}

struct knowledge **knowledge_released(struct knowledge_base *base, uint64_t address, uint64_t block,
                                      bool create)
{
    struct location_key key = {address, block, nullptr},
                        *location = g_hash_table_lookup(base->locations, &key);
    if (!location && create)
        g_hash_table_add(base->locations, location = g_memdup2(&key, sizeof key));
    return location ? &location->released : nullptr;
}
