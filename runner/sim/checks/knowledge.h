/* knowledge.h: which accesses of other threads a thread is known to come after.
 *
 * Knowledge is a graph of immutable nodes. A fence makes a node for what its threads have done so far,
 * and a union is a node with two parents, so passing knowledge on costs the same for any number of threads.
 */
#pragma once

#include "sim/checks/lanes.h"

/* Covers accesses of one block: all before `barrier`, one warp's before `warp_synced`, some lanes' before
 * `stamp`. */
struct coverage {
    uint64_t block;
    uint32_t barrier, warp_synced, stamp;
    uint32_t lanes;
    unsigned warp;
};

struct knowledge;

/* Owns the nodes of one launch. */
struct knowledge_base *knowledge_base_new();
void knowledge_base_free(struct knowledge_base *base);

/* Null is the knowledge of nothing. */
struct knowledge *knowledge_new(struct knowledge_base *base, struct coverage coverage,
                                struct knowledge *earlier);
struct knowledge *knowledge_join(struct knowledge_base *base, struct knowledge *a, struct knowledge *b);

/* One lane's part of a node that a whole warp's fence made. */
struct knowledge *knowledge_of_lane(struct knowledge_base *base, struct knowledge *node, unsigned lane);
bool knowledge_covers(struct knowledge_base *base, struct knowledge *known, uint64_t block, unsigned thread,
                      uint32_t stamp);

/* What has been released through an address, to one block or, for NO_BLOCK, to all. Null unless `create`. */
constexpr uint64_t NO_BLOCK = UINT64_MAX;
struct knowledge **knowledge_released(struct knowledge_base *base, uint64_t address, uint64_t block,
                                      bool create);
