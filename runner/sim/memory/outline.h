/* outline.h: bounds the records of a large array whose cells threads share at random.
 *
 * Such records fit no layout, and their details would take several times the array's size. But all that a
 * later block needs to know of an ended one's access is its instruction. So a group in outline holds only a
 * short code for each cell, and whole records last in a small table while their block runs. The same races
 * are found at the same lines; only the earlier thread goes unnamed.
 */
#pragma once

#include "sim/memory/history.h"

/* Whether details in so many histories could take too much memory. */
bool outline_may_pay(uint64_t bytes, uint64_t cells, unsigned histories);

/* From now on only one core may use the history. An outline gives back the high half of `moments.finished`,
 * with the bits `kept` of the record. */
void outline_begin(struct history *history, uint32_t kept);

/* Records before this one need no longer be whole. */
void outline_pass(struct history *history, uint64_t record);

/* Takes the place of `history_put`. */
void outline_put(struct history *history, struct group *group, unsigned cells, uint64_t start,
                 struct moments moments);
