/* unset.h: values that nobody set, where they came from, and when they become a finding.
 *
 * A taint describes one lane of a register: which of its bytes are unset, their origin, and whether the
 * value counts as a result. Copied padding does not count; anything computed from an unset value does.
 * In memory a taint shrinks to one state byte (see allocation.h).
 */
#pragma once

#include "sim/checks/scene.h"

typedef uint32_t taint; /* 0 for a value that is set */
enum {
    TAINT_BYTES = 0xff,
    TAINT_COUNTS = 0x100,
    TAINT_IN_STRUCT = 0x200, /* loaded by a whole-struct copy, so shifting and masking it is still copying */
    TAINT_ORIGIN_SHIFT = 10,
};

enum origin_kind { ORIGIN_VARIABLE, ORIGIN_MEMORY, ORIGIN_ABSENT_LANE };

struct origins *origins_new();
void origins_free(struct origins *origins);

/* Each of these returns a taint that has no bytes yet. */
taint taint_of_variable(const struct scene *scene, const struct instruction *declaration);
taint taint_of_absent_lane(const struct scene *scene, const struct instruction *shuffle, unsigned thread,
                           unsigned lane);

/* For a load of a byte in that state. `allocation` is null for local memory. */
taint taint_of_state(const struct scene *scene, uint8_t state, const struct instruction *load,
                     unsigned thread, struct allocation *allocation, uint64_t offset);

/* The same origin, after `instruction` has computed with the value. */
taint taint_computed(const struct scene *scene, taint from, const struct instruction *instruction);

/* The same value, once `store` has put it into memory. */
taint taint_stored(const struct scene *scene, taint from, const struct instruction *store);
uint8_t state_of_taint(const struct scene *scene, taint stored);

/* `use` completes "an unset value ...", such as "decides a branch". */
void report_unset_use(const struct scene *scene, taint value, const struct instruction *instruction,
                      unsigned thread, const char *use);
void report_unset_copied_to_host(struct checks *checks, struct allocation *allocation, uint64_t offset,
                                 uint64_t size, host_site site);
