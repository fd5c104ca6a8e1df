/* race.h: finds conflicting accesses that nothing orders, whatever order they ran in.
 *
 * Each cell of memory, as wide as the launch's narrowest access to it, remembers its last plain write,
 * and the two reads and the two atomic updates whose threads lie furthest apart.
 */
#pragma once

#include "sim/checks/order.h"
#include "sim/checks/pattern.h"
#include "sim/checks/scene.h"

/* Prepares an allocation for a launch that uses it so. Returns false when memory runs out. */
bool race_plan(struct allocation *allocation, const struct usage *usage);

/* Call it before the access changes memory. */
void race_check(const struct scene *scene, struct block_order *order, const struct access *access);

struct race_party {
    const struct instruction *instruction;
    uint64_t block; /* NO_BLOCK if it is only known to be an earlier one */
    unsigned thread;
};

struct race {
    struct race_party earlier, later;
    struct allocation *allocation;
    uint64_t offset;
    bool same_value; /* two writes of equal bytes */
};

void report_race(const struct scene *scene, const struct race *race);
