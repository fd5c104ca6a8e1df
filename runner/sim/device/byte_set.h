/* byte_set.h: a set of offsets in an allocation. A zeroed one is empty. */
#pragma once

#include <stdint.h>

struct byte_set {
    uint64_t start, end; /* around all of it */
    uint64_t *words;     /* a bit for each byte; null while the set is all of start to end */
    uint64_t first_word, word_count;
};

void byte_set_add(struct byte_set *set, uint64_t start, uint64_t size);
void byte_set_clear(struct byte_set *set);
bool byte_set_equal(const struct byte_set *a, const struct byte_set *b);

/* Finds the lowest byte in both. */
bool byte_set_meet(const struct byte_set *a, const struct byte_set *b, uint64_t *offset);
