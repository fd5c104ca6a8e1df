/* blindfold.h: hides a lab's inputs from kernels, wherever the program has copied them, but not from the
 * host.
 *
 * A copy is known by the first bytes of what was taken from an input. Hiding too much does no harm: it can
 * only spoil the answer, and a spoilt answer is credited to the kernels.
 */
#pragma once

#include "sim/device/copies.h"

struct blindfold *blindfold_new();
void blindfold_free(struct blindfold *blindfold);

void blindfold_follow(struct blindfold *blindfold, const struct transfer *transfer);

/* The host can write here without a transfer. */
void blindfold_watch(struct blindfold *blindfold, struct allocation *allocation);

/* Around a launch. What a kernel wrote meanwhile stays. */
void blindfold_cover(struct blindfold *blindfold);
void blindfold_lift(struct blindfold *blindfold);
