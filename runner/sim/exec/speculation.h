/* speculation.h: runs a launch's blocks on several cores, with the result that one core would give.
 *
 * Blocks of a correct kernel rarely touch what another block writes. Each piece of written memory belongs
 * to the first core that touches it, which saves its old bytes and keeps its race records. Other cores'
 * accesses to it are logged and checked at the end. If anything depends on the order of the blocks, or
 * there is anything to report, memory is restored and the launch runs again on one core.
 *
 * A kernel first runs without race records, on the proof of sole_use.h. If that fails, it starts again with
 * them.
 *
 * Integer atomics whose results nobody reads, as in a histogram, go to a copy for each core.
 */
#pragma once

#include "sim/exec/block.h"

enum { MOST_CORES = 64, MOST_SPECULATIONS = 1 << 24 };

/* `attempt` counts from 1 and is below MOST_SPECULATIONS. */
struct speculation *speculation_new(unsigned attempt, unsigned core, unsigned cores);
void speculation_free(struct speculation *speculation);

/* Returns false when memory runs out. */
bool speculation_prepare(const struct run *run, struct allocation *allocation);

/* Where this core's accesses to the allocation go. */
uint8_t *speculation_bytes(struct core *core, struct allocation *allocation);

/* Call it before the access. Returns the lanes whose race records are this core's to check now. */
uint32_t speculation_claim(struct block *block, const struct access *access);

/* Each core calls it once, when it has run its last block. */
void speculation_finish(struct core *core);

/* Checks what a core has logged, with stamps after `*now`, which it advances. */
void speculation_check_log(struct core *core, uint32_t *now);
void speculation_commit(const struct speculation *speculation);
void speculation_undo(const struct run *run, unsigned attempt);

/* Frees what one attempt needed. */
void speculation_end(const struct run *run);
